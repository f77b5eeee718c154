//! Changes to a native world.

use super::to_facade::or_null;
use super::{BodyKey, JointKey, Prepared, ShapeKey, World, sys, to_facade};
use crate::math::{Dimension, Pose, Widen};
use crate::model::{Body, Explosion, Joint, Mass, Shape, ShapeRef, Wind};

/// Calls one of the facade's functions that change a world.
macro_rules! edit {
    ($world:ident, $function:ident($($argument:expr),* $(,)?)) => {
        // SAFETY: the world is alive and not shared, its keys and values are good by this module's
        // contract, and every pointer is null where that is allowed or is borrowed for the call.
        unsafe { call!($world.table, $function($world.as_mut_ptr(), $($argument),*)) }
    };
}

/// A force or an impulse. A linear one acts at a point of the world, or at the centre of mass.
#[derive(Clone, Copy)]
pub(crate) enum Push<D: Dimension> {
    Force(D::Vector, Option<D::Vector>),
    Impulse(D::Vector, Option<D::Vector>),
    Torque(D::Angular),
    AngularImpulse(D::Angular),
}

impl<D: Dimension> World<D> {
    pub(crate) fn set_gravity(&mut self, gravity: D::Vector) {
        edit!(self, world_set_gravity(gravity.widen().as_ptr()));
    }

    pub(crate) fn explode(&mut self, explosion: &Explosion<D>) {
        let Explosion { center, impulse, radius, falloff, mask_bits } = *explosion;
        let center = center.widen();
        edit!(
            self,
            world_explode(&sys::bl_explosion { mask_bits, center, impulse, radius, falloff })
        );
    }

    /// Creates a body at rest, without its shapes.
    pub(crate) fn create_body(&mut self, entity: u64, body: &Body<D>) -> BodyKey {
        let pose = to_facade::pose(Pose::<D> { position: body.position, rotation: body.rotation });
        BodyKey(edit!(self, body_create(entity, &to_facade::body(body), &pose, body.awake.into())))
    }

    /// Its shapes and joints go with it.
    pub(crate) fn destroy_body(&mut self, key: BodyKey) {
        edit!(self, body_destroy(key.0));
    }

    /// Applies a body's settings, with `can_sleep` standing in for its own.
    pub(crate) fn configure_body(&mut self, key: BodyKey, body: &Body<D>, can_sleep: bool) {
        let def = sys::bl_body_def { can_sleep: can_sleep.into(), ..to_facade::body(body) };
        edit!(self, body_configure(key.0, &def));
    }

    /// Gives the body this mass, or else that of its shapes.
    pub(crate) fn update_mass(&mut self, key: BodyKey, mass: Option<Mass<D>>) {
        let mass = mass.map(to_facade::mass);
        edit!(self, body_update_mass(key.0, or_null(&mass)));
    }

    /// Also wakes what the body leaves, what it is joined to and what it lands in.
    pub(crate) fn teleport(&mut self, key: BodyKey, pose: Pose<D>) {
        edit!(self, body_wake_neighbours(key.0));
        edit!(self, body_teleport(key.0, &to_facade::pose(pose)));
    }

    /// Lets the bullets that were stopped at a body hit it, though it has left that position. The
    /// step must follow at once.
    pub(crate) fn await_bullets(&mut self, key: BodyKey, position: D::Vector) {
        edit!(self, body_await_bullets(key.0, position.widen().as_ptr()));
    }

    pub(crate) fn set_velocity(
        &mut self,
        key: BodyKey,
        linear: Option<D::Vector>,
        angular: Option<D::Angular>,
    ) {
        let (linear, angular) = (linear.map(Widen::widen), angular.map(Widen::widen));
        edit!(self, body_set_velocity(key.0, or_null(&linear).cast(), or_null(&angular).cast()));
    }

    pub(crate) fn stop(&mut self, key: BodyKey) {
        self.set_velocity(key, Some(Default::default()), Some(Default::default()));
    }

    pub(crate) fn set_target(&mut self, key: BodyKey, pose: Pose<D>, seconds: f32) {
        edit!(self, body_set_target(key.0, &to_facade::pose(pose), seconds));
    }

    pub(crate) fn push(&mut self, key: BodyKey, push: Push<D>) {
        let (kind, value, point) = match push {
            Push::Force(force, point) => (sys::BL_FORCE, force.widen(), point),
            Push::Impulse(impulse, point) => (sys::BL_IMPULSE, impulse.widen(), point),
            Push::Torque(torque) => (sys::BL_TORQUE, torque.widen(), None),
            Push::AngularImpulse(impulse) => (sys::BL_ANGULAR_IMPULSE, impulse.widen(), None),
        };
        let point = point.map(Widen::widen);
        edit!(self, body_push(key.0, kind as i32, value.as_ptr(), or_null(&point).cast()));
    }

    pub(crate) fn set_awake(&mut self, key: BodyKey, awake: bool) {
        edit!(self, body_set_awake(key.0, awake.into(), 0));
    }

    /// Wakes the body, and restarts the time that it must rest before it sleeps.
    pub(crate) fn keep_awake(&mut self, key: BodyKey) {
        edit!(self, body_set_awake(key.0, 1, 1));
    }

    /// Creates the native shapes of one shape. `prepared` must be of its geometry.
    pub(crate) fn create_shape(
        &mut self,
        body: BodyKey,
        name: ShapeRef,
        shape: &Shape<D>,
        prepared: &Prepared,
    ) -> Box<[ShapeKey]> {
        let defs = to_facade::ShapeDefs::of(shape);
        let parts = (0..).zip(&prepared.parts).map(|(part, geometry)| {
            let side = to_facade::side(ShapeRef { part, ..name });
            edit!(self, shape_create(body.0, &side, &defs.part(part as usize), geometry))
        });
        // The checks leave the engine no reason to refuse. Were it to, no bad key would be kept.
        parts.filter(|&index| index >= 0).map(ShapeKey).collect()
    }

    pub(crate) fn destroy_shape(&mut self, key: ShapeKey) {
        edit!(self, shape_destroy(key.0));
    }

    /// `keys` are all of the shape's, and it has as many materials as it was created with.
    pub(crate) fn configure_shape(&mut self, keys: &[ShapeKey], shape: &Shape<D>) {
        let defs = to_facade::ShapeDefs::of(shape);
        for (part, key) in keys.iter().enumerate() {
            edit!(self, shape_configure(key.0, &defs.part(part)));
        }
    }

    pub(crate) fn apply_wind(&mut self, key: ShapeKey, wind: &Wind<D>) {
        let Wind { velocity, drag, lift, max_speed } = *wind;
        let (velocity, max_speed) = (velocity.widen(), max_speed.unwrap_or(f32::MAX));
        edit!(self, shape_apply_wind(key.0, &sys::bl_wind { velocity, drag, lift, max_speed }));
    }

    pub(crate) fn create_joint(&mut self, a: BodyKey, b: BodyKey, joint: &Joint<D>) -> JointKey {
        JointKey(edit!(self, joint_create(a.0, b.0, &to_facade::joint(joint))))
    }

    pub(crate) fn destroy_joint(&mut self, key: JointKey) {
        edit!(self, joint_destroy(key.0));
    }

    /// `joint` must be of the kind that was created.
    pub(crate) fn configure_joint(&mut self, key: JointKey, joint: &Joint<D>) {
        edit!(self, joint_configure(key.0, &to_facade::joint(joint)));
    }
}
