//! Chooses among the builds of the facade.
//!
//! A table points at all of its engine, so naming one links that engine. The dimension is therefore
//! a type here, and code that is generic in it must never name the other one's table.

use std::sync::{LazyLock, OnceLock};

use super::{layout, sys};
use crate::math::Dimension;
use crate::model::{Error, Result, Simd, Subject};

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

/// Why a dimension has no table.
pub(super) const LEFT_OUT: &str =
    "is not the one that BOXLOCK_DIMENSION named when boxlock was built";

/// Whether the engine of a dimension is in this build.
pub(super) const fn is_built(dimension: usize) -> bool {
    [cfg!(boxlock_2d), cfg!(boxlock_3d)][dimension - 2]
}

/// Calls the function of `D`, if its engine is built. With `const`, even an unoptimised build
/// leaves out the other branches.
macro_rules! of_dimension {
    ($planar:ident, $spatial:ident) => {
        if const { !is_built(D::N) } {
            None
        } else if const { D::N == 2 } {
            Some($planar())
        } else {
            Some($spatial())
        }
    };
}

pub(super) fn baseline<D: Dimension>() -> Option<Table> {
    of_dimension!(boxlock_d2_baseline_bl_api, boxlock_d3_baseline_bl_api)
}

pub(super) fn left_out() -> Error {
    Error::invalid(Subject::Named("build"), "dimension", LEFT_OUT)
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

fn fastest<D: Dimension>() -> Option<Table> {
    #[cfg(boxlock_avx2)]
    if runs_avx2() {
        // SAFETY: the processor has AVX2.
        return unsafe { of_dimension!(boxlock_d2_avx2_bl_api, boxlock_d3_avx2_bl_api) };
    }
    baseline::<D>()
}

/// The table to use, once each build of this dimension that can run has been seen to match Rust.
pub(super) fn select<D: Dimension>(simd: Simd) -> Result<Table> {
    static CHECKED: [OnceLock<Result<(), String>>; 2] = [const { OnceLock::new() }; 2];
    let (baseline, fastest) = baseline::<D>().zip(fastest::<D>()).ok_or_else(left_out)?;
    let checked =
        CHECKED[D::N - 2].get_or_init(|| layout::check(baseline).and(layout::check(fastest)));
    checked.clone().map_err(Error::Layout)?;
    Ok(match simd {
        Simd::Auto => fastest,
        Simd::Baseline => baseline,
    })
}
