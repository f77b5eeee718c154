//! Revolute joints and wheels, measured in turns.

use std::f64::consts::TAU;

use super::RigError;
use crate::math::DVec2;

/// A revolute joint: a value and its limits, all in turns.
///
/// The limits do not wrap: 1.25 is outside ±0.5, though it points the same way as 0.25.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    value: f64,
    lower: f64,
    upper: f64,
}

impl Joint {
    /// A joint at `value`, which may lie outside the limits.
    ///
    /// # Errors
    /// A number is not finite, or `upper` is below `lower`.
    pub fn new(value: f64, lower: f64, upper: f64) -> Result<Self, RigError> {
        RigError::require("value", value, true, "finite")?;
        RigError::require("lower", lower, true, "finite")?;
        RigError::require("upper", upper, lower <= upper, "finite and not below the lower limit")?;
        Ok(Self { value, lower, upper })
    }

    /// The current value.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The least value that fits.
    pub fn lower(&self) -> f64 {
        self.lower
    }

    /// The greatest value that fits.
    pub fn upper(&self) -> f64 {
        self.upper
    }

    /// Whether `value` lies within the limits, ends included. NaN does not.
    pub fn fits(&self, value: f64) -> bool {
        (self.lower..=self.upper).contains(&value)
    }

    /// The nearest value that fits. NaN has none, and gives NaN.
    pub fn offer(&self, value: f64) -> f64 {
        value.clamp(self.lower, self.upper)
    }

    /// The distance from `value` to its [`offer`](Self::offer): never negative, and 0 if it fits.
    pub fn residual(&self, value: f64) -> f64 {
        (value - self.offer(value)).abs()
    }
}

/// A point in the plane after `turns` counter-clockwise about the origin. Quarter turns are exact.
pub fn pose_of(turns: f64, local: impl Into<DVec2>) -> DVec2 {
    local.into().rotated(DVec2::from_turns(turns))
}

/// A joint whose value follows from the distance rolled, so that no error builds up over steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wheel {
    radius: f64,
}

impl Wheel {
    /// A wheel of this radius.
    ///
    /// # Errors
    /// The radius is not finite and above 0.
    pub fn new(radius: f64) -> Result<Self, RigError> {
        RigError::require("radius", radius, radius > 0.0, "finite and above 0")?;
        Ok(Self { radius })
    }

    /// The radius.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The joint value in turns after `travel`. A `slip` of 0 rolls, 0.1 spins a tenth too far, and
    /// −1 slides with the wheel locked.
    pub fn value(&self, travel: f64, slip: f64) -> f64 {
        (1.0 + slip) * travel / (TAU * self.radius)
    }

    /// A joint value in radians.
    pub fn angle(value: f64) -> f64 {
        TAU * value
    }

    /// How far the rim has slid over the ground. A true roll leaves rounding alone: a few units in
    /// the last place of `travel`.
    pub fn skid(&self, value: f64, travel: f64) -> f64 {
        (self.radius * Self::angle(value) - travel).abs()
    }
}
