//! The writer, which defines the format: the strict reader accepts exactly what this emits.

use std::fmt::{self, Display};

use super::{Bone, Rig, RigError};
use crate::math::DVec3;

/// Spells a rig, admissible or not, in the strict format. [`read`](super::read()) gives back the
/// same name and the same bits.
///
/// # Errors
/// The name is empty, or has white space, a control character or a byte-order mark in it.
pub fn write(name: &str, rig: &Rig) -> Result<String, RigError> {
    if !is_name(name) {
        return Err(RigError::BadName(name.to_owned()));
    }
    Ok(Text { name, rig }.to_string())
}

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(super) fn is_name(name: &str) -> bool {
    let forbidden = |c: char| c.is_whitespace() || c.is_control() || c == BYTE_ORDER_MARK;
    !name.is_empty() && !name.contains(forbidden)
}

struct Text<'a> {
    name: &'a str,
    rig: &'a Rig,
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rig {} bones {}", self.name, self.rig.len())?;
        for (index, bone) in self.rig.bones().iter().enumerate() {
            let Bone { parent, offset: DVec3 { x, y, z }, length, axis, lower, upper } = bone;
            let parent: &dyn Display = parent.as_ref().map_or(&-1, |parent| parent);
            // A spatial bone has a tag of its own, so that a reader that knows only the plane
            // refuses it and cannot flatten it.
            if bone.is_planar() {
                write!(f, "\nbone {index} parent {parent} at {x} {y} len {length}")?;
            } else {
                write!(f, "\nbone3 {index} parent {parent} at {x} {y} {z} len {length}")?;
                write!(f, " axis {} {} {}", axis.x, axis.y, axis.z)?;
            }
            write!(f, " lim {lower} {upper}")?;
        }
        Ok(())
    }
}
