//! Convex forms as queries take them: points around an origin, and a rounding.

use std::f32::consts::TAU;
use std::mem::MaybeUninit;

use super::sys;
use crate::math::{Dimension, Rotation, Vector, Widen, unit};
use crate::model::check::convex_points_limit;
use crate::model::{Geometry, Placed};

/// Lives on the stack, so that a query allocates nothing.
pub(crate) struct Convex<D: Dimension> {
    /// The first `count` are set. The rest are not worth clearing on every query.
    points: [MaybeUninit<[f32; 3]>; convex_points_limit(3)],
    count: usize,
    pub(crate) radius: f32,
    pub(crate) origin: D::Vector,
}

impl<D: Dimension> Convex<D> {
    /// The hull of points that are relative to `origin`. No points at all make a ray.
    #[inline]
    pub(crate) fn new(
        origin: D::Vector,
        points: impl IntoIterator<Item = D::Vector>,
        radius: f32,
    ) -> Self {
        let mut convex =
            Self { points: [const { MaybeUninit::uninit() }; _], count: 0, radius, origin };
        for (slot, point) in convex.points[..convex_points_limit(D::N)].iter_mut().zip(points) {
            slot.write(point.widen());
            convex.count += 1;
        }
        convex
    }

    /// The axis-aligned box between two opposite corners.
    #[inline]
    pub(crate) fn between(a: D::Vector, b: D::Vector) -> Self {
        Self::new(Default::default(), corners::<D>(a, b), 0.0)
    }

    /// `placed` must have passed its check.
    pub(crate) fn of(placed: &Placed<D>) -> Self {
        let turn = unit(placed.rotation);
        let hull = |points: &mut dyn Iterator<Item = D::Vector>, radius| {
            Self::new(placed.position, points.map(|point| turn.rotate(point)), radius)
        };
        match placed.geometry {
            Geometry::Ball { radius, center } => hull(&mut [center].into_iter(), radius),
            Geometry::Capsule { a, b, radius } => hull(&mut [a, b].into_iter(), radius),
            Geometry::Segment { a, b } => hull(&mut [a, b].into_iter(), 0.0),
            Geometry::Hull { ref points, radius } => hull(&mut points.iter().copied(), radius),
            Geometry::Box { half_extents, center, rotation, radius } => {
                let (local, rotation) = (corners::<D>(-half_extents, half_extents), unit(rotation));
                hull(&mut local.map(|corner| rotation.rotate(corner) + center), radius)
            }
            Geometry::Cylinder { half_height, radius, center, rotation, sides } => {
                let local = (0..2 * sides).map(|index| {
                    let (sin, cos) = libm::sincosf(TAU * (index / 2) as f32 / sides as f32);
                    let y = if index % 2 == 0 { -half_height } else { half_height };
                    Vector::from_xyz([radius * cos, y, radius * sin])
                });
                let rotation = unit(rotation);
                hull(&mut local.map(|corner| rotation.rotate(corner) + center), 0.0)
            }
            _ => unreachable!("the check refuses what is not convex"),
        }
    }

    /// The record borrows this form.
    #[inline]
    pub(super) fn record(&self) -> sys::bl_convex {
        let (points, origin) = (self.points.as_ptr().cast(), self.origin.widen());
        sys::bl_convex { points, count: self.count as i32, radius: self.radius, origin }
    }
}

#[inline]
fn corners<D: Dimension>(a: D::Vector, b: D::Vector) -> impl Iterator<Item = D::Vector> {
    let ends = [a.to_xyz(), b.to_xyz()];
    (0..1 << D::N).map(move |bits: usize| {
        Vector::from_xyz([0, 1, 2].map(|axis| ends[bits >> axis & 1][axis]))
    })
}
