//! Compares what a host was built with against this build.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::header::{Constant, Function, constants, functions, type_of_field};
use super::layout::{ABI_VERSION, Field, Record, build_id, build_id_of, version_of};
use super::records::TABLE;
use crate::model::{FIRST_VERSION, SIMULATION_VERSION};
use crate::{identity, text};

/// What a host was built with, as `boxlock abi --check` reads it.
///
/// The output of `boxlock abi --json` is one, and its `simulation_version`, `engines`, `constants`
/// and `functions` are compared too. Other keys are passed over, unless they look like a
/// misspelling of one that is compared.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Host {
    /// The [`ABI_VERSION`] of its header.
    pub abi_version: u32,
    /// The [`build_id`] that it demands, if any.
    pub build_id: Option<String>,
    /// The records that it uses.
    pub records: Vec<Record>,
    simulation_version: Option<u32>,
    engines: Option<Vec<Engine>>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Engine {
    name: String,
    commit: Option<String>,
    digest: Option<String>,
}

/// The first difference between a [`Host`] and this build, by name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(String);

impl Host {
    /// Reads a table in any JSON layout, in UTF-8 or, after a byte-order mark, UTF-16.
    ///
    /// # Errors
    /// The text is not such a table.
    pub fn read(bytes: &[u8]) -> Result<Self, Mismatch> {
        serde_json::from_str(&String::from_utf8_lossy(&text::to_utf8(bytes))).map_err(|error| {
            Mismatch(format!("not a table as `boxlock abi --json` prints: {error}"))
        })
    }

    pub(super) fn new(abi_version: u32, build_id: Option<String>, records: Vec<Record>) -> Self {
        let others = BTreeMap::new();
        Self { abi_version, build_id, records, simulation_version: None, engines: None, others }
    }

    /// Whether this build can serve the host.
    ///
    /// # Errors
    /// Its version is later, it demands another build, a key is misspelt, it lists no records, or
    /// a record, a type, a constant or a function differs.
    pub fn check(&self) -> Result<(), Mismatch> {
        self.check_layout()?;
        self.records.iter().try_for_each(check_field_types)?;
        self.list("constants")?.iter().try_for_each(check_constant)?;
        self.list("functions")?.iter().try_for_each(check_function)
    }

    /// Before version 3 such a key was the host's own, and may hold anything.
    fn list<T: DeserializeOwned>(&self, key: &str) -> Result<Vec<T>, Mismatch> {
        let read = |value| Vec::deserialize(value);
        let list = self.others.get(key).map_or(Ok(Vec::new()), read);
        if self.abi_version < 3 {
            return Ok(list.unwrap_or_default());
        }
        match self.others.keys().find(|other| *other != key && text::is_slip_for(other, key)) {
            Some(slip) => Err(misspelt(slip, key)),
            None => list.map_err(|error| Mismatch(format!("{key}: {error}"))),
        }
    }

    /// All that a `boxlock_host` can say.
    pub(super) fn check_layout(&self) -> Result<(), Mismatch> {
        check_version(self.abi_version)?;
        self.others.iter().try_for_each(|(key, value)| check_spelling(key, value))?;
        if let Some(demanded) = &self.build_id {
            check_build(demanded)?;
        }
        if let Some(version) = self.simulation_version {
            check_simulation(version, self.build_id.as_deref())?;
        }
        self.engines.iter().flatten().try_for_each(check_engine)?;
        if self.records.is_empty() {
            return Err(Mismatch("the host lists no records, so nothing can be checked".into()));
        }
        self.records.iter().try_for_each(check_record)
    }
}

pub(super) fn check_version(version: u32) -> Result<(), Mismatch> {
    if (1..=ABI_VERSION).contains(&version) {
        return Ok(());
    }
    Err(differs("abi_version is", version, ABI_VERSION))
}

fn check_build(demanded: &str) -> Result<(), Mismatch> {
    if version_of(demanded).is_some() {
        return Ok(());
    }
    // If the version is one of this build's, the difference lies after it.
    let mut ids = (FIRST_VERSION..=SIMULATION_VERSION).map(build_id_of);
    let own = ids.find(|id| id.split(' ').next() == demanded.split(' ').next());
    let own = own.unwrap_or_else(build_id);
    let part = demanded.split(' ').zip(own.split(' ')).find(|(host, own)| host != own);
    let (host, own) = part.unwrap_or((demanded, &own));
    Err(differs("build_id has", format_args!("`{host}`"), format_args!("`{own}`")))
}

/// A demand under a wrong key would otherwise pass without being looked at.
fn check_spelling(key: &str, value: &Value) -> Result<(), Mismatch> {
    let is_build_id = value.as_str().is_some_and(|text| text.starts_with("simulation="));
    // A host may well name its game engine in a string.
    let is_engines = text::is_slip_for(key, "engines") && !value.is_string();
    let meant = if is_build_id || key == "build" || text::is_slip_for(key, "build_id") {
        "build_id"
    } else if text::is_slip_for(key, "simulation_version") {
        "simulation_version"
    } else if is_engines {
        "engines"
    } else {
        return Ok(());
    };
    Err(misspelt(key, meant))
}

