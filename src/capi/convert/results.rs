//! The model's results as records.

use super::definitions::kind_of;
use crate::capi::records::*;
use crate::*;

use boxlock_vec3 as Vector;

impl From<ShapeRef> for boxlock_shape_ref {
    fn from(ShapeRef { entity, shape_index, part }: ShapeRef) -> Self {
        Self { entity, shape_index, part }
    }
}

impl From<Pair> for boxlock_pair {
    fn from(Pair { a, b }: Pair) -> Self {
        Self { a: a.into(), b: b.into() }
    }
}

impl<D: Dimension> From<BodyState<D>> for boxlock_body_state {
    fn from(state: BodyState<D>) -> Self {
        Self {
            entity: state.entity,
            kind: kind_of(state.kind),
            awake: state.awake.into(),
            position: Vector::of(state.position),
            rotation: boxlock_rotation::of(state.rotation),
            linear_velocity: Vector::of(state.linear_velocity),
            angular_velocity: Vector::of(state.angular_velocity),
            reserved: 0,
        }
    }
}

impl<D: Dimension> From<BodyState<D>> for boxlock_body_pose {
    fn from(BodyState { entity, position, rotation, .. }: BodyState<D>) -> Self {
        let (position, rotation) = (Vector::of(position), boxlock_rotation::of(rotation));
        Self { entity, position, rotation, reserved: 0 }
    }
}

impl From<Vec2> for boxlock_vec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<BodyState<D3>> for boxlock_planar_state {
    fn from(state: BodyState<D3>) -> Self {
        Self {
            entity: state.entity,
            position: planar::flatten(state.position).into(),
            heading: planar::heading(state.rotation).into(),
            velocity: planar::flatten(state.linear_velocity).into(),
            angular_velocity: state.angular_velocity.y,
            awake: state.awake.into(),
        }
    }
}

impl<D: Dimension> From<Event<D>> for boxlock_event {
    fn from(Event { tick, kind, a, b }: Event<D>) -> Self {
        let plain = |kind| Self { tick, a: a.into(), b: b.into(), kind, ..Self::default() };
        let contact = |kind, point, normal, speed| Self {
            point: Vector::of(point),
            normal: Vector::of(normal),
            speed,
            ..plain(kind)
        };
        match kind {
            EventKind::Begin { point, normal, penetration, speed } => {
                Self { penetration, ..contact(BOXLOCK_EVENT_BEGIN, point, normal, speed) }
            }
            EventKind::Hit { point, normal, speed } => {
                contact(BOXLOCK_EVENT_HIT, point, normal, speed)
            }
            EventKind::End => plain(BOXLOCK_EVENT_END),
            EventKind::SensorBegin => plain(BOXLOCK_EVENT_SENSOR_BEGIN),
            EventKind::SensorEnd => plain(BOXLOCK_EVENT_SENSOR_END),
            EventKind::JointThreshold { joint } => {
                Self { joint, ..plain(BOXLOCK_EVENT_JOINT_THRESHOLD) }
            }
        }
    }
}

impl<D: Dimension> From<ContactPoint<D>> for boxlock_contact_point {
    fn from(ContactPoint { a, b, point, normal, penetration, impulse }: ContactPoint<D>) -> Self {
        let [point, normal] = [point, normal].map(Vector::of);
        Self { a: a.into(), b: b.into(), point, normal, penetration, impulse }
    }
}

impl<D: Dimension> From<JointState<D>> for boxlock_joint_state {
    fn from(JointState { force, torque, angle, translation }: JointState<D>) -> Self {
        Self { force: Vector::of(force), torque: Vector::of(torque), angle, translation }
    }
}

impl<D: Dimension> From<Impact<D>> for boxlock_hit {
    fn from(Impact { point, normal, fraction }: Impact<D>) -> Self {
        let [point, normal] = [point, normal].map(Vector::of);
        Self { hit: 1, point, normal, fraction, ..Self::default() }
    }
}

impl<D: Dimension> From<CastHit<D>> for boxlock_hit {
    fn from(hit: CastHit<D>) -> Self {
        let CastHit { entity, shape_index, point, normal, fraction, material_id } = hit;
        Self { entity, shape_index, material_id, ..Impact::<D> { point, normal, fraction }.into() }
    }
}

impl<T: Into<Self>> From<Option<T>> for boxlock_hit {
    fn from(hit: Option<T>) -> Self {
        hit.map(Into::into).unwrap_or_default()
    }
}

impl From<CapsuleHit> for boxlock_capsule_hit {
    fn from(CapsuleHit { entity, shape_index, distance }: CapsuleHit) -> Self {
        Self { entity, shape_index, distance }
    }
}

impl<D: Dimension> From<Separation<D>> for boxlock_separation {
    fn from(Separation { distance, point_a, point_b, normal }: Separation<D>) -> Self {
        let [point_a, point_b, normal] = [point_a, point_b, normal].map(Vector::of);
        Self { distance, point_a, point_b, normal }
    }
}
