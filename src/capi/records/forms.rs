//! Materials, height fields and changes to a shape.

use super::boxlock_vec3;
use crate::capi::pointer::In;

/// What a surface is made of. Start from `boxlock_default_material`. Each field means what that of
/// a `boxlock_shape` does.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_material {
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
    pub surface_velocity: boxlock_vec3,
    pub material_id: u64,
}

/// The materials of a chain, mesh or height field. Material 0 is that of the shape that has it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_materials {
    /// At most 254.
    pub extra_count: u32,
    /// The number of segments, triangles or cells, or 0.
    pub index_count: u32,
    /// Materials 1, 2 and so on.
    pub extras: In<boxlock_material>,
    /// The material of each segment, triangle or cell.
    pub indices: In<u8>,
}

/// 3D terrain for a static body: a grid of heights from the body's origin toward +x and +z, solid
/// from above. Start from zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_height_field {
    /// Points to a row, along x.
    pub columns: u32,
    pub height_count: u32,
    pub hole_count: u32,
    /// The size of a cell in x and z, and the factor on heights in y. All zero is 1 on each axis.
    pub scale: boxlock_vec3,
    /// The engine keeps each height to 16 bits of the range from `lowest` to `highest`, so tiles
    /// that must meet need the same range. If both are 0, it is that of the heights.
    pub lowest: f32,
    pub highest: f32,
    /// Row by row.
    pub heights: In<f32>,
    /// The cells that are left out. A cell's number is `row * (columns - 1) + column`.
    pub holes: In<u32>,
}

/// The fields of a `boxlock_shape_change` that are read.
pub const BOXLOCK_SHAPE_CHANGE_DENSITY: u32 = 0x1;
pub const BOXLOCK_SHAPE_CHANGE_FRICTION: u32 = 0x2;
pub const BOXLOCK_SHAPE_CHANGE_RESTITUTION: u32 = 0x4;
pub const BOXLOCK_SHAPE_CHANGE_ROLLING_RESISTANCE: u32 = 0x8;
pub const BOXLOCK_SHAPE_CHANGE_SURFACE_VELOCITY: u32 = 0x10;
pub const BOXLOCK_SHAPE_CHANGE_MATERIAL_ID: u32 = 0x20;
/// `group`, `category_bits` and `mask_bits` together. The shape's contacts end, and those that the
/// new filter allows begin again in the same step.
pub const BOXLOCK_SHAPE_CHANGE_FILTER: u32 = 0x40;

/// The density, material or filter of a shape to change. All zero changes none.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_shape_change {
    /// `BOXLOCK_SHAPE_CHANGE_*`.
    pub changes: u32,
    /// Which material changes: 0 is the shape's own, and 1 the first of its form's extra ones.
    pub material_index: u32,
    pub material: boxlock_material,
    pub density: f32,
    pub group: i32,
    pub category_bits: u64,
    pub mask_bits: u64,
}
