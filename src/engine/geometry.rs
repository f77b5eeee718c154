//! Turns geometry into the engine's own, which is the last thing about a shape that can fail.

use std::collections::HashMap;
use std::ptr;

use super::built::{Built, Hull};
use super::{sys, table, to_facade};
use crate::math::{D3, Dimension, Pose, Vec3, Vector, Widen};
use crate::model::check::{Checked, Fault, Locate};
use crate::model::limits::MIN_SEGMENT;
use crate::model::{Compound, Geometry, HeightField, Mesh, Shared, hull};

/// A geometry that the engine will accept. It borrows from shared geometry without saying so.
pub(crate) struct Prepared {
    /// The one native shape, or the segments of a chain.
    pub(super) parts: Vec<sys::bl_geometry>,
    /// It must outlive the native shape, and every image of that.
    pub(crate) hull: Option<Hull>,
}

impl Prepared {
    /// `geometry` must have passed its check.
    pub(crate) fn new<D: Dimension>(geometry: &Geometry<D>) -> Checked<Self> {
        if const { !table::is_built(D::N) } {
            return Err(Fault::new("dimension", table::LEFT_OUT));
        }
        let placed = |position, rotation| to_facade::pose(Pose::<D> { position, rotation });
        let ball = |center, radius| sys::bl_geometry {
            pose: placed(center, Default::default()),
            radius,
            ..record(sys::BL_BALL)
        };
        let part = match geometry {
            Geometry::Ball { radius, center } => ball(*center, *radius),
            Geometry::Box { half_extents, center, rotation, .. } if D::N == 3 => {
                let (size, pose) = (half_extents.widen(), placed(*center, *rotation));
                let recipe = sys::bl_recipe { size, pose, ..recipe(sys::BL_BOX_HULL) };
                return Self::owning(Hull::new::<D>(recipe, &[]), "half_extents", "make no box");
            }
            Geometry::Box { half_extents, center, rotation, radius } => sys::bl_geometry {
                pose: placed(*center, *rotation),
                a: half_extents.widen(),
                radius: *radius,
                ..record(sys::BL_BOX)
            },
            // Box3D makes such a capsule a ball, where Box2D silently makes nothing.
            Geometry::Capsule { a, b, radius }
                if (*b - *a).dot(*b - *a) <= MIN_SEGMENT * MIN_SEGMENT =>
            {
                ball(*a * 0.5 + *b * 0.5, *radius)
            }
            Geometry::Capsule { a, b, radius } => {
                sys::bl_geometry { radius: *radius, ..span(sys::BL_CAPSULE, *a, *b) }
            }
            Geometry::Segment { a, b } => span(sys::BL_SEGMENT, *a, *b),
            Geometry::Chain { points, closed, .. } => {
                return Ok(Self {
                    parts: chain(points, *closed, geometry.native_count()),
                    hull: None,
                });
            }
            Geometry::Hull { points, radius } => {
                let corners: Vec<_> =
                    hull::corners::<D>(points)?.iter().map(|p| p.widen()).collect();
                let recipe = sys::bl_recipe { size: [*radius, 0.0, 0.0], ..recipe(sys::BL_HULL) };
                let reason = "are too close together, or too nearly in line, to make a hull";
                return Self::owning(Hull::new::<D>(recipe, &corners), "points", reason);
            }
            Geometry::Cylinder { half_height, radius, center, rotation, sides } => {
                let recipe = sys::bl_recipe {
                    size: [*radius, *half_height, 0.0],
                    columns: *sides as i32,
                    pose: placed(*center, *rotation),
                    ..recipe(sys::BL_CYLINDER)
                };
                return Self::owning(
                    Hull::new::<D>(recipe, &[]),
                    "radius",
                    "is too small for a cylinder of so many sides",
                );
            }
            // The check has refused these. Saying so keeps Box3D out of a program in the plane.
            Geometry::Mesh(_) | Geometry::HeightField(_) | Geometry::Compound(_)
                if const { D::N == 2 } =>
            {
                return Err(Fault::new("geometry", "exists only in 3D"));
            }
            Geometry::Mesh(mesh) => once(&mesh.0, || build_mesh(mesh))?,
            Geometry::HeightField(grid) => once(&grid.0, || build_height_field(grid))?,
            Geometry::Compound(compound) => once(&compound.0, || build_compound(compound))?,
        };
        Ok(Self { parts: vec![part], hull: None })
    }

