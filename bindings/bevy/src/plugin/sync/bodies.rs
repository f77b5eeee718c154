//! The commands that make, change and remove bodies.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;
use boxlock::{Body, BodyChange, BodyKind, Command, Shape};

use super::super::node::Node;
use super::super::parts::Parts;
use super::super::placement::pose_of;
use super::super::simulation::{Replaced, Simulation};
use super::super::*;
use super::order::{self, Newcomer};

/// Whether the body of the old node cannot go on as that of the new.
pub(super) fn is_replaced(old: &Node, new: &Node) -> bool {
    new.body.is_none_or(|footing| footing.is_nested) || new.parts.id != old.parts.id
}

/// A body's definition, without its shapes.
fn definition(node: &Node) -> Body<D> {
    let local = pose_of(&node.transform.unwrap_or_default());
    let pose = node.body.and_then(|it| it.above).map_or(local, |above| above.outer(local));
    let parts = &node.parts;
    (parts.settings().at(pose.position).rotation(pose.rotation))
        .linear_velocity(core_vector(parts.linear_velocity.unwrap_or_default().0))
        .angular_velocity(core_angular(parts.angular_velocity.unwrap_or_default().0))
}

fn overrides_mass(parts: &Parts) -> bool {
    parts.mass.is_some() || parts.center_of_mass.is_some()
}

impl Simulation {
    /// Carries out commands in the order of their ids, and in the given order for one id.
    pub(super) fn command_all(&mut self, mut commands: Vec<(u64, Entity, Command<D>)>) {
        commands.sort_by_key(|&(id, ..)| id);
        commands.into_iter().for_each(|(_, entity, command)| _ = self.command(entity, command));
    }

    pub(super) fn remove_bodies(&mut self, changes: &[Replaced]) {
        let leaving = self.with_records(changes).filter_map(|(change, new)| {
            let id = new.links.body.filter(|_| is_replaced(&change.old.node, &new.node))?;
            Some((id, change.entity, Command::Remove { entity: id }))
        });
        let mut commands: Vec<_> = leaving.collect();
        for &(_, entity, _) in &commands {
            self.registry.relink(entity, |links| links.body = None);
        }
        commands.retain(|&(id, ..)| self.timeline.contains(id));
        self.command_all(commands);
    }

    /// Gives the new bodies that have been made without their colliders, because one was refused.
    pub(super) fn spawn_bodies(
        &mut self,
        world: &World,
        changes: &[Replaced],
        reshaped: &mut Vec<u64>,
    ) -> EntityHashSet {
        let (mut bodies, mut nested) = (Vec::new(), Vec::new());
        for (change, new) in self.with_records(changes) {
            let Some(footing) = new.node.body else { continue };
            if new.links.body.is_some() || change.old.node == new.node {
                continue;
            }
            if footing.is_nested {
                nested.push(change.entity);
                continue;
            }
            let body = definition(&new.node);
            let place = order::place(0, body.position);
            bodies.push(Newcomer::new(change.entity, &new.node.parts, place, body));
        }
        for entity in nested {
            let error = invalid("body", "an ancestor", "is a body that moves: use a joint instead");
            self.news.refuse(entity, error);
        }

        let mut colliders: EntityHashMap<Vec<_>> =
            bodies.iter().map(|body| (body.entity, Vec::new())).collect();
        for change in changes {
            let mounted = self.registry.get(change.entity).and_then(|it| it.node.collider.as_ref());
            if let Some(of_body) = mounted.and_then(|it| colliders.get_mut(&it.body)) {
                of_body.extend(self.new_collider(change.entity, 0));
            }
        }
        for body in &mut bodies {
            let own = colliders.entry(body.entity).or_default();
            order::sort(world, own);
            body.definition.shapes = own.iter().flat_map(|it| it.definition.clone()).collect();
        }

        order::sort(world, &mut bodies);
        let mut bare = EntityHashSet::default();
        for Newcomer { entity, id, definition, .. } in bodies {
            let id = order::id_for(id, &mut self.next_ids.body);
            let mut without_shapes = definition.clone();
            without_shapes.shapes.clear();
            if self.timeline.spawn(id, definition).is_ok() {
                self.link_first_shapes(id, &colliders[&entity]);
            } else if self.command(entity, Command::Spawn { entity: id, body: without_shapes }) {
                bare.insert(entity);
            } else {
                continue;
            }
            self.registry.relink(entity, |links| links.body = Some(id));
            reshaped.push(id);
        }
        bare
    }

