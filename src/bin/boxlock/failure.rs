//! Why a subcommand stopped, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The input was read and refused: status 1.
    Refused(String),
    /// A wrong call, or a file that cannot be read or written: status 2.
    Usage(String),
    /// The reader of standard output has seen enough, as `head` does: status 0 and no message.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn refused(message: impl Display) -> Self {
        Self::Refused(message.to_string())
    }

    pub(crate) fn refused_lines(count: u64) -> Self {
        match count {
            1 => Self::refused("1 line was refused"),
            _ => Self::refused(format_args!("{count} lines were refused")),
        }
    }

    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// Prints the message on standard error and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Refused(message) => (1, message),
            Self::Usage(message) => (2, message),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        // If standard error is gone too, the status is all that can be said.
        let _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(status)
    }
}

/// For `?` on writes to standard output. Errors of named files go through [`crate::files`], which
/// adds the path.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::usage(format_args!("cannot write the output: {error}")),
        }
    }
}
