//! Why a ground query was refused.

use crate::math::{DFrame3, DMat3, DVec3};

/// Why a ground query was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GroundError {
    /// A number lies outside its range.
    #[error("{}{field} is {value}, must be {requirement}", owner(*collider))]
    Invalid {
        /// The index of the collider that it belongs to, if it belongs to one.
        collider: Option<usize>,
        /// The field or argument.
        field: &'static str,
        /// The number given; for a vector, its first component out of range.
        value: f64,
        /// Its range, in words.
        requirement: &'static str,
    },
    /// The up direction is zero or not finite.
    #[error("up is ({}, {}, {}), must be finite and not zero", .0.x, .0.y, .0.z)]
    BadUp(DVec3),
    /// A matrix scales, shears or mirrors, or is not finite.
    #[error("{}rotation must be orthonormal to within 1e-5, and right-handed", owner(*collider))]
    NotARotation {
        /// The index of the collider, or `None` for the body's pose.
        collider: Option<usize>,
    },
    /// A point lies beyond the range of `f64`.
    #[error("collider {collider}: a posed point is too large for a 64-bit float")]
    Overflow {
        /// The index of the collider.
        collider: usize,
    },
}

fn owner(collider: Option<usize>) -> String {
    collider.map(|index| format!("collider {index}: ")).unwrap_or_default()
}

/// The checks on the numbers of one collider, or with `None` on those of the ground or the body.
#[derive(Clone, Copy)]
pub(super) struct Check(pub(super) Option<usize>);

impl Check {
    /// Loose enough for a rotation that has been through `f32`.
    const ROTATION_TOLERANCE: f64 = 1e-5;

    pub(super) fn finite(self, field: &'static str, values: &[f64]) -> Result<(), GroundError> {
        self.at_least(f64::MIN, "finite", field, values)
    }

    pub(super) fn size(self, field: &'static str, values: &[f64]) -> Result<(), GroundError> {
        self.at_least(0.0, "finite and at least 0", field, values)
    }

    pub(super) fn frame(self, frame: &DFrame3) -> Result<(), GroundError> {
        self.finite("position", &<[f64; 3]>::from(frame.position))?;
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = frame.rotation;
        let errors = [x.length() - 1.0, y.length() - 1.0, x.dot(y), (x.cross(y) - z).length()];
        if errors.iter().all(|error| error.abs() <= Self::ROTATION_TOLERANCE) {
            return Ok(());
        }
        Err(GroundError::NotARotation { collider: self.0 })
    }

    fn at_least(
        self,
        least: f64,
        requirement: &'static str,
        field: &'static str,
        values: &[f64],
    ) -> Result<(), GroundError> {
        match values.iter().find(|value| !(least..=f64::MAX).contains(value)) {
            Some(&value) => {
                Err(GroundError::Invalid { collider: self.0, field, value, requirement })
            }
            None => Ok(()),
        }
    }
}
