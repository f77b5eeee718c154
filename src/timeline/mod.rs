//! A session with a memory: it can return to any recent tick, and gets the same bits there.
//!
//! ```
//! use boxlock::{Body, Config, Shape, Timeline2};
//!
//! let mut world = Timeline2::new(Config::default())?;
//! world.spawn(1, Body::dynamic().shape(Shape::ball(0.5)))?;
//! for _ in 0..60 {
//!     world.step()?;
//! }
//! let digest = world.digest();
//! world.seek(20)?;
//! world.seek(60)?;
//! assert_eq!(world.digest(), digest);
//! # Ok::<(), boxlock::Error>(())
//! ```

mod checkpoint;
mod compare;
mod game;
mod journal;
mod keyframes;
mod log;
mod stage;
mod travel;

use std::fmt;
use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

pub use checkpoint::Checkpoint;
pub(crate) use checkpoint::Progress;
pub use compare::{Difference, Reading};
pub use game::{Action, Editor, Game, Skipped};
pub(crate) use journal::{Journal, Opening};

use crate::math::{D2, D3, Dimension};
use crate::model::limits::MAX_SCHEDULED;
use crate::model::*;
use crate::session::{Session, edit_methods};
use checkpoint::Marks;
use journal::Origin;
use keyframes::Keyframes;
use log::{Entry, Frame, Log, Position};
use stage::Stage;

/// A [`Timeline`] in the plane.
pub type Timeline2<G = ()> = Timeline<D2, G>;
/// A [`Timeline`] in space.
pub type Timeline3<G = ()> = Timeline<D3, G>;

/// A session, with a log of its commands, a digest for each tick, and keyframes to return to.
///
/// It is read like a [`Session`] and has the same commands. The state *at tick T* is the one just
/// after step T, before any command given at T. With
/// [`history_ticks`](field@Config::history_ticks) at 0 nothing is kept, and nothing is paid.
///
/// `G` is a [`Game`]: state of the caller's that goes back and forth with the physics.
pub struct Timeline<D: Dimension, G: Game<D> = ()> {
    stage: Stage<D, G>,
    /// How many entries of the log have acted on the stage.
    cursor: u64,
    log: Log<D, G>,
    keyframes: Keyframes<D, G>,
    marks: Marks,
    journal: Option<Box<dyn Journal<D>>>,
    origin: Origin,
    /// Where [`Self::at`] plays the past.
    past: Option<travel::Past<D, G>>,
    steps: u64,
    replayed_steps: u64,
    loads: u64,
}

/// What a timeline has done and what it holds. The counts run from its creation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimelineStats {
    /// Steps that the caller asked for.
    pub steps: u64,
    /// Further steps, taken to reach a tick from a keyframe.
    pub replayed_steps: u64,
    /// Snapshots that the timeline took for itself.
    pub saves: u64,
    /// Keyframes that it restored.
    pub loads: u64,
    /// Keyframes held now.
    pub keyframes: usize,
    /// Their size and that of the images kept for reuse: what the memory budget bounds.
    pub keyframe_bytes: usize,
    /// The size of the commands and digests held now, without what the commands point to.
    pub log_bytes: usize,
}

impl<D: Dimension> Timeline<D> {
    /// An empty world at tick 0.
    pub fn new(config: Config<D>) -> Result<Self> {
        Self::with_game(config, ())
    }
}

impl<D: Dimension, G: Game<D>> Timeline<D, G> {
    /// An empty world at tick 0, with a value of the caller's.
    pub fn with_game(config: Config<D>, game: G) -> Result<Self> {
        Ok(Self {
            stage: Stage::new(Session::new(config)?, game),
            cursor: 0,
            log: Log::new(config.history_ticks),
            keyframes: Keyframes::new(),
            marks: Marks::default(),
            journal: None,
            origin: Origin::default(),
            past: None,
            steps: 0,
            replayed_steps: 0,
            loads: 0,
        })
    }

    /// The caller's value, as it is now. Only an [input](Self::input) or a step changes it.
    pub fn game(&self) -> &G {
        &self.stage.extras.game
    }

    /// The session's digest, mixed with the game's [checksum](Game::checksum).
    pub fn digest(&self) -> Digest {
        self.stage.digest()
    }

    /// Carries out a command and logs it. After a [`seek`](Self::seek), this drops the recorded
    /// future. A refused command changes nothing and drops nothing.
    pub fn apply(&mut self, command: Command<D>) -> Result<()> {
        self.stage.session.run(&command)?;
        self.log_commands([command]);
        Ok(())
    }

    /// Carries out all of the commands or, if one is refused, none.
    pub fn apply_all(&mut self, commands: impl IntoIterator<Item = Command<D>>) -> Result<()> {
        let commands: Vec<_> = commands.into_iter().collect();
        self.stage.session.apply_all(commands.iter().cloned())?;
        self.log_commands(commands);
        Ok(())
    }

