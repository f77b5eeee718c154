//! Plays the examples' games without their windows.

#[path = "../../examples/courtyard/game.rs"]
mod courtyard;
#[path = "../../examples/duel/game.rs"]
mod duel;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_boxlock::d3::Character;
use bevy_ggrs::LocalInputs;
use bevy_ggrs::prelude::*;

fn app(game: fn(&mut App)) -> App {
    let mut app = App::new();
    let frame = TimeUpdateStrategy::ManualDuration(Duration::from_millis(100));
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, game)).insert_resource(frame);
    app
}

#[test]
fn a_goal_of_the_duel_counts_the_same_with_rollback() {
    let score = |depth| {
        let mut app = app(duel::plugin);
        let session = SessionBuilder::<duel::Ggrs>::new().with_check_distance(depth);
        let play = |mut commands: Commands, ball: Single<&Transform, With<duel::Ball>>| {
            let first = if ball.translation.y < 1.0 { duel::RIGHT } else { 0 };
            let inputs = [(0, first), (1, duel::LEFT | duel::JUMP)];
            commands.insert_resource(LocalInputs::<duel::Ggrs>(inputs.into()));
        };
        app.insert_resource(Session::SyncTest(session.start_synctest_session().unwrap()))
            .add_systems(ReadInputs, play)
            .add_observer(|mismatch: On<SyncTestMismatch>| panic!("{:?}", mismatch.event()));
        (0..150).for_each(|_| app.update());
        app.world().resource::<duel::Score>().0
    };
    assert_ne!(score(0), [0, 0]);
    assert_eq!(score(3), score(0));
}

#[test]
fn the_hero_of_the_courtyard_climbs_the_stairs() {
    let mut app = app(courtyard::plugin);
    app.init_resource::<Assets<Mesh>>();
    app.world_mut().resource_mut::<courtyard::Controls>().walk = Vec3::NEG_Z;
    (0..24).for_each(|_| app.update());
    let mut hero = app.world_mut().query_filtered::<&Transform, With<Character>>();
    let place = hero.single(app.world()).unwrap().translation;
    assert!((place.y - 2.9).abs() < 0.03 && place.z < -5.0, "{place}");
}
