//! Snapshots as bytes.

use std::ffi::c_void;

use super::history::boxlock_snapshot;
use super::identity::check_host;
use super::prelude::*;
use crate::capi::convert::Flags;
use crate::portable::Options;
use crate::script::Runner;
use crate::script::saved::Loader;
use crate::{Checkpoint, D2, D3, Dimension, Timeline};

/// Reads the definitions, poses and velocities alone, which a library with other engines can too.
/// The world is then close to the one that was saved, but does not have the same bits.
pub const BOXLOCK_READ_SCENE_ONLY: u32 = 0x1;

/// A copy, which is cheap, so that no call holds two handles at once.
fn checkpoint<D: Dimension>(snapshot: In<boxlock_snapshot>) -> Outcome<Option<Checkpoint<D>>> {
    Ok(snapshot.handle()?.read()?.saved.downcast_ref().cloned())
}

/// Evaluates `$body` with `$checkpoint` as the snapshot's, in its own dimension.
macro_rules! with_checkpoint {
    ($snapshot:expr, |$checkpoint:ident| $body:expr) => {
        // Another thread may save over it between the two looks.
        loop {
            if let Some($checkpoint) = checkpoint::<D2>($snapshot)? {
                break $body;
            } else if let Some($checkpoint) = checkpoint::<D3>($snapshot)? {
                break $body;
            }
        }
    };
}

/// Writes a snapshot as bytes that give the same world on any machine. With a capacity of 0 it gives
/// the size alone, at the cost of a whole write. `base` may be NULL. With one, the bytes hold only
/// what differs from it, and the reader needs the same base.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_snapshot_write(
    snapshot: In<boxlock_snapshot>,
    base: In<boxlock_snapshot>,
    bytes: Out<c_void>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::of_bytes(bytes, capacity, count) };
    call(|| buffer.fill(with_checkpoint!(snapshot, |saved| write(&saved, base))?))
}

fn write<D: Dimension>(saved: &Checkpoint<D>, base: In<boxlock_snapshot>) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    if base.address().is_null() {
        saved.write_to(&mut bytes)?;
    } else {
        let other = || Failure::invalid("base: is of a session in the other dimension");
        let base = checkpoint::<D>(base)?.ok_or_else(other)?;
        saved.write_with(&mut bytes, Options::default().base(base.snapshot()))?;
    }
    Ok(bytes)
}

/// Makes a snapshot from `size` bytes, for `boxlock_restore` or `boxlock_create_from_snapshot`. Any
/// bytes are safe to read. `base` may be NULL unless they were written against one. Bytes that would
/// unpack to more than `max_bytes` give `BOXLOCK_LIMIT` first; 0 stands for 2,000,000,000, or 128 MB
/// where pointers have 32 bits. `flags` are `BOXLOCK_READ_*`. After a failure `*snapshot` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_snapshot_read(
    bytes: In<c_void>,
    size: u32,
    base: In<boxlock_snapshot>,
    max_bytes: u32,
    flags: u32,
    snapshot: Out<*mut boxlock_snapshot>,
) -> boxlock_status {
    let read = || {
        let flags = Flags::up_to("flags", flags, BOXLOCK_READ_SCENE_ONLY)?;
        let base = (!base.address().is_null()).then(|| base.handle()?.read()).transpose()?;
        let loader = Loader {
            base: base.as_ref().map(|base| &base.saved),
            max_bytes: (max_bytes > 0).then_some(max_bytes as usize),
            scene_only: flags.has(BOXLOCK_READ_SCENE_ONLY),
        };
        // SAFETY: the size came with the pointer.
        Ok(boxlock_snapshot { saved: loader.read(unsafe { bytes.bytes("bytes", size) }?)? })
    };
    call(|| snapshot.create(read))
}

/// As `boxlock_create`, with the dimension, settings, simulation version and world of a snapshot.
/// `workers` is the number of solver threads, counting the caller's.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_create_from_snapshot(
    host: In<boxlock_host>,
    snapshot: In<boxlock_snapshot>,
    workers: u32,
    session: Out<*mut boxlock_session>,
) -> boxlock_status {
    let make = || {
        check_host(host)?;
        with_checkpoint!(snapshot, |saved| resume(&saved, workers))
    };
    call(|| session.create(make))
}

fn resume<D: Dimension>(saved: &Checkpoint<D>, workers: u32) -> Outcome<boxlock_session> {
    let mut timeline = Timeline::new(saved.snapshot().config().workers(workers))?;
    timeline.restore(saved)?;
    Ok(Runner::from(timeline).into())
}
