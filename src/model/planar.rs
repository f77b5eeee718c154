//! A flat game on the 3D engine: its plane is x–z, and its bodies turn about y.
//!
//! ```
//! use boxlock::{Config, Field, Session3, Shape, planar};
//!
//! let mut world = Session3::new(planar::config())?;
//! world.spawn(1, planar::body([0.0, 0.0], [1.0, 0.0]).shape(Shape::ball(0.5)))?;
//! world.set_field(1, Field::new(planar::lift([0.0, 10.0]), 10.0, 20.0))?;
//! world.step()?;
//! assert!(planar::flatten(world.body(1)?.position).y > 0.0);
//! # Ok::<(), boxlock::Error>(())
//! ```

use super::{Body, Config, Locks};
use crate::math::{D3, Rot3, Vec2, Vec3};

/// The default settings, without gravity.
pub fn config() -> Config<D3> {
    Config::default().gravity(Vec3::ZERO)
}

/// A dynamic body at a point of the plane, facing along a heading and locked into the plane.
pub fn body(position: impl Into<Vec2>, heading: impl Into<Vec2>) -> Body<D3> {
    Body::dynamic().at(lift(position)).rotation(Rot3::from_heading(heading)).locks(Locks::PLANAR)
}

/// The planar point or direction `(x, y)` in space: `(x, 0, y)`.
pub fn lift(planar: impl Into<Vec2>) -> Vec3 {
    let Vec2 { x, y } = planar.into();
    Vec3::new(x, 0.0, y)
}

/// The inverse of [`lift`].
pub fn flatten(spatial: Vec3) -> Vec2 {
    Vec2::new(spatial.x, spatial.z)
}

/// The unit direction that a rotation faces: the inverse of [`Rot3::from_heading`].
pub fn heading(rotation: Rot3) -> Vec2 {
    flatten(rotation.rotate(Vec3::new(0.0, 0.0, 1.0)))
}
