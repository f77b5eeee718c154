//! Between the header's records and the model.
//!
//! Only what the model cannot express is refused here: unknown kinds and flags, and null arrays.
//! Values are left to the session, so a C host meets the same checks as a Rust one.

mod bodies;
mod characters;
mod commands;
mod definitions;
mod draw;
mod forms;
mod ground;
mod joint_records;
mod joints;
mod results;
mod rigs;
mod vehicles;

pub(super) use joints::set_motor;

use super::failure::{Failure, Outcome};
use super::pointer::gather;
use super::records::*;
use crate::limits::MAX_BODIES;
use crate::math::{Rotation, Vector, Widen};
use crate::{Config, Dimension, Pose, QueryFilter, Simd};

/// A flags field in which every bit is known.
#[derive(Clone, Copy)]
pub(super) struct Flags(u32);

impl Flags {
    /// A later release may give any other bit a meaning, so none can be passed over.
    pub(super) fn new(name: &str, bits: u32, known: u32) -> Outcome<Self> {
        match bits & !known {
            0 => Ok(Self(bits)),
            other => {
                Err(Failure::invalid(format_args!("{name} has {other:#x}, which is not allowed")))
            }
        }
    }

    /// For a family of flags that runs from bit 0 to `last`.
    pub(super) fn up_to(name: &str, bits: u32, last: u32) -> Outcome<Self> {
        Self::new(name, bits, last | (last - 1))
    }

    pub(super) fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    fn given<T>(self, flag: u32, value: impl FnOnce() -> Outcome<T>) -> Outcome<Option<T>> {
        self.has(flag).then(value).transpose()
    }
}

/// The flags whose conditions hold.
pub(super) fn flags<const N: usize>(flags: [(bool, u32); N]) -> u32 {
    flags.into_iter().filter(|&(holds, _)| holds).fold(0, |all, (_, flag)| all | flag)
}

/// Lowers the items of an array, and names the one that is refused.
pub(super) fn each<T, U>(
    name: &str,
    items: impl ExactSizeIterator<Item = T>,
    lower: impl Fn(T) -> Outcome<U>,
) -> Outcome<Vec<U>> {
    gather(items.enumerate().map(|(index, item)| {
        lower(item).map_err(|failure| failure.after(format_args!("{name}[{index}].")))
    }))
}

/// Refuses what 2D has no room for, since it would otherwise be dropped without a word.
fn about_z<D: Dimension>(name: &str, x: f32, y: f32) -> Outcome {
    if D::N == 2 && (x != 0.0 || y != 0.0) {
        let message = format_args!("{name} has x {x} and y {y}, must be 0: 2D turns about z");
        return Err(Failure::invalid(message));
    }
    Ok(())
}

impl boxlock_vec3 {
    pub(super) fn vector<V: Vector>(self) -> V {
        V::from_xyz([self.x, self.y, self.z])
    }

    pub(super) fn in_space<D: Dimension>(self) -> D::Vector {
        self.vector()
    }

    fn angular<D: Dimension>(self, name: &str) -> Outcome<D::Angular> {
        about_z::<D>(name, self.x, self.y).map(|()| Widen::narrow([self.x, self.y, self.z]))
    }

    pub(super) fn of(value: impl Widen<[f32; 3]>) -> Self {
        let [x, y, z] = value.widen();
        Self { x, y, z }
    }
}

impl boxlock_rotation {
    fn decode<D: Dimension>(self, name: &str) -> Outcome<D::Rotation> {
        if self == Self::default() {
            return Ok(Default::default());
        }
        about_z::<D>(name, self.x, self.y).map(|()| Widen::narrow([self.x, self.y, self.z, self.w]))
    }

    pub(super) fn of(rotation: impl Rotation) -> Self {
        let [x, y, z, w] = rotation.widen();
        Self { x, y, z, w }
    }
}

impl boxlock_pose {
    pub(super) fn decode<D: Dimension>(self) -> Outcome<Pose<D>> {
        Ok(Pose {
            position: self.position.vector(),
            rotation: self.rotation.decode::<D>("rotation")?,
        })
    }
}

impl boxlock_config {
    pub(super) fn decode<D: Dimension>(&self) -> Outcome<Config<D>> {
        let flags = Flags::up_to("config: flags", self.flags, BOXLOCK_CONFIG_EXPECT_ROLLBACK)?;
        Ok(Config {
            gravity: self.gravity.vector(),
            tick_rate: self.tick_rate,
            sub_steps: self.sub_steps,
            sleep: !flags.has(BOXLOCK_CONFIG_NO_SLEEP),
            continuous: !flags.has(BOXLOCK_CONFIG_NO_CONTINUOUS),
            warm_starting: !flags.has(BOXLOCK_CONFIG_NO_WARM_STARTING),
            hit_speed: self.hit_speed,
            restitution_speed: self.restitution_speed,
            max_speed: self.max_speed,
            contact_hertz: self.contact_hertz,
            contact_damping_ratio: self.contact_damping_ratio,
            contact_speed: self.contact_speed,
            history_ticks: self.history_ticks,
            simulation_version: crate::SIMULATION_VERSION,
            workers: self.workers,
            simd: if flags.has(BOXLOCK_CONFIG_BASELINE_SIMD) { Simd::Baseline } else { Simd::Auto },
        })
    }
}

/// What a query sees, and when.
pub(super) struct Sight {
    pub(super) filter: QueryFilter,
    pub(super) exclude: Vec<u64>,
    pub(super) tick: Option<u64>,
}

impl boxlock_query_options {
    pub(super) fn decode(&self) -> Outcome<Sight> {
        let flags = Flags::up_to("options.flags", self.flags, BOXLOCK_QUERY_AT_TICK)?;
        if self.tick != 0 && !flags.has(BOXLOCK_QUERY_AT_TICK) {
            let message = format_args!("options.tick is set, but BOXLOCK_QUERY_AT_TICK is not");
            return Err(Failure::invalid(message));
        }
        // SAFETY: the count came with the pointer.
        let exclude =
            unsafe { self.exclude.array("options.exclude", self.exclude_count, MAX_BODIES) }?;
        Ok(Sight {
            filter: QueryFilter::new(self.category_bits, self.mask_bits)
                .include_sensors(flags.has(BOXLOCK_QUERY_SENSORS)),
            exclude,
            tick: flags.has(BOXLOCK_QUERY_AT_TICK).then_some(self.tick),
        })
    }
}
