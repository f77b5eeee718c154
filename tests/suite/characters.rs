//! Characters.

mod passing;
mod riding;
mod squeezing;
mod stage;
mod terrain;

use boxlock::math::Vector;
use boxlock::*;

use crate::common::*;

const HERO: u64 = 2;

/// A capsule whose origin is at its feet.
fn hero<D: Dimension>(x: f32, y: f32) -> Body<D> {
    Body::kinematic().at(xy::<D>(x, y)).shape(Shape::capsule(
        xy::<D>(0.0, 0.3),
        xy::<D>(0.0, 1.5),
        0.3,
    ))
}

fn standing<D: Dimension>() -> Session<D> {
    let mut world = grounded();
    world.spawn(HERO, hero(0.0, 0.0)).unwrap();
    world
}

/// A slope that rises from the ground at x = 2.
fn with_ramp<D: Space>(degrees: f32) -> Session<D> {
    let mut world = standing::<D>();
    let plank = slab::<D>(20.0, 0.5).geometry.placed(Pose::at(xy::<D>(20.0, -0.5)));
    let ramp = Body::fixed().at(xy::<D>(2.0, 0.0)).rotation(D::turn(degrees.to_radians()));
    world.spawn(3, ramp.shape(Shape::new(plank))).unwrap();
    world
}

fn walk<D: Dimension>(world: &mut Session<D>, x: f32, y: f32, moves: u32) -> CharacterState<D> {
    let motion = CharacterMove::new(xy::<D>(x, y));
    (0..moves).map(|_| world.move_character(HERO, motion).unwrap()).last().unwrap()
}

