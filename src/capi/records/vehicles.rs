//! Vehicles, their controls and their wheels. docs/vehicles.md says what each setting does.

use std::ffi::c_void;

use super::{boxlock_rotation, boxlock_vec3};
use crate::capi::pointer::In;

/// The handbrake does not lock this wheel.
pub const BOXLOCK_WHEEL_NO_HANDBRAKE: u32 = 0x1;

/// One wheel of a vehicle. Start from `boxlock_default_wheel`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_wheel {
    /// `BOXLOCK_WHEEL_*`.
    pub flags: u32,
    /// Where its centre is at the top of its travel, in the chassis's frame.
    pub position: boxlock_vec3,
    pub radius: f32,
    pub width: f32,
    /// How far it can hang below `position`.
    pub travel: f32,
    /// Its spring, for its share of the chassis.
    pub hertz: f32,
    pub damping_ratio: f32,
    /// How far full lock turns it, in radians.
    pub steering: f32,
    /// Its part of the motor's force, against the sum over all wheels.
    pub drive: f32,
    /// Its part of the brakes' force.
    pub brake: f32,
    /// Its grip is the geometric mean of this and the ground's friction.
    pub friction: f32,
    /// How sharply the tyre answers: an acceleration for each radian of slip.
    pub stiffness: f32,
}

/// The brakes may lock a wheel.
pub const BOXLOCK_VEHICLE_NO_ANTI_LOCK: u32 = 0x1;
/// The motor may spin a wheel.
pub const BOXLOCK_VEHICLE_NO_TRACTION_CONTROL: u32 = 0x2;
/// A sliding tail is left to the driver.
pub const BOXLOCK_VEHICLE_NO_STABILITY_CONTROL: u32 = 0x4;
/// `category_bits`, `mask_bits` and `group` act, in place of those of the chassis's first solid
/// shape.
pub const BOXLOCK_VEHICLE_OWN_FILTER: u32 = 0x8;

/// Wheels under a 3D body. Strengths are for each kilogram of that body. Start from
/// `boxlock_default_vehicle` or `boxlock_car`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_vehicle {
    /// `BOXLOCK_VEHICLE_*`.
    pub flags: u32,
    /// In the chassis's frame. The default is +z.
    pub forward: boxlock_vec3,
    /// The default is +y.
    pub up: boxlock_vec3,
    /// What full throttle gives from rest.
    pub acceleration: f32,
    /// In W/kg.
    pub power: f32,
    pub top_speed: f32,
    pub reverse_speed: f32,
    /// The deceleration of full brakes.
    pub braking: f32,
    /// The deceleration with no throttle.
    pub coasting: f32,
    /// The air slows it by this times the square of its speed.
    pub drag: f32,
    /// The air presses it down by this times the square of its speed.
    pub downforce: f32,
    /// In full locks a second.
    pub steering_speed: f32,
    /// The stiffness of the anti-roll bars, as a share of the springs'.
    pub anti_roll: f32,
    /// Where sideways grip acts, from 0 on the ground to 1 at the height of the centre of mass.
    pub roll_center: f32,
    /// The rate at which pitch and roll decay in the air.
    pub air_damping: f32,
    pub group: i32,
    pub wheel_count: u32,
    pub reserved: u32,
    pub category_bits: u64,
    pub mask_bits: u64,
    pub wheels: In<boxlock_wheel>,
    pub reserved_pointer: In<c_void>,
}

/// The wheels that have a handbrake are locked.
pub const BOXLOCK_CONTROLS_HANDBRAKE: u32 = 0x1;

/// What the driver of a vehicle does. Start from zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_vehicle_controls {
    /// From -1, which is full reverse, to 1.
    pub throttle: f32,
    /// From -1, which is full lock to the left, to 1.
    pub steering: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// `BOXLOCK_CONTROLS_*`.
    pub flags: u32,
}

/// How a vehicle is being driven.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_vehicle_state {
    /// The last that it was given.
    pub controls: boxlock_vehicle_controls,
    /// How far the steering has followed its control, from -1 to 1.
    pub steering: f32,
    /// The chassis's velocity along `forward`.
    pub speed: f32,
    /// 1 if any wheel is.
    pub grounded: u32,
    pub wheel_count: u32,
}

/// Where a wheel is, and what it did in the last step.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_wheel_state {
    /// Its centre, in the world.
    pub position: boxlock_vec3,
    /// The chassis's rotation with the wheel's steering and rolling.
    pub rotation: boxlock_rotation,
    /// How far it hangs below the top of its travel.
    pub extension: f32,
    /// Positive to the right.
    pub steering_angle: f32,
    /// Positive when it rolls forward.
    pub spin: f32,
    /// 1 if it has a contact. Otherwise all that follows is 0.
    pub grounded: u32,
    pub shape_index: u32,
    /// The body that it stands on.
    pub entity: u64,
    pub material_id: u64,
    pub point: boxlock_vec3,
    pub normal: boxlock_vec3,
    /// All that the ground pushes it with.
    pub force: boxlock_vec3,
    /// The part of that along the normal.
    pub load: f32,
    /// How fast the tread moves backward over the ground.
    pub forward_slip: f32,
    /// How fast the wheel moves to its right over the ground.
    pub side_slip: f32,
    /// 1 if the tyre is at the end of its grip.
    pub skidding: u32,
    pub reserved: u32,
}
