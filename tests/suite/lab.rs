//! The rewind lab: its inputs, its log and its history.

#![cfg(feature = "lab")]

use boxlock::lab::limits::{MAX_INPUTS, MAX_WINDOW};
use boxlock::lab::{Input, Lab, Parked, Preset, Settings};
use boxlock::script::{self, Options, Recording};
use boxlock::*;
use proptest::prelude::*;
use proptest::test_runner::{Config as Cases, RngSeed};

use crate::common::assert_near;

pub(crate) fn lab(preset: Preset) -> Lab {
    Lab::new(Settings::default().preset(preset)).unwrap()
}

/// Steps, and gives the digest after each.
pub(crate) fn run(lab: &mut Lab, ticks: u64) -> Vec<Digest> {
    (0..ticks).map(|_| lab.step().map(|()| lab.digest()).unwrap()).collect()
}

pub(crate) fn body(lab: &Lab, slot: usize) -> BodyState<D2> {
    lab.slot_state(slot).unwrap().body
}

pub(crate) fn fling(slot: usize, x: f32, y: f32) -> Input {
    Input::Fling { slot, impulse: Vec2::new(x, y) }
}

fn spawn(x: f32, y: f32) -> Input {
    Input::SpawnBall { position: Vec2::new(x, y) }
}

/// The seesaw's three slots, with nothing moving.
fn weightless() -> Lab {
    Lab::new(Settings::default().preset(Preset::Seesaw).gravity([0.0, 0.0])).unwrap()
}

fn radii(lab: &Lab) -> Vec<f32> {
    (0..lab.slot_count()).filter_map(|slot| lab.slot_state(slot).unwrap().ball_radius).collect()
}

/// The radii that the default seed's first three draws stand for.
fn first_radii() -> [f32; 3] {
    [18_080_699.0, 782_419_750.0, 1_228_725_675.0]
        .map(|draw| 0.25 + 0.15 * (draw / 2_147_483_648.0))
}

#[test]
fn a_fling_changes_momentum_by_its_impulse() {
    let mut lab = weightless();
    lab.give(fling(2, 0.0, 9.0)).unwrap();
    lab.step().unwrap();
    let mass = 4.0 * std::f32::consts::PI * 0.36;
    assert_near(body(&lab, 2).linear_velocity.y, 9.0 / mass, 1e-5);
}

#[test]
fn a_frozen_body_stands_still_and_goes_on_with_its_parked_velocity() {
    let mut lab = lab(Preset::Seesaw);
    run(&mut lab, 30);
    let before = body(&lab, 2);
    lab.give(Input::Freeze { slot: 2 }).unwrap();
    lab.schedule(90, Input::Unfreeze { slot: 2 }).unwrap();
    run(&mut lab, 60);
    let state = lab.slot_state(2).unwrap();
    assert_eq!((state.body.kind, state.body.position), (BodyKind::Static, before.position));
    assert_eq!(state.parked, Some(Parked { linear: before.linear_velocity, angular: 0.0 }));
    lab.step().unwrap();
    assert_near(body(&lab, 2).linear_velocity.y, -31.0 / 6.0, 1e-4);
    assert_eq!(lab.slot_state(2).unwrap().parked, None);
}

#[test]
fn balls_take_the_next_slots_up_to_the_cap_and_clear_frees_them() {
    let mut lab = Lab::new(Settings::default().preset(Preset::Seesaw).body_cap(5)).unwrap();
    for input in [spawn(10.0, 5.0), spawn(12.0, 5.0), spawn(14.0, 5.0), Input::Freeze { slot: 3 }] {
        lab.give(input).unwrap();
    }
    lab.step().unwrap();
    assert_eq!([3, 4].map(|slot| body(&lab, slot).position.x), [10.0, 12.0]);
    assert_eq!(radii(&lab), first_radii()[..2]);
    assert_eq!(lab.world().shape(4, 0).unwrap().geometry, Geometry::ball(first_radii()[1]));
    assert_eq!(lab.skipped()[0].1.to_string(), "too many bodies: the limit is 5");

    lab.give(Input::ClearSpawned).unwrap();
    lab.give(spawn(20.0, 5.0)).unwrap();
    lab.step().unwrap();
    // The refused ball drew nothing, and the new one in slot 3 is not frozen.
    assert_eq!((lab.slot_count(), radii(&lab)), (4, vec![first_radii()[2]]));
    assert_eq!(lab.slot_state(3).unwrap().parked, None);
}

