//! What each entity last asked for, and what stands for it in the simulation.

use std::collections::BTreeSet;
use std::hash::Hash;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::node::Node;

#[derive(Clone, Default)]
pub(super) struct Record {
    pub(super) node: Node,
    pub(super) links: Links,
    /// By which bevy_ggrs knows the entity, if it must bring it back.
    #[cfg(feature = "ggrs")]
    pub(super) rollback_id: Option<bevy_ggrs::RollbackId>,
}

/// An entity's ids in the simulation. What was refused has none.
#[derive(Clone, Default)]
pub(super) struct Links {
    pub(super) body: Option<u64>,
    /// The body's id and the shape's index, for each of a collider's shapes.
    pub(super) shapes: Vec<(u64, u32)>,
    pub(super) joint: Option<u64>,
    /// The bodies between which its joint was last made, or tried.
    pub(super) ends: [Option<u64>; 2],
}

/// The records, and the ways to find one from the simulation's side.
#[derive(Default)]
pub(super) struct Registry {
    records: EntityHashMap<Box<Record>>,
    bodies: HashMap<u64, Entity>,
    shapes: HashMap<(u64, u32), Entity>,
    joints: HashMap<u64, Entity>,
    joints_on: EntityHashMap<EntityHashSet>,
    characters: BTreeSet<(u64, Entity)>,
}

/// Another entity may already have taken the key over.
fn release<K: Eq + Hash>(index: &mut HashMap<K, Entity>, key: &K, entity: Entity) {
    if index.get(key) == Some(&entity) {
        index.remove(key);
    }
}

impl Registry {
    pub(super) fn get(&self, entity: Entity) -> Option<&Record> {
        self.records.get(&entity).map(AsRef::as_ref)
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.records.keys().copied()
    }

    pub(super) fn id(&self, body: Entity) -> Option<u64> {
        self.get(body)?.links.body
    }

    #[inline]
    pub(super) fn body(&self, id: u64) -> Option<Entity> {
        self.bodies.get(&id).copied()
    }

    /// The collider and the body of a shape.
    pub(super) fn owners(&self, id: u64, shape_index: u32) -> Option<(Entity, Entity)> {
        Some((*self.shapes.get(&(id, shape_index))?, self.body(id)?))
    }

    pub(super) fn joint(&self, id: u64) -> Option<Entity> {
        self.joints.get(&id).copied()
    }

    /// The entities whose [`Joint`](super::Joint) names this one.
    pub(super) fn joints_on(&self, body: Entity) -> impl Iterator<Item = Entity> {
        self.joints_on.get(&body).into_iter().flatten().copied()
    }

    /// In the order of their ids.
    pub(super) fn characters(&self) -> impl Iterator<Item = (u64, Entity)> {
        self.characters.iter().copied()
    }

    /// The entity must have no record.
    pub(super) fn insert(&mut self, entity: Entity, record: Box<Record>) {
        let Record { node, links, .. } = &*record;
        self.bodies.extend(links.body.map(|id| (id, entity)));
        self.shapes.extend(links.shapes.iter().map(|&shape| (shape, entity)));
        self.joints.extend(links.joint.map(|id| (id, entity)));
        let character = links.body.filter(|_| node.parts.character.is_some());
        self.characters.extend(character.map(|id| (id, entity)));
        for body in node.joint().into_iter().flat_map(|joint| [joint.body1, joint.body2]) {
            self.joints_on.entry(body).or_default().insert(entity);
        }
        self.records.insert(entity, record);
    }

    pub(super) fn remove(&mut self, entity: Entity) -> Option<Box<Record>> {
        let record = self.records.remove(&entity)?;
        let Record { node, links, .. } = &*record;
        if let Some(id) = links.body {
            release(&mut self.bodies, &id, entity);
            self.characters.remove(&(id, entity));
        }
        links.shapes.iter().for_each(|shape| release(&mut self.shapes, shape, entity));
        links.joint.iter().for_each(|id| release(&mut self.joints, id, entity));
        for body in node.joint().into_iter().flat_map(|joint| [joint.body1, joint.body2]) {
            if self.joints_on.get_mut(&body).is_some_and(|on| on.remove(&entity) && on.is_empty()) {
                self.joints_on.remove(&body);
            }
        }
        Some(record)
    }

    pub(super) fn relink(&mut self, entity: Entity, change: impl FnOnce(&mut Links)) {
        if let Some(mut record) = self.remove(entity) {
            change(&mut record.links);
            self.insert(entity, record);
        }
    }
}
