#![cfg_attr(all(feature = "2d", feature = "ggrs"), doc = include_str!("../README.md"))]
#![cfg_attr(
    not(all(feature = "2d", feature = "ggrs")),
    doc = "Deterministic physics with exact rollback for Bevy. Import all of `d2` or of `d3`."
)]
#![cfg_attr(not(any(feature = "2d", feature = "3d")), allow(unused))]

mod common;
#[cfg(feature = "2d")]
pub mod d2;
#[cfg(feature = "3d")]
pub mod d3;
mod vehicle;

pub use boxlock;

#[cfg(doctest)]
#[cfg(all(feature = "2d", feature = "3d", feature = "ggrs", feature = "mesh"))]
#[doc = include_str!("../GUIDE.md")]
struct Guide;
