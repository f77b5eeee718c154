//! Vehicles on cast wheels: their definitions and their controls.

use serde::{Deserialize, Serialize};

use super::{Filter, Spring, setters};
use crate::math::Vec3;

/// Wheels under a 3D body, which is then their *chassis*.
///
/// A wheel is no body. Before each step it is cast down its suspension, and the chassis and what
/// the wheel stands on get the forces of its spring and its tyre. Strengths are given for each
/// kilogram of the chassis, so a vehicle drives the same whatever it weighs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Vehicle {
    /// From 1 to [`MAX_WHEELS`](crate::limits::MAX_WHEELS).
    pub wheels: Vec<Wheel>,
    /// Where it faces, in the chassis's frame. The default is +z.
    pub forward: Vec3,
    /// The way that its suspension compresses, in the chassis's frame. The default is +y.
    pub up: Vec3,
    /// What full throttle gives from rest, in m/s², if the tyres can. The default is 6.
    pub acceleration: f32,
    /// In W/kg. At speed, full throttle gives no more than this over the speed. The default is 120.
    pub power: f32,
    /// The speed at which the motor stops pushing, in m/s. The default is 50.
    pub top_speed: f32,
    /// The same in reverse. The default is 12.
    pub reverse_speed: f32,
    /// What full brakes give, in m/s², if the tyres can. The default is 12.
    pub braking: f32,
    /// What slows it while there is no throttle, or it is over its top speed, in m/s². The default
    /// is 0.5.
    pub coasting: f32,
    /// The air slows it by this times the square of its speed, in 1/m. The default is 0.0004.
    pub drag: f32,
    /// The air presses it down by this times the square of its speed, in 1/m. The default is 0.
    pub downforce: f32,
    /// How fast the steering follows its control, in full locks a second. The default is 4.
    pub steering_speed: f32,
    /// The stiffness of a bar between each wheel and its mirror image, as a share of that of its
    /// spring. The default is 0.25.
    pub anti_roll: f32,
    /// Where sideways grip acts: at 0 on the ground, and at 1 as high as the centre of mass, so
    /// that no turn can roll it over. The default is 0.5.
    pub roll_center: f32,
    /// The rate at which pitch and roll decay while no wheel is on the ground, in 1/s. The default
    /// is 3.
    pub air_damping: f32,
    /// Whether the brakes stop short of locking a wheel. On by default.
    pub anti_lock: bool,
    /// Whether the motor stops short of spinning a wheel. On by default.
    pub traction_control: bool,
    /// Whether a sliding tail is brought back in line, while the handbrake is off. On by default.
    pub stability_control: bool,
    /// Which shapes the wheels stand on. `None` is the filter of the chassis's first solid shape.
    pub filter: Option<Filter>,
}

impl Default for Vehicle {
    /// The default settings, with no wheels yet.
    fn default() -> Self {
        Self {
            wheels: Vec::new(),
            forward: Vec3::new(0.0, 0.0, 1.0),
            up: Vec3::new(0.0, 1.0, 0.0),
            acceleration: 6.0,
            power: 120.0,
            top_speed: 50.0,
            reverse_speed: 12.0,
            braking: 12.0,
            coasting: 0.5,
            drag: 0.0004,
            downforce: 0.0,
            steering_speed: 4.0,
            anti_roll: 0.25,
            roll_center: 0.5,
            air_damping: 3.0,
            anti_lock: true,
            traction_control: true,
            stability_control: true,
            filter: None,
        }
    }
}

impl Vehicle {
    /// A vehicle on these wheels, with the default settings.
    pub fn new(wheels: impl IntoIterator<Item = Wheel>) -> Self {
        Self { wheels: wheels.into_iter().collect(), ..Self::default() }
    }

    /// A car that faces +z, on four driven wheels that hang from the height of the chassis's
    /// origin: front left, front right, rear left and rear right. The front ones steer by 0.6 rad
    /// and have two thirds of the brakes, and the rear ones have the handbrake.
    ///
    /// `track` is from the left wheels to the right, and `wheelbase` from the front to the rear.
    pub fn car(track: f32, wheelbase: f32, radius: f32) -> Self {
        let wheel = |x: f32, z: f32| Wheel::new([x * track, 0.0, z * wheelbase], radius);
        let front = |x| wheel(x, 0.5).steering(0.6).brake(2.0).handbrake(false);
        Self::new([front(0.5), front(-0.5), wheel(0.5, -0.5), wheel(-0.5, -0.5)])
    }

