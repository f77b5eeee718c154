//! The digests of confirmed ticks, as peers keep, send and compare them.

use std::collections::BTreeMap;

use crate::Digest;

/// A peer sends the digests of this many ticks at once.
const BATCH: usize = 8;
/// Far more ticks than ggrs lets one side fall behind another.
const KEPT: usize = 1024;

/// The latest digests of one side, by tick.
#[derive(Default)]
pub(super) struct Digests(BTreeMap<u64, Digest>);

/// A tick on which two sides disagree.
pub(super) struct Difference {
    pub(super) tick: u64,
    pub(super) ours: Digest,
    pub(super) theirs: Digest,
}

impl Digests {
    pub(super) fn insert(&mut self, tick: u64, digest: Digest) {
        self.0.insert(tick, digest);
        if self.0.len() > KEPT {
            self.0.pop_first();
        }
    }

    /// What to send, if the newest tick completes a batch: that tick, then the digests from it
    /// backward, each as 8 bytes with the lowest first.
    pub(super) fn batch(&self) -> Option<Vec<u8>> {
        let newest = *self.0.keys().next_back().filter(|tick| *tick % BATCH as u64 == 0)?;
        let digests = self.0.values().rev().take(BATCH).map(|digest| digest.0);
        Some([newest].into_iter().chain(digests).flat_map(u64::to_le_bytes).collect())
    }

    pub(super) fn insert_batch(&mut self, bytes: &[u8]) {
        let mut words = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes);
        let Some(newest) = words.next() else { return };
        for (tick, digest) in (0..=newest).rev().zip(words.take(BATCH)) {
            self.insert(tick, Digest(digest));
        }
    }

    /// Takes from `theirs` the ticks that this side has reached, up to the first that differs.
    pub(super) fn compare(&self, theirs: &mut Self) -> Option<Difference> {
        let newest = *self.0.keys().next_back()?;
        loop {
            let oldest = theirs.0.first_entry().filter(|oldest| *oldest.key() <= newest)?;
            let (tick, theirs) = oldest.remove_entry();
            if let Some(&ours) = self.0.get(&tick).filter(|ours| **ours != theirs) {
                return Some(Difference { tick, ours, theirs });
            }
        }
    }
}
