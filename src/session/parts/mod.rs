//! A session as bytes that hold no address and no slot, and a session from any such bytes.
//!
//! The [`portable`](crate::portable) module puts these in a file.

mod read;
mod scene;
mod write;

use crate::model::{Error, Subject};

#[derive(Default)]
pub(crate) struct Parts {
    /// Definitions, poses and velocities, which mean the same whatever the engine.
    pub(crate) scene: Vec<u8>,
    /// The rest, which only this engine can read: the bytes that compress, and those that do not.
    pub(crate) solver: [Vec<u8>; 2],
}

/// The error for bytes that are no snapshot. `reason` goes on from "the file".
pub(crate) fn refusal(reason: impl Into<String>) -> Error {
    Error::invalid(Subject::Named("snapshot"), "the file", reason)
}
