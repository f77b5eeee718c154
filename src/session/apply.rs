//! Carries out commands.

use super::Session;
use super::bodies::ShapeRecord;
use crate::engine::{BodyKey, FloatMode, Group, Prepared, Push};
use crate::math::Dimension;
use crate::model::{
    Body, BodyChange, BodyKind, Command, Mass, Result, Shape, ShapeChange, ShapeRef, Wind,
};

impl<D: Dimension> Session<D> {
    /// Carries out a command. Methods such as [`spawn`](Self::spawn) are short for this.
    ///
    /// # Errors
    /// If the command names something that is not there or holds a value outside its
    /// [limits](crate::limits). The session is then unchanged.
    pub fn apply(&mut self, command: Command<D>) -> Result<()> {
        self.run(&command)
    }

    /// Carries out all of the commands or none of them.
    ///
    /// # Errors
    /// That of the first command to be refused.
    pub fn apply_all(&mut self, commands: impl IntoIterator<Item = Command<D>>) -> Result<()> {
        let before = self.snapshot();
        let outcome = commands.into_iter().try_for_each(|command| self.run(&command));
        outcome.or_else(|error| self.restore(&before).and(Err(error)))
    }

    /// Gives the error that [`apply`](Self::apply) would give now, and changes nothing. It lets a
    /// caller change several sessions together or not at all.
    pub fn check(&self, command: &Command<D>) -> Result<()> {
        let _mode = FloatMode::enter();
        self.admit(command).map(drop)
    }

    pub(crate) fn run(&mut self, command: &Command<D>) -> Result<()> {
        let _mode = FloatMode::enter();
        let prepared = self.admit(command)?;
        self.carry_out(|this| this.act(command, &prepared))?;
        self.tell_of_command(command);
        Ok(())
    }

    /// Does what goes before and after all commands that have been admitted.
    pub(super) fn carry_out(&mut self, act: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let asleep = self.world.sleeping_groups();
        self.roster.note_command();
        act(self)?;
        self.state.checksum.awake_are_stale |= self.world.sleeping_groups() != asleep;
        self.collect_events(false);
        Ok(())
    }

    /// The only errors here are lookups that admission has already made.
    fn act(&mut self, command: &Command<D>, prepared: &[Prepared]) -> Result<()> {
        match *command {
            Command::Spawn { entity, ref body } => self.create_body(entity, body, prepared)?,
            Command::Remove { entity } => self.destroy_body(entity)?,
            Command::Teleport { entity, position, rotation } => {
                self.place(entity, position, rotation)?
            }
            Command::SetVelocity { entity, linear, angular } => {
                self.edit(entity, |this, key| {
                    if this.state.kinematics.drop_target(entity) {
                        this.world.stop(key);
                    }
                    this.world.set_velocity(key, linear, angular);
                    Ok(())
                })?
            }
            Command::SetTarget { entity, position, rotation } => {
                self.state.kinematics.set_target(entity, position, rotation);
                self.edit(entity, |_, _| Ok(()))?;
            }
            Command::Configure { entity, ref change } => self.change_body(entity, change)?,
            Command::SetMass { entity, mass } => self.change_mass(entity, Some(mass))?,
            Command::ResetMass { entity } => self.change_mass(entity, None)?,
            Command::ApplyForce { entity, force, point } => {
                self.push(entity, Push::Force(force, point))?
            }
            Command::ApplyImpulse { entity, impulse, point } => {
                self.push(entity, Push::Impulse(impulse, point))?;
            }
            Command::ApplyTorque { entity, torque } => self.push(entity, Push::Torque(torque))?,
            Command::ApplyAngularImpulse { entity, impulse } => {
                self.push(entity, Push::AngularImpulse(impulse))?;
            }
            Command::ApplyWind { entity, ref wind } => self.push_by_wind(entity, wind)?,
            Command::AddShape { entity, ref shape } => self.reshape(entity, |this| {
                this.create_shape(
                    entity,
                    this.next_shape_index(entity)?,
                    shape.clone(),
                    &prepared[0],
                )
            })?,
            Command::RemoveShape { entity, shape_index } => {
                self.reshape(entity, |this| this.destroy_shape(entity, shape_index))?;
            }
            Command::ReplaceShape { entity, shape_index, ref shape } => {
                self.reshape(entity, |this| {
                    this.destroy_shape(entity, shape_index)?;
                    this.create_shape(entity, shape_index, shape.clone(), &prepared[0])
                })?
            }
            Command::ConfigureShape { entity, shape_index, ref change } => {
                self.change_shape(entity, shape_index, change)?;
            }
            Command::CreateJoint { joint, definition } => {
                let a = self.state.bodies.get(definition.entity_a)?.key;
                let b = self.state.bodies.get(definition.entity_b)?.key;
                let key = self.world.create_joint(a, b, &definition);
                self.state.joints.insert(joint, key, definition);
            }
            Command::ConfigureJoint { joint, ref change } => {
                let (key, _) = self.state.joints.get(joint)?;
                let definition = self.changed_joint(joint, change)?;
                self.world.configure_joint(key, &definition);
                self.state.joints.redefine(joint, definition);
            }
            Command::RemoveJoint { joint } => {
                self.world.destroy_joint(self.state.joints.get(joint)?.0);
                self.state.joints.remove(joint);
            }
            Command::MoveCharacter { entity, ref motion } => {
                self.edit(entity, |this, _| this.walk(entity, motion))?;
            }
            Command::SetGravity { gravity } => {
                self.state.gravity = gravity;
                self.world.set_gravity(gravity);
            }
            Command::Explode(ref explosion) => {
                self.world.explode(explosion);
                // Any of them may have overflowed.
                self.rehash(Group::Awake);
            }
            Command::SetField { field, definition } => self.state.fields.insert(field, definition),
            Command::RemoveField { field } => _ = self.state.fields.remove(field),
            Command::SetVehicle { entity, ref definition } => {
                self.wake_ground(entity);
                self.state.vehicles.set(entity, definition);
                self.edit(entity, |_, _| Ok(()))?;
            }
            Command::RemoveVehicle { entity } => {
                self.remove_wheels(entity);
                self.edit(entity, |_, _| Ok(()))?;
            }
            Command::Drive { entity, controls } => self.set_controls(entity, controls)?,
        }
        Ok(())
    }

