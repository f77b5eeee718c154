//! Reads an object that holds ids beside the fields of a definition, as `spawn` does.
//!
//! `#[serde(flatten)]` would buffer the fields, which loses their names in errors and rounds each
//! float twice. This picks the ids out as they stream past.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

pub(super) fn entity<'de, De: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: De,
) -> Result<(u64, T), De::Error> {
    read(deserializer, &["entity"]).map(|([id], rest)| (id, rest))
}

pub(super) fn joint<'de, De: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: De,
) -> Result<(u64, T), De::Error> {
    read(deserializer, &["joint"]).map(|([id], rest)| (id, rest))
}

pub(super) fn field<'de, De: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: De,
) -> Result<(u64, T), De::Error> {
    read(deserializer, &["field"]).map(|([id], rest)| (id, rest))
}

pub(super) fn shape<'de, De: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: De,
) -> Result<(u64, u32, T), De::Error> {
    let ([entity, index], rest) = read(deserializer, &["entity", "shape_index"])?;
    let too_large = |_| Error::custom(format_args!("`shape_index` {index} does not fit 32 bits"));
    Ok((entity, index.try_into().map_err(too_large)?, rest))
}

fn read<'de, De: Deserializer<'de>, T: Deserialize<'de>, const N: usize>(
    deserializer: De,
    keys: &'static [&'static str; N],
) -> Result<([u64; N], T), De::Error> {
    // As a struct, so that a reader can suggest an id for a key that is misspelt.
    deserializer.deserialize_struct("Keyed", keys, Keyed(*keys, PhantomData))
}

struct Keyed<T, const N: usize>([&'static str; N], PhantomData<T>);

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Keyed<T, N> {
    type Value = ([u64; N], T);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an object with `{}`", self.0.join("` and `"))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let mut found = self.0.map(|key| (key, None));
        let rest = T::deserialize(MapAccessDeserializer::new(WithoutIds(map, &mut found)))?;
        let mut ids = [0; N];
        for (id, (key, value)) in ids.iter_mut().zip(found) {
            *id = value.ok_or_else(|| Error::missing_field(key))?;
        }
        Ok((ids, rest))
    }
}

struct WithoutIds<'a, A>(A, &'a mut [(&'static str, Option<u64>)]);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithoutIds<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.0.next_key::<String>()? {
            match self.1.iter_mut().find(|(name, _)| *name == key) {
                Some((name, Some(_))) => return Err(Error::duplicate_field(name)),
                Some((_, id)) => *id = Some(self.0.next_value()?),
                None => return seed.deserialize(key.into_deserializer()).map(Some),
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(seed)
    }
}
