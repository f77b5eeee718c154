//! Colliders on children, their scale, and colliders from meshes.

use super::*;

#[test]
fn a_body_has_the_mass_of_its_descendants_as_they_come_change_and_go() {
    let mut app = weightless();
    let body = app.spawn(dynamic(block(1.0, 1.0), 0.0, 0.0));
    let arm = app.spawn((at(2.0, 0.0), ChildOf(body)));
    let hand = app.spawn((block(1.0, 2.0), at(1.0, 0.0), ChildOf(arm)));
    let weighs = |app: &mut App, expected| {
        app.update();
        assert_near(app.mass(body), expected, 1e-4);
    };
    weighs(&mut app, 3.0);
    app.entity(hand).insert(ColliderDensity(2.0));
    weighs(&mut app, 5.0);
    app.get_mut::<Transform>(arm).scale.y = 2.0;
    weighs(&mut app, 9.0);
    app.entity(body).insert(Mass(20.0));
    weighs(&mut app, 20.0);
    app.entity(hand).insert(block(1.0, 1.0));
    weighs(&mut app, 20.0);
    app.entity(body).remove::<Mass>();
    weighs(&mut app, 5.0);

    let other = app.spawn(dynamic(block(1.0, 1.0), 0.0, 10.0));
    app.entity(arm).insert(ChildOf(other));
    weighs(&mut app, 1.0);
    assert_near(app.mass(other), 5.0, 1e-4);
    app.entity(arm).despawn();
    app.update();
    assert_near(app.mass(other), 1.0, 1e-4);
    assert_eq!(app.take::<Refused>(), []);
}

#[test]
fn a_level_moves_with_its_root() {
    let mut app = app();
    let root = app.spawn(at(0.0, 0.0));
    app.spawn((floor(), ChildOf(root)));
    let body = app.spawn((dynamic(ball(0.5), 0.0, 0.5), SleepingDisabled));
    app.ticks(5);
    app.get_mut::<Transform>(root).translation.y = -1.0;
    app.ticks(90);
    assert_near(app.position(body).y, -0.5, 0.01);
}

#[test]
fn layers_decide_what_meets() {
    let mut app = app();
    app.spawn((floor(), CollisionLayers::new(0b01, u64::MAX)));
    let body = app.spawn((dynamic(ball(0.5), 0.0, 0.5), SleepingDisabled));
    app.ticks(30);
    assert_near(app.position(body).y, 0.5, 0.01);
    app.entity(body).insert(CollisionLayers::new(0b01, 0b10));
    app.ticks(60);
    assert!(app.position(body).y < -3.0);
}

#[test]
fn meshes_become_colliders_once_they_are_loaded() {
    let mut app = app();
    let mut meshes = Assets::<Mesh>::default();
    let (slab, cube) = (meshes.reserve_handle(), meshes.add(block_mesh(1.0, 1.0)));
    app.insert_resource(meshes);
    let level = app.spawn((ColliderConstructor::TrimeshFromMesh, at(0.0, -0.5)));
    let ground = app.spawn((MESH(slab.clone()), ChildOf(level)));
    let large = at(3.0, 2.0).with_scale(Vec3::splat(2.0));
    let hull = (ColliderConstructor::ConvexHullFromMesh, MESH(cube));
    let body = app.spawn((RigidBody::Dynamic, hull, large));
    app.ticks(3);
    assert!(!app.entity(ground).contains::<Collider>());

    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    meshes.insert(&slab, block_mesh(20.0, 1.0)).unwrap();
    app.ticks(90);
    assert_near(app.position(body).y, 1.0, 0.02);
    assert_near(app.mass(body), 2f32.powi(D::N as i32), 1e-3);
    assert_eq!(app.take::<Refused>(), []);
}
