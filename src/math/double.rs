//! The `f64` vectors, matrices and frames of [`rig`](crate::rig) and [`ground`](crate::ground).
//!
//! Every operation is plain IEEE arithmetic or `libm`, so it gives the same bits everywhere.

use std::f64::consts::TAU;
use std::ops::{Add, Div, Mul, Neg, Sub};

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident, $n:literal, $first:ident $(, $rest:ident)+) => {
        vector!(@all $(#[$doc])* $name, $n, $first $(, $rest)+);

        impl $name {
            /// The dot product.
            pub fn dot(self, other: Self) -> f64 {
                self.$first * other.$first $(+ self.$rest * other.$rest)+
            }
        }
    };
    (@all $(#[$doc:meta])* $name:ident, $n:literal, $($c:ident),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[repr(C)]
        pub struct $name {
            $(#[doc = concat!("The ", stringify!($c), " component.")] pub $c: f64,)+
        }

        impl $name {
            /// The zero vector.
            pub const ZERO: Self = Self { $($c: 0.0),+ };

            /// A vector from its components.
            pub const fn new($($c: f64),+) -> Self {
                Self { $($c),+ }
            }

            /// The Euclidean length, with no overflow or underflow on the way to it.
            pub fn length(self) -> f64 {
                let squared = self.dot(self);
                if squared.is_normal() {
                    return libm::sqrt(squared);
                }
                [$(self.$c),+].into_iter().fold(0.0, libm::hypot)
            }

            /// The unit vector in this direction, or `None` for zero or a non-finite vector.
            pub fn normalized(self) -> Option<Self> {
                // The square of a very long or very short vector does not fit an `f64`.
                let scaled = if self.dot(self).is_normal() {
                    self
                } else {
                    self / [$(self.$c.abs()),+].into_iter().fold(0.0, f64::max)
                };
                Some(scaled / scaled.length()).filter(|unit| unit.is_finite())
            }

            /// Whether no component is infinite or NaN.
            pub fn is_finite(self) -> bool {
                $(self.$c.is_finite())&&+
            }
        }

        impl From<[f64; $n]> for $name {
            fn from([$($c),+]: [f64; $n]) -> Self {
                Self { $($c),+ }
            }
        }

        impl From<$name> for [f64; $n] {
            fn from(v: $name) -> Self {
                [$(v.$c),+]
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self { $($c: self.$c + other.$c),+ }
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self { $($c: self.$c - other.$c),+ }
            }
        }

        impl Neg for $name {
            type Output = Self;
            fn neg(self) -> Self {
                Self { $($c: -self.$c),+ }
            }
        }

        impl Mul<f64> for $name {
            type Output = Self;
            fn mul(self, scale: f64) -> Self {
                Self { $($c: self.$c * scale),+ }
            }
        }

        impl Div<f64> for $name {
            type Output = Self;
            fn div(self, divisor: f64) -> Self {
                Self { $($c: self.$c / divisor),+ }
            }
        }
    };
}

vector! {
    /// A point or direction in the plane, in `f64`.
    DVec2, 2, x, y
}

vector! {
    /// A point or direction in space, in `f64`.
    DVec3, 3, x, y, z
}

impl DVec2 {
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0);
    /// The unit vector along y.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// The unit vector `turns` counter-clockwise from x. Quarter turns are exact.
    pub fn from_turns(turns: f64) -> Self {
        // Both subtractions are exact, so the millionth revolution is as precise as the first.
        let fraction = turns - libm::round(turns);
        let quarters = libm::round(4.0 * fraction);
        let (sin, cos) = libm::sincos(TAU * (fraction - quarters / 4.0));
        match quarters as i32 {
            0 => Self::new(cos, sin),
            1 => Self::new(-sin, cos),
            -1 => Self::new(sin, -cos),
            _ => Self::new(-cos, -sin),
        }
    }

    /// This vector after a quarter turn counter-clockwise.
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The vector in space with this x and y.
    pub const fn extend(self, z: f64) -> DVec3 {
        DVec3::new(self.x, self.y, z)
    }

    /// This vector turned by the rotation that takes x to the unit vector `direction`.
    pub(crate) fn rotated(self, direction: Self) -> Self {
        direction * self.x + direction.perp() * self.y
    }
}

impl DVec3 {
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector along y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// The right-handed cross product.
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The x and y components.
    pub const fn truncate(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }
}

/// A 3 × 3 matrix of `f64`, stored by column. As a rotation it takes local directions to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct DMat3 {
    /// The first column: where x goes.
    pub x_axis: DVec3,
    /// The second column: where y goes.
    pub y_axis: DVec3,
    /// The third column: where z goes.
    pub z_axis: DVec3,
}

impl DMat3 {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::from_columns(DVec3::X, DVec3::Y, DVec3::Z);

    /// A matrix from its columns.
    pub const fn from_columns(x_axis: DVec3, y_axis: DVec3, z_axis: DVec3) -> Self {
        Self { x_axis, y_axis, z_axis }
    }

    /// A right-handed rotation by `angle` radians. `axis` must have length 1.
    pub fn from_axis_angle(axis: impl Into<DVec3>, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self::about(axis.into(), DVec2::new(cos, sin))
    }

    /// A right-handed rotation by `turns` revolutions. `axis` must have length 1.
    pub fn from_axis_turns(axis: impl Into<DVec3>, turns: f64) -> Self {
        Self::about(axis.into(), DVec2::from_turns(turns))
    }

    /// The rotation of the quaternion `[x, y, z, w]`, which need not have length 1 but must not be
    /// zero.
    pub fn from_quaternion([x, y, z, w]: [f64; 4]) -> Self {
        let v = DVec3::new(x, y, z);
        let scale = 2.0 / (v.dot(v) + w * w);
        Self::from_map(|e| e + v.cross(v.cross(e) + e * w) * scale)
    }

    /// The unit quaternion `[x, y, z, w]` of this matrix, which must be a rotation.
    pub fn to_quaternion(self) -> [f64; 4] {
        let Self { x_axis: x, y_axis: y, z_axis: z } = self;
        // Row i is the quaternion times 4 times its component i. The one with the largest diagonal
        // entry has lost the fewest digits.
        let rows = [
            [1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
            [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
            [x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
            [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z],
        ];
        let best = (0..3).fold(3, |best, i| if rows[i][i] > rows[best][best] { i } else { best });
        let length = libm::sqrt(rows[best].iter().map(|c| c * c).sum());
        rows[best].map(|c| c / length)
    }

    /// The matrix of a linear map.
    pub(crate) fn from_map(map: impl Fn(DVec3) -> DVec3) -> Self {
        Self::from_columns(map(DVec3::X), map(DVec3::Y), map(DVec3::Z))
    }

    /// Rodrigues' formula, in the form that leaves a coordinate axis exactly where it was.
    fn about(axis: DVec3, DVec2 { x: cos, y: sin }: DVec2) -> Self {
        Self::from_map(|e| {
            let along = axis * axis.dot(e);
            along + (e - along) * cos + axis.cross(e) * sin
        })
    }

    /// The transpose, which for a rotation is its inverse.
    pub fn transpose(self) -> Self {
        Self::from_map(|e| DVec3::new(self.x_axis.dot(e), self.y_axis.dot(e), self.z_axis.dot(e)))
    }
}

impl Default for DMat3 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul<DVec3> for DMat3 {
    type Output = DVec3;
    fn mul(self, v: DVec3) -> DVec3 {
        self.x_axis * v.x + self.y_axis * v.y + self.z_axis * v.z
    }
}

impl Mul for DMat3 {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::from_columns(self * other.x_axis, self * other.y_axis, self * other.z_axis)
    }
}

/// A position and a rotation in the plane, in `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct DFrame2 {
    /// Where the local origin lies.
    pub position: DVec2,
    /// Where local x points: the cosine and sine of the rotation.
    pub direction: DVec2,
}

impl DFrame2 {
    /// The frame of the world itself.
    pub const IDENTITY: Self = Self { position: DVec2::ZERO, direction: DVec2::X };

    /// Where a local point lies in the world.
    pub fn point(&self, local: impl Into<DVec2>) -> DVec2 {
        self.position + local.into().rotated(self.direction)
    }
}

impl Default for DFrame2 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A position and a rotation in space, in `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct DFrame3 {
    /// Where the local origin lies.
    pub position: DVec3,
    /// From local directions to the world's.
    pub rotation: DMat3,
}

impl DFrame3 {
    /// The frame of the world itself.
    pub const IDENTITY: Self = Self { position: DVec3::ZERO, rotation: DMat3::IDENTITY };

    /// A frame from its position and rotation.
    pub fn new(position: impl Into<DVec3>, rotation: DMat3) -> Self {
        Self { position: position.into(), rotation }
    }

    /// Where a local point lies in the world.
    pub fn point(&self, local: impl Into<DVec3>) -> DVec3 {
        self.position + self.rotation * local.into()
    }
}

/// `outer * inner` is the world frame of `inner`, which is given within `outer`.
impl Mul for DFrame3 {
    type Output = Self;
    fn mul(self, inner: Self) -> Self {
        Self { position: self.point(inner.position), rotation: self.rotation * inner.rotation }
    }
}
