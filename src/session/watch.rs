//! Tells whoever draws a session of each change to a pose, as it happens.
//!
//! Watchers are no part of the state: no snapshot or fork has them, and they can change nothing.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::Session;
use super::bodies::Bodies;
use crate::engine::{Group, RawState};
use crate::math::Dimension;
use crate::model::{BodyState, Command};

pub(crate) enum Change<'a, D: Dimension> {
    /// A spawn or a teleport.
    Placed(BodyState<D>),
    /// A character's move.
    Walked(BodyState<D>),
    Removed(u64),
    /// The tick that a step has reached, and the bodies that it may have moved.
    Stepped(u64, &'a [RawState]),
    /// The tick that a restore has reached, and the bodies that it may have moved or brought back.
    Restored(u64, &'a [RawState]),
}

pub(crate) trait Watcher<D: Dimension>: Send {
    fn hear(&mut self, change: &Change<'_, D>);
}

#[derive(Default)]
pub(super) struct Watchers<D: Dimension> {
    all: Mutex<Vec<Weak<Mutex<dyn Watcher<D>>>>>,
    /// Room for the bodies that a restore has written.
    loaded: Vec<RawState>,
}

impl<D: Dimension> Watchers<D> {
    fn is_empty(&mut self) -> bool {
        self.all.get_mut().unwrap_or_else(PoisonError::into_inner).is_empty()
    }

    /// Also forgets those that have been dropped.
    pub(super) fn tell(&mut self, change: Change<'_, D>) {
        self.all.get_mut().unwrap_or_else(PoisonError::into_inner).retain(|watcher| {
            let Some(watcher) = watcher.upgrade() else { return false };
            watcher.lock().unwrap_or_else(PoisonError::into_inner).hear(&change);
            true
        });
    }
}

impl<D: Dimension> Session<D> {
    pub(crate) fn is_watched_by(&self, watcher: &Arc<Mutex<impl Watcher<D>>>) -> bool {
        let all = self.watchers.all.lock().unwrap_or_else(PoisonError::into_inner);
        all.iter().any(|known| std::ptr::addr_eq(known.as_ptr(), Arc::as_ptr(watcher)))
    }

    /// It hears of every change until it is dropped.
    pub(crate) fn add_watcher(&self, watcher: Weak<Mutex<dyn Watcher<D>>>) {
        let mut all = self.watchers.all.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|known| known.strong_count() > 0);
        all.push(watcher);
    }

    /// For after a command has acted.
    pub(super) fn tell_of_command(&mut self, command: &Command<D>) {
        if self.watchers.is_empty() {
            return;
        }
        let change = match *command {
            Command::Spawn { entity, .. } | Command::Teleport { entity, .. } => {
                self.body(entity).ok().map(Change::Placed)
            }
            Command::MoveCharacter { entity, .. } => self.body(entity).ok().map(Change::Walked),
            Command::Remove { entity } => Some(Change::Removed(entity)),
            _ => None,
        };
        change.into_iter().for_each(|change| self.watchers.tell(change));
    }

    /// For when the native world has been loaded, and the state is still the old one.
    pub(super) fn tell_of_restore(&mut self, tick: u64, bodies: &Bodies<D>) {
        let watchers = &mut self.watchers;
        if watchers.is_empty() {
            return;
        }
        self.state.bodies.records.unshared(&bodies.records, |entity, _| {
            if bodies.records.get(entity).is_none() {
                watchers.tell(Change::Removed(entity));
            }
        });
        let mut loaded = std::mem::take(&mut watchers.loaded);
        self.world.bodies(Group::Loaded, &mut loaded);
        watchers.tell(Change::Restored(tick, &loaded));
        watchers.loaded = loaded;
    }
}
