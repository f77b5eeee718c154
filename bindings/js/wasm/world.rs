//! A world: script lines for all that they can say, and typed calls for what runs on every tick.

use std::io::{self, Write};

use boxlock::draw::Smoother;
use boxlock::script::{self, Options, Runner};
use boxlock::{Action, Dimension, Timeline};

use crate::D;
use crate::exchange::{Failure, Outcome, call, create};
use crate::replays::File;

pub struct World {
    pub runner: Runner,
    pub smoother: Smoother<D>,
    /// The replay file that is being recorded.
    pub recording: Option<File>,
}

impl From<Runner> for World {
    fn from(runner: Runner) -> Self {
        Self { runner, smoother: Smoother::default(), recording: None }
    }
}

impl World {
    pub fn timeline(&mut self) -> Outcome<&mut Timeline<D>> {
        self.runner.timeline_mut().ok_or_else(unopened)
    }
}

pub fn unopened() -> Failure {
    Failure::new("invalid", "no header has been read")
}

pub fn runner() -> Runner {
    Runner::only::<D>(Options::default())
}

#[unsafe(no_mangle)]
extern "C" fn dimension() -> usize {
    D::N
}

/// A world that waits for a header.
#[unsafe(no_mangle)]
extern "C" fn world_new() -> Option<Box<World>> {
    create(|_| Ok(runner().into()))
}

#[unsafe(no_mangle)]
extern "C" fn world_free(_: Box<World>) {}

/// A refused line is no failure here, since its answer holds the error.
#[unsafe(no_mangle)]
extern "C" fn answer(world: &mut World) -> bool {
    call(|line, output| match world.runner.answer(line, output) {
        Ok(()) | Err(script::Error::Refused(_)) => Ok(()),
        Err(error) => Err(error.into()),
    })
}

#[unsafe(no_mangle)]
extern "C" fn step(world: &mut World) -> bool {
    call(|_, _| Ok(world.timeline()?.step()?))
}

/// Plays the next tick of the replay file that the world was made from.
#[unsafe(no_mangle)]
extern "C" fn advance(world: &mut World) -> bool {
    call(|_, _| Ok(world.runner.advance().map(drop)?))
}

#[unsafe(no_mangle)]
extern "C" fn tick(world: &mut World) -> u64 {
    world.timeline().map_or(0, |timeline| timeline.tick())
}

#[unsafe(no_mangle)]
extern "C" fn digest(world: &mut World) -> u64 {
    world.timeline().map_or(0, |timeline| timeline.digest().0)
}

#[unsafe(no_mangle)]
extern "C" fn digest_at(world: &mut World, tick: u64) -> bool {
    call(|_, output| Ok(write!(output, "{}", world.timeline()?.digest_at(tick)?)?))
}

#[unsafe(no_mangle)]
extern "C" fn body_count(world: &mut World) -> usize {
    world.timeline().map_or(0, |timeline| timeline.body_count())
}

#[unsafe(no_mangle)]
extern "C" fn contains(world: &mut World, entity: u64) -> bool {
    world.timeline().is_ok_and(|timeline| timeline.contains(entity))
}

/// Gives a JSON array of `[tick, command, code, message]`.
#[unsafe(no_mangle)]
extern "C" fn skipped(world: &mut World) -> bool {
    call(|_, output| {
        let skipped = world.timeline()?.skipped().iter().filter_map(|it| match &it.action {
            Action::Command(command) => {
                Some((it.tick, command, it.error.code(), it.error.to_string()))
            }
            _ => None,
        });
        // Through a `Vec`, for which the library has a serializer compiled already.
        let text = serde_json::to_vec(&skipped.collect::<Vec<_>>()).map_err(io::Error::from)?;
        Ok(output.write_all(&text)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn expect_rollback(world: &mut World, expected: bool) -> bool {
    call(|_, _| world.timeline().map(|timeline| timeline.expect_rollback(expected)))
}

#[unsafe(no_mangle)]
extern "C" fn set_memory_budget(world: &mut World, bytes: usize) -> bool {
    call(|_, _| world.timeline().map(|timeline| timeline.set_memory_budget(bytes)))
}

#[unsafe(no_mangle)]
extern "C" fn clear_history(world: &mut World) -> bool {
    call(|_, _| world.timeline().map(Timeline::clear_history))
}