    /// Does as [`Session::apply_forces`] does, and logs a command for each force.
    pub fn apply_forces(&mut self, forces: &[(u64, D::Vector)]) -> Result<()> {
        self.stage.session.apply_forces(forces)?;
        let command = |&(entity, force)| Command::ApplyForce { entity, force, point: None };
        self.log_commands(forces.iter().map(command));
        Ok(())
    }

    edit_methods!(pub,);

    /// Gives the game an input and logs it, unless [`Game::check`] refuses it.
    pub fn input(&mut self, input: G::Input) -> Result<()> {
        self.game().check(&self.stage.session, &input)?;
        self.cut();
        let outcome = self.stage.input(&input, &mut self.journal);
        self.append(Entry::Act(Action::Input(input)));
        outcome
    }

    /// Has a command or an input carried out at a tick, the present one or a later. It acts as
    /// the step from that tick begins, after those scheduled before it.
    ///
    /// One that is refused when due is [skipped](Self::skipped), on every replay too. Scheduling
    /// is itself logged, so going back to before this call undoes it.
    pub fn schedule(&mut self, tick: u64, action: impl Into<Action<D, G::Input>>) -> Result<()> {
        let (action, now) = (action.into(), self.tick());
        if tick < now {
            let reason = format!("is {tick}, must be the present tick {now} or later");
            return Err(Error::invalid(Subject::Named("schedule"), "tick", reason));
        }
        if let Action::Command(command) = &action {
            command.check()?;
        }
        Error::check_count("scheduled commands", self.scheduled().len() + 1, MAX_SCHEDULED)?;
        self.amend(Entry::Schedule(tick, Arc::new(action)));
        Ok(())
    }

    /// Cancels all that is scheduled for this tick or a later one. This is logged like a command.
    pub fn unschedule(&mut self, from_tick: u64) {
        self.amend(Entry::Unschedule(from_tick));
    }

    /// What is scheduled and not yet done, with the tick of each, in the order that it will act.
    pub fn scheduled(&self) -> impl ExactSizeIterator<Item = (u64, &Action<D, G::Input>)> {
        self.stage.extras.scheduled.iter().map(|(&(tick, _), action)| (tick, &**action))
    }

    /// What fell due in the last step and was refused.
    pub fn skipped(&self) -> &[Skipped<D, G::Input>] {
        &self.stage.extras.skipped
    }

    /// Ends the setup: the scene as it stands is tick 0, and later commands can be rolled back.
    /// Without this call, the first step makes it.
    pub fn start(&mut self) -> Result<()> {
        if self.log.started() {
            let reason = "has begun already: start comes once, before the first step";
            return Err(Error::invalid(Subject::Named("start"), "the history", reason));
        }
        self.clear_history();
        Ok(())
    }

    /// Forgets every tick before and after this moment, which becomes the state at this tick.
    pub fn clear_history(&mut self) {
        self.cut();
        if let (false, Some(journal)) = (self.log.started(), &mut self.journal) {
            journal.start();
        }
        self.begin_history();
    }

    /// Advances one tick, as [`Session::step`] does. After a [`seek`](Self::seek) it replays the
    /// commands that were recorded for this tick.
    ///
    /// A step that is refused for too many pairs has already done what was scheduled for it, and
    /// given the game its turn. Neither happens again when it is retried.
    ///
    /// If a replayed step gives another digest, the game is not deterministic. The step is kept,
    /// the history is cleared, and the error is [`Error::Diverged`].
    pub fn step(&mut self) -> Result<()> {
        let before = self.position();
        if before.tick < self.log.last() {
            return self.step_again();
        }
        if before.started {
            self.stage.perform(self.log.entries(before.tick, self.cursor));
            self.cursor = self.log.end();
        }
        self.stable()?;
        let offset = self.journal_offset();
        if !before.started {
            self.clear_history();
        }
        let (acted, turn) = self.stage.prepare(&mut self.journal);
        let outcome = self.stage.advance();
        if self.tick() > before.tick {
            self.log_step();
        } else if acted {
            self.append(Entry::Prepare);
        } else if !before.started {
            self.forget_after(before, offset);
        }
        outcome.and(turn)
    }

    /// The ticks that [`rewind`](Self::rewind), [`seek`](Self::seek) and [`at`](Self::at) can
    /// reach. Without history it is the present tick, or empty once a command has followed it.
    pub fn history(&self) -> RangeInclusive<u64> {
        if self.log.started() { self.log.reach() } else { self.tick()..=self.tick() }
    }

    /// The [digest](Self::digest) that was recorded for a tick of the history. Unlike that of the
    /// session which [`at`](Self::at) gives, it covers the game.
    pub fn digest_at(&self, tick: u64) -> Result<Digest> {
        self.check_reach(tick)?;
        Ok(if self.log.started() { self.log.frame(tick).digest } else { self.digest() })
    }

