//! Colliders from Bevy's meshes.

use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use boxlock::{Geometry, Result, Shape};

use super::events::send_refusal;
use super::*;

/// Gives a [`Collider`] to each mesh of this entity and its descendants, once the mesh is loaded.
///
/// It also serves descendants that come later, as those of a glTF scene do. Loading takes another
/// time on each machine, so a networked game waits for its meshes before it begins a match.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[require(Transform)]
#[non_exhaustive]
pub enum ColliderConstructor {
    /// As [`Collider::trimesh_from_mesh`] does.
    TrimeshFromMesh,
    /// As [`Collider::convex_hull_from_mesh`] does.
    ConvexHullFromMesh,
}

fn refusal(field: &str, reason: impl ToString) -> boxlock::Error {
    invalid("mesh", field, reason.to_string())
}

fn positions(mesh: &Mesh) -> Result<&[[f32; 3]]> {
    let values = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION);
    let values =
        values.map_err(|cause| refusal("positions", format!("cannot be read: {cause}")))?;
    values.as_float3().ok_or_else(|| refusal("positions", "must be three floats each"))
}

fn triangles(mesh: &Mesh, vertex_count: usize) -> Result<Vec<[u32; 3]>> {
    let indices: Vec<_> = match mesh.try_indices_option() {
        Ok(Some(indices)) => indices.iter().map(|index| index as u32).collect(),
        Ok(None) => (0..vertex_count as u32).collect(),
        Err(cause) => return Err(refusal("indices", format!("cannot be read: {cause}"))),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= vertex_count) {
        return Err(refusal("an index", format!("is {index}, must be below {vertex_count}")));
    }
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => Ok(indices.as_chunks().0.to_vec()),
        PrimitiveTopology::TriangleStrip => {
            let wound = |(at, &[a, b, c]): (usize, &[u32; 3])| {
                if at % 2 == 0 { [a, b, c] } else { [b, a, c] }
            };
            Ok(indices.array_windows().enumerate().map(wound).collect())
        }
        other => Err(refusal("its topology", format!("is {other:?}, must be triangles"))),
    }
}

impl Collider {
    /// The triangles of a mesh. In 3D they are for level geometry: they have no mass, and pass
    /// through other triangles. In 2D each is a solid shape.
    ///
    /// # Errors
    /// If the mesh is not made of triangles, or its data is only in the render world.
    pub fn trimesh_from_mesh(mesh: &Mesh) -> Result<Self> {
        let vertices = positions(mesh)?;
        let forms = triangle_forms(vertices, triangles(mesh, vertices.len())?);
        Ok(forms.into_iter().map(Shape::new).collect())
    }

    /// The convex hull of a mesh. In 2D it may have at most 8 corners.
    ///
    /// # Errors
    /// If the mesh has no positions, or its data is only in the render world.
    pub fn convex_hull_from_mesh(mesh: &Mesh) -> Result<Self> {
        Ok(Geometry::hull(positions(mesh)?.iter().copied().map(CoreVector::from_xyz)).into())
    }
}

/// Entities that may have a mesh below a constructor.
#[derive(Resource, Default)]
struct Waiting(Vec<Entity>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Waiting>()
        .add_observer(wait::<MeshHandle>)
        .add_observer(wait::<ColliderConstructor>)
        // Before the renderer can take the data of a mesh that has just loaded.
        .add_systems(Last, construct);
}

fn wait<C: Component>(event: On<Insert, C>, below: Query<&Children>, mut waiting: ResMut<Waiting>) {
    waiting.0.push(event.entity);
    waiting.0.extend(below.iter_descendants(event.entity).take(boxlock::limits::MAX_SHAPES));
}

pub(super) fn construct(world: &mut World) {
    let mut waiting = std::mem::take(&mut world.resource_mut::<Waiting>().0);
    waiting.sort_unstable();
    waiting.dedup();
    waiting.retain(|&entity| {
        let constructor =
            node::lineage(world, entity).find_map(|it| it.get::<ColliderConstructor>());
        let Some((constructor, handle)) = constructor.zip(world.get::<MeshHandle>(entity)) else {
            return false;
        };
        let Some(mesh) = world.get_resource::<Assets<Mesh>>().and_then(|all| all.get(handle))
        else {
            return true;
        };
        let collider = match constructor {
            ColliderConstructor::TrimeshFromMesh => Collider::trimesh_from_mesh(mesh),
            ColliderConstructor::ConvexHullFromMesh => Collider::convex_hull_from_mesh(mesh),
        };
        match collider {
            Ok(collider) => _ = world.entity_mut(entity).insert(collider),
            Err(error) => send_refusal(world, Refused { entity: Some(entity), error }),
        }
        false
    });
    world.resource_mut::<Waiting>().0.append(&mut waiting);
}
