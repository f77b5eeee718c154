//! Springs and motors that move a ragdoll toward a pose.

use boxlock::ragdoll::{Drive, Skeleton};
use boxlock::rig::{Bone, Rig};
use boxlock::*;

use crate::common::*;
use crate::ragdoll::{FIRST, POSE, assert_values, elbow, figure, held};

const SPRING: Drive = Drive::Spring(Spring::new(10.0, 1.0));
const MOTOR: Drive = Drive::Motor { max_torque: 50.0, seconds: 0.1 };

/// Drives for some ticks, and gives the values after each.
fn drive<D: Dimension>(
    world: &mut Session<D>,
    skeleton: &Skeleton<D>,
    values: &[f64],
    drive: Drive,
    ticks: u32,
) -> Vec<Vec<f64>> {
    let step = |_| {
        world.apply_all(skeleton.drive(world, values, drive).unwrap()).unwrap();
        world.step().unwrap();
        skeleton.values(world).unwrap()
    };
    (0..ticks).map(step).collect()
}

in_both_dimensions! {
    fn springs_and_motors_reach_a_pose<D>() {
        let gentle = Drive::Motor { max_torque: 0.3, seconds: 0.3 };
        let stiff = Drive::Spring(Spring::new(60.0, 1.0));
        for (how, sub_steps, tolerance) in [(gentle, 4, 0.004), (MOTOR, 16, 1e-4), (stiff, 16, 0.002)] {
            let skeleton = figure::<D>();
            let config = Config::<D>::default().gravity(xy::<D>(0.0, 0.0)).sub_steps(sub_steps);
            let mut world = Session::new(config).unwrap();
            world.apply_all(skeleton.spawn_ragdoll(Pose::default(), &[]).unwrap()).unwrap();
            world.configure(FIRST, BodyChange::default().kind(BodyKind::Kinematic)).unwrap();
            let values = drive(&mut world, &skeleton, &POSE, how, 360).pop().unwrap();
            assert_values(&values[1..], &POSE[1..], tolerance);
        }
    }

    fn a_target_beyond_a_limit_is_met_at_the_limit<D>() {
        for how in [SPRING, MOTOR] {
            let skeleton = elbow::<D>(0.1, 0.9);
            let mut world = held(&skeleton, &[0.0, 0.15]);
            assert_values(&drive(&mut world, &skeleton, &[0.0, 1.2], how, 120)[119], &[0.0, 0.9], 1e-3);
        }
    }

    fn a_free_joint_takes_the_short_way_and_rests_at_half_a_turn<D>() {
        for how in [Drive::Spring(Spring::new(10.0, 0.5)), MOTOR] {
            for target in [-0.4, 0.5, 7.6] {
                let skeleton = elbow::<D>(-0.5, 0.5);
                let mut world = held(&skeleton, &[0.0, 0.4]);
                let path = drive(&mut world, &skeleton, &[0.0, target], how, 180);
                assert!(path.iter().all(|values| values[1].abs() > 0.25), "{how:?} to {target}");
                assert_values(&[path[179][1].rem_euclid(1.0)], &[target.rem_euclid(1.0)], 2e-3);
            }
        }
    }

    fn a_motor_or_friction_holds_a_load_up_to_its_torque<D>() {
        let rig = Rig::from_bones([Bone::root(2.0).limits(-0.2, 0.2)]).unwrap();
        let skeleton = Skeleton::<D>::new(rig, FIRST, 0.2).unwrap();
        let motor = |max_torque| Drive::Motor { max_torque, seconds: 0.1 };
        for how in [motor, |friction| Drive::Limp { friction }] {
            for (share, rest) in [(1.1, 0.0), (0.2, -0.2)] {
                let mut world = Session::<D>::new(Config::default()).unwrap();
                world.spawn(1, Body::fixed()).unwrap();
                world.apply_all(skeleton.spawn_ragdoll(Pose::default(), &[]).unwrap()).unwrap();
                world.apply(skeleton.mount(1, Pose::default()).unwrap()).unwrap();
                // The weight acts 1 m from the hinge.
                let load = 10.0 * world.mass(FIRST).unwrap().mass;
                let path = drive(&mut world, &skeleton, &[], how(share * load), 120);
                assert_values(&path[119], &[rest], 0.003);
            }
        }
    }

    fn an_unchanged_drive_gives_no_commands<D>() {
        let skeleton = figure::<D>();
        let mut world = held(&skeleton, &POSE);
        assert_eq!(skeleton.drive(&world, &[], Drive::Limp { friction: 0.0 }), Ok(Vec::new()));
        drive(&mut world, &skeleton, &POSE, SPRING, 60);
        assert_eq!(skeleton.drive(&world, &POSE, SPRING), Ok(Vec::new()));
        assert!(world.bodies().all(|body| !body.awake));
    }

    fn each_bone_can_have_a_drive_of_its_own<D>() {
        let skeleton = figure::<D>();
        let mut world = held(&skeleton, &[]);
        world.remove_joint(FIRST + 6).unwrap();
        let arms = |bone| if (3..=6).contains(&bone) { SPRING } else { Drive::Limp { friction: 0.0 } };
        let joints = skeleton.drive_each(&world, &POSE, arms).unwrap().into_iter().map(|command| {
            let Command::ConfigureJoint { joint, .. } = command else { panic!("{command:?}") };
            joint - FIRST
        });
        assert_eq!(joints.collect::<Vec<_>>(), [3, 4, 5]);
    }

    fn a_ragdoll_that_is_not_finite_is_an_error_to_read_or_drive<D>() {
        let bones = [Bone::root(1.0), Bone::planar(0, [1.0, 0.0], 1.0).limits(0.0, 0.3)];
        let skeleton = Skeleton::<D>::new(Rig::from_bones(bones).unwrap(), 65, 0.1).unwrap();
        let mut world = weightless::<D>();
        world.spawn(65, Body::fixed()).unwrap();
        assert_eq!(crate::sessions::blow_up(&mut world), Error::Unstable(66));
        assert_eq!(skeleton.values(&world), Err(Error::Unstable(66)));
        assert_eq!(skeleton.drive(&world, &[], SPRING), Err(Error::Unstable(66)));
    }

    fn a_bad_drive_is_refused<D>() {
        let skeleton = elbow::<D>(0.0, 0.3);
        let mut world = held(&skeleton, &[]);
        let error = skeleton.drive(&world, &[], Drive::Motor { max_torque: 1.0, seconds: f32::NAN });
        assert_eq!(
            error.unwrap_err().to_string(),
            "skeleton: drive.seconds is NaN, must be finite and at least 0"
        );
        assert!(skeleton.drive(&world, &[0.0, f64::NAN], SPRING).is_err());
        assert!(skeleton.drive(&world, &[0.0; 3], SPRING).is_err());
        let commands = skeleton.drive(&world, &[], Drive::Limp { friction: -1.0 }).unwrap();
        assert!(world.apply_all(commands).unwrap_err().to_string().contains("max_torque is -1"));
    }
}
