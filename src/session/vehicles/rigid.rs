//! A chassis or its ground, and the velocity that the forces so far would leave it with.

use super::{double, single_vector};
use crate::engine::{BodyKey, Push, World};
use crate::math::{DFrame3, DMat3, DVec3, Dimension};
use crate::model::{Body, BodyKind};

/// Ground that is lighter than these shares of a chassis gets so much less of the load, and of the
/// grip, that it answers as if it were that heavy. All of either would shoot a pebble across the
/// map, and shake a plank, since nothing here knows what holds the ground in place.
const LIGHTEST_UNDER_LOAD: f64 = 0.1;
const LIGHTEST_UNDER_GRIP: f64 = 1.0;

const IMMOVABLE: DMat3 = DMat3::from_columns(DVec3::ZERO, DVec3::ZERO, DVec3::ZERO);

pub(super) struct Rigid {
    pub(super) key: BodyKey,
    pub(super) frame: DFrame3,
    pub(super) center: DVec3,
    /// Zero unless forces move it.
    pub(super) mass: f64,
    pub(super) is_awake: bool,
    pub(super) velocity: DVec3,
    pub(super) spin: DVec3,
    /// The velocity and the spin that a unit of force and of torque give it in one step.
    linear: DVec3,
    angular: DMat3,
    /// What it has been pushed with.
    force: DVec3,
    torque: DVec3,
    /// The shares that it gets of a wheel's load and of its grip.
    pub(super) load_share: f64,
    pub(super) grip_share: f64,
}

fn times(a: DVec3, b: DVec3) -> DVec3 {
    DVec3::new(a.x * b.x, a.y * b.y, a.z * b.z)
}

pub(super) fn frame_of<D: Dimension>(world: &World<D>, key: BodyKey) -> DFrame3 {
    world.body(key).get::<D>().pose().to_frame()
}

impl Rigid {
    /// A body as it is now. `carried` is the mass of the chassis that stands on it.
    pub(super) fn new<D: Dimension>(
        world: &World<D>,
        key: BodyKey,
        settings: &Body<D>,
        carried: f64,
        seconds: f64,
    ) -> Self {
        let (state, response) = (world.body(key).get::<D>(), world.response(key));
        let mass = if state.kind == BodyKind::Dynamic { world.mass(key).mass.into() } else { 0.0 };
        let share =
            |lightest: f64| if mass > 0.0 { mass / (lightest * carried).max(mass) } else { 0.0 };
        let mut body = Self {
            key,
            frame: state.pose().to_frame(),
            center: response.center,
            mass,
            is_awake: state.awake,
            velocity: double(state.linear_velocity),
            spin: double(state.angular_velocity),
            linear: DVec3::ZERO,
            angular: IMMOVABLE,
            force: DVec3::ZERO,
            torque: DVec3::ZERO,
            load_share: share(LIGHTEST_UNDER_LOAD),
            grip_share: share(LIGHTEST_UNDER_GRIP),
        };
        if mass > 0.0 {
            let locks = settings.locks;
            let locks = [locks.linear_x, locks.linear_y, locks.linear_z];
            body.linear =
                locks.map(|is_locked| if is_locked { 0.0 } else { seconds / mass }).into();
            body.angular = DMat3::from_map(|axis| response.inverse_inertia * axis * seconds);
        }
        body
    }

    /// Allows for a force and a torque that the engine applies without being told.
    pub(super) fn expect(&mut self, force: DVec3, torque: DVec3) {
        self.velocity = self.velocity + times(self.linear, force);
        self.spin = self.spin + self.angular * torque;
    }

    /// Takes a force to be balanced already, by whatever holds this body up.
    pub(super) fn bear(&mut self, force: DVec3, point: DVec3) {
        self.force = self.force + force;
        self.torque = self.torque + (point - self.center).cross(force);
    }

    pub(super) fn push(&mut self, force: DVec3, point: DVec3) {
        self.bear(force, point);
        self.expect(force, (point - self.center).cross(force));
    }

    pub(super) fn turn(&mut self, torque: DVec3) {
        self.torque = self.torque + torque;
        self.expect(DVec3::ZERO, torque);
    }

    pub(super) fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.velocity + self.spin.cross(point - self.center)
    }

    /// The speed that a unit of force gives a point along it, in one step.
    pub(super) fn give(&self, direction: DVec3, point: DVec3) -> f64 {
        let arm = (point - self.center).cross(direction);
        direction.dot(times(self.linear, direction)) + arm.dot(self.angular * arm)
    }

    /// The torque that changes the spin about an axis by this much in one step, or 0 if none does.
    pub(super) fn torque_for(&self, axis: DVec3, change: f64) -> f64 {
        let give = axis.dot(self.angular * axis);
        if give > 0.0 { change / give } else { 0.0 }
    }

    /// How far one of its points has gone, now that it is in another frame.
    pub(super) fn travel_of(&self, point: DVec3, now: DFrame3) -> DVec3 {
        now.point(self.frame.rotation.transpose() * (point - self.frame.position)) - point
    }

    /// Hands the engine all that it has been pushed with.
    pub(super) fn apply<D: Dimension>(&self, world: &mut World<D>) {
        if self.mass > 0.0 {
            world.push(self.key, Push::Force(single_vector(self.force), None));
            world.push(self.key, Push::Torque(single_vector(self.torque)));
        }
    }
}
