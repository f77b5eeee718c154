//! Bodies, their motion, and characters.

use bevy::ecs::entity_disabling::Disabled;
use boxlock::{Body, Config, Shape};

use super::*;

#[test]
fn components_give_the_bits_of_a_session_that_is_written_by_hand() {
    let mut world = boxlock::Session::<D>::new(Config::default()).unwrap();
    let core = |x, y| v(x, y).to_array();
    let half =
        |width: f32, height| core(width, height).map(|it| if it == 0.0 { width } else { it });
    let ground = Shape::cuboid(half(20.0, 0.5)).friction(0.9);
    world.spawn(1, Body::fixed().at(core(0.0, -0.5)).shape(ground)).unwrap();
    let thrown = Body::dynamic().at(core(-2.0, 1.0)).linear_velocity(core(4.0, 0.0));
    let bouncy = Shape::ball(0.5).restitution(0.4).density(3.0);
    world.spawn(2, thrown.gravity_scale(0.5).linear_damping(0.1).shape(bouncy)).unwrap();
    world
        .spawn(3, Body::dynamic().at(core(0.0, 0.5)).shape(Shape::cuboid(half(0.5, 0.5))))
        .unwrap();

    let mut app = app();
    let struck = app.spawn((PhysicsId(3), dynamic(block(1.0, 1.0), 0.0, 0.5)));
    app.spawn((PhysicsId(1), floor(), Friction(0.9)));
    let settings = (GravityScale(0.5), LinearDamping(0.1), Restitution(0.4), ColliderDensity(3.0));
    app.spawn((PhysicsId(2), dynamic(ball(0.5), -2.0, 1.0), LinearVelocity(v(4.0, 0.0)), settings));
    for _ in 0..90 {
        app.update();
        world.step().unwrap();
        assert_eq!(app.physics().digest(), Some(world.digest()));
    }
    assert!(app.position(struck).x > 0.5);
    assert_eq!(app.position(struck).x, world.body(3).unwrap().position.x);
}

#[test]
fn setting_a_transform_teleports_and_setting_a_velocity_throws() {
    let mut app = weightless();
    let body = app.spawn(dynamic(ball(0.5), 0.0, 0.0));
    app.ticks(60);
    assert!(!app.physics().is_awake(body));

    app.get_mut::<Transform>(body).translation.x = 5.0;
    app.get_mut::<LinearVelocity>(body).y = 6.0;
    app.get_mut::<AngularVelocity>(body).0 = about_z(3.0);
    app.ticks(10);
    assert!(app.position(body).distance(Vec3::new(5.0, 1.0, 0.0)) < 1e-4);
    assert_near(app.get::<Transform>(body).rotation.to_euler(EulerRot::ZYX).0, 0.5, 1e-2);
}

#[test]
fn a_body_changes_its_kind_and_comes_and_goes() {
    let mut app = app();
    let body = app.spawn(dynamic(ball(0.5), 0.0, 0.0));
    let falls = |app: &mut App| {
        let before = app.position(body).y;
        app.ticks(5);
        app.position(body).y < before
    };
    assert!(falls(&mut app));
    app.entity(body).insert(RigidBody::Static);
    assert!(!falls(&mut app));
    app.entity(body).insert(RigidBody::Dynamic);
    assert!(falls(&mut app));
    app.entity(body).insert(RigidBodyDisabled);
    assert!(!falls(&mut app));
    app.entity(body).remove::<RigidBodyDisabled>().insert(Disabled);
    assert!(!falls(&mut app));
    app.entity(body).remove::<Disabled>();
    assert!(falls(&mut app));
    app.entity(body).despawn();
    app.update();
    assert_eq!(app.physics().timeline().unwrap().bodies().len(), 0);
    assert_eq!(app.take::<Refused>(), []);
}

