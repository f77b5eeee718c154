//! Forces and impulses, which wait for the step in an order that no system decides.

use std::sync::{Mutex, PoisonError};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use boxlock::{Command, Explosion, Pose, Wind};

use super::placement::pose_of;
use super::simulation::Simulation;
use super::*;

/// Pushes bodies in the coming step.
///
/// Any number of systems may have it at once, in any order, and the result is the same.
#[derive(SystemParam)]
pub struct Forces<'w> {
    pushes: Res<'w, Pushes>,
}

impl Forces<'_> {
    /// Pushes a body at its centre of mass during the step, in newtons.
    pub fn apply_force(&self, body: Entity, force: Vector) {
        self.add(body, Push::Force(core_vector(force), None));
    }

    /// Pushes a body at a point of the world during the step.
    pub fn apply_force_at_point(&self, body: Entity, force: Vector, point: Vector) {
        self.add(body, Push::Force(core_vector(force), Some(core_vector(point))));
    }

    /// Strikes a body at its centre of mass, in N·s.
    pub fn apply_linear_impulse(&self, body: Entity, impulse: Vector) {
        self.add(body, Push::Impulse(core_vector(impulse), None));
    }

    /// Strikes a body at a point of the world.
    pub fn apply_linear_impulse_at_point(&self, body: Entity, impulse: Vector, point: Vector) {
        self.add(body, Push::Impulse(core_vector(impulse), Some(core_vector(point))));
    }

    /// Turns a body during the step, in N·m.
    pub fn apply_torque(&self, body: Entity, torque: Angular) {
        self.add(body, Push::Torque(torque));
    }

    /// Changes a body's angular momentum at once, in N·m·s.
    pub fn apply_angular_impulse(&self, body: Entity, impulse: Angular) {
        self.add(body, Push::AngularImpulse(impulse));
    }

    /// Blows on a body during the step.
    pub fn apply_wind(&self, body: Entity, wind: Wind<D>) {
        self.add(body, Push::Wind(wind));
    }

    /// Has a kinematic body move to a pose in the world during the step, and stop there. Unlike a
    /// teleport, this carries and pushes other bodies.
    pub fn move_kinematic(&self, body: Entity, to: Transform) {
        self.add(body, Push::Target(pose_of(&to)));
    }

    /// Sets off an explosion.
    pub fn explode(&self, explosion: Explosion<D>) {
        self.add(None, Push::Explosion(explosion));
    }

    fn add(&self, body: impl Into<Option<Entity>>, push: Push) {
        self.pushes.0.lock().unwrap_or_else(PoisonError::into_inner).push((body.into(), push));
    }
}

#[derive(Resource, Default)]
pub(super) struct Pushes(Mutex<Vec<(Option<Entity>, Push)>>);

#[derive(Clone, Copy)]
enum Push {
    Force(CoreVector, Option<CoreVector>),
    Impulse(CoreVector, Option<CoreVector>),
    Torque(Angular),
    AngularImpulse(Angular),
    Wind(Wind<D>),
    Target(Pose<D>),
    Explosion(Explosion<D>),
}

impl Push {
    /// A sum of floats depends on its order, so pushes on one body are sorted by their bits. The
    /// rare kinds are sorted by their text.
    fn order(&self) -> (u8, [Option<[u32; 3]>; 2], String) {
        let bits = |vector: CoreVector| vector.to_xyz().map(f32::to_bits);
        match *self {
            Self::Force(force, at) => (0, [Some(bits(force)), at.map(bits)], String::new()),
            Self::Impulse(impulse, at) => (1, [Some(bits(impulse)), at.map(bits)], String::new()),
            _ => (2, [None; 2], format!("{:?}", self.command(0))),
        }
    }

    fn command(self, entity: u64) -> Command<D> {
        match self {
            Self::Force(force, point) => Command::ApplyForce { entity, force, point },
            Self::Impulse(impulse, point) => Command::ApplyImpulse { entity, impulse, point },
            Self::Torque(torque) => Command::ApplyTorque { entity, torque: core_angular(torque) },
            Self::AngularImpulse(impulse) => {
                Command::ApplyAngularImpulse { entity, impulse: core_angular(impulse) }
            }
            Self::Wind(wind) => Command::ApplyWind { entity, wind },
            Self::Target(Pose { position, rotation }) => {
                Command::SetTarget { entity, position: Some(position), rotation: Some(rotation) }
            }
            Self::Explosion(explosion) => Command::Explode(explosion),
        }
    }
}

impl Simulation {
    pub(super) fn push(&mut self, world: &mut World) {
        let mut waiting = world.resource_mut::<Pushes>();
        let waiting = waiting.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut pushes = Vec::with_capacity(waiting.len());
        for (body, push) in waiting.drain(..) {
            match body.map(|body| self.registry.id(body)) {
                Some(None) => self.news.refuse(body, physics::no_body("forces")),
                id => pushes.push((id.flatten(), body, push)),
            }
        }
        pushes.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| a.2.order().cmp(&b.2.order())));
        for (id, body, push) in pushes {
            self.touched.extend(id);
            self.command(body, push.command(id.unwrap_or_default()));
        }
    }
}
