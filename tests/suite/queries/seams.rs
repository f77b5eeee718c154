//! Casts at the places where segments, triangles and tiles meet.

use boxlock::math::{Rotation, Vector};
use boxlock::{
    Body, CastShapeRequest, Compound, Config, D2, D3, Geometry, HeightField, Mesh, Placed,
    RaycastRequest, Rot3, Session, Shape, SweepRequest, Vec2, Vec3,
};
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

use crate::common::*;

/// Cells along each side of a terrain.
const CELLS: usize = 6;

/// From −1 to 1.
fn signed(dice: &mut TestRng) -> f32 {
    (dice.next_u64() >> 40) as f32 / (1 << 23) as f32 - 1.0
}

/// Ground that is nowhere steeper than 25°, in each form that can hold it.
struct Terrain<D: Space> {
    forms: Vec<(&'static str, Vec<Shape<D>>)>,
    /// The ends of each edge.
    edges: Vec<[D::Vector; 2]>,
}

trait Terrains: Space {
    fn terrain(dice: &mut TestRng, cell: f32, relief: f32) -> Terrain<Self>;
    fn any_turn(dice: &mut TestRng) -> Self::Rotation;
}

impl Terrains for D2 {
    fn terrain(dice: &mut TestRng, cell: f32, relief: f32) -> Terrain<D2> {
        let point = |i| Vec2::new(cell * i as f32, cell * relief * signed(dice));
        let points: Vec<_> = (0..=CELLS).rev().map(point).collect();
        let edges: Vec<_> = points.windows(2).map(|ends| [ends[0], ends[1]]).collect();
        let segments = edges.iter().map(|&[a, b]| Shape::segment(a, b)).collect();
        let chain = vec![Shape::chain(points)];
        Terrain { forms: vec![("chain", chain), ("segments", segments)], edges }
    }

    fn any_turn(dice: &mut TestRng) -> Self::Rotation {
        Self::turn(3.0 * signed(dice))
    }
}

impl Terrains for D3 {
    fn terrain(dice: &mut TestRng, cell: f32, relief: f32) -> Terrain<D3> {
        // Heights that a height field of this range keeps exactly.
        let side = CELLS as u32 + 1;
        let height = |_| (relief * signed(dice) * 1024.0).round() / 1024.0;
        let heights: Vec<f32> = (0..side * side).map(height).collect();
        let vertex =
            |i: u32| Vec3::new((i % side) as f32, heights[i as usize], (i / side) as f32) * cell;
        let vertices: Vec<_> = (0..side * side).map(vertex).collect();
        let corners = (0..side * (side - 1)).filter(|i| i % side != side - 1);
        let halves = |i| [[i, i + side, i + 1], [i + side + 1, i + 1, i + side]];
        let triangles: Vec<_> = corners.flat_map(halves).collect();
        let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let edges = edges.map(|ends| ends.map(vertex)).collect();

        let mesh = |triangles: &[[u32; 3]]| Mesh::new(vertices.clone(), triangles.to_vec());
        let tiles = || triangles.chunks(5).map(mesh);
        let grid = HeightField::new(side, heights.clone(), [cell; 3]);
        let forms = vec![
            ("mesh", vec![Shape::new(mesh(&triangles))]),
            ("tiles", tiles().map(Shape::new).collect()),
            ("compound", vec![Shape::new(Compound::new(tiles().map(Geometry::from)))]),
            ("height field", vec![Shape::new(grid.with_range(-1.0, 65535.0 / 32768.0 - 1.0))]),
        ];
        Terrain { forms, edges }
    }

