//! Vehicles on cast wheels: how they drive, held to arithmetic.

#[path = "vehicles/drawn.rs"]
mod drawn;
#[path = "vehicles/grounds.rs"]
mod grounds;
#[path = "vehicles/life.rs"]
mod life;

use std::f32::consts::TAU;

use boxlock::*;

use crate::common::{DT, GROUND, assert_near, steps};

const CAR: u64 = 2;
const MASS: f32 = 1000.0;
const GRAVITY: f32 = 10.0;
const TRACK: f32 = 1.6;
const WHEELBASE: f32 = 2.6;
const RADIUS: f32 = 0.35;
/// How far gravity compresses a spring of 1.5 Hz, and how high the chassis then rides.
const SAG: f32 = GRAVITY / (1.5 * TAU * 1.5 * TAU);
const HEIGHT: f32 = RADIUS + 0.3 - SAG;

const FULL: VehicleControls = VehicleControls::new(1.0, 0.0);
const IDLE: VehicleControls = VehicleControls::new(0.0, 0.0);

fn car() -> Vehicle {
    Vehicle::car(TRACK, WHEELBASE, RADIUS)
}

/// A car that nothing slows but its brakes.
fn frictionless() -> Vehicle {
    car().drag(0.0).coasting(0.0)
}

fn block(half: [f32; 3], mass: f32) -> Shape<D3> {
    Shape::cuboid(half).density(mass / (8.0 * half[0] * half[1] * half[2]))
}

fn chassis() -> Body<D3> {
    Body::dynamic().at([0.0, HEIGHT, 0.0]).shape(block([0.9, 0.3, 2.0], MASS))
}

/// A slab with its top at y = 0.
fn road() -> Shape<D3> {
    Shape::new(Geometry::cuboid([1500.0, 0.5, 1500.0]).placed(Pose::at([0.0, -0.5, 0.0])))
}

fn scene(config: Config<D3>, ground: Body<D3>, chassis: Body<D3>, vehicle: Vehicle) -> Session3 {
    let mut world = Session::new(config).unwrap();
    world.spawn(GROUND, ground).unwrap();
    world.spawn(CAR, chassis).unwrap();
    world.set_vehicle(CAR, vehicle).unwrap();
    world
}

fn on(ground: Body<D3>, vehicle: Vehicle) -> Session3 {
    scene(Config::default(), ground, chassis(), vehicle)
}

fn on_road(vehicle: Vehicle) -> Session3 {
    on(Body::fixed().shape(road()), vehicle)
}

/// Has the car roll at a speed, wheels and all.
fn rolling(mut world: Session3, speed: f32) -> Session3 {
    for _ in 0..60 {
        world.set_linear_velocity(CAR, [0.0, 0.0, speed]).unwrap();
        world.step().unwrap();
    }
    world
}

fn drive(world: &mut Session3, controls: VehicleControls, ticks: u32) -> BodyState<D3> {
    world.drive(CAR, controls).unwrap();
    steps(world, ticks);
    world.body(CAR).unwrap()
}

fn speed(world: &Session3) -> f32 {
    world.vehicle_state(CAR).unwrap().speed
}

fn wheels(world: &Session3) -> Vec<WheelState> {
    world.wheels(CAR).unwrap().collect()
}

fn contacts(world: &Session3) -> Vec<WheelContact> {
    wheels(world).iter().map(|wheel| wheel.contact.unwrap()).collect()
}

fn uprightness(car: BodyState<D3>) -> f32 {
    car.rotation.rotate(Vec3::Y).y
}

/// The geometric mean of a default tyre's friction and this one.
fn grip_on(friction: f32) -> f32 {
    (2.0 * friction).sqrt()
}

#[test]
fn a_car_of_any_mass_rests_at_the_height_that_its_springs_give() {
    for mass in [0.5, MASS, 50_000.0] {
        let body = Body::dynamic().at([0.0, 1.0, 0.0]).shape(block([0.9, 0.3, 2.0], mass));
        let config = Config::default().sleep(false);
        let mut world = scene(config, Body::fixed().shape(road()), body, car());
        assert_near(drive(&mut world, IDLE, 240).position.y, HEIGHT, 1e-4);
        for (wheel, contact) in wheels(&world).into_iter().zip(contacts(&world)) {
            assert_near(wheel.position.y, RADIUS, 1e-4);
            assert_near(wheel.extension, 0.3 - SAG, 1e-4);
            assert_near(contact.load / mass, GRAVITY / 4.0, 1e-3);
            assert_near(contact.point.distance(wheel.position - Vec3::Y * RADIUS), 0.0, 1e-4);
            assert_eq!(
                (contact.entity, contact.normal, contact.skidding),
                (GROUND, Vec3::Y, false)
            );
        }
    }
}

