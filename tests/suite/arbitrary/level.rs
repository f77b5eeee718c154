//! A level for a run to start in: more tiles, sensors and sleepers than its actions will touch.

use boxlock::math::Vector;
use boxlock::{Body, BodyChange, CharacterMove, Command, Joint, RevoluteJoint, Shape, Vehicle};

use super::dice::{Dice, Space};

/// Commands, and steps as `None`. The middle of the level is where the run's own bodies appear.
pub(super) fn actions<D: Space>(dice: &mut Dice) -> Vec<Option<Command<D>>> {
    let at = |x: f32, y: f32| D::Vector::from_xyz([x, y, 0.0]);
    let block = |half: f32| Shape::cuboid(D::Vector::from_xyz([half, half, 4.0 * half]));
    let across = |count: u16, gap: f32| (0..count).map(move |i| gap * f32::from(i) - 12.0);

    let mut bodies: Vec<Body<D>> =
        across(12, 2.0).map(|x| Body::fixed().at(at(x, -4.0)).shape(block(1.0))).collect();
    let gate = |(y, x)| Shape::capsule(at(x, y), at(x, y + 1.0), 0.3).sensor(true);
    let gates = [-3.0, -1.0, 9.0].into_iter().flat_map(|y| across(24, 1.0).map(move |x| (y, x)));
    bodies.push(gates.map(gate).fold(Body::fixed(), Body::shape));
    let first_sleeper = 32 + bodies.len() as u64;
    for x in across(8, 3.0) {
        let stack = [-2.6, -1.8].map(|y| Body::dynamic().at(at(x + dice.between(0.0, 0.2), y)));
        bodies.extend(stack.map(|body| body.shape(block(0.4))));
    }

    // In 3D the last sleeper is a car, with wheels on a tile and on a stack.
    let car = 32 + bodies.len() as u64;
    bodies.push(Body::dynamic().at(at(-0.5, -0.9)).shape(block(0.2)));
    let definition = Vehicle::car(1.4, 1.4, 0.3).map_wheels(|wheel| wheel.travel(2.0));
    let wheels = (D::N == 3).then_some(Command::SetVehicle { entity: car, definition });

    let sleepers = first_sleeper..32 + bodies.len() as u64;
    // A character with a mass stands on one of the stacks.
    let entity = 32 + bodies.len() as u64;
    let figure = Shape::capsule(at(0.0, 0.3), at(0.0, 1.5), 0.3);
    bodies.push(Body::kinematic().at(at(3.1, -1.4)).shape(figure));
    let motion = CharacterMove::new(at(0.0, -0.1)).mass(2.0).carry(true);
    let stand = Command::MoveCharacter { entity, motion };

    let spawns = (32..).zip(bodies).map(|(entity, body)| Command::Spawn { entity, body });
    let hinges = sleepers.clone().step_by(6).map(|entity| {
        let hinge = Joint::new(entity, entity + 1, RevoluteJoint::default());
        Command::CreateJoint {
            joint: entity,
            definition: hinge.anchors(at(0.0, 0.4), at(0.0, -0.4)),
        }
    });
    let sleep = sleepers
        .map(|entity| Command::Configure { entity, change: BodyChange::default().awake(false) });
    spawns
        .chain(hinges)
        .chain(wheels)
        .chain([stand])
        .map(Some)
        .chain([None, None])
        .chain(sleep.map(Some))
        .collect()
}
