//! A contact with the ground, followed to other poses.

use super::error::Check;
use super::support::Rim;
use super::{GroundError, GroundSupport};
use crate::math::{DFrame3, DMat3, DVec3};

/// One point by which a body meets the ground, from [`Ground::contacts`](super::Ground::contacts).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundContact {
    /// The index of the collider that touches.
    pub collider: usize,
    /// Midway between the support point and the plane, in the world.
    pub point: DVec3,
    /// The ground's up.
    pub normal: DVec3,
    /// How far the support point is below the plane; negative for a gap within the margin.
    pub depth: f64,
    /// How the support point is attached to the body.
    pub support: GroundSupport,
    /// The point on the body's surface, in the world.
    pub support_point: DVec3,
    /// What the support point is measured from, in the body's frame: the corner or vertex itself,
    /// or the centre of the sphere or cap.
    pub material_point: DVec3,
    /// The collider's z in the body's frame. A rim is rebuilt from it.
    pub(crate) body_axis: DVec3,
}

impl GroundContact {
    /// Where the same support point lies when the body is at `pose`.
    ///
    /// A rim point is found anew from the cylinder's axis at that pose. If that axis is upright, it
    /// keeps the offset it had at detection.
    ///
    /// # Errors
    /// The pose is not finite, or its matrix is not a rotation.
    pub fn support_point_at(&self, pose: &DFrame3) -> Result<DVec3, GroundError> {
        Check(None).frame(pose)?;
        let offset = self.rim_at(pose).map_or(self.support.world_offset(), |(_, offset)| offset);
        Ok(pose.point(self.material_point) + offset)
    }

    /// The derivative of [`support_point_at`](Self::support_point_at), in closed form.
    ///
    /// For a rim it grows as the cotangent of the tilt, since near upright a small turn sends the
    /// lowest point far round the rim.
    ///
    /// # Errors
    /// The pose is not finite, or its matrix is not a rotation.
    pub fn jacobian_at(&self, pose: &DFrame3) -> Result<SupportJacobian, GroundError> {
        Check(None).frame(pose)?;
        let arm = pose.rotation * self.material_point;
        let rim = self.rim_at(pose);
        let rotation = DMat3::from_map(|spin| match &rim {
            Some((rim, offset)) => spin.cross(arm) + rim.angular_velocity(spin).cross(*offset),
            None => spin.cross(arm),
        });
        Ok(SupportJacobian { translation: DMat3::IDENTITY, rotation })
    }

    /// The rim and the offset on it, if this is a rim point and the cylinder is tilted at `pose`.
    fn rim_at(&self, pose: &DFrame3) -> Option<(Rim, DVec3)> {
        let GroundSupport::CylinderRim { radius, quarter_turns, .. } = self.support else {
            return None;
        };
        let rim = Rim::new(pose.rotation * self.body_axis, self.normal)?;
        let offset = rim.direction(quarter_turns) * radius;
        Some((rim, offset))
    }
}

/// The 3 × 6 derivative of a support point with respect to its body's pose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SupportJacobian {
    /// With respect to the body's position. It is the identity for every kind of support.
    pub translation: DMat3,
    /// With respect to a small turn about the body's position: column `i` is per radian about the
    /// world's axis `i`. For turns about the body's own axes, multiply by its rotation on the right.
    pub rotation: DMat3,
}

impl SupportJacobian {
    /// The support point's velocity, given the body's linear and angular velocity in the world.
    pub fn velocity(&self, linear: impl Into<DVec3>, angular: impl Into<DVec3>) -> DVec3 {
        self.translation * linear.into() + self.rotation * angular.into()
    }
}
