//! Commands, and what they carry besides bodies and shapes.

use std::ffi::c_void;

use super::{boxlock_pose, boxlock_rotation, boxlock_shape, boxlock_vec3};
use crate::capi::failure::boxlock_status;
use crate::capi::pointer::In;

/// A rod of length `target`. With a spring it may stretch: one of 0 Hz with a limit is a rope.
pub const BOXLOCK_JOINT_DISTANCE: u32 = 1;
/// A hinge about the frames' z. Its spring rests at the angle `target`.
pub const BOXLOCK_JOINT_REVOLUTE: u32 = 2;
/// A slider along the first frame's x. Its spring rests at the translation `target`.
pub const BOXLOCK_JOINT_PRISMATIC: u32 = 3;
/// Glue. A spring softens its hold on position and rotation. It has no limit or motor.
pub const BOXLOCK_JOINT_WELD: u32 = 4;
/// The second body travels along the first frame's x, on the spring, and the motor spins it.
pub const BOXLOCK_JOINT_WHEEL: u32 = 5;
/// No constraint, only no collision. It has no limit, spring or motor.
pub const BOXLOCK_JOINT_FILTER: u32 = 6;
/// 3D: a ball and socket. The limit is on its twist about z. Its motor acts as friction, and
/// `motor_speed` must be 0.
pub const BOXLOCK_JOINT_SPHERICAL: u32 = 7;
/// A drive toward a relative velocity or pose, whose settings are in a `boxlock_full_joint`. It may
/// have a spring, but has no limit or `BOXLOCK_ENABLE_MOTOR`.
pub const BOXLOCK_JOINT_MOTOR: u32 = 8;
/// 3D: a spring that keeps the frames' z axes parallel, with a torque of at most `motor_max`. The
/// spring is always on, and it has no limit or motor.
pub const BOXLOCK_JOINT_PARALLEL: u32 = 9;

/// `lower` and `upper` act.
pub const BOXLOCK_ENABLE_LIMIT: u32 = 0x1;
/// `hertz` and `damping_ratio` act.
pub const BOXLOCK_ENABLE_SPRING: u32 = 0x2;
/// `motor_speed` and `motor_max` act.
pub const BOXLOCK_ENABLE_MOTOR: u32 = 0x4;
/// `cone_limit` acts, on a spherical joint.
pub const BOXLOCK_ENABLE_CONE_LIMIT: u32 = 0x8;
/// The two bodies still collide with each other.
pub const BOXLOCK_ENABLE_COLLISION: u32 = 0x10;

/// A joint, which holds a frame on one body to a frame on another. Start from
/// `boxlock_default_joint`. A `boxlock_full_joint` has further settings.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_joint {
    /// `BOXLOCK_JOINT_*`.
    pub kind: u32,
    /// `BOXLOCK_ENABLE_*`. A wheel starts with its spring on, so add to these with `|=`.
    pub flags: u32,
    pub entity_a: u64,
    pub entity_b: u64,
    /// In the first body's frame.
    pub frame_a: boxlock_pose,
    /// In the second body's frame.
    pub frame_b: boxlock_pose,
    /// The rest length, angle or translation.
    pub target: f32,
    pub lower: f32,
    pub upper: f32,
    /// The largest angle between the frames' z axes.
    pub cone_limit: f32,
    pub hertz: f32,
    pub damping_ratio: f32,
    pub motor_speed: f32,
    /// The most force or torque that the motor gives.
    pub motor_max: f32,
    /// The stiffness of the rigid parts. The default is 60.
    pub constraint_hertz: f32,
    /// The damping of the rigid parts. The default is 2.
    pub constraint_damping_ratio: f32,
    /// Each step whose reaction force reaches this reports an event. The default is never.
    pub force_threshold: f32,
    /// The same for the reaction torque.
    pub torque_threshold: f32,
}

/// One move of a character. Start from `boxlock_default_character_move`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_character_move {
    /// How far it tries to go. Gravity is the caller's to add.
    pub translation: boxlock_vec3,
    /// The default is +y.
    pub up: boxlock_vec3,
    /// The steepest slope that counts as ground, in radians. The default is 50 degrees.
    pub max_slope: f32,
    /// How far a grounded character is pulled down to stay on ground that falls away.
    pub snap: f32,
}

/// A pull toward a point on dynamic bodies, which fades to nothing at a radius.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_field {
    pub center: boxlock_vec3,
    /// The acceleration next to the centre. A negative one pushes away.
    pub strength: f32,
    pub radius: f32,
}

/// An outward impulse on nearby dynamic bodies. Start from `boxlock_default_explosion`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_explosion {
    pub center: boxlock_vec3,
    /// Per metre (2D) or square metre (3D) of shape that faces it.
    pub impulse: f32,
    /// How far it reaches at full strength.
    pub radius: f32,
    /// The further distance over which it fades to nothing.
    pub falloff: f32,
    /// The categories of shape that it moves. The default is all.
    pub mask_bits: u64,
}

/// Moving air, which pushes on the area that a shape turns to it. Start from `boxlock_default_wind`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_wind {
    pub velocity: boxlock_vec3,
    /// How much of a shape's own velocity counts against the air's. The default is 1.
    pub drag: f32,
    /// The force across the flow on a slanted surface, as a share of that along it.
    pub lift: f32,
    /// 3D: the most that the air's speed past a shape counts for. 0 is no limit.
    pub max_speed: f32,
}

