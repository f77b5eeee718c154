//! Casts and overlaps against a session's shapes.

use super::Session;
use crate::engine::{Convex, FloatMode};
use crate::math::Dimension;
use crate::model::check::{CheckRequest, Locate};
use crate::model::{
    CapsuleHit, CastHit, CastShapeRequest, OverlapAabbRequest, OverlapCapsuleRequest,
    OverlapPointRequest, OverlapShapeRequest, RaycastRequest, Result, Scope, ShapeRef, Subject,
    SweepRequest,
};

/// A request that moves a form along a line.
trait Cast<D: Dimension>: CheckRequest {
    fn form(&self) -> Convex<D>;
    /// The translation, and how much of it to search.
    fn path(&self) -> (D::Vector, f32);
}

impl<D: Dimension> Cast<D> for RaycastRequest<D> {
    #[inline]
    fn form(&self) -> Convex<D> {
        Convex::new(self.origin, [], 0.0)
    }

    fn path(&self) -> (D::Vector, f32) {
        (self.end - self.origin, 1.0)
    }
}

impl<D: Dimension> Cast<D> for SweepRequest<D> {
    #[inline]
    fn form(&self) -> Convex<D> {
        Convex::new(self.start, [Default::default()], self.radius)
    }

    fn path(&self) -> (D::Vector, f32) {
        (self.end - self.start, if self.max_fraction == 0.0 { 1.0 } else { self.max_fraction })
    }
}

impl<D: Dimension> Cast<D> for CastShapeRequest<D> {
    fn form(&self) -> Convex<D> {
        Convex::of(&self.shape)
    }

    fn path(&self) -> (D::Vector, f32) {
        (self.translation, 1.0)
    }
}

/// Queries see every command so far, with no step needed, and change nothing. One that takes a
/// buffer replaces its contents, and allocates only to hold more hits than there have yet been.
///
/// Each refuses a request that is outside the [limits](crate::limits), and any request while a
/// body is not finite.
impl<D: Dimension> Session<D> {
    /// The first shape along a ray. Equal fractions go to the lower entity and shape index.
    pub fn raycast(&self, request: &RaycastRequest<D>) -> Result<Option<CastHit<D>>> {
        self.cast_nearest(request, request.scope())
    }

    /// Every shape along a ray, each once, sorted by fraction and then by id.
    pub fn raycast_all(
        &self,
        request: &RaycastRequest<D>,
        hits: &mut Vec<CastHit<D>>,
    ) -> Result<()> {
        self.cast_all(request, request.scope(), hits)
    }

    /// The first shape that a moving ball meets.
    pub fn sweep(&self, request: &SweepRequest<D>) -> Result<Option<CastHit<D>>> {
        self.cast_nearest(request, request.scope())
    }

    /// Every shape that a moving ball meets, each once, sorted by fraction and then by id.
    pub fn sweep_all(&self, request: &SweepRequest<D>, hits: &mut Vec<CastHit<D>>) -> Result<()> {
        self.cast_all(request, request.scope(), hits)
    }

    /// The first shape that a moving convex form meets.
    pub fn cast_shape(&self, request: &CastShapeRequest<D>) -> Result<Option<CastHit<D>>> {
        self.cast_nearest(request, request.scope())
    }

    /// Every shape that a moving convex form meets, each once, sorted by fraction and then by id.
    pub fn cast_shape_all(
        &self,
        request: &CastShapeRequest<D>,
        hits: &mut Vec<CastHit<D>>,
    ) -> Result<()> {
        self.cast_all(request, request.scope(), hits)
    }

    /// The shapes that overlap an axis-aligned box, sorted by id.
    pub fn overlap_aabb(
        &self,
        request: &OverlapAabbRequest<D>,
        hits: &mut Vec<ShapeRef>,
    ) -> Result<()> {
        let _mode = self.begin_query(request)?;
        self.overlap(&Convex::between(request.min, request.max), request.scope(), hits);
        Ok(())
    }

    /// The shapes that hold a point, sorted by id. A mesh or a chain has no inside.
    pub fn overlap_point(
        &self,
        request: &OverlapPointRequest<D>,
        hits: &mut Vec<ShapeRef>,
    ) -> Result<()> {
        let _mode = self.begin_query(request)?;
        self.overlap(&Convex::new(request.point, [Default::default()], 0.0), request.scope(), hits);
        Ok(())
    }

    /// The shapes that overlap a convex form, sorted by id.
    pub fn overlap_shape(
        &self,
        request: &OverlapShapeRequest<D>,
        hits: &mut Vec<ShapeRef>,
    ) -> Result<()> {
        let _mode = self.begin_query(request)?;
        self.overlap(&Convex::of(&request.shape), request.scope(), hits);
        Ok(())
    }

    /// The shapes that overlap a capsule, sorted by their distance from its start and then by id.
    pub fn overlap_capsule(
        &self,
        request: &OverlapCapsuleRequest<D>,
        hits: &mut Vec<CapsuleHit>,
    ) -> Result<()> {
        let _mode = self.begin_query(request)?;
        let ends = [Default::default(), request.end - request.start];
        hits.clear();
        self.world.overlap(
            &Convex::new(request.start, ends, request.radius),
            request.scope(),
            true,
            hits,
            |found| {
                let ShapeRef { entity, shape_index, .. } = found.shape;
                CapsuleHit { entity, shape_index, distance: found.distance }
            },
        );
        // A chain gives many, of which the nearest stays. Distances are in the order of their bits.
        hits.sort_unstable_by_key(|hit| (hit.entity, hit.shape_index, hit.distance.to_bits()));
        hits.dedup_by_key(|hit| (hit.entity, hit.shape_index));
        hits.sort_unstable_by_key(|hit| (hit.distance.to_bits(), hit.entity, hit.shape_index));
        Ok(())
    }

    #[inline]
    fn begin_query<R: CheckRequest>(&self, request: &R) -> Result<FloatMode> {
        let mode = FloatMode::enter();
        self.stable()?;
        request.check().of(Subject::Named(R::NAME)).map(|()| mode)
    }

    fn cast_nearest(&self, request: &impl Cast<D>, scope: Scope<'_>) -> Result<Option<CastHit<D>>> {
        let _mode = self.begin_query(request)?;
        let (translation, max_fraction) = request.path();
        Ok(self.world.cast_nearest(&request.form(), translation, max_fraction, scope))
    }

    fn cast_all(
        &self,
        request: &impl Cast<D>,
        scope: Scope<'_>,
        hits: &mut Vec<CastHit<D>>,
    ) -> Result<()> {
        let _mode = self.begin_query(request)?;
        let (translation, max_fraction) = request.path();
        hits.clear();
        self.world.cast_all(&request.form(), translation, max_fraction, scope, hits);
        hits.sort_unstable_by_key(|hit| (hit.fraction.to_bits(), hit.entity, hit.shape_index));
        Ok(())
    }

    fn overlap(&self, form: &Convex<D>, scope: Scope<'_>, hits: &mut Vec<ShapeRef>) {
        hits.clear();
        self.world.overlap(form, scope, false, hits, |found| ShapeRef { part: 0, ..found.shape });
        hits.sort_unstable();
        hits.dedup();
    }
}
