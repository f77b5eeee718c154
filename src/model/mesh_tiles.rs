//! Joins the tiles of a level into one mesh.

use std::collections::HashMap;

use super::check::{self, Locate};
use super::{Geometry, Mesh, Result, Subject};
use crate::math::{D3, Pose, Vec3};

/// Vertices of two tiles that are no farther apart than this, in metres, are the same.
const SEAM_WIDTH: f32 = 0.001;

impl Mesh {
    /// One [welded](Self::welded) mesh of these tiles, each at its pose. Bodies slide smoothly over
    /// its seams, whereas a seam between two meshes can throw them into the air.
    ///
    /// Tiles must meet vertex to vertex. A vertex within 1 mm of one of an earlier tile is moved
    /// onto it. The triangles keep their order and their materials.
    ///
    /// ```
    /// use boxlock::{Mesh, Pose, Rot3};
    ///
    /// let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0], [4.0, 0.0, 4.0]];
    /// let tile = Mesh::new(corners, [[0, 1, 2], [2, 1, 3]]);
    /// let row = [0.0, 4.0, 8.0].map(|x| (&tile, Pose::new([x, 0.0, 0.0], Rot3::IDENTITY)));
    /// assert_eq!(Mesh::joined(row)?.triangles().len(), 6);
    /// # Ok::<(), boxlock::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a tile, a pose or the whole is past the limits of a mesh, or there are no tiles.
    pub fn joined<'a>(tiles: impl IntoIterator<Item = (&'a Mesh, Pose<D3>)>) -> Result<Self> {
        let subject = || Subject::Named("joined mesh");
        let check = |mesh: &Mesh| Geometry::from(mesh.clone()).check();
        let (mut vertices, mut triangles, mut materials) = (Vec::new(), Vec::new(), Vec::new());
        let mut earlier = Grid::default();
        for (index, (tile, pose)) in tiles.into_iter().enumerate() {
            check(tile).and(check::pose(pose)).at("tiles", index).of(subject())?;
            let first = vertices.len();
            vertices.extend(tile.vertices().iter().map(|vertex| earlier.snap(pose.point(*vertex))));
            vertices[first..].iter().for_each(|vertex| earlier.insert(*vertex));
            if !tile.material_indices().is_empty() {
                materials.resize(triangles.len(), 0);
                materials.extend(tile.material_indices());
            }
            let shifted = |corners: &[u32; 3]| corners.map(|corner| corner + first as u32);
            triangles.extend(tile.triangles().iter().map(shifted));
            if vertices.len().max(triangles.len()) > super::limits::MAX_MESH_ELEMENTS {
                break;
            }
        }
        if !materials.is_empty() {
            materials.resize(triangles.len(), 0);
        }
        let whole = Self::new(vertices, triangles).with_materials(materials).welded();
        check(&whole).of(subject()).map(|()| whole)
    }
}

/// The first vertex in each cube of twice the seam's width, so that a search looks into 8 of them.
#[derive(Default)]
struct Grid(HashMap<[i32; 3], Vec3>);

impl Grid {
    fn cell(place: [f32; 3]) -> [i32; 3] {
        place.map(|c| (f64::from(c) / f64::from(2.0 * SEAM_WIDTH)).floor() as i32)
    }

    fn insert(&mut self, vertex: Vec3) {
        self.0.entry(Self::cell(vertex.to_xyz())).or_insert(vertex);
    }

    /// The nearest vertex across a seam, or else this one.
    fn snap(&self, vertex: Vec3) -> Vec3 {
        let [low, high] =
            [-SEAM_WIDTH, SEAM_WIDTH].map(|by| Self::cell(vertex.to_xyz().map(|c| c + by)));
        let span = |axis: usize| low[axis]..=high[axis];
        let cells =
            span(0).flat_map(|x| span(1).flat_map(move |y| span(2).map(move |z| [x, y, z])));
        let distance = |other: &Vec3| (*other - vertex).length();
        let near = cells.filter_map(|cell| self.0.get(&cell)).filter(|v| distance(v) <= SEAM_WIDTH);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied().unwrap_or(vertex)
    }
}
