//! The AVX2 builds against the baseline, which is upstream's own code, on scenes that could tell
//! them apart.
//!
//! Upstream skips rolling resistance and restitution for 4 contacts at a time. That shows when a
//! contact has lost its rolling resistance, and when a joint has pushed a body along a locked axis.
//! Where there is no AVX2 both sessions run the baseline, and only the workers differ.

use std::any::Any;

use boxlock::math::Vector;
use boxlock::*;
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::common::*;

/// The ground and a heap of balls and boxes, of which some bounce, roll stiffly or are locked.
fn heap<D: Space>(rng: &mut impl Rng) -> Vec<Body<D>> {
    let mut bodies = vec![wall(0.0, -0.5, 50.0, 0.5)];
    let (columns, rows) = (rng.random_range(10..30), rng.random_range(2..5));
    for n in 0..columns * rows {
        let mut shape = if rng.random() { Shape::ball(0.5) } else { slab(0.5, 0.5) };
        shape.restitution = if rng.random_ratio(1, 15) { 0.6 } else { 0.0 };
        shape.rolling_resistance = if rng.random_ratio(1, 8) { 0.2 } else { 0.0 };
        let x = 0.98 * (n % columns) as f32 + rng.random_range(0.0..0.02);
        let mut body = Body::dynamic().at(xy::<D>(x, 0.5 + (n / columns) as f32)).shape(shape);
        body.locks.linear_x = rng.random_ratio(1, 4);
        body.angular_velocity = D::spin(rng.random_range(-5.0..5.0));
        bodies.push(body);
    }
    bodies
}

fn session<D: Space>(bodies: &[Body<D>], simd: Simd, workers: u32) -> Session<D> {
    let mut config = Config::default();
    (config.simd, config.workers) = (simd, workers);
    let mut world = Session::new(config).unwrap();
    for (entity, body) in (1..).zip(bodies) {
        world.spawn(entity, body.clone()).unwrap();
    }
    world
}

fn scatter<D: Space>(rng: &mut impl Rng, reach: f32) -> D::Vector {
    D::Vector::from_xyz([(); 3].map(|()| rng.random_range(-reach..reach)))
}

/// Plays some commands in both builds, which must agree in every bit that can be read.
fn compare<D: Space>(seed: u8, commands: &[Command<D>], ticks: u32) {
    let mut worlds =
        [(Simd::Baseline, 1), (Simd::Auto, 1 + u32::from(seed % 3))].map(|(simd, workers)| {
            let config = Config::default().simd(simd).workers(workers).max_speed(12.0);
            let mut world = Session::<D>::new(config).unwrap();
            commands.iter().for_each(|command| world.apply(command.clone()).unwrap());
            world
        });
    for tick in 1..=ticks {
        let [narrow, wide] = worlds.each_mut().map(|world| {
            world.step().unwrap();
            let (bodies, events) = (Vec::from_iter(world.bodies()), Vec::from_iter(world.events()));
            let joints = Vec::from_iter((0..200).map_while(|joint| world.joint(joint).ok()));
            format!("{bodies:?} {events:?} {joints:?}")
        });
        assert!(narrow == wide, "seed {seed} differs at tick {tick}");
    }
}

/// A hinge, or in 3D as often a ball joint, with any of its limits, a motor or a spring.
fn pivot<D: Space>(rng: &mut impl Rng) -> JointKind<D> {
    let [limit, cone, motor, spring] = [2, 2, 3, 8].map(|odds| rng.random_ratio(1, odds));
    let (limit, spring) =
        (limit.then_some(Limit::new(-0.2, 0.1)), spring.then_some(Spring::new(3.0, 0.5)));
    let mut ball = SphericalJoint::default();
    (ball.twist_limit, ball.cone_limit, ball.spring) = (limit, cone.then_some(0.2), spring);
    ball.motor = motor.then(|| SpinMotor::new([1.0, 2.0, 0.0], 3.0));
    let ball = JointKind::<D3>::from(ball);
    let mut hinge = RevoluteJoint::default();
    (hinge.limit, hinge.spring, hinge.motor) =
        (limit, spring, motor.then_some(TorqueMotor::new(2.0, 3.0)));
    let ball = (&ball as &dyn Any).downcast_ref::<JointKind<D>>().filter(|_| rng.random());
    ball.copied().unwrap_or(hinge.into())
}

