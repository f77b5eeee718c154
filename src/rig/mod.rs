//! Bone rigs: forward kinematics in `f64`, and a text format with one spelling for each rig.
//!
//! A [`Rig`] is a tree of [`Bone`]s, each on a revolute joint. Joint values and limits are in
//! turns. A pose is a pure function of the values and has the same bits on every platform.
//!
//! ```
//! use boxlock::rig::{Bone, Rig};
//!
//! let arm = Rig::from_bones([Bone::root(3.0), Bone::child(0, [3.0, 0.0, 0.0], 2.0)])?;
//! let forearm = arm.segment(&[0.0, 0.25], 1)?;
//! assert_eq!(forearm.tip, [3.0, 2.0, 0.0].into());
//! # Ok::<(), boxlock::rig::RigError>(())
//! ```

mod bone;
mod error;
mod geometry;
mod joint;
mod pose;
mod read;
mod read_error;
mod tree;
mod write;

pub use bone::Bone;
pub use error::{Inadmissible, RigError};
pub use geometry::{Capsule, Obb, Segment};
pub use joint::{Joint, Wheel, pose_of};
pub use pose::PlanarRig;
pub use read::{NamedRig, line_of, read, read_lenient};
pub use read_error::{ReadCause, ReadError};
pub use tree::Rig;
pub use write::write;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rigs.md")]
struct Manual;
