//! Refusals, instability, digests and snapshots.

use boxlock::math::Vector;
use boxlock::*;

use crate::common::*;

/// Overlapping bodies of mixed materials: more new pairs at once than Box3D keeps.
fn crowd<D: Dimension>(config: Config<D>) -> Session<D> {
    let mut world = Session::new(config).unwrap();
    world
        .spawn(GROUND, Body::fixed().shape(Shape::cuboid(D::Vector::from_xyz([30.0, 0.5, 30.0]))))
        .unwrap();
    for i in 0..216_u64 {
        let at = [i % 6, i / 6 % 6 + 4, i / 36].map(|c| c as f32 * 0.25 + i as f32 * 1e-3);
        let shape = if i % 3 == 0 { slab(0.45, 0.45) } else { Shape::ball(0.45) };
        let shape = shape
            .restitution(if i % 7 == 0 { 0.5 } else { 0.0 })
            .rolling_resistance(if i % 11 == 0 { 0.1 } else { 0.0 });
        world.spawn(10 + i, Body::dynamic().at(D::Vector::from_xyz(at)).shape(shape)).unwrap();
    }
    world
}

fn history<D: Dimension>(world: &mut Session<D>, ticks: u32) -> Vec<(Vec<Event<D>>, Digest)> {
    (0..ticks).map(|_| (steps(world, 1), world.digest())).collect()
}

/// All that can be asked of a session between steps.
fn observe<D: Dimension>(world: &Session<D>) -> String {
    let definitions: Vec<_> = world.bodies().map(|body| world.definition(body.entity)).collect();
    let lists = (
        world.contacts(),
        world.sensor_overlaps(),
        world.moved().collect::<Vec<_>>(),
        world.events(),
    );
    let joints: Vec<_> =
        world.joints().map(|(id, joint)| (id, joint, world.joint_state(id))).collect();
    format!(
        "{:?}",
        (
            world.tick(),
            world.digest(),
            world.gravity(),
            definitions,
            lists,
            joints,
            world.fields().collect::<Vec<_>>()
        )
    )
}

/// Throws a huge, light ball through thick air, so that the engine's next step overflows.
pub(crate) fn blow_up<D: Space>(world: &mut Session<D>) -> Error {
    let inertia = D::inertia(if D::N == 2 { 1e-12 } else { 1e-9 });
    let mass = Mass { mass: 1e-6, center: xy::<D>(0.0, 1e6), inertia };
    let ghost = Shape::ball(1e6).filter(Filter::new(2, 0));
    let body = Body::dynamic().mass(mass).linear_velocity(xy::<D>(1e5, 0.0));
    world.spawn(66, body.shape(ghost)).unwrap();
    world.apply_wind(66, Wind::new(xy::<D>(0.0, 0.0)).drag(1e4)).unwrap();
    world.step().unwrap_err()
}

