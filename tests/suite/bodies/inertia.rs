//! How a body's shapes and locks decide how it turns.

use boxlock::math::Vector;
use boxlock::{
    Body, BodyChange, Config, D3, Geometry, Joint, Locks, Mass, Mesh, Pose, Rot3, Session, Shape,
    Vec3, WeldJoint,
};

use crate::common::*;

fn ball_at<D: Space>(center: [f32; 3], radius: f32) -> Shape<D> {
    Shape::new(Geometry::ball(radius).placed(Pose::at(D::Vector::from_xyz(center))))
}

fn locked(x: bool, y: bool, z: bool) -> Locks {
    Locks { angular_x: x, angular_y: y, angular_z: z, ..Locks::NONE }
}

in_both_dimensions! {
    fn a_spinning_body_stays_awake_wherever_its_shapes_are<D>() {
        let near = D::Vector::from_xyz([-0.01; 3]);
        let arm = Shape::capsule(xy::<D>(-2.0, -0.01) + near, near, 0.01);
        let bodies = [
            Body::dynamic().shape(ball_at([0.4; 3], 0.4)),
            Body::kinematic().shape(ball_at([-0.4; 3], 0.4)),
            Body::dynamic().shape(arm.density(0.0)).shape(Shape::ball(0.01)),
        ];
        for body in bodies {
            let mut world = weightless::<D>();
            world.spawn(1, body.angular_velocity(D::spin(2.0))).unwrap();
            steps(&mut world, 90);
            assert_near(D::spin_of(world.body(1).unwrap().angular_velocity), 2.0, 1e-3);
        }
    }

    fn a_ball_far_from_its_origin_sleeps_once_its_surface_is_slow<D>() {
        let mut world = weightless::<D>();
        let body = Body::dynamic().shape(ball_at([9.0; 3], 0.1));
        world.spawn(1, body.angular_velocity(D::spin(0.1))).unwrap();
        steps(&mut world, 60);
        assert!(!world.body(1).unwrap().awake);
    }

    fn a_body_that_cannot_turn_takes_a_blow_off_centre_as_one_through_it<D>() {
        // In an elastic blow between equal masses, one hands all its speed to the other.
        let mut world = weightless::<D>();
        let post = Body::dynamic().shape(slab(0.25, 1.0).friction(0.0).restitution(1.0));
        world.spawn(1, post.locks(locked(false, false, true))).unwrap();
        let weight = Mass { mass: 1.0, center: xy::<D>(0.0, 0.0), inertia: D::inertia(0.1) };
        world.spawn(2, ball(-1.0, 0.9).linear_velocity(xy::<D>(4.0, 0.0))).unwrap();
        world.set_mass(2, weight).unwrap();
        steps(&mut world, 20);
        assert_near(velocity(&world, 1)[0], 4.0, 0.05);
        assert_near(velocity(&world, 2)[0], 0.0, 0.05);
    }
}

#[test]
fn a_spinning_mesh_is_measured_from_its_centre_of_mass() {
    let mesh = Mesh::new([[0.0; 3], [0.0, 0.0, 0.01], [0.01, 0.0, 0.0]], [[0, 1, 2]]);
    let mut world = weightless::<D3>();
    world.spawn(1, Body::dynamic().shape(Shape::new(mesh))).unwrap();
    let center = Vec3::new(3.0, 0.0, 0.0);
    world.set_mass(1, Mass { mass: 1.0, center, inertia: D3::inertia(1.0) }).unwrap();
    world.set_angular_velocity(1, D3::spin(1.0)).unwrap();
    steps(&mut world, 90);
    assert!(world.body(1).unwrap().awake);
}

const TILT: f32 = 0.6;

/// A rod of 2 × 0.2 × 0.2 m and 0.08 kg, tilted about z.
fn rod(locks: Locks) -> Body<D3> {
    Body::dynamic().rotation(D3::turn(TILT)).locks(locks).shape(Shape::cuboid([1.0, 0.1, 0.1]))
}

