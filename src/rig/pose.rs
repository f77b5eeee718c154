//! Forward kinematics, written once for the plane and for space.

use std::iter;

use super::{Bone, Capsule, Obb, Rig, RigError, Segment};
use crate::math::{DFrame2, DFrame3, DMat3, DVec2, DVec3};

impl Rig {
    /// Writes the world frame of every bone to the start of `frames`, in one pass that allocates
    /// nothing.
    ///
    /// `values[i]` is the joint value of bone `i`, in turns. A missing value is 0, and none is
    /// clamped to its limits.
    ///
    /// # Errors
    /// The rig is inadmissible, a value is not finite, there are more values than bones, or
    /// `frames` is too short: all leave `frames` untouched. After [`RigError::Overflow`] it holds
    /// the bones before the one named.
    pub fn pose(&self, values: &[f64], frames: &mut [DFrame3]) -> Result<(), RigError> {
        pose_all(self, values, frames)
    }

    /// Like [`pose`](Self::pose), into a new vector.
    pub fn frames(&self, values: &[f64]) -> Result<Vec<DFrame3>, RigError> {
        let mut frames = vec![DFrame3::IDENTITY; self.len()];
        self.pose(values, &mut frames)?;
        Ok(frames)
    }

    /// The world frame of one bone, with the same bits as [`pose`](Self::pose) gives. Each call
    /// walks the bone's ancestors, so use `pose` for many bones.
    ///
    /// # Errors
    /// As for `pose`, or there is no such bone.
    pub fn frame(&self, values: &[f64], bone: usize) -> Result<DFrame3, RigError> {
        pose_one(self, values, bone)
    }

    /// Where a point in a bone's [`frame`](Self::frame) lies in the world.
    pub fn point(
        &self,
        values: &[f64],
        bone: usize,
        local: impl Into<DVec3>,
    ) -> Result<DVec3, RigError> {
        Ok(self.frame(values, bone)?.point(local))
    }

    /// The base and tip of one bone, from its [`frame`](Self::frame).
    pub fn segment(&self, values: &[f64], bone: usize) -> Result<Segment<DVec3>, RigError> {
        Ok(self.bone(bone)?.segment(&self.frame(values, bone)?))
    }

    /// The rig as one in the plane, with the operations that only make sense there.
    ///
    /// # Errors
    /// The rig is inadmissible, or a bone is not planar.
    pub fn planar(&self) -> Result<PlanarRig<'_>, RigError> {
        self.check()?;
        self.check_planar()?;
        Ok(PlanarRig(self))
    }
}

/// An admissible rig that lies in the plane, from [`Rig::planar`].
///
/// Its results equal the x and y of the spatial ones, and it refuses the same values.
#[derive(Clone, Copy, Debug)]
pub struct PlanarRig<'a>(&'a Rig);

impl PlanarRig<'_> {
    /// The planar form of [`Rig::pose`].
    pub fn pose(&self, values: &[f64], frames: &mut [DFrame2]) -> Result<(), RigError> {
        pose_all(self.0, values, frames)
    }

    /// The planar form of [`Rig::frame`].
    pub fn frame(&self, values: &[f64], bone: usize) -> Result<DFrame2, RigError> {
        pose_one(self.0, values, bone)
    }

    /// The planar form of [`Rig::segment`].
    pub fn segment(&self, values: &[f64], bone: usize) -> Result<Segment<DVec2>, RigError> {
        Ok(self.0.bone(bone)?.planar_segment(&self.frame(values, bone)?))
    }

    /// The points within `radius` of a bone's [`segment`](Self::segment).
    pub fn capsule(&self, values: &[f64], bone: usize, radius: f64) -> Result<Capsule, RigError> {
        Capsule::new(self.segment(values, bone)?, radius)
    }

    /// The box around a bone's [`capsule`](Self::capsule).
    pub fn obb(&self, values: &[f64], bone: usize, radius: f64) -> Result<Obb, RigError> {
        Ok(self.capsule(values, bone, radius)?.obb())
    }
}

/// What differs between the plane and space.
trait Frame: Copy + Default {
    /// The frame at `offset` in this one, after `turns` about `axis`.
    fn child(&self, offset: DVec3, axis: DVec3, turns: f64) -> Self;

    fn tip_is_finite(&self, bone: &Bone) -> bool;
}

impl Frame for DFrame2 {
    fn child(&self, offset: DVec3, _always_z: DVec3, turns: f64) -> Self {
        Self {
            position: self.point(offset.truncate()),
            direction: DVec2::from_turns(turns).rotated(self.direction),
        }
    }

    fn tip_is_finite(&self, bone: &Bone) -> bool {
        bone.planar_segment(self).tip.is_finite()
    }
}

impl Frame for DFrame3 {
    fn child(&self, offset: DVec3, axis: DVec3, turns: f64) -> Self {
        // Every axis of an admissible rig has a direction.
        let axis = axis.normalized().unwrap_or(DVec3::Z);
        *self * Self::new(offset, DMat3::from_axis_turns(axis, turns))
    }

    fn tip_is_finite(&self, bone: &Bone) -> bool {
        bone.segment(self).tip.is_finite()
    }
}

fn pose_all<F: Frame>(rig: &Rig, values: &[f64], frames: &mut [F]) -> Result<(), RigError> {
    check(rig, values)?;
    if frames.len() < rig.len() {
        return Err(RigError::BufferTooSmall { capacity: frames.len(), count: rig.len() });
    }
    for (index, bone) in rig.bones().iter().enumerate() {
        let parent = bone.parent.map_or_else(F::default, |parent| frames[parent]);
        frames[index] = place(rig, values, index, &parent)?;
    }
    Ok(())
}

fn pose_one<F: Frame>(rig: &Rig, values: &[f64], bone: usize) -> Result<F, RigError> {
    check(rig, values)?;
    rig.bone(bone)?;
    // From the root down, as `pose_all` goes: the other order would round differently.
    let path: Vec<usize> = iter::successors(Some(bone), |&at| rig.bones()[at].parent).collect();
    path.into_iter().rev().try_fold(F::default(), |parent, at| place(rig, values, at, &parent))
}

fn place<F: Frame>(rig: &Rig, values: &[f64], index: usize, parent: &F) -> Result<F, RigError> {
    let bone = &rig.bones()[index];
    let offset = if bone.parent.is_some() { bone.offset } else { DVec3::ZERO };
    let frame = parent.child(offset, bone.axis, values.get(index).copied().unwrap_or(0.0));
    // The tip is a sum that includes the base, so it tells for both.
    if frame.tip_is_finite(bone) { Ok(frame) } else { Err(RigError::Overflow { bone: index }) }
}

fn check(rig: &Rig, values: &[f64]) -> Result<(), RigError> {
    rig.check()?;
    if values.len() > rig.len() {
        return Err(RigError::TooManyValues { values: values.len(), count: rig.len() });
    }
    match values.iter().position(|value| !value.is_finite()) {
        Some(bone) => Err(RigError::BadValue { bone, value: values[bone] }),
        None => Ok(()),
    }
}
