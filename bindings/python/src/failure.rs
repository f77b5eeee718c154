//! Every error on its way to becoming an exception.

use std::fmt::Display;
use std::io;

use boxlock::{parity, rig, script};
use pyo3::PyErr;

pyo3::import_exception!(boxlock, BoxlockError);

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// A `BoxlockError`.
    Refused {
        code: &'static str,
        message: String,
    },
    Raised(PyErr),
}

impl Failure {
    pub fn new(code: &'static str, message: impl Display) -> Self {
        Self::Refused { code, message: message.to_string() }
    }

    /// Puts before the message where the fault lies.
    pub fn within(self, place: impl Display) -> Self {
        match self {
            Self::Refused { code, message } => Self::new(code, format_args!("{place}: {message}")),
            raised => raised,
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused { code, message } => BoxlockError::new_err((code, message)),
            Failure::Raised(error) => error,
        }
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<boxlock::Error> for Failure {
    fn from(error: boxlock::Error) -> Self {
        Self::new(error.code(), error)
    }
}

impl From<script::Error> for Failure {
    fn from(error: script::Error) -> Self {
        match error {
            script::Error::Refused(refusal) => Self::new(refusal.code, refusal),
            error => Self::new("io", error),
        }
    }
}

/// The system's errors become an `OSError`. The others are a recording's refusals.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::InvalidInput => Self::new("invalid", error),
            _ => Self::Raised(error.into()),
        }
    }
}

/// Leaves out where the fault lies in a text that the caller never saw.
impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        let place = format!(" at line {} column {}", error.line(), error.column());
        Self::new("syntax", error.to_string().trim_end_matches(&place))
    }
}

macro_rules! codes {
    ($($error:ty => $code:literal,)*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::new($code, error)
            }
        }
    )*};
}

codes! {
    parity::ReadError => "syntax",
    rig::ReadError => "syntax",
    rig::RigError => "invalid",
}
