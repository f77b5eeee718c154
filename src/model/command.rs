//! Every way to change a session.

use serde::{Deserialize, Serialize};

use super::serial::keyed::{ByEntity, ByField, ByJoint, ByShape};
use super::{
    Body, BodyChange, CharacterMove, Explosion, Field, Joint, JointChange, Mass, Shape,
    ShapeChange, Vehicle, VehicleControls, Wind,
};
use crate::math::Dimension;

/// One change to a session: what a timeline logs and a line of a script spells.
///
/// A command is checked whole before it acts, so a refused one changes nothing. It acts at once,
/// and wakes the bodies that it concerns. A force or impulse does nothing to a body that is not
/// dynamic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command<D: Dimension> {
    /// Creates a body.
    #[serde(with = "ByEntity::<Body<D>>")]
    Spawn {
        /// An id that no body has.
        entity: u64,
        /// What to create.
        body: Body<D>,
    },
    /// Removes a body and its joints.
    Remove {
        /// The body.
        entity: u64,
    },
    /// Puts a body somewhere else, keeping its velocity.
    Teleport {
        /// The body.
        entity: u64,
        /// Its new position, if it changes.
        position: Option<D::Vector>,
        /// Its new rotation, if it changes.
        rotation: Option<D::Rotation>,
    },
    /// Sets a body's velocity, in place of any target. A static or disabled body has none, and
    /// stays as it is.
    SetVelocity {
        /// The body.
        entity: u64,
        /// That of its centre of mass in m/s, if it changes.
        linear: Option<D::Vector>,
        /// In rad/s, if it changes.
        angular: Option<D::Angular>,
    },
    /// Gives a kinematic body the velocity that takes it to a pose in the next step. It stops
    /// there, unless it is given another target, velocity or kind.
    ///
    /// The engine's limits on speed and spin hold, and a large turn falls short: by up to 3% at
    /// 0.7 rad. A target that is given on every tick is caught up with.
    SetTarget {
        /// The body.
        entity: u64,
        /// The position to reach, if it changes.
        position: Option<D::Vector>,
        /// The rotation to reach, if it changes.
        rotation: Option<D::Rotation>,
    },
    /// Changes a body's settings.
    #[serde(with = "ByEntity::<BodyChange>")]
    Configure {
        /// The body.
        entity: u64,
        /// What changes.
        change: BodyChange,
    },
    /// Gives a body a mass that stands in for that of its shapes.
    #[serde(with = "ByEntity::<Mass<D>>")]
    SetMass {
        /// The body.
        entity: u64,
        /// Its mass whenever it is dynamic.
        mass: Mass<D>,
    },
    /// Returns a body to the mass of its shapes.
    ResetMass {
        /// The body.
        entity: u64,
    },
    /// Pushes a dynamic body during the next step.
    ApplyForce {
        /// The body.
        entity: u64,
        /// In newtons.
        force: D::Vector,
        /// Where it acts, in the world. `None` is the centre of mass.
        point: Option<D::Vector>,
    },
    /// Changes a dynamic body's momentum at once.
    ApplyImpulse {
        /// The body.
        entity: u64,
        /// In N·s.
        impulse: D::Vector,
        /// Where it acts, in the world. `None` is the centre of mass.
        point: Option<D::Vector>,
    },
    /// Turns a dynamic body during the next step.
    ApplyTorque {
        /// The body.
        entity: u64,
        /// In N·m.
        torque: D::Angular,
    },
    /// Changes a dynamic body's angular momentum at once.
    ApplyAngularImpulse {
        /// The body.
        entity: u64,
        /// In N·m·s.
        impulse: D::Angular,
    },
    /// Blows on a dynamic body's solid, convex shapes during the next step.
    #[serde(with = "ByEntity::<Wind<D>>")]
    ApplyWind {
        /// The body.
        entity: u64,
        /// What blows.
        wind: Wind<D>,
    },
    /// Adds a shape to a body, at the index after the highest that it has ever had.
    AddShape {
        /// The body.
        entity: u64,
        /// What to add.
        shape: Shape<D>,
    },
    /// Removes a shape. The others keep their indices.
    RemoveShape {
        /// The body.
        entity: u64,
        /// The shape.
        shape_index: u32,
    },
    /// Puts another shape at an index. The old one's contacts end.
    ReplaceShape {
        /// The body.
        entity: u64,
        /// The shape to replace.
        shape_index: u32,
        /// What takes its place.
        shape: Shape<D>,
    },
    /// Changes a shape's material or filter.
    #[serde(with = "ByShape::<ShapeChange<D>>")]
    ConfigureShape {
        /// The body.
        entity: u64,
        /// The shape.
        shape_index: u32,
        /// What changes.
        change: ShapeChange<D>,
    },
    /// Creates a joint.
    #[serde(with = "ByJoint::<Joint<D>>")]
    CreateJoint {
        /// An id that no joint has. Joints and entities are numbered apart.
        joint: u64,
        /// What to create.
        definition: Joint<D>,
    },
    /// Changes a joint's settings.
    #[serde(with = "ByJoint::<JointChange<D>>")]
    ConfigureJoint {
        /// The joint.
        joint: u64,
        /// What changes.
        change: JointChange<D>,
    },
    /// Removes a joint.
    RemoveJoint {
        /// The joint.
        joint: u64,
    },
    /// Walks a character. Its body is where it ends up at once.
    #[serde(with = "ByEntity::<CharacterMove<D>>")]
    MoveCharacter {
        /// A kinematic body. Its first solid capsule is what walks.
        entity: u64,
        /// Where it tries to go.
        motion: CharacterMove<D>,
    },
    /// Changes gravity, and wakes every body.
    SetGravity {
        /// In m/s².
        gravity: D::Vector,
    },
    /// Sets off an explosion.
    Explode(Explosion<D>),
    /// Creates a radial field, or replaces the one with this id.
    #[serde(with = "ByField::<Field<D>>")]
    SetField {
        /// The caller's id for it.
        field: u64,
        /// What it is.
        definition: Field<D>,
    },
    /// Removes a radial field.
    RemoveField {
        /// The field.
        field: u64,
    },
    /// Puts wheels under a 3D body. A vehicle that it has already is changed, and keeps its
    /// controls and the motion of its wheels.
    #[serde(with = "ByEntity::<Vehicle>")]
    SetVehicle {
        /// The chassis.
        entity: u64,
        /// Its wheels and settings.
        definition: Vehicle,
    },
    /// Takes a vehicle's wheels away, and leaves its chassis.
    RemoveVehicle {
        /// The chassis.
        entity: u64,
    },
    /// Sets a vehicle's controls, which hold until they are set again. Only a change wakes it.
    #[serde(with = "ByEntity::<VehicleControls>")]
    Drive {
        /// The chassis.
        entity: u64,
        /// All of the controls.
        controls: VehicleControls,
    },
}