    /// Changes every wheel.
    #[must_use]
    pub fn map_wheels(mut self, mut change: impl FnMut(Wheel) -> Wheel) -> Self {
        self.wheels.iter_mut().for_each(|wheel| *wheel = change(*wheel));
        self
    }

    setters! {
        forward: into Vec3,
        up: into Vec3,
        acceleration: f32,
        power: f32,
        top_speed: f32,
        reverse_speed: f32,
        braking: f32,
        coasting: f32,
        drag: f32,
        downforce: f32,
        steering_speed: f32,
        anti_roll: f32,
        roll_center: f32,
        air_damping: f32,
        anti_lock: bool,
        traction_control: bool,
        stability_control: bool,
        filter: some Filter,
    }
}

/// One wheel of a [`Vehicle`], with its suspension and its tyre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Wheel {
    /// Where its centre is at the top of its travel, in the chassis's frame.
    pub position: Vec3,
    /// In metres.
    pub radius: f32,
    /// In metres. The default is 0.2.
    #[serde(default = "usual::width")]
    pub width: f32,
    /// How far it can hang below `position`, in metres. The default is 0.3.
    #[serde(default = "usual::travel")]
    pub travel: f32,
    /// The spring, for this wheel's share of the chassis. Gravity compresses it by
    /// g / (2π · hertz)². The default is 1.5 Hz with a damping ratio of 0.5.
    #[serde(default = "usual::suspension")]
    pub suspension: Spring,
    /// How far full lock turns it, in radians. A negative one steers the other way, as a rear wheel
    /// may. The default is 0.
    #[serde(default)]
    pub steering: f32,
    /// Its part of the motor's force, against the sum over all wheels. The default is 1.
    #[serde(default = "super::defaults::one")]
    pub drive: f32,
    /// Its part of the brakes' force, in the same way. The default is 1.
    #[serde(default = "super::defaults::one")]
    pub brake: f32,
    /// Whether the handbrake locks it. On by default.
    #[serde(default = "super::defaults::yes")]
    pub handbrake: bool,
    /// Its grip is the geometric mean of this and the ground's friction, as for a contact. The
    /// default is 2, which grips default ground by 1.1.
    #[serde(default = "usual::friction")]
    pub friction: f32,
    /// How sharply the tyre answers, in m/s² for each radian of slip. The default is 200.
    #[serde(default = "usual::stiffness")]
    pub stiffness: f32,
}

mod usual {
    use super::Spring;

    pub(super) const fn width() -> f32 {
        0.2
    }

    pub(super) const fn travel() -> f32 {
        0.3
    }

    pub(super) const fn suspension() -> Spring {
        Spring::new(1.5, 0.5)
    }

    pub(super) const fn friction() -> f32 {
        2.0
    }

    pub(super) const fn stiffness() -> f32 {
        200.0
    }
}

impl Wheel {
    /// A wheel that is driven and braked, and does not steer.
    pub fn new(position: impl Into<Vec3>, radius: f32) -> Self {
        Self {
            position: position.into(),
            radius,
            width: usual::width(),
            travel: usual::travel(),
            suspension: usual::suspension(),
            steering: 0.0,
            drive: 1.0,
            brake: 1.0,
            handbrake: true,
            friction: usual::friction(),
            stiffness: usual::stiffness(),
        }
    }

    setters! {
        position: into Vec3,
        radius: f32,
        width: f32,
        travel: f32,
        suspension: Spring,
        steering: f32,
        drive: f32,
        brake: f32,
        handbrake: bool,
        friction: f32,
        stiffness: f32,
    }
}

/// What the driver of a [`Vehicle`] does. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VehicleControls {
    /// From −1, which is full reverse, to 1.
    pub throttle: f32,
    /// From −1, which is full lock to the left, to 1.
    pub steering: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// Whether the wheels that have a [handbrake](field@Wheel::handbrake) are locked.
    pub handbrake: bool,
}

impl VehicleControls {
    /// Throttle and steering, with no brakes.
    pub const fn new(throttle: f32, steering: f32) -> Self {
        Self { throttle, steering, brake: 0.0, handbrake: false }
    }

    setters! { throttle: f32, steering: f32, brake: f32, handbrake: bool, }
}
