//! The schemas of the types that are read by code of their own, which a derive cannot see into.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use crate::math::{Rot2, Rot3, Vec2, Vec3};
use crate::model::{
    Compound, CompoundData, Digest, HeightField, HeightFieldData, Mesh, MeshData, ShortList,
};

macro_rules! schemas {
    ($($ty:ident: |$generator:pat_param| $schema:expr,)*) => {$(
        impl JsonSchema for $ty {
            fn schema_name() -> Cow<'static, str> {
                stringify!($ty).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

schemas! {
    Vec2: |_| json_schema!({ "anyOf": [array(2), numbers(&["x", "y"])] }),
    Vec3: |_| json_schema!({ "anyOf": [array(3), numbers(&["x", "y", "z"])] }),
    Rot2: |_| json_schema!({ "anyOf": [number(), numbers(&["cos", "sin"])] }),
    Rot3: |generator| json_schema!({ "anyOf": [
        array(4),
        numbers(&["x", "y", "z", "w"]),
        object([("axis", generator.subschema_for::<Vec3>().into()), ("angle", number())]),
        object([("heading", generator.subschema_for::<Vec2>().into())]),
    ]}),
    Digest: |_| json_schema!({ "type": "string", "pattern": "^[0-9a-fA-F]{16}$" }),
    Mesh: |generator| MeshData::json_schema(generator),
    HeightField: |generator| HeightFieldData::json_schema(generator),
    Compound: |generator| CompoundData::json_schema(generator),
}

impl<T: JsonSchema, const N: usize> JsonSchema for ShortList<T, N> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("ShortList_{}_{N}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": generator.subschema_for::<T>(), "maxItems": N })
    }
}

fn number() -> Value {
    json!({ "type": "number" })
}

fn array(length: usize) -> Value {
    json!({ "type": "array", "items": number(), "minItems": length, "maxItems": length })
}

fn numbers(keys: &[&'static str]) -> Value {
    object(keys.iter().map(|&key| (key, number())))
}

fn object(members: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let properties: Map<_, _> = members.into_iter().map(|(key, it)| (key.into(), it)).collect();
    json!({ "type": "object", "required": Vec::from_iter(properties.keys()), "properties": properties })
}
