//! `boxlock run`, `verify` and `diff`, run as a user runs them.

#![cfg(feature = "cli")]

mod saves;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::replay::{struck, with_wrong_digest};
use crate::scratch::Scratch;
use crate::script::{PLANE, fixture, parse};

#[test]
fn workers_and_the_engine_build_change_no_byte() {
    for name in ["every-operation-2d", "every-operation-3d"] {
        let scratch = Scratch::new(fixture(name));
        let plain = scratch.run("run a --record one");
        assert_eq!((plain.0, &*plain.2), (0, ""));
        let mut other = scratch.command("run - --workers 3 --record two");
        assert_eq!(
            other.env("BOXLOCK_SIMD", "baseline").output().unwrap().stdout,
            plain.1.as_bytes()
        );
        assert_eq!(scratch.read("one"), scratch.read("two"));
    }
}

#[test]
fn a_thread_that_cannot_start_changes_no_byte() {
    for name in ["every-operation-2d", "every-operation-3d"] {
        let scratch = Scratch::new(fixture(name));
        // No machine has room for a stack of this size.
        let mut starved = scratch.command("run a --workers 4");
        let starved = starved.env("RUST_MIN_STACK", (usize::MAX / 4).to_string()).output().unwrap();
        assert_eq!(starved.stdout, scratch.run("run a").1.as_bytes());
        assert!(starved.status.success());
    }
}

#[test]
fn a_refused_line_stops_the_run_unless_it_keeps_going() {
    let scratch = Scratch::new(fixture("runaway"));
    for (arguments, lines) in [("run a", 3), ("run a --keep-going", 4)] {
        let (status, out, err) = scratch.run(arguments);
        let answers = parse(&out);
        assert_eq!((status, answers.len()), (1, lines));
        let message = answers[2]["error"]["message"].as_str().unwrap();
        assert!(err.contains(&format!("line 3: {message}")), "{err}");
    }
}

#[test]
fn a_wrong_call_or_an_unreadable_file_is_status_2() {
    let scratch = Scratch::new(PLANE);
    let calls = "run, run missing, run ., run a --workers 0, run a --states, run a --record -, \
                 run a --record no/such/place, verify missing, diff a missing, diff - -";
    for arguments in calls.split(", ") {
        let (status, out, err) = scratch.run(arguments);
        assert!(status == 2 && out.is_empty() && err.contains("error"), "{arguments}: {err}");
    }
}

#[test]
fn each_line_is_answered_and_recorded_before_the_next_is_sent() {
    let scratch = Scratch::new("");
    let mut child = scratch.command("run - --record out").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let lines =
        [(PLANE, 0, 1), (r#"{"step":{"ticks":5}}"#, 5, 7), (r#"{"rewind":{"tick":2}}"#, 2, 4)];
    for (line, tick, recorded) in lines {
        writeln!(input, "{line}\n// and a comment").unwrap();
        assert_eq!(parse(&answers.next().unwrap().unwrap())[0]["tick"], tick);
        assert_eq!(scratch.read("out").lines().count(), recorded);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_quiet_and_does_not_cut_a_recording_short() {
    let scratch = Scratch::new(format!("{PLANE}\n{}", "{\"step\":{}}\n".repeat(5000)));
    for arguments in ["run a", "run a --record out"] {
        let mut child = scratch.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
    assert_eq!(scratch.read("out").lines().count(), 5002);
}

#[test]
fn recording_destroys_neither_the_script_nor_an_old_file_for_nothing() {
    let scratch = Scratch::new(PLANE);
    let mut calls = vec!["run a --record ./a"];
    if cfg!(unix) {
        fs::hard_link(scratch.0.path().join("a"), scratch.0.path().join("link")).unwrap();
        calls.extend(["run a --record link", "run - --record a"]);
    }
    calls.into_iter().for_each(|arguments| assert_eq!(scratch.run(arguments).0, 2, "{arguments}"));
    scratch.write("wrong", "{}");
    assert_eq!(scratch.run("run wrong --record a").0, 1);
    assert_eq!(scratch.run("run missing --record a").0, 2);
    assert_eq!(scratch.read("a"), PLANE);
}

#[test]
fn verify_gives_the_first_tick_that_differs() {
    let scratch = Scratch::new(struck(1.0));
    scratch.run("run a --record good");
    let (status, out, _) = scratch.run("verify good");
    assert!(status == 0 && out.starts_with("verified up to tick 30"));
    let good = scratch.read("good");
    scratch.write("bad", with_wrong_digest(&good, 12));
    let (status, out, err) = scratch.run("verify bad --json");
    assert!(status == 1 && parse(&out)[0]["tick"] == 12 && err.contains("diverged at tick 12"));
    scratch.write("cut", &good[..good.len() - 9]);
    for arguments in ["verify cut", "run cut", "diff cut cut"] {
        let (status, _, err) = scratch.run(arguments);
        assert!(status == 0 && err.contains("cut off"), "{arguments}: {err}");
    }
}

#[test]
fn diff_gives_the_first_difference_in_state() {
    let scratch = Scratch::new(struck(1.0));
    scratch.write("b", struck(2.0));
    scratch.run("run a --record same --states");
    let (status, out, _) = scratch.run("diff - same --json");
    assert_eq!((status, parse(&out)), (0, vec![json!({"same": true, "compared_to": 30})]));
    let (status, out, _) = scratch.run("diff same b --json");
    let found = parse(&out).remove(0);
    assert_eq!([&found["tick"], &found["entity"], &found["command"]["tick"]], [11, 2, 10]);
    assert!(
        status == 1 && found["field"] == "position" && found["a"].as_f64() < found["b"].as_f64()
    );
    assert!(scratch.run("diff a b").1.starts_with("tick 11, entity 2: position.x is "));
}
