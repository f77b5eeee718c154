//! Joints. Expected values are from statics and from the motors' settings.

use std::f32::consts::{FRAC_PI_2, PI};

use boxlock::math::Vector;
use boxlock::*;

use crate::common::*;

const JOINT: u64 = 7;

/// A unit box, entity 2, joined to a static point at the origin, entity 1.
fn hang<D: Dimension>(x: f32, y: f32, joint: Joint<D>) -> Session<D> {
    let mut world = Session::new(Config::default()).unwrap();
    world.spawn(1, Body::fixed()).unwrap();
    world.spawn(2, unit_box(x, y)).unwrap();
    world.create_joint(JOINT, joint).unwrap();
    world
}

fn settled<D: Dimension>(x: f32, y: f32, joint: Joint<D>) -> (Session<D>, JointState<D>) {
    let mut world = hang(x, y, joint);
    steps(&mut world, 300);
    let state = world.joint_state(JOINT).unwrap();
    (world, state)
}

/// Frames whose x axis points up.
fn upright<D: Space>(kind: impl Into<JointKind<D>>) -> Joint<D> {
    let frame = Pose { position: xy::<D>(0.0, 0.0), rotation: D::turn(FRAC_PI_2) };
    Joint::new(1, 2, kind).frame_a(frame).frame_b(frame)
}

/// How far gravity stretches a spring of this frequency.
fn sag(hertz: f32) -> f32 {
    10.0 / (2.0 * PI * hertz).powi(2)
}

