//! A [`Timeline`](crate::Timeline) as the state of a [`ggrs`] session. Needs the feature `ggrs`.
//!
//! ggrs exchanges the inputs and decides when to go back. A [`Driver`] does what it asks, with a
//! [`Checkpoint`] as the state and the [digest](crate::Timeline::digest) as the checksum, and holds
//! back each tick's events until no rollback can change them. A [`Peer`] or a [`Spectator`] is a
//! session of ggrs that also finds every desync, and keeps ggrs from panicking when a player leaves.
//!
//! For a match with an authoritative server, see [`server`](crate::server).

mod digests;
mod driver;
mod error;
mod link;
mod peer;
mod session;
mod spectator;
mod wire;

use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::net::SocketAddr;

pub use driver::Driver;
pub use error::{Ended, Error};
pub use ggrs;
pub use peer::Peer;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use session::GgrsSession;
pub use spectator::Spectator;

pub use crate::confirmed::Confirmed;
use crate::{Checkpoint, Dimension, Game};

/// A [`ggrs::Config`] for a player's input `I`, a [`Game`] `G` and an address `A`, which predicts
/// that an input repeats. Any other whose `State` is a [`Checkpoint`] does as well.
#[derive(Debug)]
pub struct GgrsConfig<D, I, G = (), A = SocketAddr>(Infallible, PhantomData<(D, I, G, A)>);

// `Send + Sync` is what ggrs asks for once any crate in the program turns on its `sync-send`.
impl<D, I, G, A> ggrs::Config for GgrsConfig<D, I, G, A>
where
    D: Dimension,
    I: Copy + PartialEq + Default + Serialize + DeserializeOwned + Send + Sync + 'static,
    G: Game<D, Input: Send + Sync> + Send + Sync + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    type Input = I;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Checkpoint<D, G>;
    type Address = A;
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/netcode.md")]
struct Manual;
