//! The table of records, and the build id.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::header::type_of_field;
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
    /// Its type as C spells it, such as `const uint64_t *`. A host may leave it out.
    #[serde(rename = "type")]
    pub c_type: Option<Cow<'static, str>>,
}

/// Every record of the header, as this build lays it out.
pub fn records() -> &'static [Record] {
    static TYPED: LazyLock<Vec<Record>> = LazyLock::new(|| {
        let mut records = TABLE.to_vec();
        for Record { name, fields, .. } in &mut records {
            for field in fields.to_mut() {
                field.c_type = type_of_field(name, &field.name).map(Cow::Borrowed);
            }
        }
        records
    });
    &TYPED
}

/// The newest simulation version and the engines' commits as one string, which a host can demand.
pub fn build_id() -> String {
    build_id_of(SIMULATION_VERSION)
}

/// The simulation version that a build id asks for, if this build has it with those engines.
pub(super) fn version_of(build_id: &str) -> Option<u32> {
    (FIRST_VERSION..=SIMULATION_VERSION).find(|&version| build_id == build_id_of(version))
}

pub(super) fn build_id_of(version: u32) -> String {
    let engines = identity().engines.map(|engine| format!("{}={}", engine.name, engine.commit));
    format!("simulation={version} {}", engines.join(" "))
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
                    c_type: None,
                }),*];
                FIELDS
            }),
        }),*];
    };
}

pub(super) use table;
