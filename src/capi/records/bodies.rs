//! Definitions of shapes and bodies.

use super::{boxlock_rotation, boxlock_vec3};
use crate::capi::pointer::In;

/// A circle or sphere: `radius`, `center`.
pub const BOXLOCK_GEOMETRY_BALL: u32 = 1;
/// A rectangle or box: `half_extents`, `center`, `rotation`, and in 2D a rounding `radius`. In 3D
/// `radius` must be 0, or the box is refused.
pub const BOXLOCK_GEOMETRY_BOX: u32 = 2;
/// All points within `radius` of the segment from `a` to `b`.
pub const BOXLOCK_GEOMETRY_CAPSULE: u32 = 3;
/// The convex hull of `points`, and in 2D a rounding `radius`. In 3D `radius` must be 0.
pub const BOXLOCK_GEOMETRY_HULL: u32 = 4;
/// 2D: the segment from `a` to `b`, solid from both sides.
pub const BOXLOCK_GEOMETRY_SEGMENT: u32 = 5;
/// 2D: segments through `points`, solid from the right. Ground runs from right to left.
pub const BOXLOCK_GEOMETRY_CHAIN: u32 = 6;
/// 2D: a chain whose last point is joined to its first.
pub const BOXLOCK_GEOMETRY_LOOP: u32 = 7;
/// 3D: a prism along its own y: `half_height`, `radius`, `center`, `rotation`, `sides`.
pub const BOXLOCK_GEOMETRY_CYLINDER: u32 = 8;
/// 3D: `triangles` over `points`, counter-clockwise as seen from outside.
pub const BOXLOCK_GEOMETRY_MESH: u32 = 9;
/// 3D: a mesh whose search tree is split at the median. It is quicker to build, and suits a grid.
pub const BOXLOCK_GEOMETRY_MEDIAN_SPLIT_MESH: u32 = 10;
/// That of a `boxlock_form`, whose handle is in `points`. `boxlock_form_shape` fills this in.
pub const BOXLOCK_GEOMETRY_FORM: u32 = 11;

/// The geometry of a shape. Each kind reads only the fields that it names, and zero suits all but
/// its sizes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_geometry {
    /// `BOXLOCK_GEOMETRY_*`.
    pub kind: u32,
    pub radius: f32,
    pub center: boxlock_vec3,
    pub rotation: boxlock_rotation,
    pub half_extents: boxlock_vec3,
    pub a: boxlock_vec3,
    pub b: boxlock_vec3,
    pub half_height: f32,
    /// From 3 to 32. 0 is 24.
    pub sides: u32,
    pub point_count: u32,
    pub triangle_count: u32,
    pub points: In<boxlock_vec3>,
    /// Three indices of points for each triangle.
    pub triangles: In<u32>,
}

/// It reports overlaps instead of colliding.
pub const BOXLOCK_SHAPE_SENSOR: u32 = 0x1;
/// A contact reports no begin or end if both its shapes have this.
pub const BOXLOCK_SHAPE_NO_CONTACT_EVENTS: u32 = 0x2;
/// A contact reports no hits if both its shapes have this.
pub const BOXLOCK_SHAPE_NO_HIT_EVENTS: u32 = 0x4;
/// A sensor does not report a visitor if either has this.
pub const BOXLOCK_SHAPE_NO_SENSOR_EVENTS: u32 = 0x8;

/// A shape on a body. Start from `boxlock_ball`, `boxlock_box`, `boxlock_capsule` or
/// `boxlock_default_shape`: a zeroed shape has no mass and meets nothing.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_shape {
    /// In the body's frame.
    pub geometry: boxlock_geometry,
    /// `BOXLOCK_SHAPE_*`.
    pub flags: u32,
    /// The default is 1.
    pub density: f32,
    /// A contact uses the geometric mean of its two. The default is 0.6.
    pub friction: f32,
    /// A contact uses the larger of its two.
    pub restitution: f32,
    pub rolling_resistance: f32,
    /// How the surface moves, as a conveyor belt's does. In 2D, x is its speed and y must be 0.
    pub surface_velocity: boxlock_vec3,
    /// Unless zero, makes a platform that is solid only from this direction, in the body's frame.
    pub one_way: boxlock_vec3,
    /// Shapes that share a negative group never meet, and a positive one always. 0 is no group.
    pub group: i32,
    /// What it is. The default is 1.
    pub category_bits: u64,
    /// What it meets. The default is everything.
    pub mask_bits: u64,
    /// A value of the caller's, which a cast's hit carries.
    pub material_id: u64,
}

