//! What can be done to the contraption.

use std::fmt;

use super::Preset;
use super::limits::{MAX_COORDINATE, MAX_IMPULSE, MAX_SLOTS, between, within};
use crate::{Result, Vec2};

/// One entry of a lab's log. It acts as the step from its tick begins.
///
/// One that makes no sense by then, such as a fling of a slot that is not in use, is
/// [skipped](super::Lab::skipped). It prints as `boxlock lab` reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// Strikes a body at its centre.
    Fling {
        /// The body, which must not be frozen.
        slot: usize,
        /// In N·s.
        impulse: Vec2,
    },
    /// Makes a body static, and parks its velocity.
    Freeze {
        /// The body.
        slot: usize,
    },
    /// Makes a frozen body dynamic again, with the velocity that was parked.
    Unfreeze {
        /// The body.
        slot: usize,
    },
    /// Puts a ball in the next slot. The generator gives it a radius from 0.25 to 0.4 m.
    SpawnBall {
        /// Where its centre is.
        position: Vec2,
    },
    /// Removes every spawned ball.
    ClearSpawned,
    /// Builds a preset in a new world, which starts an epoch. The generator goes on from where it
    /// is, and the inputs that were given after this one act on the new preset.
    SwitchPreset(Preset),
}

impl Input {
    pub(super) fn check(&self) -> Result<()> {
        let possible = |slot| between("slot", slot, 0..=MAX_SLOTS - 1);
        match *self {
            Self::Fling { slot, impulse } => {
                possible(slot).and(within("impulse", impulse, MAX_IMPULSE))
            }
            Self::Freeze { slot } | Self::Unfreeze { slot } => possible(slot),
            Self::SpawnBall { position } => within("position", position, MAX_COORDINATE),
            Self::ClearSpawned | Self::SwitchPreset(_) => Ok(()),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fling { slot, impulse } => write!(f, "fling {slot} {} {}", impulse.x, impulse.y),
            Self::Freeze { slot } => write!(f, "freeze {slot}"),
            Self::Unfreeze { slot } => write!(f, "unfreeze {slot}"),
            Self::SpawnBall { position } => write!(f, "spawn {} {}", position.x, position.y),
            Self::ClearSpawned => f.write_str("clear"),
            Self::SwitchPreset(preset) => write!(f, "preset {preset}"),
        }
    }
}
