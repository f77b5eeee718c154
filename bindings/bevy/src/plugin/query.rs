//! Casts and overlaps, under Bevy's entities.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use boxlock::{
    CastHit, CastShapeRequest, OverlapAabbRequest, OverlapPointRequest, OverlapShapeRequest,
    Placed, QueryFilter, RaycastRequest, Result, ShapeRef,
};

use super::placement::Placement;
use super::simulation::Simulation;
use super::*;

/// Asks where colliders are, as the last step left them.
///
/// The answers, and their order, are the same on every peer. Each method refuses a request that is
/// outside boxlock's limits, such as one with a NaN. Before the first tick, it finds nothing.
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    physics: Res<'w, Physics>,
}

/// Which colliders a [`SpatialQuery`] sees. The default is all but sensors.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpatialQueryFilter {
    /// The [layers](CollisionLayers) that it looks for.
    pub mask: u64,
    /// Whether it sees sensors.
    pub sensors: bool,
    /// Bodies that it does not see.
    pub excluded: Vec<Entity>,
}

impl Default for SpatialQueryFilter {
    fn default() -> Self {
        Self { mask: u64::MAX, sensors: false, excluded: Vec::new() }
    }
}

impl SpatialQueryFilter {
    setters! {
        with_mask: mask: u64,
        with_sensors: sensors: bool,
    }

    /// Sets [`excluded`](Self::excluded).
    #[must_use]
    pub fn with_excluded(self, bodies: impl IntoIterator<Item = Entity>) -> Self {
        Self { excluded: bodies.into_iter().collect(), ..self }
    }
}

/// Where a ray or a moving collider meets another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider that was hit.
    pub collider: Entity,
    /// That collider's body.
    pub body: Entity,
    /// How far the cast went, in metres.
    pub distance: f32,
    /// Where, in the world.
    pub point: Vector,
    /// Out of the collider, or zero if the cast began inside it.
    pub normal: Vector,
}

/// The simulation, with a filter in its terms.
struct Scope<'a> {
    simulation: &'a Simulation,
    filter: QueryFilter,
    exclude: Vec<u64>,
}

impl Scope<'_> {
    fn hit(&self, hit: CastHit<D>, max_distance: f32) -> Option<Hit> {
        let (collider, body) = self.simulation.registry.owners(hit.entity, hit.shape_index)?;
        let [point, normal] = [hit.point, hit.normal].map(bevy_vector);
        Some(Hit { collider, body, distance: hit.fraction * max_distance, point, normal })
    }

    fn colliders(
        &self,
        find: impl FnOnce(&mut Vec<ShapeRef>) -> Result<()>,
    ) -> Result<Vec<Entity>> {
        let (mut shapes, registry) = (Vec::new(), &self.simulation.registry);
        find(&mut shapes)?;
        let owners = shapes.iter().filter_map(|it| registry.owners(it.entity, it.shape_index));
        let mut colliders: Vec<_> = owners.map(|(collider, _)| collider).collect();
        colliders.dedup();
        Ok(colliders)
    }

    fn ray(&self, origin: Vector, direction: Direction, max_distance: f32) -> RaycastRequest<D> {
        let origin = core_vector(origin);
        let request = RaycastRequest::new(origin, origin + core_vector(*direction) * max_distance);
        request.filter(self.filter).exclude(self.exclude.clone())
    }
}

fn placed(collider: &Collider, at: &Transform) -> Result<Placed<D>> {
    let [shape] = collider.shapes() else {
        return Err(invalid("query", "the collider", "must have exactly one shape"));
    };
    let placement = Placement::of(at);
    let geometry = placement.scale_only().geometry(shape.geometry.clone())?;
    Ok(Placed::new(geometry, placement.pose.position).rotation(placement.pose.rotation))
}

impl SpatialQuery<'_> {
    /// The first collider along a ray.
    pub fn cast_ray(
        &self,
        origin: Vector,
        direction: Direction,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Result<Option<Hit>> {
        self.ask(filter, |scope| {
            let request = scope.ray(origin, direction, max_distance);
            let hit = scope.simulation.timeline.raycast(&request)?;
            Ok(hit.and_then(|hit| scope.hit(hit, max_distance)))
        })
    }

    /// Every shape along a ray, nearest first.
    pub fn ray_hits(
        &self,
        origin: Vector,
        direction: Direction,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Result<Vec<Hit>> {
        self.ask(filter, |scope| {
            let (request, mut hits) = (scope.ray(origin, direction, max_distance), Vec::new());
            scope.simulation.timeline.raycast_all(&request, &mut hits)?;
            Ok(hits.into_iter().filter_map(|hit| scope.hit(hit, max_distance)).collect())
        })
    }

    /// The first collider that a convex one meets as it moves in a line, without turning.
    pub fn cast_shape(
        &self,
        collider: &Collider,
        from: Transform,
        direction: Direction,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Result<Option<Hit>> {
        let translation = core_vector(*direction) * max_distance;
        let request = CastShapeRequest::new(placed(collider, &from)?, translation);
        self.ask(filter, |scope| {
            let request = request.filter(scope.filter).exclude(scope.exclude.clone());
            let hit = scope.simulation.timeline.cast_shape(&request)?;
            Ok(hit.and_then(|hit| scope.hit(hit, max_distance)))
        })
    }

    /// The colliders that hold a point.
    pub fn point_intersections(
        &self,
        point: Vector,
        filter: &SpatialQueryFilter,
    ) -> Result<Vec<Entity>> {
        let request = OverlapPointRequest::new(core_vector(point));
        self.ask(filter, |scope| {
            let request = request.filter(scope.filter).exclude(scope.exclude.clone());
            scope.colliders(|found| scope.simulation.timeline.overlap_point(&request, found))
        })
    }

    /// The colliders that overlap the axis-aligned box between two corners.
    pub fn aabb_intersections(
        &self,
        min: Vector,
        max: Vector,
        filter: &SpatialQueryFilter,
    ) -> Result<Vec<Entity>> {
        let request = OverlapAabbRequest::new(core_vector(min), core_vector(max));
        self.ask(filter, |scope| {
            let request = request.filter(scope.filter).exclude(scope.exclude.clone());
            scope.colliders(|found| scope.simulation.timeline.overlap_aabb(&request, found))
        })
    }

    /// The colliders that overlap a convex one.
    pub fn shape_intersections(
        &self,
        collider: &Collider,
        at: Transform,
        filter: &SpatialQueryFilter,
    ) -> Result<Vec<Entity>> {
        let request = OverlapShapeRequest::new(placed(collider, &at)?);
        self.ask(filter, |scope| {
            let request = request.filter(scope.filter).exclude(scope.exclude.clone());
            scope.colliders(|found| scope.simulation.timeline.overlap_shape(&request, found))
        })
    }

    fn ask<T: Default>(
        &self,
        filter: &SpatialQueryFilter,
        ask: impl FnOnce(Scope) -> Result<T>,
    ) -> Result<T> {
        let Some(simulation) = self.physics.simulation.as_deref() else { return Ok(T::default()) };
        let exclude = filter.excluded.iter().filter_map(|&body| self.physics.id(body)).collect();
        let filter = QueryFilter::new(u64::MAX, filter.mask).include_sensors(filter.sensors);
        ask(Scope { simulation, filter, exclude })
    }
}
