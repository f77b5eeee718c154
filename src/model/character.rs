//! Characters: bodies that walk through the world without being simulated.

use serde::{Deserialize, Serialize};

use super::limits::{MAX_CHARACTER_EXCLUSIONS, MAX_CHARACTER_HITS};
use super::serial::sparse;
use super::{Geometry, QueryFilter, ShapeRef, ShortList, defaults, setters};
use crate::math::Dimension;

/// One move of a character: a kinematic body with a solid capsule or, in 2D, a solid box.
///
/// The character slides along whatever its filter meets, walks up slopes to a limit, stands on them
/// without creeping, and passes through sensors and the open side of one-way platforms. Gravity is
/// the caller's to add to the translation.
///
/// [`mass`](field@Self::mass) and [`carry`](field@Self::carry) act in every step until its next
/// move. Simulation version 1 has only the first four fields.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct CharacterMove<D: Dimension> {
    /// How far it tries to go, in metres.
    pub translation: D::Vector,
    /// Which way is up. The default is +y.
    #[serde(default = "defaults::up::<D::Vector>")]
    pub up: D::Vector,
    /// The steepest slope that counts as ground, in radians. The default is 50°.
    #[serde(default = "defaults::max_slope")]
    pub max_slope: f32,
    /// How far a grounded character is pulled down to stay on ground that falls away, in metres.
    #[serde(default)]
    pub snap: f32,
    /// The highest ledge that it walks onto, in metres. It is snapped down at least as far.
    #[serde(default)]
    pub step_height: f32,
    /// Whether it goes as far along a slope, up or down, as it would on the flat.
    #[serde(default)]
    pub keep_speed: bool,
    /// In kg. With one, it pushes, weighs on and is shoved by dynamic bodies. Without, it is
    /// immovable.
    #[serde(default)]
    pub mass: Option<f32>,
    /// The most that a character with a mass pushes with, in newtons. The default is 10 for each
    /// kilogram.
    #[serde(default)]
    pub strength: Option<f32>,
    /// Whether it moves and turns with what it stands on.
    #[serde(default)]
    pub carry: bool,
    /// Whether it ignores one-way platforms in this move, and so falls through one that it is on.
    #[serde(default)]
    pub drop_through: bool,
    /// Which shapes it meets. `None` is those that its own shape's filter meets.
    #[serde(default)]
    pub filter: Option<QueryFilter>,
    /// Entities that it walks through.
    #[serde(default)]
    pub exclude: ShortList<u64, MAX_CHARACTER_EXCLUSIONS>,
}

sparse! {
    CharacterMove<D> {
        translation, up, max_slope, snap, step_height if is_set, keep_speed if is_set,
        mass if is_set, strength if is_set, carry if is_set, drop_through if is_set,
        filter if is_set, exclude if is_set,
    }
}

impl<D: Dimension> CharacterMove<D> {
    /// A move with the default slope limit, and nothing else set.
    pub fn new(translation: impl Into<D::Vector>) -> Self {
        Self {
            translation: translation.into(),
            up: defaults::up(),
            max_slope: defaults::max_slope(),
            snap: 0.0,
            step_height: 0.0,
            keep_speed: false,
            mass: None,
            strength: None,
            carry: false,
            drop_through: false,
            filter: None,
            exclude: ShortList::default(),
        }
    }

    setters! {
        translation: into D::Vector,
        up: into D::Vector,
        max_slope: f32,
        snap: f32,
        step_height: f32,
        keep_speed: bool,
        mass: some f32,
        strength: some f32,
        carry: bool,
        drop_through: bool,
        filter: some QueryFilter,
    }

    /// Sets [`exclude`](field@Self::exclude).
    #[must_use]
    pub fn exclude(mut self, entities: impl IntoIterator<Item = u64>) -> Self {
        self.exclude = entities.into_iter().collect();
        self
    }
}

/// What a character's last move came to.
///
/// A step that carries or shoves the character brings its ground and `crushed` up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default)]
#[non_exhaustive]
pub struct CharacterState<D: Dimension> {
    /// How far it really went.
    pub translation: D::Vector,
    /// Whether it ended on ground that is not too steep. A rising move never does.
    pub grounded: bool,
    /// The shape that it stands on.
    pub ground: Option<ShapeRef>,
    /// That shape's normal, or zero.
    pub ground_normal: D::Vector,
    /// How that shape's surface moves under it, in m/s.
    pub ground_velocity: D::Vector,
    /// The velocity that it had, in m/s: how far it went in this move, and was carried or shoved in
    /// the step before, over one tick.
    pub velocity: D::Vector,
    /// Whether no free place is left for it. It then stays where it is, and overlaps something.
    pub crushed: bool,
    /// What it ran into or was pushed by, in the order that it met them. Ground that stopped its
    /// fall is among them.
    pub hits: ShortList<CharacterHit<D>, MAX_CHARACTER_HITS>,
}

/// A surface that stopped or turned a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct CharacterHit<D: Dimension> {
    /// Whose surface it is.
    pub shape: ShapeRef,
    /// Where they touched, in the world.
    pub point: D::Vector,
    /// From the surface toward the character. A ceiling's points down.
    pub normal: D::Vector,
}

/// Asks whether a character has room for another form where it is, as when it stands up.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct CharacterFitsRequest<D: Dimension> {
    /// The character.
    pub entity: u64,
    /// A capsule or, in 2D, a box, in the body's frame.
    pub geometry: Geometry<D>,
    /// Which shapes it meets. `None` is those that its own shape's filter meets.
    #[serde(default)]
    pub filter: Option<QueryFilter>,
    /// Entities that it does not meet.
    #[serde(default)]
    pub exclude: Vec<u64>,
}

sparse! { CharacterFitsRequest<D> { entity, geometry, filter if is_set, exclude if is_set } }

impl<D: Dimension> CharacterFitsRequest<D> {
    /// A test of this form.
    pub fn new(entity: u64, geometry: Geometry<D>) -> Self {
        Self { entity, geometry, filter: None, exclude: Vec::new() }
    }

    setters! { filter: some QueryFilter, exclude: into Vec<u64>, }
}