/// The rod's inertia about y.
fn about_y(tilt: f32) -> f32 {
    let (along, across) = (0.08 * 0.08 / 12.0, 0.08 * 4.04 / 12.0);
    along * tilt.sin().powi(2) + across * tilt.cos().powi(2)
}

#[track_caller]
fn assert_spin(world: &Session<D3>, expected: f32) {
    let spin = world.body(1).unwrap().angular_velocity;
    assert_near(spin.y, expected, 0.002 * expected);
    assert_near(spin.x.abs() + spin.z.abs(), 0.0, 1e-4);
}

#[test]
fn a_body_turns_about_a_free_axis_with_its_inertia_about_that_axis() {
    let pushes: [Edit<D3>; 3] = [
        |world| world.apply_angular_impulse(1, Vec3::new(0.0, 0.01, 0.0)),
        |world| world.apply_torque(1, Vec3::new(0.0, 0.6, 0.0)),
        |world| world.apply_impulse_at(1, [0.0, 0.0, -0.01], [1.0, 0.0, 0.0]),
    ];
    for locks in [Locks::PLANAR, locked(true, false, true), locked(true, false, false)] {
        for (push, ticks_before) in pushes.into_iter().flat_map(|push| [(push, 0), (push, 60)]) {
            let mut world = weightless::<D3>();
            world.spawn(1, rod(locks)).unwrap();
            // It falls asleep in that time.
            steps(&mut world, ticks_before);
            push(&mut world).unwrap();
            steps(&mut world, 30);
            assert_spin(&world, 0.01 / about_y(TILT));
        }
    }
}

#[test]
fn the_inertia_follows_a_teleport_and_a_change_of_locks() {
    let mut world = weightless::<D3>();
    world.spawn(1, rod(Locks::default())).unwrap();
    world.configure(1, BodyChange::default().locks(Locks::PLANAR)).unwrap();
    let rotation = Some(D3::turn(1.2));
    world.apply(boxlock::Command::Teleport { entity: 1, position: None, rotation }).unwrap();
    world.apply_angular_impulse(1, Vec3::new(0.0, 0.01, 0.0)).unwrap();
    assert_spin(&world, 0.01 / about_y(1.2));

    // Set free again, it is as a body that was never locked.
    world.configure(1, BodyChange::default().locks(Locks::default())).unwrap();
    world.set_angular_velocity(1, Vec3::ZERO).unwrap();
    world.spawn(2, rod(Locks::default()).rotation(D3::turn(1.2))).unwrap();
    let [a, b] = [1, 2].map(|entity| {
        world.apply_angular_impulse(entity, Vec3::new(0.001, 0.0, 0.0)).unwrap();
        world.body(entity).unwrap().angular_velocity
    });
    assert_near((a - b).length(), 0.0, 1e-4);
}

#[test]
fn two_free_axes_are_coupled_as_their_part_of_the_tensor_says() {
    // With z locked, the rod's own axis lies in the free plane, so it turns about that as if free.
    let mut world = weightless::<D3>();
    world.spawn(1, rod(locked(false, false, true))).unwrap();
    let axis = Vec3::new(TILT.cos(), TILT.sin(), 0.0);
    world.apply_angular_impulse(1, axis * (0.08 * 0.08 / 12.0)).unwrap();
    steps(&mut world, 10);
    assert_near((world.body(1).unwrap().angular_velocity - axis).length(), 0.0, 2e-3);
}

#[test]
fn a_weld_holds_the_free_axis_of_a_planar_body() {
    let mut world = Session::<D3>::new(Config::default()).unwrap();
    world.spawn(1, rod(Locks::PLANAR).rotation(Rot3::default())).unwrap();
    world.spawn(2, Body::fixed()).unwrap();
    world.create_joint(1, Joint::new(2, 1, WeldJoint::default())).unwrap();
    world.apply_angular_impulse(1, Vec3::new(0.0, 0.05, 0.0)).unwrap();
    steps(&mut world, 20);
    assert_near(world.body(1).unwrap().angular_velocity.y, 0.0, 0.01);
}
