//! The definitions of a session's joints, beside their native keys.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::engine::JointKey;
use crate::math::Dimension;
use crate::model::{Error, Joint, Result};

#[derive(Clone, Default)]
pub(super) struct Joints<D: Dimension> {
    records: BTreeMap<u64, (JointKey, Arc<Joint<D>>)>,
    /// The caller's id for each native slot.
    ids: Vec<u64>,
    /// `(entity, joint)` for both bodies of every joint.
    links: BTreeSet<(u64, u64)>,
}

impl<D: Dimension> Joints<D> {
    pub(super) fn get(&self, id: u64) -> Result<(JointKey, &Joint<D>)> {
        let (key, joint) = self.records.get(&id).ok_or(Error::UnknownJoint(id))?;
        Ok((*key, joint))
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (u64, &Joint<D>)> {
        self.records.iter().map(|(id, (_, joint))| (*id, joint.as_ref()))
    }

    pub(super) fn id_of(&self, key: JointKey) -> u64 {
        self.ids[key.slot()]
    }

    pub(super) fn first_on(&self, entity: u64) -> Option<u64> {
        self.links.range((entity, 0)..=(entity, u64::MAX)).next().map(|&(_, id)| id)
    }

    /// Adds a joint, or replaces the definition of one.
    pub(super) fn insert(&mut self, id: u64, key: JointKey, joint: Joint<D>) {
        self.ids.resize(self.ids.len().max(key.slot() + 1), 0);
        self.ids[key.slot()] = id;
        self.links.extend([(joint.entity_a, id), (joint.entity_b, id)]);
        self.records.insert(id, (key, Arc::new(joint)));
    }

    pub(super) fn remove(&mut self, id: u64) {
        if let Some((_, joint)) = self.records.remove(&id) {
            self.links.remove(&(joint.entity_a, id));
            self.links.remove(&(joint.entity_b, id));
        }
    }
}
