//! Arbitrary runs of a session, made from bytes. The suite and the fuzz targets share this module.
//!
//! The bytes are read as words of [`WORD`] bytes. The first word gives the dimension and the
//! settings, and each later one an action. A word means the same wherever it stands, so a failing
//! run can be shrunk by leaving words out.

mod commands;
mod dice;
mod files;
mod forgery;
mod forms;
mod joints;
mod level;
mod queries;
mod trial;
mod vehicles;

use std::collections::BTreeSet;

use boxlock::{D2, D3};

pub(crate) use self::dice::{Dice, WORD};
pub(crate) use self::forgery::{Front, Opened};

/// What runs have come to, such as `spawn`, `ball`, `raycast` or `error invalid`.
pub(crate) type Reached = BTreeSet<String>;

/// Carries out the run that the bytes spell, and panics if the session breaks a promise.
/// With `BOXLOCK_TRACE` set, it prints each action first.
pub(crate) fn run(bytes: &[u8], reached: &mut Reached) {
    let Some((&first, words)) = bytes.as_chunks::<WORD>().0.split_first() else { return };
    if first[0] % 2 == 0 {
        trial::run::<D2>(first, words, reached);
    } else {
        trial::run::<D3>(first, words, reached);
    }
}

/// Changes a saved world's file as the bytes say and seals it again. If it is still read, this uses
/// the world, and panics if that breaks a promise.
pub(crate) fn forge(bytes: &[u8], reached: &mut Reached) {
    let Some((&first, edits)) = bytes.as_chunks::<WORD>().0.split_first() else { return };
    if first[0] % 2 == 0 {
        forgery::run::<D2>(first, edits, reached);
    } else {
        forgery::run::<D3>(first, edits, reached);
    }
}
