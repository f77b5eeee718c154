//! The first line of a script.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::answer::json;
use super::saved::{Loader, Saved, dimension_of};
use super::{Options, Refusal};
use crate::identity;
use crate::json::first_key;
use crate::math::Dimension;
use crate::model::serial::from_json;
use crate::model::{self, Config, FIRST_VERSION, SIMULATION_VERSION};
use crate::timeline::{Checkpoint, Opening, Timeline};

/// The version of the format.
pub(super) const FORMAT: u64 = 1;
/// That of a file which begins with a snapshot, and which the first release must not try to play.
pub(super) const SNAPSHOT_FORMAT: u64 = 2;
pub(super) const KEYS: [&str; 6] =
    ["boxlock", "dimension", "config", "simulation_version", "engines", "snapshot"];
pub(super) const EXAMPLE: &str = r#"{"boxlock":1,"dimension":2}"#;

/// The first line of a script.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(!bound))]
#[serde(
    bound(deserialize = "E: Deserialize<'de>", serialize = "E: Serialize"),
    deny_unknown_fields
)]
pub(super) struct Header<D: Dimension, E> {
    boxlock: u64,
    dimension: u64,
    #[serde(default)]
    config: Config<D>,
    simulation_version: Option<u32>,
    /// For people: the version alone says whether the bits agree.
    engines: Option<E>,
    /// A portable snapshot to start from, in base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    snapshot: Option<String>,
}

/// What must be known of a header before the rest can be read.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Preamble {
    boxlock: Option<u64>,
    pub(super) dimension: Option<u64>,
    simulation_version: Option<u32>,
    engines: Option<IgnoredAny>,
    snapshot: Option<IgnoredAny>,
}

/// The keys that `config` spells out.
#[derive(Deserialize)]
struct Given {
    #[serde(default)]
    config: BTreeMap<String, IgnoredAny>,
}

pub(super) fn missing() -> Refusal {
    Refusal::new("syntax", format!("a script must begin with a header such as {EXAMPLE}"))
}

impl Preamble {
    pub(super) fn read(line: &str) -> Result<Self, Refusal> {
        // A snapshot's magic bytes end in a newline.
        if line == "boxlock" {
            let message = "this is a portable snapshot, not a script or a replay file; \
                           `boxlock run SCRIPT --load FILE` starts from one";
            return Err(Refusal::new("syntax", message));
        }
        first_key(line).map_err(|misread| {
            Refusal::new("syntax", format!("{misread}; {}", missing().message))
        })?;
        let preamble: Self = from_json(line)?;
        match (preamble.boxlock, preamble.dimension) {
            (None, None) => Err(missing()),
            (Some(version), _) if version != preamble.format() => {
                let message = format!(
                    "boxlock: is {version}, and this release reads format {FORMAT} without a \
                     `snapshot`, and format {SNAPSHOT_FORMAT} with one"
                );
                Err(Refusal::new("invalid", message))
            }
            (_, Some(other)) if other != 2 && other != 3 => {
                Err(Refusal::new("invalid", format!("dimension: is {other}, must be 2 or 3")))
            }
            // A key that is missing or misspelt is named when the whole header is read.
            _ => Ok(preamble),
        }
    }

    /// The version that a header with these keys must have.
    pub(super) fn format(self) -> u64 {
        if self.snapshot.is_some() { SNAPSHOT_FORMAT } else { FORMAT }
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
    config: Config<D>,
    /// The keys of `config` that the header gives, wherever it has the simulation version.
    given: Vec<String>,
    snapshot: Option<String>,
}

/// `unless_given` is the simulation version of a header that names none.
pub(super) fn settings<D: Dimension>(
    line: &str,
    options: Options,
    unless_given: u32,
) -> Result<Settings<D>, Refusal> {
    let header: Header<D, IgnoredAny> = from_json(line)?;
    let keys = from_json::<Given>(line)?.config;
    // That is where a serialized `Config` has it.
    let within =
        keys.contains_key("simulation_version").then_some(header.config.simulation_version);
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
    let mut given: Vec<_> = keys.into_keys().collect();
    given.extend(version.map(|_| "simulation_version".to_owned()));
    Ok(Settings { config, given, snapshot: header.snapshot })
}

fn invalid(message: impl Into<String>) -> Refusal {
    Refusal::new("invalid", message)
}

fn other_dimension<D: Dimension>() -> Refusal {
    invalid(format!("dimension: is {}, but the snapshot has {}", D::N, 5 - D::N))
}

impl<D: Dimension> Settings<D> {
    pub(super) fn without_history(mut self) -> Self {
        self.config.history_ticks = 0;
        self.given.push("history_ticks".to_owned());
        self
    }

