//! Deterministic 2D and 3D physics with exact rollback, over the real Box2D and Box3D.
//!
//! ```
//! use boxlock::{Body, Config, Session2, Shape};
//!
//! let mut world = Session2::new(Config::default())?;
//! world.spawn(1, Body::fixed().shape(Shape::cuboid([10.0, 0.5])))?;
//! world.spawn(2, Body::dynamic().at([0.0, 4.0]).shape(Shape::ball(0.5)))?;
//! let saved = world.snapshot();
//! world.step()?;
//! for event in world.events() {
//!     println!("{event:?}");
//! }
//! world.restore(&saved)?;
//! # Ok::<(), boxlock::Error>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | simulate | [`Session`], as [`Session2`] or [`Session3`], with its [`Config`] |
//! | describe a scene | [`Body`], [`Shape`], [`Geometry`], [`Joint`], [`Command`], [`limits`] |
//! | write code that edits any kind of world | [`Editable`] |
//! | hear what happened | [`Event`], [`BodyState`], [`Digest`] |
//! | ask where things are | [`Session::raycast`] and the queries beside it, [`pairwise`] |
//! | draw it, smoothly | [`draw`] |
//! | go back | [`Snapshot`], [`Timeline`] |
//! | save a world, or send it | [`portable`] |
//! | step many worlds at once | [`parallel`] |
//! | play over a network | [`server`], or `netcode` with the feature `ggrs` |
//! | read and write other files | [`script`], [`rig`] |
//!
//! Units are metres, seconds, kilograms and radians, and y is up.

pub mod capi;
mod confirmed;
pub mod draw;
mod engine;
pub mod ground;
mod json;
#[cfg(feature = "lab")]
pub mod lab;
pub mod math;
mod model;
#[cfg(feature = "ggrs")]
pub mod netcode;
pub mod parallel;
#[cfg(feature = "parity")]
pub mod parity;
pub mod portable;
pub mod ragdoll;
pub mod rig;
pub mod script;
pub mod server;
mod session;
mod shared_map;
mod text;
mod timeline;

pub use engine::{EngineIdentity, Identity, identity};
pub use math::{D2, D3, Dimension, Pose, Rot2, Rot3, Vec2, Vec3};
pub use model::*;
pub use session::{
    Cylinders, Editable, Events, EventsIter, Session, Session2, Session3, Snapshot, pairwise,
};
pub use timeline::{
    Action, Checkpoint, Difference, Editor, Game, Reading, Skipped, Timeline, Timeline2, Timeline3,
    TimelineStats,
};

// Only within the crate's own tests is each restore checked against upstream's serializers.
#[cfg(test)]
extern crate self as boxlock;
#[cfg(test)]
#[path = "../tests/suite/arbitrary/mod.rs"]
#[allow(unused_imports, reason = "some are for the suite")]
#[allow(
    clippy::field_reassign_with_default,
    reason = "it is written as other crates must write it"
)]
mod arbitrary;
#[cfg(test)]
#[path = "../tests/suite/arbitrary_runs.rs"]
mod arbitrary_runs;

/// Runs the examples of the README, and of the pages that belong to no one module.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/simulation.md")]
#[doc = include_str!("../docs/characters.md")]
#[doc = include_str!("../docs/events.md")]
#[doc = include_str!("../docs/engine-faults.md")]
#[doc = include_str!("../docs/import.md")]
struct Manual;
