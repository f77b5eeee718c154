//! A brief, seeded share of what the fuzz targets `session` and `portable` do at length.
//!
//! These are compiled into the library's own tests, where every restore is checked against
//! upstream's serializers.

use crate::arbitrary::{self, Dice, Reached, WORD};

const SHARED: &str = "spawn remove teleport set_velocity set_target configure set_mass reset_mass \
    apply_force apply_impulse apply_torque apply_angular_impulse apply_wind add_shape remove_shape \
    replace_shape configure_shape create_joint configure_joint remove_joint move_character \
    set_gravity explode set_field remove_field \
    ball box capsule hull distance revolute prismatic weld wheel motor filter \
    raycast sweep cast_shape overlap_aabb overlap_point overlap_capsule overlap_shape pairwise \
    character_fits touch file";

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
    runs_keep_every_promise(
        3,
        "cylinder mesh height_field compound spherical parallel set_vehicle drive remove_vehicle",
    );
}

#[test]
fn a_forged_file_is_refused_or_is_a_world_that_works() {
    for dimension in [2, 3] {
        let mut reached = Reached::new();
        for seed in 0..600 {
            let mut dice = Dice::new(seed);
            let mut words = [(); 3].map(|()| dice.bits().to_le_bytes());
            (words[0][0], words[0][1]) = (dimension, seed as u8 % 6);
            println!("{dimension}D, seed {seed}");
            arbitrary::forge(words[..2 + seed as usize % 2].as_flattened(), &mut reached);
        }
        assert!(reached.contains("accepted") && reached.contains("error invalid"), "{reached:?}");
    }
}
