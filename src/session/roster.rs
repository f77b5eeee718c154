//! Every body in the order of its entity, about as fast as those that moved.
//!
//! The map of bodies is slow to walk, and the engine has each state in four places. So a session
//! whose bodies are asked for keeps their keys in one array, and takes the state of each that was
//! awake in the last step from that step's `moved`.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::Session;
use super::bodies::Bodies;
use crate::engine::{BodyKey, RawState};
use crate::math::Dimension;
use crate::model::{BodyState, Result};

/// Each spawn or removal shifts the array. After this many between two steps, it is built anew.
const MAX_EDITS: u32 = 64;

/// No part of the state: it changes no result.
#[derive(Default)]
pub(super) struct Roster {
    index: OnceLock<Index>,
    edits: u32,
    /// Whether `moved` has its bodies as they are now.
    is_moved_current: bool,
}

struct Index {
    /// Sorted.
    bodies: Vec<(u64, BodyKey)>,
    /// By slot, where each body was last seen in `moved`. It is checked at each use, so readers on
    /// any thread may correct it.
    places: Vec<AtomicU32>,
}

impl Index {
    fn of<D: Dimension>(bodies: &Bodies<D>) -> Self {
        let bodies: Vec<_> =
            bodies.records.iter().map(|(entity, body)| (entity, body.key)).collect();
        let slots = bodies.iter().map(|(_, key)| key.slot() + 1).max().unwrap_or(0);
        Self { bodies, places: (0..slots).map(|_| AtomicU32::default()).collect() }
    }

    #[inline]
    fn find<'a>(&self, key: BodyKey, moved: &'a [RawState]) -> Option<&'a RawState> {
        let place = self.places[key.slot()].load(Relaxed);
        moved.get(place as usize).filter(|state| state.key().slot() == key.slot())
    }

    #[cold]
    fn locate(&self, moved: &[RawState]) {
        for (place, state) in (0..).zip(moved) {
            self.places[state.key().slot()].store(place, Relaxed);
        }
    }
}

impl Roster {
    pub(super) fn insert(&mut self, entity: u64, key: BodyKey) {
        if let Some(Index { bodies, places }) = self.edit() {
            bodies.insert(bodies.partition_point(|&(other, _)| other < entity), (entity, key));
            places.resize_with(places.len().max(key.slot() + 1), AtomicU32::default);
        }
    }

    pub(super) fn remove(&mut self, entity: u64) {
        if let Some(Index { bodies, .. }) = self.edit() {
            bodies.remove(bodies.partition_point(|&(other, _)| other < entity));
        }
    }

    fn edit(&mut self) -> Option<&mut Index> {
        self.edits = self.edits.saturating_add(1);
        if self.edits > MAX_EDITS {
            self.index.take();
        }
        self.index.get_mut()
    }

    pub(super) fn note_command(&mut self) {
        self.is_moved_current = false;
    }

    /// A character that rode in the step may have woken a body since `moved` was read.
    pub(super) fn note_step(&mut self, has_woken: bool) {
        (self.edits, self.is_moved_current) = (0, !has_woken);
    }

    pub(super) fn note_restore<D: Dimension>(&mut self, from: &Bodies<D>, to: &Bodies<D>) {
        self.is_moved_current = false;
        if !from.records.is_clone_of(&to.records) {
            self.index.take();
        }
    }
}

/// Finds the keys of many bodies, fastest if they are asked for in the order of their entities.
pub(super) struct Finder {
    /// The place in the array that follows the last one found.
    next: usize,
}

impl Finder {
    /// The array is built only for a `count` that is most of the world.
    pub(super) fn new<D: Dimension>(session: &Session<D>, count: usize) -> Self {
        if count > session.body_count() / 2 {
            session.index();
        }
        Self { next: 0 }
    }

    #[inline]
    pub(super) fn key<D: Dimension>(
        &mut self,
        session: &Session<D>,
        entity: u64,
    ) -> Result<BodyKey> {
        let bodies = session.roster.index.get().map_or(&[][..], |index| &index.bodies);
        if bodies.get(self.next).is_none_or(|&(next, _)| next != entity) {
            self.next = bodies.partition_point(|&(other, _)| other < entity);
        }
        self.next += 1;
        match bodies.get(self.next - 1) {
            Some(&(found, key)) if found == entity => Ok(key),
            _ => Ok(session.state.bodies.get(entity)?.key),
        }
    }
}

impl<D: Dimension> Session<D> {
    fn index(&self) -> &Index {
        self.roster.index.get_or_init(|| Index::of(&self.state.bodies))
    }

    /// The state of every body, sorted by entity. Straight after a step, each that was awake costs
    /// about what it does in [`moved`](Self::moved).
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = BodyState<D>> {
        let index = self.index();
        let moved = if self.roster.is_moved_current { &self.state.moved[..] } else { &[] };
        let mut is_located = moved.is_empty();
        index.bodies.iter().map(move |&(_, key)| {
            let read;
            let state = match index.find(key, moved) {
                Some(state) => state,
                None => {
                    read = self.world.body(key);
                    // All that are awake are in `moved`, so its order has changed.
                    if !is_located && read.get::<D>().awake {
                        index.locate(moved);
                        is_located = true;
                    }
                    &read
                }
            };
            debug_assert_eq!(state.hash(), self.world.body(key).hash(), "`moved` is stale");
            state.get()
        })
    }
}
