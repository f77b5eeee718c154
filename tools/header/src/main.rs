//! Writes `native/include/boxlock.h`, and the library's own list of that header's records. With
//! `--check` it changes nothing, and fails if a committed file is stale.
//!
//! cbindgen runs once for each file, so that constants stand beside the records and calls that use
//! them. It cannot place a calling convention or write a layout table, so those are added here.

use std::error::Error;
use std::fs;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The files of `src/capi` in the header's order, with their headings.
const SECTIONS: &[(&str, &str)] = &[
    ("failure", "Statuses"),
    ("records/base", "Sentinels, vectors and settings"),
    ("records/bodies", "Shapes and bodies"),
    ("records/commands", "Joints, forces and batches"),
    ("records/forms", "Materials, height fields and changes to a shape"),
    ("records/joints", "Further settings of joints"),
    ("records/results", "Results"),
    ("records/characters", "Characters"),
    ("records/vehicles", "Vehicles and their wheels"),
    ("records/draw", "Lines, triangles and frames"),
    ("records/rigs", "Offers, boxes and skeletons of rigs"),
    ("records/ground", "The ground, and what rests on it"),
    ("calls/identity", "Versions"),
    ("calls/parity", "The engines' laws"),
    ("calls/defaults", "Records to start from, and rotations"),
    ("calls/session", "Sessions"),
    ("form", "Forms"),
    ("calls/forms", "Making forms. The message of a failure is the thread's"),
    ("calls/commands", "Commands. Each acts at once, and wakes the bodies that it concerns"),
    ("calls/schedule", "Commands for later ticks"),
    ("calls/state", "The present state"),
    ("calls/definitions", "What a session is made of"),
    ("calls/queries", "Queries. They see every command so far. `options` may be NULL"),
    ("calls/pairwise", "Two convex forms, with no session"),
    ("calls/history", "Snapshots and history"),
    ("calls/portable", "Portable snapshots: save games, late joins and restarts"),
    ("calls/replay", "Replay files"),
    ("calls/characters", "Characters"),
    ("calls/vehicles", "Vehicles, in 3D"),
    ("calls/draw", "Drawing. None of it changes a session"),
    ("calls/planar", "The planar world"),
    ("calls/rig", "Rigs"),
    ("calls/bones", "A rig's joints, boxes and wheels. The message of a failure is the thread's"),
    ("calls/skeleton", "Ragdolls and hit boxes"),
    ("calls/ground", "Ground support"),
];

const WIDTH: usize = 100;

fn main() -> Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = here.join("../..");
    let mut sections = String::new();
    for (file, heading) in SECTIONS {
        let source = fs::read_to_string(root.join(format!("src/capi/{file}.rs")))?;
        sections += &format!("\n// ---- {heading}\n\n");
        sections.extend(cbindgen(&source, here)?.trim().lines().map(finish));
    }
    let header = fs::read_to_string(here.join("frame.h"))?
        .replace("@BUILD_ID@", &build_id(&root)?)
        .replace("@ROWS@", &rows(&sections))
        .replace("@SECTIONS@", &sections);

    update(&root, "native/include/boxlock.h", &header)?;
    update(&root, "src/capi/records/table.rs", &table(&sections))
}

fn update(root: &Path, file: &str, text: &str) -> Result<()> {
    let path = root.join(file);
    if fs::read_to_string(&path).is_ok_and(|committed| committed == text) {
        return Ok(());
    }
    if std::env::args().any(|argument| argument == "--check") {
        return Err(format!("{file} is stale: run `cargo run -p boxlock-header`").into());
    }
    Ok(fs::write(path, text)?)
}

fn cbindgen(source: &str, here: &Path) -> Result<String> {
    let mut config = cbindgen::Config::from_file(here.join("cbindgen.toml"))?;
    // It would leave out the records that no function of the same file uses.
    let types = source.lines().filter_map(|line| {
        line.strip_prefix("pub struct ").or(line.strip_prefix("pub type "))?.split(' ').next()
    });
    config.export.include = types.map(String::from).collect();

    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, unwrap(&unwrap(source, "In<", "*const "), "Out<", "*mut "))?;
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(&file).generate()?.write(&mut text);
    Ok(String::from_utf8(text)?)
}