#[test]
fn a_nose_heavy_car_sits_level_and_loads_its_axles_by_the_lever_rule() {
    let mut world = on_road(car());
    let mass = Mass { center: Vec3::new(0.0, 0.0, 0.52), ..world.mass(CAR).unwrap() };
    world.set_mass(CAR, mass).unwrap();
    assert_near(drive(&mut world, IDLE, 120).rotation.angle(), 0.0, 1e-3);
    let front = MASS * GRAVITY * (0.5 + 0.52 / WHEELBASE);
    assert_near(contacts(&world)[0].load, front / 2.0, 5.0);
    assert_near(contacts(&world)[3].load, (MASS * GRAVITY - front) / 2.0, 5.0);
}

#[test]
fn a_spring_rings_at_its_frequency() {
    let springy = car().map_wheels(|wheel| wheel.suspension(Spring::new(2.0, 0.0)));
    let body = chassis().at([0.0, 0.55, 0.0]);
    let config = Config::default().tick_rate(240.0);
    let mut world = scene(config, Body::fixed().shape(road()), body, springy);
    let rises: Vec<f32> = (0..400).map(|_| drive(&mut world, IDLE, 1).linear_velocity.y).collect();
    let tops: Vec<usize> = (1..400).filter(|&i| rises[i - 1] > 0.0 && rises[i] <= 0.0).collect();
    assert_near((tops[2] - tops[0]) as f32 / 240.0, 2.0 / 2.0, 0.01);
}

#[test]
fn a_car_holds_40_metres_a_second_at_any_tick_rate() {
    for rate in [30, 60, 144] {
        let config = Config::default().tick_rate(rate as f32);
        let mut world =
            scene(config, Body::fixed().shape(road()), chassis(), car().top_speed(40.0));
        let start = drive(&mut world, FULL, 15 * rate).position;
        for _ in 0..10 * rate {
            assert_eq!(steps(&mut world, 1), [], "the chassis touches nothing");
            assert_near(speed(&world), 40.0, 0.2);
        }
        let gone = world.body(CAR).unwrap().position - start;
        assert_near(gone.z, 400.0, 2.0);
        assert_near(gone.x, 0.0, 0.05);
        for wheel in wheels(&world) {
            assert_near(wheel.position.y, RADIUS, 1e-3);
            assert_near(wheel.spin, 40.0 / RADIUS, 0.5);
        }
    }
}

#[test]
fn the_motor_gives_its_acceleration_and_then_its_power() {
    let mut world = on_road(frictionless().acceleration(4.0).power(40.0));
    drive(&mut world, FULL, 120);
    assert_near(speed(&world), 4.0 * 2.0, 0.05);
    // Accelerating loads the rear: m a h over the wheelbase.
    let moved = MASS * 4.0 * HEIGHT / WHEELBASE;
    assert_near(contacts(&world)[2].load * 2.0, MASS * GRAVITY / 2.0 + moved, 30.0);
    // From 10 m/s, at 2.5 s, each second adds 40 J/kg.
    drive(&mut world, FULL, 330);
    assert_near(speed(&world), (100.0_f32 + 2.0 * 40.0 * 5.0).sqrt(), 0.15);

    let mut world = on_road(car());
    drive(&mut world, VehicleControls::new(-1.0, 0.0), 300);
    assert_near(speed(&world), -12.0, 0.05);
}

#[test]
fn drag_coasting_and_downforce_are_what_they_say() {
    let mut world = rolling(on_road(car().drag(0.0).coasting(2.0)), 20.0);
    let before = speed(&world);
    drive(&mut world, IDLE, 180);
    assert_near(speed(&world), before - 2.0 * 3.0, 0.05);

    // The motor's power and the air's meet at the cube root of their ratio.
    let mut world = rolling(on_road(car().power(80.0).drag(0.01).downforce(0.01)), 20.0);
    drive(&mut world, FULL, 600);
    assert_near(speed(&world), 20.0, 0.15);
    let load: f32 = contacts(&world).iter().map(|contact| contact.load).sum();
    assert_near(load / MASS, GRAVITY + 0.01 * speed(&world) * speed(&world), 0.1);
}

