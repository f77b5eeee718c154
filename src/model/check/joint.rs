//! Checks of joints.

use std::f32::consts::{FRAC_PI_2, PI};

use super::{Checked, Locate, factor, only_in, optional, pose, range, require, rotation, speed};
use crate::math::Dimension;
use crate::model::limits::{MAX_HERTZ, MAX_JOINT_ANGLE, MAX_SPAN, MIN_SEGMENT};
use crate::model::{ForceMotor, Joint, JointKind, Limit, Spring, TorqueMotor};

impl<D: Dimension> Joint<D> {
    pub(crate) fn check(&self) -> Checked {
        require(self.entity_a != self.entity_b, "entity_b", "is entity_a, must be another body")?;
        pose(self.frame_a).within("frame_a")?;
        pose(self.frame_b).within("frame_b")?;
        range("constraint_hertz", self.constraint_hertz, 0.0, MAX_HERTZ)?;
        factor("constraint_damping_ratio", self.constraint_damping_ratio)?;
        effort("force_threshold", self.force_threshold)?;
        effort("torque_threshold", self.torque_threshold)?;
        self.kind.check().within(self.kind.name())
    }
}

impl<D: Dimension> JointKind<D> {
    fn check(&self) -> Checked {
        match *self {
            Self::Distance(joint) => {
                range("length", joint.length, MIN_SEGMENT, MAX_SPAN)?;
                limit("limit", joint.limit, 0.0, MAX_SPAN)?;
                limit("spring_force", joint.spring_force, f32::MIN, f32::MAX)?;
                spring("spring", joint.spring).and(force_motor(joint.motor))
            }
            Self::Revolute(joint) => {
                angles("limit", joint.limit)?;
                range("target_angle", joint.target_angle, -PI, PI)?;
                spring("spring", joint.spring).and(torque_motor(joint.motor))
            }
            Self::Prismatic(joint) => {
                limit("limit", joint.limit, -MAX_SPAN, MAX_SPAN)?;
                range("target_translation", joint.target_translation, -MAX_SPAN, MAX_SPAN)?;
                spring("spring", joint.spring).and(force_motor(joint.motor))
            }
            Self::Weld(joint) => spring("linear_spring", joint.linear_spring)
                .and(spring("angular_spring", joint.angular_spring)),
            Self::Wheel(joint) => {
                limit("limit", joint.limit, -MAX_SPAN, MAX_SPAN)?;
                spring("spring", joint.spring).and(torque_motor(joint.motor))?;
                optional(joint.steering, |steering| {
                    only_in::<D>(3, "")?;
                    spring("spring", Some(steering.spring))?;
                    range("target_angle", steering.target_angle, -PI, PI)?;
                    effort("max_torque", steering.max_torque).and(angles("limit", steering.limit))
                })
                .within("steering")
            }
            Self::Motor(joint) => {
                speed("linear_velocity", joint.linear_velocity)?;
                speed("angular_velocity", joint.angular_velocity)?;
                effort("max_force", joint.max_force).and(effort("max_torque", joint.max_torque))?;
                spring("linear_spring", joint.linear_spring)?;
                spring("angular_spring", joint.angular_spring)?;
                effort("max_spring_force", joint.max_spring_force)?;
                effort("max_spring_torque", joint.max_spring_torque)
            }
            Self::Filter(_) => Ok(()),
            Self::Spherical(joint) => {
                only_in::<D>(3, "")?;
                optional(joint.cone_limit, |angle| range("cone_limit", angle, 0.0, FRAC_PI_2))?;
                angles("twist_limit", joint.twist_limit).and(spring("spring", joint.spring))?;
                rotation("target_rotation", joint.target_rotation)?;
                optional(joint.motor, |motor| {
                    speed("velocity", motor.velocity).and(effort("max_torque", motor.max_torque))
                })
                .within("motor")
            }
            Self::Parallel(joint) => {
                only_in::<D>(3, "")?;
                spring("spring", Some(joint.spring)).and(effort("max_torque", joint.max_torque))
            }
        }
    }
}

/// A ceiling on force or torque. It only clamps, so any finite size is harmless.
fn effort(field: &str, value: f32) -> Checked {
    range(field, value, 0.0, f32::MAX)
}

fn limit(field: &str, limit: Option<Limit>, min: f32, max: f32) -> Checked {
    optional(limit, |Limit { lower, upper }| {
        range("lower", lower, min, max).and(range("upper", upper, min, max))?;
        require(lower <= upper, "lower", "is above upper")
    })
    .within(field)
}

fn angles(field: &str, angles: Option<Limit>) -> Checked {
    // One rounding step of slack, for 0.99π worked out in another order or precision.
    let widest = MAX_JOINT_ANGLE.next_up();
    limit(field, angles, -widest, widest)
}

fn spring(field: &str, spring: Option<Spring>) -> Checked {
    optional(spring, |Spring { hertz, damping_ratio }| {
        range("hertz", hertz, 0.0, MAX_HERTZ).and(factor("damping_ratio", damping_ratio))
    })
    .within(field)
}

fn torque_motor(motor: Option<TorqueMotor>) -> Checked {
    optional(motor, |m| speed("speed", m.speed).and(effort("max_torque", m.max_torque)))
        .within("motor")
}

fn force_motor(motor: Option<ForceMotor>) -> Checked {
    optional(motor, |m| speed("speed", m.speed).and(effort("max_force", m.max_force)))
        .within("motor")
}
