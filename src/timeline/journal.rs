//! The seam through which a timeline has itself written down, as it goes or afterwards.

use std::cmp::Ordering;
use std::io;
use std::ops::RangeInclusive;

use super::log::Position;
use super::stage::Stage;
use super::{Checkpoint, Game, Progress, Timeline};
use crate::math::Dimension;
use crate::model::{Command, Config, Error, Result};
use crate::session::Session;

/// A written copy of all that survives. It keeps its first error for [`flush`](Self::flush), so
/// that a full disk never fails a step.
pub(crate) trait Journal<D: Dimension>: Send + Sync {
    fn command(&mut self, command: &Command<D>);
    fn start(&mut self);
    fn step(&mut self, session: &Session<D>);
    /// How much has been written.
    fn offset(&self) -> u64;
    /// Takes back all that was written after an earlier offset.
    fn truncate(&mut self, offset: u64);
    /// Takes back everything, and begins again.
    fn restart(&mut self, opening: &Opening<D>);
    /// Writes no more, for this reason.
    fn fail(&mut self, error: io::Error);
    fn flush(&mut self) -> io::Result<()>;
    /// The same, when nothing more will be taken back.
    fn close(&mut self) -> io::Result<()>;
}

/// What a journal begins with.
pub(crate) struct Opening<D: Dimension> {
    pub(crate) config: Config<D>,
    /// The session, unless it is still blank. The game and the schedule are left out, since a
    /// journal gets the commands that they give.
    pub(crate) world: Option<Checkpoint<D>>,
}

impl<D: Dimension> Opening<D> {
    fn of(session: &Session<D>, started: bool) -> Self {
        let progress = Progress { started, prepared: false };
        let world = Checkpoint::assemble(session.snapshot(), (), Vec::new(), progress);
        Self { config: *session.config(), world: Some(world) }
    }
}

/// Where in the log the journal begins, and how long its opening is. The offsets that frames and
/// marks hold are this journal's only after that position.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    position: Position,
    offset: u64,
}

impl<D: Dimension, G: Game<D>> Timeline<D, G> {
    /// Whether nothing has been given or done yet.
    pub(crate) fn is_blank(&self) -> bool {
        self.cursor == 0 && !self.is_started()
    }

    /// Whether the setup is over.
    pub(crate) fn is_started(&self) -> bool {
        self.log.started()
    }

    pub(crate) fn journal_mut(&mut self) -> &mut Option<Box<dyn Journal<D>>> {
        &mut self.journal
    }

    /// That of a journal which begins now.
    pub(crate) fn opening(&self) -> Opening<D> {
        match self.is_blank() {
            true => Opening { config: *self.config(), world: None },
            false => Opening::of(self, self.is_started()),
        }
    }

    /// Takes a journal that holds the present [opening](Self::opening), and gives it the recorded
    /// future if there is one.
    pub(crate) fn set_journal(&mut self, journal: Box<dyn Journal<D>>) {
        self.origin = Origin { position: self.position(), offset: journal.offset() };
        // Checkpoints of that future know no place in it.
        self.marks.cut(self.position());
        let mut journal = Some(journal);
        let outcome = match self.has_future() {
            true => self.spare_stage().and_then(|mut stage| {
                self.transcribe(&mut stage, self.log.last(), self.log.end(), &mut journal)
            }),
            false => Ok(Vec::new()),
        };
        self.journal = journal;
        match outcome {
            Ok(offsets) => self.log.set_last_offsets(offsets),
            Err(error) => self.abandon_journal(&error),
        }
    }

    /// Begins a journal again from the present, which lies before its origin.
    pub(super) fn restart_journal(&mut self, mut journal: Box<dyn Journal<D>>) {
        journal.restart(&self.opening());
        self.set_journal(journal);
    }

    /// Takes the journal away if it begins after this position.
    pub(super) fn take_journal_after(&mut self, position: Position) -> Option<Box<dyn Journal<D>>> {
        self.journal.take_if(|_| position < self.origin.position)
    }

    /// Cuts the journal back to a position within it, at which it was `offset` long.
    pub(super) fn cut_journal(&mut self, position: Position, offset: u64) {
        let Some(journal) = &mut self.journal else { return };
        match position.cmp(&self.origin.position) {
            Ordering::Greater => journal.truncate(offset),
            _ => journal.truncate(self.origin.offset),
        }
    }

    /// How long the journal was at the present position.
    pub(super) fn journal_offset(&self) -> u64 {
        match &self.journal {
            None => 0,
            Some(_) if self.has_future() => self.log.frame(self.tick()).offset,
            Some(journal) => journal.offset(),
        }
    }

    pub(super) fn abandon_journal(&mut self, cause: &Error) {
        if let Some(journal) = &mut self.journal {
            journal.fail(io::Error::other(cause.clone()));
        }
    }

    /// Writes the last `ticks` up to the present, or as many as the history has, to a journal of
    /// their own. Gives the ticks that it holds.
    pub(crate) fn write_past(
        &self,
        ticks: u64,
        open: impl FnOnce(&Opening<D>) -> io::Result<Box<dyn Journal<D>>>,
    ) -> io::Result<RangeInclusive<u64>> {
        let now = self.tick();
        if !self.is_started() {
            return open(&self.opening())?.close().map(|()| now..=now);
        }
        let wanted = now.saturating_sub(ticks).max(*self.history().start());
        let mut stage = self.stage_from(wanted).map_err(io::Error::other)?;
        let first = stage.session.tick();
        let mut journal = Some(open(&Opening::of(&stage.session, true))?);
        self.transcribe(&mut stage, now, self.cursor, &mut journal).map_err(io::Error::other)?;
        journal.map_or(Ok(()), |mut journal| journal.close()).map(|()| first..=now)
    }

    /// A copy of the stage.
    fn spare_stage(&self) -> Result<Stage<D, G>> {
        Ok(Stage { session: self.stage.session.scratch()?, extras: self.stage.extras.clone() })
    }

    /// A stage at a tick of the history, or at the next that a snapshot can hold.
    fn stage_from(&self, tick: u64) -> Result<Stage<D, G>> {
        let mut stage = self.spare_stage()?;
        stage.load(self.keyframes.before(tick))?;
        let mut cursor = self.log.frame(stage.session.tick()).entry;
        while stage.session.tick() < tick
            || stage.session.tick() < self.tick() && stage.session.stable().is_err()
        {
            stage.replay(&self.log, &mut cursor)?;
        }
        Ok(stage)
    }

    /// Plays the log from the stage's tick to the tick `last` and the entry `end`, into a journal.
    /// Gives the journal's length after each step.
    fn transcribe(
        &self,
        stage: &mut Stage<D, G>,
        last: u64,
        end: u64,
        journal: &mut Option<Box<dyn Journal<D>>>,
    ) -> Result<Vec<u64>> {
        let mut cursor = self.log.frame(stage.session.tick()).entry;
        let mut offsets = Vec::new();
        while stage.session.tick() < last {
            stage.replay_into(&self.log, &mut cursor, journal)?;
            if let Some(journal) = journal {
                journal.step(&stage.session);
                offsets.push(journal.offset());
            }
        }
        stage.perform_into(self.log.entries(last, cursor).take((end - cursor) as usize), journal);
        Ok(offsets)
    }
}
