//! `boxlock lab`, run as a user runs it.

#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use boxlock::lab::{Lab, Preset, Settings};
use serde_json::{Value, json};

use crate::lab::{fling, run};

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boxlock"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The exit status, standard output and standard error.
fn boxlock(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = start(arguments);
    // It may have left already, over a wrong call.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_program_gets_each_answer_before_it_sends_the_next_line() {
    let mut child =
        start(&["lab", "--json", "--preset", "seesaw", "--gravity", "0", "-5", "--seed", "7"]);
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: &str| -> Value {
        writeln!(input, "{line}").unwrap();
        serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
    };
    let settings = Settings::default().preset(Preset::Seesaw).gravity([0.0, -5.0]).seed(7);
    let mut same = Lab::new(settings).unwrap();
    same.schedule(10, fling(2, -3.0, 1.5)).unwrap();
    let digests = run(&mut same, 40);

    assert_eq!(ask("fling 2 -3 1.5 --at 10"), json!({"tick": 0, "at": 10, "dropped": 0}));
    assert_eq!(ask("step 40"), json!({"tick": 40, "digest": digests[39], "skipped": []}));
    assert_eq!(ask("back 15")["digest"], json!(digests[24]));
    assert_eq!(ask("digest 30"), json!({"tick": 25, "digest": digests[29]}));
    assert_eq!(ask("check"), json!({"tick": 25, "agrees": true, "steps": 25}));
    assert_eq!(ask("pick 3 6.5")["slot"], 2);
    for line in ["freeze 2", "spawn -6 3", "unfreeze 1"] {
        assert_eq!(ask(line)["at"], 25);
    }
    assert_eq!(ask("play 1")["skipped"][0]["input"], "unfreeze 1");
    let slots = ask("slots")["slots"].take();
    assert_eq!(
        (&slots[2]["body"]["kind"], &slots[3]["body"]["position"]["x"]),
        (&json!("static"), &json!(-6.0))
    );
    assert_eq!(ask("log")["log"][0], json!({"tick": 10, "input": "fling 2 -3 1.5"}));
    ask("rewind 20");
    ask("preset chain_bridge --at 22");
    ask("step 5");
    let status = ask("status");
    assert_eq!((&status["preset"], &status["history"]), (&json!("chain_bridge"), &json!([22, 25])));
    writeln!(input, "quit").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_refused_line_stops_a_pipe_unless_it_is_to_keep_going() {
    let script = "\u{feff}# scrub\r\n\r\nstep 5\r\nseek 9\r\nstep";
    let (status, out, error) = boxlock(&["lab"], script);
    assert_eq!((status, out.lines().count()), (1, 1));
    assert_eq!(error, "error: line 4: tick 9 is outside the history, which holds ticks 0 to 5\n");
    assert!(boxlock(&["lab"], "# scrub\rstep 5\r").2.contains("bare CR"));

    let (status, out, _) = boxlock(&["lab", "--keep-going", "--json"], script);
    let answers: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (status, &answers[1]["error"]["code"], &answers[2]["tick"]),
        (1, &json!("out_of_history"), &json!(6))
    );
}

#[test]
fn bad_lines_and_settings_are_told_their_cause() {
    for (line, cause) in [
        (&b"stpe"[..], "'step'"),
        (b"fling 1 2", "<Y>"),
        (b"fling 1 nan 0", "impulse.x is NaN"),
        (b"step 999999999999", "216000"),
        (b"back 3", "cannot go back 3 ticks from tick 0"),
        (b"preset tower", "newtons_cradle"),
        (b"slots 36", "slot 36 is not in use"),
        (b"save -", "needs a file"),
        (b"step \xff", "not UTF-8"),
        (&[b'x'; 5000], "over 4096 bytes"),
    ] {
        let (status, _, error) = boxlock(&["lab"], line);
        assert!(status == 1 && error.contains(cause), "{error}");
    }
    let (status, _, error) = boxlock(&["lab", "--window", "10"], "");
    assert_eq!((status, &*error), (2, "error: lab: window is 10, must be from 60 to 7200\n"));
}

#[test]
fn help_lists_the_commands_and_show_labels_every_slot() {
    let (status, out, _) = boxlock(&["lab"], "help\nhelp fling\n");
    assert!(status == 0 && out.contains("unfreeze") && out.contains("--at <TICK>"), "{out}");
    let (_, picture, _) = boxlock(&["lab"], "show");
    let scene = picture.lines().take(19).collect::<Vec<_>>().join("\n");
    let mut labels: Vec<u32> =
        scene.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
    assert_eq!(labels[0], 35, "{picture}");
    labels.sort_unstable();
    assert_eq!(labels, (0..36).collect::<Vec<_>>(), "{picture}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_replay_does_not_overwrite_the_file_of_commands() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "step").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_boxlock"));
    command.args(["lab", "--record"]).arg(file.path()).stdin(file.reopen().unwrap());
    assert_eq!(command.output().unwrap().status.code(), Some(2));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "step");
}

#[test]
fn a_run_is_saved_as_a_replay_file_even_after_a_refused_line() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name| directory.path().join(name).to_str().unwrap().to_owned();
    let (saved, recorded) = (path("my  run.jsonl"), path("end.jsonl"));
    let script = format!("spawn 0 9\nstep 30\nsave {saved}\nstep 10\nseek 99\n");
    assert_eq!(boxlock(&["lab", "--record", &recorded], script).0, 1);
    for (file, ticks) in [(saved, 30), (recorded, 40)] {
        assert_eq!(boxlock(&["verify", &file], "").0, 0);
        assert_eq!(std::fs::read_to_string(file).unwrap().matches(r#"{"step""#).count(), ticks);
    }
    let (status, out, error) = boxlock(&["lab", "--record", &path("no/such")], "step");
    assert!(status == 2 && out.is_empty() && error.contains("cannot write"));
}

#[test]
fn an_old_replay_outlives_a_run_that_is_killed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "an old run").unwrap();
    let mut child = start(&["lab", "--record", file.path().to_str().unwrap()]);
    writeln!(child.stdin.as_mut().unwrap(), "step").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "an old run");
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_halfway_leaves_the_old_file() {
    let scratch = crate::scratch::Scratch::new("step 60\nsave run\n");
    scratch.write("run", "an old run");
    // No file may grow past 4 blocks, and a write that tries is an error and not a signal.
    let limited = r#"trap "" XFSZ; ulimit -f 4; exec "$0" lab --record new <a"#;
    let mut shell = Command::new("sh");
    shell.current_dir(&scratch.0).args(["-c", limited, env!("CARGO_BIN_EXE_boxlock")]);
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write new"));
    assert_eq!(scratch.read("run"), "an old run");
    assert_eq!(std::fs::read_dir(&scratch.0).unwrap().count(), 2);

    std::os::unix::fs::symlink("later", scratch.0.path().join("link")).unwrap();
    assert_eq!(scratch.run("lab --record link").0, 0);
    assert!(scratch.read("run").contains("step") && scratch.read("later") == scratch.read("run"));
}
