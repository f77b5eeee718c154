//! The table of records, and its comparison with a host's.

use std::borrow::Cow;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::records::{BOXLOCK_ABI_VERSION, TABLE};
use crate::identity;
use crate::model::{FIRST_VERSION, SIMULATION_VERSION};

/// The version of the C ABI. It rises when something is added, and older hosts keep working.
pub const ABI_VERSION: u32 = BOXLOCK_ABI_VERSION;

/// How one struct of the header lies in memory. Sizes and offsets are in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Record {
    /// Its type name in the header.
    pub name: Cow<'static, str>,
    /// Its size.
    pub size: usize,
    /// Its alignment. A host that cannot measure it leaves it out.
    pub align: Option<usize>,
    /// All of its fields.
    pub fields: Cow<'static, [Field]>,
}

/// One field of a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Field {
    /// Its name in the header.
    pub name: Cow<'static, str>,
    /// From the start of the record.
    pub offset: usize,
    /// Its size. A host that cannot measure it leaves it out.
    pub size: Option<usize>,
}

/// Every record of the header, as this build lays it out.
pub fn records() -> &'static [Record] {
    TABLE
}

/// The newest simulation version and the engines' commits as one string, which a host can demand.
pub fn build_id() -> String {
    build_id_of(SIMULATION_VERSION)
}

/// The simulation version that a build id asks for, if this build has it with those engines.
pub(super) fn version_of(build_id: &str) -> Option<u32> {
    (FIRST_VERSION..=SIMULATION_VERSION).find(|&version| build_id == build_id_of(version))
}

fn build_id_of(version: u32) -> String {
    let engines = identity().engines.map(|engine| format!("{}={}", engine.name, engine.commit));
    format!("simulation={version} {}", engines.join(" "))
}

/// What a host was built with, as `boxlock abi --check` reads it. Other keys are passed over, so
/// the output of `boxlock abi --json` is one.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Host {
    /// The [`ABI_VERSION`] of its header.
    pub abi_version: u32,
    /// The [`build_id`] that it demands, if any.
    pub build_id: Option<String>,
    /// The records that it uses.
    pub records: Vec<Record>,
}

/// The first difference between a [`Host`] and this build, by name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(String);

impl Host {
    /// Whether this build can serve the host.
    ///
    /// # Errors
    /// Its version is later, it demands another build, it lists no records, or one of them differs.
    pub fn check(&self) -> Result<(), Mismatch> {
        check_version(self.abi_version)?;
        if let Some(demanded) = &self.build_id {
            check_build(demanded)?;
        }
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

fn check_record(host: &Record) -> Result<(), Mismatch> {
    let record = &host.name;
    let missing = |name: &str, side| Mismatch(format!("{name} is missing in the {side}"));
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

fn compare(what: impl Display, host: Option<usize>, own: Option<usize>) -> Result<(), Mismatch> {
    match host.zip(own) {
        Some((host, own)) if host != own => Err(differs(what, host, own)),
        _ => Ok(()),
    }
}

fn differs(what: impl Display, host: impl Display, own: impl Display) -> Mismatch {
    Mismatch(format!("{what} {host} in the host and {own} in the library"))
}

pub(super) const fn size_of_field<R, F>(_: fn(&R) -> &F) -> usize {
    size_of::<F>()
}

/// Defines `TABLE`. It does not compile if a record has padding, or a field that is not listed.
macro_rules! table {
    ($($record:ident { $($field:ident)* })*) => {
        $(const _: () = assert!(
            size_of::<$record>() == 0 $(+ size_of_field(|record: &$record| &record.$field))*,
            concat!(stringify!($record), " has padding, or a field that the table leaves out"),
        );)*

        pub(super) static TABLE: &[Record] = &[$(Record {
            name: Cow::Borrowed(stringify!($record)),
            size: size_of::<$record>(),
            align: Some(align_of::<$record>()),
            fields: Cow::Borrowed({
                static FIELDS: &[Field] = &[$(Field {
                    name: Cow::Borrowed(stringify!($field)),
                    offset: std::mem::offset_of!($record, $field),
                    size: Some(size_of_field(|record: &$record| &record.$field)),
                }),*];
                FIELDS
            }),
        }),*];
    };
}

pub(super) use table;
