//! `boxlock parity`: measures the engines' laws and compares them with a record.

use std::io::{self, Write};
use std::path::PathBuf;

use boxlock::parity::{Record, Values, Verdict};
use serde::Serialize;

use crate::failure::Failure;
use crate::files;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Judge only the laws whose names contain one of these
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Compare with this record instead of the pinned engines' (`-` is standard input)
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Also write a new record of every law as it was measured
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// List only the laws that differ, then the counts
    #[arg(long)]
    summary: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    build: boxlock::Identity,
    laws: &'a [Verdict],
    summary: Summary,
}

/// How many laws, counting each dimension as one.
#[derive(Serialize)]
struct Summary {
    hold: usize,
    differ: usize,
    /// Measured, but newer than the record.
    not_compared: usize,
}

pub(crate) fn run(arguments: Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let recorded = match &arguments.against {
        None => Record::pinned(),
        // Status 1 says that a law differs, so a file that is no record gets 2.
        Some(path) => Record::read(&files::read(path)?)
            .map_err(|error| Failure::usage(format_args!("{}: {error}", path.display())))?,
    };
    let measured = Record::measure().map_err(Failure::refused)?;
    let laws = || recorded.laws.iter().chain(&measured.laws);
    let unknown = |part: &&String| !laws().any(|law| contains(&law.name, part));
    if let Some(part) = arguments.names.iter().find(unknown) {
        return Err(Failure::usage(format_args!(
            "no law has `{part}` in its name: `boxlock parity` lists them all"
        )));
    }
    if let Some(path) = &arguments.record {
        files::write(path, measured.to_json().as_bytes())?;
    }

    let wanted = |name: &str| {
        arguments.names.is_empty() || arguments.names.iter().any(|part| contains(name, part))
    };
    let mut verdicts = recorded.compare(&measured);
    verdicts.retain(|law| wanted(&law.name));
    let hold = verdicts.iter().filter(|law| law.holds).count();
    let compared = verdicts.iter().filter(|law| law.measured.is_some()).count();
    let not_compared = measured.laws.iter().filter(|law| wanted(&law.name)).count() - compared;
    let summary = Summary { hold, differ: verdicts.len() - hold, not_compared };
    verdicts.retain(|law| !(arguments.summary && law.holds));

    let report = Report { build: boxlock::identity(), laws: &verdicts, summary };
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

/// As a person may type a name: in either case, and with hyphens.
fn contains(name: &str, part: &str) -> bool {
    name.to_lowercase().contains(&part.to_lowercase().replace('-', "_"))
}

fn print(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for engine in &report.build.engines {
        writeln!(out, "{} {} ({})", engine.name, engine.commit, report.build.simd)?;
    }
    if !report.laws.is_empty() {
        writeln!(out, "\n{:<41} {:<17} measured", "", "recorded")?;
    }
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
    let Summary { hold, differ, not_compared } = report.summary;
    writeln!(out)?;
    if not_compared > 0 {
        writeln!(out, "{not_compared} laws are newer than the record, and were not compared")?;
    }
    writeln!(out, "{hold} of {} laws hold", hold + differ)
}
