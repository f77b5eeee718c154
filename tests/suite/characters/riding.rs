//! Being carried, and having a mass. Expected values are from mechanics.

use std::f32::consts::FRAC_PI_2;

use boxlock::math::Vector;
use boxlock::*;

use super::stage::*;
use super::{HERO, hero, standing};
use crate::common::*;

const MASS: f32 = 80.0;

fn heavy<D: Dimension>(speed: f32) -> CharacterMove<D> {
    at_speed(speed).snap(0.2).mass(MASS)
}

fn block<D: Dimension>(at: [f32; 2], half: [f32; 2], mass: f32) -> Body<D> {
    let shape = slab(half[0], half[1]).density(mass / (4.0 * half[0] * half[1]));
    Body::dynamic().at(xy::<D>(at[0], at[1])).shape(shape)
}

fn on_ice<D: Dimension>() -> Session<D> {
    let mut world = standing::<D>();
    world.configure_shape(GROUND, 0, ShapeChange::default().friction(0.0)).unwrap();
    world
}

/// Joins body 3 to the ground, where it is, by a slider at an angle.
fn slider<D: Space>(world: &mut Session<D>, angle: f32, kind: PrismaticJoint) {
    let on_ground = world.body(3).unwrap().position - world.body(GROUND).unwrap().position;
    let frame = |at| Pose::new(at, D::turn(angle));
    let joint =
        Joint::new(GROUND, 3, kind).frame_a(frame(on_ground)).frame_b(frame(xy::<D>(0.0, 0.0)));
    world.create_joint(1, joint).unwrap();
}

/// The hero stands on body 3, which is 5 m up.
fn aboard<D: Dimension>(deck: Body<D>, x: f32) -> Session<D> {
    let mut world = grounded::<D>();
    world.spawn(3, deck).unwrap();
    world.spawn(HERO, hero(x, 5.1)).unwrap();
    world
}

