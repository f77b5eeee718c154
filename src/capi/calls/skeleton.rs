//! A rig as the bodies of a session: a ragdoll, or hit boxes that follow a pose.

use std::any::Any;

use super::prelude::*;
use super::rig::boxlock_rig;
use crate::capi::convert::each;
use crate::ragdoll::Skeleton;
use crate::script::limits::MAX_ITEMS;
use crate::{Dimension, Pose};

/// A rig with a body for each bone, and the ids that they have. It never changes, so a rollback has
/// nothing of it to restore. Each call that changes a session is a `boxlock_apply_all` of ordinary
/// commands. A `placement` is where the root is, and NULL is the origin. `values` are as
/// `boxlock_rig_pose` takes them.
pub struct boxlock_skeleton {
    /// A `Skeleton` of the dimension that it was made for.
    typed: Box<dyn Any + Send + Sync>,
}

impl Held for boxlock_skeleton {
    const NAME: &'static str = "skeleton";
    const TAG: [u8; 8] = *b"bl:limbs";
}

impl boxlock_skeleton {
    fn typed<D: Dimension>(&self) -> Outcome<&Skeleton<D>> {
        let other = || Failure::invalid("skeleton: is for sessions of the other dimension");
        self.typed.downcast_ref().ok_or_else(other)
    }
}

/// Carries out the commands that `$commands` has the skeleton write.
macro_rules! apply {
    ($session:ident, $skeleton:ident, |$world:ident| $commands:expr) => {
        change!($session, |$world| {
            let held = $skeleton.handle()?.read()?;
            let $skeleton = held.typed::<D>()?;
            let commands = $commands;
            Ok($world.apply_all(commands)?)
        })
    };
}

/// The same for a method that takes a pose of the rig.
macro_rules! apply_pose {
    ($session:ident, $skeleton:ident.$method:ident($root:ident, $values:ident, $count:ident)) => {
        apply!($session, $skeleton, |world| {
            // SAFETY: the count came with the pointer.
            let values = unsafe { $values.array("values", $count, MAX_ITEMS) }?;
            $skeleton.$method(placed($root)?, &values)?
        })
    };
}

fn placed<D: Dimension>(placement: In<boxlock_pose>) -> Outcome<Pose<D>> {
    placement.optional().unwrap_or_default().decode().map_err(|failure| failure.after("placement."))
}

/// Makes a skeleton, which keeps its own copy of the rig. After a failure `*skeleton` is NULL, and
/// the message is the thread's.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_skeleton_create(
    rig: In<boxlock_rig>,
    options: In<boxlock_skeleton_options>,
    skeleton: Out<*mut boxlock_skeleton>,
) -> boxlock_status {
    let make = || {
        let (rig, options) = (rig.handle()?.read()?.named.rig.clone(), options.read("options")?);
        in_dimension!(
            options.dimension,
            Ok(boxlock_skeleton { typed: Box::new(options.decode::<D>(rig)?) })
        )
    };
    call(|| skeleton.create(make))
}

/// Frees a skeleton, and leaves its bodies where they are. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_skeleton_destroy(skeleton: Out<boxlock_skeleton>) {
    // SAFETY: the header says that this call overlaps and precedes no other on the handle.
    unsafe { skeleton.destroy() }
}

/// Creates a ragdoll in a pose: a dynamic body for each bone, and a joint for each but the root.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_spawn_ragdoll(
    session: Out<boxlock_session>,
    skeleton: In<boxlock_skeleton>,
    placement: In<boxlock_pose>,
    values: In<f64>,
    value_count: u32,
) -> boxlock_status {
    apply_pose!(session, skeleton.spawn_ragdoll(placement, values, value_count))
}

/// Creates hit boxes in a pose: a kinematic body for each bone, and no joints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_spawn_hit_boxes(
    session: Out<boxlock_session>,
    skeleton: In<boxlock_skeleton>,
    placement: In<boxlock_pose>,
    values: In<f64>,
    value_count: u32,
) -> boxlock_status {
    apply_pose!(session, skeleton.spawn_hit_boxes(placement, values, value_count))
}

/// Moves hit boxes to a pose during the next step, pushing what they meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_set_skeleton_target(
    session: Out<boxlock_session>,
    skeleton: In<boxlock_skeleton>,
    placement: In<boxlock_pose>,
    values: In<f64>,
    value_count: u32,
) -> boxlock_status {
    apply_pose!(session, skeleton.follow(placement, values, value_count))
}

/// Puts hit boxes or a ragdoll in a pose at once, keeping their velocities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_teleport_skeleton(
    session: Out<boxlock_session>,
    skeleton: In<boxlock_skeleton>,
    placement: In<boxlock_pose>,
    values: In<f64>,
    value_count: u32,
) -> boxlock_status {
    apply_pose!(session, skeleton.teleport(placement, values, value_count))
}

/// Turns hit boxes into a ragdoll, which goes on moving as they were.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_release_skeleton(
    session: Out<boxlock_session>,
    skeleton: In<boxlock_skeleton>,
) -> boxlock_status {
    apply!(session, skeleton, |world| skeleton.release())
}

/// Joins a ragdoll's root to another body by the root's own joint. `placement` is in that body's
/// frame.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_mount_skeleton(
    session: Out<boxlock_session>,
    skeleton: In<boxlock_skeleton>,
    entity: u64,
    placement: In<boxlock_pose>,
) -> boxlock_status {
    apply!(session, skeleton, |world| vec![skeleton.mount(entity, placed(placement)?)?])
}

/// Drives a ragdoll's joints toward a pose, or to the limit nearest to it. There is one drive for
/// all of the bones, or one for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_drive_skeleton(
    session: Out<boxlock_session>,
    skeleton: In<boxlock_skeleton>,
    values: In<f64>,
    value_count: u32,
    drives: In<boxlock_joint_drive>,
    drive_count: u32,
) -> boxlock_status {
    apply!(session, skeleton, |world| {
        let bones = skeleton.rig().len();
        if ![1, bones].contains(&(drive_count as usize)) {
            let message = format_args!("drive_count is {drive_count}, must be 1 or {bones}");
            return Err(Failure::invalid(message));
        }
        // SAFETY: the count came with the pointer.
        let values = unsafe { values.array("values", value_count, MAX_ITEMS) }?;
        // SAFETY: the same.
        let drives = unsafe { drives.items("drives", drive_count, bones) }?;
        let drives = each("drives", drives, boxlock_joint_drive::decode)?;
        skeleton.drive_each(world, &values, |bone| drives[bone % drives.len()])?
    })
}

/// Removes every bone's body, and with them the joints.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_remove_skeleton(
    session: Out<boxlock_session>,
    skeleton: In<boxlock_skeleton>,
) -> boxlock_status {
    apply!(session, skeleton, |world| skeleton.remove())
}

/// Each bone's joint value in turns, measured from where the bodies are. That of a root which is
/// not mounted is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_skeleton_values(
    session: In<boxlock_session>,
    skeleton: In<boxlock_skeleton>,
    values: Out<f64>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(values, capacity, count) };
    read!(session, |world| buffer.fill(skeleton.handle()?.read()?.typed::<D>()?.values(world)?))
}
