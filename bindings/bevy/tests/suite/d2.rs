//! The tests of both dimensions in 2D, and what only 2D has.

#[path = "both/mod.rs"]
mod both;

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_boxlock::d2::*;
use both::*;

type D = boxlock::D2;
type Vector = Vec2;
type Direction = Dir2;
const MESH: fn(Handle<Mesh>) -> Mesh2d = Mesh2d;

fn v(x: f32, y: f32) -> Vector {
    Vec2::new(x, y)
}

fn ball(radius: f32) -> Collider {
    Collider::circle(radius)
}

/// A square or a cube, or a slab whose depth is its width.
fn block(width: f32, height: f32) -> Collider {
    Collider::rectangle(width, height)
}

fn block_mesh(width: f32, height: f32) -> Mesh {
    Rectangle::new(width, height).into()
}

fn about_z(speed: f32) -> f32 {
    speed
}

#[test]
fn a_body_keeps_its_layer_and_any_angle() {
    let mut app = weightless();
    let turned = |i: i32| at(0.0, 0.0).with_rotation(Quat::from_rotation_z(i as f32 * PI / 8.0));
    let spawn = |i| (i, app.spawn((RigidBody::Dynamic, turned(i).with_translation(7.0 * Vec3::Z))));
    let bodies: Vec<_> = (-8..=8).map(spawn).collect();
    app.ticks(2);
    for (i, body) in bodies {
        let transform = app.get::<Transform>(body);
        assert_eq!(transform.translation.z, 7.0);
        assert!((transform.rotation * Vec3::X).distance(turned(i).rotation * Vec3::X) < 1e-5);
    }
}
