//! Poses between ticks, the blend after a rollback, and the list of what has changed.

use std::collections::BTreeMap;

use boxlock::draw::Smoother;
use boxlock::math::{Rotation, Vector};
use boxlock::*;
use proptest::prelude::Rng;

use crate::common::*;

/// Entity 1 moves by 0.1 m along x in each tick.
fn glider<D: Dimension>() -> Timeline<D> {
    let config = Config::default().gravity(xy::<D>(0.0, 0.0)).history_ticks(60);
    let mut world = Timeline::new(config).unwrap();
    world.spawn(1, ball(0.0, 0.0).linear_velocity(xy::<D>(6.0, 0.0))).unwrap();
    world.spawn(2, wall(0.0, -50.0, 1.0, 1.0)).unwrap();
    world
}

fn play<D: Dimension>(world: &mut Timeline<D>, ticks: u32) {
    (0..ticks).for_each(|_| world.step().unwrap());
}

#[track_caller]
fn assert_at<D: Dimension>(smoother: &Smoother<D>, entity: u64, x: f32, y: f32) {
    let found = smoother.pose(entity).unwrap().position;
    assert!(found.distance(xy::<D>(x, y)) < 1e-4, "{found:?} is not ({x}, {y})");
}

fn changed<D: Dimension>(smoother: &Smoother<D>) -> Vec<u64> {
    smoother.changed().iter().map(|(entity, _)| *entity).collect()
}

/// At tick 10 it learns that entity 1 has been rising at this speed since tick 5.
fn correct<D: Dimension>(smoother: &mut Smoother<D>, speed: f32) -> Timeline<D> {
    let mut world = glider::<D>();
    play(&mut world, 10);
    smoother.update(&world, 1.0, DT).unwrap();
    world.rewind(5).unwrap();
    world.set_linear_velocity(1, xy::<D>(6.0, speed)).unwrap();
    play(&mut world, 6);
    world
}

/// Holds a networked game to this: each tick's first frame is where the last one's ended.
pub(crate) struct Screen<D: Dimension> {
    smoother: Smoother<D>,
    /// The same without the blend.
    plain: Smoother<D>,
    tick: u64,
    /// How often a body would have jumped by over a centimetre.
    pub(crate) hidden: usize,
}

impl<D: Dimension> Screen<D> {
    pub(crate) fn new() -> Self {
        let (smoother, plain) = (Smoother::default(), Smoother::default().half_life(0.0));
        Self { smoother: smoother.max_correction(f32::INFINITY), plain, tick: 0, hidden: 0 }
    }

    pub(crate) fn show(&mut self, world: &Session<D>) {
        let is_next = std::mem::replace(&mut self.tick, world.tick()) + 1 == world.tick();
        let [jumps, plain_jumps] = [&mut self.smoother, &mut self.plain].map(|smoother| {
            let before = Vec::from_iter(world.bodies().map(|body| smoother.pose(body.entity)));
            smoother.update(world, 0.0, 0.0).unwrap();
            let jump = |(body, before): (BodyState<D>, Option<Pose<D>>)| {
                Some(smoother.pose(body.entity)?.position.distance(before?.position))
            };
            let jumps = world.bodies().zip(before).filter_map(jump).filter(|&it| it > 0.01).count();
            smoother.update(world, 1.0, DT).unwrap();
            if is_next { jumps } else { 0 }
        });
        assert_eq!(jumps, 0, "at tick {}", world.tick());
        self.hidden += plain_jumps;
    }
}

