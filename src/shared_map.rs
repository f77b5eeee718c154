//! An ordered map whose clones share all that neither has changed.
//!
//! It is a trie over the hexadecimal digits of its keys. A clone copies a pointer, and a write
//! copies the nodes above its key that a clone still holds. Unlike a general persistent map, it can
//! tell what two clones do not share, in time that follows the difference.

use std::sync::Arc;

const DIGIT_BITS: u32 = 4;

pub(crate) struct SharedMap<V> {
    root: Option<Arc<Node<V>>>,
    len: usize,
}

/// Holds the keys that agree with `prefix` above the digit at `shift`. No node is empty, and none
/// has just one node below it.
#[derive(Clone)]
struct Node<V> {
    prefix: u64,
    shift: u32,
    /// Which values of that digit have a slot.
    digits: u16,
    slots: Slots<V>,
}

#[derive(Clone)]
enum Slots<V> {
    Nodes(Vec<Arc<Node<V>>>),
    /// At the last digit.
    Values(Vec<V>),
}

impl<V> Node<V> {
    fn new(key: u64, shift: u32, slots: Slots<V>) -> Self {
        Self { prefix: key & !(15 << shift | ((1 << shift) - 1)), shift, digits: 0, slots }
    }

    fn leaf(key: u64, value: V) -> Arc<Self> {
        let mut leaf = Self::new(key, 0, Slots::Values(vec![value]));
        leaf.digits = leaf.bit(key);
        Arc::new(leaf)
    }

    fn covers(&self, key: u64) -> bool {
        (key ^ self.prefix) >> self.shift < 16
    }

    fn bit(&self, key: u64) -> u16 {
        1 << (key >> self.shift & 15)
    }

    /// Where the key's slot is, or would go.
    fn place(&self, key: u64) -> usize {
        (self.digits & (self.bit(key) - 1)).count_ones() as usize
    }

    fn find(&self, key: u64) -> Option<usize> {
        (self.covers(key) && self.digits & self.bit(key) != 0).then(|| self.place(key))
    }

    /// The lowest key that each slot could hold.
    fn keys(&self) -> impl Iterator<Item = u64> + use<V> {
        let (prefix, shift, digits) = (self.prefix, self.shift, self.digits);
        (0..16).filter(move |digit| digits >> digit & 1 != 0).map(move |d| prefix | d << shift)
    }

    /// The first leaf that covers this key or lies past it.
    fn leaf_from(&self, key: u64) -> Option<&Self> {
        if !self.covers(key) && self.prefix < key {
            return None;
        }
        let key = key.max(self.prefix);
        match &self.slots {
            Slots::Nodes(nodes) => nodes[self.place(key)..].iter().find_map(|n| n.leaf_from(key)),
            Slots::Values(_) => Some(self),
        }
    }

    /// The node at or below this one that is in the same place as `other`, or else the nearest below.
    fn toward(self: &Arc<Self>, other: &Self) -> Option<&Arc<Self>> {
        match &self.slots {
            Slots::Nodes(nodes) if self.shift > other.shift => {
                nodes[self.find(other.prefix)?].toward(other)
            }
            _ => other.covers(self.prefix).then_some(self),
        }
    }

    fn unshared(self: &Arc<Self>, other: Option<&Arc<Self>>, visit: &mut impl FnMut(u64, &V)) {
        let other = other.and_then(|other| other.toward(self));
        match &self.slots {
            _ if other.is_some_and(|other| Arc::ptr_eq(self, other)) => {}
            Slots::Nodes(nodes) => nodes.iter().for_each(|node| node.unshared(other, visit)),
            Slots::Values(values) => self.keys().zip(values).for_each(|(k, v)| visit(k, v)),
        }
    }

    fn walk(self: &Arc<Self>, enter: &mut impl FnMut(Part<'_, V>) -> bool) {
        let address = Arc::as_ptr(self).addr();
        let (slots, values) = match &self.slots {
            Slots::Nodes(nodes) => (nodes.capacity() * size_of::<Arc<Self>>(), &[][..]),
            Slots::Values(values) => (values.capacity() * size_of::<V>(), &values[..]),
        };
        let bytes = 2 * size_of::<usize>() + size_of::<Self>() + slots;
        if let (true, Slots::Nodes(nodes)) = (enter(Part { address, bytes, values }), &self.slots) {
            nodes.iter().for_each(|node| node.walk(enter));
        }
    }
}

impl<V: Clone> Node<V> {
    /// Tells whether the key is new.
    fn insert(this: &mut Arc<Self>, key: u64, value: V) -> bool {
        if !this.covers(key) {
            let shift = (key ^ this.prefix).ilog2() / DIGIT_BITS * DIGIT_BITS;
            let mut fork = Self::new(key, shift, Slots::Nodes(vec![Arc::clone(this)]));
            fork.digits = fork.bit(this.prefix);
            *this = Arc::new(fork);
        }
        let node = Arc::make_mut(this);
        let (place, is_new) = (node.place(key), node.find(key).is_none());
        node.digits |= node.bit(key);
        match &mut node.slots {
            Slots::Nodes(nodes) if is_new => nodes.insert(place, Self::leaf(key, value)),
            Slots::Nodes(nodes) => return Self::insert(&mut nodes[place], key, value),
            Slots::Values(values) if is_new => values.insert(place, value),
            Slots::Values(values) => values[place] = value,
        }
        is_new
    }

