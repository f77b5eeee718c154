//! One step of a vehicle: its ground, its forces, and where they leave its wheels.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use super::layout::Layout;
use super::rigid::{Rigid, frame_of};
use super::strut::Strut;
use super::tyre::{Duty, Hub, Patch, Tyre};
use super::{Record, WheelMotion, chassis, double, single, single_vector};
use crate::engine::{Ground, RawState, World};
use crate::math::{DVec2, Dimension};
use crate::model::limits::MAX_WHEELS;
use crate::model::{Filter, WheelContact};
use crate::session::bodies::Bodies;

/// How often each wheel's force is brought into agreement with the others'.
const PASSES: usize = 8;

/// What a step works out, kept from one to the next for its memory.
#[derive(Default)]
pub(in crate::session) struct VehicleRoom {
    pub(super) awake: Vec<RawState>,
    pub(super) entities: Vec<u64>,
    pub(super) trips: Vec<Trip>,
    /// Each chassis, and after it each body that it stands on.
    pub(super) bodies: Vec<Rigid>,
    pub(super) wheels: Vec<Rolling>,
}

/// One vehicle's part of the room.
pub(super) struct Trip {
    pub(super) entity: u64,
    pub(super) chassis: usize,
    pub(super) wheels: Range<usize>,
    pub(super) steering: f32,
}

pub(super) struct Rolling {
    pub(super) hub: Hub,
    tyre: Option<Tyre>,
}

impl VehicleRoom {
    /// Casts a vehicle's wheels. Its chassis is the last of the bodies.
    pub(super) fn find_ground<D: Dimension>(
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
    pub(super) fn add_wheels(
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

    pub(super) fn find_forces(&mut self, trip: &Trip, record: &Record, seconds: f64) {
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

    /// Brings a vehicle's wheels up to where the step has left the bodies.
    pub(super) fn finish<D: Dimension>(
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
