//! The only caller of the C facade.
//!
//! It takes the model's types and gives them back, so no native id or record leaves it except as
//! an opaque key. It does not check values or keys. Its callers promise that every value has
//! passed the model's checks, that every key names something alive in that world, and that shared
//! geometry outlives the worlds and images that use it.

#![allow(unsafe_code)]

/// Calls a function of a facade's table, which C has filled to the last entry.
macro_rules! call {
    ($table:expr, $function:ident($($argument:expr),* $(,)?)) => {
        $table.$function.expect("the facade's table is complete")($($argument),*)
    };
}

mod buffer;
mod built;
mod bytes;
mod convex;
mod edit;
mod float_mode;
mod geometry;
mod identity;
mod image;
mod layout;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod libc;
mod pieces;
mod portable;
#[cfg(feature = "parity")]
pub(crate) mod probe;
mod query;
mod read;
mod to_facade;
#[rustfmt::skip]
#[allow(non_camel_case_types, unreachable_pub, dead_code, clippy::undocumented_unsafe_blocks)]
mod sys;
mod table;
mod threads;
mod walker;
mod wheels;
mod world;

pub(crate) use built::Hull;
pub(crate) use convex::Convex;
pub(crate) use edit::Push;
pub(crate) use float_mode::FloatMode;
pub(crate) use geometry::Prepared;
pub use identity::{EngineIdentity, Identity, identity};
pub(crate) use image::{Image, Ledger};
pub(crate) use pieces::Piece;
pub(crate) use portable::Order;
pub(crate) use query::{Plane, pair_cast, pair_distance};
pub(crate) use read::{Centers, Group, RawState, Report, Reports};
pub(crate) use threads::share;
pub(crate) use walker::{Touch, Walker};
pub(crate) use wheels::Ground;
pub(crate) use world::{BodyKey, JointKey, Pool, ShapeKey, World};
