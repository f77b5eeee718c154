//! What vehicles do before and after a step, at a cost that follows what is awake.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use super::layout::Layout;
use super::rigid::{Rigid, frame_of};
use super::tyre::{Duty, Hub, Patch, Tyre};
use super::{Record, WheelMotion, chassis, double, single, single_vector};
use crate::engine::{Convex, Ground, Group, RawState, World};
use crate::math::{DFrame3, DVec2, DVec3, Dimension};
use crate::model::limits::{MAX_LENGTH, MAX_WHEELS};
use crate::model::{Filter, Wheel, WheelContact};
use crate::session::Session;
use crate::session::bodies::{Bodies, BodyRecord};

/// How often each wheel's force is brought into agreement with the others'.
const PASSES: usize = 8;

/// The sines of 0°, 15° and so on to 90°, for the outline of a tyre.
const SINES: [f64; 7] = [0.0, 0.2588, 0.5, 0.7072, 0.866, 0.9659, 1.0];

/// What a step works out, kept from one to the next for its memory.
#[derive(Default)]
pub(in crate::session) struct VehicleRoom {
    awake: Vec<RawState>,
    entities: Vec<u64>,
    trips: Vec<Trip>,
    /// Each chassis, and after it each body that it stands on.
    bodies: Vec<Rigid>,
    wheels: Vec<Rolling>,
}

/// One vehicle's part of the room.
struct Trip {
    entity: u64,
    chassis: usize,
    wheels: Range<usize>,
    steering: f32,
}

struct Rolling {
    hub: Hub,
    tyre: Option<Tyre>,
}

/// A wheel at the top of its travel, in the world.
struct Strut<'a> {
    wheel: &'a Wheel,
    top: DVec3,
    up: DVec3,
    /// Toward the right.
    axle: DVec3,
}

impl<'a> Strut<'a> {
    fn new(layout: &'a Layout, index: usize, steering: f32, chassis: DFrame3) -> Self {
        let wheel = &layout.definition.wheels[index];
        let (sin, cos) = libm::sincos(layout.steering_angle(index, steering));
        Self {
            wheel,
            top: chassis.point(double(wheel.position)),
            up: chassis.rotation * layout.up,
            axle: chassis.rotation * (layout.right * cos - layout.forward * sin),
        }
    }

    /// A tyre is a disc with a rounding: their two radii.
    fn radii(&self) -> [f64; 2] {
        let rounding = f64::from(self.wheel.radius.min(0.5 * self.wheel.width));
        [f64::from(self.wheel.radius) - rounding, rounding]
    }

    /// The cast starts a radius higher, so that it finds ground which the wheel has sunk into.
    fn cast<D: Dimension>(
        &self,
        world: &World<D>,
        chassis: &Rigid,
        filter: Filter,
    ) -> Option<Ground> {
        // As for any query. A NaN is not in the range either.
        (0.0..=f64::from(MAX_LENGTH)).contains(&self.top.length()).then_some(())?;
        let ([disc, rounding], ahead) = (self.radii(), self.up.cross(self.axle));
        let outline = (-6..=6_i8).map(|step| {
            let index = usize::from(step.unsigned_abs());
            let along = SINES[index] * f64::from(step.signum());
            single_vector((ahead * along - self.up * SINES[6 - index]) * disc)
        });
        let radius = disc + rounding;
        let tyre =
            Convex::new(single_vector(self.top + self.up * radius), outline, rounding as f32);
        let path = [self.top, self.up * -(radius + f64::from(self.wheel.travel))];
        world.wheel_cast(chassis.key, filter, &tyre, path.map(single_vector))
    }

    /// How far the wheel hangs when it rests on a plane, and where they touch. This is free of the
    /// cast's tolerance, and of the corners of its outline.
    fn rest_on(&self, point: DVec3, normal: DVec3) -> (f64, DVec3) {
        let [disc, rounding] = self.radii();
        let in_plane = (normal - self.axle * normal.dot(self.axle)).normalized().unwrap_or(self.up);
        let lowest = self.top - in_plane * disc - normal * rounding;
        let extension = (lowest - point).dot(normal) / normal.dot(self.up).max(0.1);
        (extension, lowest - self.up * extension)
    }
}

