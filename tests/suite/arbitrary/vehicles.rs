//! Arbitrary vehicles and controls.

use boxlock::limits::{
    MAX_FACTOR, MAX_HERTZ, MAX_SPEED, MAX_STEERING, MAX_WHEEL_LENGTH, MAX_WHEELS, MIN_LENGTH,
};
use boxlock::{Filter, Spring, Vec3, Vehicle, VehicleControls, Wheel};

use super::commands::layers;
use super::dice::Dice;

pub(super) fn vehicle(dice: &mut Dice) -> Vehicle {
    if dice.one_in(3) {
        return Vehicle::car(1.6, 2.6, 0.8);
    }
    let count = dice.count(1, 6, MAX_WHEELS);
    let rate = |dice: &mut Dice, usual| dice.number(0.0, usual, MAX_SPEED);
    let mut vehicle = Vehicle::new(dice.list(count, wheel))
        .acceleration(rate(dice, 20.0))
        .power(rate(dice, 200.0))
        .top_speed(rate(dice, 50.0))
        .reverse_speed(rate(dice, 10.0))
        .braking(rate(dice, 20.0))
        .coasting(rate(dice, 2.0))
        .drag(dice.factor())
        .downforce(dice.factor())
        .steering_speed(dice.number(0.01, 8.0, MAX_FACTOR))
        .anti_roll(dice.factor())
        .roll_center(dice.number(0.0, 1.0, 1.0))
        .air_damping(dice.factor())
        .anti_lock(dice.one_in(2))
        .traction_control(dice.one_in(2))
        .stability_control(dice.one_in(2));
    vehicle.filter =
        dice.maybe(4, |dice| Filter::new(layers(dice), layers(dice)).group(dice.pick(&[0, 1, -1])));
    if dice.one_in(4) {
        vehicle.up = dice.point();
        vehicle.forward = vehicle.up.cross(dice.point());
    }
    vehicle
}

fn wheel(dice: &mut Dice) -> Wheel {
    let length = |dice: &mut Dice, usual| dice.number(MIN_LENGTH, usual, MAX_WHEEL_LENGTH);
    Wheel::new(dice.vector::<Vec3>(1.5, MAX_WHEEL_LENGTH), length(dice, 1.0))
        .width(dice.number(0.0, 1.0, MAX_WHEEL_LENGTH))
        .travel(length(dice, 4.0))
        .suspension(Spring::new(dice.number(0.0, 4.0, MAX_HERTZ), dice.factor()))
        .steering(dice.signed(0.6, MAX_STEERING))
        .drive(dice.factor())
        .brake(dice.factor())
        .handbrake(dice.one_in(2))
        .friction(dice.factor())
        .stiffness(dice.number(1.0, 400.0, MAX_SPEED))
}

pub(super) fn controls(dice: &mut Dice) -> VehicleControls {
    let controls = VehicleControls::new(dice.signed(1.0, 1.0), dice.signed(1.0, 1.0));
    controls.brake(dice.number(0.0, 1.0, 1.0)).handbrake(dice.one_in(4))
}