    fn gives(&self, key: &str) -> bool {
        self.given.iter().any(|given| given == key)
    }

    /// The timeline that the script starts with, and why the file's digests may not be its own.
    pub(super) fn open(
        &self,
        loaded: Option<&Saved>,
    ) -> Result<(Timeline<D>, Option<String>), Refusal> {
        match (&self.snapshot, loaded) {
            (None, None) => Ok((Timeline::new(self.config)?, self.caveat())),
            (None, Some(loaded)) => Ok((self.resume(loaded)?, None)),
            (Some(_), Some(_)) => {
                Err(invalid("snapshot: the header has its own, so no other can be loaded"))
            }
            (Some(text), None) => {
                let bytes = BASE64_STANDARD.decode(text).map_err(|error| {
                    Refusal::new("syntax", format!("snapshot: is not base64: {error}"))
                })?;
                // Read in this dimension alone, so that the other's engine need not be linked.
                if dimension_of(&bytes)? != D::N {
                    return Err(other_dimension::<D>());
                }
                let timeline = self.resume(&Loader::default().read_as::<D>(&bytes[..])?)?;
                // A player takes the lines of a file for all that happens in it.
                if timeline.scheduled().len() > 0 {
                    return Err(invalid("snapshot: has scheduled commands, so it must be loaded"));
                }
                Ok((timeline, None))
            }
        }
    }

    /// The settings are the snapshot's, but for those that change no result.
    fn resume(&self, saved: &Saved) -> Result<Timeline<D>, Refusal> {
        let checkpoint: &Checkpoint<D> = saved.downcast_ref().ok_or_else(other_dimension::<D>)?;
        let Config { workers, simd, history_ticks, .. } = self.config;
        let mut config = checkpoint.snapshot().config().workers(workers).simd(simd);
        if self.gives("history_ticks") {
            config.history_ticks = history_ticks;
        }
        let mut timeline = Timeline::new(config)?;
        timeline.restore(checkpoint)?;

        // A header may give the gravity that the world began with, or that which it has now.
        let [ours, first, now] =
            [self.config, config, config.gravity(timeline.gravity())].map(keyed);
        match self.given.iter().find(|&key| ours[key] != first[key] && ours[key] != now[key]) {
            Some(key) => {
                let place = if key == "simulation_version" { "" } else { "config." };
                let (ours, theirs) = (&ours[key], &now[key]);
                Err(invalid(format!("{place}{key}: is {ours}, but the snapshot has {theirs}")))
            }
            None => Ok(timeline),
        }
    }

    fn caveat(&self) -> Option<String> {
        (!self.gives("simulation_version")).then(|| {
            format!(
                "the header has no simulation_version, so this is version {}: if the digests are \
                 from another, add it",
                self.config.simulation_version
            )
        })
    }
}

/// Settings by their keys. Going through text keeps each float's short spelling.
fn keyed<D: Dimension>(config: Config<D>) -> Value {
    let mut text = Vec::new();
    json(&mut text, &config);
    serde_json::from_slice(&text).unwrap_or_default()
}

/// The header of a replay file.
pub(super) fn write<D: Dimension>(
    Opening { config, world }: &Opening<D>,
) -> model::Result<Vec<u8>> {
    let encode = |world: &Checkpoint<D>| {
        let mut bytes = Vec::new();
        world.write_to(&mut bytes).map(|()| BASE64_STANDARD.encode(bytes))
    };
    let header = Header {
        boxlock: if world.is_some() { SNAPSHOT_FORMAT } else { FORMAT },
        dimension: D::N as u64,
        // Once, beside `config`, where every release looks for it.
        config: config.simulation_version(0),
        simulation_version: Some(config.simulation_version),
        engines: Some(identity().engines),
        snapshot: world.as_ref().map(encode).transpose()?,
    };
    let mut line = Vec::new();
    json(&mut line, &header);
    Ok(line)
}
