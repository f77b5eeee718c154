//! The sentinels, vectors and settings.

use std::ffi::{c_char, c_void};

use crate::capi::pointer::In;

/// The version of this header. A library serves hosts of its own version and of every earlier one.
pub const BOXLOCK_ABI_VERSION: u32 = 3;

/// One row of a host's layout table: a record, or one field of the record before it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_layout {
    /// The record's type name in this header.
    pub record: In<c_char>,
    /// The field's name, or NULL in the row of the record itself.
    pub field: In<c_char>,
    /// The field's offset. In a record's own row, its alignment, or 0 if the host cannot tell.
    pub offset: u32,
    /// The size of the field or the record.
    pub size: u32,
}

/// What a host was built with. C and C++ get theirs from `boxlock_this_host`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_host {
    /// The `BOXLOCK_ABI_VERSION` that the host was written for.
    pub abi_version: u32,
    pub layout_count: u32,
    /// The records that the host uses, each followed by all of its fields.
    pub layout: In<boxlock_layout>,
    /// The `boxlock_build_id` that the host demands, or NULL for any. A later library meets the
    /// demand if it has the same engines, and `boxlock_create` then gives that simulation version.
    pub build_id: In<c_char>,
}

/// A point or direction in a planar world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_vec2 {
    pub x: f32,
    pub y: f32,
}

/// A point or direction. In 2D, z is ignored, and is 0 in results.
///
/// An angular velocity, torque or angular impulse in 2D is about z: there x and y must be 0.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct boxlock_vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// In 3D, a unit quaternion. In 2D it is not a quaternion: z is the sine and w the cosine of the
/// whole angle, and x and y must be 0. All zero is read as no rotation.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct boxlock_rotation {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A position and a rotation.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_pose {
    pub position: boxlock_vec3,
    pub rotation: boxlock_rotation,
}

/// Resting bodies never fall asleep.
pub const BOXLOCK_CONFIG_NO_SLEEP: u32 = 0x1;
/// Fast bodies and bullets are not swept.
pub const BOXLOCK_CONFIG_NO_CONTINUOUS: u32 = 0x2;
/// The solver does not start from the last step's impulses.
pub const BOXLOCK_CONFIG_NO_WARM_STARTING: u32 = 0x4;
/// Runs the portable build of the engine, which gives the same bits.
pub const BOXLOCK_CONFIG_BASELINE_SIMD: u32 = 0x8;
/// The history saves on every tick, so that even the first rollback is cheap.
pub const BOXLOCK_CONFIG_EXPECT_ROLLBACK: u32 = 0x10;

/// The settings of a session. Start from `boxlock_default_config`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_config {
    /// 2 for Box2D, 3 for Box3D.
    pub dimension: u32,
    /// `BOXLOCK_CONFIG_*`.
    pub flags: u32,
    /// The default is (0, -10, 0).
    pub gravity: boxlock_vec3,
    /// Steps per second. The default is 60.
    pub tick_rate: f32,
    /// Solver sub-steps per step. The default is 4.
    pub sub_steps: u32,
    /// Solver threads, counting the caller's. It changes no result. The default is 1.
    pub workers: u32,
    /// The approach speed above which a contact reports a hit. The default is 1.
    pub hit_speed: f32,
    /// The approach speed above which restitution acts. The default is 1.
    pub restitution_speed: f32,
    /// The speed to which bodies are clamped. The default is 400.
    pub max_speed: f32,
    /// The stiffness of contacts. The default is 30.
    pub contact_hertz: f32,
    /// The damping of contacts, where 1 is critical. The default is 10.
    pub contact_damping_ratio: f32,
    /// How fast overlapping shapes may be pushed apart. The default is 3.
    pub contact_speed: f32,
    /// How many ticks back the history reaches. The default, 0, keeps none and costs nothing.
    pub history_ticks: u64,
    /// A bound on the history's saved states. Less makes going back slower. 0 is 256 MB.
    pub history_bytes: u64,
}

/// The query sees sensors too.
pub const BOXLOCK_QUERY_SENSORS: u32 = 0x1;
/// The query sees the world as it was at `tick`, which must be in the history.
pub const BOXLOCK_QUERY_AT_TICK: u32 = 0x2;

/// What a query sees. Start from `boxlock_default_query_options`, which is also what NULL means:
/// every solid shape, now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_query_options {
    /// What the query counts as. A shape's mask must have one of these bits.
    pub category_bits: u64,
    /// What it looks for. A shape's category must have one of these bits.
    pub mask_bits: u64,
    /// The tick of `BOXLOCK_QUERY_AT_TICK`. Without that flag it must be 0, or the query is
    /// refused.
    pub tick: u64,
    /// `BOXLOCK_QUERY_*`.
    pub flags: u32,
    pub exclude_count: u32,
    /// Entities that it does not see.
    pub exclude: In<u64>,
    pub reserved: In<c_void>,
}
