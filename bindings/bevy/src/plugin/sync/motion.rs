//! The commands for a transform or a velocity that the game has set.

use bevy::prelude::*;
use boxlock::Command;

use super::super::placement::{flat, pose_of};
use super::super::poses::Seen;
use super::super::simulation::Simulation;
use super::super::*;

/// What differs between an entity and how it was last seen.
struct Difference {
    transform: Transform,
    is_moved: bool,
    is_turned: bool,
    is_scaled: bool,
    linear: Option<LinearVelocity>,
    angular: Option<AngularVelocity>,
}

impl Difference {
    fn of(entity: EntityRef, seen: &Seen) -> Self {
        let transform = entity.get().copied().unwrap_or(seen.transform);
        Self {
            transform,
            is_moved: flat(transform.translation) != flat(seen.transform.translation),
            is_turned: transform.rotation != seen.transform.rotation,
            is_scaled: transform.scale != seen.transform.scale,
            linear: entity.get().copied().filter(|&linear| seen.linear != linear),
            angular: entity.get().copied().filter(|&angular| seen.angular != angular),
        }
    }

    fn is_any(&self) -> bool {
        let is_sped = self.linear.is_some() || self.angular.is_some();
        self.is_moved || self.is_turned || self.is_scaled || is_sped
    }
}

impl Simulation {
    /// Gives the moving bodies that need only a teleport or a velocity, and adds to `changed` the
    /// entities that must be read in full.
    pub(super) fn sort_out(
        &self,
        world: &World,
        moved: Vec<Entity>,
        changed: &mut Vec<Entity>,
    ) -> Vec<(u64, Entity)> {
        let mut nudged = Vec::new();
        for entity in moved.into_iter().filter_map(|entity| world.get_entity(entity).ok()) {
            let Some(seen) = entity.get::<Seen>() else { continue };
            let difference = Difference::of(entity, seen);
            match self.registry.id(entity.id()) {
                _ if !difference.is_any() => {}
                Some(id) if seen.moves && !difference.is_scaled => nudged.push((id, entity.id())),
                _ => changed.push(entity.id()),
            }
        }
        nudged
    }

    pub(super) fn nudge(&mut self, world: &World, mut bodies: Vec<(u64, Entity)>) {
        bodies.sort_unstable();
        bodies.dedup();
        for (id, entity) in bodies {
            let Some(record) = self.registry.get(entity) else { continue };
            let Ok(found) = world.get_entity(entity) else { continue };
            let Some(seen) = found.get::<Seen>().filter(|_| record.links.body == Some(id)) else {
                continue;
            };
            let Difference { transform, is_moved, is_turned, linear, angular, .. } =
                Difference::of(found, seen);
            let above = record.node.body.and_then(|footing| footing.above);
            let is_carried = above.as_ref() != seen.above.as_deref();
            let pose = above.map_or(pose_of(&transform), |above| above.outer(pose_of(&transform)));
            let position = (is_moved || is_carried).then_some(pose.position);
            let rotation = (is_turned || is_carried).then_some(pose.rotation);
            if position.is_some() || rotation.is_some() {
                self.command(entity, Command::Teleport { entity: id, position, rotation });
            }
            let linear = linear.map(|it| core_vector(it.0));
            let angular = angular.map(|it| core_angular(it.0));
            if linear.is_some() || angular.is_some() {
                self.command(entity, Command::SetVelocity { entity: id, linear, angular });
            }
            self.touched.push(id);
        }
    }
}
