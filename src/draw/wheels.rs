//! Vertices for a vehicle's wheel.

use super::Figure;
use crate::math::{D3, DVec2, Dimension, Pose, Vec3, Vector};
use crate::model::{Vehicle, Wheel};

const SIDES: u32 = 24;

impl<D: Dimension> Figure<D> {
    /// A drum, with a spoke on each face that shows its turning.
    pub(super) fn wheel(&mut self, vehicle: &Vehicle, wheel: &Wheel, pose: Pose<D3>) {
        let axle = vehicle.forward.normalize().cross(vehicle.up.normalize()).normalize();
        let up = vehicle.up.normalize();
        let first = self.vertices.len() as u32;
        let mut add = |point: Vec3| self.vertex(Vector::from_xyz(pose.point(point).into()));
        let faces = [-0.5, 0.5].map(|side| axle * (side * wheel.width));
        for side in 0..SIDES {
            let DVec2 { x, y } = DVec2::from_turns(f64::from(side) / f64::from(SIDES));
            let outward = (up * x as f32 + axle.cross(up) * y as f32) * wheel.radius;
            faces.iter().for_each(|&face| _ = add(face + outward));
        }
        let [left_hub, right_hub] = faces.map(add);
        self.lines.extend([[left_hub, first], [right_hub, first + 1]]);
        for side in 0..SIDES {
            let [left, next] = [side, (side + 1) % SIDES].map(|side| first + 2 * side);
            let (right, next_right) = (left + 1, next + 1);
            self.lines.extend([[left, next], [right, next_right]]);
            self.triangles.extend([[left, next, next_right], [left, next_right, right]]);
            self.triangles.extend([[left_hub, next, left], [right_hub, right, next_right]]);
        }
    }
}
