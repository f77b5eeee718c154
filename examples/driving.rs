//! A car on cast wheels laps a course of hills, a jump and a stack of crates, and parks.
//!
//! ```sh
//! cargo run --example driving -- driving.jsonl    # the file, a replay, is optional
//! cargo run -- view driving.jsonl -o driving.html
//! ```

use boxlock::script::Recording;
use boxlock::{
    Body, Config, HeightField, Result, Rot3, Session3, Shape, Timeline3, Vec3, Vehicle,
    VehicleControls,
};

const TERRAIN: u64 = 1;
const RAMP: u64 = 2;
const CAR: u64 = 3;
const FIRST_CRATE: u64 = 10;

/// Each place that the driver makes for, as x and z, and the speed for the way there in m/s.
const COURSE: [(f32, f32, f32); 7] = [
    (16.0, 66.0, 14.0),
    (30.0, 80.0, 10.0),
    (56.0, 76.0, 12.0),
    (62.0, 50.0, 12.0),
    (58.0, 22.0, 12.0),
    (44.0, 12.0, 10.0),
    (24.0, 12.0, 8.0),
];

fn build_course(world: &mut Timeline3) -> Result<()> {
    // Flat up to x = 30, and hilly beyond. `libm`, unlike `f32::sin`, gives every machine the same.
    let height = |i: u32| {
        let (x, z) = (2.0 * (i % 40) as f32, 2.0 * (i / 40) as f32);
        ((x - 30.0) / 20.0).clamp(0.0, 1.0) * libm::sinf(0.2 * z) * libm::cosf(0.1 * x)
    };
    let terrain = HeightField::new(40, (0..40 * 48).map(height), [2.0, 1.0, 2.0]);
    world.spawn(TERRAIN, Body::fixed().shape(Shape::new(terrain)))?;

    let tilt = Rot3::from_axis_angle([1.0, 0.0, 0.0], -0.16);
    let ramp = Body::fixed().at([16.0, 0.35, 32.0]).rotation(tilt);
    world.spawn(RAMP, ramp.shape(Shape::cuboid([2.5, 0.2, 4.0])))?;

    let places = (0..3).flat_map(|row| (row..3).map(move |column| (row as f32, column as f32)));
    for (entity, (row, column)) in (FIRST_CRATE..).zip(places) {
        let place = [15.1 + 0.9 * column - 0.45 * row, 0.4 + 0.8 * row, 58.0];
        world.spawn(
            entity,
            Body::dynamic().at(place).shape(Shape::cuboid([0.4; 3]).density(20.0)),
        )?;
    }
    Ok(())
}

/// What a driver does to reach a place, or `None` once the car is there.
fn steer_for(world: &Session3, (x, z, speed): (f32, f32, f32)) -> Result<Option<VehicleControls>> {
    let car = world.body(CAR)?;
    let way = car.rotation.inverse().rotate(Vec3::new(x, car.position.y, z) - car.position);
    // The car faces +z with y up, so its right is −x.
    let steering = (2.0 * libm::atan2f(-way.x, way.z)).clamp(-1.0, 1.0);
    let lacking = speed - world.vehicle_state(CAR)?.speed;
    let pedal = |amount: f32| (0.5 * amount).clamp(0.0, 1.0);
    let controls = VehicleControls::new(pedal(lacking), steering).brake(pedal(-lacking - 1.0));
    Ok((way.length() > 5.0).then_some(controls))
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let mut world = Timeline3::new(Config::default())?;
    if let Some(path) = std::env::args_os().nth(1) {
        world.record(&Recording::new(path))?;
    }
    build_course(&mut world)?;

    // About 1,000 kg. A slippery hull slides over what it scrapes.
    let hull = Shape::cuboid([0.7, 0.25, 1.8]).density(400.0).friction(0.1);
    world.spawn(CAR, Body::dynamic().at([16.0, 0.6, 8.0]).shape(hull))?;
    world.set_vehicle(CAR, Vehicle::car(1.7, 2.6, 0.38))?;

    let (mut in_air, mut skidding) = (0, 0);
    for place in COURSE {
        while let Some(controls) = steer_for(&world, place)? {
            world.drive(CAR, controls)?;
            world.step()?;
            in_air += u32::from(!world.vehicle_state(CAR)?.grounded);
            let mut contacts = world.wheels(CAR)?.filter_map(|wheel| wheel.contact);
            skidding += u32::from(contacts.any(|contact| contact.skidding));
            assert!(world.tick() < 3600, "the car has lost its way");
        }
        let (seconds, speed) = (world.tick() as f32 / 60.0, world.vehicle_state(CAR)?.speed);
        println!("{seconds:4.1} s: near x = {}, z = {}, doing {speed:.1} m/s", place.0, place.1);
    }
    println!("it flew for {in_air} ticks, and skidded in {skidding}");

    world.drive(CAR, VehicleControls::new(0.0, 1.0).handbrake(true))?;
    for _ in 0..240 {
        world.step()?;
    }
    assert!(in_air > 20, "it took the jump");
    assert!(world.wheels(CAR)?.all(|wheel| wheel.contact.is_some()), "it is on its wheels");
    assert!(!world.body(CAR)?.awake, "it is parked, and asleep");
    Ok(world.stop_recording()?)
}
