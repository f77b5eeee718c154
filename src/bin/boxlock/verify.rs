//! `boxlock verify`: play a replay file against its digests.

use std::io::Write;
use std::path::PathBuf;

use boxlock::script::{self, Error};

use crate::failure::Failure;
use crate::run::{self, Monitor, Solver};

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 every digest holds, 1 one does not or a line is refused, \
                        2 wrong call or unreadable file.")]
pub(crate) struct Args {
    /// The replay file, as `boxlock run --record` writes it, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    solver: Solver,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Failed<'a> {
    tick: u64,
    error: &'a script::Refusal,
}

pub(crate) fn run(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let mut monitor = Monitor::new(false);
    let input = run::open(&args.file)?;
    let outcome = script::verify(input, args.solver.options(), |notice| monitor.show(notice));
    drop(monitor);
    let printed = match (&outcome, args.json) {
        (Ok(end), true) => crate::files::print_json(out, end),
        (Ok(end), false) => {
            writeln!(out, "verified up to tick {}, digest {}", end.tick, end.digest)
        }
        (Err(Error::Refused(error)), true) => {
            crate::files::print_json(out, &Failed { tick: error.tick, error })
        }
        (Err(Error::Refused(error)), false) if error.code == "diverged" => {
            writeln!(out, "the first tick that differs is {}", error.tick)
        }
        (Err(_), _) => Ok(()),
    };
    outcome.map_err(|error| run::failure(&args.file, error))?;
    Ok(printed?)
}
