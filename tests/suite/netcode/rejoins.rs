//! New sessions from a confirmed checkpoint: late joins, returns, and the end of a desync.

use boxlock::netcode::ggrs::{GgrsError, PlayerType};
use boxlock::netcode::{Driver, Error, Spectator};
use boxlock::{Checkpoint, Config, D2, Dimension, Timeline};

use super::desyncs::FAULTY;
use super::disconnects::{leave, uneven};
use super::game::{self, Pit};
use super::table::*;
use super::{Ggrs, TICKS, Ticks, collect, sync_test, truth};
use crate::common::{in_both_dimensions, refusal};

/// The confirmed checkpoint, as another process would have it.
fn sent<D: Dimension>(driver: &mut Driver<D, Pit>) -> Checkpoint<D, Pit> {
    let mut file = Vec::new();
    driver.confirmed_checkpoint().write_to(&mut file).unwrap();
    Checkpoint::read_from(&file[..]).unwrap()
}

/// Starts a session of so many players from one seat's checkpoint, and gives its tick. Those who
/// were not seated are new. What the old sessions have sent is still on its way.
fn resume(table: &mut Table<Guarded>, from: usize, players: usize, mode: Mode) -> u64 {
    let checkpoint = sent(&mut table.seats[from].driver);
    let tick = checkpoint.snapshot().tick();
    let before = table.seats[from].digests[..tick as usize].to_vec();
    for player in 0..players {
        let builder = builder(player, players, mode);
        match table.seats.get_mut(player) {
            Some(seat) => seat.session.restart(builder).unwrap(),
            None => table.seats.push(Seat::new(builder, Port(player, table.network.clone()))),
        }
        let seat = &mut table.seats[player];
        seat.driver.resume(&checkpoint).unwrap();
        (seat.digests, seat.errors, seat.rules) = (before.clone(), Vec::new(), rules);
    }
    tick
}

/// Plays on, and expects of every seat the match in which these players were connected.
#[track_caller]
fn assert_together(table: &mut Table<Guarded>, mode: Mode, connected: impl Fn(u64) -> Vec<bool>) {
    let before = table.seats[0].digests.len();
    table.play(90);
    for seat in &table.seats {
        assert!(seat.errors.is_empty(), "{mode:?}: {:?}", seat.errors);
        assert!(seat.digests.len() > before + 30, "{mode:?}");
        assert!(seat.digests == offline_with(seat.digests.len(), &connected), "{mode:?}");
    }
}

#[test]
fn the_confirmed_checkpoint_holds_no_prediction() {
    let truth = offline(&[u64::MAX; 2], 100);
    for mode in MODES {
        let (mut table, mut copy) = (Table::<Guarded>::new(2, mode), game::new::<D2>().unwrap());
        let (start, mut behind) = (copy.digest(), 0);
        for _ in 0..100 {
            table.play(1);
            let Seat { driver, digests, .. } = &mut table.seats[0];
            copy.restore(&driver.confirmed_checkpoint()).unwrap();
            let tick = copy.tick() as usize;
            assert_eq!(copy.digest(), tick.checked_sub(1).map_or(start, |index| truth[index]));
            let allowed = if matches!(mode, Mode::Sparse(_)) { 8 } else { 0 };
            assert!((tick..=tick + allowed).contains(&digests.len()), "{mode:?} {tick}");
            behind += u32::from(copy.tick() < driver.world().tick());
        }
        assert!(behind > 40 || !matches!(mode, Mode::Rollback(3) | Mode::Sparse(3)));
        let digests = &table.seats[0].digests;
        assert!(digests.len() > 40 && truth.starts_with(digests), "{mode:?}");
    }
}

#[test]
fn players_join_a_match_that_is_under_way() {
    for mode in MODES {
        let mut table = Table::<Guarded>::new(1, mode);
        table.play(30);
        let second = resume(&mut table, 0, 2, mode);
        table.play(70);
        let third = resume(&mut table, 1, 3, mode);
        assert!(second > 20 && third > second + 20, "{mode:?}");
        let players = |frame| 1 + usize::from(frame >= second) + usize::from(frame >= third);
        assert_together(&mut table, mode, |frame| vec![true; players(frame)]);
    }
}

