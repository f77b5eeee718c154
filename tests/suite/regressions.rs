//! Inputs that crashed or hung an engine, exhausted memory or lost something, one for each kind.

use std::f32::consts::TAU;

use boxlock::math::Vector;
use boxlock::{
    Body, BodyChange, BodyKind, CharacterMove, Command, Compound, Config, D2, D3, Error, Explosion,
    Geometry, HeightField, Mass, Mesh, OverlapAabbRequest, OverlapPointRequest, Pose, Rot3,
    Session, Shape, SweepRequest, Vec3,
};

use crate::common::*;

fn is_crowded<D: Space>(world: &mut Session<D>) -> bool {
    matches!(world.step(), Err(Error::Limit { what: "pairs of overlapping shapes", .. }))
}

/// Their faces meet in a polygon of 86 corners, and Box3D has room for 64. The overrun is sure
/// to show only under AddressSanitizer.
#[test]
fn cones_of_many_sides_rest_base_to_base() {
    let cone = |tip: f32| {
        let rim = (0..43).map(|i| libm::sincosf(TAU * i as f32 / 43.0));
        Shape::hull(rim.map(|(sin, cos)| [cos, 0.0, sin]).chain([[0.0, tip, 0.0]]))
    };
    let mut world = Session::<D3>::new(Config::default()).unwrap();
    world.spawn(1, Body::fixed().shape(cone(-1.0))).unwrap();
    let half_a_side = Rot3::from_axis_angle([0.0, 1.0, 0.0], TAU / 86.0);
    world.spawn(2, Body::dynamic().rotation(half_a_side).shape(cone(1.0))).unwrap();
    steps(&mut world, 60);
    assert_near(position(&world, 2)[1], 0.0, 0.005);
}

/// Box3D's hull builder went round for ever on these, which are four corners repeated to within 0.004 mm.
#[test]
fn a_hull_of_nearly_repeated_points_is_built() {
    let points = [
        [0.009141743, 0.007051533, 0.21104448],
        [-0.009141742, -0.0070522698, 0.21104449],
        [0.009139642, -0.007052051, -0.21104257],
        [0.009140342, 0.007053986, 0.21104224],
        [0.009139986, -0.0070513077, -0.21104242],
        [0.009139112, 0.007053374, -0.21104333],
        [-0.009140541, -0.00705237, 0.21104549],
        [0.009141622, 0.007050425, -0.2110439],
        [-0.009140141, -0.007052769, 0.21104275],
    ];
    let mut world = weightless::<D3>();
    world.spawn(1, Body::dynamic().shape(Shape::hull(points))).unwrap();
    // A tetrahedron on four corners of a box has a sixth of its volume.
    assert_near(world.mass(1).unwrap().mass, 8.0 * 0.00914 * 0.00705 * 0.211 / 6.0, 1e-7);
}

/// Box3D leaks when it is left to refuse this, which LeakSanitizer shows.
#[test]
fn a_mesh_without_area_is_refused() {
    let line = Mesh::new([0.0, 1.0, 2.0].map(|x| [x, 0.0, 0.0]), [[0, 1, 2], [0, 0, 1]]);
    let error = weightless().spawn(1, Body::fixed().shape(Shape::new(line))).unwrap_err();
    assert!(error.to_string().starts_with("entity 1: shapes[0].triangles have no area"), "{error}");
}

/// Box2D normalises it to zero, where Box3D starts again from the identity. A teleport then made
/// that zero a NaN, which broke the search tree.
#[test]
fn a_rotation_that_overflows_is_unstable() {
    let mut world = weightless::<D2>();
    let mass = Mass { mass: 1.0, center: Default::default(), inertia: 1e-11 };
    world.spawn(1, ball(0.0, 0.0).mass(mass).fast_rotation(true)).unwrap();
    world.apply_angular_impulse(1, 1e12).unwrap();
    assert_eq!(world.step(), Err(Error::Unstable(1)));
    assert_eq!(world.teleport(1, [1.0, 0.0]), Err(Error::Unstable(1)));
}

/// Level, at y = 0, with cells of 1 cm.
fn fine_terrain(side: u32) -> Session<D3> {
    let mut world = Session::new(Config::default()).unwrap();
    let grid = HeightField::new(side, vec![0.0; (side * side) as usize], [0.01, 1.0, 0.01]);
    world.spawn(GROUND, Body::fixed().shape(Shape::new(grid))).unwrap();
    world
}

