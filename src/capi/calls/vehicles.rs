//! Vehicles on cast wheels.

use super::commands::command;
use super::prelude::*;
use crate::{Vehicle, VehicleState, Wheel};

/// A wheel that is driven and braked, and does not steer.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_wheel(position: boxlock_vec3, radius: f32) -> boxlock_wheel {
    Wheel::new(position.vector::<crate::Vec3>(), radius).into()
}

/// The default settings, for a vehicle on these wheels. The record points at them.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_vehicle(
    wheels: In<boxlock_wheel>,
    wheel_count: u32,
) -> boxlock_vehicle {
    boxlock_vehicle::of(&Vehicle::default(), wheels, wheel_count)
}

/// A car that faces +z, on wheels that hang from the height of the chassis's origin. It fills in
/// `wheels`, which must have room for four, and the record points at them: front left, front right,
/// rear left and rear right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_car(
    track: f32,
    wheelbase: f32,
    radius: f32,
    wheels: Out<boxlock_wheel>,
) -> boxlock_vehicle {
    let car = compute(|| Vehicle::car(track, wheelbase, radius));
    // SAFETY: the host's promise.
    let room = unsafe { Buffer::new(wheels, 4, Out::default()) };
    // This fails only for NULL, which `boxlock_set_vehicle` then names.
    _ = room.put(4, car.wheels.into_iter().map(Into::into));
    boxlock_vehicle::of(&Vehicle::default(), wheels.into(), 4)
}

/// Puts wheels under a 3D body. A vehicle that it has already is changed, and keeps its controls
/// and the motion of its wheels.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_set_vehicle(
    session: Out<boxlock_session>,
    entity: u64,
    vehicle: In<boxlock_vehicle>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_SET_VEHICLE, entity).with(vehicle).submit(session)
}

/// Takes a vehicle's wheels away, and leaves its chassis.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_remove_vehicle(
    session: Out<boxlock_session>,
    entity: u64,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_REMOVE_VEHICLE, entity).submit(session)
}

/// Sets a vehicle's controls, which hold until they are set again. Only a change wakes it.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_drive(
    session: Out<boxlock_session>,
    entity: u64,
    controls: In<boxlock_vehicle_controls>,
) -> boxlock_status {
    command(BOXLOCK_COMMAND_DRIVE, entity).with(controls).submit(session)
}

/// How a vehicle is being driven.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_vehicle(
    session: In<boxlock_session>,
    entity: u64,
    state: Out<boxlock_vehicle_state>,
) -> boxlock_status {
    read!(session, |world| {
        let VehicleState { controls, steering, speed, grounded } = world.vehicle_state(entity)?;
        let (controls, grounded) = (controls.into(), grounded.into());
        let wheel_count = world.wheels(entity)?.len() as u32;
        state.write(
            "state",
            boxlock_vehicle_state { controls, steering, speed, grounded, wheel_count },
        )
    })
}

/// A vehicle's wheels, in the order of its definition.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_wheels(
    session: In<boxlock_session>,
    entity: u64,
    wheels: Out<boxlock_wheel_state>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(wheels, capacity, count) };
    read!(session, |world| buffer.fill(world.wheels(entity)?))
}
