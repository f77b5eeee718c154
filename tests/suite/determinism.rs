//! The part of the determinism matrix that needs no other build. `.ci/matrix` runs the rest.

use boxlock::Simd;

use crate::determinism_run::{Way, differences};

fn assert_committed(simd: Simd, workers: u32, rollbacks: bool) {
    let different = differences(Way { simd, workers, rollbacks });
    assert!(different.is_empty(), "other digests in {different:?}: see docs/determinism.md");
}

#[test]
fn a_straight_run_meets_the_committed_digests() {
    assert_committed(Simd::Auto, 1, false);
}

#[test]
fn rollbacks_on_the_baseline_build_meet_them() {
    assert_committed(Simd::Baseline, 1, true);
}

#[test]
fn rollbacks_with_two_workers_meet_them() {
    assert_committed(Simd::Auto, 2, true);
}
