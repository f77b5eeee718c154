//! `boxlock run --save` and `--load`.

use std::fs;

use boxlock::{D2, Snapshot};

use crate::replay::struck;
use crate::scratch::Scratch;
use crate::script::{PLANE, fixture, parse};

const STEP: &str = r#"{"step":{"ticks":20}}"#;

fn bytes(scratch: &Scratch, name: &str) -> Vec<u8> {
    fs::read(scratch.0.path().join(name)).unwrap()
}

/// `s` is the world of `a` at tick 30, and `more` takes 20 steps.
fn saved() -> Scratch {
    let scratch = Scratch::new(struck(1.0));
    scratch.write("more", format!("{PLANE}\n{STEP}"));
    assert_eq!(scratch.run("run a --save s").0, 0);
    scratch
}

#[test]
fn a_run_in_two_parts_answers_and_saves_as_the_whole_does() {
    for dimension in [2, 3] {
        let scene = fixture(&format!("every-operation-{dimension}d"));
        let later = r#"{"schedule":{"tick":70,"command":{"spawn":{"entity":777}}}}"#;
        let rest = format!("{STEP}\n{{\"contacts\":{{}}}}\n{{\"state\":{{}}}}\n");
        let scratch = Scratch::new(format!("{scene}\n{later}\n{rest}"));
        scratch.write("first", format!("{scene}\n{later}"));
        scratch.write("second", format!("{{\"boxlock\":1,\"dimension\":{dimension}}}\n{rest}"));
        let whole = scratch.run("run a --save whole").1;
        assert_eq!(scratch.run("run first --save s").0, 0);
        let (status, out, err) = scratch.run("run second --load s --save s --workers 3");
        assert_eq!((status, &*err, &parse(&out)[0]["tick"]), (0, "", &60.into()));
        assert!(whole.ends_with(out.split_once('\n').unwrap().1) && out.contains(":777,"));
        assert_eq!(bytes(&scratch, "s"), bytes(&scratch, "whole"));
    }
}

#[test]
fn a_saved_setup_can_be_added_to_and_started() {
    let scratch = Scratch::new(format!("{PLANE}\n{{\"spawn\":{{\"entity\":1}}}}"));
    scratch
        .write("b", format!("{PLANE}\n{{\"spawn\":{{\"entity\":2}}}}\n{{\"start\":{{}}}}\n{STEP}"));
    for call in ["run a --save s", "run b --load s --record r", "verify r", "view r -o page"] {
        assert_eq!(scratch.run(call).0, 0, "{call}");
    }
    assert_eq!(Snapshot::<D2>::read_from(&bytes(&scratch, "s")[..]).unwrap().tick(), 0);
}

