//! Each piece of advice in docs/engine-faults.md, beside the fault that it avoids.

use boxlock::math::Vector;
use boxlock::*;

use crate::common::*;

const BODY: u64 = 9;

fn world_of<D: Dimension>(
    config: Config<D>,
    bodies: impl IntoIterator<Item = Body<D>>,
) -> Session<D> {
    let mut world = Session::new(config).unwrap();
    (100..).zip(bodies).for_each(|(entity, body)| world.spawn(entity, body).unwrap());
    world
}

/// A strip 4 m deep through these points, from left to right.
fn strip(points: &[[f32; 2]]) -> Mesh {
    let vertices = points.iter().flat_map(|&[x, y]| [[x, y, -2.0], [x, y, 2.0]]);
    let quads = (0..points.len() as u32 - 1).map(|index| 2 * index);
    Mesh::new(vertices, quads.flat_map(|v| [[v, v + 1, v + 2], [v + 2, v + 1, v + 3]]))
}

fn mesh_ground(mesh: Mesh) -> Body<D3> {
    Body::fixed().shape(Shape::new(mesh))
}

fn chain_ground(points: &[[f32; 2]]) -> Body<D2> {
    Body::fixed().shape(Shape::new(Geometry::chain(points.iter().rev().copied())))
}

/// The speed that a ball of density 1 has left of 5 m/s, after it has met this body.
fn speed_after_meeting<D: Dimension>(world: &mut Session<D>) -> f32 {
    world.spawn(BODY, ball(-2.0, 0.0).linear_velocity(xy::<D>(5.0, 0.0))).unwrap();
    steps(world, 60);
    let speed = velocity(world, BODY)[0];
    world.remove(BODY).unwrap();
    speed
}

const PINNED: Locks = Locks { linear_x: true, linear_y: true, linear_z: true, ..Locks::NONE };

/// Far lighter than the ball that meets it.
fn pin<D: Dimension>() -> Body<D> {
    Body::dynamic().shape(Shape::ball(0.1)).locks(PINNED)
}

