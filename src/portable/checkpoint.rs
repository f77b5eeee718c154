//! What a checkpoint's file has beyond its snapshot: the game, and what is scheduled.

use std::convert::Infallible;
use std::fmt::Display;
use std::io::{Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::sealed::Stored;
use super::{Options, Timeline};
use crate::math::Dimension;
use crate::model::limits::MAX_SCHEDULED;
use crate::model::{Command, Error, Result, Subject};
use crate::session::refusal;
use crate::timeline::{Action, Checkpoint, Game, Progress};

/// A game's input that a file can hold: any type with serde, or [`Infallible`] for a game that has
/// none. `How` tells those two apart, and is inferred.
pub trait Input<How>: Stored<How> {}

impl<How, T: Stored<How>> Input<How> for T {}

mod sealed {
    pub trait Stored<How>: Sized {
        fn to_bytes(&self) -> postcard::Result<Vec<u8>>;
        fn from_bytes(bytes: &[u8]) -> postcard::Result<Self>;
    }

    pub enum BySerde {}
    pub enum Never {}
}

impl<T: Serialize + DeserializeOwned> Stored<sealed::BySerde> for T {
    fn to_bytes(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_stdvec(self)
    }

    fn from_bytes(bytes: &[u8]) -> postcard::Result<Self> {
        match postcard::take_from_bytes(bytes)? {
            (value, []) => Ok(value),
            _ => Err(postcard::Error::DeserializeBadEncoding),
        }
    }
}

impl Stored<sealed::Never> for Infallible {
    fn to_bytes(&self) -> postcard::Result<Vec<u8>> {
        match *self {}
    }

    fn from_bytes(_: &[u8]) -> postcard::Result<Self> {
        Err(postcard::Error::DeserializeBadEnum)
    }
}

/// Files keep this form for ever, so it never changes.
#[derive(Default, Serialize, Deserialize)]
struct Section {
    is_setup: bool,
    prepared: bool,
    game: Vec<u8>,
    checksum: u64,
    scheduled: Vec<(u64, StoredAction)>,
}

#[derive(Serialize, Deserialize)]
enum StoredAction {
    /// In the JSON of scripts.
    Command(String),
    Input(Vec<u8>),
}

fn unwritable(cause: impl Display) -> Error {
    Error::invalid(Subject::Named("snapshot"), "the game", format!("cannot be written: {cause}"))
}

fn of_another_game(cause: impl Display) -> Error {
    refusal(format!("holds another game's state or inputs: {cause}"))
}

/// See the [`portable`](crate::portable) module. The game and its scheduled inputs are stored with
/// postcard, which has no names for fields: a game that changes must give its state a version.
impl<D: Dimension, G: Game<D> + Serialize + DeserializeOwned> Checkpoint<D, G> {
    /// Writes it to a stream, as [`Snapshot::write_to`](crate::Snapshot::write_to) does. What the
    /// last step [skipped](crate::Timeline::skipped) is left out.
    pub fn write_to<How>(&self, to: impl Write) -> Result<()>
    where
        G::Input: Input<How>,
    {
        self.write_with(to, Options::default())
    }

    /// The same, with options.
    pub fn write_with<How>(&self, to: impl Write, options: Options<'_, D>) -> Result<()>
    where
        G::Input: Input<How>,
    {
        let store = |(tick, action): (u64, &Action<D, G::Input>)| {
            let stored = match action {
                Action::Command(command) => {
                    StoredAction::Command(serde_json::to_string(command).map_err(unwritable)?)
                }
                Action::Input(input) => StoredAction::Input(input.to_bytes().map_err(unwritable)?),
            };
            Ok((tick, stored))
        };
        let Progress { started, prepared } = self.progress();
        let section = Section {
            is_setup: !started,
            prepared,
            game: postcard::to_stdvec(self.game()).map_err(unwritable)?,
            checksum: self.game().checksum(),
            scheduled: self.scheduled().map(store).collect::<Result<_>>()?,
        };
        let bytes = postcard::to_stdvec(&section).map_err(unwritable)?;
        options.write(to, self.snapshot(), Timeline { bytes, has_game: !section.game.is_empty() })
    }

    /// Reads one from a stream, as [`Snapshot::read_from`](crate::Snapshot::read_from) does.
    /// Restoring it starts a new history. A snapshot's file will do for a game with no state.
    ///
    /// # Errors
    /// Also if the game cannot be read as a `G`, or does not come back with its
    /// [checksum](Game::checksum).
    pub fn read_from<How>(from: impl Read) -> Result<Self>
    where
        G::Input: Input<How>,
    {
        Self::read_with(from, Options::default())
    }

    /// The same, with options.
    pub fn read_with<How>(from: impl Read, options: Options<'_, D>) -> Result<Self>
    where
        G::Input: Input<How>,
    {
        let (snapshot, Timeline { bytes, .. }) = options.read(from)?;
        let damaged = |cause: &dyn Display| refusal(format!("holds no valid schedule: {cause}"));
        let section: Section = match bytes.is_empty() {
            true => Section::default(),
            false => postcard::from_bytes(&bytes).map_err(|error| damaged(&error))?,
        };
        let game: G = match <G as Stored<sealed::BySerde>>::from_bytes(&section.game) {
            Ok(game) => game,
            Err(_) if section.game.is_empty() => return Err(refusal("holds no game's state")),
            Err(error) => return Err(of_another_game(error)),
        };
        if !bytes.is_empty() && game.checksum() != section.checksum {
            return Err(of_another_game("the game that was read has another checksum"));
        }

        Error::check_count("scheduled commands", section.scheduled.len(), MAX_SCHEDULED)?;
        let load = |(tick, stored): (u64, StoredAction)| {
            let action = match stored {
                StoredAction::Command(json) => {
                    let command: Command<D> =
                        crate::model::serial::from_json(&json).map_err(|error| damaged(&error))?;
                    command.check().map(|()| Action::Command(command))?
                }
                StoredAction::Input(bytes) => {
                    Action::Input(Stored::<How>::from_bytes(&bytes).map_err(of_another_game)?)
                }
            };
            Ok((tick, action))
        };
        let scheduled = section.scheduled.into_iter().map(load).collect::<Result<Vec<_>>>()?;
        // Only tick 0 has a setup.
        let started = !section.is_setup || snapshot.tick() > 0;
        let progress = Progress { started, prepared: section.prepared };
        Ok(Self::assemble(snapshot, game, scheduled, progress))
    }
}
