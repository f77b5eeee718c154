//! Goes through the ticks of a script that survive, one at a time.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufRead, Cursor};

use super::header::{self, Preamble};
use super::interpreter::{Digests, Interpreter};
use super::lines::Lines;
use super::operation::{Control, Operation, REORDERING, Step};
use super::recorder::Memory;
use super::runner::cut_off;
use super::{Error, Notice, Options, Recording, Refusal, Runner};
use crate::json::first_key;
use crate::math::{D2, D3, Dimension};
use crate::model::{Command, SIMULATION_VERSION};
use crate::session::Session;

/// Plays a script or a replay file tick by tick, with the session to look at in between.
///
/// It gives each tick of the timeline that survives, from 0 or from that of the header's snapshot.
/// A script that rewinds or schedules is first run to its end to find that timeline, and may not
/// restore a moment that it has gone back past. No query is answered, and a digest that differs is
/// a [warning](Self::warnings).
///
/// ```
/// use boxlock::D2;
/// use boxlock::script::{Options, Player};
///
/// let script = r#"{"boxlock":1,"dimension":2}
/// {"spawn":{"entity":1,"shapes":[{"geometry":{"ball":{"radius":1}}}]}}
/// {"step":{"ticks":50}}
/// {"rewind":{"tick":2}}"#;
/// let mut player = Player::new(script.as_bytes(), Options::default())?;
/// let mut heights = Vec::new();
/// while player.advance()?.is_some() {
///     heights.push(player.session::<D2>().unwrap().body(1)?.position.y);
/// }
/// assert_eq!(heights.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player<'a> {
    source: Source<'a>,
    playback: Box<dyn Play>,
}

struct Source<'a> {
    lines: Lines<Box<dyn BufRead + 'a>>,
    may_be_cut_off: bool,
    keep_going: bool,
    /// What stopped the reading ahead, to be reported when the play gets there.
    stopped: Option<Error>,
    warnings: Vec<String>,
    /// By the tick that their step led to.
    skipped: BTreeMap<u64, Vec<crate::Error>>,
}

impl<'a> Player<'a> {
    /// Reads the header. A replay file is then streamed, and any other script is held in memory.
    pub fn new(input: impl BufRead + 'a, options: Options) -> Result<Self, Error> {
        let mut lines = Lines::new(Box::new(input) as Box<dyn BufRead>);
        let first = lines.next().map_err(Error::Read)?.ok_or_else(|| header::missing().at(1, 0))?;
        let number = first.number;
        let open = || {
            let text = first.text?;
            let preamble = Preamble::read(text)?;
            let playback: Box<dyn Play> = match preamble.dimension {
                Some(3) => Box::new(Playback::<D3>::new(text, options)?),
                _ => Box::new(Playback::<D2>::new(text, options)?),
            };
            Ok((text.to_owned(), preamble, playback))
        };
        let (header, preamble, playback) =
            open().map_err(|refusal: Refusal| refusal.at(number, 0))?;
        let mut source = Source {
            lines,
            may_be_cut_off: preamble.may_be_cut_off(),
            keep_going: options.keep_going,
            skipped: BTreeMap::new(),
            stopped: None,
            warnings: Vec::new(),
        };
        if !preamble.is_replay() {
            source.straighten(&header, options)?;
        }
        Ok(Self { source, playback })
    }

    /// 2 or 3.
    pub fn dimension(&self) -> usize {
        if self.playback::<D2>().is_some() { 2 } else { 3 }
    }

    /// Moves to the state at the next tick and gives its number. After the last it carries out
    /// any commands that are left, and gives `None`.
    pub fn advance(&mut self) -> Result<Option<u64>, Error> {
        self.playback.advance(&mut self.source)
    }

    /// The session, if it has this dimension. Its events are those of the step just taken.
    pub fn session<D: Dimension>(&self) -> Option<&Session<D>> {
        self.playback().map(Playback::session)
    }

    /// The commands that the last [`advance`](Self::advance) carried out: for the first tick the
    /// setup, of which a snapshot leaves none, and otherwise those given at the tick before.
    pub fn commands<D: Dimension>(&self) -> Option<&[Command<D>]> {
        self.playback().map(|playback| &playback.commands[..])
    }

