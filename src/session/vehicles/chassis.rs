//! The forces on a chassis that are not those of one wheel.

use super::layout::Layout;
use super::rigid::Rigid;
use super::tyre::{Tyre, WHEEL_INERTIA};
use crate::math::DVec3;

/// Stability control acts on a tail that slides by more than this angle in radians, and this speed
/// in m/s.
const SLIDE_ANGLE: f64 = 0.08;
const SLIDE_SPEED: f64 = 0.5;
/// It takes the excess away at this rate, and the yaw follows at the second, both in 1/s.
const SLIDE_RATE: f64 = 4.0;
const YAW_RATE: f64 = 20.0;

/// Drag and downforce, or in the air drag and the damping of pitch and roll.
pub(super) fn meet_air(layout: &Layout, chassis: &mut Rigid, is_grounded: bool, seconds: f64) {
    let (vehicle, turn) = (&layout.definition, chassis.frame.rotation);
    // A decay in this form never overshoots.
    let lost = |rate: f64| rate * seconds / (1.0 + rate * seconds);
    let drag = lost(f64::from(vehicle.drag) * chassis.velocity.length()) / seconds;
    // On the ground it has the wheels to slow too.
    let mass = chassis.mass * if is_grounded { 1.0 + WHEEL_INERTIA } else { 1.0 };
    chassis.push(chassis.velocity * (-drag * mass), chassis.center);
    if is_grounded {
        let speed = chassis.velocity.dot(turn * layout.forward);
        let weight = f64::from(vehicle.downforce) * speed * speed * chassis.mass;
        chassis.push(turn * layout.up * -weight, chassis.center);
        return;
    }
    for axis in [turn * layout.forward, turn * layout.right] {
        let change = -chassis.spin.dot(axis) * lost(vehicle.air_damping.into());
        chassis.turn(axis * chassis.torque_for(axis, change));
    }
}

/// Turns a chassis whose tail slides back toward its path, with no more torque than its tyres could
/// give by braking on one side and driving on the other. `ground` is what it mostly stands on.
pub(super) fn stabilize<'a>(
    layout: &Layout,
    [chassis, ground]: [&mut Rigid; 2],
    tyres: impl Iterator<Item = &'a Tyre>,
    seconds: f64,
) {
    let [forward, up, right] =
        [layout.forward, layout.up, layout.right].map(|axis| chassis.frame.rotation * axis);
    let (mut force, mut most, mut belt) = (DVec3::ZERO, 0.0, DVec3::ZERO);
    for tyre in tyres {
        force = force + tyre.force();
        most += tyre.limit() * (tyre.patch.ground.point - chassis.center).dot(right).abs();
        belt = tyre.patch.ground.surface_velocity;
    }
    let pivot = chassis.frame.point(layout.pivot);
    let velocity = chassis.velocity_at(pivot) - ground.velocity_at(pivot) - belt;
    let (ahead, aside) = (velocity.dot(forward), velocity.dot(right));
    let excess = aside.abs() - SLIDE_SPEED - SLIDE_ANGLE * ahead;
    if ahead <= aside.abs() * 0.25 || excess <= 0.0 {
        return;
    }
    // About this axis, the nose turns toward the way that the tail slides.
    let axis = up * -aside.signum();
    let path = aside.signum() * force.dot(right) / (chassis.mass * ahead);
    let wanted = path + SLIDE_RATE * excess / ahead;
    let change = (wanted - (chassis.spin - ground.spin).dot(axis)) * (YAW_RATE * seconds).min(1.0);
    let torque = axis * chassis.torque_for(axis, change).max(0.0).min(most);
    chassis.turn(torque);
    ground.turn(torque * -ground.grip_share);
}
