//! Vehicles that sleep, change, go back, are saved and are refused.

use boxlock::limits::MAX_WHEELS;

use super::*;
use crate::common::refusal;

fn parked() -> Session3 {
    let mut world = on_road(car());
    assert!(!drive(&mut world, IDLE.handbrake(true), 60).awake);
    world
}

type Edit = fn(&mut Session3) -> Result<()>;

#[test]
fn a_parked_car_sleeps_until_its_controls_change() {
    let mut world = parked();
    let before = wheels(&world);
    assert!(!drive(&mut world, IDLE.handbrake(true), 1).awake);
    assert_eq!((world.moved().len(), wheels(&world)), (0, before));
    // So gently that it is slower than the speed of sleep for two seconds.
    world.set_vehicle(CAR, frictionless()).unwrap();
    drive(&mut world, FULL.throttle(0.004), 180);
    assert_near(speed(&world), 3.0 * 6.0 * 0.004, 0.003);
}

#[test]
fn a_parked_car_falls_when_its_ground_goes() {
    let edits: [Edit; 6] = [
        |world| world.remove(GROUND),
        |world| world.remove_shape(GROUND, 0),
        |world| world.teleport(GROUND, [0.0, -50.0, 0.0]),
        |world| world.configure(GROUND, BodyChange::default().enabled(false)),
        |world| world.configure_shape(GROUND, 0, ShapeChange::default().filter(Filter::new(0, 0))),
        |world| world.replace_shape(GROUND, 0, road().sensor(true)),
    ];
    for edit in edits {
        let mut world = parked();
        edit(&mut world).unwrap();
        steps(&mut world, 30);
        assert_near(world.body(CAR).unwrap().linear_velocity.y, -GRAVITY * 0.5, 0.01);
        assert!(!world.vehicle_state(CAR).unwrap().grounded);
    }
}

#[test]
fn a_parked_car_wakes_when_its_ground_is_hit() {
    let deck = Body::dynamic().at([0.0, -0.1, 0.0]).shape(block([3.0, 0.1, 6.0], MASS));
    let mut world = on(deck.locks(Locks::PLANAR), frictionless());
    let ram = Body::dynamic().at([0.0, -0.1, -10.0]).linear_velocity([0.0, 0.0, 1.5]);
    world.spawn(9, ram.gravity_scale(0.0).shape(block([3.0, 0.1, 1.0], MASS))).unwrap();
    assert!(!drive(&mut world, IDLE.brake(1.0), 100).awake);
    steps(&mut world, 200);
    let momentum: f32 = world.bodies().map(|body| body.linear_velocity.z).sum();
    assert_near(momentum, 1.5, 0.01);
    assert_near(speed(&world), world.body(GROUND).unwrap().linear_velocity.z, 0.01);
    assert!(speed(&world) > 0.49);
}

#[test]
fn a_car_that_is_joined_to_its_ground_sleeps_with_it() {
    let deck = Body::dynamic().at([0.0, -0.1, 0.0]).shape(block([3.0, 0.1, 6.0], MASS));
    let mut world = on(deck.locks(Locks::PLANAR), car());
    let strap = Joint::new(CAR, GROUND, FilterJoint::default()).collide_connected(true);
    world.create_joint(1, strap).unwrap();
    assert_near(drive(&mut world, IDLE, 120).position.y, HEIGHT, 1e-3);
    assert!(world.bodies().all(|body| !body.awake));
}

#[test]
fn a_chassis_that_is_disabled_or_static_is_a_car_again_afterwards() {
    let change = BodyChange::default();
    for (off, on) in [
        (change.enabled(false), change.enabled(true)),
        (change.kind(BodyKind::Static), change.kind(BodyKind::Dynamic)),
    ] {
        let mut world = parked();
        world.configure(CAR, off).unwrap();
        let before = world.body(CAR).unwrap().position;
        assert_eq!(drive(&mut world, FULL, 30).position, before);
        assert!(!world.vehicle_state(CAR).unwrap().grounded);
        world.configure(CAR, on).unwrap();
        steps(&mut world, 60);
        assert_near(speed(&world), 6.0, 0.1);
    }
}