    fn any_turn(dice: &mut TestRng) -> Rot3 {
        Rot3::from_axis_angle([signed(dice), signed(dice), 1.0], 3.0 * signed(dice))
    }
}

/// Calls `check` with a session, a point on a seam, and a slanted way down to it.
fn at_seams<D: Terrains>(
    version: u32,
    relief: f32,
    mut check: impl FnMut(&str, &Session<D>, D::Vector, D::Vector, D::Vector),
) {
    let dice = &mut seeded(12);
    for (round, cell) in [1.0, 0.37, 2.9, 0.11, 1.0, 13.0].into_iter().enumerate() {
        let Terrain { forms, edges } = D::terrain(dice, cell, relief);
        // The first lies along the axes, where bounds have no thickness.
        let turn = if round == 0 { Default::default() } else { D::any_turn(dice) };
        let far = [0.0, 3.0, 300.0][round % 3];
        let at = D::Vector::from_xyz([(); 3].map(|()| far * signed(dice)));
        for (name, shapes) in forms {
            let mut world = Session::new(Config::default().simulation_version(version)).unwrap();
            let body = shapes.into_iter().fold(Body::fixed(), Body::shape);
            world.spawn(1, body.at(at).rotation(turn)).unwrap();
            for shot in 0..240 {
                let [a, b] = edges[dice.next_u64() as usize % edges.len()];
                let share = if shot % 2 == 0 { 0.0 } else { signed(dice).abs() };
                let slant = if shot % 5 == 0 { 0.0 } else { 0.9 };
                let back = D::Vector::from_xyz([slant * signed(dice), 1.0, slant * signed(dice)]);
                let back = back * [0.7, 6.0, 90.0][shot % 3];
                let target = at + turn.rotate(a + (b - a) * share);
                check(name, &world, target, turn.rotate(back), turn.rotate(xy::<D>(0.0, 1.0)));
            }
        }
    }
}

/// How many rays through seams do not hit there.
fn slipped<D: Terrains>(version: u32) -> Vec<String> {
    let mut slipped = Vec::new();
    at_seams::<D>(version, 0.15, |name, world, target, back, _| {
        let hit = world.raycast(&RaycastRequest::new(target + back, target - back)).unwrap();
        let is_there = |point: D::Vector| (point - target).length() < 3e-3;
        if !hit.is_some_and(|hit| is_there(hit.point) && hit.normal.dot(back) > 0.0) {
            slipped.push(format!("{name} at {target:?} from {back:?}: {hit:?}"));
        }
    });
    slipped
}

fn no_ray_slips<D: Terrains>() {
    let now = slipped::<D>(2);
    assert!(now.is_empty(), "{} slipped, such as {}", now.len(), now[0]);
    assert!(slipped::<D>(1).len() > 20, "the rays should find the gaps of version 1");
}

#[test]
fn no_ray_slips_through_a_corner_in_2d() {
    no_ray_slips::<D2>();
}

#[test]
fn no_ray_slips_through_a_corner_or_edge_in_3d() {
    no_ray_slips::<D3>();
}

fn no_form_slips<D: Terrains>() {
    at_seams::<D>(2, 0.15, |name, world, target, back, _| {
        for radius in [1e-4, 0.02] {
            let request = SweepRequest::new(target + back, target - back, radius);
            let hit = world.sweep(&request).unwrap();
            let is_there = hit.is_some_and(|hit| (hit.point - target).length() < 0.1);
            assert!(is_there, "{name}, radius {radius}, at {target:?} from {back:?}: {hit:?}");
        }
    });
}

#[test]
fn no_small_ball_slips_through_a_seam() {
    no_form_slips::<D2>();
    no_form_slips::<D3>();
}

fn one_sided<D: Terrains>() {
    at_seams::<D>(2, 0.15, |name, world, target, back, _| {
        let ray = |from, to| world.raycast(&RaycastRequest::new(from, to)).unwrap();
        assert_eq!(ray(target + back, target + back * 0.01), None, "{name}: it stops short");
        if name != "segments" {
            assert_eq!(ray(target - back, target + back), None, "{name}: it comes from behind");
        }
    });
}

#[test]
fn a_seam_stops_no_ray_that_ends_short_or_comes_from_behind() {
    one_sided::<D2>();
    one_sided::<D3>();
}

#[test]
fn no_short_ray_slips_between_vast_triangles() {
    let corner = |i: u32| [(i % 5) as f32 * 777.7 - 1555.4, 0.0, (i / 5) as f32 * 777.7 - 1555.4];
    let cells = (0..20).filter(|i| i % 5 != 4);
    let triangles = cells.flat_map(|i| [[i, i + 5, i + 1], [i + 6, i + 1, i + 5]]);
    let mut world = weightless::<D3>();
    let ground = Shape::new(Mesh::new((0..25).map(corner), triangles));
    world.spawn(1, Body::fixed().shape(ground)).unwrap();
    let dice = &mut seeded(3);
    for shot in 0..2000 {
        let target = Vec3::new(1e-4 * signed(dice), 0.0, (shot % 2) as f32 * signed(dice));
        let back = Vec3::new(signed(dice), 1.0, signed(dice));
        let hit = world.raycast(&RaycastRequest::new(target + back, target - back)).unwrap();
        assert_near(hit.expect("a hit").fraction, 0.5, 1e-3);
    }
}

#[test]
fn a_ray_beside_the_border_or_through_a_hole_still_misses() {
    let mut space = Session::<D3>::new(Config::default()).unwrap();
    let grid = HeightField::new(3, [0.0; 6], [1.0; 3]).with_holes([1]);
    space.spawn(1, Body::fixed().shape(Shape::new(grid))).unwrap();
    let mut plane = Session::<D2>::new(Config::default()).unwrap();
    plane.spawn(1, Body::fixed().shape(Shape::chain([[1.0, 0.0], [0.0, 0.0]]))).unwrap();
    for (x, hits) in [(-1e-4, false), (0.0, true), (1.0, true), (1.0001, false)] {
        let hit = space.raycast(&RaycastRequest::new([x, 3.0, 0.5], [x, -1.0, 0.5])).unwrap();
        assert_eq!(hit.map(|hit| hit.fraction), hits.then_some(0.75), "{x}");
        let hit = plane.raycast(&RaycastRequest::new([x, 3.0], [x, -1.0])).unwrap();
        assert_eq!(hit.map(|hit| hit.fraction), hits.then_some(0.75), "{x}");
    }
}

/// The least cosine between the ground's normal and that of a form that lands just beside a seam.
fn worst_normal<D: Terrains>(version: u32) -> (f32, String) {
    let (dice, mut worst) = (&mut seeded(5), (1.0, String::new()));
    let mut all = Vec::new();
    at_seams::<D>(version, 0.0, |name, world, target, back, up| {
        // Near the border a form may really meet an edge.
        let aside = [(); 3].map(|()| 0.004 * signed(dice));
        let near = |offset: [f32; 3]| {
            let point = target + D::Vector::from_xyz(offset);
            world.raycast(&RaycastRequest::new(point + up, point - up)).unwrap().is_some()
        };
        let around = [-0.1, 0.1].map(|d| [[d, 0.0, 0.0], [0.0, d, 0.0], [0.0, 0.0, d]]);
        if !around.into_iter().flatten().all(near) {
            return;
        }
        let geometry = match dice.next_u64() % 3 {
            0 => Shape::<D>::ball(0.01).geometry,
            _ => Shape::cuboid(D::Vector::from_xyz([0.002, 0.01, 0.002])).geometry,
        };
        let start = target + back + D::Vector::from_xyz(aside);
        let request = CastShapeRequest::new(Placed::new(geometry, start), back * -2.0);
        let Some(hit) = world.cast_shape(&request).unwrap() else {
            worst = (-1.0, format!("{name} at {target:?} from {back:?} is missed"));
            return;
        };
        world.cast_shape_all(&request, &mut all).unwrap();
        assert!(version == 1 || (all[0].fraction - hit.fraction).abs() * back.length() < 2e-3);
        for normal in [hit.normal, all[0].normal] {
            if normal.dot(up) < worst.0 {
                worst = (normal.dot(up), format!("{name} at {target:?} from {back:?}: {hit:?}"));
            }
        }
    });
    worst
}

#[test]
fn a_cast_onto_flat_ground_has_its_normal() {
    for (cosine, place) in [worst_normal::<D2>(2), worst_normal::<D3>(2)] {
        assert!(cosine > 0.999, "{cosine}: {place}");
    }
    assert!(worst_normal::<D2>(1).0 < 0.9 && worst_normal::<D3>(1).0 < 0.9);
}

in_both_dimensions! {
    fn a_cast_onto_level_boxes_has_their_normal<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, wall(-1.0, -0.5, 1.0, 0.5)).unwrap();
        world.spawn(2, wall(1.0, -0.5, 1.0, 0.5)).unwrap();
        for i in -60..60 {
            let from = xy::<D>(0.5 + 0.0002 * i as f32, 2.0);
            let form = Placed::new(slab::<D>(0.2, 0.2).geometry, from);
            let hit = world.cast_shape(&CastShapeRequest::new(form, xy::<D>(-0.5, -3.0)));
            assert_near(hit.unwrap().unwrap().normal.to_xyz()[1], 1.0, 1e-4);
        }
    }

    fn a_cast_onto_a_real_edge_keeps_its_leaning_normal<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, wall(-1.0, -0.5, 1.0, 0.5)).unwrap();
        // The ball also touches this lower step, whose normal is not that of the edge.
        world.spawn(2, wall(1.0, -0.599, 1.0, 0.5)).unwrap();
        let request = SweepRequest::new(xy::<D>(0.297, 3.0), xy::<D>(0.297, -1.0), 0.5);
        let mut hits = Vec::new();
        world.sweep_all(&request, &mut hits).unwrap();
        let edge = hits.iter().find(|hit| hit.entity == 1).unwrap();
        assert_near(edge.normal.to_xyz()[0], 0.6, 0.01);
    }
}

#[test]
fn a_box_skims_a_level_mesh_as_far_as_a_wall() {
    let corners = [[0.0, 0.0], [2.0, 0.0], [4.0, 0.0], [4.0, 2.0]];
    let vertices = corners.into_iter().flat_map(|[x, y]| [[x, y, -1.0], [x, y, 1.0]]);
    let triangles = [0, 2, 4].into_iter().flat_map(|i| [[i, i + 1, i + 2], [i + 2, i + 1, i + 3]]);
    let mut world = weightless::<D3>();
    world.spawn(1, Body::fixed().shape(Shape::new(Mesh::new(vertices, triangles)))).unwrap();
    let form = Placed::new(slab::<D3>(0.5, 0.5).geometry, [0.5, 0.503, 0.0]);
    let hit = world.cast_shape(&CastShapeRequest::new(form, [6.0, 0.0, 0.0])).unwrap().unwrap();
    assert_near(hit.fraction, 0.5, 0.002);
    assert_near(hit.normal.x, -1.0, 1e-4);
}
