//! State and commands of the caller's, carried by a timeline.

use std::convert::Infallible;
use std::ops::Deref;

use super::Journal;
use crate::math::Dimension;
use crate::model::*;
use crate::session::{Session, edit_methods};

/// State of the caller's that a [`Timeline`](super::Timeline) rolls back with the physics, and the
/// inputs that change it.
///
/// It is cloned into each keyframe, and its methods run again whenever a tick is replayed. They
/// must depend on nothing but their arguments: no clock, no hash order, no outside generator.
pub trait Game<D: Dimension>: Clone {
    /// A command of the game's own, which the timeline logs.
    type Input: Clone;

    /// Refuses an input before anything has changed. The default refuses none.
    fn check(&self, _world: &Session<D>, _input: &Self::Input) -> Result<()> {
        Ok(())
    }

    /// Carries out an input that [`check`](Self::check) has passed. An error is handed on, and
    /// what was done before it stays done.
    fn apply(&mut self, world: &mut Editor<'_, D>, input: &Self::Input) -> Result<()>;

    /// Runs once before each step, after what was scheduled for it. An error is handed on once
    /// the step has been taken, and what was done before it stays done.
    fn before_step(&mut self, _world: &mut Editor<'_, D>) -> Result<()> {
        Ok(())
    }

    /// Runs after each step, when its events are fresh and before its digest is taken.
    fn after_step(&mut self, _world: &Session<D>) {}

    /// A checksum of this value, for the timeline's digest. The default, 0, changes nothing there.
    fn checksum(&self) -> u64 {
        0
    }
}

/// No game: the timeline holds the physics alone.
impl<D: Dimension> Game<D> for () {
    type Input = Infallible;

    fn apply(&mut self, _: &mut Editor<'_, D>, input: &Infallible) -> Result<()> {
        match *input {}
    }
}

/// A session as a [`Game`] has it: to read and to give commands to, but not to step or restore.
pub struct Editor<'a, D: Dimension> {
    pub(super) session: &'a mut Session<D>,
    pub(super) journal: &'a mut Option<Box<dyn Journal<D>>>,
    pub(super) acted: bool,
}

impl<D: Dimension> Editor<'_, D> {
    /// Carries out a command. A replay file gets it in place of the input that caused it.
    pub fn apply(&mut self, command: Command<D>) -> Result<()> {
        self.run(&command)
    }

    /// Carries out all of the commands or, if one is refused, none.
    pub fn apply_all(&mut self, commands: impl IntoIterator<Item = Command<D>>) -> Result<()> {
        let commands: Vec<_> = commands.into_iter().collect();
        self.session.apply_all(commands.iter().cloned())?;
        commands.iter().for_each(|command| self.note(command));
        Ok(())
    }

    edit_methods!(pub,);

    pub(super) fn run(&mut self, command: &Command<D>) -> Result<()> {
        self.session.run(command)?;
        self.note(command);
        Ok(())
    }

    fn note(&mut self, command: &Command<D>) {
        self.acted = true;
        if let Some(journal) = self.journal {
            journal.command(command);
        }
    }
}

crate::session::editable!(Editor<'_, D>);

impl<D: Dimension> Deref for Editor<'_, D> {
    type Target = Session<D>;

    fn deref(&self) -> &Session<D> {
        self.session
    }
}

/// Something that can be scheduled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action<D: Dimension, I = Infallible> {
    /// A command to the session.
    Command(Command<D>),
    /// An [input](Game::Input) to the game.
    Input(I),
}

impl<D: Dimension, I> From<Command<D>> for Action<D, I> {
    fn from(command: Command<D>) -> Self {
        Self::Command(command)
    }
}

/// A scheduled action that was refused when it fell due.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skipped<D: Dimension, I = Infallible> {
    /// The tick that it was scheduled for.
    pub tick: u64,
    /// What was to be done.
    pub action: Action<D, I>,
    /// Why it was refused.
    pub error: Error,
}
