//! Vehicles, between the header's records and the model.

use super::{Flags, each, flags};
use crate::capi::failure::Outcome;
use crate::capi::pointer::In;
use crate::capi::records::*;
use crate::limits::MAX_WHEELS;
use crate::{Filter, Spring, Vehicle, VehicleControls, Wheel, WheelState};

impl boxlock_wheel {
    fn decode(self) -> Outcome<Wheel> {
        let flags = Flags::up_to("flags", self.flags, BOXLOCK_WHEEL_NO_HANDBRAKE)?;
        let Self { radius, width, travel, steering, drive, brake, friction, stiffness, .. } = self;
        Ok(Wheel {
            position: self.position.vector(),
            radius,
            width,
            travel,
            suspension: Spring::new(self.hertz, self.damping_ratio),
            steering,
            drive,
            brake,
            handbrake: !flags.has(BOXLOCK_WHEEL_NO_HANDBRAKE),
            friction,
            stiffness,
        })
    }
}

impl From<Wheel> for boxlock_wheel {
    fn from(wheel: Wheel) -> Self {
        let Wheel { radius, width, travel, steering, drive, brake, friction, stiffness, .. } =
            wheel;
        Self {
            flags: if wheel.handbrake { 0 } else { BOXLOCK_WHEEL_NO_HANDBRAKE },
            position: boxlock_vec3::of(wheel.position),
            radius,
            width,
            travel,
            hertz: wheel.suspension.hertz,
            damping_ratio: wheel.suspension.damping_ratio,
            steering,
            drive,
            brake,
            friction,
            stiffness,
        }
    }
}

/// Builds a record or a definition, with the numbers that both have taken from the other.
macro_rules! with_numbers {
    ($from:expr, $ty:ident { $($others:tt)* }) => {
        with_numbers!($from, $ty { $($others)* }, acceleration power top_speed reverse_speed braking
            coasting drag downforce steering_speed anti_roll roll_center air_damping)
    };
    ($from:expr, $ty:ident { $($others:tt)* }, $($number:ident)*) => {
        $ty { $($number: $from.$number,)* $($others)* }
    };
}

impl boxlock_vehicle {
    pub(super) fn decode(self) -> Outcome<Vehicle> {
        let flags = Flags::up_to("flags", self.flags, BOXLOCK_VEHICLE_OWN_FILTER)?;
        // SAFETY: the count came with the pointer.
        let wheels = unsafe { self.wheels.items("wheels", self.wheel_count, MAX_WHEELS) }?;
        let wheels = each("wheels", wheels, boxlock_wheel::decode)?;
        let filter = Filter::new(self.category_bits, self.mask_bits).group(self.group);
        Ok(with_numbers!(
            self,
            Vehicle {
                wheels,
                forward: self.forward.vector(),
                up: self.up.vector(),
                anti_lock: !flags.has(BOXLOCK_VEHICLE_NO_ANTI_LOCK),
                traction_control: !flags.has(BOXLOCK_VEHICLE_NO_TRACTION_CONTROL),
                stability_control: !flags.has(BOXLOCK_VEHICLE_NO_STABILITY_CONTROL),
                filter: flags.has(BOXLOCK_VEHICLE_OWN_FILTER).then_some(filter),
            }
        ))
    }

    /// The settings of a vehicle, on the host's wheels.
    pub(in crate::capi) fn of(
        vehicle: &Vehicle,
        wheels: In<boxlock_wheel>,
        wheel_count: u32,
    ) -> Self {
        let filter = vehicle.filter.unwrap_or_default();
        with_numbers!(
            vehicle,
            Self {
                flags: flags([
                    (!vehicle.anti_lock, BOXLOCK_VEHICLE_NO_ANTI_LOCK),
                    (!vehicle.traction_control, BOXLOCK_VEHICLE_NO_TRACTION_CONTROL),
                    (!vehicle.stability_control, BOXLOCK_VEHICLE_NO_STABILITY_CONTROL),
                    (vehicle.filter.is_some(), BOXLOCK_VEHICLE_OWN_FILTER),
                ]),
                forward: boxlock_vec3::of(vehicle.forward),
                up: boxlock_vec3::of(vehicle.up),
                group: filter.group,
                wheel_count,
                reserved: 0,
                category_bits: filter.category_bits,
                mask_bits: filter.mask_bits,
                wheels,
                reserved_pointer: In::default(),
            }
        )
    }
}

impl boxlock_vehicle_controls {
    pub(super) fn decode(self) -> Outcome<VehicleControls> {
        let Self { throttle, steering, brake, flags } = self;
        let flags = Flags::up_to("flags", flags, BOXLOCK_CONTROLS_HANDBRAKE)?;
        let handbrake = flags.has(BOXLOCK_CONTROLS_HANDBRAKE);
        Ok(VehicleControls { throttle, steering, brake, handbrake })
    }
}

impl From<VehicleControls> for boxlock_vehicle_controls {
    fn from(VehicleControls { throttle, steering, brake, handbrake }: VehicleControls) -> Self {
        let flags = if handbrake { BOXLOCK_CONTROLS_HANDBRAKE } else { 0 };
        Self { throttle, steering, brake, flags }
    }
}

impl From<WheelState> for boxlock_wheel_state {
    fn from(wheel: WheelState) -> Self {
        let in_air = Self {
            position: boxlock_vec3::of(wheel.position),
            rotation: boxlock_rotation::of(wheel.rotation),
            extension: wheel.extension,
            steering_angle: wheel.steering_angle,
            spin: wheel.spin,
            ..Self::default()
        };
        wheel.contact.map_or(in_air, |contact| Self {
            grounded: 1,
            shape_index: contact.shape_index,
            entity: contact.entity,
            material_id: contact.material_id,
            point: boxlock_vec3::of(contact.point),
            normal: boxlock_vec3::of(contact.normal),
            force: boxlock_vec3::of(contact.force),
            load: contact.load,
            forward_slip: contact.forward_slip,
            side_slip: contact.side_slip,
            skidding: contact.skidding.into(),
            ..in_air
        })
    }
}
