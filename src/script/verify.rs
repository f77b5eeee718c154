//! Checks a replay file against its digests.

use std::io::BufRead;

use serde::{Deserialize, Serialize};

use super::interpreter::Digests;
use super::lines::Lines;
use super::{Error, Notice, Options, Refusal, Runner, header};
use crate::model::Digest;

/// Where a replay file that holds ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verified {
    /// Its last tick.
    pub tick: u64,
    /// The digest at its end.
    pub digest: Digest,
}

/// Plays a replay file and checks every step against its digest, and against its body states if
/// it has them.
///
/// The first tick that differs is a [`Refusal`] with the code `diverged`. A step without a digest
/// is refused too, and so is a file with no steps, since either would prove nothing. A header
/// without a `simulation_version` is taken to be of version 1.
pub fn verify(
    mut input: impl BufRead,
    options: Options,
    mut notify: impl FnMut(Notice<'_>),
) -> Result<Verified, Error> {
    Runner::new(options).verify_lines(Lines::new(&mut input), &mut notify)
}

impl Runner {
    /// Does as [`verify`] does for a file's text, with a runner that has read nothing yet.
    pub fn verify(self, text: &str) -> Result<Verified, Error> {
        self.verify_lines(Lines::of_utf8(&mut text.as_bytes()), &mut |_| {})
    }

    fn verify_lines(
        mut self,
        lines: Lines<&mut dyn BufRead>,
        notify: &mut dyn FnMut(Notice<'_>),
    ) -> Result<Verified, Error> {
        (self.digests, self.is_replay, self.options.keep_going) = (Digests::Require, true, false);
        let mut has_stepped = false;
        self.stream(lines, None, &mut |notice| {
            has_stepped |= matches!(notice, Notice::Stepped { .. });
            notify(notice);
        })?;
        let interpreter = self.interpreter.ok_or_else(|| header::missing().at(1, 0))?;
        if !has_stepped {
            let message = "the file has no steps, so there is nothing to verify";
            return Err(Refusal::new("invalid", message).at(1, 0).into());
        }
        Ok(Verified { tick: interpreter.tick(), digest: interpreter.digest() })
    }
}
