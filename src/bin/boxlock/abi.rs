//! `boxlock abi`: what this build is, and how the C header's records lie in memory.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use boxlock::capi::{self, ABI_VERSION, Constant, Function, Host, Record, build_id, records};
use boxlock::{Identity, identity};
use serde::Serialize;

use crate::failure::Failure;
use crate::files;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Print one line of JSON, which also has the types, constants and functions
    #[arg(long)]
    json: bool,
    /// Compare a host's table with this build's (`-` is standard input)
    ///
    /// FILE has the form that --json prints. It needs `abi_version` and `records`, and may list
    /// only the records that the host uses. Its `build_id`, `simulation_version`, `engines`,
    /// `constants`, `functions` and the `type` of each field are compared if they are there.
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report {
    abi_version: u32,
    #[serde(flatten)]
    identity: Identity,
    build_id: String,
    records: &'static [Record],
    handles: &'static [String],
    constants: &'static [Constant],
    functions: &'static [Function],
}

pub(crate) fn run(arguments: Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(path) = &arguments.check {
        return check(path, arguments.json, out);
    }
    let report = Report {
        abi_version: ABI_VERSION,
        identity: identity(),
        build_id: build_id(),
        records: records(),
        handles: capi::handles(),
        constants: capi::constants(),
        functions: capi::functions(),
    };
    if arguments.json { files::print_json(out, &report) } else { print(&report, out) }?;
    Ok(())
}

fn print(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "ABI version         {}", report.abi_version)?;
    writeln!(out, "simulation version  {}", report.identity.simulation_version)?;
    writeln!(out, "SIMD                {}", report.identity.simd)?;
    for engine in &report.identity.engines {
        writeln!(out, "{:20}commit {}, sources {}", engine.name, engine.commit, engine.digest)?;
    }
    writeln!(out, "build id            {}", report.build_id)?;
    for Record { name, size, align, fields, .. } in report.records {
        writeln!(out, "\n{name}: size {size}, alignment {}", align.unwrap_or_default())?;
        for field in fields.iter() {
            writeln!(out, "  {:4}  {}", field.offset, field.name)?;
        }
    }
    Ok(())
}

fn check(path: &Path, json: bool, out: &mut dyn Write) -> Result<(), Failure> {
    let refuse = |cause| Failure::refused(format_args!("{}: {cause}", files::name(path)));
    let host = Host::read(&files::read(path)?).map_err(|error| refuse(error.to_string()))?;
    let mismatch = host.check().err().map(|mismatch| mismatch.to_string());
    if json {
        let matches = mismatch.is_none();
        files::print_json(out, &serde_json::json!({ "matches": matches, "mismatch": mismatch }))?;
    } else if mismatch.is_none() {
        let (listed, all) = (host.records.len(), records().len());
        writeln!(out, "{}: matches, in the {listed} of {all} records listed", path.display())?;
    }
    mismatch.map_or(Ok(()), |mismatch| Err(refuse(mismatch)))
}
