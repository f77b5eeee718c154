//! Reading and posing rigs.

use super::prelude::*;
use crate::capi::convert::Flags;
use crate::rig::{self, NamedRig};
use crate::script::limits::{MAX_ITEMS, MAX_LINE_BYTES};

/// Also reads a rig as editors save it: byte-order marks, any line ends and spacing, `1.0` for `1`.
pub const BOXLOCK_RIG_LENIENT: u32 = 0x1;

/// A tree of bones, each on a revolute joint. It never changes.
pub struct boxlock_rig {
    named: NamedRig,
}

impl Held for boxlock_rig {
    const NAME: &'static str = "rig";
    const TAG: [u8; 8] = *b"bl:bones";
}

/// Reads the `size` bytes of a rig file, which need no NUL. `flags` are `BOXLOCK_RIG_*`. After a
/// failure `*rig` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_rig_read(
    text: In<c_char>,
    size: u32,
    flags: u32,
    rig: Out<*mut boxlock_rig>,
) -> boxlock_status {
    let read = || {
        let lenient = Flags::up_to("flags", flags, BOXLOCK_RIG_LENIENT)?.has(BOXLOCK_RIG_LENIENT);
        // SAFETY: the size came with the pointer, and a `char` is a byte.
        let text =
            gather(unsafe { text.cast::<u8>().items("text", size, MAX_LINE_BYTES) }?.map(Ok))?;
        Ok(boxlock_rig { named: if lenient { rig::read_lenient(text) } else { rig::read(text) }? })
    };
    call(|| rig.create(read))
}

/// Frees a rig. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_rig_destroy(rig: Out<boxlock_rig>) {
    // SAFETY: the header says that this call overlaps and precedes no other on the handle.
    unsafe { rig.destroy() }
}

/// As `boxlock_last_error`, for a rig.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_rig_last_error(
    rig: In<boxlock_rig>,
    text: Out<c_char>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    rig.last_error(unsafe { Buffer::new(text, capacity, count) })
}

/// The name that the file gave the rig.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_rig_copy_name(
    rig: In<boxlock_rig>,
    text: Out<c_char>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(text, capacity, count) };
    rig.reading(|rig| buffer.fill_text(&rig.named.name))
}

/// The bones, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_rig_copy_bones(
    rig: In<boxlock_rig>,
    bones: Out<boxlock_bone>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(bones, capacity, count) };
    rig.reading(|rig| buffer.fill(rig.named.rig.bones()))
}

/// Where every bone lies, with the same bits on every machine. `values[i]` is the joint value of
/// bone `i`, in turns. A missing value is 0, and none is clamped to its limits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_rig_pose(
    rig: In<boxlock_rig>,
    values: In<f64>,
    value_count: u32,
    poses: Out<boxlock_bone_pose>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(poses, capacity, count) };
    rig.reading(|boxlock_rig { named: NamedRig { rig, .. } }| {
        // SAFETY: the count came with the pointer.
        let values = gather(unsafe { values.items("values", value_count, MAX_ITEMS) }?.map(Ok))?;
        buffer.fill(rig.bones().iter().zip(rig.frames(&values)?))
    })
}