    /// Wakes a body, changes it, and brings up to date what depends on its state.
    fn edit(
        &mut self,
        entity: u64,
        change: impl FnOnce(&mut Self, BodyKey) -> Result<()>,
    ) -> Result<()> {
        let key = self.state.bodies.get(entity)?.key;
        self.world.set_awake(key, true);
        self.wake_riders(entity);
        change(self, key)?;
        self.aim(entity, key);
        self.settle(entity, key)
    }

    pub(super) fn settle(&mut self, entity: u64, key: BodyKey) -> Result<()> {
        let raw = self.world.body(key);
        self.state.checksum.update(self.world.hashes_mut(), &[raw]);
        let state = raw.get::<D>();
        if state.kind == BodyKind::Kinematic {
            // The engine would put a slow one to sleep, which stops it for good.
            let at_rest = (state.linear_velocity, state.angular_velocity) == Default::default();
            let settings = &self.state.bodies.get(entity)?.settings;
            self.world.configure_body(key, settings, settings.can_sleep && at_rest);
        }
        Ok(())
    }

    fn rehash(&mut self, group: Group) {
        let mut states = Vec::new();
        self.world.bodies(group, &mut states);
        self.state.checksum.update(self.world.hashes_mut(), &states);
    }

    /// An edit after which the body's mass must be worked out again.
    fn reshape(&mut self, entity: u64, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.edit(entity, |this, key| {
            change(this)?;
            this.world.update_mass(key, this.state.bodies.get(entity)?.settings.mass);
            Ok(())
        })
    }

    fn place(
        &mut self,
        entity: u64,
        position: Option<D::Vector>,
        rotation: Option<D::Rotation>,
    ) -> Result<()> {
        self.edit(entity, |this, key| {
            let pose = this.pose_with(key, position, rotation);
            // A character that only turns is still on its ground.
            if pose.position != this.world.body(key).get::<D>().position {
                this.state.kinematics.drop_walk(entity);
                this.state.characters.remove(&entity);
            }
            this.lift_wheels(entity);
            this.world.teleport(key, pose);
            Ok(())
        })
    }

    pub(super) fn push(&mut self, entity: u64, push: Push<D>) -> Result<()> {
        self.edit(entity, |this, key| {
            this.world.push(key, push);
            Ok(())
        })
    }