fn misspelt(key: &str, meant: &str) -> Mismatch {
    Mismatch(format!("unknown key `{}`; did you mean `{meant}`?", key.escape_debug()))
}

fn check_simulation(version: u32, build_id: Option<&str>) -> Result<(), Mismatch> {
    if !(FIRST_VERSION..=SIMULATION_VERSION).contains(&version) {
        let own = format_args!("from {FIRST_VERSION} to {SIMULATION_VERSION}");
        return Err(differs("simulation_version is", version, own));
    }
    match build_id.and_then(version_of) {
        Some(other) if other != version => Err(Mismatch(format!(
            "simulation_version is {version}, but build_id is of version {other}"
        ))),
        _ => Ok(()),
    }
}

fn check_engine(host: &Engine) -> Result<(), Mismatch> {
    let name = &host.name;
    let own = identity().engines.into_iter().find(|own| own.name == name);
    let own = own.ok_or_else(|| missing(&format!("engine {name}"), "library"))?;
    compare(format_args!("{name} has commit"), host.commit.as_deref(), Some(own.commit))?;
    compare(format_args!("{name} has digest"), host.digest.as_deref(), Some(own.digest))
}

fn check_record(host: &Record) -> Result<(), Mismatch> {
    let record = &host.name;
    let own = TABLE.iter().find(|own| own.name == *record);
    let own = own.ok_or_else(|| missing(record, "library"))?;
    // Fields first, since the one that has moved says more than the size that it changed.
    for field in own.fields.iter() {
        let name = format_args!("{record}.{}", field.name);
        let theirs = host.fields.iter().find(|theirs| theirs.name == field.name);
        let theirs = theirs.ok_or_else(|| missing(&name.to_string(), "host"))?;
        compare(format_args!("{name} has offset"), Some(theirs.offset), Some(field.offset))?;
        compare(format_args!("{name} has size"), theirs.size, field.size)?;
    }
    let is_known = |theirs: &&Field| own.fields.iter().any(|field| field.name == theirs.name);
    if let Some(extra) = host.fields.iter().find(|theirs| !is_known(theirs)) {
        return Err(missing(&format!("{record}.{}", extra.name), "library"));
    }
    compare(format_args!("{record} has fields:"), Some(host.fields.len()), Some(own.fields.len()))?;
    compare(format_args!("{record} has size"), Some(host.size), Some(own.size))?;
    compare(format_args!("{record} has alignment"), host.align, own.align)
}

fn check_field_types(Record { name, fields, .. }: &Record) -> Result<(), Mismatch> {
    fields.iter().try_for_each(|field| {
        let types = field.c_type.as_deref().zip(type_of_field(name, &field.name));
        let what = format_args!("{name}.{} has type", field.name);
        types.map_or(Ok(()), |(host, own)| compare_types(what, host, own))
    })
}

fn check_constant(Constant { name, value }: &Constant) -> Result<(), Mismatch> {
    let own = constants().iter().find(|own| own.name == *name);
    let own = own.ok_or_else(|| missing(name, "library"))?;
    compare(format_args!("{name} is"), Some(*value), Some(own.value))
}

fn check_function(Function { name, returns, parameters }: &Function) -> Result<(), Mismatch> {
    let own = functions().iter().find(|own| own.name == *name);
    let own = own.ok_or_else(|| missing(name, "library"))?;
    compare_types(format_args!("{name} returns"), returns, &own.returns)?;
    for (host, own) in parameters.iter().zip(&own.parameters) {
        compare_types(format_args!("{name}: {} has type", own.name), &host.c_type, &own.c_type)?;
    }
    let (host, own) = (parameters.len(), own.parameters.len());
    compare(format_args!("{name} has parameters:"), Some(host), Some(own))
}

/// Other languages have no `const`, and may know no more of a pointer than that it is one.
fn compare_types(what: impl Display, host: &str, own: &str) -> Result<(), Mismatch> {
    let [theirs, ours] = [host, own].map(|c_type| -> String {
        let spaced = c_type.replace('*', " * ").replace("boxlock_status", "int32_t");
        spaced.split_whitespace().filter(|word| !["const", "struct"].contains(word)).collect()
    });
    let is_untyped = theirs.strip_prefix("void*").is_some_and(|stars| {
        stars.bytes().all(|star| star == b'*') && ours.matches('*').count() > stars.len()
    });
    if theirs == ours || is_untyped {
        return Ok(());
    }
    Err(differs(what, format_args!("`{host}`"), format_args!("`{own}`")))
}

fn missing(name: &str, side: &str) -> Mismatch {
    Mismatch(format!("{name} is missing in the {side}"))
}

fn compare<T: Display + PartialEq>(
    what: impl Display,
    host: Option<T>,
    own: Option<T>,
) -> Result<(), Mismatch> {
    match host.zip(own) {
        Some((host, own)) if host != own => Err(differs(what, host, own)),
        _ => Ok(()),
    }
}

fn differs(what: impl Display, host: impl Display, own: impl Display) -> Mismatch {
    Mismatch(format!("{what} {host} in the host and {own} in the library"))
}
