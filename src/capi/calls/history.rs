//! Snapshots and the history.

use super::prelude::*;
use crate::Checkpoint;
use crate::script::saved::Saved;

/// All of a session at one moment, pending forces and end events included.
pub struct boxlock_snapshot {
    pub(super) saved: Saved,
}

impl Held for boxlock_snapshot {
    const NAME: &'static str = "snapshot";
    const TAG: [u8; 8] = *b"bl:saved";
}

/// Saves this very moment in a new snapshot. It needs no history.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_save(
    session: Out<boxlock_session>,
    snapshot: Out<*mut boxlock_snapshot>,
) -> boxlock_status {
    snapshot.offer(std::ptr::null_mut());
    change!(session, |world| snapshot
        .create(|| { Ok(boxlock_snapshot { saved: Box::new(world.save()) }) }))
}

/// Saves this very moment over an old snapshot, reusing its memory.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_save_into(
    session: Out<boxlock_session>,
    snapshot: Out<boxlock_snapshot>,
) -> boxlock_status {
    let snapshot = In::from(snapshot);
    change!(session, |world| {
        let saved = &mut snapshot.handle()?.write()?.saved;
        match saved.downcast_mut::<Checkpoint<D>>() {
            Some(checkpoint) => world.save_into(checkpoint),
            None => *saved = Box::new(world.save()),
        }
        Ok(())
    })
}

/// Saves the world as it was at a tick of the history, without what was scheduled, in a new
/// snapshot. The present is not disturbed. Restore it into a second session to read anything of
/// that tick.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_save_at(
    session: Out<boxlock_session>,
    tick: u64,
    snapshot: Out<*mut boxlock_snapshot>,
) -> boxlock_status {
    snapshot.offer(std::ptr::null_mut());
    change!(session, |world| snapshot.create(|| {
        Ok(boxlock_snapshot { saved: Box::new(Checkpoint::from(world.at(tick)?.snapshot())) })
    }))
}

/// Returns to a saved moment, and forgets all that came later. A snapshot restores any number of
/// times, into any session with the same dimension and solver settings.
///
/// While a replay file is being written, a snapshot that no replay could lead to gives
/// `BOXLOCK_INVALID`: one from another session, from bytes or from `boxlock_save_at`, one of a
/// branch that was dropped and, with history off, one from before `boxlock_record`.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_restore(
    session: Out<boxlock_session>,
    snapshot: In<boxlock_snapshot>,
) -> boxlock_status {
    change!(session, |world| {
        let snapshot = snapshot.handle()?.read()?;
        let other = || Failure::invalid("snapshot: is of a session in the other dimension");
        Ok(world.restore(snapshot.saved.downcast_ref().ok_or_else(other)?)?)
    })
}

/// Frees a snapshot. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_snapshot_destroy(snapshot: Out<boxlock_snapshot>) {
    // SAFETY: the header says that this call overlaps and precedes no other on the handle.
    unsafe { snapshot.destroy() }
}

/// Ends the setup: the scene as it stands is tick 0, and later commands can be rolled back. Without
/// this call, the first step makes it.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_start(session: Out<boxlock_session>) -> boxlock_status {
    change!(session, |world| Ok(world.start()?))
}

/// Returns to the state just after step `tick`, before any command given at that tick, and forgets
/// all that came later. It needs `history_ticks` in the settings.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_rewind(session: Out<boxlock_session>, tick: u64) -> boxlock_status {
    change!(session, |world| Ok(world.rewind(tick)?))
}

/// Moves back or forward to a tick, and keeps the recorded future for `boxlock_step` to replay. The
/// first new command drops that future.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_seek(session: Out<boxlock_session>, tick: u64) -> boxlock_status {
    change!(session, |world| Ok(world.seek(tick)?))
}

/// The oldest and newest ticks that can be reached. If there are none, `first` is above `last`.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_history(
    session: In<boxlock_session>,
    first: Out<u64>,
    last: Out<u64>,
) -> boxlock_status {
    read!(session, |world| {
        let (oldest, newest) = world.history().into_inner();
        first.write("first", oldest)?;
        last.write("last", newest)
    })
}

/// The digest that was recorded for a tick of the history.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_digest_at(
    session: In<boxlock_session>,
    tick: u64,
    digest: Out<u64>,
) -> boxlock_status {
    read!(session, |world| digest.write("digest", world.digest_at(tick)?.0))
}

/// A body as it was at a tick of the history. The present is not disturbed.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_body_at(
    session: In<boxlock_session>,
    tick: u64,
    entity: u64,
    state: Out<boxlock_body_state>,
) -> boxlock_status {
    session.call(|handle| {
        let mut session = handle.write()?;
        with_world!(session, timeline_mut, |world| state
            .write("state", world.at(tick)?.body(entity)?))
    })
}
