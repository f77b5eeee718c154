//! The list of bones, and what is known about it as a whole.

use super::{Bone, Inadmissible, Joint, RigError};

/// A list of bones, each known by its index.
///
/// A rig holds any finite numbers and any parents, so that a faulty file can be read, shown and
/// written back unchanged. Only an admissible one can be posed: see [`check`](Self::check).
///
/// `==` is exact: two rigs are equal when they have the same parents and the same bits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    bones: Vec<Bone>,
    // Both are kept up by `push`, so that posing need not search for them on every call.
    first_fault: Option<Inadmissible>,
    first_spatial: Option<usize>,
}

// A rig never holds NaN.
impl Eq for Rig {}

impl Rig {
    /// A rig with no bones.
    pub fn new() -> Self {
        Self::default()
    }

    /// A rig of these bones, in order.
    ///
    /// # Errors
    /// As for [`push`](Self::push).
    pub fn from_bones(bones: impl IntoIterator<Item = Bone>) -> Result<Self, RigError> {
        let mut rig = Self::new();
        for bone in bones {
            rig.push(bone)?;
        }
        Ok(rig)
    }

    /// Appends a bone and returns its index. −0 is stored as 0.
    ///
    /// # Errors
    /// A number is not finite. The rig is then unchanged.
    pub fn push(&mut self, bone: Bone) -> Result<usize, RigError> {
        let index = self.bones.len();
        let bone = bone.canonical(index)?;
        self.first_fault = self.first_fault.or(bone.fault(index));
        self.first_spatial = self.first_spatial.or((!bone.is_planar()).then_some(index));
        self.bones.push(bone);
        Ok(index)
    }

    /// The bones, in order.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// The number of bones.
    pub fn len(&self) -> usize {
        self.bones.len()
    }

    /// Whether there are no bones.
    pub fn is_empty(&self) -> bool {
        self.bones.is_empty()
    }

    /// Whether every bone [is planar](Bone::is_planar).
    pub fn is_planar(&self) -> bool {
        self.first_spatial.is_none()
    }

    /// The joint at the base of a bone, at the value 0.
    ///
    /// # Errors
    /// There is no such bone, or its limits are reversed.
    pub fn joint(&self, bone: usize) -> Result<Joint, RigError> {
        let Bone { lower, upper, .. } = *self.bone(bone)?;
        Joint::new(0.0, lower, upper)
            .map_err(|_| Inadmissible::LimitsReversed { bone, lower, upper }.into())
    }

    /// Checks that the rig is admissible: bone 0 is its one root, every parent comes before its
    /// child, no limits are reversed and no axis is zero.
    ///
    /// # Errors
    /// The fault of the first bone that has one.
    pub fn check(&self) -> Result<(), Inadmissible> {
        match self.first_fault {
            Some(fault) => Err(fault),
            None if self.is_empty() => Err(Inadmissible::Empty),
            None => Ok(()),
        }
    }

    pub(super) fn check_planar(&self) -> Result<(), RigError> {
        self.first_spatial.map_or(Ok(()), |bone| Err(RigError::NotPlanar { bone }))
    }

    pub(super) fn bone(&self, bone: usize) -> Result<&Bone, RigError> {
        self.bones.get(bone).ok_or(RigError::UnknownBone { bone, count: self.len() })
    }
}
