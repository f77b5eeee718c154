//! Geometry, materials and filters.

use std::f32::consts::{PI, TAU};

use boxlock::math::Vector;
use boxlock::*;
use proptest::prelude::RngExt;

use crate::common::*;

fn mass_of<D: Dimension>(shape: Shape<D>) -> Result<f32> {
    let mut world = weightless::<D>();
    world.spawn(1, Body::dynamic().shape(shape))?;
    Ok(world.mass(1)?.mass)
}

/// A square of two triangles at y = 0, facing up.
fn floor_mesh() -> Mesh {
    let corners = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]];
    Mesh::new(corners, [[0, 1, 2], [0, 2, 3]])
}

fn on<D: Dimension>(ground: impl Into<Geometry<D>>) -> Session<D> {
    let mut world = Session::new(Config::default()).unwrap();
    world.spawn(GROUND, Body::fixed().shape(Shape::new(ground))).unwrap();
    world
}

in_both_dimensions! {
    fn shape_indices_stay_when_another_is_removed<D>() {
        let mut world = grounded::<D>();
        let foot = |x| Shape::new(Geometry::ball(0.5).placed(Pose::at(xy::<D>(x, 0.0))));
        world.spawn(2, Body::dynamic().at(xy::<D>(0.0, 0.5)).shape(foot(0.0)).shape(foot(-2.0))).unwrap();
        assert_eq!(world.add_shape(2, foot(4.0)), Ok(2));
        world.remove_shape(2, 2).unwrap();
        world.remove_shape(2, 0).unwrap();
        assert_eq!(world.add_shape(2, foot(2.0)), Ok(3));
        steps(&mut world, 2);
        assert_eq!(world.contacts().iter().map(|pair| pair.b.shape_index).collect::<Vec<_>>(), [1, 3]);
        assert_eq!(world.shape(2, 3), Ok(&foot(2.0)));
        assert_eq!(refusal(world.shape(2, 0)), "entity 2 has no shape at index 0");
    }

    fn a_capsule_of_five_millimetres_is_a_ball<D>() {
        let stub = Shape::capsule(xy::<D>(0.0, 0.0), xy::<D>(0.004, 0.0), 0.5);
        assert_near(mass_of::<D>(stub).unwrap(), if D::N == 2 { PI / 4.0 } else { PI / 6.0 }, 1e-6);
    }

    fn a_hull_ignores_the_points_inside_it<D>() {
        let mut rng = seeded(1);
        let inside = (0..500).map(|_| [0; 3].map(|_| rng.random_range(-1.0..1.0)));
        let corners = (0..8).map(|bits: u32| [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
        let on_sides = [[1.0, 0.3, 0.0], [0.2, -1.0, 1.0], [-1.0, 0.0, 0.5]];
        let points = inside.chain(on_sides).chain(corners).map(D::Vector::from_xyz);
        assert_near(mass_of::<D>(Shape::hull(points)).unwrap(), (1 << D::N) as f32, 1e-4);
    }

    fn a_hull_without_volume_is_refused<D>() {
        let line = (0..5).map(|i| xy::<D>(i as f32, 2.0 * i as f32));
        let spot = (0..60).map(|_| xy::<D>(1.0, 1.0));
        for points in [line.collect::<Vec<_>>(), spot.collect()] {
            assert!(refusal(mass_of::<D>(Shape::hull(points))).starts_with("entity 1: shapes[0].points "));
        }
    }

    fn a_new_friction_acts_on_a_contact_that_is_already_there<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, unit_box(0.0, 0.5)).unwrap();
        steps(&mut world, 120);
        world.configure_shape(GROUND, 0, ShapeChange::default().friction(0.0)).unwrap();
        world.set_linear_velocity(2, xy::<D>(0.3, 0.0)).unwrap();
        steps(&mut world, 30);
        assert_near(velocity(&world, 2)[0], 0.3, 1e-3);
    }

    fn a_belt_carries_a_box_at_its_surface_velocity<D>() {
        let mut world = grounded::<D>();
        world.configure_shape(GROUND, 0, ShapeChange::default().surface_velocity(D::belt(2.0))).unwrap();
        world.spawn(2, unit_box(0.0, 0.5)).unwrap();
        steps(&mut world, 90);
        assert_near(velocity(&world, 2)[0], 2.0, 0.01);
    }

    fn restitution_bounces_and_rolling_resistance_stops<D>() {
        let mut world = grounded::<D>();
        let rolling = |x, resistance| {
            let body = Body::dynamic().at(xy::<D>(x, 0.5)).linear_velocity(xy::<D>(1.0, 0.0));
            body.angular_velocity(D::spin(-2.0)).shape(Shape::ball(0.5).rolling_resistance(resistance))
        };
        world.spawn(2, rolling(0.0, 0.0)).unwrap();
        world.spawn(3, rolling(-9.0, 0.3)).unwrap();
        let falling = Body::dynamic().at(xy::<D>(20.0, 1.0)).gravity_scale(0.0).linear_velocity(xy::<D>(0.0, -4.0));
        world.spawn(4, falling.shape(Shape::ball(0.5).restitution(0.5))).unwrap();
        steps(&mut world, 120);
        assert_near(velocity(&world, 2)[0], 1.0, 0.01);
        assert_near(velocity(&world, 3)[0], 0.0, 0.01);
        assert_near(velocity(&world, 4)[1], 2.0, 0.01);
    }

    fn groups_overrule_masks<D>() {
        let all = Filter::default();
        let cases = [(all, true), (all.group(-3), false), (Filter::new(1, 2), false), (Filter::new(1, 2).group(3), true)];
        for (filter, meet) in cases {
            let mut world = weightless::<D>();
            for entity in [1, 2] {
                world.spawn(entity, Body::dynamic().at(xy::<D>(0.4 * entity as f32, 0.0)).shape(Shape::ball(0.5).filter(filter))).unwrap();
            }
            assert_eq!(!steps(&mut world, 1).is_empty(), meet, "{filter:?}");
        }
    }

    fn a_one_way_platform_lets_bodies_up_and_holds_them<D>() {
        for (platform, jumper) in [(1, 2), (2, 1)] {
            for speed in [9.0, 60.0] {
                let mut world = Session::<D>::new(Config::default()).unwrap();
                // Turned upside down, to show that the direction is in the body's frame.
                let deck = Body::fixed().rotation(D::turn(PI)).shape(slab(3.0, 0.1).one_way(xy::<D>(0.0, -1.0)));
                world.spawn(platform, deck).unwrap();
                world.spawn(jumper, ball(0.0, -2.0).linear_velocity(xy::<D>(0.0, speed))).unwrap();
                steps(&mut world, 900);
                assert_near(position(&world, jumper)[1], 0.6, 0.01);
            }
        }
    }
}

