//! The rewind lab: a 2D sandbox to meddle with, scrub through, and check against a run that never
//! went back. Needs the feature `lab`.
//!
//! It is also a worked example of a [`Game`](crate::Game) on a [`Timeline`](crate::Timeline).
//!
//! ```
//! use boxlock::lab::{Input, Lab, Preset, Settings};
//!
//! let mut lab = Lab::new(Settings::default().preset(Preset::Seesaw))?;
//! lab.schedule(30, Input::SpawnBall { position: [0.0, 6.0].into() })?;
//! for _ in 0..90 {
//!     lab.step()?;
//! }
//! lab.seek(45)?;
//! assert!(lab.check()?.agrees());
//! # Ok::<(), boxlock::Error>(())
//! ```

mod epoch;
mod input;
pub mod limits;
mod preset;
mod settings;
mod state;

use std::io;
use std::ops::RangeInclusive;

pub use epoch::Check;
use epoch::Epoch;
pub use input::Input;
use limits::MAX_INPUTS;
pub use preset::Preset;
pub use settings::Settings;
use state::{Generator, LabState};
pub use state::{Parked, SlotState};

use crate::script::Recording;
use crate::{Digest, Error, Result, Session2, Subject, TimelineStats, Vec2};

const SUBJECT: Subject = Subject::Named("lab");

/// A contraption at 60 Hz, a log of inputs, and a playhead that moves both ways.
///
/// The dynamic bodies are numbered by *slot*: the preset's own first, then balls in the order that
/// they were spawned. Each preset that is built starts an *epoch*. Ticks count on through epochs,
/// but the history reaches back only to the start of the present one.
#[derive(Debug)]
pub struct Lab {
    epoch: Epoch,
    /// The epoch's inputs, done and to come, by tick and then in the order given.
    log: Vec<(u64, Input)>,
    skipped: Vec<(Input, Error)>,
    rebuilds: u64,
    last_seek_steps: u64,
}

/// What a lab has done, and what that cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Telemetry {
    /// Worlds built from a preset: one at the start and one for each switch. Going back builds none.
    pub rebuilds: u64,
    /// The steps that the last seek or rewind took, from the nearest keyframe.
    pub last_seek_steps: u64,
    /// The counts of this epoch's timeline.
    pub timeline: TimelineStats,
}

impl Lab {
    /// The settings' preset, at tick 0.
    ///
    /// # Errors
    /// A setting is outside its [limits].
    pub fn new(settings: Settings) -> Result<Self> {
        settings.check()?;
        let epoch = Epoch::new(LabState::new(settings, 0, Generator::new(settings.seed)))?;
        Ok(Self { epoch, log: Vec::new(), skipped: Vec::new(), rebuilds: 1, last_seek_steps: 0 })
    }

    /// The settings, with the preset of the present epoch.
    pub fn settings(&self) -> &Settings {
        &self.state().settings
    }

    /// The playhead: the number of steps that lead to the present state.
    pub fn tick(&self) -> u64 {
        self.epoch_tick() + self.epoch.world.tick()
    }

    /// The tick at which the present preset was built.
    pub fn epoch_tick(&self) -> u64 {
        self.state().epoch_tick
    }

    /// The ticks that [`seek`](Self::seek) reaches and [`digest_at`](Self::digest_at) knows.
    pub fn history(&self) -> RangeInclusive<u64> {
        let (first, last) = self.epoch.world.history().into_inner();
        self.epoch_tick() + first..=self.epoch_tick() + last
    }

    /// The world, for queries and drawing. A slot's entity is its number, and the world's own
    /// tick counts from the start of the epoch.
    pub fn world(&self) -> &Session2 {
        &self.epoch.world
    }

    /// The inputs of this epoch, done and to come, each with its tick.
    pub fn log(&self) -> &[(u64, Input)] {
        &self.log
    }

    /// Logs an input for the coming step. Short for [`schedule`](Self::schedule) at the playhead.
    pub fn give(&mut self, input: Input) -> Result<usize> {
        self.schedule(self.tick(), input)
    }

    /// Logs an input for the step from a tick, after those that the tick already has.
    ///
    /// This cuts the branch: the inputs and the recorded states of all later ticks are dropped. It
    /// returns how many inputs that was.
    ///
    /// # Errors
    /// The tick is behind the playhead, a value is outside its [limits], or the log would be too
    /// long even after the cut. Nothing is then dropped.
    pub fn schedule(&mut self, tick: u64, input: Input) -> Result<usize> {
        input.check()?;
        let now = self.tick();
        if tick < now {
            let reason = format!("is {tick}, must be the present tick {now} or later");
            return Err(Error::invalid(SUBJECT, "tick", reason));
        }
        let kept = self.log.partition_point(|&(at, _)| at <= tick);
        // A switch empties the log, so a full one must have room for it.
        if kept >= MAX_INPUTS + usize::from(matches!(input, Input::SwitchPreset(_))) {
            return Err(Error::Limit { what: "inputs in one epoch", limit: MAX_INPUTS as u64 });
        }
        if tick < *self.history().end() {
            let start = self.epoch_tick();
            self.epoch.world.rewind(tick - start)?;
            self.epoch.world.seek(now - start)?;
        }
        let dropped = self.log.drain(kept..).count();
        self.log.push((tick, input));
        Ok(dropped)
    }

    /// Carries out this tick's inputs and advances one tick. Inside the recorded history it plays
    /// the tick again, and compares the digest.
    ///
    /// # Errors
    /// [`Error::Limit`] if a switch of preset finds too many sessions alive, which changes nothing.
    /// Otherwise as for [`Timeline::step`](crate::Timeline::step).
    pub fn step(&mut self) -> Result<()> {
        let tick = self.tick();
        if tick < *self.history().end() {
            self.epoch.world.step()?;
        } else {
            self.switch_preset(tick)?;
            self.epoch.step(&self.log)?;
        }
        self.skipped = self.epoch.skipped();
        Ok(())
    }

