//! What a line after the header can ask for.

use serde::Deserialize;

use super::header;
use super::query::Query;
use crate::json::{Misread, first_key, variants};
use crate::math::Dimension;
use crate::model::serial::from_json;
use crate::model::{BodyState, Command, Digest};

pub(super) enum Operation<D: Dimension> {
    Command(Command<D>),
    Control(Control<D>),
    Query(Query<D>),
}

/// The operations that concern the timeline rather than the session.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Control<D: Dimension> {
    Step(Step<D>),
    Batch {
        commands: Vec<Command<D>>,
    },
    Schedule {
        tick: u64,
        command: Command<D>,
    },
    Unschedule {
        #[serde(default)]
        from_tick: u64,
    },
    Start {},
    Rewind {
        tick: u64,
    },
    Seek {
        tick: u64,
    },
    Save {
        name: String,
    },
    Restore {
        name: String,
    },
    Discard {
        name: String,
    },
    History {},
    At {
        tick: u64,
        query: Query<D>,
    },
    Smooth(Frame),
}

/// The operations after which the lines of a file no longer read as the ticks that survive.
pub(super) const REORDERING: [&str; 5] = ["schedule", "unschedule", "rewind", "seek", "restore"];

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", default, deny_unknown_fields)]
pub(super) struct Step<D: Dimension> {
    pub(super) ticks: u64,
    /// The digest that is expected after the last of the ticks.
    pub(super) digest: Option<Digest>,
    /// The states that are expected then.
    pub(super) bodies: Option<Vec<BodyState<D>>>,
}

impl<D: Dimension> Default for Step<D> {
    fn default() -> Self {
        Self { ticks: 1, digest: None, bodies: None }
    }
}

/// A frame of the screen, for the script's smoother.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Frame {
    pub(super) alpha: f32,
    pub(super) seconds: Option<f32>,
    pub(super) half_life: Option<f32>,
    pub(super) max_correction: Option<f32>,
}

impl Default for Frame {
    fn default() -> Self {
        Self { alpha: 1.0, seconds: None, half_life: None, max_correction: None }
    }
}

impl<D: Dimension> Operation<D> {
    pub(super) fn read(line: &str) -> Result<Self, Misread> {
        let name = first_key(line)?;
        let known = [variants::<Command<D>>(), variants::<Control<D>>(), variants::<Query<D>>()];
        match known.iter().position(|names| names.contains(&&*name)) {
            Some(0) => from_json(line).map(Self::Command),
            Some(1) => from_json(line).map(Self::Control),
            Some(_) => from_json(line).map(Self::Query),
            None if header::KEYS.contains(&&*name) => Err(Misread::new(format_args!(
                "`{name}` belongs to the header, which has been read"
            ))),
            None => Err(Misread::unknown("operation", &name, &known.concat())),
        }
    }
}
