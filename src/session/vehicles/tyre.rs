//! The force of one wheel.
//!
//! Its spring and its tyre are far too stiff to be worked out from the velocity at the start of a
//! step. So each force is the one that agrees with the velocity that it leaves at the end.
//!
//! A tyre is a spring too, between the wheel and a patch of ground, which is what holds a parked
//! vehicle without creep. Rolling lets the stretch out, so a lasting force needs a lasting slip:
//! that is the slip angle. Where the stretch would pull harder than friction allows, it skids.

use std::f64::consts::TAU;

use super::rigid::Rigid;
use crate::engine::Ground;
use crate::math::{DVec2, DVec3};
use crate::model::{Vehicle, VehicleControls, Wheel};

/// A wheel's inertia, as a share of the mass that it bears.
pub(super) const WHEEL_INERTIA: f64 = 0.05;
/// How fast that mass rings on a tyre that stands still, in rad/s. A pull of 1 g stretches it 1 cm.
const TYRE_RATE: f64 = 30.0;
/// Rolling damps a tyre. Below this speed in m/s, it gets a damper of its own.
const CREEP_SPEED: f64 = 2.0;
/// A damper pushes no harder than at this speed in m/s, or a kerb would throw the vehicle.
const DAMPER_SPEED: f64 = 3.0;
/// How a wheel that is past the top of its travel comes back: in 1/s, and at most in m/s.
const RETURN_RATE: f64 = 12.0;
const RETURN_SPEED: f64 = 1.0;
/// The most that the stop at the top of the travel adds to the spring, in m/s². The chassis may hit
/// the ground in the same step, and a stop that had braked it too would throw it back up.
const STOP_STRENGTH: f64 = 50.0;
/// How far the assists let a wheel's speed differ from the ground's, in m/s: at the least, and in
/// the air.
const LEAST_SLIP: f64 = 0.3;
const AIR_SLIP: f64 = 3.0;

/// What turns a wheel. Forces and speeds are those at its tread.
#[derive(Clone, Copy)]
pub(super) struct Hub {
    /// The wheel's inertia, as the force that changes its speed by 1 m/s in a step.
    inertia: f64,
    initial_speed: f64,
    pub(super) speed: f64,
    /// The speed of the ground under it, at the start of the step.
    ground_speed: f64,
    /// Negative in reverse.
    motor: f64,
    top_speed: f64,
    brake: f64,
    is_locked: bool,
    anti_lock: bool,
    traction_control: bool,
}

/// A wheel's part in its vehicle.
#[derive(Clone, Copy)]
pub(super) struct Duty {
    /// The masses that it bears, drives and brakes, in kilograms.
    pub(super) sprung: f64,
    pub(super) driven: f64,
    pub(super) braked: f64,
}

impl Hub {
    /// The speeds are those of the tread, of the ground under it, and of that under all the wheels.
    pub(super) fn new(
        (vehicle, wheel, controls): (&Vehicle, &Wheel, VehicleControls),
        duty: Duty,
        [speed, ground_speed, vehicle_speed]: [f64; 3],
        seconds: f64,
    ) -> Self {
        let throttle = f64::from(controls.throttle);
        let onward = vehicle_speed * throttle.signum();
        let top_speed = if throttle < 0.0 { vehicle.reverse_speed } else { vehicle.top_speed };
        let is_coasting = throttle == 0.0 || onward > top_speed.into();
        let by_power = if onward > 0.0 { f64::from(vehicle.power) / onward } else { f64::MAX };
        let motor = throttle * by_power.min(vehicle.acceleration.into()) * duty.driven;
        let coasting = if is_coasting { f64::from(vehicle.coasting) * duty.sprung } else { 0.0 };
        let brake = f64::from(controls.brake) * f64::from(vehicle.braking) * duty.braked;
        Self {
            inertia: WHEEL_INERTIA * duty.sprung / seconds,
            initial_speed: speed,
            speed,
            ground_speed,
            // With what the wheels themselves take, so that the vehicle gets the figure it names.
            motor: motor * (1.0 + WHEEL_INERTIA),
            brake: brake.max(coasting) * (1.0 + WHEEL_INERTIA),
            // A differential: in a turn, the outer wheels may go faster than the inner.
            top_speed: f64::from(top_speed) + ground_speed * throttle.signum() - onward,
            is_locked: controls.handbrake && wheel.handbrake,
            anti_lock: vehicle.anti_lock,
            traction_control: vehicle.traction_control,
        }
    }

