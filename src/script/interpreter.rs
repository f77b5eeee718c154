//! Carries out operations on a timeline of one dimension.

use std::any::Any;
use std::collections::HashMap;
use std::io;

use serde::Serialize;

use super::answer::Answer;
use super::limits::{MAX_SAVED_BYTES, MAX_STEP_TICKS};
use super::operation::{Control, Frame, Operation, Step};
use super::share::Pool;
use super::{Error, Notice, Refusal};
use crate::draw::Smoother;
use crate::json::excerpt;
use crate::math::{Dimension, Pose};
use crate::model::{self, Command, Digest, Subject};
use crate::session::Ledger;
use crate::timeline::{Action, Checkpoint, Difference, Skipped, Timeline};

/// What a step's `digest` and `bodies` are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Digests {
    /// They are checked where they are given.
    Check,
    /// Every step must have a digest, and a body that stops being finite is just another result.
    Require,
    /// One that differs is only a warning, and a body that stops being finite is not even that.
    Warn,
}

pub(super) struct Interpreter<D: Dimension> {
    pub(super) timeline: Timeline<D>,
    pub(super) digests: Digests,
    /// Why the file's digests may not be those of its session.
    pub(super) caveat: Option<String>,
    saved: HashMap<String, Checkpoint<D>>,
    /// Their snapshots, and the bytes of their names and schedules.
    ledger: Ledger,
    saved_bytes: u64,
    pool: Pool,
    smoother: Smoother<D>,
}

/// An [`Interpreter`] of either dimension.
pub(super) trait Interpret: Any + Send + Sync {
    fn dimension(&self) -> usize;
    fn tick(&self) -> u64;
    fn digest(&self) -> Digest;
    fn is_started(&self) -> bool;
    /// Takes a step of the recorded future, if there is one.
    fn step_again(&mut self) -> Option<model::Result<()>>;
    fn flush_recording(&mut self) -> io::Result<()>;
    fn write_snapshot(&mut self, to: &mut dyn io::Write) -> model::Result<()>;
    fn answer(
        &mut self,
        line: &str,
        answer: &mut Answer<'_>,
        notify: &mut dyn FnMut(Notice<'_>),
    ) -> Result<(), Error>;
}

impl<D: Dimension> Interpret for Interpreter<D> {
    fn dimension(&self) -> usize {
        D::N
    }

    fn tick(&self) -> u64 {
        self.timeline.tick()
    }

    fn digest(&self) -> Digest {
        self.timeline.digest()
    }

    fn is_started(&self) -> bool {
        self.timeline.is_started()
    }

    fn step_again(&mut self) -> Option<model::Result<()>> {
        (self.tick() < *self.timeline.history().end()).then(|| self.timeline.step())
    }

    fn flush_recording(&mut self) -> io::Result<()> {
        self.timeline.flush_recording()
    }

    fn write_snapshot(&mut self, to: &mut dyn io::Write) -> model::Result<()> {
        self.timeline.save().write_to(to)
    }

    fn answer(
        &mut self,
        line: &str,
        answer: &mut Answer<'_>,
        notify: &mut dyn FnMut(Notice<'_>),
    ) -> Result<(), Error> {
        match self.read(line)? {
            Operation::Command(command) => Ok(self.command(command, answer)?),
            Operation::Query(query) => Ok(query.answer(&self.timeline, answer)?),
            Operation::Control(control) => self.control(control, answer, notify),
        }
    }
}

/// A scheduled command that was refused when due.
#[derive(Serialize)]
#[serde(bound = "")]
struct SkippedCommand<D: Dimension> {
    tick: u64,
    command: Command<D>,
    code: &'static str,
    message: String,
}

impl<D: Dimension> From<&Skipped<D>> for SkippedCommand<D> {
    fn from(Skipped { tick, action, error }: &Skipped<D>) -> Self {
        let Action::Command(command) = action.clone();
        Self { tick: *tick, command, code: error.code(), message: error.to_string() }
    }
}

/// Where a smoother draws a body.
#[derive(Serialize)]
#[serde(bound = "")]
struct DrawnBody<D: Dimension> {
    entity: u64,
    #[serde(flatten)]
    pose: Pose<D>,
}

fn weight<D: Dimension>(name: &str, checkpoint: &Checkpoint<D>) -> u64 {
    (name.len() + checkpoint.size()) as u64
}

fn unknown_name(operation: &'static str, name: &str) -> model::Error {
    let reason = format!("\"{}\" has not been saved", excerpt(name));
    model::Error::invalid(Subject::Named(operation), "name", reason)
}

impl<D: Dimension> Interpreter<D> {
    pub(super) fn new(timeline: Timeline<D>) -> Self {
        let (saved, pool) = Default::default();
        Self {
            timeline,
            digests: Digests::Check,
            caveat: None,
            saved,
            ledger: Ledger::default(),
            saved_bytes: 0,
            pool,
            smoother: Smoother::default(),
        }
    }

