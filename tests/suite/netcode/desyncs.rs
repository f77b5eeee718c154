//! Peers whose games differ.

use boxlock::D2;
use boxlock::netcode::ggrs::{DesyncDetection, GgrsError, GgrsEvent, InputStatus, PlayerType};
use boxlock::netcode::{Driver, Error, GgrsSession, Spectator};

use super::table::*;
use super::{Ggrs, game};

/// One push that the others do not give, in the step to tick 21.
pub(super) const FAULTY: Rules = |world, inputs| {
    if world.tick() == 20 {
        world.apply_impulse(0, [1e-3, 0.0])?;
    }
    rules(world, inputs)
};

/// Each desync as its tick and player. There must be no other error.
fn desyncs(errors: &[Error]) -> Vec<(u64, Option<usize>)> {
    let brief = |error: &Error| match error {
        Error::Desync { tick, player, .. } => (*tick, *player),
        other => panic!("{other}"),
    };
    let mut desyncs: Vec<_> = errors.iter().map(brief).collect();
    desyncs.sort_unstable();
    desyncs
}

#[test]
fn every_mode_names_the_first_tick_and_the_peer_that_differs() {
    for mode in MODES {
        let mut table = Table::<Guarded>::new(3, mode);
        table.seats[2].rules = FAULTY;
        table.play(100);
        let found = Vec::from_iter(table.seats.iter().map(|seat| desyncs(&seat.errors)));
        let of = |player| (21, Some(player));
        assert_eq!(found, [vec![of(2)], vec![of(2)], vec![of(0), of(1)]], "{mode:?}");

        let [honest, _, faulty] = &table.seats[..] else { unreachable!() };
        let (ours, theirs) = (honest.digests[20], faulty.digests[20]);
        let message =
            format!("desync at tick 21: the digest is {ours} here and {theirs} at player 2");
        assert_eq!(honest.errors[0].to_string(), message);
        assert!(honest.digests.len() > 40);
        assert_eq!(honest.digests, offline(&[u64::MAX; 3], honest.digests.len()));
    }
}

#[test]
fn ggrs_own_detection_still_works_but_is_blind_in_lockstep() {
    for (mode, sees) in [(Mode::Rollback(3), true), (Mode::Lockstep, false)] {
        let detect =
            |_, b: Builder| b.with_desync_detection_mode(DesyncDetection::On { interval: 5 });
        let mut table = Table::<Guarded>::with(2, mode, detect);
        table.seats[1].rules = FAULTY;
        table.play(100);
        let mut events = table.seats[0].session.events();
        assert_eq!(events.any(|event| matches!(event, GgrsEvent::DesyncDetected { .. })), sees);
    }
}

#[test]
fn rules_that_tell_a_prediction_from_a_confirmed_input_desync() {
    let branching: Rules = |world, inputs| {
        let sure = |&(buttons, status)| {
            (if status == InputStatus::Predicted { 0 } else { buttons }, status)
        };
        rules(world, &Vec::from_iter(inputs.iter().map(sure)))
    };
    let mut table = Table::<Guarded>::new(2, Mode::Rollback(3));
    table.seats.iter_mut().for_each(|seat| seat.rules = branching);
    table.play(100);
    assert!(table.seats.iter().all(|seat| desyncs(&seat.errors).len() == 1));
}

/// The desyncs that a spectator of the first player hears of. Its host must hear of none.
fn watch<S: GgrsSession<Ggrs<D2>>>(
    start: fn(Port) -> S,
    rules: Rules,
) -> Vec<(u64, Option<usize>)> {
    let host = |player, builder: Builder| match player {
        0 => builder.add_player(PlayerType::Spectator(2), 2).unwrap(),
        _ => builder,
    };
    let mut table = Table::<Guarded>::with(2, Mode::Lockstep, host);
    let mut spectator = start(Port(2, table.network.clone()));
    let (mut driver, mut errors) = (Driver::new(game::new().unwrap()), Vec::new());
    for _ in 0..100 {
        table.play(1);
        errors.extend(driver.advance(&mut spectator, rules).err());
    }
    errors.retain(|error| {
        !matches!(error, Error::Ggrs(GgrsError::NotSynchronized | GgrsError::PredictionThreshold))
    });
    assert!(driver.world().tick() > 40 && table.seats[0].errors.is_empty());
    desyncs(&errors)
}

#[test]
fn a_spectator_hears_of_its_own_desync_and_a_plain_one_ignores_the_digests() {
    let start = |port| Spectator::<Ggrs<D2>>::start(patient(), 0, port);
    assert_eq!(watch(start, rules), []);
    assert_eq!(watch(start, FAULTY), [(21, None)]);
    assert_eq!(watch(|port| patient::<Ggrs<D2>>().start_spectator_session(0, port), FAULTY), []);
}
