//! An authoritative server and its clients, with the game of the `server` example.

use boxlock::server::{Client, Server, Settings};
use boxlock::*;

use crate::common::*;
use crate::drawing::smoothing::Screen;
use game::Hit;
use network::*;

#[path = "../../examples/server/game.rs"]
mod game;
mod network;
mod strangers;

in_both_dimensions! {
    fn clients_confirm_each_of_the_servers_ticks_over_a_poor_network<D>() {
        let mut game = Match::<D>::new(3, POOR);
        game.play(300);
        game.assert_agreed();
        for (index, side) in game.sides.iter().enumerate() {
            assert_eq!(side.confirmed.len() as u64, side.client.confirmed_world().tick());
            assert!(side.confirmed.iter().map(|tick| tick.events.len()).sum::<usize>() > 30);
            assert!(side.rollbacks.len() > 20);
            assert!(game.missed(index, 60) <= 3, "{}", game.missed(index, 60));
        }
    }

    fn a_smoother_hides_a_clients_corrections<D>() {
        let (mut game, mut screen) = (Match::<D>::new(2, POOR), Screen::new());
        game.play(30);
        for _ in 0..150 {
            game.play(1);
            screen.show(game.sides[0].client.world());
        }
        assert!(screen.hidden > 5, "{}", screen.hidden);
    }

    fn a_shot_is_judged_in_the_world_that_its_player_saw<D>() {
        let mut game = Match::<D>::new(2, POOR);
        game.play(250);
        let shots = game.shots(0);
        assert!(shots.len() > 15 && shots.iter().all(|shot| shot.hit));
        // The target is back at the same place only just after it has turned.
        assert!(shots.iter().filter(|shot| shot.hits_now).count() <= 2);
        let scores = &game.server.world().game().scores;
        assert_eq!(scores.values().sum::<u64>(), shots.len() as u64);
    }

    fn a_player_joins_late_and_another_reconnects<D>() {
        let mut game = Match::<D>::new(1, POOR);
        game.play(80);
        game.join(2);
        game.play(60);
        assert_eq!(game.sides[1].client.joined_at(), Some(80));
        assert_eq!((game.sides[1].client.player(), game.sides[1].confirmed[0].tick), (Some(2), 81));

        game.server.disconnect(1);
        game.sides[0].down.clear();
        game.play(40);
        assert_eq!(Vec::from_iter(game.server.world().game().present.clone()), [2]);
        let refusals = std::mem::take(&mut game.sides[0].errors);
        assert_eq!(refusals[0].to_string(), "netcode: player 1 is not connected");

        game.server.connect(1).unwrap();
        game.play(90);
        game.assert_agreed();
        assert_eq!(game.sides[0].client.joined_at(), Some(180));
        assert!(game.missed(0, 230) <= 1);
    }

    fn a_server_restarts_from_its_save_and_takes_its_clients_back<D>() {
        let (mut game, mut file) = (Match::<D>::new(2, POOR), Vec::new());
        game.play(100);
        game.server.save().write_to(&mut file).unwrap();
        game.play(40);
        game.assert_agreed();

        let (mut world, settings) = game::level::<D>().unwrap();
        world.restore(&Checkpoint::read_from(&file[..]).unwrap()).unwrap();
        game.server = Server::new(world, settings).unwrap();
        game.turns.truncate(100);
        for side in &mut game.sides {
            assert!(side.client.confirmed_world().tick() > 110);
            side.down.clear();
            side.confirmed.retain(|confirmed| confirmed.tick <= 100);
            game.server.connect(side.id).unwrap();
        }
        game.play(100);
        game.assert_agreed();
        assert!(game.shots(100).len() > 4 && game.shots(100).iter().all(|shot| shot.hit));
    }
}

#[test]
fn a_prediction_is_the_truth_unless_it_is_rolled_back() {
    let mut game = Match::<D2>::new(1, CALM);
    game.play(300);
    let (truth, side) = (game.offline(), &game.sides[0]);
    // Alone and on time, a player is surprised by the server's rulings and by nothing else.
    let ruled = |tick: &u64| !game.turns[*tick as usize].1.is_empty();
    let rollbacks = Vec::from_iter(side.rollbacks.iter().copied().filter(|tick| *tick >= 40));
    assert_eq!(rollbacks, Vec::from_iter((40..side.client.confirmed_world().tick()).filter(ruled)));

    // The round trip and the margin.
    let lead = side.client.world().tick() - side.client.confirmed_world().tick();
    assert_eq!(lead, 4 + 4 + 2);
    for tick in 60..=300 {
        let right = side.predicted[&tick] == truth[tick as usize - 1].0;
        assert_eq!(right, !(tick - lead..tick).any(|tick| ruled(&tick)), "{tick}");
    }
}

#[test]
fn a_client_keeps_time_with_the_server_whatever_its_clock_and_delay() {
    for rate in [95, 100, 105] {
        let mut game = Match::<D2>::new(1, CALM);
        game.sides[0].rate = rate;
        for (delay, from) in [(4, 100), (9, 250), (1, 400)] {
            game.weather.delay = delay;
            game.play(150);
            assert_eq!(game.missed(0, from), 0, "rate {rate}, delay {delay}");
            let lead = game.sides[0].client.world().tick() - game.server.world().tick();
            assert!(lead <= delay + 9, "rate {rate}, delay {delay}: {lead}");
        }
        game.assert_agreed();
    }
}

