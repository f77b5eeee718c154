//! The first place in which two states differ.

use std::cmp::Ordering;
use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::math::{Dimension, Widen};
use crate::model::serial::{sparse, two_forms};
use crate::model::{BodyKind, BodyState, Digest};
use crate::session::Session;

/// The first value in which two runs differ: by tick, then entity, then field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The tick of the two states.
    pub tick: u64,
    /// The body, unless the difference is in the run as a whole.
    pub entity: Option<u64>,
    /// A field of [`BodyState`], or `exists`. Without a body: `tick`, `digest`, `start`,
    /// `length` or `dimension`.
    pub field: &'static str,
    /// Which part of a vector or rotation, such as `x` or `cos`.
    pub component: Option<&'static str>,
    /// The value in the first run.
    pub a: Reading,
    /// The value in the second.
    pub b: Reading,
}

sparse! { Difference { tick, entity, field, component if is_set, a, b } }

/// Every field and component that a difference can name.
const NAMES: &str = "kind position rotation linear_velocity angular_velocity awake exists \
    tick digest start length dimension x y z w cos sin";

impl<'de> Deserialize<'de> for Difference {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Difference")]
        struct Owned {
            tick: u64,
            entity: Option<u64>,
            field: String,
            component: Option<String>,
            a: Reading,
            b: Reading,
        }
        let known = |name: String| {
            let unknown = || Error::custom(format_args!("no difference is in `{name}`"));
            NAMES.split(' ').find(|known| *known == name).ok_or_else(unknown)
        };
        let Owned { tick, entity, field, component, a, b } = Owned::deserialize(deserializer)?;
        let (field, component) = (known(field)?, component.map(known).transpose()?);
        Ok(Self { tick, entity, field, component, a, b })
    }
}

/// One side of a [`Difference`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reading {
    /// A component of a pose or a velocity.
    Float(f32),
    /// Whether a body exists, or is awake.
    Flag(bool),
    /// A tick or a dimension.
    Count(u64),
    /// What moves a body.
    Kind(BodyKind),
    /// The digest of a whole state.
    Digest(Digest),
}

two_forms! {
    "Reading",
    #[text(untagged)]
    enum Reading {
        // First, since a whole number would pass for a float.
        Count(u64),
        Float(f32),
        Flag(bool),
        Kind(BodyKind),
        Digest(Digest),
    }
}

impl Difference {
    /// Compares all that the digest covers, bit for bit.
    pub fn between<D: Dimension>(a: &Session<D>, b: &Session<D>) -> Option<Self> {
        if a.tick() != b.tick() {
            let ticks = [a.tick(), b.tick()].map(Reading::Count);
            return Some(Self::of_run(a.tick().min(b.tick()), "tick", ticks));
        }
        Self::between_states(a.tick(), a.bodies(), b.bodies())
    }

    /// Compares two lists of one tick's bodies, each sorted by entity: one's own, say, and one
    /// that a peer has sent.
    pub fn between_states<D: Dimension>(
        tick: u64,
        a: impl IntoIterator<Item = BodyState<D>>,
        b: impl IntoIterator<Item = BodyState<D>>,
    ) -> Option<Self> {
        let (mut a, mut b) = (a.into_iter(), b.into_iter());
        let (entity, in_a) = loop {
            match (a.next(), b.next()) {
                (None, None) => return None,
                (Some(a), None) => break (a.entity, true),
                (None, Some(b)) => break (b.entity, false),
                (Some(a), Some(b)) => match a.entity.cmp(&b.entity) {
                    Ordering::Less => break (a.entity, true),
                    Ordering::Greater => break (b.entity, false),
                    Ordering::Equal => {
                        if let Some(difference) = Self::of_body(tick, &a, &b) {
                            return Some(difference);
                        }
                    }
                },
            }
        };
        let (a, b) = (Reading::Flag(in_a), Reading::Flag(!in_a));
        Some(Self { tick, entity: Some(entity), field: "exists", component: None, a, b })
    }

    pub(crate) fn of_run(tick: u64, field: &'static str, [a, b]: [Reading; 2]) -> Self {
        Self { tick, entity: None, field, component: None, a, b }
    }

    fn of_body<D: Dimension>(tick: u64, a: &BodyState<D>, b: &BodyState<D>) -> Option<Self> {
        let entity = Some(a.entity);
        let mut pairs = readings(a).zip(readings(b));
        let ((field, component, a), (_, _, b)) = pairs.find(|(a, b)| !a.2.is_same(b.2))?;
        Some(Self { tick, entity, field, component, a, b })
    }
}

type Named = (&'static str, Option<&'static str>, Reading);

fn readings<D: Dimension>(body: &BodyState<D>) -> impl Iterator<Item = Named> {
    fn parts<const N: usize>(
        field: &'static str,
        names: [&'static str; N],
        values: [f32; N],
    ) -> impl Iterator<Item = Named> {
        let named = move |(name, value): (&'static str, f32)| {
            (field, Some(name).filter(|name| !name.is_empty()), Reading::Float(value))
        };
        names.into_iter().zip(values).map(named)
    }
    // The components that the plane lacks are zero on both sides, and so never named.
    const XYZ: [&str; 3] = ["x", "y", "z"];
    let (rotation, spin) = match D::N {
        2 => (["", "", "sin", "cos"], [""; 3]),
        _ => (["x", "y", "z", "w"], XYZ),
    };
    std::iter::once(("kind", None, Reading::Kind(body.kind)))
        .chain(parts("position", XYZ, body.position.widen()))
        .chain(parts("rotation", rotation, body.rotation.widen()))
        .chain(parts("linear_velocity", XYZ, body.linear_velocity.widen()))
        .chain(parts("angular_velocity", spin, body.angular_velocity.widen()))
        .chain([("awake", None, Reading::Flag(body.awake))])
}

impl Reading {
    /// The bits of a NaN depend on the processor, so all count as one.
    fn is_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => {
                a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
            }
            _ => self == other,
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Kind(kind) => kind.serialize(f),
            Self::Digest(digest) => digest.fmt(f),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}", self.tick)?;
        if let Some(entity) = self.entity {
            write!(f, ", entity {entity}")?;
        }
        write!(f, ": {}", self.field)?;
        if let Some(component) = self.component {
            write!(f, ".{component}")?;
        }
        write!(f, " is {} against {}", self.a, self.b)
    }
}