    pub(super) fn read(&mut self, line: &str) -> Result<Operation<D>, Refusal> {
        let mut operation = Operation::read(line)?;
        match &mut operation {
            Operation::Command(command) | Operation::Control(Control::Schedule { command, .. }) => {
                self.pool.share(command);
            }
            Operation::Control(Control::Batch { commands }) => {
                commands.iter_mut().for_each(|command| self.pool.share(command));
            }
            Operation::Control(Control::Step(Step { ticks, .. })) if *ticks > MAX_STEP_TICKS => {
                let message = format!("step.ticks: is {ticks}, and the limit is {MAX_STEP_TICKS}");
                return Err(Refusal::new("limit", message));
            }
            Operation::Control(Control::Step(Step { bodies: Some(bodies), .. })) => {
                bodies.sort_by_key(|body| body.entity);
            }
            _ => {}
        }
        Ok(operation)
    }

    fn command(&mut self, command: Command<D>, answer: &mut Answer<'_>) -> model::Result<()> {
        match command {
            Command::AddShape { entity, shape } => {
                answer.put("shape_index", self.timeline.add_shape(entity, shape)?);
            }
            Command::MoveCharacter { entity, motion } => {
                answer.merge(self.timeline.move_character(entity, motion)?);
            }
            _ => self.timeline.apply(command)?,
        }
        Ok(())
    }

