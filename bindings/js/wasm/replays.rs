//! Writing, playing and verifying replay files, which are held in memory.

use std::io::Write;
use std::mem;
use std::sync::{Arc, Mutex, PoisonError};

use boxlock::script::Recording;

use crate::exchange::{Failure, Outcome, Output, call, create};
use crate::world::{World, runner};

#[derive(Default)]
pub struct File(Arc<Mutex<Vec<u8>>>);

impl File {
    /// Nothing is read before the end, so every tick is held back where a rollback can reach it.
    fn recording(&self, states: bool) -> Recording {
        Recording::to_shared(self.0.clone()).states(states).delay(u64::MAX)
    }

    fn write(self, output: &mut Output) -> Outcome {
        Ok(output.write_all(&self.0.lock().unwrap_or_else(PoisonError::into_inner))?)
    }
}

#[unsafe(no_mangle)]
extern "C" fn record(world: &mut World, states: bool) -> bool {
    call(|_, _| {
        let file = File::default();
        world.timeline()?.record(&file.recording(states))?;
        world.recording = Some(file);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn stop_recording(world: &mut World) -> bool {
    call(|_, output| {
        let idle = || Failure::new("invalid", "no recording is under way");
        let file = world.recording.take().ok_or_else(idle)?;
        world.timeline()?.stop_recording()?;
        file.write(output)
    })
}

#[unsafe(no_mangle)]
extern "C" fn write_last(world: &mut World, seconds: f32, states: bool) -> bool {
    call(|_, output| {
        let file = File::default();
        world.timeline()?.write_last(seconds, &file.recording(states))?;
        file.write(output)
    })
}

fn text(input: &mut Vec<u8>) -> Outcome<String> {
    String::from_utf8(mem::take(input)).map_err(|error| Failure::new("syntax", error))
}

#[unsafe(no_mangle)]
extern "C" fn world_from_replay() -> Option<Box<World>> {
    create(|file| Ok(runner().play(text(file)?)?.into()))
}

/// Gives the last tick and its digest, with a space between them.
#[unsafe(no_mangle)]
extern "C" fn verify() -> bool {
    call(|file, output| {
        let end = runner().verify(&text(file)?)?;
        Ok(write!(output, "{} {}", end.tick, end.digest)?)
    })
}
