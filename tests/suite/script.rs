//! What scripts answer.

use std::fs;
use std::path::PathBuf;

use boxlock::script::{Error, Options, Runner};
use boxlock::{Body, Config, D2, D3, Shape, Timeline2};
use serde_json::{Value, json};

pub(crate) const PLANE: &str = r#"{"boxlock":1,"dimension":2}"#;
pub(crate) const SPACE: &str = r#"{"boxlock":1,"dimension":3}"#;

pub(crate) fn project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn fixture(name: &str) -> String {
    fs::read_to_string(project(&format!("tests/data/scripts/{name}.jsonl"))).unwrap()
}

/// All that a script prints when it keeps going.
pub(crate) fn output(script: impl AsRef<[u8]>) -> String {
    let mut printed = Vec::new();
    let mut runner = Runner::new(Options::default().keep_going(true));
    match runner.run(script.as_ref(), &mut printed, |_| {}) {
        Ok(()) | Err(Error::Refused(_)) => String::from_utf8(printed).unwrap(),
        Err(error) => panic!("{error}"),
    }
}

pub(crate) fn parse(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(crate) fn answers(script: impl AsRef<[u8]>) -> Vec<Value> {
    parse(&output(script))
}

/// The lines in the given dimension. A vector gains a z or loses it: 0, or as wide as x for a box.
fn in_dimension(script: &str, dimension: usize) -> String {
    fn convert(key: &str, value: &mut Value, dimension: usize) {
        match value {
            Value::Object(map) if map.contains_key("x") && dimension == 3 => {
                map.insert("z".into(), json!(0));
            }
            Value::Object(map) => map.iter_mut().for_each(|(k, v)| convert(k, v, dimension)),
            Value::Array(items) if key != "entities" && items[0].is_number() => {
                let z = if key == "half_extents" { items[0].clone() } else { json!(0) };
                items.resize(dimension, z);
            }
            Value::Array(items) => items.iter_mut().for_each(|v| convert("", v, dimension)),
            _ if key == "dimension" => *value = json!(dimension),
            _ => {}
        }
    }
    let lines = parse(script).into_iter().map(|mut line| {
        convert("", &mut line, dimension);
        format!("{line}\n")
    });
    lines.collect()
}

fn in_both(script: &str) -> [Vec<Value>; 2] {
    [2, 3].map(|dimension| answers(in_dimension(script, dimension)))
}

/// The ground and a box that rests on it, then these lines. Only their answers are given.
fn resting(lines: &[&str]) -> [Vec<Value>; 2] {
    let scene = fixture("mispredicted-removal");
    let script: Vec<_> = scene.lines().take(3).chain(lines.iter().copied()).collect();
    in_both(&script.join("\n")).map(|mut answers| answers.split_off(3))
}

fn events(answer: &Value) -> Vec<(u64, &str, u64, u64)> {
    let number = |value: &Value| value.as_u64().unwrap();
    let events = answer["events"].as_array().unwrap_or_else(|| panic!("{answer}")).iter();
    events
        .map(|e| {
            let kind = e["kind"].as_str().unwrap();
            (number(&e["tick"]), kind, number(&e["a"]["entity"]), number(&e["b"]["entity"]))
        })
        .collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn a_dropped_ball_hits_once_and_sleeps() {
    for answers in in_both(&fixture("drop")) {
        let kinds: Vec<_> = events(&answers[3]).into_iter().map(|e| (e.1, e.2, e.3)).collect();
        assert_eq!(kinds, [("begin", 1, 2), ("hit", 1, 2)]);
        assert_eq!(answers[4]["digest"], answers[3]["digest"]);
        assert_eq!(answers[4]["bodies"][0]["awake"], false);
        assert_near(&answers[4]["bodies"][0]["position"]["y"], 0.5, 0.005);
    }
}

#[test]
fn a_reused_id_gets_its_end_before_its_begin() {
    for answers in in_both(&fixture("removed-while-touching")) {
        assert_eq!(events(&answers[6]), [(11, "end", 1, 2), (11, "begin", 1, 2)]);
    }
}

#[test]
fn a_teleported_sleeper_and_its_load_fall() {
    for answers in in_both(&fixture("teleported-sleeper")) {
        assert_eq!(events(&answers[6])[..2], [(121, "end", 1, 2), (121, "end", 2, 3)]);
        for body in [1, 2] {
            assert_near(&answers[7]["bodies"][body]["position"]["y"], 0.5, 0.005);
        }
    }
}

#[test]
fn a_fast_ball_stays_in_front_of_a_wall() {
    for answers in in_both(&fixture("fast-ball-at-a-wall")) {
        assert_near(&answers[4]["bodies"][0]["position"]["x"], -0.15, 0.02);
    }
}

#[test]
fn queries_need_no_step() {
    for answers in in_both(&fixture("two-walls")) {
        assert_eq!((&answers[3]["hit"], &answers[3]["entity"]), (&json!(true), &json!(1)));
        assert_near(&answers[3]["fraction"], 0.225, 1e-6);
        assert_near(&answers[3]["point"]["x"], 4.5, 1e-5);
        assert_near(&answers[4]["fraction"], 0.20025, 1e-4);
        let hits = json!([{"entity": 1, "shape_index": 0}, {"entity": 2, "shape_index": 0}]);
        assert_eq!(answers[5], json!({"tick": 0, "hits": hits}));
    }
}

#[test]
fn a_runaway_impulse_is_refused_with_its_limit() {
    for answers in in_both(&fixture("runaway")) {
        let error = &answers[2]["error"];
        assert_eq!((&error["code"], &error["line"]), (&json!("invalid"), &json!(3)));
        let message = error["message"].as_str().unwrap();
        assert!(message.contains("impulse") && message.contains("1e12"), "{message}");
        assert_eq!(answers[3]["tick"], 10);
    }
}

#[test]
fn a_mispredicted_removal_leaves_no_event() {
    for answers in in_both(&fixture("mispredicted-removal")) {
        assert_eq!(answers[5]["digest"], answers[3]["digest"]);
        assert_eq!(events(&answers[6]), []);
        let side = |entity| json!({"entity": entity, "shape_index": 0});
        assert_eq!(answers[7]["contacts"], json!([{"a": side(1), "b": side(2)}]));
    }
}

const STEP: &str = r#"{"step":{"ticks":10}}"#;
const KICK: &str = r#"{"apply_impulse":{"entity":2,"impulse":[0,5]}}"#;
const REMOVE: &str = r#"{"remove":{"entity":2}}"#;
const STATE: &str = r#"{"state":{}}"#;
const TO_ZERO: &str = r#"{"rewind":{"tick":0}}"#;

#[test]
fn tick_zero_is_the_scene_at_start_or_else_at_the_first_step() {
    let start = r#"{"start":{}}"#;
    for answers in resting(&[start, REMOVE, STEP, TO_ZERO, STATE, start]) {
        assert_eq!(answers[3]["digest"], answers[0]["digest"]);
        assert_eq!(answers[4]["bodies"].as_array().unwrap().len(), 2);
        assert_eq!(answers[5]["error"]["code"], "invalid");
    }
    for answers in resting(&[TO_ZERO, REMOVE, STEP, TO_ZERO, STATE]) {
        assert_eq!(answers[4]["bodies"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn seek_keeps_the_future_until_a_command_is_accepted() {
    let (back, on) = (r#"{"seek":{"tick":10}}"#, r#"{"seek":{"tick":20}}"#);
    let refused = r#"{"remove":{"entity":9}}"#;
    for answers in resting(&[STEP, KICK, STEP, back, refused, STEP, back, on, back, KICK, on]) {
        assert_eq!(answers[3]["digest"], answers[0]["digest"]);
        assert_eq!(answers[5], answers[2]);
        assert_eq!(answers[7]["digest"], answers[2]["digest"]);
        let error = json!({
            "code": "out_of_history",
            "message": "tick 20 is outside the history, which holds ticks 0 to 10",
            "line": 14,
        });
        assert_eq!(answers[10], json!({"tick": 10, "error": error}));
    }
}

#[test]
fn a_named_snapshot_holds_pending_forces_and_ends() {
    let (save, restore) = (r#"{"save":{"name":"a"}}"#, r#"{"restore":{"name":"a"}}"#);
    for edit in [REMOVE, r#"{"apply_force":{"entity":2,"force":[0,500]}}"#] {
        let unknown = r#"{"restore":{"name":"b"}}"#;
        for answers in resting(&[save, STEP, edit, save, STEP, restore, STEP, unknown, TO_ZERO]) {
            assert_eq!(events(&answers[4])[0].1, "end");
            assert_eq!(answers[5], answers[3]);
            assert_eq!(answers[6], answers[4]);
            assert_eq!(answers[7]["error"]["code"], "invalid");
            assert_eq!(answers[8]["digest"], answers[0]["digest"]);
        }
    }
}

#[test]
fn a_diverged_step_keeps_its_ticks_and_gives_their_events() {
    for answers in resting(&[r#"{"step":{"ticks":3,"digest":"0000000000000000"}}"#, STATE]) {
        assert_eq!(answers[0]["error"]["code"], "diverged");
        assert_eq!(events(&answers[0]), [(1, "begin", 1, 2)]);
        assert_eq!(answers[1]["tick"], 3);
    }
}

#[test]
fn a_scheduled_command_that_fails_is_skipped_on_every_replay() {
    let at =
        |tick: u64, line: &str| format!(r#"{{"schedule":{{"tick":{tick},"command":{line}}}}}"#);
    let lines = [&at(3, REMOVE), &at(5, KICK), STEP, TO_ZERO, STEP, &at(9, KICK)];
    for answers in resting(&lines) {
        assert_eq!(events(&answers[2]), [(1, "begin", 1, 2), (4, "end", 1, 2)]);
        let skipped = &answers[2]["skipped"][0];
        assert_eq!((&skipped["tick"], &skipped["code"]), (&json!(5), &json!("unknown_entity")));
        assert_eq!(answers[4], answers[2]);
        assert_eq!(answers[5]["error"]["code"], "invalid");
    }
}

#[test]
fn a_query_of_the_past_leaves_the_present() {
    let ray = r#"{"raycast":{"origin":[0,5],"end":[0,-5]}}"#;
    let past = format!(r#"{{"at":{{"tick":10,"query":{ray}}}}}"#);
    for answers in resting(&[STEP, REMOVE, STEP, &past, ray]) {
        assert_eq!([&answers[3]["tick"], &answers[3]["at"], &answers[3]["entity"]], [20, 10, 2]);
        assert_eq!(answers[4]["entity"], 1);
    }
}

#[test]
fn a_batch_acts_whole_or_not_at_all() {
    let batch = format!(r#"{{"batch":{{"commands":[{REMOVE},{KICK}]}}}}"#);
    for answers in resting(&[STATE, &batch, STATE]) {
        assert_eq!(answers[1]["error"]["code"], "unknown_entity");
        assert_eq!(answers[2], answers[0]);
    }
}

#[test]
fn every_operation_answers_and_is_in_the_manual_and_the_schema() {
    let unknown = answers(format!("{PLANE}\n{{\"?\":{{}}}}"));
    let listed = unknown[1]["error"]["message"].as_str().unwrap().split('`').skip(3).step_by(2);
    let mut operations: Vec<_> = listed.collect();
    operations.sort_unstable();

    let schema = fs::read(project("docs/script.schema.json")).unwrap();
    let schema: Value = serde_json::from_slice(&schema).unwrap();
    let keys = |group: &str| schema["$defs"][group]["properties"].as_object().unwrap().keys();
    let mut described: Vec<_> =
        ["Command", "Control", "Query"].into_iter().flat_map(keys).collect();
    described.sort_unstable();
    assert_eq!(described, operations);
    let manual = fs::read_to_string(project("docs/script.md")).unwrap();
    operations.iter().for_each(|name| assert!(manual.contains(&format!("`{name}`")), "{name}"));

    for script in ["every-operation-2d", "every-operation-3d"].map(fixture) {
        let answers = answers(&script);
        answers.iter().for_each(|answer| assert!(answer.get("error").is_none(), "{answer}"));
        let answer = |name: &str| {
            let start = format!("{{\"{name}\":");
            &answers[script.lines().position(|line| line.starts_with(&start)).expect(name) - 1]
        };
        let is_planar = script.contains(r#""dimension":2"#);
        operations
            .iter()
            .filter(|name| !(is_planar && (name.contains("vehicle") || **name == "drive")))
            .for_each(|name| assert!(script.contains(&format!("{{\"{name}\":")), "{name}"));
        assert_eq!(answer("add_shape")["shape_index"], 1);
        assert_eq!(answer("move_character")["grounded"], true);
        assert_eq!(answer("definition")["shape_indices"], json!([1]));
        assert_eq!(answer("settings")["config"]["gravity"]["y"], -12.0);
        assert_eq!([&answer("history")["first"], &answer("history")["last"]], [0, 60]);
        assert_eq!(answer("raycast_all")["hits"].as_array().unwrap().len(), 2);
        assert_eq!(answer("overlap")["overlap"], true);
        assert_near(&answer("cast_shape")["fraction"], 0.4, 1e-3);
        assert_near(&answer("overlap_capsule")["hits"][0]["distance"], 3.0, 1e-3);
        assert_near(&answer("cast")["fraction"], 0.5, 1e-3);
        assert_near(&answer("distance")["distance"], 3.0, 1e-5);
    }
}

/// A `jsonl` block is a script. A `json` block after it has the last of its answers.
#[test]
fn the_scripts_in_the_manual_give_the_answers_shown() {
    let mut compared = 0;
    for page in ["docs/script.md", "docs/rollback.md"] {
        let text = fs::read_to_string(project(page)).unwrap();
        let mut blocks = text.split("```").skip(1).step_by(2).peekable();
        while let Some(block) = blocks.next() {
            let Some(script) = block.strip_prefix("jsonl\n") else { continue };
            let shown = blocks.peek().and_then(|next| next.strip_prefix("json\n")).unwrap_or("");
            let printed = output(script);
            let unshown = printed.strip_suffix(shown).unwrap_or_else(|| panic!("{printed}"));
            assert!(!unshown.contains("\"error\""), "{printed}");
            compared += shown.lines().count();
        }
    }
    assert!(compared > 5);
}

#[test]
fn the_examples_knock_the_top_box_off() {
    let run = |name| answers(fs::read(project(name)).unwrap());
    let height = |answer: &Value| answer["bodies"][0]["position"]["y"].clone();
    assert!(height(run("examples/pyramid.jsonl").last().unwrap()).as_f64().unwrap() < 1.0);
    let [.., knocked, _, rewound] = &run("examples/pyramid3.jsonl")[..] else { panic!() };
    assert!(height(knocked).as_f64().unwrap() < 1.0);
    assert_near(&height(rewound), 2.5, 0.01);
}

#[test]
fn lines_and_typed_calls_share_one_timeline() {
    let mut runner = Runner::from(Timeline2::new(Config::default()).unwrap());
    assert!(runner.timeline::<D3>().is_none());
    let ball = Body::dynamic().shape(Shape::ball(1.0));
    runner.timeline_mut::<D2>().unwrap().spawn(2, ball).unwrap();
    let mut printed = Vec::new();
    for line in ["# nothing", STEP, REMOVE] {
        runner.answer(line, &mut printed).unwrap();
    }
    let Err(Error::Refused(refusal)) = runner.answer(REMOVE, &mut printed) else { panic!() };
    assert_eq!((refusal.code, refusal.line, refusal.tick), ("unknown_entity", 4, 10));
    assert_eq!(parse(str::from_utf8(&printed).unwrap()).len(), 3);
    assert_eq!(runner.timeline_mut::<D2>().unwrap().at(5).unwrap().body_count(), 1);
}

#[test]
fn a_very_long_answer_is_still_one_line_of_json() {
    let mut script = format!("{PLANE}\n{}\n", r#"{"spawn":{"entity":0,"kind":"static"}}"#);
    for id in 1..=100 {
        let spawn = json!({"spawn": {"entity": id, "mass": {"mass": 1}, "can_sleep": false}});
        let joint = json!({"create_joint": {
            "joint": id, "entity_a": 0, "entity_b": id, "kind": {"weld": {}}, "force_threshold": 1,
        }});
        script += &format!("{spawn}\n{joint}\n");
    }
    let printed = output(script + r#"{"step":{"ticks":1600}}"#);
    let last = printed.lines().last().unwrap();
    assert!(last.starts_with(r#"{"events":["#) && last.len() > 16 << 20);

    #[derive(serde::Deserialize)]
    struct Answer {
        tick: u64,
        events: Vec<serde::de::IgnoredAny>,
    }
    let answer: Answer = serde_json::from_str(last).unwrap();
    assert_eq!((answer.tick, answer.events.len()), (1600, 160_000));
}
