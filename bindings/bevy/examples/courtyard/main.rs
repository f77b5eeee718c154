//! A 3D scene with a character. W, A, S and D walk, Space jumps, and G shows the colliders.
//!
//! ```sh
//! cargo run --example courtyard --features window
//! ```

mod game;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_boxlock::d3::*;
use game::Controls;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, game::plugin, PhysicsDebugPlugin))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.7, 0.85)))
        .add_systems(Startup, spawn_camera_and_sun)
        .add_systems(Update, (read_keys, paint, follow))
        .run();
}

fn spawn_camera_and_sun(mut commands: Commands) {
    commands.spawn((Camera3d::default(), Tonemapping::None, Transform::from_xyz(3.0, 7.0, 13.0)));
    let sun = DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-3.0, 6.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    mut controls: ResMut<Controls>,
    mut debug: ResMut<PhysicsDebug>,
) {
    use KeyCode::*;
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    controls.walk = Vec3::new(axis(KeyA, KeyD), 0.0, axis(KeyW, KeyS)).normalize_or_zero();
    controls.jump = keys.pressed(Space);
    debug.enabled ^= keys.just_pressed(KeyG);
}

fn paint(
    mut commands: Commands,
    bare: Query<(Entity, Option<&RigidBody>), Added<Mesh3d>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (entity, body) in &bare {
        let color = match body {
            Some(RigidBody::Dynamic) => Color::srgb(0.8, 0.6, 0.3),
            Some(RigidBody::Kinematic) => Color::srgb(0.9, 0.35, 0.25),
            _ => Color::srgb(0.6, 0.62, 0.6),
        };
        commands.entity(entity).insert(MeshMaterial3d(materials.add(color)));
    }
}

fn follow(
    hero: Single<&Transform, With<Character>>,
    mut camera: Single<&mut Transform, (With<Camera3d>, Without<Character>)>,
) {
    camera.look_at(hero.translation, Vec3::Y);
}
