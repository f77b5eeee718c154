//! What the engine holds for a shape, for drawing.

use super::Session;
use crate::engine::Piece;
use crate::math::{Dimension, Vector};
use crate::model::Result;

impl<D: Dimension> Session<D> {
    /// A `region`, in the body's frame, leaves out the triangles and children that lie beyond it.
    pub(crate) fn pieces(
        &self,
        entity: u64,
        shape_index: u32,
        region: Option<[D::Vector; 2]>,
        mut take: impl FnMut(Piece<'_>),
    ) -> Result<()> {
        let keys = &self.state.bodies.shape(entity, shape_index)?.keys;
        keys.iter().for_each(|&key| self.world.pieces(key, region, &mut take));
        Ok(())
    }

    /// The least and greatest corner of the box around a shape, in the world.
    pub(crate) fn bounds(&self, entity: u64, shape_index: u32) -> Result<[D::Vector; 2]> {
        let keys = &self.state.bodies.shape(entity, shape_index)?.keys;
        let boxes = keys.iter().map(|&key| self.world.bounds(key));
        Ok(boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default())
    }

    pub(crate) fn is_enabled(&self, entity: u64) -> Result<bool> {
        Ok(self.state.bodies.get(entity)?.settings.enabled)
    }

    /// The ids of the joints on a body, in order.
    pub(crate) fn joints_on(&self, entity: u64) -> impl Iterator<Item = u64> {
        self.state.joints.on(entity)
    }
}
