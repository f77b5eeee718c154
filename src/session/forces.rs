//! Forces on many bodies at once, at a cost that suits every body on every tick.

use super::Session;
use super::roster::Finder;
use crate::engine::{FloatMode, Push};
use crate::math::Dimension;
use crate::model::check::{Locate, force};
use crate::model::{BodyKind, Result, Subject};

impl<D: Dimension> Session<D> {
    /// Does as [`apply_force`](Self::apply_force) does for each entity and force in turn, but
    /// faster, above all if they are sorted by entity. If one is refused, none acts, and that needs
    /// no snapshot.
    pub fn apply_forces(&mut self, forces: &[(u64, D::Vector)]) -> Result<()> {
        let _mode = FloatMode::enter();
        self.check_forces(forces)?;
        let mut finder = Finder::new(self, forces.len());
        self.carry_out(|this| {
            forces.iter().try_for_each(|&(entity, force)| {
                let (key, push) = (finder.key(this, entity)?, Push::Force(force, None));
                let state = this.world.body(key).get::<D>();
                if state.kind != BodyKind::Dynamic {
                    return this.push(entity, push);
                }
                // It needs no new hash, since until the step a force changes only who is awake.
                if !state.awake {
                    this.world.set_awake(key, true);
                }
                this.wake_riders(entity);
                this.world.push(key, push);
                Ok(())
            })
        })
    }

    /// Gives the error that [`apply_forces`](Self::apply_forces) would give now, and changes
    /// nothing.
    pub fn check_forces(&self, forces: &[(u64, D::Vector)]) -> Result<()> {
        let _mode = FloatMode::enter();
        self.stable()?;
        let mut finder = Finder::new(self, forces.len());
        forces.iter().try_for_each(|&(entity, push)| {
            force("force", push).of(Subject::Entity(entity))?;
            finder.key(self, entity).map(drop)
        })
    }
}
