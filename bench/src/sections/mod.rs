//! The measurements, one table each.

mod characters;
mod files;
mod level;
mod queries;
mod rooms;
mod scale;
pub mod scenes;
mod sleep;
mod snapshots;
mod timeline;
mod workers;
mod wrapper;

use crate::Options;

/// The steps that a scene runs for.
const STEPS: usize = 120;
/// The steps that a contender takes before the next has its turn.
const TURN: usize = 8;

pub struct Section {
    /// What picks it on the command line.
    pub name: &'static str,
    pub title: &'static str,
    pub caption: &'static str,
    pub columns: &'static str,
    /// Measure and print its rows, in the plane and in space.
    pub rows: [fn(&Options); 2],
}

pub const SECTIONS: [Section; 14] = [
    scenes::SECTION,
    wrapper::SECTION,
    queries::SECTION,
    characters::SECTION,
    snapshots::SECTION,
    level::SECTION,
    level::AFTER_A_CROWD,
    files::SECTION,
    files::AGAINST_A_BASE,
    timeline::SECTION,
    sleep::SECTION,
    workers::SECTION,
    rooms::SECTION,
    scale::SECTION,
];
