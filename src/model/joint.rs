//! Joints: their definitions, changes to them, and their states.

use serde::{Deserialize, Serialize};

use super::{JointKind, defaults, overwrite, setters};
use crate::math::{Dimension, Pose};

/// The definition of a joint, which holds a frame on one body to a frame on another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct Joint<D: Dimension> {
    /// The first body.
    pub entity_a: u64,
    /// The second body.
    pub entity_b: u64,
    /// What it allows and what drives it.
    pub kind: JointKind<D>,
    /// The joint's frame, in that of the first body.
    #[serde(default)]
    pub frame_a: Pose<D>,
    /// The joint's frame, in that of the second body.
    #[serde(default)]
    pub frame_b: Pose<D>,
    /// Whether the two bodies still collide with each other.
    #[serde(default)]
    pub collide_connected: bool,
    /// The stiffness of the rigid parts, in hertz. The default is 60.
    #[serde(default = "defaults::constraint_hertz")]
    pub constraint_hertz: f32,
    /// The damping of the rigid parts, where 1 is critical. The default is 2.
    #[serde(default = "defaults::constraint_damping_ratio")]
    pub constraint_damping_ratio: f32,
    /// Each step whose reaction force reaches this, in newtons, reports an event. The default,
    /// `f32::MAX`, is never.
    #[serde(default = "defaults::unlimited")]
    pub force_threshold: f32,
    /// The same for the reaction torque, in N·m.
    #[serde(default = "defaults::unlimited")]
    pub torque_threshold: f32,
}

impl<D: Dimension> Joint<D> {
    /// A joint between the origins of two bodies.
    pub fn new(entity_a: u64, entity_b: u64, kind: impl Into<JointKind<D>>) -> Self {
        Self {
            entity_a,
            entity_b,
            kind: kind.into(),
            frame_a: Pose::default(),
            frame_b: Pose::default(),
            collide_connected: false,
            constraint_hertz: defaults::constraint_hertz(),
            constraint_damping_ratio: defaults::constraint_damping_ratio(),
            force_threshold: f32::MAX,
            torque_threshold: f32::MAX,
        }
    }

    /// Sets the positions of the two frames, each in its own body's frame.
    #[must_use]
    pub fn anchors(mut self, on_a: impl Into<D::Vector>, on_b: impl Into<D::Vector>) -> Self {
        (self.frame_a.position, self.frame_b.position) = (on_a.into(), on_b.into());
        self
    }

    setters! {
        frame_a: Pose<D>,
        frame_b: Pose<D>,
        collide_connected: bool,
        constraint_hertz: f32,
        constraint_damping_ratio: f32,
        force_threshold: f32,
        torque_threshold: f32,
    }
}

/// Settings of a [`Joint`] to change. What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct JointChange<D: Dimension> {
    /// Replaces the limits, springs and motors as a whole. The kind itself must stay the same.
    pub kind: Option<JointKind<D>>,
    /// See [`Joint::frame_a`](field@Joint::frame_a).
    pub frame_a: Option<Pose<D>>,
    /// See [`Joint::frame_b`](field@Joint::frame_b).
    pub frame_b: Option<Pose<D>>,
    /// See [`Joint::collide_connected`](field@Joint::collide_connected).
    pub collide_connected: Option<bool>,
    /// See [`Joint::constraint_hertz`](field@Joint::constraint_hertz).
    pub constraint_hertz: Option<f32>,
    /// See [`Joint::constraint_damping_ratio`](field@Joint::constraint_damping_ratio).
    pub constraint_damping_ratio: Option<f32>,
    /// See [`Joint::force_threshold`](field@Joint::force_threshold).
    pub force_threshold: Option<f32>,
    /// See [`Joint::torque_threshold`](field@Joint::torque_threshold).
    pub torque_threshold: Option<f32>,
}

impl<D: Dimension> JointChange<D> {
    setters! {
        kind: some into JointKind<D>,
        frame_a: some Pose<D>,
        frame_b: some Pose<D>,
        collide_connected: some bool,
        constraint_hertz: some f32,
        constraint_damping_ratio: some f32,
        force_threshold: some f32,
        torque_threshold: some f32,
    }

    pub(crate) fn apply_to(&self, joint: &mut Joint<D>) {
        overwrite!(joint, self; kind, frame_a, frame_b, collide_connected, constraint_hertz);
        overwrite!(joint, self; constraint_damping_ratio, force_threshold, torque_threshold);
    }
}

/// How a joint stands, and what it bore in the last step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct JointState<D: Dimension> {
    /// The force on the second body, in newtons.
    pub force: D::Vector,
    /// The torque on the second body about its frame, in N·m. A 3D wheel gives its motor's alone.
    pub torque: D::Angular,
    /// In radians: a revolute joint's angle, a spherical one's twist or a 3D wheel's steering.
    /// Otherwise 0.
    pub angle: f32,
    /// In metres: a prismatic joint's travel or a distance joint's length. Otherwise 0.
    pub translation: f32,
}