#[test]
fn a_player_who_was_dropped_comes_back() {
    for mode in MODES {
        let mut table = Table::<Guarded>::new(2, mode);
        table.play(50);
        let left = leave(&mut table, mode);
        table.play(15);
        table.seats[0].session.disconnect_player(1).unwrap();
        table.play(30);
        let back = resume(&mut table, 0, 2, mode);
        assert!(back > left + 15, "{mode:?}");
        assert_together(&mut table, mode, |frame| vec![true, !(left..back).contains(&frame)]);
    }
}

#[test]
fn peers_that_have_desynced_are_brought_back_together_and_checked_again() {
    for mode in MODES {
        let mut table = Table::<Guarded>::new(3, mode);
        table.seats[2].rules = FAULTY;
        table.play(100);
        assert!(table.seats.iter().all(|seat| matches!(seat.errors[0], Error::Desync { .. })));
        resume(&mut table, 0, 3, mode);
        assert_together(&mut table, mode, |_| vec![true; 3]);

        table.seats[2].rules = |world, inputs| rules(world, &inputs[..2]);
        table.play(40);
        assert!(matches!(table.seats[0].errors[..], [Error::Desync { player: Some(2), .. }]));
    }
}

#[test]
fn a_session_that_has_ended_is_resumed() {
    let (mode, lost) = (Mode::Rollback(3), 2);
    let (mut table, sent) =
        uneven(mode, lost, |peer: &mut Guarded| peer.disconnect_player(2).unwrap());
    assert!(matches!(table.seats[0].errors[0], Error::Ended(_)));
    let tick = resume(&mut table, 1, 2, mode);
    assert_together(&mut table, mode, |frame| match frame < tick {
        true => vec![true, true, frame < sent - lost],
        false => vec![true, true],
    });
}

#[test]
fn a_spectator_follows_its_host_into_a_new_session() {
    let mode = Mode::Rollback(2);
    let watched = |_, builder: Builder| builder.add_player(PlayerType::Spectator(1), 1).unwrap();
    let mut table = Table::<Guarded>::with(1, mode, watched);
    let mut spectator = Spectator::<Ggrs<D2>>::start(alone(), 0, Port(1, table.network.clone()));
    let (mut driver, truth) = (Driver::new(game::new().unwrap()), offline(&[u64::MAX], 160));
    for _ in 0..2 {
        let start = driver.world().tick();
        for _ in 0..80 {
            table.play(1);
            match driver.advance(&mut spectator, rules) {
                Err(Error::Ggrs(GgrsError::NotSynchronized | GgrsError::PredictionThreshold)) => {}
                outcome => outcome.unwrap(),
            }
        }
        let world = driver.world();
        assert!(world.tick() > start + 30 && world.digest() == truth[world.tick() as usize - 1]);

        let host = &mut table.seats[0];
        let checkpoint = sent(&mut host.driver);
        host.session.restart(watched(0, builder(0, 1, mode))).unwrap();
        host.driver.resume(&checkpoint).unwrap();
        spectator.restart(alone(), 0);
        driver.resume(&checkpoint).unwrap();
    }
}

fn alone() -> Builder {
    patient().with_num_players(1).unwrap()
}

#[test]
fn a_refused_resume_or_restart_leaves_the_match_as_it_was() {
    let mode = Mode::Rollback(3);
    let mut table = Table::<Guarded>::new(2, mode);
    table.play(50);
    let mut other = Timeline::with_game(Config::default().sub_steps(2), Pit::default()).unwrap();
    let seat = &mut table.seats[0];
    assert!(refusal(seat.driver.resume(&other.save())).contains("sub_steps"));
    assert!(seat.session.restart(patient()).is_err());
    assert_together(&mut table, mode, |_| vec![true; 2]);
}

in_both_dimensions! {
    fn a_match_that_moves_from_driver_to_driver_confirms_each_event_once<D>() {
        let (mut driver, mut ticks) = (Driver::new(game::new::<D>().unwrap()), Ticks::new());
        while (ticks.len() as u64) < TICKS {
            let mut session = sync_test::<D>(3);
            for _ in 0..40 {
                for player in 0..2 {
                    let buttons = game::buttons(player, driver.world().tick());
                    session.add_local_input(player, buttons).unwrap();
                }
                driver.advance(&mut session, game::rules).unwrap();
                collect(&driver, &mut ticks);
            }
            let checkpoint = sent(&mut driver);
            driver = Driver::new(game::new().unwrap());
            driver.resume(&checkpoint).unwrap();
        }
        assert_eq!(ticks, truth());
    }
}
