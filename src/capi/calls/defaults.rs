//! Records to start from, with the model's defaults, and rotations.

use super::prelude::*;
use crate::*;

/// The default settings for dimension 2 or 3.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_config(dimension: u32) -> boxlock_config {
    let config = Config::<D3>::default();
    boxlock_config {
        dimension,
        flags: 0,
        gravity: boxlock_vec3::of(config.gravity),
        tick_rate: config.tick_rate,
        sub_steps: config.sub_steps,
        workers: config.workers,
        hit_speed: config.hit_speed,
        restitution_speed: config.restitution_speed,
        max_speed: config.max_speed,
        contact_hertz: config.contact_hertz,
        contact_damping_ratio: config.contact_damping_ratio,
        contact_speed: config.contact_speed,
        history_ticks: 0,
        history_bytes: 0,
    }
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
/// and a wheel has a spring of 1 Hz with a damping ratio of 0.7.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_joint(kind: u32, entity_a: u64, entity_b: u64) -> boxlock_joint {
    let model = Joint::<D3>::new(entity_a, entity_b, FilterJoint {});
    let frame =
        boxlock_pose { rotation: boxlock_rotation::of(Rot3::IDENTITY), ..Default::default() };
    let spring = WheelJoint::default().spring.filter(|_| kind == BOXLOCK_JOINT_WHEEL);
    let Spring { hertz, damping_ratio } = spring.unwrap_or(Spring::new(0.0, 0.0));
    boxlock_joint {
        kind,
        flags: spring.map_or(0, |_| BOXLOCK_ENABLE_SPRING),
        entity_a,
        entity_b,
        frame_a: frame,
        frame_b: frame,
        target: if kind == BOXLOCK_JOINT_DISTANCE { DistanceJoint::default().length } else { 0.0 },
        hertz,
        damping_ratio,
        constraint_hertz: model.constraint_hertz,
        constraint_damping_ratio: model.constraint_damping_ratio,
        force_threshold: model.force_threshold,
        torque_threshold: model.torque_threshold,
        ..Default::default()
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
