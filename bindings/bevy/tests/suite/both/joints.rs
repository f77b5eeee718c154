//! Joints as components.

use super::*;

#[test]
fn a_joint_holds_while_it_and_both_bodies_exist() {
    let mut app = app();
    let hook = app.spawn((RigidBody::Static, at(0.0, 0.0)));
    let bob = app.spawn((dynamic(ball(0.2), 0.0, -2.0), Mass(3.0), SleepingDisabled));
    let rod = app.spawn(Joint::distance(hook, bob, 2.0));
    app.ticks(60);
    assert_near(app.position(bob).y, -2.0, 0.01);
    assert_near(app.physics().joint(rod).unwrap().force.y.abs(), 30.0, 0.1);

    app.entity(hook).insert(RigidBodyDisabled);
    app.ticks(20);
    assert!(app.position(bob).y < -2.5 && app.physics().joint(rod).is_none());
    app.entity(hook).remove::<RigidBodyDisabled>();
    app.ticks(90);
    assert_near(app.position(bob).y, -2.0, 0.01);

    app.entity(rod).despawn();
    app.ticks(20);
    assert!(app.position(bob).y < -2.5);
    assert_eq!(app.take::<Refused>(), []);
}

#[test]
fn a_motor_is_changed_in_place_and_a_joint_changes_its_kind() {
    let mut app = weightless();
    let axle = app.spawn((RigidBody::Static, at(0.0, 0.0)));
    let wheel = app.spawn(dynamic(ball(0.5), 0.0, 0.0));
    let turning = |speed| RevoluteJoint::default().motor(TorqueMotor::new(speed, 100.0));
    app.entity(wheel).insert(Joint::new(axle, wheel, turning(2.0)));
    let spins_at = |app: &mut App, speed| {
        app.ticks(20);
        let error = app.get::<AngularVelocity>(wheel).0 - about_z(speed);
        assert!(bevy::math::NormedVectorSpace::norm(error) < 0.01, "{error} from {speed}");
    };
    spins_at(&mut app, 2.0);
    app.get_mut::<Joint>(wheel).kind = turning(-1.0).into();
    spins_at(&mut app, -1.0);
    app.entity(wheel).insert(Joint::fixed(axle, wheel));
    app.ticks(40);
    spins_at(&mut app, 0.0);
}
