//! Chooses which of a hull's points the engine is given.
//!
//! The engines build the hull themselves, but Box2D takes at most 8 points, and Box3D crashes or
//! hangs on more than 44, on a thin cloud, or on points that are nearly the same.

use super::check::{Checked, Fault};
use super::limits::{
    MAX_HULL_CORNERS, MAX_POLYGON_CORNERS, MIN_HULL_DETAIL, MIN_HULL_THICKNESS, MIN_SEGMENT,
};
use crate::math::{DVec3, Dimension, Vector};

/// The points to build the hull from: those given if the engine can take them, or else its corners.
pub(crate) fn corners<D: Dimension>(points: &[D::Vector]) -> Checked<Vec<D::Vector>> {
    let cloud: Vec<DVec3> = points.iter().map(|p| p.to_xyz().map(f64::from).into()).collect();
    let chosen = match D::N {
        2 => Some(polygon(&cloud)?).filter(|_| cloud.len() > MAX_POLYGON_CORNERS),
        _ => polyhedron(&cloud)?,
    };
    Ok(chosen.map_or_else(|| points.to_vec(), |chosen| chosen.iter().map(|&i| points[i]).collect()))
}

/// The first point with the highest score, and that score.
fn best(cloud: &[DVec3], score: impl Fn(DVec3) -> f64) -> (usize, f64) {
    let scores = cloud.iter().map(|&point| score(point)).enumerate();
    scores.fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

/// Two corners that are far apart, and the distance between them.
fn span(cloud: &[DVec3]) -> (usize, usize, f64) {
    let (a, _) = best(cloud, |p| (p - cloud[0]).length());
    let (b, extent) = best(cloud, |p| (p - cloud[a]).length());
    (a, b, extent)
}

/// Grows a polygon corner by corner until no point is outside it.
fn polygon(cloud: &[DVec3]) -> Checked<Vec<usize>> {
    /// Box2D treats a corner this close to an edge as part of the edge.
    const FLAT: f64 = 2.0 * MIN_SEGMENT as f64;

    let (a, b, _) = span(cloud);
    let mut ring = vec![a, b];
    let mut edge = 0;
    while edge < ring.len() {
        let from = cloud[ring[edge]];
        let along = cloud[ring[(edge + 1) % ring.len()]] - from;
        let outward = |p: DVec3| (p - from).cross(along).z / along.length();
        let (_, distance) = best(cloud, outward);
        if distance < FLAT {
            edge += 1;
            continue;
        }
        if ring.len() == MAX_POLYGON_CORNERS {
            let reason = format!("have more than {MAX_POLYGON_CORNERS} corners, the limit in 2D");
            return Err(Fault::new("points", reason));
        }
        // Of the points on a side parallel to this edge, only the outermost is a corner.
        let on_side = |p: DVec3| outward(p) >= distance * (1.0 - 1e-6);
        let (corner, _) = best(cloud, |p| if on_side(p) { along.dot(p) } else { f64::MIN });
        ring.insert(edge + 1, corner);
    }
    Ok(ring)
}

struct Face {
    corners: [usize; 3],
    normal: DVec3,
    offset: f64,
}

impl Face {
    fn new(cloud: &[DVec3], corners: [usize; 3]) -> Self {
        let [a, b, c] = corners.map(|index| cloud[index]);
        let normal = (b - a).cross(c - a);
        let normal = normal * (1.0 / normal.length());
        Self { corners, normal, offset: normal.dot(a) }
    }

    fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    fn edges(&self) -> [(usize, usize); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}

/// Grows a polyhedron by the point farthest outside it, until none is or the corners run out.
/// Gives the corners, or `None` if the cloud will do as it is.
fn polyhedron(cloud: &[DVec3]) -> Checked<Option<Vec<usize>>> {
    let (a, b, extent) = span(cloud);
    let axis = cloud[b] - cloud[a];
    let (c, _) = best(cloud, |p| (p - cloud[a]).cross(axis).length());
    let base = Face::new(cloud, [a, b, c]);
    let (d, height) = best(cloud, |p| base.height(p).abs());
    // A cloud with no area has no normal, and so no height either.
    check_thickness(cloud, 2.0 * height, extent)?;

    let (b, c) = if base.height(cloud[d]) > 0.0 { (c, b) } else { (b, c) };
    let sides = [[a, b, c], [a, d, b], [b, d, c], [c, d, a]];
    let mut faces: Vec<Face> = sides.map(|corners| Face::new(cloud, corners)).into();
    let mut chosen = vec![a, b, c, d];
    let tolerance = f64::from(MIN_HULL_DETAIL) * extent;
    let outside =
        |faces: &[Face], p| faces.iter().map(|face| face.height(p)).fold(f64::MIN, f64::max);
    while chosen.len() < MAX_HULL_CORNERS {
        let (apex, height) = best(cloud, |p| outside(&faces, p));
        if height <= tolerance {
            break;
        }
        let lit: Vec<Face> =
            faces.extract_if(.., |face| face.height(cloud[apex]) > 1e-9 * extent).collect();
        let edges: Vec<_> = lit.iter().flat_map(Face::edges).collect();
        let horizon = edges.iter().filter(|(from, to)| !edges.contains(&(*to, *from)));
        faces.extend(horizon.map(|&(from, to)| Face::new(cloud, [from, to, apex])));
        chosen.push(apex);
    }

    let depth = |face: &Face| chosen.iter().map(|&i| -face.height(cloud[i])).fold(0.0, f64::max);
    check_thickness(cloud, faces.iter().map(depth).fold(f64::MAX, f64::min), extent)?;

    let same = |p: DVec3, q: DVec3| (p - q).length() == 0.0;
    let is_clear = |&p: &DVec3| {
        (chosen.iter().any(|&i| same(p, cloud[i])) || outside(&faces, p) < -tolerance)
            && cloud.iter().all(|&q| same(p, q) || (p - q).length() > tolerance)
    };
    let will_do = cloud.len() <= MAX_HULL_CORNERS && cloud.iter().all(is_clear);
    Ok((!will_do).then_some(chosen))
}

fn check_thickness(cloud: &[DVec3], thickness: f64, extent: f64) -> Checked {
    let (_, reach) = best(cloud, DVec3::length);
    let reason = if thickness < f64::from(MIN_HULL_THICKNESS) * extent {
        "are flat: a hull must be at least 1% as thick as it is long"
    } else if thickness < f64::from(MIN_SEGMENT) {
        "make a hull under 0.005 thick"
    } else if thickness < 1e-3 * reach {
        "make a hull thinner than 0.1% of its distance from the body's origin"
    } else {
        return Ok(());
    };
    Err(Fault::new("points", reason))
}
