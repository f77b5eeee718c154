//! Makes equal large geometry, read twice, one piece of memory and one search tree.

use std::any::Any;
use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Weak};

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::math::Dimension;
use crate::model::{Command, Compound, Geometry, Shared};

/// The geometry still in use, by a hash of its spelling, in which −0 and 0 differ.
#[derive(Default)]
pub(super) struct Pool {
    known: HashMap<u64, Weak<dyn Any + Send + Sync>>,
    /// The count at which what is no longer used is next swept out.
    sweep_at: usize,
}

struct Hashing<'a>(&'a mut Xxh3);

impl Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Pool {
    pub(super) fn share<D: Dimension>(&mut self, command: &mut Command<D>) {
        let shapes = match command {
            Command::Spawn { body, .. } => &mut body.shapes[..],
            Command::AddShape { shape, .. } | Command::ReplaceShape { shape, .. } => {
                std::slice::from_mut(shape)
            }
            _ => return,
        };
        shapes.iter_mut().for_each(|shape| self.geometry(&mut shape.geometry));
    }

    fn geometry<D: Dimension>(&mut self, geometry: &mut Geometry<D>) {
        match geometry {
            Geometry::Mesh(mesh) => self.data(&mut mesh.0),
            Geometry::HeightField(field) => self.data(&mut field.0),
            Geometry::Compound(compound) => {
                let mut children = compound.children().to_vec();
                children.iter_mut().for_each(|child| self.geometry(child));
                *compound = Compound::new(children);
                self.data(&mut compound.0);
            }
            _ => {}
        }
    }

    fn data<T: Serialize + PartialEq + Send + Sync + 'static>(&mut self, new: &mut Arc<Shared<T>>) {
        if self.known.len() >= self.sweep_at {
            self.known.retain(|_, old| old.strong_count() > 0);
            self.sweep_at = 2 * self.known.len() + 8;
        }
        let mut hasher = Xxh3::new();
        if serde_json::to_writer(BufWriter::new(Hashing(&mut hasher)), &new.data).is_err() {
            return;
        }
        let hash = hasher.digest();
        let old = self.known.get(&hash).and_then(|old| old.upgrade()?.downcast::<Shared<T>>().ok());
        match old {
            Some(old) if old.data == new.data => *new = old,
            _ => drop(self.known.insert(hash, Arc::downgrade(new) as _)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::D3;
    use crate::model::{Mesh, Shape};

    fn pooled(pool: &mut Pool, x: f32) -> Mesh {
        let mesh = Mesh::new([[x, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]], [[0, 1, 2]]);
        let shape = Shape::<D3>::new(Compound::new([mesh.into()]));
        let mut command = Command::AddShape { entity: 1, shape };
        pool.share(&mut command);
        let Command::AddShape { shape, .. } = command else { unreachable!() };
        let Geometry::Compound(compound) = shape.geometry else { unreachable!() };
        let Geometry::Mesh(mesh) = &compound.children()[0] else { unreachable!() };
        mesh.clone()
    }

    #[test]
    fn only_geometry_with_the_same_bits_is_shared_and_none_is_kept_alive() {
        let mut pool = Pool::default();
        let first = pooled(&mut pool, 0.0);
        assert!(Arc::ptr_eq(&first.0, &pooled(&mut pool, 0.0).0));
        assert!(!Arc::ptr_eq(&first.0, &pooled(&mut pool, -0.0).0));
        (1..100).for_each(|x| drop(pooled(&mut pool, x as f32)));
        assert_eq!(Arc::strong_count(&first.0), 1);
        assert!(pool.known.len() < 20);
    }
}
