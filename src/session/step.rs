//! One tick.

use super::{Change, Session};
use crate::engine::{FloatMode, Group};
use crate::math::Dimension;
use crate::model::Result;

impl<D: Dimension> Session<D> {
    /// Advances the world by one tick, and replaces [`events`](Self::events) and
    /// [`moved`](Self::moved). Once the buffers have grown to the scene, it allocates nothing in
    /// Rust, except as a wheel rolls on to another body, and a few bytes for each task that several
    /// workers share.
    ///
    /// # Errors
    /// [`Unstable`](crate::Error::Unstable) if a body is not finite: the step that makes it so is
    /// completed, and later ones are refused. [`Limit`](crate::Error::Limit), without stepping, if
    /// more than [`MAX_PAIRS`](crate::limits::MAX_PAIRS) pairs of shapes overlap, or 32 times as
    /// many that are filtered out.
    pub fn step(&mut self) -> Result<()> {
        let _mode = FloatMode::enter();
        self.stable()?;
        self.world.check_crowding()?;

        self.start_targets();
        self.start_riders();
        self.await_bullets();
        self.apply_fields();
        self.start_vehicles();
        self.world.step(self.tick_seconds(), self.config.sub_steps);
        self.finish_vehicles();
        self.collect_events(true);

        let state = &mut self.state;
        state.tick += 1;
        state.events.publish();
        self.world.bodies(Group::Moved, &mut state.moved);
        state.events.sensors.settle(state.moved.len());
        state.checksum.update(self.world.hashes_mut(), &state.moved);
        state.checksum.awake_are_stale = false;
        self.finish_riders();
        self.roster.note_step(self.state.checksum.awake_are_stale);
        self.watchers.tell(Change::Stepped(self.state.tick, &self.state.moved));
        self.stable()
    }

    pub(super) fn tick_seconds(&self) -> f32 {
        1.0 / self.config.tick_rate
    }
}
