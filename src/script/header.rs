//! The first line of a script.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::answer::json;
use super::reader::{first_key, read};
use super::{Options, Refusal};
use crate::identity;
use crate::math::Dimension;
use crate::model::{Config, FIRST_VERSION, SIMULATION_VERSION};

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
    simulation_version: Option<u32>,
    engines: Option<IgnoredAny>,
}

/// The version within `config`, where a serialized [`Config`] has it.
#[derive(Deserialize)]
struct Versioned {
    #[serde(default)]
    config: Version,
}

#[derive(Default, Deserialize)]
struct Version {
    simulation_version: Option<u32>,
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

    /// Whether a last line that breaks off may be the work of a crash, and not of a hand.
    pub(super) fn may_be_cut_off(self) -> bool {
        self.simulation_version.is_some()
    }

    /// Whether a recording wrote it, so that its ticks come in order.
    pub(super) fn is_replay(self) -> bool {
        self.simulation_version.is_some() && self.engines.is_some()
    }
}

/// The settings of a header.
pub(super) struct Settings<D: Dimension> {
    pub(super) config: Config<D>,
    /// Whether the header says which simulation version it wants.
    pub(super) is_versioned: bool,
}

/// `unless_given` is the simulation version of a header that names none.
pub(super) fn settings<D: Dimension>(
    line: &str,
    options: Options,
    unless_given: u32,
) -> Result<Settings<D>, Refusal> {
    let header: Header<D, IgnoredAny> = read(line)?;
    let within = read::<Versioned>(line)?.config.simulation_version;
    let version = match (header.simulation_version, within) {
        (Some(outer), Some(inner)) if outer != inner => {
            let message =
                format!("simulation_version: is {outer}, but config.simulation_version is {inner}");
            return Err(Refusal::new("invalid", message));
        }
        // Under the first version, a replay became a script by losing its version alone.
        (outer, inner) => outer.or(inner).or(header.engines.map(|_| FIRST_VERSION)),
    };
    if let Some(unknown) = version.filter(|it| !(FIRST_VERSION..=SIMULATION_VERSION).contains(it)) {
        let message = format!(
            "simulation_version: is {unknown}, and this release has versions {FIRST_VERSION} to \
             {SIMULATION_VERSION}"
        );
        return Err(Refusal::new("invalid", message));
    }
    let config = header.config.simulation_version(version.unwrap_or(unless_given));
    let config = config.workers(options.workers).simd(options.simd);
    Ok(Settings { config, is_versioned: version.is_some() })
}

impl<D: Dimension> Settings<D> {
    /// Why this file's digests may not be those of its session.
    pub(super) fn caveat(&self) -> Option<String> {
        (!self.is_versioned).then(|| {
            format!(
                "the header has no simulation_version, so this is version {}: if the digests are \
                 from another, add it",
                self.config.simulation_version
            )
        })
    }
}

/// The header of a replay file.
pub(super) fn write<D: Dimension>(buffer: &mut Vec<u8>, config: Config<D>) {
    let header = Header {
        boxlock: FORMAT,
        dimension: D::N as u64,
        // Once, beside `config`, where every release looks for it.
        config: config.simulation_version(0),
        simulation_version: Some(config.simulation_version),
        engines: Some(identity().engines),
    };
    json(buffer, &header);
}
