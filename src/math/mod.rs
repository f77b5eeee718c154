//! Small plain vectors and rotations.
//!
//! They are written out here because a math library's SIMD paths may fuse multiplies, and its
//! trigonometry may differ between platforms. Either would change the bits.
//!
//! Every method gives the same bits on every machine, so game logic may use them, and none panics.
//!
//! ```
//! use boxlock::{Rot3, Vec3};
//!
//! let toward = Vec3::new(3.0, 0.0, 4.0).normalize();
//! let half_way = Rot3::IDENTITY.slerp(Rot3::from_arc(Vec3::Z, toward), 0.5);
//! assert!(half_way.rotate(Vec3::Z).distance(Vec3::Z.lerp(toward, 0.5).normalize()) < 1e-6);
//! assert_eq!(Vec3::ZERO.normalize(), Vec3::ZERO);
//! ```

mod dimension;
mod double;
#[cfg(feature = "mint")]
mod interop;
mod pose;
mod rotation;
mod spelling;
mod vector;

pub(crate) use dimension::Widen;
pub use dimension::{D2, D3, Dimension};
pub use double::{DFrame2, DFrame3, DMat3, DVec2, DVec3};
pub use pose::Pose;
pub use rotation::{Rot2, Rot3, Rotation};
pub(crate) use rotation::{norm, unit};
pub use vector::{Vec2, Vec3, Vector};
