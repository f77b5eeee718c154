//! The plugin, which `d2` and `d3` each compile with their own types.
//!
//! A tick goes through these modules in order: `watch` lists the entities that changed, `node`
//! reads what each now asks for, `sync` turns the differences into commands, `simulation` steps,
//! and `poses` and `events` bring the results back. `registry` remembers what each entity was and
//! what it stands for, and `rollback` undoes its entries.

mod app;
mod body;
mod character;
mod collider;
mod events;
mod forces;
#[cfg(feature = "gizmos")]
mod gizmos;
mod joint;
#[cfg(feature = "mesh")]
mod mesh;
mod node;
mod parts;
mod physics;
mod placement;
mod poses;
mod query;
mod registry;
#[cfg(feature = "ggrs")]
mod rollback;
mod simulation;
mod sync;
mod watch;

pub use app::PhysicsPlugin;
pub use body::{AngularVelocity, CenterOfMass, Gravity, LinearVelocity, RigidBody};
pub use boxlock::{
    DistanceJoint, FilterJoint, ForceMotor, Limit, MotorJoint, PrismaticJoint, RevoluteJoint,
    Spring, TorqueMotor, WeldJoint, WheelJoint,
};
pub use character::{Character, CharacterHit, CharacterOutput};
pub use collider::Collider;
pub use events::{PhysicsEvent, PhysicsEventKind};
pub use forces::Forces;
#[cfg(feature = "gizmos")]
pub use gizmos::{PhysicsDebug, PhysicsDebugPlugin};
pub use joint::Joint;
#[cfg(feature = "mesh")]
pub use mesh::ColliderConstructor;
pub use physics::Physics;
pub use query::{Hit, SpatialQuery, SpatialQueryFilter};
#[cfg(feature = "ggrs")]
pub use rollback::RollbackPhysicsPlugin;

use super::{
    Angular, CoreRotation, CoreVector, D, Direction, Vector, add_extras, bevy_angular,
    bevy_rotation, core_angular, core_rotation, scaled_inertia, turned_tangent,
};
#[cfg(feature = "mesh")]
use super::{MeshHandle, triangle_forms};
pub use crate::common::*;

fn core_vector(vector: Vector) -> CoreVector {
    vector.to_array().into()
}

fn bevy_vector(vector: CoreVector) -> Vector {
    Vector::from_array(vector.into())
}

/// A refusal of the plugin's own, which reads `subject: field reason`.
fn invalid(subject: &'static str, field: &str, reason: impl Into<String>) -> boxlock::Error {
    boxlock::Error::invalid(boxlock::Subject::Named(subject), field, reason)
}

/// Writes a `with_` method for each of these fields.
macro_rules! setters {
    ($($method:ident: $field:ident: $ty:ty,)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(mut self, $field: $ty) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}
use setters;
