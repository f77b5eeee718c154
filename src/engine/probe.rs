//! Runs the probes of native/probes, which call the raw engines.

use std::ffi::{c_char, c_int};

use super::layout::text;
use super::world::lock_worlds;
use super::{FloatMode, table};
use crate::model::limits::MAX_SESSIONS;
use crate::model::{Error, Result};

pub(crate) enum Reading {
    Number(f32),
    Flag(bool),
    Digest(u64),
}

/// A law, and what its probe measured.
pub(crate) struct Finding {
    pub(crate) name: String,
    pub(crate) statement: String,
    /// Empty if there is none.
    pub(crate) workaround: String,
    pub(crate) readings: Vec<(String, Reading)>,
}

// These two and the constants are those of native/probes/finding.h.
#[repr(C)]
#[derive(Default)]
struct RawReading {
    name: *const c_char,
    bits: u64,
    number: f32,
    kind: u32,
}

#[repr(C)]
#[derive(Default)]
struct RawFinding {
    texts: [*const c_char; 3],
    count: u32,
    readings: [RawReading; 12],
}

const NUMBER: u32 = 0;
const FLAG: u32 = 1;
const FOUND: c_int = 0;
const NO_MORE_LAWS: c_int = 1;

/// A C function of the build that [`Simd::Auto`](crate::Simd::Auto) runs in a dimension.
macro_rules! in_use {
    ($dimension:expr, $planar:literal, $spatial:literal, fn($($parameter:ty),*) $(-> $result:ty)?) => {{
        type Function = unsafe extern "C" fn($($parameter),*) $(-> $result)?;
        macro_rules! function {
            ($build:literal, $name:literal) => {{
                unsafe extern "C" {
                    #[link_name = concat!("boxlock_", $build, "_", $name)]
                    fn function($(_: $parameter),*) $(-> $result)?;
                }
                Ok(function as Function)
            }};
        }
        match ($dimension, table::runs_avx2()) {
            #[cfg(all(boxlock_2d, boxlock_avx2))]
            (2, true) => function!("d2_avx2", $planar),
            #[cfg(all(boxlock_3d, boxlock_avx2))]
            (3, true) => function!("d3_avx2", $spatial),
            #[cfg(boxlock_2d)]
            (2, _) => function!("d2_baseline", $planar),
            #[cfg(boxlock_3d)]
            (3, _) => function!("d3_baseline", $spatial),
            _ => Err(table::left_out()),
        }
    }};
}

/// Measures an engine's law, or gives `None` past its last.
pub(crate) fn run(dimension: u8, index: u32) -> Result<Option<Finding>> {
    let probe = in_use!(dimension, "bl_probe", "bl_probe", fn(u32, *mut RawFinding) -> c_int)?;
    let mut raw = RawFinding::default();
    let (_mode, _worlds) = (FloatMode::enter(), lock_worlds());
    // SAFETY: the lock is held, the processor can run this build, and `raw` outlives the call.
    match unsafe { probe(index, &raw mut raw) } {
        FOUND => {}
        NO_MORE_LAWS => return Ok(None),
        _ => return Err(Error::Limit { what: "sessions", limit: MAX_SESSIONS as u64 }),
    }

    // SAFETY: a finding's texts, and the names of its first `count` readings, are C literals.
    let owned = |literal| unsafe { text(literal) }.to_owned();
    let [name, statement, workaround] = raw.texts.map(owned);
    let readings = raw.readings.iter().take(raw.count as usize).map(|reading| {
        let value = match reading.kind {
            NUMBER => Reading::Number(reading.number),
            FLAG => Reading::Flag(reading.bits != 0),
            _ => Reading::Digest(reading.bits),
        };
        (owned(reading.name), value)
    });
    Ok(Some(Finding { name, statement, workaround, readings: readings.collect() }))
}

/// Spoils both engines for the rest of the process, which must have no other thread that uses them.
#[cfg(test)]
pub(crate) fn set_length_unit(units_per_metre: f32) {
    for dimension in [2_u8, 3] {
        let set =
            in_use!(dimension, "b2SetLengthUnitsPerMeter", "b3SetLengthUnitsPerMeter", fn(f32));
        // SAFETY: it stores one global, which nothing is reading.
        unsafe { set.unwrap()(units_per_metre) }
    }
}
