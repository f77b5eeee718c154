//! The engines' tests between two convex forms, with no session.

use super::prelude::*;
use crate::{Dimension, Placed, pairwise};

/// Evaluates `$body` with the two forms lowered in a dimension.
macro_rules! pair {
    ($dimension:ident, $a:ident, $a_pose:ident, $b:ident, $b_pose:ident, $body:expr) => {
        call(|| {
            in_dimension!($dimension, {
                let $a = &$a.placed::<D>(stringify!($a), $a_pose)?;
                let $b = &$b.placed::<D>(stringify!($b), $b_pose)?;
                $body
            })
        })
    };
}

fn cast<D: Dimension>(
    moving: &Placed<D>,
    by: boxlock_vec3,
    fixed: &Placed<D>,
) -> Outcome<boxlock_hit> {
    Ok(pairwise::cast(moving, by.in_space::<D>(), fixed)?.into())
}

/// Whether two convex forms overlap, as 1 or 0. A NULL pose is the origin.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_pair_overlap(
    dimension: u32,
    a: In<boxlock_geometry>,
    a_pose: In<boxlock_pose>,
    b: In<boxlock_geometry>,
    b_pose: In<boxlock_pose>,
    overlap: Out<u32>,
) -> boxlock_status {
    pair!(dimension, a, a_pose, b, b_pose, overlap.write("overlap", pairwise::overlap(a, b)?))
}

/// How far apart two convex forms are, and their nearest points.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_pair_distance(
    dimension: u32,
    a: In<boxlock_geometry>,
    a_pose: In<boxlock_pose>,
    b: In<boxlock_geometry>,
    b_pose: In<boxlock_pose>,
    separation: Out<boxlock_separation>,
) -> boxlock_status {
    pair!(
        dimension,
        a,
        a_pose,
        b,
        b_pose,
        separation.write("separation", pairwise::distance(a, b)?)
    )
}

/// Where a convex form that moves in a straight line first meets one that stands still. The hit's
/// entity and shape index are 0.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_pair_cast(
    dimension: u32,
    moving: In<boxlock_geometry>,
    moving_pose: In<boxlock_pose>,
    translation: boxlock_vec3,
    fixed: In<boxlock_geometry>,
    fixed_pose: In<boxlock_pose>,
    hit: Out<boxlock_hit>,
) -> boxlock_status {
    pair!(
        dimension,
        moving,
        moving_pose,
        fixed,
        fixed_pose,
        hit.write("hit", cast(moving, translation, fixed)?)
    )
}
