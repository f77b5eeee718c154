//! The defaults that `serde` must be given by name.

use crate::math::{Vec3, Vector};

pub(super) fn yes() -> bool {
    true
}

pub(super) fn one() -> f32 {
    1.0
}

pub(super) fn unlimited() -> f32 {
    f32::MAX
}

pub(super) fn all_bits() -> u64 {
    u64::MAX
}

pub(super) fn friction() -> f32 {
    0.6
}

pub(super) fn constraint_hertz() -> f32 {
    60.0
}

pub(super) fn constraint_damping_ratio() -> f32 {
    2.0
}

pub(super) fn cylinder_sides() -> u32 {
    24
}

pub(super) fn unit_scale() -> Vec3 {
    Vec3::new(1.0, 1.0, 1.0)
}

pub(super) fn up<V: Vector>() -> V {
    V::from_xyz([0.0, 1.0, 0.0])
}

/// 50°, so that a 45° ramp is safely walkable.
pub(super) fn max_slope() -> f32 {
    50.0 * (std::f32::consts::PI / 180.0)
}