#[test]
fn a_car_turns_at_its_geometric_rate() {
    for (pace, steering) in [(3.0, 1.0), (5.0, -0.5), (10.0, 0.1), (20.0, -0.03), (40.0, 0.01)] {
        let mut world = rolling(on_road(car().top_speed(pace)), pace);
        let car = drive(&mut world, VehicleControls::new(1.0, steering), 240);
        // A turn to the right is a negative one about y.
        let geometric = -speed(&world) * (0.6 * steering).tan() / WHEELBASE;
        assert_near(car.angular_velocity.y / geometric, 1.0, 0.02);
        // Each tyre slips by the sideways acceleration over its stiffness.
        let (rear, angle) = (contacts(&world)[2], speed(&world) * geometric / 200.0);
        assert_near(rear.side_slip / speed(&world), angle, 0.3 * angle.abs());
        assert!(!rear.skidding);
    }
}

#[test]
fn the_wheels_steer_round_one_centre_and_roll_as_far_as_the_car() {
    let mut world = on_road(car());
    drive(&mut world, VehicleControls::new(0.0, 1.0), 6);
    assert_near(world.vehicle_state(CAR).unwrap().steering, 4.0 * 6.0 * DT, 1e-5);
    steps(&mut world, 30);
    let turning_radius = WHEELBASE / 0.6_f32.tan();
    for (wheel, side) in wheels(&world).into_iter().zip([0.5, -0.5]) {
        let angle = (WHEELBASE / (turning_radius + side * TRACK)).atan();
        assert_near(wheel.steering_angle, angle, 1e-5);
        let heading = Vec3::new(-angle.sin(), 0.0, angle.cos());
        assert_near(wheel.rotation.rotate(Vec3::Z).distance(heading), 0.0, 1e-3);
    }

    let mut world = on_road(car());
    let angle = drive(&mut world, VehicleControls::new(0.1, 0.0), 120).position.z / RADIUS;
    let top = wheels(&world)[2].rotation.rotate(Vec3::Y);
    assert_near(top.distance(Vec3::new(0.0, angle.cos(), angle.sin())), 0.0, 0.05);
}

#[test]
fn brakes_stop_a_car_in_the_distance_that_they_or_the_grip_allow() {
    for (friction, brake, slowing) in
        [(0.6, 0.5, 6.0), (0.6, 1.0, grip_on(0.6) * GRAVITY), (0.02, 1.0, grip_on(0.02) * GRAVITY)]
    {
        let ground = Body::fixed().shape(road().friction(friction));
        let mut world = rolling(on(ground, frictionless()), 20.0);
        let start = world.body(CAR).unwrap().position.z;
        let end = drive(&mut world, IDLE.brake(brake), 800);
        assert_near((end.position.z - start) / (400.0 / (2.0 * slowing)), 1.0, 0.04);
        assert!(!end.awake);
    }
}

#[test]
fn the_assists_keep_wheels_from_locking_and_spinning() {
    let icy = |vehicle| on(Body::fixed().shape(road().friction(0.02)), vehicle);
    let slip = |vehicle, start, controls| {
        let mut world = rolling(icy(vehicle), start);
        drive(&mut world, controls, 60);
        (contacts(&world)[2].forward_slip, contacts(&world)[2].skidding, speed(&world))
    };
    let (locked, skidding, pace) = slip(car().anti_lock(false), 20.0, IDLE.brake(1.0));
    assert_near(locked, -pace, 0.03);
    assert!(skidding && slip(car(), 20.0, IDLE.brake(1.0)).0 > -1.0);
    let (spinning, skidding, pace) = slip(car().traction_control(false), 0.0, FULL);
    assert_near(pace, grip_on(0.02) * GRAVITY, 0.05);
    assert!(skidding && spinning > 20.0 && slip(car(), 0.0, FULL).0 < 1.0);
}

/// The widest angle between the nose and the path, in a slalom at full throttle and full lock.
fn widest_slide(vehicle: Vehicle, handbrake: bool) -> f32 {
    let mut world = rolling(on_road(vehicle), 35.0);
    let slide = |tick: u32| {
        let steering = if tick % 96 < 48 { 1.0 } else { -1.0 };
        let car = drive(&mut world, FULL.steering(steering).handbrake(handbrake), 1);
        assert!(uprightness(car) > 0.99);
        let velocity = car.rotation.inverse().rotate(car.linear_velocity);
        velocity.x.abs().atan2(velocity.z)
    };
    (0..300).map(slide).fold(0.0, f32::max)
}

