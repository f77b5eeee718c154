//! `boxlock run`, and what `verify` and `diff` share with it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use boxlock::limits::MAX_WORKERS;
use boxlock::script::{self, Notice, Options, Recording, Runner};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Failure;
use crate::files;

const HELP: &str = r#"A script is JSON Lines: a header, then one operation on each line.

  {"boxlock":1,"dimension":2}
  {"spawn":{"entity":1,"position":[0,4],"shapes":[{"geometry":{"ball":{"radius":0.5}}}]}}
  {"step":{"ticks":60}}
  {"state":{}}

Each line is answered with one line of JSON before the next is read. The reference is docs/script.md.

--save and --load carry a world from one run to the next, with the same bits on any machine:

  boxlock run level.jsonl --save game.snapshot
  boxlock run more.jsonl --load game.snapshot

Exit status: 0 success, 1 a refused line or snapshot, 2 wrong call or unreadable file."#;

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// The script, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    solver: Solver,
    /// Go on after a refused line, and still end with status 1
    #[arg(long)]
    keep_going: bool,
    /// Also write the timeline that survives as a replay file
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// Put every body's state in each step of the replay file
    #[arg(long, requires = "record")]
    states: bool,
    /// After the last line, write the world as a portable snapshot; a run that stops writes none
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Start from a portable snapshot; the script's header must not disagree with it
    #[arg(long, value_name = "IN")]
    load: Option<PathBuf>,
}

impl Args {
    /// Finds out before the run whether a file would be destroyed, or could not be saved.
    fn check(&self) -> Result<(), Failure> {
        let load = self.load.as_deref();
        if files::is_stdin(&self.file) && load.is_some_and(files::is_stdin) {
            return Err(Failure::usage("the script and --load cannot both be standard input"));
        }
        // --save may replace the file of --load, since it does so whole and at the end.
        let outputs = [
            ("--record", &self.record, load.map(|path| ("the snapshot", path))),
            ("--save", &self.save, self.record.as_deref().map(|path| ("the replay file", path))),
        ];
        for (flag, output, other) in outputs {
            let Some(output) = output else { continue };
            if files::is_stdin(output) {
                let message = format_args!("{flag} needs a file: standard output has the answers");
                return Err(Failure::usage(message));
            }
            let mut spared = [("the script", &*self.file)].into_iter().chain(other);
            if let Some((what, _)) = spared.find(|(_, path)| files::same(path, output)) {
                let message = format_args!("{flag} would overwrite {what}, {}", output.display());
                return Err(Failure::usage(message));
            }
        }
        let Some(path) = &self.save else { return Ok(()) };
        files::can_replace(path).map_err(|error| Failure::usage(files::unwritten(path, error)))
    }
}

#[derive(clap::Args)]
pub(crate) struct Solver {
    /// Solver threads; the results are the same for any number
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_WORKERS)))]
    workers: u32,
}

impl Solver {
    pub(crate) fn options(&self) -> Options {
        Options::default().workers(self.workers)
    }
}

pub(crate) fn run(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let input = open(&args.file)?;
    args.check()?;
    let options = args.solver.options().keep_going(args.keep_going);
    let mut runner = match &args.record {
        None => Runner::new(options),
        Some(path) => Runner::with_recording(options, Recording::new(path).states(args.states)),
    };
    if let Some(path) = &args.load {
        load(&mut runner, path)?;
    }
    let mut monitor = Monitor::new(io::stdout().is_terminal());
    let out =
        Output { out: Some(out), outlive_reader: args.record.is_some() || args.save.is_some() };
    let outcome = runner.run(input, out, |notice| monitor.show(notice));
    let outcome = outcome.map_err(|error| match (error, &args.record) {
        (script::Error::Record(error), Some(path)) => Failure::usage(files::unwritten(path, error)),
        (error, _) => failure(&args.file, error),
    });
    if let (Ok(()), Some(path)) = (&outcome, &args.save) {
        save(&mut runner, path)?;
    }
    match (outcome, monitor.refused) {
        (Ok(()) | Err(Failure::ClosedPipe), count @ 1..) => Err(Failure::refused_lines(count)),
        (outcome, _) => outcome,
    }
}

