//! The rules: each of two players shoves a ball, some crates and the other toward the far goal.

use bevy::prelude::*;
use bevy_boxlock::d2::*;
use bevy_ggrs::prelude::*;

pub(crate) type Ggrs = GgrsConfig<u8>;

// The bits of an input.
pub(crate) const LEFT: u8 = 1;
pub(crate) const RIGHT: u8 = 2;
pub(crate) const JUMP: u8 = 4;

#[derive(Component, Clone, Copy)]
pub(crate) struct Player(pub(crate) usize);

#[derive(Component, Clone, Copy)]
pub(crate) struct Ball;

/// A sensor in which this player scores.
#[derive(Component)]
pub(crate) struct Goal(pub(crate) usize);

#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Score(pub(crate) [u32; 2]);

const RADIUS: f32 = 0.6;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((GgrsPlugin::<Ggrs>::default(), RollbackPhysicsPlugin::default()))
        .init_resource::<Score>()
        .rollback_resource_with_copy::<Score>()
        .rollback_component_with_copy::<Ball>()
        .add_systems(Startup, spawn_pitch)
        .add_systems(GgrsSchedule, (run_and_jump, score).chain());
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

fn ball() -> impl Bundle {
    let light = (ColliderDensity(0.2), Restitution(0.7));
    (Ball, Rollback, RigidBody::Dynamic, Collider::circle(0.45), light, at(0.0, 3.0))
}

fn spawn_pitch(mut commands: Commands) {
    commands.spawn(ball());
    for y in [-0.25, 9.25] {
        commands.spawn((Collider::rectangle(21.0, 0.5), at(0.0, y)));
    }
    for (player, side) in [(0, -1.0), (1, 1.0)] {
        let heavy = (RigidBody::Dynamic, Collider::circle(RADIUS), LinearDamping(0.8));
        commands.spawn((Player(player), heavy, at(5.0 * side, RADIUS)));
        commands.spawn((Collider::rectangle(0.5, 9.0), at(10.25 * side, 4.5)));
        commands.spawn((Goal(player), Sensor, Collider::rectangle(1.0, 3.0), at(-9.5 * side, 1.5)));
        for level in 0..3 {
            let light = (Collider::rectangle(0.6, 0.6), ColliderDensity(0.2));
            commands.spawn((RigidBody::Dynamic, light, at(7.5 * side, 0.3 + 0.6 * level as f32)));
        }
    }

    // A windmill, which is one body with two colliders.
    let axle = commands.spawn((RigidBody::Static, at(0.0, 6.0))).id();
    let sails = children![Collider::rectangle(4.0, 0.25), Collider::rectangle(0.25, 4.0)];
    let mill = commands.spawn((RigidBody::Dynamic, at(0.0, 6.0), sails)).id();
    let motor = RevoluteJoint::default().motor(TorqueMotor::new(1.0, 200.0));
    commands.spawn(Joint::new(axle, mill, motor));
}

fn run_and_jump(
    inputs: Res<PlayerInputs<Ggrs>>,
    mut players: Query<(Entity, &Player, &Transform, &mut LinearVelocity)>,
    space: SpatialQuery,
    forces: Forces,
) -> Result {
    for (entity, player, transform, mut velocity) in &mut players {
        let held = |button: u8| inputs[player.0].0 & button != 0;
        let direction = f32::from(held(RIGHT)) - f32::from(held(LEFT));
        forces.apply_force(entity, 18.0 * direction * Vec2::X);

        let others = SpatialQueryFilter::default().with_excluded([entity]);
        let center = transform.translation.xy();
        if held(JUMP) && space.cast_ray(center, Dir2::NEG_Y, RADIUS + 0.05, &others)?.is_some() {
            velocity.y = 10.0;
        }
    }
    Ok(())
}

/// A goal may be only predicted. If it is taken back, so are the score and the new ball.
fn score(
    mut commands: Commands,
    physics: Res<Physics>,
    goals: Query<&Goal>,
    old_ball: Single<Entity, With<Ball>>,
    mut score: ResMut<Score>,
) {
    for event in physics.events().iter().filter(|it| it.kind == PhysicsEventKind::SensorStart) {
        if let Ok(&Goal(player)) = goals.get(event.collider1)
            && event.body2 == *old_ball
        {
            score.0[player] += 1;
            commands.entity(*old_ball).despawn();
            commands.spawn(ball());
        }
    }
}