#[test]
fn an_input_that_makes_no_sense_when_due_is_skipped_on_every_replay() {
    let mut lab = weightless();
    let freeze = Input::Freeze { slot: 0 };
    for input in
        [fling(3, 1.0, 0.0), Input::Unfreeze { slot: 0 }, freeze, freeze, fling(0, 1.0, 0.0)]
    {
        lab.schedule(4, input).unwrap();
    }
    for _ in 0..2 {
        run(&mut lab, 5);
        let reasons: Vec<_> = lab.skipped().iter().map(|(_, error)| error.to_string()).collect();
        let expected =
            ["3 is not in use: the last is 2", "0 is not frozen", "0 is frozen", "0 is frozen"];
        assert_eq!(reasons, expected.map(|reason| format!("lab: slot {reason}")));
        lab.seek(0).unwrap();
        assert!(lab.skipped().is_empty());
    }
}

#[test]
fn the_input_after_a_switch_acts_both_live_and_on_replay() {
    for later in [0, 3] {
        let mut lab = lab(Preset::PyramidStack);
        run(&mut lab, 10);
        lab.give(spawn(0.0, 20.0)).unwrap();
        lab.give(Input::SwitchPreset(Preset::Seesaw)).unwrap();
        run(&mut lab, later);
        lab.give(spawn(10.0, 5.0)).unwrap();
        let live = run(&mut lab, 20);
        // The first ball went with the pyramid, and the generator went on.
        assert_eq!((lab.slot_count(), radii(&lab)), (4, vec![first_radii()[1]]));
        assert_eq!(lab.log(), [(10 + later, spawn(10.0, 5.0))]);

        lab.seek(10 + later).unwrap();
        assert_eq!(run(&mut lab, 20), live);
        assert!(lab.check().unwrap().agrees());
    }
}

#[test]
fn a_switch_starts_an_epoch_that_runs_like_a_new_lab() {
    let (mut switched, mut fresh) = (lab(Preset::ChainBridge), lab(Preset::DominoSpiral));
    switched.schedule(25, Input::SwitchPreset(Preset::Seesaw)).unwrap();
    switched.schedule(25, Input::SwitchPreset(Preset::DominoSpiral)).unwrap();
    run(&mut switched, 125);
    run(&mut fresh, 100);
    assert_eq!(Difference::between(switched.world(), fresh.world()), None);
    assert_eq!((switched.epoch_tick(), switched.history()), (25, 25..=125));
    assert_eq!(
        (switched.settings().preset, switched.telemetry().rebuilds),
        (Preset::DominoSpiral, 2)
    );
    let error = switched.seek(24).unwrap_err();
    assert_eq!(error.to_string(), "tick 24 is outside the history, which holds ticks 25 to 125");
}

#[test]
fn the_ring_gives_each_tick_its_own_digest_even_at_its_largest() {
    for window in [60, MAX_WINDOW] {
        let mut lab = Lab::new(Settings::default().preset(Preset::Seesaw).window(window)).unwrap();
        let digests = [vec![lab.digest()], run(&mut lab, window + 50)].concat();
        assert_eq!(lab.history(), 50..=window + 50);
        for tick in lab.history() {
            assert_eq!(lab.digest_at(tick), Ok(digests[tick as usize]));
        }
        assert!(lab.digest_at(49).is_err() && lab.digest_at(window + 51).is_err());
    }
}

#[test]
fn the_window_stays_where_it_is_when_the_playhead_goes_back() {
    let mut lab = Lab::new(Settings::default().preset(Preset::PendulumChain).window(60)).unwrap();
    let digests = run(&mut lab, 200);
    lab.seek(150).unwrap();
    assert_eq!(lab.history(), 140..=200);
    lab.rewind(145).unwrap();
    assert_eq!((lab.history(), lab.digest_at(140)), (140..=145, Ok(digests[139])));
    assert!(lab.seek(139).is_err());
    assert_eq!((lab.tick(), lab.digest()), (145, digests[144]));
}

#[test]
fn a_second_input_at_one_tick_is_appended_and_later_ones_are_cut() {
    let mut lab = weightless();
    let inputs = [(5, fling(2, 0.0, 1.0)), (9, spawn(9.0, 9.0)), (30, Input::ClearSpawned)];
    for (tick, input) in inputs {
        assert_eq!(lab.schedule(tick, input), Ok(0));
    }
    let old = run(&mut lab, 20);
    let speed = body(&lab, 2).linear_velocity.y;

    lab.seek(2).unwrap();
    assert_eq!(lab.schedule(5, fling(2, 0.0, 1.0)), Ok(2));
    assert_eq!((lab.log(), lab.tick(), lab.history()), (&[inputs[0]; 2][..], 2, 0..=5));
    assert_eq!(run(&mut lab, 18)[..3], old[2..5]);
    assert_eq!((body(&lab, 2).linear_velocity.y, lab.slot_count()), (2.0 * speed, 3));
    assert!(
        lab.schedule(19, Input::ClearSpawned).unwrap_err().to_string().contains("present tick 20")
    );
}

