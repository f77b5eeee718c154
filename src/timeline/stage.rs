//! All that a tick consists of, and how entries and steps change it. The present and every replay
//! go through this same code.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::log::{Entry, Log};
use super::{Action, Editor, Game, Journal, Skipped};
use crate::math::Dimension;
use crate::model::{Digest, Error, Result};
use crate::session::{Session, Snapshot};

type Recorder<D> = Option<Box<dyn Journal<D>>>;

/// By tick, then in the order given.
type Schedule<D, I> = BTreeMap<(u64, u64), Arc<Action<D, I>>>;

/// The state that a timeline adds to its session's.
#[derive(Clone)]
pub(super) struct Extras<D: Dimension, G: Game<D>> {
    pub(super) game: G,
    pub(super) scheduled: Arc<Schedule<D, G::Input>>,
    pub(super) skipped: Vec<Skipped<D, G::Input>>,
    /// Whether the game has had its turn before the coming step.
    pub(super) prepared: bool,
}

impl<D: Dimension, G: Game<D>> Extras<D, G> {
    pub(super) fn new(game: G) -> Self {
        Self { game, scheduled: Arc::default(), skipped: Vec::new(), prepared: false }
    }
}

pub(super) struct Stage<D: Dimension, G: Game<D>> {
    pub(super) session: Session<D>,
    pub(super) extras: Extras<D, G>,
}

/// A stage, saved.
#[derive(Clone)]
pub(super) struct SavedStage<D: Dimension, G: Game<D>> {
    pub(super) snapshot: Snapshot<D>,
    pub(super) extras: Extras<D, G>,
}

impl<D: Dimension, G: Game<D>> SavedStage<D, G> {
    pub(super) fn tick(&self) -> u64 {
        self.snapshot.tick()
    }

    /// Leaves out the snapshot's.
    pub(super) fn size(&self) -> usize {
        // A key and a pointer, in tree nodes that are about half full.
        const SCHEDULED: usize = 52;
        size_of::<Self>() + self.extras.scheduled.len() * SCHEDULED
    }
}

impl<D: Dimension, G: Game<D>> Stage<D, G> {
    pub(super) fn new(session: Session<D>, game: G) -> Self {
        Self { session, extras: Extras::new(game) }
    }

    pub(super) fn digest(&self) -> Digest {
        // An odd factor is a bijection that keeps 0, so no checksum hides another.
        let game = self.extras.game.checksum().wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Digest(self.session.digest().0 ^ game)
    }

    pub(super) fn save(&self) -> SavedStage<D, G> {
        SavedStage { snapshot: self.session.snapshot(), extras: self.extras.clone() }
    }

    pub(super) fn save_into(&self, saved: &mut SavedStage<D, G>) {
        self.session.snapshot_into(&mut saved.snapshot);
        saved.extras.clone_from(&self.extras);
    }

    pub(super) fn load(&mut self, saved: &SavedStage<D, G>) -> Result<()> {
        self.session.restore(&saved.snapshot)?;
        self.extras.clone_from(&saved.extras);
        Ok(())
    }

    pub(super) fn input(&mut self, input: &G::Input, journal: &mut Recorder<D>) -> Result<()> {
        let mut editor = Editor { session: &mut self.session, journal, acted: false };
        self.extras.game.apply(&mut editor, input)
    }

    fn act(&mut self, action: &Action<D, G::Input>, journal: &mut Recorder<D>) -> Result<()> {
        match action {
            Action::Command(command) => {
                Editor { session: &mut self.session, journal, acted: false }.run(command)
            }
            Action::Input(input) => {
                self.extras.game.check(&self.session, input)?;
                self.input(input, journal)
            }
        }
    }

    /// Carries out entries that need no writing down.
    pub(super) fn perform<'a>(&mut self, entries: impl IntoIterator<Item = &'a Entry<D, G>>)
    where
        G: 'a,
    {
        self.perform_into(entries, &mut None);
    }

    pub(super) fn perform_into<'a>(
        &mut self,
        entries: impl IntoIterator<Item = &'a Entry<D, G>>,
        journal: &mut Recorder<D>,
    ) where
        G: 'a,
    {
        for entry in entries {
            let scheduled = &mut self.extras.scheduled;
            match entry {
                // An error was reported the first time. A new one shows in the next digest.
                Entry::Act(action) => drop(self.act(action, journal)),
                Entry::Schedule(tick, action) => {
                    let last = scheduled.range((*tick, 0)..=(*tick, u64::MAX)).next_back();
                    let place = last.map_or(0, |((_, place), _)| place + 1);
                    Arc::make_mut(scheduled).insert((*tick, place), Arc::clone(action));
                }
                Entry::Unschedule(tick) => drop(Arc::make_mut(scheduled).split_off(&(*tick, 0))),
                Entry::Prepare => drop(self.prepare(journal)),
            }
        }
    }

    /// Does what is due before a step, and tells whether that may have changed anything and how
    /// the game's turn went.
    pub(super) fn prepare(&mut self, journal: &mut Recorder<D>) -> (bool, Result<()>) {
        let tick = self.session.tick();
        let first_try = !std::mem::replace(&mut self.extras.prepared, true);
        // A game with no state of its own can change only the session.
        let mut acted = size_of::<G>() > 0;
        if first_try {
            self.extras.skipped.clear();
        }
        while let Some(action) = self.take_due(tick) {
            acted = true;
            if let Err(error) = self.act(&action, journal) {
                self.extras.skipped.push(Skipped { tick, action: (*action).clone(), error });
            }
        }
        if !first_try {
            return (acted, Ok(()));
        }
        let mut editor = Editor { session: &mut self.session, journal, acted };
        let turn = self.extras.game.before_step(&mut editor);
        self.extras.prepared = editor.acted;
        (editor.acted, turn)
    }

    fn take_due(&mut self, tick: u64) -> Option<Arc<Action<D, G::Input>>> {
        self.extras.scheduled.keys().next().filter(|(due, _)| *due <= tick)?;
        Arc::make_mut(&mut self.extras.scheduled).pop_first().map(|(_, action)| action)
    }

    pub(super) fn advance(&mut self) -> Result<()> {
        let tick = self.session.tick();
        let outcome = self.session.step();
        if self.session.tick() > tick {
            self.extras.prepared = false;
            self.extras.game.after_step(&self.session);
        }
        outcome
    }

    /// Plays the rest of this tick as the log has it, and its step.
    pub(super) fn replay(&mut self, log: &Log<D, G>, cursor: &mut u64) -> Result<()> {
        self.replay_into(log, cursor, &mut None)
    }

    /// The same, with its commands written down.
    pub(super) fn replay_into(
        &mut self,
        log: &Log<D, G>,
        cursor: &mut u64,
        journal: &mut Recorder<D>,
    ) -> Result<()> {
        let tick = self.session.tick();
        let recorded = log.frame(tick + 1);
        self.perform_into(log.entries(tick, *cursor), journal);
        *cursor = recorded.entry;
        self.perform_into([&Entry::Prepare], journal);
        // A step that was unstable the first time is so again, and has its digest like any other.
        let outcome = self.advance();
        let found = self.digest();
        match outcome {
            Err(error) if self.session.tick() == tick => Err(error),
            _ if found == recorded.digest => Ok(()),
            _ => Err(Error::Diverged { tick: tick + 1, expected: recorded.digest, found }),
        }
    }
}
