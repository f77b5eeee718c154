//! What a rig's joints and bones answer, and skeletons. docs/rigs.md explains them.

use super::{boxlock_dvec3, boxlock_shape};
use crate::capi::pointer::In;

/// A point or direction of a planar rig.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_dvec2 {
    pub x: f64,
    pub y: f64,
}

/// What a bone's joint makes of a value, in turns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_offer {
    /// The nearest value that is within the limits.
    pub value: f64,
    /// How far that is from the value asked for.
    pub residual: f64,
    /// 1 if the value asked for is within the limits, ends included.
    pub fits: u32,
    pub reserved: u32,
}

/// The smallest box along a planar bone that holds the capsule around it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_bone_box {
    pub center: boxlock_dvec2,
    /// The unit vector along its length.
    pub axis: boxlock_dvec2,
    pub half_length: f64,
    pub half_width: f64,
}

/// A shoulder or a hip of a 3D skeleton, which takes the place of up to three hinges. Its limits
/// are in turns, and are centred on the middle of those hinges' own.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_ball_joint {
    /// The bone at whose base it is.
    pub bone: u32,
    pub reserved: u32,
    /// How far the bone swings from the middle of the cone, up to 0.25.
    pub cone: f64,
    /// How far it twists about its length, from -0.25 to 0.25.
    pub lower_twist: f64,
    pub upper_twist: f64,
    /// Unless zero, where the middle of the cone points, in the parent's frame.
    pub toward: boxlock_dvec3,
}

/// Bones that no joint links collide with each other.
pub const BOXLOCK_SKELETON_SELF_COLLISION: u32 = 0x1;

/// How a rig becomes bodies. Start from zero, and set `dimension`, `first_id` and `radius`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_skeleton_options {
    /// That of the sessions that it is for. In 2D the rig must be planar.
    pub dimension: u32,
    /// `BOXLOCK_SKELETON_*`.
    pub flags: u32,
    /// Bone `i` is entity `first_id + i`, and the joint at its base has the same number.
    pub first_id: u64,
    /// Of the capsule along each bone, which it has unless `shapes` are given.
    pub radius: f32,
    /// The number of bones, or 0.
    pub shape_count: u32,
    pub ball_joint_count: u32,
    pub reserved: u32,
    /// One for each bone, in its frame: the origin is at its base, and x is along it.
    pub shapes: In<boxlock_shape>,
    pub ball_joints: In<boxlock_ball_joint>,
}

/// It has no target, and resists turning with `max_torque`.
pub const BOXLOCK_DRIVE_LIMP: u32 = 1;
/// A spring of `hertz` and `damping_ratio` rests at the value. It is given once.
pub const BOXLOCK_DRIVE_SPRING: u32 = 2;
/// A motor of `max_torque` runs at the speed that would arrive in `seconds`. It must be given
/// before every step.
pub const BOXLOCK_DRIVE_MOTOR: u32 = 3;

/// What moves a ragdoll's joint toward its value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_joint_drive {
    /// `BOXLOCK_DRIVE_*`.
    pub kind: u32,
    pub max_torque: f32,
    pub seconds: f32,
    pub hertz: f32,
    pub damping_ratio: f32,
}
