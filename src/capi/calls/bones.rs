//! A rig's joints, wheels and boxes, which need no handle.

use super::prelude::*;
use crate::math::DVec3;
use crate::rig::{Bone, Joint, Obb, Segment, Wheel};

/// A bone that turns about z, half a turn each way. The root's parent is -1.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_bone(
    parent: i32,
    offset: boxlock_dvec3,
    length: f64,
) -> boxlock_bone {
    boxlock_bone { parent, offset, ..(&Bone::root(length)).into() }
}

/// What a bone's limits make of a joint value, in turns. They do not wrap.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_bone_offer(
    bone: In<boxlock_bone>,
    value: f64,
    offer: Out<boxlock_offer>,
) -> boxlock_status {
    call(|| {
        let boxlock_bone { lower, upper, .. } = bone.read("bone")?;
        let joint = Joint::new(value, lower, upper)?;
        let (residual, fits) = (joint.residual(value), joint.fits(value).into());
        offer.write(
            "offer",
            boxlock_offer { value: joint.offer(value), residual, fits, reserved: 0 },
        )
    })
}

/// The distance from a point to a posed bone. The capsule around the bone holds the point if this
/// is at most its radius.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_bone_distance(bone: boxlock_bone_pose, point: boxlock_dvec3) -> f64 {
    compute(|| Segment::<DVec3> { base: bone.base.into(), tip: bone.tip.into() }.distance(point))
}

/// 1 if a point is in a bone's box or on its edge, as every point of the bone's capsule is.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_bone_box_contains(
    bone_box: boxlock_bone_box,
    point: boxlock_dvec2,
) -> u32 {
    compute(|| Obb::from(bone_box).contains(point).into())
}

/// The joint value in turns of a rig's wheel that has gone `travel`, so that no error builds up
/// over steps. A `slip` of 0 rolls, 0.1 spins a tenth too far, and -1 slides with the wheel locked.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_rig_wheel_value(
    radius: f64,
    travel: f64,
    slip: f64,
    value: Out<f64>,
) -> boxlock_status {
    call(|| {
        finite([("travel", travel), ("slip", slip)])?;
        value.write("value", Wheel::new(radius)?.value(travel, slip))
    })
}

/// How far the rim of a rig's wheel has slid over the ground, at a joint value after `travel`.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_rig_wheel_skid(
    radius: f64,
    value: f64,
    travel: f64,
    skid: Out<f64>,
) -> boxlock_status {
    call(|| {
        finite([("value", value), ("travel", travel)])?;
        skid.write("skid", Wheel::new(radius)?.skid(value, travel))
    })
}

fn finite(arguments: [(&str, f64); 2]) -> Outcome {
    match arguments.iter().find(|(_, value)| !value.is_finite()) {
        Some((name, value)) => {
            Err(Failure::invalid(format_args!("{name} is {value}, must be finite")))
        }
        None => Ok(()),
    }
}