in_both_dimensions! {
    fn joints_of_every_setting_side_by_side_give_the_same_bits<D>() {
        for seed in 0..6 {
            let (mut rng, mut commands) = (seeded(seed), Vec::new());
            for entity in 0..160 {
                let (chain, link) = (entity / 4, entity % 4);
                let kind = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][chain as usize % 3];
                let mut body = Body::default().kind(if link == 0 { kind } else { BodyKind::Dynamic });
                body.position = xy::<D>(link as f32, 3.0 * chain as f32);
                body.linear_velocity = scatter::<D>(&mut rng, 9.0);
                body.angular_velocity = D::spin(rng.random_range(-60.0..60.0));
                body.linear_damping = rng.random_range(0.0..1.0);
                (body.locks.linear_y, body.locks.angular_z) = (rng.random_ratio(1, 9), rng.random_ratio(1, 4));
                commands.push(Command::Spawn { entity, body: body.shape(slab(0.4, 0.2)) });
                let (force, point) = (scatter::<D>(&mut rng, 50.0), Some(scatter::<D>(&mut rng, 1.0)));
                commands.push(Command::ApplyForce { entity, force, point });
                if link > 0 {
                    let joint = Joint::new(entity - 1, entity, pivot::<D>(&mut rng));
                    let mut definition = joint.anchors(xy::<D>(0.5, 0.0), xy::<D>(-0.5, 0.0));
                    definition.force_threshold = if rng.random_ratio(1, 9) { 5.0 } else { f32::MAX };
                    commands.push(Command::CreateJoint { joint: 3 * chain + link - 1, definition });
                }
            }
            compare(seed, &commands, 25);
        }
    }

    fn irregular_hulls_that_are_thrown_together_give_the_same_bits<D>() {
        for seed in 0..6 {
            let mut rng = seeded(seed);
            // The closest heap has more new pairs than Box3D has room for.
            let reach = [0.3, 1.5, 3.0][usize::from(seed / 2)];
            let spawn = |entity| {
                let corners = rng.random_range(5..=if D::N == 2 { 8 } else { 40 });
                let hull = Shape::<D>::hull(Vec::from_iter((0..corners).map(|_| scatter::<D>(&mut rng, 0.5))));
                let kind = [BodyKind::Static, BodyKind::Kinematic].get(entity as usize % 10);
                let at = scatter::<D>(&mut rng, reach);
                let body = Body::default().kind(*kind.unwrap_or(&BodyKind::Dynamic)).at(at);
                Command::Spawn { entity, body: body.linear_velocity(at * -2.0).shape(hull) }
            };
            compare(seed, &Vec::from_iter((0..60).map(spawn)), 15);
        }
    }

    fn mixed_materials_and_locks_give_the_same_bits_in_every_variant<D>() {
        for seed in 0..12 {
            let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
            let bodies = heap::<D>(&mut rng);
            let last = bodies.len() as u64;
            let mut worlds = [(Simd::Baseline, 1), (Simd::Auto, 1 + u32::from(seed % 3))]
                .map(|(simd, workers)| session(&bodies, simd, workers));
            for tick in 1..=20 {
                let changed = rng.random_range(2..last - 4);
                let joined = rng.random_range(2..last - 2);
                let [narrow, wide] = worlds.each_mut().map(|world| {
                    for entity in changed..changed + 4 {
                        let change = ShapeChange::default().rolling_resistance(0.0);
                        world.configure_shape(entity, 0, change).unwrap();
                    }
                    let rod = Joint::new(joined, joined + 2, DistanceJoint::default());
                    world.create_joint(tick, rod).unwrap();
                    world.step().unwrap();
                    // Unlike `==`, the text tells -0 from 0.
                    format!("{:?}", world.bodies().collect::<Vec<_>>())
                });
                assert!(narrow == wide, "seed {seed} differs at tick {tick}");
            }
        }
    }
}

#[test]
fn contacts_of_each_number_of_points_side_by_side_give_the_same_bits() {
    let wedge = [[-0.5, -0.3, -0.4], [0.5, -0.3, -0.4], [0.0, -0.3, 0.5], [0.0, 0.3, 0.0]];
    let lying = Shape::capsule([-0.2, 0.0, 0.0], [0.2, 0.0, 0.0], 0.3);
    let forms = [Shape::ball(0.3), lying, Shape::hull(wedge), Shape::cuboid([0.3; 3])];
    for seed in 0..3 {
        let (mut rng, mut bodies) = (seeded(seed), Vec::new());
        for place in 0..120 {
            let at = Vec3::new(3.0 * (place % 12) as f32, 0.0, 3.0 * (place / 12) as f32);
            let kind = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][place % 3];
            let belt =
                Shape::cuboid([1.0, 0.2, 1.0]).surface_velocity(scatter::<D3>(&mut rng, 1.0));
            let support = Body::default().kind(kind).at(at).gravity_scale(0.0);
            bodies.push(support.linear_velocity(scatter::<D3>(&mut rng, 0.05)).shape(belt));
            let mut shape = forms[place % 4].clone().density(rng.random_range(0.5..5.0));
            (shape.friction, shape.restitution) = (rng.random(), rng.random_range(0.0..0.5));
            let load = Body::dynamic().at(at + Vec3::new(0.0, 0.5, 0.0)).shape(shape);
            bodies.push(load.linear_velocity([0.0, rng.random_range(-2.0..0.0), 0.0]));
        }
        let spawns = (0..).zip(bodies).map(|(entity, body)| Command::Spawn { entity, body });
        compare::<D3>(seed, &Vec::from_iter(spawns), 20);
    }
}
