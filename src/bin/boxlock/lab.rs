//! `boxlock lab`: the rewind lab, a line at a time.

mod answer;
mod draw;
mod line;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use boxlock::lab::{Lab, Preset, Settings};
use boxlock::script::Recording;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use crate::failure::Failure;
use crate::files;
use answer::Answer;
use line::Line;

/// Longer lines are refused, so that a stream without line ends cannot fill the memory.
const MAX_LINE_BYTES: u64 = 4096;

const HELP: &str = "Commands come from standard input, one on each line; `help` lists them.

  printf 'step 60\\nfling 35 0 8\\nstep 60\\nseek 70\\nshow\\ncheck\\n' | boxlock lab

The reference is docs/lab.md.

Exit status: 0 success, 1 a refused line from a pipe, 2 wrong call or unwritable file.";

#[derive(clap::Args)]
#[command(after_help = HELP, allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The contraption to start with
    #[arg(long, default_value_t = Settings::default().preset, value_parser = presets())]
    preset: Preset,
    /// Starts the generator of the balls' radii
    #[arg(long, default_value_t = Settings::default().seed)]
    seed: u32,
    /// In m/s² [default: 0 -10]
    #[arg(long, num_args = 2, value_names = ["X", "Y"], action = clap::ArgAction::Set)]
    gravity: Option<Vec<f32>>,
    /// A factor on every bounce, from 0 to 1
    #[arg(long, value_name = "SCALE", default_value_t = Settings::default().restitution_scale)]
    restitution_scale: f32,
    /// Solver sub-steps per tick, from 1 to 8
    #[arg(long, value_name = "N", default_value_t = Settings::default().sub_steps)]
    sub_steps: u32,
    /// How far back the history reaches, from 60 to 7200
    #[arg(long, value_name = "TICKS", default_value_t = Settings::default().window)]
    window: u64,
    /// Spawn no ball while this many slots are in use, from 1 to 64
    #[arg(long, value_name = "N", default_value_t = Settings::default().body_cap)]
    body_cap: usize,
    /// At the end, write the last preset's run as a replay file for `boxlock view`
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// Answer each line with one line of JSON
    #[arg(long)]
    json: bool,
    /// Go on after a refused line from a pipe, and still end with status 1
    #[arg(long)]
    keep_going: bool,
}

fn presets() -> impl TypedValueParser<Value = Preset> {
    let names = PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.name()));
    names.try_map(|name| name.parse())
}

pub(crate) fn run(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let mut settings = Settings::default()
        .preset(args.preset)
        .seed(args.seed)
        .restitution_scale(args.restitution_scale)
        .sub_steps(args.sub_steps)
        .window(args.window)
        .body_cap(args.body_cap);
    if let Some(&[x, y]) = args.gravity.as_deref() {
        settings = settings.gravity([x, y]);
    }
    let mut lab = Lab::new(settings).map_err(Failure::usage)?;
    let record = args.record.as_deref();
    // A path that cannot be written is better found out now than after the run.
    record.map_or(Ok(()), try_path).map_err(Failure::usage)?;
    let outcome = converse(&mut lab, &args, out);
    record.map_or(Ok(()), |path| save(&lab, path)).map_err(Failure::usage)?;
    outcome
}

/// Leaves what the file holds.
fn try_path(path: &Path) -> Result<(), String> {
    if files::is_stdin(path) {
        return Err("a replay needs a file: standard output has the answers".into());
    }
    if files::same(Path::new("/dev/stdin"), path) {
        return Err(format!("a replay would overwrite the commands, {}", path.display()));
    }
    files::can_replace(path).map_err(|error| files::unwritten(path, error))
}

fn save(lab: &Lab, path: &Path) -> Result<(), String> {
    try_path(path)?;
    files::replace(path, |draft| lab.write_replay(&Recording::new(draft)))
        .map_err(|error| files::unwritten(path, error))
}

fn converse(lab: &mut Lab, args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let typed = io::stdin().is_terminal();
    let watched = io::stdout().is_terminal() && !args.json;
    if typed && watched {
        writeln!(out, "{}\n`play` runs it, `help` lists the commands.", draw::picture(lab))?;
    }
    let (mut input, mut refused) = (io::stdin().lock(), 0u64);
    for number in 1u64.. {
        if typed && watched {
            write!(out, "{} {}> ", lab.settings().preset, lab.tick())?;
        }
        out.flush()?;
        let Some(text) = read_line(&mut input)? else { break };
        let answer = match text.and_then(|text| Line::parse(&text)) {
            Ok(None) => continue,
            Ok(Some(Line::Quit)) => break,
            Ok(Some(line)) => answer::carry_out(lab, line, watched.then_some(&mut *out)),
            Err(message) => Err(message.into()),
        };
        match answer {
            Ok(Answer { mut json, .. }) if args.json => {
                json["tick"] = lab.tick().into();
                writeln!(out, "{json}")?;
            }
            Ok(Answer { text, .. }) => writeln!(out, "{text}")?,
            Err(error) => {
                if args.json {
                    let code = error.downcast_ref().map_or("invalid", boxlock::Error::code);
                    let error = json!({"code": code, "message": error.to_string(), "line": number});
                    writeln!(out, "{}", json!({"tick": lab.tick(), "error": error}))?;
                }
                if !typed && !args.keep_going {
                    return Err(Failure::refused(format_args!("line {number}: {error}")));
                }
                out.flush()?;
                let place = if typed { String::new() } else { format!("line {number}: ") };
                // If standard error is gone, the status still tells.
                let _ = writeln!(io::stderr(), "error: {place}{error}");
                refused += u64::from(!typed);
            }
        }
    }
    if refused == 0 { Ok(()) } else { Err(Failure::refused_lines(refused)) }
}

/// The next line or why it is refused, and `None` at the end.
fn read_line(input: &mut impl BufRead) -> Result<Option<Result<String, String>>, Failure> {
    let unreadable = |error| Failure::usage(format_args!("cannot read standard input: {error}"));
    let mut bytes = Vec::new();
    input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        return Err(Failure::refused(format_args!("a line is over {MAX_LINE_BYTES} bytes long")));
    }
    let text = |bytes| String::from_utf8(bytes).map_err(|_| "the line is not UTF-8".to_owned());
    Ok((!bytes.is_empty()).then(|| text(bytes)))
}