#[test]
fn a_full_log_takes_an_input_whose_cut_makes_room() {
    let mut lab = weightless();
    for tick in 1..=MAX_INPUTS as u64 {
        lab.schedule(tick, Input::ClearSpawned).unwrap();
    }
    assert_eq!(lab.schedule(20_000, Input::ClearSpawned).unwrap_err().code(), "limit");
    assert_eq!(lab.log().len(), MAX_INPUTS);
    assert_eq!(lab.schedule(20_000, Input::SwitchPreset(Preset::Seesaw)), Ok(0));
    assert_eq!(lab.schedule(10, Input::ClearSpawned), Ok(MAX_INPUTS - 9));
}

#[test]
fn ball_radii_cover_their_whole_range() {
    let mut lab = Lab::new(Settings::default().preset(Preset::Seesaw).body_cap(64)).unwrap();
    (0..61).for_each(|ball| _ = lab.give(spawn(ball as f32, 20.0)).unwrap());
    lab.step().unwrap();
    let radii = radii(&lab);
    assert!(radii.len() == 61 && radii.iter().all(|radius| (0.25..=0.4).contains(radius)));
    assert!(
        radii.iter().any(|&radius| radius < 0.265) && radii.iter().any(|&radius| radius > 0.385)
    );
}

#[test]
fn impulses_and_coordinates_each_have_their_own_limit() {
    let mut lab = weightless();
    for input in [fling(2, 10_000.0, -10_000.0), spawn(2048.0, -2048.0)] {
        lab.give(input).unwrap();
    }
    for (input, message) in [
        (fling(2, 0.0, 10_001.0), "impulse.y is 10001.0, must be from -10000.0 to 10000.0"),
        (spawn(-2049.0, 0.0), "position.x is -2049.0, must be from -2048.0 to 2048.0"),
        (spawn(0.0, f32::NAN), "position.y is NaN, must be from -2048.0 to 2048.0"),
        (Input::Freeze { slot: 64 }, "slot is 64, must be from 0 to 63"),
    ] {
        assert_eq!(lab.give(input).unwrap_err().to_string(), format!("lab: {message}"));
    }
    assert_eq!(lab.log().len(), 2);
}

#[test]
fn settings_outside_their_bounds_are_refused() {
    let base = Settings::default();
    for (settings, field) in [
        (base.gravity([0.0, -1001.0]), "gravity.y"),
        (base.gravity([f32::INFINITY, 0.0]), "gravity.x"),
        (base.restitution_scale(f32::NAN), "restitution_scale"),
        (base.restitution_scale(1.01), "restitution_scale"),
        (base.sub_steps(0), "sub_steps"),
        (base.sub_steps(9), "sub_steps"),
        (base.window(59), "window"),
        (base.window(7201), "window"),
        (base.body_cap(0), "body_cap"),
        (base.body_cap(65), "body_cap"),
    ] {
        assert!(
            Lab::new(settings).unwrap_err().to_string().starts_with(&format!("lab: {field} is"))
        );
    }
}

#[test]
fn the_digest_covers_parked_velocities_and_the_generator() {
    let parked = |impulse| {
        let mut lab = weightless();
        lab.give(fling(2, impulse, 0.0)).unwrap();
        lab.give(Input::Freeze { slot: 2 }).unwrap();
        lab.step().unwrap();
        lab
    };
    let seeded = |seed| Lab::new(Settings::default().seed(seed)).unwrap();
    for (a, b) in [(parked(1.0), parked(2.0)), (seeded(1), seeded(2))] {
        assert_eq!(a.world().digest(), b.world().digest());
        assert_ne!(a.digest(), b.digest());
    }
}

#[test]
fn the_playhead_seeks_both_ways_at_a_cost_that_does_not_grow() {
    let mut lab = lab(Preset::PendulumChain);
    lab.schedule(700, spawn(0.0, 9.0)).unwrap();
    let digests = run(&mut lab, 1500);
    for tick in [1, 1499, 350, 701, 1500, 700] {
        lab.seek(tick).unwrap();
        assert_eq!((lab.digest(), lab.history()), (digests[tick as usize - 1], 0..=1500));
        assert!(lab.telemetry().last_seek_steps <= 120);
    }
    assert_eq!((lab.telemetry().rebuilds, lab.check().unwrap().steps), (1, 700));
}

