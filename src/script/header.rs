//! The first line of a script.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::answer::json;
use super::reader::{first_key, read};
use super::{Options, Refusal};
use crate::math::Dimension;
use crate::model::Config;
use crate::{SIMULATION_VERSION, identity};

/// The version of the format.
pub(super) const FORMAT: u64 = 1;
pub(super) const KEYS: [&str; 5] =
    ["boxlock", "dimension", "config", "simulation_version", "engines"];
pub(super) const EXAMPLE: &str = r#"{"boxlock":1,"dimension":2}"#;

#[derive(Serialize, Deserialize)]
#[serde(
    bound(deserialize = "E: Deserialize<'de>", serialize = "E: Serialize"),
    deny_unknown_fields
)]
struct Header<D: Dimension, E> {
    boxlock: u64,
    dimension: u64,
    #[serde(default)]
    config: Config<D>,
    simulation_version: Option<u32>,
    /// For people: the version alone says whether the bits agree.
    engines: Option<E>,
}

/// What must be known of a header before the rest can be read.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Preamble {
    boxlock: Option<u64>,
    pub(super) dimension: Option<u64>,
    /// Only a replay file has one.
    pub(super) simulation_version: Option<u32>,
}

pub(super) fn missing() -> Refusal {
    Refusal::new("syntax", format!("a script must begin with a header such as {EXAMPLE}"))
}

impl Preamble {
    pub(super) fn read(line: &str) -> Result<Self, Refusal> {
        first_key(line).map_err(|misread| {
            Refusal::new("syntax", format!("{misread}; {}", missing().message))
        })?;
        let preamble: Self = read(line)?;
        match (preamble.boxlock, preamble.dimension) {
            (None, None) => Err(missing()),
            (Some(version), _) if version != FORMAT => {
                let message =
                    format!("boxlock: is {version}, and this release reads format {FORMAT}");
                Err(Refusal::new("invalid", message))
            }
            (_, Some(other)) if other != 2 && other != 3 => {
                Err(Refusal::new("invalid", format!("dimension: is {other}, must be 2 or 3")))
            }
            // A key that is missing or misspelt is named when the whole header is read.
            _ => Ok(preamble),
        }
    }

    /// Why this file's digests may not be those of this build.
    pub(super) fn caveat(self) -> Option<String> {
        self.simulation_version.filter(|&version| version != SIMULATION_VERSION).map(|version| {
            format!(
                "the file was recorded with simulation_version {version} and this build has \
                 {SIMULATION_VERSION}: the engines compute differently, so its digests may differ"
            )
        })
    }
}

pub(super) fn config<D: Dimension>(line: &str, options: Options) -> Result<Config<D>, Refusal> {
    let header: Header<D, IgnoredAny> = read(line)?;
    Ok(header.config.workers(options.workers).simd(options.simd))
}

/// The header of a replay file.
pub(super) fn write<D: Dimension>(buffer: &mut Vec<u8>, config: Config<D>) {
    let header = Header {
        boxlock: FORMAT,
        dimension: D::N as u64,
        config,
        simulation_version: Some(SIMULATION_VERSION),
        engines: Some(identity().engines),
    };
    json(buffer, &header);
}
