//! The engines' laws, measured in this very library.

use std::ffi::c_void;

use super::prelude::*;
use crate::parity::{Record, Values, Verdict};

/// Measures the engines' laws in this library, as `boxlock parity` does, and compares them with the
/// `size` bytes of a record, or with the pinned engines' if `record` is NULL. `*hold` and `*differ`
/// count the laws, and both pointers may be NULL. If any law differs the status is
/// `BOXLOCK_MISMATCH`, and the thread's message has a line for each, with both sets of values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_parity_check(
    record: In<c_void>,
    size: u32,
    hold: Out<u32>,
    differ: Out<u32>,
) -> boxlock_status {
    hold.offer(0);
    differ.offer(0);
    call(|| {
        let recorded = if record.address().is_null() && size == 0 {
            Record::pinned()
        } else {
            // SAFETY: the size came with the pointer.
            Record::read(unsafe { record.bytes("record", size) }?)
                .map_err(|error| Failure::new(BOXLOCK_SYNTAX, format_args!("record: {error}")))?
        };
        let verdicts = recorded.compare(&Record::measure()?);
        let broken: Vec<_> = verdicts.iter().filter(|law| !law.holds).map(difference).collect();
        hold.offer((verdicts.len() - broken.len()) as u32);
        differ.offer(broken.len() as u32);
        if broken.is_empty() {
            Ok(())
        } else {
            Err(Failure::new(BOXLOCK_MISMATCH, broken.join("\n")))
        }
    })
}

fn difference(Verdict { name, dimension, recorded, measured, .. }: &Verdict) -> String {
    let list = |values: &Values| {
        Vec::from_iter(values.iter().map(|(name, value)| format!("{name}={value}"))).join(" ")
    };
    let [recorded, measured] =
        [recorded, measured].map(|values| values.as_ref().map_or("nothing".into(), list));
    format!("{name} ({dimension}D): recorded {recorded}, measured {measured}")
}

/// Measures the laws, and copies them as the JSON record that `boxlock parity --record` writes and
/// `boxlock_parity_check` reads. Each call measures them again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_parity_write(
    text: Out<c_char>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(text, capacity, count) };
    call(|| buffer.fill_text(&Record::measure()?.to_json()))
}
