//! A position and a rotation together.

use std::ops::Mul;

use serde::{Deserialize, Serialize};

use super::{DFrame3, DMat3, DVec2, DVec3, Dimension, Rotation, Vector, Widen, norm};

/// A position and a rotation. The default is the identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", default, deny_unknown_fields)]
pub struct Pose<D: Dimension> {
    /// Where the origin is, in metres.
    pub position: D::Vector,
    /// How the axes lie.
    pub rotation: D::Rotation,
}

impl<D: Dimension> Pose<D> {
    /// A pose with both parts given.
    pub fn new(position: impl Into<D::Vector>, rotation: impl Into<D::Rotation>) -> Self {
        Self { position: position.into(), rotation: rotation.into() }
    }

    /// A pose with no rotation.
    pub fn at(position: impl Into<D::Vector>) -> Self {
        Self { position: position.into(), rotation: Default::default() }
    }

    /// Where a point of this frame lies in the outer one.
    pub fn point(self, local: impl Into<D::Vector>) -> D::Vector {
        self.rotation.rotate(local.into()) + self.position
    }

    /// Where a point of the outer frame lies in this one.
    pub fn local_point(self, point: impl Into<D::Vector>) -> D::Vector {
        self.rotation.inverse().rotate(point.into() - self.position)
    }

    /// The pose of the outer frame within this one.
    pub fn inverse(self) -> Self {
        Self::new(self.local_point(D::Vector::default()), self.rotation.inverse())
    }

    /// The pose that is the fraction `t` of the way to `other`: its origin moves in a line, and it
    /// turns by the shorter way. It is exact at 0 and 1.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self::new(self.position.lerp(other.position, t), self.rotation.slerp(other.rotation, t))
    }

    /// The same pose in `f64`, as [`rig`](crate::rig) and [`ground`](crate::ground) take it. The
    /// plane is z = 0.
    pub fn to_frame(self) -> DFrame3 {
        let quaternion @ [_, _, sin, cos] = self.rotation.widen().map(f64::from);
        let rotation = if D::N == 2 {
            let x = DVec2::new(cos, sin) / norm(self.rotation);
            DMat3::from_columns(x.extend(0.0), x.perp().extend(0.0), DVec3::Z)
        } else {
            DMat3::from_quaternion(quaternion)
        };
        DFrame3::new(self.position.widen().map(f64::from), rotation)
    }

    /// The pose nearest to a frame. In 2D the frame must turn about z alone, and its z is dropped.
    pub fn from_frame(frame: DFrame3) -> Self {
        let x = frame.rotation.x_axis;
        let rotation =
            if D::N == 2 { [0.0, 0.0, x.y, x.x] } else { frame.rotation.to_quaternion() };
        Self {
            position: Widen::narrow(<[f64; 3]>::from(frame.position).map(|c| c as f32)),
            rotation: Widen::narrow(rotation.map(|c| c as f32)),
        }
    }
}

/// `outer * inner` is the pose in the world of `inner`, which is given within `outer`.
impl<D: Dimension> Mul for Pose<D> {
    type Output = Self;
    fn mul(self, inner: Self) -> Self {
        Self { position: self.point(inner.position), rotation: self.rotation * inner.rotation }
    }
}
