//! `boxlock rig`: check, pose, format and draw rig files.

mod draw;

use std::io::Write;
use std::path::{Path, PathBuf};

use boxlock::math::{DFrame3, DVec3};
use boxlock::rig::{self, Bone, NamedRig, Rig, RigError};
use serde::Serialize;

use crate::failure::Failure;
use crate::files;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Check that a file is an admissible rig in the strict format
    Check {
        /// The rig file, or - for standard input
        file: PathBuf,
    },
    /// Print the base and tip of every bone
    Pose {
        #[command(flatten)]
        pose: PoseArgs,
        /// Print one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Rewrite a file in the strict format, whatever an editor made of it
    Fmt {
        /// The rig file, or - to read standard input and write standard output
        file: PathBuf,
        /// Write here (- for standard output) and leave FILE as it is
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Draw a pose with its limits and boxes, as SVG
    Draw {
        #[command(flatten)]
        pose: PoseArgs,
        /// The radius of the capsules that the boxes hold [default: about a tenth of a bone]
        #[arg(long, value_parser = radius, allow_negative_numbers = true)]
        radius: Option<f64>,
        /// The file to write, or - for standard output
        #[arg(short, long, value_name = "OUT", default_value = "-")]
        output: PathBuf,
    },
}

#[derive(clap::Args)]
pub(crate) struct PoseArgs {
    /// The rig file, or - for standard input
    file: PathBuf,
    /// Joint values in turns, from bone 0, such as 0,0.25; a missing value is 0
    #[arg(long, value_delimiter = ',', value_parser = number, allow_hyphen_values = true)]
    values: Vec<f64>,
}

fn number(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|n: &f64| n.is_finite()).ok_or("must be a finite number")
}

fn radius(text: &str) -> Result<f64, &'static str> {
    Some(number(text)?).filter(|&radius| radius >= 0.0).ok_or("must be at least 0")
}

pub(crate) fn run(command: Command, out: &mut dyn Write) -> Result<(), Failure> {
    match command {
        Command::Check { file } => {
            let NamedRig { name, rig, .. } = load(&file, read_strictly)?;
            writeln!(out, "{name}: admissible, {}", summary(&rig))?;
            Ok(())
        }
        Command::Pose { pose, json: true } => print_json(&pose.load()?, out),
        Command::Pose { pose, json: false } => print_table(&pose.load()?, out),
        Command::Fmt { file, output } => format(&file, output.as_deref(), out),
        Command::Draw { pose, radius, output } => {
            if files::same(&pose.file, &output) {
                return Err(Failure::usage("--output is the rig file itself; name another"));
            }
            let svg = draw::svg(&pose.load()?, radius)?;
            emit(&output, &svg, out)
        }
    }
}

fn read_strictly(file: &Path, bytes: &[u8]) -> Result<NamedRig, Failure> {
    rig::read(bytes).map_err(|error| {
        let advice = match rig::read_lenient(bytes) {
            Ok(_) => "\n`boxlock rig fmt` rewrites this file in the strict format".to_owned(),
            Err(graver) if graver != error => format!("\nand {graver}"),
            Err(_) => String::new(),
        };
        refuse(file, format_args!("{error}{advice}"))
    })
}

fn read_leniently(file: &Path, bytes: &[u8]) -> Result<NamedRig, Failure> {
    rig::read_lenient(bytes).map_err(|error| refuse(file, error))
}

/// Reads an admissible rig.
fn load(
    file: &Path,
    read: fn(&Path, &[u8]) -> Result<NamedRig, Failure>,
) -> Result<NamedRig, Failure> {
    let bytes = files::read(file)?;
    let named = read(file, &bytes)?;
    let line = |bone| rig::line_of(&bytes, bone);
    named
        .rig
        .check()
        .map_err(|fault| refuse(file, format_args!("line {}: {fault}", line(fault.bone()))))?;
    if named.rig.bones().first().is_some_and(|root| root.offset != DVec3::ZERO) {
        let cause = "bone 0 has an offset, which is ignored: the root sits at the origin";
        files::warn(file, format_args!("line {}: {cause}", line(Some(0))));
    }
    Ok(named)
}