#[test]
fn a_polygon_of_nine_corners_is_refused() {
    let ring = |n: u32| {
        (0..n).map(move |i| Rot2::from_angle(TAU * i as f32 / n as f32)).map(|r| [r.cos, r.sin])
    };
    assert_near(mass_of::<D2>(Shape::hull(ring(8))).unwrap(), 2.0 * 2_f32.sqrt(), 1e-5);
    let message = refusal(mass_of::<D2>(Shape::hull(ring(9))));
    assert_eq!(message, "entity 1: shapes[0].points have more than 8 corners, the limit in 2D");
}

#[test]
fn a_rounded_box_rests_on_its_rounding() {
    let mut world = on(Geometry::segment([-5.0, 0.0], [5.0, 0.0]));
    world
        .spawn(
            2,
            Body::dynamic()
                .at([0.0, 2.0])
                .shape(Shape::new(Geometry::rounded_cuboid([0.5, 0.5], 0.2))),
        )
        .unwrap();
    steps(&mut world, 120);
    assert_near(position(&world, 2)[1], 0.7, 0.005);
}

#[test]
fn every_segment_of_a_chain_is_solid_and_is_a_part() {
    let mut world = on(Geometry::chain([[6.0, 0.0], [2.0, 0.0], [-2.0, 0.0], [-6.0, 0.0]]));
    for (entity, x) in [(2, 5.0), (3, 0.0), (4, -5.0)] {
        world.spawn(entity, ball(x, 1.0)).unwrap();
    }
    steps(&mut world, 60);
    let parts: Vec<_> = world.contacts().iter().map(|pair| (pair.a.part, pair.b.entity)).collect();
    assert_eq!(parts, [(0, 2), (1, 3), (2, 4)]);
    world.remove_shape(GROUND, 0).unwrap();
    assert_eq!(steps(&mut world, 1).iter().map(|end| end.a.part).collect::<Vec<_>>(), [0, 1, 2]);
}

