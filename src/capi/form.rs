//! The handle through which a geometry record names what it has no fields for.

use std::any::Any;

use super::failure::{Failure, Outcome};
use super::handle::Held;
use super::pointer::In;
use super::records::{BOXLOCK_GEOMETRY_FORM, boxlock_geometry};
use crate::{Dimension, Shape};

/// Geometry with its extra materials, for any number of shapes in any number of sessions. They
/// share its points and the engine's search tree, which is built once. It never changes.
pub struct boxlock_form {
    /// A `Shape`, of which only the geometry and the extra materials count.
    shape: Box<dyn Any + Send + Sync>,
}

impl Held for boxlock_form {
    const NAME: &'static str = "form";
    const TAG: [u8; 8] = *b"bl:shape";
}

impl<D: Dimension> From<Shape<D>> for boxlock_form {
    fn from(shape: Shape<D>) -> Self {
        Self { shape: Box::new(shape) }
    }
}

impl In<boxlock_form> {
    /// A copy, which shares the points.
    pub(super) fn decode<D: Dimension>(self) -> Outcome<Shape<D>> {
        let shape = self.handle()?.read()?.shape.downcast_ref().cloned();
        shape.ok_or_else(|| Failure::invalid("form is of the other dimension"))
    }

    /// A frozen record has no other place for it than `points`.
    pub(super) fn geometry(self) -> boxlock_geometry {
        // SAFETY: lowering casts it back.
        let points = unsafe { self.cast() };
        boxlock_geometry { kind: BOXLOCK_GEOMETRY_FORM, points, ..Default::default() }
    }
}
