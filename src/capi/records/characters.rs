//! A character's whole move, and all that it came to. docs/characters.md explains each setting.

use std::ffi::c_void;

use super::{boxlock_character_move, boxlock_character_state, boxlock_shape_ref, boxlock_vec3};
use crate::capi::pointer::In;

/// It goes as far along a slope as it would on the flat.
pub const BOXLOCK_WALK_KEEP_SPEED: u32 = 0x1;
/// It moves and turns with what it stands on.
pub const BOXLOCK_WALK_CARRY: u32 = 0x2;
/// It ignores one-way platforms in this move.
pub const BOXLOCK_WALK_DROP_THROUGH: u32 = 0x4;
/// `category_bits` and `mask_bits` stand in for its own shape's filter.
pub const BOXLOCK_WALK_FILTER: u32 = 0x8;
/// `strength` stands in for the default, which is 10 newtons for each kilogram.
pub const BOXLOCK_WALK_STRENGTH: u32 = 0x10;

/// A move with all of its settings. Start from `boxlock_default_character_walk`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_character_walk {
    pub motion: boxlock_character_move,
    /// `BOXLOCK_WALK_*`.
    pub flags: u32,
    /// The highest ledge that it walks onto.
    pub step_height: f32,
    /// With a mass it pushes, weighs on and is shoved by dynamic bodies. With 0 it is immovable.
    pub mass: f32,
    /// The most that it pushes with. Read only with `BOXLOCK_WALK_STRENGTH`.
    pub strength: f32,
    /// At most 16.
    pub exclude_count: u32,
    pub reserved: u32,
    /// These two are read only with `BOXLOCK_WALK_FILTER`.
    pub category_bits: u64,
    pub mask_bits: u64,
    /// Entities that it walks through.
    pub exclude: In<u64>,
    pub reserved_pointer: In<c_void>,
}

/// All that a character's last move came to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_character_report {
    pub state: boxlock_character_state,
    /// How the surface that it stands on moves.
    pub ground_velocity: boxlock_vec3,
    /// How far it went in this move, and was carried or shoved in the step before, over one tick.
    pub velocity: boxlock_vec3,
    /// 1 if no free place is left for it.
    pub crushed: u32,
    /// How many `boxlock_copy_character_hits` has, which is at most 8.
    pub hit_count: u32,
}

/// A surface that stopped or turned a character.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_character_hit {
    pub shape: boxlock_shape_ref,
    pub point: boxlock_vec3,
    /// From the surface toward the character. A ceiling's points down.
    pub normal: boxlock_vec3,
}
