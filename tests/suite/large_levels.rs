//! What a large level costs, counted in bytes and steps. The benchmark has the times.

use std::collections::BTreeSet;

use boxlock::math::Vector;
use boxlock::*;
use proptest::prelude::Rng;

use crate::common::*;

/// The entity of the first tile.
pub(crate) const TILES: u64 = 1000;

fn level_bodies<D: Dimension>(tiles: u64) -> impl Iterator<Item = (u64, Body<D>)> {
    let tile = |i: u64| (TILES + i, wall((i % 100) as f32, -3.0 * (i / 100) as f32, 0.5, 0.5));
    let mover = |i: u64| (i, ball(2.0 * i as f32, 1.2).can_sleep(false));
    (0..tiles).map(tile).chain((1..=10).map(mover))
}

/// Rows of 100 tiles, and ten balls that never sleep on the top one.
pub(crate) fn level<D: Dimension>(tiles: u64) -> Session<D> {
    let mut world = Session::new(Config::default()).unwrap();
    level_bodies(tiles).for_each(|(entity, body)| world.spawn(entity, body).unwrap());
    world
}

/// The mean size of a snapshot, when one is taken on each tick while bullets come and go.
fn size_of_a_tick<D: Dimension>(world: &mut Session<D>) -> usize {
    let mut tick = |_| {
        _ = world.remove(99);
        world.spawn(99, ball(30.0, 1.0)).unwrap();
        world.step().unwrap();
        world.snapshot().size()
    };
    (0..20).for_each(|i| _ = tick(i));
    (0..20).map(tick).sum::<usize>() / 20
}

fn below(rng: &mut impl Rng, bound: u64) -> u64 {
    rng.next_u64() % bound
}

