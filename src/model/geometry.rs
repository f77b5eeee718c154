//! The forms that a shape can have.

use std::sync::Arc;

use serde::Deserialize;

use super::{Compound, HeightField, Mesh, defaults};
use crate::math::{D2, D3, Dimension, Pose, Rotation, Vec2, Widen};

/// A form, in the frame of the body or query that holds it. Cloning never copies points.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Geometry<D: Dimension> {
    /// A circle or a sphere.
    #[serde(alias = "circle", alias = "sphere")]
    #[non_exhaustive]
    Ball {
        /// In metres.
        radius: f32,
        /// Where its centre is.
        #[serde(default)]
        center: D::Vector,
    },
    /// A rectangle or a box.
    #[non_exhaustive]
    Box {
        /// Half its size along each of its axes.
        half_extents: D::Vector,
        /// Where its centre is.
        #[serde(default)]
        center: D::Vector,
        /// How it is turned about its centre.
        #[serde(default)]
        rotation: D::Rotation,
        /// A rounding added all around it. 2D only.
        #[serde(default)]
        radius: f32,
    },
    /// All points near a segment. One whose segment is 5 mm or less is simulated as a ball.
    #[non_exhaustive]
    Capsule {
        /// The centre of one cap.
        a: D::Vector,
        /// The centre of the other.
        b: D::Vector,
        /// In metres.
        radius: f32,
    },
    /// The convex hull of some points. See [`limits`](crate::limits) for its corners and thickness.
    #[non_exhaustive]
    Hull {
        /// In any order. Those inside the hull are ignored.
        points: Arc<[D::Vector]>,
        /// A rounding added all around it. 2D only.
        #[serde(default)]
        radius: f32,
    },
    /// A line segment without mass, solid from both sides. 2D only.
    #[non_exhaustive]
    Segment {
        /// One end.
        a: D::Vector,
        /// The other.
        b: D::Vector,
    },
    /// Segments that bodies slide along without catching on the joins. 2D only.
    ///
    /// A chain is solid only from the right of its direction: ground runs from right to left, and
    /// a counter-clockwise loop keeps bodies out.
    #[non_exhaustive]
    Chain {
        /// Segment `i`, which contacts call part `i`, runs from point `i` to the next.
        points: Arc<[D::Vector]>,
        /// Whether the last point is joined to the first.
        #[serde(default)]
        closed: bool,
        /// The [material](field@super::Shape::extra_materials) of each segment. Empty is all 0.
        #[serde(default)]
        material_indices: Arc<[u8]>,
    },
    /// A cylinder along its own y axis, simulated as a prism. 3D only.
    #[non_exhaustive]
    Cylinder {
        /// Half the distance between its caps.
        half_height: f32,
        /// From its axis to the prism's edges.
        radius: f32,
        /// Where its centre is.
        #[serde(default)]
        center: D::Vector,
        /// How it is turned about its centre.
        #[serde(default)]
        rotation: D::Rotation,
        /// The prism's sides, from 3 to 32. The default is 24.
        #[serde(default = "defaults::cylinder_sides")]
        sides: u32,
    },
    /// A triangle mesh. 3D only.
    Mesh(Mesh),
    /// A grid of heights, on a static body. 3D only.
    HeightField(HeightField),
    /// Many forms as one shape, on a static body. 3D only.
    Compound(Compound),
}

impl<D: Dimension> Geometry<D> {
    /// A [ball](Self::Ball) at the origin.
    pub fn ball(radius: f32) -> Self {
        Self::Ball { radius, center: Default::default() }
    }

    /// A [box](Self::Box) at the origin.
    pub fn cuboid(half_extents: impl Into<D::Vector>) -> Self {
        let Pose::<D> { position: center, rotation } = Pose::default();
        Self::Box { half_extents: half_extents.into(), center, rotation, radius: 0.0 }
    }

    /// A [capsule](Self::Capsule) around the segment from `a` to `b`.
    pub fn capsule(a: impl Into<D::Vector>, b: impl Into<D::Vector>, radius: f32) -> Self {
        Self::Capsule { a: a.into(), b: b.into(), radius }
    }

    /// The convex [hull](Self::Hull) of the points.
    pub fn hull(points: impl IntoIterator<Item = impl Into<D::Vector>>) -> Self {
        Self::Hull { points: points.into_iter().map(Into::into).collect(), radius: 0.0 }
    }

    /// The same form, moved to a pose within its frame. A mesh or compound is copied, and no longer
    /// shared with its clones. A height field always starts at its body's origin, and is unchanged.
    #[must_use]
    pub fn placed(mut self, pose: Pose<D>) -> Self {
        match &mut self {
            Self::Ball { center, .. } => *center = pose.point(*center),
            Self::Box { center, rotation, .. } | Self::Cylinder { center, rotation, .. } => {
                (*center, *rotation) = (pose.point(*center), pose.rotation * *rotation);
            }
            Self::Capsule { a, b, .. } | Self::Segment { a, b } => {
                (*a, *b) = (pose.point(*a), pose.point(*b));
            }
            Self::Hull { points, .. } | Self::Chain { points, .. } => {
                *points = points.iter().map(|&p| pose.rotation.rotate(p) + pose.position).collect();
            }
            Self::Mesh(mesh) => *mesh = mesh.placed(in_space(pose)),
            Self::Compound(compound) => {
                let place = |child: &Geometry<D3>| child.clone().placed(in_space(pose));
                *compound = Compound::new(compound.children().iter().map(place));
            }
            Self::HeightField(_) => {}
        }
        self
    }

