//! Chooses an engine's source tree and checks it against the pin.

use std::path::{Path, PathBuf};

use super::env::{Result, setting};
use super::pins::Engine;
use super::{carrier, files};

/// The folders of an upstream tree that are compiled, and so digested.
const FOLDERS: [&str; 2] = ["include", "src"];

/// An engine's sources.
pub(crate) struct Tree {
    pub(crate) engine: Engine,
    pub(crate) dir: PathBuf,
    pub(crate) digest: String,
}

impl Tree {
    /// Takes the user's override, else a filled submodule, else the carrier crate's copy. Only
    /// the override may differ from the pin.
    pub(crate) fn locate(engine: Engine, root: &Path, out: &Path) -> Result<Self> {
        let name = engine.name();
        let variable = engine.variable("SOURCE");
        if let Some(dir) = setting(&variable) {
            let dir = root.join(dir);
            if !dir.join(format!("include/{name}/{name}.h")).is_file() || !dir.join("src").is_dir()
            {
                return Err(format!(
                    "{variable} names {}, which is not a {name} tree.\n\
                     Give the absolute path of the folder that holds src/ and include/{name}/{name}.h, \
                     or unset it to build the pinned commit.",
                    dir.display()
                ));
            }
            return Self::read(engine, dir);
        }

        let submodule = root.join("extern").join(&name);
        let (dir, remedy) = if submodule.join("src").is_dir() {
            let update = format!("git submodule update --init --checkout --force extern/{name}");
            (submodule, format!("Run `{update}` and remove any added sources, or empty the folder"))
        } else {
            let remedy = format!(
                "Delete that copy of {} and let cargo fetch it again",
                engine.pin("carrier")
            );
            (carrier::locate(engine, root, out)?, remedy)
        };
        let tree = Self::read(engine, dir)?;
        if !tree.matches_pin() {
            return Err(format!(
                "{} is not {name} at the pinned commit {}.\n  \
                 expected source digest {}\n  \
                 found                  {}\n\
                 {remedy}. To build another tree on purpose, set {variable} to its path.",
                tree.dir.display(),
                engine.pin("commit"),
                engine.pin("digest"),
                tree.digest,
            ));
        }
        Ok(tree)
    }

    fn read(engine: Engine, dir: PathBuf) -> Result<Self> {
        for folder in FOLDERS {
            println!("cargo::rerun-if-changed={}", dir.join(folder).display());
        }
        let digest = files::digest(&dir, &FOLDERS)?;
        Ok(Self { engine, dir, digest })
    }

    pub(crate) fn matches_pin(&self) -> bool {
        self.digest == self.engine.pin("digest")
    }
}
