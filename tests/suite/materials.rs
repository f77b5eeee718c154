//! Ground of several materials, and what else a mesh or height field can be given.

use boxlock::*;

use crate::common::*;

const TARMAC: u64 = 5;
const ICE: u64 = 6;

fn on<D: Dimension>(ground: Shape<D>) -> Result<Session<D>> {
    let mut world = Session::new(Config::default())?;
    world.spawn(GROUND, Body::fixed().shape(ground)).map(|()| world)
}

// Each of these is level at y = 0, with one material up to x = 20 and another up to x = 40.

fn chain(left: u8, right: u8) -> Geometry<D2> {
    Geometry::chain_with_materials([[40.0, 0.0], [20.0, 0.0], [0.0, 0.0]], false, [right, left])
}

fn mesh(left: u8, right: u8) -> Geometry<D3> {
    let vertices = [0.0, 20.0, 40.0].map(|x| [[x, 0.0, -9.0], [x, 0.0, 20.0]]).concat();
    // The first triangle has no area, and the engine drops it.
    let triangles = [[0, 0, 1], [2, 3, 4], [0, 1, 2], [3, 5, 4], [1, 3, 2]];
    Mesh::new(vertices, triangles).with_materials([0, right, left, right, left]).into()
}

fn grid(left: u8, right: u8) -> Geometry<D3> {
    HeightField::new(3, [0.0; 6], [20.0, 1.0, 20.0]).with_materials([left, right]).into()
}

fn at<D: Dimension>(x: f32, y: f32) -> D::Vector {
    math::Vector::from_xyz([x, y, 3.0])
}

fn material_under<D: Dimension>(world: &Session<D>, x: f32) -> [u64; 3] {
    let (from, to) = (at::<D>(x, 9.0), at::<D>(x, -1.0));
    let (ray, mut all) = (RaycastRequest::new(from, to), Vec::new());
    world.raycast_all(&ray, &mut all).unwrap();
    let sweep = world.sweep(&SweepRequest::new(from, to, 0.2)).unwrap();
    [world.raycast(&ray).unwrap(), sweep, all.pop()].map(|hit| hit.unwrap().material_id)
}

/// The friction that a box meets as it slides from each place.
fn friction_at<D: Dimension>(world: &Session<D>, x: f32) -> f32 {
    let mut world = world.fork().unwrap();
    let sled = Body::dynamic().at(at::<D>(x, 0.1)).shape(slab(0.5, 0.1).friction(1.0));
    world.spawn(2, sled.linear_velocity(xy::<D>(8.0, 0.0))).unwrap();
    steps(&mut world, 10);
    let before = velocity(&world, 2)[0];
    steps(&mut world, 30);
    // A contact has the geometric mean of its two, and gravity is 10.
    ((before - velocity(&world, 2)[0]) / (30.0 * DT * 10.0)).powi(2)
}

fn each_part_has_its_material<D: Dimension>(ground: fn(u8, u8) -> Geometry<D>) {
    let mut extra = vec![Material::default(); limits::MAX_MATERIALS - 1];
    extra[253] = Material::default().friction(0.01).material_id(ICE);
    let shape =
        Shape::new(ground(0, 254)).friction(0.49).material_id(TARMAC).extra_materials(extra);
    let mut world = on(shape.clone()).unwrap();
    let check = |world: &Session<D>, expected: [(u64, f32); 2]| {
        for (x, (id, friction)) in [5.0, 25.0].into_iter().zip(expected) {
            assert_eq!(material_under(world, x), [id; 3]);
            assert_near(friction_at(world, x), friction, 0.02 * friction);
        }
    };
    check(&world, [(TARMAC, 0.49), (ICE, 0.01)]);

    let saved = world.snapshot();
    let grit = ShapeChange::default().material_index(254).friction(0.25).material_id(9);
    world.configure_shape(GROUND, 0, grit).unwrap();
    check(&world, [(TARMAC, 0.49), (9, 0.25)]);
    world.configure_shape(GROUND, 0, ShapeChange::default().friction(0.04)).unwrap();
    check(&world, [(TARMAC, 0.04), (9, 0.25)]);

    world.restore(&saved).unwrap();
    check(&world, [(TARMAC, 0.49), (ICE, 0.01)]);
    assert_eq!(world.definition(GROUND).unwrap().shapes, [shape]);

    let message = refusal(world.configure_shape(GROUND, 0, grit.material_index(255)));
    assert_eq!(message, "entity 1: material_index is 255, must be from 0 to 254");
    let message = refusal(on(Shape::new(ground(2, 0)).extra_materials([Material::default()])));
    assert_eq!(
        message,
        "entity 1: shapes[0].extra_materials has 1 items, but the geometry names material 2"
    );
}

#[test]
fn each_segment_has_its_material() {
    each_part_has_its_material(chain);
}

#[test]
fn each_triangle_has_its_material() {
    each_part_has_its_material(mesh);
}

#[test]
fn each_cell_has_its_material() {
    each_part_has_its_material(grid);
}

/// Such a cast does not take Box3D's own path over the grid.
#[test]
fn a_cast_far_wider_than_a_height_field_has_the_material_that_it_hit() {
    let ramp = HeightField::new(3, [0.0, 0.0, 1.0, 0.0, 0.0, 1.0], [0.01, 1.0, 0.01]);
    let ice = Material::default().material_id(ICE);
    let world = on(Shape::new(ramp.with_materials([0, 1])).extra_materials([ice])).unwrap();
    let hit = world.sweep(&SweepRequest::new([0.0, 50.0, 0.0], [0.0; 3], 20.0)).unwrap();
    assert_eq!(hit.unwrap().material_id, ICE);
}

