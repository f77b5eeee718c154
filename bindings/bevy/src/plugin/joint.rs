//! The component of a joint.

use bevy::prelude::*;
use boxlock::{JointKind, Pose};

use super::*;

/// Joins two bodies. It may be on any entity, and is in force while both bodies exist.
///
/// It reads as its [`boxlock::Joint`], whose limits, motors and frames can be changed in place.
#[derive(Component, Clone, Copy, Debug, Deref, DerefMut, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// The first body.
    pub body1: Entity,
    /// The second body.
    pub body2: Entity,
    /// All else. Its two entity ids are ignored.
    #[deref]
    pub definition: boxlock::Joint<D>,
}

impl Joint {
    /// A joint of any kind between the origins of two bodies, such as a [`RevoluteJoint`] with a
    /// motor.
    pub fn new(body1: Entity, body2: Entity, kind: impl Into<JointKind<D>>) -> Self {
        Self { body1, body2, definition: boxlock::Joint::new(0, 0, kind) }
    }

    /// Glue.
    pub fn fixed(body1: Entity, body2: Entity) -> Self {
        Self::new(body1, body2, WeldJoint::default())
    }

    /// A hinge about the z axis of its frames.
    pub fn revolute(body1: Entity, body2: Entity) -> Self {
        Self::new(body1, body2, RevoluteJoint::default())
    }

    /// A slider along the x axis of its frames.
    pub fn prismatic(body1: Entity, body2: Entity) -> Self {
        Self::new(body1, body2, PrismaticJoint::default())
    }

    /// A rod of this length.
    pub fn distance(body1: Entity, body2: Entity, length: f32) -> Self {
        Self::new(body1, body2, DistanceJoint::default().length(length))
    }

    /// Sets where it holds each body, in that body's frame. A body's scale does not count.
    #[must_use]
    pub fn with_anchors(mut self, on_body1: Vector, on_body2: Vector) -> Self {
        self.definition = self.anchors(core_vector(on_body1), core_vector(on_body2));
        self
    }

    /// Sets how its axes lie in each body's frame.
    #[must_use]
    pub fn with_rotations(mut self, on_body1: Quat, on_body2: Quat) -> Self {
        self.frame_a = Pose::new(self.frame_a.position, core_rotation(on_body1));
        self.frame_b = Pose::new(self.frame_b.position, core_rotation(on_body2));
        self
    }
}
