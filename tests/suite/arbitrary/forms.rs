//! Arbitrary geometry, with a bent for what is nearly degenerate.

use std::f32::consts::TAU;

use boxlock::limits::{MAX_CYLINDER_SIDES, MAX_LENGTH, MAX_SPAN};
use boxlock::math::Vector;
use boxlock::{Compound, D2, D3, Geometry, HeightField, Mesh, Vec2, Vec3};

use super::dice::{Dice, Space};

pub(super) fn any<D: Space>(dice: &mut Dice) -> Geometry<D> {
    if dice.invalid() {
        return Geometry::Mesh(mesh(dice));
    }
    if dice.one_in(3) { D::own_form(dice) } else { convex(dice) }
}

fn convex<D: Space>(dice: &mut Dice) -> Geometry<D> {
    let form = match dice.below(4) {
        0 => Geometry::ball(dice.size()),
        1 => Geometry::cuboid(D::Vector::from_xyz([(); 3].map(|()| dice.size()))),
        2 => capsule(dice),
        _ => Geometry::hull(cloud::<D>(dice)),
    };
    form.placed(dice.pose())
}

pub(super) fn capsule<D: Space>(dice: &mut Dice) -> Geometry<D> {
    let reach = dice.pick(&[1.0, 1.0, 1.0, 0.004]);
    let [a, b]: [D::Vector; 2] = [(); 2].map(|()| dice.vector(reach, MAX_LENGTH));
    Geometry::capsule(a, b, dice.size())
}

/// Points of one of the families that trouble a hull builder, squashed and jittered.
fn cloud<D: Space>(dice: &mut Dice) -> Vec<D::Vector> {
    let count = if D::N == 2 { dice.count(3, 8, 20) } else { dice.count(4, 60, 400) };
    let (family, ring) = (dice.below(6), 3 + dice.below(30));
    let size = dice.size();
    let squash = [(); 3].map(|()| if dice.one_in(3) { dice.magnitude(0.008, 1.0) } else { 1.0 });
    let jitter = if dice.one_in(2) { dice.magnitude(1e-8, 1e-2) } else { 0.0 };
    let point = |index: usize| {
        let inside = Vec3::from([(); 3].map(|()| dice.between(-1.0, 1.0)));
        let (sin, cos) = libm::sincosf(TAU * (index % ring) as f32 / ring as f32);
        let point: [f32; 3] = match family {
            0 => inside.into(),
            1 => (inside * (1.0 / inside.length())).into(),
            2 => inside.to_xyz().map(f32::round),
            3 => [cos, sin, (index / ring % 2) as f32],
            4 => {
                if index == 0 {
                    [0.0, 0.0, 1.0]
                } else {
                    [cos, sin, 0.0]
                }
            }
            _ => [inside.x, inside.y.signum(), inside.z.signum()],
        };
        let place = |axis: usize| point[axis] * squash[axis] + jitter * dice.between(-1.0, 1.0);
        D::Vector::from_xyz([0, 1, 2].map(place)) * size
    };
    (0..count).map(point).collect()
}

pub(super) fn planar(dice: &mut Dice) -> Geometry<D2> {
    match dice.below(5) {
        0 => Geometry::segment(dice.point::<Vec2>(), dice.point::<Vec2>()),
        1 => Geometry::rounded_cuboid([dice.size(), dice.size()], dice.size()),
        2 => Geometry::rounded_hull(cloud::<D2>(dice), dice.size()),
        kind => {
            let count = dice.count(3, 8, 300);
            let mut at = dice.point::<Vec2>();
            let points = dice.list(count, |dice| {
                let length = if dice.one_in(20) { dice.size() } else { 1.0 };
                let (sin, cos) = libm::sincosf(dice.below(8) as f32 * TAU / 8.0);
                at += Vec2::new(cos, sin) * length;
                at
            });
            let segments = count.saturating_sub(usize::from(kind == 3));
            Geometry::chain_with_materials(points, kind != 3, material_indices(dice, segments))
        }
    }
}

