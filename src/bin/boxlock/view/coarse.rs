//! Coarser stand-ins for geometry that is too large for a page.

use std::collections::{BTreeSet, HashMap};

use boxlock::{Dimension, Geometry, HeightField, Mesh, Vec3};

const MAX_TRIANGLES: usize = 40_000;
/// Cells along each side of a height field.
const MAX_CELLS: usize = 256;

/// What to draw in place of a form, if it is too large to be drawn itself.
pub(super) fn stand_in<D: Dimension>(geometry: &Geometry<D>) -> Option<Geometry<D>> {
    match geometry {
        Geometry::Mesh(mesh) => coarse_mesh(mesh).map(Geometry::Mesh),
        Geometry::HeightField(grid) => coarse_grid(grid).map(Geometry::HeightField),
        _ => None,
    }
}

fn coarse_mesh(mesh: &Mesh) -> Option<Mesh> {
    let fits = |mesh: &Mesh| mesh.triangles().len().max(mesh.vertices().len()) <= MAX_TRIANGLES;
    if fits(mesh) {
        return None;
    }
    [128.0, 64.0, 32.0, 16.0, 4.0].into_iter().map(|cells| cluster(mesh, cells)).find(fits)
}

/// Merges the vertices in each cell of a grid, and drops the triangles that collapse.
fn cluster(mesh: &Mesh, cells: f32) -> Mesh {
    let bounds = [0, 1, 2].map(|axis| {
        let along = mesh.vertices().iter().map(|vertex| vertex.to_xyz()[axis]);
        along.fold((f32::MAX, f32::MIN), |(low, high), c| (low.min(c), high.max(c)))
    });
    let size = bounds.iter().map(|(low, high)| high - low).fold(0.0, f32::max) / cells;
    let (mut vertices, mut by_cell) = (Vec::new(), HashMap::new());
    let merge = |vertex: &Vec3| {
        let cell = [0, 1, 2].map(|axis| ((vertex.to_xyz()[axis] - bounds[axis].0) / size) as u32);
        *by_cell.entry(cell).or_insert_with(|| {
            vertices.push(*vertex);
            vertices.len() as u32 - 1
        })
    };
    let merged: Vec<u32> = mesh.vertices().iter().map(merge).collect();
    let triangles = mesh.triangles().iter().map(|corners| corners.map(|i| merged[i as usize]));
    let triangles: BTreeSet<_> = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();
    Mesh::new(vertices, triangles)
}

/// The same land on a grid of the same extent with fewer points.
fn coarse_grid(grid: &HeightField) -> Option<HeightField> {
    let columns = grid.columns() as usize;
    let fine = [columns - 1, grid.heights().len() / columns - 1];
    let coarse = fine.map(|cells| cells.min(MAX_CELLS));
    if coarse == fine {
        return None;
    }
    let [wider, deeper] = [0, 1].map(|axis| fine[axis] as f32 / coarse[axis] as f32);
    // The fine cell that holds a coarse point, and the point's share of the way across it.
    let within = |axis: usize, index: usize| {
        let place = (index * fine[axis]) as f64 / coarse[axis] as f64;
        let cell = (place as usize).min(fine[axis] - 1);
        (cell, (place - cell as f64) as f32)
    };
    let places = |across: usize, down: usize| {
        let row = move |row| (0..across).map(move |column| (within(0, column), within(1, row)));
        (0..down).flat_map(row)
    };
    let heights = places(coarse[0] + 1, coarse[1] + 1).map(|((x, across), (z, down))| {
        let mix = |[from, to]: [f32; 2], share| from + (to - from) * share;
        let row = |z: usize| mix([x, x + 1].map(|x| grid.heights()[z * columns + x]), across);
        mix([row(z), row(z + 1)], down)
    });
    let missing: BTreeSet<usize> = grid.holes().iter().map(|&cell| cell as usize).collect();
    let cells = places(coarse[0], coarse[1]).zip(0..);
    let holes = cells.filter(|((x, z), _)| missing.contains(&(z.0 * fine[0] + x.0)));
    let holes = holes.map(|(_, cell)| cell);
    let Vec3 { x, y, z } = grid.scale();
    Some(
        HeightField::new(coarse[0] as u32 + 1, heights, [x * wider, y, z * deeper])
            .with_holes(holes),
    )
}
