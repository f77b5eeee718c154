//! Decides whether a command may act, without touching anything.

use super::Session;
use crate::engine::Prepared;
use crate::math::Dimension;
use crate::model::check::{Locate, require};
use crate::model::limits::{MAX_BODIES, MAX_BODY_SHAPES, MAX_FIELDS, MAX_JOINTS, MAX_SHAPES};
use crate::model::{Body, BodyKind, Command, Error, Joint, JointChange, Result, Shape, Subject};

impl<D: Dimension> Session<D> {
    /// Checks a command whole, and builds the geometry of the shapes that it creates. After this,
    /// acting on it cannot fail.
    pub(super) fn admit(&self, command: &Command<D>) -> Result<Vec<Prepared>> {
        // A removal is the one command that cannot spread a NaN, and is a way out of one.
        if !matches!(command, Command::Remove { .. }) {
            self.stable()?;
        }
        command.check()?;

        let (bodies, joints, fields) = (&self.state.bodies, &self.state.joints, &self.state.fields);
        match *command {
            Command::Spawn { entity, ref body } => return self.admit_spawn(entity, body),
            Command::AddShape { entity, ref shape } => {
                let body = bodies.get(entity)?;
                Error::check_count("shapes on a body", body.shapes.len() + 1, MAX_BODY_SHAPES)?;
                let indices = body.next_shape_index as usize;
                Error::check_count("shapes ever added to a body", indices, u32::MAX as usize - 1)?;
                return self.admit_shape(entity, shape, 0);
            }
            Command::ReplaceShape { entity, shape_index, ref shape } => {
                return self.admit_shape(
                    entity,
                    shape,
                    bodies.shape(entity, shape_index)?.keys.len(),
                );
            }
            Command::RemoveShape { entity, shape_index } => {
                _ = bodies.shape(entity, shape_index)?
            }
            Command::ConfigureShape { entity, shape_index, change } => {
                change
                    .check_on(&bodies.shape(entity, shape_index)?.shape)
                    .of(Subject::Entity(entity))?;
            }
            Command::Configure { entity, change } => {
                let body = bodies.get(entity)?;
                if let Some(kind) = change.kind {
                    let fits = |(index, shape): (u32, &Shape<D>)| {
                        shape.check_on(kind).at("shapes", index as usize)
                    };
                    body.shapes().try_for_each(fits).of(Subject::Entity(entity))?;
                }
            }
            Command::SetTarget { entity, .. } => self.require_kinematic(entity)?,
            Command::MoveCharacter { entity, ref motion } => self.admit_walk(entity, motion)?,
            Command::Remove { entity }
            | Command::Teleport { entity, .. }
            | Command::SetVelocity { entity, .. }
            | Command::SetMass { entity, .. }
            | Command::ResetMass { entity }
            | Command::ApplyForce { entity, .. }
            | Command::ApplyImpulse { entity, .. }
            | Command::ApplyTorque { entity, .. }
            | Command::ApplyAngularImpulse { entity, .. }
            | Command::SetVehicle { entity, .. }
            | Command::ApplyWind { entity, .. } => _ = bodies.get(entity)?,
            Command::CreateJoint { joint, ref definition } => {
                if joints.get(joint).is_ok() {
                    return Err(Error::DuplicateJoint(joint));
                }
                bodies.get(definition.entity_a)?;
                bodies.get(definition.entity_b)?;
                Error::check_count("joints", joints.iter().len() + 1, MAX_JOINTS)?;
            }
            Command::ConfigureJoint { joint, ref change } => {
                _ = self.changed_joint(joint, change)?
            }
            Command::RemoveJoint { joint } => _ = joints.get(joint)?,
            Command::SetField { field, .. } => {
                let count = fields.len() + usize::from(fields.get(field).is_none());
                Error::check_count("fields", count, MAX_FIELDS)?;
            }
            Command::RemoveField { field } => {
                _ = fields.get(field).ok_or(Error::UnknownField(field))?
            }
            Command::RemoveVehicle { entity } | Command::Drive { entity, .. } => {
                _ = self.vehicle(entity)?
            }
            Command::SetGravity { .. } | Command::Explode(_) => {}
        }
        Ok(Vec::new())
    }

    fn admit_spawn(&self, entity: u64, body: &Body<D>) -> Result<Vec<Prepared>> {
        if self.contains(entity) {
            return Err(Error::DuplicateEntity(entity));
        }
        Error::check_count("bodies", self.body_count() + 1, MAX_BODIES)?;
        let added: usize = body.shapes.iter().map(|shape| shape.geometry.native_count()).sum();
        Error::check_count("shapes", self.state.bodies.native_shapes + added, MAX_SHAPES)?;
        let prepare = |(index, shape): (usize, &Shape<D>)| {
            Prepared::new(&shape.geometry).at("shapes", index).of(Subject::Entity(entity))
        };
        body.shapes.iter().enumerate().map(prepare).collect()
    }

    /// `freed` is how many native shapes go before this one comes.
    fn admit_shape(&self, entity: u64, shape: &Shape<D>, freed: usize) -> Result<Vec<Prepared>> {
        let bodies = &self.state.bodies;
        let count = bodies.native_shapes - freed + shape.geometry.native_count();
        Error::check_count("shapes", count, MAX_SHAPES)?;
        let fits = shape.check_on(bodies.get(entity)?.settings.kind);
        let prepared = fits.and_then(|()| Prepared::new(&shape.geometry));
        Ok(vec![prepared.within("shape").of(Subject::Entity(entity))?])
    }

    pub(super) fn require_kinematic(&self, entity: u64) -> Result<()> {
        let kind = self.state.bodies.get(entity)?.settings.kind;
        require(kind == BodyKind::Kinematic, "kind", "must be kinematic for this command")
            .of(Subject::Entity(entity))
    }

    /// A joint's definition with a change laid over it, if that is allowed.
    pub(super) fn changed_joint(&self, id: u64, change: &JointChange<D>) -> Result<Joint<D>> {
        let (_, old) = self.state.joints.get(id)?;
        let mut new = *old;
        change.apply_to(&mut new);
        let (was, is) = (old.kind.name(), new.kind.name());
        if was != is {
            let reason = format!("is {is}, must stay {was}");
            return Err(Error::invalid(Subject::Joint(id), "kind", reason));
        }
        new.check().of(Subject::Joint(id)).map(|()| new)
    }
}
