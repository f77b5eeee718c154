//! What `boxlock view` and `boxlock diff --html` write. tests/viewer has the page in a browser.

#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::scratch::Scratch;

const MAX_PAGE_BYTES: usize = 10_000_000;
const BALL: &str = r#"{"boxlock":1,"dimension":2}
{"spawn":{"entity":1,"shapes":[{"geometry":{"ball":{"radius":0.5}}}]}}
"#;
const PUSH: &str = r#"{"set_velocity":{"entity":1,"linear":[1,0]}}"#;

fn step(ticks: u64) -> Value {
    json!({"step": {"ticks": ticks}})
}

fn script(dimension: usize, lines: impl IntoIterator<Item = Value>) -> String {
    let header = json!({"boxlock": 1, "dimension": dimension, "config": {"sleep": false}});
    [header].into_iter().chain(lines).map(|line| format!("{line}\n")).collect()
}

fn fixed(entity: u64, geometry: Value) -> Value {
    json!({"spawn": {"entity": entity, "kind": "static", "shapes": [{"geometry": geometry}]}})
}

/// Boxes that spin and drift without touching, so that their whole state changes on every tick.
fn swarm(count: u32) -> impl Iterator<Item = Value> {
    (0..count).map(|i| {
        json!({"spawn": {
            "entity": i, "position": [i % 50 * 3, 0, i / 50 * 3],
            "linear_velocity": [30, 2, 10], "angular_velocity": [11, 7, 5],
            "linear_damping": 0.3, "angular_damping": 0.1,
            "shapes": [{"geometry": {"box": {"half_extents": [0.2, 0.3, 0.5]}}}],
        }})
    })
}

fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// The run in a script's page, which must be within the limit.
fn view(script: &str) -> Value {
    let (status, page, errors) = Scratch::new(script).run("view a -o -");
    assert_eq!(status, 0, "{errors}");
    assert!(page.len() < MAX_PAGE_BYTES, "{} bytes", page.len());
    let run = data(&page)["runs"][0].take();
    assert_eq!(errors.lines().count(), run["notes"].as_array().unwrap().len());
    run
}

fn ticks(run: &Value) -> Vec<u64> {
    serde_json::from_value(run["ticks"].clone()).unwrap()
}

fn says(run: &Value, words: &str) -> bool {
    run["notes"].to_string().contains(words)
}

/// The numbers that `figures.rs` packed.
fn unpack(text: &Value, stride: usize) -> Vec<i64> {
    let bytes = BASE64_STANDARD.decode(text.as_str().unwrap()).unwrap();
    let varint = |bytes: &[u8]| bytes.iter().rfold(0, |sum, byte| sum << 7 | i64::from(byte & 127));
    let (mut codes, mut numbers) = (bytes.split_inclusive(|byte| *byte < 128).map(varint), vec![]);
    while let Some(code) = codes.next() {
        for _ in 0..if code & 1 == 1 { codes.next().unwrap() } else { 1 } {
            let before = numbers.len().checked_sub(stride).map_or(0, |index| numbers[index]);
            numbers.push(before + (code >> 2) * (1 - (code & 2)));
        }
    }
    numbers
}

/// Of each figure in a page: the farthest that it reaches on each axis, and how many vertices,
/// lines and triangles it has. The first two are the models of balls and capsules.
fn figures(run: &Value) -> Vec<(Vec<f64>, [usize; 3])> {
    let parse = |entry: &Value| serde_json::from_str::<Value>(entry.as_str().unwrap()).unwrap();
    let entries: Vec<_> = run["catalog"].as_array().unwrap().iter().map(parse).collect();
    let figure = |entry: &Value| {
        let axes = entry.get("vertices")?.as_array()?;
        let indices = &entries[entry["indices"].as_u64()? as usize];
        let reach = |axis: &Value| {
            *unpack(&axis[1], 1).iter().max().unwrap() as f64 * axis[0].as_f64().unwrap().exp2()
        };
        let counts = [(&axes[0][1], 1), (&indices[0], 2), (&indices[1], 3)];
        Some((axes.iter().map(reach).collect(), counts.map(|(it, n)| unpack(it, 1).len() / n)))
    };
    entries.iter().filter_map(figure).collect()
}

