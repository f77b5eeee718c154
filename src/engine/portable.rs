//! The solver's part of a portable snapshot. See native/facade/portable.

use std::ffi::c_char;

use super::bytes::Bytes;
use super::layout::text;
use super::{BodyKey, JointKey, RawState, ShapeKey, World, identity, sys};
use crate::math::Dimension;
use crate::model::limits::{MAX_BODIES, MAX_PAIRS, MAX_SHAPES};

/// The step that passes the limit on pairs is completed, and the slots of its contacts stay.
const LIMITS: sys::bl_limits = sys::bl_limits {
    bodies: MAX_BODIES as i32,
    shapes: MAX_SHAPES as i32,
    contacts: 4 * MAX_PAIRS as i32,
};

/// All that a world has, in the order in which a reader will make it.
#[derive(Default)]
pub(crate) struct Order {
    pub(crate) bodies: Vec<BodyKey>,
    pub(crate) shapes: Vec<ShapeKey>,
    pub(crate) joints: Vec<JointKey>,
}

/// # Safety
/// `fault` is null or a C string literal.
unsafe fn outcome(fault: *const c_char) -> Result<(), &'static str> {
    // SAFETY: the caller's promise.
    if fault.is_null() { Ok(()) } else { Err(unsafe { text(fault) }) }
}

impl<D: Dimension> World<D> {
    /// Of the engine whose solver's part this writes and reads.
    pub(crate) fn source_digest() -> &'static str {
        identity().engines[D::N - 2].digest
    }

    /// Gives the bytes that compress and those that do not, or what a reader would refuse.
    pub(crate) fn write_solver(&self, order: &Order) -> Result<[Vec<u8>; 2], &'static str> {
        let order = sys::bl_order {
            bodies: order.bodies.as_ptr().cast(),
            shapes: order.shapes.as_ptr().cast(),
            joints: order.joints.as_ptr().cast(),
            body_count: order.bodies.len() as i32,
            shape_count: order.shapes.len() as i32,
            joint_count: order.joints.len() as i32,
        };
        let [mut structure, mut mantissas] = <[Bytes; 2]>::default();
        let (first, second) = (&mut structure.0, &mut mantissas.0);
        // SAFETY: the world is alive, a key is its index, and the order lists each of them once.
        unsafe {
            outcome(call!(
                self.table,
                portable_write(self.as_ptr(), &order, &LIMITS, first, second)
            ))?;
        }
        Ok([structure.to_vec(), mantissas.to_vec()])
    }

    /// Any bytes will do. The world must be new but for having been given, in order and disabled,
    /// each body that `states` has, with its shapes and joints. After an error it can only be dropped.
    pub(crate) fn read_solver(
        &mut self,
        states: &[RawState],
        enabled: &[bool],
        [structure, mantissas]: [&[u8]; 2],
    ) -> Result<(), &'static str> {
        assert_eq!(states.len(), enabled.len());
        let (states, enabled) = (states.as_ptr().cast(), enabled.as_ptr().cast());
        let (first, second) = (Bytes::lend(structure), Bytes::lend(mantissas));
        // SAFETY: the world is alive and not shared, and both arrays have an item for each body.
        unsafe {
            outcome(call!(
                self.table,
                portable_read(self.as_mut_ptr(), states, enabled, &LIMITS, &first, &second)
            ))
        }
    }
}
