//! Which vehicles take part in a step, at a cost that follows what is awake.

use super::double;
use super::layout::Layout;
use super::rigid::Rigid;
use super::room::{Trip, VehicleRoom};
use crate::engine::{Group, RawState};
use crate::math::Dimension;
use crate::model::Filter;
use crate::session::Session;
use crate::session::bodies::BodyRecord;

fn filter_of<D: Dimension>(layout: &Layout, chassis: &BodyRecord<D>) -> Filter {
    let solid = || chassis.shapes().find(|(_, shape)| !shape.sensor).map(|(_, shape)| shape.filter);
    layout.definition.filter.or_else(solid).unwrap_or_default()
}

impl<D: Dimension> Session<D> {
    /// Gives every vehicle that is awake its forces. The step must follow at once.
    #[inline]
    pub(in crate::session) fn start_vehicles(&mut self) {
        if const { D::N == 3 } && self.state.vehicles.records.len() > 0 {
            self.find_awake_vehicles();
            for index in 0..self.vehicle_room.entities.len() {
                self.start_vehicle(self.vehicle_room.entities[index]);
            }
        }
    }

    /// Lists them by entity, once those that stand on something awake have been woken.
    fn find_awake_vehicles(&mut self) {
        loop {
            let asleep = self.world.sleeping_groups();
            self.world.bodies(Group::Awake, &mut self.vehicle_room.awake);
            for index in 0..self.vehicle_room.awake.len() {
                self.wake_riders(self.vehicle_room.awake[index].entity());
            }
            if self.world.sleeping_groups() == asleep {
                break;
            }
        }
        let VehicleRoom { awake, entities, .. } = &mut self.vehicle_room;
        let is_vehicle = |entity: &u64| self.state.vehicles.get(*entity).is_some();
        entities.clear();
        entities.extend(awake.iter().map(RawState::entity).filter(is_vehicle));
        entities.sort_unstable();
    }

    fn start_vehicle(&mut self, entity: u64) {
        let seconds = f64::from(self.tick_seconds());
        let (world, state, room) = (&mut self.world, &self.state, &mut self.vehicle_room);
        let (Some(record), Ok(body)) = (state.vehicles.get(entity), state.bodies.get(entity))
        else {
            return;
        };
        let (layout, settings) = (&*record.layout, &body.settings);
        let reach = layout.definition.steering_speed * seconds as f32;
        let steering =
            record.controls.steering.clamp(record.steering - reach, record.steering + reach);
        let wheels = room.wheels.len()..room.wheels.len() + record.wheels.len();
        let trip = Trip { entity, chassis: room.bodies.len(), wheels, steering };

        room.bodies.push(Rigid::new(world, body.key, settings, 0.0, seconds));
        let filter = filter_of(layout, body);
        let patches = room.find_ground((world, &state.bodies), (layout, steering, filter), seconds);
        room.add_wheels(&trip, record, &patches, seconds);

        let (chassis, pending) = (&mut room.bodies[trip.chassis], world.response(body.key));
        let speed = chassis.velocity.length() + chassis.spin.length();
        let weight = double(state.gravity) * (chassis.mass * f64::from(settings.gravity_scale));
        chassis.expect(weight + pending.force, pending.torque);
        room.find_forces(&trip, record, seconds);

        // The ground must fall asleep first, under the load. While it is awake it wakes the vehicle,
        // and once it is asleep a vehicle at rest lets it be.
        let (chassis, grounds) = (&room.bodies[trip.chassis], &room.bodies[trip.chassis + 1..]);
        let is_driven = |it: &Rigid| it.mass == 0.0 && (it.velocity, it.spin) != Default::default();
        let slow = f64::from(settings.sleep_speed);
        let is_busy = speed > slow
            || record.controls.throttle != 0.0
            || room.wheels[trip.wheels.clone()].iter().any(|wheel| wheel.hub.speed.abs() > slow);
        if is_busy || steering != record.steering || grounds.iter().any(is_driven) {
            world.keep_awake(chassis.key);
        }
        chassis.apply(world);
        for ground in grounds.iter().filter(|ground| ground.mass > 0.0 && chassis.mass > 0.0) {
            if is_busy {
                world.keep_awake(ground.key);
            }
            if is_busy || ground.is_awake {
                ground.apply(world);
            }
        }
        room.trips.push(trip);
    }

    /// Brings the wheels up to where the step has left the bodies.
    #[inline]
    pub(in crate::session) fn finish_vehicles(&mut self) {
        if const { D::N == 3 } && !self.vehicle_room.trips.is_empty() {
            let seconds = f64::from(self.tick_seconds());
            let (world, room) = (&self.world, &mut self.vehicle_room);
            for trip in &room.trips {
                self.state.vehicles.change(trip.entity, |record| {
                    room.finish(world, trip, record, seconds);
                });
            }
            room.trips.clear();
            room.bodies.clear();
            room.wheels.clear();
        }
    }
}