    fn control(
        &mut self,
        control: Control<D>,
        answer: &mut Answer<'_>,
        notify: &mut dyn FnMut(Notice<'_>),
    ) -> Result<(), Error> {
        let timeline = &mut self.timeline;
        match control {
            Control::Step(step) => return self.step(step, answer, notify),
            Control::Batch { commands } => return Ok(timeline.apply_all(commands)?),
            Control::Schedule { tick, command } => return Ok(timeline.schedule(tick, command)?),
            Control::At { tick, query } => {
                query.answer(timeline.at(tick)?, answer)?;
                answer.put("at", tick);
                return Ok(());
            }
            Control::Smooth(frame) => return Ok(self.smooth(frame, answer)?),
            Control::Unschedule { from_tick } => timeline.unschedule(from_tick),
            Control::Start {} => timeline.start()?,
            Control::Rewind { tick } => timeline.rewind(tick)?,
            Control::Seek { tick } => timeline.seek(tick)?,
            Control::Save { name } => self.save(name)?,
            Control::Restore { name } => {
                let saved = self.saved.get(&name).ok_or_else(|| unknown_name("restore", &name))?;
                timeline.restore(saved)?;
            }
            Control::Discard { name } => {
                let old = self.saved.remove(&name).ok_or_else(|| unknown_name("discard", &name))?;
                self.ledger.remove(old.snapshot());
                self.saved_bytes -= weight(&name, &old);
            }
            Control::History {} => {
                let (first, last) = timeline.history().into_inner();
                answer.put("first", first);
                answer.put("last", last);
            }
        }
        answer.digest = Some(self.timeline.digest());
        Ok(())
    }

    fn smooth(&mut self, frame: Frame, answer: &mut Answer<'_>) -> model::Result<()> {
        let (smoother, usual) = (&mut self.smoother, Smoother::<D>::default());
        smoother.half_life = frame.half_life.unwrap_or(usual.half_life);
        smoother.max_correction = frame.max_correction.unwrap_or(usual.max_correction);
        let seconds = frame.seconds.unwrap_or(1.0 / self.timeline.config().tick_rate);
        smoother.update(&self.timeline, frame.alpha, seconds)?;
        let drawn = |&(entity, pose): &(u64, Pose<D>)| DrawnBody { entity, pose };
        answer.put_all("changed", smoother.changed().iter().map(drawn));
        answer.put("removed", smoother.removed());
        Ok(())
    }

    fn save(&mut self, name: String) -> model::Result<()> {
        let checkpoint = self.timeline.save();
        let old = self.saved.get(&name);
        let freed = old.map_or(0, |old| weight(&name, old));
        let bytes = self.saved_bytes - freed + weight(&name, &checkpoint);
        self.ledger.add(checkpoint.snapshot());
        old.into_iter().for_each(|old| self.ledger.remove(old.snapshot()));
        if bytes + self.ledger.bytes() as u64 > MAX_SAVED_BYTES {
            old.into_iter().for_each(|old| self.ledger.add(old.snapshot()));
            self.ledger.remove(checkpoint.snapshot());
            return Err(model::Error::Limit { what: "bytes of snapshots", limit: MAX_SAVED_BYTES });
        }
        self.saved_bytes = bytes;
        self.saved.insert(name, checkpoint);
        Ok(())
    }

    fn step(
        &mut self,
        step: Step<D>,
        answer: &mut Answer<'_>,
        notify: &mut dyn FnMut(Notice<'_>),
    ) -> Result<(), Error> {
        if self.digests == Digests::Require && step.digest.is_none() {
            let message = "step: has no `digest` to verify, so this is not a replay file; \
                           `boxlock run --record` makes one from a script";
            return Err(Refusal::new("invalid", message).into());
        }
        let mut skipped = Vec::new();
        let mut events = answer.list("events");
        let mut outcome = if step.ticks == 0 { self.timeline.stable() } else { Ok(()) };
        for done in 1..=step.ticks {
            let before = self.timeline.tick();
            outcome = self.timeline.step();
            let tick = self.timeline.tick();
            if tick > before {
                self.timeline.events().into_iter().for_each(|event| events.push(event));
                skipped.extend(self.timeline.skipped().iter().map(SkippedCommand::from));
                events.relieve().map_err(Error::Write)?;
                notify(Notice::Stepped { tick, done, total: step.ticks });
                for it in self.timeline.skipped() {
                    notify(Notice::Skipped { tick, error: &it.error });
                }
                if self.digests != Digests::Check {
                    outcome = Ok(());
                }
            }
            if outcome.is_err() {
                break;
            }
        }
        drop(events);
        answer.digest = Some(self.timeline.digest());
        if !skipped.is_empty() {
            answer.put("skipped", skipped);
        }
        outcome?;
        match self.compare(&step) {
            Err(refusal) if self.digests == Digests::Warn => {
                notify(Notice::Warning(&refusal.message));
                Ok(())
            }
            outcome => Ok(outcome?),
        }
    }

    /// Holds the present to what a step says that it should be.
    pub(super) fn compare(&self, step: &Step<D>) -> Result<(), Refusal> {
        let (tick, found) = (self.timeline.tick(), self.timeline.digest());
        let difference = step.bodies.as_ref().and_then(|recorded| {
            Difference::between_states(tick, recorded.iter().copied(), self.timeline.bodies())
        });
        let mut message = match step.digest {
            Some(expected) if expected != found => {
                model::Error::Diverged { tick, expected, found }.to_string()
            }
            _ if difference.is_some() => format!("diverged at tick {tick}"),
            _ => return Ok(()),
        };
        if let Some(difference) = difference {
            message += &format!("; recorded against found, at {difference}");
        }
        if let Some(caveat) = &self.caveat {
            message += &format!("; {caveat}");
        }
        Err(Refusal { difference: difference.map(Box::new), ..Refusal::new("diverged", message) })
    }
}