in_both_dimensions! {
    fn it_rides_a_platform_however_that_is_moved<D>() {
        for (way, (_, figure)) in (0..3).flat_map(|way| figures::<D>().into_iter().map(move |it| (way, it))) {
            let mut world = aboard::<D>(Body::kinematic().at(xy::<D>(0.0, 5.0)).shape(slab(2.0, 0.1)), 1.0);
            world.replace_shape(HERO, 0, figure).unwrap();
            play(&mut world, at_speed(0.0).carry(true), 1);
            for tick in 1..=600 {
                let (sin, cos) = (tick as f32 * 0.05).sin_cos();
                let (to, from) = (xy::<D>(4.0 * sin, 8.0 - 3.0 * cos), world.body(3).unwrap().position);
                match way {
                    0 => world.set_linear_velocity(3, (to - from) * 60.0).unwrap(),
                    1 => world.set_target(3, Pose::at(to)).unwrap(),
                    _ => world.teleport(3, to).unwrap(),
                }
                assert!(play(&mut world, at_speed(0.0).carry(true), 1)[0].grounded);
                let [x, y, _] = position(&world, 3);
                assert_at(&world, [x + 1.0, y + 0.1], 1e-3, &format!("way {way}, tick {tick}"));
                assert_eq!(world.moved().find(|body| body.entity == HERO), world.body(HERO).ok());
            }
        }
    }

    fn its_velocity_includes_its_grounds<D>() {
        let deck = Body::kinematic().at(xy::<D>(0.0, 5.0)).linear_velocity(xy::<D>(2.0, 1.0));
        let belt = slab::<D>(9.0, 0.1).surface_velocity(D::belt(0.5));
        let mut world = aboard::<D>(deck.shape(belt), 0.0);
        let state = play(&mut world, at_speed(3.0).carry(true), 60)[59];
        assert!(state.ground_velocity.distance(xy::<D>(2.5, 1.0)) < 1e-3, "{state:?}");
        assert!(state.velocity.distance(xy::<D>(5.5, 1.0)) < 0.01, "{state:?}");
        assert_at(&world, [5.5, 6.1], 1e-3, "");
    }

    fn a_wall_wipes_it_off_a_platform_and_cargo_rides_beside_it<D>() {
        let speed = xy::<D>(6.0, 0.0);
        let deck = Body::kinematic().at(xy::<D>(0.0, 5.0)).linear_velocity(speed).shape(slab(9.0, 0.1));
        let mut world = aboard::<D>(deck, 0.0);
        world.spawn(4, block([-0.55, 5.35], [0.25, 0.25], 5.0).linear_velocity(speed)).unwrap();
        world.spawn(5, wall(6.5, 7.0, 0.5, 1.0)).unwrap();
        play(&mut world, at_speed(0.0).carry(true), 50);
        assert_near(position(&world, 4)[0], 4.45, 0.02);
        world.remove(4).unwrap();
        assert!(play(&mut world, at_speed(0.0).carry(true), 30).iter().all(|it| !it.crushed));
        assert_at(&world, [5.7, 5.1], 1e-3, "");
    }

    fn a_body_that_takes_its_grounds_id_does_not_carry_it_off<D>() {
        let mut world = aboard::<D>(wall(0.0, 5.0, 2.0, 0.1), 0.0);
        play(&mut world, at_speed(0.0).carry(true), 1);
        world.remove(3).unwrap();
        world.spawn(3, wall(20.0, 5.0, 2.0, 0.1)).unwrap();
        world.step().unwrap();
        assert_at(&world, [0.0, 5.1], 1e-3, "");
    }

    fn a_motor_lifts_it_and_bears_its_weight<D>() {
        for (deck, speed) in [(600.0, 1.0), (20.0, 2.0), (100.0, -1.0), (50.0, 0.0)] {
            let mut world = aboard::<D>(block([0.0, 5.0], [2.0, 0.1], deck), 0.0);
            slider(&mut world, FRAC_PI_2, PrismaticJoint::default().motor(ForceMotor { speed, max_force: 5e4 }));
            assert!(play(&mut world, heavy(0.0), 120).iter().all(|state| state.grounded));
            assert_near(position(&world, 3)[1], 5.0 + 2.0 * speed, 0.03);
            assert_at(&world, [0.0, position(&world, 3)[1] + 0.1], 1e-3, "");
            assert_near(world.joint_state(1).unwrap().force.length(), 10.0 * (deck + MASS), 10.0);
        }
    }

    fn it_tips_a_seesaw_and_does_not_speed_up_a_fall<D>() {
        let mut world = aboard::<D>(block([0.0, 5.0], [2.0, 0.1], 30.0), 1.5);
        let hinge = RevoluteJoint::default().limit(Limit { lower: -0.3, upper: 0.3 });
        world.create_joint(1, Joint::new(GROUND, 3, hinge).anchors(xy::<D>(0.0, 5.5), xy::<D>(0.0, 0.0))).unwrap();
        let state = play(&mut world, heavy(0.0).carry(true), 120)[119];
        assert_near(state.ground_normal.to_xyz()[0], 0.3_f32.sin(), 0.02);

        let mut world = aboard::<D>(block([0.0, 5.0], [2.0, 0.1], 30.0), 0.0);
        assert!(play(&mut world, heavy(0.0), 50).iter().all(|state| state.grounded));
        assert_near(velocity(&world, 3)[1], -50.0 / 6.0, 0.4);
    }

    fn it_stands_still_on_a_crate_of_any_mass<D>() {
        for mass in [0.05, 1.0, 20.0, 500.0] {
            let mut world = grounded::<D>();
            world.spawn(3, block([0.0, 0.5], [0.5, 0.5], mass)).unwrap();
            world.spawn(HERO, hero(0.2, 1.0)).unwrap();
            assert!(play(&mut world, heavy(0.0).carry(true), 300).iter().all(|state| state.grounded));
            assert_at(&world, [0.2, 1.0], 0.02, &format!("{mass} kg"));
        }
    }

    fn a_raft_keeps_its_speed_and_its_rider<D>() {
        for motion in [heavy::<D>(0.0), at_speed(0.0)] {
            let mut world = on_ice::<D>();
            world.teleport(HERO, xy::<D>(0.0, 1.0)).unwrap();
            world.spawn(3, block([0.0, 0.5], [3.0, 0.5], 2000.0).linear_velocity(xy::<D>(5.0, 0.0))).unwrap();
            play(&mut world, motion.carry(true), 120);
            assert_at(&world, [10.0, 1.0], 0.01, "");
        }
    }

    fn it_pushes_what_its_strength_can_slide<D>() {
        // Friction holds a crate with 6 N for each kilogram.
        for (mass, strength, slides) in [(2.0, 800.0, true), (60.0, 800.0, true), (150.0, 800.0, false), (5000.0, 800.0, false), (150.0, 2000.0, true)] {
            let mut world = standing::<D>();
            world.spawn(3, block([1.0, 0.5], [0.5, 0.5], mass)).unwrap();
            let motion = if strength == 800.0 { heavy(2.0) } else { heavy(2.0).strength(strength) };
            play(&mut world, motion.step_height(0.3), 180);
            let [x, y, _] = position(&world, 3);
            assert!(if slides { x > 5.5 } else { x < 1.02 }, "{mass} kg is at {x}");
            assert_near(y, 0.5, 0.01);
            assert_at(&world, [x - 0.8, 0.0], 0.05, &format!("{mass} kg"));
        }
    }

    fn it_kicks_a_ball_and_steps_onto_what_it_cannot_push<D>() {
        for step in [0.0, 0.3] {
            let mut world = standing::<D>();
            world.spawn(3, Body::dynamic().at(xy::<D>(2.0, 0.11)).shape(Shape::ball(0.11).density(20.0))).unwrap();
            play(&mut world, heavy(6.0).step_height(step), 120);
            assert!(position(&world, HERO)[0] > 11.0 && position(&world, 3)[0] > 11.0, "{:?}", position(&world, HERO));
        }
        let mut world = standing::<D>();
        world.spawn(3, block([3.0, 0.1], [2.0, 0.1], 900.0)).unwrap();
        play(&mut world, heavy(3.0).step_height(0.3), 60);
        assert_at(&world, [2.9, 0.2], 0.1, "");
    }

    fn what_hits_it_shares_its_momentum<D>() {
        for (mass, speed) in [(1500.0, 20.0), (1000.0, 50.0), (200.0, 5.0), (40.0, 10.0), (5.0, 15.0)] {
            let mut world = on_ice::<D>();
            let car = block([-4.1, 0.6], [1.0, 0.6], mass).linear_velocity(xy::<D>(speed, 0.0));
            world.spawn(3, car).unwrap();
            let (shared, mut fastest, mut began) = (speed * mass / (mass + MASS), 0.0_f32, false);
            for _ in 0..(180.0 / speed) as u32 + 6 {
                let state = play(&mut world, heavy(0.0), 1)[0];
                assert!(state.grounded && !state.crushed, "{mass} kg: {state:?}");
                fastest = fastest.max(state.velocity.to_xyz()[0]);
                began |= world.events().iter().any(|event| (event.a.entity, event.b.entity) == (HERO, 3));
            }
            assert!(began, "{mass} kg");
            assert!(mass < 20.0 || (fastest - shared).abs() < 0.05 * speed, "{mass} kg: {fastest}");
            assert!(fastest > 0.5 * shared);
            assert_near(velocity(&world, 3)[0], shared, 0.1 * speed);
        }
    }

    fn a_car_pins_it_to_a_wall_and_a_crate_rests_on_its_head<D>() {
        let mut world = on_ice::<D>();
        world.spawn(3, block([-4.0, 0.6], [2.0, 0.6], 1500.0).linear_velocity(xy::<D>(15.0, 0.0))).unwrap();
        world.spawn(4, wall(3.05, 2.0, 0.05, 2.0)).unwrap();
        play(&mut world, heavy(0.0), 90);
        assert_at(&world, [2.7, 0.0], 0.01, "");
        assert!(position(&world, 3)[0] < 0.42);

        for mass in [5.0, 500.0] {
            let mut world = standing::<D>();
            world.spawn(3, block([0.0, 3.0], [0.5, 0.5], mass).locks(Locks::ROTATION)).unwrap();
            assert!(!play(&mut world, heavy(0.0), 120)[119].crushed);
            assert_at(&world, [0.0, 0.0], 1e-3, "");
            assert_near(position(&world, 3)[1], 2.3, 0.02);
        }
    }

    fn a_motor_that_is_stronger_than_its_grip_pushes_it_along<D>() {
        for (mass, max_force, pushes) in [(10.0, 1e4, true), (500.0, 1e5, true), (10.0, 300.0, false)] {
            let mut world = standing::<D>();
            world.spawn(3, block([-0.8, 1.0], [0.5, 0.5], mass)).unwrap();
            slider(&mut world, 0.0, PrismaticJoint::default().motor(ForceMotor { speed: 1.0, max_force }));
            play(&mut world, heavy(0.0), 120);
            assert_at(&world, [if pushes { 2.0 } else { 0.0 }, 0.0], 0.08, &format!("{mass} kg"));
        }
    }

    fn a_bullet_hits_a_character_with_a_mass<D>() {
        let mut world = standing::<D>();
        let bullet = Body::dynamic().at(xy::<D>(-9.0, 1.0)).bullet(true).linear_velocity(xy::<D>(150.0, 0.0));
        world.spawn(3, bullet.shape(Shape::ball(0.05))).unwrap();
        assert!((0..9).any(|_| {
            world.move_character(HERO, heavy(2.0)).unwrap();
            brief(&steps(&mut world, 1)).contains(&("hit", HERO, 3))
        }));
    }
}

