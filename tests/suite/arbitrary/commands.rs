//! Arbitrary settings and commands.

use std::f32::consts::FRAC_PI_2;

use boxlock::limits::{
    MAX_CHARACTER_EXCLUSIONS, MAX_FACTOR, MAX_FORCE, MAX_HERTZ, MAX_LENGTH, MAX_MASS,
    MAX_MATERIALS, MAX_SPAN, MAX_SPEED, MIN_LENGTH, MIN_MASS, MIN_TICK_RATE,
};
use boxlock::{
    Body, BodyChange, BodyKind, CharacterMove, Command, Config, Explosion, Field, Filter, Geometry,
    Locks, Mass, Material, QueryFilter, Session, Shape, ShapeChange, Wind,
};

use super::dice::{Dice, Space};
use super::{forms, joints, vehicles};

/// How many values of `choice` give different commands.
pub(super) const CHOICES: u8 = 40;

const KINDS: [BodyKind; 5] = {
    use BodyKind::{Dynamic, Kinematic, Static};
    [Static, Kinematic, Dynamic, Dynamic, Dynamic]
};

pub(super) fn config<D: Space>(dice: &mut Dice) -> Config<D> {
    let config = Config::default()
        .sleep(!dice.one_in(8))
        .continuous(!dice.one_in(8))
        .warm_starting(!dice.one_in(8));
    if dice.one_in(2) {
        return config;
    }
    config
        .gravity(dice.vector::<D::Vector>(10.0, MAX_SPEED))
        .tick_rate(dice.number(MIN_TICK_RATE, 120.0, MAX_HERTZ))
        .sub_steps(dice.count(1, 4, 16) as u32)
        .hit_speed(dice.number(0.0, 1.0, MAX_SPEED))
        .restitution_speed(dice.number(0.0, 1.0, MAX_SPEED))
        .max_speed(dice.number(MIN_LENGTH, 400.0, MAX_SPEED))
        .contact_hertz(dice.number(0.01, 60.0, MAX_HERTZ))
        .contact_damping_ratio(dice.number(0.0, 10.0, MAX_FACTOR))
        .contact_speed(dice.number(0.0, 3.0, MAX_SPEED))
}

/// The id that a byte stands for. There are few, so that they collide.
fn fresh(byte: u8) -> u64 {
    match byte % 32 {
        31 => u64::MAX,
        id => id.into(),
    }
}

/// One of `ids`, unless there is none or the command is to be invalid.
fn among(dice: &mut Dice, ids: impl Iterator<Item = u64>, byte: u8) -> u64 {
    let ids: Vec<u64> = ids.collect();
    if ids.is_empty() || dice.invalid() { fresh(byte) } else { ids[usize::from(byte) % ids.len()] }
}

