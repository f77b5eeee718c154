//! `boxlock parity`: measures the engines' laws and compares them with a record.

use std::io::{self, Write};
use std::path::PathBuf;

use boxlock::parity::{Record, Values, Verdict};
use serde::Serialize;

use crate::failure::Failure;
use crate::files;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Compare with this record instead of the pinned engines' (`-` is standard input)
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Also write what was measured as a new record
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    build: boxlock::Identity,
    laws: &'a [Verdict],
}

pub(crate) fn run(arguments: Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let recorded = match &arguments.against {
        None => Record::pinned(),
        // Status 1 says that a law differs, so a file that is no record gets 2.
        Some(path) => Record::read(&files::read(path)?)
            .map_err(|error| Failure::usage(format_args!("{}: {error}", path.display())))?,
    };
    let measured = Record::measure().map_err(Failure::refused)?;
    if let Some(path) = &arguments.record {
        files::write(path, measured.to_json().as_bytes())?;
    }

    let report = Report { build: boxlock::identity(), laws: &recorded.compare(&measured) };
    let printed =
        if arguments.json { files::print_json(out, &report) } else { print(&report, out) };
    // A reader that has closed the pipe must not turn a difference into success.
    let broken = report.laws.iter().filter(|law| !law.holds);
    let broken: Vec<_> = broken.map(|law| format!("{} ({}D)", law.name, law.dimension)).collect();
    if !broken.is_empty() {
        return Err(Failure::refused(format_args!("not as recorded: {}", broken.join(", "))));
    }
    Ok(printed?)
}

fn print(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for engine in &report.build.engines {
        writeln!(out, "{} {} ({})", engine.name, engine.commit, report.build.simd)?;
    }
    writeln!(out, "\n{:<41} {:<17} measured", "", "recorded")?;
    for both in report.laws.chunk_by(|a, b| a.name == b.name) {
        writeln!(out, "{}: {}", both[0].name, both[0].statement)?;
        for law in both {
            let sides = [&law.recorded, &law.measured].map(|side| side.clone().unwrap_or_default());
            let new = sides[1].iter().filter(|(name, _)| sides[0].get(name).is_none());
            for (name, _) in sides[0].iter().chain(new) {
                let show =
                    |side: &Values| side.get(name).map_or("-".to_owned(), ToString::to_string);
                let [recorded, measured] = sides.each_ref().map(show);
                let mark = if sides[0].get(name) == sides[1].get(name) { "" } else { "  DIFFERS" };
                writeln!(out, "    {}D {name:<34} {recorded:<17} {measured}{mark}", law.dimension)?;
            }
        }
    }
    let holding = report.laws.iter().filter(|law| law.holds).count();
    writeln!(out, "\n{holding} of {} laws hold", report.laws.len())
}
