//! The types, constants and functions of the header, read from its text.
//!
//! The header is generated from this module's neighbours, one declaration to a statement, so that
//! splitting it at its punctuation is enough. The C library itself never comes here.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

const TEXT: &str = include_str!("../../native/include/boxlock.h");

/// A `#define` of the header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Constant {
    /// Such as `BOXLOCK_KIND_STATIC`.
    pub name: String,
    /// Its value.
    pub value: i64,
}

/// A function of the header. Types are spelt as in C, such as `const boxlock_body *`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Function {
    /// Such as `boxlock_step`.
    pub name: String,
    /// The type of its result.
    pub returns: String,
    /// In order.
    pub parameters: Vec<Parameter>,
}

/// One parameter of a [`Function`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name in the header. A host may give another, or none.
    #[serde(default)]
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub c_type: String,
}

/// Every constant of the header that is a number, but for the ABI version.
pub fn constants() -> &'static [Constant] {
    &HEADER.constants
}

/// Every function that the library exports.
pub fn functions() -> &'static [Function] {
    &HEADER.functions
}

/// The types that a host only holds pointers to, such as `boxlock_session`.
pub fn handles() -> &'static [String] {
    &HEADER.handles
}

pub(super) fn type_of_field(record: &str, field: &str) -> Option<&'static str> {
    let found = HEADER.records.get(record)?.iter().find(|known| known.name == field)?;
    Some(&found.c_type)
}

#[derive(Default)]
struct Header {
    constants: Vec<Constant>,
    functions: Vec<Function>,
    handles: Vec<String>,
    records: BTreeMap<String, Vec<Parameter>>,
}

static HEADER: LazyLock<Header> = LazyLock::new(|| {
    let lines = TEXT.lines().map(str::trim).skip_while(|line| !line.starts_with("// ----"));
    let lines = lines.take_while(|line| !line.starts_with("#ifdef"));
    let (defines, code): (Vec<_>, Vec<_>) =
        lines.filter(|line| !line.starts_with("//")).partition(|line| line.starts_with('#'));
    let constants = defines.into_iter().filter_map(constant).collect();
    let mut header = Header { constants, ..Header::default() };
    let code = code.join(" ");
    let mut statements = code.split(';').map(str::trim);
    while let Some(statement) = statements.next() {
        match statement.strip_prefix("typedef struct ").map(|rest| (rest, rest.split_once(" { "))) {
            Some((_, Some((name, first)))) => {
                let others = statements.by_ref().take_while(|field| !field.starts_with('}'));
                let fields = [first].into_iter().chain(others).map(declaration).collect();
                header.records.insert(name.to_owned(), fields);
            }
            Some((handle, None)) => header.handles.push(declaration(handle).name),
            None => header.functions.extend(function(statement)),
        }
    }
    header
});

fn constant(line: &str) -> Option<Constant> {
    let (name, value) = line.strip_prefix("#define ")?.split_once(' ')?;
    let constant = Constant { name: name.to_owned(), value: value.parse().ok()? };
    (name != "BOXLOCK_ABI_VERSION").then_some(constant)
}

fn function(statement: &str) -> Option<Function> {
    let (returns, rest) = statement.strip_prefix("BOXLOCK_API ")?.split_once("BOXLOCK_CALL ")?;
    let (name, parameters) = rest.strip_suffix(')')?.split_once('(')?;
    let parameters =
        parameters.split(',').filter(|&only| only != "void").map(declaration).collect();
    Some(Function { name: name.to_owned(), returns: returns.trim().to_owned(), parameters })
}

/// Splits a type from the name after it.
fn declaration(text: &str) -> Parameter {
    let (c_type, name) = text.split_at(text.rfind([' ', '*']).map_or(0, |before| before + 1));
    Parameter { name: name.to_owned(), c_type: c_type.trim().to_owned() }
}
