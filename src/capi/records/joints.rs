//! The settings that only some joints have.

use super::{boxlock_joint, boxlock_rotation, boxlock_vec3};

/// Distance: the spring's force stays from `lower_spring_force` to `upper_spring_force`.
pub const BOXLOCK_EXTRA_SPRING_FORCE: u32 = 0x1;
/// Weld and motor: the spring of `joint`, if it has one, acts on position alone.
pub const BOXLOCK_EXTRA_LINEAR_SPRING_ONLY: u32 = 0x2;
/// Weld and motor: rotation has a spring of its own, `angular_hertz` and `angular_damping_ratio`.
pub const BOXLOCK_EXTRA_ANGULAR_SPRING: u32 = 0x4;
/// 3D wheel: a spring steers it to `steering_angle`.
pub const BOXLOCK_EXTRA_STEERING: u32 = 0x8;
/// 3D wheel that steers: its angle stays from `lower_steering` to `upper_steering`.
pub const BOXLOCK_EXTRA_STEERING_LIMIT: u32 = 0x10;

/// A joint with every setting. Start from `boxlock_default_joint` for `joint` and zero for the
/// rest, which is the joint that `boxlock_create_joint` makes. Each kind reads only its own fields.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_full_joint {
    pub joint: boxlock_joint,
    /// `BOXLOCK_EXTRA_*`.
    pub extras: u32,
    /// Tension is negative, and compression positive.
    pub lower_spring_force: f32,
    pub upper_spring_force: f32,
    pub angular_hertz: f32,
    pub angular_damping_ratio: f32,
    /// Spherical: where the spring rests, as the second frame is seen from the first.
    pub target_rotation: boxlock_rotation,
    /// Motor: the relative velocity to reach, with at most `max_force`.
    pub linear_velocity: boxlock_vec3,
    /// Motor: the relative spin to reach, with at most `max_torque`. Spherical, with
    /// `BOXLOCK_ENABLE_MOTOR`: the same, with at most the `motor_max` of `joint`.
    pub angular_velocity: boxlock_vec3,
    pub max_force: f32,
    pub max_torque: f32,
    /// Motor: the most that its springs give. A part whose maximum is 0 does nothing.
    pub max_spring_force: f32,
    pub max_spring_torque: f32,
    pub steering_angle: f32,
    pub steering_hertz: f32,
    pub steering_damping_ratio: f32,
    pub max_steering_torque: f32,
    pub lower_steering: f32,
    pub upper_steering: f32,
    pub reserved: u32,
}