#[test]
fn a_long_chain_can_be_teleported_whole() {
    let mut world = on(Geometry::chain((0..=5000).map(|i| [-(i as f32), 0.0])));
    world.teleport(GROUND, [9000.0, 100.0]).unwrap();
    for x in (4001..9000).step_by(37) {
        let hit = world
            .raycast(&RaycastRequest::new([x as f32 + 0.5, 101.0], [x as f32 + 0.5, 99.0]))
            .unwrap();
        assert_eq!(hit.map(|hit| hit.fraction), Some(0.5), "at {x}");
    }
}

#[test]
fn a_large_cloud_becomes_a_hull_inside_it() {
    let mut rng = seeded(2);
    let on_sphere = (0..3000)
        .map(|_| Vec3::from([0; 3].map(|_| rng.random_range(-1.0..1.0))))
        .map(|p| p * (1.0 / p.length()));
    let share = mass_of::<D3>(Shape::hull(on_sphere)).unwrap() / (4.0 * PI / 3.0);
    assert!((0.8..1.0).contains(&share), "{share}");
}

#[test]
fn a_thin_hull_is_refused() {
    let wafer = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.3, 0.005, 0.3]];
    assert!(refusal(mass_of::<D3>(Shape::hull(wafer))).contains("at least 1% as thick"));
}

#[test]
fn a_cylinder_is_a_prism_along_y() {
    let prism_area = 12.0 * (TAU / 24.0).sin() * 0.25;
    assert_near(mass_of(Shape::cylinder(1.0, 0.5)).unwrap(), 2.0 * prism_area, 1e-3);
    let mut world = grounded::<D3>();
    let lying = Geometry::cylinder(1.0, 0.5).placed(Pose::new([0.0; 3], D3::turn(PI / 2.0)));
    world.spawn(2, Body::dynamic().at([0.0, 1.5, 0.0]).shape(Shape::cylinder(1.0, 0.5))).unwrap();
    world.spawn(3, Body::dynamic().at([5.0, 1.5, 0.0]).shape(Shape::new(lying))).unwrap();
    steps(&mut world, 120);
    assert_near(position(&world, 2)[1], 1.0, 0.005);
    assert_near(position(&world, 3)[1], 0.5, 0.01);
}

#[test]
fn a_mesh_is_solid_from_the_front_only() {
    let mut world = on(floor_mesh());
    world.spawn(2, ball(1.0, 2.0)).unwrap();
    steps(&mut world, 120);
    assert_near(position(&world, 2)[1], 0.5, 0.01);
    let ray = |from: f32| {
        world.raycast(&RaycastRequest::new([4.0, from, 1.0], [4.0, -from, 1.0])).unwrap()
    };
    assert_eq!((ray(1.0).map(|hit| hit.fraction), ray(-1.0)), (Some(0.5), None));
}

#[test]
fn a_height_field_has_its_heights_and_its_holes() {
    let heights = [0.0, 1.0, 2.0, 0.0, 1.0, 2.0];
    let world = on(HeightField::new(3, heights, [2.0, 3.0, 4.0]).with_holes([0]));
    let height = |x| {
        world
            .raycast(&RaycastRequest::new([x, 10.0, 3.0], [x, -10.0, 3.0]))
            .unwrap()
            .map(|hit| hit.point.y)
    };
    assert_eq!(height(1.0), None);
    assert_near(height(3.0).unwrap(), 4.5, 1e-3);
}

