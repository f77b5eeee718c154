//! Where a rigid body meets a plane, and how each such point moves with the body.
//!
//! This is `f64` geometry for controllers and gradients, with no engine behind it. A corner rides
//! the body, the bottom of a ball hangs below its centre, and the bottom of a wheel slides round
//! its rim: [`GroundSupport`] says which, and a [`GroundContact`] follows the point to another pose
//! and gives its derivative.
//!
//! ```
//! use boxlock::ground::{Ground, GroundSupport, Solid};
//! use boxlock::math::{DFrame3, DMat3, DVec3};
//!
//! let ground = Ground::new(DVec3::Y, 0.0)?;
//! let pose = DFrame3::new([0.0, 0.25, 0.0], DMat3::IDENTITY);
//! let contacts = ground.contacts(&pose, &[Solid::Sphere { radius: 0.5 }.into()])?;
//! assert_eq!(contacts[0].depth, 0.25);
//! assert_eq!(contacts[0].support, GroundSupport::WorldOffset([0.0, -0.5, 0.0].into()));
//! # Ok::<(), boxlock::ground::GroundError>(())
//! ```

mod contact;
mod error;
mod plane;
mod solid;
mod support;

pub use contact::{GroundContact, SupportJacobian};
pub use error::GroundError;
pub use plane::Ground;
pub use solid::{Collider, Solid};
pub use support::GroundSupport;
