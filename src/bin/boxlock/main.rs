//! The `boxlock` command line: one module per subcommand.
//!
//! Subcommands print through the writer they are given, never with `println!`, which panics on a
//! closed pipe.

mod abi;
mod diff;
mod failure;
mod files;
#[cfg(feature = "import")]
mod import;
mod lab;
mod parity;
mod rig;
mod run;
mod verify;
mod view;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;

#[derive(Parser)]
#[command(version, about)]
#[command(after_help = "Exit status: 0 success, 1 refused input, 2 wrong call or unreadable file.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a script, and answer each of its lines with a line of JSON
    Run(run::Args),
    /// Play a replay file and check the digest of every tick
    Verify(verify::Args),
    /// Find the first tick, body and field in which two runs differ
    Diff(diff::Args),
    /// Turn a script or replay file into a page that plays it
    View(view::Args),
    /// Turn an OBJ or glTF model into a mesh, a hull or convex parts, as a script
    #[cfg(feature = "import")]
    Import(import::Args),
    /// Meddle with a 2D contraption, scrub through its history, and check it against an oracle
    Lab(lab::Args),
    /// Measure the engines' laws, and compare them with their record
    Parity(parity::Arguments),
    /// Print the build identity and the layout of the C header's records, or check a host's
    Abi(abi::Arguments),
    /// Check, pose, format and draw rig files
    #[command(subcommand)]
    Rig(rig::Command),
}

fn run(command: Command, out: &mut dyn Write) -> Result<(), Failure> {
    match command {
        Command::Run(args) => run::run(args, out),
        Command::Verify(args) => verify::run(args, out),
        Command::Diff(args) => diff::run(args, out),
        Command::View(args) => view::run(args, out),
        #[cfg(feature = "import")]
        Command::Import(args) => import::run(args, out),
        Command::Lab(args) => lab::run(args, out),
        Command::Parity(arguments) => parity::run(arguments, out),
        Command::Abi(arguments) => abi::run(arguments, out),
        Command::Rig(command) => rig::run(command, out),
    }
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = run(Cli::parse().command, &mut out);
    // Whatever was printed before a failure goes out ahead of its message.
    let flushed = out.flush().map_err(Failure::from);
    outcome.and(flushed).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Otherwise clap finds a clash between arguments only when their subcommand is called.
#[test]
fn every_subcommand_is_well_defined() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
