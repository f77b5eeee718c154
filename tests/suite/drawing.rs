//! Figures and drawings, against arithmetic and against what queries hit.

use std::f32::consts::PI;

use boxlock::draw::{Drawing, Figure, Options, Style};
use boxlock::math::Vector;
use boxlock::*;

use crate::common::*;

pub(crate) mod smoothing;

fn drawn<D: Dimension>(world: &Session<D>, options: Options<D>) -> Drawing<D> {
    let mut drawing = Drawing::default();
    world.draw(&options, &mut drawing).unwrap();
    drawing
}

fn lines<D: Dimension>(drawing: &Drawing<D>, style: Style) -> Vec<[D::Vector; 2]> {
    drawing.lines.iter().filter(|line| line.style == style).map(|line| line.points).collect()
}

fn in_space<V: Vector, const N: usize>(points: [V; N]) -> [Vec3; N] {
    points.map(|point| point.to_xyz().into())
}

/// Its area or volume, which is right only if it is closed and every triangle faces out.
fn content<D: Dimension>(geometry: Geometry<D>) -> f32 {
    let Figure { vertices, triangles, .. } = Figure::of(&geometry).unwrap();
    let corners = triangles.iter().map(|corners| in_space(corners.map(|i| vertices[i as usize])));
    let part = |[a, b, c]: [Vec3; 3]| match D::N {
        2 => (b - a).cross(c - a).z / 2.0,
        _ => a.dot(b.cross(c)) / 6.0,
    };
    corners.map(part).sum()
}

#[test]
fn figures_have_the_areas_and_volumes_of_their_forms() {
    // A curve loses a little to its chords.
    let near_under = |found: f32, exact: f32, loss: f32| {
        assert!(found < exact * 1.00001 && found > exact * (0.99999 - loss), "{found} for {exact}");
    };
    near_under(content(Geometry::<D2>::ball(2.0)), 4.0 * PI, 0.003);
    near_under(content(Geometry::<D2>::capsule([1.0, 1.0], [4.0, 5.0], 1.0)), 10.0 + PI, 0.001);
    near_under(content(Geometry::rounded_cuboid([2.0, 1.0], 1.0)), 8.0 + 12.0 + PI, 0.001);
    near_under(content(Geometry::<D2>::hull([[0.0, 0.0], [0.0, 3.0], [4.0, 0.0]])), 6.0, 0.0);
    near_under(content(Geometry::<D3>::ball(3.0)), 36.0 * PI, 0.03);
    let capsule = Geometry::<D3>::capsule([1.0, 0.0, 1.0], [4.0, 0.0, 5.0], 1.0);
    near_under(content(capsule), (5.0 + 4.0 / 3.0) * PI, 0.02);
    near_under(content(Geometry::prism(1.5, 1.0, 4)), 6.0, 0.0);
    let cube = |x| Geometry::cuboid([1.0, 2.0, 3.0]).placed(Pose::at([x, 0.0, 0.0]));
    near_under(content(Compound::new([cube(0.0), cube(5.0)]).into()), 96.0, 0.0);

    let chain = Figure::of(&Geometry::chain([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]])).unwrap();
    assert_eq!((chain.lines, chain.triangles.len()), (vec![[0, 1], [1, 2]], 0));
    let error = refusal(Figure::of(&Geometry::<D3>::ball(-1.0)));
    assert!(error.starts_with("geometry: radius is -1"), "{error}");
}

fn terrain() -> HeightField {
    let heights = (0..400).map(|i| (i * 7 % 11) as f32 * 0.13);
    HeightField::new(20, heights, [1.0, 1.0, 1.0]).with_holes([21])
}

#[test]
fn a_ray_meets_each_drawn_triangle_where_it_is_drawn() {
    // The engine keeps 44 of these points, so their own hull is not what collides.
    let cloud = (0..500).map(|i| {
        let (y, turn) = (i as f32 / 250.0 - 1.0, i as f32 * 2.4);
        Vec3::new(turn.cos(), 0.0, turn.sin()) * (1.0 - y * y).sqrt() + Vec3::Y * y
    });
    let hull = Geometry::<D3>::hull(cloud);
    assert_eq!(Figure::of(&hull).unwrap().vertices.len(), limits::MAX_HULL_CORNERS);
    let corners = [[5.0, 0.0, 0.0], [5.0, 0.0, 1.0], [6.0, 0.0, 0.0], [6.0, 0.5, 1.0]];
    let mesh = Geometry::from(Mesh::new(corners, [[0, 1, 2], [2, 1, 3], [0, 0, 1]]));
    let compound = Compound::new([hull.clone(), mesh.clone()]).into();
    let forms = [hull, mesh, compound, terrain().into(), Geometry::prism(1.0, 1.0, 5)];
    for (geometry, count) in forms.into_iter().zip([84, 2, 86, 2 * 360, 16]) {
        let (mut world, turn) = (weightless::<D3>(), Rot3::from_axis_angle([1.0, 2.0, 3.0], 1.0));
        let figure = Figure::of(&geometry).unwrap();
        let body = Body::fixed().at([3.0, 4.0, 5.0]).rotation(turn).shape(Shape::new(geometry));
        world.spawn(1, body).unwrap();
        let drawing = drawn(&world, Options::default().surfaces(true));
        assert_eq!([drawing.triangles.len(), figure.triangles.len()], [count; 2]);
        for [a, b, c] in drawing.triangles.iter().map(|triangle| triangle.points) {
            let (middle, out) = ((a + b + c) / 3.0, (b - a).cross(c - a).normalize() * 0.1);
            let hit = world.raycast(&RaycastRequest::new(middle + out, middle - out)).unwrap();
            assert_near(hit.unwrap().fraction, 0.5, 2e-3);
        }
    }
}

