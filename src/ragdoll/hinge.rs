//! A bone's joint, in turns about any axis, as the engines' revolute joint, in radians about z.

use std::f64::consts::TAU;

use crate::math::{DFrame3, DMat3, DVec3, Dimension, Pose};
use crate::model::limits::MAX_JOINT_ANGLE;
use crate::model::{Joint, Limit, RevoluteJoint};
use crate::rig::Bone;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hinge {
    /// Takes z to the bone's axis.
    pub(super) upright: DMat3,
    /// The value at which the engine's angle is 0. Its angles wrap at ±π, and this keeps the wrap
    /// as far from both limits as it can be.
    pub(super) middle: f64,
    /// How many turns the joint may go each way from there, or `None` if it turns freely.
    pub(super) reach: Option<f64>,
}

impl Hinge {
    pub(super) fn new(bone: &Bone) -> Self {
        // Every axis of an admissible rig has a direction.
        let z = bone.axis.normalized().unwrap_or(DVec3::Z);
        let across = if z.y.abs() < 0.9 { DVec3::Y } else { DVec3::Z };
        let x = across.cross(z).normalized().unwrap_or(DVec3::X);
        let upright = DMat3::from_columns(x, z.cross(x), z);

        // Limits such as 0.4 and 1.4 are a full turn, though their difference rounds below 1.
        let span = bone.upper - bone.lower;
        if span >= 1.0 - 1e-9 {
            let middle = 0f64.max(bone.lower + 0.5).min(bone.upper - 0.5);
            return Self { upright, middle, reach: None };
        }
        let reach = (span / 2.0).min(f64::from(MAX_JOINT_ANGLE) / TAU);
        Self { upright, middle: bone.lower + span / 2.0, reach: Some(reach) }
    }

    /// The joint with nothing driving it. `base` is the bone's frame at value 0, in its parent's.
    pub(super) fn joint<D: Dimension>(&self, parent: u64, child: u64, base: DFrame3) -> Joint<D> {
        Joint::new(parent, child, self.limp())
            .frame_a(Pose::from_frame(base * DFrame3::new(DVec3::ZERO, self.upright)))
            .frame_b(self.child_frame(self.middle))
    }

    pub(super) fn limp(&self) -> RevoluteJoint {
        let limit = self.reach.map(radians).map(|reach| Limit::new(-reach, reach));
        RevoluteJoint { limit, ..RevoluteJoint::default() }
    }

    /// The frame on the child that makes the engine's angle 0 at this value.
    pub(super) fn child_frame<D: Dimension>(&self, value: f64) -> Pose<D> {
        let rotation = self.upright * DMat3::from_axis_turns(DVec3::Z, -value);
        Pose::from_frame(DFrame3::new(DVec3::ZERO, rotation))
    }

    /// The value, given the world rotations of the joint's frame on the parent and of the child.
    pub(super) fn value(&self, base: DMat3, child: DMat3) -> f64 {
        // The twist about z, which stays well defined when a load has bent the axis a little.
        let DMat3 { x_axis: x, y_axis: y, .. } = base.transpose() * child * self.upright;
        self.nearest(libm::atan2(x.y - y.x, x.x + y.y) / TAU)
    }

    /// The value with the same rotation that is nearest to the middle.
    pub(super) fn nearest(&self, turns: f64) -> f64 {
        turns + libm::round(self.middle - turns)
    }

    /// How unlikely a value is: by its distance from the middle, and far more so past a limit.
    pub(super) fn strain(&self, value: f64) -> f64 {
        let distance = (value - self.middle).abs();
        distance + 100.0 * (distance - self.reach.unwrap_or(0.5)).max(0.0)
    }

    pub(super) fn axis(&self) -> DVec3 {
        self.upright.z_axis
    }

    pub(super) fn rotation(&self, value: f64) -> DMat3 {
        DMat3::from_axis_turns(self.axis(), value)
    }
}

pub(super) fn radians(turns: f64) -> f32 {
    (turns * TAU) as f32
}