in_both_dimensions! {
    fn a_pinned_body_stops_a_heavier_one_from_version_2<D>() {
        let speed = |version| {
            let config = Config::<D>::default().gravity(xy::<D>(0.0, 0.0));
            speed_after_meeting(&mut world_of(config.simulation_version(version), [pin()]))
        };
        assert!(speed(1) < -1.0);
        assert_near(speed(2), 0.0, 0.001);
    }

    fn a_pinned_body_is_heavy_however_it_came_to_be_so<D>() {
        let edits: [Edit<D>; 7] = [
            |world| world.configure(1, BodyChange::default().locks(Locks::NONE))
                .and_then(|()| world.configure(1, BodyChange::default().locks(PINNED))),
            |world| world.configure(1, BodyChange::default().kind(BodyKind::Static))
                .and_then(|()| world.configure(1, BodyChange::default().kind(BodyKind::Dynamic))),
            |world| world.add_shape(1, Shape::ball(0.05)).map(drop),
            |world| world.set_mass(1, world.mass(1)?),
            |world| world.create_joint(1, Joint::new(2, 1, FilterJoint::default())),
            |world| world.create_joint(1, Joint::new(2, 1, WeldJoint::default())).and_then(|()| world.remove_joint(1)),
            |world| world.create_joint(1, Joint::new(1, 2, WeldJoint::default())).and_then(|()| world.remove(2)),
        ];
        for (index, edit) in edits.into_iter().enumerate() {
            let mut world = weightless::<D>();
            world.spawn(1, pin()).unwrap();
            world.spawn(2, Body::fixed()).unwrap();
            edit(&mut world).unwrap();
            let saved = world.snapshot();
            world.configure(1, BodyChange::default().locks(Locks::NONE)).unwrap();
            world.restore(&saved).unwrap();
            assert!(speed_after_meeting(&mut world).abs() < 0.001, "edit {index}");
        }
    }

    fn a_pinned_body_turns_and_weighs_as_before_and_moves_when_freed<D>() {
        let mut world = weightless::<D>();
        // A unit box of 1 kg, whose inertia is 1/6.
        world.spawn(1, unit_box(0.0, 0.0).locks(PINNED)).unwrap();
        world.apply_angular_impulse(1, D::spin(0.5)).unwrap();
        assert_near(D::spin_of(world.body(1).unwrap().angular_velocity), 3.0, 1e-4);
        assert_near(world.mass(1).unwrap().mass, 1.0, 1e-6);
        world.configure(1, BodyChange::default().locks(Locks::NONE)).unwrap();
        world.apply_impulse(1, xy::<D>(2.0, 0.0)).unwrap();
        assert_near(velocity(&world, 1)[0], 2.0, 1e-5);
    }

    fn a_pinned_body_with_a_joint_moves_as_in_version_1<D>() {
        let [first, second] = [1, 2].map(|version| {
            let wheel = ball::<D>(0.0, 0.0).locks(PINNED).angular_velocity(D::spin(1.0));
            let mut world = world_of(Config::default().simulation_version(version), [Body::fixed(), wheel]);
            let hinge = Joint::new(100, 101, RevoluteJoint::default());
            world.create_joint(1, hinge.anchors(xy::<D>(3.001, 4.0), xy::<D>(3.0, 4.0))).unwrap();
            steps(&mut world, 20);
            world.digest()
        });
        assert_eq!(first, second);
    }

    fn a_body_with_a_locked_axis_stops_one_that_is_50_times_lighter<D>() {
        let speed = |density| {
            let post = Body::dynamic().shape(Shape::ball(0.5).density(density));
            let post = post.locks(Locks { linear_x: true, ..Locks::NONE });
            speed_after_meeting(&mut world_of(Config::<D>::default().gravity(xy::<D>(0.0, 0.0)), [post]))
        };
        assert!(speed(0.2) < -0.4);
        assert_near(speed(50.0), 0.0, 0.01);
    }

    fn a_ball_bounces_true_and_a_box_stays_low_with_restitution_up_to_0_7<D>() {
        let rise = |shape: Shape<D>, restitution, support| {
            let pedestal = Shape::cuboid(D::Vector::from_xyz([support, 0.5, support]));
            let mut world = world_of(Config::default(), [Body::fixed().at(xy::<D>(0.0, -0.5)).shape(pedestal)]);
            world.spawn(BODY, Body::dynamic().at(xy::<D>(0.0, 4.6)).shape(shape.restitution(restitution))).unwrap();
            steps(&mut world, 60);
            let heights = (0..70).map(|_| (world.step().unwrap(), position(&world, BODY)[1] - 0.6).1);
            heights.fold(0.0, f32::max)
        };
        let cube = || Shape::cuboid(D::Vector::from_xyz([0.6; 3]));
        assert!(rise(cube(), 1.0, 0.4) > 4.5);
        for support in [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 5.0] {
            assert_near(rise(Shape::ball(0.6), 0.9, support), 4.0 * 0.9 * 0.9, 0.05);
            assert!(rise(cube(), 0.7, support) < 4.0, "{support}");
        }
    }

    fn a_wheel_that_turns_half_a_radian_a_step_rolls_true<D>() {
        let roll = |tick_rate: u32| {
            let road = wall::<D>(0.0, -2.5, 200.0, 2.5);
            let mut world = world_of(Config::default().tick_rate(tick_rate as f32), [road]);
            let wheel = Body::dynamic().at(xy::<D>(0.0, 0.35)).shape(Shape::ball(0.35)).fast_rotation(true);
            let wheel = wheel.linear_velocity(xy::<D>(40.0, 0.0)).angular_velocity(D::spin(-40.0 / 0.35));
            world.spawn(BODY, wheel).unwrap();
            steps(&mut world, 2 * tick_rate);
            (0.35 - position(&world, BODY)[1], velocity(&world, BODY)[0])
        };
        assert!(roll(60).0 > 0.03);
        let (depth, speed) = roll(240);
        assert!(depth < 0.005 && speed > 39.9, "{depth} {speed}");
    }
}

