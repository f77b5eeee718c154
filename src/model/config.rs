//! The settings that a session starts with.

use serde::Deserialize;

use super::serial::sparse;
use super::setters;
use super::version::{Corrections, SIMULATION_VERSION};
use crate::math::{Dimension, Vector};

/// The settings of a session. Peers must agree on all but [`workers`](field@Self::workers),
/// [`simd`](field@Self::simd) and [`history_ticks`](field@Self::history_ticks), which change no
/// result.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config<D: Dimension> {
    /// In m/s². The default is 10 downward, along −y.
    pub gravity: D::Vector,
    /// Steps per second. The default is 60.
    pub tick_rate: f32,
    /// Solver sub-steps per step. The default is 4.
    pub sub_steps: u32,
    /// Whether resting bodies fall asleep. On by default.
    pub sleep: bool,
    /// Whether fast bodies are swept against static ones, and bullets against all. On by default.
    pub continuous: bool,
    /// Whether the solver starts from the last step's impulses. On by default.
    pub warm_starting: bool,
    /// The approach speed above which a contact reports a hit, in m/s. The default is 1.
    pub hit_speed: f32,
    /// The approach speed above which restitution acts, in m/s. The default is 1.
    pub restitution_speed: f32,
    /// The speed to which bodies are clamped, in m/s. The default is 400.
    pub max_speed: f32,
    /// The stiffness of contacts, in hertz. The default is 30.
    pub contact_hertz: f32,
    /// The damping of contacts, where 1 is critical. The default is 10.
    pub contact_damping_ratio: f32,
    /// How fast overlapping shapes may be pushed apart, in m/s. The default is 3.
    pub contact_speed: f32,
    /// How many ticks back a timeline can go. The default is 3,600.
    pub history_ticks: u64,
    /// Which results to give. The default is the newest, [`SIMULATION_VERSION`]. An older version
    /// gives for ever the bits that it was released with, those since corrected included, so a game
    /// that stores inputs or saves should store this with them.
    pub simulation_version: u32,
    /// The most threads that work on a step, counting the caller's. The others are those of the
    /// process's [pool](crate::parallel). The default is 1, and a target without threads, such as
    /// WebAssembly, uses one in any case. Not stored in files.
    #[serde(skip)]
    pub workers: u32,
    /// Which build of the engine to run. Not stored in files.
    #[serde(skip)]
    pub simd: Simd,
}

// No session has version 0. It stands for one that is written elsewhere, as in a replay's header.
sparse! {
    Config<D> {
        gravity, tick_rate, sub_steps, sleep, continuous, warm_starting, hit_speed,
        restitution_speed, max_speed, contact_hertz, contact_damping_ratio, contact_speed,
        history_ticks, simulation_version if is_set;
        workers, simd
    }
}

impl<D: Dimension> Default for Config<D> {
    fn default() -> Self {
        Self {
            gravity: Vector::from_xyz([0.0, -10.0, 0.0]),
            tick_rate: 60.0,
            sub_steps: 4,
            sleep: true,
            continuous: true,
            warm_starting: true,
            hit_speed: 1.0,
            restitution_speed: 1.0,
            max_speed: 400.0,
            contact_hertz: 30.0,
            contact_damping_ratio: 10.0,
            contact_speed: 3.0,
            history_ticks: 3600,
            simulation_version: SIMULATION_VERSION,
            workers: 1,
            simd: Simd::Auto,
        }
    }
}

impl<D: Dimension> Config<D> {
    setters! {
        gravity: into D::Vector,
        tick_rate: f32,
        sub_steps: u32,
        sleep: bool,
        continuous: bool,
        warm_starting: bool,
        hit_speed: f32,
        restitution_speed: f32,
        max_speed: f32,
        contact_hertz: f32,
        contact_damping_ratio: f32,
        contact_speed: f32,
        history_ticks: u64,
        simulation_version: u32,
        workers: u32,
        simd: Simd,
    }

    pub(crate) fn corrections(&self) -> Corrections {
        Corrections::of(self.simulation_version)
    }

    /// The first setting that makes the two simulate differently. Gravity is left out, since a
    /// command can change it.
    pub(crate) fn first_difference(&self, other: &Self) -> Option<&'static str> {
        macro_rules! compare {
            ($($field:ident),*) => { [$((stringify!($field), self.$field == other.$field)),*] };
        }
        let settings = compare!(
            simulation_version,
            tick_rate,
            sub_steps,
            sleep,
            continuous,
            warm_starting,
            hit_speed,
            restitution_speed,
            max_speed,
            contact_hertz,
            contact_damping_ratio,
            contact_speed
        );
        settings.into_iter().find(|(_, same)| !same).map(|(name, _)| name)
    }
}

/// Which build of an engine a session runs. All give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The fastest that the processor has, unless `BOXLOCK_SIMD=baseline` is in the environment.
    #[default]
    Auto,
    /// The portable build: SSE2 on x86-64, NEON on aarch64.
    Baseline,
}
