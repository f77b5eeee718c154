//! Replay files: writing, verifying, playing and comparing them.

mod midway;

use std::fs;
use std::io;

use boxlock::script::{self, Comparison, Error, Notice, Options, Player, Recording, Runner};
use boxlock::{Config, D2, Difference, Reading, SIMULATION_VERSION, Session, Timeline};
use tempfile::NamedTempFile;

use crate::script::{answers, fixture, output, parse, project};
use crate::timeline::{Rain, advance, furnish};

fn record(script: &str, states: bool) -> String {
    record_with(script, states, false)
}

fn record_with(script: &str, states: bool, keep_going: bool) -> String {
    let file = NamedTempFile::new().unwrap();
    let recording = Recording::new(file.path()).states(states);
    let mut runner = Runner::with_recording(Options::default().keep_going(keep_going), recording);
    runner.run(script.as_bytes(), io::sink(), |_| {}).unwrap();
    // The runner is still alive: nothing may be waiting for it to be dropped.
    fs::read_to_string(file.path()).unwrap()
}

/// The last tick or the refusal, and the warnings.
fn verify(replay: &str) -> (Result<u64, script::Refusal>, String) {
    let mut warnings = String::new();
    let outcome = script::verify(replay.as_bytes(), Options::default(), |notice| {
        if let Notice::Warning(warning) = notice {
            warnings += warning;
        }
    });
    match outcome {
        Ok(end) => (Ok(end.tick), warnings),
        Err(Error::Refused(refusal)) => (Err(refusal), warnings),
        Err(error) => panic!("{error}"),
    }
}

fn player(script: &str) -> Player<'_> {
    Player::new(script.as_bytes(), Options::default()).unwrap()
}

fn diff(a: &str, b: &str) -> Comparison {
    script::diff(&mut player(a), &mut player(b)).unwrap()
}

