//! What a renderer needs: geometry to draw, and poses to draw it at. None of it changes a session.
//!
//! | to | use |
//! |---|---|
//! | see what collides, with bounds, joints and contacts | [`Session::draw`](crate::Session::draw) |
//! | make a model of a form, once | [`Figure`] |
//! | move models smoothly, through rollbacks too | [`Smoother`] |
//!
//! `docs/drawing.md` is the guide.

mod drawing;
mod figure;
mod rounded;
mod scene;
mod smoother;
mod trail;
mod wheels;

pub use drawing::{Drawing, Line, Options, Style, Triangle};
pub use figure::Figure;
pub use smoother::Smoother;

/// The most lines and triangles together that a [`Drawing`] or a [`Figure`] may have.
pub const MAX_PRIMITIVES: usize = 4_000_000;

fn check_size(lines: usize, triangles: usize) -> crate::Result<()> {
    crate::Error::check_count("lines and triangles to draw", lines + triangles, MAX_PRIMITIVES)
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/drawing.md")]
struct Manual;
