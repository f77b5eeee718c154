//! A determinism scene of characters that climb, ride, push, are shoved and are crushed.

use boxlock::{Body, CharacterMove, Command, Shape};

use crate::scenes::{Scene, Space, cuboid, dynamic, v};

pub(super) fn scene<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("characters", 120);
    let still = CharacterMove::new(v::<D>(0.0, -0.02, 0.0)).snap(0.2);
    let walking = still.translation(v::<D>(0.06, -0.02, 0.004));
    let place = |body: Body<D>, x, y, shape| body.at(v::<D>(x, y, 0.0)).shape(shape);

    // Stairs, and then a slope.
    for step in 0..4 {
        let (x, y) = (-34.0 + 0.3 * step as f32, 0.17 * step as f32);
        scene.add(place(Body::fixed(), x, y, cuboid(1.0, 0.17, 2.0)));
    }
    scene.add(place(Body::fixed().rotation(D::turn(0.4)), -31.0, 1.0, cuboid(2.0, 0.1, 3.0)));
    add(&mut scene, -36.0, 0.0, |_| walking.step_height(0.25).keep_speed(true));

    // A platform that moves and turns, and a raft that sinks onto the floor.
    let deck = Body::kinematic().linear_velocity(v::<D>(0.5, 0.4, 0.2));
    scene.add(place(deck.angular_velocity(D::spin(0.2)), -22.0, 2.0, cuboid(2.0, 0.1, 2.0)));
    add(&mut scene, -21.0, 2.1, |_| still.carry(true));
    let raft = dynamic(-15.0, 1.0, cuboid(2.0, 0.2, 2.0).density(30.0).friction(0.05));
    scene.add(raft.linear_velocity(v::<D>(2.0, 0.0, 0.3)));
    add(&mut scene, -15.5, 1.2, |_| still.carry(true).mass(70.0));

    // Props to push, and a cart that runs it down.
    scene.add(dynamic(-5.0, 0.4, cuboid(0.4, 0.4, 0.4).density(20.0)));
    scene.add(dynamic(-6.0, 0.2, Shape::ball(0.2)));
    let ghost = scene.add(dynamic(-7.0, 0.2, Shape::ball(0.2)));
    add(&mut scene, -8.0, 0.0, |_| walking.mass(70.0).exclude([ghost]));
    let cart = dynamic(4.0, 0.6, cuboid(1.0, 0.6, 0.8).density(200.0).friction(0.1));
    scene.add(cart.linear_velocity(v::<D>(8.0, 0.0, 0.1)));
    add(&mut scene, 8.0, 0.0, |_| still.mass(70.0));

    // A one-way deck to drop through, a press, and a block to come out of.
    scene.add(place(
        Body::fixed(),
        26.0,
        0.4,
        cuboid(1.0, 0.1, 1.0).one_way(v::<D>(0.0, 1.0, 0.0)),
    ));
    let press = Body::kinematic().linear_velocity(v::<D>(0.0, -1.0, 0.0));
    scene.add(place(press, 26.0, 3.0, cuboid(1.5, 0.2, 1.5)));
    add(&mut scene, 26.0, 0.5, |tick| still.drop_through(tick == 10));
    scene.add(place(Body::fixed(), 33.0, 2.0, cuboid(1.0, 2.0, 2.0)));
    add(&mut scene, 33.3, 0.0, |_| still);
    scene
}

fn add<D: Space>(scene: &mut Scene<D>, x: f32, y: f32, motion: impl Fn(u64) -> CharacterMove<D>) {
    let figure = Shape::capsule(v::<D>(0.0, 0.3, 0.0), v::<D>(0.0, 1.5, 0.0), 0.3);
    let entity = scene.add(Body::kinematic().at(v::<D>(x, y, 0.0)).shape(figure));
    // Some ticks have no move, as when a game moves its characters less often than it steps.
    for tick in (0..scene.ticks).filter(|tick| tick % 7 != 6) {
        scene.at(tick, Command::MoveCharacter { entity, motion: motion(tick) });
    }
}
