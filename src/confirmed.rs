//! What both kinds of netcode say of a tick once it is final.

use crate::{Digest, Dimension, Events, Game, Timeline};

/// A tick that no rollback can change any more.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Confirmed<D: Dimension> {
    /// The timeline's tick.
    pub tick: u64,
    /// The digest there, which every peer shares.
    pub digest: Digest,
    /// What the step to it reported.
    pub events: Events<D>,
}

impl<D: Dimension> Confirmed<D> {
    /// The tick that a timeline has just stepped to.
    pub(crate) fn of<G: Game<D>>(world: &Timeline<D, G>) -> Self {
        Self { tick: world.tick(), digest: world.digest(), events: world.events() }
    }
}