fn filter_of<D: Dimension>(layout: &Layout, chassis: &BodyRecord<D>) -> Filter {
    let solid = || chassis.shapes().find(|(_, shape)| !shape.sensor).map(|(_, shape)| shape.filter);
    layout.definition.filter.or_else(solid).unwrap_or_default()
}

impl VehicleRoom {
    /// Casts a vehicle's wheels. Its chassis is the last of the bodies.
    fn find_ground<D: Dimension>(
        &mut self,
        (world, bodies): (&World<D>, &Bodies<D>),
        (layout, steering, filter): (&Layout, f32, Filter),
        seconds: f64,
    ) -> [Option<Patch>; MAX_WHEELS] {
        let first = self.bodies.len() - 1;
        let mut patch = |index| {
            let chassis = &self.bodies[first];
            let strut = Strut::new(layout, index, steering, chassis.frame);
            let ground = strut.cast(world, chassis, filter)?;
            let (extension, point) = strut.rest_on(ground.point, ground.normal);
            let forward = ground.normal.cross(strut.axle).normalized()?;
            let height = (chassis.center - point).dot(strut.up);
            let raised = point + strut.up * (height * f64::from(layout.definition.roll_center));

            let (mass, is_it) =
                (chassis.mass, |body: &Rigid| body.key.slot() == ground.body.slot());
            let known = self.bodies[first..].iter().position(is_it);
            let body = known.map_or(self.bodies.len(), |place| first + place);
            if known.is_none() {
                let settings = &bodies.get(ground.shape.entity).ok()?.settings;
                self.bodies.push(Rigid::new(world, ground.body, settings, mass, seconds));
            }
            let (ground, right) = (Ground { point, ..ground }, forward.cross(ground.normal));
            Some(Patch { ground, body, raised, forward, right, extension })
        };
        std::array::from_fn(|index| if index < layout.mounts.len() { patch(index) } else { None })
    }

    /// Sets up each wheel, from the velocities at the start of the step.
    fn add_wheels(
        &mut self,
        trip: &Trip,
        record: &Record,
        patches: &[Option<Patch>],
        seconds: f64,
    ) {
        let (layout, chassis) = (&*record.layout, &self.bodies[trip.chassis]);
        let (vehicle, frame) = (&layout.definition, chassis.frame);
        let center = frame.rotation.transpose() * (chassis.center - frame.position);
        // The wheels of a chassis that no force moves still turn, whatever mass they are given.
        let mass = if chassis.mass > 0.0 { chassis.mass } else { 1.0 };
        let compression = |index: usize| {
            let travel = f64::from(vehicle.wheels[index].travel);
            patches[index].map_or(0.0, |patch| travel - patch.extension.max(0.0))
        };
        let mut ground_speeds = [0.0; MAX_WHEELS];
        for (speed, patch) in ground_speeds.iter_mut().zip(&patches[..vehicle.wheels.len()]) {
            *speed = match *patch {
                Some(Patch { ground, body, forward, .. }) => {
                    let under = self.bodies[body].velocity_at(ground.point);
                    (chassis.velocity_at(ground.point) - under - ground.surface_velocity)
                        .dot(forward)
                }
                None => chassis.velocity.dot(frame.rotation * layout.forward),
            };
        }
        let vehicle_speed = ground_speeds.iter().sum::<f64>() / vehicle.wheels.len() as f64;
        for (index, (wheel, mount)) in vehicle.wheels.iter().zip(&layout.mounts).enumerate() {
            let (motion, sprung) = (&record.wheels[index], mass * layout.share(index, center));
            let duty = Duty { sprung, driven: mass * mount.drive, braked: mass * mount.brake };
            let speeds = [
                f64::from(motion.spin) * f64::from(wheel.radius),
                ground_speeds[index],
                vehicle_speed,
            ];
            let hub = Hub::new((vehicle, wheel, record.controls), duty, speeds, seconds);
            let bar = mount.mirror.map_or([0.0; 2], |other| {
                [vehicle.anti_roll.into(), compression(index) - compression(other)]
            });
            let tyre = patches[index].map(|patch| {
                let (bodies, stretch) = ([chassis, &self.bodies[patch.body]], motion.stretch());
                Tyre::new((wheel, &hub, patch), bodies, (sprung, stretch), bar, seconds)
            });
            self.wheels.push(Rolling { hub, tyre });
        }
    }

