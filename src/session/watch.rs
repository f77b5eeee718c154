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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{D2, D3, Vector};
    use crate::model::{Body, Config, Shape};

    /// How many bodies it has been told of.
    struct Tally(usize);

    impl<D: Dimension> Watcher<D> for Tally {
        fn hear(&mut self, change: &Change<'_, D>) {
            self.0 += match change {
                Change::Stepped(_, bodies) | Change::Restored(_, bodies) => bodies.len(),
                _ => 1,
            };
        }
    }

    fn told_of_a_rollback<D: Dimension>(tiles: u64) -> usize {
        let mut world = Session::<D>::new(Config::default()).unwrap();
        let at = |x: u64| D::Vector::from_xyz([x as f32, 0.0, 0.0]);
        for entity in 0..tiles {
            world.spawn(entity, Body::fixed().at(at(entity))).unwrap();
        }
        world.spawn(tiles, Body::dynamic().shape(Shape::ball(0.5))).unwrap();
        let (saved, tally) = (world.snapshot(), Arc::new(Mutex::new(Tally(0))));
        world.add_watcher(Arc::<Mutex<Tally>>::downgrade(&tally));
        world.teleport(5, at(0)).and(world.remove(500)).and(world.step()).unwrap();
        world.restore(&saved).unwrap();
        tally.lock().unwrap().0
    }

    #[test]
    fn a_watcher_hears_no_more_in_a_larger_level() {
        for told in [told_of_a_rollback::<D2>, told_of_a_rollback::<D3>] {
            let [small, large] = [2_000, 20_000].map(told);
            assert!(small == large && (6..30).contains(&large), "{small} and {large}");
        }
    }
}
