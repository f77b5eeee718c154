//! Reading a session's present state.

use super::prelude::*;

/// The number of steps completed.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_tick(session: In<boxlock_session>, tick: Out<u64>) -> boxlock_status {
    read!(session, |world| tick.write("tick", world.tick()))
}

/// Names the bits: sessions with the same version give the same results for the same commands.
/// Peers should compare it before they play.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_simulation_version(
    session: In<boxlock_session>,
    version: Out<u32>,
) -> boxlock_status {
    read!(session, |world| version.write("version", world.config().simulation_version))
}

/// A checksum of the tick and of every body's state, the same on every machine. Scripts write it as
/// 16 hexadecimal digits.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_digest(
    session: In<boxlock_session>,
    digest: Out<u64>,
) -> boxlock_status {
    read!(session, |world| digest.write("digest", world.digest().0))
}

/// How many bodies there are, which is the capacity that `boxlock_copy_bodies` needs.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_body_count(
    session: In<boxlock_session>,
    count: Out<u32>,
) -> boxlock_status {
    read!(session, |world| count.write("count", world.body_count() as u32))
}

/// Where a body is and how it moves.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_body(
    session: In<boxlock_session>,
    entity: u64,
    state: Out<boxlock_body_state>,
) -> boxlock_status {
    read!(session, |world| state.write("state", world.body(entity)?))
}

/// A body's mass in kilograms. It is 0 unless the body is dynamic.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_mass(
    session: In<boxlock_session>,
    entity: u64,
    mass: Out<f32>,
) -> boxlock_status {
    read!(session, |world| mass.write("mass", world.mass(entity)?.mass))
}

/// How a joint stands, and what it bore in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_joint(
    session: In<boxlock_session>,
    joint: u64,
    state: Out<boxlock_joint_state>,
) -> boxlock_status {
    read!(session, |world| state.write("state", world.joint_state(joint)?))
}

/// Every body, sorted by entity. It is quickest straight after a step, before any command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_bodies(
    session: In<boxlock_session>,
    states: Out<boxlock_body_state>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(states, capacity, count) };
    read!(session, |world| buffer.fill(world.bodies()))
}

/// The bodies that were awake in the last step, as it left them. Their order is the same on every
/// machine, but is not sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_moved(
    session: In<boxlock_session>,
    states: Out<boxlock_body_state>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(states, capacity, count) };
    read!(session, |world| buffer.fill(world.moved()))
}

/// As `boxlock_copy_bodies`, with only the poses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_poses(
    session: In<boxlock_session>,
    poses: Out<boxlock_body_pose>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(poses, capacity, count) };
    read!(session, |world| buffer.fill(world.bodies()))
}

/// As `boxlock_copy_moved`, with only the poses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_moved_poses(
    session: In<boxlock_session>,
    poses: Out<boxlock_body_pose>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(poses, capacity, count) };
    read!(session, |world| buffer.fill(world.moved()))
}

/// The events of the last step, sorted by pair and then in the order that they happened. Every
/// begin gets exactly one end, which names both sides even if one is gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_events(
    session: In<boxlock_session>,
    events: Out<boxlock_event>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(events, capacity, count) };
    read!(session, |world| buffer.fill(world.events()))
}

/// The contacts that have had their begin event and not yet their end, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_contacts(
    session: In<boxlock_session>,
    pairs: Out<boxlock_pair>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(pairs, capacity, count) };
    read!(session, |world| buffer.fill(world.contacts()))
}

/// The sensor overlaps that have had their begin event and not yet their end, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_sensor_overlaps(
    session: In<boxlock_session>,
    pairs: Out<boxlock_pair>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(pairs, capacity, count) };
    read!(session, |world| buffer.fill(world.sensor_overlaps()))
}

/// The points at which a body touches others, sorted by pair.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_contact_points(
    session: In<boxlock_session>,
    entity: u64,
    points: Out<boxlock_contact_point>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(points, capacity, count) };
    read!(session, |world| {
        let mut points = Vec::new();
        world.contact_points(entity, &mut points)?;
        buffer.fill(points)
    })
}