#[test]
fn a_compound_names_its_children_in_the_callers_order_and_has_the_shapes_material() {
    let at = |x| Pose::<D3>::at([x, -0.5, 0.0]);
    let children = [
        Geometry::ball(0.5).placed(at(0.0)),
        Geometry::from(floor_mesh()).placed(Pose::at([30.0, 0.0, 0.0])),
        Geometry::cuboid([0.5; 3]).placed(at(6.0)),
        Geometry::capsule([0.0, 0.0, -1.0], [0.0, 0.0, 1.0], 0.5).placed(at(9.0)),
    ];
    let mut world = Session3::new(Config::default()).unwrap();
    for (entity, x) in [(2, 0.0), (3, 30.0), (4, 6.0), (5, 9.0)] {
        world.spawn(entity, ball(x, 0.499)).unwrap();
    }
    world.spawn(6, unit_box(33.0, 0.5).linear_velocity([1.0, 0.0, 0.0])).unwrap();
    world
        .spawn(GROUND, Body::fixed().shape(Shape::new(Compound::new(children)).friction(0.0)))
        .unwrap();
    steps(&mut world, 10);
    let parts: Vec<_> = world.contacts().iter().map(|pair| (pair.a.part, pair.b.entity)).collect();
    assert_eq!(parts, [(0, 2), (1, 3), (1, 6), (2, 4), (3, 5)]);
    assert_near(velocity(&world, 6)[0], 1.0, 1e-3);
    world.remove(GROUND).unwrap();
    assert_eq!(
        steps(&mut world, 1).iter().map(|end| (end.a.part, end.b.entity)).collect::<Vec<_>>(),
        parts
    );
}

#[test]
fn shapes_that_are_not_convex_visit_no_sensor_and_feel_no_explosion() {
    let mut world = on(HeightField::new(2, [0.0; 4], [1.0; 3]));
    world.spawn(2, Body::dynamic().shape(Shape::new(floor_mesh()))).unwrap();
    world.spawn(3, Body::fixed().shape(Shape::new(Compound::new([Geometry::ball(1.0)])))).unwrap();
    world.spawn(4, Body::fixed().shape(Shape::ball(3.0).sensor(true))).unwrap();
    world.explode(Explosion::new([0.0, 1.0, 0.0], 10.0, 5.0)).unwrap();
    assert_eq!(steps(&mut world, 10), []);
    assert_eq!(position(&world, 2), [0.0; 3], "a mesh has no mass");
    let message = refusal(world.add_shape(4, Shape::new(floor_mesh()).sensor(true)));
    assert_eq!(message, "entity 4: shape.sensor is set on a mesh, which is not convex");
}

#[test]
fn terrain_keeps_its_body_static() {
    let mut world = on(HeightField::new(2, [0.0; 4], [1.0; 3]));
    let message = refusal(world.configure(GROUND, BodyChange::default().kind(BodyKind::Kinematic)));
    assert_eq!(
        message,
        "entity 1: shapes[0].geometry is a height_field, which needs a static body"
    );
    world.spawn(2, ball(0.5, 1.0)).unwrap();
    world.step().unwrap();
    assert!(velocity(&world, 2)[1] < 0.0, "the world is not left locked");
}

#[test]
fn a_bad_mesh_is_refused() {
    let corners = floor_mesh().vertices().to_vec();
    let message = |triangle| refusal(mass_of(Shape::new(Mesh::new(corners.clone(), [triangle]))));
    assert_eq!(
        message([0, 1, 4]),
        "entity 1: shapes[0].triangles[0] names vertex 4, but there are only 4"
    );
    assert!(message([0, 1, 1]).contains("triangles have no area"));
}