    /// The highest material that it names, or `None` for a form that cannot have several.
    pub(crate) fn highest_material(&self) -> Option<u8> {
        match self {
            Self::Chain { material_indices, .. } => {
                material_indices.iter().copied().chain([0]).max()
            }
            Self::Mesh(mesh) => Some(mesh.highest_material()),
            Self::HeightField(grid) => Some(grid.highest_material()),
            _ => None,
        }
    }

    /// Its name in a script.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Ball { .. } => "ball",
            Self::Box { .. } => "box",
            Self::Capsule { .. } => "capsule",
            Self::Hull { .. } => "hull",
            Self::Segment { .. } => "segment",
            Self::Chain { .. } => "chain",
            Self::Cylinder { .. } => "cylinder",
            Self::Mesh(_) => "mesh",
            Self::HeightField(_) => "height_field",
            Self::Compound(_) => "compound",
        }
    }

    pub(crate) fn is_convex(&self) -> bool {
        !self.is_shared() && !matches!(self, Self::Chain { .. })
    }

    pub(crate) fn is_shared(&self) -> bool {
        matches!(self, Self::Mesh(_) | Self::HeightField(_) | Self::Compound(_))
    }

    /// The same for every clone of shared geometry, and for nothing else that is alive.
    pub(crate) fn shared_address(&self) -> Option<usize> {
        match self {
            Self::Mesh(mesh) => Some(Arc::as_ptr(&mesh.0).addr()),
            Self::HeightField(grid) => Some(Arc::as_ptr(&grid.0).addr()),
            Self::Compound(compound) => Some(Arc::as_ptr(&compound.0).addr()),
            _ => None,
        }
    }

    pub(crate) fn needs_static_body(&self) -> bool {
        matches!(self, Self::HeightField(_) | Self::Compound(_))
    }

    /// How many shapes the engine holds for it.
    pub(crate) fn native_count(&self) -> usize {
        match self {
            Self::Chain { points, closed, .. } => points.len().saturating_sub(usize::from(!closed)),
            _ => 1,
        }
    }
}

/// Only 3D has the forms that need this. In 2D they are refused, wherever they are.
fn in_space<D: Dimension>(pose: Pose<D>) -> Pose<D3> {
    Pose {
        position: Widen::narrow(pose.position.widen()),
        rotation: Widen::narrow(pose.rotation.widen()),
    }
}

impl Geometry<D2> {
    /// A [segment](Self::Segment) from `a` to `b`.
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self::Segment { a: a.into(), b: b.into() }
    }

    /// An open [chain](Self::Chain) through the points. Ground runs from right to left.
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::chain_with_materials(points, false, [])
    }

    /// A [chain](Self::Chain) whose last point is joined to its first.
    pub fn closed_chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::chain_with_materials(points, true, [])
    }

    /// A [chain](Self::Chain) with a [material](field@super::Shape::extra_materials) for each
    /// segment.
    pub fn chain_with_materials(
        points: impl IntoIterator<Item = impl Into<Vec2>>,
        closed: bool,
        material_indices: impl IntoIterator<Item = u8>,
    ) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self::Chain { points, closed, material_indices: material_indices.into_iter().collect() }
    }

    /// A [box](Self::Box) at the origin, with a rounding added all around it.
    pub fn rounded_cuboid(half_extents: impl Into<Vec2>, radius: f32) -> Self {
        let Pose::<D2> { position: center, rotation } = Pose::default();
        Self::Box { half_extents: half_extents.into(), center, rotation, radius }
    }

    /// The convex [hull](Self::Hull) of the points, with a rounding added all around it.
    pub fn rounded_hull(points: impl IntoIterator<Item = impl Into<Vec2>>, radius: f32) -> Self {
        Self::Hull { points: points.into_iter().map(Into::into).collect(), radius }
    }
}

impl Geometry<D3> {
    /// An upright [cylinder](Self::Cylinder) at the origin, with 24 sides.
    pub fn cylinder(half_height: f32, radius: f32) -> Self {
        Self::prism(half_height, radius, defaults::cylinder_sides())
    }

    /// An upright [cylinder](Self::Cylinder) at the origin, with a given number of sides.
    pub fn prism(half_height: f32, radius: f32, sides: u32) -> Self {
        let Pose::<D3> { position: center, rotation } = Pose::default();
        Self::Cylinder { half_height, radius, center, rotation, sides }
    }
}