in_both_dimensions! {
    fn a_distance_joint_is_a_rod_a_spring_or_a_rope<D>() {
        let rod = DistanceJoint::default().length(2.0);
        let rope = rod.spring(Spring::new(0.0, 0.0)).limit(Limit::new(0.0, 3.0));
        let weak = rod.spring(Spring::new(2.0, 1.0)).spring_force(Limit::new(-5.0, 5.0)).limit(Limit::new(0.0, 4.0));
        let winch = rope.motor(ForceMotor::new(-0.1, 100.0));
        let cases = [(rod, 2.0), (rod.spring(Spring::new(2.0, 1.0)), 2.0 + sag(2.0)), (rope, 3.0), (weak, 4.0), (winch, 1.5)];
        for (kind, length) in cases {
            let (_, state) = settled::<D>(0.0, -2.0, Joint::new(1, 2, kind));
            assert_near(state.translation, length, 0.01);
            assert_near(state.force.length(), 10.0, 0.1);
        }
    }

    fn a_revolute_joint_stops_at_its_limit_and_bears_the_torque<D>() {
        let hinge = RevoluteJoint::default().limit(Limit::new(-0.5, 0.5));
        let (_, state) = settled::<D>(2.0, 0.0, Joint::new(1, 2, hinge).anchors(xy::<D>(0.0, 0.0), xy::<D>(-2.0, 0.0)));
        assert_near(state.angle, -0.5, 0.01);
        assert_near(D::spin_of(state.torque), 20.0 * 0.5_f32.cos(), 0.3);
    }

    fn every_joint_reports_the_load_that_holds_its_body_up<D>() {
        let (spring, limit) = (Spring::new(3.0, 1.0), Limit::new(-0.1, 0.1));
        let (slider, wheel) = (PrismaticJoint::default(), WheelJoint::default());
        let kinds: [JointKind<D>; _] = [
            slider.spring(spring).into(),
            slider.limit(limit).into(),
            wheel.limit(limit).into(),
            wheel.spring(spring).into(),
            WeldJoint::default().into(),
            RevoluteJoint::default().into(),
            MotorJoint::default().max_force(100.0).into(),
        ];
        for (kind, angle) in kinds.into_iter().flat_map(|kind| [0.0, 0.7, -FRAC_PI_2].map(|angle| (kind, angle))) {
            let frame = Pose { position: xy::<D>(0.0, 0.0), rotation: D::turn(angle) };
            let (_, state) = settled::<D>(0.0, 0.0, Joint::new(1, 2, kind).frame_a(frame).frame_b(frame));
            assert!((state.force - xy::<D>(0.0, 10.0)).length() < 0.1, "{kind:?} at {angle}: {state:?}");
        }
        let hinge = RevoluteJoint::default();
        let beams: [JointKind<D>; _] = [
            hinge.spring(Spring::new(60.0, 1.0)).into(),
            hinge.motor(TorqueMotor::new(0.0, 100.0)).into(),
            slider.into(),
            WeldJoint::default().into(),
        ];
        for kind in beams {
            let (_, state) = settled::<D>(0.5, 0.0, Joint::new(1, 2, kind).anchors(xy::<D>(0.0, 0.0), xy::<D>(-0.5, 0.0)));
            assert!((D::spin_of(state.torque) - 5.0).abs() < 0.1, "{kind:?}: {state:?}");
        }
    }

    fn a_motor_and_a_spring_can_be_changed_while_running<D>() {
        let hinge = RevoluteJoint::default();
        let mut world = hang::<D>(0.0, 0.0, Joint::new(1, 2, hinge));
        steps(&mut world, 60);
        assert!(!world.body(2).unwrap().awake);
        world.configure_joint(JOINT, JointChange::default().kind(hinge.motor(TorqueMotor::new(3.0, 100.0)))).unwrap();
        steps(&mut world, 10);
        assert_near(D::spin_of(world.body(2).unwrap().angular_velocity), 3.0, 1e-3);
        let sprung = hinge.spring(Spring::new(3.0, 1.0)).target_angle(1.0);
        world.configure_joint(JOINT, JointChange::default().kind(sprung)).unwrap();
        steps(&mut world, 120);
        assert_near(world.joint_state(JOINT).unwrap().angle, 1.0, 0.01);
        assert_eq!(world.joint(JOINT), Ok(&Joint::new(1, 2, sprung)));
    }

    fn a_prismatic_joint_slides_along_its_frames_x<D>() {
        let slider = PrismaticJoint::default().limit(Limit::new(-1.0, 2.0));
        let sprung = slider.spring(Spring::new(2.0, 1.0)).target_translation(1.0);
        for (kind, y) in [(slider, -1.0), (slider.motor(ForceMotor::new(1.0, 100.0)), 2.0), (sprung, 1.0 - sag(2.0))] {
            let (world, state) = settled::<D>(0.0, 0.0, upright(kind));
            assert_near(state.translation, y, 0.01);
            assert_near(position(&world, 2)[1], y, 0.01);
        }
    }

    fn a_weld_holds_a_beam_and_a_soft_one_sags<D>() {
        let beam = Joint::new(1, 2, WeldJoint::default()).anchors(xy::<D>(1.0, 0.0), xy::<D>(0.0, 0.0));
        assert_near(position(&settled::<D>(1.0, 0.0, beam).0, 2)[1], 0.0, 1e-3);
        let soft = Joint::new(1, 2, WeldJoint::default().linear_spring(Spring::new(1.0, 1.0)));
        assert_near(position(&settled::<D>(0.0, 0.0, soft).0, 2)[1], -sag(1.0), 0.01);
    }

    fn a_wheel_hangs_on_its_suspension_and_spins<D>() {
        let wheel = WheelJoint::default().motor(TorqueMotor::new(5.0, 100.0));
        let (world, _) = settled::<D>(0.0, 0.0, upright(wheel));
        assert_near(position(&world, 2)[1], -sag(1.0), 0.01);
        assert_near(D::spin_of(world.body(2).unwrap().angular_velocity), 5.0, 0.01);
        let (world, _) = settled::<D>(0.0, 0.0, upright(wheel.limit(Limit::new(-0.1, 0.1))));
        assert_near(position(&world, 2)[1], -0.1, 0.01);
    }

    fn a_motor_joint_drives_a_velocity_or_a_pose<D>() {
        let drive = MotorJoint::default().linear_velocity(xy::<D>(1.0, 0.0)).max_force(100.0);
        let (world, _) = settled::<D>(0.0, 0.0, Joint::new(1, 2, drive.angular_velocity(D::spin(2.0)).max_torque(100.0)));
        assert_near(velocity(&world, 2)[0], 1.0, 0.01);
        assert_near(D::spin_of(world.body(2).unwrap().angular_velocity), 2.0, 0.01);
        let pull = MotorJoint::default().linear_spring(Spring::new(2.0, 1.0)).max_spring_force(100.0);
        assert_near(position(&settled::<D>(3.0, 0.0, Joint::new(1, 2, pull)).0, 2)[1], -sag(2.0), 0.01);
    }

    fn a_joint_ends_the_contact_between_its_bodies_and_its_removal_renews_it<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, wall(0.0, 0.0, 0.5, 0.5)).unwrap();
        world.spawn(2, unit_box(0.999, 0.0)).unwrap();
        steps(&mut world, 60);
        world.create_joint(JOINT, Joint::new(1, 2, FilterJoint::default())).unwrap();
        assert_eq!(brief(&steps(&mut world, 60)), [("end", 1, 2)]);
        world.remove_joint(JOINT).unwrap();
        assert_eq!(brief(&steps(&mut world, 1)), [("begin", 1, 2)]);
    }

    fn a_sleeper_follows_its_teleported_anchor<D>() {
        let (mut world, _) = settled::<D>(0.0, 0.0, Joint::new(1, 2, WeldJoint::default()));
        assert!(!world.body(2).unwrap().awake);
        world.teleport(1, xy::<D>(3.0, 0.0)).unwrap();
        steps(&mut world, 120);
        assert_near(position(&world, 2)[0], 3.0, 0.01);
    }

    fn a_threshold_is_reported_when_the_load_reaches_it<D>() {
        let mut world = hang::<D>(0.0, 0.0, Joint::new(2, 1, WeldJoint::default()).force_threshold(30.0));
        assert_eq!(steps(&mut world, 20), []);
        world.apply_force(2, xy::<D>(0.0, -50.0)).unwrap();
        let events = steps(&mut world, 1);
        assert_eq!(brief(&events), [("joint_threshold", 1, 2)]);
        assert!(matches!(events[0].kind, EventKind::JointThreshold { joint: JOINT, .. }));
    }

    fn joints_go_with_their_body<D>() {
        let mut world = hang::<D>(0.0, 0.0, Joint::new(1, 2, WeldJoint::default()));
        world.remove(1).unwrap();
        assert_eq!(world.remove_joint(JOINT), Err(Error::UnknownJoint(JOINT)));
        world.spawn(1, Body::fixed()).unwrap();
        world.create_joint(JOINT, Joint::new(1, 2, FilterJoint::default())).unwrap();
        assert_eq!(world.joints().len(), 1);
    }

    fn bad_joints_are_refused<D>() {
        let weld = WeldJoint::default();
        let mut world = hang::<D>(0.0, 0.0, Joint::new(1, 2, weld));
        assert_eq!(world.create_joint(JOINT, Joint::new(1, 2, weld)), Err(Error::DuplicateJoint(JOINT)));
        assert_eq!(world.create_joint(8, Joint::new(1, 9, weld)), Err(Error::UnknownEntity(9)));
        assert_eq!(refusal(world.create_joint(8, Joint::new(2, 2, weld))), "joint 8: entity_b is entity_a, must be another body");
        let wide = RevoluteJoint::default().limit(Limit::new(-PI, 0.0));
        assert!(refusal(world.create_joint(8, Joint::new(1, 2, wide))).starts_with("joint 8: revolute.limit.lower is -3.14"));
        let change = JointChange::default().kind(RevoluteJoint::default());
        assert_eq!(refusal(world.configure_joint(JOINT, change)), "joint 7: kind is revolute, must stay weld");
    }
}

