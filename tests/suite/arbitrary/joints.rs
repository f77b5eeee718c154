//! Arbitrary joints.

use std::f32::consts::FRAC_PI_2;

use boxlock::limits::{MAX_HERTZ, MAX_JOINT_ANGLE, MAX_SPAN, MAX_SPEED, MIN_SEGMENT};
use boxlock::{
    D3, DistanceJoint, FilterJoint, ForceMotor, Joint, JointChange, JointKind, Limit, MotorJoint,
    ParallelJoint, PrismaticJoint, RevoluteJoint, SphericalJoint, SpinMotor, Spring, Steering,
    TorqueMotor, Vec3, WeldJoint, WheelJoint,
};

use super::dice::{Dice, Space};

pub(super) fn joint<D: Space>(dice: &mut Dice, a: u64, b: u64) -> Joint<D> {
    Joint::new(a, b, kind(dice))
        .frame_a(dice.pose())
        .frame_b(dice.pose())
        .collide_connected(dice.one_in(2))
        .constraint_hertz(dice.number(0.0, 120.0, MAX_HERTZ))
        .constraint_damping_ratio(dice.factor())
        .force_threshold(effort(dice))
        .torque_threshold(effort(dice))
}

pub(super) fn change<D: Space>(dice: &mut Dice, old: Option<&Joint<D>>) -> JointChange<D> {
    let same = |new: &JointKind<D>| {
        old.is_none_or(|old| std::mem::discriminant(&old.kind) == std::mem::discriminant(new))
    };
    let mut change = JointChange::default();
    change.kind =
        if dice.invalid() { Some(kind(dice)) } else { (0..12).map(|_| kind(dice)).find(same) };
    change.frame_a = dice.maybe(4, Dice::pose);
    change.frame_b = dice.maybe(4, Dice::pose);
    change.collide_connected = dice.maybe(2, |dice| dice.one_in(2));
    change.constraint_hertz = dice.maybe(4, hertz);
    change.constraint_damping_ratio = dice.maybe(4, Dice::factor);
    change.force_threshold = dice.maybe(4, effort);
    change.torque_threshold = dice.maybe(4, effort);
    change
}

fn kind<D: Space>(dice: &mut Dice) -> JointKind<D> {
    let spatial = D::N == 3 || dice.invalid();
    match dice.below(if spatial { 9 } else { 7 }) {
        0 => {
            let mut joint =
                DistanceJoint::default().length(dice.number(MIN_SEGMENT, 3.0, MAX_SPAN));
            joint.limit = limit(dice, |dice| dice.number(0.0, 3.0, MAX_SPAN));
            joint.spring_force = limit(dice, |dice| dice.signed(100.0, f32::MAX));
            (joint.spring, joint.motor) = (dice.maybe(2, spring), force_motor(dice));
            joint.into()
        }
        1 => {
            let mut joint = RevoluteJoint::default().target_angle(dice.angle());
            (joint.limit, joint.spring) = (angles(dice), dice.maybe(2, spring));
            joint.motor = torque_motor(dice);
            joint.into()
        }
        2 => {
            let mut joint = PrismaticJoint::default().target_translation(travel(dice));
            (joint.limit, joint.spring) = (limit(dice, travel), dice.maybe(2, spring));
            joint.motor = force_motor(dice);
            joint.into()
        }
        3 => {
            let mut joint = WeldJoint::default();
            joint.linear_spring = dice.maybe(2, spring);
            joint.angular_spring = dice.maybe(2, spring);
            joint.into()
        }
        4 => {
            let mut joint = WheelJoint::default();
            (joint.limit, joint.spring) = (limit(dice, travel), dice.maybe(2, spring));
            joint.motor = torque_motor(dice);
            joint.steering = dice.maybe(2, steering).filter(|_| spatial);
            joint.into()
        }
        5 => {
            let mut joint = MotorJoint::<D>::default()
                .linear_velocity(dice.velocity::<D::Vector>())
                .angular_velocity(D::angular(dice.velocity()))
                .max_force(effort(dice))
                .max_torque(effort(dice))
                .max_spring_force(effort(dice))
                .max_spring_torque(effort(dice));
            joint.linear_spring = dice.maybe(2, spring);
            joint.angular_spring = dice.maybe(2, spring);
            joint.into()
        }
        6 => FilterJoint::default().into(),
        7 => {
            let mut joint = SphericalJoint::default().target_rotation(D3::rotation(dice));
            joint.cone_limit = dice.maybe(2, |dice| dice.number(0.0, FRAC_PI_2, FRAC_PI_2));
            (joint.twist_limit, joint.spring) = (angles(dice), dice.maybe(2, spring));
            joint.motor =
                dice.maybe(2, |dice| SpinMotor::new(dice.velocity::<Vec3>(), effort(dice)));
            JointKind::Spherical(joint)
        }
        _ => JointKind::Parallel(
            ParallelJoint::default().spring(spring(dice)).max_torque(effort(dice)),
        ),
    }
}

fn hertz(dice: &mut Dice) -> f32 {
    dice.number(0.0, 8.0, MAX_HERTZ)
}

fn effort(dice: &mut Dice) -> f32 {
    dice.number(0.0, 200.0, f32::MAX)
}

fn travel(dice: &mut Dice) -> f32 {
    dice.signed(2.0, MAX_SPAN)
}

fn spring(dice: &mut Dice) -> Spring {
    Spring::new(hertz(dice), dice.factor())
}

fn limit(dice: &mut Dice, end: fn(&mut Dice) -> f32) -> Option<Limit> {
    dice.maybe(2, |dice| match (end(dice), end(dice)) {
        (a, b) if a <= b || dice.invalid() => Limit::new(a, b),
        (a, b) => Limit::new(b, a),
    })
}

fn angles(dice: &mut Dice) -> Option<Limit> {
    limit(dice, |dice| dice.signed(2.0, MAX_JOINT_ANGLE))
}

fn torque_motor(dice: &mut Dice) -> Option<TorqueMotor> {
    dice.maybe(2, |dice| TorqueMotor::new(dice.signed(10.0, MAX_SPEED), effort(dice)))
}

fn force_motor(dice: &mut Dice) -> Option<ForceMotor> {
    dice.maybe(2, |dice| ForceMotor::new(dice.signed(10.0, MAX_SPEED), effort(dice)))
}

fn steering(dice: &mut Dice) -> Steering {
    let mut steering = Steering::new(spring(dice), effort(dice)).target_angle(dice.angle());
    steering.limit = angles(dice);
    steering
}
