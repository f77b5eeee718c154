//! What kinematic bodies have been told to do in the coming step: reach a target, or walk.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Session;
use crate::engine::BodyKey;
use crate::math::{Dimension, Pose, Vector};
use crate::model::check::{Locate, require};
use crate::model::{Command, Result, Subject};

/// The parts of a pose that have been given.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
struct Target<D: Dimension> {
    position: Option<D::Vector>,
    rotation: Option<D::Rotation>,
    /// It has had its step. The body keeps that velocity until the next, so that it can be read.
    reached: bool,
}

/// Portable snapshots hold this as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(super) struct Kinematics<D: Dimension> {
    targets: BTreeMap<u64, Target<D>>,
    /// Where each character was before it first walked in this tick.
    walked_from: BTreeMap<u64, D::Vector>,
}

impl<D: Dimension> Kinematics<D> {
    /// A part that is left out stays as it was given earlier in this tick.
    pub(super) fn set_target(
        &mut self,
        entity: u64,
        position: Option<D::Vector>,
        rotation: Option<D::Rotation>,
    ) {
        let target = self.targets.entry(entity).or_default();
        let earlier = if target.reached { Target::default() } else { *target };
        let (position, rotation) = (position.or(earlier.position), rotation.or(earlier.rotation));
        *target = Target { position, rotation, reached: false };
    }

    /// Tells whether the body had a target, and so a velocity that was not its own.
    pub(super) fn drop_target(&mut self, entity: u64) -> bool {
        self.targets.remove(&entity).is_some()
    }

    pub(super) fn note_walk(&mut self, entity: u64, from: D::Vector) {
        self.walked_from.entry(entity).or_insert(from);
    }

    pub(super) fn drop_walk(&mut self, entity: u64) {
        self.walked_from.remove(&entity);
    }

    /// For a body that is gone, or of another kind.
    pub(super) fn forget(&mut self, entity: u64) {
        self.drop_target(entity);
        self.drop_walk(entity);
    }
}

impl<D: Dimension> Session<D> {
    /// A body's pose, with the parts that are given in place of its own.
    pub(super) fn pose_with(
        &self,
        key: BodyKey,
        position: Option<D::Vector>,
        rotation: Option<D::Rotation>,
    ) -> Pose<D> {
        let now = self.world.body(key).get::<D>();
        Pose {
            position: position.unwrap_or(now.position),
            rotation: rotation.unwrap_or(now.rotation),
        }
    }

    /// Takes what a file says, if it could be so.
    pub(super) fn adopt_kinematics(&mut self, kinematics: Kinematics<D>) -> Result<()> {
        for (&entity, &Target { position, rotation, .. }) in &kinematics.targets {
            self.admit(&Command::SetTarget { entity, position, rotation })?;
        }
        for (&entity, from) in &kinematics.walked_from {
            self.require_kinematic(entity)?;
            // As far as the solver's part lets a body be.
            let is_near = from.to_xyz().iter().all(|coordinate| coordinate.abs() <= 1e15);
            require(is_near, "its last position", "is too far away").of(Subject::Entity(entity))?;
        }
        self.state.kinematics = kinematics;
        Ok(())
    }

    /// Gives a body the velocity that takes it to its target from wherever it now is.
    pub(super) fn aim(&mut self, entity: u64, key: BodyKey) {
        let target = self.state.kinematics.targets.get(&entity);
        if let Some(&Target { position, rotation, reached: false }) = target {
            let pose = self.pose_with(key, position, rotation);
            self.world.set_target(key, pose, self.tick_seconds());
        }
    }

    /// Stops the bodies that have had their step. The next must follow at once.
    pub(super) fn start_targets(&mut self) {
        let (world, bodies) = (&mut self.world, &self.state.bodies);
        self.state.kinematics.targets.retain(|&entity, target| {
            let reached = std::mem::replace(&mut target.reached, true);
            if reached && let Ok(body) = bodies.get(entity) {
                world.stop(body.key);
                world.configure_body(body.key, &body.settings, body.settings.can_sleep);
            }
            !reached
        });
    }

    /// Lets bullets catch up with the characters that have walked. The step must follow at once.
    pub(super) fn await_bullets(&mut self) {
        while let Some((entity, from)) = self.state.kinematics.walked_from.pop_first() {
            if let Ok(body) = self.state.bodies.get(entity) {
                self.world.await_bullets(body.key, from);
            }
        }
    }
}
