//! Ids beside the fields of a definition, as `spawn` has them: one object in text, and the ids and
//! then the definition in binary.
//!
//! Reading with `#[serde(flatten)]` would buffer the fields, which loses their names in errors and
//! rounds each float twice. This picks the ids out as they stream past.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Defines a type for `#[serde(with = …)]` on a variant that has these ids and then a `T`. A
/// value of it is written as that variant's text is.
macro_rules! keyed {
    ($name:ident { $($id:ident: $ty:ty),* }) => {
        #[derive(Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
        pub(crate) struct $name<T> {
            $(pub(crate) $id: $ty,)*
            #[serde(flatten)]
            pub(crate) rest: T,
        }

        impl<T> $name<T> {
            pub(crate) fn serialize<S: Serializer>(
                $(&$id: &$ty,)*
                rest: &T,
                serializer: S,
            ) -> Result<S::Ok, S::Error>
            where
                T: Serialize,
            {
                match serializer.is_human_readable() {
                    true => Serialize::serialize(&$name { $($id,)* rest }, serializer),
                    false => ($($id,)* rest).serialize(serializer),
                }
            }

            pub(crate) fn deserialize<'de, De: Deserializer<'de>>(
                deserializer: De,
            ) -> Result<($($ty,)* T), De::Error>
            where
                T: Deserialize<'de>,
            {
                if !deserializer.is_human_readable() {
                    return Deserialize::deserialize(deserializer);
                }
                let ([$($id),*], rest) = read(deserializer, &[$(stringify!($id)),*])?;
                Ok(($(narrow(stringify!($id), $id)?,)* rest))
            }
        }
    };
}

keyed! { ByEntity { entity: u64 } }
keyed! { ByJoint { joint: u64 } }
keyed! { ByField { field: u64 } }
keyed! { ByShape { entity: u64, shape_index: u32 } }

fn narrow<T: TryFrom<u64>, E: Error>(key: &str, id: u64) -> Result<T, E> {
    let bits = 8 * size_of::<T>();
    id.try_into().map_err(|_| E::custom(format_args!("`{key}` {id} does not fit {bits} bits")))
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
