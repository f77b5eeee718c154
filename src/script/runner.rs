//! Answers a script line by line, whatever its dimension.

use std::any::Any;
use std::fmt;
use std::io::{BufRead, Read, Write};

use super::answer::Answer;
use super::header::{self, Preamble};
use super::interpreter::{Digests, Interpret, Interpreter};
use super::lines::{self, Line, Lines};
use super::reel::Reel;
use super::saved::{Loader, Saved};
use super::{Error, Recording, Refusal};
use crate::math::{D2, D3, Dimension};
use crate::model::{self, FIRST_VERSION, SIMULATION_VERSION, Simd, Subject, setters};
use crate::timeline::Timeline;

/// How to run a script, in ways that change no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Solver threads. The default is 1.
    pub workers: u32,
    /// Which build of the engine to run.
    pub simd: Simd,
    /// Whether to go on after a refused line.
    pub keep_going: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { workers: 1, simd: Simd::Auto, keep_going: false }
    }
}

impl Options {
    setters! { workers: u32, simd: Simd, keep_going: bool, }
}

/// Something to show while a script runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Notice<'a> {
    /// A tick was completed.
    #[non_exhaustive]
    Stepped {
        /// Which.
        tick: u64,
        /// How many of its line's ticks are done.
        done: u64,
        /// How many that line asks for.
        total: u64,
    },
    /// A scheduled command was refused in the step that has just been told of.
    #[non_exhaustive]
    Skipped {
        /// The tick that the step led to.
        tick: u64,
        /// Why.
        error: &'a crate::Error,
    },
    /// A line was refused, and the run [keeps going](field@Options::keep_going).
    Refused(&'a Refusal),
    /// The file is cut off.
    Warning(&'a str),
}

type Notify<'a> = &'a mut dyn FnMut(Notice<'_>);

/// Opens a header of one dimension, and gives its simulation version. Naming one links an engine.
type Create = fn(&mut Runner, &str) -> Result<u32, Error>;

/// Answers each line of a script with one line of JSON.
///
/// It holds a timeline of either dimension, which makes it the session of the C ABI and of the
/// packages for other languages.
pub struct Runner {
    pub(super) options: Options,
    /// For 2D and for 3D.
    creators: [Option<Create>; 2],
    pub(super) digests: Digests,
    recording: Option<Recording>,
    /// What the header is to start from.
    loaded: Option<Saved>,
    /// `None` until the header has been read.
    pub(super) interpreter: Option<Box<dyn Interpret>>,
    /// The rest of the replay file that it [plays](Self::play).
    pub(super) reel: Option<Reel>,
    /// Whether a last line that breaks off is the work of a crash, and not of a hand.
    pub(super) is_replay: bool,
    /// Lines given to [`Self::answer`].
    lines: u64,
}

/// A runner that needs no header. Its timeline can still be [used directly](Runner::timeline_mut).
impl<D: Dimension> From<Timeline<D>> for Runner {
    fn from(timeline: Timeline<D>) -> Self {
        let interpreter = Box::new(Interpreter::new(timeline));
        Self {
            interpreter: Some(interpreter),
            ..Self::with_creators(Options::default(), [None; 2])
        }
    }
}

impl Runner {
    /// A runner that waits for a header.
    pub fn new(options: Options) -> Self {
        Self::with_creators(options, [Some(Self::create::<D2>), Some(Self::create::<D3>)])
    }

    /// A runner for one dimension, so that the program need not link the other's engine. It
    /// refuses a header of the other with the code `other_dimension`.
    pub fn only<D: Dimension>(options: Options) -> Self {
        let creator = |dimension| (dimension == D::N).then_some(Self::create::<D> as Create);
        Self::with_creators(options, [2, 3].map(creator))
    }

    fn with_creators(options: Options, creators: [Option<Create>; 2]) -> Self {
        Self {
            options,
            creators,
            digests: Digests::Check,
            recording: None,
            loaded: None,
            interpreter: None,
            reel: None,
            is_replay: false,
            lines: 0,
        }
    }

    /// A runner that waits for a header, and also writes a replay file. The file is not touched before a header has
    /// been accepted.
    pub fn with_recording(options: Options, recording: Recording) -> Self {
        Self { recording: Some(recording), ..Self::new(options) }
    }

    /// Reads a [portable snapshot](crate::portable) of either dimension for the script to start
    /// from. The header is still needed, and is refused if its dimension or a setting that it gives
    /// is not the snapshot's. The stream may be read past the snapshot's end.
    ///
    /// # Errors
    /// If the header has been read, or the file is refused or holds the state of a game.
    pub fn load(&mut self, from: impl Read) -> model::Result<()> {
        if self.interpreter.is_some() {
            return Err(model::Error::invalid(
                Subject::Named("load"),
                "the header",
                "has been read",
            ));
        }
        self.loaded = Some(Loader::default().read(from)?);
        Ok(())
    }

    /// Writes this moment as a portable snapshot, with what is scheduled. The history and the
    /// named snapshots are left out.
    ///
    /// # Errors
    /// If there is no timeline yet, or as [`Snapshot::write_to`](crate::Snapshot::write_to).
    pub fn save(&mut self, mut to: impl Write) -> model::Result<()> {
        let early =
            || model::Error::invalid(Subject::Named("save"), "the header", "must come first");
        self.interpreter.as_mut().ok_or_else(early)?.write_snapshot(&mut to)
    }

    /// 2 or 3, once there is a timeline.
    pub fn dimension(&self) -> Option<usize> {
        self.interpreter.as_ref().map(|interpreter| interpreter.dimension())
    }

    /// The timeline, if there is one and it has this dimension.
    pub fn timeline<D: Dimension>(&self) -> Option<&Timeline<D>> {
        let interpreter: &dyn Any = self.interpreter.as_deref()?;
        interpreter.downcast_ref::<Interpreter<D>>().map(|typed| &typed.timeline)
    }

    /// The same, to change between lines.
    pub fn timeline_mut<D: Dimension>(&mut self) -> Option<&mut Timeline<D>> {
        let interpreter: &mut dyn Any = self.interpreter.as_deref_mut()?;
        interpreter.downcast_mut::<Interpreter<D>>().map(|typed| &mut typed.timeline)
    }

    /// Carries out one line of UTF-8 and writes its answer, with a newline. A blank line or a
    /// comment has none. A refused line is answered too, and is also returned as the error.
    pub fn answer(&mut self, line: impl AsRef<[u8]>, mut output: impl Write) -> Result<(), Error> {
        self.lines += 1;
        let Some(text) = lines::content(line.as_ref()).map(lines::decode) else { return Ok(()) };
        let line = Line { number: self.lines, text, unterminated: false };
        self.line(line, Some(&mut output), &mut |_| {})
    }

    /// Answers a whole stream, flushing each answer before it waits for the next line.
    ///
    /// It stops at the first refused line, unless told to [keep going](field@Options::keep_going).
    pub fn run(
        &mut self,
        mut input: impl BufRead,
        mut output: impl Write,
        mut notify: impl FnMut(Notice<'_>),
    ) -> Result<(), Error> {
        self.stream(Lines::new(&mut input), Some(&mut output), &mut notify)
    }

    pub(super) fn stream(
        &mut self,
        mut lines: Lines<&mut dyn BufRead>,
        mut output: Option<&mut dyn Write>,
        notify: Notify<'_>,
    ) -> Result<(), Error> {
        let mut is_empty = self.interpreter.is_none();
        while let Some(line) = lines.next().map_err(Error::Read)? {
            is_empty = false;
            if self.is_replay && self.interpreter.is_some() && line.is_cut_off() {
                notify(Notice::Warning(&cut_off(line.number, self.tick())));
                break;
            }
            match self.line(line, output.as_mut().map(|out| &mut **out as _), notify) {
                Err(Error::Refused(refusal)) if self.options.keep_going => {
                    notify(Notice::Refused(&refusal));
                }
                outcome => outcome?,
            }
        }
        if is_empty {
            let number = lines.number().max(1);
            let line = Line { number, text: Err(header::missing()), unterminated: false };
            return self.line(line, output, notify);
        }
        Ok(())
    }

    pub(super) fn tick(&self) -> u64 {
        self.interpreter.as_ref().map_or(0, |interpreter| interpreter.tick())
    }

    pub(super) fn line(
        &mut self,
        line: Line<'_>,
        output: Option<&mut dyn Write>,
        notify: Notify<'_>,
    ) -> Result<(), Error> {
        let mut answer = Answer::new(output);
        let outcome = match (line.text, &mut self.interpreter) {
            (Err(refusal), _) => Err(refusal.into()),
            (Ok(text), Some(interpreter)) => interpreter.answer(text, &mut answer, notify),
            (Ok(text), None) => self.open(text, &mut answer),
        };
        let refusal = match outcome {
            Ok(()) => None,
            Err(Error::Refused(refusal)) => Some(refusal.at(line.number, self.tick())),
            Err(error) => return Err(error),
        };
        if let Some(refusal) = &refusal {
            answer.put("error", refusal);
        }
        // Whoever has read an answer finds its line in the replay file.
        let recorded = self.interpreter.as_mut().map_or(Ok(()), |it| it.flush_recording());
        answer.finish(self.tick()).map_err(Error::Write)?;
        // Whoever began a recording on the timeline itself hears of its error on stopping it.
        if self.recording.is_some() {
            recorded.map_err(Error::Record)?;
        }
        refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    fn open(&mut self, text: &str, answer: &mut Answer<'_>) -> Result<(), Error> {
        let preamble = Preamble::read(text)?;
        let [planar, spatial] = self.creators;
        let (dimension, create) = match preamble.dimension {
            Some(3) => (3, spatial),
            Some(_) => (2, planar),
            // Either will say that the key is missing.
            None => (2, planar.or(spatial)),
        };
        let create = create.ok_or_else(|| {
            let message = format!("dimension: is {dimension}, and only {}D is here", 5 - dimension);
            Refusal::new("other_dimension", message)
        })?;
        let version = create(self, text)?;
        answer.put("boxlock", preamble.format());
        answer.put("dimension", dimension);
        answer.put("simulation_version", version);
        self.is_replay |= preamble.may_be_cut_off();
        Ok(())
    }

    /// Gives the simulation version.
    fn create<D: Dimension>(&mut self, text: &str) -> Result<u32, Error> {
        // A file to verify that names no version was written when there was only one.
        let is_verifying = matches!(self.digests, Digests::Require);
        let version = if is_verifying { FIRST_VERSION } else { SIMULATION_VERSION };
        let settings = header::settings::<D>(text, self.options, version)?;
        let (mut timeline, caveat) = settings.open(self.loaded.as_ref())?;
        let version = timeline.config().simulation_version;
        if let Some(recording) = &self.recording {
            timeline.record(recording).map_err(Error::Record)?;
        }
        let mut interpreter = Interpreter::new(timeline);
        (interpreter.digests, interpreter.caveat) = (self.digests, caveat);
        self.interpreter = Some(Box::new(interpreter));
        self.loaded = None;
        Ok(version)
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("dimension", &self.dimension())
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}

pub(super) fn cut_off(line: u64, tick: u64) -> String {
    format!(
        "the file is cut off in line {line}; it was played up to its last whole line, at tick {tick}"
    )
}
