//! The 8-lane solvers against upstream's 4-lane ones, on the scenes that tell them apart.
//!
//! Upstream skips rolling resistance and restitution for 4 contacts at a time. That shows when a
//! contact has lost its rolling resistance, and when a joint has pushed a body along a locked axis.
//! Where there is no AVX2 both sessions run the baseline, and only the workers differ.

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

in_both_dimensions! {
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
