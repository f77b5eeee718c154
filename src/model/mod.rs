//! Plain data: what a caller says to a session and what it hears back. Nothing here calls an
//! engine.

mod body;
mod character;
pub(crate) mod check;
mod command;
mod config;
mod defaults;
mod digest;
mod error;
mod event;
mod force;
mod geometry;
mod hit;
pub(crate) mod hull;
mod joint;
mod joint_kind;
mod joint_part;
pub mod limits;
mod material;
mod mesh_tiles;
pub mod planar;
mod query;
pub(crate) mod serial;
mod setters;
mod shape;
mod shared;
mod short_list;
mod vehicle;
mod vehicle_state;
mod version;

pub use body::{Body, BodyChange, BodyKind, BodyState, Locks, Mass};
pub use character::{CharacterFitsRequest, CharacterHit, CharacterMove, CharacterState};
pub use command::Command;
pub use config::{Config, Simd};
pub use digest::Digest;
pub use error::{Error, Result, Subject};
pub use event::{ContactPoint, Event, EventKind, Pair};
pub use force::{Explosion, Field, Wind};
pub use geometry::Geometry;
pub use hit::{CapsuleHit, CastHit, CastResult, Impact, OverlapResult, Separation};
pub use joint::{Joint, JointChange, JointState};
pub use joint_kind::{
    DistanceJoint, FilterJoint, JointKind, MotorJoint, ParallelJoint, PrismaticJoint,
    RevoluteJoint, SphericalJoint, WeldJoint, WheelJoint,
};
pub use joint_part::{ForceMotor, Limit, SpinMotor, Spring, Steering, TorqueMotor};
pub use material::Material;
pub(crate) use query::Scope;
pub use query::{
    CastShapeRequest, OverlapAabbRequest, OverlapCapsuleRequest, OverlapPointRequest,
    OverlapShapeRequest, Placed, QueryFilter, RaycastRequest, SweepRequest,
};
pub(crate) use setters::{overwrite, setters};
pub use shape::{Filter, Shape, ShapeChange, ShapeRef};
pub(crate) use shared::Shared;
pub use shared::{Compound, HeightField, Mesh};
#[cfg(test)]
pub(crate) use shared::{CompoundData, HeightFieldData, MeshData};
pub use short_list::ShortList;
pub use vehicle::{Vehicle, VehicleControls, Wheel};
pub use vehicle_state::{VehicleState, WheelContact, WheelState};
pub(crate) use version::FIRST_VERSION;
pub use version::SIMULATION_VERSION;
