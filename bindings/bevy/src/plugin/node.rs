//! Reads what an entity asks of the simulation, from its components and its ancestors.

use std::iter;

use bevy::ecs::entity_disabling::{DefaultQueryFilters, Disabled};
use bevy::prelude::*;

use super::collider::Mounted;
use super::parts::Parts;
use super::placement::Placement;
use super::*;

/// Bevy lets a hierarchy have a loop, so the search for ancestors must stop somewhere.
const MAX_DEPTH: usize = 1024;

/// An entity that has physics components, or is an ancestor of one that has.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Node {
    pub(super) parts: Parts,
    pub(super) transform: Option<Transform>,
    pub(super) parent: Option<Entity>,
    pub(super) has_disabled: bool,
    /// False if it is despawned, or any component hides it from queries.
    pub(super) is_present: bool,
    pub(super) body: Option<Footing>,
    pub(super) collider: Option<Mounted>,
}

/// What a body's transform is relative to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Footing {
    /// `None` without a parent.
    pub(super) above: Option<Placement>,
    /// Whether an ancestor is a body that moves.
    pub(super) is_nested: bool,
}

/// An entity and its ancestors, nearest first.
pub(super) fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = EntityRef<'_>> {
    let parent = |child: &EntityRef| world.get_entity(child.get::<ChildOf>()?.parent()).ok();
    iter::successors(world.get_entity(entity).ok(), parent).take(MAX_DEPTH)
}

/// That of the first entity of a lineage within the parent of the last.
fn placement(lineage: &[EntityRef]) -> Option<Placement> {
    let own = |entity: &EntityRef| Placement::of(entity.get().unwrap_or(&Transform::IDENTITY));
    lineage.iter().rev().map(own).reduce(Placement::then)
}

impl Node {
    pub(super) fn read(world: &World, entity: EntityRef) -> Self {
        let is_hidden = |filters: &DefaultQueryFilters| {
            filters.disabling_ids().any(|component| entity.contains_id(component))
        };
        let mut node = Self {
            parts: Parts::read(entity),
            transform: entity.get().copied(),
            parent: entity.get().map(ChildOf::parent),
            has_disabled: entity.contains::<Disabled>(),
            is_present: !world.get_resource().is_some_and(is_hidden),
            ..default()
        };
        if node.is_present && (node.parts.body.is_some() || node.parts.collider.is_some()) {
            node.find_roles(world, entity);
        }
        node
    }

    fn find_roles(&mut self, world: &World, entity: EntityRef) {
        let lineage: Vec<_> = lineage(world, entity.id()).collect();
        let owner = lineage.iter().position(EntityRef::contains::<RigidBody>).unwrap_or(0);
        let (below, from_owner) = lineage.split_at(owner);

        if owner == 0 && self.parts.body_disabled.is_none() {
            let moves =
                |it: &EntityRef| it.get().is_some_and(|&body: &_| RigidBody::Static != body);
            let ancestors = &lineage[1..];
            let is_nested = ancestors.iter().any(moves);
            self.body = Some(Footing { above: placement(ancestors), is_nested });
        }
        self.collider = placement(from_owner).map(Placement::scale_only).and_then(|scale| {
            let on_body = placement(below).map_or(scale, |below| scale.then(below));
            Mounted::read(entity, lineage[owner], on_body)
        });
    }

    /// The same entity with no physics components, as it was before it was first read.
    pub(super) fn blank(&self) -> Self {
        Self { parts: Parts::default(), body: None, collider: None, ..*self }
    }

    pub(super) fn joint(&self) -> Option<&Joint> {
        self.parts.joint.as_deref().filter(|_| self.is_present)
    }

    /// Changes each entity that it names.
    #[cfg(feature = "ggrs")]
    pub(super) fn rename(&mut self, rename: impl Fn(&mut Entity)) {
        self.parent.iter_mut().for_each(&rename);
        self.collider.iter_mut().for_each(|collider| rename(&mut collider.body));
        if let Some(joint) = &mut self.parts.joint {
            rename(&mut joint.body1);
            rename(&mut joint.body2);
        }
    }
}