#[test]
fn it_turns_with_a_turntable_without_drift() {
    let top = || Shape::cylinder(0.1, 5.0).density(500.0);
    for (kind, rate, radius) in [
        (BodyKind::Kinematic, 1.0, 2.0),
        (BodyKind::Kinematic, -4.0, 4.0),
        (BodyKind::Dynamic, 1.0, 3.0),
    ] {
        let mut table =
            Body::kinematic().at([0.0, 5.0, 0.0]).angular_velocity(Vec3::new(0.0, rate, 0.0));
        table.kind = kind;
        let mut world = aboard::<D3>(table.shape(top()), radius);
        if kind == BodyKind::Dynamic {
            let axis = Rot3::from_axis_angle([1.0, 0.0, 0.0], -FRAC_PI_2);
            let hinge = Joint::new(GROUND, 3, RevoluteJoint::default())
                .frame_a(Pose::new([0.0, 5.5, 0.0], axis));
            world.create_joint(1, hinge.frame_b(Pose::new(Vec3::ZERO, axis))).unwrap();
        }
        play(&mut world, heavy(0.0).carry(true), 1800);
        let (table, rider) = (world.body(3).unwrap(), world.body(HERO).unwrap());
        assert!(
            rider.position.distance(table.pose().point([radius, 0.1, 0.0])) < 2e-3,
            "{rider:?}"
        );
        assert!(rider.rotation.angle_between(table.rotation) < 2e-3);
        assert_near(table.angular_velocity.y, rate, 0.05);
    }
}
