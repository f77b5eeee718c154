//! Feeds a replay file to a runner a tick at a time, for a host that looks at the timeline itself.

use std::io::Cursor;

use super::header::{self, Preamble};
use super::lines::Lines;
use super::{Error, Notice, Refusal, Runner};

/// The lines of a replay file that have not been played.
pub(super) type Reel = Lines<Cursor<Vec<u8>>>;

impl Runner {
    /// Takes a runner that has read nothing yet to the first tick of a replay file's text, for
    /// [`advance`](Self::advance) to go on with. Unlike a [`Player`](super::Player), it keeps the
    /// history that the file's header asks for, so its timeline can seek.
    pub fn play(self, text: String) -> Result<Self, Error> {
        self.play_lines(Lines::of_utf8(Cursor::new(text.into())))
    }

    /// The same for a file in any encoding that a script may have.
    #[cfg(feature = "capi")]
    pub(crate) fn play_bytes(self, file: Vec<u8>) -> Result<Self, Error> {
        self.play_lines(Lines::new(Cursor::new(file)))
    }

    fn play_lines(mut self, mut reel: Reel) -> Result<Self, Error> {
        let first = reel.next().map_err(Error::Read)?.ok_or_else(|| header::missing().at(1, 0))?;
        let preamble = first.text.clone().and_then(Preamble::read);
        if preamble.is_ok_and(|preamble| !preamble.is_replay()) {
            let message = "this is a script, not a replay file; `boxlock run --record` makes one";
            return Err(Refusal::new("invalid", message).at(first.number, 0).into());
        }
        self.line(first, None, &mut |_| {})?;
        while !self.is_started() && self.next_line(&mut reel)?.is_some() {}
        self.reel = Some(reel);
        Ok(self)
    }

    /// Plays the next tick of the replay file and checks its digest, or gives `false` at the end.
    /// After a seek it goes on from there, and after an error with the next line.
    pub fn advance(&mut self) -> Result<bool, Error> {
        let before = self.tick();
        if let Some(outcome) = self.interpreter.as_mut().and_then(|it| it.step_again()) {
            let number = self.reel.as_ref().map_or(0, Lines::number);
            let refused = |error| Refusal::from(error).at(number, self.tick()).into();
            return outcome.map(|()| true).map_err(refused);
        }
        let Some(mut reel) = self.reel.take() else { return Ok(false) };
        let mut outcome = Ok(Some(false));
        while matches!(outcome, Ok(Some(false))) {
            outcome = self.next_line(&mut reel);
        }
        self.reel = Some(reel);
        outcome.map(|_| self.tick() > before)
    }

    #[cfg(feature = "capi")]
    pub(crate) fn has_replay(&self) -> bool {
        self.reel.is_some()
    }

    fn is_started(&self) -> bool {
        self.interpreter.as_ref().is_some_and(|interpreter| interpreter.is_started())
    }

    /// Tells whether the next line stepped, if there is a whole one.
    fn next_line(&mut self, reel: &mut Reel) -> Result<Option<bool>, Error> {
        let line = reel.next().map_err(Error::Read)?;
        let Some(line) = line.filter(|line| !line.is_cut_off()) else { return Ok(None) };
        let mut stepped = false;
        self.line(line, None, &mut |notice| stepped |= matches!(notice, Notice::Stepped { .. }))?;
        Ok(Some(stepped))
    }
}
