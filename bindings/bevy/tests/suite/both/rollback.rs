//! Whatever is rolled back, and in whatever order entities come, a match is the same.

use std::sync::{Arc, Mutex};

use bevy_ggrs::ggrs::SessionState;
use bevy_ggrs::{Checksum, LoadWorld};
use boxlock::script::{Options, Recording, verify};

use super::*;
use crate::network::{Network, peer};

const TICKS: u64 = 120;

fn playing(session: Session<Ggrs>, seed: u64, shuffle: bool) -> App {
    let mut app = rolling_back(session);
    game::add(&mut app, seed, shuffle);
    app
}

fn story(depth: usize, seed: u64, shuffle: bool) -> Vec<String> {
    let mut app = playing(sync_test(depth), seed, shuffle);
    app.ticks(TICKS as usize + depth);
    game::story(&mut app, TICKS)
}

#[track_caller]
fn assert_same(found: &[String], expected: &[String], seed: u64) {
    found.iter().zip(expected).for_each(|(found, expected)| assert_eq!(found, expected, "{seed}"));
    assert!(expected.iter().any(|tick| tick.contains("CollisionEnd")));
}

#[test]
fn a_sync_test_tells_the_story_of_a_match_that_never_goes_back() {
    for (seed, depth) in (1..).zip([2, 3, 5, 7]) {
        assert_same(&story(depth, seed, false), &story(0, seed, false), seed);
    }
}

#[test]
fn the_order_of_spawning_does_not_count() {
    assert_same(&story(0, 5, true), &story(0, 5, false), 5);
    assert_ne!(story(0, 6, false), story(0, 5, false));
}

#[test]
fn entities_at_one_place_are_told_apart_by_what_they_are() {
    let digest = |order: [usize; 3]| {
        let mut app = app();
        app.spawn(floor());
        let body = app.spawn((RigidBody::Dynamic, at(3.0, 1.0)));
        for i in order {
            let size = 0.3 + 0.1 * i as f32;
            app.spawn(dynamic(block(size, 0.5), 0.0, 1.0));
            app.spawn((block(0.9 - size, size), ChildOf(body)));
        }
        app.ticks(40);
        app.physics().digest().unwrap()
    };
    assert_eq!([digest([2, 0, 1]), digest([1, 2, 0])], [digest([0, 1, 2]); 2]);
}

#[derive(Resource, Default)]
struct Loads(usize);

fn p2p(app: &mut App) -> &mut bevy_ggrs::ggrs::P2PSession<Ggrs> {
    match app.world_mut().resource_mut::<Session<Ggrs>>().into_inner() {
        Session::P2P(session) => session,
        _ => panic!("it is no peer"),
    }
}

#[test]
fn two_peers_under_loss_tell_the_story_of_a_match_without_a_network() {
    for (seed, sparse) in [(7, false), (8, false), (9, true)] {
        let network = Arc::new(Mutex::new(Network::default()));
        let mut peers = [0, 1].map(|me| playing(peer(me, sparse, &network), seed, me == 1));
        for app in &mut peers {
            let count = |mut loads: ResMut<Loads>| loads.0 += 1;
            app.init_resource::<Loads>().add_systems(LoadWorld, count);
        }
        for _ in 0..20 {
            peers.iter_mut().for_each(|app| p2p(app).poll_remote_clients());
        }
        assert!(peers.iter_mut().all(|app| p2p(app).current_state() == SessionState::Running));
        for round in 1..TICKS + 50 {
            network.lock().unwrap().round = round;
            peers.iter_mut().for_each(App::update);
        }

        assert!(network.lock().unwrap().lost > 40);
        let expected = story(0, seed, false);
        for app in &mut peers {
            assert!(app.world().resource::<Loads>().0 > 10);
            assert!(!p2p(app).events().any(|it| matches!(it, GgrsEvent::DesyncDetected { .. })));
            assert_same(&game::story(app, TICKS), &expected, seed);
        }
    }
}

#[test]
fn the_checksum_of_ggrs_covers_the_simulation() {
    let checksum = |x| {
        let mut app = rolling_back(sync_test(2));
        app.spawn(dynamic(ball(0.5), x, 0.0));
        app.ticks(5);
        app.world().resource::<Checksum>().0
    };
    assert_eq!(checksum(1.0), checksum(1.0));
    assert_ne!(checksum(1.0), checksum(1.0f32.next_up()));
}

#[test]
fn a_recording_holds_the_match_without_what_was_rolled_back() {
    let mut app = playing(sync_test(4), 10, false);
    let file = Arc::new(Mutex::new(Vec::new()));
    app.world_mut().resource_mut::<Physics>().record(Recording::to_shared(file.clone()));
    app.ticks(60);
    app.world_mut().resource_mut::<Physics>().stop_recording().unwrap();
    let verified = verify(&file.lock().unwrap()[..], Options::default(), |_| {}).unwrap();
    assert_eq!((verified.tick, Some(verified.digest)), (60, app.physics().digest()));
}

#[test]
fn a_new_session_begins_a_new_simulation() {
    let mut app = rolling_back(sync_test(3));
    let mut first = None;
    for _ in 0..2 {
        let level = [app.spawn(floor()), app.spawn((dynamic(ball(0.5), 0.0, 1.0), Rollback))];
        app.insert_resource(sync_test(3)).ticks(30);
        let told = app.take::<TickConfirmed>();
        assert!(told.len() > 20 && *first.get_or_insert(told.clone()) == told);

        app.world_mut().remove_resource::<Session<Ggrs>>();
        level.into_iter().for_each(|entity| app.entity(entity).despawn());
        app.ticks(2);
    }
}