#[test]
fn a_car_spins_only_with_the_handbrake_or_without_stability_control() {
    assert!(widest_slide(car(), false) < 0.15);
    assert!(widest_slide(car().map_wheels(|it| it.drive(f32::from(it.handbrake))), false) < 0.15);
    assert!(widest_slide(car().stability_control(false), false) > 0.6);
    assert!(widest_slide(car(), true) > 0.6);
}

#[test]
fn a_tall_car_rolls_over_unless_its_roll_center_is_high() {
    // It tips at half its track over its height, which at 0.75 g is less than the tyres give.
    for (roll_center, stays_up) in [(0.0, false), (0.9, true)] {
        let tall = car().map_wheels(|it| it.position(it.position - Vec3::Y * 0.53));
        let body = chassis().at([0.0, HEIGHT + 0.53, 0.0]);
        let ground = Body::fixed().shape(road());
        let world = scene(Config::default(), ground, body, tall.roll_center(roll_center));
        let mut world = rolling(world, 20.0);
        let lean = |_| uprightness(drive(&mut world, VehicleControls::new(0.5, 0.5), 1));
        assert_eq!((0..180).map(lean).all(|up| up > 0.5), stays_up);
    }
}

#[test]
fn anti_roll_bars_stiffen_roll_and_not_bounce() {
    let lean = |anti_roll| {
        let config = Config::default().gravity([2.0, -GRAVITY, 0.0]).sleep(false);
        let vehicle = car().roll_center(0.0).anti_roll(anti_roll);
        let mut world = scene(config, Body::fixed().shape(road()), chassis(), vehicle);
        let car = drive(&mut world, IDLE, 240);
        assert_near(car.position.y, HEIGHT, 1e-3);
        car.rotation.angle()
    };
    // The moment over the springs' stiffness, less that of the weight as it leans out.
    let stiffness = GRAVITY / SAG * TRACK * TRACK / 4.0;
    for anti_roll in [0.0, 1.0] {
        let expected = 2.0 * HEIGHT / (stiffness * (1.0 + 2.0 * anti_roll) - GRAVITY * (0.3 - SAG));
        assert_near(lean(anti_roll) / expected, 1.0, 0.05);
    }
}

#[test]
fn the_air_damps_pitch_and_leaves_yaw() {
    for (axis, rate) in [(Vec3::X, 3.0_f32), (Vec3::Z, 3.0), (Vec3::Y, 0.0)] {
        let mut world =
            scene(Config::default(), Body::fixed(), chassis().angular_velocity(axis), car());
        let spin = drive(&mut world, IDLE, 30).angular_velocity.dot(axis);
        assert_near(spin, (-rate * 0.5).exp(), 0.01);
        assert!(
            wheels(&world).iter().all(|wheel| wheel.contact.is_none() && wheel.extension == 0.3)
        );
    }
}

#[test]
fn a_hard_landing_does_not_throw_a_car_back_up() {
    let ground = Body::fixed().shape(road());
    let mut world = scene(Config::default(), ground, chassis().at([0.0, 20.0, 0.0]), car());
    steps(&mut world, 125);
    assert!((0..120).all(|_| drive(&mut world, IDLE, 1).position.y < HEIGHT + 0.15));
    assert_near(world.body(CAR).unwrap().position.y, HEIGHT, 0.005);
}

#[test]
fn a_vehicle_can_have_other_axes_and_other_wheels() {
    // Three wheels, with z up and x forward.
    let rear = |y| Wheel::new([-1.0, y, 0.0], RADIUS);
    let trike =
        Vehicle::new([Wheel::new([1.6, 0.0, 0.0], RADIUS).steering(0.5), rear(0.8), rear(-0.8)]);
    let ground = Body::fixed().at([0.0, 0.0, -1.0]).shape(Shape::cuboid([200.0, 200.0, 1.0]));
    let body = Body::dynamic().at([0.0, 0.0, HEIGHT]).shape(block([2.0, 0.9, 0.3], MASS));
    let config = Config::default().gravity([0.0, 0.0, -GRAVITY]);
    let mut world = scene(config, ground, body, trike.forward(Vec3::X).up(Vec3::Z).top_speed(5.0));
    let car = drive(&mut world, FULL.steering(0.4), 300);
    assert_near(car.position.z, HEIGHT, 2e-3);
    assert_near(speed(&world), 5.0, 0.1);
    assert_near(car.angular_velocity.z, -speed(&world) * 0.2_f32.tan() / 2.6, 0.01);
}