    /// The inputs that could not be carried out in the step to this tick, and why.
    pub fn skipped(&self) -> &[(Input, Error)] {
        &self.skipped
    }

    /// Moves the playhead back or forward. The log and the recorded future stay.
    ///
    /// # Errors
    /// The tick is outside the [history](Self::history). Nothing has then changed.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        let (local, before) = (self.local(tick)?, self.epoch.world.stats().replayed_steps);
        self.epoch.world.seek(local)?;
        self.last_seek_steps = self.epoch.world.stats().replayed_steps - before;
        self.skipped = self.epoch.skipped();
        Ok(())
    }

    /// Like [`seek`](Self::seek), and forgets the inputs from that tick on and all later states.
    pub fn rewind(&mut self, tick: u64) -> Result<()> {
        self.seek(tick)?;
        self.epoch.world.rewind(self.local(tick)?)?;
        self.log.retain(|&(at, _)| at < tick);
        Ok(())
    }

    /// A checksum of the tick, the bodies, the parked velocities and the generator.
    pub fn digest(&self) -> Digest {
        self.epoch.world.digest()
    }

    /// The digest that a tick of the [history](Self::history) had.
    pub fn digest_at(&self, tick: u64) -> Result<Digest> {
        self.epoch.world.digest_at(self.local(tick)?)
    }

    /// How many slots are in use.
    pub fn slot_count(&self) -> usize {
        self.state().slot_count()
    }

    /// Where a slot's body is and how it moves.
    ///
    /// # Errors
    /// The slot is not in use.
    pub fn slot_state(&self, slot: usize) -> Result<SlotState> {
        self.state().slot_state(self.world(), slot)
    }

    /// The slot whose centre is nearest to a point and at most `reach` metres from it. A tie goes
    /// to the lower slot.
    ///
    /// # Errors
    /// A number is not finite, or the reach is negative.
    pub fn pick_slot(&self, point: impl Into<Vec2>, reach: f32) -> Result<Option<usize>> {
        let point = point.into();
        limits::within("point", point, f32::MAX)?;
        limits::between("reach", reach, 0.0..=f32::MAX)?;
        // In `f64`, where no square overflows.
        let squared =
            |a: f32, b: f32| (f64::from(a) - f64::from(b)) * (f64::from(a) - f64::from(b));
        let centres = self.world().bodies().take(self.slot_count()).map(|body| body.position);
        let distances = centres.map(|at| squared(at.x, point.x) + squared(at.y, point.y));
        let near = distances.enumerate().filter(|&(_, distance)| distance <= squared(reach, 0.0));
        Ok(near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot))
    }

    /// Asks the oracle: a second world, built from the preset and stepped through the log to the
    /// playhead with no snapshot ever taken. That costs a step for each tick of the epoch.
    ///
    /// # Errors
    /// [`Error::Limit`] if too many sessions are alive.
    pub fn check(&self) -> Result<Check> {
        self.epoch.check(&self.log)
    }

    /// Writes the present epoch, from its start to the end of the history, as a replay file for
    /// `boxlock view` and `boxlock verify`. Its ticks count from the start of the epoch.
    pub fn write_replay(&self, recording: &Recording) -> io::Result<()> {
        self.epoch.write_replay(&self.log, recording)
    }

    /// What it has done, and what that cost.
    pub fn telemetry(&self) -> Telemetry {
        let timeline = self.epoch.world.stats();
        Telemetry { rebuilds: self.rebuilds, last_seek_steps: self.last_seek_steps, timeline }
    }

    fn state(&self) -> &LabState {
        self.epoch.world.game()
    }

    /// The timeline's number for a tick of the history.
    fn local(&self, tick: u64) -> Result<u64> {
        let (first, last) = self.history().into_inner();
        if !(first..=last).contains(&tick) {
            return Err(Error::OutOfHistory { tick, first, last, is_off: false });
        }
        Ok(tick - self.epoch_tick())
    }

    /// Starts a new epoch if one is due. The old one goes only once the new one stands.
    fn switch_preset(&mut self, tick: u64) -> Result<()> {
        let is_switch = |&(_, input): &(u64, Input)| matches!(input, Input::SwitchPreset(_));
        let due = epoch::due(&self.log, tick);
        let Some(last) = self.log[due.clone()].iter().rposition(is_switch) else { return Ok(()) };

        // Of the inputs up to the last switch, all that lasts is what they draw from the generator.
        let mut state = self.state().clone();
        for (_, input) in &self.log[due.start..=due.start + last] {
            state.pass_over(input, tick);
        }
        self.epoch = Epoch::new(state)?;
        self.log.drain(..=due.start + last);
        self.rebuilds += 1;
        Ok(())
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/lab.md")]
struct Manual;

#[cfg(test)]
mod tests {
    use super::*;

    /// Only a fault in the crate can make the two differ, so this one plants it.
    #[test]
    fn the_oracle_names_the_first_tick_and_body_that_differ() {
        let mut lab = Lab::new(Settings::default()).unwrap();
        lab.schedule(10, Input::Fling { slot: 35, impulse: [0.0, 5.0].into() }).unwrap();
        (0..20).for_each(|_| lab.step().unwrap());
        lab.log[0].1 = Input::Fling { slot: 35, impulse: [0.0, 5.001].into() };
        let check = lab.check().unwrap();
        assert_eq!((check.agrees(), check.diverged_at), (false, Some(11)));
        assert_eq!(check.difference.map(|difference| difference.tick), Some(20));
    }
}
