//! The shapes that can rest on the ground, and the points by which each may touch it.

use super::error::Check;
use super::support::Rim;
use super::{GroundError, GroundSupport};
use crate::math::{DFrame3, DVec3};

/// A shape about its own origin. Sizes must be finite and at least 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Solid<'a> {
    /// A ball.
    Sphere {
        /// The radius.
        radius: f64,
    },
    /// A capsule along z.
    Capsule {
        /// The radius.
        radius: f64,
        /// The distance between the centres of the two caps.
        length: f64,
    },
    /// A box.
    Box {
        /// Half the size along each axis.
        half_extents: DVec3,
    },
    /// A cylinder along z.
    Cylinder {
        /// The radius.
        radius: f64,
        /// The distance between the two caps.
        height: f64,
    },
    /// A mesh or a hull. A plane meets a vertex first, so the faces are not needed.
    Mesh {
        /// The vertices.
        vertices: &'a [DVec3],
    },
}

impl<'a> Solid<'a> {
    /// This shape at `frame` within its body. `into()` puts it at the body's origin.
    pub fn at(self, frame: DFrame3) -> Collider<'a> {
        Collider { solid: self, frame }
    }

    pub(super) fn check(&self, check: Check) -> Result<(), GroundError> {
        match *self {
            Self::Sphere { radius } => check.size("radius", &[radius]),
            Self::Capsule { radius, length } => {
                check.size("radius", &[radius]).and(check.size("length", &[length]))
            }
            Self::Box { half_extents: half } => {
                check.size("half_extents", &[half.x, half.y, half.z])
            }
            Self::Cylinder { radius, height } => {
                check.size("radius", &[radius]).and(check.size("height", &[height]))
            }
            Self::Mesh { vertices } => {
                vertices.iter().try_for_each(|v| check.finite("a vertex", &[v.x, v.y, v.z]))
            }
        }
    }

    /// Visits each candidate as a material point in the shape's frame and its support, in the order
    /// that breaks ties. `axis` is the shape's z in the world.
    pub(super) fn candidates(
        &self,
        axis: DVec3,
        up: DVec3,
        mut visit: impl FnMut(DVec3, GroundSupport),
    ) {
        let hanging = |radius: f64| GroundSupport::WorldOffset(DVec3::ZERO - up * radius);
        let ends = |length: f64| [0.5, -0.5].map(|side| DVec3::new(0.0, 0.0, side * length));
        match *self {
            Self::Sphere { radius } => visit(DVec3::ZERO, hanging(radius)),
            Self::Capsule { radius, length } => {
                ends(length).into_iter().for_each(|center| visit(center, hanging(radius)));
            }
            Self::Box { half_extents: DVec3 { x, y, z } } => {
                for corner in 0..8 {
                    let signed = |bit: u8, half: f64| if corner & bit == 0 { -half } else { half };
                    let corner = DVec3::new(signed(4, x), signed(2, y), signed(1, z));
                    visit(corner, GroundSupport::Material);
                }
            }
            Self::Cylinder { radius, height } => {
                let rim = Rim::new(axis, up);
                for cap in ends(height) {
                    for (quarter_turns, spoke) in
                        (0..).zip([DVec3::X, DVec3::Y, -DVec3::X, -DVec3::Y])
                    {
                        match rim.as_ref().map(|rim| rim.direction(quarter_turns) * radius) {
                            Some(offset) => visit(
                                cap,
                                GroundSupport::CylinderRim { axis, radius, quarter_turns, offset },
                            ),
                            None => visit(cap + spoke * radius, GroundSupport::Material),
                        }
                    }
                }
            }
            Self::Mesh { vertices } => {
                vertices.iter().for_each(|&vertex| visit(vertex, GroundSupport::Material));
            }
        }
    }
}

/// A [`Solid`] at its place within a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider<'a> {
    /// The shape.
    pub solid: Solid<'a>,
    /// The shape's frame within the body.
    pub frame: DFrame3,
}

impl<'a> From<Solid<'a>> for Collider<'a> {
    fn from(solid: Solid<'a>) -> Self {
        solid.at(DFrame3::IDENTITY)
    }
}
