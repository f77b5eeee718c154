//! What queries find.

use serde::{Deserialize, Serialize};

use super::ShapeRef;
use super::serial::{sparse, two_forms};
use crate::math::Dimension;

/// Where a ray or a moving form meets a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct CastHit<D: Dimension> {
    /// The body that was hit.
    pub entity: u64,
    /// Which of its shapes.
    pub shape_index: u32,
    /// Where, in the world.
    pub point: D::Vector,
    /// Out of the shape, or zero if the cast began inside it.
    pub normal: D::Vector,
    /// How far along the whole segment, from 0 to 1.
    pub fraction: f32,
    /// The [`material_id`](field@super::Shape::material_id) of the surface there.
    #[serde(default)]
    pub material_id: u64,
}

sparse! { CastHit<D> { entity, shape_index, point, normal, fraction, material_id if is_set } }

/// The nearest hit of a cast as files have it: `hit` beside the hit's fields, all zero for a miss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CastResult<D: Dimension> {
    /// Whether anything was hit.
    pub hit: bool,
    /// What and where.
    pub nearest: CastHit<D>,
}

two_forms! {
    "CastResult",
    struct CastResult<D> {
        hit: bool,
        #[text(flatten)]
        nearest: CastHit<D>,
    }
}

impl<D: Dimension> From<Option<CastHit<D>>> for CastResult<D> {
    fn from(nearest: Option<CastHit<D>>) -> Self {
        Self { hit: nearest.is_some(), nearest: nearest.unwrap_or_default() }
    }
}

/// The shapes that an overlap found, as files have them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OverlapResult {
    /// Distinct and sorted.
    pub hits: Vec<ShapeRef>,
}

/// A shape inside a capsule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CapsuleHit {
    /// The body.
    pub entity: u64,
    /// Which of its shapes.
    pub shape_index: u32,
    /// From the capsule's start to the nearest point of the shape, in metres.
    pub distance: f32,
}

/// Where one moving form meets another, outside any session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Impact<D: Dimension> {
    /// Where, in the world.
    pub point: D::Vector,
    /// Out of the form that stood still, or zero if the two began overlapping.
    pub normal: D::Vector,
    /// How far along the translation, from 0 to 1.
    pub fraction: f32,
}

/// How far apart two forms are, outside any session.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Separation<D: Dimension> {
    /// In metres, and 0 if they overlap.
    pub distance: f32,
    /// The first form's nearest point, in the world.
    pub point_a: D::Vector,
    /// The second form's nearest point, in the world.
    pub point_b: D::Vector,
    /// From the first toward the second. Not meaningful if they overlap.
    pub normal: D::Vector,
}
