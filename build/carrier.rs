//! Finds the copy of an engine that a published crate carries.
//!
//! Cargo.toml names the carriers under a condition that never holds, so cargo locks and vendors
//! them but neither compiles them nor tells a build script where they are. `cargo metadata`, on a
//! manifest that does depend on one, fetches it if need be and gives its path.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::env::{Result, cargo_var};
use super::files;
use super::pins::Engine;

/// The engine's tree inside its carrier.
pub(crate) fn locate(engine: Engine, root: &Path, out: &Path) -> Result<PathBuf> {
    let (name, version) = (engine.pin("carrier"), engine.pin("carrier_version"));
    let manifest = out.join(name).join("Cargo.toml");
    files::write(&manifest.with_file_name("lib.rs"), "")?;
    files::write(
        &manifest,
        &format!(
            "[workspace]\n\
             [package]\nname = \"locator\"\nedition = \"2024\"\n\
             [lib]\npath = \"lib.rs\"\n\
             [dependencies]\n{name} = {{ version = \"={version}\", default-features = false }}\n"
        ),
    )?;

    // Cargo looks for its configuration, which may name a vendor folder or a mirror, upwards from
    // where it runs. The user's project is usually above `out`, and above `root` if it vendors us.
    let mut failure = String::new();
    for (dir, offline) in [(out, true), (root, true), (out, false), (root, false)] {
        match package_dir(name, &manifest, dir, offline) {
            Ok(package) => return Ok(package.join(engine.pin("carrier_path"))),
            Err(message) => failure = message,
        }
    }
    Err(format!(
        "cargo could not fetch {name} {version}, which carries the sources of {engine}.\n\
         Run `cargo fetch` or `cargo vendor` while online, or fill extern/{engine} with \
         `git submodule update --init --checkout`.\n\n{failure}",
        engine = engine.name(),
    ))
}

fn package_dir(name: &str, manifest: &Path, dir: &Path, offline: bool) -> Result<PathBuf> {
    // An earlier attempt may have locked versions that this one's sources lack.
    fs::remove_file(manifest.with_file_name("Cargo.lock")).ok();
    let output = Command::new(cargo_var("CARGO"))
        .current_dir(dir)
        .args(["metadata", "--format-version=1", "--filter-platform", &cargo_var("HOST")])
        .args(offline.then_some("--offline"))
        .arg("--manifest-path")
        .arg(manifest)
        .output()
        .map_err(|error| format!("cargo did not start: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)
        .map_err(|error| format!("cargo metadata: {error}"))?;
    metadata["packages"]
        .as_array()
        .and_then(|packages| packages.iter().find(|package| package["name"] == name))
        .and_then(|package| Path::new(package["manifest_path"].as_str()?).parent())
        .map(Path::to_owned)
        .ok_or_else(|| format!("cargo metadata does not list {name}"))
}
