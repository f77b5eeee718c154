//! The library's figures as the text of a page. `page/figures.js` reads them back.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use boxlock::draw::Figure;
use boxlock::math::Vector;
use boxlock::{Dimension, Vec3};

use super::track::varint;

/// Triangles that meet at less than this angle, in radians, have no edge drawn between them.
const CREASE: f32 = 0.3;

/// Each number is stored as its difference from the one `stride` before it, and a run of equal
/// differences once. That makes the rows of a grid cost almost nothing.
fn pack(numbers: impl Iterator<Item = i64>, stride: usize) -> String {
    let numbers: Vec<i64> = numbers.collect();
    let before = std::iter::repeat_n(&0, stride).chain(&numbers);
    let steps: Vec<i64> = numbers.iter().zip(before).map(|(now, before)| now - before).collect();
    let mut bytes = Vec::new();
    for run in steps.chunk_by(|a, b| a == b) {
        let flags = u64::from(run[0] < 0) << 1 | u64::from(run.len() > 1);
        varint(&mut bytes, run[0].unsigned_abs() << 2 | flags);
        if run.len() > 1 {
            varint(&mut bytes, run.len() as u64);
        }
    }
    BASE64_STANDARD.encode(bytes)
}

/// For each axis, a power of two, and the vertices as multiples of it. They are as precise as a
/// float of the largest.
pub(super) fn vertices<D: Dimension>(figure: &Figure<D>) -> Vec<(i32, String)> {
    let axis = |axis: usize| {
        let along = || figure.vertices.iter().map(|vertex| vertex.to_xyz()[axis]);
        let power = libm::frexpf(along().fold(1e-3, |most, c| c.abs().max(most))).1 - 24;
        (power, pack(along().map(|c| libm::ldexpf(c, -power).round() as i64), 1))
    };
    (0..D::N).map(axis).collect()
}

/// Its lines and its triangles. All boxes have the same, as do many other forms.
pub(super) fn indices<D: Dimension>(figure: &Figure<D>) -> [String; 2] {
    [(figure.lines.as_flattened(), 2), (figure.triangles.as_flattened(), 6)]
        .map(|(indices, stride)| pack(indices.iter().map(|&index| index.into()), stride))
}

/// Leaves only the lines along creases and rims, since every edge of a terrain would hide it.
pub(super) fn keep_creases<D: Dimension>(figure: &mut Figure<D>) {
    let mut normals = HashMap::new();
    for corners @ &[a, b, c] in &figure.triangles {
        let [p, q, r] = corners.map(|index| Vec3::from(figure.vertices[index as usize].to_xyz()));
        normals.extend([[a, b], [b, c], [c, a]].map(|side| (side, (q - p).cross(r - p))));
    }
    figure.lines.retain(|&[a, b]| match (normals.get(&[a, b]), normals.get(&[b, a])) {
        (Some(one), Some(other)) => one.angle_between(*other) > CREASE,
        _ => true,
    });
}
