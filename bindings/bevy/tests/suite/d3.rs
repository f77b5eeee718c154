//! The tests of both dimensions in 3D, and what only 3D has.

#[path = "both/mod.rs"]
mod both;

use bevy::prelude::*;
use bevy_boxlock::d3::*;
use both::*;

type D = boxlock::D3;
type Vector = Vec3;
type Direction = Dir3;
const MESH: fn(Handle<Mesh>) -> Mesh3d = Mesh3d;

fn v(x: f32, y: f32) -> Vector {
    Vec3::new(x, y, 0.0)
}

fn ball(radius: f32) -> Collider {
    Collider::sphere(radius)
}

fn block(width: f32, height: f32) -> Collider {
    Collider::cuboid(width, height, width)
}

fn block_mesh(width: f32, height: f32) -> Mesh {
    Cuboid::new(width, height, width).into()
}

fn about_z(speed: f32) -> Vec3 {
    speed * Vec3::Z
}

fn car() -> impl Bundle {
    let wheels = Vehicle(boxlock::Vehicle::car(1.6, 2.6, 0.35));
    (RigidBody::Dynamic, Collider::cuboid(1.8, 0.6, 4.0), Mass(1000.0), at(0.0, 0.6), wheels)
}

#[test]
fn a_car_drives_and_its_wheel_models_follow() {
    let mut app = app();
    app.spawn((block(200.0, 1.0), at(0.0, -0.5)));
    let car = app.spawn(car());
    let model = app.spawn((VehicleWheel(0), ChildOf(car)));
    app.ticks(30);
    let standing = app.get::<Transform>(model);
    assert!((standing.translation.x.abs() - 0.8).abs() < 1e-3);
    assert!((app.position(car).y + standing.translation.y - 0.35).abs() < 0.02);

    app.get_mut::<VehicleControls>(car).throttle = 1.0;
    app.ticks(60);
    assert!(app.position(car).z > 2.0 && app.physics().vehicle(car).unwrap().speed > 4.0);
    assert_ne!(app.get::<Transform>(model).rotation, standing.rotation);

    app.entity(car).remove::<Vehicle>();
    app.ticks(60);
    assert!((app.position(car).y - 0.3).abs() < 0.02);
    assert_eq!(app.take::<Refused>(), []);
}

#[test]
fn a_car_rolls_back_with_its_controls() {
    let digests = |depth| {
        let mut app = rolling_back(sync_test(depth));
        app.spawn((block(200.0, 1.0), at(0.0, -0.5)));
        app.spawn(car());
        let drive = |physics: Res<Physics>, mut controls: Single<&mut VehicleControls>| {
            controls.throttle = (controls.throttle + 0.03).min(1.0);
            controls.steering = if physics.tick() > 30 { 0.5 } else { 0.0 };
        };
        app.add_systems(bevy_ggrs::GgrsSchedule, drive).ticks(70);
        app.take::<TickConfirmed>()[..60].to_vec()
    };
    assert_eq!(digests(6), digests(0));
}
