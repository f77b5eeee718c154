//! One form as vertices, lines and triangles.

use std::collections::{HashMap, HashSet};

use super::check_size;
use crate::engine::{FloatMode, Piece, Prepared};
use crate::math::{Dimension, Vector};
use crate::model::check::Locate;
use crate::model::{Geometry, Result, Subject};

/// A form as the engine collides with it, to make a model from.
///
/// A hull has the corners that the engine kept, a cylinder is a prism, and a height field has its
/// rounded heights. Only a curve is approximate: its vertices lie on it, 48 to a circle in 2D and
/// 24 in 3D.
///
/// ```
/// use boxlock::draw::Figure;
/// use boxlock::{D3, Geometry};
///
/// let cube = Figure::of(&Geometry::<D3>::cuboid([0.5; 3]))?;
/// assert_eq!((cube.vertices.len(), cube.lines.len(), cube.triangles.len()), (8, 12, 12));
/// # Ok::<(), boxlock::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Figure<D: Dimension> {
    /// In the body's frame. Faces that meet share theirs.
    pub vertices: Vec<D::Vector>,
    /// Each edge once, as indices of vertices. A ball also has lines that show its turning.
    pub lines: Vec<[u32; 2]>,
    /// Counter-clockwise as seen from outside. A segment or a chain has none.
    pub triangles: Vec<[u32; 3]>,
}

impl<D: Dimension> Figure<D> {
    /// The figure of a form. It needs no session.
    ///
    /// # Errors
    /// If a session would refuse the form, or it comes to more than
    /// [`MAX_PRIMITIVES`](super::MAX_PRIMITIVES).
    pub fn of(geometry: &Geometry<D>) -> Result<Self> {
        let _mode = FloatMode::enter();
        let prepared = geometry.check().and_then(|()| Prepared::new(geometry));
        let mut sketch = Sketch::default();
        prepared.of(Subject::Named("geometry"))?.pieces::<D, _>(|piece| sketch.add(piece));
        sketch.check().map(|()| sketch.figure)
    }

    /// Gives its index.
    pub(super) fn vertex(&mut self, point: D::Vector) -> u32 {
        self.vertices.push(point);
        self.vertices.len() as u32 - 1
    }

    fn polyhedron(&mut self, points: &[[f32; 3]], faces: &[i32]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(points.iter().copied().map(D::Vector::from_xyz));
        for face in faces.split(|&corner| corner < 0) {
            let corner = |index: usize| first + face[index % face.len()] as u32;
            // The face across an edge has it the other way round.
            let edges = (0..face.len()).map(|index| [corner(index), corner(index + 1)]);
            self.lines.extend(edges.filter(|[from, to]| from < to));
            self.triangles.extend((2..face.len()).map(|index| [0, index - 1, index].map(corner)));
        }
    }
}

/// A figure that is being put together.
#[derive(Clone, Debug, Default)]
pub(super) struct Sketch<D: Dimension> {
    pub(super) figure: Figure<D>,
    /// Triangles and segments come one by one, so their vertices and edges are found again here.
    by_place: HashMap<[u32; 3], u32>,
    edges: HashSet<[u32; 2]>,
}

impl<D: Dimension> Sketch<D> {
    pub(super) fn clear(&mut self) {
        self.figure.vertices.clear();
        self.figure.lines.clear();
        self.figure.triangles.clear();
        self.by_place.clear();
        self.edges.clear();
    }

    pub(super) fn check(&self) -> Result<()> {
        check_size(self.figure.lines.len(), self.figure.triangles.len())
    }

    /// It stops growing once it is too large.
    pub(super) fn add(&mut self, piece: Piece<'_>) {
        match piece {
            _ if self.check().is_err() => {}
            Piece::Rounded(&[a, b], 0.0) => {
                let ends = [a, b].map(|end| self.shared_vertex(end));
                self.figure.lines.push(ends);
            }
            Piece::Rounded(core, radius) if D::N == 2 => self.figure.rounded_polygon(core, radius),
            Piece::Rounded(core, radius) => self.figure.capsule(core, radius),
            Piece::Polyhedron(points, faces) => self.figure.polyhedron(points, faces),
            Piece::Triangle(points) => self.triangle(points),
        }
    }

    fn shared_vertex(&mut self, point: [f32; 3]) -> u32 {
        let known = self.by_place.entry(point.map(|c| (c + 0.0).to_bits()));
        *known.or_insert_with(|| self.figure.vertex(Vector::from_xyz(point)))
    }

    fn triangle(&mut self, points: [[f32; 3]; 3]) {
        let corners @ [a, b, c] = points.map(|point| self.shared_vertex(point));
        self.figure.triangles.push(corners);
        let sides = [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)]);
        self.figure.lines.extend(sides.into_iter().filter(|&side| self.edges.insert(side)));
    }
}
