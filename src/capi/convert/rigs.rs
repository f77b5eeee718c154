//! Bones and skeletons, between the header's records and the model.

use super::{Flags, each};
use crate::capi::failure::{Failure, Outcome};
use crate::capi::records::*;
use crate::limits::MAX_BODIES;
use crate::math::{DFrame3, DVec2, DVec3};
use crate::ragdoll::{BallJoint, Drive, Skeleton};
use crate::rig::{Bone, Obb, Rig, Segment};
use crate::{Body, Dimension, Spring};

/// Converts both ways between two structs whose fields have the same names.
macro_rules! alike {
    ($record:ident, $model:ident { $($field:ident)* }) => {
        alike!(@one_way $record, $model { $($field)* });
        alike!(@one_way $model, $record { $($field)* });
    };
    (@one_way $from:ident, $to:ident { $($field:ident)* }) => {
        impl From<$from> for $to {
            fn from(from: $from) -> Self {
                Self { $($field: from.$field.into()),* }
            }
        }
    };
}

alike!(boxlock_dvec2, DVec2 { x y });
alike!(boxlock_dvec3, DVec3 { x y z });
alike!(boxlock_bone_box, Obb { center axis half_length half_width });

impl From<&Bone> for boxlock_bone {
    fn from(&Bone { parent, offset, length, axis, lower, upper }: &Bone) -> Self {
        // Only a rig that cannot be posed has a parent too large to fit.
        let parent = parent.map_or(-1, |parent| parent.try_into().unwrap_or(i32::MAX));
        Self { parent, reserved: 0, offset: offset.into(), length, axis: axis.into(), lower, upper }
    }
}

impl boxlock_bone {
    pub(in crate::capi) fn decode(self) -> Outcome<Bone> {
        let Self { parent, length, lower, upper, .. } = self;
        if parent < -1 {
            return Err(Failure::invalid(format_args!("parent is {parent}, must be a bone or -1")));
        }
        let (parent, offset, axis) = (parent.try_into().ok(), self.offset.into(), self.axis.into());
        Ok(Bone { parent, offset, length, axis, lower, upper })
    }
}

impl From<(&Bone, DFrame3)> for boxlock_bone_pose {
    fn from((bone, frame): (&Bone, DFrame3)) -> Self {
        let (Segment { base, tip }, axes) = (bone.segment(&frame), frame.rotation);
        let [base, tip, x_axis, y_axis, z_axis] =
            [base, tip, axes.x_axis, axes.y_axis, axes.z_axis].map(Into::into);
        Self { base, tip, x_axis, y_axis, z_axis }
    }
}

impl boxlock_skeleton_options {
    pub(in crate::capi) fn decode<D: Dimension>(self, rig: Rig) -> Outcome<Skeleton<D>> {
        let flags = Flags::up_to("flags", self.flags, BOXLOCK_SKELETON_SELF_COLLISION)?;
        let Self { first_id, shape_count, .. } = self;
        let skeleton = if shape_count == 0 {
            Skeleton::new(rig, first_id, self.radius)?
        } else if shape_count as usize == rig.len() {
            // SAFETY: the count came with the pointer.
            let shapes = unsafe { self.shapes.items("shapes", shape_count, MAX_BODIES) }?;
            let shapes = each("shapes", shapes, |shape| shape.decode())?;
            Skeleton::with_bodies(rig, first_id, |bone, _| {
                Body::dynamic().shape(shapes[bone].clone())
            })?
        } else {
            return Err(Failure::invalid(format_args!(
                "shape_count is {shape_count}, must be 0 or {}, one for each bone",
                rig.len()
            )));
        };
        let mut skeleton = skeleton.self_collision(flags.has(BOXLOCK_SKELETON_SELF_COLLISION));
        // SAFETY: the count came with the pointer.
        let balls =
            unsafe { self.ball_joints.items("ball_joints", self.ball_joint_count, MAX_BODIES) };
        for ball in balls? {
            let boxlock_ball_joint { cone, lower_twist, upper_twist, .. } = ball;
            let toward = Some(ball.toward.into()).filter(|&toward| toward != DVec3::ZERO);
            let limits = BallJoint { cone, lower_twist, upper_twist, toward };
            skeleton = skeleton.ball_joint(ball.bone as usize, limits)?;
        }
        Ok(skeleton)
    }
}

impl boxlock_joint_drive {
    pub(in crate::capi) fn decode(self) -> Outcome<Drive> {
        let Self { max_torque, seconds, hertz, damping_ratio, .. } = self;
        match self.kind {
            BOXLOCK_DRIVE_LIMP => Ok(Drive::Limp { friction: max_torque }),
            BOXLOCK_DRIVE_SPRING => Ok(Drive::Spring(Spring::new(hertz, damping_ratio))),
            BOXLOCK_DRIVE_MOTOR => Ok(Drive::Motor { max_torque, seconds }),
            other => Err(Failure::kind(other, "BOXLOCK_DRIVE_")),
        }
    }
}
