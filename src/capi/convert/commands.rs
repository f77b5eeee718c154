//! Commands. A single call and an item of a batch both come through here.

use super::{Flags, each};
use crate::capi::failure::{Failure, Outcome, boxlock_status};
use crate::capi::records::*;
use crate::limits::MAX_BODY_SHAPES;
use crate::*;

impl boxlock_command {
    pub(in crate::capi) fn decode<D: Dimension>(&self) -> Outcome<Command<D>> {
        let subject = match self.kind {
            BOXLOCK_COMMAND_CREATE_JOINT
            | BOXLOCK_COMMAND_REMOVE_JOINT
            | BOXLOCK_COMMAND_CREATE_FULL_JOINT
            | BOXLOCK_COMMAND_CONFIGURE_JOINT => Subject::Joint(self.id),
            BOXLOCK_COMMAND_SET_FIELD | BOXLOCK_COMMAND_REMOVE_FIELD => Subject::Field(self.id),
            BOXLOCK_COMMAND_SPAWN..=BOXLOCK_COMMAND_MOVE_CHARACTER
            | BOXLOCK_COMMAND_APPLY_WIND..=BOXLOCK_COMMAND_CONFIGURE_SHAPE => {
                Subject::Entity(self.id)
            }
            _ => Subject::Named("command"),
        };
        self.command().map_err(|failure| failure.after(format_args!("{subject}: ")))
    }

