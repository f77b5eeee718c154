//! What a probe measures.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::probe::Reading;
use crate::model::serial::two_forms;

/// One measurement.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Whether something happened.
    Flag(bool),
    /// A finite quantity or a count.
    Number(f32),
    /// 64 bits in hexadecimal, or a number that is not finite.
    Text(String),
}

impl From<Reading> for Value {
    fn from(reading: Reading) -> Self {
        match reading {
            Reading::Flag(flag) => Self::Flag(flag),
            Reading::Number(number) if number.is_finite() => Self::Number(number),
            Reading::Number(number) => Self::Text(number.to_string()),
            Reading::Digest(bits) => Self::Text(format!("{bits:016x}")),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Number(number) if number.fract() == 0.0 => write!(f, "{number}"),
            // This form has an exponent when it needs one.
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

two_forms! {
    "Value",
    #[text(untagged, expecting = "a value must be true, false, a 32-bit float or a string")]
    enum Value {
        Flag(bool),
        Number(#[serde(deserialize_with = "finite")] f32),
        Text(String),
    }
}

fn finite<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let number = f32::deserialize(deserializer)?;
    if number.is_finite() { Ok(number) } else { Err(Error::custom("a number must be finite")) }
}

/// A law's measurements by name, in the order they were taken. Order does not count in `==`.
#[derive(Clone, Debug, Default)]
pub struct Values(pub(super) Vec<(String, Value)>);

impl Values {
    /// The measurement with this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Each name and measurement.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len()
            && self.iter().all(|(name, value)| other.get(name) == Some(value))
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;

        impl<'de> Visitor<'de> for Entries {
            type Value = Values;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object of named values")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Values, A::Error> {
                let (mut values, mut names) = (Vec::new(), std::collections::BTreeSet::new());
                while let Some((name, value)) = map.next_entry::<String, Value>()? {
                    if !names.insert(name.clone()) {
                        return Err(Error::custom(format_args!("the value `{name}` is repeated")));
                    }
                    values.push((name, value));
                }
                Ok(Values(values))
            }
        }

        deserializer.deserialize_map(Entries)
    }
}
