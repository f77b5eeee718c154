//! Saving and restoring all of a session.

use std::fmt;
use std::sync::Arc;

use super::{Session, State};
use crate::engine::{Image, Pool, RawState};
use crate::math::Dimension;
use crate::model::{Config, Error, Result, Subject};

/// All of a session at one moment, pending forces and end events included.
///
/// It restores any number of times, into any session of the same settings in this process. It is
/// not a file format: to keep or send a run, record a replay. Cloning one copies nothing.
#[derive(Clone)]
pub struct Snapshot<D: Dimension>(Arc<Saved<D>>);

struct Saved<D: Dimension> {
    image: Image,
    /// Keeps alive the shared geometry that the image points at.
    state: State<D>,
    config: Config<D>,
}

impl<D: Dimension> Snapshot<D> {
    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.0.state.tick
    }

    /// Whether the world was small enough to be saved.
    pub(crate) fn whole(&self) -> Result<()> {
        self.0.image.whole()
    }

    /// About how many bytes it holds, leaving out the definitions and geometry that it shares.
    pub fn size(&self) -> usize {
        let Saved { image, state, .. } = &*self.0;
        let moved = state.moved.capacity() * size_of::<RawState>();
        size_of::<Saved<D>>() + image.size() + moved + state.checksum.size() + state.events.size()
    }
}

impl<D: Dimension> fmt::Debug for Snapshot<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

impl<D: Dimension> State<D> {
    /// Names every field, so that a new one cannot be forgotten, and reuses each buffer.
    fn copy_from(&mut self, other: &Self) {
        let Self {
            tick,
            gravity,
            bodies,
            joints,
            fields,
            kinematics,
            characters,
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
        checksum.copy_from(&other.checksum);
        events.copy_from(&other.events);
        moved.clone_from(&other.moved);
    }
}

impl<D: Dimension> Session<D> {
    /// Saves this very moment.
    pub fn snapshot(&self) -> Snapshot<D> {
        let mut state = State::default();
        state.copy_from(&self.state);
        Snapshot(Arc::new(Saved { image: self.world.save(), state, config: self.config }))
    }

    /// Saves this very moment over an old snapshot, reusing its memory unless a clone shares it.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot<D>) {
        let Some(saved) = Arc::get_mut(&mut snapshot.0) else {
            return *snapshot = self.snapshot();
        };
        self.world.save_into(&mut saved.image);
        saved.state.copy_from(&self.state);
        saved.config = self.config;
    }

    /// Returns to a saved moment. From then on nothing can tell this session from one that never
    /// left it: not poses, sleep, events, queries or digests.
    ///
    /// # Errors
    /// If the snapshot is of a session with other settings. Workers, engine build, history and
    /// gravity do not count. Or if that session was past
    /// [`MAX_SNAPSHOT_BYTES`](crate::limits::MAX_SNAPSHOT_BYTES). This one is then unchanged.
    pub fn restore(&mut self, snapshot: &Snapshot<D>) -> Result<()> {
        let Saved { image, state, config } = &*snapshot.0;
        if let Some(setting) = self.config.first_difference(config) {
            let reason = "is not that of the session that it is restored into";
            return Err(Error::invalid(Subject::Named("snapshot"), setting, reason));
        }
        // The world first: it may still point at geometry that only the old state keeps alive.
        self.world.load(image)?;
        self.state.copy_from(state);
        Ok(())
    }

    /// A second session, the same as this one is now and independent of it.
    ///
    /// # Errors
    /// If [`MAX_SESSIONS`](crate::limits::MAX_SESSIONS) are alive, or it is too large for a snapshot.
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
