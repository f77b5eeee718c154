//! Replay files that begin at any tick, go to a stream, or are written afterwards.

use std::fs;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use boxlock::script::Recording;
use boxlock::{Command, Config, D2, Digest, Dimension, Game, Session, Timeline};
use proptest::prelude::Rng;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::{diff, player, record, struck, verify, with_wrong_digest};
use crate::common::{ball, in_both_dimensions, seeded, xy};
use crate::script::{answers, parse};
use crate::timeline::{Rain, advance, furnish};

/// A stream that can be looked at.
#[derive(Default)]
struct Tape(Arc<Mutex<Vec<u8>>>);

impl Tape {
    fn recording(&self) -> Recording {
        Recording::to_shared(self.0.clone())
    }

    fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

fn rainy<D: Dimension>(history_ticks: u64) -> Timeline<D, Rain> {
    let config = Config::default().history_ticks(history_ticks);
    let mut world = Timeline::with_game(config, Rain::default()).unwrap();
    furnish(&mut world);
    world
}

fn last<D: Dimension, G: Game<D>>(world: &Timeline<D, G>, seconds: f32) -> String {
    let tape = Tape::default();
    world.write_last(seconds, &tape.recording()).unwrap();
    tape.text()
}

/// A file's first tick, its last, and the digest at its end, once it has been verified.
fn played<D: Dimension>(replay: &str) -> (u64, u64, Digest) {
    let mut player = player(replay);
    let ticks: Vec<_> = std::iter::from_fn(|| player.advance().unwrap()).collect();
    let (first, last) = (ticks[0], ticks[ticks.len() - 1]);
    assert_eq!(ticks, Vec::from_iter(first..=last));
    if first < last {
        assert_eq!(verify(replay), (Ok(last), String::new()));
    }
    (first, last, player.session::<D>().unwrap().digest())
}

/// A script's replay file, begun after so many of its lines.
fn recorded_after(script: &str, lines: usize) -> String {
    let (mut runner, tape) = (boxlock::script::Runner::new(Default::default()), Tape::default());
    for (index, line) in script.lines().enumerate() {
        if index == lines {
            runner.timeline_mut::<D2>().unwrap().record(&tape.recording()).unwrap();
        }
        runner.answer(line, io::sink()).unwrap();
    }
    drop(runner);
    tape.text()
}

/// `struck`, from just before the blow at tick 10 or from just after it.
fn struck_from_10(impulse: f32, is_after: bool) -> String {
    let script = struck(impulse);
    let blow = script.lines().position(|line| line.contains("apply_impulse")).unwrap();
    recorded_after(&script, blow + usize::from(is_after))
}

in_both_dimensions! {
    fn a_recording_begun_at_any_moment_ends_as_the_timeline_does<D>() {
        let mut dice = seeded(7);
        let (mut restarts, mut futures) = (0, 0);
        for round in 0..24 {
            let mut below = |bound: u64| dice.next_u64() % bound;
            let (file, tape) = (NamedTempFile::new().unwrap(), Tape::default());
            let recording = [Recording::new(file.path()), tape.recording()][round % 2].clone();
            let mut world = rainy::<D>(3600);
            let (begin_at, mut began) = (round as u64 / 2, 0);
            let mut saved = world.save();
            for turn in 0..24 {
                if turn == begin_at {
                    world.record(&recording).unwrap();
                    began = world.tick();
                    futures += u32::from(began < *world.history().end());
                }
                let target = below(world.history().end() + 1);
                match below(10) {
                    0 => world.spawn(1000 + turn, ball(turn as f32, 9.0)).unwrap(),
                    1 => world.input(3.0).unwrap(),
                    2 => {
                        let body = ball(-(turn as f32), 9.0);
                        let spawn = Command::Spawn { entity: 2000 + turn, body };
                        world.schedule(world.tick() + 2, spawn).unwrap();
                    }
                    3 => world.rewind(target).unwrap(),
                    4 | 5 => world.seek(target).unwrap(),
                    6 => saved = world.save(),
                    // One of a dropped branch is refused while a recording is under way.
                    7 if turn >= begin_at => drop(world.restore(&saved)),
                    _ => drop(advance(&mut world, 1 + below(6))),
                }
            }
            // A command drops any future, so that the file ends here.
            world.teleport(2, xy::<D>(4.0, 5.0)).unwrap();
            advance(&mut world, 2);
            world.stop_recording().unwrap();
            let replay = fs::read_to_string(file.path()).unwrap() + &tape.text();
            let (first, tick, digest) = played::<D>(&replay);
            assert_eq!((tick, digest), (world.tick(), Session::digest(&world)), "round {round}");
            assert!(first <= began, "round {round}");
            restarts += u32::from(first < began);
            assert_eq!(record(&replay, false), replay, "round {round}");
        }
        assert!(restarts > 2 && futures > 0, "{restarts} restarts, {futures} futures");
    }

    fn a_recording_begun_after_a_seek_has_the_future_and_can_be_cut_in_it<D>() {
        let (file, mut world) = (NamedTempFile::new().unwrap(), rainy::<D>(100));
        let ends = || played::<D>(&fs::read_to_string(file.path()).unwrap());
        for _ in 0..3 {
            advance(&mut world, 10);
            world.input(2.0).unwrap();
        }
        let end = Session::digest(&world);
        world.seek(5).unwrap();
        world.record(&Recording::new(file.path())).unwrap();
        assert_eq!(ends(), (5, 30, end));
        world.rewind(15).unwrap();
        assert_eq!(ends(), (5, 15, Session::digest(&world)));
        world.seek(2).unwrap();
        assert_eq!(ends().1, 15);
        world.spawn(9, ball(0.0, 9.0)).unwrap();
        assert_eq!(ends(), (2, 2, Session::digest(&world)));
    }

    fn the_last_seconds_are_what_a_recording_has_and_change_nothing<D>() {
        let [mut world, mut twin] = [(); 2].map(|()| rainy::<D>(150));
        let tape = Tape::default();
        for timeline in [&mut world, &mut twin] {
            for _ in 0..4 {
                timeline.input(2.0).unwrap();
                timeline.schedule(timeline.tick() + 30, Command::Remove { entity: 3 }).unwrap();
                advance(timeline, 50);
            }
        }
        twin.record(&tape.recording()).unwrap();
        for timeline in [&mut world, &mut twin] {
            timeline.input(4.0).unwrap();
            timeline.schedule(210, Command::Remove { entity: 2 }).unwrap();
            advance(timeline, 30);
            timeline.input(5.0).unwrap();
        }
        twin.stop_recording().unwrap();

        let before = (world.stats(), world.history(), world.digest());
        assert_eq!(last(&world, 0.5), tape.text());
        let end = Session::digest(&world);
        for (seconds, first) in [(0.0, 230), (0.1, 224), (2.0, 110), (f32::INFINITY, 80)] {
            assert_eq!(played::<D>(&last(&world, seconds)), (first, 230, end));
        }
        assert_eq!((world.stats(), world.history(), world.digest()), before);
        assert_eq!(advance(&mut world, 20), advance(&mut twin, 20));

        world.seek(200).unwrap();
        assert_eq!(played::<D>(&last(&world, 1.0)), (140, 200, Session::digest(&world)));
        assert_eq!(world.write_last(1.0, &Recording::to_stream(io::sink())).unwrap(), 140..=200);
    }
}

#[test]
fn a_refused_call_leaves_the_old_file() {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, "old").unwrap();
    let recording = Recording::new(file.path());
    for (history, seconds, cause) in [
        (9, -1.0, "seconds is -1"),
        (9, f32::NAN, "seconds is NaN"),
        (0, 1.0, "history_ticks is 0"),
    ] {
        let error = rainy::<D2>(history).write_last(seconds, &recording).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let mut world = rainy::<D2>(9);
    world.record(&Recording::to_stream(io::sink())).unwrap();
    assert!(world.record(&recording).unwrap_err().to_string().contains("already under way"));
    assert_eq!(fs::read(file).unwrap(), b"old");
}

#[test]
fn a_stream_gets_a_tick_once_no_rollback_can_reach_it() {
    for (history, delay) in [(4, None), (100, Some(4))] {
        let (tape, mut world) = (Tape::default(), rainy::<D2>(history));
        let recording = tape.recording();
        world.record(&delay.map_or(recording.clone(), |ticks| recording.delay(ticks))).unwrap();
        advance(&mut world, 10);
        for tick in 10..20 {
            world.flush_recording().unwrap();
            assert_eq!(verify(&tape.text()).0, Ok(tick - 4));
            world.rewind(tick - 4).unwrap();
            world.input(2.0).unwrap();
            advance(&mut world, 5);
        }
        world.stop_recording().unwrap();
        assert_eq!(played::<D2>(&tape.text()), (0, 20, Session::digest(&world)));
    }
}

#[test]
fn a_stream_that_fails_or_is_outrun_stops_the_recording_alone() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::Error::other("no room"))
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let tape = Tape::default();
    for (recording, cause) in [(Recording::to_stream(Full), "no room"), (tape.recording(), "delay")]
    {
        let mut world = rainy::<D2>(100);
        world.record(&recording.delay(2)).unwrap();
        advance(&mut world, 10);
        world.rewind(7).unwrap();
        advance(&mut world, 10);
        let error = world.stop_recording().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(verify(&tape.text()).0, Ok(8));
}

