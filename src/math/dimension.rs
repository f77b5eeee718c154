//! The two dimensions, and the few types in which they differ.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Rot2, Rot3, Rotation, Vec2, Vec3, Vector};

pub(crate) use sealed::{Plain, Widen};

mod sealed {
    // The tests generate the schema of scripts from the types. Elsewhere this bound asks nothing.
    #[cfg(test)]
    use schemars::JsonSchema as InSchema;
    #[cfg(not(test))]
    use std::marker::Sized as InSchema;

    use super::{Debug, DeserializeOwned, Serialize};

    /// Plain data that can be copied, compared, printed and stored.
    pub trait Plain:
        Copy
        + Debug
        + Default
        + PartialEq
        + Serialize
        + DeserializeOwned
        + InSchema
        + Send
        + Sync
        + 'static
    {
    }

    impl<T> Plain for T where
        T: Copy
            + Debug
            + Default
            + PartialEq
            + Serialize
            + DeserializeOwned
            + InSchema
            + Send
            + Sync
            + 'static
    {
    }

    /// A value with a spatial form, in which both engines are spoken to.
    pub trait Widen<Wide> {
        /// The spatial form.
        fn widen(self) -> Wide;
        /// The part of the spatial form that this dimension has.
        fn narrow(wide: Wide) -> Self;
    }

    pub trait Sealed {}
}

/// The plane or space: [`D2`] or [`D3`]. Sealed.
pub trait Dimension: sealed::Sealed + Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// 2 or 3.
    const N: usize;
    /// [`Vec2`] or [`Vec3`].
    type Vector: Vector;
    /// [`Rot2`] or [`Rot3`].
    type Rotation: Rotation<Vector = Self::Vector>;
    /// An angular velocity, impulse or torque: a number in 2D, a vector in 3D.
    type Angular: Plain + Widen<[f32; 3]>;
    /// A velocity along a surface: a speed in 2D, a vector in the body's frame in 3D.
    type Tangent: Plain + Widen<[f32; 3]>;
    /// A rotational inertia: a number in 2D, a symmetric 3×3 matrix in 3D.
    type Inertia: Plain + Widen<[[f32; 3]; 3]>;
}

/// The plane, simulated by Box2D.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct D2;

/// Space, simulated by Box3D.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct D3;

impl sealed::Sealed for D2 {}
impl sealed::Sealed for D3 {}

impl Dimension for D2 {
    const N: usize = 2;
    type Vector = Vec2;
    type Rotation = Rot2;
    type Angular = f32;
    type Tangent = f32;
    type Inertia = f32;
}

impl Dimension for D3 {
    const N: usize = 3;
    type Vector = Vec3;
    type Rotation = Rot3;
    type Angular = Vec3;
    type Tangent = Vec3;
    type Inertia = [[f32; 3]; 3];
}

/// The plane turns about z.
impl Widen<[f32; 3]> for f32 {
    #[inline]
    fn widen(self) -> [f32; 3] {
        [0.0, 0.0, self]
    }

    #[inline]
    fn narrow(wide: [f32; 3]) -> Self {
        wide[2]
    }
}

impl Widen<[[f32; 3]; 3]> for f32 {
    #[inline]
    fn widen(self) -> [[f32; 3]; 3] {
        [[0.0; 3], [0.0; 3], [0.0, 0.0, self]]
    }

    #[inline]
    fn narrow(wide: [[f32; 3]; 3]) -> Self {
        wide[2][2]
    }
}

impl Widen<[[f32; 3]; 3]> for [[f32; 3]; 3] {
    #[inline]
    fn widen(self) -> Self {
        self
    }

    #[inline]
    fn narrow(wide: Self) -> Self {
        wide
    }
}
