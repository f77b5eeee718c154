//! Materials, height fields and changes to a shape.

use super::Flags;
use crate::capi::failure::{Failure, Outcome};
use crate::capi::records::*;
use crate::limits::{MAX_MATERIALS, MAX_MESH_ELEMENTS};
use crate::math::Widen;
use crate::*;

impl boxlock_vec3 {
    /// A surface velocity, which in 2D is its x.
    pub(super) fn tangent<D: Dimension>(self) -> Outcome<D::Tangent> {
        let Self { x, y, z } = self;
        if D::N == 2 && y != 0.0 {
            let message =
                format_args!("surface_velocity.y is {y}, must be 0: in 2D x is the speed");
            return Err(Failure::invalid(message));
        }
        // A lone number is narrowed from z.
        Ok(Widen::narrow([x, y, if D::N == 2 { x } else { z }]))
    }

    pub(super) fn of_tangent<D: Dimension>(tangent: D::Tangent) -> Self {
        let wide = Self::of(tangent);
        if D::N == 2 { Self { x: wide.z, ..Self::default() } } else { wide }
    }
}

impl boxlock_material {
    fn decode<D: Dimension>(self) -> Outcome<Material<D>> {
        let Self { friction, restitution, rolling_resistance, material_id, .. } = self;
        let surface_velocity = self.surface_velocity.tangent::<D>()?;
        Ok(Material { friction, restitution, rolling_resistance, surface_velocity, material_id })
    }
}

impl boxlock_materials {
    /// Gives a shape whichever of the extra materials and the indices there are.
    pub(in crate::capi) fn apply_to<D: Dimension>(self, mut shape: Shape<D>) -> Outcome<Shape<D>> {
        // SAFETY: the count came with the pointer.
        let extras = unsafe { self.extras.items("extras", self.extra_count, MAX_MATERIALS - 1) }?;
        if self.extra_count > 0 {
            shape.extra_materials = super::each("extras", extras, boxlock_material::decode)?;
        }
        // SAFETY: the same.
        let indices =
            unsafe { self.indices.array("indices", self.index_count, MAX_MESH_ELEMENTS) }?;
        shape.geometry = match shape.geometry {
            geometry if indices.is_empty() => geometry,
            Geometry::Mesh(mesh) => Geometry::Mesh(mesh.with_materials(indices)),
            Geometry::HeightField(grid) => Geometry::HeightField(grid.with_materials(indices)),
            Geometry::Chain { points, closed, .. } => {
                Geometry::Chain { points, closed, material_indices: indices.into() }
            }
            other => {
                let message =
                    format_args!("indices are set on a {}, which has no parts", other.name());
                return Err(Failure::invalid(message));
            }
        };
        Ok(shape)
    }
}

impl boxlock_height_field {
    pub(in crate::capi) fn decode(self) -> Outcome<HeightField> {
        // SAFETY: the count came with the pointer.
        let heights =
            unsafe { self.heights.array("heights", self.height_count, MAX_MESH_ELEMENTS) }?;
        // SAFETY: the same.
        let holes = unsafe { self.holes.array("holes", self.hole_count, MAX_MESH_ELEMENTS) }?;
        let is_unscaled = self.scale == boxlock_vec3::default();
        let scale = if is_unscaled { [1.0; 3].into() } else { self.scale.vector::<Vec3>() };
        let grid = HeightField::new(self.columns, heights, scale).with_holes(holes);
        let has_range = self.lowest != 0.0 || self.highest != 0.0;
        Ok(if has_range { grid.with_range(self.lowest, self.highest) } else { grid })
    }
}

impl boxlock_shape_change {
    pub(super) fn decode<D: Dimension>(self) -> Outcome<ShapeChange<D>> {
        let changes = Flags::up_to("changes", self.changes, BOXLOCK_SHAPE_CHANGE_FILTER)?;
        let Self { material, material_index, category_bits, mask_bits, group, .. } = self;
        let number = |change, value| changes.has(change).then_some(value);
        Ok(ShapeChange {
            density: number(BOXLOCK_SHAPE_CHANGE_DENSITY, self.density),
            friction: number(BOXLOCK_SHAPE_CHANGE_FRICTION, material.friction),
            restitution: number(BOXLOCK_SHAPE_CHANGE_RESTITUTION, material.restitution),
            rolling_resistance: number(
                BOXLOCK_SHAPE_CHANGE_ROLLING_RESISTANCE,
                material.rolling_resistance,
            ),
            surface_velocity: changes.given(BOXLOCK_SHAPE_CHANGE_SURFACE_VELOCITY, || {
                material.surface_velocity.tangent::<D>()
            })?,
            material_id: changes
                .has(BOXLOCK_SHAPE_CHANGE_MATERIAL_ID)
                .then_some(material.material_id),
            material_index: material_index.try_into().map_err(|_| {
                Failure::invalid(format_args!(
                    "material_index is {material_index}, must be below {MAX_MATERIALS}"
                ))
            })?,
            filter: changes.has(BOXLOCK_SHAPE_CHANGE_FILTER).then_some(Filter {
                category_bits,
                mask_bits,
                group,
            }),
        })
    }
}
