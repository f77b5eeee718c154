//! Chooses among the builds of the facade.
//!
//! A table points at all of its engine, so naming one links that engine. The dimension is therefore
//! a type here, and code that is generic in it must never name the other one's table.

use std::sync::{LazyLock, OnceLock};

use super::{layout, sys};
use crate::math::Dimension;
use crate::model::{Error, Result, Simd};

pub(super) type Table = &'static sys::bl_table;

// SAFETY: each returns the address of a constant, and reads nothing.
unsafe extern "C" {
    safe fn boxlock_d2_baseline_bl_api() -> Table;
    safe fn boxlock_d3_baseline_bl_api() -> Table;
    #[cfg(boxlock_avx2)]
    fn boxlock_d2_avx2_bl_api() -> Table;
    #[cfg(boxlock_avx2)]
    fn boxlock_d3_avx2_bl_api() -> Table;
}

pub(super) fn baseline<D: Dimension>() -> Table {
    // With `const`, even an unoptimised build leaves out the other branch.
    if const { D::N == 2 } { boxlock_d2_baseline_bl_api() } else { boxlock_d3_baseline_bl_api() }
}

/// Whether [`Simd::Auto`] runs the AVX2 builds.
pub(super) fn runs_avx2() -> bool {
    static RUNS: LazyLock<bool> = LazyLock::new(|| {
        #[cfg(boxlock_avx2)]
        if std::arch::is_x86_feature_detected!("avx2") {
            return std::env::var_os("BOXLOCK_SIMD").is_none_or(|simd| simd != "baseline");
        }
        false
    });
    *RUNS
}

fn fastest<D: Dimension>() -> Table {
    #[cfg(boxlock_avx2)]
    if runs_avx2() {
        // SAFETY: the processor has AVX2.
        return unsafe {
            if const { D::N == 2 } { boxlock_d2_avx2_bl_api() } else { boxlock_d3_avx2_bl_api() }
        };
    }
    baseline::<D>()
}

/// The table to use, once each build of this dimension that can run has been seen to match Rust.
pub(super) fn select<D: Dimension>(simd: Simd) -> Result<Table> {
    static CHECKED: [OnceLock<Result<(), String>>; 2] = [const { OnceLock::new() }; 2];
    let (baseline, fastest) = (baseline::<D>(), fastest::<D>());
    let checked =
        CHECKED[D::N - 2].get_or_init(|| layout::check(baseline).and(layout::check(fastest)));
    checked.clone().map_err(Error::Layout)?;
    Ok(match simd {
        Simd::Auto => fastest,
        Simd::Baseline => baseline,
    })
}