    /// Finds the speed at the end of the step, given that the tyre holds the wheel back by
    /// `grip * speed + pull`. The assists keep it within `slip` of `ground_speed`.
    fn turn(&mut self, grip: f64, pull: f64, ground_speed: f64, slip: f64) {
        let resistance = self.inertia + grip;
        let mut speed = (self.inertia * self.initial_speed - pull) / resistance;

        let way = self.motor.signum();
        let most = if self.traction_control { way * ground_speed + slip } else { f64::MAX };
        let wanted = (most.min(self.top_speed) - way * speed).max(0.0);
        speed += way * wanted.min(self.motor.abs() / resistance);

        let way = speed.signum();
        let least = if self.anti_lock { (way * ground_speed - slip).max(0.0) } else { 0.0 };
        speed -= way * (way * speed - least).max(0.0).min(self.brake / resistance);
        self.speed = if self.is_locked { 0.0 } else { speed };
    }

    pub(super) fn turn_in_air(&mut self) {
        self.turn(0.0, 0.0, self.ground_speed, AIR_SLIP);
    }
}

/// A force that is `rest - damping * speed`, for the speed along it at the end of the step.
#[derive(Clone, Copy, Default)]
struct Law {
    rest: f64,
    damping: f64,
}

/// Where a wheel meets the ground.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) ground: Ground,
    /// Which of the step's bodies the ground is.
    pub(super) body: usize,
    /// Where the sideways force acts on the chassis.
    pub(super) raised: DVec3,
    pub(super) forward: DVec3,
    pub(super) right: DVec3,
    /// Negative past the top of the travel.
    pub(super) extension: f64,
}

/// A wheel on the ground, for one step.
#[derive(Clone, Copy)]
pub(super) struct Tyre {
    pub(super) patch: Patch,
    spring: Law,
    most_spring: f64,
    most_load: f64,
    friction: f64,
    /// The force of a metre of stretch, and the share of the stretch that outlasts this step.
    stiffness: f64,
    lasting: f64,
    /// What the tyre pulls with if it does not slip, and how much more for each m/s that it does.
    pull: DVec2,
    damping: f64,
    /// The slip at which a newton of force is reached, in m/s.
    slip_per_force: f64,
    is_steered: bool,
    /// The speed that a newton gives the patch in one step: along the normal, and at most across.
    give: [f64; 2],
    pub(super) load: f64,
    /// Forward and to the right.
    pub(super) grip: DVec2,
    /// The share of its pull that friction allows.
    pub(super) hold: f64,
}

impl Tyre {
    /// `bar` is the anti-roll bar's stiffness, and how much more it is compressed here than at its
    /// other end.
    pub(super) fn new(
        (wheel, hub, patch): (&Wheel, &Hub, Patch),
        [chassis, ground]: [&Rigid; 2],
        (mass, stretch): (f64, DVec2),
        [bar, twist]: [f64; 2],
        seconds: f64,
    ) -> Self {
        let rate = TAU * f64::from(wheel.suspension.hertz);
        let spring = mass * rate * rate;
        let damper = 2.0 * mass * rate * f64::from(wheel.suspension.damping_ratio);
        let rest = spring * (f64::from(wheel.travel) - patch.extension.max(0.0) + bar * twist);
        let damping = damper + spring * (1.0 + bar) * seconds;

        let (stiffness, speed) = (mass * TYRE_RATE * TYRE_RATE, hub.ground_speed.abs());
        let cornering = mass * f64::from(wheel.stiffness);
        let lasting = 1.0 / (1.0 + seconds * speed * stiffness / cornering);
        let at_rest = mass * TYRE_RATE * (1.0 - speed / CREEP_SPEED).max(0.0);

        let point = patch.ground.point;
        let give = |way, at, share: f64| chassis.give(way, at) + share * ground.give(way, point);
        let across = [(patch.forward, point), (patch.right, patch.raised)]
            .map(|(way, at)| give(way, at, ground.grip_share));
        Self {
            patch,
            spring: Law { rest, damping },
            most_spring: rest + damping * DAMPER_SPEED,
            most_load: rest + damping * DAMPER_SPEED + mass * STOP_STRENGTH,
            friction: libm::sqrt(f64::from(wheel.friction) * patch.ground.friction),
            stiffness,
            lasting,
            pull: stretch * (-stiffness * lasting),
            damping: (stiffness * seconds + at_rest) * lasting,
            slip_per_force: speed / cornering,
            is_steered: wheel.steering != 0.0,
            give: [give(patch.ground.normal, point, ground.load_share), across[0].max(across[1])],
            load: 0.0,
            grip: DVec2::ZERO,
            hold: 1.0,
        }
    }

