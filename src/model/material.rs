//! What a surface is made of, where one shape has several.

use serde::{Deserialize, Serialize, Serializer};

use super::{defaults, setters};
use crate::math::Dimension;

/// One of a shape's [extra materials](field@super::Shape::extra_materials). Each field means what
/// the shape's own of that name does, and has its default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Material<D: Dimension> {
    /// See [`Shape::friction`](field@super::Shape::friction).
    pub friction: f32,
    /// See [`Shape::restitution`](field@super::Shape::restitution).
    pub restitution: f32,
    /// See [`Shape::rolling_resistance`](field@super::Shape::rolling_resistance).
    pub rolling_resistance: f32,
    /// See [`Shape::surface_velocity`](field@super::Shape::surface_velocity).
    pub surface_velocity: D::Tangent,
    /// See [`Shape::material_id`](field@super::Shape::material_id).
    pub material_id: u64,
}

impl<D: Dimension> Default for Material<D> {
    fn default() -> Self {
        Self {
            friction: defaults::friction(),
            restitution: 0.0,
            rolling_resistance: 0.0,
            surface_velocity: Default::default(),
            material_id: 0,
        }
    }
}

impl<D: Dimension> Material<D> {
    setters! {
        friction: f32,
        restitution: f32,
        rolling_resistance: f32,
        surface_velocity: D::Tangent,
        material_id: u64,
    }
}

/// The material of each triangle or cell.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(from = "Vec<u8>")]
pub(super) struct MaterialIndices {
    pub(super) all: Vec<u8>,
    /// Kept so that a shape is checked against it without a pass over them all.
    pub(super) highest: u8,
}

impl From<Vec<u8>> for MaterialIndices {
    fn from(all: Vec<u8>) -> Self {
        Self { highest: all.iter().copied().max().unwrap_or(0), all }
    }
}

impl Serialize for MaterialIndices {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.all.serialize(serializer)
    }
}
