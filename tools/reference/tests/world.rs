//! The reference itself, against arithmetic.

use boxlock::math::Vector;
use boxlock::{Body, Command, Config, D2, D3, Dimension, Shape};
use boxlock_reference::World;

fn at<D: Dimension>(x: f32, y: f32) -> D::Vector {
    Vector::from_xyz([x, y, 0.0])
}

fn ball_over_ground<D: Dimension>() -> World<D> {
    let mut world = World::new(&Config::default());
    let ground = Body::fixed().shape(Shape::cuboid(D::Vector::from_xyz([5.0, 0.5, 5.0])));
    let ball = Body::dynamic().at(at::<D>(0.0, 4.0)).shape(Shape::ball(0.5));
    world.apply(&Command::Spawn { entity: 1, body: ground });
    world.apply(&Command::Spawn { entity: 2, body: ball });
    world
}

#[test]
fn a_ball_comes_to_rest_on_the_ground_and_again_after_a_restore() {
    fn check<D: Dimension>() {
        let mut world = ball_over_ground::<D>();
        assert!(world.save() > 0);
        let ends = [(); 2].map(|()| {
            world.restore();
            assert_eq!(world.body(2).unwrap().position[1], 4.0);
            (0..120).for_each(|_| world.step());
            world.body(2).unwrap()
        });
        assert!((ends[0].position[1] - 1.0).abs() < 0.005, "{:?}", ends[0]);
        assert!(ends[0].same_bits(&ends[1]));
    }
    check::<D2>();
    check::<D3>();
}

#[test]
fn queries_meet_the_ball_where_it_is() {
    fn check<D: Dimension>() {
        let world = ball_over_ground::<D>();
        let (above, below) = (at::<D>(0.0, 10.0), at::<D>(0.0, 0.0));
        assert!((world.raycast(above, below).unwrap() - 0.55).abs() < 1e-5);
        assert!((world.sweep(above, below, 0.5).unwrap() - 0.5).abs() < 1e-3);
        assert_eq!(world.raycast(above, at::<D>(0.0, 20.0)), None);
        // In the ball's bounds, but clear of the ball.
        let corner = (at::<D>(0.45, 4.45), at::<D>(1.0, 5.0));
        assert_eq!(world.overlap_bounds(corner.0, corner.1), 1);
        assert_eq!(world.overlap_aabb(corner.0, corner.1), 0);
        assert_eq!(world.overlap_aabb(at::<D>(-1.0, 0.0), at::<D>(1.0, 4.0)), 2);
    }
    check::<D2>();
    check::<D3>();
}
