//! Finds the copy of an engine that a published crate carries.
//!
//! Cargo.toml names the carriers under a condition that never holds, so cargo locks and vendors
//! them but neither compiles them nor tells a build script where they are. `cargo metadata`, on a
//! manifest that does depend on one, fetches it if need be and gives its path.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::env::{Result, cargo_var};
use super::pins::Engine;
use super::{files, offline};

/// The engine's tree inside its carrier.
pub(crate) fn locate(engine: Engine, root: &Path, out: &Path) -> Result<PathBuf> {
    let cargo = || Command::new(cargo_var("CARGO"));
    // The user's project is usually above `out`, or else where the shell stands, and is above
    // `root` if it vendors us.
    let shell = std::env::var_os("PWD").map(PathBuf::from).filter(|dir| dir.is_dir());
    let dirs: Vec<&Path> =
        [Some(out), shell.as_deref(), Some(root)].into_iter().flatten().collect();
    let lookup = Lookup { engine, cargo: &cargo, host: &cargo_var("HOST"), dirs: &dirs, out };
    lookup.run(|| offline::may_fetch(&cargo, &dirs))
}

pub(crate) struct Lookup<'a> {
    pub(crate) engine: Engine,
    pub(crate) cargo: &'a dyn Fn() -> Command,
    pub(crate) host: &'a str,
    /// Where to run cargo, which looks upwards for a configuration that names a vendor folder or a
    /// mirror.
    pub(crate) dirs: &'a [&'a Path],
    /// A folder to work in.
    pub(crate) out: &'a Path,
}

impl Lookup<'_> {
    /// Tries what cargo has already, and then the network unless `may_fetch` gives a reason not to.
    pub(crate) fn run(&self, may_fetch: impl FnOnce() -> Result<()>) -> Result<PathBuf> {
        let failure = match self.search(true) {
            Ok(tree) => return Ok(tree),
            Err(failure) => failure,
        };
        let outcome = match may_fetch() {
            Ok(()) => self.search(false),
            Err(reason) => Err(format!("{reason}\n\n{failure}")),
        };
        outcome.map_err(|failure| {
            format!(
                "cargo could not get {} {}, which carries the sources of {engine}.\n\
                 Run `cargo fetch` or `cargo vendor` while online, or fill extern/{engine} with \
                 `git submodule update --init --checkout`.\n\n{failure}",
                self.engine.pin("carrier"),
                self.engine.pin("carrier_version"),
                engine = self.engine.name(),
            )
        })
    }

    fn search(&self, offline: bool) -> Result<PathBuf> {
        let (name, version) = (self.engine.pin("carrier"), self.engine.pin("carrier_version"));
        // Cargo takes a yanked version only from a lock file. The user's also has the versions of
        // the carrier's own dependencies that `cargo fetch` got.
        let entry = format!("name = \"{name}\"\nversion = \"{version}\"\n");
        let least = format!(
            "version = 4\n[[package]]\n{entry}\
             source = \"registry+https://github.com/rust-lang/crates.io-index\"\n"
        );
        let mut failure = None;
        for dir in self.dirs {
            let users = dir
                .ancestors()
                .filter_map(|dir| files::read(&dir.join("Cargo.lock")).ok())
                .find(|lock| lock.replace('\r', "").contains(&entry));
            for lock in users.iter().chain([&least]) {
                match self.package_dir(dir, lock, offline) {
                    Ok(package) => return Ok(package.join(self.engine.pin("carrier_path"))),
                    Err(message) => _ = failure.get_or_insert(message),
                }
            }
        }
        Err(failure.unwrap_or_default())
    }

    fn package_dir(&self, dir: &Path, lock: &str, offline: bool) -> Result<PathBuf> {
        let (name, version) = (self.engine.pin("carrier"), self.engine.pin("carrier_version"));
        let manifest = self.out.join(name).join("Cargo.toml");
        files::write(&manifest.with_file_name("lib.rs"), "")?;
        files::write(&manifest.with_file_name("Cargo.lock"), lock)?;
        files::write(
            &manifest,
            &format!(
                "[workspace]\n\
                 [package]\nname = \"locator\"\nedition = \"2024\"\n\
                 [lib]\npath = \"lib.rs\"\n\
                 [dependencies]\n\
                 {name} = {{ version = \"={version}\", default-features = false }}\n"
            ),
        )?;
        let output = (self.cargo)()
            .current_dir(dir)
            .args(["metadata", "--format-version=1", "--filter-platform", self.host])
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
}
