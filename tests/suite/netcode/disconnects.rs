//! Players who leave a match.

use boxlock::netcode::{Ended, Error};

use super::table::*;

/// The last player leaves. This gives the number of frames for which it sent inputs.
pub(super) fn leave<S: Kind>(table: &mut Table<S>, mode: Mode) -> u64 {
    let mut leaver = table.seats.pop().unwrap();
    // In lockstep it has sent the input of the frame that it waits at, unless it has just advanced.
    let waiting = mode == Mode::Lockstep && leaver.driver.confirmed().is_empty();
    leaver.session.plain().current_frame() as u64 + u64::from(waiting)
}

#[track_caller]
fn assert_played_on<S>(seat: &Seat<S>, frames_played: &[u64], case: impl std::fmt::Debug) {
    assert!(seat.errors.is_empty(), "{case:?}: {:?}", seat.errors);
    assert!(seat.digests.len() as u64 > frames_played.last().unwrap() + 15, "{case:?}");
    assert!(seat.digests == offline(frames_played, seat.digests.len()), "{case:?}");
}

/// Only one survivor drops the leaver, at once or when it has waited at the prediction limit.
#[test]
fn survivors_with_the_same_inputs_play_on() {
    for (mode, players) in MODES.into_iter().flat_map(|mode| [(mode, 2), (mode, 3), (mode, 4)]) {
        for wait in [3, 15] {
            let mut table = Table::<Guarded>::new(players, mode);
            table.play(50);
            let mut frames_played = vec![u64::MAX; players];
            frames_played[players - 1] = leave(&mut table, mode);
            table.play(wait);
            // In lockstep a peer that waits sends nothing, so each has to notice for itself.
            let noticing = if mode == Mode::Lockstep { players - 1 } else { 1 };
            for seat in &mut table.seats[..noticing] {
                seat.session.poll_remote_clients();
                seat.session.disconnect_player(players - 1).unwrap();
            }
            table.play(45);
            for seat in &table.seats {
                assert_played_on(seat, &frames_played, (mode, players, wait));
            }
        }
    }
}

/// The third player's last `lost` packets reach the first alone, and then both drop it.
pub(super) fn uneven<S: Kind>(mode: Mode, lost: u64, drop: fn(&mut S)) -> (Table<S>, u64) {
    let mut table = Table::<S>::new(3, mode);
    table.play(50);
    table.cut(2, 1);
    table.play(lost);
    let sent = leave(&mut table, mode);
    table.play(15);
    table.seats.iter_mut().for_each(|seat| drop(&mut seat.session));
    table.play(30);
    (table, sent)
}

#[test]
fn a_peer_with_more_of_a_leavers_inputs_ends_without_a_panic() {
    for mode in MODES {
        for lost in if mode == Mode::Lockstep { 1..2 } else { 1..5 } {
            let drop = |peer: &mut Guarded| peer.disconnect_player(2).unwrap();
            let (mut table, sent) = uneven(mode, lost, drop);
            let errors = &table.seats[0].errors;
            assert!(errors.len() > 15, "{mode:?} {lost}");
            for error in errors {
                let Error::Ended(Ended::UnevenDisconnect { player, ours, theirs, .. }) = *error
                else {
                    panic!("{mode:?} {lost}: {error}")
                };
                assert_eq!((player, ours as u64 + 1, (ours - theirs) as u64), (2, sent, lost));
            }

            // The other survivor's game stands, and it goes on once it has dropped this one too.
            let other = &mut table.seats[1];
            assert!(other.errors.iter().all(|error| matches!(error, Error::Desync { .. })));
            assert_eq!(
                other.digests,
                offline(&[u64::MAX, u64::MAX, sent - lost], other.digests.len())
            );
            other.session.disconnect_player(0).unwrap();
            let before = other.digests.len();
            table.play(20);
            assert!(table.seats[1].digests.len() > before + 15);
        }
    }
}

#[test]
fn the_panic_of_a_plain_session_is_an_error_that_stays() {
    for (mode, lost) in [(Mode::Rollback(0), 1), (Mode::Rollback(3), 4), (Mode::Sparse(3), 2)] {
        let (mut table, _) =
            uneven(mode, lost, |plain: &mut Plain| plain.disconnect_player(2).unwrap());
        let digest = table.seats[0].driver.world().digest();
        table.play(3);
        let Seat { errors, driver, .. } = &table.seats[0];
        assert!(matches!(errors[0], Error::Ended(Ended::Panicked(_))), "{}", errors[0]);
        assert!(errors.len() > 3 && errors.iter().all(|e| e.to_string() == errors[0].to_string()));
        assert_eq!((driver.world().digest(), driver.confirmed().len()), (digest, 0));
    }
}

