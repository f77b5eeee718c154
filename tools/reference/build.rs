//! Builds the source trees that boxlock was built from, with upstream's settings instead of ours.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=c");
    for dimension in ["2", "3"] {
        let tree = env::var_os(format!("DEP_BOXLOCK_BOX{dimension}D_DIR"));
        let tree = PathBuf::from(tree.expect("boxlock's build script names its trees"));
        let name = format!("box{dimension}d");
        let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join(&name);

        release(&tree)
            .file("c/reference.c")
            .include(tree.join("src"))
            .define("DIMENSION", dimension)
            .warnings(true)
            .warnings_into_errors(true)
            .out_dir(out.join("reference"))
            .compile(&format!("reference{dimension}"));

        if tree.join("CMakeLists.txt").is_file() {
            with_cmake(&name, &tree, &out);
        } else {
            let files = fs::read_dir(tree.join("src")).expect("the tree has sources");
            let mut files: Vec<_> =
                files.map(|file| file.expect("it is readable").path()).collect();
            files.retain(|file| file.extension().is_some_and(|extension| extension == "c"));
            files.sort();
            release(&tree).files(files).warnings(false).out_dir(out).compile(&name);
        }
    }
}

/// What Box3D's CMake files give a release build, for a tree that comes without any.
fn release(tree: &Path) -> cc::Build {
    let mut build = cc::Build::new();
    build.opt_level(3).debug(false).inherit_rustflags(false).define("NDEBUG", None);
    build.flag_if_supported("-std=gnu17").flag_if_supported("-ffp-contract=off");
    build.include(tree.join("include"));
    build
}

fn with_cmake(name: &str, tree: &Path, out: &Path) {
    let mut config = cmake::Config::new(tree);
    config.out_dir(out).profile("Release").define("CMAKE_INSTALL_LIBDIR", "lib");
    for extra in ["SAMPLES", "UNIT_TESTS", "VALIDATE"] {
        config.define(format!("{}_{extra}", name.to_uppercase()), "OFF");
    }
    println!("cargo::rustc-link-search=native={}", config.build().join("lib").display());
    println!("cargo::rustc-link-lib=static={name}");
}