/// A ball falls for 30 ticks, and is struck sideways at tick 10.
pub(crate) fn struck(impulse: f32) -> String {
    let rest = format!(
        r#"{{"step":{{"ticks":10}}}}
        {{"apply_impulse":{{"entity":2,"impulse":[{impulse},0]}}}}
        {{"step":{{"ticks":20}}}}"#
    );
    fixture("drop").replace(r#"{"step":{"ticks":180}}"#, &rest)
}

/// Edits the step line of one tick.
fn tamper(replay: &str, tick: usize, edit: impl Fn(&mut serde_json::Value)) -> String {
    let line = replay.lines().filter(|line| line.starts_with(r#"{"step""#)).nth(tick - 1).unwrap();
    let mut step = parse(line).remove(0);
    edit(&mut step["step"]);
    replay.replace(line, &step.to_string())
}

pub(crate) fn with_wrong_digest(replay: &str, tick: usize) -> String {
    tamper(replay, tick, |step| step["digest"] = "0123456789abcdef".into())
}

/// These files are never recorded again: every later release must read them.
#[test]
fn the_committed_replays_play_and_verify() {
    for name in ["2d", "3d"] {
        let path = project(&format!("tests/data/replays/version-1-{name}.jsonl"));
        let replay = fs::read_to_string(path).unwrap();
        let mut player = player(&replay);
        assert_eq!(std::iter::from_fn(|| player.advance().unwrap()).last(), Some(60));
        assert_eq!(verify(&replay), (Ok(60), String::new()));
        assert_eq!(record(&replay, replay.contains("bodies")), replay);
    }
}

/// Nor are these, which begin with a snapshot of tick 70.
#[test]
fn the_committed_replays_that_begin_late_verify() {
    for name in ["2d", "3d"] {
        let path = project(&format!("tests/data/replays/format-2-{name}.jsonl"));
        assert_eq!(verify(&fs::read_to_string(path).unwrap()), (Ok(90), String::new()));
    }
}

/// The first release wrote these, from scenes in which later versions have corrected a result.
#[test]
fn what_has_since_been_corrected_plays_as_it_did_in_version_1() {
    for dimension in ["2d", "3d"] {
        let read = |name: &str, kind: &str| {
            let path = format!("tests/data/replays/version-1-{name}-{dimension}{kind}.jsonl");
            fs::read_to_string(project(&path)).unwrap()
        };
        assert_eq!(verify(&read("bodies", "")), (Ok(60), String::new()));
        assert_eq!(verify(&read("characters", "")), (Ok(18), String::new()));
        assert_eq!(answers(read("queries", "")), parse(&read("queries", ".answers")));
    }
}

#[test]
fn a_replay_has_the_surviving_ticks_and_records_to_itself() {
    for script in ["every-operation-2d", "every-operation-3d"].map(fixture) {
        let replay = record(&script, true);
        assert_eq!(replay.matches(r#"{"step":{"digest""#).count(), 60);
        assert_eq!(record(&replay, true), replay);
        let state = |script: &str| answers(format!("{script}\n{{\"state\":{{}}}}")).pop();
        assert_eq!(state(&replay), state(&script));
        assert_eq!(diff(&script, &replay), diff(&replay, &replay));
        assert_eq!((diff(&script, &replay).difference, diff(&script, &replay).tick), (None, 60));
    }
}

#[test]
fn a_seek_keeps_the_file_and_a_rewind_or_a_new_command_cuts_it() {
    let ticks = |more: &str| verify(&record(&(struck(1.0) + more), false)).0;
    assert_eq!(ticks(r#"{"seek":{"tick":5}}"#), Ok(30));
    assert_eq!(ticks(r#"{"rewind":{"tick":5}}"#), Ok(5));
    assert_eq!(ticks("{\"seek\":{\"tick\":5}}\n{\"remove\":{\"entity\":2}}\n{\"step\":{}}"), Ok(6));
}

#[test]
fn restoring_the_setup_or_a_tick_behind_the_window_cuts_the_file() {
    let save =
        "{\"save\":{\"name\":\"a\"}}\n{\"step\":{\"ticks\":500}}\n{\"restore\":{\"name\":\"a\"}}\n";
    let plain =
        struck(1.0).replace(r#""dimension":2"#, r#""dimension":2,"config":{"history_ticks":5}"#);
    for before in [r#"{"spawn":{"entity":2"#, r#"{"step":{"ticks":20"#] {
        let detour = plain.replace(before, &format!("{save}{before}"));
        assert_eq!(record(&detour, false), record(&plain, false));
    }
}

#[test]
fn verify_names_the_first_tick_that_differs() {
    let replay = record(&struck(1.0), false);
    let refusal = verify(&with_wrong_digest(&with_wrong_digest(&replay, 20), 12)).0.unwrap_err();
    assert_eq!((refusal.code, refusal.tick, refusal.line), ("diverged", 12, 17));
    assert_eq!(verify(&struck(1.0)).0.unwrap_err().code, "invalid");
}

#[test]
fn a_file_with_no_steps_does_not_verify() {
    let replay = record(&struck(1.0), false);
    let first_step = replay.find(r#"{"step""#).unwrap();
    for end in [replay.find('\n').unwrap(), first_step, first_step + 9] {
        let refusal = verify(&replay[..end]).0.unwrap_err();
        assert!(refusal.message.contains("no steps"), "{refusal}");
    }
}

#[test]
fn a_file_cut_anywhere_plays_to_its_last_whole_line() {
    let replay = record(&struck(1.0), false);
    let last = replay.trim_end().rfind('\n').unwrap() + 1;
    for end in last + 1..replay.len() - 1 {
        let (tick, warning) = verify(&replay[..end]);
        assert!(tick == Ok(29) && warning.contains("cut off in line 35"), "{warning}");
    }
    assert_eq!(verify(replay.trim_end()), (Ok(30), String::new()));
    assert!(!output(&replay[..last + 9]).contains("error"));

    // Neither damage in the middle nor a script that breaks off is a crash.
    assert_eq!(verify(&format!("{}\n", &replay[..last + 9])).0.unwrap_err().code, "syntax");
    assert!(output(struck(1.0) + r#"{"step":"#).contains("syntax"));
}

#[test]
fn an_unknown_simulation_version_is_refused_by_name() {
    let version = |number| format!(r#""simulation_version":{number}"#);
    for unknown in [0, SIMULATION_VERSION + 1] {
        let replay = record(&struck(1.0), false);
        let replay = replay.replace(&version(SIMULATION_VERSION), &version(unknown));
        let named = format!("simulation_version: is {unknown}, and this release has versions 1 to");
        assert!(verify(&replay).0.unwrap_err().message.contains(&named));
        let error = Player::new(replay.as_bytes(), Options::default()).unwrap_err();
        assert!(error.to_string().contains(&named));
        let error = Session::<D2>::new(Config::default().simulation_version(unknown)).unwrap_err();
        assert!(error.to_string().contains(&format!("simulation_version is {unknown}")), "{error}");
    }
}

#[test]
fn the_header_selects_the_simulation_version() {
    let answer = |keys: &str| parse(&output(format!(r#"{{"boxlock":1,"dimension":3{keys}}}"#)));
    for (keys, version) in [
        ("", SIMULATION_VERSION),
        (r#","simulation_version":1"#, 1),
        (r#","config":{"simulation_version":1}"#, 1),
        (r#","simulation_version":2,"engines":[]"#, 2),
        (r#","engines":[]"#, 1),
    ] {
        assert_eq!(answer(keys)[0]["simulation_version"], version, "{keys}");
    }
    let both = answer(r#","simulation_version":2,"config":{"simulation_version":1}"#);
    assert!(both[0]["error"].to_string().contains("is 2, but config.simulation_version is 1"));
}

#[test]
fn digests_under_a_header_without_a_version_verify_as_version_1_and_run_with_advice() {
    let replay =
        fs::read_to_string(project("tests/data/replays/version-1-bodies-3d.jsonl")).unwrap();
    let bare = replay.split(r#","simulation_version""#).next().unwrap().to_owned() + "}\n";
    let script = bare + replay.split_once('\n').unwrap().1;
    assert_eq!(verify(&script), (Ok(60), String::new()));
    assert!(output(&script).contains("the header has no simulation_version, so this is version"));
}

#[test]
fn a_script_with_a_version_may_still_go_back() {
    let script = struck(1.0).replace(r#""dimension":2"#, r#""dimension":2,"simulation_version":1"#)
        + r#"{"rewind":{"tick":5}}"#;
    let mut player = player(&script);
    assert_eq!(std::iter::from_fn(|| player.advance().unwrap()).last(), Some(5));
    assert_eq!(player.session::<D2>().unwrap().config().simulation_version, 1);
}

#[test]
fn a_snapshot_does_not_cross_versions() {
    let old = Session::<D2>::new(Config::default().simulation_version(1)).unwrap();
    let error = Session::new(Config::default()).unwrap().restore(&old.snapshot()).unwrap_err();
    assert!(error.to_string().contains("simulation_version"));
}

#[test]
fn diff_names_the_body_the_field_and_the_command() {
    let found = diff(&record(&struck(1.0), false), &struck(0.0));
    let Some(Difference { tick, entity, field, component, a, b, .. }) = found.difference else {
        panic!()
    };
    assert_eq!((tick, entity, field, component), (11, Some(2), "position", Some("x")));
    let moved = 1.0 / (std::f32::consts::PI * 0.25) / 60.0;
    assert!(matches!(a, Reading::Float(x) if (x - moved).abs() < 1e-6) && b == Reading::Float(0.0));
    let command = found.command.unwrap();
    assert!(command.tick == 10 && command.a.unwrap().contains(r#""impulse":{"x":1.0,"#));
}

#[test]
fn diff_tells_what_else_can_differ() {
    let script = struck(1.0);
    let first = |other: &str| diff(&script, other).difference.unwrap().to_string();
    let longer = script.replace(r#""ticks":20"#, r#""ticks":25"#);
    assert_eq!(first(&longer), "tick 31: length is 30 against 35");
    assert_eq!(first(&fixture("runaway")), "tick 0: dimension is 2 against 3");
    let fixed = script.replace("static", "kinematic");
    assert_eq!(first(&fixed), "tick 0, entity 1: kind is static against kinematic");
    let removed = script.clone() + r#"{"remove":{"entity":1}}"#;
    assert_eq!(first(&removed), "tick 30, entity 1: exists is true against false");
    let finer = script.replace(r#""dimension":2"#, r#""dimension":2,"config":{"sub_steps":8}"#);
    assert_eq!(diff(&script, &finer).setting, Some("sub_steps"));
}

#[test]
fn body_states_explain_a_desync_that_this_machine_cannot_repeat() {
    let bare = record(&struck(1.0), false);
    let found = diff(&bare, &with_wrong_digest(&bare, 7)).difference.unwrap();
    assert_eq!((found.tick, found.entity, found.field), (7, None, "digest"));

    let ours = record(&struck(1.0), true);
    let theirs = tamper(&with_wrong_digest(&ours, 7), 7, |step| {
        step["bodies"][1]["angular_velocity"] = 0.5.into();
    });
    let found = diff(&theirs, &ours);
    let expected = "tick 7, entity 2: angular_velocity is 0.5 against 0.0";
    assert_eq!((found.difference.unwrap().to_string(), found.command), (expected.into(), None));
    assert_eq!(verify(&theirs).0.unwrap_err().difference.unwrap().to_string(), expected);
}

#[test]
fn a_player_reports_a_refused_line_after_the_ticks_before_it() {
    for (detour, last) in [("", 30), (r#"{"rewind":{"tick":4}}"#, 4)] {
        let script = format!("{}{detour}\n\n{{\"remove\":{{\"entity\":9}}}}", struck(1.0));
        let mut player = player(&script);
        (0..=last).for_each(|tick| assert_eq!(player.advance().unwrap(), Some(tick)));
        assert!(matches!(player.advance(), Err(Error::Refused(refusal)) if refusal.line == 10));
    }
}

#[test]
fn a_game_is_recorded_as_the_commands_that_it_gave() {
    let file = NamedTempFile::new().unwrap();
    let recording = Recording::new(file.path());
    let mut world = Timeline::<D2, _>::with_game(Config::default(), Rain::default()).unwrap();
    world.record(&recording).unwrap();
    furnish(&mut world);
    for _ in 0..3 {
        world.input(2.0).unwrap();
        advance(&mut world, 40);
        world.seek(world.tick() - 20).unwrap();
        advance(&mut world, 10);
    }
    world.input(2.0).unwrap();
    assert!(world.record(&recording).is_err());
    world.flush_recording().unwrap();
    let replay = fs::read(file.path()).unwrap();
    let end = script::verify(&replay[..], Options::default(), |_| {}).unwrap();
    assert_eq!((end.tick, end.digest), (90, Session::digest(&world)));
}

#[test]
fn an_unstable_tick_is_kept_recorded_and_recovered_from() {
    let mass = r#"{"mass":1e-6,"center":[0,1e6],"inertia":1e-12}"#;
    let ghost =
        r#"{"geometry":{"ball":{"radius":1e6}},"filter":{"category_bits":2,"mask_bits":0}}"#;
    let gale = r#"{"apply_wind":{"entity":66,"velocity":[0,0],"drag":1e4}}"#;
    let (step, state) = (r#"{"step":{"ticks":5}}"#, r#"{"state":{}}"#);
    let spawn = format!(
        r#"{{"spawn":{{"entity":66,"linear_velocity":[1e5,0],"mass":{mass},"shapes":[{ghost}]}}}}"#
    );
    let script =
        format!("{}{{\"save\":{{\"name\":\"a\"}}}}\n{spawn}\n{gale}\n{step}\n", struck(1.0));

    for back in
        [r#"{"rewind":{"tick":30}}"#, r#"{"seek":{"tick":30}}"#, r#"{"restore":{"name":"a"}}"#]
    {
        let answers = answers(script.clone() + &[step, state, back, state].join("\n"));
        let [blown, refused, unread, _, recovered] = &answers[answers.len() - 5..] else {
            panic!()
        };
        for answer in [blown, refused, unread] {
            assert!(answer["tick"] == 31 && answer["error"]["code"] == "unstable", "{answer}");
        }
        assert!(blown["events"].is_array());
        assert_eq!(recovered["digest"], answers[5]["digest"]);
    }

    let onward = [r#"{"remove":{"entity":66}}"#, step, r#"{"rewind":{"tick":34}}"#].join("\n");
    assert_eq!(verify(&record_with(&(script + &onward), true, true)), (Ok(34), String::new()));
}

#[test]
fn a_wrong_digest_is_one_warning_in_a_script_that_goes_back_too() {
    let wrong = r#"{"step":{"digest":"0000000000000000"}}"#;
    for last in ["", r#"{"rewind":{"tick":31}}"#] {
        let script = format!("{}{wrong}\n{wrong}\n{last}", struck(1.0));
        let mut player = Player::new(script.as_bytes(), Options::default()).unwrap();
        while player.advance().unwrap().is_some() {}
        let [warning] = player.warnings() else { panic!("{:?}", player.warnings()) };
        assert!(warning.starts_with("diverged at tick 31"), "{warning}");
    }
}

#[test]
#[cfg(unix)]
fn a_hosts_recording_that_fails_refuses_no_line() {
    let (reader, writer) = io::pipe().unwrap();
    let path = format!("/dev/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&writer));
    let mut world = Timeline::<D2>::new(Config::default()).unwrap();
    world.record(&Recording::new(path)).unwrap();
    world.step().unwrap();
    let mut runner = Runner::from(world);
    // A pipe cannot be cut back.
    for line in [r#"{"rewind":{"tick":0}}"#, r#"{"spawn":{"entity":1}}"#] {
        runner.answer(line, io::sink()).unwrap();
    }
    assert!(runner.timeline_mut::<D2>().unwrap().stop_recording().is_err());
    drop(reader);
}

#[test]
fn a_comment_swallows_no_operation() {
    let mut runner = Runner::from(Timeline::<D2>::new(Config::default()).unwrap());
    runner.answer("# just a comment\n", io::sink()).unwrap();
    let outcome = runner.answer("# a comment\n{\"step\":{}}", io::sink());
    assert!(matches!(outcome, Err(Error::Refused(refusal)) if refusal.code == "syntax"));
}