fn refuse(file: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::refused(format_args!("{}: {cause}", files::name(file)))
}

fn summary(rig: &Rig) -> String {
    let kind = if rig.is_planar() { "planar" } else { "spatial" };
    format!("{kind}, {} bone{}", rig.len(), if rig.len() == 1 { "" } else { "s" })
}

fn emit(output: &Path, text: &str, out: &mut dyn Write) -> Result<(), Failure> {
    if output == Path::new("-") {
        return Ok(out.write_all(text.as_bytes())?);
    }
    files::write(output, text.as_bytes())
}

fn format(file: &Path, output: Option<&Path>, out: &mut dyn Write) -> Result<(), Failure> {
    let bytes = files::read(file)?;
    let named = read_leniently(file, &bytes)?;
    let text = rig::write(&named.name, &named.rig).map_err(|error| refuse(file, error))?;
    if output.is_none() && !files::is_stdin(file) && text.as_bytes() == bytes {
        return Ok(()); // A build that watches the file's date has nothing to redo.
    }
    emit(output.unwrap_or(file), &text, out)
}

/// A rig with a value and a frame for every bone.
struct Posed {
    name: String,
    rig: Rig,
    values: Vec<f64>,
    frames: Vec<DFrame3>,
}

impl PoseArgs {
    fn load(self) -> Result<Posed, Failure> {
        let Self { file, mut values } = self;
        let NamedRig { name, rig, .. } = load(&file, read_leniently)?;
        let frames = rig.frames(&values).map_err(|error| match error {
            RigError::TooManyValues { .. } => Failure::usage(format_args!("--values: {error}")),
            _ => refuse(&file, error),
        })?;
        values.resize(rig.len(), 0.0);
        Ok(Posed { name, rig, values, frames })
    }
}

impl Posed {
    /// The base and tip of each bone.
    fn ends(&self) -> impl Iterator<Item = [DVec3; 2]> {
        let segments = self.rig.bones().iter().zip(&self.frames).map(|(b, frame)| b.segment(frame));
        // Adding zero turns −0 into 0.
        segments.map(|segment| [segment.base, segment.tip].map(|end| end + DVec3::ZERO))
    }

    fn fits(&self, bone: usize) -> bool {
        self.rig.joint(bone).is_ok_and(|joint| joint.fits(self.values[bone]))
    }
}

fn print_json(posed: &Posed, out: &mut dyn Write) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Answer {
        bones: Vec<Ends>,
    }
    #[derive(Serialize)]
    struct Ends {
        base: Point,
        tip: Point,
        #[serde(skip_serializing_if = "Option::is_none")]
        outside_limits: Option<Limits>,
    }
    #[derive(Serialize)]
    struct Limits {
        lower: f64,
        upper: f64,
    }
    #[derive(Serialize)]
    struct Point {
        x: f64,
        y: f64,
        z: f64,
    }

    let point = |DVec3 { x, y, z }| Point { x, y, z };
    let bones = posed.ends().enumerate().map(|(index, [base, tip])| {
        let Bone { lower, upper, .. } = posed.rig.bones()[index];
        let outside_limits = (!posed.fits(index)).then_some(Limits { lower, upper });
        Ends { base: point(base), tip: point(tip), outside_limits }
    });
    Ok(files::print_json(out, &Answer { bones: bones.collect() })?)
}

fn print_table(posed: &Posed, out: &mut dyn Write) -> Result<(), Failure> {
    let point = |DVec3 { x, y, z }| format!("{x:10.4} {y:10.4} {z:10.4}");
    let heading = |end: &str| format!("{:>10} {:>10} {:>10}", format!("{end} x"), "y", "z");
    writeln!(out, "{:>5} {:>8} {} {}", "bone", "turns", heading("base"), heading("tip"))?;
    for (index, [base, tip]) in posed.ends().enumerate() {
        write!(out, "{index:5} {:8.4} {} {}", posed.values[index], point(base), point(tip))?;
        if !posed.fits(index) {
            let bone = &posed.rig.bones()[index];
            write!(out, "  outside its limits, {} to {}", bone.lower, bone.upper)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
