//! Colliders, and the shapes that they come to on a body.

use std::sync::Arc;

use bevy::prelude::*;
use boxlock::{Geometry, Shape};

use super::placement::Placement;
use super::*;

/// One or more shapes, scaled and placed by the entity's [`Transform`].
///
/// It belongs to the nearest [`RigidBody`] among the entity and its ancestors. Without one, it is a
/// static body of its own. To change it, insert another.
///
/// Any [`boxlock::Shape`] converts into one, which gives height fields, one-way platforms, conveyor
/// belts and the rest. [`Friction`] and the other components override what the shape says.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform)]
pub struct Collider(Arc<[Shape<D>]>);

impl Collider {
    /// An upright capsule, with `length` between the centres of its caps.
    pub fn capsule(radius: f32, length: f32) -> Self {
        let top = core_vector(0.5 * length * Vector::Y);
        Geometry::capsule(-top, top, radius).into()
    }

    /// The convex hull of some points. In 2D it may have at most 8 corners.
    pub fn convex_hull(points: impl IntoIterator<Item = Vector>) -> Self {
        Geometry::hull(points.into_iter().map(core_vector)).into()
    }

    /// Its shapes, before they are scaled and placed.
    pub fn shapes(&self) -> &[Shape<D>] {
        &self.0
    }
}

impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl From<Geometry<D>> for Collider {
    fn from(geometry: Geometry<D>) -> Self {
        Shape::new(geometry).into()
    }
}

impl From<Shape<D>> for Collider {
    fn from(shape: Shape<D>) -> Self {
        Self(Arc::new([shape]))
    }
}

impl FromIterator<Shape<D>> for Collider {
    fn from_iter<I: IntoIterator<Item = Shape<D>>>(shapes: I) -> Self {
        Self(shapes.into_iter().collect())
    }
}

/// A collider with all else that decides its shapes.
#[derive(Clone, PartialEq)]
pub(super) struct Mounted {
    pub(super) body: Entity,
    /// In the body's frame.
    pub(super) placement: Placement,
    collider: Collider,
    friction: Option<Friction>,
    restitution: Option<Restitution>,
    density: Option<ColliderDensity>,
    layers: Option<CollisionLayers>,
    is_sensor: bool,
}

impl Mounted {
    pub(super) fn read(entity: EntityRef, body: EntityRef, placement: Placement) -> Option<Self> {
        Some(Self {
            body: body.id(),
            placement,
            collider: entity.get::<Collider>()?.clone(),
            friction: entity.get().or(body.get()).copied(),
            restitution: entity.get().or(body.get()).copied(),
            density: entity.get().copied(),
            layers: entity.get().copied(),
            is_sensor: entity.contains::<Sensor>(),
        })
    }

    pub(super) fn shapes(&self) -> boxlock::Result<Vec<Shape<D>>> {
        self.collider.0.iter().cloned().map(|shape| self.finish(shape)).collect()
    }

    fn finish(&self, mut shape: Shape<D>) -> boxlock::Result<Shape<D>> {
        let rotation = self.placement.pose.rotation;
        shape.geometry = self.placement.geometry(shape.geometry)?;
        shape.one_way = shape.one_way.map(|direction| rotation.rotate(direction));
        shape.surface_velocity = turned_tangent(rotation, shape.surface_velocity);
        shape.friction = self.friction.map_or(shape.friction, |it| it.0);
        shape.restitution = self.restitution.map_or(shape.restitution, |it| it.0);
        shape.density = self.density.map_or(shape.density, |it| it.0);
        shape.filter = self.layers.map_or(shape.filter, |it| it.0);
        shape.sensor |= self.is_sensor;
        Ok(shape)
    }
}
