//! Deterministic 2D and 3D physics with exact rollback, over the real Box2D and Box3D.

mod engine;
pub mod ground;
pub mod math;
mod model;
#[cfg(feature = "parity")]
pub mod parity;
pub mod rig;
pub mod script;
mod session;
mod timeline;

pub use engine::{EngineIdentity, Identity, SIMULATION_VERSION, identity};
pub use math::{D2, D3, Dimension, Pose, Rot2, Rot3, Vec2, Vec3};
pub use model::*;
pub use session::{Events, EventsIter, Session, Session2, Session3, Snapshot, pairwise};
pub use timeline::{
    Action, Checkpoint, Difference, Editor, Game, Reading, Skipped, Timeline, Timeline2, Timeline3,
    TimelineStats,
};
