//! What follows from a vehicle's definition alone: its axes, its steering and its shares.

use super::double;
use crate::math::{DVec2, DVec3};
use crate::model::{Vehicle, Wheel};

pub(super) struct Layout {
    pub(super) definition: Vehicle,
    /// These three are square and of length 1, in the chassis's frame.
    pub(super) forward: DVec3,
    pub(super) up: DVec3,
    pub(super) right: DVec3,
    /// The middle of the wheels that do not steer, which moves straight ahead in a turn.
    pub(super) pivot: DVec3,
    /// The middle of all the wheels.
    middle: DVec3,
    pub(super) mounts: Vec<Mount>,
}

pub(super) struct Mount {
    /// Its parts of the motor's force and of the brakes', which come to 1 over all wheels.
    pub(super) drive: f64,
    pub(super) brake: f64,
    /// The wheel at the other end of its axle.
    pub(super) mirror: Option<usize>,
    /// Its distance to the right of the pivot over its distance ahead.
    skew: f64,
    /// How its share of the weight grows as the centre of mass leaves the middle of the wheels.
    lever: DVec3,
}

fn middle_of<'a>(wheels: impl Iterator<Item = &'a Wheel>) -> Option<DVec3> {
    let add = |(sum, count), wheel: &Wheel| (sum + double(wheel.position), count + 1.0);
    let (sum, count) = wheels.fold((DVec3::ZERO, 0.0), add);
    (count > 0.0).then(|| sum / count)
}

impl Layout {
    /// The definition must have passed its check.
    pub(super) fn new(definition: Vehicle) -> Self {
        let up = double(definition.up).normalized().unwrap_or(DVec3::Y);
        let right = double(definition.forward).cross(up).normalized().unwrap_or(DVec3::X);
        let forward = up.cross(right);
        let wheels = &definition.wheels;
        let middle = middle_of(wheels.iter()).unwrap_or_default();
        let pivot =
            middle_of(wheels.iter().filter(|wheel| wheel.steering == 0.0)).unwrap_or(middle);
        let plan = |wheel: &Wheel, from: DVec3| {
            let offset = double(wheel.position) - from;
            DVec2::new(offset.dot(right), offset.dot(forward))
        };
        let sum = |of: &dyn Fn(&Wheel) -> f64| wheels.iter().map(of).sum::<f64>();

        // The most even shares that balance the chassis are a linear fit. The small term gives
        // wheels in one line an answer too.
        let xx = sum(&|wheel| plan(wheel, middle).x * plan(wheel, middle).x);
        let xy = sum(&|wheel| plan(wheel, middle).x * plan(wheel, middle).y);
        let yy = sum(&|wheel| plan(wheel, middle).y * plan(wheel, middle).y);
        let small = 1e-6 * (xx + yy) + 1e-12;
        let (xx, yy) = (xx + small, yy + small);

        let part = |wheel: &Wheel, of: fn(&Wheel) -> f32| {
            f64::from(of(wheel)) / sum(&|wheel| of(wheel).into()).max(f64::MIN_POSITIVE)
        };
        let mount = |wheel: &Wheel| {
            let (DVec2 { x, y }, from_pivot) = (plan(wheel, middle), plan(wheel, pivot));
            let mirrors =
                |other: &Wheel| (plan(other, middle) - DVec2::new(-x, y)).length() < 0.1 * x.abs();
            Mount {
                drive: part(wheel, |wheel| wheel.drive),
                brake: part(wheel, |wheel| wheel.brake),
                mirror: wheels.iter().position(mirrors),
                skew: if from_pivot.y.abs() < 1e-3 { 0.0 } else { from_pivot.x / from_pivot.y },
                lever: (right * (x * yy - y * xy) + forward * (y * xx - x * xy))
                    / (xx * yy - xy * xy),
            }
        };
        let mounts = wheels.iter().map(mount).collect();
        Self { definition, forward, up, right, pivot, middle, mounts }
    }

    /// The part of the chassis's weight that a wheel bears, given the centre of mass in the
    /// chassis's frame. Springs in these proportions hold it level.
    pub(super) fn share(&self, wheel: usize, center: DVec3) -> f64 {
        let even = 1.0 / self.mounts.len() as f64;
        (even + self.mounts[wheel].lever.dot(center - self.middle)).clamp(0.1 * even, 1.0)
    }

    /// A wheel's angle to the right. The inner one of a pair turns further, so that both go round
    /// one centre: Ackermann's geometry.
    pub(super) fn steering_angle(&self, wheel: usize, steering: f32) -> f64 {
        let angle = f64::from(self.definition.wheels[wheel].steering) * f64::from(steering);
        if angle == 0.0 {
            return 0.0;
        }
        let (sin, cos) = libm::sincos(angle);
        libm::atan2(sin, cos - self.mounts[wheel].skew * sin)
    }
}