#[test]
fn an_id_passes_to_another_entity_within_a_tick() {
    let mut app = app();
    app.spawn(floor());
    let old = app.spawn((PhysicsId(1), dynamic(ball(0.5), 0.0, 0.5)));
    app.ticks(2);
    app.entity(old).insert(PhysicsId(2));
    let new = app.spawn((PhysicsId(1), dynamic(ball(0.25), 3.0, 0.25)));
    app.ticks(30);
    assert_eq!([1, 2].map(|id| app.physics().entity(id)), [Some(new), Some(old)]);
    assert!(app.position(old).distance(Vec3::new(0.0, 0.5, 0.0)) < 0.01);
    assert!(app.position(new).distance(Vec3::new(3.0, 0.25, 0.0)) < 0.01);
    assert_eq!(app.take::<Refused>(), []);
}

#[test]
fn a_body_under_a_parent_has_a_local_transform() {
    let mut app = app();
    let quarter = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    let parent = app.spawn(at(10.0, 0.0).with_rotation(quarter).with_scale(Vec3::splat(2.0)));
    let body = app.spawn((dynamic(ball(0.25), 1.0, 0.0), ChildOf(parent)));
    app.spawn(floor());
    app.ticks(90);
    // It rests at a height of 0.5, which is along the parent's x.
    assert!(app.position(body).distance(Vec3::new(0.25, 0.0, 0.0)) < 0.01);
}

#[test]
fn forces_follow_newton_in_any_order() {
    let speed = |amounts: [f32; 4]| {
        let mut app = weightless();
        let body = app.spawn((dynamic(ball(0.5), 0.0, 0.0), Mass(2.0)));
        app.once(move |forces: Forces| {
            amounts.into_iter().for_each(|x| forces.apply_force(body, v(x, 0.0)));
            forces.apply_linear_impulse(body, v(0.0, 6.0));
        });
        app.ticks(3);
        app.get::<LinearVelocity>(body).0
    };
    assert!(speed([120.0, 0.0, 0.0, 0.0]).distance(v(1.0, 3.0)) < 1e-5);
    // Summed as given, these would be 1 and 2.
    assert_eq!(speed([1e8, 1.0, -1e8, 1.0]), speed([1e8, -1e8, 1.0, 1.0]));
}

#[test]
fn what_is_asleep_or_static_is_not_written() {
    let mut app = app();
    app.spawn(floor());
    app.spawn(dynamic(block(1.0, 1.0), 0.0, 0.5));
    let falling = app.spawn(dynamic(ball(0.5), 50.0, 0.0));
    app.insert_resource(Smoothing::default()).ticks(60);
    type Written = Or<(Changed<Transform>, Changed<LinearVelocity>)>;
    let list = |written: Query<Entity, Written>| written.iter().collect::<Vec<_>>();
    let list = app.register_system(list);
    assert_eq!(app.world_mut().run_system(list).unwrap().len(), 3);
    app.ticks(2);
    assert_eq!(app.world_mut().run_system(list).unwrap(), [falling]);
}

#[test]
fn a_character_climbs_a_step_and_stops_at_a_wall() {
    let mut app = app();
    app.spawn(floor());
    let step = app.spawn((block(4.0, 0.2), at(3.0, 0.1)));
    let wall = app.spawn((block(1.0, 4.0), at(4.5, 2.0)));
    let walk = Character::default().with_velocity(v(4.0, -1.0));
    let hero = app.spawn((walk, Collider::capsule(0.3, 1.2), at(0.0, 0.9)));
    app.ticks(90);
    assert!(app.position(hero).distance(Vec3::new(3.7, 1.1, 0.0)) < 0.03);
    let output = app.physics().character(hero);
    assert!(output.grounded && output.ground == Some(step));
    assert!(output.hits.iter().any(|hit| hit.body == wall && hit.normal.x < -0.99));
}

#[test]
fn a_character_rides_a_platform() {
    let mut app = app();
    app.spawn((RigidBody::Kinematic, floor(), LinearVelocity(v(2.0, 1.0))));
    let stand = Character::default().with_velocity(v(0.0, -1.0));
    let hero = app.spawn((stand, Collider::capsule(0.3, 1.2), at(0.0, 0.9)));
    app.ticks(60);
    assert!(app.position(hero).distance(Vec3::new(2.0, 1.9, 0.0)) < 0.03);
}
