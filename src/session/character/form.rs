//! The shape that walks: a core of a few points, with a rounding.

use crate::engine::{BodyKey, Walker};
use crate::math::{Dimension, Pose, Rotation, Vector, unit};
use crate::model::{Filter, Geometry, QueryFilter, Scope, ShortList};

/// With less rounding, the engines' casts would stop short of surfaces and never touch them.
pub(super) const MIN_RADIUS: f32 = 0.02;

/// In its body's frame.
#[derive(Clone, Copy)]
pub(super) struct Form<D: Dimension> {
    pub(super) core: ShortList<D::Vector, 4>,
    pub(super) radius: f32,
    pub(super) filter: Filter,
}

impl<D: Dimension> Form<D> {
    /// What a geometry must be, for an error to say.
    pub(super) fn needs(takes_boxes: bool) -> String {
        let or_box =
            if takes_boxes && D::N == 2 { ", or a box with such half extents" } else { "" };
        format!("capsule with a radius of {MIN_RADIUS} or more{or_box}")
    }

    pub(super) fn of_capsule(geometry: &Geometry<D>, filter: Filter) -> Option<Self> {
        let &Geometry::Capsule { a, b, radius } = geometry else { return None };
        (radius >= MIN_RADIUS).then(|| Self { core: [a, b].into_iter().collect(), radius, filter })
    }

    /// The box keeps its size, and has its corners rounded.
    pub(super) fn of_box(geometry: &Geometry<D>, filter: Filter) -> Option<Self> {
        let &Geometry::Box { half_extents, center, rotation, radius } = geometry else {
            return None;
        };
        let [x, y, _] = half_extents.to_xyz().map(|half| half - (MIN_RADIUS - radius).max(0.0));
        let corner = |[x, y]: [f32; 2]| unit(rotation).rotate(Vector::from_xyz([x, y, 0.0]));
        let corners = [[-x, -y], [x, -y], [-x, y], [x, y]].into_iter().map(corner);
        let core = corners.map(|corner| corner + center).collect();
        let radius = radius.max(MIN_RADIUS);
        (D::N == 2 && x.min(y) >= 0.0).then_some(Self { core, radius, filter })
    }

    /// The form at a pose. A filter that is given stands in for the shape's own.
    pub(super) fn walker<'a>(
        &self,
        body: BodyKey,
        pose: Pose<D>,
        filter: Option<QueryFilter>,
        exclude: &'a [u64],
    ) -> Walker<'a, D> {
        let core: ShortList<_, 4> = self.core.iter().map(|&at| pose.rotation.rotate(at)).collect();
        let own = QueryFilter::new(self.filter.category_bits, self.filter.mask_bits);
        Walker {
            origin: pose.position,
            core,
            radius: self.radius,
            eye: (core[0] + core[core.len() - 1]) * 0.5,
            scope: Scope { filter: filter.unwrap_or(own), exclude },
            group: if filter.is_some() { 0 } else { self.filter.group },
            body,
            carrier: None,
            min_mass: 0.0,
            ignores_one_way: false,
            is_crossing: false,
        }
    }
}

/// The point of a core that is level with its lowest, under its middle. It is from the origin.
pub(super) fn foot<D: Dimension>(walker: &Walker<'_, D>, up: D::Vector) -> D::Vector {
    let heights = walker.core.iter().map(|&point| (point - walker.eye).dot(up));
    walker.eye
        + up * heights.fold(0.0, |lowest, height| if height < lowest { height } else { lowest })
}
