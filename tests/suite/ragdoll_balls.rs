//! Ragdolls with ball joints.

use std::f32::consts::TAU;

use boxlock::ragdoll::{BallJoint, Drive, Skeleton};
use boxlock::rig::{Bone, Rig};
use boxlock::*;

use crate::common::*;
use crate::ragdoll::{FIRST, POSE, assert_values, figure, held};

const SPRING: Drive = Drive::Spring(Spring::new(10.0, 1.0));
const MOTOR: Drive = Drive::Motor { max_torque: 50.0, seconds: 0.1 };
const ZYX: [[f64; 3]; 3] = [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]];

/// A root, a shoulder with a hinge about each axis, an arm on the last of them, and a forearm.
fn arm(axes: &[[f64; 3]], limits: BallJoint) -> Skeleton<D3> {
    let mut bones = vec![Bone::root(1.0)];
    for (index, &axis) in axes.iter().enumerate() {
        let offset = if index == 0 { [1.0, 0.0, 0.2] } else { [0.0; 3] };
        let length = if index + 1 == axes.len() { 0.5 } else { 0.0 };
        bones.push(Bone::child(index, offset, length).axis(axis).limits(-0.2, 0.2));
    }
    bones.push(Bone::child(axes.len(), [0.5, 0.0, 0.0], 0.3).limits(0.0, 0.4));
    let skeleton = Skeleton::new(Rig::from_bones(bones).unwrap(), FIRST, 0.1).unwrap();
    skeleton.ball_joint(axes.len(), limits).unwrap()
}

fn drive(world: &mut Session3, skeleton: &Skeleton<D3>, values: &[f64], drive: Drive) {
    for _ in 0..150 {
        world.apply_all(skeleton.drive(world, values, drive).unwrap()).unwrap();
        world.step().unwrap();
    }
}

fn rotation(world: &Session3, bone: u64) -> Rot3 {
    world.body(FIRST + bone).unwrap().rotation
}

#[test]
fn bones_within_a_ball_joint_have_no_bodies() {
    let skeleton = arm(&ZYX, BallJoint::new(0.2, 0.1));
    let mut world = held(&skeleton, &[]);
    let entities = [FIRST, FIRST + 3, FIRST + 4];
    assert!(skeleton.entities().eq(entities) && world.bodies().map(|it| it.entity).eq(entities));
    assert_eq!([1, 3].map(|bone| skeleton.bone_of(FIRST + bone)), [None, Some(3)]);
    let shoulder = world.joint(FIRST + 3).unwrap();
    assert!(matches!(shoulder.kind, JointKind::Spherical(_)) && world.joints().len() == 2);
    assert_eq!((shoulder.entity_a, shoulder.frame_a.position), (FIRST, Vec3::new(1.0, 0.0, 0.2)));

    world.apply_all(skeleton.remove()).unwrap();
    world.apply_all(skeleton.spawn_hit_boxes(Pose::default(), &[]).unwrap()).unwrap();
    world.apply_all(skeleton.follow(Pose::default(), &[0.0, 0.01]).unwrap()).unwrap();
    world.apply_all(skeleton.release()).unwrap();
    assert_eq!((world.body_count(), world.joints().len()), (3, 2));
}

#[test]
fn a_bone_with_a_length_an_offset_or_another_child_is_not_taken_in() {
    let spacer = Bone::child(0, [1.0, 0.0, 0.0], 0.0);
    let limb = Bone::child(1, [0.0; 3], 1.0);
    for (bones, bodies) in [
        (vec![spacer, limb], 2),
        (vec![Bone::child(0, [1.0, 0.0, 0.0], 0.1), limb], 3),
        (vec![spacer, Bone::child(1, [0.0, 0.1, 0.0], 1.0)], 3),
        (vec![spacer, limb, limb], 4),
    ] {
        let rig = Rig::from_bones([Bone::root(0.0)].into_iter().chain(bones)).unwrap();
        let skeleton = Skeleton::<D3>::new(rig, FIRST, 0.1).unwrap();
        let skeleton = skeleton.ball_joint(2, BallJoint::new(0.1, 0.1)).unwrap();
        assert_eq!(skeleton.entities().count(), bodies);
    }
}

#[test]
fn values_come_back_from_a_pose_whatever_the_axes() {
    let slanted = [[1.0, 2.0, 0.5], [0.0, 1.0, -1.0], [2.0, -0.5, -1.0]];
    for axes in
        [&ZYX[..], &[ZYX[2], ZYX[0], ZYX[1]], &slanted, &ZYX[..2], &slanted[..2], &slanted[..1]]
    {
        let skeleton = arm(axes, BallJoint::new(0.25, 0.25));
        for shoulder in [[0.0; 3], [0.1, -0.15, 0.05], [-0.19, 0.12, 0.18]] {
            let values = [&[0.0], &shoulder[..axes.len()], &[0.3]].concat();
            assert_values(&skeleton.values(&held(&skeleton, &values)).unwrap(), &values, 1e-5);
        }
    }
    // With two axes in line, other values make the same pose.
    let (skeleton, locked) = (arm(&ZYX, BallJoint::new(0.25, 0.25)), [0.0, 0.1, 0.25, 0.05, 0.0]);
    let world = held(&skeleton, &locked);
    let again = held(&skeleton, &skeleton.values(&world).unwrap());
    assert_near(rotation(&again, 3).angle_between(rotation(&world, 3)), 0.0, 2e-3);
}

