//! Saving and restoring all of a session.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{Parts, Session, State};
use crate::engine::{self, Image, Pool, RawState};
use crate::math::Dimension;
use crate::model::{Config, Error, Result, Subject};

/// All of a session at one moment, pending forces and end events included.
///
/// It restores any number of times, into any session of the same settings. Taking and restoring one
/// cost what is awake and what has changed, since snapshots share all the rest, and cloning one
/// copies nothing. To keep or send one, see the [`portable`](crate::portable) module.
#[derive(Clone)]
pub struct Snapshot<D: Dimension>(Arc<Saved<D>>);

#[derive(Default)]
struct Saved<D: Dimension> {
    image: Image,
    /// Keeps alive the geometry that the image points at.
    state: State<D>,
    config: Config<D>,
    /// Its bytes, once files have been written or read against it, or if it came from one.
    as_base: OnceLock<Parts>,
}

impl<D: Dimension> Snapshot<D> {
    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.0.state.tick
    }

    /// The settings of the session that it was taken of, which any that restores it must share.
    pub fn config(&self) -> &Config<D> {
        &self.0.config
    }

    /// About how many bytes it took to make. That leaves out definitions, geometry, and all that it
    /// shares with the snapshot that its session took or restored before it.
    pub fn size(&self) -> usize {
        self.own_size() + self.0.image.added_size()
    }

    /// Of what no other snapshot can share.
    pub(crate) fn own_size(&self) -> usize {
        let Saved { image, state, .. } = &*self.0;
        let moved = state.moved.capacity() * size_of::<RawState>();
        size_of::<Saved<D>>() + image.own_size() + moved + state.events.size()
    }

    /// The world must be rebuilt to be read field by field.
    pub(crate) fn to_parts(&self) -> Result<Parts> {
        let mut session = Session::in_pool(self.0.config.workers(1), Pool::Scratch)?;
        session.restore(self)?;
        session.to_parts()
    }

    pub(crate) fn parts_as_base(&self) -> Result<&Parts> {
        if let Some(parts) = self.0.as_base.get() {
            return Ok(parts);
        }
        self.to_parts().map(|parts| self.0.as_base.get_or_init(|| parts))
    }

    pub(crate) fn keep_as_base(&self, parts: Parts) {
        self.0.as_base.get_or_init(|| parts);
    }
}

impl<D: Dimension> fmt::Debug for Snapshot<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

/// The size of some snapshots, in which what they share counts once. Definitions and geometry are
/// left out.
#[derive(Default)]
pub(crate) struct Ledger {
    pages: engine::Ledger,
    own: usize,
}

impl Ledger {
    pub(crate) fn bytes(&self) -> usize {
        self.own + self.pages.bytes()
    }

    /// Of what they can share.
    pub(crate) fn shared_bytes(&self) -> usize {
        self.pages.bytes()
    }

    /// The snapshot must live, and not be saved over, until it is removed.
    pub(crate) fn add<D: Dimension>(&mut self, snapshot: &Snapshot<D>) {
        self.own += snapshot.own_size();
        self.pages.add(&snapshot.0.image);
    }

    pub(crate) fn remove<D: Dimension>(&mut self, snapshot: &Snapshot<D>) {
        self.own -= snapshot.own_size();
        self.pages.remove(&snapshot.0.image);
    }
}

/// Copies into a buffer, which gives up the room that a crowd needed once that has gone. It keeps
/// enough for the bursts of events that the `moving` bodies can cause.
pub(super) fn refill<T: Copy>(buffer: &mut Vec<T>, items: &[T], moving: usize) {
    buffer.clear();
    buffer.shrink_to(4 * items.len() + 8 * moving + 64);
    buffer.extend_from_slice(items);
}

impl<D: Dimension> State<D> {
    /// Names every field, so that a new one cannot be forgotten, and reuses each buffer. A portable
    /// snapshot must have a new one too: see `parts`.
    fn copy_from(&mut self, other: &Self) {
        let Self {
            tick,
            gravity,
            bodies,
            joints,
            fields,
            kinematics,
            characters,
            vehicles,
            checksum,
            events,
            moved,
        } = self;
        (*tick, *gravity) = (other.tick, other.gravity);
        bodies.clone_from(&other.bodies);
        joints.clone_from(&other.joints);
        fields.clone_from(&other.fields);
        kinematics.clone_from(&other.kinematics);
        characters.clone_from(&other.characters);
        vehicles.clone_from(&other.vehicles);
        checksum.clone_from(&other.checksum);
        events.copy_from(&other.events, other.moved.len());
        refill(moved, &other.moved, 0);
    }
}

impl<D: Dimension> Session<D> {
    /// Saves this very moment.
    pub fn snapshot(&self) -> Snapshot<D> {
        let mut snapshot = Snapshot(Arc::default());
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Saves this very moment over an old snapshot, reusing its memory unless a clone shares it.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot<D>) {
        let Some(saved) = Arc::get_mut(&mut snapshot.0) else {
            return *snapshot = self.snapshot();
        };
        self.world.save_into(&mut saved.image);
        saved.state.copy_from(&self.state);
        (saved.config, saved.as_base) = (self.config, OnceLock::new());
    }

    /// Returns to a saved moment. From then on nothing can tell this session from one that never
    /// left it: not poses, sleep, events, queries or digests.
    ///
    /// # Errors
    /// If the snapshot is of a session with other settings. Workers, engine build, history and
    /// gravity do not count. This session is then unchanged.
    pub fn restore(&mut self, snapshot: &Snapshot<D>) -> Result<()> {
        let Saved { image, state, config, .. } = &*snapshot.0;
        if let Some(setting) = self.config.first_difference(config) {
            let reason = "is not that of the session that it is restored into";
            return Err(Error::invalid(Subject::Named("snapshot"), setting, reason));
        }
        // The world first: it may still point at geometry that only the old state keeps alive.
        self.world.load(image);
        self.tell_of_restore(state.tick, &state.bodies);
        self.roster.note_restore(&self.state.bodies, &state.bodies);
        self.state.copy_from(state);
        Ok(())
    }

    /// A second session, the same as this one is now and independent of it.
    ///
    /// # Errors
    /// If [`MAX_SESSIONS`](crate::limits::MAX_SESSIONS) are alive.
    pub fn fork(&self) -> Result<Self> {
        self.fork_into(self.config, Pool::Sessions)
    }

    /// A fork without worker threads that does not count as one of the caller's sessions.
    pub(crate) fn scratch(&self) -> Result<Self> {
        self.fork_into(self.config.workers(1), Pool::Scratch)
    }

    fn fork_into(&self, config: Config<D>, pool: Pool) -> Result<Self> {
        let mut fork = Self::in_pool(config, pool)?;
        fork.restore(&self.snapshot())?;
        Ok(fork)
    }
}