#[test]
fn a_car_reaches_its_speed_at_a_higher_tick_rate() {
    let drive = |tick_rate: u32| {
        let road = Shape::cuboid([600.0, 2.0, 50.0]).friction(1.0);
        let road = Body::fixed().at([550.0, -2.0, 0.0]).shape(road);
        let mut world = world_of(Config::<D3>::default().tick_rate(tick_rate as f32), [road]);
        let chassis = Shape::cuboid([1.6, 0.25, 0.7]).density(900.0);
        let moving = |body: Body<D3>| body.linear_velocity([38.0, 0.0, 0.0]);
        world.spawn(BODY, moving(Body::dynamic().at([0.0, 0.75, 0.0]).shape(chassis))).unwrap();
        let upright = D3::turn(std::f32::consts::FRAC_PI_2);
        let axle = WheelJoint::default().spring(Spring::new(6.0, 0.7)).limit(Limit::new(-0.2, 0.2));
        let axle = axle.motor(TorqueMotor::new(-40.0 / 0.35, 400.0));
        for (id, [x, z]) in (10..).zip([[1.2, 0.9], [1.2, -0.9], [-1.2, 0.9], [-1.2, -0.9]]) {
            let tyre = Shape::ball(0.35).density(120.0).friction(1.0);
            let wheel = Body::dynamic().at([x, 0.35, z]).shape(tyre).fast_rotation(true);
            world.spawn(id, moving(wheel).angular_velocity(D3::spin(-38.0 / 0.35))).unwrap();
            let joint = Joint::new(BODY, id, axle).frame_a(Pose::new([x, -0.4, z], upright));
            world.create_joint(id, joint.frame_b(Pose::new(Vec3::ZERO, upright))).unwrap();
        }
        steps(&mut world, 5 * tick_rate);
        let hits = brief(&steps(&mut world, tick_rate)).iter().filter(|e| e.0 == "hit").count();
        (velocity(&world, BODY)[0], 0.35 - position(&world, 10)[1], hits)
    };
    let (speed, depth, hits) = drive(60);
    assert!(speed < 36.0 && depth > 0.08 && hits >= 60, "{speed} {depth} {hits}");
    let (speed, depth, hits) = drive(240);
    assert!(speed > 39.2 && depth < 0.015 && hits == 0, "{speed} {depth} {hits}");
}

#[test]
fn a_top_keeps_its_spin_on_a_ball_for_a_tip() {
    let spin = |point: f32, tip: Option<Shape<D3>>| {
        let rim = (0..8).map(|corner| corner as f32 * std::f32::consts::FRAC_PI_4);
        let rim = rim.map(|angle| [0.5 * libm::cosf(angle), 0.3, 0.5 * libm::sinf(angle)]);
        let cone = Shape::new(Geometry::hull(rim.chain([[0.0, point, 0.0]])));
        let top =
            Body::<D3>::dynamic().fast_rotation(true).angular_velocity(Vec3::new(0.0, 30.0, 0.0));
        let mut world = grounded::<D3>();
        world.spawn(BODY, tip.into_iter().fold(top.shape(cone), Body::shape)).unwrap();
        steps(&mut world, 120);
        let top = world.body(BODY).unwrap();
        (top.angular_velocity.y, top.position.length())
    };
    assert!(spin(0.0, None).0 < 5.0);
    let tip = Geometry::ball(0.03).placed(Pose::new([0.0, 0.03, 0.0], Rot3::IDENTITY));
    let (spin, drift) = spin(0.03, Some(Shape::new(tip)));
    assert!((spin - 30.0).abs() < 0.1 && drift < 0.01, "{spin} {drift}");
}

#[test]
fn a_ball_stays_put_if_it_can_sleep_or_has_rolling_resistance() {
    let drift = |sleep, resistance| {
        let floor = Body::fixed().at([0.0, -0.5, 0.0]).shape(Shape::cuboid([20.0, 0.5, 20.0]));
        let mut world = world_of(Config::<D3>::default().sleep(sleep), [floor]);
        let marble = Shape::ball(0.03).rolling_resistance(resistance);
        world.spawn(BODY, Body::dynamic().at([3.3, 0.1, 1.7]).shape(marble)).unwrap();
        steps(&mut world, 3600);
        (world.body(BODY).unwrap().position - Vec3::new(3.3, 0.03, 1.7)).length()
    };
    assert!(drift(false, 0.0) > 0.1);
    assert!(drift(true, 0.0) < 0.001 && drift(false, 0.01) < 0.001);
}

