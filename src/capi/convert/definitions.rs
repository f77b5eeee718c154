//! A session's settings, bodies and shapes as the records that would make them.

use super::flags;
use crate::capi::records::*;
use crate::*;

use boxlock_vec3 as Vector;

impl<D: Dimension> From<Config<D>> for boxlock_config {
    fn from(config: Config<D>) -> Self {
        Self {
            dimension: D::N as u32,
            flags: flags([
                (!config.sleep, BOXLOCK_CONFIG_NO_SLEEP),
                (!config.continuous, BOXLOCK_CONFIG_NO_CONTINUOUS),
                (!config.warm_starting, BOXLOCK_CONFIG_NO_WARM_STARTING),
                (config.simd == Simd::Baseline, BOXLOCK_CONFIG_BASELINE_SIMD),
            ]),
            gravity: Vector::of(config.gravity),
            tick_rate: config.tick_rate,
            sub_steps: config.sub_steps,
            workers: config.workers,
            hit_speed: config.hit_speed,
            restitution_speed: config.restitution_speed,
            max_speed: config.max_speed,
            contact_hertz: config.contact_hertz,
            contact_damping_ratio: config.contact_damping_ratio,
            contact_speed: config.contact_speed,
            history_ticks: config.history_ticks,
            history_bytes: 0,
        }
    }
}

#[inline]
pub(super) fn kind_of(kind: BodyKind) -> u32 {
    match kind {
        BodyKind::Static => BOXLOCK_KIND_STATIC,
        BodyKind::Kinematic => BOXLOCK_KIND_KINEMATIC,
        BodyKind::Dynamic => BOXLOCK_KIND_DYNAMIC,
    }
}

impl<D: Dimension> From<Body<D>> for boxlock_body {
    fn from(body: Body<D>) -> Self {
        Self {
            kind: kind_of(body.kind),
            flags: flags([
                (body.bullet, BOXLOCK_BODY_BULLET),
                (!body.can_sleep, BOXLOCK_BODY_NO_SLEEP),
                (!body.awake, BOXLOCK_BODY_ASLEEP),
                (!body.enabled, BOXLOCK_BODY_DISABLED),
                (!body.fields, BOXLOCK_BODY_NO_FIELDS),
                (body.fast_rotation, BOXLOCK_BODY_FAST_ROTATION),
            ]),
            locks: flags([
                (body.locks.linear_x, BOXLOCK_LOCK_LINEAR_X),
                (body.locks.linear_y, BOXLOCK_LOCK_LINEAR_Y),
                (body.locks.linear_z, BOXLOCK_LOCK_LINEAR_Z),
                (body.locks.angular_x, BOXLOCK_LOCK_ANGULAR_X),
                (body.locks.angular_y, BOXLOCK_LOCK_ANGULAR_Y),
                (body.locks.angular_z, BOXLOCK_LOCK_ANGULAR_Z),
            ]),
            position: Vector::of(body.position),
            rotation: boxlock_rotation::of(body.rotation),
            linear_velocity: Vector::of(body.linear_velocity),
            angular_velocity: Vector::of(body.angular_velocity),
            gravity_scale: body.gravity_scale,
            linear_damping: body.linear_damping,
            angular_damping: body.angular_damping,
            sleep_speed: body.sleep_speed,
        }
    }
}

impl<D: Dimension> From<Mass<D>> for boxlock_mass {
    fn from(Mass { mass, center, inertia }: Mass<D>) -> Self {
        let [inertia_x, inertia_y, inertia_z] =
            math::Widen::widen(inertia).map(|[x, y, z]| Vector { x, y, z });
        Self { mass, center: Vector::of(center), inertia_x, inertia_y, inertia_z }
    }
}

impl boxlock_geometry {
    /// `None` for geometry with arrays, which only a form can hand out.
    pub(in crate::capi) fn of<D: Dimension>(geometry: &Geometry<D>) -> Option<Self> {
        let at = |kind, center, radius| Self {
            kind,
            center: Vector::of(center),
            radius,
            ..Self::default()
        };
        let along = |kind, a, b, radius| Self {
            a: Vector::of(a),
            b: Vector::of(b),
            ..at(kind, D::Vector::default(), radius)
        };
        Some(match *geometry {
            Geometry::Ball { radius, center } => at(BOXLOCK_GEOMETRY_BALL, center, radius),
            Geometry::Box { half_extents, center, rotation, radius } => Self {
                half_extents: Vector::of(half_extents),
                rotation: boxlock_rotation::of(rotation),
                ..at(BOXLOCK_GEOMETRY_BOX, center, radius)
            },
            Geometry::Capsule { a, b, radius } => along(BOXLOCK_GEOMETRY_CAPSULE, a, b, radius),
            Geometry::Segment { a, b } => along(BOXLOCK_GEOMETRY_SEGMENT, a, b, 0.0),
            Geometry::Cylinder { half_height, radius, center, rotation, sides } => Self {
                half_height,
                sides,
                rotation: boxlock_rotation::of(rotation),
                ..at(BOXLOCK_GEOMETRY_CYLINDER, center, radius)
            },
            _ => return None,
        })
    }
}

impl boxlock_shape {
    pub(in crate::capi) fn of<D: Dimension>(shape: &Shape<D>, geometry: boxlock_geometry) -> Self {
        let Filter { category_bits, mask_bits, group } = shape.filter;
        Self {
            geometry,
            flags: flags([
                (shape.sensor, BOXLOCK_SHAPE_SENSOR),
                (!shape.contact_events, BOXLOCK_SHAPE_NO_CONTACT_EVENTS),
                (!shape.hit_events, BOXLOCK_SHAPE_NO_HIT_EVENTS),
                (!shape.sensor_events, BOXLOCK_SHAPE_NO_SENSOR_EVENTS),
            ]),
            density: shape.density,
            friction: shape.friction,
            restitution: shape.restitution,
            rolling_resistance: shape.rolling_resistance,
            surface_velocity: Vector::of_tangent::<D>(shape.surface_velocity),
            one_way: Vector::of(shape.one_way.unwrap_or_default()),
            group,
            category_bits,
            mask_bits,
            material_id: shape.material_id,
        }
    }
}

impl<D: Dimension> From<&Field<D>> for boxlock_field {
    fn from(&Field { center, strength, radius }: &Field<D>) -> Self {
        Self { center: Vector::of(center), strength, radius }
    }
}