    fn link_first_shapes(&mut self, id: u64, colliders: &[Newcomer<Vec<Shape<D>>>]) {
        let mut shapes = (0..).map(|index| (id, index));
        for collider in colliders {
            let own = shapes.by_ref().take(collider.definition.len());
            self.registry.relink(collider.entity, |links| links.shapes.extend(own));
        }
    }

    /// Some forms need a static body. So a body becomes static before its shapes change, and
    /// becomes anything else after they have.
    pub(super) fn configure_bodies(
        &mut self,
        changes: &[Replaced],
        the_static: bool,
        reshaped: &mut Vec<u64>,
    ) {
        let commands = self.with_records(changes).filter_map(|(change, new)| {
            let id = new.links.body.filter(|_| !is_replaced(&change.old.node, &new.node))?;
            let (was, is) = (change.old.node.parts.settings(), new.node.parts.settings());
            let is_due =
                change.old.links.body.is_some() && (is.kind == BodyKind::Static) == the_static;
            let settings = BodyChange::default()
                .kind(is.kind)
                .bullet(is.bullet)
                .can_sleep(is.can_sleep)
                .gravity_scale(is.gravity_scale)
                .linear_damping(is.linear_damping)
                .angular_damping(is.angular_damping)
                .locks(is.locks);
            let command = Command::Configure { entity: id, change: settings };
            (is_due && was != is).then_some((id, change.entity, command))
        });
        let commands: Vec<_> = commands.collect();
        reshaped.extend(commands.iter().map(|&(id, ..)| id));
        self.command_all(commands);
    }

    /// Works out again the mass of each body that overrides some of it, or has stopped doing so.
    pub(super) fn update_masses(&mut self, changes: &[Replaced], mut bodies: Vec<u64>) {
        self.touched.extend(&bodies);
        let parts = |id| Some(&self.registry.get(self.registry.body(id)?)?.node.parts);
        bodies.retain(|&id| parts(id).is_some_and(overrides_mass));
        for (change, new) in self.with_records(changes) {
            let [was, is] = [&change.old.node.parts, &new.node.parts];
            if (was.mass, was.center_of_mass) != (is.mass, is.center_of_mass) {
                bodies.extend(new.links.body);
            }
        }
        bodies.sort_unstable();
        bodies.dedup();
        for id in bodies {
            if let Err(error) = self.update_mass(id) {
                self.news.refuse(self.registry.body(id), error);
            }
        }
    }

    fn update_mass(&mut self, id: u64) -> boxlock::Result<()> {
        self.timeline.reset_mass(id)?;
        let record = self.registry.body(id).and_then(|entity| self.registry.get(entity));
        let Some(parts) = record.map(|it| &it.node.parts).filter(|it| overrides_mass(it)) else {
            return Ok(());
        };
        let mut mass = self.timeline.mass(id)?;
        if let Some(Mass(wanted)) = parts.mass {
            let factor = if mass.mass > 0.0 { wanted / mass.mass } else { 0.0 };
            (mass.mass, mass.inertia) = (wanted, scaled_inertia(mass.inertia, factor));
        }
        mass.center = parts.center_of_mass.map_or(mass.center, |it| core_vector(it.0));
        self.timeline.set_mass(id, mass)
    }

    pub(super) fn update_vehicles(&mut self, changes: &[Replaced]) {
        let mut commands = Vec::new();
        for (change, new) in self.with_records(changes) {
            let Some(id) = new.links.body else { continue };
            let goes_on =
                change.old.links.body.is_some() && !is_replaced(&change.old.node, &new.node);
            let (was, is) = (goes_on.then_some(&change.old.node.parts), &new.node.parts);
            let has_wheels = self.timeline.vehicle(id).is_ok();
            let mut add = |command| commands.push((id, change.entity, command));
            let Some(vehicle) = &is.vehicle else {
                has_wheels.then(|| add(Command::RemoveVehicle { entity: id }));
                continue;
            };
            let is_new = was.is_none_or(|was| was.vehicle != is.vehicle);
            if is_new {
                add(Command::SetVehicle { entity: id, definition: vehicle.0.clone() });
            }
            let controls = is.controls.unwrap_or_default().0;
            let given = self.timeline.vehicle_state(id).map(|it| it.controls).unwrap_or_default();
            if controls != given && (is_new || was.is_some_and(|was| was.controls != is.controls)) {
                add(Command::Drive { entity: id, controls });
            }
        }
        self.command_all(commands);
    }
}