#[test]
fn a_client_at_half_or_twice_the_tick_rate_still_plays() {
    let mut game = Match::<D2>::new(2, CALM);
    (game.sides[0].rate, game.sides[1].rate) = (50, 200);
    game.play(200);
    game.assert_agreed();
    assert!([1, 2].iter().all(|id| game.server.world().game().scores[id] >= 3));
}

#[test]
fn controls_that_always_come_late_still_count_and_a_shot_counts_once() {
    let mut game = Match::<D2>::new(1, Weather { delay: 20, ..CALM });
    game.play(300);
    game.assert_agreed();
    let client = &game.sides[0].client;
    assert_eq!(client.world().tick(), client.confirmed_world().tick() + 30);
    // One in 25 ticks.
    assert_eq!(game.shots(100).len(), 8);
}

#[test]
fn a_client_that_has_desynced_is_sent_the_world_again() {
    let mut game = Match::<D2>::new(2, POOR);
    game.play(100);
    let message = &mut game.sides[0].down.back_mut().unwrap().1;
    let (_, _, tick, _, digest, _): strangers::TurnMessage = postcard::from_bytes(message).unwrap();
    // A turn with nobody in it.
    *message = strangers::turn(tick, vec![0, 0], digest, None);
    game.play(100);

    let errors = std::mem::take(&mut game.sides[0].errors);
    assert!(matches!(errors[..], [Error::Diverged { tick: 100, .. }]), "{errors:?}");
    game.assert_agreed();
    assert!(game.sides[0].client.joined_at() > Some(100));
    assert!(game.turns[50..].iter().all(|turn| turn.0.len() == 2));
    assert!(game.missed(0, 170) <= 1);
}

#[test]
fn a_turn_that_the_transport_loses_is_named_and_mended() {
    let mut game = Match::<D2>::new(1, CALM);
    game.play(80);
    game.sides[0].down.pop_back();
    game.play(40);
    let errors = Vec::from_iter(game.sides[0].errors.drain(..).map(|error| error.to_string()));
    assert_eq!(
        errors,
        ["netcode: the turn is for tick 80, must be for 79: one is lost or repeated"]
    );
    game.assert_agreed();
}

#[test]
fn a_client_that_was_frozen_catches_up_or_starts_again() {
    for (rounds, starts_again) in [(200, false), (1100, true)] {
        let mut game = Match::<D2>::new(1, CALM);
        game.play(30);
        game.sides[0].rate = 0;
        game.play(rounds);
        game.sides[0].rate = 100;
        game.play(1);
        assert!(game.sides[0].client.confirmed().len() <= 64);
        game.play(70);
        game.assert_agreed();
        assert_eq!(game.sides[0].client.joined_at() > Some(0), starts_again);
        assert_eq!(game.missed(0, rounds as usize + 70), 0);
    }
}

#[test]
fn an_error_of_the_game_is_reported_on_both_sides_and_parts_them_in_nothing() {
    let (mut server, mut client) = (server::<D2>(|settings| settings), client::<D2>());
    // The balls of both get the highest entity id.
    let players = [u64::MAX - 1, u64::MAX];
    for player in players {
        server.connect(player).unwrap();
        server.receive(player, &strangers::report(0, false, &[(0, 0, vec![0, 0])])).unwrap();
    }
    assert_eq!(server.advance(), Err(Error::DuplicateEntity(u64::MAX)));
    for (_, message) in server.messages().iter().filter(|message| message.0 == players[0]) {
        client.receive(message).unwrap();
    }
    assert_eq!(client.advance(|_| Default::default()), Err(Error::DuplicateEntity(u64::MAX)));
    assert_eq!(
        (client.confirmed()[0].tick, client.confirmed()[0].digest),
        (1, server.world().digest())
    );
}

#[test]
fn a_world_of_another_level_or_other_settings_or_too_large_is_refused() {
    let mut server = server::<D2>(|settings| settings);
    server.connect(1).unwrap();
    let world = server.messages().remove(0).1;
    let (level, settings) = game::level::<D2>().unwrap();
    let empty = |config| Timeline::with_game(config, level.game().clone()).unwrap();
    for (config, settings, cause) in [
        (Config::default(), Settings::default(), "base"),
        (Config::default().sub_steps(2), settings.clone(), "sub_steps"),
        (Config::default(), settings.clone().max_world_bytes(100), "the limit is 100"),
    ] {
        let mut client = Client::new(empty(config), settings).unwrap();
        assert!(refusal(client.receive(&world)).contains(cause), "{cause}");
        client.advance(|_| unreachable!()).unwrap();
        assert_eq!((client.player(), client.joined_at(), client.message()), (None, None, None));
    }
    let mut client = Client::new(empty(Config::default().history_ticks(0)), settings).unwrap();
    client.receive(&world).unwrap();
    assert_eq!(client.world().digest(), level.digest());
}

#[test]
fn settings_players_and_rulings_have_limits() {
    let (level, settings) = game::level::<D2>().unwrap();
    let message = "settings: max_prediction is 0, must be from 1 to 240";
    assert_eq!(refusal(Client::new(level, settings.max_prediction(0))), message);

    let mut server = server::<D2>(|settings| settings.max_players(2));
    [1, 2, 1].into_iter().for_each(|player| server.connect(player).unwrap());
    assert_eq!(refusal(server.connect(3)), "too many players: the limit is 2");
    // Each takes 10 bytes.
    let taken = (0..10_000).take_while(|_| server.rule(Hit { player: u64::MAX }).is_ok()).count();
    assert_eq!(taken, 6553);
}
