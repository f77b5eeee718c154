//! Whether the contenders really simulated a scene. A time means nothing otherwise.

use boxlock::Dimension;
use boxlock::math::Vector;

use crate::contender::Entrant;
use crate::scene::Scene;

const NAMES: [&str; 3] = ["boxlock", "upstream", "Rapier"];

/// Panics unless boxlock has upstream's positions to the bit, and all have sensible ones.
pub fn outcome<D: Dimension>(scene: &Scene<D>, contenders: &[Entrant]) {
    for (entity, _) in scene.movers() {
        let [ours, theirs] = [0, 1].map(|i| contenders[i].position(entity).map(f32::to_bits));
        assert_eq!(ours, theirs, "boxlock and upstream differ on body {entity}");
    }
    let expected = mean_drop(scene, &contenders[1]);
    for (name, contender) in NAMES.iter().zip(contenders) {
        let at = |entity| D::Vector::from_xyz(contender.position(entity));
        for (entity, body) in scene.movers() {
            assert!(at(entity).to_xyz()[1] > -1.0, "{name} lost body {entity} through the ground");
            let moved = (at(entity) - body.position).length();
            assert!(!scene.stands || moved < 0.5, "{name} let body {entity} slip by {moved} m");
        }
        for joint in &scene.joints {
            let span = (at(joint.entity_a) - at(joint.entity_b)).length();
            let most = joint.frame_a.position.length() + joint.frame_b.position.length();
            assert!(span < 1.25 * most, "{name} stretched a joint from {most} to {span} m");
        }
        // Piles are chaotic, so the engines agree only on the whole.
        let drop = mean_drop(scene, contender);
        assert!(
            (drop - expected).abs() < 0.1 + 0.25 * expected,
            "bodies fell {drop} m on average in {name}, and {expected} m in upstream"
        );
    }
}

fn mean_drop<D: Dimension>(scene: &Scene<D>, contender: &Entrant) -> f32 {
    let drops =
        scene.movers().map(|(i, body)| body.position.to_xyz()[1] - contender.position(i)[1]);
    drops.sum::<f32>() / scene.movers().count().max(1) as f32
}
