//! What the two network examples share.

pub(crate) mod process;
pub(crate) mod socket;

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub(crate) const TICK: Duration = Duration::from_micros(16_667);

pub(crate) fn exit_code(outcome: Result<()>) -> ExitCode {
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
