//! Rigs as ragdolls and hit boxes.

use std::f64::consts::TAU;
use std::path::Path;

use boxlock::math::{DVec3, Rotation, Vector};
use boxlock::ragdoll::{Drive, Skeleton};
use boxlock::rig::{self, Bone, Rig};
use boxlock::*;

use crate::common::*;

#[expect(dead_code, reason = "its `main` only reads the arguments")]
#[path = "../../examples/stairs.rs"]
mod stairs;

pub(crate) const FIRST: u64 = 100;
pub(crate) const RADIUS: f32 = 0.07;
/// Within the limits of both figures.
pub(crate) const POSE: [f64; 11] = [-0.2, 0.05, 0.08, 0.3, 0.2, 0.1, 0.35, 0.2, -0.3, -0.05, -0.1];

pub(crate) fn figure<D: Dimension>() -> Skeleton<D> {
    let [planar, spatial] =
        [include_str!("../../examples/figure.rig"), include_str!("../../examples/figure3.rig")];
    let rig = rig::read(if D::N == 2 { planar } else { spatial }).unwrap().rig;
    Skeleton::new(rig, FIRST, RADIUS).unwrap()
}

/// A root and one child with these limits, which in 3D turns about a slanted axis.
pub(crate) fn elbow<D: Dimension>(lower: f64, upper: f64) -> Skeleton<D> {
    let axis = if D::N == 2 { [0.0, 0.0, 1.0] } else { [1.0, -2.0, 3.0] };
    let child = Bone::planar(0, [1.0, 0.0], 0.5).axis(axis).limits(lower, upper);
    Skeleton::new(Rig::from_bones([Bone::root(1.0), child]).unwrap(), FIRST, 0.1).unwrap()
}

/// A weightless session with the ragdoll in it, whose root is held still.
pub(crate) fn held<D: Dimension>(skeleton: &Skeleton<D>, values: &[f64]) -> Session<D> {
    let mut world = weightless();
    world.apply_all(skeleton.spawn_ragdoll(Pose::default(), values).unwrap()).unwrap();
    world.configure(FIRST, BodyChange::default().kind(BodyKind::Kinematic)).unwrap();
    world
}

fn placement<D: Space>(x: f32, y: f32) -> Pose<D> {
    Pose::new(xy::<D>(x, y), D::turn(0.4))
}

fn narrow<D: Dimension>(point: DVec3) -> D::Vector {
    Vector::from_xyz(<[f64; 3]>::from(point).map(|c| c as f32))
}

/// How far the bodies are from where forward kinematics puts them, at each bone's base and a metre
/// along two of its axes.
fn error<D: Dimension>(world: &Session<D>, rig: &Rig, placement: Pose<D>, values: &[f64]) -> f32 {
    let points =
        (0..rig.len()).flat_map(|bone| [DVec3::ZERO, DVec3::X, DVec3::Y].map(|p| (bone, p)));
    let distance = |(bone, local): (usize, DVec3)| {
        let expected = placement.point(narrow::<D>(rig.point(values, bone, local).unwrap()));
        let found = world.body(FIRST + bone as u64).unwrap().pose().point(narrow::<D>(local));
        (found - expected).length()
    };
    points.map(distance).fold(0.0, f32::max)
}

#[track_caller]
pub(crate) fn assert_values(found: &[f64], expected: &[f64], tolerance: f64) {
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near && found.len() == expected.len(), "{found:?} is not {expected:?} ± {tolerance}");
}

fn hit<D: Dimension>(world: &Session<D>, x: f32, y: f32) -> Option<u64> {
    let ray = RaycastRequest::new(xy::<D>(x, y + 0.5), xy::<D>(x, y));
    world.raycast(&ray).unwrap().map(|hit| hit.entity)
}

