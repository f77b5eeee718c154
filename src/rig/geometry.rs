//! The shapes of a posed bone: its segment, its capsule and the box around that.

use super::RigError;
use crate::math::{DVec2, DVec3};

/// A posed bone as a line segment, between two [`DVec2`] or two [`DVec3`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Segment<V> {
    /// The end at the joint.
    pub base: V,
    /// The far end.
    pub tip: V,
}

impl Segment<DVec3> {
    /// The distance from a point to the nearest point of the segment.
    pub fn distance(&self, point: impl Into<DVec3>) -> f64 {
        let point = point.into();
        let (from_base, from_tip) = (point - self.base, point - self.tip);
        match (self.tip - self.base).normalized() {
            Some(along) if from_tip.dot(along) >= 0.0 => from_tip.length(),
            Some(along) if from_base.dot(along) > 0.0 => from_base.cross(along).length(),
            _ => from_base.length(),
        }
    }
}

impl Segment<DVec2> {
    /// The distance from a point to the nearest point of the segment.
    pub fn distance(&self, point: impl Into<DVec2>) -> f64 {
        Segment { base: self.base.extend(0.0), tip: self.tip.extend(0.0) }
            .distance(point.into().extend(0.0))
    }
}

/// The points of the plane within a radius of a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    segment: Segment<DVec2>,
    radius: f64,
}

impl Capsule {
    /// The capsule around a segment.
    ///
    /// # Errors
    /// The radius is negative, or a number is not finite.
    pub fn new(segment: Segment<DVec2>, radius: f64) -> Result<Self, RigError> {
        RigError::require("radius", radius, radius >= 0.0, "finite and at least 0")?;
        for coordinate in [segment.base.x, segment.base.y, segment.tip.x, segment.tip.y] {
            RigError::require("a coordinate of the segment", coordinate, true, "finite")?;
        }
        Ok(Self { segment, radius })
    }

    /// The segment between the centres of the two caps.
    pub fn segment(&self) -> Segment<DVec2> {
        self.segment
    }

    /// The radius.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Whether a point lies inside or on the boundary.
    pub fn contains(&self, point: impl Into<DVec2>) -> bool {
        self.segment.distance(point) <= self.radius
    }

    /// The smallest box along the segment that holds the capsule. With no length, it lies along x.
    pub fn obb(&self) -> Obb {
        let half = (self.segment.tip - self.segment.base) / 2.0;
        Obb {
            center: self.segment.base + half,
            axis: half.normalized().unwrap_or(DVec2::X),
            half_length: half.length() + self.radius,
            half_width: self.radius,
        }
    }
}

/// An oriented box in the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Obb {
    /// The centre.
    pub center: DVec2,
    /// The unit vector along the length.
    pub axis: DVec2,
    /// Half the extent along the axis.
    pub half_length: f64,
    /// Half the extent across it.
    pub half_width: f64,
}

impl Obb {
    /// Whether a point lies inside or on the boundary.
    ///
    /// Rounding, a few parts in 10¹⁵ of the box's coordinates, counts in the point's favour. The
    /// box thus never rejects a point that its [`Capsule`] contains.
    pub fn contains(&self, point: impl Into<DVec2>) -> bool {
        let ulps = |size: f64| 8.0 * f64::EPSILON * size.abs();
        let rounding = ulps(self.center.x) + ulps(self.center.y) + ulps(self.half_length);
        let offset = point.into() - self.center;
        offset.dot(self.axis).abs() <= self.half_length + rounding
            && offset.dot(self.axis.perp()).abs() <= self.half_width + rounding
    }

    /// The corners, counter-clockwise.
    pub fn corners(&self) -> [DVec2; 4] {
        let (along, across) = (self.axis * self.half_length, self.axis.perp() * self.half_width);
        [along + across, across - along, -along - across, along - across].map(|to| self.center + to)
    }
}
