//! Vehicles: what a session keeps of them, and what commands do to that.
//!
//! A wheel is a cast and a force. `step` finds the vehicles that are awake, and `room` takes each
//! through the step: `strut` casts a wheel, `tyre` works out its force, and `chassis` adds those of
//! the air and of stability control. The engine does the rest. The arithmetic is in `f64`, where no
//! value within the limits overflows.

mod chassis;
mod layout;
mod read;
mod rigid;
mod room;
mod saved;
mod step;
mod strut;
mod tyre;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::layout::Layout;
pub(super) use self::room::VehicleRoom;
pub(super) use self::saved::SavedVehicle;
use super::Session;
use crate::math::{DVec2, DVec3, Dimension, Widen};
use crate::model::{Error, Result, Subject, Vehicle, VehicleControls, WheelContact};
use crate::shared_map::SharedMap;

/// The most that any stored value may be, so that a state is finite however wild its world.
const HUGE: f32 = 1e30;

/// Each vehicle is shared with snapshots until it is changed, which a parked one is not.
#[derive(Clone, Default)]
pub(super) struct Vehicles {
    records: SharedMap<Arc<Record>>,
    /// The vehicles that have a wheel on each entity. The engine knows of no such contact, and so
    /// would not wake them.
    riders: SharedMap<SharedMap<()>>,
}

#[derive(Clone)]
struct Record {
    layout: Arc<Layout>,
    controls: VehicleControls,
    /// How far the steering has followed its control.
    steering: f32,
    wheels: Vec<WheelMotion>,
}

/// What a wheel takes from one step to the next.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WheelMotion {
    extension: f32,
    /// How far it has rolled, within ±π.
    angle: f32,
    spin: f32,
    /// How far the tyre is pulled forward and to the right of its patch of ground, in metres.
    stretch: [f32; 2],
    contact: Option<WheelContact>,
}

impl WheelMotion {
    fn stretch(&self) -> DVec2 {
        self.stretch.map(f64::from).into()
    }

    fn ground(&self) -> Option<u64> {
        self.contact.map(|contact| contact.entity)
    }
}

fn double(value: impl Widen<[f32; 3]>) -> DVec3 {
    value.widen().map(f64::from).into()
}

/// A value as it is stored, or given to the engine. It is finite and never −0.
fn single(value: f64) -> f32 {
    if value.is_nan() { 0.0 } else { (value as f32).clamp(-HUGE, HUGE) + 0.0 }
}

fn single_vector<V: Widen<[f32; 3]>>(value: DVec3) -> V {
    V::narrow(<[f64; 3]>::from(value).map(single))
}

impl Vehicles {
    fn get(&self, entity: u64) -> Option<&Record> {
        self.records.get(entity).map(Arc::as_ref)
    }

    /// Changes a vehicle, if there is one, and keeps `riders` up with its wheels.
    fn change(&mut self, entity: u64, change: impl FnOnce(&mut Record)) {
        let Some(record) = self.records.get_mut(entity).map(Arc::make_mut) else { return };
        let mut before = [None; crate::limits::MAX_WHEELS];
        before.iter_mut().zip(&record.wheels).for_each(|(ground, wheel)| *ground = wheel.ground());
        change(record);

        let now = || record.wheels.iter().filter_map(WheelMotion::ground);
        for left in before.into_iter().flatten().filter(|&old| now().all(|new| new != old)) {
            let others = self.riders.get_mut(left).map(|ids| (ids.remove(entity), ids.len()).1);
            if others == Some(0) {
                self.riders.remove(left);
            }
        }
        for met in now().filter(|&new| !before.contains(&Some(new))) {
            let mut ids = self.riders.remove(met).unwrap_or_default();
            ids.insert(entity, ());
            self.riders.insert(met, ids);
        }
    }

    /// A vehicle that is there already keeps its controls, and each wheel its motion.
    pub(super) fn set(&mut self, entity: u64, definition: &Vehicle) {
        let layout = Arc::new(Layout::new(definition.clone()));
        if self.get(entity).is_none() {
            let (controls, wheels) = Default::default();
            let record = Record { layout: layout.clone(), controls, steering: 0.0, wheels };
            self.records.insert(entity, Arc::new(record));
        }
        self.change(entity, |record| {
            record.layout = layout;
            let hanging = WheelMotion { extension: HUGE, ..WheelMotion::default() };
            record.wheels.resize(definition.wheels.len(), hanging);
            for (motion, wheel) in record.wheels.iter_mut().zip(&definition.wheels) {
                motion.extension = motion.extension.min(wheel.travel);
            }
        });
    }
}

impl<D: Dimension> Session<D> {
    fn vehicle_record(&self, entity: u64) -> Result<&Record> {
        self.state.bodies.get(entity)?;
        let reason = if D::N == 3 { "has not been set" } else { "exists only in 3D" };
        let missing = || Error::invalid(Subject::Entity(entity), "vehicle", reason);
        self.state.vehicles.get(entity).ok_or_else(missing)
    }

    /// The same controls again wake nothing, since a game gives them on every tick.
    pub(super) fn set_controls(&mut self, entity: u64, controls: VehicleControls) -> Result<()> {
        if self.vehicle_record(entity)?.controls != controls {
            self.state.vehicles.change(entity, |record| record.controls = controls);
            self.world.keep_awake(self.state.bodies.get(entity)?.key);
        }
        Ok(())
    }

    pub(super) fn remove_wheels(&mut self, entity: u64) {
        self.lift_wheels(entity);
        self.state.vehicles.records.remove(entity);
    }

    /// Takes any wheels off the ground, for a body that is no longer where it stood.
    pub(super) fn lift_wheels(&mut self, entity: u64) {
        self.wake_ground(entity);
        self.state.vehicles.change(entity, |record| {
            for wheel in &mut record.wheels {
                (wheel.contact, wheel.stretch) = Default::default();
            }
        });
    }

    /// Wakes what a vehicle stands on, which may have fallen asleep under its load.
    pub(super) fn wake_ground(&mut self, entity: u64) {
        let wheels = self.state.vehicles.get(entity).into_iter().flat_map(|record| &record.wheels);
        for ground in wheels.filter_map(WheelMotion::ground) {
            if let Ok(body) = self.state.bodies.get(ground) {
                self.world.set_awake(body.key, true);
            }
        }
    }

    /// Wakes the vehicles that stand on a body.
    #[inline]
    pub(super) fn wake_riders(&mut self, entity: u64) {
        for (rider, ()) in self.state.vehicles.riders.get(entity).iter().flat_map(|ids| ids.iter())
        {
            if let Ok(chassis) = self.state.bodies.get(rider) {
                self.world.set_awake(chassis.key, true);
            }
        }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/vehicles.md")]
struct Manual;
