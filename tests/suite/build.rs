//! The build script's own parts, and the libraries that it made for this test run.

use std::fs;
use std::path::Path;
use std::process::Command;

#[allow(dead_code)]
#[path = "../../build"]
mod script {
    pub(crate) mod carrier;
    pub(crate) mod env;
    pub(crate) mod files;
    pub(crate) mod offline;
    pub(crate) mod pins;
    pub(crate) mod sources;
    pub(crate) mod symbols;
}

use script::carrier::Lookup;
use script::pins::Engine;
use script::sources::Tree;
use script::{files, offline, symbols};

fn globals(source: &str) -> Vec<String> {
    symbols::globals(source).into_iter().collect()
}

/// An empty folder of this name.
fn scratch(name: &str) -> std::path::PathBuf {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&dir).ok();
    dir
}

#[test]
fn functions_and_variables_of_every_form_are_renamed() {
    let source = r#"
        # 1 "b2NotCode.h"
        static int b2Private(void) { return '}' + sizeof "\"}"; }
        b2Vec2 b2Declared(b2Vec2 b2Argument);
        void b2Defined(void) { int b2Local = 0; }
        extern const struct bl_table bl_api;
        int b3_first = b3_constant, b3_second[2] = { 1, 2 };
        b2Vec2 (*bl_pointer)(b2Vec2);
        int not_ours;
    "#;
    let expected = ["b2Declared", "b2Defined", "b3_first", "b3_second", "bl_api", "bl_pointer"];
    assert_eq!(globals(source), expected);
}

#[test]
fn types_fields_and_constants_keep_their_names() {
    let source = "
        struct bl_tag;
        typedef struct bl_body { int bl_field; void (*bl_method)(void); } bl_body;
        typedef void (*bl_callback)(int);
        enum bl_kind { bl_ball, bl_box = 2 };
        static const bl_body bl_default = { 0 }, bl_other;
    ";
    assert_eq!(globals(source), [""; 0]);
}

#[test]
fn source_digest_ignores_line_ends_and_other_files() {
    let dir = scratch("digest");
    files::write(&dir.join("src/a.c"), "int a;\r\n").unwrap();
    files::write(&dir.join("src/notes.txt"), "not compiled").unwrap();
    files::write(&dir.join("include/b/b.h"), "int b;\n").unwrap();
    // From `sha256sum include/b/b.h src/a.c | sha256sum`, with Unix line ends.
    let expected = "9f1e822c1bdd6344617b837b2ade3ae04fe54d3e8a6c97c91c69f1c5d0cf4162";
    assert_eq!(files::digest(&dir, &["src", "include"]).unwrap(), expected);
}

#[test]
fn submodule_at_another_commit_is_refused_by_name() {
    if std::env::var_os("BOXLOCK_BOX3D_SOURCE").is_some() {
        return; // The override goes before any submodule.
    }
    let root = scratch("wrong-tree");
    let submodule = root.join("extern").join("box3d");
    files::write(&submodule.join("src/body.c"), "int other;\n").unwrap();
    let message = Tree::locate(Engine::Box3d, &root, &root).err().expect("the digest differs");
    for part in [submodule.to_str().unwrap(), Engine::Box3d.pin("commit"), "BOXLOCK_BOX3D_SOURCE"] {
        assert!(message.contains(part), "{part} is not in: {message}");
    }
}

#[test]
fn manifest_locks_the_carriers_that_the_pins_name() {
    let lock = files::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.lock")).unwrap();
    for engine in [Engine::Box2d, Engine::Box3d] {
        let (name, version) = (engine.pin("carrier"), engine.pin("carrier_version"));
        let entry = format!("name = \"{name}\"\nversion = \"{version}\"");
        assert!(lock.replace('\r', "").contains(&entry), "{entry}");
    }
}