    /// Starts from the force of the last step. What holds the ground up is unknown, so it is taken
    /// to have balanced that force: only a change moves the ground.
    pub(super) fn resume(&mut self, force: DVec3, [chassis, ground]: [&mut Rigid; 2]) {
        let Patch { ground: Ground { point, normal, .. }, raised, forward, right, .. } = self.patch;
        self.load = force.dot(normal).max(0.0);
        self.grip = DVec2::new(force.dot(forward), force.dot(right));
        chassis.push(normal * self.load + forward * self.grip.x, point);
        chassis.push(right * self.grip.y, raised);
        let grip = forward * self.grip.x + right * self.grip.y;
        ground.bear(-(normal * (self.load * ground.load_share) + grip * ground.grip_share), point);
    }

    /// Brings the force into agreement with the velocities, the other wheels' forces being given.
    pub(super) fn settle(&mut self, hub: &mut Hub, [chassis, ground]: [&mut Rigid; 2]) {
        let Patch { ground: Ground { point, normal, .. }, raised, forward, right, .. } = self.patch;
        let rising = (chassis.velocity_at(point) - ground.velocity_at(point)).dot(normal);
        let load = self.load_at(rising - self.give[0] * self.load);
        chassis.push(normal * (load - self.load), point);
        ground.push(normal * ((self.load - load) * ground.load_share), point);
        self.load = load;

        let velocity = self.velocity([chassis, ground]);
        let change = self.grip_at(hub, velocity) - self.grip;
        chassis.push(forward * change.x, point);
        chassis.push(right * change.y, raised);
        ground.push((forward * change.x + right * change.y) * -ground.grip_share, point);
        self.grip = self.grip + change;
    }

    /// `rising` is the speed at which the wheel would leave the ground if it had no load.
    fn load_at(&self, rising: f64) -> f64 {
        let (Law { rest, damping }, give) = (self.spring, self.give[0]);
        let spring = ((rest - damping * rising) / (1.0 + damping * give)).min(self.most_spring);
        if self.patch.extension > 0.0 || give <= 0.0 {
            return spring.max(0.0);
        }
        let wanted = (-RETURN_RATE * self.patch.extension).min(RETURN_SPEED);
        spring.max((wanted - rising) / give).min(self.most_load).max(0.0)
    }

    fn grip_at(&mut self, hub: &mut Hub, velocity: DVec2) -> DVec2 {
        let (give, limit) = (self.give[1], self.limit());
        let yielding = 1.0 / (1.0 + self.damping * give);
        let locked = (self.pull - (velocity - self.grip * give) * self.damping) * yielding;
        let grip = self.damping * yielding;
        let pull_at = |speed: f64| locked + DVec2::new(grip * speed, 0.0);
        let hold_at = |speed: f64| {
            let pull = pull_at(speed).length();
            if pull > limit { limit / pull } else { 1.0 }
        };
        // A skidding tyre pulls against its slip. One that is steered hard must be let slip as much
        // forward as sideways, or it would neither brake nor drive.
        let aside = if self.is_steered { velocity.y.abs() } else { 0.0 };
        let slip = (LEAST_SLIP + limit * self.slip_per_force).max(aside);
        let hold = hold_at(hub.speed);
        hub.turn(hold * grip, hold * locked.x, velocity.x, slip);
        self.hold = hold_at(hub.speed);
        pull_at(hub.speed) * self.hold
    }

    /// The most that friction gives.
    pub(super) fn limit(&self) -> f64 {
        self.friction * self.load
    }

    pub(super) fn force(&self) -> DVec3 {
        let Patch { ground, forward, right, .. } = self.patch;
        ground.normal * self.load + forward * self.grip.x + right * self.grip.y
    }

    /// That of the wheel over the ground: forward, and to the right.
    pub(super) fn velocity(&self, [chassis, ground]: [&Rigid; 2]) -> DVec2 {
        let Patch { ground: Ground { point, surface_velocity, .. }, raised, .. } = self.patch;
        let under = ground.velocity_at(point) + surface_velocity;
        self.flat([point, raised].map(|at| chassis.velocity_at(at) - under))
    }

    /// The forward part of a motion of the patch's point, and the sideways part of the raised one's.
    pub(super) fn flat(&self, [low, raised]: [DVec3; 2]) -> DVec2 {
        DVec2::new(low.dot(self.patch.forward), raised.dot(self.patch.right))
    }

    /// What is left of a stretch after this step.
    pub(super) fn relaxed(&self, stretch: DVec2) -> DVec2 {
        let (stretch, most) = (stretch * self.lasting, self.limit() / self.stiffness);
        let length = stretch.length();
        if length > most { stretch * (most / length) } else { stretch }
    }
}
