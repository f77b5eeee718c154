//! Small plain vectors and rotations.
//!
//! They are written out here because a math library's SIMD paths may fuse multiplies, and its
//! trigonometry may differ between platforms. Either would change the bits.

mod dimension;
mod double;
#[cfg(feature = "mint")]
mod interop;
mod rotation;
mod spelling;
mod vector;

pub(crate) use dimension::Widen;
pub use dimension::{D2, D3, Dimension};
pub use double::{DFrame2, DFrame3, DMat3, DVec2, DVec3};
pub use rotation::{Pose, Rot2, Rot3, Rotation};
pub(crate) use rotation::{norm, unit};
pub use vector::{Vec2, Vec3, Vector};
