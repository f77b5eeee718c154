//! Deterministic 2D and 3D physics with exact rollback, over the real Box2D and Box3D.

pub mod ground;
pub mod math;
mod model;
pub mod rig;

pub use math::{D2, D3, Dimension, Pose, Rot2, Rot3, Vec2, Vec3};
pub use model::*;
