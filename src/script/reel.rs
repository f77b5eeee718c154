//! Feeds a replay file to a runner a tick at a time, for a host that looks at the timeline itself.

use std::io::Cursor;

use super::header::{self, Preamble};
use super::lines::Lines;
use super::{Error, Notice, Options, Refusal, Runner};

/// The lines of a replay file that have not been played.
pub(crate) struct Reel(Lines<Cursor<Vec<u8>>>);

impl Reel {
    /// Gives a runner at the file's first tick.
    pub(crate) fn open(file: Vec<u8>, options: Options) -> Result<(Self, Runner), Error> {
        let (mut lines, mut runner) = (Lines::new(Cursor::new(file)), Runner::new(options));
        let first = lines.next().map_err(Error::Read)?.ok_or_else(|| header::missing().at(1, 0))?;
        let preamble = first.text.clone().and_then(Preamble::read);
        if preamble.is_ok_and(|preamble| !preamble.is_replay()) {
            let message = "this is a script, not a replay file; `boxlock run --record` makes one";
            return Err(Refusal::new("invalid", message).at(first.number, 0).into());
        }
        runner.line(first, None, &mut |_| {})?;
        let mut reel = Self(lines);
        while !runner.is_started() && reel.line(&mut runner)?.is_some() {}
        Ok((reel, runner))
    }

    /// Plays up to and including the next step, or else to the end.
    pub(crate) fn advance(&mut self, runner: &mut Runner) -> Result<(), Error> {
        while self.line(runner)? == Some(false) {}
        Ok(())
    }

    /// Tells whether the next line stepped, if there is a whole one.
    fn line(&mut self, runner: &mut Runner) -> Result<Option<bool>, Error> {
        let line = self.0.next().map_err(Error::Read)?;
        let Some(line) = line.filter(|line| !line.is_cut_off()) else { return Ok(None) };
        let mut stepped = false;
        runner
            .line(line, None, &mut |notice| stepped |= matches!(notice, Notice::Stepped { .. }))?;
        Ok(Some(stepped))
    }
}