in_both_dimensions! {
    fn a_character_lands_and_walks_at_full_speed<D>() {
        let mut world = standing::<D>();
        assert!(!walk(&mut world, 0.0, 3.0, 1).grounded);
        let landed = walk(&mut world, 0.0, -100.0, 1);
        assert_eq!((landed.grounded, landed.ground), (true, Some(ShapeRef::new(GROUND, 0))));
        assert_near(landed.ground_normal.to_xyz()[1], 1.0, 1e-5);
        assert!(walk(&mut world, 0.1, -0.05, 50).grounded);
        assert_near(position(&world, HERO)[0], 5.0, 0.01);
        assert_near(position(&world, HERO)[1], 0.0, 0.01);
    }

    fn a_character_slides_along_a_wall_however_fast_it_comes<D>() {
        let mut world = standing::<D>();
        world.spawn(3, wall(2.0, 0.0, 0.01, 30.0)).unwrap();
        walk(&mut world, 50.0, 4.0, 2);
        assert_near(position(&world, HERO)[0], 1.69, 0.01);
        assert_near(position(&world, HERO)[1], 8.0, 0.02);
    }

    fn a_character_climbs_a_gentle_slope_and_stands_still_on_it<D>() {
        let mut world = with_ramp::<D>(40.0);
        assert!(walk(&mut world, 0.1, -0.05, 100).grounded);
        let before = position(&world, HERO);
        assert!(before[1] > 3.0, "{before:?}");
        assert!(walk(&mut world, 0.0, -0.2, 200).grounded);
        assert_near(position(&world, HERO)[0], before[0], 0.01);
    }

    fn a_character_cannot_climb_a_steep_slope_and_slides_down_it<D>() {
        let mut world = with_ramp::<D>(60.0);
        assert!(walk(&mut world, 0.1, -0.001, 200).grounded);
        assert_near(position(&world, HERO)[1], 0.0, 0.01);
        world.teleport(HERO, xy::<D>(5.0, 6.0)).unwrap();
        assert!(!walk(&mut world, 0.0, -0.2, 10).grounded);
        assert!(walk(&mut world, 0.0, -0.2, 100).grounded);
        assert_near(position(&world, HERO)[1], 0.0, 0.01);

        let nimble = CharacterMove::new(xy::<D>(0.1, -0.001)).max_slope(65_f32.to_radians());
        (0..100).for_each(|_| _ = world.move_character(HERO, nimble).unwrap());
        assert!(position(&world, HERO)[1] > 2.0);
    }

    fn snapping_keeps_a_character_on_a_descent<D>() {
        for (snap, grounded) in [(0.0, false), (0.3, true)] {
            let mut world = with_ramp::<D>(30.0);
            walk(&mut world, 0.1, -0.05, 100);
            let down = CharacterMove::new(xy::<D>(-0.2, -0.01)).snap(snap);
            assert_eq!((0..10).all(|_| world.move_character(HERO, down).unwrap().grounded), grounded);
        }
    }

    fn a_character_passes_sensors_and_jumps_up_through_a_platform<D>() {
        let mut world = standing::<D>();
        world.spawn(3, Body::fixed().at(xy::<D>(0.0, 4.0)).shape(slab(3.0, 0.1).one_way(xy::<D>(0.0, 1.0)))).unwrap();
        world.spawn(4, Body::fixed().at(xy::<D>(0.0, 2.5)).shape(slab(3.0, 0.1).sensor(true))).unwrap();
        walk(&mut world, 0.0, 0.1, 38);
        assert_eq!(walk(&mut world, 0.0, -0.1, 50).ground, Some(ShapeRef::new(GROUND, 0)), "its feet never cleared it");
        walk(&mut world, 0.0, 0.1, 50);
        assert_eq!(walk(&mut world, 0.0, -0.1, 50).ground, Some(ShapeRef::new(3, 0)));
        assert_near(position(&world, HERO)[1], 4.1, 0.01);
    }

    fn a_bullet_hits_a_character_whichever_way_it_walks<D>() {
        for (pace, speed) in [-0.13, 0.0, 0.03, 0.13].into_iter().flat_map(|pace| [(pace, 60.0), (pace, 170.0)]) {
            for start in 0..10 {
                let mut world = weightless::<D>();
                world.spawn(HERO, hero(10.0 + 0.137 * start as f32, -1.0)).unwrap();
                let bullet = Body::dynamic().bullet(true).linear_velocity(xy::<D>(speed, 0.0));
                world.spawn(3, bullet.shape(Shape::ball(0.05))).unwrap();
                let hit = (0..20).any(|_| {
                    walk(&mut world, pace, 0.0, 1);
                    brief(&steps(&mut world, 1)).contains(&("hit", HERO, 3))
                });
                assert!(hit, "at a pace of {pace}, a speed of {speed} and start {start}");
            }
        }
    }

    fn a_step_leaves_a_character_where_it_walked_or_was_put<D>() {
        let mut world = standing::<D>();
        walk(&mut world, 20.0, -0.01, 2);
        world.step().unwrap();
        assert_near(position(&world, HERO)[0], 40.0, 1e-4);
        assert_eq!(velocity(&world, HERO), [0.0; 3]);
        assert!(walk(&mut world, -1.0, -0.01, 1).grounded);
        world.set_pose(HERO, Pose::new(world.body(HERO).unwrap().position, D::turn(0.01))).unwrap();
        assert!(world.character(HERO).unwrap().grounded);
        world.teleport(HERO, xy::<D>(3.0, 7.0)).unwrap();
        assert!(!world.character(HERO).unwrap().grounded);
        world.step().unwrap();
        assert_eq!(position(&world, HERO), [3.0, 7.0, 0.0]);
    }

    fn a_crate_stops_a_character<D>() {
        let mut world = standing::<D>();
        world.spawn(3, unit_box(2.0, 0.5)).unwrap();
        for _ in 0..120 {
            walk(&mut world, 0.1, -0.01, 1);
            world.step().unwrap();
        }
        assert_near(position(&world, 3)[0], 2.0, 0.15);
        assert_near(position(&world, HERO)[0], 1.2, 0.15);
    }

    fn a_rising_platform_catches_and_lifts_a_character_until_it_stops<D>() {
        for (speed, above) in [(1.0, 0.0), (4.0, 0.0), (4.0, 0.5), (4.0, 0.52), (4.0, 0.54)] {
            let mut world = weightless::<D>();
            let deck = slab::<D>(2.0, 0.1).one_way(xy::<D>(0.0, 1.0));
            world.spawn(1, Body::kinematic().at(xy::<D>(0.0, -0.1)).shape(deck)).unwrap();
            world.spawn(HERO, hero(0.0, above)).unwrap();
            world.set_linear_velocity(1, xy::<D>(0.0, speed)).unwrap();
            for tick in 1..=70 {
                world.step().unwrap();
                if tick == 60 {
                    world.set_linear_velocity(1, xy::<D>(0.0, 0.0)).unwrap();
                }
                assert!(walk(&mut world, 0.0, -0.003, 1).grounded || tick < 10, "at tick {tick}");
            }
            assert_near(position(&world, HERO)[1], speed, 0.01);
        }
    }

    fn only_a_kinematic_capsule_can_walk<D>() {
        let (mut world, motion) = (standing::<D>(), CharacterMove::new(xy::<D>(1.0, 0.0)));
        assert_eq!(refusal(world.move_character(GROUND, motion)), "entity 1: kind must be kinematic for this command");
        world.replace_shape(HERO, 0, Shape::ball(0.5)).unwrap();
        assert!(refusal(world.move_character(HERO, motion)).starts_with("entity 2: shapes must hold a solid capsule"));
    }
}

#[test]
fn a_character_standing_on_a_mesh_is_stopped_by_that_meshs_wall() {
    let corners = [
        [-9.0, 0.0, -9.0],
        [-9.0, 0.0, 9.0],
        [3.0, 0.0, 9.0],
        [3.0, 0.0, -9.0],
        [3.0, 9.0, 9.0],
        [3.0, 9.0, -9.0],
    ];
    let room = Mesh::new(corners, [[0, 1, 2], [0, 2, 3], [3, 2, 4], [3, 4, 5]]);
    let mut world = Session3::new(Config::default()).unwrap();
    world.spawn(GROUND, Body::fixed().shape(Shape::new(room))).unwrap();
    world.spawn(HERO, hero(0.0, 0.5)).unwrap();
    walk(&mut world, 0.0, -1.0, 1);
    let state = world.move_character(HERO, CharacterMove::new([20.0, -0.1, 2.0])).unwrap();
    assert!(state.grounded);
    assert_near(position(&world, HERO)[0], 2.7, 0.015);
    assert_near(position(&world, HERO)[2], 2.0, 0.015);
}
