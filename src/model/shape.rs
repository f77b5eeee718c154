//! Shapes: geometry with a material and a filter.

use serde::{Deserialize, Serialize};

use super::serial::sparse;
use super::{Geometry, Material, defaults, overwrite, setters};
use crate::math::{D2, D3, Dimension, Vec2};

/// The definition of a shape on a body.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct Shape<D: Dimension> {
    /// Its form, in the body's frame.
    pub geometry: Geometry<D>,
    /// In kg/m² or kg/m³. The default is 1 in both dimensions.
    #[serde(default = "defaults::one")]
    pub density: f32,
    /// A contact uses the geometric mean of its two. The default is 0.6.
    #[serde(default = "defaults::friction")]
    pub friction: f32,
    /// Bounce. A contact uses the larger of its two.
    #[serde(default)]
    pub restitution: f32,
    /// What slows a rolling body, usually from 0 to 1. A contact uses the larger of its two, but
    /// Box3D ignores that of a mesh or height field.
    #[serde(default)]
    pub rolling_resistance: f32,
    /// How the surface moves, as a conveyor belt's does, in m/s.
    #[serde(default)]
    pub surface_velocity: D::Tangent,
    /// A value of the caller's, to tell ice from gravel by. A cast's hit carries it.
    #[serde(default)]
    pub material_id: u64,
    /// Materials 1, 2 and so on, for a chain, mesh or height field whose material indices name
    /// them. Material 0 is the five fields above.
    #[serde(default)]
    pub extra_materials: Vec<Material<D>>,
    /// Whether it reports overlaps instead of colliding. A sensor must be convex, and sees no
    /// mesh, height field or compound.
    #[serde(default)]
    pub sensor: bool,
    /// Which shapes it meets.
    #[serde(default)]
    pub filter: Filter,
    /// Makes a one-way platform: only contacts whose normal is within 60° of this direction, in
    /// the body's frame, are solid. Not for a mesh, height field or compound.
    #[serde(default)]
    pub one_way: Option<D::Vector>,
    /// A contact reports its begin and end if either shape has this on, as by default.
    #[serde(default = "defaults::yes")]
    pub contact_events: bool,
    /// A contact reports hits if either shape has this on, as by default.
    #[serde(default = "defaults::yes")]
    pub hit_events: bool,
    /// A sensor reports a visitor if both have this on, as by default.
    #[serde(default = "defaults::yes")]
    pub sensor_events: bool,
}

sparse! {
    Shape<D> {
        geometry, density, friction, restitution, rolling_resistance, surface_velocity,
        material_id, extra_materials if is_set, sensor, filter, one_way if is_set, contact_events,
        hit_events, sensor_events,
    }
}

impl<D: Dimension> Shape<D> {
    /// A solid shape with the default material and filter.
    pub fn new(geometry: impl Into<Geometry<D>>) -> Self {
        Self {
            geometry: geometry.into(),
            density: 1.0,
            friction: defaults::friction(),
            restitution: 0.0,
            rolling_resistance: 0.0,
            surface_velocity: Default::default(),
            material_id: 0,
            extra_materials: Vec::new(),
            sensor: false,
            filter: Filter::default(),
            one_way: None,
            contact_events: true,
            hit_events: true,
            sensor_events: true,
        }
    }

    /// A shape of [`Geometry::ball`].
    pub fn ball(radius: f32) -> Self {
        Self::new(Geometry::ball(radius))
    }

    /// A shape of [`Geometry::cuboid`].
    pub fn cuboid(half_extents: impl Into<D::Vector>) -> Self {
        Self::new(Geometry::cuboid(half_extents))
    }

    /// A shape of [`Geometry::capsule`].
    pub fn capsule(a: impl Into<D::Vector>, b: impl Into<D::Vector>, radius: f32) -> Self {
        Self::new(Geometry::capsule(a, b, radius))
    }

    /// A shape of [`Geometry::hull`].
    pub fn hull(points: impl IntoIterator<Item = impl Into<D::Vector>>) -> Self {
        Self::new(Geometry::hull(points))
    }

    setters! {
        density: f32,
        friction: f32,
        restitution: f32,
        rolling_resistance: f32,
        surface_velocity: D::Tangent,
        material_id: u64,
        extra_materials: into Vec<Material<D>>,
        sensor: bool,
        filter: Filter,
        one_way: some into D::Vector,
        contact_events: bool,
        hit_events: bool,
        sensor_events: bool,
    }

