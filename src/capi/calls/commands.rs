//! Commands, singly and in batches. A single one is a `boxlock_command` that is filled in here.

use super::prelude::*;
use crate::capi::convert::set_motor;
use crate::script::limits::MAX_ITEMS;
use crate::{Command, Dimension, JointChange};

pub(super) fn command(kind: u32, id: u64) -> boxlock_command {
    boxlock_command { kind, id, ..Default::default() }
}

impl boxlock_command {
    /// `record` is of the type that this kind reads.
    pub(super) fn with<T>(self, record: In<T>) -> Self {
        // SAFETY: lowering casts it back to that type.
        Self { data: unsafe { record.cast() }, ..self }
    }

    fn give<T: Copy + Default>(&mut self, flag: u32, value: In<T>) -> T {
        value.optional().inspect(|_| self.given |= flag).unwrap_or_default()
    }

    fn posed(mut self, position: In<boxlock_vec3>, rotation: In<boxlock_rotation>) -> Self {
        self.position = self.give(BOXLOCK_GIVEN_POSITION, position);
        self.rotation = self.give(BOXLOCK_GIVEN_ROTATION, rotation);
        self
    }

    fn pushing(self, linear: boxlock_vec3, point: In<boxlock_vec3>) -> Self {
        Self { linear, ..self }.posed(point, In::default())
    }

    pub(super) fn submit(self, session: Out<boxlock_session>) -> boxlock_status {
        change!(session, |world| Ok(world.apply(self.decode()?)?))
    }
}

/// Creates a body under an id that no other has. Each shape's index is its place in `shapes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_spawn(
    session: Out<boxlock_session>,
    entity: u64,
    body: In<boxlock_body>,
    shapes: In<boxlock_shape>,
    shape_count: u32,
) -> boxlock_status {
    let spawn = command(BOXLOCK_COMMAND_SPAWN, entity).with(body);
    boxlock_command { shapes, shape_count, ..spawn }.submit(session)
}

/// Removes a body and its joints.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_remove(session: Out<boxlock_session>, entity: u64) -> boxlock_status {
    command(BOXLOCK_COMMAND_REMOVE, entity).submit(session)
}

/// Puts a body somewhere else, keeping its velocity. One of the two may be NULL, to leave it.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_teleport(
    session: Out<boxlock_session>,
    entity: u64,
    position: In<boxlock_vec3>,
    rotation: In<boxlock_rotation>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_TELEPORT, entity).posed(position, rotation).submit(session)
}

/// Sets a body's velocity. One of the two may be NULL, to leave it.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_set_velocity(
    session: Out<boxlock_session>,
    entity: u64,
    linear: In<boxlock_vec3>,
    angular: In<boxlock_vec3>,
) -> boxlock_status {
    let mut command = command(BOXLOCK_COMMAND_SET_VELOCITY, entity);
    command.linear = command.give(BOXLOCK_GIVEN_LINEAR, linear);
    command.angular = command.give(BOXLOCK_GIVEN_ANGULAR, angular);
    command.submit(session)
}

/// Gives a kinematic body the velocity that takes it to a pose in the next step, where it stops.
/// One of the two may be NULL, to leave it.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_set_target(
    session: Out<boxlock_session>,
    entity: u64,
    position: In<boxlock_vec3>,
    rotation: In<boxlock_rotation>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_SET_TARGET, entity).posed(position, rotation).submit(session)
}

/// Changes a body's settings.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_configure(
    session: Out<boxlock_session>,
    entity: u64,
    change: In<boxlock_body_change>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_CONFIGURE, entity).with(change).submit(session)
}

/// Gives a body a mass that stands in for that of its shapes, however they change.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_set_mass(
    session: Out<boxlock_session>,
    entity: u64,
    mass: In<boxlock_mass>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_SET_MASS, entity).with(mass).submit(session)
}

/// Returns a body to the mass of its shapes.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_reset_mass(session: Out<boxlock_session>, entity: u64) -> boxlock_status {
    command(BOXLOCK_COMMAND_RESET_MASS, entity).submit(session)
}

/// Pushes a dynamic body during the next step, at a point in the world. NULL is its centre of mass.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_apply_force(
    session: Out<boxlock_session>,
    entity: u64,
    force: boxlock_vec3,
    point: In<boxlock_vec3>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_APPLY_FORCE, entity).pushing(force, point).submit(session)
}

/// Changes a dynamic body's momentum at once, at a point in the world. NULL is its centre of mass.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_apply_impulse(
    session: Out<boxlock_session>,
    entity: u64,
    impulse: boxlock_vec3,
    point: In<boxlock_vec3>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_APPLY_IMPULSE, entity).pushing(impulse, point).submit(session)
}

/// Turns a dynamic body during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_apply_torque(
    session: Out<boxlock_session>,
    entity: u64,
    torque: boxlock_vec3,
) -> boxlock_status {
    let turn = command(BOXLOCK_COMMAND_APPLY_TORQUE, entity);
    boxlock_command { angular: torque, ..turn }.submit(session)
}

/// Changes a dynamic body's angular momentum at once.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_apply_angular_impulse(
    session: Out<boxlock_session>,
    entity: u64,
    impulse: boxlock_vec3,
) -> boxlock_status {
    let turn = command(BOXLOCK_COMMAND_APPLY_ANGULAR_IMPULSE, entity);
    boxlock_command { angular: impulse, ..turn }.submit(session)
}

/// Blows on a dynamic body's solid, convex shapes during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_apply_wind(
    session: Out<boxlock_session>,
    entity: u64,
    wind: In<boxlock_wind>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_APPLY_WIND, entity).with(wind).submit(session)
}