#[test]
fn the_wheels_of_a_kinematic_chassis_follow_the_ground_and_push_nothing() {
    let body = chassis().kind(BodyKind::Kinematic).at([0.0, 0.45, 0.0]);
    let ground = Body::fixed().shape(road());
    let mut world = scene(Config::default(), ground, body.linear_velocity([0.0, 0.0, 7.0]), car());
    assert_eq!(drive(&mut world, FULL, 10).linear_velocity, Vec3::new(0.0, 0.0, 7.0));
    for wheel in wheels(&world) {
        assert_near(wheel.position.y, RADIUS, 1e-4);
        assert_near(wheel.spin, 7.0 / RADIUS, 1e-3);
        assert_eq!(wheel.contact.unwrap().force, Vec3::ZERO);
    }
}

#[test]
fn a_chassis_whose_mass_changes_rides_and_drives_as_before() {
    let mut world = parked();
    world.configure_shape(CAR, 0, ShapeChange::default().density(2000.0)).unwrap();
    assert_near(drive(&mut world, FULL, 60).position.y, HEIGHT, 0.005);
    assert_near(speed(&world), 6.0, 0.1);
    // With no mass at all, nothing moves it.
    world.remove_shape(CAR, 0).unwrap();
    let before = speed(&world);
    steps(&mut world, 10);
    assert_near(speed(&world), before, 0.01);
}

#[test]
fn a_changed_vehicle_keeps_its_controls_and_its_wheels_turning() {
    let [mut tuned, mut untouched] = [(); 2].map(|()| on_road(car()));
    for world in [&mut tuned, &mut untouched] {
        drive(world, FULL.steering(0.1), 60);
    }
    tuned.set_vehicle(CAR, car().reverse_speed(1.0)).unwrap();
    for world in [&mut tuned, &mut untouched] {
        steps(world, 30);
    }
    assert_eq!((tuned.digest(), wheels(&tuned)), (untouched.digest(), wheels(&untouched)));

    tuned.set_vehicle(CAR, Vehicle::new(car().wheels.into_iter().take(3))).unwrap();
    steps(&mut tuned, 30);
    assert_eq!(wheels(&tuned).len(), 3);
}

#[test]
fn wheels_go_with_their_vehicle_or_their_chassis() {
    let mut world = parked();
    world.remove_vehicle(CAR).unwrap();
    steps(&mut world, 60);
    assert_near(world.body(CAR).unwrap().position.y, 0.3, 0.005);

    let mut world = parked();
    world.remove(CAR).unwrap();
    world.spawn(CAR, chassis()).unwrap();
    assert_eq!(world.vehicles().len(), 0);
    assert_eq!(refusal(world.drive(CAR, FULL)), "entity 2: vehicle has not been set");
}

#[test]
fn a_teleported_car_takes_its_wheels_along() {
    let mut world = parked();
    world.teleport(CAR, [5.0, 9.0, 0.0]).unwrap();
    let wheel = wheels(&world)[0];
    assert_near(wheel.position.distance(Vec3::new(5.8, 9.0 - wheel.extension, 1.3)), 0.0, 1e-4);
    assert_eq!(wheel.contact, None);
}

