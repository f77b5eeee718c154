//! One preset's world, from the tick at which it was built, and ways to play it again from there.
//!
//! Each epoch has a world of its own. An engine's results depend on the order of its internal ids,
//! so a preset built among the remains of another would not match one built afresh.

use std::io;
use std::ops::Range;

use super::{Input, LabState};
use crate::script::Recording;
use crate::{Action, Config, Difference, Error, Result, Timeline2};

/// What the oracle found. See [`Lab::check`](super::Lab::check).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Check {
    /// The steps that the oracle took.
    pub steps: u64,
    /// The first tick of the history whose digest is not the oracle's.
    pub diverged_at: Option<u64>,
    /// The first value of a body that differs at the playhead: `a` in the lab, `b` in the oracle.
    pub difference: Option<Difference>,
}

impl Check {
    /// Whether nothing differs.
    pub fn agrees(&self) -> bool {
        self.diverged_at.is_none() && self.difference.is_none()
    }
}

#[derive(Debug)]
pub(super) struct Epoch {
    pub(super) world: Timeline2<LabState>,
    /// The state as the epoch found it.
    origin: LabState,
}

/// The part of a log that belongs to one tick.
pub(super) fn due(log: &[(u64, Input)], tick: u64) -> Range<usize> {
    log.partition_point(|&(at, _)| at < tick)..log.partition_point(|&(at, _)| at <= tick)
}

impl Epoch {
    pub(super) fn new(origin: LabState) -> Result<Self> {
        let mut epoch = Self::empty(origin.settings.window, origin)?;
        epoch.build()?;
        Ok(epoch)
    }

    fn empty(window: u64, origin: LabState) -> Result<Self> {
        let config = Config::default().gravity(origin.settings.gravity);
        let config = config.sub_steps(origin.settings.sub_steps).history_ticks(window);
        Ok(Self { world: Timeline2::with_game(config, origin.clone())?, origin })
    }

    fn build(&mut self) -> Result<()> {
        let settings = &self.origin.settings;
        for command in settings.preset.scene().commands(settings.restitution_scale) {
            self.world.apply(command)?;
        }
        self.world.start()
    }

    /// Takes a step that the timeline has not recorded yet.
    pub(super) fn step(&mut self, log: &[(u64, Input)]) -> Result<()> {
        let now = self.world.tick();
        for &(_, input) in &log[due(log, self.origin.epoch_tick + now)] {
            // Scheduled, not given, so that the timeline keeps what it skips for every replay.
            self.world.schedule(now, Action::Input(input))?;
        }
        self.world.step()
    }

    pub(super) fn skipped(&self) -> Vec<(Input, Error)> {
        let inputs = self.world.skipped().iter().filter_map(|skipped| match skipped.action {
            Action::Input(input) => Some((input, skipped.error.clone())),
            _ => None,
        });
        inputs.collect()
    }

    pub(super) fn check(&self, log: &[(u64, Input)]) -> Result<Check> {
        let mut oracle = Self::empty(0, self.origin.clone())?;
        oracle.build()?;
        let (steps, start) = (self.world.tick(), self.origin.epoch_tick);
        let mut diverged_at = None;
        for tick in 0..=steps {
            if self.world.digest_at(tick).is_ok_and(|digest| digest != oracle.world.digest()) {
                diverged_at.get_or_insert(start + tick);
            }
            if tick < steps {
                oracle.step(log)?;
            }
        }
        if self.world.game() != oracle.world.game() {
            diverged_at.get_or_insert(start + steps);
        }
        let difference =
            Difference::between_states(start + steps, self.world.bodies(), oracle.world.bodies());
        Ok(Check { steps, diverged_at, difference })
    }

    pub(super) fn write_replay(
        &self,
        log: &[(u64, Input)],
        recording: &Recording,
    ) -> io::Result<()> {
        let window = self.origin.settings.window;
        let mut copy = Self::empty(window, self.origin.clone()).map_err(io::Error::other)?;
        copy.world.record(recording)?;
        copy.build().map_err(io::Error::other)?;
        for _ in 0..*self.world.history().end() {
            copy.step(log).map_err(io::Error::other)?;
        }
        copy.world.stop_recording()
    }
}
