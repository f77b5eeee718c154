//! Compiles the pinned Box2D and Box3D, each with the C facade, into one static library per
//! engine and processor variant. docs/building.md describes the result and the settings.

mod build {
    pub(crate) mod carrier;
    pub(crate) mod changes;
    pub(crate) mod compiler;
    pub(crate) mod env;
    pub(crate) mod files;
    pub(crate) mod library;
    pub(crate) mod offline;
    pub(crate) mod pins;
    pub(crate) mod sources;
    pub(crate) mod symbols;
    pub(crate) mod target;
}

use std::{path::PathBuf, process::ExitCode};

use build::compiler::{Compiler, Variant};
use build::env::{Result, cargo_var, setting};
use build::library::Library;
use build::pins::Engine;
use build::sources::Tree;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    println!("cargo::rerun-if-changed=extern");
    println!("cargo::rerun-if-changed=native");
    println!("cargo::rustc-check-cfg=cfg(boxlock_avx2, boxlock_2d, boxlock_3d)");

    let root = PathBuf::from(cargo_var("CARGO_MANIFEST_DIR"));
    let out = PathBuf::from(cargo_var("OUT_DIR"));
    let compiler = Compiler::find(&root, &out)?;
    compiler.try_a_warning(&out)?;
    let variants = compiler.variants();
    if variants.contains(&Variant::Avx2) {
        println!("cargo::rustc-cfg=boxlock_avx2");
    }

    let dimensions = dimensions()?;
    for engine in [Engine::Box2d, Engine::Box3d] {
        let tree = Tree::locate(engine, &root, &out)?;
        let pinned = tree.matches_pin() && compiler.overrides.is_empty();
        let commit = if pinned { engine.pin("commit") } else { "unpinned" };
        println!("cargo::rustc-env={}={commit}", engine.variable("COMMIT"));
        println!("cargo::rustc-env={}={}", engine.variable("DIGEST"), tree.digest);
        println!("cargo::rustc-env={}={}", engine.variable("DIR"), tree.dir.display());
        println!("cargo::metadata={}_dir={}", engine.name(), tree.dir.display());
        if dimensions.contains(&engine.dimension()) {
            println!("cargo::rustc-cfg=boxlock_{}d", engine.dimension());
            for &variant in variants {
                Library::new(&tree, variant, &compiler, &root, &out).build()?;
            }
        }
    }
    Ok(())
}

/// Those whose engines are compiled. It is no cargo feature, since a crate that asked for one
/// dimension would then take the other away from the rest of the program.
fn dimensions() -> Result<&'static [u8]> {
    match setting("BOXLOCK_DIMENSION").as_deref().map(str::trim) {
        None => Ok(&[2, 3]),
        Some("2") => Ok(&[2]),
        Some("3") => Ok(&[3]),
        Some(other) => {
            Err(format!("BOXLOCK_DIMENSION is `{other}`. It must be 2 or 3, or unset for both."))
        }
    }
}
