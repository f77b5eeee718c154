//! The lab's commands, as they are typed.

use std::path::PathBuf;

use boxlock::lab::Preset;
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, value_parser};

/// An hour of ticks, so that a slip of the finger does not look like a hang.
const MAX_TICKS: u64 = 216_000;

#[derive(Parser)]
#[command(multicall = true, disable_help_flag = true, help_template = "{subcommands}")]
#[command(subcommand_value_name = "COMMAND")]
pub(super) enum Line {
    /// Advance, through the recorded future if there is one
    Step {
        #[arg(default_value_t = 1, value_parser = value_parser!(u64).range(..=MAX_TICKS))]
        ticks: u64,
    },
    /// Advance, and at a terminal watch it in real time
    Play {
        #[arg(default_value_t = 180, value_parser = value_parser!(u64).range(..=MAX_TICKS))]
        ticks: u64,
    },
    /// Move the playhead to a tick of the history, back or forward
    Seek { tick: u64 },
    /// Move the playhead back by some ticks
    Back {
        #[arg(default_value_t = 1)]
        ticks: u64,
    },
    /// Go back to a tick and forget all that came after
    Rewind { tick: u64 },
    /// Strike a body with an impulse, in N·s
    Fling {
        slot: usize,
        x: f32,
        y: f32,
        #[command(flatten)]
        when: When,
    },
    /// Hold a body still, and park its velocity
    Freeze {
        slot: usize,
        #[command(flatten)]
        when: When,
    },
    /// Let a frozen body go on as it was
    Unfreeze {
        slot: usize,
        #[command(flatten)]
        when: When,
    },
    /// Put a ball at a point
    Spawn {
        x: f32,
        y: f32,
        #[command(flatten)]
        when: When,
    },
    /// Remove every spawned ball
    Clear {
        #[command(flatten)]
        when: When,
    },
    /// Switch to a preset, which drops the history
    Preset {
        #[arg(value_parser = super::presets())]
        name: Preset,
        #[command(flatten)]
        when: When,
    },
    /// Draw the scene, with each body's slot
    Show,
    /// Print every slot's state, or one's
    Slots { slot: Option<usize> },
    /// Find the slot nearest to a point
    Pick {
        x: f32,
        y: f32,
        #[arg(default_value_t = 2.0)]
        reach: f32,
    },
    /// Print the digest of the playhead, or of a tick of the history
    Digest { tick: Option<u64> },
    /// List the inputs, done and to come
    Log,
    /// Rebuild, replay up to the playhead, and compare bit for bit
    Check,
    /// Print the history's range and what the lab has cost
    Status,
    /// Write this preset's run as a replay file for `boxlock view`
    Save {
        /// The rest of the line
        file: PathBuf,
    },
    /// Leave, as the end of the input does
    #[command(alias = "exit")]
    Quit,
    /// What `help` has to say.
    #[command(skip)]
    Help(String),
}

#[derive(clap::Args)]
pub(super) struct When {
    /// Act in the step from this tick, not from the playhead
    #[arg(long, value_name = "TICK")]
    pub(super) at: Option<u64>,
}

impl Line {
    /// `None` for a blank line or a comment.
    pub(super) fn parse(text: &str) -> Result<Option<Self>, String> {
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.contains('\r') {
            return Err("lines end in a bare CR: save the file with LF or CRLF".to_owned());
        }
        if text.is_empty() || text.starts_with('#') || text.starts_with("//") {
            return Ok(None);
        }
        let words: Vec<_> = match text.split_once(char::is_whitespace) {
            Some(("save", file)) => vec!["save", "--", file.trim()],
            _ => text.split_whitespace().collect(),
        };
        let grammar = Self::command().mut_subcommands(|line| line.allow_negative_numbers(true));
        match grammar.try_get_matches_from(words).and_then(|found| Self::from_arg_matches(&found)) {
            Ok(line) => Ok(Some(line)),
            Err(error) if error.kind() == ErrorKind::DisplayHelp => {
                Ok(Some(Self::Help(error.to_string().trim_end().to_owned())))
            }
            Err(error) => {
                let message = error.to_string();
                let lines = message.trim_start_matches("error: ").lines().map(str::trim);
                let useful = |line: &&str| !line.is_empty() && *line != "Usage: <COMMAND>";
                Err(lines.filter(useful).collect::<Vec<_>>().join("\n  "))
            }
        }
    }
}

#[test]
fn every_line_is_well_defined() {
    Line::command().debug_assert();
}
