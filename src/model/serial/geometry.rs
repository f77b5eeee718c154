//! Writes geometry, and keeps a compound from holding a compound in binary.
//!
//! A session refuses such a compound anyway. But binary formats have no limit on depth, so that a
//! few kilobytes of them, one inside the next, would overflow the reader's stack.

use std::fmt;

use serde::de::value::EnumAccessDeserializer;
use serde::de::{self, DeserializeSeed, EnumAccess, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::write_fields;
use crate::math::{D3, Dimension};
use crate::model::Geometry;

/// The variants of [`Geometry`], in its order.
#[derive(Clone, Copy, Deserialize)]
#[serde(variant_identifier, rename_all = "snake_case")]
enum Form {
    Ball,
    Box,
    Capsule,
    Hull,
    Segment,
    Chain,
    Cylinder,
    Mesh,
    HeightField,
    Compound,
}

const NESTED: &str = "a compound cannot hold a compound";

impl<D: Dimension> Serialize for Geometry<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = self.name();
        macro_rules! variants {
            ($($form:ident { $($field:ident $(if $test:ident)?),* })*; $($shared:ident),*) => {
                match self {
                    $(Self::$form { $($field),* } => write_fields!(
                        serializer.serialize_struct_variant("Geometry", Form::$form as u32, name);
                        $($field $(if $test)?),*
                    ),)*
                    $(Self::$shared(data) => {
                        let index = Form::$shared as u32;
                        serializer.serialize_newtype_variant("Geometry", index, name, data)
                    })*
                }
            };
        }
        variants! {
            Ball { radius, center }
            Box { half_extents, center, rotation, radius }
            Capsule { a, b, radius }
            Hull { points, radius }
            Segment { a, b }
            Chain { points, closed, material_indices if is_set }
            Cylinder { half_height, radius, center, rotation, sides };
            Mesh, HeightField, Compound
        }
    }
}

/// Refuses what could not be read back.
pub(crate) fn write_children<S: Serializer>(
    children: &[Geometry<D3>],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let is_compound = |child| matches!(child, &Geometry::Compound(_));
    if !serializer.is_human_readable() && children.iter().any(is_compound) {
        return Err(ser::Error::custom(NESTED));
    }
    children.serialize(serializer)
}

pub(crate) fn read_children<'de, De: Deserializer<'de>>(
    deserializer: De,
) -> Result<Vec<Geometry<D3>>, De::Error> {
    if deserializer.is_human_readable() {
        return Vec::deserialize(deserializer);
    }
    Ok(Vec::deserialize(deserializer)?.into_iter().map(|Child(child)| child).collect())
}

/// Any geometry but a compound, which is refused before its contents are read.
struct Child(Geometry<D3>);

impl<'de> Deserialize<'de> for Child {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        deserializer.deserialize_enum("Geometry", &[], ChildVisitor)
    }
}

struct ChildVisitor;

impl<'de> Visitor<'de> for ChildVisitor {
    type Value = Child;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a child of a compound")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Child, A::Error> {
        match access.variant()? {
            (Form::Compound, _) => Err(de::Error::custom(NESTED)),
            (form, contents) => {
                let opened = EnumAccessDeserializer::new(Opened::<A>(form, contents));
                Geometry::deserialize(opened).map(Child)
            }
        }
    }
}

/// An enum whose variant has been read, and whose contents have not.
struct Opened<'de, A: EnumAccess<'de>>(Form, A::Variant);

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Opened<'de, A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<V: DeserializeSeed<'de>>(
        self,
        seed: V,
    ) -> Result<(V::Value, A::Variant), A::Error> {
        Ok((seed.deserialize((self.0 as u32).into_deserializer())?, self.1))
    }
}