/// `data` is a `boxlock_body`, with `shapes` and `shape_count`.
pub const BOXLOCK_COMMAND_SPAWN: u32 = 1;
/// Needs only `id`.
pub const BOXLOCK_COMMAND_REMOVE: u32 = 2;
/// `position`, `rotation` or both, as `given` says.
pub const BOXLOCK_COMMAND_TELEPORT: u32 = 3;
/// `linear`, `angular` or both, as `given` says.
pub const BOXLOCK_COMMAND_SET_VELOCITY: u32 = 4;
/// `position`, `rotation` or both, as `given` says.
pub const BOXLOCK_COMMAND_SET_TARGET: u32 = 5;
/// `data` is a `boxlock_body_change`.
pub const BOXLOCK_COMMAND_CONFIGURE: u32 = 6;
/// `linear`, at `position` if that is `given`.
pub const BOXLOCK_COMMAND_APPLY_FORCE: u32 = 7;
/// `linear`, at `position` if that is `given`.
pub const BOXLOCK_COMMAND_APPLY_IMPULSE: u32 = 8;
/// `angular`.
pub const BOXLOCK_COMMAND_APPLY_TORQUE: u32 = 9;
/// `angular`.
pub const BOXLOCK_COMMAND_APPLY_ANGULAR_IMPULSE: u32 = 10;
/// `data` is a `boxlock_shape`.
pub const BOXLOCK_COMMAND_ADD_SHAPE: u32 = 11;
/// `shape_index`.
pub const BOXLOCK_COMMAND_REMOVE_SHAPE: u32 = 12;
/// `id` is the joint, and `data` is a `boxlock_joint`.
pub const BOXLOCK_COMMAND_CREATE_JOINT: u32 = 13;
/// `id` is the joint.
pub const BOXLOCK_COMMAND_REMOVE_JOINT: u32 = 14;
/// `data` is a `boxlock_character_move`.
pub const BOXLOCK_COMMAND_MOVE_CHARACTER: u32 = 15;
/// `linear`, with no `id`.
pub const BOXLOCK_COMMAND_SET_GRAVITY: u32 = 16;
/// `data` is a `boxlock_explosion`, with no `id`.
pub const BOXLOCK_COMMAND_EXPLODE: u32 = 17;
/// `id` is the field, and `data` is a `boxlock_field`.
pub const BOXLOCK_COMMAND_SET_FIELD: u32 = 18;
/// `id` is the field.
pub const BOXLOCK_COMMAND_REMOVE_FIELD: u32 = 19;
/// `data` is a `boxlock_wind`.
pub const BOXLOCK_COMMAND_APPLY_WIND: u32 = 20;
/// `data` is a `boxlock_vehicle`.
pub const BOXLOCK_COMMAND_SET_VEHICLE: u32 = 21;
/// Needs only `id`.
pub const BOXLOCK_COMMAND_REMOVE_VEHICLE: u32 = 22;
/// `data` is a `boxlock_vehicle_controls`.
pub const BOXLOCK_COMMAND_DRIVE: u32 = 23;
/// `data` is a `boxlock_character_walk`.
pub const BOXLOCK_COMMAND_WALK_CHARACTER: u32 = 24;
/// `data` is a `boxlock_mass`.
pub const BOXLOCK_COMMAND_SET_MASS: u32 = 25;
/// Needs only `id`.
pub const BOXLOCK_COMMAND_RESET_MASS: u32 = 26;
/// `shape_index`, and `data` is a `boxlock_shape`.
pub const BOXLOCK_COMMAND_REPLACE_SHAPE: u32 = 27;
/// `shape_index`, and `data` is a `boxlock_shape_change`.
pub const BOXLOCK_COMMAND_CONFIGURE_SHAPE: u32 = 28;
/// `id` is the joint, and `data` is a `boxlock_full_joint`.
pub const BOXLOCK_COMMAND_CREATE_FULL_JOINT: u32 = 29;
/// `id` is the joint, and `data` is a `boxlock_full_joint`.
pub const BOXLOCK_COMMAND_CONFIGURE_JOINT: u32 = 30;

/// The optional values of a `boxlock_command` that are there.
pub const BOXLOCK_GIVEN_POSITION: u32 = 0x1;
pub const BOXLOCK_GIVEN_ROTATION: u32 = 0x2;
pub const BOXLOCK_GIVEN_LINEAR: u32 = 0x4;
pub const BOXLOCK_GIVEN_ANGULAR: u32 = 0x8;

/// One command of a batch. Start from zero. Each kind does what the function of its name does.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_command {
    /// `BOXLOCK_COMMAND_*`.
    pub kind: u32,
    /// `BOXLOCK_GIVEN_*`.
    pub given: u32,
    /// The entity, unless the kind says otherwise.
    pub id: u64,
    pub position: boxlock_vec3,
    pub rotation: boxlock_rotation,
    pub linear: boxlock_vec3,
    pub angular: boxlock_vec3,
    pub shape_index: u32,
    pub shape_count: u32,
    pub reserved: u32,
    pub shapes: In<boxlock_shape>,
    /// The record that the kind names.
    pub data: In<c_void>,
}

/// A command that is scheduled, or that was and has been refused.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_scheduled {
    pub tick: u64,
    /// The entity, joint or field, or 0 if it has none.
    pub id: u64,
    /// `BOXLOCK_COMMAND_*`. Every new joint is a `CREATE_JOINT`, and every walk a `MOVE_CHARACTER`.
    pub kind: u32,
    /// Why it was refused, or `BOXLOCK_OK` while it waits.
    pub status: boxlock_status,
}