/// Spells `In<T>` and `Out<T>` as the pointers that they are. cbindgen would typedef each.
fn unwrap(source: &str, wrapper: &str, pointer: &str) -> String {
    let mut parts = source.split(wrapper);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + pointer + &part.replacen('>', "", 1))
}

/// One line of cbindgen's, with the calling convention and within the width.
fn finish(line: &str) -> String {
    if line.starts_with("typedef") || line.trim_start().starts_with("///") {
        return format!("{line}\n");
    }
    let line = line.replace("struct boxlock_", "boxlock_");
    let Some((head, parameters)) = line.split_once('(').filter(|_| line.starts_with("BOXLOCK_API"))
    else {
        return line + "\n";
    };
    let (result, name) = head.split_at(head.rfind("boxlock_").unwrap_or_default());
    let head = format!("{result}BOXLOCK_CALL {name}(");
    if head.len() + parameters.len() <= WIDTH {
        return format!("{head}{parameters}\n");
    }
    format!("{head}\n{}", wrap(parameters.split_inclusive(',').map(str::trim), 4))
}

fn wrap(items: impl IntoIterator<Item = impl AsRef<str>>, indent: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        let item = item.as_ref();
        match lines.last_mut().filter(|line| line.len() + item.len() < WIDTH) {
            Some(line) => *line += &format!(" {item}"),
            None => lines.push(" ".repeat(indent) + item),
        }
    }
    lines.join("\n") + "\n"
}

/// The header's structs, each with the names of its fields.
fn records(sections: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    sections.split("\ntypedef struct ").skip(1).filter_map(|text| {
        let (name, rest) = text.split_once(' ')?;
        let (body, _) = rest.strip_prefix("{\n")?.split_once("\n}")?;
        let fields = body.lines().filter(|line| !line.contains("///"));
        let fields = fields.filter_map(|line| line.strip_suffix(';')?.rsplit([' ', '*']).next());
        Some((name, fields.collect()))
    })
}

/// The layout table that a host's compiler measures.
fn rows(sections: &str) -> String {
    let row = |(name, fields): (&str, Vec<&str>)| {
        let fields = fields.iter().map(|field| format!("BOXLOCK_FIELD_({name}, {field}),"));
        wrap([format!("BOXLOCK_ROW_({name}),")].into_iter().chain(fields), 8)
    };
    records(sections).map(row).collect()
}

/// The one that Rust's compiler measures.
fn table(sections: &str) -> String {
    let row = |(name, fields)| format!("    {name} {{\n{}    }}\n", wrap(fields, 8));
    let rows: String = records(sections).map(row).collect();
    format!("// Generated by `cargo run -p boxlock-header`. Do not edit.\n\ntable! {{\n{rows}}}\n")
}

/// As C string literals. The C host demands it of the library, which makes its own.
fn build_id(root: &Path) -> Result<String> {
    let between = |text: &str, start, end| -> Result<String> {
        let found = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
        Ok(found.ok_or_else(|| format!("cannot find `{start}`"))?.0.to_owned())
    };
    let source = fs::read_to_string(root.join("src/model/version.rs"))?;
    let version = between(&source, "SIMULATION_VERSION: u32 = ", ';')?;
    let mut id = format!("\"simulation={version}\"");
    let pins = fs::read_to_string(root.join("extern/pins.toml"))?;
    for engine in ["box2d", "box3d"] {
        let (_, pin) = pins.split_once(&format!("[{engine}]")).ok_or("an engine has no pin")?;
        id += &format!(" \\\n    \" {engine}={}\"", between(pin, "commit = \"", '"')?);
    }
    Ok(id)
}