    fn find_forces(&mut self, trip: &Trip, record: &Record, seconds: f64) {
        let (layout, wheels) = (&*record.layout, &mut self.wheels[trip.wheels.clone()]);
        let (before, grounds) = self.bodies.split_at_mut(trip.chassis + 1);
        let (chassis, place) =
            (&mut before[trip.chassis], |tyre: &Tyre| tyre.patch.body - trip.chassis - 1);
        chassis::meet_air(layout, chassis, !grounds.is_empty(), seconds);
        for (Rolling { hub, tyre }, motion) in wheels.iter_mut().zip(&record.wheels) {
            match (tyre, motion.contact) {
                (None, _) => hub.turn_in_air(),
                (Some(tyre), _) if chassis.mass == 0.0 => {
                    hub.speed = tyre.velocity([chassis, &grounds[place(tyre)]]).x;
                }
                (Some(tyre), Some(last)) => {
                    tyre.resume(double(last.force), [chassis, &mut grounds[place(tyre)]]);
                }
                (Some(_), None) => {}
            }
        }
        if chassis.mass == 0.0 {
            return;
        }
        for _ in 0..PASSES {
            for Rolling { hub, tyre } in wheels.iter_mut() {
                if let Some(tyre) = tyre {
                    tyre.settle(hub, [chassis, &mut grounds[place(tyre)]]);
                }
            }
        }
        let tyres = || wheels.iter().filter_map(|wheel| wheel.tyre.as_ref());
        if layout.definition.stability_control
            && !record.controls.handbrake
            && let Some(main) = tyres().max_by(|a, b| single(a.load).total_cmp(&single(b.load)))
        {
            chassis::stabilize(layout, [chassis, &mut grounds[place(main)]], tyres(), seconds);
        }
    }
}

impl WheelMotion {
    fn stretch(&self) -> DVec2 {
        self.stretch.map(f64::from).into()
    }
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
            world.rouse(chassis.key);
        }
        chassis.apply(world);
        for ground in grounds.iter().filter(|ground| ground.mass > 0.0 && chassis.mass > 0.0) {
            if is_busy {
                world.rouse(ground.key);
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

impl VehicleRoom {
    fn finish<D: Dimension>(
        &self,
        world: &World<D>,
        trip: &Trip,
        record: &mut Record,
        seconds: f64,
    ) {
        let (chassis, layout) = (&self.bodies[trip.chassis], Arc::as_ref(&record.layout));
        let state = world.body(chassis.key).get::<D>();
        let now = state.pose().to_frame();
        record.steering = trip.steering;
        let wheels = record.wheels.iter_mut().zip(&self.wheels[trip.wheels.clone()]);
        for (index, (motion, Rolling { hub, tyre })) in wheels.enumerate() {
            let strut = Strut::new(layout, index, trip.steering, now);
            let spin = if state.awake { hub.speed / f64::from(strut.wheel.radius) } else { 0.0 };
            let angle = single(libm::remainder(f64::from(motion.angle) + spin * seconds, TAU));
            let mut next = WheelMotion { angle, spin: single(spin), ..WheelMotion::default() };
            next.extension = strut.wheel.travel;
            if let Some(tyre) = tyre {
                let Patch { ground, raised, body, .. } = tyre.patch;
                let Ground { point, normal, .. } = ground;
                let body = &self.bodies[body];
                let carried = body.travel_of(point, frame_of(world, body.key));
                // From where the bodies went, not their velocities, so that no error adds up.
                let under = carried + ground.surface_velocity * seconds;
                let moved = tyre.flat([point, raised].map(|at| chassis.travel_of(at, now) - under));
                let slid = moved - DVec2::new(hub.speed * seconds, 0.0);
                next.stretch = <[f64; 2]>::from(tyre.relaxed(motion.stretch() + slid)).map(single);

                let (extension, point) = strut.rest_on(point + carried, normal);
                next.extension = single(extension).clamp(0.0, strut.wheel.travel);
                next.contact = Some(WheelContact {
                    entity: ground.shape.entity,
                    shape_index: ground.shape.shape_index,
                    material_id: ground.material_id,
                    point: single_vector(point),
                    normal: single_vector(normal),
                    force: single_vector(tyre.force()),
                    load: single(tyre.load),
                    forward_slip: single(-slid.x / seconds),
                    side_slip: single(slid.y / seconds),
                    skidding: tyre.hold < 1.0 && tyre.load > 0.0,
                });
            }
            *motion = next;
        }
    }
}
