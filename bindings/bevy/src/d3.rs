//! Physics in space, on Box3D. Import all of it.

#[path = "plugin/mod.rs"]
mod plugin;
mod wheels;

use bevy::prelude::*;
use boxlock::Geometry;
pub use boxlock::{ParallelJoint, SphericalJoint, SpinMotor, Steering};
pub use plugin::*;
pub use wheels::VehicleWheel;

pub use crate::vehicle::{Vehicle, VehicleControls};

type D = boxlock::D3;
type Vector = Vec3;
type Angular = Vec3;
type Direction = Dir3;
type CoreVector = boxlock::Vec3;
type CoreRotation = boxlock::Rot3;
#[cfg(feature = "mesh")]
type MeshHandle = Mesh3d;

/// Adds what only this dimension has.
fn add_extras(app: &mut App) {
    wheels::plugin(app);
}

fn core_angular(angular: Angular) -> CoreVector {
    angular.to_array().into()
}

fn bevy_angular(angular: CoreVector) -> Angular {
    Vec3::from_array(angular.into())
}

fn scaled_inertia(inertia: [[f32; 3]; 3], factor: f32) -> [[f32; 3]; 3] {
    inertia.map(|row| row.map(|entry| entry * factor))
}

fn turned_tangent(rotation: CoreRotation, velocity: CoreVector) -> CoreVector {
    rotation.rotate(velocity)
}

fn core_rotation(rotation: Quat) -> CoreRotation {
    let [x, y, z, w] = rotation.to_array();
    let same = CoreRotation { x, y, z, w };
    if rotation.is_finite() { same.normalize() } else { same }
}

fn bevy_rotation(CoreRotation { x, y, z, w }: CoreRotation) -> Quat {
    Quat::from_xyzw(x, y, z, w)
}

/// Bevy's meshes repeat a vertex for each of its normals, so they are welded.
#[cfg(feature = "mesh")]
fn triangle_forms(vertices: &[[f32; 3]], triangles: Vec<[u32; 3]>) -> Vec<Geometry<D>> {
    vec![Geometry::Mesh(boxlock::Mesh::new(vertices.iter().copied(), triangles).welded())]
}

impl Collider {
    /// A sphere.
    pub fn sphere(radius: f32) -> Self {
        Geometry::ball(radius).into()
    }

    /// A box of these full lengths.
    pub fn cuboid(x_length: f32, y_length: f32, z_length: f32) -> Self {
        Geometry::cuboid([x_length, y_length, z_length].map(|length| 0.5 * length)).into()
    }

    /// An upright cylinder, simulated as a prism of 24 sides.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Geometry::cylinder(0.5 * height, radius).into()
    }

    /// Triangles, for level geometry. They have no mass, and pass through other triangles.
    pub fn trimesh(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        Geometry::Mesh(boxlock::Mesh::new(vertices.iter().map(Vec3::to_array), triangles)).into()
    }
}

impl Joint {
    /// A ball and socket.
    pub fn spherical(body1: Entity, body2: Entity) -> Self {
        Self::new(body1, body2, SphericalJoint::default())
    }
}
