//! Characters: capsules that walk through the world without being simulated.

use serde::{Deserialize, Serialize};

use super::{ShapeRef, defaults, setters};
use crate::math::Dimension;

/// One move of a character: a kinematic body with a solid capsule.
///
/// The capsule slides along whatever its filter meets, walks up slopes to a limit, stands on them
/// without creeping, and passes through sensors and the open side of one-way platforms. Gravity is
/// the caller's to add to the translation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct CharacterMove<D: Dimension> {
    /// How far it tries to go, in metres.
    pub translation: D::Vector,
    /// Which way is up. The default is +y.
    #[serde(default = "defaults::up")]
    pub up: D::Vector,
    /// The steepest slope that counts as ground, in radians. The default is 50°.
    #[serde(default = "defaults::max_slope")]
    pub max_slope: f32,
    /// How far a grounded character is pulled down to stay on ground that falls away, in metres.
    #[serde(default)]
    pub snap: f32,
}

impl<D: Dimension> CharacterMove<D> {
    /// A move with the default slope limit and no snapping.
    pub fn new(translation: impl Into<D::Vector>) -> Self {
        let (up, max_slope) = (defaults::up(), defaults::max_slope());
        Self { translation: translation.into(), up, max_slope, snap: 0.0 }
    }

    setters! { up: into D::Vector, max_slope: f32, snap: f32, }
}

/// What a character's last move came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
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
}
