//! Rotations and poses.

use std::ops::Mul;

use serde::{Deserialize, Serialize};

use super::dimension::{Plain, Widen};
use super::{DFrame3, DMat3, DVec2, DVec3, Dimension, Vec2, Vec3, Vector};

/// What [`Rot2`] and [`Rot3`] have in common. The default is the identity, and `a * b` turns by
/// `b` first.
///
/// A rotation whose length is within 1e-5 of 1 reaches the engine bit for bit. One within 1e-2 is
/// normalised, and any other is refused.
pub trait Rotation: Plain + Widen<[f32; 4]> + Mul<Output = Self> {
    /// The vectors that it turns.
    type Vector: Vector;

    /// Turns a vector.
    fn rotate(self, vector: Self::Vector) -> Self::Vector;

    /// The rotation that undoes this one.
    fn inverse(self) -> Self;
}

/// The length of a rotation's components, which should be 1.
pub(crate) fn norm(rotation: impl Rotation) -> f64 {
    libm::sqrt(rotation.widen().iter().map(|&c| f64::from(c) * f64::from(c)).sum())
}

/// The rotation that the engine is given for this one.
pub(crate) fn unit<R: Rotation>(rotation: R) -> R {
    let length = norm(rotation);
    if (length - 1.0).abs() <= 1e-5 {
        return rotation;
    }
    R::narrow(rotation.widen().map(|c| (f64::from(c) / length) as f32))
}

/// A rotation of the plane, counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[repr(C)]
pub struct Rot2 {
    /// The cosine of the angle.
    pub cos: f32,
    /// The sine of the angle.
    pub sin: f32,
}

impl Rot2 {
    /// No rotation.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// The rotation by an angle in radians, with the same bits on every machine.
    pub fn from_angle(angle: f32) -> Self {
        Self { cos: libm::cosf(angle), sin: libm::sinf(angle) }
    }

    /// The angle in radians, from −π to π.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.sin, self.cos)
    }
}

impl Default for Rot2 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<f32> for Rot2 {
    fn from(angle: f32) -> Self {
        Self::from_angle(angle)
    }
}

impl Mul for Rot2 {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let Vec2 { x: cos, y: sin } = self.rotate(Vec2::new(other.cos, other.sin));
        Self { cos, sin }
    }
}

impl Rotation for Rot2 {
    type Vector = Vec2;

    fn rotate(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }
}

/// The sine and cosine stand where a quaternion about z has its own.
impl Widen<[f32; 4]> for Rot2 {
    fn widen(self) -> [f32; 4] {
        [0.0, 0.0, self.sin, self.cos]
    }

    fn narrow([_, _, sin, cos]: [f32; 4]) -> Self {
        Self { cos, sin }
    }
}

/// A rotation of space, as a unit quaternion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[repr(C)]
pub struct Rot3 {
    /// The x component of the vector part.
    pub x: f32,
    /// The y component of the vector part.
    pub y: f32,
    /// The z component of the vector part.
    pub z: f32,
    /// The scalar part.
    pub w: f32,
}

impl Rot3 {
    /// No rotation.
    pub const IDENTITY: Self = Self { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };

    /// The right-handed rotation by an angle in radians, with the same bits on every machine.
    ///
    /// The axis may have any length but zero, which gives a rotation that sessions refuse.
    pub fn from_axis_angle(axis: impl Into<Vec3>, angle: f32) -> Self {
        let axis = axis.into().widen().map(f64::from);
        let length = libm::sqrt(axis.iter().map(|c| c * c).sum());
        let sin = libm::sinf(0.5 * angle);
        let [x, y, z] = axis.map(|c| (c / length) as f32 * sin);
        Self { x, y, z, w: libm::cosf(0.5 * angle) }
    }

    /// The rotation about +y that turns +z to face `(dx, 0, dy)`: a heading in a
    /// [planar world](crate::planar).
    pub fn from_heading(heading: impl Into<Vec2>) -> Self {
        let heading = heading.into();
        Self::from_axis_angle([0.0, 1.0, 0.0], libm::atan2f(heading.x, heading.y))
    }

    fn vector_part(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl Default for Rot3 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<[f32; 4]> for Rot3 {
    fn from([x, y, z, w]: [f32; 4]) -> Self {
        Self { x, y, z, w }
    }
}

impl From<Rot3> for [f32; 4] {
    fn from(q: Rot3) -> Self {
        [q.x, q.y, q.z, q.w]
    }
}

impl Mul for Rot3 {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.vector_part(), other.vector_part());
        let Vec3 { x, y, z } = a.cross(b) + b * self.w + a * other.w;
        Self { x, y, z, w: self.w * other.w - a.dot(b) }
    }
}

impl Rotation for Rot3 {
    type Vector = Vec3;

    fn rotate(self, v: Vec3) -> Vec3 {
        let axis = self.vector_part();
        v + axis.cross(axis.cross(v) + v * self.w) * 2.0
    }

    fn inverse(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: self.w }
    }
}

impl Widen<[f32; 4]> for Rot3 {
    fn widen(self) -> [f32; 4] {
        self.into()
    }

    fn narrow(wide: [f32; 4]) -> Self {
        wide.into()
    }
}

/// A position and a rotation. The default is the identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