/// Moved by nothing but a teleport.
pub const BOXLOCK_KIND_STATIC: u32 = 1;
/// Moved by the velocity or target that it is given.
pub const BOXLOCK_KIND_KINEMATIC: u32 = 2;
/// Moved by forces, contacts and joints.
pub const BOXLOCK_KIND_DYNAMIC: u32 = 3;

/// It is swept against moving bodies too, other bullets excepted.
pub const BOXLOCK_BODY_BULLET: u32 = 0x1;
/// It never falls asleep.
pub const BOXLOCK_BODY_NO_SLEEP: u32 = 0x2;
/// It is asleep.
pub const BOXLOCK_BODY_ASLEEP: u32 = 0x4;
/// It does not move, collide or show in queries.
pub const BOXLOCK_BODY_DISABLED: u32 = 0x8;
/// Radial fields do not act on it.
pub const BOXLOCK_BODY_NO_FIELDS: u32 = 0x10;
/// It may turn more than 45 degrees in a step, as a wheel does. Cannot be changed later.
pub const BOXLOCK_BODY_FAST_ROTATION: u32 = 0x20;

/// The world axes along or about which a body cannot move.
pub const BOXLOCK_LOCK_LINEAR_X: u32 = 0x1;
pub const BOXLOCK_LOCK_LINEAR_Y: u32 = 0x2;
pub const BOXLOCK_LOCK_LINEAR_Z: u32 = 0x4;
pub const BOXLOCK_LOCK_ANGULAR_X: u32 = 0x8;
pub const BOXLOCK_LOCK_ANGULAR_Y: u32 = 0x10;
pub const BOXLOCK_LOCK_ANGULAR_Z: u32 = 0x20;
/// All three angular locks.
#[allow(dead_code)]
pub const BOXLOCK_LOCK_ROTATION: u32 = 0x38;

/// A body to spawn. Start from `boxlock_default_body`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_body {
    /// `BOXLOCK_KIND_*`.
    pub kind: u32,
    /// `BOXLOCK_BODY_*`.
    pub flags: u32,
    /// `BOXLOCK_LOCK_*`.
    pub locks: u32,
    pub position: boxlock_vec3,
    pub rotation: boxlock_rotation,
    /// That of its centre of mass.
    pub linear_velocity: boxlock_vec3,
    pub angular_velocity: boxlock_vec3,
    /// The default is 1.
    pub gravity_scale: f32,
    /// The rate at which its velocity decays, in 1/s.
    pub linear_damping: f32,
    /// The rate at which its spin decays, in 1/s.
    pub angular_damping: f32,
    /// The speed below which it counts as resting. The default is 0.05.
    pub sleep_speed: f32,
}

/// The mass properties of a body.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_mass {
    pub mass: f32,
    /// The centre of mass, in the body's frame.
    pub center: boxlock_vec3,
    /// The rows of its inertia about that centre. With all zero, nothing turns the body. In 2D the
    /// inertia is `inertia_z.z`, and the other eight must be 0.
    pub inertia_x: boxlock_vec3,
    pub inertia_y: boxlock_vec3,
    pub inertia_z: boxlock_vec3,
}

/// The fields of a `boxlock_body_change` that are read.
pub const BOXLOCK_CHANGE_KIND: u32 = 0x1;
pub const BOXLOCK_CHANGE_LOCKS: u32 = 0x2;
pub const BOXLOCK_CHANGE_GRAVITY_SCALE: u32 = 0x4;
pub const BOXLOCK_CHANGE_LINEAR_DAMPING: u32 = 0x8;
pub const BOXLOCK_CHANGE_ANGULAR_DAMPING: u32 = 0x10;
pub const BOXLOCK_CHANGE_SLEEP_SPEED: u32 = 0x20;

/// Settings of a body to change. All zero changes none.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_body_change {
    /// `BOXLOCK_CHANGE_*`: which fields from `kind` on are read.
    pub changes: u32,
    /// `BOXLOCK_BODY_*` to turn on.
    pub set_flags: u32,
    /// `BOXLOCK_BODY_*` to turn off.
    pub clear_flags: u32,
    pub kind: u32,
    pub locks: u32,
    pub gravity_scale: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub sleep_speed: f32,
}