in_both_dimensions! {
    fn a_frame_lies_between_the_last_two_ticks_however_many_have_passed<D>() {
        let (mut world, mut smoother) = (glider::<D>(), Smoother::default());
        world.set_angular_velocity(1, D::spin(6.0)).unwrap();
        smoother.update(&world, 0.5, DT).unwrap();
        assert_eq!(changed(&smoother), [1, 2]);
        play(&mut world, 3);
        for alpha in [0.0, 0.25, 0.75] {
            smoother.update(&world, alpha, DT).unwrap();
            assert_at(&smoother, 1, 0.2 + 0.1 * alpha, 0.0);
            let turn = smoother.pose(1).unwrap().rotation;
            assert_near(turn.angle_between(D::turn(0.2 + 0.1 * alpha)), 0.0, 1e-3);
            assert_eq!(changed(&smoother), [1]);
        }
        // The next tick is late. The body waits for it, and does not go over the last one again.
        for (alpha, moves) in [(0.1, true), (0.6, false)] {
            smoother.update(&world, alpha, DT).unwrap();
            assert_eq!(smoother.pose(1), Some(world.body(1).unwrap().pose()));
            assert_eq!(smoother.changed().len(), usize::from(moves));
        }
    }

    fn a_turn_of_any_size_is_drawn_at_a_steady_rate<D>() {
        for spin in [0.1, 3.7, 7.5, 8.0, 40.0] {
            let (mut world, mut smoother) = (glider::<D>(), Smoother::default());
            world.set_angular_velocity(1, D::spin(spin)).unwrap();
            smoother.update(&world, 0.0, DT).unwrap();
            play(&mut world, 1);
            let turn = world.body(1).unwrap().rotation.angle_between(D::turn(0.0));
            for alpha in [0.1, 0.21, 0.5, 0.79] {
                smoother.update(&world, alpha, DT).unwrap();
                let drawn = smoother.pose(1).unwrap().rotation;
                assert_near(drawn.angle_between(D::turn(alpha * turn)), 0.0, 1e-5);
            }
        }
    }

    fn a_teleport_is_not_smeared_and_a_removal_is_listed<D>() {
        let (mut world, mut smoother) = (glider::<D>(), Smoother::default());
        smoother.update(&world, 0.0, DT).unwrap();
        world.set_pose(1, Pose::at(xy::<D>(0.0, 1.0))).unwrap();
        world.set_pose(2, Pose::at(xy::<D>(0.0, -49.0))).unwrap();
        play(&mut world, 1);
        smoother.update(&world, 0.5, DT).unwrap();
        assert_at(&smoother, 1, 0.05, 1.0);
        assert_at(&smoother, 2, 0.0, -49.0);

        // A batch that is refused goes back to a snapshot, which must not show.
        world.apply_all([Command::Remove { entity: 2 }, Command::Remove { entity: 9 }]).unwrap_err();
        smoother.update(&world, 0.5, DT).unwrap();
        assert!(smoother.changed().is_empty() && smoother.removed().is_empty());
        world.remove(2).unwrap();
        smoother.update(&world, 0.5, DT).unwrap();
        assert_eq!((smoother.removed(), smoother.pose(2)), (&[2][..], None));
    }

    fn a_character_glides_whether_it_walks_before_the_step_or_after<D>() {
        for walks_first in [true, false] {
            let (mut world, mut smoother) = (weightless::<D>(), Smoother::default());
            let capsule = Shape::capsule(xy::<D>(0.0, -0.5), xy::<D>(0.0, 0.5), 0.3);
            world.spawn(1, Body::kinematic().shape(capsule)).unwrap();
            smoother.update(&world, 0.0, DT).unwrap();
            for (tick, expected) in [0.025, 0.125, 0.225, 0.3, 0.3].into_iter().enumerate() {
                for walks in [walks_first, !walks_first] {
                    if !walks {
                        world.step().unwrap();
                    } else if tick < 3 {
                        world.move_character(1, CharacterMove::new(xy::<D>(0.1, 0.0))).unwrap();
                    }
                }
                smoother.update(&world, 0.25, DT).unwrap();
                assert_at(&smoother, 1, expected, 0.0);
            }
        }
    }

    fn a_correction_is_hidden_and_then_halves_until_it_is_gone<D>() {
        let mut smoother = Smoother::default().half_life(0.1);
        let world = correct::<D>(&mut smoother, 6.0);
        // At tick 10 the body is now half a metre above where it was drawn.
        for (alpha, seconds, y) in [(0.0, DT, 0.0), (1.0, 0.1, 0.6 - 0.25), (1.0, 0.2, 0.6 - 0.0625)] {
            smoother.update(&world, alpha, seconds).unwrap();
            assert_at(&smoother, 1, 1.0 + 0.1 * alpha, y);
        }
        smoother.update(&world, 1.0, 2.0).unwrap();
        assert_eq!(smoother.changed(), [(1, world.body(1).unwrap().pose())]);
        smoother.update(&world, 1.0, DT).unwrap();
        assert!(smoother.changed().is_empty());
    }

    fn a_large_correction_a_seek_and_a_teleport_are_shown_at_once<D>() {
        let mut smoother = Smoother::default();
        let world = correct::<D>(&mut smoother, 60.0);
        smoother.update(&world, 0.0, DT).unwrap();
        assert_at(&smoother, 1, 1.0, 5.0);

        let mut world = correct::<D>(&mut smoother, 6.0);
        smoother.update(&world, 0.0, DT).unwrap();
        world.seek(8).unwrap();
        smoother.update(&world, 1.0, DT).unwrap();
        assert_at(&smoother, 1, 0.8, 0.3);

        let mut world = correct::<D>(&mut smoother, 6.0);
        world.set_pose(1, Pose::at(xy::<D>(1.0, 1.0))).unwrap();
        smoother.update(&world, 0.0, DT).unwrap();
        assert_at(&smoother, 1, 1.0, 1.0);
    }

    fn a_body_that_a_rollback_spawns_again_is_corrected_in_place_and_turn<D>() {
        let (mut world, mut smoother) = (glider::<D>(), Smoother::default());
        play(&mut world, 5);
        for (y, angle) in [(5.0, 0.0), (5.5, 1.0)] {
            world.rewind(3).unwrap();
            world.spawn(3, ball(0.0, y).rotation(D::turn(angle))).unwrap();
            play(&mut world, 2);
            smoother.update(&world, 1.0, DT).unwrap();
            assert_at(&smoother, 3, 0.0, 5.0);
            assert_near(smoother.pose(3).unwrap().rotation.angle_between(D::turn(0.0)), 0.0, 1e-5);
            assert!(smoother.removed().is_empty());
        }
    }

    fn the_lists_keep_a_copy_of_the_world_exact_and_leave_it_alone<D>() {
        let mut random = seeded(16);
        let [mut world, mut unwatched] = [(); 2].map(|()| {
            let mut world = grounded::<D>();
            (2..600).for_each(|id| world.spawn(id, wall(id as f32, 60.0, 0.4, 0.4)).unwrap());
            world
        });
        let mut saved = vec![world.snapshot()];
        let (mut smoother, mut copy) = (Smoother::default().half_life(0.0), BTreeMap::new());
        for round in 0..1500 {
            let [choice, pick, x] = [12, 640, 40].map(|below| random.next_u64() % below);
            let (id, x) = (pick + 2, x as f32 - 20.0);
            for world in [&mut world, &mut unwatched] {
                // Many of these name a body that is not there, or already is.
                let _ = match choice {
                    0 | 1 => world.spawn(600 + id % 40, unit_box(x, 0.6)),
                    2 => world.remove(id),
                    3 | 4 => world.set_pose(id, Pose::at(xy::<D>(x, 1.0))),
                    5 => world.restore(&saved[pick as usize % saved.len()]),
                    _ => (0..choice - 5).try_for_each(|_| world.step()),
                };
            }
            if round % 50 == 0 {
                let mut file = Vec::new();
                world.snapshot().write_to(&mut file).unwrap();
                saved.extend([world.snapshot(), Snapshot::read_from(&file[..]).unwrap()]);
            }
            if pick % 3 == 0 {
                smoother.update(&world, 1.0, DT).unwrap();
                assert!(smoother.removed().iter().all(|entity| copy.remove(entity).is_some()));
                assert!(smoother.changed().iter().all(|&(id, it)| copy.insert(id, it) != Some(it)));
                assert!(world.bodies().map(|it| (it.entity, it.pose())).eq(copy.clone()), "{round}");
                assert_eq!(world.digest(), unwatched.digest());
            }
        }
    }

    fn bad_numbers_are_refused<D>() {
        let (world, mut smoother) = (glider::<D>(), Smoother::default());
        assert!(refusal(smoother.update(&world, f32::NAN, DT)).contains("alpha"));
        assert!(refusal(smoother.update(&world, 0.0, -1.0)).contains("seconds"));
        assert!(refusal(smoother.half_life(f32::NAN).update(&world, 0.0, DT)).contains("half_life"));
    }
}