in_both_dimensions! {
    fn a_refused_command_names_the_cause_and_changes_nothing<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, unit_box(0.0, 0.5)).unwrap();
        steps(&mut world, 60);
        let before = observe(&world);
        let bent = Shape::hull([xy::<D>(0.0, 0.0), xy::<D>(1.0, 0.0), xy::<D>(2.0, 0.0), xy::<D>(3.0, 0.0)]);
        assert!(refusal(world.spawn(7, ball(0.0, 0.0).shape(bent))).starts_with("entity 7: shapes[1].points"));
        let messages = [
            refusal(world.spawn(7, Body::dynamic().shape(Shape::ball(-1.0)))),
            refusal(world.spawn(2, Body::dynamic())),
            refusal(world.remove(9)),
            refusal(world.apply_impulse(2, xy::<D>(3e38, 0.0))),
            refusal(world.teleport(2, xy::<D>(0.0, f32::INFINITY))),
            refusal(world.configure(2, BodyChange::default().bullet(true).linear_damping(-1.0))),
            refusal(world.apply_all([Command::Remove { entity: 2 }, Command::Remove { entity: 2 }])),
            refusal(Session::<D>::new(Config::default().sub_steps(0))),
        ];
        assert_eq!(messages, [
            "entity 7: shapes[0].radius is -1, must be above 0",
            "entity 2 already exists",
            "entity 9 does not exist",
            "entity 2: impulse.x is 3e38, must be within the limit of ±1e12",
            "entity 2: position.y is inf, must be within the limit of ±1e6",
            "entity 2: linear_damping is -1, must be from 0 to 10000",
            "entity 2 does not exist",
            "config: sub_steps is 0, must be from 1 to 256",
        ]);
        assert_eq!(observe(&world), before);
        assert_eq!(steps(&mut world, 5), []);
    }

    fn an_unstable_body_is_named_and_a_restore_or_its_removal_recovers<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, ball(0.0, 3.0)).unwrap();
        let (saved, expected) = (world.snapshot(), history(&mut world.fork().unwrap(), 60));
        for by_removal in [false, true] {
            assert_eq!(blow_up(&mut world), Error::Unstable(66));
            assert_eq!(world.step(), Err(Error::Unstable(66)));
            assert_eq!(world.teleport(2, xy::<D>(0.0, 1.0)), Err(Error::Unstable(66)));
            if by_removal {
                world.remove(66).unwrap();
                steps(&mut world, 120);
                assert_near(position(&world, 2)[1], 0.5, 0.005);
            } else {
                world.restore(&saved).unwrap();
                assert_eq!(history(&mut world, 60), expected);
            }
        }
    }

    fn a_heap_on_one_spot_is_refused_before_it_takes_all_memory<D>() {
        let mut world = weightless::<D>();
        (0..2100).for_each(|entity| world.spawn(entity, ball(0.0, 0.0)).unwrap());
        assert_eq!(refusal(world.step()), "too many pairs of overlapping shapes: the limit is 2000000");
        (10..2100).for_each(|entity| world.remove(entity).unwrap());
        assert_eq!((world.step(), world.tick()), (Ok(()), 1));
    }

    fn workers_and_engine_builds_change_no_bit<D>() {
        let expected = history(&mut crowd::<D>(Config::default().simd(Simd::Baseline)), 40);
        for (simd, workers) in [(Simd::Auto, 1), (Simd::Auto, 2), (Simd::Auto, 4), (Simd::Baseline, 2)] {
            let found = history(&mut crowd::<D>(Config::default().simd(simd).workers(workers)), 40);
            assert!(found == expected, "{simd:?} with {workers} workers");
        }
    }

    fn the_digest_depends_on_the_state_and_not_on_the_way_there<D>() {
        // A twin spawned from the definitions has the same public state and no history.
        let twin_digest = |world: &Session<D>| {
            let mut twin = weightless::<D>();
            steps(&mut twin, world.tick() as u32);
            // Static bodies first, since one wakes the sleepers that it is put into.
            let mut bodies: Vec<_> = world.bodies().collect();
            bodies.sort_by_key(|body| (body.kind != BodyKind::Static, !body.entity));
            bodies.iter().for_each(|body| twin.spawn(body.entity, world.definition(body.entity).unwrap()).unwrap());
            twin.digest()
        };
        let mut world = grounded::<D>();
        (2..6).for_each(|entity| world.spawn(entity, unit_box(0.0, entity as f32 - 1.5)).unwrap());
        let changes: [Edit<D>; _] = [
            |world| (0..150).try_for_each(|_| world.step()),
            |world| world.remove(5),
            |world| world.configure(3, BodyChange::default().awake(false)),
            |world| world.set_gravity(xy::<D>(0.0, -9.0)),
            |world| world.explode(Explosion::new(xy::<D>(2.0, 1.0), 1.0, 5.0)),
            |world| world.step(),
            |world| world.configure(2, BodyChange::default().kind(BodyKind::Static)),
            |world| world.configure(4, BodyChange::default().enabled(false)),
        ];
        for (index, change) in changes.iter().enumerate() {
            let before = world.digest();
            change(&mut world).unwrap();
            assert_ne!(world.digest(), before, "change {index}");
            assert_eq!(world.digest(), twin_digest(&world), "change {index}");
        }
    }

    fn ends_and_forces_survive_a_rollback_of_any_length<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, unit_box(0.0, 0.5)).unwrap();
        world.spawn(3, unit_box(3.0, 0.5)).unwrap();
        world.spawn(4, Body::fixed().shape(slab(9.0, 1.0).sensor(true))).unwrap();
        world.spawn(5, Body::kinematic()).unwrap();
        world.create_joint(1, Joint::new(5, 3, DistanceJoint::default().length(3.0))).unwrap();
        world.set_field(1, Field::new(xy::<D>(0.0, 5.0), 3.0, 9.0)).unwrap();
        steps(&mut world, 10);
        world.remove(2).unwrap();
        world.apply_force(3, xy::<D>(0.0, 900.0)).unwrap();
        world.set_target(5, Pose::at(xy::<D>(0.1, 0.0))).unwrap();
        let (saved, seen) = (world.snapshot(), observe(&world));
        let expected = history(&mut world, 30);
        assert_eq!(brief(&expected[0].0), [("end", 1, 2), ("sensor_end", 4, 2)]);

        let mut other = Session::new(Config::default().workers(2).simd(Simd::Baseline)).unwrap();
        for wrong_ticks in 0..4 {
            for world in [&mut world, &mut other] {
                world.restore(&saved).unwrap();
                steps(world, wrong_ticks);
                world.remove(3).and(world.remove(4)).and(world.remove_field(1)).unwrap();
                world.set_gravity(xy::<D>(1.0, 0.0)).unwrap();
                world.restore(&saved).unwrap();
                assert_eq!(observe(world), seen);
                assert_eq!(history(world, 30), expected);
            }
        }
    }

    fn a_body_can_be_put_to_sleep_straight_after_a_restore<D>() {
        let mut world = crowd::<D>(Config::default());
        steps(&mut world, 2);
        let mut fork = world.fork().unwrap();
        for world in [&mut world, &mut fork] {
            world.configure(100, BodyChange::default().awake(false)).unwrap();
        }
        assert_eq!(history(&mut fork, 5), history(&mut world, 5));
    }

    fn saving_over_a_snapshot_leaves_its_clones_alone<D>() {
        let mut world = crowd::<D>(Config::default());
        let mut slot = world.snapshot();
        let (first, digest) = (slot.clone(), world.digest());
        for _ in 0..2 {
            world.step().unwrap();
            world.snapshot_into(&mut slot);
        }
        let later = history(&mut world, 5);
        world.restore(&first).unwrap();
        assert_eq!((first.tick(), slot.tick(), world.digest()), (0, 2, digest));
        world.restore(&slot).unwrap();
        assert_eq!(history(&mut world, 5), later);
    }

    fn a_snapshot_of_other_settings_is_refused<D>() {
        let mut world = grounded::<D>();
        let (before, foreign) = (observe(&world), Session::new(Config::default().sub_steps(8)).unwrap().snapshot());
        assert!(refusal(world.restore(&foreign)).starts_with("snapshot: sub_steps is not"));
        assert_eq!(observe(&world), before);
    }

    fn sessions_and_snapshots_cross_threads<D>() {
        let mut world = crowd::<D>(Config::default());
        let (saved, mut fork) = (world.snapshot(), world.fork().unwrap());
        let elsewhere = std::thread::spawn(move || fork.restore(&saved).map(|()| history(&mut fork, 5)));
        assert_eq!(elsewhere.join().unwrap(), Ok(history(&mut world, 5)));
    }
}

