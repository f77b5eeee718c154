//! What a lab starts with.

use super::Preset;
use super::limits::{
    MAX_GRAVITY, MAX_SLOTS, MAX_SUB_STEPS, MAX_WINDOW, MIN_WINDOW, between, within,
};
use crate::model::setters;
use crate::{Result, Vec2};

/// The settings of a [`Lab`](super::Lab). Their bounds are in [`limits`](super::limits).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The contraption. The default is the pyramid.
    pub preset: Preset,
    /// Starts the generator of the balls' radii. The default is 20260916.
    pub seed: u32,
    /// In m/s². The default is 10 downward.
    pub gravity: Vec2,
    /// A factor on every restitution, from 0 to 1. The default is 1.
    pub restitution_scale: f32,
    /// Solver sub-steps per tick. The default is 4.
    pub sub_steps: u32,
    /// How many ticks the history reaches back. The default is 3,600.
    pub window: u64,
    /// No ball is spawned while this many slots are in use. The default is 48.
    pub body_cap: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            preset: Preset::PyramidStack,
            seed: 20_260_916,
            gravity: Vec2::new(0.0, -10.0),
            restitution_scale: 1.0,
            sub_steps: 4,
            window: 3600,
            body_cap: 48,
        }
    }
}

impl Settings {
    setters! {
        preset: Preset,
        seed: u32,
        gravity: into Vec2,
        restitution_scale: f32,
        sub_steps: u32,
        window: u64,
        body_cap: usize,
    }

    pub(super) fn check(&self) -> Result<()> {
        within("gravity", self.gravity, MAX_GRAVITY)?;
        between("restitution_scale", self.restitution_scale, 0.0..=1.0)?;
        between("sub_steps", self.sub_steps, 1..=MAX_SUB_STEPS)?;
        between("window", self.window, MIN_WINDOW..=MAX_WINDOW)?;
        between("body_cap", self.body_cap, 1..=MAX_SLOTS)
    }
}