    /// Why scheduled commands were refused in the step that leads to a tick. A replay file holds
    /// only what was carried out, so it has none.
    pub fn skipped(&self, tick: u64) -> &[crate::Error] {
        self.source.skipped.get(&tick).map_or(&[], Vec::as_slice)
    }

    /// What a person should be told so far: that the file is cut off or has diverged, or that a
    /// line was refused and passed over.
    pub fn warnings(&self) -> &[String] {
        &self.source.warnings
    }

    pub(super) fn playback<D: Dimension>(&self) -> Option<&Playback<D>> {
        (&*self.playback as &dyn Any).downcast_ref()
    }
}

impl fmt::Debug for Player<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("dimension", &self.dimension()).finish_non_exhaustive()
    }
}

impl Source<'_> {
    /// Reads the rest of a script, and replaces it by its recording if it goes back or schedules.
    fn straighten(&mut self, header: &str, options: Options) -> Result<(), Error> {
        // Blank lines stand for what is left out, so that every line keeps its number.
        let mut numbered = self.lines.number();
        let mut script = vec![b'\n'; numbered as usize - 1];
        script.extend(header.as_bytes());
        let mut terminated = true;
        let mut reordered = false;
        while let Some(line) = self.lines.next().map_err(Error::Read)? {
            match line.text {
                Ok(text) => {
                    reordered |= first_key(text).is_ok_and(|name| REORDERING.contains(&&*name));
                    script.extend((numbered..line.number).map(|_| b'\n'));
                    script.extend(text.as_bytes());
                    (numbered, terminated) = (line.number, !line.unterminated);
                }
                Err(refusal) if self.keep_going => {
                    self.warnings.push(refusal.at(line.number, 0).to_string())
                }
                Err(refusal) => {
                    self.stopped = Some(refusal.at(line.number, 0).into());
                    break;
                }
            }
        }
        script.extend(terminated.then_some(b'\n'));
        if reordered {
            let memory = Memory::default();
            let mut runner = Runner::with_recording(options, Recording::to_memory(&memory));
            runner.digests = Digests::Warn;
            // The first digest that differs says it all.
            let mut diverged = false;
            let outcome =
                runner.stream(Lines::new(&mut &script[..]), None, &mut |notice| match notice {
                    // A step that is taken again replaces the earlier one.
                    Notice::Stepped { tick, .. } => _ = self.skipped.remove(&tick),
                    Notice::Skipped { tick, error } => {
                        self.skipped.entry(tick).or_default().push(error.clone());
                    }
                    Notice::Refused(refusal) => self.warnings.push(refusal.to_string()),
                    Notice::Warning(warning) if !diverged && warning.starts_with("diverged") => {
                        diverged = true;
                        self.warnings.push(warning.to_owned());
                    }
                    Notice::Warning(warning) if !warning.starts_with("diverged") => {
                        self.warnings.push(warning.to_owned());
                    }
                    _ => {}
                });
            self.stopped = outcome.err().or(self.stopped.take());
            script = memory.take();
        }
        self.lines = Lines::new(Box::new(Cursor::new(script)));
        self.lines.next().map(drop).map_err(Error::Read)
    }
}

/// A [`Playback`] of either dimension.
trait Play: Any {
    fn advance(&mut self, source: &mut Source<'_>) -> Result<Option<u64>, Error>;
}

pub(super) struct Playback<D: Dimension> {
    interpreter: Interpreter<D>,
    pub(super) commands: Vec<Command<D>>,
    /// The step line that is being played, with the ticks that are left of it.
    step: Step<D>,
    /// Whether the file begins with a snapshot.
    pub(super) is_resumed: bool,
    /// Whether the first tick has been given.
    started: bool,
    diverged: bool,
}

/// How far one move of a playback got.
enum Reached {
    Tick,
    Nothing,
    End,
}

impl<D: Dimension> Playback<D> {
    fn new(header: &str, options: Options) -> Result<Self, Refusal> {
        let settings = header::settings(header, options, SIMULATION_VERSION)?;
        let (timeline, caveat) = settings.without_history().open(None)?;
        let is_resumed = !timeline.is_blank();
        let mut interpreter = Interpreter::new(timeline);
        interpreter.caveat = caveat;
        let step = Step { ticks: 0, ..Step::default() };
        let commands = Vec::new();
        Ok(Self { interpreter, commands, step, is_resumed, started: false, diverged: false })
    }

