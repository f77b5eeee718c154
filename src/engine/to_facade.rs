//! The model's definitions as the facade's records.

use std::ptr;

use super::sys;
use crate::math::{Dimension, Pose, Vector, Widen, unit};
use crate::model::limits::MAX_PAIRS;
use crate::model::{
    Body, BodyKind, Config, ForceMotor, Geometry, Joint, JointKind, Limit, Locks, Mass, Material,
    Shape, ShapeRef, Spring, TorqueMotor,
};

pub(super) fn or_null<T>(value: &Option<T>) -> *const T {
    value.as_ref().map_or(ptr::null(), ptr::from_ref)
}

pub(super) fn side(ShapeRef { entity, shape_index, part }: ShapeRef) -> sys::bl_side {
    sys::bl_side { entity, shape_index, part }
}

pub(super) fn pose<D: Dimension>(pose: Pose<D>) -> sys::bl_pose {
    sys::bl_pose { position: pose.position.widen(), rotation: unit(pose.rotation).widen() }
}

/// Whether the engines have locks here. Elsewhere their workers would race.
const HAS_THREADS: bool =
    cfg!(any(windows, target_os = "linux", target_os = "android", target_vendor = "apple"));

pub(super) fn world<D: Dimension>(config: &Config<D>, crew: sys::bl_crew) -> sys::bl_world_def {
    let corrections = config.corrections();
    sys::bl_world_def {
        crew,
        gravity: config.gravity.widen(),
        hit_speed: config.hit_speed,
        restitution_speed: config.restitution_speed,
        max_speed: config.max_speed,
        contact_hertz: config.contact_hertz,
        contact_damping_ratio: config.contact_damping_ratio,
        contact_speed: config.contact_speed,
        workers: if HAS_THREADS { config.workers as i32 } else { 1 },
        max_pairs: MAX_PAIRS as i32,
        sleep: config.sleep.into(),
        continuous: config.continuous.into(),
        warm_starting: config.warm_starting.into(),
        corrections: sys::bl_corrections {
            closed_seams: corrections.closed_seams.into(),
            face_normals: corrections.face_normals.into(),
            true_extents: corrections.true_extents.into(),
            locked_inertia: corrections.locked_inertia.into(),
            pinned_mass: corrections.pinned_mass.into(),
            firm_characters: corrections.firm_characters.into(),
        },
    }
}

pub(super) fn kind(kind: BodyKind) -> u32 {
    match kind {
        BodyKind::Static => sys::BL_STATIC,
        BodyKind::Kinematic => sys::BL_KINEMATIC,
        BodyKind::Dynamic => sys::BL_DYNAMIC,
    }
}

pub(super) fn body<D: Dimension>(body: &Body<D>) -> sys::bl_body_def {
    let Locks { linear_x, linear_y, linear_z, angular_x, angular_y, angular_z } = body.locks;
    sys::bl_body_def {
        gravity_scale: body.gravity_scale,
        linear_damping: body.linear_damping,
        angular_damping: body.angular_damping,
        sleep_speed: body.sleep_speed,
        kind: kind(body.kind) as u8,
        bullet: body.bullet.into(),
        can_sleep: body.can_sleep.into(),
        enabled: body.enabled.into(),
        fast_rotation: body.fast_rotation.into(),
        locks: [linear_x, linear_y, linear_z, angular_x, angular_y, angular_z].map(u8::from),
    }
}

pub(super) fn mass<D: Dimension>(mass: Mass<D>) -> sys::bl_mass {
    let (center, inertia) = (mass.center.widen(), mass.inertia.widen());
    sys::bl_mass { mass: mass.mass, center, inertia }
}

fn material<D: Dimension>(material: Material<D>) -> sys::bl_material {
    let Material { friction, restitution, rolling_resistance, surface_velocity, material_id } =
        material;
    let surface_velocity = surface_velocity.widen();
    sys::bl_material {
        id: material_id,
        friction,
        restitution,
        rolling_resistance,
        surface_velocity,
    }
}

/// The definitions of the native shapes that make up one shape.
pub(super) struct ShapeDefs<'a, D: Dimension> {
    shape: &'a Shape<D>,
    extra_materials: Vec<sys::bl_material>,
}

impl<'a, D: Dimension> ShapeDefs<'a, D> {
    pub(super) fn of(shape: &'a Shape<D>) -> Self {
        Self {
            shape,
            extra_materials: shape.extra_materials.iter().copied().map(material).collect(),
        }
    }