#[test]
fn a_spherical_joint_keeps_to_its_cone_and_twist() {
    let socket = SphericalJoint::default().cone_limit(0.4).twist_limit(Limit::new(-0.2, 0.2));
    let mut world =
        hang::<D3>(0.0, 0.0, Joint::new(1, 2, socket).anchors([0.0, 0.0, -2.0], [0.0, 0.0, -2.0]));
    for _ in 0..300 {
        world
            .apply_torque(2, world.body(2).unwrap().rotation.rotate(Vec3::new(0.0, 0.0, 0.5)))
            .unwrap();
        world.step().unwrap();
    }
    assert_near(position(&world, 2)[1], -2.0 * 0.4_f32.sin(), 0.03);
    assert_near(world.joint_state(JOINT).unwrap().angle, 0.2, 0.02);
}

#[test]
fn a_spherical_joint_has_a_motor_and_a_spring() {
    let driven = SphericalJoint::default().motor(SpinMotor::new([1.0, 2.0, 0.0], 100.0));
    let spin =
        settled::<D3>(0.0, 0.0, Joint::new(1, 2, driven)).0.body(2).unwrap().angular_velocity;
    assert!((spin - Vec3::new(1.0, 2.0, 0.0)).length() < 0.01, "{spin:?}");
    let sprung =
        SphericalJoint::default().spring(Spring::new(3.0, 1.0)).target_rotation(D3::turn(0.7));
    assert_near(settled::<D3>(0.0, 0.0, Joint::new(1, 2, sprung)).1.angle, 0.7, 0.01);
}

#[test]
fn a_parallel_joint_rights_a_body() {
    let mut world = hang::<D3>(0.0, 0.0, Joint::new(1, 2, ParallelJoint::default()));
    world.set_pose(2, Pose::new([0.0; 3], Rot3::from_axis_angle([1.0, 0.0, 0.0], 0.6))).unwrap();
    steps(&mut world, 180);
    assert_near(world.body(2).unwrap().rotation.rotate(Vec3::new(0.0, 0.0, 1.0)).z, 1.0, 1e-3);
}

#[test]
fn a_wheel_steers_in_3d_only() {
    let wheel = WheelJoint::default()
        .steering(Steering::new(Spring::new(5.0, 1.0), 100.0).target_angle(0.3));
    assert_near(settled::<D3>(0.0, 0.0, upright(wheel)).1.angle, 0.3, 0.01);
    let message = refusal(
        hang::<D2>(0.0, 0.0, upright(WheelJoint::default())).create_joint(8, upright(wheel)),
    );
    assert_eq!(message, "joint 8: wheel.steering exists only in 3D");
}

#[test]
fn spatial_joints_report_the_torque_that_they_resist() {
    let kinds: [JointKind<D3>; _] = [
        SphericalJoint::default().cone_limit(0.1).into(),
        ParallelJoint::default().spring(Spring::new(5.0, 1.0)).into(),
        RevoluteJoint::default().into(),
    ];
    for kind in kinds {
        let mut world = hang::<D3>(0.0, 0.0, Joint::new(1, 2, kind));
        for _ in 0..120 {
            world.apply_torque(2, Vec3::new(2.0, 0.0, 0.0)).and_then(|()| world.step()).unwrap();
        }
        let torque = world.joint_state(JOINT).unwrap().torque;
        assert!((torque + Vec3::new(2.0, 0.0, 0.0)).length() < 0.05, "{kind:?}: {torque:?}");
    }
}