    fn command<D: Dimension>(&self) -> Outcome<Command<D>> {
        let given = Flags::up_to("given", self.given, BOXLOCK_GIVEN_ANGULAR)?;
        let (entity, shape_index, linear) = (self.id, self.shape_index, self.linear.vector());
        let position = given.has(BOXLOCK_GIVEN_POSITION).then(|| self.position.vector());
        let angular = |name| self.angular.angular::<D>(name);
        Ok(match self.kind {
            BOXLOCK_COMMAND_SPAWN => Command::Spawn {
                entity,
                body: self.data::<boxlock_body>()?.decode(self.shapes()?)?,
            },
            BOXLOCK_COMMAND_REMOVE => Command::Remove { entity },
            BOXLOCK_COMMAND_TELEPORT | BOXLOCK_COMMAND_SET_TARGET => {
                self.needs(
                    BOXLOCK_GIVEN_POSITION | BOXLOCK_GIVEN_ROTATION,
                    "position nor rotation",
                )?;
                let rotation = given
                    .given(BOXLOCK_GIVEN_ROTATION, || self.rotation.decode::<D>("rotation"))?;
                match self.kind {
                    BOXLOCK_COMMAND_TELEPORT => Command::Teleport { entity, position, rotation },
                    _ => Command::SetTarget { entity, position, rotation },
                }
            }
            BOXLOCK_COMMAND_SET_VELOCITY => {
                self.needs(BOXLOCK_GIVEN_LINEAR | BOXLOCK_GIVEN_ANGULAR, "linear nor angular")?;
                Command::SetVelocity {
                    entity,
                    linear: given.has(BOXLOCK_GIVEN_LINEAR).then_some(linear),
                    angular: given.given(BOXLOCK_GIVEN_ANGULAR, || angular("angular"))?,
                }
            }
            BOXLOCK_COMMAND_CONFIGURE => {
                Command::Configure { entity, change: self.data::<boxlock_body_change>()?.decode()? }
            }
            BOXLOCK_COMMAND_APPLY_FORCE => {
                Command::ApplyForce { entity, force: linear, point: position }
            }
            BOXLOCK_COMMAND_APPLY_IMPULSE => {
                Command::ApplyImpulse { entity, impulse: linear, point: position }
            }
            BOXLOCK_COMMAND_APPLY_TORQUE => {
                Command::ApplyTorque { entity, torque: angular("torque")? }
            }
            BOXLOCK_COMMAND_APPLY_ANGULAR_IMPULSE => {
                Command::ApplyAngularImpulse { entity, impulse: angular("impulse")? }
            }
            BOXLOCK_COMMAND_APPLY_WIND => {
                let boxlock_wind { velocity, drag, lift, max_speed } = self.data()?;
                let (velocity, max_speed) =
                    (velocity.vector(), (max_speed != 0.0).then_some(max_speed));
                Command::ApplyWind { entity, wind: Wind { velocity, drag, lift, max_speed } }
            }
            BOXLOCK_COMMAND_ADD_SHAPE => {
                Command::AddShape { entity, shape: self.data::<boxlock_shape>()?.decode()? }
            }
            BOXLOCK_COMMAND_REMOVE_SHAPE => Command::RemoveShape { entity, shape_index },
            BOXLOCK_COMMAND_REPLACE_SHAPE => {
                let shape = self.data::<boxlock_shape>()?.decode()?;
                Command::ReplaceShape { entity, shape_index, shape }
            }
            BOXLOCK_COMMAND_CONFIGURE_SHAPE => {
                let change = self.data::<boxlock_shape_change>()?.decode()?;
                Command::ConfigureShape { entity, shape_index, change }
            }
            BOXLOCK_COMMAND_SET_MASS => {
                Command::SetMass { entity, mass: self.data::<boxlock_mass>()?.decode()? }
            }
            BOXLOCK_COMMAND_RESET_MASS => Command::ResetMass { entity },
            BOXLOCK_COMMAND_CREATE_JOINT => {
                let full = boxlock_full_joint { joint: self.data()?, ..Default::default() };
                Command::CreateJoint { joint: self.id, definition: full.decode()? }
            }
            BOXLOCK_COMMAND_CREATE_FULL_JOINT => {
                let definition = self.data::<boxlock_full_joint>()?.decode()?;
                Command::CreateJoint { joint: self.id, definition }
            }
            BOXLOCK_COMMAND_CONFIGURE_JOINT => {
                let change = self.data::<boxlock_full_joint>()?.change()?;
                Command::ConfigureJoint { joint: self.id, change }
            }
            BOXLOCK_COMMAND_REMOVE_JOINT => Command::RemoveJoint { joint: self.id },
            BOXLOCK_COMMAND_MOVE_CHARACTER => {
                let motion = self.data::<boxlock_character_move>()?.decode();
                Command::MoveCharacter { entity, motion }
            }
            BOXLOCK_COMMAND_WALK_CHARACTER => {
                let motion = self.data::<boxlock_character_walk>()?.decode()?;
                Command::MoveCharacter { entity, motion }
            }
            BOXLOCK_COMMAND_SET_GRAVITY => Command::SetGravity { gravity: linear },
            BOXLOCK_COMMAND_EXPLODE => {
                let boxlock_explosion { center, impulse, radius, falloff, mask_bits } =
                    self.data()?;
                let center = center.vector();
                Command::Explode(Explosion { center, impulse, radius, falloff, mask_bits })
            }
            BOXLOCK_COMMAND_SET_FIELD => {
                let boxlock_field { center, strength, radius } = self.data()?;
                let definition = Field { center: center.vector(), strength, radius };
                Command::SetField { field: self.id, definition }
            }
            BOXLOCK_COMMAND_REMOVE_FIELD => Command::RemoveField { field: self.id },
            BOXLOCK_COMMAND_SET_VEHICLE => Command::SetVehicle {
                entity,
                definition: self.data::<boxlock_vehicle>()?.decode()?,
            },
            BOXLOCK_COMMAND_REMOVE_VEHICLE => Command::RemoveVehicle { entity },
            BOXLOCK_COMMAND_DRIVE => Command::Drive {
                entity,
                controls: self.data::<boxlock_vehicle_controls>()?.decode()?,
            },
            other => return Err(Failure::kind(other, "BOXLOCK_COMMAND_")),
        })
    }

    /// A host that forgets `given` would otherwise see nothing happen.
    fn needs(&self, either: u32, names: &str) -> Outcome {
        if self.given & either == 0 {
            return Err(Failure::invalid(format_args!("neither {names} is given")));
        }
        Ok(())
    }

    /// `T` is the record that the header names for this kind.
    fn data<T: Copy>(&self) -> Outcome<T> {
        // SAFETY: the host gives that record.
        let record = unsafe { self.data.cast::<T>() }.optional();
        record.ok_or_else(|| {
            let name = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
            crate::capi::pointer::null(&format!("the {name}"))
        })
    }

