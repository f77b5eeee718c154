//! Messages that no honest server or client would send.

use boxlock::D2;
use proptest::prelude::Rng;

use super::game::Controls;
use super::network::*;
use crate::common::{position, refusal, seeded};

/// The version, the kind, the tick, the turn, the digest and the echo.
pub(super) type TurnMessage = (u8, u8, u64, Vec<u8>, u64, Option<(u64, u64)>);

pub(super) fn turn(tick: u64, turn: Vec<u8>, digest: u64, echo: Option<(u64, u64)>) -> Vec<u8> {
    postcard::to_stdvec::<TurnMessage>(&(1, 1, tick, turn, digest, echo)).unwrap()
}

/// Each move is its tick, the tick that was seen, and the controls.
pub(super) fn report(joined_at: u64, lost: bool, moves: &[(u64, u64, Vec<u8>)]) -> Vec<u8> {
    postcard::to_stdvec(&(1_u8, joined_at, u64::MAX, lost, moves)).unwrap()
}

fn controls(push: i8, shot: Option<f32>) -> Vec<u8> {
    postcard::to_stdvec(&Controls { push, shot }).unwrap()
}

#[test]
fn a_bad_report_is_refused_whole_and_with_its_cause() {
    let mut server = server::<D2>(|settings| settings);
    server.connect(1).unwrap();
    let good = (0, 0, controls(1, None));
    let with = |bad| report(0, false, &[good.clone(), (1, 0, bad)]);
    for (message, cause) in [
        (Vec::new(), "the message is empty"),
        (vec![2, 0, 0], "is of protocol version 2, must be of version 1"),
        (vec![1; 1101], "too many bytes in a client's message: the limit is 1100"),
        ([with(controls(0, None)), vec![0]].concat(), "there are bytes left over"),
        ([&[1, 0, 0, 0][..], &[255; 9], &[1]].concat(), "the message cannot be read"),
        (report(0, false, &vec![good.clone(); 17]), "ticks in a client's message: the limit is 16"),
        (with(vec![0; 257]), "too many bytes of controls: the limit is 256"),
        (with(vec![0, 7]), "the controls cannot be read"),
        (with(controls(100, None)), "the controls of player 1 are not allowed"),
        (with(controls(0, Some(f32::NAN))), "the controls of player 1 are not allowed"),
    ] {
        let found = refusal(server.receive(1, &message));
        assert!(found.contains(cause), "{found}");
        assert!(server.controls().is_empty());
    }
    server.receive(1, &with(controls(0, None))).unwrap();
    assert_eq!(server.controls()[&1].push, 1);
}

#[test]
fn controls_cannot_be_replayed_changed_or_given_for_the_far_future() {
    let mut server = server::<D2>(|settings| settings);
    server.connect(1).unwrap();
    let shot = |joined_at, tick, x| report(joined_at, false, &[(tick, 0, controls(0, Some(x)))]);
    let mut shots = Vec::new();
    for message in [shot(0, 5, 1.0), shot(0, 241, 2.0), shot(0, u64::MAX, 3.0), shot(9, 7, 4.0)] {
        server.receive(1, &message).unwrap();
    }
    for tick in 0..250 {
        server.receive(1, &shot(0, 5, 5.0)).unwrap();
        shots.extend(server.controls().get(&1).and_then(|controls| Some((tick, controls.shot?))));
        server.advance().unwrap();
    }
    assert_eq!(shots, [(5, 1.0)]);
}

#[test]
fn a_player_cannot_claim_to_have_seen_the_distant_past_or_the_future() {
    let mut server = server::<D2>(|settings| settings.max_rewind(10));
    server.connect(1).unwrap();
    for _ in 0..50 {
        server.advance().unwrap();
    }
    for (claimed, granted) in [(45, 45), (0, 41), (u64::MAX, 52)] {
        let now = server.world().tick();
        server.receive(1, &report(0, false, &[(now, claimed, controls(0, None))])).unwrap();
        let seen = server.seen_by(1).unwrap();
        assert_eq!(seen.tick(), granted);
        // The target flies 0.2 m a tick.
        assert!((position(seen, 0)[0] - 0.2 * granted as f32).abs() < 1e-3);
        server.advance().unwrap();
    }
    server.advance().unwrap();
}

#[test]
fn a_client_that_keeps_asking_for_the_world_gets_one_in_60_ticks() {
    let mut server = server::<D2>(|settings| settings);
    server.connect(1).unwrap();
    let mut worlds = Vec::new();
    for _ in 0..200 {
        let tick = server.world().tick();
        worlds.extend(server.messages().iter().filter(|(_, m)| m[1] == 0).map(|_| tick));
        server.receive(1, &report(*worlds.last().unwrap(), true, &[])).unwrap();
        server.advance().unwrap();
    }
    assert_eq!(worlds, [0, 60, 120, 180]);
}

#[test]
fn no_echo_or_turn_makes_a_client_do_unbounded_work() {
    for echo in [(0, u64::MAX), (u64::MAX, 0), (u64::MAX, u64::MAX)] {
        let (mut server, mut client) = (server::<D2>(|settings| settings), client::<D2>());
        server.connect(1).unwrap();
        server.advance().unwrap();
        client.receive(&server.messages()[0].1).unwrap();
        client.receive(&turn(0, vec![0, 0], server.world().digest().0, Some(echo))).unwrap();
        for _ in 0..3 {
            client.advance(|_| Controls::default()).unwrap();
            assert!((2..=31).contains(&client.world().tick()));
            assert!(client.message().unwrap().len() <= 1100);
        }
        let too_long = refusal(client.receive(&turn(1, vec![0; 400_001], 0, None)));
        assert_eq!(too_long, "too many bytes in a turn: the limit is 400000");
        let crowd = Vec::from_iter((0..1025_u64).map(|player| (player, Controls::default())));
        let crowd = turn(1, postcard::to_stdvec(&(crowd, 0_u8)).unwrap(), 0, None);
        assert_eq!(refusal(client.receive(&crowd)), "too many players: the limit is 1024");
    }
}

/// One player's messages are damaged both ways, and it reconnects now and then.
#[test]
fn damaged_messages_harm_nobody_else_and_are_got_over() {
    let (mut game, mut random) = (Match::<D2>::new(2, CALM), seeded(3));
    for round in 1..=600 {
        game.play(1);
        let side = &mut game.sides[1];
        for (_, message) in side.up.last_mut().into_iter().chain(side.down.back_mut()) {
            let at = random.next_u64() as usize % message.len().max(1);
            match random.next_u64() % 8 {
                0 => message.truncate(at),
                1 => drop(message.splice(at..at, [255; 9])),
                2 => message.iter_mut().skip(at).take(1).for_each(|b| *b = random.next_u64() as u8),
                _ => {}
            }
        }
        if round % 20 == 0 {
            side.down.clear();
            game.server.connect(2).unwrap();
        }
    }
    game.play(20);
    let side = &mut game.sides[1];
    assert!(side.errors.len() > 200, "{}", side.errors.len());
    side.errors.clear();
    game.play(100);
    game.assert_agreed();
}
