//! Checks of query requests.

use super::{Checked, Locate, point, pose, range, require};
use crate::math::{Dimension, Pose};
use crate::model::limits::MAX_LENGTH;
use crate::model::{
    CastShapeRequest, OverlapAabbRequest, OverlapCapsuleRequest, OverlapPointRequest,
    OverlapShapeRequest, Placed, RaycastRequest, SweepRequest,
};

/// A request whose values can be checked.
pub(crate) trait CheckRequest {
    /// Its operation in a script, which errors name.
    const NAME: &'static str;

    fn check(&self) -> Checked;
}

fn radius(value: f32) -> Checked {
    range("radius", value, f32::MIN_POSITIVE, MAX_LENGTH)
}

impl<D: Dimension> Placed<D> {
    pub(crate) fn check(&self) -> Checked {
        self.geometry.check_convex()?;
        pose(Pose::<D> { position: self.position, rotation: self.rotation })
    }
}

impl<D: Dimension> CheckRequest for RaycastRequest<D> {
    const NAME: &'static str = "raycast";

    #[inline]
    fn check(&self) -> Checked {
        point("origin", self.origin)?;
        point("end", self.end)?;
        require(self.origin != self.end, "end", "is the origin: a ray must have a length")
    }
}

impl<D: Dimension> CheckRequest for SweepRequest<D> {
    const NAME: &'static str = "sweep";

    fn check(&self) -> Checked {
        point("start", self.start)?;
        point("end", self.end)?;
        radius(self.radius)?;
        range("max_fraction", self.max_fraction, 0.0, 1.0)
    }
}

impl<D: Dimension> CheckRequest for CastShapeRequest<D> {
    const NAME: &'static str = "cast_shape";

    fn check(&self) -> Checked {
        self.shape.check().within("shape")?;
        point("translation", self.translation)
    }
}

impl<D: Dimension> CheckRequest for OverlapAabbRequest<D> {
    const NAME: &'static str = "overlap_aabb";

    fn check(&self) -> Checked {
        point("min", self.min)?;
        point("max", self.max)
    }
}

impl<D: Dimension> CheckRequest for OverlapPointRequest<D> {
    const NAME: &'static str = "overlap_point";

    fn check(&self) -> Checked {
        point("point", self.point)
    }
}

impl<D: Dimension> CheckRequest for OverlapCapsuleRequest<D> {
    const NAME: &'static str = "overlap_capsule";

    fn check(&self) -> Checked {
        point("start", self.start)?;
        point("end", self.end)?;
        radius(self.radius)
    }
}

impl<D: Dimension> CheckRequest for OverlapShapeRequest<D> {
    const NAME: &'static str = "overlap_shape";

    fn check(&self) -> Checked {
        self.shape.check().within("shape")
    }
}
