//! The definitions of a session's bodies and shapes, beside their native keys.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::{BodyKey, ShapeKey};
use crate::math::Dimension;
use crate::model::{Body, Error, Result, Shape};

#[derive(Clone, Default)]
pub(super) struct Bodies<D: Dimension> {
    /// Each is shared with snapshots until it is changed.
    pub(super) records: BTreeMap<u64, Arc<BodyRecord<D>>>,
    /// Of all bodies together.
    pub(super) native_shapes: usize,
}

#[derive(Clone)]
pub(super) struct BodyRecord<D: Dimension> {
    pub(super) key: BodyKey,
    /// Its shapes are left out, and its pose and velocity are those that it was spawned with.
    pub(super) settings: Body<D>,
    /// Sorted by index.
    pub(super) shapes: Vec<ShapeRecord<D>>,
    pub(super) next_shape_index: u32,
}

#[derive(Clone)]
pub(super) struct ShapeRecord<D: Dimension> {
    pub(super) index: u32,
    /// Also keeps shared geometry alive for the native shape.
    pub(super) shape: Shape<D>,
    pub(super) keys: Box<[ShapeKey]>,
}

impl<D: Dimension> Bodies<D> {
    #[inline]
    pub(super) fn get(&self, entity: u64) -> Result<&BodyRecord<D>> {
        self.records.get(&entity).map(Arc::as_ref).ok_or(Error::UnknownEntity(entity))
    }

    pub(super) fn get_mut(self: &mut Arc<Self>, entity: u64) -> Result<&mut BodyRecord<D>> {
        let record = Arc::make_mut(self).records.get_mut(&entity);
        record.map(Arc::make_mut).ok_or(Error::UnknownEntity(entity))
    }

    /// Where a shape stands in its body's list.
    pub(super) fn find_shape(&self, entity: u64, shape_index: u32) -> Result<usize> {
        let place =
            self.get(entity)?.shapes.binary_search_by_key(&shape_index, |shape| shape.index);
        place.map_err(|_| Error::UnknownShape { entity, shape_index })
    }

    pub(super) fn shape(&self, entity: u64, shape_index: u32) -> Result<&ShapeRecord<D>> {
        Ok(&self.get(entity)?.shapes[self.find_shape(entity, shape_index)?])
    }
}
