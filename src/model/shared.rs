//! Large 3D geometry, built once and shared between bodies, snapshots and sessions.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::material::MaterialIndices;
use super::serial::{self, sparse};
use super::{Geometry, defaults};
use crate::math::{D3, Pose, Vec3};

/// A definition, with room for what the engine builds from it on first use.
pub(crate) struct Shared<T> {
    pub(crate) data: T,
    pub(crate) built: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl<T: Clone> Shared<T> {
    /// Changed data, of which nothing has been built. It is copied only if a clone holds it too.
    fn changed(self: Arc<Self>, change: impl FnOnce(&mut T)) -> Arc<Self> {
        let mut data = Arc::try_unwrap(self).map_or_else(|held| held.data.clone(), |own| own.data);
        change(&mut data);
        Arc::new(Self { data, built: OnceLock::new() })
    }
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

#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct MeshData {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    #[serde(default)]
    material_indices: MaterialIndices,
    #[serde(default)]
    welded: bool,
    #[serde(default)]
    median_split: bool,
}

sparse! {
    MeshData {
        vertices, triangles, material_indices if is_set, welded if is_set, median_split if is_set
    }
}

impl Mesh {
    /// A mesh of index triples, counter-clockwise as seen from outside the solid. Triangles that
    /// share their vertices by index are slid over smoothly, unless they are slivers.
    pub fn new(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        Self::share(MeshData {
            vertices: vertices.into_iter().map(Into::into).collect(),
            triangles: triangles.into_iter().collect(),
            material_indices: MaterialIndices::default(),
            welded: false,
            median_split: false,
        })
    }

    /// The same, with a [material](field@super::Shape::extra_materials) for each triangle.
    #[must_use]
    pub fn with_materials(self, indices: impl IntoIterator<Item = u8>) -> Self {
        Self(self.0.changed(|mesh| mesh.material_indices = Vec::from_iter(indices).into()))
    }

    /// The same, but triangles also share the vertices that are at exactly one place. A mesh that
    /// was made to be drawn repeats them along its creases and seams.
    #[must_use]
    pub fn welded(self) -> Self {
        Self(self.0.changed(|mesh| mesh.welded = true))
    }

    /// The same, but its search tree is split at the middle of each part's longest side, and not
    /// where the least area results. That is quicker to build, and suits a regular grid. It changes
    /// the order in which triangles are met, and so the bits of a result.
    #[must_use]
    pub fn median_split(self) -> Self {
        Self(self.0.changed(|mesh| mesh.median_split = true))
    }

    /// The vertices, as given.
    pub fn vertices(&self) -> &[Vec3] {
        &self.0.data.vertices
    }

    /// The triangles, as given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.data.triangles
    }

    /// The material of each triangle. Empty is all 0.
    pub fn material_indices(&self) -> &[u8] {
        &self.0.data.material_indices.all
    }

    /// Whether it is [welded](Self::welded).
    pub fn is_welded(&self) -> bool {
        self.0.data.welded
    }

    /// Whether its tree has the [median split](Self::median_split).
    pub fn is_median_split(&self) -> bool {
        self.0.data.median_split
    }

    pub(super) fn highest_material(&self) -> u8 {
        self.0.data.material_indices.highest
    }

    pub(super) fn placed(&self, pose: Pose<D3>) -> Self {
        let place =
            |mesh: &mut MeshData| mesh.vertices.iter_mut().for_each(|v| *v = pose.point(*v));
        Self(self.0.clone().changed(place))
    }
}

shared! {
    /// Terrain: a grid of heights from the body's origin toward +x and +z, solid from above. The
    /// engine keeps each height to 16 bits of the range between the lowest and the highest.
    HeightField(HeightFieldData)
}

#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct HeightFieldData {
    columns: u32,
    heights: Vec<f32>,
    #[serde(default = "defaults::unit_scale")]
    scale: Vec3,
    #[serde(default)]
    holes: Vec<u32>,
    #[serde(default)]
    material_indices: MaterialIndices,
    #[serde(default)]
    range: Option<[f32; 2]>,
}

sparse! {
    HeightFieldData { columns, heights, scale, holes, material_indices if is_set, range if is_set }
}

impl HeightField {
    /// A grid with `columns` points to a row. The point in a column and row is at
    /// `(column, heights[row * columns + column], row)`, times `scale` axis by axis.
    pub fn new(
        columns: u32,
        heights: impl IntoIterator<Item = f32>,
        scale: impl Into<Vec3>,
    ) -> Self {
        Self::share(HeightFieldData {
            columns,
            heights: heights.into_iter().collect(),
            scale: scale.into(),
            holes: Vec::new(),
            material_indices: MaterialIndices::default(),
            range: None,
        })
    }

    /// The same, with some cells left out. A cell's number is `row * (columns - 1) + column`.
    #[must_use]
    pub fn with_holes(self, cells: impl IntoIterator<Item = u32>) -> Self {
        Self(self.0.changed(|grid| grid.holes = cells.into_iter().collect()))
    }

    /// The same, with a [material](field@super::Shape::extra_materials) for each cell, row by row.
    #[must_use]
    pub fn with_materials(self, indices: impl IntoIterator<Item = u8>) -> Self {
        Self(self.0.changed(|grid| grid.material_indices = Vec::from_iter(indices).into()))
    }

    /// The same, with the 16 bits spread over a range that holds every height. Tiles with one range
    /// round a height alike, and so meet without a step.
    #[must_use]
    pub fn with_range(self, lowest: f32, highest: f32) -> Self {
        Self(self.0.changed(|grid| grid.range = Some([lowest, highest])))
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

    /// The material of each cell. Empty is all 0.
    pub fn material_indices(&self) -> &[u8] {
        &self.0.data.material_indices.all
    }

    /// The lowest and highest height that it was [given](Self::with_range) room for.
    pub fn range(&self) -> Option<[f32; 2]> {
        self.0.data.range
    }

    pub(super) fn highest_material(&self) -> u8 {
        self.0.data.material_indices.highest
    }
}

shared! {
    /// Balls, boxes, capsules, hulls, cylinders and meshes that act as one static shape, such as a
    /// building. Contacts name the child by its index, as their `part`. It has one material.
    Compound(CompoundData)
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct CompoundData {
    #[serde(serialize_with = "serial::write_children")]
    #[serde(deserialize_with = "serial::read_children")]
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
