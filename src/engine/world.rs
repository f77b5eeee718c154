//! The owner of a native world.

use std::marker::PhantomData;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::image::Synced;
use super::table::{self, Table};
use super::threads::Crew;
use super::{sys, to_facade};
use crate::math::Dimension;
use crate::model::limits::{MAX_PAIRS, MAX_SESSIONS};
use crate::model::{Config, Error, Result};

macro_rules! keys {
    ($($(#[$meta:meta])* $name:ident;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        #[repr(transparent)]
        pub(crate) struct $name(pub(super) i32);
    )*};
}

keys! {
    /// A body of a world, and of the worlds restored from its images.
    BodyKey;
    /// The same for a shape.
    ShapeKey;
    /// The same for a joint.
    JointKey;
}

impl BodyKey {
    /// A small number that no other live body has, to index arrays with.
    pub(crate) fn slot(self) -> usize {
        self.0 as usize
    }
}

impl JointKey {
    /// A small number that no other live joint has.
    pub(crate) fn slot(self) -> u64 {
        self.0 as u64
    }
}

/// Which allowance of worlds one counts against.
#[derive(Clone, Copy)]
pub(crate) enum Pool {
    /// The caller's sessions.
    Sessions,
    /// The worlds that boxlock keeps for itself, such as a timeline's view of the past.
    Scratch,
}

/// Live worlds, by dimension and pool.
pub(super) type Census = [[usize; 2]; 2];

/// Must be held to create or destroy a native world: the engines' tables of them have no lock.
pub(super) fn lock_worlds() -> MutexGuard<'static, Census> {
    static WORLDS: Mutex<Census> = Mutex::new([[0; 2]; 2]);
    WORLDS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct World<D: Dimension> {
    pub(super) table: Table,
    raw: NonNull<sys::bl_world>,
    pub(super) synced: Mutex<Synced>,
    pool: Pool,
    /// The native world points at it.
    _crew: Arc<Crew>,
    dimension: PhantomData<D>,
}

// SAFETY: a world has no ties to a thread, and shares nothing that changes with another world.
unsafe impl<D: Dimension> Send for World<D> {}
// SAFETY: through `&self` only a save writes anything, and `synced` guards that.
unsafe impl<D: Dimension> Sync for World<D> {}

impl<D: Dimension> World<D> {
    pub(crate) fn new(config: &Config<D>, pool: Pool) -> Result<Self> {
        let table = table::select::<D>(config.simd)?;
        let full = Error::Limit { what: "sessions", limit: MAX_SESSIONS as u64 };
        let mut census = lock_worlds();
        let live = &mut census[D::N - 2][pool as usize];
        if *live == MAX_SESSIONS {
            return Err(full);
        }
        let crew = Arc::<Crew>::default();
        // SAFETY: the lock is held, the definition outlives the call, and the crew the world.
        let raw = unsafe { call!(table, world_create(&to_facade::world(config, crew.record()))) };
        let raw = NonNull::new(raw).ok_or(full)?;
        *live += 1;
        Ok(Self { table, raw, synced: Mutex::default(), pool, _crew: crew, dimension: PhantomData })
    }

    pub(super) fn as_ptr(&self) -> *const sys::bl_world {
        self.raw.as_ptr()
    }

    pub(super) fn as_mut_ptr(&mut self) -> *mut sys::bl_world {
        self.raw.as_ptr()
    }

    /// Refuses a step that would hold more pairs of shapes than memory can be trusted with.
    pub(crate) fn check_crowding(&self) -> Result<()> {
        // SAFETY: the world is alive.
        match unsafe { call!(self.table, world_crowded(self.as_ptr())) } as u32 {
            sys::BL_ROOMY => Ok(()),
            // The facade allows 64 looks for a pair, and looks at such a pair from both sides.
            sys::BL_MANY_FILTERED => Err(Error::Limit {
                what: "filtered-out pairs of shapes heaped in one place",
                limit: 32 * MAX_PAIRS as u64,
            }),
            _ => Err(Error::Limit { what: "pairs of overlapping shapes", limit: MAX_PAIRS as u64 }),
        }
    }

    /// How many groups of bodies are asleep. A group wakes as a whole.
    pub(crate) fn sleeping_groups(&self) -> i32 {
        // SAFETY: the world is alive.
        unsafe { call!(self.table, world_sleeping_groups(self.as_ptr())) }
    }

    /// Every body must be finite.
    pub(crate) fn step(&mut self, seconds: f32, sub_steps: u32) {
        // SAFETY: the world is alive and not shared.
        unsafe { call!(self.table, world_step(self.as_mut_ptr(), seconds, sub_steps as i32)) }
    }
}

impl<D: Dimension> Drop for World<D> {
    fn drop(&mut self) {
        let mut census = lock_worlds();
        // SAFETY: the lock is held, and the world is not used again.
        unsafe { call!(self.table, world_destroy(self.as_mut_ptr())) }
        census[D::N - 2][self.pool as usize] -= 1;
    }
}
