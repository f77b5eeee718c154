//! Puts what is new in a tick into an order that is the same on every machine.

use std::cell::OnceCell;

use bevy::prelude::*;
use serde::Serialize;

use super::super::parts::Parts;
use super::super::*;

/// A body, collider or joint that is about to be made.
pub(super) struct Newcomer<T> {
    pub(super) entity: Entity,
    pub(super) id: Option<PhysicsId>,
    pub(super) definition: T,
    /// Tells most of them apart cheaply.
    place: [u64; 4],
    /// Tells the rest apart.
    description: OnceCell<String>,
}

/// A position, after the id of the body that it is on.
pub(super) fn place(body: u64, position: CoreVector) -> [u64; 4] {
    let [x, y, z] = position.to_xyz().map(|c| c.to_bits().into());
    [body, x, y, z]
}

impl<T: Serialize> Newcomer<T> {
    pub(super) fn new(entity: Entity, parts: &Parts, place: [u64; 4], definition: T) -> Self {
        Self { entity, id: parts.id, definition, place, description: OnceCell::new() }
    }

    fn description(&self, world: &World) -> &str {
        self.description.get_or_init(|| {
            let definition = serde_json::to_string(&self.definition).unwrap_or_default();
            let parts = world.get_entity(self.entity).map(Parts::read).unwrap_or_default();
            let Parts { mass, center_of_mass, character, vehicle, controls, .. } = parts;
            let name = world.get::<Name>(self.entity).map(Name::as_str);
            format!("{definition}{:?}", (mass, center_of_mass, character, vehicle, controls, name))
        })
    }
}

pub(super) fn sort<T: Serialize>(world: &World, newcomers: &mut [Newcomer<T>]) {
    newcomers.sort_by(|a, b| {
        let by_description = || a.description(world).cmp(b.description(world));
        (a.id, a.place).cmp(&(b.id, b.place)).then_with(by_description)
    });
}

/// The id that the game gave, or else the next automatic one.
pub(super) fn id_for(given: Option<PhysicsId>, next: &mut u64) -> u64 {
    given.map_or_else(|| std::mem::replace(next, *next + 1), |id| id.0.into())
}