/// Box3D goes through every cell under a form, those beyond the grid's edge too.
#[test]
fn forms_far_wider_than_a_height_field_meet_it() {
    let (mut world, mut hits) = (fine_terrain(100), Vec::new());
    for (bottom, count) in [(-1.0, 1), (1.0, 0)] {
        let slab = OverlapAabbRequest::new([-1e6, bottom, -1e6], [1e6, 1e6, 1e6]);
        world.overlap_aabb(&slab, &mut hits).unwrap();
        assert_eq!(hits.len(), count);
    }

    let sweep = SweepRequest::new([-3e4, 0.0, 0.5], [1e4, 0.0, 0.5], 1e4);
    assert_near(world.sweep(&sweep).unwrap().unwrap().fraction, 0.5, 1e-4);

    let log = Shape::capsule([-1e6, 0.0, 0.0], [1e6, 0.0, 0.0], 0.5);
    world.spawn(2, Body::kinematic().at([0.0, 1.0, 0.5]).shape(log)).unwrap();
    let motion = CharacterMove::new([0.0, -1.0, 0.0]);
    world.apply(Command::MoveCharacter { entity: 2, motion }).unwrap();
    assert!(world.character(2).unwrap().grounded);

    let mass = Mass { mass: 1.0, center: Vec3::ZERO, inertia: Default::default() };
    world.spawn(3, Body::dynamic().mass(mass).shape(Shape::cuboid([1e6, 0.5, 1e6]))).unwrap();
    assert!(brief(&steps(&mut world, 1)).contains(&("begin", GROUND, 3)));
}

