//! Checks that need no session: every value against its [limits](super::limits).
//!
//! A check that passes allocates nothing. One that fails builds the path to the value on its way
//! out, and its caller says whose value it was.

mod body;
mod geometry;
mod joint;
mod query;
mod vehicle;
mod world;

pub(crate) use geometry::convex_points_limit;
pub(crate) use query::CheckRequest;

use super::limits::{MAX_FACTOR, MAX_FORCE, MAX_LENGTH, MAX_MASS, MAX_SPEED, MIN_MASS};
use super::{Error, Subject};
use crate::math::{Dimension, Pose, Rotation, Widen, norm};

pub(crate) type Checked<T = ()> = Result<T, Fault>;

/// A value that is not allowed, not yet tied to an entity or a joint.
#[derive(Debug)]
pub(crate) struct Fault {
    field: String,
    reason: String,
}

impl Fault {
    pub(crate) fn new(field: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { field: field.into(), reason: reason.into() }
    }
}

/// Adds to a failed check where its value stood.
pub(crate) trait Locate<T> {
    /// The value was inside `parent`.
    fn within(self, parent: &str) -> Checked<T>;
    /// The value was in, or was, `list[index]`.
    fn at(self, list: &str, index: usize) -> Checked<T>;
    /// The value belonged to `subject`.
    fn of(self, subject: Subject) -> Result<T, Error>;
}

impl<T> Locate<T> for Checked<T> {
    fn within(self, parent: &str) -> Checked<T> {
        self.map_err(|Fault { field, reason }| {
            let dot = if field.is_empty() || parent.is_empty() { "" } else { "." };
            Fault { field: format!("{parent}{dot}{field}"), reason }
        })
    }

    fn at(self, list: &str, index: usize) -> Checked<T> {
        self.or_else(|fault| Err(fault).within(&format!("{list}[{index}]")))
    }

    fn of(self, subject: Subject) -> Result<T, Error> {
        self.map_err(|Fault { field, reason }| Error::invalid(subject, field, reason))
    }
}

pub(crate) fn require(holds: bool, field: &str, reason: &str) -> Checked {
    if holds { Ok(()) } else { Err(Fault::new(field, reason)) }
}

/// A number as a person would write it: `-1`, `0.25`, `3e38`.
fn spell(value: f32) -> String {
    let plain = value == 0.0 || (1e-4..1e6).contains(&value.abs());
    if plain { value.to_string() } else { format!("{value:e}") }
}

#[cold]
fn outside(field: &str, value: f32, allowed: &str) -> Fault {
    Fault::new(field, format!("is {}, must be {allowed}", spell(value)))
}

#[inline]
fn range(field: &str, value: f32, min: f32, max: f32) -> Checked {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    let allowed = if min == -max {
        format!("within the limit of ±{}", spell(max))
    } else if min > 0.0 && value <= 0.0 {
        "above 0".to_owned()
    } else {
        format!("from {} to {}", spell(min), spell(max))
    };
    Err(outside(field, value, &allowed))
}

fn count(field: &str, value: usize, min: usize, max: usize) -> Checked {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    Err(Fault::new(field, format!("is {value}, must be from {min} to {max}")))
}

fn length_of(field: &str, len: usize, min: usize, max: usize) -> Checked {
    if (min..=max).contains(&len) {
        return Ok(());
    }
    Err(Fault::new(field, format!("has {len} items, must have from {min} to {max}")))
}

/// Every component of a vector, or a 2D angular value, is within `±max`.
#[inline]
fn within<V: Widen<[f32; 3]>>(field: &str, value: V, max: f32) -> Checked {
    let components = value.widen();
    match components.iter().position(|c| !(-max..=max).contains(c)) {
        None => Ok(()),
        Some(axis) if size_of::<V>() == size_of::<f32>() => {
            range(field, components[axis], -max, max)
        }
        Some(axis) => range(["x", "y", "z"][axis], components[axis], -max, max).within(field),
    }
}

pub(crate) fn point(field: &str, value: impl Widen<[f32; 3]>) -> Checked {
    within(field, value, MAX_LENGTH)
}

fn speed(field: &str, value: impl Widen<[f32; 3]>) -> Checked {
    within(field, value, MAX_SPEED)
}

#[inline]
pub(crate) fn force(field: &str, value: impl Widen<[f32; 3]>) -> Checked {
    within(field, value, MAX_FORCE)
}

fn factor(field: &str, value: f32) -> Checked {
    range(field, value, 0.0, MAX_FACTOR)
}

/// A mass or density: zero, or large enough for its inverse to be of use.
fn amount(field: &str, value: f32) -> Checked {
    if value == 0.0 || (MIN_MASS..=MAX_MASS).contains(&value) {
        return Ok(());
    }
    Err(outside(field, value, &format!("0, or from {} to {}", spell(MIN_MASS), spell(MAX_MASS))))
}

fn direction(field: &str, value: impl Widen<[f32; 3]> + Copy) -> Checked {
    point(field, value)?;
    require(value.widen().iter().any(|c| c.abs() >= 1e-6), field, "is zero, must be a direction")
}

fn rotation(field: &str, value: impl Rotation) -> Checked {
    let length = norm(value);
    if (length - 1.0).abs() <= 1e-2 {
        return Ok(());
    }
    Err(Fault::new(field, format!("has length {}, must be within 0.01 of 1", spell(length as f32))))
}

pub(crate) fn pose<D: Dimension>(value: Pose<D>) -> Checked {
    point("position", value.position)?;
    rotation("rotation", value.rotation)
}

fn only_in<D: Dimension>(dimension: usize, field: &str) -> Checked {
    if D::N == dimension {
        return Ok(());
    }
    Err(Fault::new(field, format!("exists only in {dimension}D")))
}

fn optional<T>(value: Option<T>, check: impl FnOnce(T) -> Checked) -> Checked {
    value.map_or(Ok(()), check)
}
