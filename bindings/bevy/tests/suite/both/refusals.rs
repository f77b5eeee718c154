//! Wrong components are reported once, with their entity, and harm nothing else.

use super::*;

#[track_caller]
fn assert_refused(app: &mut App, entity: impl Into<Option<Entity>>, named: &str) {
    let before = app.physics().tick();
    app.ticks(3);
    let refusals = app.take::<Refused>();
    let [refused] = &refusals[..] else { panic!("{named}: {refusals:?}") };
    assert_eq!(refused.entity, entity.into());
    assert!(refused.error.to_string().contains(named), "{}", refused.error);
    assert_eq!(app.physics().tick(), before + 3);
}

#[test]
fn a_wrong_entity_is_refused_and_can_be_mended() {
    let mut app = app();
    let body = app.spawn(dynamic(ball(-1.0), 0.0, 0.0));
    assert_refused(&mut app, body, "radius");
    app.entity(body).insert((block(1.0, 1.0), PhysicsId(4)));
    app.update();
    assert_near(app.mass(body), 1.0, 1e-5);

    let twin = app.spawn((PhysicsId(4), dynamic(ball(1.0), 9.0, 0.0)));
    assert_refused(&mut app, twin, "entity 4 already exists");
    let lost = app.spawn(dynamic(ball(1.0), f32::NAN, 0.0));
    assert_refused(&mut app, lost, "position");
    let oval = app.spawn((ball(1.0), at(20.0, 0.0).with_scale(Vec3::new(1.0, 2.0, 1.0))));
    assert_refused(&mut app, oval, "must be even");
    let nested = app.spawn((RigidBody::Dynamic, ChildOf(body)));
    assert_refused(&mut app, nested, "use a joint");
    let loose = app.spawn(Joint::fixed(body, Entity::PLACEHOLDER));
    assert_refused(&mut app, loose, "body2");
    let knot = app.spawn(Joint::fixed(body, body));
    assert_refused(&mut app, knot, "joint");
    app.once(move |forces: Forces| forces.apply_force(loose, Vector::X));
    assert_refused(&mut app, loose, "not a body");
    let ghost = app.spawn((Character::default(), at(-20.0, 0.0)));
    assert_refused(&mut app, ghost, "capsule");
}

#[test]
fn a_wrong_change_leaves_the_body_as_it_was() {
    let mut app = weightless();
    let body = app.spawn((dynamic(block(1.0, 1.0), 1.0, 0.0), SleepingDisabled));
    app.update();
    app.get_mut::<Transform>(body).translation.x = f32::INFINITY;
    assert_refused(&mut app, body, "position");
    app.get_mut::<Transform>(body).rotation = Quat::NAN;
    assert_refused(&mut app, body, "rotation");
    app.get_mut::<LinearVelocity>(body).x = f32::NAN;
    assert_refused(&mut app, body, "linear");
    app.entity(body).insert(Friction(f32::NAN));
    assert_refused(&mut app, body, "friction");
    app.entity(body).insert((Friction(0.5), Mass(-1.0)));
    assert_refused(&mut app, body, "mass");
    app.insert_resource(Gravity(Vector::NAN));
    assert_refused(&mut app, None, "gravity");
    assert_eq!(app.get::<Transform>(body), at(1.0, 0.0));
    assert_eq!(app.get::<LinearVelocity>(body).0, Vector::ZERO);
    assert_near(app.mass(body), 1.0, 1e-5);
}

#[test]
fn wrong_settings_are_refused_once() {
    let mut app = app_with(PhysicsPlugin::new(boxlock::Config::default().sub_steps(0)));
    app.spawn(floor());
    app.ticks(3);
    assert_eq!(app.take::<Refused>().len(), 1);
    assert!(app.physics().timeline().unwrap_err().to_string().contains("sub_steps"));
}

#[test]
fn a_loop_of_parents_does_not_hang() {
    let mut app = app();
    let a = app.spawn(ball(1.0));
    let b = app.spawn((ball(1.0), ColliderConstructor::TrimeshFromMesh, ChildOf(a)));
    app.entity(a).insert(ChildOf(b));
    app.ticks(2);
    assert_eq!(app.physics().tick(), 2);
}
