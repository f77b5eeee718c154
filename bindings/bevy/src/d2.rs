//! Physics in the x–y plane, on Box2D. Import all of it.
//!
//! A body's z is the game's own, for layering. Lengths are metres, so scale the camera, not the
//! world.

#[path = "plugin/mod.rs"]
mod plugin;

use bevy::prelude::*;
use boxlock::Geometry;
pub use plugin::*;

type D = boxlock::D2;
type Vector = Vec2;
type Angular = f32;
type Direction = Dir2;
type CoreVector = boxlock::Vec2;
type CoreRotation = boxlock::Rot2;
#[cfg(feature = "mesh")]
type MeshHandle = Mesh2d;

/// Adds what only this dimension has.
fn add_extras(_: &mut App) {}

fn core_angular(angular: Angular) -> f32 {
    angular
}

fn bevy_angular(angular: f32) -> Angular {
    angular
}

fn scaled_inertia(inertia: f32, factor: f32) -> f32 {
    inertia * factor
}

/// A speed along a surface is the same however the surface is turned.
fn turned_tangent(_: CoreRotation, speed: f32) -> f32 {
    speed
}

// These two use no trigonometry, whose last bits differ between machines.

fn core_rotation(rotation: Quat) -> CoreRotation {
    let [x, y, z, w] = rotation.to_array();
    let x_axis = CoreRotation { cos: w * w + x * x - y * y - z * z, sin: 2.0 * (x * y + w * z) };
    if rotation.is_finite() { x_axis.normalize() } else { x_axis }
}

fn bevy_rotation(CoreRotation { cos, sin }: CoreRotation) -> Quat {
    let larger = (0.5 + 0.5 * cos.abs()).sqrt();
    let smaller = 0.5 * sin / larger;
    if cos >= 0.0 {
        Quat::from_xyzw(0.0, 0.0, smaller, larger)
    } else {
        Quat::from_xyzw(0.0, 0.0, larger.copysign(sin), smaller.abs())
    }
}

#[cfg(feature = "mesh")]
fn triangle_forms(vertices: &[[f32; 3]], triangles: Vec<[u32; 3]>) -> Vec<Geometry<D>> {
    let corners = |triangle: [u32; 3]| triangle.map(|i| CoreVector::from_xyz(vertices[i as usize]));
    let has_area = |&[a, b, c]: &[CoreVector; 3]| (b - a).cross(c - a) != 0.0;
    triangles.into_iter().map(corners).filter(has_area).map(Geometry::hull).collect()
}

impl Collider {
    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Geometry::ball(radius).into()
    }

    /// A rectangle of this full width and height.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Geometry::cuboid([0.5 * width, 0.5 * height]).into()
    }

    /// A line segment, solid from both sides.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Geometry::segment(a.to_array(), b.to_array()).into()
    }

    /// Ground that bodies slide along without catching on its joins. It is solid only from the
    /// right of its direction, so ground runs from right to left.
    pub fn chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        Geometry::chain(points.into_iter().map(|point| point.to_array())).into()
    }
}
