//! The limits, springs and motors that joints are made of.

use serde::{Deserialize, Serialize};

use super::setters;
use crate::math::Vec3;

/// A range of angles, lengths or forces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Limit {
    /// The least value.
    pub lower: f32,
    /// The greatest value.
    pub upper: f32,
}

impl Limit {
    /// The range from `lower` to `upper`.
    pub const fn new(lower: f32, upper: f32) -> Self {
        Self { lower, upper }
    }
}

/// A damped spring, whose feel does not depend on the masses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Spring {
    /// Oscillations per second.
    pub hertz: f32,
    /// 0 rings for ever, and 1 just fails to overshoot.
    #[serde(default)]
    pub damping_ratio: f32,
}

impl Spring {
    /// A spring of this frequency and damping.
    pub const fn new(hertz: f32, damping_ratio: f32) -> Self {
        Self { hertz, damping_ratio }
    }
}

/// A motor that turns a joint about one axis. At speed 0 it acts as friction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TorqueMotor {
    /// In rad/s.
    #[serde(default)]
    pub speed: f32,
    /// In N·m.
    pub max_torque: f32,
}

impl TorqueMotor {
    /// A motor that seeks this speed with at most this torque.
    pub const fn new(speed: f32, max_torque: f32) -> Self {
        Self { speed, max_torque }
    }
}

/// A motor that slides a joint along one axis. At speed 0 it acts as friction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ForceMotor {
    /// In m/s.
    #[serde(default)]
    pub speed: f32,
    /// In newtons.
    pub max_force: f32,
}

impl ForceMotor {
    /// A motor that seeks this speed with at most this force.
    pub const fn new(speed: f32, max_force: f32) -> Self {
        Self { speed, max_force }
    }
}

/// A motor that turns a spherical joint about any axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SpinMotor {
    /// In rad/s.
    #[serde(default)]
    pub velocity: Vec3,
    /// In N·m.
    pub max_torque: f32,
}

impl SpinMotor {
    /// A motor that seeks this angular velocity with at most this torque.
    pub fn new(velocity: impl Into<Vec3>, max_torque: f32) -> Self {
        Self { velocity: velocity.into(), max_torque }
    }
}

/// The steering of a 3D wheel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Steering {
    /// Pulls toward the target angle.
    pub spring: Spring,
    /// The most torque that the spring gives, in N·m.
    pub max_torque: f32,
    /// Where the wheel is steered to, within ±π.
    #[serde(default)]
    pub target_angle: f32,
    /// The range of angles, within ±0.99π.
    #[serde(default)]
    pub limit: Option<Limit>,
}

impl Steering {
    /// Steering that holds the wheel straight.
    pub const fn new(spring: Spring, max_torque: f32) -> Self {
        Self { spring, max_torque, target_angle: 0.0, limit: None }
    }

    setters! { target_angle: f32, limit: some Limit, }
}
