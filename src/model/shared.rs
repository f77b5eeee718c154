//! Large 3D geometry, built once and shared between bodies, snapshots and sessions.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Geometry, defaults};
use crate::math::{D3, Vec3};

/// A definition, with room for what the engine builds from it on first use.
pub(crate) struct Shared<T> {
    pub(crate) data: T,
    pub(crate) built: OnceLock<Box<dyn Any + Send + Sync>>,
}

macro_rules! shared {
    ($(#[$meta:meta])* $name:ident($data:ty)) => {
        $(#[$meta])*
        ///
        /// Clones share one copy of the data and of the engine's search tree over it.
        #[derive(Clone)]
        pub struct $name(pub(crate) Arc<Shared<$data>>);

        impl $name {
            fn share(data: $data) -> Self {
                Self(Arc::new(Shared { data, built: OnceLock::new() }))
            }
        }

        impl From<$name> for Geometry<D3> {
            fn from(shared: $name) -> Self {
                Self::$name(shared)
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                Arc::ptr_eq(&self.0, &other.0) || self.0.data == other.0.data
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.data.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
                Deserialize::deserialize(deserializer).map(Self::share)
            }
        }
    };
}

shared! {
    /// Triangles, solid from the front only: bodies and rays pass through from behind. A mesh has
    /// no mass, does not collide with other meshes, and ignores triangles without area.
    Mesh(MeshData)
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MeshData {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A mesh of index triples, counter-clockwise as seen from outside the solid. Triangles that
    /// share their vertices by index are slid over smoothly.
    pub fn new(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        let vertices = vertices.into_iter().map(Into::into).collect();
        Self::share(MeshData { vertices, triangles: triangles.into_iter().collect() })
    }

    /// The vertices, as given.
    pub fn vertices(&self) -> &[Vec3] {
        &self.0.data.vertices
    }

    /// The triangles, as given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.data.triangles
    }
}

shared! {
    /// Terrain: a grid of heights from the body's origin toward +x and +z, solid from above. The
    /// engine keeps each height to 16 bits of the range between the lowest and the highest.
    HeightField(HeightFieldData)
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeightFieldData {
    columns: u32,
    heights: Vec<f32>,
    #[serde(default = "defaults::unit_scale")]
    scale: Vec3,
    #[serde(default)]
    holes: Vec<u32>,
}

impl HeightField {
    /// A grid with `columns` points to a row. The point in a column and row is at
    /// `(column, heights[row * columns + column], row)`, times `scale` axis by axis.
    pub fn new(
        columns: u32,
        heights: impl IntoIterator<Item = f32>,
        scale: impl Into<Vec3>,
    ) -> Self {
        Self::with_holes(columns, heights, scale, [])
    }

    /// The same, with some cells left out. A cell's number is `row * (columns - 1) + column`.
    pub fn with_holes(
        columns: u32,
        heights: impl IntoIterator<Item = f32>,
        scale: impl Into<Vec3>,
        holes: impl IntoIterator<Item = u32>,
    ) -> Self {
        let (heights, holes) = (heights.into_iter().collect(), holes.into_iter().collect());
        Self::share(HeightFieldData { columns, heights, scale: scale.into(), holes })
    }

    /// Points to a row, along x.
    pub fn columns(&self) -> u32 {
        self.0.data.columns
    }

    /// The heights, row by row.
    pub fn heights(&self) -> &[f32] {
        &self.0.data.heights
    }

    /// The size of a cell in x and z, and the factor on heights in y.
    pub fn scale(&self) -> Vec3 {
        self.0.data.scale
    }

    /// The cells that are left out.
    pub fn holes(&self) -> &[u32] {
        &self.0.data.holes
    }
}

shared! {
    /// Balls, boxes, capsules, hulls, cylinders and meshes that act as one static shape, such as a
    /// building. Contacts name the child by its index, as their `part`.
    Compound(CompoundData)
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CompoundData {
    children: Vec<Geometry<D3>>,
}

impl Compound {
    /// A compound of these forms.
    pub fn new(children: impl IntoIterator<Item = Geometry<D3>>) -> Self {
        Self::share(CompoundData { children: children.into_iter().collect() })
    }

    /// The children, as given.
    pub fn children(&self) -> &[Geometry<D3>] {
        &self.0.data.children
    }
}