/// Each such contact needs 200 KB of scratch space. What did not fit Box3D's arena was allocated
/// anew for each, and held for the whole step. Only a process of its own shows that.
#[test]
#[cfg(all(feature = "cli", target_os = "linux", target_arch = "x86_64"))]
fn bodies_that_land_on_fine_terrain_share_their_scratch_space() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{self, Stdio};

    let mut command = process::Command::new(env!("CARGO_BIN_EXE_boxlock"));
    command.args(["run", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut send = |line: &str| {
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        let answer = answers.next().unwrap().unwrap();
        assert!(!answer.contains("error"), "{answer}");
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mut peak = status.split_whitespace().skip_while(|word| *word != "VmPeak:");
        peak.nth(1).unwrap().parse::<u64>().unwrap() / 1024
    };

    let ball = Shape::ball(0.05).filter(boxlock::Filter::default().group(-1));
    let mut balls = Body::<D3>::dynamic().at([0.1, 0.05, 0.1]);
    balls.shapes = vec![ball; 1000];
    let ground = fine_terrain(20).definition(GROUND).unwrap();
    let mut megabytes = send(r#"{"boxlock":1,"dimension":3}"#);
    for (entity, body) in [(GROUND, ground), (2, balls)] {
        megabytes = send(&serde_json::to_string(&Command::Spawn { entity, body }).unwrap());
    }
    let growth = send(r#"{"step":{}}"#) - megabytes;
    assert!(child.wait().unwrap().success());
    assert!(growth < 50, "the step took {growth} MB");
}

#[test]
fn clones_of_a_long_chain_are_counted_before_they_are_checked() {
    let chain = Shape::chain((0..1_000_000).map(|x| [x as f32, 0.0]));
    let mut body = Body::fixed();
    body.shapes = vec![chain; 65_536];
    assert!(matches!(weightless().spawn(1, body), Err(Error::Limit { what: "shapes", .. })));
}

#[test]
fn an_overlap_finds_a_compound_wherever_its_body_is() {
    let (mut world, mut hits) = (weightless::<D3>(), Vec::new());
    let body = Body::fixed().at([10.0, 0.0, 0.0]).rotation(D3::turn(TAU / 4.0));
    world.spawn(1, body.shape(Shape::new(Compound::new(balls(2, 4.0))))).unwrap();
    for (y, count) in [(0.0, 1), (2.0, 0), (4.0, 1)] {
        world.overlap_point(&OverlapPointRequest::new([10.0, y, 0.0]), &mut hits).unwrap();
        assert_eq!(hits.len(), count, "at y = {y}");
    }
}

fn balls<D: Space>(count: usize, spacing: f32) -> impl Iterator<Item = Geometry<D>> {
    (0..count).map(move |i| Geometry::ball(0.5).placed(Pose::at(xy::<D>(i as f32 * spacing, 0.0))))
}

#[test]
fn a_compound_keeps_thousands_of_children() {
    for spacing in [0.0, 1e-4, 2.0] {
        let (mut world, mut hits) = (weightless::<D3>(), Vec::new());
        let stray = |y| Geometry::ball(0.5).placed(Pose::at([0.0, y, 0.0]));
        let children = [stray(-5.0)].into_iter().chain(balls(5000, spacing)).chain([stray(5.0)]);
        world.spawn(1, Body::fixed().shape(Shape::new(Compound::new(children)))).unwrap();
        let centers = (0..5000).step_by(50).map(|i| Vec3::new(i as f32 * spacing, 0.0, 0.0));
        for center in centers.chain([[0.0, -5.0, 0.0].into(), [0.0, 5.0, 0.0].into()]) {
            world.overlap_point(&OverlapPointRequest::new(center), &mut hits).unwrap();
            assert_eq!(hits.len(), 1, "at {center:?}, with a spacing of {spacing}");
        }
    }
}

in_both_dimensions! {
    fn thousands_of_shapes_survive_changes_to_their_body<D>() {
        let change = BodyChange::default();
        let changes = [
            change.kind(BodyKind::Static),
            change.enabled(false).kind(BodyKind::Kinematic),
            change.enabled(true),
            change.kind(BodyKind::Dynamic),
        ];
        for spacing in [0.0, 1e-4, 2.0] {
            let (mut world, mut body) = (weightless::<D>(), Body::dynamic());
            body.shapes = balls(3000, spacing).map(Shape::new).collect();
            world.spawn(1, body).unwrap();
            let all = OverlapAabbRequest::new(D::Vector::from_xyz([-5.0; 3]), D::Vector::from_xyz([7e3; 3]));
            let mut hits = Vec::new();
            for change in changes {
                world.apply(Command::Configure { entity: 1, change }).unwrap();
                world.apply(Command::Teleport { entity: 1, position: Some(xy::<D>(1.0, 1.0)), rotation: None }).unwrap();
                world.overlap_aabb(&all, &mut hits).unwrap();
                assert_eq!(hits.len(), if change.enabled == Some(false) { 0 } else { 3000 });
            }
        }
    }

    fn an_explosion_that_overflows_is_reported_before_the_next_step<D>() {
        let mut world = weightless::<D>();
        let mass = Mass { mass: 1.0, center: xy::<D>(0.0, 1e6), inertia: D::inertia(1e-11) };
        let wide = Shape::cuboid(D::Vector::from_xyz([1e6; 3]));
        world.spawn(1, Body::dynamic().mass(mass).shape(wide)).unwrap();
        for _ in 0..4000 {
            if world.explode(Explosion::new(xy::<D>(-1e6, 0.0), 1e12, 1e6)).is_err() {
                break;
            }
        }
        assert_eq!(world.step(), Err(Error::Unstable(1)));
        assert_eq!(world.tick(), 0);
    }

    fn bodies_that_fly_into_one_heap_are_refused_a_step<D>() {
        let mut world = converging::<D>(Shape::ball(0.5));
        world.step().unwrap();
        assert!(is_crowded(&mut world));
    }

    // Every pair of them would be an event of the very step in which they meet.
    fn sensors_that_fly_into_one_heap_wait_until_it_is_thinned<D>() {
        let mut world = converging::<D>(Shape::ball(0.5).sensor(true));
        assert_eq!(steps(&mut world, 1).len(), 0);
        assert!(is_crowded(&mut world));
        (2..HEAP).for_each(|entity| world.remove(entity).unwrap());
        world.set_linear_velocity(1, xy::<D>(0.0, 0.0)).unwrap();
        assert_eq!(brief(&steps(&mut world, 1)), [("sensor_begin", 0, 1), ("sensor_begin", 1, 0)]);
    }
}

/// Enough bodies to make more than `MAX_PAIRS` pairs.
const HEAP: u64 = 2100;

/// Bodies that all reach the origin in the next step.
fn converging<D: Space>(shape: Shape<D>) -> Session<D> {
    let mut world = Session::new(Config::default().max_speed(1e5)).unwrap();
    for entity in 0..HEAP {
        let place = xy::<D>((entity % 50) as f32 * 2.0, (entity / 50) as f32 * 2.0);
        let body = Body::dynamic().at(place).linear_velocity(place * (-1.0 / DT));
        world.spawn(entity, body.shape(shape.clone())).unwrap();
    }
    world
}
