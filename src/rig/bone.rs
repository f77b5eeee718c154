//! One bone, as plain data.

use super::{Inadmissible, RigError, Segment};
use crate::math::{DFrame2, DFrame3, DVec2, DVec3};

/// A bone and the revolute joint at its base. It extends along its own x.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// The index of the parent, or `None` for the root.
    pub parent: Option<usize>,
    /// From the parent's base to this bone's, in the parent's frame. A root's is stored but not
    /// used: the root sits at the origin.
    pub offset: DVec3,
    /// From base to tip. A negative length puts the tip along −x.
    pub length: f64,
    /// The joint's axis in the parent's frame, of any length but zero.
    pub axis: DVec3,
    /// The joint's lower limit, in turns.
    pub lower: f64,
    /// The joint's upper limit, in turns.
    pub upper: f64,
}

impl Bone {
    /// A root that turns about z, half a turn each way.
    pub fn root(length: f64) -> Self {
        Self { parent: None, offset: DVec3::ZERO, length, axis: DVec3::Z, lower: -0.5, upper: 0.5 }
    }

    /// A child that turns about z, half a turn each way.
    pub fn child(parent: usize, offset: impl Into<DVec3>, length: f64) -> Self {
        Self { parent: Some(parent), offset: offset.into(), ..Self::root(length) }
    }

    /// A [`child`](Self::child) in the plane z = 0.
    pub fn planar(parent: usize, offset: impl Into<DVec2>, length: f64) -> Self {
        Self::child(parent, offset.into().extend(0.0), length)
    }

    /// Sets the joint's axis.
    #[must_use]
    pub fn axis(self, axis: impl Into<DVec3>) -> Self {
        Self { axis: axis.into(), ..self }
    }

    /// Sets the joint's limits, in turns.
    #[must_use]
    pub fn limits(self, lower: f64, upper: f64) -> Self {
        Self { lower, upper, ..self }
    }

    /// Whether the offset's z is exactly 0 and the axis exactly (0, 0, 1). There is no tolerance,
    /// because a planar bone is written without those numbers.
    pub fn is_planar(&self) -> bool {
        self.offset.z == 0.0 && self.axis == DVec3::Z
    }

    /// The bone's base and tip, given its frame from [`Rig::pose`](super::Rig::pose).
    pub fn segment(&self, frame: &DFrame3) -> Segment<DVec3> {
        Segment { base: frame.position, tip: frame.position + frame.rotation.x_axis * self.length }
    }

    /// The bone's base and tip, given its frame from [`PlanarRig::pose`](super::PlanarRig::pose).
    pub fn planar_segment(&self, frame: &DFrame2) -> Segment<DVec2> {
        Segment { base: frame.position, tip: frame.position + frame.direction * self.length }
    }

    /// The bone as a rig stores it. Without NaN and −0, `==` compares bits.
    pub(super) fn canonical(mut self, bone: usize) -> Result<Self, RigError> {
        for (field, number) in [
            ("offset.x", &mut self.offset.x),
            ("offset.y", &mut self.offset.y),
            ("offset.z", &mut self.offset.z),
            ("length", &mut self.length),
            ("axis.x", &mut self.axis.x),
            ("axis.y", &mut self.axis.y),
            ("axis.z", &mut self.axis.z),
            ("lower", &mut self.lower),
            ("upper", &mut self.upper),
        ] {
            if !number.is_finite() {
                return Err(RigError::NotFinite { bone, field, value: *number });
            }
            *number += 0.0; // −0 + 0 is 0
        }
        Ok(self)
    }

    /// What would make a rig inadmissible if this were its bone number `bone`.
    pub(super) fn fault(&self, bone: usize) -> Option<Inadmissible> {
        let Self { lower, upper, .. } = *self;
        Some(match self.parent {
            Some(parent) if bone == 0 => Inadmissible::RootHasParent { parent },
            Some(parent) if parent >= bone => Inadmissible::ParentNotEarlier { bone, parent },
            None if bone > 0 => Inadmissible::SecondRoot { bone },
            _ if lower > upper => Inadmissible::LimitsReversed { bone, lower, upper },
            _ if self.axis == DVec3::ZERO => Inadmissible::ZeroAxis { bone },
            _ => return None,
        })
    }
}
