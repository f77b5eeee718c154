//! Slopes, stairs and grooves. Expected values are from geometry.

use boxlock::math::Vector;
use boxlock::*;

use super::stage::*;
use super::{HERO, standing};
use crate::common::*;

/// They start at x = 1.
fn stairs(rise: f32, tread: f32, count: u32) -> Vec<[f32; 2]> {
    let riser = |n| [0.0, 1.0].map(|top| [1.0 + tread * n as f32, rise * (n as f32 + top)]);
    let top = [8.0, rise * count as f32];
    [[-4.0, 0.0]].into_iter().chain((0..count).flat_map(riser)).chain([top]).collect()
}

fn ramp(degrees: f32) -> [[f32; 2]; 3] {
    [[-4.0, 0.0], [0.0, 0.0], [6.0, 6.0 * degrees.to_radians().tan()]]
}

in_both_dimensions! {
    fn flat_ground_has_no_seams<D>() {
        on_every_ground::<D>(FLAT, -5.0, |world, name| {
            for state in play(world, at_speed(4.0), 150) {
                assert!(state.ground_normal.to_xyz()[1] > 0.9999, "{name}: {state:?}");
                assert_eq!(state.hits.len(), 1, "{name}: {state:?}");
                assert_near(state.velocity.to_xyz()[0], 4.0, 1e-3);
            }
            assert_at(world, [5.0, 0.0], 1e-3, name);
        });
    }

    fn stairs_are_walked_up_and_down_on_the_ground_and_at_full_speed<D>() {
        for (rise, tread, speed) in [(0.18, 0.28, 4.0), (0.1, 0.4, 1.0), (0.24, 0.24, 12.0), (0.4, 0.6, 3.0)] {
            on_every_ground::<D>(&stairs(rise, tread, 6), 0.0, |world, name| {
                let (name, ticks) = (format!("{name}, rise {rise}"), (360.0 / speed) as u32);
                for (speed, end) in [(speed, [6.0, 6.0 * rise]), (-speed, [0.0, 0.0])] {
                    let from = position(world, HERO)[0];
                    let states = play(world, at_speed(speed).step_height(rise + 0.02), ticks);
                    assert_eq!(states.iter().position(|state| !state.grounded), None, "{name}, {speed} m/s");
                    assert_at(world, [from + 6.0 * speed.signum(), end[1]], 0.25, &name);
                    assert_near(position(world, HERO)[1], end[1], 2e-3);
                }
            });
        }
    }

    fn it_stays_grounded_wherever_a_move_ends_beside_a_steps_edge<D>() {
        on_every_ground::<D>(&stairs(0.35, 1.0, 1), 1.0, |world, name| {
            let motion = at_speed(-0.15).step_height(0.36);
            assert!(play(world, motion, 160).iter().all(|state| state.grounded), "{name}");
            assert_at(world, [0.6, 0.0], 0.05, name);
        });
    }

    fn a_crawling_character_climbs_a_step_and_stands_still_on_its_edge<D>() {
        on_every_ground::<D>(&stairs(0.2, 0.3, 1), 0.6, |world, name| {
            for _ in 0..40 {
                play(world, at_speed(0.2).step_height(0.2), 5);
                let [x, y, _] = position(world, HERO);
                assert!(play(world, at_speed(0.0).step_height(0.2), 5).iter().all(|it| it.grounded), "{name}");
                assert_at(world, [x, y], 3e-3, name);
            }
            assert_near(position(world, HERO)[1], 0.2, 2e-3);
        });
    }

    fn a_ledge_above_the_step_height_is_a_wall<D>() {
        for (rise, limit) in [(0.27, 0.25), (0.2, 0.0), (0.55, 0.5), (2.0, 0.3)] {
            for speed in [1.0, 9.0] {
                on_every_ground::<D>(&stairs(rise, 1.0, 1), 0.0, |world, name| {
                    let states = play(world, at_speed(speed).step_height(limit), 70);
                    assert_at(world, [0.7, 0.0], 0.045, &format!("{name}, rise {rise}"));
                    assert!(position(world, HERO)[1] < 2e-3 && states.iter().all(|it| it.grounded), "{name}");
                    assert!(states[69].hits.iter().any(|hit| hit.normal.to_xyz()[0] < -0.9), "{name}");
                });
            }
        }
    }

    fn a_step_height_does_not_climb_a_steep_slope<D>() {
        for degrees in [53.0, 70.0] {
            on_every_ground::<D>(&ramp(degrees), -1.0, |world, name| {
                play(world, at_speed(5.0).step_height(0.4), 60);
                assert!(position(world, HERO)[1] < 0.01, "{name}: {:?}", position(world, HERO));
            });
        }
    }

    fn snapping_keeps_it_grounded_off_a_kerb_but_not_off_a_cliff<D>() {
        for (drop, stays) in [(0.18, true), (0.45, true), (3.0, false)] {
            on_every_ground::<D>(&stairs(drop, 1.0, 1), 1.4, |world, name| {
                let states = play(world, at_speed(-1.5).snap(0.5), 45);
                assert_eq!(states.iter().all(|state| state.grounded), stays, "{name}, drop {drop}");
                assert_eq!(position(world, HERO)[1] < 1e-3, stays, "{name}");
            });
        }
    }

    fn a_slope_slows_it_unless_it_keeps_its_speed<D>() {
        for degrees in [15.0_f32, 35.0, 48.0] {
            let (sin, cos) = degrees.to_radians().sin_cos();
            on_every_ground::<D>(&ramp(degrees), 1.0, |world, name| {
                for (speed, keeps, run) in [(3.0, false, cos * cos), (3.0, true, cos), (-3.0, true, cos), (-1.0, false, 1.0)] {
                    for state in play(world, at_speed(speed).snap(0.2).keep_speed(keeps), 30) {
                        let error = state.velocity.to_xyz()[0] / (speed * run) - 1.0;
                        assert!(error.abs() < 0.02, "{name}, {degrees}°, {speed} m/s: {state:?}");
                        assert_near(state.ground_normal.to_xyz()[0], -sin, 5e-3);
                    }
                }
            });
        }
    }

    fn it_stands_and_jumps_in_a_steep_groove<D>() {
        for slope in [1.5, 3.0, 8.0] {
            on_every_ground::<D>(&[[-2.0, 2.0 * slope], [0.0, 0.0], [2.0, 2.0 * slope]], 0.0, |world, name| {
                let [x, y, _] = position(world, HERO);
                for speed in [0.0, 3.0, -3.0] {
                    let states = play(world, at_speed(speed).step_height(0.3), 20);
                    assert!(states.iter().all(|state| state.grounded), "{name}, slope {slope}");
                    assert_at(world, [x, y], 2e-3, name);
                }
                assert!(!play(world, CharacterMove::new(xy::<D>(0.0, 0.1)), 5)[4].grounded);
                assert_at(world, [x, y + 0.5], 2e-3, name);
            });
        }
    }

    fn a_step_under_a_low_ceiling_is_not_climbed<D>() {
        for (ceiling, passes) in [(1.95, false), (2.05, true)] {
            let mut world = standing::<D>();
            world.spawn(3, wall(3.0, 0.1, 2.0, 0.1)).unwrap();
            world.spawn(4, wall(0.0, ceiling + 0.5, 9.0, 0.5)).unwrap();
            assert!(play(&mut world, at_speed(3.0).step_height(0.4), 60).iter().all(|it| !it.crushed));
            assert_eq!(position(&world, HERO)[0] > 2.0, passes);
        }
    }
}

