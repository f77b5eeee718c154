//! Joints.

use super::Flags;
use crate::capi::failure::{Failure, Outcome};
use crate::capi::records::*;
use crate::*;

impl boxlock_full_joint {
    pub(super) fn decode<D: Dimension>(&self) -> Outcome<Joint<D>> {
        let joint = &self.joint;
        Ok(Joint {
            entity_a: joint.entity_a,
            entity_b: joint.entity_b,
            kind: self.kind()?,
            frame_a: joint.frame_a.decode().map_err(|failure| failure.after("frame_a."))?,
            frame_b: joint.frame_b.decode().map_err(|failure| failure.after("frame_b."))?,
            collide_connected: joint.flags & BOXLOCK_ENABLE_COLLISION != 0,
            constraint_hertz: joint.constraint_hertz,
            constraint_damping_ratio: joint.constraint_damping_ratio,
            force_threshold: joint.force_threshold,
            torque_threshold: joint.torque_threshold,
        })
    }

    /// The change of every setting to these.
    pub(super) fn change<D: Dimension>(&self) -> Outcome<JointChange<D>> {
        let joint = self.decode()?;
        Ok(JointChange {
            kind: Some(joint.kind),
            frame_a: Some(joint.frame_a),
            frame_b: Some(joint.frame_b),
            collide_connected: Some(joint.collide_connected),
            constraint_hertz: Some(joint.constraint_hertz),
            constraint_damping_ratio: Some(joint.constraint_damping_ratio),
            force_threshold: Some(joint.force_threshold),
            torque_threshold: Some(joint.torque_threshold),
        })
    }

    /// Its flags and extras, of which it may have only those of its kind.
    fn parts(&self) -> Outcome<(Flags, Flags)> {
        const USUAL: u32 = BOXLOCK_ENABLE_LIMIT | BOXLOCK_ENABLE_SPRING | BOXLOCK_ENABLE_MOTOR;
        const SPRINGS: u32 = BOXLOCK_EXTRA_LINEAR_SPRING_ONLY | BOXLOCK_EXTRA_ANGULAR_SPRING;
        let steers = self.extras & BOXLOCK_EXTRA_STEERING != 0;
        let (flags, extras) = match self.joint.kind {
            BOXLOCK_JOINT_FILTER => (0, 0),
            BOXLOCK_JOINT_PARALLEL => (BOXLOCK_ENABLE_SPRING, 0),
            BOXLOCK_JOINT_WELD | BOXLOCK_JOINT_MOTOR => (BOXLOCK_ENABLE_SPRING, SPRINGS),
            BOXLOCK_JOINT_DISTANCE => (USUAL, BOXLOCK_EXTRA_SPRING_FORCE),
            BOXLOCK_JOINT_WHEEL if steers => {
                (USUAL, BOXLOCK_EXTRA_STEERING | BOXLOCK_EXTRA_STEERING_LIMIT)
            }
            BOXLOCK_JOINT_SPHERICAL => (USUAL | BOXLOCK_ENABLE_CONE_LIMIT, 0),
            _ => (USUAL, 0),
        };
        let flags = Flags::new("flags", self.joint.flags, flags | BOXLOCK_ENABLE_COLLISION)?;
        Ok((flags, Flags::new("extras", self.extras, extras)?))
    }