/// Whether a frictionless body of this shape, 0.5 m from its centre to its underside, crosses
/// x = 0 at 2 m/s with no change of speed or height.
fn slides_smoothly<D: Dimension>(
    ground: impl IntoIterator<Item = Body<D>>,
    shape: Shape<D>,
) -> bool {
    let mut world = world_of(Config::default(), ground);
    let body = Body::dynamic().at(xy::<D>(-2.0, 0.505)).locks(Locks::ROTATION);
    world.spawn(BODY, body.shape(shape.friction(0.0))).unwrap();
    steps(&mut world, 20);
    world.set_linear_velocity(BODY, xy::<D>(2.0, 0.0)).unwrap();
    (0..120).all(|_| {
        world.step().unwrap();
        (world.body(BODY).unwrap().linear_velocity - xy::<D>(2.0, 0.0)).length() < 0.02
    })
}

#[test]
fn one_level_chain_or_mesh_is_smooth_where_grooves_and_boxes_are_not() {
    fn check<D: Dimension>(surface: fn(&[[f32; 2]]) -> Body<D>) {
        let floor = |y| [[-4.0, 0.0], [0.0, 0.0], [0.04, y], [0.26, y], [0.3, 0.0], [9.0, 0.0]];
        let level = [[-4.0, 0.0], [0.0, 0.0], [0.3, 0.0], [9.0, 0.0]];
        let boxes = [wall::<D>(-2.0, -0.5, 2.0, 0.5), wall(5.0, -0.5, 5.0, 0.5)];
        assert!(!slides_smoothly(boxes, slab(0.4, 0.5)));
        assert!(!slides_smoothly([surface(&floor(-0.03))], slab(0.4, 0.5)));
        assert_eq!(slides_smoothly([surface(&floor(0.0))], slab(0.4, 0.5)), D::N == 2);
        assert!(slides_smoothly([surface(&level)], slab(0.4, 0.5)));
        assert!(slides_smoothly([surface(&level)], Shape::ball(0.5)));
    }
    check(chain_ground);
    check(|points| mesh_ground(strip(points)));
}

#[test]
fn joined_tiles_are_smooth_where_separate_ones_are_not() {
    let tile = strip(&[[-2.0, 0.0], [2.0, 0.0]]);
    // The half turn and the gap both leave the two tiles' corners slightly apart.
    let half_turn = Rot3::from_axis_angle([0.0, 1.0, 0.0], std::f32::consts::PI);
    for gap in [0.0, 0.0005] {
        let poses = [
            Pose::new([-2.0, 0.0, 0.0], Rot3::IDENTITY),
            Pose::new([2.0 + gap, 0.0, 0.0], half_turn),
        ];
        let apart = poses.map(|pose: Pose<D3>| {
            mesh_ground(tile.clone()).at(pose.position).rotation(pose.rotation)
        });
        assert!(!slides_smoothly(apart, Shape::ball(0.5)));
        let joined = Mesh::joined(poses.map(|pose| (&tile, pose))).unwrap();
        for shape in [
            Shape::ball(0.5),
            slab(0.4, 0.5),
            Shape::capsule([0.0, -0.2, 0.0], [0.0, 0.2, 0.0], 0.3),
        ] {
            assert!(slides_smoothly([mesh_ground(joined.clone())], shape));
        }
    }
}

#[test]
fn one_height_field_is_smooth_where_two_are_not() {
    let field = |x, columns: u32| {
        let level = HeightField::new(columns, vec![0.0; 2 * columns as usize], [4.0, 1.0, 4.0]);
        Body::<D3>::fixed().at([x, 0.0, -2.0]).shape(Shape::new(level))
    };
    assert!(!slides_smoothly([field(-4.0, 2), field(0.0, 2)], Shape::ball(0.5)));
    assert!(slides_smoothly([field(-4.0, 3)], Shape::ball(0.5)));
}

