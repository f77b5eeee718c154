//! A character in a courtyard with stairs, a lift, crates and a swing.

use bevy::prelude::*;
use bevy_boxlock::d3::*;

/// What the player asks for.
#[derive(Resource, Default)]
pub(crate) struct Controls {
    pub(crate) walk: Vec3,
    pub(crate) jump: bool,
}

#[derive(Component)]
struct Lift;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(PhysicsPlugin::default())
        .init_resource::<Controls>()
        .add_systems(Startup, spawn_courtyard)
        .add_systems(FixedUpdate, (walk, raise_lift));
}

fn spawn_courtyard(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    // Each piece gets its collider from the mesh that is drawn.
    let mut piece = |mesh: Mesh, [x, y, z]: [f32; 3]| {
        let hull = ColliderConstructor::ConvexHullFromMesh;
        (Mesh3d(meshes.add(mesh)), hull, Transform::from_xyz(x, y, z))
    };
    let block = |x, y, z| Mesh::from(Cuboid::new(x, y, z));

    commands.spawn(piece(block(24.0, 1.0, 24.0), [0.0, -0.5, 0.0]));
    for step in (1..=8).map(|step| step as f32) {
        commands.spawn(piece(block(3.0, 0.25 * step, 0.5), [0.0, 0.125 * step, -0.5 * step]));
    }
    commands.spawn(piece(block(6.0, 2.0, 4.0), [0.0, 1.0, -6.25]));
    commands.spawn((Lift, RigidBody::Kinematic, piece(block(2.5, 0.2, 2.5), [4.4, 0.1, -6.0])));
    for row in 0..4 {
        for column in 0..4 - row {
            let place =
                [-6.0 + 0.85 * column as f32 + 0.425 * row as f32, 0.4 + 0.8 * row as f32, 0.0];
            commands.spawn((RigidBody::Dynamic, Mass(5.0), piece(block(0.8, 0.8, 0.8), place)));
        }
    }
    let beam = commands.spawn(piece(block(0.3, 0.3, 3.0), [5.0, 5.0, 0.0])).id();
    let cone = piece(Cone::new(0.6, 1.2).into(), [8.2, 2.6, 0.0]);
    let swing = commands.spawn((RigidBody::Dynamic, Mass(30.0), cone)).id();
    commands.spawn(Joint::distance(beam, swing, 4.0).with_anchors(Vec3::ZERO, 0.6 * Vec3::Y));

    commands.spawn((
        Character::default().with_mass(70.0),
        Collider::capsule(0.35, 1.1),
        Mesh3d(meshes.add(Capsule3d::new(0.35, 1.1))),
        Transform::from_xyz(0.0, 0.9, 3.0),
    ));
}

fn walk(
    controls: Res<Controls>,
    physics: Res<Physics>,
    gravity: Res<Gravity>,
    time: Res<Time>,
    hero: Single<(Entity, &mut Character)>,
) {
    let (entity, mut character) = hero.into_inner();
    let rise = match (physics.character(entity).grounded, controls.jump) {
        (true, true) => 5.5,
        (true, false) => 0.0,
        (false, _) => character.velocity.y,
    };
    character.velocity = 4.0 * controls.walk + rise * Vec3::Y + gravity.0 * time.delta_secs();
}

fn raise_lift(lift: Single<(&Transform, &mut LinearVelocity), With<Lift>>) {
    let (transform, mut velocity) = lift.into_inner();
    match transform.translation.y {
        ..=0.1 => velocity.y = 1.0,
        1.9.. => velocity.y = -1.0,
        _ => {}
    }
}
