//! Vectors and rotations as the rows of flat arrays, to which the Python side gives their shapes.

use boxlock::{D2, D3, Dimension, Rot2, Rot3, Vec2, Vec3};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::failure::{Failure, Outcome};

pub trait Row: Copy + Send + Sync {
    const WIDTH: usize;

    /// There must be [`WIDTH`](Self::WIDTH) floats.
    fn read(floats: &[f32]) -> Self;

    fn write(self, to: &mut Vec<f32>);
}

/// A dimension whose values are rows.
pub trait Space: Dimension<Vector: Row, Rotation: Row, Angular: Row> {}

impl Space for D2 {}
impl Space for D3 {}

impl Row for f32 {
    const WIDTH: usize = 1;

    fn read(floats: &[f32]) -> Self {
        floats[0]
    }

    fn write(self, to: &mut Vec<f32>) {
        to.push(self);
    }
}

macro_rules! rows {
    ($($name:ident { $($field:ident: $index:literal),* })*) => {$(
        impl Row for $name {
            const WIDTH: usize = [$($index),*].len();

            fn read(floats: &[f32]) -> Self {
                Self { $($field: floats[$index]),* }
            }

            fn write(self, to: &mut Vec<f32>) {
                to.extend([$(self.$field),*]);
            }
        }
    )*};
}

rows! {
    Vec2 { x: 0, y: 1 }
    Vec3 { x: 0, y: 1, z: 2 }
    Rot2 { cos: 0, sin: 1 }
    Rot3 { x: 0, y: 1, z: 2, w: 3 }
}

pub type Floats<'py> = PyReadonlyArray1<'py, f32>;

/// Copies an array, since another thread may write to it once the interpreter lock is released.
pub fn rows<R: Row>(floats: &Floats<'_>, count: usize) -> Outcome<Vec<R>> {
    let floats = floats.as_slice().map_err(PyErr::from)?;
    if count.checked_mul(R::WIDTH) != Some(floats.len()) {
        return Err(Failure::new("invalid", format!("the array must have {count} rows")));
    }
    Ok(floats.chunks_exact(R::WIDTH).map(R::read).collect())
}

/// One part of each item of each world.
pub fn column<T, R: Row>(worlds: &[Vec<T>], part: impl Fn(&T) -> R) -> Vec<f32> {
    let mut floats = Vec::with_capacity(R::WIDTH * worlds.iter().map(Vec::len).sum::<usize>());
    worlds.iter().flatten().for_each(|item| part(item).write(&mut floats));
    floats
}
