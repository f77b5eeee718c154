//! Forces that are worked out from where a body is or how it is shaped.

use serde::{Deserialize, Serialize};

use super::serial::sparse;
use super::{defaults, setters};
use crate::math::{Dimension, Vector};

/// A pull toward a point that fades to nothing at a radius.
///
/// Before each step it gives a force to every enabled dynamic body that
/// [takes part](field@super::Body::fields) and whose centre of mass is inside it, and keeps that
/// body awake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct Field<D: Dimension> {
    /// The point that it pulls toward.
    pub center: D::Vector,
    /// The acceleration next to the centre, in m/s². A negative one pushes away.
    pub strength: f32,
    /// How far it reaches, in metres.
    pub radius: f32,
}

impl<D: Dimension> Field<D> {
    /// A field around a point.
    pub fn new(center: impl Into<D::Vector>, strength: f32, radius: f32) -> Self {
        Self { center: center.into(), strength, radius }
    }

    /// The acceleration at a point, or `None` outside the field and at its very centre.
    pub(crate) fn acceleration(&self, point: D::Vector) -> Option<D::Vector> {
        let toward = self.center - point;
        let distance = toward.length();
        (distance > 0.0 && distance < self.radius).then(|| {
            let direction = D::Vector::from_xyz(toward.to_xyz().map(|c| c / distance));
            direction * (self.strength * (1.0 - distance / self.radius))
        })
    }
}

/// An outward impulse on the convex shapes of nearby dynamic bodies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct Explosion<D: Dimension> {
    /// Where it goes off.
    pub center: D::Vector,
    /// The impulse per metre (2D) or square metre (3D) of shape that faces it. A negative one
    /// pulls inward.
    pub impulse: f32,
    /// How far it reaches at full strength, in metres.
    pub radius: f32,
    /// The further distance over which it fades to nothing.
    #[serde(default)]
    pub falloff: f32,
    /// The categories of shape that it moves. The default is all.
    #[serde(default = "defaults::all_bits")]
    pub mask_bits: u64,
}

impl<D: Dimension> Explosion<D> {
    /// An explosion with a sharp edge.
    pub fn new(center: impl Into<D::Vector>, impulse: f32, radius: f32) -> Self {
        Self { center: center.into(), impulse, radius, falloff: 0.0, mask_bits: u64::MAX }
    }

    setters! { falloff: f32, mask_bits: u64, }
}

/// Moving air of 1.225 kg/m³, which pushes on the area that a shape turns to it. In 2D a shape is
/// 1 m deep.
///
/// The force grows with the square of the air's speed past the shape. A body that is about as
/// light as air, as one of the default density is, overshoots in a gale.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct Wind<D: Dimension> {
    /// In m/s. At zero the air only slows a body down.
    pub velocity: D::Vector,
    /// How much of a shape's own velocity counts against the air's. The default is 1.
    #[serde(default = "defaults::one")]
    pub drag: f32,
    /// The force across the flow on a slanted surface, as a share of that along it.
    #[serde(default)]
    pub lift: f32,
    /// The most that the air's speed past a shape counts for, in m/s. 3D only.
    #[serde(default)]
    pub max_speed: Option<f32>,
}

sparse! { Wind<D> { velocity, drag, lift, max_speed if is_set } }

impl<D: Dimension> Wind<D> {
    /// A wind with full drag and no lift.
    pub fn new(velocity: impl Into<D::Vector>) -> Self {
        Self { velocity: velocity.into(), drag: 1.0, lift: 0.0, max_speed: None }
    }

    setters! { drag: f32, lift: f32, max_speed: some f32, }
}
