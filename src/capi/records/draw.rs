//! Drawing.

use std::ffi::c_void;

use super::{boxlock_pose, boxlock_vec3};
use crate::capi::pointer::In;

/// The edges of shapes, as lines.
pub const BOXLOCK_DRAW_OUTLINES: u32 = 1;
/// The surfaces of shapes in 3D, or their insides in 2D, as triangles.
pub const BOXLOCK_DRAW_SURFACES: u32 = 2;
/// The axis-aligned box around each shape.
pub const BOXLOCK_DRAW_BOUNDS: u32 = 4;
/// Each joint's two frames, and lines from them to each other and to their bodies.
pub const BOXLOCK_DRAW_JOINTS: u32 = 8;
/// A cross at each point where two bodies touch, with the normal.
pub const BOXLOCK_DRAW_CONTACTS: u32 = 16;
/// Only the bodies in `entities`.
pub const BOXLOCK_DRAW_ENTITIES: u32 = 32;
/// Only what is in the box from `min` to `max`.
pub const BOXLOCK_DRAW_REGION: u32 = 64;
/// Each point is in the frame of its entity, and not in the world.
pub const BOXLOCK_DRAW_LOCAL: u32 = 128;

/// What `boxlock_draw` draws.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_draw_options {
    /// `BOXLOCK_DRAW_*`.
    pub flags: u32,
    /// Of the marks for joints and contacts, in metres.
    pub mark_size: f32,
    pub min: boxlock_vec3,
    pub max: boxlock_vec3,
    pub entity_count: u32,
    pub reserved: u32,
    pub entities: In<u64>,
    pub reserved_pointer: In<c_void>,
}

/// A solid shape of a static body.
pub const BOXLOCK_STYLE_STATIC: u32 = 1;
/// One of a kinematic body.
pub const BOXLOCK_STYLE_KINEMATIC: u32 = 2;
/// One of a dynamic body that is awake.
pub const BOXLOCK_STYLE_AWAKE: u32 = 3;
/// One of a dynamic body that is asleep.
pub const BOXLOCK_STYLE_ASLEEP: u32 = 4;
/// Any shape of a disabled body.
pub const BOXLOCK_STYLE_DISABLED: u32 = 5;
pub const BOXLOCK_STYLE_SENSOR: u32 = 6;
pub const BOXLOCK_STYLE_BOUNDS: u32 = 7;
pub const BOXLOCK_STYLE_JOINT: u32 = 8;
pub const BOXLOCK_STYLE_CONTACT: u32 = 9;

/// A line to draw.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_line {
    /// The body that it belongs to.
    pub entity: u64,
    /// `BOXLOCK_STYLE_*`.
    pub style: u32,
    /// A colour for that style on a dark background, as 0xRRGGBB.
    pub color: u32,
    pub a: boxlock_vec3,
    pub b: boxlock_vec3,
}

/// A triangle to draw, counter-clockwise as seen from outside.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_triangle {
    /// The body that it belongs to.
    pub entity: u64,
    /// `BOXLOCK_STYLE_*`.
    pub style: u32,
    /// A colour for that style on a dark background, as 0xRRGGBB.
    pub color: u32,
    pub a: boxlock_vec3,
    pub b: boxlock_vec3,
    pub c: boxlock_vec3,
    pub reserved: u32,
}

/// A frame of the screen, for `boxlock_smooth`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_frame {
    /// The share of a tick that has passed since the last one: 0 gives the poses before that step,
    /// and 1 those after it. If it falls though no tick has come, it counts as 1.
    pub alpha: f32,
    /// The time since the last frame.
    pub seconds: f32,
    /// The seconds in which what is left of a rollback's correction halves. 0 shows it at once.
    pub half_life: f32,
    /// A correction of more than this many metres is shown at once.
    pub max_correction: f32,
}

/// Where to draw a body.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_drawn_body {
    pub entity: u64,
    pub pose: boxlock_pose,
    pub reserved: u32,
}
