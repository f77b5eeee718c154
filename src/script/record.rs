//! Writes a timeline as a replay file, as it goes.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::answer::json;
use super::header;
use super::limits::MAX_LINE_BYTES;
use crate::math::Dimension;
use crate::model::Command;
use crate::session::Session;
use crate::timeline::{Game, Journal, Timeline};

/// Commands wait for their step, or until there are this many bytes of them.
const HELD_BYTES: usize = 64 << 10;

/// Where a replay file goes, and how much it holds.
#[derive(Clone, Debug)]
pub struct Recording {
    target: Target<PathBuf>,
    states: bool,
}

#[derive(Clone, Debug)]
enum Target<F> {
    File(F),
    Memory(Memory),
}

/// A replay file that is only to be played at once.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory(Arc<Mutex<Vec<u8>>>);

impl Memory {
    pub(super) fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn recording(&self) -> Recording {
        Recording { target: Target::Memory(self.clone()), states: false }
    }
}

impl Recording {
    /// Commands and digests, in a file that is created or replaced.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { target: Target::File(path.into()), states: false }
    }

    /// Whether each step also has the state of every body, so that two machines' files can be
    /// compared when their commands agree and their results do not.
    #[must_use]
    pub fn states(self, states: bool) -> Self {
        Self { states, ..self }
    }
}

impl<D: Dimension, G: Game<D>> Timeline<D, G> {
    /// Writes a replay file from now on, which must be before the first command or step.
    ///
    /// Each step reaches the file at once, and whatever the timeline forgets is cut from it. A
    /// game's inputs are written as the commands that they cause, so the file plays without the
    /// game, and its digests are the session's. An error in writing stops the recording and not
    /// the timeline: [`flush_recording`](Self::flush_recording) reports it.
    pub fn record(&mut self, recording: &Recording) -> io::Result<()> {
        if !self.is_blank() {
            let message = "recording must begin before the first command or step";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let target = match &recording.target {
            Target::File(path) => Target::File(File::create(path)?),
            Target::Memory(memory) => Target::Memory(memory.clone()),
        };
        let states = recording.states;
        let mut recorder = Recorder { target, states, written: 0, held: Vec::new(), error: None };
        recorder.line(|line| header::write(line, *self.config()));
        recorder.report()?;
        self.set_journal(Box::new(recorder));
        Ok(())
    }

    /// Writes out the commands given since the last step, and reports the error that stopped the
    /// recording, if any has. Without a recording it does nothing.
    pub fn flush_recording(&mut self) -> io::Result<()> {
        self.journal_mut().as_mut().map_or(Ok(()), |journal| journal.flush())
    }

    /// Flushes and closes the replay file.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.journal_mut().take().map_or(Ok(()), |mut journal| journal.flush())
    }
}

struct Recorder {
    target: Target<File>,
    states: bool,
    written: u64,
    /// Whole lines that follow those written.
    held: Vec<u8>,
    error: Option<io::Error>,
}

impl Recorder {
    fn line(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.error.is_some() {
            return;
        }
        let start = self.held.len();
        write(&mut self.held);
        if self.held.len() - start > MAX_LINE_BYTES {
            let message =
                format!("a line would be too long to read: the limit is {MAX_LINE_BYTES} bytes");
            self.error = Some(io::Error::other(message));
            self.held = Vec::new();
            return;
        }
        self.held.push(b'\n');
        if self.held.len() >= HELD_BYTES {
            self.write_out();
        }
    }

    fn write_out(&mut self) {
        match &mut self.target {
            _ if self.error.is_some() => {}
            Target::File(file) => self.error = file.write_all(&self.held).err(),
            Target::Memory(memory) => memory.bytes().extend(&self.held),
        }
        self.written += self.held.len() as u64;
        self.held.clear();
    }

    fn report(&mut self) -> io::Result<()> {
        self.write_out();
        self.error
            .as_ref()
            .map_or(Ok(()), |error| Err(io::Error::new(error.kind(), error.to_string())))
    }
}

impl<D: Dimension> Journal<D> for Recorder {
    fn command(&mut self, command: &Command<D>) {
        self.line(|line| json(line, command));
    }

    fn start(&mut self) {
        self.line(|line| line.extend(br#"{"start":{}}"#));
    }

    fn step(&mut self, session: &Session<D>) {
        // JSON has no spelling for a number that is not finite.
        let states = self.states && session.stable().is_ok();
        self.line(|line| {
            line.extend(br#"{"step":{"digest":"#);
            json(line, &session.digest());
            if states {
                line.extend(br#","bodies":"#);
                json(line, &session.bodies().collect::<Vec<_>>());
            }
            line.extend(b"}}");
        });
        self.write_out();
    }

    fn offset(&self) -> u64 {
        self.written + self.held.len() as u64
    }

    fn truncate(&mut self, offset: u64) {
        self.held.truncate(offset.saturating_sub(self.written) as usize);
        if offset >= self.written || self.error.is_some() {
            return;
        }
        self.written = offset;
        match &mut self.target {
            Target::Memory(memory) => memory.bytes().truncate(offset as usize),
            Target::File(file) => {
                let cut = file.set_len(offset).and_then(|()| file.seek(SeekFrom::Start(offset)));
                self.error = cut.err().map(|error| {
                    io::Error::new(error.kind(), format!("going back must shorten it: {error}"))
                });
            }
        }
    }

    fn fail(&mut self, error: io::Error) {
        self.write_out();
        self.error.get_or_insert(error);
    }

    fn flush(&mut self) -> io::Result<()> {
        self.report()
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.write_out();
    }
}
