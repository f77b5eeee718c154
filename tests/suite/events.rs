//! Begin, hit, end and sensor events.

use std::collections::BTreeSet;

use boxlock::math::Vector;
use boxlock::*;
use proptest::prelude::{Rng, RngExt};

use crate::common::*;

fn sensor<D: Dimension>(x: f32, y: f32) -> Body<D> {
    Body::fixed().at(xy::<D>(x, y)).shape(slab(1.0, 1.0).sensor(true))
}

fn random_edit<D: Space>(rng: &mut impl Rng, world: &mut Session<D>) -> Result<()> {
    let entity = rng.random_range(2..14);
    let at = xy::<D>(rng.random_range(-2.0..2.0), rng.random_range(0.0..3.0));
    let form = if rng.random() { Shape::ball(0.6) } else { slab(0.6, 0.4) };
    let shape = form.sensor(rng.random_ratio(1, 4));
    let kind = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic, BodyKind::Dynamic]
        [rng.random_range(0..4)];
    let (index, other) = (rng.random_range(0..3), rng.random_range(1..14));
    let filter = Filter::new(rng.random_range(1..4), rng.random_range(1..4));
    match rng.random_range(0..14) {
        0..3 => world.spawn(entity, Body::default().kind(kind).at(at).shape(shape)),
        3 => world.remove(entity),
        4 => world.teleport(entity, at),
        5 => world.configure(entity, BodyChange::default().kind(kind)),
        6 => world.configure(entity, BodyChange::default().enabled(rng.random_ratio(2, 3))),
        7 => world.configure(entity, BodyChange::default().awake(false)),
        8 => world.configure_shape(entity, index, ShapeChange::default().filter(filter)),
        9 => world.add_shape(entity, shape).map(drop),
        10 => world.remove_shape(entity, index),
        11 => world.replace_shape(entity, index, shape),
        12 => world.create_joint(index.into(), Joint::new(entity, other, FilterJoint::default())),
        _ => world.remove_joint(index.into()),
    }
}

