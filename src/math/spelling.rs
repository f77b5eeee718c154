//! The several ways in which text may spell a rotation. A binary format has only its components.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Rot2, Rot3, Vec2, Vec3};

#[derive(Deserialize)]
#[serde(remote = "Rot2", rename = "Rot2", deny_unknown_fields)]
struct Components2 {
    cos: f32,
    sin: f32,
}

#[derive(Deserialize)]
#[serde(remote = "Rot3", rename = "Rot3", deny_unknown_fields)]
struct Components3 {
    x: f32,
    y: f32,
    z: f32,
    w: f32,
}

impl<'de> Deserialize<'de> for Rot2 {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(Rot2Visitor),
            false => Components2::deserialize(deserializer),
        }
    }
}

struct Rot2Visitor;

impl<'de> Visitor<'de> for Rot2Visitor {
    type Value = Rot2;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an angle in radians, or an object with `cos` and `sin`")
    }

    fn visit_f64<E: Error>(self, angle: f64) -> Result<Rot2, E> {
        match angle as f32 {
            angle if angle.is_finite() => Ok(Rot2::from_angle(angle)),
            _ => Err(E::custom(format_args!("{angle:e} does not fit a 32-bit float"))),
        }
    }

    fn visit_i64<E: Error>(self, angle: i64) -> Result<Rot2, E> {
        self.visit_f64(angle as f64)
    }

    fn visit_u64<E: Error>(self, angle: u64) -> Result<Rot2, E> {
        self.visit_f64(angle as f64)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Rot2, A::Error> {
        Components2::deserialize(MapAccessDeserializer::new(map))
    }
}

impl<'de> Deserialize<'de> for Rot3 {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(Rot3Visitor),
            false => Components3::deserialize(deserializer),
        }
    }
}

struct Rot3Visitor;

impl<'de> Visitor<'de> for Rot3Visitor {
    type Value = Rot3;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a quaternion `x`, `y`, `z`, `w`, an `axis` with an `angle`, or a `heading`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<Rot3, A::Error> {
        <[f32; 4]>::deserialize(SeqAccessDeserializer::new(seq)).map(Rot3::from)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Rot3, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Keys {
            x: Option<f32>,
            y: Option<f32>,
            z: Option<f32>,
            w: Option<f32>,
            axis: Option<Vec3>,
            angle: Option<f32>,
            heading: Option<Vec2>,
        }
        let keys = Keys::deserialize(MapAccessDeserializer::new(map))?;
        const NONE: [Option<f32>; 4] = [None; 4];
        match ([keys.x, keys.y, keys.z, keys.w], keys.axis, keys.angle, keys.heading) {
            ([Some(x), Some(y), Some(z), Some(w)], None, None, None) => Ok(Rot3 { x, y, z, w }),
            ([None, None, None, None], Some(axis), Some(_), None) if axis == Vec3::ZERO => {
                Err(Error::custom("`axis` must not be zero"))
            }
            (parts, Some(axis), Some(angle), None) if parts == NONE => {
                Ok(Rot3::from_axis_angle(axis, angle))
            }
            (parts, None, None, Some(heading)) if parts == NONE => Ok(Rot3::from_heading(heading)),
            _ => Err(Error::custom(
                "give `x`, `y`, `z` and `w`, or `axis` and `angle`, or `heading`",
            )),
        }
    }
}
