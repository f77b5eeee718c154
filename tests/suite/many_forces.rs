//! `apply_forces`, and asking whether a command would be refused.

use boxlock::math::Vector;
use boxlock::{Body, Command, Config, D2, D3, Dimension, Shape, Timeline};

fn vector<D: Dimension>(x: f32, y: f32) -> D::Vector {
    Vector::from_xyz([x, y, 0.0])
}

/// The ground 1, the sleeping stacks 2 under 3 and 4 under 5, and the kinematic body 6.
fn sleepers<D: Dimension>() -> Timeline<D> {
    let mut world = Timeline::new(Config::default()).unwrap();
    let cube = |half| Shape::cuboid(D::Vector::splat(half));
    world.spawn(1, Body::fixed().at(vector::<D>(0.0, -10.0)).shape(cube(10.0))).unwrap();
    for (entity, x, y) in [(2, 0.0, 0.5), (3, 0.0, 1.5), (4, 3.0, 0.5), (5, 3.0, 1.5)] {
        world.spawn(entity, Body::dynamic().at(vector::<D>(x, y)).shape(cube(0.5))).unwrap();
    }
    world.spawn(6, Body::kinematic().at(vector::<D>(-5.0, 5.0)).shape(cube(0.5))).unwrap();
    (0..120).for_each(|_| world.step().unwrap());
    assert!(world.bodies().all(|body| !body.awake));
    world
}

fn bytes<D: Dimension>(world: &Timeline<D>) -> Vec<u8> {
    let mut file = Vec::new();
    world.snapshot().write_to(&mut file).unwrap();
    file
}

#[test]
fn many_forces_act_and_replay_as_single_ones_do() {
    fn run<D: Dimension>(entities: &[u64]) {
        let [mut bulk, mut single] = [(); 2].map(|()| sleepers::<D>());
        let forces = Vec::from_iter(entities.iter().map(|&id| (id, vector::<D>(id as f32, 1.0))));
        for _ in 0..30 {
            bulk.apply_forces(&forces).unwrap();
            forces.iter().for_each(|&(entity, force)| single.apply_force(entity, force).unwrap());
            assert_eq!((bulk.digest(), bytes(&bulk)), (single.digest(), bytes(&single)));
            [&mut bulk, &mut single].into_iter().for_each(|world| world.step().unwrap());
        }
        assert!(bulk.body(3).unwrap().position.to_xyz()[0] > 0.01);
        bulk.seek(110).unwrap();
        bulk.seek(150).unwrap();
        assert_eq!(bulk.digest(), single.digest());
    }
    for entities in [&[5, 1, 3, 6, 3][..], &[1, 2, 3, 3, 5, 6], &[3, 3]] {
        run::<D2>(entities);
        run::<D3>(entities);
    }
}

#[test]
fn a_force_wakes_a_body_that_fell_asleep_in_the_last_step() {
    let mut world = sleepers::<D2>();
    world.apply_forces(&[(2, [0.0, 0.0].into())]).unwrap();
    while world.bodies().any(|body| body.awake) {
        world.step().unwrap();
    }
    world.apply_forces(&[(2, [1.0, 0.0].into())]).unwrap();
    assert!(world.bodies().filter(|body| body.awake).map(|body| body.entity).eq([2, 3]));
}

#[test]
fn a_refused_force_stops_all_and_check_foretells_it() {
    fn run<D: Dimension>() {
        let mut world = sleepers::<D>();
        let (before, good) = (bytes(&world), vector::<D>(1.0, 0.0));
        world.check(&Command::ApplyForce { entity: 2, force: good, point: None }).unwrap();
        for (entity, force) in [(9, good), (3, vector::<D>(f32::NAN, 0.0))] {
            let error = world.apply_force(entity, force).unwrap_err();
            let command = Command::ApplyForce { entity, force, point: None };
            assert_eq!(world.check(&command).as_ref(), Err(&error));
            assert_eq!(world.check_forces(&[(2, good), (entity, force)]).as_ref(), Err(&error));
            assert_eq!(world.apply_forces(&[(2, good), (entity, force)]), Err(error));
        }
        assert_eq!(bytes(&world), before);
    }
    run::<D2>();
    run::<D3>();
}