/// Swerves, brakes, parks and pulls away, and gives all that can be seen of each tick.
fn tour(world: &mut Session3, ticks: u32) -> Vec<(Digest, Vec<WheelState>)> {
    let tick = |_| {
        let controls = match world.tick() {
            tick @ ..90 => FULL.steering(if tick % 40 < 20 { 1.0 } else { -0.5 }),
            90..300 => IDLE.brake(0.5).handbrake(true),
            _ => VehicleControls::new(-1.0, 0.3),
        };
        drive(world, controls, 1);
        (world.digest(), wheels(world))
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_vehicle_goes_on_exactly_from_a_snapshot_and_from_its_file() {
    let whole = tour(&mut on_road(car()), 330);
    for tick in [0, 50, 100, 290] {
        let mut world = on_road(car());
        tour(&mut world, tick);
        assert_eq!(world.body(CAR).unwrap().awake, tick != 290);
        let (saved, mut file) = (world.snapshot(), Vec::new());
        saved.write_to(&mut file).unwrap();
        for snapshot in [saved, Snapshot::read_from(file.as_slice()).unwrap()] {
            drive(&mut world, FULL, 20);
            world.remove_vehicle(CAR).unwrap();
            world.restore(&snapshot).unwrap();
            assert!(tour(&mut world, 330 - tick) == whole[tick as usize..], "from tick {tick}");
        }
    }
}

#[test]
fn a_car_that_was_saved_asleep_still_knows_its_ground() {
    let mut file = Vec::new();
    parked().snapshot().write_to(&mut file).unwrap();
    let mut world = Session3::new(Config::default()).unwrap();
    world.restore(&Snapshot::read_from(file.as_slice()).unwrap()).unwrap();
    world.remove(GROUND).unwrap();
    assert!(world.body(CAR).unwrap().awake);
}

#[test]
fn a_timeline_rewinds_a_vehicle_and_its_replay_verifies() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("vehicle.jsonl");
    let mut world = Timeline3::new(Config::default()).unwrap();
    world.record(&script::Recording::new(&path)).unwrap();
    world.spawn(GROUND, Body::fixed().shape(road())).unwrap();
    world.spawn(CAR, chassis()).unwrap();
    world.set_vehicle(CAR, car()).unwrap();
    world.drive(CAR, FULL).unwrap();
    (0..60).for_each(|_| world.step().unwrap());
    world.rewind(30).unwrap();
    world.drive(CAR, FULL.steering(1.0)).unwrap();
    (0..30).for_each(|_| world.step().unwrap());
    world.stop_recording().unwrap();

    let mut straight = on_road(car());
    drive(&mut straight, FULL, 30);
    drive(&mut straight, FULL.steering(1.0), 30);
    assert_eq!((world.digest(), wheels(&world)), (straight.digest(), wheels(&straight)));
    let file = std::fs::read(path).unwrap();
    assert_eq!(script::verify(&file[..], script::Options::default(), |_| ()).unwrap().tick, 60);
}

#[test]
fn a_bad_vehicle_or_control_is_refused_by_name() {
    let mut world = parked();
    let each = |change: fn(Wheel) -> Wheel| car().map_wheels(change);
    for (vehicle, message) in [
        (Vehicle::default(), "wheels has 0 items, must have from 1 to 32"),
        (Vehicle::new([car().wheels[0]; MAX_WHEELS + 1]), "wheels has 33 items"),
        (each(|it| it.radius(0.0)), "wheels[0].radius is 0, must be above 0"),
        (each(|it| it.position([0.0, 2e3, 0.0])), "wheels[0].position.y is 2000"),
        (
            each(|it| it.steering(35.0)),
            "wheels[0].steering is 35, must be within the limit of ±1.5",
        ),
        (each(|it| it.suspension(Spring::new(-1.0, 0.0))), "wheels[0].suspension.hertz is -1"),
        (car().forward(Vec3::Y), "forward must be at a right angle to up"),
        (car().up(Vec3::ZERO), "up is zero"),
        (car().roll_center(2.0), "roll_center is 2, must be from 0 to 1"),
    ] {
        let found = refusal(world.set_vehicle(CAR, vehicle));
        assert!(found.starts_with(&format!("entity 2: {message}")), "{found}");
    }
    assert!(refusal(world.drive(CAR, FULL.throttle(f32::NAN))).contains("throttle is NaN"));
    assert!(refusal(world.drive(CAR, FULL.brake(-1.0))).contains("brake is -1"));
    assert_eq!(refusal(world.set_vehicle(7, car())), "entity 7 does not exist");
    assert_eq!(refusal(world.remove_vehicle(GROUND)), "entity 1: vehicle has not been set");
    assert!(world.vehicle(CAR) == Ok(&car()) && !world.body(CAR).unwrap().awake);

    let mut plane = Session2::new(Config::default()).unwrap();
    plane.spawn(CAR, Body::dynamic()).unwrap();
    for outcome in [plane.set_vehicle(CAR, car()), plane.drive(CAR, FULL)] {
        assert_eq!(refusal(outcome), "entity 2: vehicle exists only in 3D");
    }
}

#[test]
fn every_number_of_a_vehicle_has_a_limit() {
    let (mut world, good) = (parked(), serde_json::to_value(car()).unwrap());
    let mut checked = 0;
    for path in ["", "/wheels/0", "/wheels/0/suspension", "/wheels/0/position", "/up", "/forward"] {
        let fields = good.pointer(path).unwrap().as_object().unwrap();
        for key in fields.keys().filter(|key| fields[*key].is_number()) {
            for value in [3e38, -3e38] {
                let mut bad = good.clone();
                bad.pointer_mut(path).unwrap()[key] = value.into();
                let found = refusal(world.set_vehicle(CAR, serde_json::from_value(bad).unwrap()));
                assert!(found.contains(&format!("{key} is ")), "{found}");
            }
            checked += 1;
        }
    }
    assert_eq!(checked, 31);
}