#[test]
fn a_limb_swings_to_its_cone_every_way_and_twists_to_its_limits() {
    let skeleton = arm(&ZYX, BallJoint::new(0.1, 0.0).twist(-0.05, 0.15));
    let pushed = |torque: Vec3| {
        let mut world = held(&skeleton, &[]);
        world.remove(FIRST + 4).unwrap();
        for _ in 0..120 {
            world.apply_torque(FIRST + 3, torque).unwrap();
            world.step().unwrap();
        }
        rotation(&world, 3)
    };
    for axis in [Vec3::Y, -Vec3::Z, Vec3::new(0.0, -0.6, 0.8)] {
        assert_near(pushed(axis * 0.005).rotate(Vec3::X).x.acos() / TAU, 0.1, 0.002);
    }
    assert_near(pushed(Vec3::X * 5e-4).to_scaled_axis().x / TAU, 0.15, 0.002);
    assert_near(pushed(Vec3::X * -5e-4).to_scaled_axis().x / TAU, -0.05, 0.002);
}

#[test]
fn springs_and_motors_take_a_ball_joint_to_a_pose_or_to_its_limits() {
    let skeleton = arm(&ZYX, BallJoint::new(0.2, 0.1));
    for how in [SPRING, MOTOR] {
        for (wanted, reached) in [
            ([0.0, 0.1, -0.12, 0.03, 0.2], [0.0, 0.1, -0.12, 0.03, 0.2]),
            ([0.0, 0.3, 0.0, -0.2, 0.1], [0.0, 0.2, 0.0, -0.1, 0.1]),
        ] {
            // The root is turned, so that the world's axes are not the joint's.
            let mut world = held(&skeleton, &[0.3, -0.1, 0.1]);
            drive(&mut world, &skeleton, &wanted, how);
            assert_values(&skeleton.values(&world).unwrap(), &reached, 2e-3);
        }
    }
}

#[test]
fn a_cone_can_be_aimed_and_a_root_can_hang_in_one() {
    let rig = Rig::from_bones([Bone::root(1.0)]).unwrap();
    let limits = BallJoint::new(0.1, 0.1).toward([0.0, 0.0, 2.0]);
    let skeleton = Skeleton::<D3>::new(rig, FIRST, 0.1).unwrap().ball_joint(0, limits).unwrap();
    let mut world = Session::new(Config::default()).unwrap();
    world.spawn(GROUND, Body::fixed()).unwrap();
    let placement = Pose::new(Vec3::ZERO, Rot3::from_axis_angle(Vec3::Y, -TAU / 4.0));
    world.apply_all(skeleton.spawn_ragdoll(placement, &[]).unwrap()).unwrap();
    world.apply(skeleton.mount(GROUND, Pose::default()).unwrap()).unwrap();
    // Its weight has a moment of 0.18 N·m.
    drive(&mut world, &skeleton, &[], Drive::Limp { friction: 0.25 });
    assert_near(rotation(&world, 0).rotate(Vec3::X).distance(Vec3::Z), 0.0, 0.02);
    drive(&mut world, &skeleton, &[], Drive::Limp { friction: 0.0 });
    let drooped = Vec3::new(0.0, -(0.1 * TAU).sin(), (0.1 * TAU).cos());
    assert_near(rotation(&world, 0).rotate(Vec3::X).distance(drooped), 0.0, 0.02);
}

#[test]
fn a_figure_with_ball_joints_holds_a_pose_and_then_sleeps() {
    let ball = |figure: Skeleton<D3>, bone| figure.ball_joint(bone, BallJoint::new(0.22, 0.1));
    let skeleton = [3, 5, 7, 9].into_iter().try_fold(figure(), ball).unwrap();
    let mut world = Session::new(Config::default().gravity(Vec3::ZERO).sub_steps(16)).unwrap();
    world.apply_all(skeleton.spawn_ragdoll(Pose::default(), &[]).unwrap()).unwrap();
    world.configure(FIRST, BodyChange::default().kind(BodyKind::Kinematic)).unwrap();
    drive(&mut world, &skeleton, &POSE, Drive::Motor { max_torque: 0.3, seconds: 0.3 });
    assert_values(&skeleton.values(&world).unwrap()[1..], &POSE[1..], 0.004);
    drive(&mut world, &skeleton, &[], Drive::Limp { friction: 0.1 });
    assert!(world.bodies().all(|body| !body.awake));
}

#[test]
fn a_bad_ball_joint_is_refused_by_name() {
    let good = BallJoint::new(0.1, 0.1);
    for (bone, limits, message) in [
        (9, good, "bone 9 is not among the rig's 5"),
        (2, good, "bone 2 is already part of its child's ball joint"),
        (4, BallJoint::new(0.3, 0.1), "bone 4: cone is 0.3, must be from 0 to 0.25 turns"),
        (4, BallJoint::new(0.1, f64::NAN), "lower_twist is NaN"),
        (4, good.twist(0.1, 0.0), "upper_twist is 0, must be from 0.1 to 0.25"),
        (4, good.toward([0.0; 3]), "toward is zero"),
    ] {
        let found = refusal(arm(&ZYX, good).ball_joint(bone, limits));
        assert!(found.contains(message), "{found}");
    }
    assert!(refusal(figure::<D2>().ball_joint(3, good)).contains("exists only in 3D"));
}
