//! Has a timeline write a replay file, as it goes or afterwards.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::recorder::{Memory, Recorder, Sink, Stream, first_line};
use crate::math::Dimension;
use crate::timeline::{Game, Timeline};

/// Where a replay file goes, and how much it holds.
#[derive(Clone, Debug)]
pub struct Recording {
    target: Target,
    states: bool,
    delay: Option<u64>,
}

#[derive(Clone)]
enum Target {
    File(PathBuf),
    Memory(Memory),
    Stream(Stream),
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.fmt(f),
            Self::Memory(_) | Self::Stream(_) => f.write_str("a stream"),
        }
    }
}

impl Recording {
    /// Commands and digests, in a file that is created or replaced.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self::to(Target::File(path.into()))
    }

    /// The same to any stream, such as a socket or a compressor. A stream cannot be cut back, so it
    /// gets each tick [only once that is final](Self::delay).
    pub fn to_stream(stream: impl Write + Send + 'static) -> Self {
        Self::to_shared(Arc::new(Mutex::new(stream)))
    }

    /// The same to a stream that the caller keeps a hold on, such as a `Vec<u8>`.
    ///
    /// ```
    /// use std::sync::{Arc, Mutex};
    ///
    /// use boxlock::script::{self, Options, Recording};
    /// use boxlock::{Body, Config, Shape, Timeline2};
    ///
    /// let mut world = Timeline2::new(Config::default())?;
    /// world.spawn(1, Body::dynamic().shape(Shape::ball(0.5)))?;
    /// world.step()?;
    ///
    /// let bytes = Arc::new(Mutex::new(Vec::new()));
    /// world.record(&Recording::to_shared(bytes.clone()))?;
    /// world.step()?;
    /// world.stop_recording()?;
    ///
    /// let end = script::verify(&bytes.lock().unwrap()[..], Options::default(), |_| {})?;
    /// assert_eq!((end.tick, end.digest), (2, world.digest()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_shared(stream: Arc<Mutex<impl Write + Send + 'static>>) -> Self {
        Self::to(Target::Stream(stream))
    }

    pub(super) fn to_memory(memory: &Memory) -> Self {
        Self::to(Target::Memory(memory.clone()))
    }

    fn to(target: Target) -> Self {
        Self { target, states: false, delay: None }
    }

    /// Whether each step also has the state of every body, so that two machines' files can be
    /// compared when their commands agree and their results do not.
    #[must_use]
    pub fn states(self, states: bool) -> Self {
        Self { states, ..self }
    }

    /// Holds the newest ticks back in memory, where a rollback can still change them, until the
    /// recording is stopped. The default is 0 for a file, and for a stream the timeline's
    /// [`history_ticks`](field@crate::Config::history_ticks). To keep a stream more up to date, give
    /// the deepest rollback that can happen. Going back farther ends that recording with an error.
    #[must_use]
    pub fn delay(self, ticks: u64) -> Self {
        Self { delay: Some(ticks), ..self }
    }

    fn open(&self) -> io::Result<Sink> {
        Ok(match &self.target {
            Target::File(path) => Sink::File(File::create(path)?),
            Target::Memory(memory) => Sink::Memory(memory.clone()),
            Target::Stream(stream) => Sink::Stream(stream.clone()),
        })
    }
}

fn refused(message: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, message.into())
}

impl<D: Dimension, G: Game<D>> Timeline<D, G> {
    /// Writes a replay file from now on. After the first command or step, the file begins with a
    /// [portable snapshot](crate::portable) of this moment.
    ///
    /// Each step reaches the file at once, and whatever the timeline forgets is cut from it. If it
    /// goes back to before the file's beginning, the file begins again from there. A game's inputs
    /// are written as the commands that they cause, so the file plays without the game, and its
    /// digests are the session's. An error in writing stops the recording and not the timeline:
    /// [`flush_recording`](Self::flush_recording) reports it.
    ///
    /// # Errors
    /// If the file cannot be created, a body is not finite, or a recording is already under way.
    pub fn record(&mut self, recording: &Recording) -> io::Result<()> {
        if self.journal_mut().is_some() && !self.is_blank() {
            return Err(refused("a recording is already under way: stop it first"));
        }
        // First, so that an old file is not lost for nothing.
        let header = first_line(&self.opening())?;
        let delay = recording.delay.unwrap_or(match recording.target {
            Target::Stream(_) => self.config().history_ticks,
            _ => 0,
        });
        let mut recorder = Recorder::new(recording.open()?, header, recording.states, delay);
        recorder.report()?;
        self.set_journal(Box::new(recorder));
        self.flush_recording().inspect_err(|_| *self.journal_mut() = None)
    }

    /// Writes out the commands given since the last step, unless they are
    /// [held back](Recording::delay), and reports the error that stopped the recording, if any has.
    /// Without a recording it does nothing.
    pub fn flush_recording(&mut self) -> io::Result<()> {
        self.journal_mut().as_mut().map_or(Ok(()), |journal| journal.flush())
    }

    /// Writes out all that is left, and closes the replay file.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.journal_mut().take().map_or(Ok(()), |mut journal| journal.close())
    }

    /// Writes the last `seconds` up to this moment as a replay file, or as much of them as the
    /// history holds, and gives the ticks that the file has. No recording need be under way, and
    /// nothing changes in the timeline: those ticks are played again in a second world.
    ///
    /// ```no_run
    /// # use boxlock::{Config, Timeline2, script::Recording};
    /// # let world = Timeline2::new(Config::default())?;
    /// world.write_last(10.0, &Recording::new("bug.jsonl"))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `seconds` is negative, the timeline keeps no history, its game turns out not to be
    /// deterministic, or the file cannot be written. Only in the last case has it been touched.
    pub fn write_last(&self, seconds: f32, to: &Recording) -> io::Result<RangeInclusive<u64>> {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(refused(format!("seconds is {seconds}, must be 0 or more")));
        }
        if self.config().history_ticks == 0 {
            return Err(refused("history_ticks is 0, so the timeline has no past to write"));
        }
        let ticks = (f64::from(seconds) * f64::from(self.config().tick_rate)).round() as u64;
        let memory = Memory::default();
        let written = self.write_past(ticks, |opening| {
            let sink = Sink::Memory(memory.clone());
            Ok(Box::new(Recorder::new(sink, first_line(opening)?, to.states, 0)))
        })?;
        to.open()?.write(&memory.take()).map(|()| written)
    }
}
