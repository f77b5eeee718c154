//! A session's life, its step and its JSON entry.

use std::io::{self, ErrorKind, Write};

use super::identity::check_host;
use super::prelude::*;
use crate::capi::handle::quietly;
use crate::limits::MAX_SESSIONS;
use crate::script::{Options, Runner};
use crate::{Dimension, Timeline, parallel};

/// A physics world that gives the same bits for the same commands, on every machine.
pub struct boxlock_session {
    pub(super) runner: Runner,
    answer: Answer,
}

impl From<Runner> for boxlock_session {
    fn from(runner: Runner) -> Self {
        Self { runner, answer: Answer::default() }
    }
}

impl boxlock_session {
    fn carry_out(&mut self, line: &[u8]) -> Outcome {
        let outcome = self.runner.answer(line, &mut self.answer);
        outcome.map_err(|error| Failure::of_script(error, Source::Line))
    }
}

impl Held for boxlock_session {
    const NAME: &'static str = "session";
    const TAG: [u8; 8] = *b"bl:world";
}

/// The answer to the last line. One line can ask for more events than fit in memory or in a count.
#[derive(Default)]
struct Answer(Vec<u8>);

impl Write for Answer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let fits = self.0.len() + bytes.len() < i32::MAX as usize;
        if !fits || self.0.try_reserve(bytes.len()).is_err() {
            self.0 = Vec::new();
            return Err(ErrorKind::OutOfMemory.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Checks the host as `boxlock_check_host` does, and makes an empty world at tick 0. After a
/// failure `*session` is NULL. The world has the simulation version in the host's `build_id`, or
/// else the newest.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_create(
    host: In<boxlock_host>,
    config: In<boxlock_config>,
    session: Out<*mut boxlock_session>,
) -> boxlock_status {
    call(|| session.create(|| create(config, check_host(host)?)))
}

/// As `boxlock_create`, with a simulation version from 1 to `boxlock_simulation_version()`. Each
/// version gives for ever the bits that it was released with.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_create_with_version(
    host: In<boxlock_host>,
    config: In<boxlock_config>,
    simulation_version: u32,
    session: Out<*mut boxlock_session>,
) -> boxlock_status {
    call(|| session.create(|| check_host(host).and_then(|_| create(config, simulation_version))))
}

/// As `boxlock_create`, with the dimension, settings and simulation version in the header of a
/// script or a replay file, whose other lines can then go to `boxlock_json`. `workers` is the
/// number of solver threads, counting the caller's.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_create_from_header(
    host: In<boxlock_host>,
    header: In<c_char>,
    workers: u32,
    session: Out<*mut boxlock_session>,
) -> boxlock_status {
    let make = || {
        check_host(host)?;
        let mut session = boxlock_session::from(Runner::new(Options::default().workers(workers)));
        session.carry_out(header.text("header")?)?;
        if session.runner.dimension().is_none() {
            return Err(Failure::invalid(format_args!("header is blank or a comment")));
        }
        Ok(session)
    };
    call(|| session.create(make))
}

fn create(config: In<boxlock_config>, version: u32) -> Outcome<boxlock_session> {
    let config = config.read("config")?;
    in_dimension!(config.dimension, Ok(runner::<D>(&config, version)?.into()), "config: ")
}

fn runner<D: Dimension>(config: &boxlock_config, version: u32) -> Outcome<Runner> {
    let mut timeline = Timeline::<D>::new(config.decode()?.simulation_version(version))?;
    timeline.expect_rollback(config.flags & BOXLOCK_CONFIG_EXPECT_ROLLBACK != 0);
    if config.history_bytes > 0 {
        timeline.set_memory_budget(config.history_bytes.try_into().unwrap_or(usize::MAX));
    }
    Ok(timeline.into())
}

/// Frees a session. NULL is allowed. Its snapshots stay usable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_destroy(session: Out<boxlock_session>) {
    // SAFETY: the header says that this call overlaps and precedes no other on the handle.
    unsafe { session.destroy() }
}

/// Copies the message of the last call on this session that failed. With a NULL session it is that
/// of this thread's last failed call that had no session or rig, such as `boxlock_create` or
/// `boxlock_snapshot_read`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_last_error(
    session: In<boxlock_session>,
    text: Out<c_char>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    session.last_error(unsafe { Buffer::new(text, capacity, count) })
}

/// Advances one tick. Its events can be copied, any number of times, until the next.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_step(session: Out<boxlock_session>) -> boxlock_status {
    change!(session, |world| Ok(world.step()?))
}

/// Advances `count` sessions, of either dimension, across the processor's cores. Each takes its
/// number of `ticks`, so that one which has rolled back can catch up, or one tick if `ticks` is NULL.
/// A session that fails stops there and keeps its message, and the others go on. `statuses`, unless
/// it is NULL, gets the status of each, and the call gives the first that is not `BOXLOCK_OK`.
/// If any item is not a session, none is stepped, and the message is the thread's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_step_all(
    sessions: In<*mut boxlock_session>,
    count: u32,
    ticks: In<u32>,
    statuses: Out<boxlock_status>,
) -> boxlock_status {
    let mut first = BOXLOCK_OK;
    let status = call(|| {
        let limit = 2 * MAX_SESSIONS;
        // SAFETY: the count came with the pointers, and each item is a pointer of the host's.
        let (sessions, ticks) = unsafe {
            let sessions = sessions.items("sessions", count, limit)?.map(|it| In::new(it));
            let given = (!ticks.address().is_null()).then(|| ticks.array("ticks", count, limit));
            (Vec::from_iter(sessions), given.unwrap_or_else(|| Ok(vec![1; count as usize]))?)
        };
        let handles = sessions.iter().enumerate().map(|(index, session)| {
            session.handle().map_err(|it| it.after(format_args!("sessions[{index}]: ")))
        });
        let handles = handles.collect::<Outcome<Vec<_>>>()?;
        let outcomes = parallel::map(handles.into_iter().zip(ticks), |(handle, ticks)| {
            handle.call(|handle| {
                let mut session = handle.write()?;
                with_world!(session, timeline_mut, |world| (0..ticks)
                    .try_for_each(|_| world.step()))?;
                Ok(())
            })
        });
        first = outcomes.iter().copied().find(|&it| it != BOXLOCK_OK).unwrap_or(BOXLOCK_OK);
        let room = if In::from(statuses).address().is_null() { 0 } else { count };
        // SAFETY: the count came with the pointer.
        unsafe { Buffer::new(statuses, room, Out::default()) }.put(0, outcomes.into_iter())
    });
    if status == BOXLOCK_OK { first } else { status }
}

/// Carries out one line of a script, other than its header, and keeps the answer for
/// `boxlock_copy_answer`. A refused line gives the status of its error code, and has an answer too.
/// The session has one answer, which all threads share: a thread must keep the others from calling
/// this until it has copied its own.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_json(session: Out<boxlock_session>, line: In<c_char>) -> boxlock_status {
    session.writing(|session| {
        session.answer.0.clear();
        session.carry_out(line.text("line")?)
    })
}

/// Copies the answer to the session's last `boxlock_json`, from whichever thread: one line of JSON,
/// without a newline. It is empty for a blank line or a comment. This call leaves the last error as
/// it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_answer(
    session: In<boxlock_session>,
    text: Out<c_char>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(text, capacity, count) };
    quietly(|| {
        let session = session.handle()?.read()?;
        buffer.fill_text(String::from_utf8_lossy(&session.answer.0).trim_end())
    })
}
