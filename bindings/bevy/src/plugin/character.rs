//! The component of a character, and what its moves come to.

use bevy::prelude::*;
use boxlock::{CharacterMove, CharacterState};

use super::registry::Registry;
use super::*;

/// Walks a kinematic body by its [`velocity`](Self::velocity) in every tick.
///
/// Its collider must be a capsule or, in 2D, a rectangle. [`Physics::character`] tells whether it
/// is on the ground, and what it ran into.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(RigidBody::Kinematic)]
#[non_exhaustive]
pub struct Character {
    /// How fast it tries to go, in m/s. Gravity is the game's to add.
    pub velocity: Vector,
    /// Which way is up. The default is +y.
    pub up: Vector,
    /// The steepest slope that counts as ground, in radians. The default is 50°.
    pub max_slope: f32,
    /// How far it is pulled down to stay on ground that falls away. The default is 0.1 m.
    pub snap: f32,
    /// The highest ledge that it walks onto. The default is 0.3 m.
    pub step_height: f32,
    /// Whether it goes as fast along a slope as on the flat.
    pub keep_speed: bool,
    /// In kg. With one, it pushes, weighs on and is shoved by dynamic bodies.
    pub mass: Option<f32>,
    /// The most that it pushes with, in newtons. The default is 10 for each kilogram.
    pub strength: Option<f32>,
    /// Whether it moves and turns with what it stands on. On by default.
    pub carry: bool,
    /// Whether it ignores one-way platforms.
    pub drop_through: bool,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            velocity: Vector::ZERO,
            up: Vector::Y,
            max_slope: CharacterMove::<D>::new(CoreVector::default()).max_slope,
            snap: 0.1,
            step_height: 0.3,
            keep_speed: false,
            mass: None,
            strength: None,
            carry: true,
            drop_through: false,
        }
    }
}

impl Character {
    setters! {
        with_velocity: velocity: Vector,
        with_up: up: Vector,
        with_max_slope: max_slope: f32,
        with_snap: snap: f32,
        with_step_height: step_height: f32,
        with_keep_speed: keep_speed: bool,
        with_mass: mass: f32,
        with_strength: strength: f32,
        with_carry: carry: bool,
    }

    pub(super) fn motion(&self, tick_rate: f32) -> CharacterMove<D> {
        let mut motion = CharacterMove::new(core_vector(self.velocity) / tick_rate)
            .up(core_vector(self.up))
            .max_slope(self.max_slope)
            .snap(self.snap)
            .step_height(self.step_height)
            .keep_speed(self.keep_speed)
            .carry(self.carry)
            .drop_through(self.drop_through);
        (motion.mass, motion.strength) = (self.mass, self.strength);
        motion
    }
}

/// What a character's last move came to.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterOutput {
    /// Whether it ended on ground that is not too steep.
    pub grounded: bool,
    /// The body that it stands on.
    pub ground: Option<Entity>,
    /// That body's normal under it, or zero.
    pub ground_normal: Vector,
    /// How the surface under it moves, in m/s.
    pub ground_velocity: Vector,
    /// The velocity that it really had, in m/s.
    pub velocity: Vector,
    /// Whether no free place is left for it.
    pub crushed: bool,
    /// What it ran into, ground and ceilings included.
    pub hits: Vec<CharacterHit>,
}

/// A surface that stopped or turned a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterHit {
    /// The collider that it met.
    pub collider: Entity,
    /// That collider's body.
    pub body: Entity,
    /// Where they touched, in the world.
    pub point: Vector,
    /// From the surface toward the character.
    pub normal: Vector,
}

impl CharacterOutput {
    pub(super) fn new(state: &CharacterState<D>, registry: &Registry) -> Self {
        let hits = state.hits.iter().filter_map(|hit| {
            let (collider, body) = registry.owners(hit.shape.entity, hit.shape.shape_index)?;
            let [point, normal] = [hit.point, hit.normal].map(bevy_vector);
            Some(CharacterHit { collider, body, point, normal })
        });
        Self {
            grounded: state.grounded,
            ground: state.ground.and_then(|shape| registry.body(shape.entity)),
            ground_normal: bevy_vector(state.ground_normal),
            ground_velocity: bevy_vector(state.ground_velocity),
            velocity: bevy_vector(state.velocity),
            crushed: state.crushed,
            hits: hits.collect(),
        }
    }
}
