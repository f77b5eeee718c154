//! The digest, kept up at a cost that follows the awake bodies.
//!
//! Each body has a hash of its state, and the digest covers their wrapping sum. A sum has no order
//! to depend on, and a body that changes is taken out of it and put in again. The hashes are kept
//! in the native world, by slot, so that they are saved with their bodies.

use std::collections::BTreeSet;

use xxhash_rust::xxh3::xxh3_64;

use super::Session;
use crate::engine::{BodyKey, Group, RawState};
use crate::math::Dimension;
use crate::model::{Digest, Error, Result};

#[derive(Clone, Default)]
pub(super) struct Checksum {
    sum: u64,
    /// Whether a command may have woken bodies that it did not name.
    pub(super) awake_are_stale: bool,
    /// The entities whose state is not finite.
    unstable: BTreeSet<u64>,
}

/// The bits of a NaN differ between processors, so such a body counts by its id alone.
fn hash_of(state: &RawState) -> u64 {
    if state.is_finite() { state.hash() } else { xxh3_64(&state.entity().to_le_bytes()) }
}

impl Checksum {
    pub(super) fn remove(&mut self, hashes: &[u64], entity: u64, key: BodyKey) {
        self.sum = self.sum.wrapping_sub(hashes[key.slot()]);
        self.unstable.remove(&entity);
    }

    pub(super) fn update(&mut self, hashes: &mut [u64], states: &[RawState]) {
        // In batches that stay in the nearest cache from the check to the hash.
        for batch in states.chunks(128) {
            if RawState::are_finite(batch) {
                self.replace(hashes, batch, RawState::hash);
            } else {
                let unstable = batch.iter().filter(|state| !state.is_finite());
                self.unstable.extend(unstable.map(RawState::entity));
                self.replace(hashes, batch, hash_of);
            }
        }
    }

    fn replace(
        &mut self,
        hashes: &mut [u64],
        states: &[RawState],
        hash: impl Fn(&RawState) -> u64,
    ) {
        let mut sum = self.sum;
        for state in states {
            let hash = hash(state);
            let old = std::mem::replace(&mut hashes[state.key().slot()], hash);
            sum = sum.wrapping_sub(old).wrapping_add(hash);
        }
        self.sum = sum;
    }
}

impl<D: Dimension> Session<D> {
    /// A checksum of the tick and of every body's [state](crate::BodyState).
    ///
    /// It is free, except that from a command which wakes something until the next step it costs a
    /// pass over the awake bodies.
    pub fn digest(&self) -> Digest {
        let Checksum { sum, awake_are_stale, .. } = &self.state.checksum;
        let hashes = self.world.hashes();
        let mut awake = Vec::new();
        if *awake_are_stale {
            self.world.bodies(Group::Awake, &mut awake);
        }
        let sum = awake.iter().fold(*sum, |sum, state| {
            sum.wrapping_sub(hashes[state.key().slot()]).wrapping_add(hash_of(state))
        });
        Digest(xxh3_64([self.state.tick, sum].map(u64::to_le_bytes).as_flattened()))
    }

    /// Whether every body is finite.
    ///
    /// # Errors
    /// [`Error::Unstable`], with the lowest entity that is not.
    #[inline]
    pub fn stable(&self) -> Result<()> {
        self.state.checksum.unstable.first().map_or(Ok(()), |&entity| Err(Error::Unstable(entity)))
    }
}
