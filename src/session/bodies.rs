//! The definitions of a session's bodies and shapes, beside their native keys.

use std::sync::Arc;

use crate::engine::{BodyKey, Hull, ShapeKey};
use crate::math::Dimension;
use crate::model::{Body, Error, Result, Shape};
use crate::shared_map::SharedMap;

/// Each body, and each of its shapes, is shared with snapshots until it is changed.
#[derive(Clone, Default)]
pub(super) struct Bodies<D: Dimension> {
    pub(super) records: SharedMap<Arc<BodyRecord<D>>>,
    /// Of all bodies together.
    pub(super) native_shapes: usize,
}

#[derive(Clone)]
pub(super) struct BodyRecord<D: Dimension> {
    pub(super) key: BodyKey,
    /// Its shapes are left out, and its pose and velocity are not kept up.
    pub(super) settings: Body<D>,
    /// By index.
    pub(super) shapes: SharedMap<Arc<ShapeRecord<D>>>,
    pub(super) next_shape_index: u32,
    /// How many shapes it has been given, replacements included.
    pub(super) attachments: u64,
}

#[derive(Clone)]
pub(super) struct ShapeRecord<D: Dimension> {
    /// Also keeps shared geometry alive for the native shape, as `_hull` does its hull.
    pub(super) shape: Shape<D>,
    pub(super) _hull: Option<Hull>,
    pub(super) keys: Box<[ShapeKey]>,
    /// Its body's `attachments` when it came. The engine goes through shapes in that order.
    pub(super) attached: u64,
}

impl<D: Dimension> BodyRecord<D> {
    /// With their indices, in order.
    pub(super) fn shapes(&self) -> impl ExactSizeIterator<Item = (u32, &Shape<D>)> {
        self.shapes.iter().map(|(index, record)| (index as u32, &record.shape))
    }
}

impl<D: Dimension> Bodies<D> {
    #[inline]
    pub(super) fn get(&self, entity: u64) -> Result<&BodyRecord<D>> {
        self.records.get(entity).map(Arc::as_ref).ok_or(Error::UnknownEntity(entity))
    }

    pub(super) fn get_mut(&mut self, entity: u64) -> Result<&mut BodyRecord<D>> {
        self.records.get_mut(entity).map(Arc::make_mut).ok_or(Error::UnknownEntity(entity))
    }

    pub(super) fn shape(&self, entity: u64, shape_index: u32) -> Result<&ShapeRecord<D>> {
        let record = self.get(entity)?.shapes.get(shape_index.into());
        record.map(Arc::as_ref).ok_or(Error::UnknownShape { entity, shape_index })
    }

    pub(super) fn shape_mut(&mut self, entity: u64, index: u32) -> Result<&mut ShapeRecord<D>> {
        let record = self.get_mut(entity)?.shapes.get_mut(index.into());
        record.map(Arc::make_mut).ok_or(Error::UnknownShape { entity, shape_index: index })
    }

    /// Adds a body that has no shapes yet.
    pub(super) fn insert(&mut self, entity: u64, key: BodyKey, body: &Body<D>) {
        let (settings, shapes) = (Body { shapes: Vec::new(), ..*body }, SharedMap::default());
        let record = BodyRecord { key, settings, shapes, next_shape_index: 0, attachments: 0 };
        self.records.insert(entity, Arc::new(record));
    }

    pub(super) fn remove(&mut self, entity: u64) {
        let removed = self.records.remove(entity);
        let shapes = removed.iter().flat_map(|body| body.shapes.values());
        self.native_shapes -=
            shapes.map(|record| record.shape.geometry.native_count()).sum::<usize>();
    }

    pub(super) fn insert_shape(
        &mut self,
        entity: u64,
        index: u32,
        shape: Shape<D>,
        (keys, hull): (Box<[ShapeKey]>, Option<Hull>),
    ) -> Result<()> {
        self.native_shapes += shape.geometry.native_count();
        let body = self.get_mut(entity)?;
        let record = ShapeRecord { shape, _hull: hull, keys, attached: body.attachments };
        body.shapes.insert(index.into(), Arc::new(record));
        body.attachments += 1;
        body.next_shape_index = body.next_shape_index.max(index + 1);
        Ok(())
    }

    pub(super) fn remove_shape(&mut self, entity: u64, index: u32) -> Result<()> {
        self.native_shapes -= self.shape(entity, index)?.shape.geometry.native_count();
        self.get_mut(entity)?.shapes.remove(index.into());
        Ok(())
    }
}