fn load(runner: &mut Runner, path: &Path) -> Result<(), Failure> {
    let name = files::name(path);
    runner.load(open(path)?).map_err(|error| match error {
        boxlock::Error::Io { .. } => Failure::usage(format_args!("cannot read {name}: {error}")),
        _ => Failure::refused(format_args!("{name}, {error}")),
    })
}

fn save(runner: &mut Runner, path: &Path) -> Result<(), Failure> {
    let mut bytes = Vec::new();
    let unsaved = |error| Failure::refused(format_args!("cannot save {}: {error}", path.display()));
    runner.save(&mut bytes).map_err(unsaved)?;
    files::write(path, &bytes)
}

/// Opens a file to be streamed, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn BufRead>, Failure> {
    if files::is_stdin(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    let file = File::open(path).map_err(|error| failure(path, script::Error::Read(error)))?;
    Ok(Box::new(BufReader::with_capacity(1 << 16, file)))
}

/// Why the script at this path stopped.
pub(crate) fn failure(path: &Path, error: script::Error) -> Failure {
    let name = files::name(path);
    match error {
        script::Error::Read(error) => Failure::usage(format_args!("cannot read {name}: {error}")),
        script::Error::Write(error) => error.into(),
        script::Error::Refused(refusal) => Failure::refused(format_args!("{name}, {refusal}")),
        other => Failure::usage(other),
    }
}

/// Standard output. A recording or a save is finished even if the reader of the answers has left.
struct Output<'a> {
    out: Option<&'a mut dyn Write>,
    outlive_reader: bool,
}

impl Output<'_> {
    fn attempt(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match self.out.as_mut().map_or(Ok(()), |out| act(out)) {
            Err(error) if self.outlive_reader && error.kind() == ErrorKind::BrokenPipe => {
                self.out = None;
                Ok(())
            }
            outcome => outcome,
        }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

/// Tells a person on standard error what a run is doing.
pub(crate) struct Monitor {
    /// Since when the run, or its present line, has been going. `None` without a terminal.
    since: Option<Instant>,
    bar: Option<ProgressBar>,
    /// Whether answers go to the terminal too, so that the bar must make way for each.
    shares_terminal: bool,
    refused: u64,
}

impl Monitor {
    /// Shorter runs show no bar.
    const PATIENCE: Duration = Duration::from_millis(500);

    pub(crate) fn new(shares_terminal: bool) -> Self {
        let since = io::stderr().is_terminal().then(Instant::now);
        Self { since, bar: None, shares_terminal, refused: 0 }
    }

    pub(crate) fn show(&mut self, notice: Notice<'_>) {
        match notice {
            Notice::Stepped { tick, done, total, .. } => self.progress(tick, done, total),
            Notice::Warning(warning) => self.say(format_args!("warning: {warning}")),
            Notice::Refused(refusal) => {
                self.refused += 1;
                self.say(format_args!("error: {refusal}"));
            }
            _ => {}
        }
    }

    pub(crate) fn say(&mut self, line: std::fmt::Arguments<'_>) {
        self.clear();
        // If standard error is gone, the answers and the status still tell.
        let _ = writeln!(io::stderr(), "{line}");
    }

    fn clear(&mut self) {
        self.bar.take().inspect(|bar| bar.finish_and_clear());
    }

    fn progress(&mut self, tick: u64, done: u64, total: u64) {
        let Some(since) = &mut self.since else { return };
        if self.shares_terminal && (done == 1 || done == total) {
            *since = Instant::now();
            return self.clear();
        }
        if since.elapsed() < Self::PATIENCE {
            return;
        }
        // A line of one tick, as in a replay file, says nothing of how many will follow.
        let end = (total > 1).then_some(tick - done + total);
        if self.bar.as_ref().is_some_and(|bar| bar.length() != end) {
            self.clear();
        }
        self.bar.get_or_insert_with(|| bar(tick, end)).set_position(tick);
    }
}

fn bar(tick: u64, end: Option<u64>) -> ProgressBar {
    let (bar, template) = match end {
        Some(end) => (ProgressBar::new(end), "tick {pos}/{len} {wide_bar} {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} tick {pos}"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = bar.with_style(style).with_position(tick);
    bar.reset_eta();
    bar
}

impl Drop for Monitor {
    fn drop(&mut self) {
        self.clear();
    }
}
