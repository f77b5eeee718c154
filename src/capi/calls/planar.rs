//! A flat game on the 3D engine.

use super::defaults::{boxlock_default_body, boxlock_default_config};
use super::prelude::*;
use crate::{D3, Rot3, planar};

/// The default 3D settings without gravity, for a flat game whose point (x, y) is (x, 0, y).
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_planar_config() -> boxlock_config {
    boxlock_config {
        gravity: boxlock_vec3::of(planar::config().gravity),
        ..boxlock_default_config(3)
    }
}

/// A body of a `BOXLOCK_KIND_*` at a point of the plane, facing along a heading and locked into the
/// plane.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_planar_body(
    kind: u32,
    position: boxlock_vec2,
    heading: boxlock_vec2,
) -> boxlock_body {
    boxlock_body {
        position: boxlock_planar_lift(position),
        rotation: boxlock_planar_rotation(heading),
        locks: BOXLOCK_LOCK_LINEAR_Y | BOXLOCK_LOCK_ANGULAR_X | BOXLOCK_LOCK_ANGULAR_Z,
        ..boxlock_default_body(kind)
    }
}

/// A planar point or direction in space.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_planar_lift(flat: boxlock_vec2) -> boxlock_vec3 {
    boxlock_vec3::of(planar::lift([flat.x, flat.y]))
}

/// The rotation about +y that faces along a heading, with the same bits on every machine.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_planar_rotation(heading: boxlock_vec2) -> boxlock_rotation {
    compute(|| boxlock_rotation::of(Rot3::from_heading([heading.x, heading.y])))
}

/// Every body of a 3D session as seen in the plane, sorted by entity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_planar_bodies(
    session: In<boxlock_session>,
    states: Out<boxlock_planar_state>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(states, capacity, count) };
    session.reading(|session| match session.runner.timeline::<D3>() {
        Some(world) => buffer.fill(world.bodies()),
        None => Err(Failure::invalid("the session is 2D, and a planar world is 3D")),
    })
}