/// It uses up every session of its process, so it runs itself again in a process of its own.
#[test]
fn a_failed_rebuild_leaves_the_lab_as_it_was() {
    const ALONE: &str = "BOXLOCK_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut alone = std::process::Command::new(std::env::current_exe().unwrap());
        alone.args(["--exact", "lab::a_failed_rebuild_leaves_the_lab_as_it_was"]).env(ALONE, "1");
        let report = String::from_utf8(alone.output().unwrap().stdout).unwrap();
        return assert!(report.contains("1 passed"), "{report}");
    }
    let mut lab = lab(Preset::Seesaw);
    let digests = run(&mut lab, 10);
    lab.give(Input::SwitchPreset(Preset::ChainBridge)).unwrap();
    let others: Vec<_> = std::iter::from_fn(|| Session2::new(Config::default()).ok()).collect();
    assert_eq!(lab.step().unwrap_err().code(), "limit");
    assert_eq!((lab.digest(), lab.history(), lab.log().len()), (digests[9], 0..=10, 1));
    drop(others);
    lab.step().unwrap();
    assert_eq!((lab.settings().preset, lab.history()), (Preset::ChainBridge, 10..=11));
}

#[test]
fn pick_finds_the_nearest_slot_and_the_lower_of_equals() {
    let mut lab = weightless();
    for x in [22.0, 20.0] {
        lab.give(spawn(x, 10.0)).unwrap();
    }
    lab.step().unwrap();
    let pick = |x, reach| lab.pick_slot([x, 10.0], reach);
    assert_eq!(
        [pick(21.0, 1.0), pick(20.9, 5.0), pick(21.0, 0.99)],
        [Ok(Some(3)), Ok(Some(4)), Ok(None)]
    );
    assert_eq!([pick(20.0, 0.0), pick(19.0, f32::MAX)], [Ok(Some(4)), Ok(Some(4))]);
    assert!(
        pick(0.0, -1.0).is_err()
            && pick(f32::NAN, 1.0).is_err()
            && pick(0.0, f32::INFINITY).is_err()
    );
    // The floor is at (0, -0.5), and is no slot.
    assert_eq!(lab.pick_slot([0.0, -0.5], 0.5), Ok(None));
}

#[test]
fn a_replay_file_holds_the_surviving_branch_to_its_end() {
    let mut lab = lab(Preset::NewtonsCradle);
    lab.schedule(20, spawn(0.0, 4.0)).unwrap();
    run(&mut lab, 40);
    lab.seek(10).unwrap();
    for (tick, input) in [(10, Input::Freeze { slot: 0 }), (15, Input::Unfreeze { slot: 0 })] {
        lab.schedule(tick, input).unwrap();
    }
    run(&mut lab, 70);
    let digest = lab.world().digest();
    lab.seek(5).unwrap();

    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("lab.jsonl");
    lab.write_replay(&Recording::new(&path)).unwrap();
    let verified =
        script::verify(&std::fs::read(path).unwrap()[..], Options::default(), |_| ()).unwrap();
    assert_eq!((verified.tick, verified.digest), (80, digest));
}

fn input() -> impl Strategy<Value = Input> {
    let slot = || prop_oneof![0..6usize, 0..64usize];
    prop_oneof![
        3 => (slot(), -20f32..20.0, -20f32..20.0).prop_map(|(slot, x, y)| fling(slot, x, y)),
        1 => slot().prop_map(|slot| fling(slot, 10_000.0, 10_000.0)),
        3 => slot().prop_map(|slot| Input::Freeze { slot }),
        3 => slot().prop_map(|slot| Input::Unfreeze { slot }),
        4 => (-4f32..4.0, 0f32..8.0).prop_map(|(x, y)| spawn(x, y)),
        1 => Just(Input::ClearSpawned),
        1 => prop::sample::select(Preset::ALL).prop_map(Input::SwitchPreset),
    ]
}

proptest! {
    #![proptest_config(Cases { cases: 24, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Cases::default() })]

    /// The second lab is given the inputs that survive, by a model of the cut, and never goes back.
    #[test]
    fn any_scrubbing_ends_like_a_run_that_never_went_back(
        preset in prop::sample::select(Preset::ALL),
        moves in prop::collection::vec((input(), 0..4u64, 0..30u64, 0..100u64), 30),
    ) {
        let settings = Settings::default().preset(preset).window(60);
        let (mut lab, mut inputs) = (Lab::new(settings).unwrap(), Vec::new());
        for (input, delay, ticks, percent) in moves {
            let at = lab.tick() + delay * delay;
            lab.schedule(at, input).unwrap();
            inputs.retain(|&(tick, _)| tick <= at);
            inputs.push((at, input));
            run(&mut lab, ticks);
            let (first, last) = lab.history().into_inner();
            lab.seek(last - (last - first) * percent * percent / 10_000).unwrap();
        }
        // A switch has taken effect only once the step from its tick is done.
        lab.step().unwrap();
        prop_assert!(lab.check().unwrap().agrees());

        let mut straight = Lab::new(settings).unwrap();
        inputs.into_iter().for_each(|(tick, input)| _ = straight.schedule(tick, input).unwrap());
        prop_assert_eq!(run(&mut straight, lab.tick()).pop(), Some(lab.digest()));
    }
}
