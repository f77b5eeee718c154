//! The components of a body that depend on the dimension.

use bevy::prelude::*;
use boxlock::BodyKind;

use super::{Angular, Vector};

/// Makes an entity a body, whose [`Transform`] follows the simulation. To set that teleports it.
///
/// Its colliders are its own and those of its descendants. To change its kind, insert another.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
#[require(Transform, LinearVelocity, AngularVelocity)]
pub enum RigidBody {
    /// Forces, contacts and joints move it.
    #[default]
    Dynamic,
    /// Only its velocity moves it.
    Kinematic,
    /// Only a teleport moves it.
    Static,
}

impl From<RigidBody> for BodyKind {
    fn from(body: RigidBody) -> Self {
        match body {
            RigidBody::Dynamic => Self::Dynamic,
            RigidBody::Kinematic => Self::Kinematic,
            RigidBody::Static => Self::Static,
        }
    }
}

/// The velocity of a body's centre of mass, in m/s. It follows the simulation, and can be set.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq)]
pub struct LinearVelocity(pub Vector);

/// A body's spin, in rad/s. It follows the simulation, and can be set.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq)]
pub struct AngularVelocity(pub Angular);

/// A body's centre of mass in its own frame, in place of that of its colliders.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq)]
pub struct CenterOfMass(pub Vector);

/// Gravity, in m/s². To change it wakes every body.
#[derive(Resource, Clone, Copy, Debug, Deref, DerefMut, PartialEq)]
pub struct Gravity(pub Vector);