    /// Bounds the bytes held in keyframes, in which what they share counts once. The default is
    /// 256 MB. A smaller budget makes going back slower, never impossible: two keyframes are kept
    /// whatever their size, and a third just behind the playhead while rollbacks are frequent.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.keyframes.set_budget(bytes, self.tick());
    }

    /// Takes a keyframe on every tick from now on, so that even the first rollback is cheap.
    /// Otherwise the timeline does so for 600 steps after each short move into the past.
    pub fn expect_rollback(&mut self, expected: bool) {
        self.keyframes.always_dense = expected;
    }

    #[cfg(feature = "capi")]
    pub(crate) fn memory_budget(&self) -> usize {
        self.keyframes.budget
    }

    #[cfg(feature = "capi")]
    pub(crate) fn expects_rollback(&self) -> bool {
        self.keyframes.always_dense
    }

    /// What it has done and what it holds.
    pub fn stats(&self) -> TimelineStats {
        TimelineStats {
            steps: self.steps,
            replayed_steps: self.replayed_steps,
            saves: self.keyframes.saves,
            loads: self.loads,
            keyframes: self.keyframes.len(),
            keyframe_bytes: self.keyframes.bytes(),
            log_bytes: self.log.bytes(),
        }
    }

    fn position(&self) -> Position {
        Position { started: self.log.started(), tick: self.tick(), entry: self.cursor }
    }

    fn has_future(&self) -> bool {
        self.cursor < self.log.end() || self.tick() < self.log.last()
    }

    /// Drops the recorded future, if there is one.
    fn cut(&mut self) {
        if self.has_future() {
            self.forget_after(self.position(), self.journal_offset());
        }
    }

    /// Makes a position of the log its end. The stage must be there, and `offset` is how long the
    /// journal was there.
    fn forget_after(&mut self, position: Position, offset: u64) {
        self.cursor = position.entry;
        self.marks.cut(position);
        let too_late = self.take_journal_after(position);
        self.cut_journal(position, offset);
        let first_forgotten = if self.log.holds(position) { position.tick + 1 } else { 0 };
        self.keyframes.forget_from(first_forgotten);
        if let Some(past) = &mut self.past {
            past.forget_from(first_forgotten);
        }
        if self.log.holds(position) {
            self.log.truncate(position);
        } else {
            self.log.reset(position.entry);
            if position.started {
                self.begin_history();
            }
        }
        if let Some(journal) = too_late {
            self.restart_journal(journal);
        }
    }

    fn begin_history(&mut self) {
        let offset = self.journal.as_ref().map_or(0, |journal| journal.offset());
        let frame = Frame { digest: self.digest(), entry: self.cursor, offset };
        self.log.begin(self.tick(), frame);
        self.past = None;
        self.keyframes.forget_from(0);
        self.keep_keyframe();
    }

    fn append(&mut self, entry: Entry<D, G>) {
        self.log.push(entry);
        self.cursor += 1;
    }

    /// Carries out and logs an entry that cannot fail.
    fn amend(&mut self, entry: Entry<D, G>) {
        self.cut();
        self.stage.perform([&entry]);
        self.append(entry);
    }

    /// Logs commands that have acted.
    fn log_commands(&mut self, commands: impl IntoIterator<Item = Command<D>>) {
        // The stage is past them, so a journal that has to begin again does so after them.
        let too_late = self.take_journal_after(self.position());
        for command in commands {
            self.cut();
            if let Some(journal) = &mut self.journal {
                journal.command(&command);
            }
            self.append(Entry::Act(Action::Command(command)));
        }
        if let Some(journal) = too_late {
            self.restart_journal(journal);
        }
    }

    fn log_step(&mut self) {
        self.steps += 1;
        let offset = self.journal.as_mut().map_or(0, |journal| {
            journal.step(&self.stage.session);
            journal.offset()
        });
        self.log.push_frame(Frame { digest: self.digest(), entry: self.cursor, offset });
        self.keep_keyframe();
    }

    /// Takes the keyframe that this tick is owed, and lets go of what has left the window.
    fn keep_keyframe(&mut self) {
        if !self.log.is_on() {
            return self.log.forget_before(self.tick());
        }
        let oldest = self.keyframes.visit(&self.stage, *self.log.reach().start());
        self.log.forget_before(oldest);
    }

    fn step_again(&mut self) -> Result<()> {
        self.steps += 1;
        if let Err(error) = self.stage.replay(&self.log, &mut self.cursor) {
            self.abandon_journal(&error);
            self.marks = Marks::default();
            self.begin_history();
            return Err(error);
        }
        self.keep_keyframe();
        self.stable()
    }
}

crate::session::editable!(Timeline<D, G>, G);

impl<D: Dimension, G: Game<D>> Deref for Timeline<D, G> {
    type Target = Session<D>;

    fn deref(&self) -> &Session<D> {
        &self.stage.session
    }
}

impl<D: Dimension, G: Game<D>> fmt::Debug for Timeline<D, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timeline")
            .field("tick", &self.tick())
            .field("history", &self.history())
            .finish_non_exhaustive()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/rollback.md")]
struct Manual;