    pub(super) fn session(&self) -> &Session<D> {
        &self.interpreter.timeline
    }

    /// What the file says of the present tick, if its step line ends here.
    pub(super) fn recorded(&self) -> Option<&Step<D>> {
        Some(&self.step).filter(|step| step.ticks == 0)
    }

    fn start(&mut self) -> Result<Reached, Error> {
        self.interpreter.timeline.start()?;
        self.started = true;
        Ok(Reached::Tick)
    }

    fn step(&mut self, source: &mut Source<'_>) -> Result<Reached, Error> {
        let before = self.session().tick();
        let outcome = self.interpreter.timeline.step();
        // A tick that made a body not finite is still a tick. The step after it is refused.
        if self.session().tick() == before {
            self.step = Step { ticks: 0, ..Step::default() };
            outcome?;
            return Ok(Reached::Nothing);
        }
        self.step.ticks -= 1;
        if self.step.ticks == 0
            && !self.diverged
            && let Err(refusal) = self.interpreter.compare(&self.step)
        {
            self.diverged = true;
            source.warnings.push(refusal.message);
        }
        Ok(Reached::Tick)
    }

    fn line(&mut self, source: &mut Source<'_>) -> Result<Reached, Error> {
        self.step = Step { ticks: 0, ..Step::default() };
        let Some(line) = source.lines.next().map_err(Error::Read)? else {
            return if self.started { Ok(Reached::End) } else { self.start() };
        };
        if source.may_be_cut_off && line.is_cut_off() {
            source.warnings.push(cut_off(line.number, self.session().tick()));
            return Ok(Reached::Nothing);
        }
        match self.interpreter.read(line.text?)? {
            Operation::Command(command) => {
                self.interpreter.timeline.apply(command.clone())?;
                self.commands.push(command);
            }
            Operation::Control(Control::Batch { commands }) => {
                self.interpreter.timeline.apply_all(commands.iter().cloned())?;
                self.commands.extend(commands);
            }
            Operation::Control(Control::Step(step)) => self.step = step,
            Operation::Control(Control::Start {}) => return self.start(),
            Operation::Query(_)
            | Operation::Control(
                Control::At { .. }
                | Control::History {}
                | Control::Smooth(_)
                | Control::Save { .. }
                | Control::Discard { .. },
            ) => {}
            Operation::Control(_) => {
                let message = "a replay file neither goes back nor schedules: take `engines` \
                               out of its header to play it as a script";
                return Err(Refusal::new("invalid", message).into());
            }
        }
        Ok(Reached::Nothing)
    }
}

impl<D: Dimension> Play for Playback<D> {
    fn advance(&mut self, source: &mut Source<'_>) -> Result<Option<u64>, Error> {
        self.commands.clear();
        if !self.started && self.interpreter.timeline.is_started() {
            self.started = true;
            return Ok(Some(self.session().tick()));
        }
        loop {
            let reached = match (self.step.ticks, self.started) {
                (0, _) => self.line(source),
                (_, false) => self.start(),
                (_, true) => self.step(source),
            };
            let tick = self.session().tick();
            match reached {
                Ok(Reached::Nothing) => {}
                Ok(Reached::Tick) => return Ok(Some(tick)),
                Ok(Reached::End) => return source.stopped.take().map_or(Ok(None), Err),
                Err(Error::Refused(refusal)) => {
                    let refusal = refusal.at(source.lines.number(), tick);
                    if !source.keep_going {
                        return Err(refusal.into());
                    }
                    source.warnings.push(refusal.to_string());
                }
                Err(error) => return Err(error),
            }
        }
    }
}