#[test]
fn it_keeps_its_heading_across_a_slope_and_up_stairs() {
    for profile in [ramp(35.0).to_vec(), stairs(0.18, 0.28, 6)] {
        on_every_ground::<D3>(&profile, -0.5, |world, name| {
            let motion = CharacterMove::new([0.04, -0.01, 0.03]).step_height(0.2);
            assert!(play(world, motion, 100).iter().all(|state| state.grounded), "{name}");
            let [x, y, z] = position(world, HERO);
            assert!(y > 1.0 && (z / (x + 0.5) - 0.75).abs() < 0.03, "{name}: {x}, {y}, {z}");
        });
    }
}

#[test]
fn it_walks_along_a_groove() {
    on_every_ground::<D3>(&[[-2.0, 4.0], [0.0, 0.0], [2.0, 4.0]], 0.0, |world, name| {
        let states = play(world, CharacterMove::new([0.0, -0.01, 0.05]), 60);
        assert!(states.iter().all(|state| state.grounded), "{name}");
        assert_near(position(world, HERO)[2], 3.0, 0.01);
    });
}

#[test]
fn it_never_sinks_into_rough_ground_or_leaves_it() {
    use proptest::prelude::RngExt;
    let mut dice = seeded(7);
    for cell in [0.1, 1.0] {
        let heights = Vec::from_iter((0..200 * 200).map(|_| dice.random_range(0.0..0.4 * cell)));
        let grid = Shape::new(HeightField::new(200, heights, [cell, 1.0, cell]));
        let mut world = Session3::new(Config::default()).unwrap();
        world
            .spawn(GROUND, Body::fixed().at([-100.0 * cell, 0.0, -100.0 * cell]).shape(grid))
            .unwrap();
        world.spawn(HERO, super::hero(0.0, 1.0)).unwrap();
        world.move_character(HERO, CharacterMove::new([0.0, -2.0, 0.0])).unwrap();
        let mut distance = 0.0;
        for tick in 0..1000 {
            let (sin, cos) = (tick as f32 * 0.02).sin_cos();
            let motion = CharacterMove::new([0.08 * cos, -0.003, 0.08 * sin]).snap(0.2);
            let state = world.move_character(HERO, motion.keep_speed(true)).unwrap();
            assert!(state.grounded && !state.crushed, "cells of {cell}, tick {tick}");
            distance += state.translation.length();

            let (mut found, at) = (Vec::new(), world.body(HERO).unwrap().position);
            let inner = Placed::new(Geometry::capsule([0.0, 0.3, 0.0], [0.0, 1.5, 0.0], 0.295), at);
            world
                .overlap_shape(&OverlapShapeRequest::new(inner).exclude([HERO]), &mut found)
                .unwrap();
            assert!(found.is_empty(), "cells of {cell}, tick {tick}");
        }
        assert_near(distance, 80.0, 2.0);
    }
}
