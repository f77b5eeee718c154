//! Questions about where shapes are.

use serde::{Deserialize, Serialize};

use super::serial::sparse;
use super::{Geometry, setters};
use crate::math::{Dimension, Pose};

/// Which shapes a query sees: those whose category is in its mask and whose mask has its category.
/// Groups do not count.
///
/// A query without a filter uses [`SOLIDS`](Self::SOLIDS). In a file, a key that is missing from a
/// filter is zero or false, so `{}` matches nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct QueryFilter {
    /// What the query counts as.
    #[serde(default)]
    pub category_bits: u64,
    /// What it looks for.
    #[serde(default)]
    pub mask_bits: u64,
    /// Whether it sees sensors.
    #[serde(default)]
    pub include_sensors: bool,
}

impl QueryFilter {
    /// Every layer, without sensors.
    pub const SOLIDS: Self = Self::new(u64::MAX, u64::MAX);

    /// A filter that sees no sensors.
    pub const fn new(category_bits: u64, mask_bits: u64) -> Self {
        Self { category_bits, mask_bits, include_sensors: false }
    }

    setters! { include_sensors: bool, }
}

/// Defines a request: its own fields, then the filter and the exclusions that all have.
macro_rules! request {
    (
        $(#[$meta:meta])*
        $name:ident { $($(#[$field_meta:meta])* $field:ident: $ty:ty,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(bound = "", deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name<D: Dimension> {
            $($(#[$field_meta])* pub $field: $ty,)*
            /// Which shapes it sees. `None` is every layer, without sensors.
            #[serde(default)]
            pub filter: Option<QueryFilter>,
            /// Entities that it does not see.
            #[serde(default)]
            pub exclude: Vec<u64>,
        }

        sparse! { $name<D> { $($field,)* filter if is_set, exclude if is_set } }

        impl<D: Dimension> $name<D> {
            setters! { filter: some QueryFilter, exclude: into Vec<u64>, }

            fn unfiltered($($field: $ty),*) -> Self {
                Self { $($field,)* filter: None, exclude: Vec::new() }
            }

            pub(crate) fn scope(&self) -> Scope<'_> {
                Scope { filter: self.filter.unwrap_or(QueryFilter::SOLIDS), exclude: &self.exclude }
            }
        }
    };
}

/// The part of the world that a query sees.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) filter: QueryFilter,
    pub(crate) exclude: &'a [u64],
}

request! {
    /// A ray along a segment, both ends included. One that starts inside a shape hits it at
    /// fraction 0, with a zero normal.
    RaycastRequest {
        /// Where it starts.
        origin: D::Vector,
        /// Where it ends, which must be elsewhere.
        end: D::Vector,
    }
}

impl<D: Dimension> RaycastRequest<D> {
    /// A ray from `origin` to `end`.
    pub fn new(origin: impl Into<D::Vector>, end: impl Into<D::Vector>) -> Self {
        Self::unfiltered(origin.into(), end.into())
    }
}

request! {
    /// A ball moved along a segment. As all casts do, it stops about 5 mm deep in what it hits.
    SweepRequest {
        /// Where its centre starts.
        start: D::Vector,
        /// Where its centre ends.
        end: D::Vector,
        /// In metres, above 0.
        radius: f32,
        /// How much of the segment to search, up to 1. The default, 0, is all of it.
        #[serde(default)]
        max_fraction: f32,
    }
}

impl<D: Dimension> SweepRequest<D> {
    /// A ball swept from `start` to `end`.
    pub fn new(start: impl Into<D::Vector>, end: impl Into<D::Vector>, radius: f32) -> Self {
        Self::unfiltered(start.into(), end.into(), radius, 0.0)
    }

    setters! { max_fraction: f32, }
}

request! {
    /// A convex form moved in a straight line, without turning.
    CastShapeRequest {
        /// The form and where it starts.
        shape: Placed<D>,
        /// How far it goes.
        translation: D::Vector,
    }
}

impl<D: Dimension> CastShapeRequest<D> {
    /// A form cast along `translation`.
    pub fn new(shape: Placed<D>, translation: impl Into<D::Vector>) -> Self {
        Self::unfiltered(shape, translation.into())
    }
}

request! {
    /// An axis-aligned box, tested against the shapes themselves and not their bounds. As in all
    /// overlaps, a gap of up to 0.5 mm counts.
    OverlapAabbRequest {
        /// One corner.
        min: D::Vector,
        /// The opposite corner. The two may be swapped on any axis.
        max: D::Vector,
    }
}

impl<D: Dimension> OverlapAabbRequest<D> {
    /// The box between two corners.
    pub fn new(min: impl Into<D::Vector>, max: impl Into<D::Vector>) -> Self {
        Self::unfiltered(min.into(), max.into())
    }
}

request! {
    /// A point, to find the shapes that hold it.
    OverlapPointRequest {
        /// In the world.
        point: D::Vector,
    }
}

impl<D: Dimension> OverlapPointRequest<D> {
    /// A test of this point.
    pub fn new(point: impl Into<D::Vector>) -> Self {
        Self::unfiltered(point.into())
    }
}

request! {
    /// A capsule, such as a beam, whose hits are wanted nearest first.
    OverlapCapsuleRequest {
        /// The centre of the cap that distances are measured from.
        start: D::Vector,
        /// The centre of the other cap.
        end: D::Vector,
        /// In metres, above 0.
        radius: f32,
    }
}

impl<D: Dimension> OverlapCapsuleRequest<D> {
    /// The capsule from `start` to `end`.
    pub fn new(start: impl Into<D::Vector>, end: impl Into<D::Vector>, radius: f32) -> Self {
        Self::unfiltered(start.into(), end.into(), radius)
    }
}

request! {
    /// Any convex form, to find the shapes that it overlaps.
    OverlapShapeRequest {
        /// The form and where it is.
        shape: Placed<D>,
    }
}

impl<D: Dimension> OverlapShapeRequest<D> {
    /// A test of this form.
    pub fn new(shape: Placed<D>) -> Self {
        Self::unfiltered(shape)
    }
}

/// A convex form somewhere in the world, for queries. A hull here has at most 8 points in 2D and
/// 64 in 3D, and may be flat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct Placed<D: Dimension> {
    /// The form.
    pub geometry: Geometry<D>,
    /// Where its origin is.
    #[serde(default)]
    pub position: D::Vector,
    /// How it is turned.
    #[serde(default)]
    pub rotation: D::Rotation,
}

impl<D: Dimension> Placed<D> {
    /// A form at a position, not turned.
    pub fn new(geometry: Geometry<D>, position: impl Into<D::Vector>) -> Self {
        let Pose::<D> { position, rotation } = Pose::at(position);
        Self { geometry, position, rotation }
    }

    setters! { rotation: into D::Rotation, }
}