#[test]
fn two_hundred_tumbling_bodies_for_600_ticks_fit_whole() {
    let wall = |axis: usize, side: f32| {
        let (mut half_extents, mut center) = ([4.0; 3], [0.0; 3]);
        (half_extents[axis], center[axis]) = (0.5, side);
        json!({"geometry": {"box": {"half_extents": half_extents, "center": center}}})
    };
    let walls: Vec<_> = (0..3).flat_map(|axis| [wall(axis, -4.0), wall(axis, 4.0)]).collect();
    let drum = json!({"spawn": {
        "entity": 1000, "kind": "kinematic", "angular_velocity": [0.3, 0.2, 0.8], "shapes": walls,
    }});
    let load = (0..200).map(|i| {
        json!({"spawn": {
            "entity": i, "position": [i % 6 - 3, i / 36 - 3, i / 6 % 6 - 3],
            "shapes": [{"geometry": {"box": {"half_extents": [0.4, 0.4, 0.4]}}}],
        }})
    });
    let run = view(&script(3, load.chain([drum, step(600)])));
    assert_eq!((ticks(&run), &run["notes"]), ((0..=600).collect(), &json!([])));
}

#[test]
fn a_run_that_is_too_large_is_thinned_and_keeps_its_ends() {
    let run = view(&script(3, swarm(500).chain([step(451)])));
    assert_eq!(ticks(&run), (0..451).step_by(2).chain([451]).collect::<Vec<_>>());
    assert!(says(&run, "thinned to one tick in 2, 227 of 452"), "{}", run["notes"]);
}

#[test]
fn a_crowd_is_thinned_to_the_lowest_ids() {
    let crowd = (0..5001).map(|entity| json!({"spawn": {"entity": entity, "kind": "static"}}));
    assert!(says(&view(&script(2, crowd)), "bodies are thinned to the 5000"));
}

#[test]
fn large_terrain_is_coarsened_over_the_same_extent() {
    let heights: Vec<_> = (0..2 * 513).map(|i| i % 513).collect();
    let grid = json!({"height_field": {"columns": 513, "heights": heights, "holes": [4]}});
    let vertices: Vec<_> = (0..150 * 150).map(|i| [i % 150, 0, i / 150]).collect();
    let cells = (0..149 * 150).filter(|i| i % 150 < 149);
    let triangles = cells.flat_map(|i| [[i, i + 150, i + 1], [i + 1, i + 150, i + 151]]);
    let mesh = json!({"mesh": {"vertices": vertices, "triangles": triangles.collect::<Vec<_>>()}});
    let run = view(&script(3, [fixed(1, grid), fixed(2, mesh)]));
    assert!(says(&run, "thinned to fewer points"));

    let [.., (grid_reach, grid), (mesh_reach, mesh)] = &figures(&run)[..] else { panic!() };
    assert_eq!((grid_reach[0], grid_reach[1].round(), grid[2]), (512.0, 512.0, 2 * 255));
    assert_eq!(mesh_reach, &[149.0, 0.0, 149.0]);
    // A flat mesh has lines only around its rim.
    assert_eq!(mesh, &[129 * 129, 4 * 128, 2 * 128 * 128]);
}

#[test]
fn a_hull_is_shown_with_the_engines_corners_and_balls_share_one_figure() {
    let corners = (0..27).map(|i| [i % 3, i / 3 % 3, i / 9]);
    let cube = fixed(0, json!({"hull": {"points": corners.collect::<Vec<_>>()}}));
    let balls = (1..100).map(|entity| fixed(entity, json!({"ball": {"radius": entity}})));
    assert_eq!(figures(&view(&script(3, balls.chain([cube]))))[2..], [(vec![2.0; 3], [8, 12, 12])]);
}

#[test]
fn a_rewind_leaves_only_the_timeline_that_survives() {
    let (five, ten, back) = (step(5), step(10), json!({"rewind": {"tick": 5}}));
    let straight = view(&format!("{BALL}{five}\n{ten}"));
    assert_eq!(view(&format!("{BALL}{ten}\n{PUSH}\n{ten}\n{back}\n{ten}")), straight);
    assert_ne!(view(&format!("{BALL}{five}\n{PUSH}\n{ten}")), straight);
}