#[test]
fn a_ray_through_a_joint_of_a_chain_has_the_first_segment_in_every_query() {
    let corners = (0..=40).map(|i| [(i % 2) as f32, 0.0]);
    let back_and_forth = Geometry::chain_with_materials(corners, false, 0..40);
    let extra = Vec::from_iter((1..40).map(|id| Material::default().material_id(id)));
    let world = on(Shape::new(back_and_forth).extra_materials(extra)).unwrap();
    // Those that run from right to left face up.
    assert_eq!(material_under(&world, 0.5), [1; 3]);
}

#[test]
fn materials_that_would_be_lost_are_refused() {
    let plain = Material::<D3>::default();
    let message = |shape: Shape<D3>| refusal(on(shape)).replace("entity 1: shapes[0].", "");
    let square = || HeightField::new(2, [0.0; 4], [1.0; 3]);
    assert_eq!(
        message(Shape::ball(1.0).extra_materials([plain])),
        "extra_materials are set on a ball, which has one material"
    );
    assert_eq!(
        message(Shape::new(square().with_materials([0, 0]))),
        "material_indices has 2 items, must have 1: one for each cell"
    );
    assert_eq!(
        message(Shape::new(Compound::new([mesh(0, 1)]))),
        "children[0].material_indices name a material, but a compound has only its shape's own"
    );
    assert_eq!(
        message(Shape::new(square()).extra_materials([plain, plain.friction(-1.0)])),
        "extra_materials[1].friction is -1, must be from 0 to 10000"
    );
    // 255 is how Box3D marks a hole.
    assert_eq!(
        message(Shape::new(square().with_materials([255])).extra_materials([plain; 255])),
        "extra_materials has 255 items, must have from 0 to 254"
    );
}

#[test]
fn tiles_with_one_range_meet_without_a_step() {
    let edge_heights = |range: fn(HeightField) -> HeightField| {
        [[-700.0, 0.3], [900.0, 0.3]].map(|[far, edge]| {
            let tile = HeightField::new(3, [far, edge, edge, -0.1, edge, edge], [1.0, 1.0, 9.0]);
            let ray = RaycastRequest::new([1.5, 1.0, 3.0], [1.5, -1.0, 3.0]);
            on(Shape::new(range(tile))).unwrap().raycast(&ray).unwrap().unwrap().point.y
        })
    };
    let [low, high] = edge_heights(|tile| tile);
    assert!((low - high).abs() > 1e-3);
    let [low, high] = edge_heights(|tile| tile.with_range(-1000.0, 1000.0));
    assert_eq!(low, high);
    assert_near(low, 0.3, 2000.0 / 65_535.0);

    let too_tall = HeightField::new(2, [0.0, 0.0, 3.0, 0.0], [1.0; 3]).with_range(0.0, 2.0);
    let message = refusal(on(Shape::new(too_tall)));
    assert_eq!(message, "entity 1: shapes[0].heights[2] is 3, must be from 0 to 2");
}

#[test]
fn a_tile_is_solid_however_wide_its_range() {
    for (range, height) in
        [4e3, 9e3, 1e5].into_iter().flat_map(|range| (1..20).map(move |i| (range, i as f32)))
    {
        let tile = HeightField::new(2, [height; 4], [9.0, 1.0, 9.0]).with_range(-range, range);
        let world = on(Shape::new(tile)).unwrap();
        let ray = RaycastRequest::new([4.0, height + 9.0, 3.0], [4.0, height - 9.0, 3.0]);
        let step = 2.0 * range / 65_535.0;
        assert_near(
            world.raycast(&ray).unwrap().unwrap().point.y,
            height - step / 2.0,
            0.52 * step,
        );
    }
}

#[test]
fn a_welded_mesh_acts_as_one_that_shares_its_vertices() {
    let corner = |i: u32| [(i / 2) as f32, 0.02 * (i / 2 % 2) as f32, (i % 2) as f32 * 9.0 - 4.0];
    let triangles = (0..20).flat_map(|i| [[0, 1, 2], [1, 3, 2]].map(|of| of.map(|k| 2 * i + k)));
    let shared = Mesh::new((0..42).map(corner), triangles.clone());
    let soup =
        Mesh::new(triangles.flatten().map(corner), (0..40).map(|i| [0, 1, 2].map(|k| 3 * i + k)));
    let [shared, welded, loose] = [shared, soup.clone().welded(), soup].map(|mesh| {
        let mut world = on(Shape::new(mesh).friction(0.0)).unwrap();
        world.spawn(2, unit_box(1.0, 0.5).linear_velocity([8.0, 0.0, 0.0])).unwrap();
        world.spawn(3, ball(2.5, 0.5).linear_velocity([8.0, 0.0, 0.0])).unwrap();
        steps(&mut world, 60);
        world.digest()
    });
    assert_eq!(welded, shared);
    assert_ne!(loose, shared);
}

#[test]
fn a_mesh_and_a_compound_can_be_placed() {
    let upright = Pose::new([7.0, 0.0, 0.0], D3::turn(std::f32::consts::FRAC_PI_2));
    for form in [mesh(0, 0), Compound::new([mesh(0, 0)]).into()] {
        let world = on(Shape::new(form.placed(upright))).unwrap();
        let hit = world.raycast(&RaycastRequest::new([0.0, 30.0, 1.0], [10.0, 30.0, 1.0])).unwrap();
        assert_near(hit.unwrap().point.x, 7.0, 1e-4);
    }
}
