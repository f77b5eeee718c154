//! Where a wheel meets the ground.

use super::layout::Layout;
use super::rigid::Rigid;
use super::{double, single_vector};
use crate::engine::{Convex, Ground, World};
use crate::math::{DFrame3, DVec3, Dimension};
use crate::model::limits::MAX_LENGTH;
use crate::model::{Filter, Wheel};

/// The sines of 0°, 15° and so on to 90°, for the outline of a tyre.
const SINES: [f64; 7] = [0.0, 0.2588, 0.5, 0.7072, 0.866, 0.9659, 1.0];

/// A wheel at the top of its travel, in the world.
pub(super) struct Strut<'a> {
    pub(super) wheel: &'a Wheel,
    top: DVec3,
    pub(super) up: DVec3,
    /// Toward the right.
    pub(super) axle: DVec3,
}

impl<'a> Strut<'a> {
    pub(super) fn new(layout: &'a Layout, index: usize, steering: f32, chassis: DFrame3) -> Self {
        let wheel = &layout.definition.wheels[index];
        let (sin, cos) = libm::sincos(layout.steering_angle(index, steering));
        Self {
            wheel,
            top: chassis.point(double(wheel.position)),
            up: chassis.rotation * layout.up,
            axle: chassis.rotation * (layout.right * cos - layout.forward * sin),
        }
    }

    /// A tyre is a disc with a rounding: their two radii.
    fn radii(&self) -> [f64; 2] {
        let rounding = f64::from(self.wheel.radius.min(0.5 * self.wheel.width));
        [f64::from(self.wheel.radius) - rounding, rounding]
    }

    /// The cast starts a radius higher, so that it finds ground which the wheel has sunk into.
    pub(super) fn cast<D: Dimension>(
        &self,
        world: &World<D>,
        chassis: &Rigid,
        filter: Filter,
    ) -> Option<Ground> {
        // As for any query. A NaN is not in the range either.
        (0.0..=f64::from(MAX_LENGTH)).contains(&self.top.length()).then_some(())?;
        let ([disc, rounding], ahead) = (self.radii(), self.up.cross(self.axle));
        let outline = (-6..=6_i8).map(|step| {
            let index = usize::from(step.unsigned_abs());
            let along = SINES[index] * f64::from(step.signum());
            single_vector((ahead * along - self.up * SINES[6 - index]) * disc)
        });
        let radius = disc + rounding;
        let tyre =
            Convex::new(single_vector(self.top + self.up * radius), outline, rounding as f32);
        let path = [self.top, self.up * -(radius + f64::from(self.wheel.travel))];
        world.wheel_cast(chassis.key, filter, &tyre, path.map(single_vector))
    }

    /// How far the wheel hangs when it rests on a plane, and where they touch. This is free of the
    /// cast's tolerance, and of the corners of its outline.
    pub(super) fn rest_on(&self, point: DVec3, normal: DVec3) -> (f64, DVec3) {
        let [disc, rounding] = self.radii();
        let in_plane = (normal - self.axle * normal.dot(self.axle)).normalized().unwrap_or(self.up);
        let lowest = self.top - in_plane * disc - normal * rounding;
        let extension = (lowest - point).dot(normal) / normal.dot(self.up).max(0.1);
        (extension, lowest - self.up * extension)
    }
}
