//! Scenes of bodies that are left to themselves.

use boxlock::{Body, Command, Filter, Locks, Mass, Shape};

use super::{Scene, Space, cuboid, dynamic, v};

pub(super) fn all<D: Space>() -> Vec<Scene<D>> {
    let scenes =
        [pyramid, pile, locks, bullets, sensors, filters, machines, settings, crowd, fading];
    let scenes = scenes.iter().map(|scene: &fn() -> Scene<D>| scene());
    scenes.chain((D::N == 2).then(signed_zeros)).collect()
}

/// Falls asleep, and is woken by a ball.
fn pyramid<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("sleeping_pyramid", 150);
    for row in 0..6 {
        for column in 0..6 - row {
            let (x, y) = (column as f32 + 0.5 * row as f32, 0.5 + row as f32);
            scene.add(dynamic(x, y, cuboid(0.5, 0.5, 0.5)));
        }
    }
    scene.add(dynamic(-4.0, 0.5, Shape::ball(0.5)).awake(false));
    scene.add(dynamic(-8.0, 0.5, Shape::ball(0.5)).can_sleep(false));
    scene
        .add(dynamic(-12.0, 0.5, Shape::ball(0.5)).sleep_speed(2.0).angular_velocity(D::spin(1.0)));
    scene.add(dynamic(2.0, 3.0, Shape::ball(0.5)).enabled(false));
    let ball = dynamic(-3.0, 3.0, Shape::ball(0.6).density(8.0));
    scene.add_at(90, ball.linear_velocity(v::<D>(15.0, 0.0, 0.3)));
    scene
}

/// Enough contacts to fill the widest solver's lanes, and to share between workers.
fn pile<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("mixed_pile", 120);
    scene.rain(160, 0.7, |_, body| body);
    scene
}

fn locks<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("motion_locks", 120);
    let rail = Locks { linear_x: true, linear_z: true, angular_y: true, ..Locks::NONE };
    let all = [Locks::NONE, Locks::ROTATION, rail, Locks::NONE, Locks::PLANAR];
    let mass = Mass { mass: 3.0, center: v::<D>(0.1, 0.0, 0.0), inertia: D::inertia(0.5) };
    // Clear of the rest: boxlock measures a body's extents from a given centre, and upstream does not.
    let loner = dynamic(20.0, 9.0, cuboid(0.5, 0.3, 0.2)).mass(mass).gravity_scale(0.0);
    scene.add(loner.angular_velocity(D::spin(2.0)));
    scene.rain(64, 0.7, |i, body| match i % 8 {
        0 => body.mass(Mass { center: Default::default(), ..mass }),
        1 => body.shape(Shape::ball(0.4)).angular_velocity(D::spin(3.0)),
        2 => body.linear_damping(0.5).angular_damping(2.0).gravity_scale(1.5),
        _ => body.locks(all[i as usize % all.len()]),
    });
    scene
}

fn bullets<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("bullets", 90);
    scene.add(Body::fixed().at(v::<D>(12.0, 5.0, 0.0)).shape(cuboid(0.05, 5.0, 5.0)));
    scene.add(Body::kinematic().at(v::<D>(6.0, 6.0, 0.0)).shape(Shape::ball(1.0)));
    for level in 0..4 {
        scene.add(dynamic(3.0, 0.5 + level as f32, cuboid(0.2, 0.5, 0.5)));
    }
    for (i, form) in D::forms().into_iter().enumerate() {
        let shot = dynamic(-10.0, 0.8 + i as f32, Shape::new(form).restitution(0.3));
        let shot = shot.linear_velocity(v::<D>(150.0 + 40.0 * i as f32, 0.0, 1.0));
        let shot = shot.angular_velocity(D::spin(60.0)).fast_rotation(i == 0);
        scene.add_at(5 * i as u64, shot.bullet(i % 3 != 1));
    }
    scene
}

fn sensors<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("sensors", 120);
    for (i, form) in D::forms().into_iter().enumerate() {
        let gate = Body::fixed().at(v::<D>(i as f32 - 3.5, 2.0, 0.5));
        scene.add(gate.shape(Shape::new(form).sensor(true)));
    }
    let scanner =
        Body::kinematic().at(v::<D>(-6.0, 0.5, 0.0)).shape(cuboid(0.3, 1.0, 3.0).sensor(true));
    scene.add(scanner.linear_velocity(v::<D>(6.0, 0.0, 0.0)));
    scene.rain(32, 4.0, |i, mut body| {
        let quiet = body.shapes[0].clone().sensor_events(i % 5 != 0);
        body.shapes[0] = quiet.contact_events(i % 3 != 0).hit_events(i % 2 != 0);
        if i % 4 == 0 { body.shape(Shape::ball(0.9).density(0.1).sensor(true)) } else { body }
    });
    let shot = dynamic(-20.0, 2.0, Shape::ball(0.1)).linear_velocity(v::<D>(300.0, 0.0, 7.0));
    scene.add(shot.bullet(true));
    scene
}

