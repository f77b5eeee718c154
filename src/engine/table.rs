//! Chooses among the builds of the facade, and guards the float mode that they run in.

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[path = "libc.rs"]
mod libc;

use std::marker::PhantomData;
use std::sync::{LazyLock, OnceLock};

use super::{layout, sys};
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

pub(super) fn baseline(dimension: usize) -> Table {
    if dimension == 2 { boxlock_d2_baseline_bl_api() } else { boxlock_d3_baseline_bl_api() }
}

/// The build that [`Simd::Auto`] runs, when that is not the baseline.
pub(super) fn tuned(dimension: usize) -> Option<Table> {
    static ALLOWED: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("BOXLOCK_SIMD").is_none_or(|simd| simd != "baseline"));
    #[cfg(boxlock_avx2)]
    if *ALLOWED && std::arch::is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return Some(unsafe {
            if dimension == 2 { boxlock_d2_avx2_bl_api() } else { boxlock_d3_avx2_bl_api() }
        });
    }
    let _ = (dimension, &ALLOWED);
    None
}

/// The table to use, once every build that this process can run has been seen to match Rust.
pub(super) fn select(dimension: usize, simd: Simd) -> Result<Table> {
    static CHECKED: OnceLock<Result<(), String>> = OnceLock::new();
    let checked = CHECKED.get_or_init(|| {
        let builds = [2, 3].into_iter().flat_map(|n| [Some(baseline(n)), tuned(n)]);
        builds.flatten().try_for_each(layout::check)
    });
    checked.clone().map_err(Error::Layout)?;
    Ok(match simd {
        Simd::Auto => tuned(dimension).unwrap_or_else(|| baseline(dimension)),
        Simd::Baseline => baseline(dimension),
    })
}

/// Keeps this thread in the default rounding and denormal modes, and gives the host's back when
/// dropped. Game hosts often flush denormals to zero, which changes the simulation.
pub(crate) struct FloatMode {
    saved: u64,
    same_thread: PhantomData<*const ()>,
}

impl FloatMode {
    #[inline]
    pub(crate) fn enter() -> Self {
        // SAFETY: it sets the mode that Rust assumes in any case.
        Self { saved: unsafe { call!(baseline(2), float_enter()) }, same_thread: PhantomData }
    }
}

impl Drop for FloatMode {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: it returns this thread to the mode that the host had chosen.
        unsafe { call!(baseline(2), float_leave(self.saved)) }
    }
}
