//! The ground plane, and detection against it.

use super::error::Check;
use super::support::Rim;
use super::{Collider, GroundContact, GroundError};
use crate::math::{DFrame3, DVec3};

/// The plane of the points `p` with `p · up = height`, solid below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    up: DVec3,
    height: f64,
    margin: f64,
}

impl Ground {
    /// The most contacts that one body has.
    pub const MAX_CONTACTS: usize = 4;

    /// The plane `height` from the origin along `up`, which is normalised. The margin is 0.
    ///
    /// # Errors
    /// `up` is zero, or a number is not finite.
    pub fn new(up: impl Into<DVec3>, height: f64) -> Result<Self, GroundError> {
        let up = up.into();
        Check(None).finite("height", &[height])?;
        Ok(Self { up: up.normalized().ok_or(GroundError::BadUp(up))?, height, margin: 0.0 })
    }

    /// Also reports points that are less than `margin` above the plane.
    ///
    /// # Errors
    /// The margin is negative or not finite.
    pub fn with_margin(self, margin: f64) -> Result<Self, GroundError> {
        Check(None).size("margin", &[margin])?;
        Ok(Self { margin, ..self })
    }

    /// The unit normal.
    pub fn up(&self) -> DVec3 {
        self.up
    }

    /// The signed distance from the origin, along up.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// The gap below which a point counts as a contact.
    pub fn margin(&self) -> f64 {
        self.margin
    }

    /// The unit vector from the centre of a cylinder's cap to a point of its rim: straight downhill
    /// for 0, and each further quarter turn right-handed about `axis`.
    ///
    /// `None` if the axis has no direction, or is within 1e-9 rad of upright, where no point of the
    /// rim is lowest.
    pub fn rim_direction(&self, axis: impl Into<DVec3>, quarter_turns: u8) -> Option<DVec3> {
        Some(Rim::new(axis.into().normalized()?, self.up)?.direction(quarter_turns))
    }

    /// The contacts of the body at `pose` that is made of `colliders`.
    ///
    /// Of the candidate points strictly below height + margin, these are the
    /// [four](Self::MAX_CONTACTS) deepest, deepest first. Ties go to the earlier collider, then to
    /// the earlier candidate.
    ///
    /// # Errors
    /// A number is not finite, a size is negative, or a matrix is not a rotation.
    pub fn contacts(
        &self,
        pose: &DFrame3,
        colliders: &[Collider<'_>],
    ) -> Result<Vec<GroundContact>, GroundError> {
        Check(None).frame(pose)?;
        let mut deepest: Vec<GroundContact> = Vec::new();
        for (index, collider) in colliders.iter().enumerate() {
            Check(Some(index)).frame(&collider.frame)?;
            collider.solid.check(Check(Some(index)))?;
            let world = *pose * collider.frame;
            let mut finite = true;
            collider.solid.candidates(world.rotation.z_axis, self.up, |local, support| {
                let support_point = world.point(local) + support.world_offset();
                let level = support_point.dot(self.up);
                let depth = self.height - level;
                finite &= depth.is_finite();
                let rank = deepest.partition_point(|kept| kept.depth >= depth);
                if level < self.height + self.margin && rank < Self::MAX_CONTACTS {
                    deepest.truncate(Self::MAX_CONTACTS - 1);
                    let contact = GroundContact {
                        collider: index,
                        point: support_point + self.up * (depth / 2.0),
                        normal: self.up,
                        depth,
                        support,
                        support_point,
                        material_point: collider.frame.point(local),
                        body_axis: collider.frame.rotation.z_axis,
                    };
                    deepest.insert(rank, contact);
                }
            });
            if !finite {
                return Err(GroundError::Overflow { collider: index });
            }
        }
        Ok(deepest)
    }
}