fn filters<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("filters", 100);
    let (red, blue) = (Filter::new(2, 3), Filter::new(1 << 40, 1 | 1 << 40));
    let all = [red, blue, red.group(-1), Filter::new(4, 1).group(2), Filter::default()];
    scene.rain(48, 0.7, |i, mut body| {
        body.shapes[0].filter = all[i as usize % all.len()];
        body
    });
    scene
}

/// A conveyor belt, a paddle and a lift.
fn machines<D: Space>() -> Scene<D> {
    let mut scene = Scene::new("machines", 120);
    scene.add(Body::fixed().shape(cuboid(20.0, 0.2, 20.0).surface_velocity(D::belt(2.0))));
    let paddle = Body::kinematic().at(v::<D>(2.0, 2.5, 0.0)).shape(cuboid(1.5, 0.1, 1.0));
    scene.add(paddle.angular_velocity(D::spin(2.0)));
    let lift = Body::kinematic().at(v::<D>(-2.0, 1.0, 0.0)).shape(cuboid(1.0, 0.1, 2.0));
    scene.add(lift.linear_velocity(v::<D>(0.2, 1.0, 0.0)));
    scene.rain(32, 5.0, |_, body| body);
    scene
}

/// No setting of the world at its default.
fn settings<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("other_settings", 80);
    let config = scene.config.gravity(v::<D>(1.0, -25.0, 0.5)).tick_rate(45.0).sub_steps(3);
    let config = config.sleep(false).continuous(false).warm_starting(false);
    let config = config.hit_speed(2.5).restitution_speed(0.4).max_speed(9.0);
    scene.config = config.contact_hertz(12.0).contact_damping_ratio(4.0).contact_speed(1.5);
    scene.rain(48, 2.0, |_, body| body);
    scene
}

/// So many overlaps at once that Box3D drops some pairs.
fn crowd<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("crowd", 12);
    for i in 0..130 {
        let position =
            v::<D>(0.25 * (i % 13) as f32, 1.0 + 0.1 * (i % 7) as f32, 0.2 * (i % 3) as f32);
        scene.add(Body::dynamic().at(position).shape(Shape::ball(0.5)));
    }
    scene
}

/// Velocities that decay through the denormals, on enough bodies to reach every worker.
fn fading<D: Space>() -> Scene<D> {
    let mut scene = Scene::new("denormals", 40);
    scene.config = scene.config.gravity(v::<D>(0.0, 0.0, 0.0)).sleep(false);
    for i in 0..200 {
        let body = dynamic(0.0, 2.0 * i as f32, Shape::ball(0.5)).linear_damping(30.0 + i as f32);
        scene.add(body.linear_velocity(v::<D>(1e-32, 0.0, 0.0)));
    }
    scene
}

/// Tells SSE2's minimum and maximum, which give the second of +0 and -0, from those of NEON and
/// WebAssembly, which go by sign. A friction of -0 makes the solver clamp between the two, and the
/// choice shows in a velocity of -0. Gravity of -0 and a force that underflows keep it so.
///
/// No such scene is known for Box3D, where only a stored twist impulse differs.
fn signed_zeros<D: Space>() -> Scene<D> {
    let (zero, least) = (v::<D>(-0.0, -0.0, -0.0), f32::from_bits(1));
    let mut scene = Scene::new("signed_zeros", 4);
    scene.config = scene.config.gravity(zero).sleep(false);
    for (pair, [dx, dy]) in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0]].into_iter().enumerate() {
        for (row, spin) in [-1.0, 0.0, 1.0].into_iter().enumerate() {
            let (x, y) = (4.0 * pair as f32, 4.0 * row as f32);
            for (x, y, friction) in [(x, y, -0.0), (x + dx, y + dy, 0.5)] {
                let body = dynamic(x, y, Shape::ball(0.5).density(4.0).friction(friction));
                let entity = scene.add(body.linear_velocity(zero).angular_velocity(D::spin(spin)));
                for tick in 0..scene.ticks {
                    let force = v::<D>(-least, -least, -least);
                    scene.at(tick, Command::ApplyForce { entity, force, point: None });
                }
            }
        }
    }
    scene
}