pub(super) fn spatial(dice: &mut Dice) -> Geometry<D3> {
    match dice.below(4) {
        0 => cylinder(dice),
        1 => {
            let mesh = if dice.one_in(3) { mesh(dice).welded() } else { mesh(dice) };
            let indices = material_indices(dice, mesh.triangles().len());
            mesh.with_materials(indices).into()
        }
        2 => height_field(dice).into(),
        _ => {
            let (count, shared) = (dice.count(1, 5, 40), mesh(dice));
            let child = |dice: &mut Dice| match dice.below(8) {
                _ if dice.invalid() => height_field(dice).into(),
                0 => shared.clone().into(),
                1 => Geometry::from(mesh(dice)).placed(dice.pose()),
                2 => cylinder(dice),
                _ => convex(dice),
            };
            Compound::new(dice.list(count, child)).into()
        }
    }
}

fn cylinder(dice: &mut Dice) -> Geometry<D3> {
    let (size, ratio) =
        (dice.size(), if dice.extreme() { 0.010_001 } else { dice.between(0.2, 1.0) });
    let (half_height, radius) = dice.pick(&[(size, size * ratio), (size * ratio, size)]);
    let most = MAX_CYLINDER_SIDES as usize;
    Geometry::prism(half_height, radius, dice.count(3, most, most) as u32).placed(dice.pose())
}

/// A sheet, or triangles between any vertices: repeated, crossing and without area.
fn mesh(dice: &mut Dice) -> Mesh {
    if dice.one_in(2) {
        let (side, cell, bump) = (dice.count(2, 6, 40) as u32, dice.size(), dice.pick(&[0.0, 0.3]));
        let vertex = |index: u32| {
            let [x, z] = [index % side, index / side].map(|at| at as f32 - side as f32 / 2.0);
            Vec3::new(x, dice.between(0.0, bump), z) * cell
        };
        let cells = (0..side * side).filter(|at| at % side + 1 < side && at / side + 1 < side);
        let halves = |at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]];
        return Mesh::new((0..side * side).map(vertex), cells.flat_map(halves));
    }
    let (vertices, triangles) = (dice.count(3, 12, 30), dice.count(1, 20, 600));
    let bound = vertices.max(1) + usize::from(dice.invalid());
    Mesh::new(
        dice.list(vertices, |dice| dice.vector::<Vec3>(3.0, MAX_SPAN)),
        dice.list(triangles, |dice| [(); 3].map(|()| dice.below(bound) as u32)),
    )
}

fn height_field(dice: &mut Dice) -> HeightField {
    let [columns, rows] = [(); 2].map(|()| dice.count(2, 8, 40));
    let (level, bump) = (dice.signed(1.0, MAX_SPAN), dice.number(0.0, 1.0, MAX_SPAN));
    let count = columns * rows + usize::from(dice.invalid());
    let heights = dice.list(count, |dice| level + dice.between(0.0, bump));
    let cells = (columns.max(2) - 1) * (rows.max(2) - 1) + usize::from(dice.invalid());
    let count = dice.count(0, 2, 60);
    let holes = dice.list(count, |dice| dice.below(cells) as u32);
    let grid = HeightField::new(columns as u32, heights, [(); 3].map(|()| dice.size()));
    let grid = grid.with_holes(holes).with_materials(material_indices(dice, cells));
    let [below, above] = [(); 2].map(|()| dice.number(0.0, 5.0, MAX_SPAN));
    if dice.one_in(3) { grid.with_range(level - below, level + bump + above) } else { grid }
}

/// How many extra materials a shape needs for any valid indices.
pub(super) const EXTRA_MATERIALS: usize = 3;

fn material_indices(dice: &mut Dice, parts: usize) -> Vec<u8> {
    let count = if dice.one_in(2) { 0 } else { parts + usize::from(dice.invalid()) };
    let bound = if dice.invalid() { 256 } else { EXTRA_MATERIALS + 1 };
    dice.list(count, |dice| dice.below(bound) as u8)
}
