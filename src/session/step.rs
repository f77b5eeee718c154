//! One tick.

use super::Session;
use crate::engine::{FloatMode, Group, Push};
use crate::math::Dimension;
use crate::model::{BodyKind, Result};

impl<D: Dimension> Session<D> {
    /// Advances the world by one tick, and replaces [`events`](Self::events) and
    /// [`moved`](Self::moved). Once the buffers have grown to the scene, it allocates nothing in
    /// Rust.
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

        self.start_kinematics();
        self.apply_fields();
        self.world.step(self.tick_seconds(), self.config.sub_steps);
        self.collect_events(true);

        let state = &mut self.state;
        state.tick += 1;
        state.events.publish();
        self.world.bodies(Group::Moved, &mut state.moved);
        state.checksum.update(&state.moved);
        state.checksum.awake_are_stale = false;
        self.stable()
    }

    pub(super) fn tick_seconds(&self) -> f32 {
        1.0 / self.config.tick_rate
    }

    fn apply_fields(&mut self) {
        if self.state.fields.is_empty() {
            return;
        }
        for body in self.state.bodies.records.values() {
            let settings = &body.settings;
            if !(settings.fields && settings.enabled && settings.kind == BodyKind::Dynamic) {
                continue;
            }
            let (mass, center) = self.world.mass(body.key);
            let pulls = self.state.fields.values().filter_map(|field| field.acceleration(center));
            if let Some(acceleration) = pulls.reduce(|sum, pull| sum + pull) {
                // Falling asleep would cost a body the speed that a weak field has given it.
                self.world.rouse(body.key);
                self.world.push(body.key, Push::Force(acceleration * mass.mass, None));
            }
        }
    }
}
