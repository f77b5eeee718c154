//! A joint's definition as the record that would make it.

use super::flags;
use crate::capi::records::*;
use crate::*;

impl<D: Dimension> From<&Joint<D>> for boxlock_full_joint {
    fn from(definition: &Joint<D>) -> Self {
        let joint = boxlock_joint {
            flags: flags([(definition.collide_connected, BOXLOCK_ENABLE_COLLISION)]),
            entity_a: definition.entity_a,
            entity_b: definition.entity_b,
            frame_a: definition.frame_a.into(),
            frame_b: definition.frame_b.into(),
            constraint_hertz: definition.constraint_hertz,
            constraint_damping_ratio: definition.constraint_damping_ratio,
            force_threshold: definition.force_threshold,
            torque_threshold: definition.torque_threshold,
            ..Default::default()
        };
        let mut full = Self { joint, ..Self::default() };
        full.joint.kind = full.take_kind(definition.kind);
        full
    }
}

impl boxlock_full_joint {
    /// Takes the settings of a kind, and gives its constant.
    fn take_kind<D: Dimension>(&mut self, kind: JointKind<D>) -> u32 {
        let force = |motor: Option<ForceMotor>| motor.map(|motor| (motor.speed, motor.max_force));
        let torque =
            |motor: Option<TorqueMotor>| motor.map(|motor| (motor.speed, motor.max_torque));
        match kind {
            JointKind::Distance(DistanceJoint { length, limit, spring, spring_force, motor }) => {
                self.take_parts(length, limit, spring, force(motor));
                if let Some(Limit { lower, upper }) = spring_force {
                    self.extras |= BOXLOCK_EXTRA_SPRING_FORCE;
                    (self.lower_spring_force, self.upper_spring_force) = (lower, upper);
                }
                BOXLOCK_JOINT_DISTANCE
            }
            JointKind::Revolute(RevoluteJoint { limit, spring, target_angle, motor }) => {
                self.take_parts(target_angle, limit, spring, torque(motor));
                BOXLOCK_JOINT_REVOLUTE
            }
            JointKind::Prismatic(PrismaticJoint { limit, spring, target_translation, motor }) => {
                self.take_parts(target_translation, limit, spring, force(motor));
                BOXLOCK_JOINT_PRISMATIC
            }
            JointKind::Weld(WeldJoint { linear_spring, angular_spring }) => {
                self.take_springs(linear_spring, angular_spring);
                BOXLOCK_JOINT_WELD
            }
            JointKind::Wheel(WheelJoint { limit, spring, motor, steering }) => {
                self.take_parts(0.0, limit, spring, torque(motor));
                steering.into_iter().for_each(|steering| self.take_steering(steering));
                BOXLOCK_JOINT_WHEEL
            }
            JointKind::Motor(motor) => {
                self.take_springs(motor.linear_spring, motor.angular_spring);
                self.linear_velocity = boxlock_vec3::of(motor.linear_velocity);
                self.angular_velocity = boxlock_vec3::of(motor.angular_velocity);
                (self.max_force, self.max_torque) = (motor.max_force, motor.max_torque);
                self.max_spring_force = motor.max_spring_force;
                self.max_spring_torque = motor.max_spring_torque;
                BOXLOCK_JOINT_MOTOR
            }
            JointKind::Filter(FilterJoint {}) => BOXLOCK_JOINT_FILTER,
            JointKind::Spherical(ball) => {
                let motor = ball.motor.map(|motor| (0.0, motor.max_torque));
                self.take_parts(0.0, ball.twist_limit, ball.spring, motor);
                self.joint.flags |= flags([(ball.cone_limit.is_some(), BOXLOCK_ENABLE_CONE_LIMIT)]);
                self.joint.cone_limit = ball.cone_limit.unwrap_or_default();
                self.target_rotation = boxlock_rotation::of(ball.target_rotation);
                self.angular_velocity =
                    boxlock_vec3::of(ball.motor.map_or(Vec3::ZERO, |motor| motor.velocity));
                BOXLOCK_JOINT_SPHERICAL
            }
            JointKind::Parallel(ParallelJoint { spring, max_torque }) => {
                self.take_parts(0.0, None, Some(spring), None);
                self.joint.motor_max = max_torque;
                BOXLOCK_JOINT_PARALLEL
            }
        }
    }

    /// The motor is a speed, and the most force or torque.
    fn take_parts(
        &mut self,
        target: f32,
        limit: Option<Limit>,
        spring: Option<Spring>,
        motor: Option<(f32, f32)>,
    ) {
        let joint = &mut self.joint;
        joint.flags |= flags([
            (limit.is_some(), BOXLOCK_ENABLE_LIMIT),
            (spring.is_some(), BOXLOCK_ENABLE_SPRING),
            (motor.is_some(), BOXLOCK_ENABLE_MOTOR),
        ]);
        joint.target = target;
        (joint.lower, joint.upper) = limit.map_or((0.0, 0.0), |limit| (limit.lower, limit.upper));
        (joint.hertz, joint.damping_ratio) =
            spring.map_or((0.0, 0.0), |it| (it.hertz, it.damping_ratio));
        (joint.motor_speed, joint.motor_max) = motor.unwrap_or_default();
    }

    fn take_springs(&mut self, linear: Option<Spring>, angular: Option<Spring>) {
        self.take_parts(0.0, None, linear, None);
        match angular {
            _ if angular == linear => {}
            None => self.extras |= BOXLOCK_EXTRA_LINEAR_SPRING_ONLY,
            Some(Spring { hertz, damping_ratio }) => {
                self.extras |= BOXLOCK_EXTRA_ANGULAR_SPRING;
                (self.angular_hertz, self.angular_damping_ratio) = (hertz, damping_ratio);
            }
        }
    }

    fn take_steering(&mut self, Steering { spring, max_torque, target_angle, limit }: Steering) {
        self.extras |= BOXLOCK_EXTRA_STEERING;
        (self.steering_hertz, self.steering_damping_ratio) = (spring.hertz, spring.damping_ratio);
        (self.max_steering_torque, self.steering_angle) = (max_torque, target_angle);
        if let Some(Limit { lower, upper }) = limit {
            self.extras |= BOXLOCK_EXTRA_STEERING_LIMIT;
            (self.lower_steering, self.upper_steering) = (lower, upper);
        }
    }
}
