//! Vectors in the plane and in space.

use std::array;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::DVec3;
use super::dimension::{Plain, Widen};

/// In `f64` no product of two components overflows or underflows.
pub(super) fn double(vector: impl Vector) -> DVec3 {
    vector.widen().map(f64::from).into()
}

pub(super) fn single<V: Vector>(vector: DVec3) -> V {
    V::narrow(<[f64; 3]>::from(vector).map(|c| c as f32))
}

fn zip<V: Vector>(a: V, b: V, combine: impl Fn(f32, f32) -> f32) -> V {
    let (a, b) = (a.widen(), b.widen());
    V::narrow(array::from_fn(|i| combine(a[i], b[i])))
}

/// Declares [`Vector`] with these methods, and gives them to [`Vec2`] and [`Vec3`] as their own too.
macro_rules! shared_methods {
    ($($(#[$doc:meta])* fn $name:ident $parameters:tt -> $output:ty $body:block)*) => {
        /// What [`Vec2`] and [`Vec3`] have in common, for code written once for both dimensions.
        /// Other code need not import it, since both types have these methods as their own.
        pub trait Vector:
            Plain
            + Widen<[f32; 3]>
            + Add<Output = Self>
            + Sub<Output = Self>
            + Neg<Output = Self>
            + Mul<f32, Output = Self>
            + Div<f32, Output = Self>
            + AddAssign
            + SubAssign
            + MulAssign<f32>
            + DivAssign<f32>
        {
            /// The dot product.
            fn dot(self, other: Self) -> f32;

            $($(#[$doc])* fn $name $parameters -> $output $body)*
        }

        impl Vec2 {
            $($(#[$doc])* #[inline] pub fn $name $parameters -> $output $body)*
        }

        impl Vec3 {
            $($(#[$doc])* #[inline] pub fn $name $parameters -> $output $body)*
        }
    };
}

shared_methods! {
    /// Builds a vector from three components. A [`Vec2`] drops the third.
    fn from_xyz(xyz: [f32; 3]) -> Self {
        Self::narrow(xyz)
    }

    /// The three components. A [`Vec2`] has zero for the third.
    fn to_xyz(self) -> [f32; 3] {
        self.widen()
    }

    /// The vector with this value for every component.
    fn splat(value: f32) -> Self {
        Self::narrow([value; 3])
    }

    /// Whether no component is infinite or NaN.
    fn is_finite(self) -> bool {
        self.widen().iter().all(|c| c.is_finite())
    }

    /// The Euclidean length.
    fn length(self) -> f32 {
        libm::sqrtf(self.dot(self))
    }

    /// The square of the length.
    fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// How far one point is from another.
    fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    /// The unit vector in this direction, or zero if it has none.
    fn normalize(self) -> Self {
        self.try_normalize().unwrap_or_default()
    }

    /// The unit vector in this direction, or `None` if it is zero or not finite.
    fn try_normalize(self) -> Option<Self> {
        double(self).normalized().map(single)
    }

    /// This vector, shortened if it is longer than `max`.
    fn clamp_length_max(self, max: f32) -> Self {
        let (max, length) = (f64::from(max).max(0.0), double(self).length());
        if length > max { single(double(self) * (max / length)) } else { self }
    }

    /// The point that is the fraction `t` of the way to `other`. It is exact at 0 and 1, and
    /// goes on along the line beyond them.
    fn lerp(self, other: Self, t: f32) -> Self {
        let t = f64::from(t);
        single(double(self) * (1.0 - t) + double(other) * t)
    }

    /// The point that is `step` nearer to `target`, or `target` itself if that is no farther.
    fn move_towards(self, target: Self, step: f32) -> Self {
        let (way, step) = (double(target) - double(self), f64::from(step).max(0.0));
        let length = way.length();
        if length > step { single(double(self) + way * (step / length)) } else { target }
    }

    /// The part of this vector that lies along `direction`, which may have any length. It is
    /// zero if `direction` is.
    fn project_onto(self, direction: Self) -> Self {
        let unit = double(direction).normalized().unwrap_or_default();
        single(unit * unit.dot(double(self)))
    }

    /// The part of this vector at right angles to `direction`: what is left of a velocity that
    /// slides along a surface with that normal.
    fn reject_from(self, direction: Self) -> Self {
        self - self.project_onto(direction)
    }

    /// This vector after a bounce off a surface with this normal.
    fn reflect(self, normal: Self) -> Self {
        self - self.project_onto(normal) * 2.0
    }

    /// The angle between two directions, from 0 to π. It is 0 if either is zero.
    fn angle_between(self, other: Self) -> f32 {
        let (a, b) = (double(self), double(other));
        // Adding zero turns -0.0, which would give π, into 0.0.
        libm::atan2(a.cross(b).length(), a.dot(b) + 0.0) as f32
    }

    /// The lesser of each pair of components.
    fn min(self, other: Self) -> Self {
        // `f32::min` may give either of two zeros, and machines differ in which.
        zip(self, other, |a, b| if b < a { b } else { a })
    }

    /// The greater of each pair of components.
    fn max(self, other: Self) -> Self {
        zip(self, other, |a, b| if b > a { b } else { a })
    }

    /// The size of each component.
    fn abs(self) -> Self {
        Self::narrow(self.widen().map(f32::abs))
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

            /// The dot product.
            #[inline]
            pub fn dot(self, other: Self) -> f32 {
                self.$first * other.$first $(+ self.$rest * other.$rest)*
            }
        }

        impl Vector for $name {
            fn dot(self, other: Self) -> f32 {
                self.dot(other)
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

        impl Mul<$name> for f32 {
            type Output = $name;
            fn mul(self, vector: $name) -> $name {
                vector * self
            }
        }

        impl Div<f32> for $name {
            type Output = Self;
            fn div(self, divisor: f32) -> Self {
                Self::new(self.$first / divisor, $(self.$rest / divisor),*)
            }
        }

        impl MulAssign<f32> for $name {
            fn mul_assign(&mut self, scale: f32) {
                *self = *self * scale;
            }
        }

        impl DivAssign<f32> for $name {
            fn div_assign(&mut self, divisor: f32) {
                *self = *self / divisor;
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

impl Vec2 {
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0);
    /// The unit vector along y, which is up.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// The z of the cross product. It is positive if `other` lies counter-clockwise of this vector.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This vector after a quarter turn counter-clockwise.
    pub fn perp(self) -> Self {
        Self::new(0.0 - self.y, self.x)
    }

    /// The vector in space with this x and y.
    pub const fn extend(self, z: f32) -> Vec3 {
        Vec3::new(self.x, self.y, z)
    }
}

impl Vec3 {
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector along y, which is up.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// The x and y components.
    pub const fn truncate(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// Some unit vector at right angles to this one, and always the same. It is zero if this is.
    pub fn any_perpendicular(self) -> Self {
        let Self { x, y, z } = self;
        if x.abs() > z.abs() { Self::new(0.0 - y, x, 0.0) } else { Self::new(0.0, 0.0 - z, y) }
            .normalize()
    }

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
    #[inline]
    fn widen(self) -> [f32; 3] {
        [self.x, self.y, 0.0]
    }

    #[inline]
    fn narrow([x, y, _]: [f32; 3]) -> Self {
        Self { x, y }
    }
}

impl Widen<[f32; 3]> for Vec3 {
    #[inline]
    fn widen(self) -> [f32; 3] {
        self.into()
    }

    #[inline]
    fn narrow(xyz: [f32; 3]) -> Self {
        xyz.into()
    }
}
