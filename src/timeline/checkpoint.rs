//! The caller's own saved moments, and whether each still lies on the log.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Weak};

use super::log::Position;
use super::stage::{Extras, SavedStage};
use super::{Action, Game, Timeline};
use crate::math::Dimension;
use crate::model::{Error, Result, Subject};
use crate::session::Snapshot;

/// One moment of a timeline: its session's [`Snapshot`], its game and what was scheduled.
#[derive(Clone)]
pub struct Checkpoint<D: Dimension, G: Game<D> = ()> {
    saved: SavedStage<D, G>,
    started: bool,
    mark: Option<Arc<Mark>>,
}

/// How far a timeline had got at a moment, beyond its tick.
pub(crate) struct Progress {
    /// Whether its setup was over.
    pub(crate) started: bool,
    /// Whether the game had had its turn before the coming step.
    pub(crate) prepared: bool,
}

impl<D: Dimension, G: Game<D>> Checkpoint<D, G> {
    /// The session's part.
    pub fn snapshot(&self) -> &Snapshot<D> {
        &self.saved.snapshot
    }

    /// The game's part.
    pub fn game(&self) -> &G {
        &self.saved.extras.game
    }

    /// About how many bytes it holds beside its snapshot.
    pub(crate) fn size(&self) -> usize {
        self.saved.size()
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress { started: self.started, prepared: self.saved.extras.prepared }
    }

    /// With the tick of each, in the order that they will act.
    pub(crate) fn scheduled(&self) -> impl Iterator<Item = (u64, &Action<D, G::Input>)> {
        self.saved.extras.scheduled.iter().map(|(&(tick, _), action)| (tick, &**action))
    }

    /// A moment that lies on no timeline's log.
    pub(crate) fn assemble(
        snapshot: Snapshot<D>,
        game: G,
        scheduled: Vec<(u64, Action<D, G::Input>)>,
        Progress { started, prepared }: Progress,
    ) -> Self {
        let places = scheduled.into_iter().zip(0..);
        let scheduled = places.map(|((tick, action), place)| ((tick, place), Arc::new(action)));
        let scheduled = Arc::new(scheduled.collect());
        let extras = Extras { scheduled, prepared, ..Extras::new(game) };
        Self { saved: SavedStage { snapshot, extras }, started, mark: None }
    }
}

/// A moment that lies on no timeline's log.
impl<D: Dimension> From<Snapshot<D>> for Checkpoint<D> {
    fn from(snapshot: Snapshot<D>) -> Self {
        Self::assemble(snapshot, (), Vec::new(), Progress { started: true, prepared: false })
    }
}

impl<D: Dimension, G: Game<D>> fmt::Debug for Checkpoint<D, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("tick", &self.saved.tick()).finish_non_exhaustive()
    }
}

/// A checkpoint's place in the log and in the journal.
struct Mark {
    position: Position,
    offset: u64,
}

/// The marks that no cut has passed, however far behind the window they have fallen.
#[derive(Default)]
pub(super) struct Marks {
    live: BTreeMap<Position, Weak<Mark>>,
    /// The count at which those of dropped checkpoints are next swept out.
    sweep_at: usize,
}

impl Marks {
    fn place(&mut self, position: Position, offset: u64) -> Arc<Mark> {
        if self.live.len() >= self.sweep_at {
            self.live.retain(|_, mark| mark.strong_count() > 0);
            self.sweep_at = 2 * self.live.len() + 8;
        }
        let slot = self.live.entry(position).or_default();
        slot.upgrade().unwrap_or_else(|| {
            let mark = Arc::new(Mark { position, offset });
            *slot = Arc::downgrade(&mark);
            mark
        })
    }

    fn holds(&self, mark: &Arc<Mark>) -> bool {
        self.live.get(&mark.position).is_some_and(|live| live.as_ptr() == Arc::as_ptr(mark))
    }

    pub(super) fn cut(&mut self, end: Position) {
        while let Some(last) = self.live.last_entry().filter(|last| *last.key() > end) {
            last.remove();
        }
    }
}

impl<D: Dimension, G: Game<D>> Timeline<D, G> {
    /// Saves this very moment, with the commands given since the last step.
    pub fn save(&mut self) -> Checkpoint<D, G> {
        Checkpoint { saved: self.stage.save(), started: self.log.started(), mark: self.mark() }
    }

    /// The same, reusing the memory of an old checkpoint.
    pub fn save_into(&mut self, checkpoint: &mut Checkpoint<D, G>) {
        self.stage.save_into(&mut checkpoint.saved);
        (checkpoint.started, checkpoint.mark) = (self.log.started(), self.mark());
    }

    /// Returns to a saved moment and forgets all that came later.
    ///
    /// If the log still leads through that moment, the history before it is kept. A checkpoint
    /// from a dropped branch or another timeline starts a new history, which is refused while a
    /// replay file is being written. After an error nothing has changed.
    pub fn restore(&mut self, checkpoint: &Checkpoint<D, G>) -> Result<()> {
        let mark = checkpoint.mark.as_ref().filter(|mark| self.marks.holds(mark));
        if mark.is_none() && self.journal.is_some() {
            let reason = "is of a branch that was dropped or of another timeline, so no replay could lead to it";
            return Err(Error::invalid(Subject::Named("restore"), "the snapshot", reason));
        }
        self.stage.load(&checkpoint.saved)?;
        if let Some(mark) = mark {
            self.forget_after(mark.position, mark.offset);
        } else {
            // It counts as an entry, so that the timeline is not taken for a blank one.
            self.log.reset(1);
            self.marks = Marks::default();
            let position = Position { started: checkpoint.started, tick: self.tick(), entry: 1 };
            self.forget_after(position, 0);
        }
        Ok(())
    }

    fn mark(&mut self) -> Option<Arc<Mark>> {
        let wanted = self.log.is_on() || self.journal.is_some();
        wanted.then(|| self.marks.place(self.position(), self.journal_offset()))
    }
}
