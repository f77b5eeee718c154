//! Rotations of the plane and of space.

use std::ops::Mul;

use serde::Serialize;

use super::dimension::{Plain, Widen};
use super::vector::{double, single};
use super::{DVec3, Vec2, Vec3, Vector};

/// What [`Rot2`] and [`Rot3`] have in common, for code written once for both dimensions. Other code
/// need not import it, since both types have these methods as their own.
///
/// The default is the identity, and `a * b` turns by `b` first. A rotation whose length is within
/// 1e-5 of 1 reaches the engine bit for bit. One within 1e-2 is normalised, and any other is
/// refused.
pub trait Rotation: Plain + Widen<[f32; 4]> + Mul<Output = Self> {
    /// The vectors that it turns.
    type Vector: Vector;

    /// Turns a vector.
    fn rotate(self, vector: Self::Vector) -> Self::Vector;

    /// The rotation that undoes this one.
    fn inverse(self) -> Self;

    /// The least rotation that turns one direction into another. They may have any length, and it
    /// is the identity if either is zero.
    fn from_arc(from: Self::Vector, to: Self::Vector) -> Self;

    /// The same rotation with length 1, from which a long chain of products drifts. It is the
    /// identity if this one is zero or not finite.
    fn normalize(self) -> Self;

    /// The angle of the least rotation from this one to another, from 0 to π.
    fn angle_between(self, other: Self) -> f32;

    /// The rotation that is the fraction `t` of the way to `other`, by the shorter way and at a
    /// steady rate. It is exact at 0 and 1, and turns on beyond them.
    fn slerp(self, other: Self, t: f32) -> Self;
}

/// Implements [`Rotation`] by a type's own methods, and adds those that are the same for both.
macro_rules! rotation {
    ($name:ident, $vector:ident) => {
        impl $name {
            /// The same rotation with length 1, from which a long chain of products drifts. It is
            /// the identity if this one is zero or not finite.
            pub fn normalize(self) -> Self {
                normalized(self.widen().map(f64::from))
            }

            /// The angle of the least rotation from this one to another, from 0 to π.
            pub fn angle_between(self, other: Self) -> f32 {
                (self.inverse() * other).angle().abs()
            }

            /// The rotation that is the fraction `t` of the way to `other`, by the shorter way and
            /// at a steady rate. It is exact at 0 and 1, and turns on beyond them.
            pub fn slerp(self, other: Self, t: f32) -> Self {
                if t == 1.0 {
                    other
                } else if t == 0.0 || self == other {
                    self
                } else {
                    (self * (self.inverse() * other).scaled(t)).normalize()
                }
            }
        }

        impl Rotation for $name {
            type Vector = $vector;

            fn rotate(self, vector: $vector) -> $vector {
                self.rotate(vector)
            }

            fn inverse(self) -> Self {
                self.inverse()
            }

            fn from_arc(from: $vector, to: $vector) -> Self {
                Self::from_arc(from, to)
            }

            fn normalize(self) -> Self {
                self.normalize()
            }

            fn angle_between(self, other: Self) -> f32 {
                self.angle_between(other)
            }

            fn slerp(self, other: Self, t: f32) -> Self {
                self.slerp(other, t)
            }
        }
    };
}

rotation!(Rot2, Vec2);
rotation!(Rot3, Vec3);

fn normalized<R: Rotation>(components: [f64; 4]) -> R {
    let length = libm::sqrt(components.iter().map(|c| c * c).sum());
    if !length.is_normal() {
        return R::default();
    }
    R::narrow(components.map(|c| (c / length) as f32))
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

    /// The least rotation that turns one direction into another. They may have any length, and it
    /// is the identity if either is zero.
    pub fn from_arc(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let (from, to) = (double(from.into()), double(to.into()));
        normalized([0.0, 0.0, from.cross(to).z, from.dot(to)])
    }

    /// Turns a vector.
    pub fn rotate(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }

    fn scaled(self, factor: f32) -> Self {
        Self::from_angle(self.angle() * factor)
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

/// The sine and cosine stand where a quaternion about z has its own.
impl Widen<[f32; 4]> for Rot2 {
    #[inline]
    fn widen(self) -> [f32; 4] {
        [0.0, 0.0, self.sin, self.cos]
    }

    #[inline]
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

    /// The rotation about a vector by its length in radians, such as an angular velocity times a
    /// time. Zero gives the identity.
    pub fn from_scaled_axis(vector: impl Into<Vec3>) -> Self {
        let vector = double(vector.into());
        let (sin, w) = libm::sincos(0.5 * vector.length());
        let DVec3 { x, y, z } = vector.normalized().unwrap_or_default() * sin;
        normalized([x, y, z, w])
    }

    /// The least rotation that turns one direction into another. They may have any length, and it
    /// is the identity if either is zero.
    pub fn from_arc(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        let (from, to) = (from.into(), to.into());
        // Between opposite directions, any axis across them is as good as another.
        let axis = double(from).cross(double(to)).normalized();
        let axis = axis.map_or_else(|| from.any_perpendicular(), single);
        Self::from_scaled_axis(axis * from.angle_between(to))
    }

    /// The angle in radians by which it turns about its axis, from 0 to π.
    pub fn angle(self) -> f32 {
        (2.0 * libm::atan2(double(self.vector_part()).length(), self.w.abs().into())) as f32
    }

    /// Its axis, with its [angle](Self::angle) for a length.
    pub fn to_scaled_axis(self) -> Vec3 {
        self.vector_part().normalize() * self.angle().copysign(self.w)
    }

    /// Turns a vector.
    pub fn rotate(self, v: Vec3) -> Vec3 {
        let axis = self.vector_part();
        v + axis.cross(axis.cross(v) + v * self.w) * 2.0
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: self.w }
    }

    fn scaled(self, factor: f32) -> Self {
        Self::from_scaled_axis(self.to_scaled_axis() * factor)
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

impl Widen<[f32; 4]> for Rot3 {
    #[inline]
    fn widen(self) -> [f32; 4] {
        self.into()
    }

    #[inline]
    fn narrow(wide: [f32; 4]) -> Self {
        wide.into()
    }
}
