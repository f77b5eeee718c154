//! Small plain vectors and rotations.

mod double;

pub use double::{DFrame2, DFrame3, DMat3, DVec2, DVec3};
