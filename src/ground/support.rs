//! The three ways a support point is attached, and the geometry of a rim.

use crate::math::DVec3;

/// How a support point is attached to its body, which decides how it moves with the pose.
///
/// The support point is always a material point of the body plus a
/// [`world_offset`](Self::world_offset).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GroundSupport {
    /// Fixed in the body: a corner, a vertex, or a rim point of an upright cylinder.
    Material,
    /// A constant world vector from the centre of a sphere or of a capsule's cap. Spin about that
    /// centre does not move it.
    WorldOffset(DVec3),
    /// On the rim of a tilted cylinder, measured from the centre of the cap. Spin about the axis
    /// does not move it, and tilting the axis slides it round the rim.
    CylinderRim {
        /// The cylinder's world axis when the contact was found.
        axis: DVec3,
        /// The cylinder's radius.
        radius: f64,
        /// Which [`rim_direction`](super::Ground::rim_direction), 0 to 3. 0 is the lowest point.
        quarter_turns: u8,
        /// The radius times that direction, when the contact was found.
        offset: DVec3,
    },
}

impl GroundSupport {
    /// From the material point to the support point, in the world, at the pose of detection.
    pub fn world_offset(&self) -> DVec3 {
        match *self {
            Self::Material => DVec3::ZERO,
            Self::WorldOffset(offset) | Self::CylinderRim { offset, .. } => offset,
        }
    }
}

/// The rim of a cylinder that is tilted enough to have a lowest point.
pub(super) struct Rim {
    axis: DVec3,
    downhill: DVec3,
    /// The cotangent of the angle between the axis and up.
    steepness: f64,
}

impl Rim {
    /// A cylinder is upright when the sine of its tilt is at most this.
    const UPRIGHT: f64 = 1e-9;

    /// `None` for an upright cylinder. Both arguments have length 1.
    pub(super) fn new(axis: DVec3, up: DVec3) -> Option<Self> {
        // Two cross products, where projecting up off the axis would compute 1 − cos², which is
        // all rounding for a cylinder near upright.
        let level = axis.cross(up);
        let sin_tilt = level.length();
        if sin_tilt <= Self::UPRIGHT {
            return None;
        }
        let downhill = axis.cross(level).normalized()?;
        Some(Self { axis, downhill, steepness: axis.dot(up) / sin_tilt })
    }

    pub(super) fn direction(&self, quarter_turns: u8) -> DVec3 {
        match quarter_turns % 4 {
            0 => self.downhill,
            1 => self.axis.cross(self.downhill),
            2 => -self.downhill,
            _ => -self.axis.cross(self.downhill),
        }
    }

    /// The angular velocity of the rim directions when the body's is `spin`.
    ///
    /// They tilt with the axis, but ignore the body's spin about it. In its place they turn about
    /// the axis just enough to stay downhill, which is the faster the nearer it is to upright.
    pub(super) fn angular_velocity(&self, spin: DVec3) -> DVec3 {
        spin - self.axis * (self.axis.dot(spin) + self.steepness * self.downhill.dot(spin))
    }
}
