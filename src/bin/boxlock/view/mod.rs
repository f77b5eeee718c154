//! `boxlock view` and `boxlock diff --html`: runs as one self-contained page.

mod capture;
mod catalog;
mod coarse;
mod figures;
mod film;
mod html;
mod track;
mod words;

use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use boxlock::Difference;
use boxlock::script::{Comparison, Options, Player};

use self::capture::capture;
use self::film::Film;
use crate::failure::Failure;
use crate::files;
use crate::run::{self, Monitor, Solver};

#[derive(clap::Args)]
#[command(
    after_help = "The page needs no server and no network. The reference is docs/viewer.md.\n\n\
                        Exit status: 0 success, 1 a refused line (the page shows the run up to \
                        it), 2 wrong call or unreadable file."
)]
pub(crate) struct Args {
    /// A script or replay file, or - for standard input
    file: PathBuf,
    /// The page to write, or - for standard output
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
    #[command(flatten)]
    solver: Solver,
    /// Pass over refused lines, with a warning, and end with status 0
    #[arg(long)]
    keep_going: bool,
}

pub(crate) fn run(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let Args { file, output, solver, keep_going } = args;
    spare(&file, &output)?;
    let failure = |error| run::failure(&file, error);
    let options = solver.options().keep_going(keep_going);
    let mut player = Player::new(run::open(&file)?, options).map_err(failure)?;
    let mut films = [Film::new(name(&file), Vec::new())];
    let outcome = capture(&mut player, &mut films[0]);
    let page = develop(&mut films, None, "")?;
    for note in films[0].all_notes() {
        Monitor::new(false).say(format_args!("warning: {note}"));
    }
    if files::is_stdin(&output) {
        // A reader that has closed the pipe must not turn a refusal into success.
        let printed = out.write_all(page.as_bytes());
        return outcome.map_err(failure).and(printed.map_err(Failure::from));
    }
    files::write(&output, page.as_bytes())?;
    outcome.map_err(failure)
}

/// The two files of `boxlock diff --html`. They are held in memory, since they are played twice:
/// to find the difference, and then to film them with that tick kept.
pub(crate) struct Overlay<'a> {
    inputs: [(&'a Path, Vec<u8>); 2],
    output: &'a Path,
}

impl<'a> Overlay<'a> {
    pub(crate) fn new(a: &'a Path, b: &'a Path, output: &'a Path) -> Result<Self, Failure> {
        if files::is_stdin(output) {
            return Err(Failure::usage("--html needs a file: standard output has the report"));
        }
        let read = |path| spare(path, output).and_then(|()| Ok((path, files::read(path)?)));
        Ok(Self { inputs: [read(a)?, read(b)?], output })
    }

    pub(crate) fn input(&self, side: usize) -> Box<dyn BufRead + '_> {
        Box::new(&self.inputs[side].1[..])
    }

    pub(crate) fn write(
        &self,
        found: &Comparison,
        cause: &str,
        options: Options,
    ) -> Result<(), Failure> {
        let difference = found.difference;
        let mut pinned = vec![found.first];
        pinned.extend(difference.iter().flat_map(|it| [it.tick.saturating_sub(1), it.tick]));
        let mut films = Vec::new();
        for (path, bytes) in &self.inputs {
            let player = Player::new(&bytes[..], options);
            let mut film = Film::new(name(path), pinned.clone());
            // An error comes after the difference, so it is the page's to tell and fails nothing.
            let _ = capture(&mut player.map_err(|error| run::failure(path, error))?, &mut film);
            films.push(film);
        }
        files::write(self.output, develop(&mut films, difference, cause)?.as_bytes())
    }
}

fn spare(input: &Path, output: &Path) -> Result<(), Failure> {
    if !files::is_stdin(output) && files::same(input, output) {
        let output = output.display();
        return Err(Failure::usage(format_args!("the page would overwrite the script, {output}")));
    }
    Ok(())
}

/// Without its directory, which a page that is passed on should not give away.
fn name(path: &Path) -> String {
    files::name(path.file_name().map_or(path, Path::new)).to_string()
}

fn develop(
    films: &mut [Film],
    difference: Option<Difference>,
    cause: &str,
) -> Result<String, Failure> {
    Film::fit(films);
    html::page(films, difference, cause).map_err(Failure::usage)
}
