//! One method for each command, for sessions and timelines alike.

/// Expands, inside an impl or a trait with a `D`, to methods that each build a command and `apply` it.
macro_rules! edit_methods {
    (@ $visibility:vis, $($(#[$doc:meta])* $name:ident($($parameter:ident: $ty:ty),*) => $variant:ident { $($fields:tt)* })+) => {$(
        $(#[$doc])*
        #[doc = concat!("Short for [`Command::", stringify!($variant), "`](crate::Command::", stringify!($variant), ").")]
        $visibility fn $name(&mut self, $($parameter: $ty),*) -> $crate::Result<()> {
            self.apply($crate::Command::$variant { $($fields)* })
        }
    )+};
    ($visibility:vis,) => {
        $crate::session::edit_methods! { @ $visibility,
            /// Creates a body under an id of the caller's choice.
            spawn(entity: u64, body: $crate::Body<D>) => Spawn { entity, body }
            /// Removes a body and its joints.
            remove(entity: u64) => Remove { entity }
            /// Puts a body somewhere else, keeping its rotation and velocity.
            teleport(entity: u64, position: impl Into<D::Vector>) => Teleport {
                entity, position: Some(position.into()), rotation: None
            }
            /// Puts a body in another pose, keeping its velocity.
            set_pose(entity: u64, pose: $crate::Pose<D>) => Teleport {
                entity, position: Some(pose.position), rotation: Some(pose.rotation)
            }
            /// Sets the velocity of a body's centre of mass, in m/s.
            set_linear_velocity(entity: u64, velocity: impl Into<D::Vector>) => SetVelocity {
                entity, linear: Some(velocity.into()), angular: None
            }
            /// Sets a body's spin, in rad/s.
            set_angular_velocity(entity: u64, velocity: D::Angular) => SetVelocity {
                entity, linear: None, angular: Some(velocity)
            }
            /// Has a kinematic body move to a pose in the next step, and stop there.
            set_target(entity: u64, pose: $crate::Pose<D>) => SetTarget {
                entity, position: Some(pose.position), rotation: Some(pose.rotation)
            }
            /// Changes a body's settings.
            configure(entity: u64, change: $crate::BodyChange) => Configure { entity, change }
            /// Gives a body a mass that stands in for that of its shapes.
            set_mass(entity: u64, mass: $crate::Mass<D>) => SetMass { entity, mass }
            /// Returns a body to the mass of its shapes.
            reset_mass(entity: u64) => ResetMass { entity }
            /// Pushes a body at its centre of mass during the next step, in newtons.
            apply_force(entity: u64, force: impl Into<D::Vector>) => ApplyForce {
                entity, force: force.into(), point: None
            }
            /// Pushes a body at a point of the world during the next step.
            apply_force_at(entity: u64, force: impl Into<D::Vector>, point: impl Into<D::Vector>) => ApplyForce {
                entity, force: force.into(), point: Some(point.into())
            }
            /// Strikes a body at its centre of mass, in N·s.
            apply_impulse(entity: u64, impulse: impl Into<D::Vector>) => ApplyImpulse {
                entity, impulse: impulse.into(), point: None
            }
            /// Strikes a body at a point of the world.
            apply_impulse_at(entity: u64, impulse: impl Into<D::Vector>, point: impl Into<D::Vector>) => ApplyImpulse {
                entity, impulse: impulse.into(), point: Some(point.into())
            }
            /// Turns a body during the next step, in N·m.
            apply_torque(entity: u64, torque: D::Angular) => ApplyTorque { entity, torque }
            /// Changes a body's angular momentum at once, in N·m·s.
            apply_angular_impulse(entity: u64, impulse: D::Angular) => ApplyAngularImpulse {
                entity, impulse
            }
            /// Blows on a body during the next step.
            apply_wind(entity: u64, wind: $crate::Wind<D>) => ApplyWind { entity, wind }
            /// Removes a shape. The others keep their indices.
            remove_shape(entity: u64, shape_index: u32) => RemoveShape { entity, shape_index }
            /// Puts another shape at an index.
            replace_shape(entity: u64, shape_index: u32, shape: $crate::Shape<D>) => ReplaceShape {
                entity, shape_index, shape
            }
            /// Changes a shape's material or filter.
            configure_shape(entity: u64, shape_index: u32, change: $crate::ShapeChange<D>) => ConfigureShape {
                entity, shape_index, change
            }
            /// Creates a joint under an id of the caller's choice.
            create_joint(joint: u64, definition: $crate::Joint<D>) => CreateJoint { joint, definition }
            /// Changes a joint's settings.
            configure_joint(joint: u64, change: $crate::JointChange<D>) => ConfigureJoint { joint, change }
            /// Removes a joint.
            remove_joint(joint: u64) => RemoveJoint { joint }
            /// Changes gravity, and wakes every body.
            set_gravity(gravity: impl Into<D::Vector>) => SetGravity { gravity: gravity.into() }
            /// Creates a radial field, or replaces the one with this id.
            set_field(field: u64, definition: $crate::Field<D>) => SetField { field, definition }
            /// Removes a radial field.
            remove_field(field: u64) => RemoveField { field }
            /// Puts wheels under a 3D body, or changes the vehicle that it is.
            set_vehicle(entity: u64, definition: $crate::Vehicle) => SetVehicle { entity, definition }
            /// Takes a vehicle's wheels away, and leaves its chassis.
            remove_vehicle(entity: u64) => RemoveVehicle { entity }
            /// Sets a vehicle's controls, which hold until they are set again.
            drive(entity: u64, controls: $crate::VehicleControls) => Drive { entity, controls }
        }

        /// Sets off an explosion. Short for [`Command::Explode`](crate::Command::Explode).
        $visibility fn explode(&mut self, explosion: $crate::Explosion<D>) -> $crate::Result<()> {
            self.apply($crate::Command::Explode(explosion))
        }

        /// Adds a shape to a body and gives its index. Short for
        /// [`Command::AddShape`](crate::Command::AddShape).
        $visibility fn add_shape(&mut self, entity: u64, shape: $crate::Shape<D>) -> $crate::Result<u32> {
            self.apply($crate::Command::AddShape { entity, shape })?;
            Ok($crate::Editable::session(self).next_shape_index(entity)? - 1)
        }

        /// Walks a character and says what that came to. Short for
        /// [`Command::MoveCharacter`](crate::Command::MoveCharacter).
        $visibility fn move_character(
            &mut self,
            entity: u64,
            motion: $crate::CharacterMove<D>,
        ) -> $crate::Result<$crate::CharacterState<D>> {
            self.apply($crate::Command::MoveCharacter { entity, motion })?;
            $crate::Editable::session(self).character(entity)
        }
    };
}

pub(crate) use edit_methods;
