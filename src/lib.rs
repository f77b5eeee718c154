//! Deterministic 2D and 3D physics with exact rollback, over the real Box2D and Box3D.

pub mod ground;
pub mod math;
pub mod rig;
