//! A hull that a session will accept, around any points.

use std::collections::BTreeMap;

use boxlock::draw::Figure;
use boxlock::limits::{MAX_HULL_POINTS, MIN_HULL_THICKNESS, MIN_SEGMENT};
use boxlock::{D3, Geometry, Vec3};

use super::Outcome;

pub(super) struct Hull {
    pub(super) geometry: Geometry<D3>,
    pub(super) is_thickened: bool,
}

/// There must be at least one point.
pub(super) fn around(mut points: Vec<Vec3>) -> Outcome<Hull> {
    // Thickening may make eight of each.
    if points.len() > MAX_HULL_POINTS / 8 {
        points = outermost(&points);
    }
    let mut outcome = exact(&points).map(|geometry| Hull { geometry, is_thickened: false });
    for margin in [1.2, 2.0, 4.0] {
        let thick = |geometry| Hull { geometry, is_thickened: true };
        outcome = outcome.or_else(|_| exact(&thickened(&points, margin)).map(thick));
    }
    outcome.map_err(|error| format!("no hull can be made of it: {error}"))
}

/// With only the corners that the engine keeps.
fn exact(points: &[Vec3]) -> boxlock::Result<Geometry<D3>> {
    let corners = Figure::<D3>::of(&Geometry::hull(points.iter().copied()))?.vertices;
    let geometry = Geometry::hull(corners);
    Figure::of(&geometry).map(|_| geometry)
}

pub(super) fn bounds(points: &[Vec3]) -> [Vec3; 2] {
    points.iter().fold([points[0]; 2], |[low, high], &point| [low.min(point), high.max(point)])
}

/// The point that is farthest from the middle, for each of some thousands of directions.
fn outermost(points: &[Vec3]) -> Vec<Vec3> {
    let [low, high] = bounds(points);
    let (middle, size) = (low.lerp(high, 0.5), (high - low).to_xyz());
    let mut farthest = BTreeMap::new();
    for &point in points {
        let offset = (point - middle).to_xyz();
        let offset = Vec3::from([0, 1, 2].map(|axis| offset[axis] / size[axis].max(1e-9)));
        let direction = (offset.normalize() * 18.0).to_xyz().map(|c| c.round() as i8);
        let best = farthest.entry(direction).or_insert((offset.length(), point));
        if offset.length() > best.0 {
            *best = (offset.length(), point);
        }
    }
    farthest.into_values().map(|(_, point)| point).collect()
}

/// Spreads the points across each direction in which they are too thin, and no other.
fn thickened(points: &[Vec3], margin: f32) -> Vec<Vec3> {
    let farthest = |measure: &dyn Fn(Vec3) -> f32| {
        points
            .iter()
            .copied()
            .max_by(|a, b| measure(*a).total_cmp(&measure(*b)))
            .unwrap_or_default()
    };
    let start = farthest(&|point| point.distance(points[0]));
    let length = farthest(&|point| point.distance(start)) - start;
    let along = length.try_normalize().unwrap_or(Vec3::X);
    let side = farthest(&|point| (point - start).reject_from(along).length()) - start;
    let normal = along.cross(side).try_normalize().unwrap_or(along.any_perpendicular());

    // A session also wants 0.1% of the hull's distance from the body's origin.
    let reach = farthest(&Vec3::length).length();
    let least = margin * (MIN_HULL_THICKNESS * length.length()).max(MIN_SEGMENT).max(1e-3 * reach);
    let mut spread = points.to_vec();
    for axis in [normal, normal.cross(along), along] {
        let ends = [1.0, -1.0].map(|sign| farthest(&|point| sign * axis.dot(point)));
        let lack = least - axis.dot(ends[0] - ends[1]);
        if lack > 0.0 {
            let shift = axis * (0.5 * lack);
            spread = spread.into_iter().flat_map(|point| [point - shift, point + shift]).collect();
        }
    }
    spread
}