pub(super) fn command<D: Space>(
    dice: &mut Dice,
    world: &Session<D>,
    choice: u8,
    target: u8,
) -> Command<D> {
    let entities = || world.bodies().map(|body| body.entity);
    let entity = among(dice, entities(), target);
    let kinematic = world.bodies().filter(|body| body.kind == BodyKind::Kinematic);
    let mover = among(dice, kinematic.map(|body| body.entity), target);
    let joint = among(dice, world.joints().map(|(id, _)| id), target);
    let (indices, byte) = (world.shapes(entity).into_iter().flatten(), dice.bits() as u8);
    let shape_index = among(dice, indices.map(|(index, _)| index.into()), byte) as u32;
    let (position, rotation) = match dice.below(3) {
        _ if dice.invalid() => (None, None),
        0 => (Some(dice.point()), None),
        1 => (None, Some(D::rotation(dice))),
        _ => (Some(dice.point()), Some(D::rotation(dice))),
    };
    let point = dice.maybe(2, Dice::point);
    match choice {
        0 => Command::Remove { entity },
        1 => Command::Teleport { entity, position, rotation },
        2 => Command::SetVelocity {
            entity,
            linear: position.map(|_| dice.velocity()),
            angular: rotation.map(|_| D::angular(dice.velocity())),
        },
        3 => Command::SetTarget { entity: mover, position, rotation },
        4..=7 => Command::Configure { entity, change: body_change(dice) },
        8 => Command::SetMass { entity, mass: mass(dice) },
        9 => Command::ResetMass { entity },
        10 => Command::ApplyForce { entity, force: dice.force(), point },
        11 => Command::ApplyImpulse { entity, impulse: dice.force(), point },
        12 => Command::ApplyTorque { entity, torque: D::angular(dice.force()) },
        13 => Command::ApplyAngularImpulse { entity, impulse: D::angular(dice.force()) },
        14 => Command::AddShape { entity, shape: shape(dice) },
        15 => Command::RemoveShape { entity, shape_index },
        16 => Command::ReplaceShape { entity, shape_index, shape: shape(dice) },
        17 => Command::ConfigureShape { entity, shape_index, change: shape_change(dice) },
        18..=21 => {
            let other = among(dice, entities(), byte);
            let definition = joints::joint(dice, entity, other);
            Command::CreateJoint { joint: fresh(byte ^ target), definition }
        }
        22 => {
            Command::ConfigureJoint { joint, change: joints::change(dice, world.joint(joint).ok()) }
        }
        23 => Command::RemoveJoint { joint },
        24 | 25 => Command::MoveCharacter { entity: mover, motion: motion(dice) },
        26 => Command::SetGravity { gravity: dice.vector(10.0, MAX_SPEED) },
        27 => Command::Explode(
            Explosion::new(dice.point::<D::Vector>(), dice.signed(20.0, MAX_FORCE), dice.size())
                .falloff(dice.number(0.0, 2.0, MAX_LENGTH))
                .mask_bits(layers(dice)),
        ),
        28 => {
            let (center, strength) = (dice.point::<D::Vector>(), dice.signed(20.0, MAX_SPEED));
            let definition = Field::new(center, strength, dice.number(MIN_LENGTH, 8.0, MAX_LENGTH));
            Command::SetField { field: fresh(target) % 3, definition }
        }
        29 => Command::RemoveField { field: fresh(target) % 3 },
        30 => {
            let mut wind = Wind::new(dice.velocity::<D::Vector>()).drag(dice.factor());
            wind.max_speed = dice.maybe(4, |dice| dice.number(0.0, 10.0, MAX_SPEED));
            Command::ApplyWind { entity, wind: wind.lift(dice.factor()) }
        }
        31 => Command::SetVehicle { entity, definition: vehicles::vehicle(dice) },
        32 => {
            let entity = among(dice, world.vehicles().map(|(entity, _)| entity), target);
            match dice.below(5) {
                0 => Command::RemoveVehicle { entity },
                _ => Command::Drive { entity, controls: vehicles::controls(dice) },
            }
        }
        _ => Command::Spawn { entity: fresh(target), body: body(dice) },
    }
}

fn body<D: Space>(dice: &mut Dice) -> Body<D> {
    let mut body = Body::default()
        .kind(dice.pick(&KINDS))
        .at(dice.point::<D::Vector>())
        .rotation(D::rotation(dice))
        .fast_rotation(dice.one_in(8));
    if dice.one_in(2) {
        body.linear_velocity = dice.velocity();
        body.angular_velocity = D::angular(dice.velocity());
    }
    let change = body_change(dice);
    macro_rules! take {
        ($($field:ident),*) => { $(body.$field = change.$field.unwrap_or(body.$field);)* };
    }
    take!(bullet, gravity_scale, linear_damping, angular_damping, can_sleep, sleep_speed);
    take!(awake, enabled, fields, locks);
    body.mass = dice.maybe(8, mass);
    let count = dice.pick(&[0, 1, 1, 1, 1, 1, 2, 4]);
    body.shapes = dice.list(count, shape);
    if body.kind == BodyKind::Kinematic && dice.one_in(2) {
        body.shapes.push(Shape::new(forms::capsule(dice)));
    }
    body
}

fn body_change(dice: &mut Dice) -> BodyChange {
    let mut change = BodyChange::default();
    let flag = |dice: &mut Dice| dice.maybe(4, |dice| dice.one_in(2));
    change.kind = dice.maybe(2, |dice| dice.pick(&KINDS));
    change.gravity_scale = dice.maybe(6, |dice| dice.signed(2.0, MAX_FACTOR));
    change.linear_damping = dice.maybe(6, Dice::factor);
    change.angular_damping = dice.maybe(6, Dice::factor);
    change.sleep_speed = dice.maybe(4, |dice| dice.number(0.0, 50.0, MAX_SPEED));
    [change.bullet, change.can_sleep, change.awake, change.enabled, change.fields] =
        [(); 5].map(|()| flag(dice));
    change.locks = dice.maybe(5, |dice| {
        let [linear_x, linear_y, linear_z, angular_x, angular_y, angular_z] =
            [(); 6].map(|()| dice.one_in(2));
        let any = Locks { linear_x, linear_y, linear_z, angular_x, angular_y, angular_z };
        dice.pick(&[Locks::NONE, Locks::ROTATION, any])
    });
    change
}

