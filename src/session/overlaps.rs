//! The sensor overlaps that the engine has begun and not ended, by the engine's keys.

use std::collections::HashMap;

use crate::model::Pair;
use crate::shared_map::SharedMap;

/// Most overlaps are brief, and come and go in a table that needs no new memory for them. Those
/// that pile up are moved to where snapshots can share them.
#[derive(Default)]
pub(super) struct Overlaps {
    recent: HashMap<u64, Pair>,
    lasting: SharedMap<Pair>,
}

impl Overlaps {
    pub(super) fn insert(&mut self, key: u64, pair: Pair) {
        self.recent.insert(key, pair);
    }

    pub(super) fn remove(&mut self, key: u64) -> Option<Pair> {
        self.recent.remove(&key).or_else(|| self.lasting.remove(key))
    }

    /// In an order that must never show.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u64, &Pair)> {
        self.recent.iter().map(|(key, pair)| (*key, pair)).chain(self.lasting.iter())
    }

    /// Keeps what a snapshot must copy in proportion to the bodies that are moving.
    pub(super) fn settle(&mut self, moving: usize) {
        let most = 4 * moving + 256;
        if self.recent.len() > most {
            let recent = std::mem::take(&mut self.recent);
            recent.into_iter().for_each(|(key, pair)| self.lasting.insert(key, pair));
        } else if self.recent.capacity() > 4 * most {
            self.recent.shrink_to_fit();
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.recent.clone_from(&other.recent);
        self.lasting.clone_from(&other.lasting);
    }

    /// Of what snapshots do not share.
    pub(super) fn size(&self) -> usize {
        self.recent.capacity() * size_of::<(u64, Pair)>()
    }
}
