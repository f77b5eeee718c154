//! An authoritative [`Server`] and predicting [`Client`]s, over any transport.
//!
//! The server plays one [`Turn`] a tick and waits for nobody. It sends each client the world once,
//! and from then on only the turns, which the client plays to the same bits. A client also plays
//! ahead of the last turn that it has, so that its player's controls act at once.
//!
//! Neither side has a socket or a clock: messages are bytes that the caller carries.
//!
//! | from | to | the transport must |
//! |---|---|---|
//! | [`Server::messages`] | [`Client::receive`] | deliver each once and in order, whatever its size |
//! | [`Client::message`] | [`Server::receive`] | say who sent it; it may be lost, repeated or overtaken |
//!
//! `docs/netcode.md` is the guide, and `examples/server` is a whole game.

mod authority;
mod client;
mod pace;
mod seat;
mod wire;

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::authority::Server;
pub use self::client::Client;
pub use crate::confirmed::Confirmed;
use crate::model::setters;
use crate::portable::Options;
use crate::{Dimension, Game, Snapshot};

/// A [`Game`] whose input is a [`Turn`]. It gets one before each step, on the server and on every
/// client. It is sent with the world, as in a [portable checkpoint](crate::portable).
pub trait Rules<D: Dimension>:
    Game<D, Input = Turn<<Self as Rules<D>>::Controls, <Self as Rules<D>>::Ruling>>
    + Serialize
    + DeserializeOwned
{
    /// What a player does in one tick. In postcard it may take up to 256 bytes.
    type Controls: Clone + Serialize + DeserializeOwned;
    /// What the server alone decides, such as a hit. `()` will do for a game with nothing of the kind.
    type Ruling: Clone + Serialize + DeserializeOwned;

    /// Whether the server takes these controls from a client, which may have sent any value of the
    /// type. The default takes all.
    fn allows(_controls: &Self::Controls) -> bool {
        true
    }

    /// What stands in for controls that have not come, given those of the tick before. The default
    /// repeats them. Leave out what must happen only once, such as a shot.
    fn guess(last: &Self::Controls) -> Self::Controls {
        last.clone()
    }
}

/// All that goes into one tick, for a game's controls `C` and rulings `R`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn<C, R = ()> {
    /// The controls of each player who is there. A game learns from this who has come and gone.
    pub controls: BTreeMap<u64, C>,
    /// What the server has [ruled](Server::rule), in order. A predicted turn has none.
    pub rulings: Vec<R>,
}

impl<C, R> Default for Turn<C, R> {
    fn default() -> Self {
        Self { controls: BTreeMap::new(), rulings: Vec::new() }
    }
}

/// The settings of a server or a client. Only [`base`](field@Self::base) must be the same for both.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings<D: Dimension> {
    /// A snapshot that both sides have, such as that of the level. A client is then sent only what
    /// differs from it.
    pub base: Option<Snapshot<D>>,
    /// The size of the largest world, unpacked, that a server sends or a client takes. The default
    /// is 64 MB.
    pub max_world_bytes: usize,
    /// How many players a server takes. The default is 64, and the most is 1,024.
    pub max_players: usize,
    /// How many ticks back [`Server::seen_by`] goes for a player. The default is 30.
    pub max_rewind: u64,
    /// How many ticks a client may play past the last confirmed one. It should cover the round
    /// trip and the margin. The default is 30, and the most is 240.
    pub max_prediction: u64,
    /// How many ticks early a client means its controls to reach the server, and so how many of its
    /// messages in a row can be lost at no cost. The default is 2, and the most is 240.
    pub margin: u64,
}

impl<D: Dimension> Default for Settings<D> {
    fn default() -> Self {
        Self {
            base: None,
            max_world_bytes: 64_000_000,
            max_players: 64,
            max_rewind: 30,
            max_prediction: 30,
            margin: 2,
        }
    }
}

impl<D: Dimension> Settings<D> {
    setters! {
        base: some Snapshot<D>,
        max_world_bytes: usize,
        max_players: usize,
        max_rewind: u64,
        max_prediction: u64,
        margin: u64,
    }

    fn check(&self) -> crate::Result<()> {
        let ranges = [
            ("max_players", self.max_players as u64, 1, wire::MAX_PLAYERS as u64),
            ("max_prediction", self.max_prediction, 1, wire::MAX_LEAD),
            ("margin", self.margin, 0, wire::MAX_LEAD),
        ];
        ranges.into_iter().try_for_each(|(field, value, least, most)| {
            if (least..=most).contains(&value) {
                return Ok(());
            }
            let reason = format!("is {value}, must be from {least} to {most}");
            Err(crate::Error::invalid(crate::Subject::Named("settings"), field, reason))
        })
    }

    fn file_options(&self) -> Options<'_, D> {
        let options = Options::default().max_bytes(self.max_world_bytes);
        self.base.as_ref().map_or(options, |base| options.base(base))
    }
}

/// Gives the game a turn and steps. The step is taken even if the game objects, so that both sides
/// stay together.
fn play<D: Dimension, G: Rules<D>>(
    world: &mut crate::Timeline<D, G>,
    turn: G::Input,
) -> crate::Result<()> {
    world.input(turn).and(world.step())
}
