//! `boxlock parity`, run as a user runs it.

#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::parity::{FIRST_RECORD, RECORD};

/// The status, standard output and standard error.
fn parity(directory: &TempDir, simd: &str, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boxlock"));
    command.current_dir(directory).env("BOXLOCK_SIMD", simd).arg("parity").args(arguments);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn every_law_holds_on_each_build_and_is_recorded_again() {
    let directory = TempDir::new().unwrap();
    for simd in ["baseline", "auto"] {
        let (status, out, error) = parity(&directory, simd, &["--json", "--record", simd]);
        assert_eq!((status, &*error), (0, ""));
        let report: Value = serde_json::from_str(&out).unwrap();
        let laws = report["laws"].as_array().unwrap();
        assert_eq!(laws.len(), RECORD.matches(r#"{"name":"#).count());
        assert!(laws.iter().all(|law| law["holds"] == true && law["recorded"] == law["measured"]));
        assert_eq!((&laws[1]["name"], &laws[1]["dimension"]), (&json!("overlap_slop"), &json!(3)));
        let written = fs::read_to_string(directory.path().join(simd)).unwrap();
        assert_eq!(written, RECORD.replace('\r', ""));
    }
}

#[test]
fn a_difference_is_shown_beside_the_record_with_status_1() {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("old"), RECORD.replacen("0.4005", "0.4", 1)).unwrap();
    let (status, out, error) = parity(&directory, "auto", &["--against", "old"]);
    assert_eq!((status, &*error), (1, "error: not as recorded: cast_slop (2D)\n"));
    let marked =
        out.lines().filter(|line| line.contains("DIFFERS")).flat_map(str::split_whitespace);
    assert_eq!(marked.collect::<Vec<_>>(), ["2D", "fraction", "0.4", "0.4005", "DIFFERS"]);
}

#[test]
fn names_choose_the_laws_that_are_judged() {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("old"), RECORD.replacen("0.4005", "0.4", 1)).unwrap();
    let run = |names: &[&str]| {
        parity(&directory, "auto", &[&["--json", "--against", "old"], names].concat())
    };
    let (status, out, _) = run(&["Hit-Speed", "torque"]);
    let report: Value = serde_json::from_str(&out).unwrap();
    let names = report["laws"].as_array().unwrap().iter().step_by(2).map(|law| &law["name"]);
    assert_eq!(Vec::from_iter(names), ["hit_speed", "torque_lifetime", "torque_while_static"]);
    assert_eq!((status, &report["summary"]), (0, &json!({"hold":6,"differ":0,"not_compared":0})));
    assert_eq!(run(&["slop"]).0, 1);

    let (status, out, error) = run(&["slop", "slpo", "--record", "new"]);
    assert_eq!((status, &*out), (2, ""));
    assert!(error.contains("no law has `slpo`") && !directory.path().join("new").exists());
}

#[test]
fn a_summary_has_only_what_differs_and_the_counts() {
    let directory = TempDir::new().unwrap();
    let [all, first] = [RECORD, FIRST_RECORD].map(|record| record.matches(r#"{"name":"#).count());
    let summary = |record: &str| {
        fs::write(directory.path().join("old"), record).unwrap();
        let (status, out, _) = parity(&directory, "auto", &["--summary", "--against", "old"]);
        // After the two engines' lines.
        (status, Vec::from_iter(out.lines().skip(3).map(str::to_owned)))
    };
    assert_eq!(summary(RECORD), (0, vec![format!("{all} of {all} laws hold")]));
    let newer = format!("{} laws are newer than the record, and were not compared", all - first);
    assert_eq!(summary(FIRST_RECORD), (0, vec![newer, format!("{first} of {first} laws hold")]));

    let (status, lines) = summary(&RECORD.replacen("0.4005", "0.4", 1));
    assert_eq!((status, lines.len()), (1, 5), "{lines:?}");
    assert!(lines[1].starts_with("cast_slop: ") && lines[2].ends_with("DIFFERS"));
    assert_eq!(lines[4], format!("{} of {all} laws hold", all - 1));
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_status_2() {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("empty.json"), "{}").unwrap();
    for arguments in [["--against", "empty.json"], ["--against", "gone"], ["--record", "no/such"]] {
        let (status, out, error) = parity(&directory, "auto", &arguments);
        assert_eq!((status, &*out), (2, ""));
        assert!(error.contains(arguments[1]), "{error}");
    }
}
