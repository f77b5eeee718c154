//! `boxlock diff`: find where two runs part.

use std::io::{self, Write};
use std::path::PathBuf;

use boxlock::Difference;
use boxlock::script::{self, Comparison, Player};
use serde::Serialize;

use crate::failure::Failure;
use crate::files::{self, print_json};
use crate::run::{self, Monitor, Solver};
use crate::view::Overlay;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 the states agree on every tick, 1 they do not or a line is \
                        refused, 2 wrong call or unreadable file."
)]
pub(crate) struct Args {
    /// A script or replay file, or - for standard input
    a: PathBuf,
    /// The one to compare it with
    b: PathBuf,
    #[command(flatten)]
    solver: Solver,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Also write a page that overlays the runs and opens at the first difference
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    difference: Option<Difference>,
    same: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    compared_from: Option<u64>,
    compared_to: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<&'a script::CommandDifference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setting: Option<&'a str>,
}

pub(crate) fn run(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let paths = [&args.a, &args.b];
    if paths.iter().all(|path| files::is_stdin(path)) {
        return Err(Failure::usage("only one of the two files can be standard input"));
    }
    let page = args.html.as_ref().map(|html| Overlay::new(&args.a, &args.b, html)).transpose()?;
    let (a, b) = match &page {
        Some(page) => (page.input(0), page.input(1)),
        None => (run::open(&args.a)?, run::open(&args.b)?),
    };
    let failure = |(side, error): (usize, _)| run::failure(paths[side], error);
    let play =
        |side, input| Player::new(input, args.solver.options()).map_err(|e| failure((side, e)));
    let (mut a, mut b) = (play(0, a)?, play(1, b)?);
    let outcome = script::diff(&mut a, &mut b);
    for (path, player) in paths.iter().zip([a, b]) {
        for warning in player.warnings() {
            Monitor::new(false).say(format_args!("warning: {}: {warning}", path.display()));
        }
    }
    let found = outcome.map_err(failure)?;
    if let Some(page) = &page {
        let mut cause = Vec::new();
        explain(&found, &mut cause)?;
        page.write(&found, String::from_utf8_lossy(&cause).trim_end(), args.solver.options())?;
    }
    let printed = if args.json { print_json(out, &report(&found)) } else { describe(&found, out) };
    match found.difference {
        Some(difference) => {
            Err(Failure::refused(format_args!("the runs differ at tick {}", difference.tick)))
        }
        None => Ok(printed?),
    }
}

fn report(found: &Comparison) -> Report<'_> {
    Report {
        difference: found.difference,
        same: found.difference.is_none(),
        compared_from: (found.first > 0).then_some(found.first),
        compared_to: found.tick,
        command: found.command.as_ref(),
        setting: found.setting,
    }
}

fn from_tick(found: &Comparison) -> String {
    if found.first > 0 { format!(" from tick {}", found.first) } else { String::new() }
}

fn describe(found: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    let from = from_tick(found);
    match found.difference {
        None => writeln!(out, "the states agree{from} up to the last tick, {}", found.tick)?,
        Some(Difference { field: "start", a, b, .. }) => {
            writeln!(out, "the runs share no tick: A begins at {a} and B at {b}")?;
        }
        Some(Difference { field: "length", a, b, .. }) => {
            writeln!(
                out,
                "the states agree{from} up to tick {}, but A ends at {a} and B at {b}",
                found.tick
            )?;
        }
        Some(difference) => writeln!(out, "{difference}")?,
    }
    explain(found, out)
}

/// Tells of the first setting and the first command that differ.
fn explain(found: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    if let Some(setting) = found.setting {
        writeln!(out, "the headers differ in `{setting}`")?;
    }
    if let Some(command) = &found.command {
        writeln!(out, "the first command that differs is given at tick {}:", command.tick)?;
        for (side, line) in [("A", &command.a), ("B", &command.b)] {
            let line = line.as_deref().unwrap_or("(none)");
            // A mesh can take megabytes, and `--json` has all of it.
            let shown = &line[..line.floor_char_boundary(1000)];
            writeln!(out, "  {side}: {shown}{}", if shown.len() < line.len() { "…" } else { "" })?;
        }
    } else if let Some(Difference { field, tick, .. }) = found.difference
        && found.setting.is_none()
        && !["start", "length", "dimension"].contains(&field)
    {
        if tick > 0 && tick == found.first {
            writeln!(
                out,
                "that is the first tick that both hold, so they may have parted earlier"
            )?;
        } else {
            writeln!(out, "the commands agree{} up to there", from_tick(found))?;
        }
        if field == "digest" {
            writeln!(out, "record both with --states to learn which body differs")?;
        }
    }
    Ok(())
}
