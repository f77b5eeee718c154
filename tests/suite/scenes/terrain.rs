//! Scenes on ground that is not convex.

use boxlock::{
    Body, Compound, D2, D3, Geometry, HeightField, Locks, Material, Mesh, Pose, Shape, Vec3,
};

use super::{Scene, Space};

/// A bumpy bowl, from plain arithmetic.
fn height(column: u32, row: u32) -> f32 {
    let (x, z) = (column as f32 - 6.0, row as f32 - 6.0);
    0.04 * (x * x + z * z) + 0.1 * ((7 * column + 3 * row) % 4) as f32
}

/// Rains on some ground, with motion locks on some of the bodies.
fn covered<D: Space>(name: &'static str, ground: Body<D>) -> Scene<D> {
    let mut scene = Scene::new(name, 120);
    scene.add(ground);
    let rail = Locks { linear_x: true, angular_y: true, ..Locks::NONE };
    let locks = [Locks::ROTATION, rail, Locks::NONE, rail, Locks::NONE];
    scene.rain(48, 3.0, |i, body| body.locks(locks[i as usize % locks.len()]));
    scene
}

/// Ground of ice, rubber and belts, in turn with its own material.
fn patchwork<D: Space>(ground: impl Into<Geometry<D>>) -> Body<D> {
    let plain = Material::default();
    let extra = [plain.friction(0.0), plain.restitution(0.8), plain.surface_velocity(D::belt(2.0))];
    Body::fixed().shape(Shape::new(ground).friction(0.9).extra_materials(extra))
}

fn patches(count: usize) -> impl Iterator<Item = u8> {
    (0..count).map(|part| (part * 3 % 7 % 4) as u8)
}

pub(super) fn planar() -> Vec<Scene<D2>> {
    let hills = (0..13).rev().map(|i| [1.1 * (i as f32 - 6.0), height(i, 6)]);
    let drum = [[-9.0, 0.0], [-9.0, 9.0], [0.0, 11.0], [9.0, 9.0], [9.0, 0.0], [0.0, -1.0]];
    let drum = Body::kinematic().shape(Shape::new(Geometry::closed_chain(drum)));
    let funnel = Body::fixed().shape(Shape::segment([-8.0, 2.0], [0.5, -1.0]));
    vec![
        covered("open_chain", Body::fixed().shape(Shape::chain(hills.clone()).friction(0.3))),
        covered("closed_chain", drum.angular_velocity(0.2)),
        covered(
            "segments",
            funnel.shape(Shape::segment([-0.5, -1.0], [8.0, 2.0]).restitution(0.4)),
        ),
        covered(
            "chain_materials",
            patchwork(Geometry::chain_with_materials(hills, false, patches(12))),
        ),
    ]
}

fn bowl() -> Mesh {
    let vertex = |i: u32| [(i % 13) as f32 - 6.0, height(i % 13, i / 13), (i / 13) as f32 - 6.0];
    let corners = (0..13 * 12).filter(|i| i % 13 < 12);
    let triangles = corners.flat_map(|i| [[i, i + 13, i + 1], [i + 1, i + 13, i + 14]]);
    Mesh::new((0..13 * 13).map(vertex), triangles)
}

/// Each triangle with vertices of its own.
fn soup(mesh: &Mesh) -> Mesh {
    let vertices = mesh.triangles().as_flattened().iter().map(|&i| mesh.vertices()[i as usize]);
    Mesh::new(vertices, (0..mesh.triangles().len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]))
}

pub(super) fn spatial() -> Vec<Scene<D3>> {
    let heights = (0..13 * 13).map(|i| height(i % 13, i / 13));
    let grid = HeightField::new(13, heights, [1.0, 0.8, 1.1]).with_holes([52, 53, 64, 65]);
    let tile = grid.clone().with_range(-40.0, 900.0).with_materials(patches(144));
    let rocks = D3::forms().into_iter().enumerate().map(|(i, form)| {
        form.placed(Pose::at([1.2 * (i % 3) as f32 - 1.0, 1.0, 1.2 * (i / 3) as f32 - 1.0]))
    });
    let compound = Shape::new(Compound::new(rocks.chain([bowl().into()])));
    let tray = Body::kinematic().shape(Shape::new(bowl()));
    vec![
        covered("mesh", Body::fixed().shape(Shape::new(bowl()).friction(0.3).restitution(0.2))),
        covered("moving_mesh", tray.angular_velocity(Vec3::new(0.0, 0.5, 0.1))),
        covered("height_field", Body::fixed().at([-6.0, 0.0, -6.0]).shape(Shape::new(grid))),
        covered("compound", Body::fixed().shape(compound.friction(0.9).restitution(0.3))),
        covered("median_split", Body::fixed().shape(Shape::new(bowl().median_split()))),
        covered("mesh_materials", patchwork(soup(&bowl()).welded().with_materials(patches(288)))),
        covered("height_field_materials", patchwork(tile).at([-6.0, 0.0, -6.0])),
    ]
}
