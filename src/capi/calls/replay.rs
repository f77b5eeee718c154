//! Writing, playing and verifying replay files.

use std::ffi::c_void;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use super::identity::check_host;
use super::prelude::*;
use crate::capi::convert::Flags;
use crate::script::{self, Options, Recording, Runner};

/// Each step of the replay file also has the state of every body.
pub const BOXLOCK_RECORD_STATES: u32 = 0x1;

fn with_flags(recording: Recording, flags: u32) -> Outcome<Recording> {
    let flags = Flags::up_to("flags", flags, BOXLOCK_RECORD_STATES)?;
    Ok(recording.states(flags.has(BOXLOCK_RECORD_STATES)))
}

/// Writes a replay file for `boxlock verify`, `diff` and `view` from now on. After the first command
/// or step, the file begins with a snapshot. The path is UTF-8, and `flags` are `BOXLOCK_RECORD_*`.
/// Until the recording stops, `boxlock_restore` refuses a snapshot that comes from elsewhere.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_record(
    session: Out<boxlock_session>,
    path: In<c_char>,
    flags: u32,
) -> boxlock_status {
    change!(session, |world| {
        let path = path.utf8("path")?;
        let recording = with_flags(Recording::new(path), flags)?;
        world.record(&recording).map_err(|error| unstarted(path, error))
    })
}

/// Closes the replay file. An error in writing stops the recording and not the session, and is
/// reported here.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_stop_recording(session: Out<boxlock_session>) -> boxlock_status {
    change!(session, |world| world
        .stop_recording()
        .map_err(|error| unwritten("the replay file", error)))
}

/// Copies the last `seconds` up to this moment as a replay file, or as much of them as the history
/// holds. It needs `history_ticks` in the settings, but no recording. Each call plays those ticks
/// again in a second world. `flags` are `BOXLOCK_RECORD_*`. No NUL is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_replay(
    session: In<boxlock_session>,
    seconds: f32,
    flags: u32,
    bytes: Out<c_void>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::of_bytes(bytes, capacity, count) };
    read!(session, |world| {
        let file = Arc::new(Mutex::new(Vec::<u8>::new()));
        let recording = with_flags(Recording::to_shared(file.clone()), flags)?;
        world.write_last(seconds, &recording).map_err(|error| unstarted("the replay", error))?;
        let file = file.lock().unwrap_or_else(PoisonError::into_inner);
        buffer.fill(file.iter().copied())
    })
}

/// Why a replay file was not begun, which may be the fault of the call or of the world.
fn unstarted(file: &str, error: io::Error) -> Failure {
    match error.downcast::<crate::Error>() {
        Ok(error) => error.into(),
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => Failure::invalid(error),
        Err(error) => unwritten(file, error),
    }
}

fn unwritten(file: &str, error: io::Error) -> Failure {
    Failure::new(BOXLOCK_IO, format_args!("cannot write {file}: {error}"))
}

/// Plays the `size` bytes of a replay file, and checks every step against its digest. `*tick` is
/// the last tick played, which after `BOXLOCK_DIVERGED` is the first that differs, and `*digest` is
/// the digest at the end, or 0 after a failure. Both pointers may be NULL. A file that a crash cut
/// off is played up to its last whole line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_verify(
    bytes: In<c_void>,
    size: u32,
    workers: u32,
    tick: Out<u64>,
    digest: Out<u64>,
) -> boxlock_status {
    call(|| {
        // SAFETY: the size came with the pointer.
        let file = unsafe { bytes.bytes("bytes", size) };
        let options = Options::default().workers(workers);
        let outcome = file.map(|file| script::verify(file, options, |_| {}));
        let (last, end) = match &outcome {
            Ok(Ok(end)) => (end.tick, end.digest.0),
            Ok(Err(script::Error::Refused(refusal))) => (refusal.tick, 0),
            _ => (0, 0),
        };
        tick.offer(last);
        digest.offer(end);
        outcome?.map(drop).map_err(|error| Failure::of_script(error, Source::File))
    })
}

/// As `boxlock_create`, with the world at the first tick of a replay file, for `boxlock_play` to go
/// on with. The `size` bytes are copied. `workers` is the number of solver threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_create_from_replay(
    host: In<boxlock_host>,
    bytes: In<c_void>,
    size: u32,
    workers: u32,
    session: Out<*mut boxlock_session>,
) -> boxlock_status {
    let make = || {
        check_host(host)?;
        // SAFETY: the size came with the pointer.
        let file = gather(unsafe { bytes.bytes("bytes", size) }?.iter().copied().map(Ok))?;
        let options = Options::default().workers(workers);
        Ok(Runner::new(options)
            .play_bytes(file)
            .map_err(|error| Failure::of_script(error, Source::File))?
            .into())
    };
    call(|| session.create(make))
}

/// Plays the next tick of the session's replay file, and checks its digest. `*stepped` is 1 if the
/// tick has advanced, as it has after `BOXLOCK_DIVERGED`, and 0 at the end of the file. After a
/// failure the next call goes on with the next line. After a `boxlock_seek` it goes on from there.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_play(session: Out<boxlock_session>, stepped: Out<u32>) -> boxlock_status {
    stepped.offer(0);
    session.writing(|session| {
        stepped.required("stepped")?;
        if !session.runner.has_replay() {
            return Err(Failure::invalid("the session was not made from a replay file"));
        }
        let before = with_world!(session, timeline, |world| world.tick());
        let outcome = session
            .runner
            .advance()
            .map(drop)
            .map_err(|error| Failure::of_script(error, Source::File));
        stepped.offer(with_world!(session, timeline, |world| world.tick() > before).into());
        outcome
    })
}
