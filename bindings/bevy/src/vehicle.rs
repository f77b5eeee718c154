//! The components of a vehicle. Only `d3` exports them.
#![cfg_attr(not(feature = "3d"), allow(unreachable_pub))]

use bevy::prelude::*;

/// Puts cast wheels under a dynamic body.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut, PartialEq)]
#[require(VehicleControls)]
pub struct Vehicle(pub boxlock::Vehicle);

/// The throttle, steering and brakes of a [`Vehicle`]. They hold until they are changed.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq)]
pub struct VehicleControls(pub boxlock::VehicleControls);
