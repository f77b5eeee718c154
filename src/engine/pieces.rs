//! Reading back what the engine collides with.

use std::ffi::c_void;
use std::{ptr, slice};

use super::{Prepared, ShapeKey, World, sys, table};
use crate::math::{Dimension, Widen};

/// Part of a shape, in its body's frame.
pub(crate) enum Piece<'a> {
    /// All that is within a radius of a point, a segment or a counter-clockwise polygon.
    Rounded(&'a [[f32; 3]], f32),
    /// Its corners, and those of each face counter-clockwise, with -1 after the face.
    Polyhedron(&'a [[f32; 3]], &'a [i32]),
    /// Of a mesh or a height field.
    Triangle([[f32; 3]; 3]),
}

/// # Safety
/// `sink` is an `F` that nothing else is using, and the facade made `piece`.
unsafe extern "C" fn take<F: FnMut(Piece<'_>)>(sink: *mut c_void, piece: *const sys::bl_piece) {
    // SAFETY: the caller's promise. A piece's arrays last until this returns.
    unsafe {
        let sys::bl_piece { points, faces, count, faces_length, radius, kind } = *piece;
        let points = slice::from_raw_parts(points.cast::<[f32; 3]>(), count as usize);
        (*sink.cast::<F>())(match kind {
            sys::BL_ROUNDED => Piece::Rounded(points, radius),
            sys::BL_TRIANGLE => Piece::Triangle([points[0], points[1], points[2]]),
            _ => Piece::Polyhedron(points, slice::from_raw_parts(faces, faces_length as usize)),
        })
    }
}

impl Prepared {
    /// It must have been prepared for this dimension.
    pub(crate) fn pieces<D: Dimension, F: FnMut(Piece<'_>)>(&self, mut sink: F) {
        let Some(table) = table::baseline::<D>() else { return };
        let sink = ptr::from_mut(&mut sink).cast();
        for part in &self.parts {
            // SAFETY: what the part points at is alive.
            unsafe { call!(table, geometry_pieces(part, Some(take::<F>), sink)) }
        }
    }
}

impl<D: Dimension> World<D> {
    /// A `region`, as the least and greatest corner in the body's frame, leaves out the triangles
    /// and the compound's children that lie beyond it.
    pub(crate) fn pieces<F: FnMut(Piece<'_>)>(
        &self,
        key: ShapeKey,
        region: Option<[D::Vector; 2]>,
        sink: &mut F,
    ) {
        let region = region.map(|[min, max]| sys::bl_box { min: min.widen(), max: max.widen() });
        let region = region.as_ref().map_or(ptr::null(), ptr::from_ref);
        let (world, sink) = (self.as_ptr(), ptr::from_mut(sink).cast());
        // SAFETY: the world and the shape are alive.
        unsafe { call!(self.table, shape_pieces(world, key.0, region, Some(take::<F>), sink)) }
    }

    /// The least and greatest corner of the box around a shape, in the world.
    pub(crate) fn bounds(&self, key: ShapeKey) -> [D::Vector; 2] {
        let mut raw = sys::bl_box::default();
        // SAFETY: the world and the shape are alive.
        unsafe { call!(self.table, read_bounds(self.as_ptr(), key.0, &mut raw)) };
        [raw.min, raw.max].map(Widen::narrow)
    }
}
