//! The seam through which a timeline has itself written down as it goes.

use std::io;

use super::{Game, Timeline};
use crate::math::Dimension;
use crate::model::{Command, Error};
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
    /// Writes no more, for this reason.
    fn fail(&mut self, error: io::Error);
    fn flush(&mut self) -> io::Result<()>;
}

impl<D: Dimension, G: Game<D>> Timeline<D, G> {
    /// Whether a journal that began now would tell the whole story.
    pub(crate) fn is_blank(&self) -> bool {
        self.cursor == 0 && !self.log.started()
    }

    pub(crate) fn journal_mut(&mut self) -> &mut Option<Box<dyn Journal<D>>> {
        &mut self.journal
    }

    /// Begins a journal. Older checkpoints know no place in it.
    pub(crate) fn set_journal(&mut self, journal: Box<dyn Journal<D>>) {
        self.marks = Default::default();
        self.journal = Some(journal);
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
}
