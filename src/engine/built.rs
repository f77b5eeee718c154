//! Geometry that the engine has built, and that worlds and their images point at.

use std::collections::HashMap;
use std::ptr::NonNull;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use super::sys;
use super::table::{self, Table};
use crate::math::Dimension;

/// A hull, mesh, height field or compound in the engine's own form. The baseline build makes it,
/// and every build reads it.
pub(super) struct Built {
    table: Table,
    raw: NonNull<sys::bl_built>,
}

// SAFETY: it is plain memory that it alone owns.
unsafe impl Send for Built {}
// SAFETY: it never changes.
unsafe impl Sync for Built {}

impl Built {
    /// `items`, `indices` and the recipe's materials must be what its kind calls for.
    pub(super) fn new<D: Dimension>(
        recipe: sys::bl_recipe,
        items: &[impl Copy],
        indices: &[u32],
    ) -> Option<Self> {
        let table = table::baseline::<D>()?;
        let recipe = sys::bl_recipe {
            items: items.as_ptr().cast(),
            item_count: items.len() as i32,
            indices: indices.as_ptr(),
            index_count: indices.len() as i32,
            ..recipe
        };
        // SAFETY: the arrays outlive the call, which copies them, and their indices are checked.
        NonNull::new(unsafe { call!(table, built_create(&recipe)) }).map(|raw| Self { table, raw })
    }

    pub(super) fn geometry(&self) -> sys::bl_geometry {
        sys::bl_geometry { built: self.raw.as_ptr(), kind: sys::BL_BUILT, ..Default::default() }
    }
}

impl Drop for Built {
    fn drop(&mut self) {
        // SAFETY: whatever borrowed it has gone, by this module's contract.
        unsafe { call!(self.table, built_destroy(self.raw.as_ptr())) }
    }
}

/// A convex form. A level has the same few over and over, so equal ones are one in memory.
#[derive(Clone)]
pub(crate) struct Hull(Arc<Built>);

/// The hulls that are alive, by the bits of their recipes, among some that no longer are.
#[derive(Default)]
struct Known {
    hulls: HashMap<Box<[u32]>, Weak<Built>>,
    alive_at_last_sweep: usize,
}

impl Hull {
    /// `None` if the engine cannot build it.
    pub(super) fn new<D: Dimension>(recipe: sys::bl_recipe, points: &[[f32; 3]]) -> Option<Self> {
        static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);

        let sys::bl_pose { position, rotation } = &recipe.pose;
        let floats = [&recipe.size, position, &rotation[..], points.as_flattened()];
        let floats = floats.into_iter().flatten().map(|float| float.to_bits());
        let numbers = [D::N as u32, recipe.kind, recipe.columns as u32];
        let key: Box<[u32]> = numbers.into_iter().chain(floats).collect();
        if let Some(same) = known().hulls.get(&key).and_then(Weak::upgrade) {
            return Some(Self(same));
        }

        let built = Arc::new(Built::new::<D>(recipe, points, &[])?);
        let known = &mut *known();
        if known.hulls.len() > 2 * known.alive_at_last_sweep + 256 {
            known.hulls.retain(|_, hull| hull.strong_count() > 0);
            known.hulls.shrink_to(4 * known.hulls.len());
            known.alive_at_last_sweep = known.hulls.len();
        }
        known.hulls.insert(key, Arc::downgrade(&built));
        Some(Self(built))
    }

    pub(super) fn geometry(&self) -> sys::bl_geometry {
        self.0.geometry()
    }
}
