//! One world, which any thread may use or close at any time.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use boxlock::script::{self, Options, Recording, Runner};
use boxlock::{Action, Dimension, Timeline};
use pyo3::prelude::*;
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::in_dimension;
use crate::snapshot::Snapshot;

#[pyclass(frozen, module = "boxlock._native")]
pub struct Handle(Mutex<Slot>);

/// Empty once it has been closed.
pub struct Slot(Option<Runner>);

impl Slot {
    fn runner(&mut self) -> Outcome<&mut Runner> {
        self.0.as_mut().ok_or_else(|| Failure::new("closed", "the world has been closed"))
    }

    pub fn timeline<D: Dimension>(&mut self) -> Outcome<&mut Timeline<D>> {
        let missing = || Failure::new("other_dimension", format!("there is no {}D world", D::N));
        self.runner()?.timeline_mut().ok_or_else(missing)
    }
}

impl Handle {
    fn of(runner: Runner) -> Self {
        Self(Mutex::new(Slot(Some(runner))))
    }

    /// The caller must not hold the interpreter lock.
    pub fn lock(&self) -> Outcome<MutexGuard<'_, Slot>> {
        self.0
            .lock()
            .map_err(|_| Failure::new("closed", "the world was lost in an earlier failure"))
    }

    pub fn with<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut Slot) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        py.detach(|| job(&mut *self.lock()?))
    }
}

/// Evaluates an expression on a handle's timeline, whichever dimension that has.
macro_rules! on_timeline {
    ($handle:expr, $py:expr, $world:ident => $expression:expr) => {
        $handle.with($py, |slot| {
            in_dimension!(slot.runner()?.dimension().unwrap_or(2), D => {
                let $world = slot.timeline::<D>()?;
                Ok($expression)
            })
        })
    };
}

#[pymethods]
impl Handle {
    /// It waits for a script's header.
    #[new]
    fn new(workers: u32) -> Self {
        Self::of(Runner::new(Options::default().workers(workers)))
    }

    #[staticmethod]
    fn from_snapshot(
        py: Python<'_>,
        dimension: usize,
        snapshot: &Snapshot,
        history_ticks: Option<u64>,
        workers: u32,
    ) -> Outcome<Self> {
        py.detach(|| {
            in_dimension!(dimension, D => {
                let checkpoint = snapshot.checkpoint::<D>()?;
                let config = checkpoint.snapshot().config().workers(workers);
                let config = history_ticks.map_or(config, |ticks| config.history_ticks(ticks));
                let mut world = Timeline::new(config)?;
                world.restore(checkpoint)?;
                Ok(Self::of(world.into()))
            })
        })
    }

    #[staticmethod]
    fn from_replay(py: Python<'_>, dimension: usize, text: String) -> Outcome<Self> {
        let runner = in_dimension!(dimension, D => Runner::only::<D>(Options::default()));
        py.detach(|| Ok(Self::of(runner.play(text)?)))
    }

    /// A refused line is no failure here, since its answer holds the error.
    fn answer(&self, py: Python<'_>, line: &str) -> Outcome<String> {
        self.with(py, |slot| {
            let mut answer = Vec::new();
            match slot.runner()?.answer(line, &mut answer) {
                Ok(()) | Err(script::Error::Refused(_)) => {}
                Err(error) => return Err(error.into()),
            }
            Ok(String::from_utf8_lossy(answer.trim_ascii_end()).into_owned())
        })
    }

    fn advance(&self, py: Python<'_>) -> Outcome<bool> {
        self.with(py, |slot| Ok(slot.runner()?.advance()?))
    }

    fn close(&self, py: Python<'_>) -> Outcome {
        self.with(py, |slot| {
            let Some(mut runner) = slot.0.take() else { return Ok(()) };
            in_dimension!(runner.dimension().unwrap_or(2), D => {
                Ok(runner.timeline_mut::<D>().map_or(Ok(()), Timeline::stop_recording)?)
            })
        })
    }

    fn tick(&self, py: Python<'_>) -> Outcome<u64> {
        on_timeline!(self, py, world => world.tick())
    }

    fn digest(&self, py: Python<'_>) -> Outcome<String> {
        on_timeline!(self, py, world => world.digest().to_string())
    }

    fn digest_at(&self, py: Python<'_>, tick: u64) -> Outcome<String> {
        on_timeline!(self, py, world => world.digest_at(tick)?.to_string())
    }

    fn body_count(&self, py: Python<'_>) -> Outcome<usize> {
        on_timeline!(self, py, world => world.body_count())
    }

    fn contains(&self, py: Python<'_>, entity: u64) -> Outcome<bool> {
        on_timeline!(self, py, world => world.contains(entity))
    }

    /// In JSON, as a script's `step` has them.
    fn skipped(&self, py: Python<'_>) -> Outcome<String> {
        on_timeline!(self, py, world => skipped(world)?)
    }

    fn snapshot(&self, py: Python<'_>) -> Outcome<Snapshot> {
        on_timeline!(self, py, world => world.save().into())
    }

    fn restore(&self, py: Python<'_>, snapshot: &Snapshot) -> Outcome {
        on_timeline!(self, py, world => world.restore(snapshot.checkpoint()?)?)
    }

    fn expect_rollback(&self, py: Python<'_>, expected: bool) -> Outcome {
        on_timeline!(self, py, world => world.expect_rollback(expected))
    }

    fn set_memory_budget(&self, py: Python<'_>, size: usize) -> Outcome {
        on_timeline!(self, py, world => world.set_memory_budget(size))
    }

    fn clear_history(&self, py: Python<'_>) -> Outcome {
        on_timeline!(self, py, world => world.clear_history())
    }

    fn record(&self, py: Python<'_>, path: PathBuf, states: bool) -> Outcome {
        on_timeline!(self, py, world => world.record(&Recording::new(path).states(states))?)
    }

    fn stop_recording(&self, py: Python<'_>) -> Outcome {
        on_timeline!(self, py, world => world.stop_recording()?)
    }

    /// Gives the file's first and last tick.
    fn write_last(
        &self,
        py: Python<'_>,
        seconds: f32,
        path: PathBuf,
        states: bool,
    ) -> Outcome<(u64, u64)> {
        let recording = Recording::new(path).states(states);
        on_timeline!(self, py, world => world.write_last(seconds, &recording)?.into_inner())
    }
}

fn skipped<D: Dimension>(world: &Timeline<D>) -> Outcome<String> {
    let mut rows = Vec::new();
    for it in world.skipped() {
        let Action::Command(command) = &it.action else { continue };
        let (code, message) = (it.error.code(), it.error.to_string());
        rows.push(json!({ "tick": it.tick, "command": command, "code": code, "message": message }));
    }
    Ok(serde_json::to_string(&rows)?)
}

/// Gives the last tick of a replay file's text, and its digest.
#[pyfunction]
pub fn verify(py: Python<'_>, text: &str) -> Outcome<(u64, String)> {
    let end = py.detach(|| Runner::new(Options::default()).verify(text))?;
    Ok((end.tick, end.digest.to_string()))
}
