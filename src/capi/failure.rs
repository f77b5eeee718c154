//! Statuses, and the messages that go with them.

use std::ffi::CStr;
use std::fmt::Display;

use super::Mismatch;
use crate::ground::GroundError;
use crate::rig::{ReadError, RigError};
use crate::script;

/// `BOXLOCK_OK`, or why a call was refused. Later releases may add statuses.
pub type boxlock_status = i32;

/// The call did what was asked.
pub const BOXLOCK_OK: boxlock_status = 0;
/// The buffer was filled, and the count says how many items there are. Nothing is lost.
pub const BOXLOCK_BUFFER_TOO_SMALL: boxlock_status = 1;
/// A pointer that is needed is NULL.
pub const BOXLOCK_NULL_POINTER: boxlock_status = 2;
/// A value, kind or flag is outside its range, or makes no sense where it stands.
pub const BOXLOCK_INVALID: boxlock_status = 3;
/// A line of JSON, a rig's text or a parity record cannot be read.
pub const BOXLOCK_SYNTAX: boxlock_status = 4;
/// The entity id is in use.
pub const BOXLOCK_DUPLICATE_ENTITY: boxlock_status = 5;
/// No body has this entity id.
pub const BOXLOCK_UNKNOWN_ENTITY: boxlock_status = 6;
/// The joint id is in use.
pub const BOXLOCK_DUPLICATE_JOINT: boxlock_status = 7;
/// No joint has this id.
pub const BOXLOCK_UNKNOWN_JOINT: boxlock_status = 8;
/// The body has no shape at this index.
pub const BOXLOCK_UNKNOWN_SHAPE: boxlock_status = 9;
/// No radial field has this id.
pub const BOXLOCK_UNKNOWN_FIELD: boxlock_status = 10;
/// There would be too many of something.
pub const BOXLOCK_LIMIT: boxlock_status = 11;
/// The history does not hold this tick.
pub const BOXLOCK_OUT_OF_HISTORY: boxlock_status = 12;
/// A step was taken, and gave another digest than the one expected.
pub const BOXLOCK_DIVERGED: boxlock_status = 13;
/// A body is no longer finite. The step that first reports this has been taken. Remove the body,
/// restore a snapshot or rewind.
pub const BOXLOCK_UNSTABLE: boxlock_status = 14;
/// The host's ABI version, layout or demanded build is not the library's, or a law of the engines
/// is not as recorded.
pub const BOXLOCK_MISMATCH: boxlock_status = 15;
/// A replay file cannot be written.
pub const BOXLOCK_IO: boxlock_status = 16;
/// There is no memory for a copy of the caller's array, or for the answer to a line of JSON. Such a
/// line has acted, though perhaps for fewer ticks than it asked.
pub const BOXLOCK_OUT_OF_MEMORY: boxlock_status = 17;
/// A fault of boxlock's own was caught. If the call was changing a handle, that is now poisoned.
pub const BOXLOCK_INTERNAL: boxlock_status = 18;
/// An earlier `BOXLOCK_INTERNAL` left the handle unusable. Destroy it.
pub const BOXLOCK_POISONED: boxlock_status = 19;
/// A portable snapshot holds only its differences from a base, and was not given that base.
pub const BOXLOCK_WRONG_BASE: boxlock_status = 20;

/// A status that stands for an error of a script has that error's code as its name.
pub(super) const STATUS_NAMES: [(boxlock_status, &CStr); 21] = [
    (BOXLOCK_OK, c"ok"),
    (BOXLOCK_BUFFER_TOO_SMALL, c"buffer_too_small"),
    (BOXLOCK_NULL_POINTER, c"null_pointer"),
    (BOXLOCK_INVALID, c"invalid"),
    (BOXLOCK_SYNTAX, c"syntax"),
    (BOXLOCK_DUPLICATE_ENTITY, c"duplicate_entity"),
    (BOXLOCK_UNKNOWN_ENTITY, c"unknown_entity"),
    (BOXLOCK_DUPLICATE_JOINT, c"duplicate_joint"),
    (BOXLOCK_UNKNOWN_JOINT, c"unknown_joint"),
    (BOXLOCK_UNKNOWN_SHAPE, c"unknown_shape"),
    (BOXLOCK_UNKNOWN_FIELD, c"unknown_field"),
    (BOXLOCK_LIMIT, c"limit"),
    (BOXLOCK_OUT_OF_HISTORY, c"out_of_history"),
    (BOXLOCK_DIVERGED, c"diverged"),
    (BOXLOCK_UNSTABLE, c"unstable"),
    (BOXLOCK_MISMATCH, c"mismatch"),
    (BOXLOCK_IO, c"io"),
    (BOXLOCK_OUT_OF_MEMORY, c"out_of_memory"),
    (BOXLOCK_INTERNAL, c"internal"),
    (BOXLOCK_POISONED, c"poisoned"),
    (BOXLOCK_WRONG_BASE, c"wrong_base"),
];

pub(super) fn status_of(code: &str) -> boxlock_status {
    let known = STATUS_NAMES.iter().find(|(_, name)| name.to_bytes() == code.as_bytes());
    known.map_or(BOXLOCK_INTERNAL, |(status, _)| *status)
}

/// Where the lines of a script come from.
pub(super) enum Source {
    /// The host, one at a time. The answer goes to memory.
    Line,
    /// A replay file, so a message names the line.
    File,
}

pub(super) type Outcome<T = ()> = Result<T, Failure>;

/// A refused call.
#[derive(Debug)]
pub(super) struct Failure {
    pub(super) status: boxlock_status,
    pub(super) message: String,
}

impl Failure {
    pub(super) fn new(status: boxlock_status, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub(super) fn invalid(message: impl Display) -> Self {
        Self::new(BOXLOCK_INVALID, message)
    }

    /// For a `kind` field that holds none of the constants that begin with `family`.
    pub(super) fn kind(kind: u32, family: &str) -> Self {
        Self::invalid(format_args!("kind is {kind}, must be one of the kinds {family}*"))
    }

    pub(super) fn of_script(error: script::Error, source: Source) -> Self {
        use script::Error::{Refused, Write};
        match (error, source) {
            (Refused(refusal), Source::Line) => Self::new(status_of(refusal.code), refusal.message),
            (Refused(refusal), Source::File) => Self::new(status_of(refusal.code), refusal),
            (Write(_), Source::Line) => Self::new(
                BOXLOCK_OUT_OF_MEMORY,
                "the line was carried out as far as the present tick, but its answer is too long",
            ),
            (other, _) => Self::new(BOXLOCK_IO, other),
        }
    }

    /// Says where the fault lies, as in `shapes[0].` or `entity 7: `.
    pub(super) fn after(self, prefix: impl Display) -> Self {
        Self::new(self.status, format_args!("{prefix}{}", self.message))
    }
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self::new(status_of(error.code()), error)
    }
}

impl From<Mismatch> for Failure {
    fn from(mismatch: Mismatch) -> Self {
        Self::new(BOXLOCK_MISMATCH, mismatch)
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::new(BOXLOCK_SYNTAX, error)
    }
}

impl From<RigError> for Failure {
    fn from(error: RigError) -> Self {
        Self::invalid(error)
    }
}

impl From<GroundError> for Failure {
    fn from(error: GroundError) -> Self {
        Self::invalid(error)
    }
}
