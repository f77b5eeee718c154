//! `boxlock import`: an OBJ or glTF file as a script that spawns it.

mod accessor;
mod buffers;
mod gltf;
mod hull;
mod model;
mod obj;
mod parts;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use boxlock::script::{Options, Runner};
use boxlock::{D3, Geometry, Mesh};
use clap::ValueEnum;
use serde::Serialize;

use self::model::Model;
use crate::failure::Failure;
use crate::files;

/// Of a file, and of a glTF file's buffers together.
const MAX_BYTES: u64 = 1 << 30;
const HEADER: &str = "{\"boxlock\":1,\"dimension\":3}\n";

/// What is wrong with the input, for a person to read.
type Outcome<T = ()> = Result<T, String>;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Form {
    /// Every triangle, for scenery
    Mesh,
    /// One convex hull around it all
    Hull,
    /// Several hulls, for a concave prop that moves
    Parts,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Static,
    Kinematic,
    Dynamic,
}

#[derive(clap::Args)]
#[command(after_help = "A mesh that moves falls through other meshes, so give a prop `--as hull` \
                        or `--as parts`. The reference is docs/import.md.\n\n\
                        Exit status: 0 success, 1 a refused file, 2 wrong call or unreadable file.")]
pub(crate) struct Args {
    /// An .obj, .gltf or .glb file, or - for standard input
    file: PathBuf,
    /// What to make of it
    #[arg(long = "as", value_name = "FORM", default_value = "mesh")]
    form: Form,
    /// The script to write [default: standard output]
    #[arg(short, long, value_name = "OUT.jsonl")]
    output: Option<PathBuf>,
    /// Leave out the header, to add the line to another script
    #[arg(long)]
    no_header: bool,
    /// The body's id
    #[arg(long, value_name = "ID", default_value_t = 1)]
    entity: u64,
    /// The body's kind [default: static for a mesh, or else dynamic]
    #[arg(long)]
    kind: Option<Kind>,
    /// The body's position
    #[arg(long, value_name = "X,Y,Z", value_parser = position, allow_hyphen_values = true)]
    at: Option<[f32; 3]>,
    /// Take only the OBJ objects and groups, or the glTF nodes, of this name
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// The metres in one of the file's units, such as 0.01 for centimetres
    #[arg(long, default_value_t = 1.0, value_parser = positive)]
    scale: f64,
    /// The file's z is up: turn it to y
    #[arg(long)]
    z_up: bool,
    #[command(flatten)]
    parts: parts::Settings,
}

fn positive(text: &str) -> Outcome<f64> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or_else(|| "must be a number above 0".into())
}

fn position(text: &str) -> Outcome<[f32; 3]> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let numbers: Option<Vec<f32>> = text.split(',').map(number).collect();
    numbers.and_then(|all| all.try_into().ok()).ok_or_else(|| "must be like 0,1.5,-2".into())
}

/// A line of a script, with only what is not a default.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Spawn {
        entity: u64,
        kind: Kind,
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<[f32; 3]>,
        shapes: Vec<Shape>,
    },
}

#[derive(Serialize)]
struct Shape {
    geometry: Geometry<D3>,
}

pub(crate) fn run(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let is_mesh = args.form == Form::Mesh;
    let kind = args.kind.unwrap_or(if is_mesh { Kind::Static } else { Kind::Dynamic });
    if is_mesh && kind == Kind::Dynamic {
        return Err(Failure::usage(
            "a dynamic mesh has no mass, and falls through other meshes: give `--as parts` for a \
             concave prop, or `--as hull`",
        ));
    }
    let output = args.output.as_deref().filter(|path| !files::is_stdin(path));
    if let Some(path) = output.filter(|path| files::same(&args.file, path)) {
        let path = path.display();
        return Err(Failure::usage(format_args!("the script would overwrite the model, {path}")));
    }
    let name = files::name(&args.file);
    let bytes = read(&args.file)
        .map_err(|error| Failure::usage(format_args!("cannot read {name}: {error}")))?;
    let line = convert(&args, kind, &bytes)
        .map_err(|cause| Failure::refused(format_args!("{name}: {cause}")))?;
    let script = [if args.no_header { "" } else { HEADER }, &line, "\n"].concat();
    match output {
        Some(path) => files::write(path, script.as_bytes()),
        None => Ok(out.write_all(script.as_bytes())?),
    }
}

/// It stops just past the limit.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if files::is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn load(args: &Args, bytes: &[u8]) -> Outcome<Model> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("is larger than the limit of {MAX_BYTES} bytes"));
    }
    if bytes.is_empty() {
        return Err("is empty".into());
    }
    let mut model = Model::new(args.scale, args.z_up, args.only.clone());
    let folder = args.file.parent().unwrap_or(Path::new(""));
    if bytes.starts_with(b"glTF") {
        gltf::read_binary(bytes, folder, &mut model)?;
    } else {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        match text.trim_start().starts_with('{') {
            true => gltf::read(text.as_bytes(), None, folder, &mut model)?,
            false => obj::read(&text, &mut model)?,
        }
    }
    model.check().map(|()| model)
}

fn convert(args: &Args, kind: Kind, bytes: &[u8]) -> Outcome<String> {
    let Model { vertices, triangles, .. } = load(args, bytes)?;
    let forms = if args.form == Form::Mesh {
        vec![Mesh::new(vertices, triangles).into()]
    } else {
        let clouds = match args.form {
            Form::Parts => parts::decompose(&vertices, &triangles, &args.parts)?,
            _ => vec![vertices],
        };
        let hulls = clouds.into_iter().map(hull::around).collect::<Outcome<Vec<_>>>()?;
        if let count @ 1.. = hulls.iter().filter(|hull| hull.is_thickened).count() {
            let all = hulls.len();
            let words = "to be thickened: a hull needs 5 mm, and 1% of its length";
            files::warn(&args.file, format_args!("{count} of {all} hulls had {words}"));
        }
        hulls.into_iter().map(|hull| hull.geometry).collect()
    };
    let shapes = forms.into_iter().map(|geometry| Shape { geometry }).collect();
    let line = Line::Spawn { entity: args.entity, kind, position: args.at, shapes };
    let line = serde_json::to_string(&line).map_err(|error| error.to_string())?;

    // Whatever is written must run, and only the reader of scripts knows all of its limits.
    let mut runner = Runner::new(Options::default());
    let tried = [HEADER, &line].iter().try_for_each(|line| runner.answer(line, io::sink()));
    tried.map(|()| line).map_err(|error| format!("makes a script that would be refused: {error}"))
}
