//! Why a line was refused, or a run could not go on.

use std::io;

use serde::Serialize;

use crate::json::Misread;
use crate::model;
use crate::timeline::Difference;

/// Why a script stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A line was refused.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The script could not be read.
    #[error("cannot read the script: {0}")]
    Read(#[source] io::Error),
    /// An answer could not be written.
    #[error("cannot write the output: {0}")]
    Write(#[source] io::Error),
    /// The replay file could not be written.
    #[error("cannot write the replay file: {0}")]
    Record(#[source] io::Error),
}

/// A refused line: the `error` of its answer.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct Refusal {
    /// `syntax`, an [error's code](crate::Error::code), or
    /// [`other_dimension`](super::Runner::only).
    pub code: &'static str,
    /// The cause, for people.
    pub message: String,
    /// The physical line, counted from 1.
    pub line: u64,
    /// The steps completed.
    #[serde(skip)]
    pub tick: u64,
    /// Where a step diverged from the body states that it carried: `a` is recorded, `b` found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Box<Difference>>,
}

impl Refusal {
    /// The line and the tick are [set](Self::at) by whoever knows them.
    pub(super) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), line: 0, tick: 0, difference: None }
    }

    pub(super) fn at(self, line: u64, tick: u64) -> Self {
        Self { line, tick, ..self }
    }
}

impl From<model::Error> for Refusal {
    fn from(error: model::Error) -> Self {
        Self::new(error.code(), error.to_string())
    }
}

impl From<Misread> for Refusal {
    fn from(misread: Misread) -> Self {
        Self::new(misread.code(), misread.to_string())
    }
}

impl From<model::Error> for Error {
    fn from(error: model::Error) -> Self {
        Self::Refused(error.into())
    }
}
