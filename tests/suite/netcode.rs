//! A timeline under ggrs, with the game of the `peers` example.

#![cfg(feature = "ggrs")]

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use boxlock::netcode::ggrs::{
    GgrsError, P2PSession, PlayerType, SessionBuilder, SessionState, SyncTestSession,
};
use boxlock::netcode::{self, Driver, GgrsConfig};
use boxlock::script::{self, Options, Recording};
use boxlock::*;

use crate::common::*;
use crate::drawing::smoothing::Screen;
use game::Pit;
use table::{Guarded, Mode, Network, Port, Table, patient};

mod desyncs;
mod disconnects;
#[path = "../../examples/peers/game.rs"]
mod game;
mod rejoins;
mod table;

const TICKS: u64 = 200;

type Ggrs<D> = GgrsConfig<D, u8, Pit, usize>;
type Ticks<D> = Vec<(u64, Digest, Vec<Event<D>>)>;

/// Each tick of the game that never rolled back.
fn truth<D: Dimension>() -> Ticks<D> {
    let (mut ticks, mut counts) = (Vec::new(), Vec::new());
    game::offline::<D>(
        TICKS,
        |_| true,
        |world| {
            ticks.push((world.tick(), world.digest(), world.events().to_vec()));
            counts.push([world.body_count(), world.joints().len()]);
        },
    )
    .unwrap();
    for kind in 0..2 {
        assert!(counts.windows(2).filter(|pair| pair[0][kind] < pair[1][kind]).count() > 5);
        assert!(counts.windows(2).filter(|pair| pair[0][kind] > pair[1][kind]).count() > 5);
    }
    assert!(ticks.iter().map(|tick| tick.2.len()).sum::<usize>() > 30);
    ticks
}

fn collect<D: Dimension>(driver: &Driver<D, Pit>, ticks: &mut Ticks<D>) {
    let wanted = driver.confirmed().iter().filter(|confirmed| confirmed.tick <= TICKS);
    ticks.extend(
        wanted.map(|confirmed| (confirmed.tick, confirmed.digest, confirmed.events.to_vec())),
    );
}

fn sync_test<D: Dimension>(distance: usize) -> SyncTestSession<Ggrs<D>> {
    SessionBuilder::new().with_check_distance(distance).start_synctest_session().unwrap()
}

fn press<D: Dimension>(session: &mut SyncTestSession<Ggrs<D>>) {
    for player in 0..2 {
        let buttons = game::buttons(player, session.current_frame() as u64);
        session.add_local_input(player, buttons).unwrap();
    }
}

/// From 1 to 12 rounds, which is beyond the 8 frames that ggrs predicts.
fn uneven_lag(round: u64) -> u64 {
    1 + round / 7 % 12
}

/// Plays two peers and a spectator, and gives what each saw confirmed and how many steps it took.
fn play<D: Dimension>(
    options: fn(SessionBuilder<Ggrs<D>>) -> SessionBuilder<Ggrs<D>>,
    lag: fn(u64) -> u64,
    first: Timeline<D, Pit>,
) -> [(Ticks<D>, Timeline<D, Pit>); 3] {
    let network = Arc::new(Mutex::new(Network::default()));
    let mut peers: [P2PSession<Ggrs<D>>; 2] = [0, 1].map(|player| {
        let mut builder = options(patient()).add_player(PlayerType::Local, player).unwrap();
        builder = builder.add_player(PlayerType::Remote(1 - player), 1 - player).unwrap();
        if player == 0 {
            builder = builder.add_player(PlayerType::Spectator(2), 2).unwrap();
        }
        builder.start_p2p_session(Port(player, network.clone())).unwrap()
    });
    let mut spectator = patient::<Ggrs<D>>().start_spectator_session(0, Port(2, network.clone()));
    let mut sides = [first, game::new().unwrap(), game::new().unwrap()]
        .map(|world| (Ticks::new(), Driver::new(world)));

    for round in 0.. {
        assert!(round < 5 * TICKS, "the match does not end");
        {
            let mut network = network.lock().unwrap();
            (network.round, network.lag) = (round, lag(round));
        }
        for (player, (session, (ticks, driver))) in peers.iter_mut().zip(&mut sides).enumerate() {
            session.poll_remote_clients();
            if session.current_state() == SessionState::Running {
                session
                    .add_local_input(player, game::buttons(player, driver.world().tick()))
                    .unwrap();
                driver.advance(session, game::rules).unwrap();
                collect(driver, ticks);
            }
        }
        let (ticks, driver) = &mut sides[2];
        match driver.advance(&mut spectator, game::rules) {
            Err(netcode::Error::Ggrs(
                GgrsError::NotSynchronized | GgrsError::PredictionThreshold,
            )) => {}
            outcome => outcome.unwrap(),
        }
        collect(driver, ticks);
        if sides.iter().all(|(ticks, _)| ticks.last().is_some_and(|tick| tick.0 == TICKS)) {
            break;
        }
    }
    sides.map(|(ticks, driver)| (ticks, driver.into_world()))
}

in_both_dimensions! {
    fn sync_test_passes_and_each_event_is_confirmed_once<D>() {
        let truth = truth::<D>();
        for distance in [0, 2, 7] {
            let (mut session, mut ticks) = (sync_test::<D>(distance), Ticks::new());
            let mut driver = Driver::new(game::new().unwrap());
            for _ in 0..TICKS + distance as u64 {
                press(&mut session);
                driver.advance(&mut session, game::rules).unwrap();
                collect(&driver, &mut ticks);
            }
            assert!(driver.world().stats().steps >= (TICKS - 1) * (1 + distance as u64));
            assert_eq!(ticks, truth);
        }
    }

    fn peers_confirm_only_what_happened_in_spite_of_wrong_guesses<D>() {
        let truth = truth::<D>();
        for options in [|builder| builder, |builder: SessionBuilder<_>| builder.with_sparse_saving_mode(true)] {
            let sides = play::<D>(options, uneven_lag, game::new().unwrap());
            assert!(sides[..2].iter().all(|(_, world)| world.stats().steps > world.tick() + 50));
            for (ticks, _) in sides {
                assert_eq!(ticks, truth);
            }
        }
    }
}

