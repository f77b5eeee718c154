//! Joints.

use super::Flags;
use crate::capi::failure::{Failure, Outcome};
use crate::capi::records::*;
use crate::*;

impl boxlock_joint {
    pub(super) fn lower<D: Dimension>(&self) -> Outcome<Joint<D>> {
        Ok(Joint {
            entity_a: self.entity_a,
            entity_b: self.entity_b,
            kind: self.kind()?,
            frame_a: self.frame_a.lower().map_err(|failure| failure.after("frame_a."))?,
            frame_b: self.frame_b.lower().map_err(|failure| failure.after("frame_b."))?,
            collide_connected: self.flags & BOXLOCK_ENABLE_COLLISION != 0,
            constraint_hertz: self.constraint_hertz,
            constraint_damping_ratio: self.constraint_damping_ratio,
            force_threshold: self.force_threshold,
            torque_threshold: self.torque_threshold,
        })
    }

    fn kind<D: Dimension>(&self) -> Outcome<JointKind<D>> {
        const USUAL: u32 = BOXLOCK_ENABLE_LIMIT | BOXLOCK_ENABLE_SPRING | BOXLOCK_ENABLE_MOTOR;
        let parts = match self.kind {
            BOXLOCK_JOINT_FILTER => 0,
            BOXLOCK_JOINT_WELD => BOXLOCK_ENABLE_SPRING,
            BOXLOCK_JOINT_SPHERICAL => USUAL | BOXLOCK_ENABLE_CONE_LIMIT,
            _ => USUAL,
        };
        let flags = Flags::new("flags", self.flags, parts | BOXLOCK_ENABLE_COLLISION)?;
        let limit = flags.has(BOXLOCK_ENABLE_LIMIT).then_some(Limit::new(self.lower, self.upper));
        let spring = Spring::new(self.hertz, self.damping_ratio);
        let spring = flags.has(BOXLOCK_ENABLE_SPRING).then_some(spring);
        let mut kind = match self.kind {
            BOXLOCK_JOINT_DISTANCE => {
                DistanceJoint { length: self.target, limit, spring, ..Default::default() }.into()
            }
            BOXLOCK_JOINT_REVOLUTE => {
                RevoluteJoint { target_angle: self.target, limit, spring, motor: None }.into()
            }
            BOXLOCK_JOINT_PRISMATIC => {
                PrismaticJoint { target_translation: self.target, limit, spring, motor: None }
                    .into()
            }
            BOXLOCK_JOINT_WELD => {
                WeldJoint { linear_spring: spring, angular_spring: spring }.into()
            }
            BOXLOCK_JOINT_WHEEL => WheelJoint { limit, spring, ..Default::default() }.into(),
            BOXLOCK_JOINT_FILTER => FilterJoint {}.into(),
            BOXLOCK_JOINT_SPHERICAL => JointKind::Spherical(SphericalJoint {
                cone_limit: flags.has(BOXLOCK_ENABLE_CONE_LIMIT).then_some(self.cone_limit),
                twist_limit: limit,
                spring,
                ..Default::default()
            }),
            other => return Err(Failure::kind(other, "BOXLOCK_JOINT_")),
        };
        if flags.has(BOXLOCK_ENABLE_MOTOR) {
            set_motor(&mut kind, self.motor_speed, self.motor_max)?;
        }
        Ok(kind)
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