in_both_dimensions! {
    fn bodies_start_where_forward_kinematics_puts_them<D>() {
        let (skeleton, at) = (figure::<D>(), placement(3.0, 4.0));
        let mut world = weightless::<D>();
        world.apply_all(skeleton.spawn_ragdoll(at, &POSE).unwrap()).unwrap();
        assert_eq!((world.body_count(), world.joints().len()), (11, 10));
        assert!(error(&world, skeleton.rig(), at, &POSE) < 2e-6);
        assert_values(&skeleton.values(&world).unwrap()[1..], &POSE[1..], 1e-7);

        // A joint whose frames disagreed with the pose, or limbs that collided, would move it.
        steps(&mut world, 30);
        assert!(error(&world, skeleton.rig(), at, &POSE) < 1e-4);
    }

    fn limits_and_joints_hold_after_a_fall<D>() {
        let skeleton = figure::<D>();
        let mut world = grounded::<D>();
        world.apply_all(skeleton.spawn_ragdoll(placement(0.0, 4.0), &POSE).unwrap()).unwrap();
        let mut at_a_limit = 0;
        for _ in 0..300 {
            world.step().unwrap();
            for (bone, value) in skeleton.values(&world).unwrap().into_iter().enumerate() {
                let residual = skeleton.rig().joint(bone).unwrap().residual(value);
                // The engines' limits are soft, and it lands at 9 m/s.
                assert!(residual < 0.1, "tick {}, bone {bone}: {residual}", world.tick());
                at_a_limit += usize::from(residual > 0.0);
            }
        }
        assert!(at_a_limit > 0, "the fall never tried a limit");

        let (root, values) = (world.body(FIRST).unwrap(), skeleton.values(&world).unwrap());
        assert!(root.position.to_xyz()[1] < 0.5);
        for (bone, &value) in values.iter().enumerate() {
            assert!(skeleton.rig().joint(bone).unwrap().residual(value) < 0.002, "bone {bone}");
        }
        // The values that are read back pose the rig as the ragdoll lies.
        assert!(error(&world, skeleton.rig(), root.pose(), &values) < 0.02);
    }

    fn a_joint_stops_at_its_limits_wherever_they_lie<D>() {
        for (limits, stops) in [
            ([-0.1, 0.3], [-0.1, 0.3]),
            ([0.3, 0.9], [0.3, 0.9]),
            ([-7.6, -6.8], [-7.6, -6.8]),
            ([0.2, 0.2], [0.2, 0.2]),
            // The engines' widest range is 0.99 turns.
            ([0.0, 0.998], [0.004, 0.994]),
        ] {
            for (stop, speed) in stops.into_iter().zip([-3.0, 3.0]) {
                let skeleton = elbow::<D>(limits[0], limits[1]);
                let mut world = held(&skeleton, &[0.0, (limits[0] + limits[1]) / 2.0]);
                let JointKind::Revolute(hinge) = world.joint(FIRST + 1).unwrap().kind else {
                    panic!("not a revolute joint");
                };
                let pushed = hinge.motor(TorqueMotor::new(speed, 0.02));
                world.configure_joint(FIRST + 1, JointChange::default().kind(pushed)).unwrap();
                steps(&mut world, 150);
                assert_values(&skeleton.values(&world).unwrap(), &[0.0, stop], 1e-3);
            }
        }
    }

    fn limits_of_a_full_turn_leave_a_joint_free<D>() {
        for (lower, upper, middle) in
            [(-0.5, 0.5, 0.0), (0.4, 1.4, 0.9), (0.0, 1e300, 0.5), (f64::MIN, f64::MAX, 0.0)]
        {
            let skeleton = elbow::<D>(lower, upper);
            let mut world = held(&skeleton, &[]);
            let JointKind::Revolute(hinge) = world.joint(FIRST + 1).unwrap().kind else {
                panic!("not a revolute joint");
            };
            let turning = hinge.motor(TorqueMotor::new(TAU as f32, 10.0));
            world.configure_joint(FIRST + 1, JointChange::default().kind(turning)).unwrap();
            steps(&mut world, 135);
            let value = skeleton.values(&world).unwrap()[1];
            assert!((value - middle).abs() <= 0.5, "{value}");
            assert_values(&[value.rem_euclid(1.0)], &[0.25], 0.01);
        }
    }

    fn a_start_outside_the_limits_is_pulled_in<D>() {
        let skeleton = elbow::<D>(0.1, 0.3);
        let mut world = held(&skeleton, &[]);
        assert_values(&skeleton.values(&world).unwrap(), &[0.0, 0.0], 1e-7);
        steps(&mut world, 60);
        let value = skeleton.values(&world).unwrap()[1];
        assert!((0.099..=0.301).contains(&value), "{value}");
    }

    fn bones_without_length_are_balls_and_negative_ones_point_back<D>() {
        let bones = [Bone::root(0.0), Bone::planar(0, [0.0, 0.0], -2.0), Bone::planar(1, [-2.0, 0.0], 1e-9)];
        let skeleton = Skeleton::<D>::new(Rig::from_bones(bones).unwrap(), FIRST, 0.25).unwrap();
        let mut world = grounded::<D>();
        world.apply_all(skeleton.spawn_ragdoll(Pose::at(xy::<D>(0.0, 2.0)), &[]).unwrap()).unwrap();
        assert_eq!((hit(&world, -1.0, 2.0), hit(&world, 1.0, 2.0)), (Some(FIRST + 1), None));
        let ball = std::f32::consts::PI * if D::N == 2 { 0.0625 } else { 0.0625 / 3.0 };
        assert_near(world.mass(FIRST).unwrap().mass, ball, 1e-6);
        steps(&mut world, 120);
        for entity in skeleton.ids() {
            assert_near(position(&world, entity)[1], 0.25, 0.005);
        }
    }

    fn a_ragdoll_is_created_whole_or_not_at_all<D>() {
        let commands = figure::<D>().spawn_ragdoll(placement(0.0, 3.0), &POSE).unwrap();
        let mut world = Timeline::<D>::new(Config::default()).unwrap();
        world.spawn(1, ball(5.0, 0.0)).unwrap();
        world.spawn(2, ball(7.0, 0.0)).unwrap();
        // The id of the very last command.
        world.create_joint(FIRST + 10, Joint::new(1, 2, FilterJoint::default())).unwrap();
        let digest = world.digest();
        assert_eq!(world.apply_all(commands), Err(Error::DuplicateJoint(FIRST + 10)));
        assert_eq!((world.digest(), world.body_count(), world.joints().len()), (digest, 2, 1));
    }

    fn a_ragdoll_rolls_back_exactly<D>() {
        let skeleton = figure::<D>();
        let commands = |world: &Session<D>| match world.tick() {
            5 => skeleton.spawn_hit_boxes(placement(0.0, 2.0), &POSE).unwrap(),
            tick @ 6..15 => skeleton.follow(placement(0.02 * tick as f32, 2.0), &POSE).unwrap(),
            15 => skeleton.release(),
            30..70 => {
                let motor = Drive::Motor { max_torque: 0.05, seconds: 0.1 };
                skeleton.drive(world, &[], motor).unwrap()
            }
            100 => skeleton.remove(),
            _ => Vec::new(),
        };
        let mut plain = grounded::<D>();
        let mut rolled = Timeline::<D>::new(Config::default()).unwrap();
        rolled.spawn(GROUND, plain.definition(GROUND).unwrap()).unwrap();
        rolled.start().unwrap();
        let mut events = 0;
        for tick in 1..=105u64 {
            plain.apply_all(commands(&plain)).unwrap();
            plain.step().unwrap();

            // A wrong guess, in which the ragdoll is gone or has come early.
            let early = skeleton.spawn_ragdoll(Pose::default(), &[]).unwrap();
            rolled.apply_all(if rolled.contains(FIRST) { skeleton.remove() } else { early }).unwrap();
            rolled.step().unwrap();
            rolled.rewind(tick.saturating_sub(1 + tick % 5)).unwrap();
            while rolled.tick() < tick {
                rolled.apply_all(commands(&rolled)).unwrap();
                rolled.step().unwrap();
            }
            assert_eq!((rolled.digest(), rolled.events()), (plain.digest(), plain.events()));
            events += plain.events().len();
        }
        assert!(events > 10 && plain.body_count() == 1);
    }

    fn hit_boxes_follow_an_animation<D>() {
        let skeleton = figure::<D>();
        let mut world = grounded::<D>();
        world.apply_all(skeleton.spawn_hit_boxes(placement(0.0, 3.0), &[]).unwrap()).unwrap();
        assert_eq!(world.joints().len(), 0);
        for tick in 1..=30 {
            let (at, values) = (placement(0.1 * tick as f32, 3.0), POSE.map(|v| v * tick as f64 / 30.0));
            world.apply_all(skeleton.follow(at, &values).unwrap()).unwrap();
            world.step().unwrap();
            assert!(error(&world, skeleton.rig(), at, &values) < 1e-3);
        }
        steps(&mut world, 10);
        assert!(error(&world, skeleton.rig(), placement(3.0, 3.0), &POSE) < 1e-3);

        world.apply_all(skeleton.teleport(placement(-9.0, 5.0), &[0.5]).unwrap()).unwrap();
        assert!(error(&world, skeleton.rig(), placement(-9.0, 5.0), &[0.5]) < 2e-6);
    }

    fn a_ray_names_the_bone_that_it_hits<D>() {
        let skeleton = elbow::<D>(-0.5, 0.5);
        let mut world = grounded::<D>();
        world.apply_all(skeleton.spawn_hit_boxes(Pose::at(xy::<D>(0.0, 2.0)), &[]).unwrap()).unwrap();
        let bone = |x, y| skeleton.bone_of(hit(&world, x, y).unwrap());
        assert_eq!([bone(0.5, 2.0), bone(1.4, 2.0), bone(0.5, -0.1)], [Some(0), Some(1), None]);
    }

    fn released_hit_boxes_keep_their_speed_and_fall<D>() {
        let skeleton = figure::<D>();
        let mut world = grounded::<D>();
        world.apply_all(skeleton.spawn_hit_boxes(placement(0.0, 9.0), &POSE).unwrap()).unwrap();
        world.apply_all(skeleton.follow(placement(0.05, 9.0), &POSE).unwrap()).unwrap();
        world.step().unwrap();
        world.apply_all(skeleton.release()).unwrap();
        steps(&mut world, 30);
        assert_eq!(world.joints().len(), 10);
        for entity in skeleton.ids() {
            assert_near(velocity(&world, entity)[0], 3.0, 0.02);
            assert_near(velocity(&world, entity)[1], -5.0, 0.02);
        }
    }

    fn bones_meet_other_skeletons_and_their_own_only_when_asked<D>() {
        // Two children that overlap, and are not joined to each other.
        let bones = [Bone::root(0.1), Bone::planar(0, [1.0, 0.0], 1.0), Bone::planar(0, [1.5, -1.15], 1.0)];
        let rig = Rig::from_bones(bones).unwrap();
        let contacts = |skeletons: &[Skeleton<D>]| {
            let mut world = weightless::<D>();
            for (skeleton, y) in skeletons.iter().zip([0.0, 0.12]) {
                let commands = skeleton.spawn_ragdoll(Pose::at(xy::<D>(0.0, y)), &[0.0, 0.0, 0.25]);
                world.apply_all(commands.unwrap()).unwrap();
            }
            world.step().unwrap();
            world.contacts().len()
        };
        let skeleton = |first_id| Skeleton::<D>::new(rig.clone(), first_id, 0.1).unwrap();
        assert_eq!(contacts(&[skeleton(0)]), 0);
        assert_eq!(contacts(&[skeleton(0).self_collision(true)]), 1);
        assert!(contacts(&[skeleton(1 << 32), skeleton(2 << 32)]) >= 3);
    }

    fn a_mounted_root_hangs_at_its_limit<D>() {
        let rig = Rig::from_bones([Bone::root(1.0).limits(-0.1, 0.2)]).unwrap();
        let skeleton = Skeleton::<D>::new(rig, FIRST, 0.1).unwrap();
        let mut world = Session::<D>::new(Config::default()).unwrap();
        world.spawn(1, Body::fixed().at(xy::<D>(1.0, 1.0)).rotation(D::turn(0.4))).unwrap();
        let local = Pose::new(xy::<D>(2.0, 0.0), D::turn(0.4).inverse());
        let at = Pose::at(world.body(1).unwrap().pose().point(local.position));
        world.apply_all(skeleton.spawn_ragdoll(at, &[0.15]).unwrap()).unwrap();
        world.apply(skeleton.mount(1, local).unwrap()).unwrap();
        assert_values(&skeleton.values(&world).unwrap(), &[0.15], 1e-7);
        steps(&mut world, 120);
        assert_values(&skeleton.values(&world).unwrap(), &[-0.1], 1e-3);
        assert!(error(&world, skeleton.rig(), at, &[-0.1]) < 0.01);
    }

    fn bad_input_is_refused_with_its_cause<D>() {
        let message = |error: Error| error.to_string();
        let skeleton = elbow::<D>(0.0, 0.1);
        assert_eq!(
            message(Skeleton::<D>::new(Rig::new(), 0, 0.1).unwrap_err()),
            "skeleton: the rig is refused: the rig is empty, must have at least one bone"
        );
        let crowded = Skeleton::<D>::new(skeleton.rig().clone(), u64::MAX - 1, 0.1);
        assert!(message(crowded.unwrap_err()).contains("no room for 2 ids"));
        let lost = skeleton.follow(Pose::at(xy::<D>(f32::NAN, 0.0)), &[]);
        assert!(message(lost.unwrap_err()).starts_with("skeleton: placement.position.x is NaN"));
        let bent = skeleton.spawn_ragdoll(Pose::default(), &[0.0, f64::INFINITY]);
        assert!(message(bent.unwrap_err()).contains("bone 1: the joint value is inf"));
        assert_eq!(skeleton.values(&weightless()), Err(Error::UnknownEntity(FIRST)));

        let long = Rig::from_bones([Bone::root(1.0), Bone::planar(0, [1.0, 0.0], 1e300)]).unwrap();
        let commands = Skeleton::<D>::new(long, FIRST, 0.1).unwrap().spawn_ragdoll(Pose::default(), &[]);
        let mut world = weightless::<D>();
        assert!(message(world.apply_all(commands.unwrap()).unwrap_err()).starts_with("entity 101"));
        assert_eq!(world.body_count(), 0);
    }
}

