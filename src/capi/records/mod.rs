//! The header's structs and constants. None may change once released: see `docs/c-abi.md`.
//!
//! Pointers come in pairs, so that a record has no padding on a 32-bit target either. Kinds count
//! from 1, so that a record that was only zeroed is refused, and no flag is set by default.

mod base;
mod bodies;
mod characters;
mod commands;
mod draw;
mod forms;
mod ground;
mod joints;
mod results;
mod rigs;
mod vehicles;

use std::borrow::Cow;

pub(super) use self::{
    base::*, bodies::*, characters::*, commands::*, draw::*, forms::*, ground::*, joints::*,
    results::*, rigs::*, vehicles::*,
};
use super::layout::{Field, Record, size_of_field, table};

include!("table.rs");
