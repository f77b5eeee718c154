//! The JSON Lines format: scenes typed by hand, pipes, and replay files.
//!
//! A [`Runner`] answers each line with a line. A [`Player`] goes through a file tick by tick. A
//! [`Recording`] makes a timeline write a replay file, which [`verify`] and [`diff`] check.
//!
//! ```
//! use boxlock::script::{Options, Runner};
//!
//! let mut runner = Runner::new(Options::default());
//! let mut answers = Vec::new();
//! runner.answer(r#"{"boxlock":1,"dimension":2}"#, &mut answers)?;
//! runner.answer(r#"{"spawn":{"entity":7,"shapes":[{"geometry":{"ball":{"radius":1}}}]}}"#, &mut answers)?;
//! runner.answer(r#"{"step":{"ticks":60}}"#, &mut answers)?;
//!
//! let world = runner.timeline::<boxlock::D2>().unwrap();
//! assert!(world.body(7)?.position.y < -5.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod diff;
mod error;
mod header;
mod interpreter;
pub mod limits;
mod lines;
mod operation;
mod player;
mod query;
mod record;
mod recorder;
mod reel;
mod runner;
pub(crate) mod saved;
#[cfg(test)]
mod schema;
mod share;
mod verify;

pub use diff::{CommandDifference, Comparison, diff};
pub use error::{Error, Refusal};
pub use player::Player;
pub use record::Recording;
pub use runner::{Notice, Options, Runner};
pub use verify::{Verified, verify};
