//! Vectors in the plane and in space.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::dimension::{Plain, Widen};

/// What [`Vec2`] and [`Vec3`] have in common, for code written once for both dimensions.
pub trait Vector:
    Plain
    + Widen<[f32; 3]>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Mul<f32, Output = Self>
{
    /// The dot product.
    fn dot(self, other: Self) -> f32;

    /// The Euclidean length.
    fn length(self) -> f32 {
        libm::sqrtf(self.dot(self))
    }

    /// Builds a vector from three components. A [`Vec2`] drops the third.
    fn from_xyz(xyz: [f32; 3]) -> Self {
        Self::narrow(xyz)
    }

    /// The three components. A [`Vec2`] has zero for the third.
    fn to_xyz(self) -> [f32; 3] {
        self.widen()
    }
}

macro_rules! vector {
    ($(#[$meta:meta])* $name:ident, $len:literal, $first:ident $(, $rest:ident)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        #[repr(C)]
        pub struct $name {
            #[doc = concat!("The ", stringify!($first), " component.")]
            pub $first: f32,
            $(#[doc = concat!("The ", stringify!($rest), " component.")] pub $rest: f32,)*
        }

        impl $name {
            /// The zero vector.
            pub const ZERO: Self = Self { $first: 0.0, $($rest: 0.0),* };

            /// Builds a vector from its components.
            pub const fn new($first: f32, $($rest: f32),*) -> Self {
                Self { $first, $($rest),* }
            }
        }

        impl Vector for $name {
            fn dot(self, other: Self) -> f32 {
                self.$first * other.$first $(+ self.$rest * other.$rest)*
            }
        }

        impl From<[f32; $len]> for $name {
            fn from([$first, $($rest),*]: [f32; $len]) -> Self {
                Self { $first, $($rest),* }
            }
        }

        impl From<$name> for [f32; $len] {
            fn from(v: $name) -> Self {
                [v.$first, $(v.$rest),*]
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self::new(self.$first + other.$first, $(self.$rest + other.$rest),*)
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self::new(self.$first - other.$first, $(self.$rest - other.$rest),*)
            }
        }

        impl Neg for $name {
            type Output = Self;
            /// Subtracts from zero, so that a zero component does not turn into `-0.0`.
            fn neg(self) -> Self {
                Self::ZERO - self
            }
        }

        impl Mul<f32> for $name {
            type Output = Self;
            fn mul(self, scale: f32) -> Self {
                Self::new(self.$first * scale, $(self.$rest * scale),*)
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

vector! {
    /// A point or direction in the plane.
    Vec2, 2, x, y
}

vector! {
    /// A point or direction in space.
    Vec3, 3, x, y, z
}

impl Vec3 {
    /// The right-handed cross product.
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }
}

impl Widen<[f32; 3]> for Vec2 {
    fn widen(self) -> [f32; 3] {
        [self.x, self.y, 0.0]
    }

    fn narrow([x, y, _]: [f32; 3]) -> Self {
        Self { x, y }
    }
}

impl Widen<[f32; 3]> for Vec3 {
    fn widen(self) -> [f32; 3] {
        self.into()
    }

    fn narrow(xyz: [f32; 3]) -> Self {
        xyz.into()
    }
}
