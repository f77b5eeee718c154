//! What a character passes through, what it reports, and whether it has room.

use boxlock::math::Vector;
use boxlock::*;

use super::stage::*;
use super::{HERO, hero, standing};
use crate::common::*;

fn deck<D: Dimension>(x: f32, top: f32) -> Body<D> {
    Body::fixed().at(xy::<D>(x, top - 0.05)).shape(slab(1.0, 0.05).one_way(xy::<D>(0.0, 1.0)))
}

fn tall<D: Dimension>(height: f32) -> Geometry<D> {
    Geometry::capsule(xy::<D>(0.0, 0.3), xy::<D>(0.0, height - 0.3), 0.3)
}

in_both_dimensions! {
    fn one_sided_ground_is_passed_from_behind_and_then_stood_on<D>() {
        for [across, rise] in [[0.0, 0.2], [0.05, 0.05], [0.1, 2.0]] {
            on_every_ground::<D>(FLAT, 0.0, |world, name| {
                if name.ends_with("blocks") {
                    return;
                }
                world.teleport(HERO, xy::<D>(-2.0, -3.0)).unwrap();
                let ticks = (4.0_f32 / rise).round();
                let states = play(world, CharacterMove::new(xy::<D>(across, rise)), ticks as u32);
                assert!(states.iter().all(|state| state.hits.is_empty() && !state.crushed), "{name}");
                assert_at(world, [across * ticks - 2.0, 1.0], 1e-3, name);
                assert!(play(world, CharacterMove::new(xy::<D>(0.0, -0.3)), 5)[4].grounded, "{name}");
            });
        }
    }

    fn a_one_way_platform_is_no_wall_from_the_side<D>() {
        for top in [0.04, 0.1, 0.15, 0.3, 1.0, 1.8] {
            on_every_ground::<D>(FLAT, -3.0, |world, name| {
                world.spawn(3, deck(0.0, top)).unwrap();
                let states = play(world, at_speed(6.0).snap(0.2), 60);
                assert!(states.iter().all(|state| state.ground.unwrap().entity == GROUND), "{name}, {top}");
                assert_at(world, [3.0, 0.0], 1e-3, name);
            });
        }
    }

    fn one_move_drops_it_through_a_platform_and_onto_the_next<D>() {
        on_every_ground::<D>(FLAT, 0.0, |world, name| {
            (3..).zip([2.0, 1.0]).for_each(|(id, top)| world.spawn(id, deck(0.0, top)).unwrap());
            world.teleport(HERO, xy::<D>(0.0, 2.5)).unwrap();
            for top in [2.0, 1.0, 0.0, 0.0] {
                play(world, at_speed(0.0).snap(0.3), 2);
                assert!(play(world, CharacterMove::new(xy::<D>(0.0, -0.05)), 25)[24].grounded);
                assert_at(world, [0.0, top], 1e-3, name);
                let dropped = play(world, at_speed(0.0).snap(0.3).drop_through(true), 1);
                assert_eq!(dropped[0].grounded, top == 0.0, "{name}");
            }
        });
    }

    fn a_filter_a_group_or_a_list_lets_it_through<D>() {
        let walls = QueryFilter::new(1, !4);
        let cases = [
            (0, at_speed::<D>(6.0), false),
            (-1, at_speed(6.0), true),
            (0, at_speed(6.0).filter(walls), true),
            (0, at_speed(6.0).exclude([7, 3]), true),
            (0, at_speed(6.0).exclude([7]), false),
        ];
        for (group, motion, passes) in cases {
            let mut world = standing::<D>();
            let layer = |category| Filter::new(category, u64::MAX).group(group);
            world.configure_shape(HERO, 0, ShapeChange::default().filter(layer(1))).unwrap();
            world.spawn(3, Body::fixed().at(xy::<D>(2.0, 1.0)).shape(slab(0.5, 1.0).filter(layer(4)))).unwrap();
            assert!(play(&mut world, motion, 40).iter().all(|state| state.grounded));
            assert_at(&world, [if passes { 4.0 } else { 1.2 }, 0.0], 1e-3, "");
        }
    }

    fn it_reports_the_wall_and_the_ceiling_that_it_hits<D>() {
        let mut world = standing::<D>();
        world.spawn(3, wall(2.0, 0.0, 0.5, 9.0)).unwrap();
        world.spawn(4, wall(0.0, 3.0, 9.0, 0.5)).unwrap();
        let state = world.move_character(HERO, CharacterMove::new(xy::<D>(3.0, 2.0))).unwrap();
        let [side, top] = state.hits[..] else { panic!("{state:?}") };
        assert_eq!((side.shape, top.shape), (ShapeRef::new(3, 0), ShapeRef::new(4, 0)));
        assert!(side.normal.distance(xy::<D>(-1.0, 0.0)) < 1e-4 && top.normal.distance(xy::<D>(0.0, -1.0)) < 1e-4);
        assert_near(side.point.to_xyz()[0], 1.5, 1e-3);
        assert!(top.point.distance(xy::<D>(1.2, 2.5)) < 1e-3);
        assert!(state.velocity.distance(xy::<D>(72.0, 42.0)) < 0.02);
        assert!(world.move_character(HERO, CharacterMove::new(xy::<D>(-0.1, -0.1))).unwrap().hits.is_empty());
    }

    fn it_can_ask_whether_there_is_room_to_stand<D>() {
        let mut ceilings = sheets::<D>(FLAT);
        ceilings.push(("block", wall(0.0, -0.05, 5.0, 0.05)));
        for (name, ceiling) in ceilings {
            let mut world = standing::<D>();
            world.replace_shape(HERO, 0, Shape::new(tall(0.7))).unwrap();
            world.spawn(4, deck(0.0, 0.5)).unwrap();
            let [x, y, z] = ceiling.position.to_xyz();
            let upside_down = ceiling.rotation(D::turn(std::f32::consts::PI));
            world.spawn(3, upside_down.at(D::Vector::from_xyz([-x, 0.8 - y, z]))).unwrap();
            play(&mut world, at_speed(0.0), 1);
            let fits = |request: CharacterFitsRequest<D>| world.character_fits(&request).unwrap();
            for (height, expected) in [(0.7, true), (0.8, true), (0.82, false), (1.8, false)] {
                assert_eq!(fits(CharacterFitsRequest::new(HERO, tall(height))), expected, "{name}, {height}");
            }
            assert!(fits(CharacterFitsRequest::new(HERO, tall(1.8)).exclude([3])));
        }
    }

    fn what_a_character_cannot_be_given_is_refused_by_name<D>() {
        let (mut world, still) = (standing::<D>(), at_speed::<D>(0.0));
        let cases = [
            (still.step_height(-1.0), "step_height is -1, must be from 0 to 100000"),
            (still.mass(0.0), "mass is 0, must be above 0"),
            (still.strength(5.0), "strength needs a mass"),
            (still.exclude(0..17), "exclude has 17 items, must have from 0 to 16"),
        ];
        for (motion, message) in cases {
            assert_eq!(refusal(world.move_character(HERO, motion)), format!("entity 2: {message}"));
        }
        let ball = CharacterFitsRequest::new(HERO, Geometry::ball(1.0));
        assert!(refusal(world.character_fits(&ball)).starts_with("entity 2: geometry must be a capsule"));

        let mut old = Session::<D>::new(Config::default().simulation_version(1)).unwrap();
        old.spawn(HERO, hero(0.0, 0.0)).unwrap();
        assert_eq!(refusal(old.move_character(HERO, still.carry(true))), "entity 2: carry needs simulation version 2");
    }
}
