//! The one reader of JSON for the model's types, in scripts and in portable snapshots.

mod misread;
mod reader;
mod scan;

pub(crate) use misread::{Misread, excerpt};
pub(crate) use reader::{Spelling, first_key, read, variants};

pub(crate) const MAX_DEPTH: usize = 32;
pub(crate) const MAX_ITEMS: usize = 5_000_000;
