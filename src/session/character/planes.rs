//! Clips a move to the planes of the surfaces around a character.
//!
//! The engines' `SolvePlanes` stops within 5 mm of an answer, which makes a character tremble in a
//! narrow corner, and it cannot tell that there is no answer, which is what being crushed is.

use crate::math::Vector;
use crate::model::ShortList;

/// Allows the moves that go no further against `normal` than `gap`.
#[derive(Clone, Copy, Default)]
pub(super) struct Plane<V> {
    pub(super) normal: V,
    pub(super) gap: f32,
}

pub(super) type Planes<V> = ShortList<Plane<V>, 16>;

impl<V: Vector> Plane<V> {
    pub(super) fn gap_after(&self, step: V) -> f32 {
        self.gap + self.normal.dot(step)
    }

    /// The plane with another normal that stops a move along that normal at the same place.
    pub(super) fn tilted(self, normal: V) -> Self {
        Self { normal, gap: self.gap / self.normal.dot(normal) }
    }

    /// The plane that lets an overlap stay, and only keeps it from growing.
    pub(super) fn relaxed(self) -> Self {
        Self { gap: self.gap.max(0.0), ..self }
    }
}

/// The move nearest to the one wanted that every plane allows, if there is any.
pub(super) fn clip<V: Vector>(wanted: V, planes: &[Plane<V>]) -> Option<V> {
    let tolerance = 1e-6 * (1.0 + wanted.length());
    clip_across(wanted, planes, ShortList::default(), tolerance)
}

/// The same, without moving along any of `held`, which are at right angles to each other.
fn clip_across<V: Vector>(
    start: V,
    planes: &[Plane<V>],
    held: ShortList<V, 3>,
    tolerance: f32,
) -> Option<V> {
    let mut step = start;
    for (index, plane) in planes.iter().enumerate() {
        if plane.gap_after(step) >= -tolerance {
            continue;
        }
        // The answer then lies on this plane, and the earlier ones decide where.
        let free = held.iter().fold(plane.normal, |free, &axis| free - axis * axis.dot(free));
        let length = free.length();
        if length < 1e-3 {
            return None;
        }
        let (axis, mut held) = (free * (1.0 / length), held);
        held.push(axis);
        let on_plane = start - axis * (plane.gap_after(start) / length);
        step = clip_across(on_plane, &planes[..index], held, tolerance)?;
    }
    Some(step)
}