in_both_dimensions! {
    fn a_snapshot_takes_no_more_in_a_larger_level<D>() {
        let [small, large] = [100, 10_000].map(|tiles| size_of_a_tick(&mut level::<D>(tiles)));
        assert!(large < small * 3 / 2, "{large} against {small}");
    }

    fn a_snapshot_is_small_again_when_a_crowd_has_left_or_sleeps<D>() {
        let mut world = level::<D>(100);
        let before = size_of_a_tick(&mut world);
        let crowd = 10_000..13_000;
        for id in crowd.clone() {
            let floating = ball((id % 50) as f32, (id / 50) as f32).gravity_scale(0.0);
            world.spawn(id, floating).unwrap();
        }
        world.step().unwrap();
        assert!(world.snapshot().size() > 20 * before);
        steps(&mut world, 35);
        assert!(size_of_a_tick(&mut world) < 2 * before);
        crowd.for_each(|id| world.remove(id).unwrap());
        assert!(size_of_a_tick(&mut world) < 2 * before);
    }

    fn a_budget_counts_the_level_once_and_keeps_a_keyframe_near<D>() {
        let mut world = Timeline::<D>::new(Config::default()).unwrap();
        level_bodies(3000).for_each(|(entity, body)| world.spawn(entity, body).unwrap());
        world.step().unwrap();
        let one = world.stats().keyframe_bytes;
        (0..600).for_each(|_| world.step().unwrap());
        assert!(world.stats().keyframes > 4 && world.stats().keyframe_bytes < 2 * one);

        // Too small even for the level.
        world.set_memory_budget(one / 2);
        let frame = |world: &mut Timeline<D>, depth: u64| {
            let before = world.stats().replayed_steps;
            world.rewind(world.tick() - depth).unwrap();
            (0..=depth).for_each(|_| world.step().unwrap());
            world.stats().replayed_steps - before
        };
        frame(&mut world, 8);
        let most = (0..200).map(|i| frame(&mut world, 1 + i * 5 % 8)).skip(10).max();
        assert!(most <= Some(16), "{most:?}");
    }

    fn sensors_that_are_passed_over_miss_nothing<D>() {
        // Balls, so that arithmetic says what overlaps. Half of the visitors are never awake.
        let (mut world, mut rng) = (weightless::<D>(), seeded(3));
        let mut place = move || xy::<D>(below(&mut rng, 6000) as f32 / 100.0, 0.3);
        let (sensors, visitors) = (100..300, 1..9);
        let sensor = |at| Body::fixed().at(at).shape(Shape::ball(0.5).sensor(true));
        let ghost = Shape::ball(0.5).filter(Filter { group: -1, ..Filter::default() });
        let visitor = |id: u64, at| match id % 2 {
            0 => Body::fixed().at(at).shape(ghost.clone()),
            _ => Body::dynamic().at(at).shape(ghost.clone()).linear_damping(8.0),
        };
        sensors.clone().for_each(|id| world.spawn(id, sensor(place())).unwrap());
        visitors.clone().for_each(|id| world.spawn(id, visitor(id, place())).unwrap());

        let mut rng = seeded(4);
        for tick in 0..400 {
            let (id, gate) = (1 + below(&mut rng, 8), 100 + below(&mut rng, 200));
            match below(&mut rng, 12) {
                0 => world.teleport(id, place()).unwrap(),
                1 => world.teleport(gate, world.body(id).unwrap().position).unwrap(),
                2 => world.remove(id).and_then(|()| world.spawn(id, visitor(id, place()))).unwrap(),
                3 => world.remove(gate).and_then(|()| world.spawn(gate, sensor(place()))).unwrap(),
                4 => world.apply_impulse((id - 1) | 1, xy::<D>(4.0, 0.0)).unwrap(),
                _ => {}
            }
            world.step().unwrap();
            let overlaps = world.sensor_overlaps().into_iter();
            let found: BTreeSet<_> = overlaps.map(|pair| (pair.a.entity, pair.b.entity)).collect();
            for pair in sensors.clone().flat_map(|gate| visitors.clone().map(move |id| (gate, id))) {
                let gap = (position(&world, pair.0)[0] - position(&world, pair.1)[0]).abs() - 1.0;
                assert!(gap.abs() < 0.02 || found.contains(&pair) == (gap < 0.0), "{pair:?}, {tick}");
            }
        }
    }

    fn overlaps_that_last_are_shared_and_still_end<D>() {
        let mut world = level::<D>(100);
        let before = size_of_a_tick(&mut world);
        let pickups = 10_000..14_000;
        for id in pickups.clone() {
            let place = Body::fixed().at(xy::<D>(2.0 * (id / 2) as f32, 50.0));
            world.spawn(id, place.shape(Shape::ball(0.5).sensor(id % 2 == 0))).unwrap();
        }
        assert!(size_of_a_tick(&mut world) < 2 * before);
        let (saved, open) = (world.snapshot(), world.sensor_overlaps());
        assert_eq!(open.len(), 2000, "each sensor holds one ball");
        pickups.for_each(|id| world.remove(id).unwrap());
        let ends = steps(&mut world, 1).into_iter().filter(|it| it.kind == EventKind::SensorEnd);
        assert_eq!((ends.count(), world.sensor_overlaps()), (2000, Vec::new()));
        world.restore(&saved).unwrap();
        assert_eq!(world.sensor_overlaps(), open);
    }

    fn a_field_finds_a_centre_of_mass_that_is_outside_its_shapes<D>() {
        let mut world = weightless::<D>();
        let mass = Mass { mass: 1.0, center: xy::<D>(-20.0, 0.0), inertia: D::inertia(1.0) };
        world.spawn(1, ball(21.0, 0.0).mass(mass).awake(false)).unwrap();
        world.spawn(2, ball(0.0, 9.0).awake(false)).unwrap();
        world.set_field(1, Field::new(xy::<D>(0.0, 0.0), 6.0, 2.0)).unwrap();
        world.step().unwrap();
        assert!(velocity(&world, 1)[0] < 0.0 && !world.body(2).unwrap().awake);
        // One with no shape at all, which no tree knows of.
        let bare = Body::dynamic().at(xy::<D>(0.0, 1.0)).mass(Mass { center: Vector::from_xyz([0.0; 3]), ..mass });
        world.spawn(3, bare).unwrap();
        world.step().unwrap();
        assert!(velocity(&world, 3)[1] < 0.0);
    }
}