    fn shapes<D: Dimension>(&self) -> Outcome<Vec<Shape<D>>> {
        // SAFETY: the count came with the pointer.
        let shapes = unsafe { self.shapes.items("shapes", self.shape_count, MAX_BODY_SHAPES) }?;
        each("shapes", shapes, |shape| shape.decode())
    }
}

impl boxlock_scheduled {
    /// A new command does not compile until it has a kind here.
    pub(in crate::capi) fn of<D: Dimension>(
        tick: u64,
        action: &Action<D>,
        status: boxlock_status,
    ) -> Self {
        let command = match action {
            Action::Command(command) => command,
            Action::Input(never) => match *never {},
        };
        let (kind, id) = match *command {
            Command::Spawn { entity, .. } => (BOXLOCK_COMMAND_SPAWN, entity),
            Command::Remove { entity } => (BOXLOCK_COMMAND_REMOVE, entity),
            Command::Teleport { entity, .. } => (BOXLOCK_COMMAND_TELEPORT, entity),
            Command::SetVelocity { entity, .. } => (BOXLOCK_COMMAND_SET_VELOCITY, entity),
            Command::SetTarget { entity, .. } => (BOXLOCK_COMMAND_SET_TARGET, entity),
            Command::Configure { entity, .. } => (BOXLOCK_COMMAND_CONFIGURE, entity),
            Command::SetMass { entity, .. } => (BOXLOCK_COMMAND_SET_MASS, entity),
            Command::ResetMass { entity } => (BOXLOCK_COMMAND_RESET_MASS, entity),
            Command::ApplyForce { entity, .. } => (BOXLOCK_COMMAND_APPLY_FORCE, entity),
            Command::ApplyImpulse { entity, .. } => (BOXLOCK_COMMAND_APPLY_IMPULSE, entity),
            Command::ApplyTorque { entity, .. } => (BOXLOCK_COMMAND_APPLY_TORQUE, entity),
            Command::ApplyAngularImpulse { entity, .. } => {
                (BOXLOCK_COMMAND_APPLY_ANGULAR_IMPULSE, entity)
            }
            Command::ApplyWind { entity, .. } => (BOXLOCK_COMMAND_APPLY_WIND, entity),
            Command::AddShape { entity, .. } => (BOXLOCK_COMMAND_ADD_SHAPE, entity),
            Command::RemoveShape { entity, .. } => (BOXLOCK_COMMAND_REMOVE_SHAPE, entity),
            Command::ReplaceShape { entity, .. } => (BOXLOCK_COMMAND_REPLACE_SHAPE, entity),
            Command::ConfigureShape { entity, .. } => (BOXLOCK_COMMAND_CONFIGURE_SHAPE, entity),
            Command::CreateJoint { joint, .. } => (BOXLOCK_COMMAND_CREATE_JOINT, joint),
            Command::ConfigureJoint { joint, .. } => (BOXLOCK_COMMAND_CONFIGURE_JOINT, joint),
            Command::RemoveJoint { joint } => (BOXLOCK_COMMAND_REMOVE_JOINT, joint),
            Command::MoveCharacter { entity, .. } => (BOXLOCK_COMMAND_MOVE_CHARACTER, entity),
            Command::SetField { field, .. } => (BOXLOCK_COMMAND_SET_FIELD, field),
            Command::RemoveField { field } => (BOXLOCK_COMMAND_REMOVE_FIELD, field),
            Command::SetVehicle { entity, .. } => (BOXLOCK_COMMAND_SET_VEHICLE, entity),
            Command::RemoveVehicle { entity } => (BOXLOCK_COMMAND_REMOVE_VEHICLE, entity),
            Command::Drive { entity, .. } => (BOXLOCK_COMMAND_DRIVE, entity),
            Command::SetGravity { .. } => (BOXLOCK_COMMAND_SET_GRAVITY, 0),
            Command::Explode(_) => (BOXLOCK_COMMAND_EXPLODE, 0),
        };
        Self { tick, id, kind, status }
    }
}