#[test]
fn a_replay_file_shows_the_same_as_its_script() {
    let text = format!("{BALL}{}\n{PUSH}\n{}", step(5), step(5));
    let scratch = Scratch::new(&text);
    assert_eq!(scratch.run("run a --record replay").0, 0);
    assert_eq!(view(&scratch.read("replay")), view(&text));
}

#[test]
fn a_file_that_begins_late_is_shown_from_its_first_tick_however_it_is_thinned() {
    let scratch = Scratch::new(format!("{BALL}{}", step(101)));
    scratch.run("run a --save s");
    for (steps, frames) in [(3, 4), (40_002, 20_003)] {
        scratch.write("b", script(2, [step(steps)]).replace("false", "true"));
        assert_eq!(scratch.run("run b --load s --record late").0, 0);
        let run = view(&scratch.read("late"));
        let ticks = ticks(&run);
        assert_eq!((ticks[0], ticks.len(), ticks[frames - 1]), (101, frames, 101 + steps));
        assert_eq!(says(&run, "thinned"), steps > 3);
        assert!(run["catalog"].to_string().contains("0.5"), "the ball's radius");
    }
}

#[test]
fn a_script_that_fails_is_shown_up_to_its_error() {
    let scratch = Scratch::new(format!("{BALL}{0}\n{{\"remove\":{{\"entity\":9}}}}\n{0}", step(2)));
    let (status, _, errors) = scratch.run("view a -o page");
    assert!(status == 1 && errors.contains("line 4"), "{errors}");
    let run = &data(&scratch.read("page"))["runs"][0];
    assert_eq!(ticks(run), [0, 1, 2]);
    assert!(run["error"].as_str().unwrap().starts_with("line 4"));

    assert_eq!(scratch.run("view a -o page --keep-going").0, 0);
    let run = &data(&scratch.read("page"))["runs"][0];
    assert!(ticks(run).len() == 5 && says(run, "line 4"));
}

#[test]
fn no_input_is_overwritten_and_no_page_is_lost() {
    let scratch = Scratch::new(BALL);
    scratch.write("b", BALL);
    scratch.write("bad", "not a script");
    let calls = ["view a -o ./a", "diff a b --html a", "diff a b --html b", "view missing -o b"];
    for call in calls.into_iter().chain(cfg!(unix).then_some("view - -o a")) {
        assert_eq!(scratch.run(call).0, 2, "{call}");
    }
    assert_eq!(scratch.run("view bad -o b").0, 1);
    assert_eq!([scratch.read("a"), scratch.read("b")], [BALL; 2]);
}

#[test]
fn a_thinned_diff_keeps_the_first_difference_and_the_tick_before() {
    let scratch = Scratch::new(format!("{BALL}{}", step(40_010)));
    scratch.write("b", format!("{BALL}{}\n{PUSH}\n{}", step(6), step(6)));
    assert_eq!(scratch.run("diff - b --json --html page"), scratch.run("diff - b --json"));
    let data = data(&scratch.read("page"));
    assert_eq!(
        [&data["difference"]["tick"], &data["difference"]["entity"]],
        [&json!(7), &json!("1")]
    );
    assert_eq!(ticks(&data["runs"][1]), [0, 2, 4, 6, 7, 8, 10, 12]);
    assert_eq!(ticks(&data["runs"][0])[..8], ticks(&data["runs"][1]));
}

#[test]
fn the_showcases_have_every_form_and_joint() {
    let common = "ball box capsule hull distance revolute prismatic weld wheel motor filter";
    for (name, own) in [
        ("showcase.jsonl", "segment chain"),
        ("showcase3.jsonl", "cylinder mesh height_field compound spherical parallel"),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
        let text = fs::read_to_string(path).unwrap();
        assert_eq!(view(&text)["notes"], json!([]));
        for kind in common.split(' ').chain(own.split(' ')) {
            assert!(text.contains(&format!("\"{kind}\"")), "{name} has no {kind}");
        }
    }
}
