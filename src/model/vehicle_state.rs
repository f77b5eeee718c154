//! What can be read of a vehicle and its wheels.

use serde::{Deserialize, Serialize};

use super::VehicleControls;
use crate::math::{D3, Pose, Rot3, Vec3};

/// How a [`Vehicle`](super::Vehicle) is being driven.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VehicleState {
    /// The last that it was given.
    pub controls: VehicleControls,
    /// How far the steering has followed its control, from −1 to 1.
    pub steering: f32,
    /// The chassis's velocity along [`forward`](field@super::Vehicle::forward), in m/s.
    pub speed: f32,
    /// Whether any wheel has a contact.
    pub grounded: bool,
}

/// Where a [`Wheel`](super::Wheel) is, and what it did in the last step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WheelState {
    /// Its centre, in the world.
    pub position: Vec3,
    /// The chassis's rotation with the wheel's steering and rolling. It suits a model that was made
    /// in the chassis's axes.
    pub rotation: Rot3,
    /// How far it hangs below the top of its travel, in metres.
    pub extension: f32,
    /// In radians, and positive to the right.
    pub steering_angle: f32,
    /// In rad/s, and positive when it rolls forward.
    pub spin: f32,
    /// `None` in the air.
    pub contact: Option<WheelContact>,
}

impl WheelState {
    /// The position and the rotation together.
    pub fn pose(&self) -> Pose<D3> {
        Pose { position: self.position, rotation: self.rotation }
    }
}

/// Where a wheel meets the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WheelContact {
    /// The body that it stands on, which may have been removed since the last step.
    pub entity: u64,
    /// Which of its shapes.
    pub shape_index: u32,
    /// The [`material_id`](field@super::Shape::material_id) of the surface there.
    pub material_id: u64,
    /// In the world.
    pub point: Vec3,
    /// Out of the ground.
    pub normal: Vec3,
    /// All that the ground pushes the wheel with, in newtons.
    pub force: Vec3,
    /// The part of that along the normal.
    pub load: f32,
    /// How fast the tread moves backward over the ground, in m/s. It is positive for a wheel that
    /// spins as the vehicle pulls away, and negative for one that is locked.
    pub forward_slip: f32,
    /// How fast the wheel moves to its right over the ground, in m/s.
    pub side_slip: f32,
    /// Whether the tyre is at the end of its grip: the time for smoke and skid marks.
    pub skidding: bool,
}
