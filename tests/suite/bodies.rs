//! Bodies and the commands that act on them. Expected values are from mechanics.

mod inertia;

use boxlock::math::Vector;
use boxlock::*;

use crate::common::*;

/// A sleeping stack: 3 on 2 on the ground.
fn sleeping_stack<D: Dimension>() -> Session<D> {
    let mut world = grounded::<D>();
    world.spawn(2, unit_box(0.0, 0.5)).unwrap();
    world.spawn(3, unit_box(0.0, 1.5)).unwrap();
    steps(&mut world, 120);
    assert!(world.bodies().all(|body| !body.awake));
    world
}

fn spin<D: Space>(world: &Session<D>, entity: u64) -> f32 {
    D::spin_of(world.body(entity).unwrap().angular_velocity)
}

in_both_dimensions! {
    fn a_target_is_reached_whatever_else_is_said_in_its_tick<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, ball(0.0, 0.0).kind(BodyKind::Kinematic)).unwrap();
        let target = |position, rotation| Command::SetTarget { entity: 1, position, rotation };
        world.apply(target(Some(xy::<D>(1.0, 0.0)), None)).unwrap();
        world.apply(target(None, Some(D::turn(0.1)))).unwrap();
        world.teleport(1, xy::<D>(5.0, 0.0)).unwrap();
        assert_near(spin(&world, 1), 0.1 / DT, 0.02);
        steps(&mut world, 1);
        assert_near(position(&world, 1)[0], 1.0, 1e-5);

        // The speed that took it there is not its own to keep.
        world.set_angular_velocity(1, D::spin(1.0)).unwrap();
        steps(&mut world, 60);
        assert_near(position(&world, 1)[0], 1.0, 1e-5);
        assert_near(spin(&world, 1), 1.0, 1e-5);
    }

    fn a_joint_that_is_not_solved_bears_nothing<D>() {
        for change in [BodyChange::default().kind(BodyKind::Static), BodyChange::default().enabled(false)] {
            let mut world = grounded::<D>();
            world.spawn(2, unit_box(0.0, 5.0)).unwrap();
            let weld = Joint::new(GROUND, 2, WeldJoint::default());
            world.create_joint(1, weld.anchors(xy::<D>(0.0, 5.5), xy::<D>(0.0, 0.0))).unwrap();
            steps(&mut world, 20);
            assert_near(world.joint_state(1).unwrap().force.length(), 10.0, 0.01);
            world.configure(2, change).unwrap();
            assert_eq!(world.joint_state(1).unwrap().force.length(), 0.0);
        }
    }

    fn a_force_or_torque_lasts_one_step<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, unit_box(0.0, 0.0)).unwrap();
        world.apply_force(1, xy::<D>(60.0, 0.0)).unwrap();
        world.apply_torque(1, D::spin(10.0)).unwrap();
        steps(&mut world, 5);
        assert_near(velocity(&world, 1)[0], 60.0 * DT, 1e-5);
        // A unit box has an inertia of 1/6.
        assert_near(spin(&world, 1), 10.0 * DT * 6.0, 1e-4);
    }

    fn impulses_act_at_once<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, unit_box(0.0, 0.0)).unwrap();
        world.apply_impulse_at(1, xy::<D>(2.0, 0.0), xy::<D>(0.0, 0.5)).unwrap();
        assert_near(velocity(&world, 1)[0], 2.0, 1e-6);
        assert_near(spin(&world, 1), -6.0, 1e-4);
        world.apply_angular_impulse(1, D::spin(1.0)).unwrap();
        assert_near(spin(&world, 1), 0.0, 1e-4);
    }

    fn a_teleported_sleeper_falls_and_so_does_what_stood_on_it<D>() {
        let mut world = sleeping_stack::<D>();
        world.teleport(2, xy::<D>(8.0, 3.0)).unwrap();
        assert_eq!(brief(&steps(&mut world, 1)), [("end", 1, 2), ("end", 2, 3)]);
        steps(&mut world, 120);
        assert_near(position(&world, 2)[1], 0.5, 0.005);
        assert_near(position(&world, 3)[1], 0.5, 0.005);
    }

    fn sleepers_fall_when_their_support_moves_goes_or_is_disabled<D>() {
        let changes: [Edit<D>; _] = [
            |world| world.teleport(GROUND, xy::<D>(0.0, -50.0)),
            |world| world.remove(GROUND),
            |world| world.remove_shape(GROUND, 0),
            |world| world.configure(GROUND, BodyChange::default().enabled(false)),
            |world| world.configure(GROUND, BodyChange::default().kind(BodyKind::Dynamic)),
            |world| world.configure_shape(GROUND, 0, ShapeChange::default().filter(Filter::new(1, 0))),
        ];
        for (index, change) in changes.iter().enumerate() {
            let mut world = sleeping_stack::<D>();
            change(&mut world).unwrap();
            steps(&mut world, 60);
            assert!(position(&world, 3)[1] < -3.0, "change {index}");
        }
    }

    fn a_static_body_put_into_a_sleeper_begins_and_pushes<D>() {
        let arrivals: [Edit<D>; _] = [
            |world| world.spawn(8, wall(0.8, 1.6, 0.5, 0.2)),
            |world| world.spawn(8, wall(9.0, 9.0, 0.5, 0.2)).and(world.teleport(8, xy::<D>(0.8, 1.6))),
            |world| {
                world.spawn(8, Body::fixed().at(xy::<D>(0.8, 1.6)))?;
                world.add_shape(8, slab(0.5, 0.2)).map(drop)
            },
            |world| {
                world.spawn(8, wall(0.8, 1.6, 0.5, 0.2).enabled(false))?;
                world.configure(8, BodyChange::default().enabled(true))
            },
        ];
        for (index, arrive) in arrivals.iter().enumerate() {
            let mut world = sleeping_stack::<D>();
            arrive(&mut world).unwrap();
            assert!(brief(&steps(&mut world, 30)).contains(&("begin", 3, 8)), "arrival {index}");
            assert!(position(&world, 3)[0] < -0.1, "arrival {index}");
        }
    }

    fn a_fast_ball_is_reported_in_front_of_the_wall_that_stopped_it<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, wall(0.0, 0.0, 0.05, 5.0)).unwrap();
        world.spawn(2, ball(-2.0, 0.0).linear_velocity(xy::<D>(300.0, 0.0))).unwrap();
        world.step().unwrap();
        assert_near(position(&world, 2)[0], -0.55, 0.01);
        assert_eq!(world.moved().collect::<Vec<_>>(), [world.body(2).unwrap()]);
    }

    fn off_centre_shapes_do_not_change_the_spawn_velocity<D>() {
        let mut world = weightless::<D>();
        let lump = Shape::new(Geometry::ball(0.5).placed(Pose::at(xy::<D>(2.0, 0.0))));
        let body = Body::dynamic().linear_velocity(xy::<D>(1.0, 0.0)).angular_velocity(D::spin(3.0));
        world.spawn(1, body.shape(lump)).unwrap();
        assert_eq!(velocity(&world, 1), [1.0, 0.0, 0.0]);
    }

    fn a_pending_force_does_not_outlive_a_pause<D>() {
        let change = BodyChange::default();
        let pauses = [
            (change.kind(BodyKind::Static), change.kind(BodyKind::Dynamic)),
            (change.enabled(false), change.enabled(true)),
            (change.awake(false), change.awake(true)),
        ];
        for (pause, resume) in pauses {
            let mut world = weightless::<D>();
            world.spawn(1, unit_box(0.0, 0.0)).unwrap();
            world.apply_force_at(1, xy::<D>(100.0, 0.0), xy::<D>(0.0, 1.0)).unwrap();
            world.configure(1, pause).unwrap();
            steps(&mut world, 3);
            world.configure(1, resume).unwrap();
            steps(&mut world, 3);
            assert_eq!((velocity(&world, 1), spin(&world, 1)), ([0.0; 3], 0.0), "{pause:?}");
        }
    }

    fn a_slow_kinematic_body_keeps_going_and_sleeps_once_stopped<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, Body::kinematic().linear_velocity(xy::<D>(0.03, 0.0)).shape(Shape::ball(0.5))).unwrap();
        steps(&mut world, 600);
        assert_near(position(&world, 1)[0], 0.3, 1e-3);
        world.set_linear_velocity(1, xy::<D>(0.0, 0.0)).unwrap();
        steps(&mut world, 60);
        assert!(!world.body(1).unwrap().awake);
    }

    fn a_kinematic_body_reaches_its_target_and_stays<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, Body::kinematic().shape(slab(0.5, 0.5))).unwrap();
        world.set_target(1, Pose { position: xy::<D>(1.0, 0.5), rotation: D::turn(0.1) }).unwrap();
        world.step().unwrap();
        assert_near(velocity(&world, 1)[0], 60.0, 1e-3);
        assert_near(spin(&world, 1), 6.0, 0.02);
        steps(&mut world, 60);
        assert_near(position(&world, 1)[0], 1.0, 1e-5);
        assert!(!world.body(1).unwrap().awake);
    }

    fn a_mass_set_by_hand_survives_edits_until_it_is_reset<D>() {
        let mut world = weightless::<D>();
        let mass = Mass { mass: 5.0, center: xy::<D>(0.25, 0.0), inertia: D::inertia(2.0) };
        world.spawn(1, unit_box(0.0, 0.0).mass(mass)).unwrap();
        world.add_shape(1, Shape::ball(1.0).density(0.0)).unwrap();
        for change in [BodyChange::default().locks(Locks::ROTATION), BodyChange::default().kind(BodyKind::Static)] {
            world.configure(1, change).unwrap();
        }
        world.configure(1, BodyChange::default().kind(BodyKind::Dynamic).locks(Locks::NONE)).unwrap();
        assert_eq!(world.mass(1).unwrap(), mass);
        world.apply_impulse_at(1, xy::<D>(0.0, 10.0), xy::<D>(1.25, 0.0)).unwrap();
        assert_near(velocity(&world, 1)[1], 2.0, 1e-6);
        assert_near(spin(&world, 1), 5.0, 1e-5);
        world.reset_mass(1).unwrap();
        assert_near(world.mass(1).unwrap().mass, 1.0, 1e-6);
    }

    fn a_mass_set_on_massless_shapes_keeps_continuous_collision<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, wall(0.0, 0.0, 0.05, 5.0)).unwrap();
        let shot = Body::dynamic().at(xy::<D>(-2.0, 0.0)).linear_velocity(xy::<D>(300.0, 0.0));
        world.spawn(2, shot.shape(Shape::ball(0.1).density(0.0))).unwrap();
        world.set_mass(2, Mass { mass: 1.0, center: xy::<D>(0.0, 0.0), inertia: D::inertia(0.01) }).unwrap();
        steps(&mut world, 5);
        assert!(position(&world, 2)[0] < 0.0);
    }

    fn a_body_stays_put_when_its_last_shape_goes<D>() {
        let mut world = weightless::<D>();
        let lump = Shape::new(Geometry::ball(0.5).placed(Pose::at(xy::<D>(2.0, 0.0))));
        world.spawn(1, Body::dynamic().shape(lump)).unwrap();
        world.remove_shape(1, 0).unwrap();
        world.step().unwrap();
        assert_eq!(position(&world, 1), [0.0; 3]);
    }

    fn a_body_without_shapes_does_not_fall_and_a_sensor_weighs<D>() {
        let mut world = Session::<D>::new(Config::default()).unwrap();
        world.spawn(1, Body::dynamic()).unwrap();
        world.spawn(2, Body::dynamic().shape(slab(0.5, 0.5).sensor(true))).unwrap();
        steps(&mut world, 60);
        assert_eq!(position(&world, 1), [0.0; 3]);
        assert_near(velocity(&world, 2)[1], -10.0, 1e-3);
    }

    fn the_speed_limit_is_a_setting<D>() {
        for (config, speed) in [(Config::default(), 400.0), (Config::default().max_speed(900.0), 900.0)] {
            let mut world = Session::<D>::new(config.gravity(xy::<D>(0.0, 0.0))).unwrap();
            world.spawn(1, ball(0.0, 0.0).linear_velocity(xy::<D>(5000.0, 0.0))).unwrap();
            world.step().unwrap();
            assert_near(velocity(&world, 1)[0], speed, 0.01);
        }
    }

    fn locks_hold_an_axis<D>() {
        let mut world = Session::<D>::new(Config::default()).unwrap();
        world.spawn(1, unit_box(0.0, 0.0).locks(Locks { linear_y: true, ..Locks::ROTATION })).unwrap();
        world.apply_impulse_at(1, xy::<D>(1.0, 0.0), xy::<D>(0.0, 0.5)).unwrap();
        steps(&mut world, 60);
        assert_near(position(&world, 1)[0], 1.0, 1e-3);
        assert_eq!((position(&world, 1)[1], spin(&world, 1)), (0.0, 0.0));
    }

    fn new_gravity_wakes_every_sleeper<D>() {
        let mut world = sleeping_stack::<D>();
        world.set_gravity(xy::<D>(0.0, 6.0)).unwrap();
        steps(&mut world, 60);
        assert_near(velocity(&world, 3)[1], 6.0, 0.05);
    }

    fn an_explosion_pushes_what_it_reaches_by_the_side_that_faces_it<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, unit_box(2.0, 0.0)).unwrap();
        world.spawn(2, unit_box(-9.0, 0.0)).unwrap();
        world.spawn(3, Body::dynamic().at(xy::<D>(0.0, 2.0)).shape(Shape::ball(0.5).filter(Filter::new(2, !0)))).unwrap();
        world.explode(Explosion::new(xy::<D>(0.0, 0.0), 4.0, 3.0).mask_bits(1)).unwrap();
        assert_near(velocity(&world, 1)[0], 4.0, 1e-3);
        assert_eq!([velocity(&world, 2), velocity(&world, 3)], [[0.0; 3]; 2]);
    }

    fn a_field_pulls_those_that_take_part<D>() {
        let mut world = Session::<D>::new(Config::default().gravity(xy::<D>(0.0, 0.0)).tick_rate(1.0)).unwrap();
        let ghost = |body: Body<D>| body.shape(Shape::ball(0.5).filter(Filter::new(1, 0)));
        world.spawn(1, ghost(Body::dynamic())).unwrap();
        world.spawn(2, ghost(Body::dynamic().fields(false))).unwrap();
        world.spawn(3, ghost(Body::dynamic().at(xy::<D>(-10.0, 0.0)))).unwrap();
        world.set_field(7, Field::new(xy::<D>(10.0, 0.0), 10.0, 20.0)).unwrap();
        world.step().unwrap();
        assert_near(velocity(&world, 1)[0], 5.0, 1e-5);
        assert_near(position(&world, 1)[0], 3.125, 1e-5);
        assert_eq!([velocity(&world, 2), velocity(&world, 3)], [[0.0; 3]; 2]);
        world.remove_field(7).unwrap();
        world.step().unwrap();
        assert_near(velocity(&world, 1)[0], 5.0, 1e-5);
    }

    fn a_weak_field_is_not_lost_to_sleep<D>() {
        let mut world = weightless::<D>();
        world.spawn(1, ball(0.0, 0.0)).unwrap();
        world.set_field(1, Field::new(xy::<D>(1000.0, 0.0), 0.02, 2000.0)).unwrap();
        steps(&mut world, 180);
        assert_near(velocity(&world, 1)[0], 0.01 * 3.0, 1e-4);
    }

    fn contact_impulses_bear_the_weight<D>() {
        let mut world = sleeping_stack::<D>();
        let mut points = Vec::new();
        world.contact_points(2, &mut points).unwrap();
        let borne_by = |other| points.iter().filter(|p| p.b.entity == other).map(|p| p.impulse / DT).sum();
        assert_near(borne_by(GROUND), 20.0, 0.2);
        assert_near(borne_by(3), 10.0, 0.2);
        for point in &points {
            let up = if point.b.entity == 3 { 1.0 } else { -1.0 };
            assert_eq!(point.a, ShapeRef::new(2, 0));
            assert_near(point.normal.to_xyz()[1], up, 1e-3);
            assert_near(point.point.to_xyz()[1], 0.5 + 0.5 * up, 0.01);
        }
        world.remove(3).unwrap();
        assert_eq!(world.contact_points(3, &mut points), Err(Error::UnknownEntity(3)));
    }

    fn only_awake_bodies_are_listed_as_moved<D>() {
        let mut world = sleeping_stack::<D>();
        world.spawn(4, ball(9.0, 9.0)).unwrap();
        world.step().unwrap();
        assert_eq!(world.moved().map(|body| body.entity).collect::<Vec<_>>(), [4]);
    }

    fn a_definition_reads_back_as_it_was_given_and_changed<D>() {
        let mut world = weightless::<D>();
        let shape = Shape::ball(0.3).friction(0.1).material_id(77).filter(Filter::new(2, 5).group(-1));
        let body = unit_box(1.0, 2.0).rotation(D::turn(0.3)).bullet(true).angular_damping(0.5).shape(shape);
        world.spawn(1, body.clone()).unwrap();
        assert_eq!(world.definition(1).unwrap(), body);
        world.configure(1, BodyChange::default().gravity_scale(2.0)).unwrap();
        world.teleport(1, xy::<D>(5.0, 5.0)).unwrap();
        assert_eq!(world.definition(1).unwrap(), body.gravity_scale(2.0).at(xy::<D>(5.0, 5.0)));
    }

    fn five_thousand_bodies_teleported_into_a_row_can_all_be_found<D>() {
        let mut world = weightless::<D>();
        for entity in 0..5000 {
            world.spawn(entity, ball((entity % 70) as f32 * 2.0, (entity / 70) as f32 * 2.0 + 50.0)).unwrap();
        }
        for entity in 0..5000 {
            world.teleport(entity, xy::<D>(200.0 + entity as f32 * 2.0, 0.0)).unwrap();
        }
        let mut hits = Vec::new();
        let row = OverlapAabbRequest::new(xy::<D>(0.0, -1.0), xy::<D>(2e4, 1.0));
        world.overlap_aabb(&row, &mut hits).unwrap();
        assert_eq!(hits.len(), 5000);
        world.step().unwrap();
    }
}

#[test]
fn a_planar_body_stays_in_its_plane_and_keeps_its_heading() {
    let mut world = Session3::new(planar::config().gravity([0.0, -10.0, 0.0])).unwrap();
    world.spawn(1, planar::body([1.0, 2.0], [3.0, 4.0]).shape(Shape::ball(0.5))).unwrap();
    let heading = planar::heading(world.body(1).unwrap().rotation);
    assert!((heading - Vec2::new(0.6, 0.8)).length() < 1e-6);
    world.apply_torque(1, Vec3::new(1.0, 1.0, 1.0)).unwrap();
    world.step().unwrap();
    let body = world.body(1).unwrap();
    assert_eq!(body.position, Vec3::new(1.0, 0.0, 2.0));
    assert_eq!((body.angular_velocity.x, body.angular_velocity.z), (0.0, 0.0));
    assert_near(body.angular_velocity.y, std::f32::consts::FRAC_1_PI, 1e-5);
}
