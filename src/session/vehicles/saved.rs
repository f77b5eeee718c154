//! A vehicle as a portable snapshot holds it, in JSON.

use serde::{Deserialize, Serialize};

use super::{HUGE, WheelMotion};
use crate::math::{Dimension, Vector};
use crate::model::check::{Locate, require};
use crate::model::{Command, Result, Subject, Vehicle, VehicleControls, Wheel};
use crate::session::Session;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::session) struct SavedVehicle {
    entity: u64,
    definition: Vehicle,
    controls: VehicleControls,
    steering: f32,
    wheels: Vec<WheelMotion>,
}

impl WheelMotion {
    fn fits(&self, wheel: &Wheel) -> bool {
        let are_finite = |values: &[f32]| values.iter().all(|value| value.abs() <= HUGE);
        let contact_fits = self.contact.is_none_or(|it| {
            are_finite([it.point, it.normal, it.force].map(Vector::to_xyz).as_flattened())
                && are_finite(&[it.load, it.forward_slip, it.side_slip])
        });
        contact_fits
            && (0.0..=wheel.travel).contains(&self.extension)
            && are_finite(&[self.angle, self.spin])
            && are_finite(&self.stretch)
    }
}

impl<D: Dimension> Session<D> {
    pub(in crate::session) fn saved_vehicles(&self) -> Vec<SavedVehicle> {
        let records = self.state.vehicles.records.iter();
        let saved = records.map(|(entity, record)| SavedVehicle {
            entity,
            definition: record.layout.definition.clone(),
            controls: record.controls,
            steering: record.steering,
            wheels: record.wheels.clone(),
        });
        saved.collect()
    }

    /// Takes what a file says, if it could be so. Unlike a command, this wakes nothing.
    pub(in crate::session) fn adopt_vehicle(&mut self, saved: SavedVehicle) -> Result<()> {
        let SavedVehicle { entity, definition, controls, steering, wheels } = saved;
        self.admit(&Command::SetVehicle { entity, definition: definition.clone() })?;
        let fits = wheels.len() == definition.wheels.len()
            && wheels.iter().zip(&definition.wheels).all(|(motion, wheel)| motion.fits(wheel));
        controls
            .check()
            .and(controls.steering(steering).check())
            .and(require(fits, "wheels", "are in a state that their definition does not allow"))
            .of(Subject::Entity(entity))?;
        self.state.vehicles.set(entity, &definition);
        self.state.vehicles.change(entity, |record| {
            (record.controls, record.steering, record.wheels) = (controls, steering, wheels);
        });
        Ok(())
    }
}
