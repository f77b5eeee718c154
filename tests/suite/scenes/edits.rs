//! Scenes that are edited as they run. Nothing sleeps in them: boxlock wakes more than upstream.

use boxlock::{Body, BodyChange, BodyKind, Command, Explosion, Filter, Locks, Mass, Shape};
use boxlock::{Geometry, Pose, ShapeChange, Wind};

use super::{Scene, Space, cuboid, dynamic, v};

pub(super) fn all<D: Space>() -> Vec<Scene<D>> {
    vec![forces(), wind(), body_edits(), shape_edits(), targets(), lanes()]
}

/// Entities 2 to 33 fall on the floor from a height.
fn restless<D: Space>(name: &'static str, height: f32) -> Scene<D> {
    let mut scene = Scene::on_floor(name, 120);
    scene.config.sleep = false;
    scene.rain(32, height, |_, body| body);
    scene
}

fn forces<D: Space>() -> Scene<D> {
    let mut scene = restless("forces", 0.7);
    for tick in 0..100 {
        let (entity, push) = (2 + tick % 32, v::<D>(1.0, 2.0, -0.5));
        let point = (tick % 8 < 4).then(|| v::<D>(0.0, 1.0, 0.0));
        let command = match tick % 4 {
            0 => Command::ApplyForce { entity, force: push * 20.0, point },
            1 => Command::ApplyImpulse { entity, impulse: push * 0.1, point },
            2 => Command::ApplyTorque { entity, torque: D::spin(4.0) },
            _ => Command::ApplyAngularImpulse { entity, impulse: D::spin(0.05) },
        };
        scene.at(tick, command);
    }
    scene.at(50, Command::Explode(Explosion::new(v::<D>(0.3, 0.1, 0.2), 4.0, 1.5).falloff(2.0)));
    scene.at(80, Command::SetGravity { gravity: v::<D>(3.0, -6.0, 1.0) });
    scene
}

fn wind<D: Space>() -> Scene<D> {
    let mut scene = restless("wind", 3.0);
    for (tick, entity) in (0..100).flat_map(|tick| (2..34).map(move |entity| (tick, entity))) {
        let mut wind = Wind::new(v::<D>(0.03 * tick as f32, 1.0, 0.5)).drag(0.7).lift(0.4);
        wind.max_speed = (D::N == 3 && entity % 3 == 0).then_some(2.0);
        scene.at(tick, Command::ApplyWind { entity, wind });
    }
    scene
}

fn body_edits<D: Space>() -> Scene<D> {
    let mut scene = restless("body_edits", 0.7);
    let change = BodyChange::default();
    let changes = [
        (40, 2, change.kind(BodyKind::Static)),
        (44, 3, change.kind(BodyKind::Kinematic)),
        (48, 4, change.gravity_scale(-0.5).linear_damping(1.0).angular_damping(3.0)),
        (1, 30, change.locks(Locks::ROTATION).bullet(true)),
        (56, 6, change.enabled(false)),
        (70, 2, change.kind(BodyKind::Dynamic)),
        (74, 6, change.enabled(true)),
    ];
    for (tick, entity, change) in changes {
        scene.at(tick, Command::Configure { entity, change });
    }
    for i in 0..6 {
        let (tick, entity) = (30 + 12 * i, 10 + 3 * i);
        let position = (i != 0).then(|| v::<D>(i as f32 - 3.0, 4.0, 0.0));
        let rotation = (i != 1).then(|| D::turn(i as f32));
        scene.at(tick, Command::Teleport { entity, position, rotation });
        let (linear, angular) = (position, rotation.map(|_| D::spin(5.0)));
        scene.at(tick, Command::SetVelocity { entity: entity + 1, linear, angular });
        scene.at(tick, Command::Remove { entity: entity + 2 });
        let newcomer = Body::dynamic().at(v::<D>(0.5, 6.0, 0.0)).shape(Shape::ball(0.4));
        scene.add_at(tick, newcomer.linear_velocity(v::<D>(0.0, -8.0, 0.0)));
    }
    scene
}

/// Masses and materials change in mid-air, where there is no contact for boxlock to refresh.
fn shape_edits<D: Space>() -> Scene<D> {
    let mut scene = restless("shape_edits", 3.0);
    let lump = Shape::new(Geometry::ball(0.3).placed(Pose::at(v::<D>(0.3, 0.0, 0.1))));
    let mass = Mass { mass: 5.0, center: Default::default(), inertia: D::inertia(0.4) };
    let material = ShapeChange::default().friction(0.05).restitution(0.7).rolling_resistance(0.1);
    let configure = |entity, change| Command::ConfigureShape { entity, shape_index: 0, change };
    let commands = [
        (2, Command::AddShape { entity: 2, shape: lump.clone() }),
        (2, Command::AddShape { entity: 4, shape: lump }),
        (4, Command::RemoveShape { entity: 4, shape_index: 0 }),
        (4, Command::ReplaceShape { entity: 6, shape_index: 0, shape: cuboid(0.2, 0.4, 0.2) }),
        (6, Command::SetMass { entity: 18, mass }),
        (6, Command::SetMass { entity: 10, mass }),
        (8, Command::ResetMass { entity: 10 }),
        (8, configure(12, material.surface_velocity(D::belt(1.0)).material_id(7))),
        (8, configure(14, ShapeChange::default().density(20.0))),
        (80, configure(3, ShapeChange::default().filter(Filter::new(2, 1)))),
        (90, configure(5, ShapeChange::default().filter(Filter::new(1, 0)))),
    ];
    scene.commands.extend(commands);
    scene
}

/// A plough that is given a target on every tick.
fn targets<D: Space>() -> Scene<D> {
    let mut scene = restless("targets", 0.7);
    let entity =
        scene.add(Body::kinematic().at(v::<D>(-8.0, 1.0, 0.0)).shape(cuboid(0.3, 0.8, 2.0)));
    for tick in 0..scene.ticks {
        let position = Some(v::<D>(0.08 * tick as f32 - 7.9, 1.0, 0.0));
        let rotation = Some(D::turn(0.01 * tick as f32));
        scene.at(tick, Command::SetTarget { entity, position, rotation });
    }
    scene
}

/// Upstream skips rolling resistance and restitution for 4 contacts at a time if none has any, and
/// a wider solver must skip the same ones. It shows in a contact that has lost its rolling
/// resistance, and in a body with motion locks.
fn lanes<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("lanes", 30);
    scene.config.sleep = false;
    for i in 0..44 {
        let ball = Shape::ball(0.5).rolling_resistance(0.1);
        let body = dynamic(1.5 * i as f32 - 38.0, 0.5, ball.restitution((i % 13 / 12) as f32));
        let locks = Locks { angular_x: i % 2 == 0, angular_z: i % 3 == 0, ..Locks::NONE };
        // Too fast for upstream to reuse a contact, and so miss the change.
        let entity = scene.add(body.locks(locks).linear_velocity(v::<D>(12.0, -2.0, 2.0)));
        if i % 11 != 0 {
            let change = ShapeChange::default().rolling_resistance(0.0);
            scene.at(8 + i % 2, Command::ConfigureShape { entity, shape_index: 0, change });
        }
    }
    scene
}