/// Without lag, since in lockstep ggrs discards an input that was sent before the last one was
/// acknowledged, and sends it again only after 200 ms by the clock. Each peer still has to wait.
#[test]
fn lockstep_confirms_every_tick() {
    let sides = play::<D2>(|b| b.with_max_prediction_window(0), |_| 0, game::new().unwrap());
    for (ticks, world) in sides {
        assert_eq!((ticks, world.stats().steps), (truth(), world.tick()));
    }
}

#[test]
fn a_confirmed_tick_has_its_own_game_and_not_the_predicted_one() {
    let mut games = Vec::new();
    game::offline::<D2>(TICKS, |_| true, |world| games.push(world.game().clone())).unwrap();
    for mode in [Mode::Rollback(4), Mode::Sparse(4)] {
        let (mut table, mut seen, mut ahead) = (Table::<Guarded>::new(2, mode), 0, 0);
        for _ in 0..150 {
            table.play(1);
            let driver = &table.seats[0].driver;
            for (confirmed, game) in driver.confirmed_games() {
                seen += 1;
                assert_eq!((confirmed.tick, game), (seen, &games[seen as usize - 1]));
                ahead += u32::from(game != driver.world().game());
            }
        }
        assert!(seen > 80 && ahead > 20, "{seen} {ahead}");
    }
}

#[test]
fn the_driver_says_how_far_it_rolled_back() {
    let (mut table, mut rollbacks) = (Table::<Guarded>::new(2, Mode::Rollback(4)), 0);
    let progress = |table: &Table<Guarded>| {
        let world = table.seats[0].driver.world();
        (world.tick(), world.stats().steps)
    };
    for _ in 0..150 {
        let (tick_before, steps_before) = progress(&table);
        table.play(1);
        let (tick, steps) = progress(&table);
        let played_from = tick - (steps - steps_before);
        let expected = (played_from < tick_before).then_some(played_from);
        assert_eq!(table.seats[0].driver.rolled_back_to(), expected);
        rollbacks += u32::from(expected.is_some());
    }
    assert!((5..50).contains(&rollbacks), "{rollbacks}");
}

#[test]
fn a_peer_records_the_match_without_its_wrong_guesses() {
    for history_ticks in [0, 3600] {
        let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("netcode.jsonl");
        let config = Config::default().history_ticks(history_ticks);
        let mut world = Timeline2::with_game(config, Pit::default()).unwrap();
        world.record(&Recording::new(&path)).unwrap();
        game::set_up(&mut world).unwrap();
        let [(ticks, mut world), ..] = play(|builder| builder, uneven_lag, world);
        world.stop_recording().unwrap();
        let file = std::fs::read(path).unwrap();
        let verified = script::verify(&file[..], Options::default(), |_| ()).unwrap();
        assert_eq!((verified.tick, verified.digest), (world.tick(), Session::digest(&world)));
        assert_eq!(ticks, truth());
    }
}

#[test]
fn sync_test_catches_rules_that_are_not_deterministic() {
    let (mut session, mut driver) = (sync_test::<D2>(3), Driver::new(game::new().unwrap()));
    let calls = AtomicU32::new(0);
    let error = (0..20).find_map(|_| {
        press(&mut session);
        let outcome = driver.advance(&mut session, |world, _| {
            world.apply_impulse(0, [calls.fetch_add(1, Ordering::Relaxed) as f32 * 1e-3, 0.0])
        });
        outcome.err()
    });
    assert!(matches!(error, Some(netcode::Error::Ggrs(GgrsError::MismatchedChecksum { .. }))));
}

#[test]
fn an_error_of_the_rules_is_reported_and_loses_no_frame() {
    let (mut session, mut driver) = (sync_test::<D2>(3), Driver::new(game::new().unwrap()));
    let (mut ticks, mut errors) = (Ticks::new(), Vec::new());
    for _ in 0..TICKS + 3 {
        press(&mut session);
        let outcome = driver.advance(&mut session, |world, inputs| {
            game::rules(world, inputs)?;
            if world.tick() == 10 { world.remove(999) } else { Ok(()) }
        });
        errors.extend(outcome.err().map(|error| error.to_string()));
        collect(&driver, &mut ticks);
    }
    // Once when first played, and once in each rollback that passes it.
    assert_eq!(errors, ["entity 999 does not exist"; 4]);
    assert_eq!(ticks, truth());
}

#[test]
fn a_driver_refuses_a_second_session() {
    let mut driver = Driver::new(game::new::<D2>().unwrap());
    let outcomes = [(); 2].map(|()| {
        let mut session = sync_test(2);
        press(&mut session);
        driver.advance(&mut session, game::rules).map_err(|error| error.to_string())
    });
    assert!(outcomes[0].is_ok());
    assert!(outcomes[1].as_ref().unwrap_err().starts_with("ggrs: frame 0 is not one"));
}

#[test]
fn a_smoother_hides_a_peers_corrections() {
    let (mut table, mut screen) = (Table::<Guarded>::new(2, Mode::Rollback(3)), Screen::new());
    for _ in 0..150 {
        table.play(1);
        screen.show(table.seats[0].driver.world());
    }
    assert!(screen.hidden > 5, "{}", screen.hidden);
}