#[test]
fn only_a_file_with_a_snapshot_is_of_format_2() {
    let (whole, late) = (record(&struck(1.0), false), struck_from_10(1.0, false));
    let setup = struck(1.0).lines().position(|line| line.contains("spawn")).unwrap();
    assert_eq!(recorded_after(&struck(1.0), setup), whole);
    assert!(whole.starts_with(r#"{"boxlock":1,"#) && !whole.contains("snapshot"));
    assert!(late.starts_with(r#"{"boxlock":2,"#));
    assert!(whole.ends_with(late.split_once('\n').unwrap().1));
    assert_eq!(verify(&with_wrong_digest(&late, 3)).0.unwrap_err().tick, 13);
}

#[test]
fn a_header_that_is_not_its_snapshots_is_refused_by_name() {
    let header = parse(&struck_from_10(1.0, false)).remove(0);
    let text = header["snapshot"].as_str().unwrap();
    let cases: [(&str, Value, &str); 7] = [
        ("/boxlock", json!(1), "format 2 with one"),
        ("/config/sub_steps", json!(8), "config.sub_steps: is 8, but the snapshot has 4"),
        ("/config/hit_speed", json!(0.1), "config.hit_speed: is 0.1, but the snapshot has 1.0"),
        ("/simulation_version", json!(1), "simulation_version: is 1, but the snapshot has"),
        ("/snapshot", json!("not base64"), "snapshot: is not base64"),
        ("/snapshot", json!(text[..200]), "is cut short"),
        ("/snapshot", json!(""), "is empty"),
    ];
    for (key, value, cause) in cases {
        let mut header = header.clone();
        *header.pointer_mut(key).unwrap() = value;
        let answer = answers(header.to_string()).remove(0);
        assert!(answer["error"]["message"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn a_script_may_go_back_as_far_as_its_headers_snapshot() {
    let late = struck_from_10(1.0, false);
    let header = json!({"boxlock": 2, "dimension": 2, "snapshot": parse(&late)[0]["snapshot"]});
    let detour = "{\"step\":{\"ticks\":9}}\n{\"rewind\":{\"tick\":10}}";
    let script = format!("{header}\n{detour}\n{}", late.split_once('\n').unwrap().1);
    let found = diff(&script, &struck(1.0));
    assert_eq!((found.first, found.tick, found.difference), (10, 30, None));
}

#[test]
fn diff_compares_the_ticks_that_both_files_hold() {
    for is_after in [false, true] {
        let late = struck_from_10(1.0, is_after);
        for found in [diff(&late, &struck(1.0)), diff(&struck(1.0), &late)] {
            assert_eq!((found.first, found.tick), (10, 30));
            assert_eq!((found.difference, found.command), (None, None));
        }
    }
    let found = diff(&struck_from_10(1.0, false), &struck(2.0));
    assert_eq!((found.difference.unwrap().tick, found.command.unwrap().tick), (11, 10));
    let found = diff(&struck_from_10(1.0, true), &struck_from_10(2.0, true)).difference.unwrap();
    assert_eq!((found.tick, found.field), (10, "linear_velocity"));

    let short = struck(1.0) + r#"{"rewind":{"tick":9}}"#;
    let found = diff(&short, &struck_from_10(1.0, false)).difference.unwrap();
    assert_eq!(found.to_string(), "tick 10: start is 0 against 10");
}
