//! Casts, overlaps and movers.

use super::buffer::{Spill, gather};
use super::read::side;
use super::to_facade::or_null;
use super::{Convex, World, sys, table, to_facade};
use crate::math::{Dimension, Widen};
use crate::model::{CastHit, Impact, Result, Scope, Separation, ShapeRef, Simd};

thread_local!(static SPILL: Spill<sys::bl_hit> = const { Spill::new() });

/// A shape that an overlap found, and its distance if that was asked for.
pub(crate) struct Found {
    pub(crate) shape: ShapeRef,
    pub(crate) distance: f32,
}

/// A surface that a mover touches.
#[derive(Clone, Copy)]
pub(crate) struct Plane<D: Dimension> {
    pub(crate) shape: ShapeRef,
    /// Toward the mover.
    pub(crate) normal: D::Vector,
    /// How far the mover is behind it, in metres.
    pub(crate) depth: f32,
}

#[inline]
pub(super) fn record(scope: Scope<'_>) -> sys::bl_scope {
    sys::bl_scope {
        category_bits: scope.filter.category_bits,
        mask_bits: scope.filter.mask_bits,
        exclude: scope.exclude.as_ptr(),
        exclude_count: scope.exclude.len(),
        include_sensors: scope.filter.include_sensors.into(),
    }
}

#[inline]
fn cast_hit<D: Dimension>(raw: &sys::bl_hit) -> CastHit<D> {
    CastHit {
        entity: raw.side.entity,
        shape_index: raw.side.shape_index,
        point: Widen::narrow(raw.point),
        // Adding zero turns -0.0 into 0.0.
        normal: Widen::narrow(raw.normal.map(|c| c + 0.0)),
        fraction: raw.value,
        material_id: raw.material_id,
    }
}

impl<D: Dimension> World<D> {
    /// The first hit, by fraction and then by shape.
    #[inline]
    pub(crate) fn cast_nearest(
        &self,
        convex: &Convex<D>,
        translation: D::Vector,
        max_fraction: f32,
        scope: Scope<'_>,
    ) -> Option<CastHit<D>> {
        let (convex, along, scope) = (convex.record(), translation.widen(), record(scope));
        let mut hit = sys::bl_hit::default();
        // SAFETY: the world is alive, the records' arrays are borrowed, and one hit has room.
        let count = unsafe {
            call!(
                self.table,
                cast(self.as_ptr(), &convex, along.as_ptr(), max_fraction, &scope, 1, &mut hit, 1)
            )
        };
        (count > 0).then(|| cast_hit(&hit))
    }

    /// Appends the first hit on each shape, by fraction and then by part, in no order.
    pub(crate) fn cast_all(
        &self,
        convex: &Convex<D>,
        translation: D::Vector,
        max_fraction: f32,
        scope: Scope<'_>,
        out: &mut Vec<CastHit<D>>,
    ) {
        let (convex, along, scope) = (convex.record(), translation.widen(), record(scope));
        let (table, world) = (self.table, self.as_ptr());
        let shape = |hit: &sys::bl_hit| (hit.side.entity, hit.side.shape_index);
        // SAFETY: the world is alive, and the records' arrays are borrowed.
        unsafe {
            let read = |to, room| {
                call!(
                    table,
                    cast(world, &convex, along.as_ptr(), max_fraction, &scope, 0, to, room)
                )
            };
            gather(&SPILL, read, |hits| {
                // Fractions are not negative, so their bits are in their order.
                hits.sort_unstable_by_key(|hit| (shape(hit), hit.value.to_bits(), hit.side.part));
                out.extend(hits.chunk_by(|a, b| shape(a) == shape(b)).map(|on| cast_hit(&on[0])));
            });
        }
    }

    /// Appends every overlapping native shape, in no order. `measure` asks for each one's distance
    /// from the form's origin.
    #[inline]
    pub(crate) fn overlap<T>(
        &self,
        convex: &Convex<D>,
        scope: Scope<'_>,
        measure: bool,
        out: &mut Vec<T>,
        convert: impl Fn(Found) -> T,
    ) {
        let (convex, scope) = (convex.record(), record(scope));
        let (table, world) = (self.table, self.as_ptr());
        let found =
            |raw: &sys::bl_hit| convert(Found { shape: side(raw.side), distance: raw.value });
        // SAFETY: the world is alive, and the records' arrays are borrowed.
        unsafe {
            let read =
                |to, room| call!(table, overlap(world, &convex, &scope, measure.into(), to, room));
            gather(&SPILL, read, |hits| out.extend(hits.iter().map(found)));
        }
    }