in_both_dimensions! {
    fn a_dropped_ball_begins_and_hits_once_at_the_speed_of_its_fall<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, ball(3.0, 4.0)).unwrap();
        let events = steps(&mut world, 180);
        assert_eq!(brief(&events), [("begin", 1, 2), ("hit", 1, 2)]);
        let EventKind::Begin { point, normal, speed, penetration, .. } = events[0].kind else {
            unreachable!()
        };
        assert_near(point.to_xyz()[0], 3.0, 1e-3);
        assert_near(point.to_xyz()[1], 0.0, 0.15);
        assert_near(normal.to_xyz()[1], 1.0, 1e-6);
        assert_near(speed, (2.0 * 10.0 * 3.5_f32).sqrt(), 0.2);
        assert!((-0.02..0.15).contains(&penetration));
        assert_near(position(&world, 2)[1], 0.5, 0.005);
        assert!(!world.body(2).unwrap().awake);
    }

    fn the_normal_runs_from_the_lower_entity_whichever_the_engine_put_first<D>() {
        for (left, right) in [(5, 9), (9, 5)] {
            let mut world = weightless::<D>();
            world.spawn(left, ball(-1.0, 0.0).linear_velocity(xy::<D>(3.0, 0.0))).unwrap();
            world.spawn(right, unit_box(1.0, 0.0)).unwrap();
            let hit = steps(&mut world, 30).into_iter().find_map(|event| match event.kind {
                EventKind::Hit { normal, .. } => Some((event.a.entity, normal.to_xyz()[0])),
                _ => None,
            });
            assert_eq!(hit, Some((5, if left == 5 { 1.0 } else { -1.0 })));
        }
    }

    fn a_removed_body_ends_before_the_one_that_takes_its_id_begins<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, unit_box(0.0, 0.5)).unwrap();
        steps(&mut world, 10);
        world.remove(2).unwrap();
        assert_eq!(world.contacts().len(), 1, "its end has not been reported yet");
        world.spawn(3, unit_box(9.0, 9.0)).unwrap();
        world.spawn(2, unit_box(5.0, 0.5)).unwrap();
        let events = steps(&mut world, 10);
        assert_eq!(brief(&events), [("end", 1, 2), ("begin", 1, 2)]);
        assert!(events.iter().all(|event| event.tick == 11));
    }

    fn a_new_filter_ends_a_contact_before_it_begins_again<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, unit_box(0.0, 0.5)).unwrap();
        steps(&mut world, 120);
        world.configure_shape(2, 0, ShapeChange::default().filter(Filter::new(2, 1))).unwrap();
        assert_eq!(brief(&steps(&mut world, 1)), [("end", 1, 2), ("begin", 1, 2)]);
    }

    fn a_sensor_is_side_a_and_names_a_visitor_that_is_gone<D>() {
        let mut world = weightless::<D>();
        world.spawn(9, sensor(0.0, 0.0)).unwrap();
        world.spawn(2, ball(0.0, 0.0)).unwrap();
        assert_eq!(brief(&steps(&mut world, 2)), [("sensor_begin", 9, 2)]);
        world.remove(2).unwrap();
        world.spawn(3, ball(0.0, 0.0)).unwrap();
        assert_eq!(brief(&steps(&mut world, 2)), [("sensor_end", 9, 2), ("sensor_begin", 9, 3)]);
        world.remove(9).unwrap();
        assert_eq!(brief(&steps(&mut world, 2)), [("sensor_end", 9, 3)]);
    }

    fn a_visitor_respawned_65536_times_still_ends_and_begins<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, sensor(0.0, 0.0)).unwrap();
        world.spawn(2, ball(0.0, 0.0)).unwrap();
        steps(&mut world, 1);
        for _ in 0..65_536 {
            world.replace_shape(2, 0, Shape::ball(0.5)).unwrap();
        }
        assert_eq!(brief(&steps(&mut world, 1)), [("sensor_end", 1, 2), ("sensor_begin", 1, 2)]);
    }

    fn a_bullet_can_be_removed_while_going_through_the_events<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, Body::kinematic().shape(slab(0.05, 5.0))).unwrap();
        world.spawn(2, ball(-2.0, 0.0).bullet(true).linear_velocity(xy::<D>(240.0, 0.0))).unwrap();
        steps(&mut world, 2);
        for event in world.events() {
            if matches!(event.kind, EventKind::Hit { .. }) {
                world.remove(event.other(1).unwrap().entity).unwrap();
            }
        }
        assert_eq!(brief(&steps(&mut world, 1)), [("end", 1, 2)]);
        assert!(!world.contains(2));
    }

    fn events_that_a_caller_keeps_are_not_overwritten<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, unit_box(0.0, 0.5)).unwrap();
        world.step().unwrap();
        let kept = world.events();
        world.step().unwrap();
        assert_eq!((brief(&kept), world.events().len()), (vec![("begin", 1, 2)], 0));
    }

    fn events_can_be_turned_off<D>() {
        let mut world = Session::<D>::new(Config::default()).unwrap();
        let quiet = |shape: Shape<D>| shape.contact_events(false).hit_events(false);
        world.spawn(1, Body::fixed().shape(quiet(slab(5.0, 0.5)))).unwrap();
        world.spawn(2, Body::dynamic().at(xy::<D>(0.0, 3.0)).shape(quiet(Shape::ball(0.5)))).unwrap();
        assert_eq!(steps(&mut world, 90), []);
        assert_eq!(world.contacts(), []);
        assert_near(position(&world, 2)[1], 1.0, 0.005);
    }

    fn every_begin_gets_one_end_under_random_edits<D>() {
        let mut begun = 0;
        for seed in 0..24 {
            let mut rng = seeded(seed);
            let mut world = grounded::<D>();
            let mut open = BTreeSet::new();
            for tick in 0..=150 {
                for _ in 0..rng.random_range(0..6) {
                    random_edit(&mut rng, &mut world).ok();
                }
                if tick == 150 {
                    (1..14).for_each(|entity| _ = world.remove(entity));
                }
                let listed = [(false, world.contacts()), (true, world.sensor_overlaps())];
                let listed = listed.iter().flat_map(|(sensor, pairs)| pairs.iter().map(|p| (*sensor, p.a, p.b)));
                assert!(listed.eq(open.iter().copied()), "seed {seed}, tick {tick}");

                let events = steps(&mut world, 1);
                assert!(events.is_sorted_by_key(|event| (event.a, event.b)));
                for Event { kind, a, b, .. } in events {
                    let consistent = match kind {
                        EventKind::Begin { .. } => a < b && open.insert((false, a, b)),
                        EventKind::End => open.remove(&(false, a, b)),
                        EventKind::SensorBegin => open.insert((true, a, b)),
                        EventKind::SensorEnd => open.remove(&(true, a, b)),
                        _ => open.contains(&(false, a, b)),
                    };
                    assert!(consistent, "seed {seed}, tick {tick}: {kind:?} of {a:?} and {b:?}");
                    begun += usize::from(matches!(kind, EventKind::Begin { .. }));
                }
            }
            assert_eq!(open, BTreeSet::new());
        }
        assert!(begun > 1000, "only {begun} contacts were tried");
    }
}
