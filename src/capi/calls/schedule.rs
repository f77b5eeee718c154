//! Commands for later ticks.

use super::prelude::*;

/// Has a command carried out as the step from `tick` begins, after those scheduled before it. The
/// tick is the present one or a later. Going back to before this call undoes it.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_schedule(
    session: Out<boxlock_session>,
    tick: u64,
    command: In<boxlock_command>,
) -> boxlock_status {
    change!(session, |world| Ok(world.schedule(tick, command.read("command")?.decode::<D>()?)?))
}

/// Cancels all that is scheduled for this tick or a later one.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_unschedule(
    session: Out<boxlock_session>,
    from_tick: u64,
) -> boxlock_status {
    change!(session, |world| {
        world.unschedule(from_tick);
        Ok(())
    })
}

/// What is scheduled and not yet done, in the order that it will act.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_scheduled(
    session: In<boxlock_session>,
    commands: Out<boxlock_scheduled>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(commands, capacity, count) };
    read!(session, |world| buffer.fill(
        world.scheduled().map(|(tick, action)| { boxlock_scheduled::of(tick, action, BOXLOCK_OK) })
    ))
}

/// The commands that fell due in the last step and were refused. They do not make the step fail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_skipped(
    session: In<boxlock_session>,
    commands: Out<boxlock_scheduled>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(commands, capacity, count) };
    read!(session, |world| buffer.fill(world.skipped().iter().map(|skipped| {
        boxlock_scheduled::of(skipped.tick, &skipped.action, status_of(skipped.error.code()))
    })))
}

/// Why the command at an index of `boxlock_copy_skipped` was refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_skipped_message(
    session: In<boxlock_session>,
    index: u32,
    text: Out<c_char>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(text, capacity, count) };
    read!(session, |world| match world.skipped().get(index as usize) {
        Some(skipped) => buffer.fill_text(&skipped.error.to_string()),
        None => Err(Failure::invalid(format_args!(
            "index is {index}, but the last step skipped {} commands",
            world.skipped().len()
        ))),
    })
}