#[test]
fn a_peer_waits_for_inputs_that_another_has_and_are_still_on_the_way() {
    let mode = Mode::Rollback(0);
    let mut table = Table::<Guarded>::new(3, mode);
    table.play(50);
    let mut leaver = table.seats.pop().unwrap();
    // Its last input is slow, and is sent while the first peer alone can be reached.
    let frame = leaver.driver.world().tick();
    leaver.session.add_local_input(2, super::game::buttons(2, frame)).unwrap();
    leaver.driver.advance(&mut leaver.session, rules).unwrap();
    let late = table.network.lock().unwrap().take(2, 1);
    table.play(2);
    table.seats[0].session.disconnect_player(2).unwrap();
    table.play(3);
    table.network.lock().unwrap().put_back(1, late);
    table.play(30);
    for seat in &table.seats {
        assert_played_on(seat, &[u64::MAX, u64::MAX, frame + 1], mode);
    }
}

/// Two players, of whom the first has every input so far of the second, who has left.
fn level<S: Kind>() -> (Table<S>, u64) {
    let mut table = Table::<S>::new(2, Mode::Rollback(0));
    table.play(30);
    let sent = leave(&mut table, Mode::Rollback(0));
    while table.seats[0].driver.world().tick() < sent {
        table.play(1);
    }
    let session = table.seats[0].session.plain();
    session.poll_remote_clients();
    assert_eq!(
        (session.current_frame() as u64, session.confirmed_frame() as u64),
        (sent, sent - 1)
    );
    (table, sent)
}

#[test]
fn a_player_of_whom_nothing_was_predicted_is_dropped_a_frame_later() {
    let (mut table, sent) = level::<Guarded>();
    table.seats[0].session.disconnect_player(1).unwrap();
    table.play(20);
    assert_played_on(&table.seats[0], &[u64::MAX, sent], ());
    assert!(table.seats[0].session.disconnect_player(1).is_err());
    assert!(table.seats[0].session.disconnect_player(0).is_err());
}

/// ggrs's own method does what its timeout does.
#[test]
fn a_timeout_with_nothing_predicted_is_an_error() {
    fn error<S: Kind>() -> (Error, u64) {
        let (mut table, sent) = level::<S>();
        table.seats[0].session.plain().disconnect_player(1).unwrap();
        table.play(1);
        (table.seats[0].errors.remove(0), sent)
    }
    let (foreseen, sent) = error::<Guarded>();
    let expected = format!("player 1 was dropped at frame {sent}, before");
    assert!(foreseen.to_string().starts_with(&expected), "{foreseen}");
    assert!(error::<Plain>().0.to_string().contains("must load frame in the past"));
}

#[test]
fn a_window_of_one_frame_cannot_outlive_a_player() {
    let options = |_, builder: Builder| builder.with_max_prediction_window(1);
    let mut table = Table::<Guarded>::with(2, Mode::Rollback(0), options);
    table.play(30);
    table.seats.pop();
    table.play(5);
    table.seats[0].session.disconnect_player(1).unwrap();
    table.play(1);
    assert!(matches!(table.seats[0].errors[..], [Error::Ended(Ended::UntimelyDisconnect { .. })]));
}

#[test]
fn a_player_who_never_came_cannot_be_dropped() {
    let mut table = Table::<Guarded>::new(2, Mode::Rollback(0));
    let refusal = table.seats[0].session.disconnect_player(1).unwrap_err().to_string();
    assert!(refusal.contains("start a session without it"), "{refusal}");
}

#[test]
fn two_players_can_be_dropped_at_once() {
    let mode = Mode::Rollback(0);
    let mut table = Table::<Guarded>::new(3, mode);
    table.play(30);
    let third = leave(&mut table, mode);
    table.play(4);
    let second = leave(&mut table, mode);
    table.play(10);
    (1..3).for_each(|player| table.seats[0].session.disconnect_player(player).unwrap());
    table.play(30);
    assert_played_on(&table.seats[0], &[u64::MAX, second, third], mode);
}