    /// It points into `self`.
    pub(super) fn part(&self, part: usize) -> sys::bl_shape_def {
        let shape = self.shape;
        // A segment of a chain is a shape of its own, with one material.
        let (index, extra) = match &shape.geometry {
            Geometry::Chain { material_indices, .. } => {
                (material_indices.get(part).copied(), &[][..])
            }
            _ => (None, &self.extra_materials[..]),
        };
        sys::bl_shape_def {
            category_bits: shape.filter.category_bits,
            mask_bits: shape.filter.mask_bits,
            group: shape.filter.group,
            material: material(shape.material(index.unwrap_or(0))),
            extra_materials: extra.as_ptr(),
            extra_count: extra.len() as i32,
            density: shape.density,
            one_way: shape.one_way.map_or([0.0; 3], |way| (way * (1.0 / way.length())).widen()),
            sensor: shape.sensor.into(),
            contact_events: shape.contact_events.into(),
            hit_events: shape.hit_events.into(),
            sensor_events: shape.sensor_events.into(),
        }
    }
}

fn axis(limit: Option<Limit>, spring: Option<Spring>, target: f32) -> sys::bl_axis {
    let Limit { lower, upper } = limit.unwrap_or(Limit::new(0.0, 0.0));
    let Spring { hertz, damping_ratio } = spring.unwrap_or(Spring::new(0.0, 0.0));
    let (limit, spring) = (limit.is_some().into(), spring.is_some().into());
    sys::bl_axis { lower, upper, hertz, damping_ratio, target, limit, spring, ..Default::default() }
}

impl sys::bl_axis {
    fn driven(self, motor: Option<(f32, f32)>) -> Self {
        let (speed, max_motor) = motor.unwrap_or_default();
        Self { motor: motor.is_some().into(), speed, max_motor, ..self }
    }

    fn turned(self, motor: Option<TorqueMotor>) -> Self {
        self.driven(motor.map(|motor| (motor.speed, motor.max_torque)))
    }

    fn slid(self, motor: Option<ForceMotor>) -> Self {
        self.driven(motor.map(|motor| (motor.speed, motor.max_force)))
    }

    fn capped(self, max_spring: f32) -> Self {
        Self { max_spring, ..self }
    }
}

pub(super) fn joint<D: Dimension>(joint: &Joint<D>) -> sys::bl_joint_def {
    let mut def = sys::bl_joint_def {
        frame_a: pose(joint.frame_a),
        frame_b: pose(joint.frame_b),
        constraint_hertz: joint.constraint_hertz,
        constraint_damping_ratio: joint.constraint_damping_ratio,
        force_threshold: joint.force_threshold,
        torque_threshold: joint.torque_threshold,
        collide_connected: joint.collide_connected.into(),
        ..Default::default()
    };
    let unused = sys::bl_axis::default();
    let sprung = |spring| axis(None, spring, 0.0);
    let (kind, first, second) = match joint.kind {
        JointKind::Distance(j) => {
            let first = axis(j.limit, j.spring, j.length).slid(j.motor);
            (sys::BL_DISTANCE, first, axis(j.spring_force, None, 0.0))
        }
        JointKind::Revolute(j) => {
            (sys::BL_REVOLUTE, axis(j.limit, j.spring, j.target_angle).turned(j.motor), unused)
        }
        JointKind::Prismatic(j) => {
            (sys::BL_PRISMATIC, axis(j.limit, j.spring, j.target_translation).slid(j.motor), unused)
        }
        JointKind::Weld(j) => (sys::BL_WELD, sprung(j.linear_spring), sprung(j.angular_spring)),
        JointKind::Wheel(j) => {
            let steering = j.steering.map_or(unused, |steering| {
                axis(steering.limit, Some(steering.spring), steering.target_angle)
                    .capped(steering.max_torque)
            });
            (sys::BL_WHEEL, axis(j.limit, j.spring, 0.0).turned(j.motor), steering)
        }
        JointKind::Motor(j) => {
            def.linear_velocity = j.linear_velocity.widen();
            def.angular_velocity = j.angular_velocity.widen();
            let linear = sprung(j.linear_spring).capped(j.max_spring_force);
            let angular = sprung(j.angular_spring).capped(j.max_spring_torque);
            let (force, torque) = (Some((0.0, j.max_force)), Some((0.0, j.max_torque)));
            (sys::BL_MOTOR, linear.driven(force), angular.driven(torque))
        }
        JointKind::Filter(_) => (sys::BL_FILTER, unused, unused),
        JointKind::Spherical(j) => {
            def.target_rotation = unit(j.target_rotation).widen();
            def.angular_velocity = j.motor.map_or([0.0; 3], |motor| motor.velocity.widen());
            let motor = j.motor.map(|motor| (0.0, motor.max_torque));
            let cone = axis(j.cone_limit.map(|angle| Limit::new(0.0, angle)), None, 0.0);
            (sys::BL_SPHERICAL, axis(j.twist_limit, j.spring, 0.0).driven(motor), cone)
        }
        JointKind::Parallel(j) => {
            (sys::BL_PARALLEL, sprung(Some(j.spring)).capped(j.max_torque), unused)
        }
    };
    sys::bl_joint_def { kind: kind as u8, first, second, ..def }
}