    fn kind<D: Dimension>(&self) -> Outcome<JointKind<D>> {
        let (joint, (flags, extras)) = (&self.joint, self.parts()?);
        let limit = flags.has(BOXLOCK_ENABLE_LIMIT).then_some(Limit::new(joint.lower, joint.upper));
        let own_spring = Spring::new(joint.hertz, joint.damping_ratio);
        let spring = flags.has(BOXLOCK_ENABLE_SPRING).then_some(own_spring);
        let angular_spring = if extras.has(BOXLOCK_EXTRA_ANGULAR_SPRING) {
            Some(Spring::new(self.angular_hertz, self.angular_damping_ratio))
        } else {
            spring.filter(|_| !extras.has(BOXLOCK_EXTRA_LINEAR_SPRING_ONLY))
        };
        let mut kind = match joint.kind {
            BOXLOCK_JOINT_DISTANCE => {
                let forces = Limit::new(self.lower_spring_force, self.upper_spring_force);
                let spring_force = extras.has(BOXLOCK_EXTRA_SPRING_FORCE).then_some(forces);
                DistanceJoint { length: joint.target, limit, spring, spring_force, motor: None }
                    .into()
            }
            BOXLOCK_JOINT_REVOLUTE => {
                RevoluteJoint { target_angle: joint.target, limit, spring, motor: None }.into()
            }
            BOXLOCK_JOINT_PRISMATIC => {
                PrismaticJoint { target_translation: joint.target, limit, spring, motor: None }
                    .into()
            }
            BOXLOCK_JOINT_WELD => WeldJoint { linear_spring: spring, angular_spring }.into(),
            BOXLOCK_JOINT_WHEEL => {
                WheelJoint { limit, spring, motor: None, steering: self.steering(extras) }.into()
            }
            BOXLOCK_JOINT_FILTER => FilterJoint {}.into(),
            BOXLOCK_JOINT_SPHERICAL => JointKind::Spherical(SphericalJoint {
                cone_limit: flags.has(BOXLOCK_ENABLE_CONE_LIMIT).then_some(joint.cone_limit),
                twist_limit: limit,
                spring,
                target_rotation: self.target_rotation.decode::<D3>("target_rotation")?,
                motor: None,
            }),
            BOXLOCK_JOINT_MOTOR => JointKind::Motor(MotorJoint {
                linear_velocity: self.linear_velocity.vector(),
                max_force: self.max_force,
                angular_velocity: self.angular_velocity.angular::<D>("angular_velocity")?,
                max_torque: self.max_torque,
                linear_spring: spring,
                max_spring_force: self.max_spring_force,
                angular_spring,
                max_spring_torque: self.max_spring_torque,
            }),
            BOXLOCK_JOINT_PARALLEL => JointKind::Parallel(ParallelJoint {
                spring: own_spring,
                max_torque: joint.motor_max,
            }),
            other => return Err(Failure::kind(other, "BOXLOCK_JOINT_")),
        };
        if flags.has(BOXLOCK_ENABLE_MOTOR) {
            set_motor(&mut kind, joint.motor_speed, joint.motor_max)?;
        }
        if let JointKind::Spherical(SphericalJoint { motor: Some(motor), .. }) = &mut kind {
            motor.velocity = self.angular_velocity.vector();
        }
        Ok(kind)
    }

    fn steering(&self, extras: Flags) -> Option<Steering> {
        let limit = Limit::new(self.lower_steering, self.upper_steering);
        extras.has(BOXLOCK_EXTRA_STEERING).then_some(Steering {
            spring: Spring::new(self.steering_hertz, self.steering_damping_ratio),
            max_torque: self.max_steering_torque,
            target_angle: self.steering_angle,
            limit: extras.has(BOXLOCK_EXTRA_STEERING_LIMIT).then_some(limit),
        })
    }
}

/// Turns on the motor of whichever kind of joint this is.
pub(in crate::capi) fn set_motor<D: Dimension>(
    kind: &mut JointKind<D>,
    speed: f32,
    max: f32,
) -> Outcome {
    match kind {
        JointKind::Distance(DistanceJoint { motor, .. })
        | JointKind::Prismatic(PrismaticJoint { motor, .. }) => {
            *motor = Some(ForceMotor::new(speed, max));
        }
        JointKind::Revolute(RevoluteJoint { motor, .. })
        | JointKind::Wheel(WheelJoint { motor, .. }) => *motor = Some(TorqueMotor::new(speed, max)),
        JointKind::Spherical(joint) if speed == 0.0 => {
            joint.motor = Some(SpinMotor::new(Vec3::ZERO, max));
        }
        other => {
            let name = other.name();
            let message = format_args!("a {name} joint has no motor that can run at speed {speed}");
            return Err(Failure::invalid(message));
        }
    }
    Ok(())
}