#[test]
fn a_game_spawns_a_ragdoll_whole_or_not_at_all() {
    #[derive(Clone)]
    struct Spawner;
    impl Game<D2> for Spawner {
        type Input = ();
        fn apply(&mut self, world: &mut Editor<'_, D2>, (): &()) -> Result<()> {
            world.apply_all(figure().spawn_ragdoll(Pose::default(), &POSE)?)
        }
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("spawner.jsonl");
    let mut world = Timeline2::with_game(Config::default(), Spawner).unwrap();
    world.record(&script::Recording::new(&path)).unwrap();
    world.spawn(FIRST + 9, Body::fixed()).unwrap();
    assert_eq!((world.input(()), world.body_count()), (Err(Error::DuplicateEntity(FIRST + 9)), 1));
    world.remove(FIRST + 9).unwrap();
    world.input(()).unwrap();
    world.step().unwrap();
    let verified = script::verify(&std::fs::read(path).unwrap()[..], Default::default(), |_| ());
    assert_eq!((verified.unwrap().digest, world.body_count()), (world.digest(), 11));
}

#[test]
fn a_spatial_rig_is_refused_in_2d() {
    let error = Skeleton::<D2>::new(figure::<D3>().rig().clone(), FIRST, RADIUS).unwrap_err();
    assert!(error.to_string().contains("bone 2 is not planar"), "{error}");
}

#[test]
fn a_joint_turns_about_its_own_axis_whichever_that_is() {
    let axes = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, -1], [1, 9, 1], [-3, 2, 1]];
    for axis in axes.map(|axis| axis.map(f64::from)) {
        let bones =
            [Bone::root(1.0), Bone::child(0, [1.0, 0.2, 0.3], 0.5).axis(axis).limits(0.0, 0.45)];
        let skeleton = Skeleton::<D3>::new(Rig::from_bones(bones).unwrap(), FIRST, 0.1).unwrap();
        let mut world = held(&skeleton, &[0.0, 0.05]);
        let spring = Drive::Spring(Spring::new(8.0, 1.0));
        world.apply_all(skeleton.drive(&world, &[0.0, 0.3], spring).unwrap()).unwrap();
        steps(&mut world, 120);
        assert!(error(&world, skeleton.rig(), Pose::default(), &[0.0, 0.3]) < 0.005, "{axis:?}");
    }
}

#[test]
fn the_example_falls_down_the_stairs_and_its_replay_verifies() {
    for name in ["figure", "figure3"] {
        let rig = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("examples/{name}.rig"));
        let replay = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("stairs-{name}.jsonl"));
        stairs::run(&rig, Some(&replay)).unwrap();
        let file = std::fs::read(replay).unwrap();
        let verified = script::verify(&file[..], script::Options::default(), |_| ()).unwrap();
        assert!(verified.tick > 100);
    }
}
