//! Checks of vehicles and their controls.

use super::{Checked, Locate, direction, factor, length_of, range, require, within};
use crate::math::DVec3;
use crate::model::limits::{
    MAX_FACTOR, MAX_HERTZ, MAX_SPEED, MAX_STEERING, MAX_WHEEL_LENGTH, MAX_WHEELS, MIN_LENGTH,
};
use crate::model::{Vehicle, VehicleControls, Wheel};

impl Vehicle {
    pub(crate) fn check(&self) -> Checked {
        length_of("wheels", self.wheels.len(), 1, MAX_WHEELS)?;
        for (index, wheel) in self.wheels.iter().enumerate() {
            wheel.check().at("wheels", index)?;
        }
        direction("forward", self.forward)?;
        direction("up", self.up)?;
        let [forward, up] =
            [self.forward, self.up].map(|axis| DVec3::from(<[f32; 3]>::from(axis).map(f64::from)));
        let is_square = forward.dot(up).abs() <= 0.01 * forward.length() * up.length();
        require(is_square, "forward", "must be at a right angle to up")?;
        for (field, value) in [
            ("acceleration", self.acceleration),
            ("power", self.power),
            ("top_speed", self.top_speed),
            ("reverse_speed", self.reverse_speed),
            ("braking", self.braking),
            ("coasting", self.coasting),
        ] {
            range(field, value, 0.0, MAX_SPEED)?;
        }
        factor("drag", self.drag)?;
        factor("downforce", self.downforce)?;
        range("steering_speed", self.steering_speed, 0.01, MAX_FACTOR)?;
        factor("anti_roll", self.anti_roll)?;
        range("roll_center", self.roll_center, 0.0, 1.0)?;
        factor("air_damping", self.air_damping)
    }
}

impl Wheel {
    fn check(&self) -> Checked {
        within("position", self.position, MAX_WHEEL_LENGTH)?;
        range("radius", self.radius, MIN_LENGTH, MAX_WHEEL_LENGTH)?;
        range("width", self.width, 0.0, MAX_WHEEL_LENGTH)?;
        range("travel", self.travel, MIN_LENGTH, MAX_WHEEL_LENGTH)?;
        range("suspension.hertz", self.suspension.hertz, 0.0, MAX_HERTZ)?;
        factor("suspension.damping_ratio", self.suspension.damping_ratio)?;
        range("steering", self.steering, -MAX_STEERING, MAX_STEERING)?;
        factor("drive", self.drive)?;
        factor("brake", self.brake)?;
        factor("friction", self.friction)?;
        range("stiffness", self.stiffness, 1.0, MAX_SPEED)
    }
}

impl VehicleControls {
    pub(crate) fn check(&self) -> Checked {
        range("throttle", self.throttle, -1.0, 1.0)?;
        range("steering", self.steering, -1.0, 1.0)?;
        range("brake", self.brake, 0.0, 1.0)
    }
}
