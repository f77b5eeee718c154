//! Ground supports of a session's bodies, against where Box3D rests them.

use std::f64::consts::PI;

use boxlock::ground::{Ground, GroundContact, GroundSupport};
use boxlock::math::DVec3;
use boxlock::*;

use crate::common::*;

const BODY: u64 = 2;

fn floor() -> Ground {
    Ground::new(DVec3::Y, 0.0).unwrap().with_margin(0.004).unwrap()
}

fn wide(v: Vec3) -> DVec3 {
    DVec3::new(v.x.into(), v.y.into(), v.z.into())
}

/// Drops a body, turned by `angle` about a slanted axis, and waits until it sleeps.
fn rested(shapes: &[Geometry<D3>], angle: f32) -> Session3 {
    let mut world = grounded::<D3>();
    let mut body = Body::dynamic().at([0.0, 1.5, 0.0]).linear_damping(0.5).angular_damping(2.0);
    body.rotation = Rot3::from_axis_angle([1.0, 0.3, 0.6], angle);
    body.shapes = shapes.iter().cloned().map(Shape::new).collect();
    world.spawn(BODY, body).unwrap();
    while world.body(BODY).unwrap().awake {
        world.step().unwrap();
        assert!(world.tick() < 2000, "{shapes:?} never rests");
    }
    world
}

/// Where Box3D has the body touch the floor. It keeps a contact's points while the bodies move
/// little, so they are taken from a new world.
fn touching(world: &Session3) -> Vec<ContactPoint<D3>> {
    let mut fresh = grounded::<D3>();
    fresh.spawn(BODY, world.definition(BODY).unwrap().awake(true)).unwrap();
    fresh.step().unwrap();
    let mut points = Vec::new();
    fresh.contact_points(BODY, &mut points).unwrap();
    points.retain(|point| point.penetration > -0.004);
    points
}

fn supports(world: &Session3, cylinders: Cylinders) -> Vec<GroundContact> {
    world.ground_contacts(BODY, &floor(), cylinders).unwrap()
}

#[test]
fn supports_are_where_box3d_rests_a_body() {
    let aside = Pose::new([0.2, 0.1, -0.3], Rot3::from_axis_angle([1.0, 2.0, 3.0], 0.7));
    let corners =
        [[0.5, 0.0, 0.0], [-0.4, 0.1, 0.5], [-0.3, 0.0, -0.6], [0.0, 0.8, 0.1], [0.0, 0.2, 0.0]];
    let ball = |at| Geometry::ball(0.2).placed(Pose::at(at));
    let bodies: [(&[Geometry<D3>], usize); 7] = [
        (&[Geometry::ball(0.4).placed(aside)], 1),
        (&[Geometry::capsule([0.1, -0.4, 0.0], [0.3, 0.4, 0.2], 0.2)], 2),
        (&[Geometry::cuboid([0.5, 0.3, 0.4]).placed(aside)], 4),
        (&[Geometry::hull(corners)], 3),
        (&[Geometry::prism(0.9, 0.2, 5).placed(aside)], 4),
        (&[Geometry::prism(0.1, 0.6, 3)], 3),
        (&[ball([0.5, 0.0, 0.0]), ball([-0.3, 0.0, 0.4]), ball([-0.3, 0.1, -0.4])], 3),
    ];
    for (shapes, count) in bodies {
        for angle in [0.4, 1.3, 2.6] {
            let world = rested(shapes, angle);
            let touching = touching(&world);
            let supports = supports(&world, Cylinders::Prisms);
            assert_eq!((supports.len(), touching.len()), (count, count), "{shapes:?} at {angle}");
            for point in touching {
                let same = |support: &GroundContact| {
                    support.collider == point.a.shape_index as usize
                        && (support.point - wide(point.point)).length() < 0.002
                        && (support.depth - f64::from(point.penetration)).abs() < 5e-4
                };
                assert!(supports.iter().any(same), "{point:?} is not among {supports:?}");
            }
        }
    }
}

#[test]
fn a_round_cylinder_lies_deeper_than_its_prism_by_the_sagitta() {
    let world = rested(&[Geometry::cylinder(1.0, 0.4)], 1.5);
    let (prism, round) = (supports(&world, Cylinders::Prisms), supports(&world, Cylinders::Round));
    assert_eq!((prism.len(), round.len()), (4, 2));
    for (corner, rim) in prism.iter().zip(&round) {
        assert_eq!(corner.support, GroundSupport::Material);
        assert!(matches!(rim.support, GroundSupport::CylinderRim { quarter_turns: 0, .. }));
        assert!(corner.depth.abs() < 5e-4);
        assert!((rim.depth - 0.4 * (1.0 - (PI / 24.0).cos())).abs() < 5e-4, "{}", rim.depth);
        assert_eq!(rim.material_point.y.abs(), 1.0);
    }
}

#[test]
fn the_jacobian_predicts_how_the_engine_moves_a_support() {
    let everywhere = Ground::new(DVec3::Y, 100.0).unwrap();
    let mut world = weightless::<D3>();
    let body = Body::dynamic()
        .rotation(Rot3::from_axis_angle([1.0, 0.0, 0.4], 0.8))
        .linear_velocity([0.1, -0.2, 0.0])
        .angular_velocity(Vec3::new(0.3, 0.5, -0.2));
    world.spawn(BODY, body.shape(Shape::cylinder(0.5, 0.5))).unwrap();
    let lowest =
        |world: &Session3| world.ground_contacts(BODY, &everywhere, Cylinders::Round).unwrap()[0];

    let (before, state) = (lowest(&world), world.body(BODY).unwrap());
    world.step().unwrap();
    let jacobian = before.jacobian_at(&state.pose().to_frame()).unwrap();
    let predicted = jacobian.velocity(wide(state.linear_velocity), wide(state.angular_velocity));
    let moved = (lowest(&world).support_point - before.support_point) * 60.0;
    assert!(
        moved.length() > 0.2 && (moved - predicted).length() < 0.005,
        "{moved:?} {predicted:?}"
    );
}

#[test]
fn a_contact_names_its_shape_and_sensors_give_none() {
    let mut world = weightless::<D3>();
    let shapes = [Shape::ball(3.0), Shape::ball(2.0).sensor(true), Shape::ball(0.5)];
    world.spawn(BODY, shapes.into_iter().fold(Body::dynamic(), Body::shape)).unwrap();
    world.remove_shape(BODY, 0).unwrap();
    let found = supports(&world, Cylinders::Prisms);
    assert_eq!(found.iter().map(|c| (c.collider, c.depth)).collect::<Vec<_>>(), [(2, 0.5)]);
}

#[test]
fn terrain_and_unknown_bodies_are_refused() {
    let mut world = weightless::<D3>();
    let ask =
        |world: &Session3| world.ground_contacts(BODY, &floor(), Cylinders::Prisms).unwrap_err();
    assert_eq!(ask(&world), Error::UnknownEntity(BODY));
    let terrain = HeightField::new(2, [0.0; 4], [1.0; 3]);
    world.spawn(BODY, Body::fixed().shape(Shape::new(terrain))).unwrap();
    assert!(ask(&world).to_string().starts_with("entity 2: shapes[0].geometry is a height_field"));
}
