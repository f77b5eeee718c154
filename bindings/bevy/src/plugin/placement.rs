//! Composes transforms, and scales forms.
//!
//! The arithmetic is boxlock's, since glam's takes another path on each kind of processor.

use std::array;

use bevy::prelude::*;
use boxlock::{Dimension, Geometry, Pose};

use super::*;

/// A pose, and a scale that acts before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Placement {
    pub(super) pose: Pose<D>,
    pub(super) scale: CoreVector,
}

/// The part of a vector that this dimension has.
pub(super) fn flat(vector: Vec3) -> CoreVector {
    CoreVector::from_xyz(vector.to_array())
}

pub(super) fn pose_of(transform: &Transform) -> Pose<D> {
    Pose::new(flat(transform.translation), core_rotation(transform.rotation))
}

fn zip(a: CoreVector, b: CoreVector, combine: impl Fn(f32, f32) -> f32) -> CoreVector {
    CoreVector::from_xyz(array::from_fn(|axis| combine(a.to_xyz()[axis], b.to_xyz()[axis])))
}

fn stretch(vector: CoreVector, scale: CoreVector) -> CoreVector {
    zip(vector, scale, |a, b| a * b)
}

impl Placement {
    pub(super) fn of(transform: &Transform) -> Self {
        Self { pose: pose_of(transform), scale: flat(transform.scale) }
    }

    pub(super) fn scale_only(self) -> Self {
        Self { pose: Pose::default(), ..self }
    }

    /// That of a child.
    pub(super) fn then(self, child: Self) -> Self {
        Self { pose: self.outer(child.pose), scale: stretch(self.scale, child.scale) }
    }

    /// A child's pose as seen from outside.
    pub(super) fn outer(&self, inner: Pose<D>) -> Pose<D> {
        self.pose * Pose::new(stretch(inner.position, self.scale), inner.rotation)
    }

    /// Undoes [`outer`](Self::outer).
    pub(super) fn inner(&self, outer: Pose<D>) -> Pose<D> {
        let unscaled = self.pose.inverse() * outer;
        Pose::new(zip(unscaled.position, self.scale, |a, b| a / b), unscaled.rotation)
    }

    pub(super) fn geometry(&self, mut form: Geometry<D>) -> boxlock::Result<Geometry<D>> {
        if self.scale != CoreVector::splat(1.0) {
            scale(&mut form, self.scale).map_err(|reason| {
                invalid(
                    "collider",
                    "its scale",
                    format!("is {}, {reason}", bevy_vector(self.scale)),
                )
            })?;
        }
        match form {
            _ if self.pose == Pose::default() => Ok(form),
            Geometry::HeightField(_) => {
                Err(invalid("collider", "a height field", "must be at its body's origin"))
            }
            _ => Ok(form.placed(self.pose)),
        }
    }
}

fn scale(form: &mut Geometry<D>, by: CoreVector) -> Result<(), &'static str> {
    let axes = &by.to_xyz()[..D::N];
    let is_mirrored = axes.iter().product::<f32>() < 0.0;
    // Models often have scales that differ in their last digits.
    let alike = |a: f32, b: f32| (a - b).abs() <= 1e-4 * a.abs();
    let round = |radius: &mut f32| {
        let is_even = axes.iter().all(|axis| alike(axis.abs(), by.x.abs()));
        *radius *= by.x.abs();
        (is_even || *radius == 0.0).then_some(()).ok_or("must be even for a rounded form")
    };
    let turned = |rotation: CoreRotation| {
        let is_even = !is_mirrored && axes.iter().all(|&axis| alike(axis, by.x));
        (is_even || rotation == CoreRotation::IDENTITY)
            .then_some(())
            .ok_or("must be even for a form with a rotation of its own")
    };
    let all = |points: &[CoreVector]| points.iter().map(|&point| stretch(point, by)).collect();
    match form {
        Geometry::Ball { radius, center, .. } => {
            *center = stretch(*center, by);
            round(radius)
        }
        Geometry::Box { half_extents, center, rotation, radius, .. } => {
            *half_extents = zip(*half_extents, by, |half, by| half * by.abs());
            *center = stretch(*center, by);
            turned(*rotation).and(round(radius))
        }
        Geometry::Capsule { a, b, radius, .. } => {
            (*a, *b) = (stretch(*a, by), stretch(*b, by));
            round(radius)
        }
        Geometry::Hull { points, radius, .. } => {
            *points = all(points);
            round(radius)
        }
        Geometry::Segment { a, b, .. } => {
            (*a, *b) = (stretch(*a, by), stretch(*b, by));
            Ok(())
        }
        Geometry::Chain { points, .. } => {
            *points = all(points);
            (!is_mirrored).then_some(()).ok_or("must not mirror a chain")
        }
        Geometry::Cylinder { half_height, radius, center, rotation, .. } => {
            let [x, y, z] = by.to_xyz().map(f32::abs);
            (*half_height, *radius, *center) =
                (*half_height * y, *radius * x, stretch(*center, by));
            turned(*rotation)?;
            alike(x, z).then_some(()).ok_or("must be the same in x and z for a cylinder")
        }
        Geometry::Mesh(mesh) => {
            *mesh = scaled_mesh(mesh, by.to_xyz(), is_mirrored);
            Ok(())
        }
        _ => Err("must be 1 for a height field or a compound"),
    }
}

fn scaled_mesh(mesh: &boxlock::Mesh, [x, y, z]: [f32; 3], is_mirrored: bool) -> boxlock::Mesh {
    let vertices = mesh.vertices().iter().map(|v| [v.x * x, v.y * y, v.z * z]);
    let wound = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
    let scaled = boxlock::Mesh::new(vertices, mesh.triangles().iter().map(wound))
        .with_materials(mesh.material_indices().iter().copied());
    let scaled = if mesh.is_welded() { scaled.welded() } else { scaled };
    if mesh.is_median_split() { scaled.median_split() } else { scaled }
}
