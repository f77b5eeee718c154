//! Ground support. docs/rigs.md explains the candidates and the kinds of support.

use std::ffi::c_void;

use super::boxlock_dvec3;
use crate::capi::pointer::In;

/// A pose in doubles. The axes are the columns of its rotation matrix, and all zero is read as no
/// rotation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_dpose {
    pub position: boxlock_dvec3,
    pub x_axis: boxlock_dvec3,
    pub y_axis: boxlock_dvec3,
    pub z_axis: boxlock_dvec3,
}

/// The plane that lies `height` from the origin along `up`, and is solid below.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_ground {
    /// Of any length but zero.
    pub up: boxlock_dvec3,
    pub height: f64,
    /// A point that is less than this above the plane counts as a contact.
    pub margin: f64,
}

/// A ball: `radius`.
pub const BOXLOCK_SOLID_SPHERE: u32 = 1;
/// A capsule along z: `radius`, and the `length` between the centres of its caps.
pub const BOXLOCK_SOLID_CAPSULE: u32 = 2;
/// A box: `half_extents`.
pub const BOXLOCK_SOLID_BOX: u32 = 3;
/// A round cylinder along z: `radius`, and the `length` between its caps.
pub const BOXLOCK_SOLID_CYLINDER: u32 = 4;
/// A mesh or a hull: `vertices`.
pub const BOXLOCK_SOLID_MESH: u32 = 5;

/// One solid of a body that may rest on the ground. Start from zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_collider {
    /// `BOXLOCK_SOLID_*`.
    pub kind: u32,
    pub vertex_count: u32,
    pub radius: f64,
    pub length: f64,
    pub half_extents: boxlock_dvec3,
    /// Within the body.
    pub pose: boxlock_dpose,
    pub vertices: In<boxlock_dvec3>,
    pub reserved_pointer: In<c_void>,
}

/// Fixed in the body: a corner, a vertex, or a rim point of an upright cylinder.
pub const BOXLOCK_SUPPORT_MATERIAL: u32 = 1;
/// At a constant `offset` from the centre of a sphere, or of a capsule's cap.
pub const BOXLOCK_SUPPORT_WORLD_OFFSET: u32 = 2;
/// On the rim of a tilted cylinder, round which it slides: `axis`, `radius`, `quarter_turns`.
pub const BOXLOCK_SUPPORT_CYLINDER_RIM: u32 = 3;

/// One point by which a body meets the ground. All is in the world unless it says otherwise.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_ground_contact {
    /// The index of the collider, or of a session's shape.
    pub collider: u32,
    /// `BOXLOCK_SUPPORT_*`: how the support point moves with the body.
    pub support: u32,
    /// Midway between the support point and the plane.
    pub point: boxlock_dvec3,
    pub normal: boxlock_dvec3,
    /// Of the support point below the plane. Negative for a gap.
    pub depth: f64,
    /// On the body's surface.
    pub support_point: boxlock_dvec3,
    /// What the support point is measured from, in the body's frame.
    pub material_point: boxlock_dvec3,
    /// From the material point to the support point.
    pub offset: boxlock_dvec3,
    /// The collider's z, in the body's frame.
    pub body_axis: boxlock_dvec3,
    pub axis: boxlock_dvec3,
    pub radius: f64,
    /// From the lowest point of the rim, right-handed about `axis`: 0 to 3.
    pub quarter_turns: u32,
    pub reserved: u32,
}

/// Where a support point lies at some pose, and its derivative there. It moves one to one with the
/// body's position.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_support {
    pub point: boxlock_dvec3,
    /// How it moves for each radian that the body turns about its position and the world's x.
    pub about_x: boxlock_dvec3,
    pub about_y: boxlock_dvec3,
    pub about_z: boxlock_dvec3,
}
