//! A brief, seeded share of what the fuzz target `session` does at length.

use crate::arbitrary::{self, Dice, Reached, WORD};

const SHARED: &str = "spawn remove teleport set_velocity set_target configure set_mass reset_mass \
    apply_force apply_impulse apply_torque apply_angular_impulse apply_wind add_shape remove_shape \
    replace_shape configure_shape create_joint configure_joint remove_joint move_character \
    set_gravity explode set_field remove_field \
    ball box capsule hull distance revolute prismatic weld wheel motor filter \
    raycast sweep cast_shape overlap_aabb overlap_point overlap_capsule overlap_shape pairwise \
    touch";

fn runs_keep_every_promise(dimension: u8, own: &str) {
    let errors = ["invalid", "duplicate_entity", "unknown_entity", "unknown_joint", "unstable"];
    let names = SHARED.split_whitespace().chain(own.split_whitespace()).map(str::to_owned);
    let expected: Reached = names.chain(errors.map(|code| format!("error {code}"))).collect();
    let mut reached = Reached::new();
    for seed in 0..400 {
        if seed >= 40 && expected.is_subset(&reached) {
            break;
        }
        let mut dice = Dice::new(seed);
        let mut words: Vec<[u8; WORD]> = (0..200).map(|_| dice.bits().to_le_bytes()).collect();
        words[0][0] = dimension;
        // Shown only if the test fails.
        println!("seed {seed}");
        arbitrary::run(words.as_flattened(), &mut reached);
    }
    let missed: Vec<_> = expected.difference(&reached).collect();
    assert!(missed.is_empty(), "no run reached {missed:?}");
}

#[test]
fn arbitrary_runs_keep_every_promise_in_2d() {
    runs_keep_every_promise(2, "segment chain");
}

#[test]
fn arbitrary_runs_keep_every_promise_in_3d() {
    runs_keep_every_promise(3, "cylinder mesh height_field compound spherical parallel");
}
