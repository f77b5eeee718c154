//! Events under Bevy's entities.

use PhysicsEventKind::*;

use super::*;

#[test]
fn a_fall_through_a_sensor_onto_the_floor_is_told_in_order() {
    let mut app = app();
    let ground = app.spawn(floor());
    let gate = app.spawn((block(4.0, 0.2), Sensor, at(0.0, 3.0)));
    let body = app.spawn((RigidBody::Dynamic, at(0.0, 5.5)));
    let collider = app.spawn((ball(0.5), ChildOf(body)));
    app.ticks(90);

    let events = app.take::<PhysicsEvent>();
    let [enter, leave, land, ..] = events[..] else { panic!("{events:?}") };
    assert_eq!((enter.kind, leave.kind), (SensorStart, SensorEnd));
    assert_eq!((enter.collider1, enter.collider2, enter.body2), (gate, collider, body));
    assert_eq!([body, collider].map(|it| land.other(it)), [Some(ground); 2]);
    let CollisionStart { speed, .. } = land.kind else { panic!("{land:?}") };
    // A fall of 5 m takes a second.
    assert!(land.tick.abs_diff(60) <= 2 && (speed - 10.0).abs() < 0.5, "{land:?}");
}

#[test]
fn an_end_names_a_despawned_entity_even_when_another_has_taken_its_id() {
    let mut app = app();
    let ground = app.spawn(floor());
    let resting = || (PhysicsId(1), dynamic(ball(0.5), 0.0, 0.5));
    let old = app.spawn(resting());
    app.ticks(5);
    app.take::<PhysicsEvent>();
    app.entity(old).despawn();
    let new = app.spawn(resting());
    app.ticks(5);

    let events = app.take::<PhysicsEvent>();
    let told: Vec<_> =
        events.iter().map(|it| (it.kind == CollisionEnd, it.other(ground))).collect();
    assert!(told.len() == 2 && told.contains(&(true, Some(old))), "{events:?}");
    assert!(told.contains(&(false, Some(new))), "{events:?}");
}

#[test]
fn an_overloaded_joint_is_named() {
    let mut app = app();
    let hook = app.spawn((RigidBody::Static, at(0.0, 0.0)));
    let load = app.spawn((dynamic(ball(0.2), 0.0, -2.0), Mass(100.0)));
    let mut rope = Joint::distance(hook, load, 2.0);
    rope.definition = rope.force_threshold(500.0);
    let rope = app.spawn(rope);
    app.ticks(10);
    let event = app.take::<PhysicsEvent>()[0];
    assert!(matches!(event.kind, JointThreshold { joint, .. } if joint == rope));
    assert_eq!(event.other(hook), Some(load));
}
