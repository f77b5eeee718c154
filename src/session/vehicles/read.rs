//! Reads vehicles back.

use super::{WheelMotion, double, single, single_vector};
use crate::engine::FloatMode;
use crate::math::{D3, DFrame3, DMat3, Dimension, Pose};
use crate::model::{Result, Vehicle, VehicleState, WheelState};
use crate::session::Session;

/// Each of these that takes an entity refuses one that is not a vehicle's chassis.
impl<D: Dimension> Session<D> {
    /// A vehicle's definition.
    pub fn vehicle(&self, entity: u64) -> Result<&Vehicle> {
        Ok(&self.vehicle_record(entity)?.layout.definition)
    }

    /// The same, for asking of every body: it makes no error for those that have none.
    pub(crate) fn vehicle_on(&self, entity: u64) -> Option<&Vehicle> {
        self.state.vehicles.get(entity).map(|record| &record.layout.definition)
    }

    /// Every vehicle with its chassis's entity, sorted by entity.
    pub fn vehicles(&self) -> impl ExactSizeIterator<Item = (u64, &Vehicle)> {
        let records = self.state.vehicles.records.iter();
        records.map(|(entity, record)| (entity, &record.layout.definition))
    }

    /// How a vehicle is being driven.
    pub fn vehicle_state(&self, entity: u64) -> Result<VehicleState> {
        let _mode = FloatMode::enter();
        self.stable()?;
        let (record, chassis) = (self.vehicle_record(entity)?, self.body(entity)?);
        let forward = chassis.pose().to_frame().rotation * record.layout.forward;
        Ok(VehicleState {
            controls: record.controls,
            steering: record.steering,
            speed: single(double(chassis.linear_velocity).dot(forward)),
            grounded: record.wheels.iter().any(|wheel| wheel.contact.is_some()),
        })
    }

    /// A vehicle's wheels, in the order of its definition. They hang from the chassis as it is now,
    /// and all else is as the last step left it.
    pub fn wheels(&self, entity: u64) -> Result<impl ExactSizeIterator<Item = WheelState>> {
        self.stable()?;
        let (record, chassis) = (self.vehicle_record(entity)?, self.body(entity)?.pose());
        let layout = &record.layout;
        Ok(record.wheels.iter().enumerate().map(move |(index, motion)| {
            let _mode = FloatMode::enter();
            let WheelMotion { extension, angle, spin, contact, .. } = *motion;
            let top = double(layout.definition.wheels[index].position);
            let steering_angle = layout.steering_angle(index, record.steering);
            let turn = DMat3::from_axis_angle(layout.up, -steering_angle)
                * DMat3::from_axis_angle(layout.right, -f64::from(angle));
            let local = DFrame3::new(top - layout.up * f64::from(extension), turn);
            let frame = chassis.to_frame() * local;
            WheelState {
                position: single_vector(frame.position),
                rotation: Pose::<D3>::from_frame(frame).rotation,
                extension,
                steering_angle: single(steering_angle),
                spin,
                contact,
            }
        }))
    }
}
