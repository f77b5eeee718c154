//! Being pushed, crushed and buried.

use boxlock::math::Vector;
use boxlock::*;

use super::stage::*;
use super::{HERO, hero, standing};
use crate::common::*;

fn ram<D: Dimension>(at: [f32; 2], half: [f32; 2], velocity: [f32; 2]) -> Body<D> {
    let body = Body::kinematic().at(xy::<D>(at[0], at[1])).shape(slab(half[0], half[1]));
    body.linear_velocity(xy::<D>(velocity[0], velocity[1]))
}

in_both_dimensions! {
    fn a_press_crushes_it_on_the_floor_and_lets_it_go<D>() {
        for (speed, mass) in [(1.0, None), (6.0, Some(80.0)), (20.0, None)] {
            on_every_ground::<D>(FLAT, 0.0, |world, name| {
                let (mut motion, ticks) = (at_speed::<D>(0.0).snap(0.3), (120.0 / speed) as u32);
                motion.mass = mass;
                world.spawn(3, ram([0.3, 2.15], [2.0, 0.15], [0.0, -speed])).unwrap();
                for velocity in [-speed, speed] {
                    world.set_linear_velocity(3, xy::<D>(0.0, velocity)).unwrap();
                    for _ in 0..ticks {
                        let underside = position(world, 3)[1] - 0.15;
                        let state = play(world, motion, 1)[0];
                        assert_at(world, [0.0, 0.0], 1e-3, name);
                        assert!(state.grounded, "{name}");
                        let is_clear = (underside - 1.79).abs() > 0.005;
                        assert!(!is_clear || state.crushed == (underside < 1.79), "{name}, {underside}");
                    }
                }
                assert!(!play(world, motion, 1)[0].crushed);
            });
        }
    }

    fn a_piston_pushes_it_as_far_as_a_wall_and_no_further<D>() {
        for speed in [1.0, 5.0, 15.0] {
            on_every_ground::<D>(&[[-6.0, 0.0], [1.0, 0.0], [1.0, 9.0], [1.2, 9.0]], 0.0, |world, name| {
                world.spawn(3, ram([-1.5, 1.5], [1.0, 1.5], [speed, 0.0])).unwrap();
                let states = play(world, at_speed(0.0), (90.0 / speed) as u32 + 1);
                assert!(!states[(48.0 / speed) as usize].crushed, "{name}");
                let last = states.last().unwrap();
                assert!(last.crushed && last.hits.iter().any(|hit| hit.shape.entity == 3), "{name}");
                assert!(position(world, HERO)[0] < 0.701 && position(world, HERO)[1] < 0.01, "{name}, {speed} m/s: {:?}", position(world, HERO));

                world.set_linear_velocity(3, xy::<D>(0.0, 0.0)).unwrap();
                world.remove(GROUND).unwrap();
                assert!(!play(world, at_speed(0.0), 1)[0].crushed, "{name}");
                assert_near(position(world, HERO)[0], position(world, 3)[0] + 1.3, 1e-3);
            });
        }
    }

    fn a_thin_fast_plate_sweeps_it_along<D>() {
        for start in 0..6 {
            let mut world = standing::<D>();
            world.spawn(3, ram([-2.0 - 0.1 * start as f32, 1.0], [0.02, 1.0], [30.0, 0.0])).unwrap();
            play(&mut world, at_speed(0.0), 12);
            assert!(!world.move_character(HERO, at_speed(0.0)).unwrap().crushed);
            assert_at(&world, [position(&world, 3)[0] + 0.32, 0.0], 0.01, &format!("start {start}"));
        }
    }

    fn a_lift_crushes_it_under_a_ceiling<D>() {
        for carry in [false, true] {
            let mut world = weightless::<D>();
            world.spawn(1, ram([0.0, -0.1], [2.0, 0.1], [0.0, 2.0])).unwrap();
            world.spawn(3, wall(0.0, 2.85, 3.0, 0.05)).unwrap();
            world.spawn(HERO, hero(0.0, 0.0)).unwrap();
            let states = play(&mut world, at_speed(0.0).carry(carry), 80);
            assert!(!states[28].crushed && states[32..].iter().all(|state| state.crushed));
            assert_at(&world, [0.0, 1.0], 0.035, "");
        }
    }

    fn a_crushed_character_can_walk_out<D>() {
        let mut world = standing::<D>();
        play(&mut world, at_speed(0.0), 1);
        world.spawn(3, wall(0.0, 2.0, 2.0, 0.5)).unwrap();
        let states = play(&mut world, at_speed(3.0), 60);
        assert!(states[0].crushed && !states[59].crushed);
        assert_near(position(&world, HERO)[1], 0.0, 1e-3);
    }

    fn one_that_starts_in_the_ground_comes_up<D>() {
        for depth in [0.1, 0.5, 0.95, 1.5] {
            on_every_ground::<D>(&[[-6.0, -1.0], [6.0, 1.0]], 0.0, |world, name| {
                let [x, y, _] = position(world, HERO);
                world.teleport(HERO, xy::<D>(x, y - depth)).unwrap();
                let state = play(world, at_speed(0.0), 2)[1];
                assert!(state.grounded && !state.crushed, "{name}, {depth} deep: {state:?}");
                assert_at(world, [x, y], 0.02, &format!("{name}, {depth} deep"));
            });
        }
    }

    fn one_that_starts_in_a_block_comes_out_by_the_nearest_open_side<D>() {
        let block = || Shape::cuboid(D::Vector::from_xyz([1.0, 3.0, 5.0]));

        for (x, is_walled, end) in [(0.9, false, 1.3), (0.5, false, 1.3), (-0.2, false, -1.3), (0.5, true, -1.3)] {
            on_every_ground::<D>(FLAT, 0.0, |world, name| {
                world.spawn(3, Body::fixed().at(xy::<D>(0.0, 3.0)).shape(block())).unwrap();
                if is_walled {
                    world.spawn(4, Body::fixed().at(xy::<D>(1.2, 3.0)).shape(Shape::cuboid(D::Vector::from_xyz([0.05, 3.0, 4.0])))).unwrap();
                }
                world.teleport(HERO, xy::<D>(x, 0.0)).unwrap();
                assert!(!play(world, at_speed(0.0), 1)[0].crushed, "{name}, from {x}");
                assert_at(world, [end, 0.0], 1e-3, &format!("{name}, from {x}"));
            });
        }
    }
}
