//! A list that is `Copy`, for the types that must stay so.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// A list of at most `N` items, held in place. It reads as a slice.
///
/// One that is collected from more items remembers that, and a command that holds it is refused.
#[derive(Clone, Copy)]
pub struct ShortList<T, const N: usize> {
    items: [T; N],
    /// May be more than `N`.
    given: u32,
}

impl<T: Copy, const N: usize> ShortList<T, N> {
    /// How many items it was collected from.
    pub(crate) fn given(&self) -> usize {
        self.given as usize
    }

    /// Leaves the item out if the list is full.
    pub(crate) fn push(&mut self, item: T) {
        if let Some(slot) = self.items.get_mut(self.given as usize) {
            *slot = item;
            self.given += 1;
        }
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.given = self.len().min(len) as u32;
    }

    /// The first `N` of the items.
    pub(crate) fn first_of(items: impl Iterator<Item = T>) -> Self
    where
        T: Default,
    {
        items.take(N).collect()
    }
}

impl<T: Copy + Default, const N: usize> Default for ShortList<T, N> {
    fn default() -> Self {
        Self { items: [T::default(); N], given: 0 }
    }
}

impl<T: Copy + Default, const N: usize> FromIterator<T> for ShortList<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        for item in items {
            if let Some(slot) = list.items.get_mut(list.given as usize) {
                *slot = item;
            }
            list.given = list.given.saturating_add(1);
        }
        list
    }
}

impl<T, const N: usize> Deref for ShortList<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..N.min(self.given as usize)]
    }
}

impl<T, const N: usize> DerefMut for ShortList<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..N.min(self.given as usize)]
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a ShortList<T, N> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: PartialEq, const N: usize> PartialEq for ShortList<T, N> {
    fn eq(&self, other: &Self) -> bool {
        self.given == other.given && **self == **other
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for ShortList<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Serialize, const N: usize> Serialize for ShortList<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.given as usize > N {
            return Err(ser::Error::custom(format_args!("a list has more than {N} items")));
        }
        (**self).serialize(serializer)
    }
}

impl<'de, T: Copy + Default + Deserialize<'de>, const N: usize> Deserialize<'de>
    for ShortList<T, N>
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        deserializer.deserialize_seq(Items(PhantomData))
    }
}

struct Items<T, const N: usize>(PhantomData<T>);

impl<'de, T: Copy + Default + Deserialize<'de>, const N: usize> Visitor<'de> for Items<T, N> {
    type Value = ShortList<T, N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an array of at most {N} items")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut list = ShortList::default();
        while let Some(item) = items.next_element()? {
            if list.len() == N {
                return Err(de::Error::custom(format_args!("has more than {N} items")));
            }
            list.push(item);
        }
        Ok(list)
    }
}
