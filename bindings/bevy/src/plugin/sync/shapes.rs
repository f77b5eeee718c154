//! The commands that add, change and remove the shapes of a body that already exists.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use boxlock::{Command, Shape, ShapeChange};

use super::super::simulation::{Replaced, Simulation};
use super::super::*;
use super::order::{self, Newcomer};

/// The command that makes one shape another, if they differ. A new material keeps the contacts.
fn change_of(
    old: &Shape<D>,
    new: Shape<D>,
    (entity, shape_index): (u64, u32),
) -> Option<Command<D>> {
    let Shape { density, friction, restitution, filter, .. } = new;
    let recoated =
        old.clone().density(density).friction(friction).restitution(restitution).filter(filter);
    if recoated != new {
        return Some(Command::ReplaceShape { entity, shape_index, shape: new });
    }
    let mut change = ShapeChange::default().friction(friction).restitution(restitution);
    change.density = (density != old.density).then_some(density);
    change.filter = (filter != old.filter).then_some(filter);
    (*old != new).then_some(Command::ConfigureShape { entity, shape_index, change })
}

impl Simulation {
    /// Changes or removes the shapes of colliders that have changed. Gives the colliders whose
    /// shapes must be added afresh to a body that is already there.
    pub(super) fn update_shapes(
        &mut self,
        changes: &[Replaced],
        reshaped: &mut Vec<u64>,
    ) -> EntityHashSet {
        let (mut commands, mut wanted) = (Vec::new(), EntityHashSet::default());
        for &Replaced { entity, ref old, .. } in changes {
            let Some(record) = self.registry.get(entity) else { continue };
            let (was, is) = (old.node.collider.as_ref(), record.node.collider.as_ref());
            let body = is.and_then(|mounted| self.registry.id(mounted.body));
            let held = &old.links.shapes;
            let stays = held.first().is_some_and(|&(id, _)| Some(id) == body);
            if was == is && (stays || held.is_empty()) {
                continue;
            }
            if let Some(mounted) = is.filter(|_| stays) {
                match mounted.shapes() {
                    Ok(shapes) if shapes.len() == held.len() => {
                        commands.extend(held.iter().zip(shapes).filter_map(|(&at, shape)| {
                            let old = self.timeline.shape(at.0, at.1).ok()?;
                            Some((at, entity, change_of(old, shape, at)?))
                        }));
                        continue;
                    }
                    Ok(_) => {}
                    Err(error) => {
                        self.news.refuse(entity, error);
                        continue;
                    }
                }
            }
            for (&(id, shape_index), mounted) in held.iter().zip(was.into_iter().cycle()) {
                self.news.depart((id, shape_index), entity, mounted.body);
                if self.timeline.contains(id) {
                    let command = Command::RemoveShape { entity: id, shape_index };
                    commands.push(((id, shape_index), entity, command));
                }
            }
            self.registry.relink(entity, |links| links.shapes.clear());
            wanted.extend(body.map(|_| entity));
        }
        commands.sort_by_key(|&(at, ..)| at);
        for ((id, _), entity, command) in commands {
            self.command(entity, command);
            reshaped.push(id);
        }
        wanted
    }

    /// A collider's shapes, for the body of this id, unless they are refused.
    pub(super) fn new_collider(
        &mut self,
        entity: Entity,
        body: u64,
    ) -> Option<Newcomer<Vec<Shape<D>>>> {
        let node = &self.registry.get(entity)?.node;
        let mounted = node.collider.as_ref()?;
        let shapes = mounted.shapes().map_err(|error| self.news.refuse(entity, error)).ok()?;
        let place = order::place(body, mounted.placement.pose.position);
        Some(Newcomer::new(entity, &node.parts, place, shapes))
    }

    /// Adds the shapes of the `wanted` colliders, and of all on the `bare` bodies.
    pub(super) fn add_shapes(
        &mut self,
        world: &World,
        changes: &[Replaced],
        wanted: &EntityHashSet,
        bare: &EntityHashSet,
        reshaped: &mut Vec<u64>,
    ) {
        let body_of = |this: &Self, collider: Entity| {
            let mounted = this.registry.get(collider)?.node.collider.as_ref()?;
            // What could not be scaled has been reported with its body's spawn.
            let is_left_over = bare.contains(&mounted.body) && mounted.shapes().is_ok();
            this.registry.id(mounted.body).filter(|_| is_left_over || wanted.contains(&collider))
        };
        let mut colliders = Vec::new();
        for &Replaced { entity, .. } in changes {
            colliders.extend(body_of(self, entity).and_then(|id| self.new_collider(entity, id)));
        }
        order::sort(world, &mut colliders);
        for Newcomer { entity, definition: shapes, .. } in colliders {
            let Some(id) = body_of(self, entity) else { continue };
            match self.add_all_or_none(id, shapes) {
                Ok(added) => self.registry.relink(entity, |links| links.shapes = added),
                Err(error) => self.news.refuse(entity, error),
            }
            reshaped.push(id);
        }
    }

    fn add_all_or_none(
        &mut self,
        id: u64,
        shapes: Vec<Shape<D>>,
    ) -> boxlock::Result<Vec<(u64, u32)>> {
        let mut added = Vec::new();
        for shape in shapes {
            match self.timeline.add_shape(id, shape) {
                Ok(index) => added.push((id, index)),
                Err(error) => {
                    added.into_iter().try_for_each(|(_, i)| self.timeline.remove_shape(id, i))?;
                    return Err(error);
                }
            }
        }
        Ok(added)
    }
}