#[test]
fn a_region_takes_only_the_near_part_of_a_terrain() {
    let mut world = weightless::<D3>();
    let body = Body::fixed().at([100.0, 0.0, 0.0]).rotation(Rot3::from_axis_angle(Vec3::Y, PI));
    world.spawn(1, body.shape(Shape::new(terrain()))).unwrap();
    let options = Options::default().surfaces(true).region([89.8, -9.0, -4.2], [88.2, 9.0, -5.8]);
    let triangles = drawn(&world, options).triangles;
    assert_eq!(triangles.len(), 2 * 4);
    assert!(triangles.iter().flat_map(|it| it.points).all(|it| (it.x - 89.0).abs() < 1.01));
}

#[test]
fn too_much_to_draw_is_refused() {
    let balls = (0..8000).map(|x| Geometry::ball(0.4).placed(Pose::at([x as f32, 0.0, 0.0])));
    let error = refusal(Figure::<D3>::of(&Compound::new(balls).into()));
    assert!(error.contains("lines and triangles") && error.contains("4000000"), "{error}");
}

in_both_dimensions! {
    fn each_shape_has_the_style_of_its_state<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, unit_box(0.0, 0.5).awake(false)).unwrap();
        world.spawn(3, unit_box(3.0, 5.0)).unwrap();
        world.spawn(4, unit_box(6.0, 5.0).enabled(false)).unwrap();
        let gate = Body::kinematic().at(xy::<D>(9.0, 5.0)).shape(slab(1.0, 1.0));
        world.spawn(5, gate.shape(slab(2.0, 2.0).sensor(true))).unwrap();
        let drawing = drawn(&world, Options::default());
        let edges = [4, 12][D::N - 2];
        let found: Vec<_> = drawing.lines.chunks(edges).map(|it| (it[0].entity, it[0].style)).collect();
        use Style::*;
        assert_eq!(found, [(1, Static), (2, Asleep), (3, Awake), (4, Disabled), (5, Kinematic), (5, Sensor)]);
        assert!(drawing.triangles.is_empty());

        let region = Options::default().region(xy::<D>(2.0, 4.0), xy::<D>(7.5, 6.0));
        let found: Vec<_> = drawn(&world, region).lines.chunks(edges).map(|it| it[0].style).collect();
        assert_eq!(found, [Awake, Sensor]);
    }

    fn bounds_are_in_the_world_and_local_points_are_not<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, unit_box(10.0, 0.0).rotation(D::turn(PI / 4.0))).unwrap();
        let bounds = lines(&drawn(&world, Options::default().bounds(true)), Style::Bounds);
        assert_eq!(bounds.len(), [4, 12][D::N - 2]);
        for [x, y, _] in bounds.iter().flatten().map(|point| point.to_xyz()) {
            assert_near((x - 10.0).abs(), 0.5_f32.sqrt(), 1e-5);
            assert_near(y.abs(), 0.5_f32.sqrt(), 1e-5);
        }
        let own = lines(&drawn(&world, Options::default().local(true)), Style::Awake);
        assert!(own.iter().flatten().all(|point| point.abs() == D::Vector::splat(0.5)));
    }

    fn each_contact_is_drawn_once_and_each_joint_at_its_frames<D>() {
        let mut world = grounded::<D>();
        world.spawn(2, ball(0.0, 0.5)).unwrap();
        world.spawn(3, ball(0.0, 1.5)).unwrap();
        steps(&mut world, 5);
        let contacts = |options: Options<D>| lines(&drawn(&world, options.contacts(true)), Style::Contact);
        let normals: Vec<_> = contacts(Options::default()).into_iter().skip(D::N).step_by(D::N + 1).collect();
        assert_eq!(normals.len(), 2);
        for ([from, to], [low, high]) in normals.into_iter().zip([[0.0, 0.2], [1.0, 0.8]]) {
            assert!(from.distance(xy::<D>(0.0, low)) < 0.01 && to.distance(xy::<D>(0.0, high)) < 0.01);
        }
        assert_eq!(contacts(Options::default().entities([3])).len(), D::N + 1);

        world.spawn(4, ball(5.0, 3.0)).unwrap();
        let joint = Joint::new(GROUND, 4, FilterJoint::default());
        world.create_joint(1, joint.anchors(xy::<D>(1.0, 1.5), xy::<D>(0.0, 2.0))).unwrap();
        let found = lines(&drawn(&world, Options::default().mark_size(1.0)), Style::Joint);
        let (a, b, middle) = (xy::<D>(1.0, 1.0), xy::<D>(5.0, 5.0), xy::<D>(3.0, 3.0));
        for line in [[a, xy::<D>(2.0, 1.0)], [a, middle], [b, middle], [b, xy::<D>(5.0, 3.0)]] {
            assert!(found.contains(&line), "{line:?}");
        }
    }

    fn a_refused_drawing_is_empty<D>() {
        let world = grounded::<D>();
        for (options, words) in [
            (Options::default().entities([GROUND, 9]), "entity 9"),
            (Options::default().mark_size(f32::NAN), "draw: mark_size"),
            (Options::default().region(xy::<D>(0.0, 0.0), xy::<D>(f32::NAN, 0.0)), "draw: region"),
        ] {
            let mut drawing = drawn(&world, Options::default());
            let error = refusal(world.draw(&options, &mut drawing));
            assert!(error.contains(words) && drawing.lines.is_empty(), "{error}");
        }
    }
}