#[test]
fn a_snapshot_keeps_large_geometry_alive_without_copying_it() {
    let side = 200;
    let vertices = (0..side * side).map(|i| [(i % side) as f32, 0.0, (i / side) as f32]);
    let cells = (0..side * (side - 1)).filter(|i| i % side != side - 1);
    let mesh = Mesh::new(
        vertices,
        cells.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]),
    );
    let grid = HeightField::new(side, (0..side * side).map(|_| 0.0), [1.0; 3]);
    let compound = Compound::new([mesh.clone().into(), Geometry::cuboid([1.0; 3])]);

    let mut world = Session3::new(Config::default()).unwrap();
    for (entity, ground) in (0..).zip([Geometry::from(mesh), grid.into(), compound.into()]) {
        let y = 10.0 * entity as f32;
        world.spawn(entity, Body::fixed().at([0.0, y, 0.0]).shape(Shape::new(ground))).unwrap();
        world
            .spawn(
                10 + entity,
                Body::dynamic()
                    .at([5.0, y + 1.0, 5.0])
                    .shape(Shape::cylinder(0.3, 0.4 + y / 100.0)),
            )
            .unwrap();
    }
    steps(&mut world, 25);
    let (saved, expected) = (world.snapshot(), history(&mut world, 60));
    assert!(saved.size() < 40_000, "{} bytes", saved.size());
    drop(world);

    let mut world = Session3::new(Config::default()).unwrap();
    world.restore(&saved).unwrap();
    drop(saved);
    assert_eq!(history(&mut world, 60), expected);
    assert_eq!(world.contacts().len(), 3);
}

#[test]
fn a_rotation_is_kept_normalised_or_refused_by_its_length() {
    let spawned = |cos| {
        let mut world = weightless::<D2>();
        world
            .spawn(1, Body::fixed().rotation(Rot2 { cos, sin: 0.0 }))
            .and_then(|()| world.body(1))
            .map(|body| body.rotation.cos)
    };
    assert_eq!((spawned(1.000_005), spawned(1.005)), (Ok(1.000_005), Ok(1.0)));
    assert_eq!(
        refusal(spawned(1.02)),
        "entity 1: rotation has length 1.02, must be within 0.01 of 1"
    );
    assert_near(Rot2::from_angle(0.7).angle(), 0.7, 1e-7);
}

#[test]
fn a_snapshot_brings_its_own_ids_into_a_session_with_as_many_edits() {
    fn check<D: Dimension>() {
        let add = |world: &mut Session<D>, entity| world.spawn(entity, ball(0.0, 5.0)).unwrap();
        let names = |world: &mut Session<D>| {
            world.step().unwrap();
            let mut hits = Vec::new();
            world.overlap_point(&OverlapPointRequest::new(xy::<D>(0.0, 5.0)), &mut hits).unwrap();
            (world.moved().next().unwrap().entity, hits[0].entity)
        };
        let mut world = weightless::<D>();
        let mut saved = world.snapshot();
        for (entity, simd) in [(1, Simd::Auto), (2, Simd::Auto), (3, Simd::Baseline)] {
            let mut other = Session::new(world.config().simd(simd)).unwrap();
            add(&mut other, entity);
            other.snapshot_into(&mut saved);
            world.restore(&saved).unwrap();
            assert_eq!(names(&mut world), (entity, entity));
        }
        // Two branches of one session, too.
        let empty = weightless::<D>().snapshot();
        for entity in [4, 5] {
            world.restore(&empty).unwrap();
            add(&mut world, entity);
            world.snapshot_into(&mut saved);
            world.restore(&empty).unwrap();
            world.restore(&saved).unwrap();
            assert_eq!(names(&mut world), (entity, entity));
        }
    }
    check::<D2>();
    check::<D3>();
}
