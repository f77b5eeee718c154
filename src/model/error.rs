//! Why something was refused.

use std::fmt;

use super::Digest;

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. Unless its variant says otherwise, nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is outside its [limits](crate::limits), or makes no sense where it stands.
    #[error("{subject}: {field} {reason}")]
    #[non_exhaustive]
    Invalid {
        /// What the value belongs to.
        subject: Subject,
        /// The path to the value, such as `shapes[0].radius`.
        field: String,
        /// What is wrong, and what is allowed.
        reason: String,
    },
    /// The entity id is in use.
    #[error("entity {0} already exists")]
    DuplicateEntity(u64),
    /// No body has this entity id.
    #[error("entity {0} does not exist")]
    UnknownEntity(u64),
    /// The joint id is in use.
    #[error("joint {0} already exists")]
    DuplicateJoint(u64),
    /// No joint has this id.
    #[error("joint {0} does not exist")]
    UnknownJoint(u64),
    /// The body has no shape at this index.
    #[error("entity {entity} has no shape at index {shape_index}")]
    #[non_exhaustive]
    UnknownShape {
        /// The body.
        entity: u64,
        /// The index asked for.
        shape_index: u32,
    },
    /// No radial field has this id.
    #[error("field {0} does not exist")]
    UnknownField(u64),
    /// There would be too many of something.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    Limit {
        /// What was counted.
        what: &'static str,
        /// How many there may be.
        limit: u64,
    },
    /// The timeline does not hold this tick.
    #[error("tick {tick} is outside the history, which {}", holdings(*first, *last, *is_off))]
    #[non_exhaustive]
    OutOfHistory {
        /// The tick asked for.
        tick: u64,
        /// The oldest tick that can be reached.
        first: u64,
        /// The newest tick that can be reached.
        last: u64,
        /// Whether no history is kept, because `history_ticks` is 0.
        is_off: bool,
    },
    /// A step was taken, and gave another digest than the one recorded for it.
    #[error("diverged at tick {tick}: the digest is {found}, expected {expected}")]
    #[non_exhaustive]
    Diverged {
        /// The tick that the step completed.
        tick: u64,
        /// The recorded digest.
        expected: Digest,
        /// The digest that the step gave.
        found: Digest,
    },
    /// A body's state is no longer finite. The step that first reports this has been taken.
    ///
    /// Restoring a snapshot recovers, as does removing every such body. Until then all other
    /// commands, steps and queries are refused.
    #[error("entity {0} is not finite: remove it, or go back to an earlier state")]
    Unstable(u64),
    /// The compiled facade and its Rust bindings disagree. This is a fault of the build.
    #[error("the native facade does not match its bindings: {0}")]
    Layout(String),
    /// A [portable snapshot](crate::portable) was written against a base that it was not given.
    #[error("the snapshot holds only its differences from a base, and was not given that base")]
    WrongBase,
    /// A stream could not be read or written.
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The kind of the stream's error.
        kind: std::io::ErrorKind,
        /// What the stream said.
        message: String,
    },
}

fn holdings(first: u64, last: u64, is_off: bool) -> String {
    match is_off {
        _ if first > last => "is empty, since history_ticks is 0".to_owned(),
        true => format!("holds only the present tick {last}, since history_ticks is 0"),
        false => format!("holds ticks {first} to {last}"),
    }
}

impl Error {
    /// The name of this kind of error in a script's answer, such as `unknown_entity`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Invalid { .. } => "invalid",
            Self::DuplicateEntity(_) => "duplicate_entity",
            Self::UnknownEntity(_) => "unknown_entity",
            Self::DuplicateJoint(_) => "duplicate_joint",
            Self::UnknownJoint(_) => "unknown_joint",
            Self::UnknownShape { .. } => "unknown_shape",
            Self::UnknownField(_) => "unknown_field",
            Self::Limit { .. } => "limit",
            Self::OutOfHistory { .. } => "out_of_history",
            Self::Diverged { .. } => "diverged",
            Self::Unstable(_) => "unstable",
            Self::Layout(_) => "layout",
            Self::WrongBase => "wrong_base",
            Self::Io { .. } => "io",
        }
    }

    /// An [`Invalid`](Self::Invalid), for a [`Game`](crate::Game) to refuse an input with. It reads
    /// `subject: field reason`.
    pub fn invalid(subject: Subject, field: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::Invalid { subject, field: field.into(), reason: reason.into() }
    }

    /// Refuses a count above its limit.
    pub(crate) fn io(error: std::io::Error) -> Self {
        Self::Io { kind: error.kind(), message: error.to_string() }
    }

    pub(crate) fn check_count(what: &'static str, count: usize, limit: usize) -> Result<()> {
        if count > limit { Err(Self::Limit { what, limit: limit as u64 }) } else { Ok(()) }
    }
}

/// What an invalid value belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A body, or one of its shapes.
    Entity(u64),
    /// A joint.
    Joint(u64),
    /// A radial field.
    Field(u64),
    /// Something without an id, by its name: `config`, `raycast` and so on.
    Named(&'static str),
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entity(id) => write!(f, "entity {id}"),
            Self::Joint(id) => write!(f, "joint {id}"),
            Self::Field(id) => write!(f, "field {id}"),
            Self::Named(name) => f.write_str(name),
        }
    }
}
