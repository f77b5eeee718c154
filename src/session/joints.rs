//! The definitions of a session's joints, beside their native keys.

use std::sync::Arc;

use crate::engine::JointKey;
use crate::math::Dimension;
use crate::model::{Error, Joint, Result};
use crate::shared_map::SharedMap;

/// Each joint is shared with snapshots until it is changed.
#[derive(Clone, Default)]
pub(super) struct Joints<D: Dimension> {
    records: SharedMap<(JointKey, Arc<Joint<D>>)>,
    /// The caller's id for each native slot.
    ids: SharedMap<u64>,
    /// The ids of the joints on each entity that has any.
    links: SharedMap<SharedMap<()>>,
}

impl<D: Dimension> Joints<D> {
    pub(super) fn get(&self, id: u64) -> Result<(JointKey, &Joint<D>)> {
        let (key, joint) = self.records.get(id).ok_or(Error::UnknownJoint(id))?;
        Ok((*key, joint))
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (u64, &Joint<D>)> {
        self.records.iter().map(|(id, (_, joint))| (id, joint.as_ref()))
    }

    /// The ids of those on a body.
    pub(super) fn on(&self, entity: u64) -> impl Iterator<Item = u64> {
        self.links.get(entity).into_iter().flat_map(|ids| ids.iter().map(|(id, ())| id))
    }

    pub(super) fn id_of(&self, key: JointKey) -> Option<u64> {
        self.ids.get(key.slot()).copied()
    }

    pub(super) fn insert(&mut self, id: u64, key: JointKey, joint: Joint<D>) {
        self.ids.insert(key.slot(), id);
        for entity in [joint.entity_a, joint.entity_b] {
            if self.links.get(entity).is_none() {
                self.links.insert(entity, SharedMap::default());
            }
            self.links.get_mut(entity).into_iter().for_each(|ids| ids.insert(id, ()));
        }
        self.records.insert(id, (key, Arc::new(joint)));
    }

    /// `joint` must be between the same bodies.
    pub(super) fn redefine(&mut self, id: u64, joint: Joint<D>) {
        self.records.get_mut(id).into_iter().for_each(|record| record.1 = Arc::new(joint));
    }

    pub(super) fn remove(&mut self, id: u64) {
        let Some((key, joint)) = self.records.remove(id) else { return };
        self.ids.remove(key.slot());
        for entity in [joint.entity_a, joint.entity_b] {
            let left = self.links.get_mut(entity).map(|ids| (ids.remove(id), ids.len()).1);
            if left == Some(0) {
                self.links.remove(entity);
            }
        }
    }

    pub(super) fn remove_all_on(&mut self, entity: u64) {
        let ids = self.links.remove(entity).unwrap_or_default();
        ids.iter().for_each(|(id, ())| self.remove(id));
    }
}