fn mass<D: Space>(dice: &mut Dice) -> Mass<D> {
    let inertia = if dice.one_in(4) { Default::default() } else { D::inertia(dice) };
    Mass { mass: dice.amount(), center: dice.pose::<D>().position, inertia }
}

fn shape<D: Space>(dice: &mut Dice) -> Shape<D> {
    let (mut shape, change) = (Shape::new(forms::any(dice)), shape_change::<D>(dice));
    macro_rules! take {
        ($($field:ident),*) => { $(shape.$field = change.$field.unwrap_or(shape.$field);)* };
    }
    take!(
        density,
        friction,
        restitution,
        rolling_resistance,
        surface_velocity,
        material_id,
        filter
    );
    let has_parts = matches!(
        shape.geometry,
        Geometry::Chain { .. } | Geometry::Mesh(_) | Geometry::HeightField(_)
    );
    if has_parts || dice.invalid() {
        let count = dice.count(forms::EXTRA_MATERIALS, 5, MAX_MATERIALS - 1);
        shape.extra_materials = dice.list(count, |dice| {
            let material = Material::default().friction(dice.factor()).restitution(dice.factor());
            material.surface_velocity(D::tangent(dice.velocity())).material_id(dice.bits())
        });
    }
    shape.sensor = dice.one_in(8);
    shape.one_way = dice.maybe(10, Dice::point);
    [shape.contact_events, shape.hit_events, shape.sensor_events] =
        [(); 3].map(|()| !dice.one_in(8));
    shape
}

fn shape_change<D: Space>(dice: &mut Dice) -> ShapeChange<D> {
    let mut change = ShapeChange::default();
    change.density = dice.maybe(2, Dice::amount);
    change.friction = dice.maybe(3, Dice::factor);
    change.restitution = dice.maybe(3, Dice::factor);
    change.rolling_resistance = dice.maybe(4, Dice::factor);
    change.surface_velocity = dice.maybe(6, |dice| D::tangent(dice.velocity()));
    change.material_id = dice.maybe(4, Dice::bits);
    change.material_index = dice.pick(&[0, 0, 0, 0, 1, 3, 255]);
    change.filter = dice.maybe(4, |dice| {
        Filter::new(layers(dice), layers(dice)).group(dice.pick(&[0, 0, 1, -1, i32::MIN]))
    });
    change
}

pub(super) fn layers(dice: &mut Dice) -> u64 {
    dice.pick(&[0, 1, 2, 3, 1 << 63, u64::MAX, u64::MAX])
}

fn motion<D: Space>(dice: &mut Dice) -> CharacterMove<D> {
    let mut motion = CharacterMove::new(dice.vector::<D::Vector>(2.0, MAX_SPAN))
        .max_slope(dice.number(0.0, FRAC_PI_2, FRAC_PI_2))
        .snap(dice.number(0.0, 1.0, MAX_SPAN));
    motion.up = dice.maybe(3, Dice::point).unwrap_or(motion.up);
    if dice.one_in(4) {
        return motion;
    }
    motion.mass = dice.maybe(2, |dice| dice.number(MIN_MASS, 8.0, MAX_MASS));
    let has_strength = dice.invalid() || (motion.mass.is_some() && dice.one_in(3));
    motion.strength = has_strength.then(|| dice.number(0.0, 100.0, MAX_FORCE));
    motion.filter = dice.maybe(6, |dice| QueryFilter::new(layers(dice), layers(dice)));
    let excluded = dice.count(0, 1, MAX_CHARACTER_EXCLUSIONS);
    motion
        .step_height(dice.number(0.0, 1.0, MAX_SPAN))
        .keep_speed(dice.one_in(2))
        .carry(dice.one_in(2))
        .drop_through(dice.one_in(4))
        .exclude(dice.list(excluded, |dice| dice.below(64) as u64))
}