    pub(crate) fn with_geometry(&self, geometry: Geometry<D>) -> Self {
        Self { geometry, extra_materials: self.extra_materials.clone(), ..*self }
    }

    /// The material of an index that it has.
    pub(crate) fn material(&self, index: u8) -> Material<D> {
        let Self {
            friction, restitution, rolling_resistance, surface_velocity, material_id, ..
        } = *self;
        match index {
            0 => Material {
                friction,
                restitution,
                rolling_resistance,
                surface_velocity,
                material_id,
            },
            _ => self.extra_materials[usize::from(index) - 1],
        }
    }
}

impl Shape<D2> {
    /// A shape of [`Geometry::segment`].
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self::new(Geometry::segment(a, b))
    }

    /// A shape of [`Geometry::chain`].
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Geometry::chain(points))
    }
}

impl Shape<D3> {
    /// A shape of [`Geometry::cylinder`].
    pub fn cylinder(half_height: f32, radius: f32) -> Self {
        Self::new(Geometry::cylinder(half_height, radius))
    }
}

/// The material or filter of a [`Shape`] to change. What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShapeChange<D: Dimension> {
    /// See [`Shape::density`](field@Shape::density).
    pub density: Option<f32>,
    /// See [`Shape::friction`](field@Shape::friction).
    pub friction: Option<f32>,
    /// See [`Shape::restitution`](field@Shape::restitution).
    pub restitution: Option<f32>,
    /// See [`Shape::rolling_resistance`](field@Shape::rolling_resistance).
    pub rolling_resistance: Option<f32>,
    /// See [`Shape::surface_velocity`](field@Shape::surface_velocity).
    pub surface_velocity: Option<D::Tangent>,
    /// See [`Shape::material_id`](field@Shape::material_id).
    pub material_id: Option<u64>,
    /// Which material the five above change: 0 is the shape's own, and 1 the first of its
    /// [extra ones](field@Shape::extra_materials).
    pub material_index: u8,
    /// A new filter ends the shape's contacts. Those that it allows begin again in the same step.
    pub filter: Option<Filter>,
}

sparse! {
    ShapeChange<D> {
        density, friction, restitution, rolling_resistance, surface_velocity, material_id,
        material_index if is_set, filter,
    }
}

impl<D: Dimension> ShapeChange<D> {
    setters! {
        density: some f32,
        friction: some f32,
        restitution: some f32,
        rolling_resistance: some f32,
        surface_velocity: some D::Tangent,
        material_id: some u64,
        material_index: u8,
        filter: some Filter,
    }

    /// The shape must have the material that this names.
    pub(crate) fn apply_to(&self, shape: &mut Shape<D>) {
        macro_rules! change {
            ($material:expr) => {{
                overwrite!($material, self; friction, restitution, rolling_resistance);
                overwrite!($material, self; surface_velocity, material_id);
            }};
        }
        match self.material_index {
            0 => change!(shape),
            index => change!(shape.extra_materials[usize::from(index) - 1]),
        }
        overwrite!(shape, self; density, filter);
    }
}

/// Which shapes meet. Two do when each one's mask has a bit of the other's category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    /// What the shape is. The default is 1.
    pub category_bits: u64,
    /// What it meets. The default is everything.
    pub mask_bits: u64,
    /// Shapes that share a negative group never meet, and those that share a positive one always
    /// do, whatever their masks. The default, 0, is no group.
    pub group: i32,
}

impl Filter {
    /// A filter with no group.
    pub const fn new(category_bits: u64, mask_bits: u64) -> Self {
        Self { category_bits, mask_bits, group: 0 }
    }

    setters! { group: i32, }
}

impl Default for Filter {
    fn default() -> Self {
        Self::new(1, u64::MAX)
    }
}

/// A shape, by the caller's id and its index on that body. Ordered as its fields are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ShapeRef {
    /// The body.
    pub entity: u64,
    /// The shape's index, which stays the same when other shapes are removed.
    pub shape_index: u32,
    /// In a contact, the segment of a chain or the child of a compound. Otherwise 0.
    #[serde(default)]
    pub part: u32,
}

sparse! { ShapeRef { entity, shape_index, part if is_set } }

impl ShapeRef {
    /// A whole shape.
    pub const fn new(entity: u64, shape_index: u32) -> Self {
        Self { entity, shape_index, part: 0 }
    }
}
