//! The poses that are drawn, and gizmos.

use bevy::gizmos::GizmoPlugin;

use super::*;

fn quarter_ticks(app: &mut App) -> &mut App {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK / 4))
}

/// How far a body is drawn to move in each of some frames.
fn strides(app: &mut App, body: Entity, frames: usize) -> Vec<f32> {
    let mut stride = |_| {
        let before = app.position(body).x;
        app.update();
        app.position(body).x - before
    };
    (0..frames).map(&mut stride).collect()
}

#[test]
fn a_body_moves_evenly_between_ticks_and_the_simulation_does_not_notice() {
    let makers: [fn() -> App; 2] = [app, || rolling_back(sync_test(3))];
    for make in makers {
        let [smooth, exact] = [Smoothing::default(), Smoothing::OFF].map(|smoothing| {
            let mut app = make();
            let body = app.spawn((dynamic(ball(0.5), 0.0, 0.0), LinearVelocity(v(24.0, 0.0))));
            quarter_ticks(&mut app).insert_resource(smoothing).ticks(20);
            (strides(&mut app, body, 40), app.physics().digest())
        });
        smooth.0.iter().for_each(|&stride| assert_near(stride, 0.1, 1e-3));
        assert!(exact.0.contains(&0.0));
        assert_eq!(smooth.1, exact.1);
    }
}

#[test]
fn a_tick_sees_exact_poses_and_a_teleport_between_ticks_holds() {
    let mut app = weightless();
    let body = app.spawn((dynamic(ball(0.5), 0.0, 0.0), LinearVelocity(v(0.0, 6.0))));
    let check = |physics: Res<Physics>, transform: Single<&Transform>| {
        assert_near(transform.translation.y, 0.1 * physics.tick() as f32, 1e-5);
    };
    let is_early = |physics: Res<Physics>| physics.tick() < 5;
    app.add_systems(FixedUpdate, check.run_if(is_early));
    quarter_ticks(&mut app).insert_resource(Smoothing::default()).ticks(30);
    app.get_mut::<Transform>(body).translation.x = 50.0;
    for _ in 0..12 {
        app.update();
        assert_eq!(app.position(body).x, 50.0);
    }
}

/// What a game would learn late from the network.
#[derive(Resource)]
struct Shove(u64);

#[test]
fn a_correction_is_spread_over_frames() {
    let mut app = app_with((GgrsPlugin::<Ggrs>::default(), RollbackPhysicsPlugin::default()));
    let body = app.spawn((dynamic(ball(0.5), 0.0, 0.0), GravityScale(0.0), SleepingDisabled));
    let shove = |physics: Res<Physics>, at: Res<Shove>, mut speed: Single<&mut LinearVelocity>| {
        speed.x = if physics.tick() == at.0 { 60.0 } else { 0.0 };
    };
    app.insert_resource(sync_test(4)).insert_resource(Shove(u64::MAX));
    app.insert_resource(Smoothing::default());
    app.add_systems(ReadInputs, read_inputs).add_systems(GgrsSchedule, shove).ticks(20);

    // This frame finds the body a metre from where it was. Then the sync test stops.
    let strides = strides(app.insert_resource(Shove(17)), body, 30);
    assert!(strides.iter().all(|stride| (0.0..0.25).contains(stride)), "{strides:?}");
    assert_near(app.position(body).x, 1.0, 0.01);
}

#[test]
fn gizmos_outline_a_collider() {
    let assets = (AssetPlugin::default(), bevy::mesh::MeshPlugin);
    let mut app = app_with((assets, GizmoPlugin, PhysicsPlugin::default(), PhysicsDebugPlugin));
    app.spawn((block(2.0, 4.0), at(10.0, 0.0)));
    app.ticks(2);
    let gizmos = app.world().resource::<Assets<GizmoAsset>>();
    let points = gizmos.iter().flat_map(|(_, gizmo)| &gizmo.buffer().list_positions);
    let corners: Vec<_> = points.map(|point| ((point.x - 10.0).abs(), point.y.abs())).collect();
    assert!(corners.len() >= 8 && corners.iter().all(|&it| it == (1.0, 2.0)), "{corners:?}");
}
