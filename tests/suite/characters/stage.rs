//! One side view as each kind of ground, with each kind of character on it.

use std::any::Any;

use boxlock::math::Vector;
use boxlock::*;

use super::{HERO, hero};
use crate::common::*;

/// Points from left to right.
pub(super) type Profile<'a> = &'a [[f32; 2]];

/// The grounds that are a sheet with one side.
pub(super) fn sheets<D: Dimension>(profile: Profile<'_>) -> Vec<(&'static str, Body<D>)> {
    let both: [Box<dyn Any>; 2] = [Box::new(chains(profile)), Box::new(meshes(profile))];
    *both.into_iter().find_map(|sheets| sheets.downcast().ok()).unwrap()
}

/// Both are 0.6 m wide and 1.8 m tall, with their origin at their feet.
pub(super) fn figures<D: Dimension>() -> Vec<(&'static str, Shape<D>)> {
    let block = Geometry::cuboid(xy::<D>(0.3, 0.9)).placed(Pose::at(xy::<D>(0.0, 0.9)));
    let both = [("capsule", hero(0.0, 0.0).shapes.remove(0)), ("box", Shape::new(block))];
    both.into_iter().take(4 - D::N).collect()
}

fn chains(profile: Profile<'_>) -> Vec<(&'static str, Body<D2>)> {
    let chain =
        |points: Profile<'_>| Body::fixed().shape(Shape::chain(points.iter().rev().copied()));
    vec![("chain", chain(profile)), ("fine chain", chain(&divided(profile)))]
}

fn meshes(profile: Profile<'_>) -> Vec<(&'static str, Body<D3>)> {
    let mesh = |points: Profile<'_>, rows: &[f32]| {
        let vertices = points.iter().flat_map(|&[x, y]| rows.iter().map(move |&z| [x, y, z]));
        let n = rows.len() as u32;
        let cells = (0..n * (points.len() as u32 - 1)).filter(|at| at % n != n - 1);
        let triangles = cells.flat_map(|at| [[at, at + 1, at + n], [at + n, at + 1, at + n + 1]]);
        Body::fixed().shape(Shape::new(Mesh::new(vertices, triangles)))
    };
    let rows = [-9.0, -0.25, -0.15, -0.05, 0.05, 0.15, 0.25, 9.0];
    let (first, last) = (profile[0][0], profile[profile.len() - 1][0]);
    let columns = ((last - first) / 0.04).round() as u32 + 1;
    let row = (0..columns).map(|column| height(profile, first + 0.04 * column as f32));
    let grid = HeightField::new(columns, row.cycle().take(4 * columns as usize), [0.04, 1.0, 6.0]);
    vec![
        ("mesh", mesh(profile, &[-9.0, 9.0])),
        ("fine mesh", mesh(&divided(profile), &rows)),
        ("height field", Body::fixed().at([first, 0.0, -8.0]).shape(Shape::new(grid))),
    ]
}

/// With a point about every 10 cm.
fn divided(profile: Profile<'_>) -> Vec<[f32; 2]> {
    let points = profile.windows(2).flat_map(|ends| {
        let [a, b] = [ends[0], ends[1]].map(Vec2::from);
        let parts = (a.distance(b) / 0.1).ceil();
        (0..parts as u32).map(move |part| a.lerp(b, part as f32 / parts).into())
    });
    points.chain(profile.last().copied()).collect()
}

pub(super) fn height(profile: Profile<'_>, x: f32) -> f32 {
    let span = profile.windows(2).find(|ends| x < ends[1][0]);
    span.map_or(profile[profile.len() - 1][1], |ends| {
        let [[x0, y0], [x1, y1]] = [ends[0], ends[1]];
        y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    })
}

/// A solid block under each span.
fn blocks<D: Dimension>(profile: Profile<'_>) -> Body<D> {
    let spans = profile.windows(2).filter(|ends| ends[0][0] < ends[1][0]);
    spans.fold(Body::fixed(), |body, ends| {
        let floor = -3.0;
        let side = [ends[0], ends[1], [ends[0][0], floor], [ends[1][0], floor]];
        let corners = side.iter().flat_map(|&[x, y]| [[x, y, -4.0], [x, y, 4.0]]);
        body.shape(Shape::hull(corners.map(D::Vector::from_xyz)))
    })
}

/// Calls `test` with each figure standing at `x` on each kind of ground, and with their names.
pub(super) fn on_every_ground<D: Dimension>(
    profile: Profile<'_>,
    x: f32,
    mut test: impl FnMut(&mut Session<D>, &str),
) {
    for (ground_name, ground) in sheets(profile).into_iter().chain([("blocks", blocks(profile))]) {
        for (figure_name, figure) in figures() {
            let mut world = Session::new(Config::default()).unwrap();
            world.spawn(GROUND, ground.clone()).unwrap();
            let above = xy::<D>(x, height(profile, x) + 2.0);
            world.spawn(HERO, Body::kinematic().at(above).shape(figure)).unwrap();
            let name = format!("a {figure_name} on {ground_name}");
            let landed = world.move_character(HERO, CharacterMove::new(xy::<D>(0.0, -5.0)));
            assert!(landed.unwrap().grounded, "{name}");
            test(&mut world, &name);
        }
    }
}

pub(super) const FLAT: Profile<'_> = &[[-6.0, 0.0], [6.0, 0.0]];

/// A move of one tick at a speed, with a little gravity.
pub(super) fn at_speed<D: Dimension>(speed: f32) -> CharacterMove<D> {
    CharacterMove::new(xy::<D>(speed * DT, -0.003))
}

/// Moves and steps, and gives what each move came to.
pub(super) fn play<D: Dimension>(
    world: &mut Session<D>,
    motion: CharacterMove<D>,
    ticks: u32,
) -> Vec<CharacterState<D>> {
    let tick = |_| {
        let state = world.move_character(HERO, motion).unwrap();
        world.step().unwrap();
        state
    };
    (0..ticks).map(tick).collect()
}

#[track_caller]
pub(super) fn assert_at<D: Dimension>(
    world: &Session<D>,
    [x, y]: [f32; 2],
    within: f32,
    name: &str,
) {
    let found = position(world, HERO);
    let is_near = (found[0] - x).abs() <= within && (found[1] - y).abs() <= within;
    assert!(is_near, "{name}: {found:?} is not ({x}, {y}) ± {within}");
}
