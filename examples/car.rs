//! A car with sprung, driven and steered wheels crosses a height field.
//!
//! ```sh
//! cargo run --example car -- car.jsonl    # the file, a replay, is optional
//! cargo run -- view car.jsonl -o car.html
//! ```

use std::f32::consts::FRAC_PI_2;

use boxlock::script::Recording;
use boxlock::{
    Body, Config, HeightField, Joint, JointChange, Limit, Pose, Rot3, Shape, Spring, Steering,
    Timeline3, TorqueMotor, Vec3, WheelJoint,
};

const TERRAIN: u64 = 1;
const CHASSIS: u64 = 2;
/// Each wheel's id, which its joint shares, and its place under the chassis. The car faces +x.
const WHEELS: [(u64, [f32; 3]); 4] = [
    (10, [1.2, -0.4, 0.9]),
    (11, [1.2, -0.4, -0.9]),
    (12, [-1.2, -0.4, 0.9]),
    (13, [-1.2, -0.4, -0.9]),
];

/// The settings of a wheel, given how fast it should roll in rad/s and where it should point.
fn wheel(is_front: bool, speed: f32, angle: f32) -> WheelJoint {
    let sprung = WheelJoint::default().spring(Spring::new(6.0, 0.7)).limit(Limit::new(-0.2, 0.2));
    // Rolling toward +x is a negative turn about z.
    let driven = sprung.motor(TorqueMotor::new(-speed, 400.0));
    let steering = Steering::new(Spring::new(20.0, 1.0), 2000.0).target_angle(angle);
    if is_front { driven.steering(steering) } else { driven }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = Timeline3::new(Config::default())?;
    if let Some(path) = std::env::args_os().nth(1) {
        world.record(&Recording::new(path))?;
    }
    // `libm`, unlike `f32::sin`, gives every machine the same hills.
    let hill = |i: u32| libm::sinf(0.3 * (i % 64) as f32) * libm::cosf(0.2 * (i / 64) as f32);
    let hills = HeightField::new(64, (0..64 * 64).map(hill), [2.0, 0.6, 2.0]);
    world.spawn(TERRAIN, Body::fixed().shape(Shape::new(hills).friction(1.0)))?;

    let start = Vec3::new(10.0, 2.0, 80.0);
    let hull = Shape::cuboid([1.6, 0.25, 0.7]).density(200.0);
    world.spawn(CHASSIS, Body::dynamic().at(start).shape(hull))?;
    // The suspension runs along its frame's x, so that axis is turned to point up.
    let upright = Rot3::from_axis_angle([0.0, 0.0, 1.0], FRAC_PI_2);
    for (id, place) in WHEELS {
        let tyre = Shape::ball(0.45).density(80.0).friction(1.0);
        world
            .spawn(id, Body::dynamic().at(start + place.into()).fast_rotation(true).shape(tyre))?;
        let joint = Joint::new(CHASSIS, id, wheel(place[0] > 0.0, 0.0, 0.0));
        let frames =
            joint.frame_a(Pose::new(place, upright)).frame_b(Pose::new(Vec3::ZERO, upright));
        world.create_joint(id, frames)?;
    }

    for second in 1..=10 {
        let angle = if second > 5 { 0.15 } else { 0.0 };
        for (id, place) in WHEELS {
            world.configure_joint(
                id,
                JointChange::default().kind(wheel(place[0] > 0.0, 16.0, angle)),
            )?;
        }
        for _ in 0..60 {
            world.step()?;
        }
        let car = world.body(CHASSIS)?;
        let (Vec3 { x, z, .. }, speed) = (car.position, car.linear_velocity.length());
        println!("{second:2} s: at x = {x:5.1}, z = {z:5.1}, doing {speed:.1} m/s");
    }

    let car = world.body(CHASSIS)?;
    assert!(car.position.x > 45.0 && car.position.z < 70.0, "it drove on, and turned left");
    assert!(car.rotation.rotate(Vec3::new(0.0, 1.0, 0.0)).y > 0.8, "it is on its wheels");
    Ok(world.stop_recording()?)
}
