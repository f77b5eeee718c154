//! Characters.

use super::commands::command;
use super::defaults::{boxlock_default_character_move, boxlock_default_query_options};
use super::prelude::*;

/// A move that goes nowhere yet, with y up and nothing else set.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_character_walk() -> boxlock_character_walk {
    let boxlock_query_options { category_bits, mask_bits, .. } = boxlock_default_query_options();
    boxlock_character_walk {
        motion: boxlock_default_character_move(),
        flags: 0,
        step_height: 0.0,
        mass: 0.0,
        strength: 0.0,
        exclude_count: 0,
        reserved: 0,
        category_bits,
        mask_bits,
        exclude: In::default(),
        reserved_pointer: In::default(),
    }
}

/// Walks a character: a kinematic body with a solid capsule or, in 2D, a solid box, which slides
/// along what it meets. The body is where it ends up at once. `state` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_move_character(
    session: Out<boxlock_session>,
    entity: u64,
    motion: In<boxlock_character_move>,
    state: Out<boxlock_character_state>,
) -> boxlock_status {
    change!(session, |world| {
        world.apply(command(BOXLOCK_COMMAND_MOVE_CHARACTER, entity).with(motion).decode()?)?;
        state.offer(world.character(entity)?.into());
        Ok(())
    })
}

/// The same with every setting: steps, a mass, being carried and a filter. `report` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_walk_character(
    session: Out<boxlock_session>,
    entity: u64,
    walk: In<boxlock_character_walk>,
    report: Out<boxlock_character_report>,
) -> boxlock_status {
    change!(session, |world| {
        world.apply(command(BOXLOCK_COMMAND_WALK_CHARACTER, entity).with(walk).decode()?)?;
        report.offer(world.character(entity)?.into());
        Ok(())
    })
}

/// Where a character's last move took it, and onto what ground.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_character(
    session: In<boxlock_session>,
    entity: u64,
    state: Out<boxlock_character_state>,
) -> boxlock_status {
    read!(session, |world| state.write("state", world.character(entity)?))
}

/// All that a character's last move came to.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_get_character_report(
    session: In<boxlock_session>,
    entity: u64,
    report: Out<boxlock_character_report>,
) -> boxlock_status {
    read!(session, |world| report.write("report", world.character(entity)?))
}

/// What a character's last move ran into or was pushed by, in the order that it met them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_character_hits(
    session: In<boxlock_session>,
    entity: u64,
    hits: Out<boxlock_character_hit>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(hits, capacity, count) };
    read!(session, |world| buffer.fill(world.character(entity)?.hits.iter().copied()))
}
