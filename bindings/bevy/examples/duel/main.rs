//! A 2D game for two, with rollback. One player has A, D and W, and the other the arrow keys.
//!
//! With no arguments, both play at one keyboard, and every frame is rolled back as a test. Over a
//! network, each gives a player's number, a port to listen on and the other's address:
//!
//! ```sh
//! cargo run --example duel --features ggrs,window -- 0 7000 127.0.0.1:7001
//! cargo run --example duel --features ggrs,window -- 1 7001 127.0.0.1:7000
//! ```

mod game;

use bevy::prelude::*;
use bevy_boxlock::boxlock::Geometry;
use bevy_boxlock::d2::*;
use bevy_ggrs::ggrs::UdpNonBlockingSocket;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers};
use game::*;

const TEAMS: [Color; 2] = [Color::srgb(0.95, 0.45, 0.3), Color::srgb(0.3, 0.65, 0.95)];

fn main() -> Result {
    App::new()
        .add_plugins((DefaultPlugins, game::plugin))
        .register_required_components::<RigidBody, Visibility>() // A body's children are drawn too.
        .insert_resource(session()?)
        .insert_resource(ClearColor(Color::srgb(0.08, 0.09, 0.12)))
        .add_systems(Startup, spawn_camera)
        .add_systems(ReadInputs, read_keys)
        .add_systems(Update, (paint, draw_score))
        .run();
    Ok(())
}

fn session() -> Result<Session<Ggrs>> {
    let builder = SessionBuilder::<Ggrs>::new();
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => Ok(Session::SyncTest(builder.with_check_distance(3).start_synctest_session()?)),
        [player, port, other] => {
            let player = player.parse()?;
            let session = builder
                .add_player(PlayerType::Local, player)?
                .add_player(PlayerType::Remote(other.parse()?), player ^ 1)?
                .start_p2p_session(UdpNonBlockingSocket::bind_to_port(port.parse()?)?)?;
            Ok(Session::P2P(session))
        }
        _ => Err("give no arguments, or a player (0 or 1), a port and the other's address".into()),
    }
}

fn read_keys(mut commands: Commands, keys: Res<ButtonInput<KeyCode>>, players: Res<LocalPlayers>) {
    use KeyCode::*;
    let input = |&player: &usize| {
        let codes = [[KeyA, KeyD, KeyW], [ArrowLeft, ArrowRight, ArrowUp]][player];
        let held = codes.into_iter().zip([LEFT, RIGHT, JUMP]).filter(|it| keys.pressed(it.0));
        (player, held.map(|(_, button)| button).sum())
    };
    commands.insert_resource(LocalInputs::<Ggrs>(players.0.iter().map(input).collect()));
}

fn spawn_camera(mut commands: Commands) {
    let fifty_pixels_to_a_metre = Vec3::new(0.02, 0.02, 1.0);
    commands
        .spawn((Camera2d, Transform::from_xyz(0.0, 5.0, 0.0).with_scale(fifty_pixels_to_a_metre)));
}

/// Gives a mesh to each collider that has none, such as a ball that a rollback has brought back.
fn paint(
    mut commands: Commands,
    bare: Query<(Entity, &Collider), Without<Mesh2d>>,
    roles: Query<AnyOf<(&Player, &Goal, &Ball, &RigidBody)>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (entity, collider) in &bare {
        let mesh = match collider.shapes()[0].geometry {
            Geometry::Ball { radius, .. } => meshes.add(Circle::new(radius)),
            Geometry::Box { half_extents: half, .. } => {
                meshes.add(Rectangle::new(2.0 * half.x, 2.0 * half.y))
            }
            _ => continue,
        };
        let color = match roles.get(entity) {
            Ok((Some(player), ..)) => TEAMS[player.0],
            Ok((_, Some(goal), ..)) => TEAMS[1 - goal.0].with_alpha(0.15),
            Ok((_, _, Some(Ball), _)) => Color::WHITE,
            Ok(_) => Color::srgb(0.75, 0.6, 0.35),
            Err(_) => Color::srgb(0.3, 0.33, 0.4),
        };
        commands.entity(entity).insert((Mesh2d(mesh), MeshMaterial2d(materials.add(color))));
    }
}

fn draw_score(score: Res<Score>, mut gizmos: Gizmos) {
    for (player, side) in [(0, -1.0), (1, 1.0)] {
        for goal in 0..score.0[player] {
            gizmos.circle_2d(Vec2::new(side * (1.0 + 0.8 * goal as f32), 10.5), 0.3, TEAMS[player]);
        }
    }
}