    /// The surfaces that a capsule touches, in the engine's own repeatable order. `footing` is
    /// what it last stood on.
    pub(crate) fn mover_planes(
        &self,
        capsule: &Convex<D>,
        scope: Scope<'_>,
        footing: Option<ShapeRef>,
    ) -> Vec<Plane<D>> {
        let footing = footing.map(to_facade::side);
        let (capsule, scope, mut planes) = (capsule.record(), record(scope), Vec::new());
        let plane = |raw: &sys::bl_hit| Plane {
            shape: side(raw.side),
            normal: cast_hit::<D>(raw).normal,
            depth: raw.value,
        };
        // SAFETY: the world is alive, the records' arrays are borrowed, and there are two points.
        unsafe {
            let read = |to, room| {
                call!(
                    self.table,
                    mover_planes(self.as_ptr(), &capsule, &scope, or_null(&footing), to, room)
                )
            };
            gather(&SPILL, read, |hits| planes.extend(hits.iter().map(plane)));
        }
        planes
    }

    /// How much of a translation a capsule can make before it meets something new.
    pub(crate) fn mover_cast(
        &self,
        capsule: &Convex<D>,
        translation: D::Vector,
        scope: Scope<'_>,
    ) -> f32 {
        let (capsule, along, scope) = (capsule.record(), translation.widen(), record(scope));
        // SAFETY: the world is alive, the records' arrays are borrowed, and there are two points.
        unsafe { call!(self.table, mover_cast(self.as_ptr(), &capsule, along.as_ptr(), &scope)) }
    }

    /// The translation nearest to the one wanted that leaves a mover in front of the planes.
    pub(crate) fn mover_solve(
        &self,
        planes: impl Iterator<Item = Plane<D>>,
        wanted: D::Vector,
    ) -> D::Vector {
        let raw = |plane: Plane<D>| sys::bl_hit {
            normal: plane.normal.widen(),
            value: plane.depth,
            ..Default::default()
        };
        let (planes, mut along) = (planes.map(raw).collect::<Vec<_>>(), wanted.widen());
        // SAFETY: both arrays are borrowed for the call.
        unsafe {
            call!(self.table, mover_solve(planes.as_ptr(), planes.len() as i32, along.as_mut_ptr()))
        };
        Widen::narrow(along)
    }
}

pub(crate) fn pair_cast<D: Dimension>(
    moving: &Convex<D>,
    translation: D::Vector,
    fixed: &Convex<D>,
) -> Result<Option<Impact<D>>> {
    let (table, along) = (table::select::<D>(Simd::Auto)?, translation.widen());
    let mut raw = sys::bl_hit::default();
    // SAFETY: the records' arrays are borrowed for the call.
    let hit = unsafe {
        call!(table, pair_cast(&moving.record(), along.as_ptr(), &fixed.record(), &mut raw))
    };
    let CastHit::<D> { point, normal, fraction, .. } = cast_hit(&raw);
    Ok((hit != 0).then_some(Impact { point, normal, fraction }))
}

/// How far apart two forms are, and whether the engine counts that as overlapping.
pub(crate) fn pair_distance<D: Dimension>(
    a: &Convex<D>,
    b: &Convex<D>,
) -> Result<(Separation<D>, bool)> {
    let table = table::select::<D>(Simd::Auto)?;
    let mut raw = sys::bl_separation::default();
    // SAFETY: the records' arrays are borrowed for the call.
    unsafe { call!(table, pair_distance(&a.record(), &b.record(), &mut raw)) };
    let [point_a, point_b, normal] = [raw.point_a, raw.point_b, raw.normal].map(Widen::narrow);
    Ok((Separation { distance: raw.distance, point_a, point_b, normal }, raw.overlap != 0))
}