    /// The key must be there. This may leave the node empty, for the caller to remove.
    fn remove(this: &mut Arc<Self>, key: u64) -> V {
        let node = Arc::make_mut(this);
        let (place, bit) = (node.place(key), node.bit(key));
        let nodes = match &mut node.slots {
            Slots::Nodes(nodes) => nodes,
            Slots::Values(values) => {
                node.digits &= !bit;
                return values.remove(place);
            }
        };
        let value = Self::remove(&mut nodes[place], key);
        if nodes[place].digits == 0 {
            node.digits &= !bit;
            nodes.remove(place);
        }
        if nodes.len() == 1 {
            *this = nodes.remove(0);
        }
        value
    }
}

/// A block of memory that clones may share.
pub(crate) struct Part<'a, V> {
    /// The same in each map that has it, and no other live part's.
    pub(crate) address: usize,
    pub(crate) bytes: usize,
    pub(crate) values: &'a [V],
}

impl<V> SharedMap<V> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<&V> {
        let mut node = self.root.as_deref()?;
        loop {
            let place = node.find(key)?;
            match &node.slots {
                Slots::Nodes(nodes) => node = &nodes[place],
                Slots::Values(values) => return Some(&values[place]),
            }
        }
    }

    /// In the order of the keys.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (u64, &V)> {
        let leaf_from = |key| self.root.as_deref()?.leaf_from(key);
        let leaves = std::iter::successors(leaf_from(0), move |leaf| {
            leaf_from(leaf.prefix.checked_add(16)?)
        });
        let mut entries = leaves.flat_map(|leaf| match &leaf.slots {
            Slots::Values(values) => leaf.keys().zip(values),
            Slots::Nodes(_) => leaf.keys().zip(&[] as &[V]),
        });
        (0..self.len).map(move |_| entries.next().expect("a map has as many entries as its length"))
    }

    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    /// Whether one was cloned from the other, and neither has been written to since.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        self.root.as_ref().map(Arc::as_ptr) == other.root.as_ref().map(Arc::as_ptr)
    }

    /// Visits every entry that `other` lacks or has another value for, and a few beside them.
    pub(crate) fn unshared(&self, other: &Self, mut visit: impl FnMut(u64, &V)) {
        self.root.iter().for_each(|root| root.unshared(other.root.as_ref(), &mut visit));
    }

    /// Visits its memory from the root, and goes below a part only if `enter` says so.
    pub(crate) fn walk(&self, mut enter: impl FnMut(Part<'_, V>) -> bool) {
        self.root.iter().for_each(|root| root.walk(&mut enter));
    }
}

impl<V: Clone> SharedMap<V> {
    pub(crate) fn get_mut(&mut self, key: u64) -> Option<&mut V> {
        let mut node = self.root.as_mut()?;
        loop {
            let place = node.find(key)?;
            match &mut Arc::make_mut(node).slots {
                Slots::Nodes(nodes) => node = &mut nodes[place],
                Slots::Values(values) => return Some(&mut values[place]),
            }
        }
    }

    pub(crate) fn insert(&mut self, key: u64, value: V) {
        self.len += match &mut self.root {
            Some(root) => usize::from(Node::insert(root, key, value)),
            None => {
                self.root = Some(Node::leaf(key, value));
                1
            }
        };
    }

    pub(crate) fn remove(&mut self, key: u64) -> Option<V> {
        self.get(key)?;
        let value = Node::remove(self.root.as_mut()?, key);
        self.len -= 1;
        self.root.take_if(|root| root.digits == 0);
        Some(value)
    }
}

impl<V> Clone for SharedMap<V> {
    fn clone(&self) -> Self {
        Self { root: self.root.clone(), len: self.len }
    }
}

impl<V> Default for SharedMap<V> {
    fn default() -> Self {
        Self { root: None, len: 0 }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use xxhash_rust::xxh3::xxh3_64;

    use super::*;

    #[test]
    fn every_clone_agrees_with_a_btree_map_and_finds_its_differences() {
        let mut maps = vec![(SharedMap::default(), BTreeMap::new())];
        for round in 0..20_000_u64 {
            let bits = xxh3_64(&round.to_le_bytes());
            // Few keys, so that they meet, spread over every digit and both ends of the range.
            let key = match bits % 4 {
                0 => bits >> 8 & 0x1ff,
                1 => !(bits >> 8 & 0x1f),
                _ => (bits >> 8 & 0x13) << ((bits >> 20) % 60),
            };
            if round % 400 == 0 {
                maps.push(maps[(bits >> 32) as usize % maps.len()].clone());
            }
            let (ours, theirs) = maps.last_mut().unwrap();
            match bits >> 60 {
                0..6 => assert_eq!(ours.remove(key), theirs.remove(&key)),
                6..8 => assert_eq!(
                    ours.get_mut(key).map(|value| *value += 1),
                    theirs.get_mut(&key).map(|value| *value += 1)
                ),
                _ => _ = (ours.insert(key, round), theirs.insert(key, round)),
            }
        }
        for (ours, theirs) in &maps {
            assert!(ours.iter().eq(theirs.iter().map(|(key, value)| (*key, value))));
            for (other, others) in &maps {
                let mut visited = BTreeMap::new();
                ours.unshared(other, |key, value| _ = visited.insert(key, *value));
                let mut differing =
                    theirs.iter().filter(|&(k, value)| others.get(k) != Some(value));
                assert!(differing.all(|(key, value)| visited.get(key) == Some(value)));
            }
        }
    }

    #[test]
    fn a_write_leaves_all_but_its_own_leaf_shared() {
        let mut map = SharedMap::default();
        (0..10_000).for_each(|key| map.insert(key, key));
        let before = map.clone();
        map.insert(5_000, 0);
        let mut visited = Vec::new();
        map.unshared(&before, |key, _| visited.push(key));
        assert_eq!(visited, Vec::from_iter(4_992..5_008));
    }
}
