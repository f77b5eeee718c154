//! Turns what has changed in the entities into commands.
//!
//! The commands go out kind by kind, and within a kind in the order of the simulation's ids, so
//! nothing about Bevy's entities, archetypes or systems can show in the result. An entity that is
//! read again without cause gives no command, since peers differ in which those are.

mod bodies;
mod joints;
mod motion;
mod order;
mod shapes;

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

use super::node::Node;
use super::poses::Seen;
use super::registry::Record;
use super::simulation::{Replaced, Simulation};
use super::*;

impl Simulation {
    pub(super) fn sync(&mut self, world: &mut World) {
        let (mut changed, moved) = watch::take(world);
        let mut nudged = self.sort_out(world, moved, &mut changed);
        let changes = self.reread(world, changed);
        if !changes.is_empty() {
            let mut reshaped = Vec::new();
            self.remove_bodies(&changes);
            self.remove_joints(&changes);
            self.configure_bodies(&changes, true, &mut reshaped);
            let detached = self.update_shapes(&changes, &mut reshaped);
            let kept = |change: &Replaced| Some((self.registry.id(change.entity)?, change.entity));
            nudged.extend(changes.iter().filter_map(kept));
            let bare = self.spawn_bodies(world, &changes, &mut reshaped);
            self.add_shapes(world, &changes, &detached, &bare, &mut reshaped);
            self.configure_bodies(&changes, false, &mut reshaped);
            self.update_masses(&changes, reshaped);
            self.update_vehicles(&changes);
        }
        self.nudge(world, nudged);
        self.update_joints(world, &changes);
        self.finish(world, changes);
    }

    /// Reads these entities, and all that depend on them or that they depend on. The registry then
    /// has the new nodes with the old links.
    fn reread(&mut self, world: &World, mut waiting: Vec<Entity>) -> Vec<Replaced> {
        let mut done = EntityHashSet::default();
        let mut changes = Vec::new();
        while let Some(entity) = waiting.pop() {
            let found = world.get_entity(entity).ok();
            if !done.insert(entity) || found.is_none() && self.registry.get(entity).is_none() {
                continue;
            }
            let node = found.map(|found| Node::read(world, found)).unwrap_or_default();
            let old = self.registry.remove(entity);
            let is_first = old.is_none();
            let blank = || Box::new(Record { node: node.blank(), ..default() });
            let old = old.unwrap_or_else(blank);

            let is_known = |entity: &Entity| self.registry.get(*entity).is_some();
            let children = found.and_then(|found| found.get::<Children>());
            waiting.extend(children.into_iter().flatten().filter(|child| is_known(child)));
            waiting.extend(node.parent.filter(|parent| !is_known(parent)));
            if old.links.body.is_none() || bodies::is_replaced(&old.node, &node) {
                waiting.extend(self.registry.joints_on(entity));
            }

            let record = Record {
                node,
                links: old.links.clone(),
                #[cfg(feature = "ggrs")]
                rollback_id: found.and_then(|found| found.get().copied()),
            };
            self.registry.insert(entity, Box::new(record));
            changes.push(Replaced { entity, old, is_first });
        }
        changes
    }

    /// Each change with the entity's record as it is now.
    fn with_records<'a>(
        &'a self,
        changes: &'a [Replaced],
    ) -> impl Iterator<Item = (&'a Replaced, &'a Record)> {
        changes.iter().filter_map(|change| Some((change, self.registry.get(change.entity)?)))
    }

    fn finish(&mut self, world: &mut World, mut changes: Vec<Replaced>) {
        for &Replaced { entity, .. } in &changes {
            match world.get_entity_mut(entity) {
                Ok(mut found) => self.mark_seen(&mut found),
                Err(_) => _ = self.registry.remove(entity),
            }
        }
        if let Some(journal) = &mut self.journal {
            journal.records.append(&mut changes);
        }
    }

    /// Takes an entity's transform and velocities as known, and has a body's follow the simulation.
    pub(super) fn mark_seen(&mut self, entity: &mut EntityWorldMut) {
        let Some(record) = self.registry.get(entity.id()) else { return };
        let above = record.node.body.and_then(|footing| footing.above);
        entity.insert(Seen::of(entity.as_readonly(), above));
        self.touched.extend(record.links.body);
    }
}