#[test]
fn joining_keeps_materials_and_real_gaps_and_names_a_bad_tile() {
    let at = |x| Pose::new([x, 0.0, 0.0], Rot3::IDENTITY);
    let plain = strip(&[[0.0, 0.0], [1.0, 0.0]]);
    let icy = plain.clone().with_materials([1, 2]);
    let joined =
        Mesh::joined([(&plain, at(0.0)), (&icy, at(1.0009)), (&plain, at(2.003))]).unwrap();
    assert_eq!(joined.material_indices(), [0, 0, 1, 2, 0, 0]);
    assert_eq!(joined.triangles()[2..4], [[4, 5, 6], [6, 5, 7]]);
    assert_eq!([4, 8].map(|vertex| joined.vertices()[vertex].x), [1.0, 2.003]);
    assert!(Mesh::joined([(&plain, at(0.0))]).unwrap().material_indices().is_empty());

    let broken = Mesh::new(plain.vertices().iter().copied(), [[0, 1, 4]]);
    for (tiles, cause) in [
        (vec![(&plain, at(0.0)), (&broken, at(1.0))], "tiles[1].triangles[0] names vertex 4"),
        (vec![(&plain, at(f32::NAN))], "tiles[0].position"),
        (vec![(&plain, at(2e5))], "vertices[0]"),
        (vec![], "vertices"),
    ] {
        let message = refusal(Mesh::joined(tiles));
        assert!(message.starts_with("joined mesh: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_capsule_stays_up_if_its_axis_starts_above_a_mesh_or_the_floor_is_a_box() {
    let falls = |floor: &Body<D3>, y: f32| {
        let falls_at = |place: &i32| {
            let mut world = world_of(Config::default(), [floor.clone()]);
            let (x, z) = ((place % 4) as f32 / 4.0, (place / 4) as f32 / 4.0);
            let capsule = Shape::capsule([0.0, -0.6, 0.0], [0.0, 0.6, 0.0], 0.25);
            let body = Body::dynamic().at([x, y, z]).locks(Locks::ROTATION).shape(capsule);
            world.spawn(BODY, body).unwrap();
            steps(&mut world, 60);
            (position(&world, BODY)[1] - 0.85).abs() > 0.01
        };
        (0..16).filter(falls_at).count()
    };
    let vertices = (0..25).map(|v| [(v % 5 - 2) as f32, 0.0, (v / 5 - 2) as f32]);
    let cells = (0..19).filter(|v| v % 5 < 4);
    let triangles = cells.flat_map(|v| [[v, v + 5, v + 1], [v + 1, v + 5, v + 6]]);
    let mesh = mesh_ground(Mesh::new(vertices, triangles));
    let solid = Body::fixed().at([0.0, -0.5, 0.0]).shape(Shape::cuboid([2.0, 0.5, 2.0]));
    assert!(falls(&mesh, 0.3) > 0);
    assert_eq!([falls(&mesh, 0.61), falls(&solid, 0.3)], [0, 0]);
}

#[test]
fn a_plank_that_passes_a_chain_is_stopped_by_solid_ground() {
    let passes = |ground: &Body<D2>, [x, angle, spin]: [f32; 3]| {
        let mut world = world_of(Config::default(), [ground.clone()]);
        let plank = Body::dynamic().at([x, 4.0]).rotation(D2::turn(angle)).shape(slab(1.0, 0.04));
        world.spawn(BODY, plank.linear_velocity([0.0, -40.0]).angular_velocity(spin)).unwrap();
        steps(&mut world, 30);
        position(&world, BODY)[1] < 0.0
    };
    let chain = chain_ground(&[[-6.0, 2.0], [0.0, 0.0], [6.0, 2.0]]);
    let bank = |x| Shape::new(Geometry::hull([[0.0, 0.0], [x, 2.0], [x, -2.0], [0.0, -2.0]]));
    let solid = Body::fixed().shape(bank(-6.0)).shape(bank(6.0));
    let unlucky = [[-0.3, 1.8, 6.0], [0.2, 2.9, 15.0]];
    assert!(unlucky.iter().all(|throw| passes(&chain, *throw)));
    let others =
        (0..300).map(|i| [(i % 7 - 3) as f32 / 5.0, i as f32 / 95.0, (i % 41 - 20) as f32]);
    assert!(!others.chain(unlucky).any(|throw| passes(&solid, throw)));
}
