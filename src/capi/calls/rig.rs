//! Building, reading, writing and posing rigs.

use super::prelude::*;
use crate::capi::convert::{Flags, each};
use crate::math::DFrame2;
use crate::rig::{self, Capsule, NamedRig, Rig};
use crate::script::limits::{MAX_ITEMS, MAX_LINE_BYTES};

/// Also reads a rig as editors save it: byte-order marks, any line ends and spacing, `1.0` for `1`.
pub const BOXLOCK_RIG_LENIENT: u32 = 0x1;

/// A tree of bones, each on a revolute joint. It never changes.
pub struct boxlock_rig {
    pub(super) named: NamedRig,
}

impl Held for boxlock_rig {
    const NAME: &'static str = "rig";
    const TAG: [u8; 8] = *b"bl:bones";
}

/// Makes a rig of bones, under a name of one word. Their numbers must be finite, but it need not
/// pass `boxlock_rig_check`. After a failure `*rig` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_rig_create(
    name: In<c_char>,
    bones: In<boxlock_bone>,
    bone_count: u32,
    rig: Out<*mut boxlock_rig>,
) -> boxlock_status {
    let make = || {
        let name = name.utf8("name")?.to_owned();
        // The writer is what knows a name.
        rig::write(&name, &Rig::new())?;
        // SAFETY: the count came with the pointer.
        let bones = unsafe { bones.items("bones", bone_count, MAX_ITEMS) }?;
        let rig = Rig::from_bones(each("bones", bones, boxlock_bone::decode)?)?;
        Ok(boxlock_rig { named: NamedRig { name, rig } })
    };
    call(|| rig.create(make))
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
        let text = unsafe { text.cast::<u8>().array("text", size, MAX_LINE_BYTES) }?;
        Ok(boxlock_rig { named: if lenient { rig::read_lenient(text) } else { rig::read(text) }? })
    };
    call(|| rig.create(read))
}

/// Copies the text of the rig's file, which is its one spelling. The file is without the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_rig_write(
    rig: In<boxlock_rig>,
    text: Out<c_char>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(text, capacity, count) };
    rig.reading(|boxlock_rig { named }| buffer.fill_text(&rig::write(&named.name, &named.rig)?))
}

/// Gives `BOXLOCK_INVALID`, with the first reason, unless the rig can be posed: bone 0 is its one
/// root, every parent comes before its child, no limits are reversed and no axis is zero.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_rig_check(rig: In<boxlock_rig>) -> boxlock_status {
    rig.reading(|rig| rig.named.rig.check().map_err(Failure::invalid))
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

/// The name of the rig.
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
        let values = unsafe { values.array("values", value_count, MAX_ITEMS) }?;
        buffer.fill(rig.bones().iter().zip(rig.frames(&values)?))
    })
}

/// The box around each bone of a planar rig in a pose, where a bone is a capsule of `radius`. In a
/// planar rig every offset has z = 0, and every axis is (0, 0, 1).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_rig_copy_boxes(
    rig: In<boxlock_rig>,
    values: In<f64>,
    value_count: u32,
    radius: f64,
    boxes: Out<boxlock_bone_box>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(boxes, capacity, count) };
    rig.reading(|boxlock_rig { named: NamedRig { rig, .. } }| {
        // SAFETY: the count came with the pointer.
        let values = unsafe { values.array("values", value_count, MAX_ITEMS) }?;
        let mut frames = vec![DFrame2::IDENTITY; rig.len()];
        rig.planar()?.pose(&values, &mut frames)?;
        let segments = rig.bones().iter().zip(&frames).map(|(bone, at)| bone.planar_segment(at));
        buffer.fill(gather(segments.map(|segment| Ok(Capsule::new(segment, radius)?.obb())))?)
    })
}
