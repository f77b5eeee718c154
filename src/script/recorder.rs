//! Spells what a timeline does as the lines of a replay file, and takes back what it forgets.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::answer::json;
use super::header;
use super::limits::MAX_LINE_BYTES;
use crate::math::Dimension;
use crate::model::Command;
use crate::session::Session;
use crate::timeline::{Journal, Opening};

/// Commands wait for their step, or until there are this many bytes of them.
const HELD_BYTES: usize = 64 << 10;

pub(super) type Stream = Arc<Mutex<dyn Write + Send>>;

/// A replay file that is only to be used at once.
#[derive(Clone, Default)]
pub(super) struct Memory(Arc<Mutex<Vec<u8>>>);

impl Memory {
    pub(super) fn take(&self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.0))
    }
}

fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) enum Sink {
    File(File),
    Memory(Memory),
    Stream(Stream),
}

impl Sink {
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::File(file) => file.write_all(bytes),
            Self::Memory(memory) => lock(&memory.0).write_all(bytes),
            Self::Stream(stream) => {
                let mut stream = lock(stream);
                stream.write_all(bytes).and_then(|()| stream.flush())
            }
        }
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        match self {
            Self::File(file) => {
                file.set_len(length)?;
                file.seek(SeekFrom::Start(length))?;
            }
            Self::Memory(memory) => lock(&memory.0).truncate(length as usize),
            Self::Stream(_) => {
                let message = "the stream already has those ticks, so it needs a longer `delay`";
                return Err(io::Error::new(io::ErrorKind::Unsupported, message));
            }
        }
        Ok(())
    }
}

fn check_length(length: usize) -> io::Result<()> {
    if length <= MAX_LINE_BYTES {
        return Ok(());
    }
    let message = format!("a line would be too long to read: the limit is {MAX_LINE_BYTES} bytes");
    Err(io::Error::other(message))
}

/// The header, with its newline.
pub(super) fn first_line<D: Dimension>(opening: &Opening<D>) -> io::Result<Vec<u8>> {
    let mut line = header::write(opening).map_err(io::Error::other)?;
    check_length(line.len())?;
    line.push(b'\n');
    Ok(line)
}

pub(super) struct Recorder {
    sink: Sink,
    states: bool,
    /// How many steps are held back.
    delay: u64,
    written: u64,
    /// Whole lines that follow those written.
    held: VecDeque<u8>,
    /// The offset after each step among them.
    step_ends: VecDeque<u64>,
    /// Where each line is spelt.
    line: Vec<u8>,
    error: Option<io::Error>,
}

impl Recorder {
    pub(super) fn new(sink: Sink, header: Vec<u8>, states: bool, delay: u64) -> Self {
        let (step_ends, line, error) = Default::default();
        Self { sink, states, delay, written: 0, held: header.into(), step_ends, line, error }
    }

    fn end(&self) -> u64 {
        self.written + self.held.len() as u64
    }

    fn line(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.error.is_some() {
            return;
        }
        self.line.clear();
        write(&mut self.line);
        if let Err(error) = check_length(self.line.len()) {
            self.line = Vec::new();
            return self.stop(error);
        }
        self.line.push(b'\n');
        self.held.extend(&self.line);
        if self.held.len() >= HELD_BYTES {
            self.write_due();
        }
    }

    /// Writes out what is not held back.
    fn write_due(&mut self) {
        if self.delay == 0 {
            self.write_up_to(self.end());
        }
        while self.step_ends.len() as u64 > self.delay
            && let Some(end) = self.step_ends.pop_front()
        {
            self.write_up_to(end);
        }
    }

    fn write_up_to(&mut self, offset: u64) {
        let count = offset.saturating_sub(self.written) as usize;
        let (front, back) = self.held.as_slices();
        let split = count.min(front.len());
        for piece in [&front[..split], &back[..count - split]] {
            if self.error.is_none() && !piece.is_empty() {
                self.error = self.sink.write(piece).err();
            }
        }
        self.held.drain(..count);
        self.written += count as u64;
    }

    fn cut(&mut self, offset: u64) {
        self.held.truncate(offset.saturating_sub(self.written) as usize);
        self.step_ends.truncate(self.step_ends.partition_point(|&end| end <= offset));
        if offset >= self.written || self.error.is_some() {
            return;
        }
        self.written = offset;
        self.error = self.sink.truncate(offset).err().map(|error| {
            io::Error::new(error.kind(), format!("going back must shorten it: {error}"))
        });
    }

    /// Keeps all that came before an error.
    fn stop(&mut self, error: io::Error) {
        self.write_up_to(self.end());
        self.error.get_or_insert(error);
    }

    pub(super) fn report(&mut self) -> io::Result<()> {
        self.write_due();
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
        self.step_ends.push_back(self.end());
        self.write_due();
    }

    fn offset(&self) -> u64 {
        self.end()
    }

    fn truncate(&mut self, offset: u64) {
        self.cut(offset);
    }

    fn restart(&mut self, opening: &Opening<D>) {
        if self.error.is_some() {
            return;
        }
        match first_line(opening) {
            Ok(header) => {
                self.cut(0);
                self.held = header.into();
                self.write_due();
            }
            Err(error) => self.stop(error),
        }
    }

    fn fail(&mut self, error: io::Error) {
        self.stop(error);
    }

    fn flush(&mut self) -> io::Result<()> {
        self.report()
    }

    fn close(&mut self) -> io::Result<()> {
        self.write_up_to(self.end());
        self.report()
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.write_up_to(self.end());
    }
}