#[test]
fn offline_flags_are_found_wherever_cargo_takes_them() {
    let listing = "    b    alias: build\n    ob   alias: quiet --frozen\n    o    alias: ob\n";
    for (call, word) in [
        ("cargo\0build\0--offline\0", Some("--offline")),
        (r#""C:\my tools\cargo.exe" --frozen test"#, Some("--frozen")),
        ("cargo b --config 'net.offline = true'", Some("net.offline=true")),
        ("cargo o --release", Some("--frozen")),
        ("cargo b --locked --config net.offline=false", None),
        ("cargo run -- --offline", None),
    ] {
        assert_eq!(offline::forbidding_word(call, listing).as_deref(), word, "{call}");
    }
}

#[test]
#[cfg(unix)]
fn lookup_goes_online_only_when_it_may() {
    let dir = tempfile::tempdir().unwrap();
    let cargo = || {
        let mut mock = Command::new("sh");
        mock.args(["-c", r#"echo "$@" >>calls; exit 1"#, "cargo"]);
        mock
    };
    let (engine, out) = (Engine::Box2d, dir.path());
    let lookup = Lookup { engine, cargo: &cargo, host: "host", dirs: &[out], out };
    let offline = || -> Vec<bool> {
        let calls = files::read(&out.join("calls")).unwrap();
        calls.lines().map(|call| call.contains("--offline")).collect()
    };
    let message = lookup.run(|| Err("It was told not to.".into())).unwrap_err();
    assert!(message.contains("cargo fetch") && message.contains("It was told not to."));
    assert_eq!(offline(), [true]);
    lookup.run(|| Ok(())).unwrap_err();
    assert_eq!(offline(), [true, true, false]);
}

/// In a registry on disk, the carrier and its one dependency are both yanked.
#[test]
#[cfg(unix)]
fn lookup_survives_a_yank() {
    let dir = tempfile::tempdir().unwrap();
    let (engine, out) = (Engine::Box3d, dir.path());
    let (carrier, version) = (engine.pin("carrier"), engine.pin("carrier_version"));
    let write = |path: &str, text: &str| files::write(&out.join(path), text).unwrap();
    let publish = |name: &str, needs: &[&str]| {
        let package = format!("{name}-{version}");
        let needed: String = needs.iter().map(|name| format!("{name} = \"*\"\n")).collect();
        let header = format!("[package]\nname = \"{name}\"\nversion = \"{version}\"\n");
        write(&format!("{package}/Cargo.toml"), &format!("{header}[dependencies]\n{needed}"));
        write(&format!("{package}/src/lib.rs"), "");
        let archive = out.join(format!("{package}.crate"));
        let tar =
            Command::new("tar").current_dir(out).arg("czf").arg(&archive).arg(&package).status();
        assert!(tar.unwrap().success());
        let checksum = files::sha256(fs::read(archive).unwrap());
        let deps = needs.iter().map(|name| {
            serde_json::json!({"name": name, "req": "*", "features": [], "optional": false, "default_features": true})
        });
        let entry = serde_json::json!({
            "name": name, "vers": version, "deps": deps.collect::<Vec<_>>(), "features": {},
            "cksum": checksum, "yanked": true,
        });
        write(&format!("index/{}/{}/{name}", &name[..2], &name[2..4]), &entry.to_string());
        let source = "registry+https://github.com/rust-lang/crates.io-index";
        format!("[{}source = \"{source}\"\ndependencies = {needs:?}\n", header.replace("]", "]]"))
    };
    let lock = format!("version = 4\n{}{}", publish(carrier, &["needed"]), publish("needed", &[]));
    write(
        "home/config.toml",
        "[source]\ncrates-io.replace-with = 'disk'\ndisk.local-registry = '.'",
    );
    let cargo = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.env_clear().envs(
            std::env::vars_os().filter(|(name, _)| !name.to_string_lossy().starts_with("CARGO_")),
        );
        cargo.env("CARGO_HOME", out.join("home"));
        cargo
    };
    let host = "x86_64-unknown-linux-gnu";
    let lookup = Lookup { engine, cargo: &cargo, host, dirs: &[out], out };
    let locate = || lookup.run(|| Err(String::new()));

    let message = locate().unwrap_err();
    assert!(message.contains("needed") && message.contains("yanked"), "{message}");
    write("Cargo.lock", &lock);
    let tree = locate().unwrap();
    assert!(tree.ends_with(format!("{carrier}-{version}/{}", engine.pin("carrier_path"))));
}

/// The archiver's own index is the witness: after two headers, a count, an offset for each symbol,
/// then their names.
#[test]
#[cfg(target_os = "linux")]
fn every_global_in_the_libraries_has_its_prefix() {
    let variants: &[&str] = if cfg!(boxlock_avx2) { &["baseline", "avx2"] } else { &["baseline"] };
    for prefix in variants.iter().flat_map(|name| [2, 3].map(|d| format!("boxlock_d{d}_{name}"))) {
        let archive = fs::read(format!("{}/lib{prefix}.a", env!("OUT_DIR"))).unwrap();
        let count = u32::from_be_bytes(archive[68..72].try_into().unwrap()) as usize;
        assert!(count > 1000, "{prefix} has only {count} globals");
        for name in archive[72 + 4 * count..].split(|&byte| byte == 0).take(count) {
            let name = String::from_utf8_lossy(name);
            // Sanitizers add names of their own.
            assert!(name.starts_with(&prefix) || name.starts_with("__"), "{name} in {prefix}");
        }
    }
}
