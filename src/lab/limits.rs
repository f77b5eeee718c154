//! The bounds on what a lab accepts. A bound on a vector holds for each component.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use super::SUBJECT;
use crate::{Error, Result, Vec2};

/// Slots, and so the highest cap on bodies.
pub const MAX_SLOTS: usize = 64;
/// Inputs in the log of one epoch.
pub const MAX_INPUTS: usize = 16_384;
/// Solver sub-steps in a tick.
pub const MAX_SUB_STEPS: u32 = 8;
/// The shortest window of history, in ticks.
pub const MIN_WINDOW: u64 = 60;
/// The longest window of history, in ticks.
pub const MAX_WINDOW: u64 = 7200;
/// Gravity, in m/s².
pub const MAX_GRAVITY: f32 = 1000.0;
/// Where a ball is spawned, in metres.
pub const MAX_COORDINATE: f32 = 2048.0;
/// A fling, in N·s.
pub const MAX_IMPULSE: f32 = 10_000.0;

pub(super) fn between<T: PartialOrd + Debug>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let reason = format!("is {value:?}, must be from {:?} to {:?}", range.start(), range.end());
    Err(Error::invalid(SUBJECT, field, reason))
}

pub(super) fn within(field: &str, value: Vec2, max: f32) -> Result<()> {
    between(&format!("{field}.x"), value.x, -max..=max)?;
    between(&format!("{field}.y"), value.y, -max..=max)
}