    fn push_by_wind(&mut self, entity: u64, wind: &Wind<D>) -> Result<()> {
        self.edit(entity, |this, _| {
            for record in this.state.bodies.get(entity)?.shapes.values() {
                let ShapeRecord { shape, keys, .. } = &**record;
                if !shape.sensor && shape.geometry.is_convex() {
                    keys.iter().for_each(|&key| this.world.apply_wind(key, wind));
                }
            }
            Ok(())
        })
    }

    fn create_body(&mut self, entity: u64, body: &Body<D>, prepared: &[Prepared]) -> Result<()> {
        let key = self.world.create_body(entity, body);
        self.state.bodies.insert(entity, key, body);
        self.roster.insert(entity, key);
        for (index, (shape, prepared)) in (0..).zip(body.shapes.iter().zip(prepared)) {
            self.create_shape(entity, index, shape.clone(), prepared)?;
        }
        self.finish_body(entity, key, body)
    }

    /// For a new body that has all of its shapes.
    pub(super) fn finish_body(&mut self, entity: u64, key: BodyKey, body: &Body<D>) -> Result<()> {
        self.world.update_mass(key, body.mass);
        // Only now: moving the centre of mass of a spinning body changes its velocity.
        self.world.set_velocity(key, Some(body.linear_velocity), Some(body.angular_velocity));
        self.settle(entity, key)
    }

    fn destroy_body(&mut self, entity: u64) -> Result<()> {
        self.remove_wheels(entity);
        self.wake_riders(entity);
        let state = &mut self.state;
        let key = state.bodies.get(entity)?.key;
        state.checksum.remove(self.world.hashes_mut(), entity, key);
        self.world.destroy_body(key);
        state.kinematics.forget(entity);
        state.characters.remove(&entity);
        state.characters.values_mut().for_each(|character| character.forget(entity));
        state.joints.remove_all_on(entity);
        state.bodies.remove(entity);
        self.roster.remove(entity);
        Ok(())
    }

    fn change_body(&mut self, entity: u64, change: &BodyChange) -> Result<()> {
        self.edit(entity, |this, key| {
            let settings = &mut this.state.bodies.get_mut(entity)?.settings;
            let before = (settings.kind, settings.locks);
            change.apply_to(settings);
            this.world.configure_body(key, settings, settings.can_sleep);
            if settings.kind != before.0 {
                this.state.kinematics.forget(entity);
            }
            let leaves_ground = settings.kind != before.0 || !settings.enabled;
            // Either makes the engine go back to the mass of the shapes.
            if (settings.kind, settings.locks) != before {
                this.world.update_mass(key, settings.mass);
            }
            if leaves_ground {
                this.lift_wheels(entity);
            }
            Ok(())
        })?;
        if change.awake == Some(false) {
            let key = self.state.bodies.get(entity)?.key;
            self.world.set_awake(key, false);
            self.rehash(Group::AsleepWith(key));
            // The count of sleeping groups can no longer tell whether the change has woken one.
            self.state.checksum.awake_are_stale = true;
        }
        Ok(())
    }

    fn change_mass(&mut self, entity: u64, mass: Option<Mass<D>>) -> Result<()> {
        self.reshape(entity, |this| {
            this.state.bodies.get_mut(entity)?.settings.mass = mass;
            Ok(())
        })
    }

    pub(super) fn create_shape(
        &mut self,
        entity: u64,
        index: u32,
        shape: Shape<D>,
        prepared: &Prepared,
    ) -> Result<()> {
        let body = self.state.bodies.get(entity)?.key;
        let keys = self.world.create_shape(body, ShapeRef::new(entity, index), &shape, prepared);
        self.state.bodies.insert_shape(entity, index, shape, (keys, prepared.hull.clone()))
    }

    fn destroy_shape(&mut self, entity: u64, index: u32) -> Result<()> {
        let record = self.state.bodies.shape(entity, index)?;
        record.keys.iter().for_each(|&key| self.world.destroy_shape(key));
        // Now, while the native slots still say whose they were.
        self.collect_events(false);
        self.state.bodies.remove_shape(entity, index)
    }

    fn change_shape(&mut self, entity: u64, index: u32, change: &ShapeChange<D>) -> Result<()> {
        let configure = |this: &mut Self| {
            let record = this.state.bodies.shape_mut(entity, index)?;
            change.apply_to(&mut record.shape);
            this.world.configure_shape(&record.keys, &record.shape);
            Ok(())
        };
        match change.density {
            Some(_) => self.reshape(entity, configure),
            None => self.edit(entity, |this, _| configure(this)),
        }
    }
}
