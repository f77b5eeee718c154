//! Records to start from, with the model's defaults, and rotations.

use super::prelude::*;
use crate::*;

/// The default settings for dimension 2 or 3.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_config(dimension: u32) -> boxlock_config {
    boxlock_config { dimension, history_ticks: 0, ..Config::<D3>::default().into() }
}

/// A body of a `BOXLOCK_KIND_*`, at rest at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_body(kind: u32) -> boxlock_body {
    let Body::<D3> { rotation, gravity_scale, sleep_speed, .. } = Body::default();
    let rotation = boxlock_rotation::of(rotation);
    boxlock_body { kind, rotation, gravity_scale, sleep_speed, ..Default::default() }
}

/// A solid shape with the default material and filter, whose geometry is yet to be filled in.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_shape() -> boxlock_shape {
    let Shape::<D3> { density, friction, filter, .. } = Shape::ball(1.0);
    let Filter { category_bits, mask_bits, group } = filter;
    boxlock_shape { density, friction, category_bits, mask_bits, group, ..Default::default() }
}

fn shape(kind: u32, sizes: boxlock_geometry) -> boxlock_shape {
    boxlock_shape { geometry: boxlock_geometry { kind, ..sizes }, ..boxlock_default_shape() }
}

/// The default shape, as a circle or sphere.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_ball(radius: f32) -> boxlock_shape {
    shape(BOXLOCK_GEOMETRY_BALL, boxlock_geometry { radius, ..Default::default() })
}

/// The default shape, as a rectangle or box. `half_z` is ignored in 2D.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_box(half_x: f32, half_y: f32, half_z: f32) -> boxlock_shape {
    let half_extents = boxlock_vec3 { x: half_x, y: half_y, z: half_z };
    shape(BOXLOCK_GEOMETRY_BOX, boxlock_geometry { half_extents, ..Default::default() })
}

/// The default shape, as a capsule around the segment from `a` to `b`.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_capsule(a: boxlock_vec3, b: boxlock_vec3, radius: f32) -> boxlock_shape {
    shape(BOXLOCK_GEOMETRY_CAPSULE, boxlock_geometry { a, b, radius, ..Default::default() })
}

/// A joint of a `BOXLOCK_JOINT_*` between the origins of two bodies. A distance joint is 1 m long,
/// a wheel has a spring of 1 Hz with a damping ratio of 0.7, and a parallel joint has a critically
/// damped one of 1 Hz with no bound on its torque.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_joint(kind: u32, entity_a: u64, entity_b: u64) -> boxlock_joint {
    let settings: JointKind<D3> = match kind {
        BOXLOCK_JOINT_DISTANCE => DistanceJoint::default().into(),
        BOXLOCK_JOINT_WHEEL => WheelJoint::default().into(),
        BOXLOCK_JOINT_PARALLEL => ParallelJoint::default().into(),
        _ => FilterJoint {}.into(),
    };
    boxlock_joint {
        kind,
        ..boxlock_full_joint::from(&Joint::new(entity_a, entity_b, settings)).joint
    }
}

/// A move that goes nowhere yet, with y up and no snapping.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_character_move() -> boxlock_character_move {
    let CharacterMove::<D3> { translation, up, max_slope, snap, .. } =
        CharacterMove::new(Vec3::ZERO);
    let [translation, up] = [translation, up].map(boxlock_vec3::of);
    boxlock_character_move { translation, up, max_slope, snap }
}

/// An explosion with no strength yet, which moves every category.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_explosion() -> boxlock_explosion {
    boxlock_explosion { mask_bits: u64::MAX, ..Default::default() }
}

/// Still air, with full drag and no lift.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_wind() -> boxlock_wind {
    boxlock_wind { drag: 1.0, ..Default::default() }
}

/// Every solid shape, now.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_query_options() -> boxlock_query_options {
    let QueryFilter { category_bits, mask_bits, .. } = QueryFilter::SOLIDS;
    boxlock_query_options { category_bits, mask_bits, ..Default::default() }
}

/// The counter-clockwise 2D rotation by an angle. Unlike the C library's `sinf` and `cosf`, it
/// gives the same bits on every machine.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_rotation_2d(angle: f32) -> boxlock_rotation {
    compute(|| boxlock_rotation::of(Rot2::from_angle(angle)))
}

/// The angle of a 2D rotation, from -pi to pi, with the same bits on every machine.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_angle_2d(rotation: boxlock_rotation) -> f32 {
    compute(|| Rot2 { cos: rotation.w, sin: rotation.z }.angle())
}

/// The right-handed 3D rotation about an axis of any length but zero, with the same bits on every
/// machine.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_rotation_3d(axis: boxlock_vec3, angle: f32) -> boxlock_rotation {
    compute(|| boxlock_rotation::of(Rot3::from_axis_angle(axis.vector::<Vec3>(), angle)))
}
