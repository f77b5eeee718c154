//! Reads a vehicle, and moves the models of its wheels.

use bevy::prelude::*;
use boxlock::{VehicleState, WheelState};

use super::{Physics, bevy_rotation};

/// On a child of a [`Vehicle`](super::Vehicle), has its [`Transform`] follow the wheel of this
/// index as that steers, rolls and rides up and down. It is only for drawing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform)]
pub struct VehicleWheel(pub usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, follow.in_set(super::PhysicsSystems::Smooth));
}

fn follow(physics: Res<Physics>, mut models: Query<(&VehicleWheel, &ChildOf, &mut Transform)>) {
    for (&VehicleWheel(index), &ChildOf(chassis), mut transform) in &mut models {
        let on_chassis = || {
            let wheel = physics.wheels(chassis).nth(index)?;
            let chassis = physics.timeline().ok()?.body(physics.id(chassis)?).ok()?;
            Some(chassis.pose().inverse() * wheel.pose())
        };
        if let Some(pose) = on_chassis() {
            let translation = Vec3::from_array(pose.position.into());
            let rotation = bevy_rotation(pose.rotation);
            transform.set_if_neq(Transform { translation, rotation, ..*transform });
        }
    }
}

impl Physics {
    /// A vehicle's speed and steering, and whether it is on the ground.
    pub fn vehicle(&self, chassis: Entity) -> Option<VehicleState> {
        self.timeline().ok()?.vehicle_state(self.id(chassis)?).ok()
    }

    /// The pose, contact and slip of each of a vehicle's wheels.
    pub fn wheels(&self, chassis: Entity) -> impl Iterator<Item = WheelState> {
        let wheels = || self.timeline().ok()?.wheels(self.id(chassis)?).ok();
        wheels().into_iter().flatten()
    }
}
