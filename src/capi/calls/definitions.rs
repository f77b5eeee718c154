//! Reading back what a session is made of.

use super::prelude::*;
use crate::Error;
use crate::capi::convert::flags;
use crate::capi::form::boxlock_form;

/// A session's dimension and settings, with the gravity that holds now.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_config(
    session: In<boxlock_session>,
    config: Out<boxlock_config>,
) -> boxlock_status {
    read!(session, |world| {
        let mut now = boxlock_config::from(world.config().gravity(world.gravity()));
        now.flags |= flags([(world.expects_rollback(), BOXLOCK_CONFIG_EXPECT_ROLLBACK)]);
        now.history_bytes = world.memory_budget() as u64;
        config.write("config", now)
    })
}

/// The record that would spawn a body as it is now.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_body_definition(
    session: In<boxlock_session>,
    entity: u64,
    body: Out<boxlock_body>,
) -> boxlock_status {
    read!(session, |world| body.write("body", world.definition(entity)?))
}

/// The mass, centre and inertia that a body is simulated with. All are 0 unless it is dynamic.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_mass_properties(
    session: In<boxlock_session>,
    entity: u64,
    mass: Out<boxlock_mass>,
) -> boxlock_status {
    read!(session, |world| mass.write("mass", world.mass(entity)?))
}

/// The indices of a body's shapes, in order. Removals leave gaps in them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_shape_indices(
    session: In<boxlock_session>,
    entity: u64,
    indices: Out<u32>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(indices, capacity, count) };
    read!(session, |world| buffer.fill(world.shapes(entity)?.map(|(index, _)| index)))
}

/// The record that would make a shape as it is now. A hull, chain, mesh, height field or compound
/// comes as a new `*form`, which the record names and the caller destroys. Otherwise `*form` is
/// NULL. `form` itself may be NULL, and the record of such a shape then names none.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_shape_definition(
    session: In<boxlock_session>,
    entity: u64,
    shape_index: u32,
    shape: Out<boxlock_shape>,
    form: Out<*mut boxlock_form>,
) -> boxlock_status {
    form.offer(std::ptr::null_mut());
    read!(session, |world| {
        let (out, found) = (shape.required("shape")?, world.shape(entity, shape_index)?);
        let geometry = boxlock_geometry::of(&found.geometry)
            .unwrap_or_else(|| form.offer_new(|| found.clone().into()).geometry());
        out.write("shape", boxlock_shape::of(found, geometry))
    })
}

/// The id of every joint, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_joint_ids(
    session: In<boxlock_session>,
    joints: Out<u64>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(joints, capacity, count) };
    read!(session, |world| buffer.fill(world.joints().map(|(joint, _)| joint)))
}

/// The record that would make a joint as it is now, to change and give to
/// `boxlock_configure_joint`.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_joint_definition(
    session: In<boxlock_session>,
    joint: u64,
    definition: Out<boxlock_full_joint>,
) -> boxlock_status {
    read!(session, |world| definition.write("definition", world.joint(joint)?))
}

/// The id of every radial field, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_field_ids(
    session: In<boxlock_session>,
    fields: Out<u64>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(fields, capacity, count) };
    read!(session, |world| buffer.fill(world.fields().map(|(field, _)| field)))
}

/// A radial field.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_field_definition(
    session: In<boxlock_session>,
    field: u64,
    definition: Out<boxlock_field>,
) -> boxlock_status {
    read!(session, |world| {
        let found = world.fields().find(|&(id, _)| id == field);
        definition.write("definition", found.ok_or(Error::UnknownField(field))?.1)
    })
}

/// The entity of every vehicle's chassis, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_vehicle_ids(
    session: In<boxlock_session>,
    entities: Out<u64>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(entities, capacity, count) };
    read!(session, |world| buffer.fill(world.vehicles().map(|(entity, _)| entity)))
}

/// The record that would make a vehicle, which points at `wheels`. It is written only if they fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_get_vehicle_definition(
    session: In<boxlock_session>,
    entity: u64,
    vehicle: Out<boxlock_vehicle>,
    wheels: Out<boxlock_wheel>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(wheels, capacity, count) };
    read!(session, |world| {
        let found = world.vehicle(entity)?;
        buffer.fill(found.wheels.iter().copied())?;
        vehicle
            .write("vehicle", boxlock_vehicle::of(found, wheels.into(), found.wheels.len() as u32))
    })
}