/// Adds a shape to a body, at the index after the highest that it has ever had. `shape_index` may
/// be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_add_shape(
    session: Out<boxlock_session>,
    entity: u64,
    shape: In<boxlock_shape>,
    shape_index: Out<u32>,
) -> boxlock_status {
    change!(session, |world| {
        let index = world.next_shape_index(entity);
        world.apply(command(BOXLOCK_COMMAND_ADD_SHAPE, entity).with(shape).decode()?)?;
        shape_index.offer(index?);
        Ok(())
    })
}

/// Removes a shape. The others keep their indices.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_remove_shape(
    session: Out<boxlock_session>,
    entity: u64,
    shape_index: u32,
) -> boxlock_status {
    let remove = command(BOXLOCK_COMMAND_REMOVE_SHAPE, entity);
    boxlock_command { shape_index, ..remove }.submit(session)
}

/// Puts another shape at an index. The old one's contacts end.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_replace_shape(
    session: Out<boxlock_session>,
    entity: u64,
    shape_index: u32,
    shape: In<boxlock_shape>,
) -> boxlock_status {
    let replace = command(BOXLOCK_COMMAND_REPLACE_SHAPE, entity).with(shape);
    boxlock_command { shape_index, ..replace }.submit(session)
}

/// Changes a shape's density, material or filter.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_configure_shape(
    session: Out<boxlock_session>,
    entity: u64,
    shape_index: u32,
    change: In<boxlock_shape_change>,
) -> boxlock_status {
    let configure = command(BOXLOCK_COMMAND_CONFIGURE_SHAPE, entity).with(change);
    boxlock_command { shape_index, ..configure }.submit(session)
}

/// Creates a joint under an id that no other has. Joints and entities are numbered apart.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_create_joint(
    session: Out<boxlock_session>,
    joint: u64,
    definition: In<boxlock_joint>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_CREATE_JOINT, joint).with(definition).submit(session)
}

/// The same with every setting: steering, a motor joint's drives, and further springs.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_create_full_joint(
    session: Out<boxlock_session>,
    joint: u64,
    definition: In<boxlock_full_joint>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_CREATE_FULL_JOINT, joint).with(definition).submit(session)
}

/// Replaces all of a joint's settings. Its kind must stay the same, and the two entities are not
/// read. To change only some, start from `boxlock_get_joint_definition`.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_configure_joint(
    session: Out<boxlock_session>,
    joint: u64,
    definition: In<boxlock_full_joint>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_CONFIGURE_JOINT, joint).with(definition).submit(session)
}

/// Turns on a joint's motor, with this speed and at most this force or torque. A `max` of 0 lets
/// the joint run free.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_set_joint_motor(
    session: Out<boxlock_session>,
    joint: u64,
    speed: f32,
    max: f32,
) -> boxlock_status {
    change!(session, |world| {
        let mut kind = world.joint(joint)?.kind;
        set_motor(&mut kind, speed, max).map_err(|it| it.after(format_args!("joint {joint}: ")))?;
        let change = JointChange::default().kind(kind);
        Ok(world.apply(Command::ConfigureJoint { joint, change })?)
    })
}

/// Removes a joint.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_remove_joint(
    session: Out<boxlock_session>,
    joint: u64,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_REMOVE_JOINT, joint).submit(session)
}

/// Changes gravity, and wakes every body.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_set_gravity(
    session: Out<boxlock_session>,
    gravity: boxlock_vec3,
) -> boxlock_status {
    boxlock_command { linear: gravity, ..command(BOXLOCK_COMMAND_SET_GRAVITY, 0) }.submit(session)
}

/// Sets off an explosion.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_explode(
    session: Out<boxlock_session>,
    explosion: In<boxlock_explosion>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_EXPLODE, 0).with(explosion).submit(session)
}

/// Creates a radial field, or replaces the one with this id.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_set_field(
    session: Out<boxlock_session>,
    field: u64,
    definition: In<boxlock_field>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_SET_FIELD, field).with(definition).submit(session)
}

/// Removes a radial field.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_remove_field(
    session: Out<boxlock_session>,
    field: u64,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_REMOVE_FIELD, field).submit(session)
}

/// Carries out commands in order, and stops at the first that is refused. Those before it stay
/// done. `applied`, which may be NULL, gets their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_apply(
    session: Out<boxlock_session>,
    commands: In<boxlock_command>,
    command_count: u32,
    applied: Out<u32>,
) -> boxlock_status {
    applied.offer(0);
    change!(session, |world| {
        // SAFETY: the count came with the pointer.
        for (index, command) in (0..).zip(unsafe { batch(commands, command_count) }?) {
            world.apply(command?).map_err(|error| in_batch(error.into(), index))?;
            applied.offer(index + 1);
        }
        Ok(())
    })
}

/// Carries out all of the commands or, if one is refused, none. It costs a snapshot of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_apply_all(
    session: Out<boxlock_session>,
    commands: In<boxlock_command>,
    command_count: u32,
) -> boxlock_status {
    change!(session, |world| {
        // SAFETY: the count came with the pointer.
        Ok(world.apply_all(gather(unsafe { batch(commands, command_count) }?)?)?)
    })
}

/// # Safety
/// `count` is the one that the host gave with `commands`.
unsafe fn batch<D: Dimension>(
    commands: In<boxlock_command>,
    count: u32,
) -> Outcome<impl ExactSizeIterator<Item = Outcome<Command<D>>>> {
    // SAFETY: the caller's promise.
    let commands = (0..count).zip(unsafe { commands.items("commands", count, MAX_ITEMS) }?);
    Ok(commands.map(|(index, command)| command.decode().map_err(|it| in_batch(it, index))))
}

fn in_batch(failure: Failure, index: u32) -> Failure {
    failure.after(format_args!("commands[{index}]: "))
}
