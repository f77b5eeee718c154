//! Vertices for the forms that have curves: all points within a radius of a core.

use std::array;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::Figure;
use crate::math::{DVec2, Dimension, Rot2, Vec2, Vec3, Vector};

/// Sides of a circle in 2D.
const SIDES: usize = 48;
/// The same in 3D, where the cost is their square.
const AROUND: u32 = 24;

static CIRCLE: LazyLock<[Vec2; SIDES]> = LazyLock::new(|| {
    let points = array::from_fn(|index| DVec2::from_turns(index as f64 / SIDES as f64));
    points.map(|DVec2 { x, y }| Vec2::new(x as f32, y as f32))
});

/// The direction that is so many 3D steps from x.
fn direction(steps: u32) -> Vec2 {
    CIRCLE[steps as usize * SIDES / AROUND as usize]
}

impl<D: Dimension> Figure<D> {
    /// `core` is a point, a capsule's segment or a counter-clockwise polygon of the plane.
    pub(super) fn rounded_polygon(&mut self, core: &[[f32; 3]], radius: f32) {
        let corner = |index: usize| Vec2::from_xyz(core[index % core.len()]);
        let first = self.vertices.len() as u32;
        let mut add = |point: Vec2| _ = self.vertex(Vector::from_xyz(point.to_xyz()));
        if core.len() == 1 {
            CIRCLE.iter().for_each(|&outward| add(corner(0) + outward * radius));
        } else if radius == 0.0 {
            (0..core.len()).map(corner).for_each(add);
        } else {
            let outward = |side: usize| (corner(side) - corner(side + 1)).perp().normalize();
            for index in 1..=core.len() {
                let (from, to) = (outward(index - 1), outward(index));
                let angle = from.angle_between(to);
                let sides = (angle / TAU * SIDES as f32).round().max(1.0);
                for step in 0..=sides as u32 {
                    let turn = Rot2::from_angle(angle * step as f32 / sides);
                    add(corner(index) + turn.rotate(from) * radius);
                }
            }
        }
        let last = self.vertices.len() as u32 - 1;
        self.lines.extend((first..last).map(|index| [index, index + 1]));
        self.lines.push([last, first]);
        self.triangles.extend((first + 1..last).map(|index| [first, index, index + 1]));
        if let [center] = core {
            let center = self.vertex(Vector::from_xyz(*center));
            self.lines.push([first, center]);
        }
    }

    /// `core` is a point or a segment of space.
    pub(super) fn capsule(&mut self, core: &[[f32; 3]], radius: f32) {
        const QUARTER: u32 = AROUND / 4;
        let [a, b] = [core[0], core[core.len() - 1]].map(Vec3::from);
        let axis = (b - a).try_normalize().unwrap_or(Vec3::Y);
        let across = axis.any_perpendicular();
        let mut add = |point: Vec3| self.vertex(Vector::from_xyz(point.into()));
        let poles = [add(a - axis * radius), add(b + axis * radius)];

        // Rings from one pole to the other. A capsule has an equator about each end.
        let extra = core.len() as u32 - 1;
        let lower = (1..=QUARTER).map(|steps| (a, steps));
        for (center, steps) in lower.chain((QUARTER + 1 - extra..2 * QUARTER).map(|it| (b, it))) {
            let Vec2 { x: down, y: out } = direction(steps);
            for Vec2 { x, y } in (0..AROUND).map(direction) {
                add(center + ((across * x + axis.cross(across) * y) * out - axis * down) * radius);
            }
        }

        let top = 2 * QUARTER + extra;
        let at = |row: u32, column: u32| match row {
            0 => poles[0],
            _ if row == top => poles[1],
            _ => poles[1] + 1 + (row - 1) * AROUND + column % AROUND,
        };
        for (row, column) in (0..top).flat_map(|row| (0..AROUND).map(move |it| (row, it))) {
            let [here, next] = [at(row, column), at(row, column + 1)];
            let [above, beyond] = [at(row + 1, column), at(row + 1, column + 1)];
            self.triangles.extend((here != next).then_some([here, next, beyond]));
            self.triangles.extend((above != beyond).then_some([here, beyond, above]));
            self.lines.extend((column % QUARTER == 0).then_some([here, above]));
            self.lines.extend((QUARTER..=QUARTER + extra).contains(&row).then_some([here, next]));
        }
    }
}