#[test]
fn the_settings_are_the_snapshots_and_a_header_may_not_disagree() {
    let header = |keys: &str| format!(r#"{{"boxlock":1,"dimension":2{keys}}}"#);
    let own = r#","simulation_version":1,"config":{"tick_rate":30,"gravity":[0,-3]}"#;
    let scratch = Scratch::new(header(own) + "\n{\"set_gravity\":{\"gravity\":[1,0]}}");
    scratch.run("run a --save s");
    let load = |header: String| {
        scratch.write("b", header + "\n{\"settings\":{}}");
        scratch.run("run b --load s")
    };
    for keys in ["", own, r#","config":{"gravity":[1,0],"history_ticks":7}"#] {
        let answers = parse(&load(header(keys)).1);
        let config = &answers[1]["config"];
        assert!(answers[0]["simulation_version"] == 1 && config["tick_rate"] == 30.0, "{config}");
        assert_eq!(config["history_ticks"], if keys.contains('7') { 7 } else { 3600 });
    }
    for (header, cause) in [
        (PLANE.replace('2', "3"), "dimension: is 3, but the snapshot has 2"),
        (header(r#","config":{"tick_rate":60}"#), "tick_rate: is 60.0, but the snapshot has 30.0"),
        (header(r#","config":{"gravity":[0,-10]}"#), "config.gravity: is"),
        (header(r#","simulation_version":2"#), "simulation_version: is 2, but the snapshot has 1"),
    ] {
        let (status, _, err) = load(header);
        assert!(status == 1 && err.contains(cause), "{err}");
    }
}

#[test]
fn a_run_that_stops_saves_nothing_and_one_that_keeps_going_does() {
    let scratch = saved();
    let old = bytes(&scratch, "s");
    scratch.write("bad", format!("{PLANE}\n{STEP}\n{{\"remove\":{{\"entity\":9}}}}\n{STEP}"));
    assert_eq!(scratch.run("run bad --load s --save s").0, 1);
    assert_eq!(scratch.run("run bad --save new").0, 1);
    assert_eq!((bytes(&scratch, "s"), fs::read_dir(&scratch.0).unwrap().count()), (old, 4));
    assert_eq!(scratch.run("run bad --load s --save s --keep-going").0, 1);
    assert_eq!(parse(&scratch.run("run more --load s").1)[0]["tick"], 70);
}

#[test]
fn a_call_that_would_lose_a_file_is_refused_before_the_run() {
    let scratch = saved();
    let old = bytes(&scratch, "s");
    let calls = "run a --save a, run a --save -, run a --save ., run a --save no/such/place, \
                 run more --load s --record s, run a --record new --save ./new, \
                 run - --load -, run more --load missing, run more --load .";
    for arguments in calls.split(", ") {
        let (status, out, err) = scratch.run(arguments);
        assert!(status == 2 && out.is_empty() && err.contains("error"), "{arguments}: {err}");
    }
    assert_eq!((scratch.read("a"), bytes(&scratch, "s")), (struck(1.0), old));
}

#[test]
fn a_file_of_the_wrong_kind_is_told_for_what_it_is() {
    let scratch = saved();
    let good = bytes(&scratch, "s");
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    scratch.write("flipped", flipped);
    scratch.write("cut", &good[..good.len() - 1]);
    scratch.write("empty", "");
    let script = format!("\u{feff}// a level\r\n{PLANE}\r\n");
    scratch.write("wide", script.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    scratch.run("run more --load s --record late");
    for (arguments, cause) in [
        ("run s", "is a portable snapshot"),
        ("verify s", "is a portable snapshot"),
        ("diff a s", "is a portable snapshot"),
        ("view s -o page", "is a portable snapshot"),
        ("run more --load a", "is a script or a replay file"),
        ("run more --load wide", "is a script or a replay file"),
        ("run more --load late", "is a script or a replay file"),
        ("run more --load flipped", "is damaged"),
        ("run more --load cut", "is cut short"),
        ("run more --load empty", "is empty"),
        ("run late --load s", "the header has its own"),
    ] {
        let (status, _, err) = scratch.run(arguments);
        assert!(status == 1 && err.contains(cause), "{arguments}: {err}");
    }
}

#[test]
fn a_loaded_run_records_a_file_that_plays_alone() {
    let scratch = saved();
    scratch.write("whole", struck(1.0) + STEP);
    assert_eq!(scratch.run("run more --load s --record late --states").0, 0);
    fs::remove_file(scratch.0.path().join("s")).unwrap();
    let end = parse(&scratch.run("run whole").1).pop().unwrap();
    assert_eq!(parse(&scratch.run("verify late --json").1)[0]["digest"], end["digest"]);
    let agreed = "the states agree from tick 30 up to the last tick, 50\n";
    assert_eq!(scratch.run("diff whole late"), (0, agreed.into(), String::new()));
}

#[test]
fn a_closed_pipe_does_not_cut_a_save_short() {
    let scratch = Scratch::new(format!("{PLANE}\n{}", "{\"step\":{}}\n".repeat(5000)));
    let mut child = scratch.command("run a --save s").spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(Snapshot::<D2>::read_from(&bytes(&scratch, "s")[..]).unwrap().tick(), 5000);
}