    fn owning(hull: Option<Hull>, field: &str, reason: &str) -> Checked<Self> {
        let hull = hull.ok_or_else(|| Fault::new(field, reason))?;
        Ok(Self { parts: vec![hull.geometry()], hull: Some(hull) })
    }
}

fn record(kind: u32) -> sys::bl_geometry {
    sys::bl_geometry { kind, built: ptr::null(), ..Default::default() }
}

fn recipe(kind: u32) -> sys::bl_recipe {
    sys::bl_recipe { kind, ..Default::default() }
}

fn span(kind: u32, a: impl Vector, b: impl Vector) -> sys::bl_geometry {
    sys::bl_geometry { a: a.to_xyz(), b: b.to_xyz(), ..record(kind) }
}

/// Each segment knows its neighbours. An open chain is taken to run straight on past its ends.
fn chain<V: Vector>(points: &[V], closed: bool, segments: usize) -> Vec<sys::bl_geometry> {
    let point = |index: usize| points[index % points.len()];
    let segment = |index: usize| {
        let (a, b) = (point(index), point(index + 1));
        let before =
            if closed || index > 0 { point(index + points.len() - 1) } else { a + (a - b) };
        let after = if closed || index + 1 < segments { point(index + 2) } else { b + (b - a) };
        let (before, after) = (before.to_xyz(), after.to_xyz());
        sys::bl_geometry { before, after, ..span(sys::BL_CHAIN_SEGMENT, a, b) }
    };
    (0..segments).map(segment).collect()
}

/// Builds shared geometry on first use. Should two threads race, one result is dropped.
fn once<T>(
    shared: &Shared<T>,
    build: impl FnOnce() -> Checked<Built>,
) -> Checked<sys::bl_geometry> {
    let built = match shared.built.get() {
        Some(built) => built,
        None => {
            let built = Box::new(build()?);
            shared.built.get_or_init(|| built)
        }
    };
    Ok(built.downcast_ref::<Built>().expect("only this function fills the cache").geometry())
}

fn or_null(materials: &[u8]) -> *const u8 {
    materials.first().map_or(ptr::null(), |_| materials.as_ptr())
}

/// The triangles, with each corner the first vertex at its place. Box3D's own welding hashes a
/// grid of vertices into few buckets.
fn weld(mesh: &Mesh) -> Vec<[u32; 3]> {
    let mut by_place = HashMap::with_capacity(mesh.vertices().len());
    let first = |(index, vertex): (u32, &Vec3)| {
        *by_place.entry(vertex.to_xyz().map(|c| (c + 0.0).to_bits())).or_insert(index)
    };
    let firsts: Vec<u32> = (0..).zip(mesh.vertices()).map(first).collect();
    mesh.triangles().iter().map(|corners| corners.map(|index| firsts[index as usize])).collect()
}

fn build_mesh(mesh: &Mesh) -> Checked<Built> {
    let welded = mesh.is_welded().then(|| weld(mesh));
    let triangles = welded.as_deref().unwrap_or(mesh.triangles());
    let materials = or_null(mesh.material_indices());
    let median_split = mesh.is_median_split().into();
    let recipe = sys::bl_recipe { materials, median_split, ..recipe(sys::BL_MESH) };
    let reason = "have no area, or are spread too unevenly for the engine's search tree";
    Built::new::<D3>(recipe, mesh.vertices(), triangles.as_flattened())
        .ok_or_else(|| Fault::new("triangles", reason))
}

fn build_height_field(grid: &HeightField) -> Checked<Built> {
    let recipe = sys::bl_recipe {
        size: grid.scale().into(),
        columns: grid.columns() as i32,
        materials: or_null(grid.material_indices()),
        range: grid.range().unwrap_or([f32::MAX, f32::MIN]),
        ..recipe(sys::BL_HEIGHT_FIELD)
    };
    Built::new::<D3>(recipe, grid.heights(), grid.holes())
        .ok_or_else(|| Fault::new("heights", "are more than the engine can hold"))
}

fn build_compound(compound: &Compound) -> Checked<Built> {
    let children = compound.children().iter().enumerate();
    let children = children.map(|(index, child)| Prepared::new(child).at("children", index));
    let children = children.collect::<Checked<Vec<_>>>()?;
    let parts: Vec<_> = children.iter().flat_map(|child| &child.parts).copied().collect();
    Built::new::<D3>(recipe(sys::BL_COMPOUND), &parts, &[])
        .ok_or_else(|| Fault::new("children", "are more than the engine can hold"))
}
