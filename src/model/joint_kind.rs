//! The kinds of joint. Giving a limit, spring or motor turns it on.

use serde::{Deserialize, Serialize};

use super::{ForceMotor, Limit, SpinMotor, Spring, Steering, TorqueMotor, setters};
use crate::math::{D3, Dimension, Rot3};

/// What a joint allows and what drives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", rename_all = "snake_case")]
#[non_exhaustive]
pub enum JointKind<D: Dimension> {
    /// A rod, rope or spring.
    Distance(DistanceJoint),
    /// A hinge.
    Revolute(RevoluteJoint),
    /// A slider.
    Prismatic(PrismaticJoint),
    /// Glue.
    Weld(WeldJoint),
    /// A wheel on its suspension.
    Wheel(WheelJoint),
    /// A drive toward a relative velocity or pose.
    Motor(MotorJoint<D>),
    /// No constraint, only no collision.
    Filter(FilterJoint),
    /// A ball and socket. 3D only.
    Spherical(SphericalJoint),
    /// A spring that keeps two axes parallel. 3D only.
    Parallel(ParallelJoint),
}

impl<D: Dimension> JointKind<D> {
    /// Its name in a script.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Distance(_) => "distance",
            Self::Revolute(_) => "revolute",
            Self::Prismatic(_) => "prismatic",
            Self::Weld(_) => "weld",
            Self::Wheel(_) => "wheel",
            Self::Motor(_) => "motor",
            Self::Filter(_) => "filter",
            Self::Spherical(_) => "spherical",
            Self::Parallel(_) => "parallel",
        }
    }
}

macro_rules! into_kind {
    ($([$($generics:tt)*] $settings:ty => $dimension:ty, $variant:ident;)*) => {$(
        impl<$($generics)*> From<$settings> for JointKind<$dimension> {
            fn from(settings: $settings) -> Self {
                Self::$variant(settings)
            }
        }
    )*};
}

into_kind! {
    [D: Dimension] DistanceJoint => D, Distance;
    [D: Dimension] RevoluteJoint => D, Revolute;
    [D: Dimension] PrismaticJoint => D, Prismatic;
    [D: Dimension] WeldJoint => D, Weld;
    [D: Dimension] WheelJoint => D, Wheel;
    [D: Dimension] MotorJoint<D> => D, Motor;
    [D: Dimension] FilterJoint => D, Filter;
    [] SphericalJoint => D3, Spherical;
    [] ParallelJoint => D3, Parallel;
}

/// Holds two points a length apart. It is rigid, and ignores its limit and motor, unless it has a
/// spring. A spring of 0 Hz with a limit makes a rope.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DistanceJoint {
    /// The rest length in metres. The default is 1.
    pub length: f32,
    /// The range of lengths.
    pub limit: Option<Limit>,
    /// Pulls toward the rest length.
    pub spring: Option<Spring>,
    /// The range of the spring's force in newtons: tension is negative, compression positive.
    pub spring_force: Option<Limit>,
    /// Changes the length.
    pub motor: Option<ForceMotor>,
}

impl Default for DistanceJoint {
    fn default() -> Self {
        Self { length: 1.0, limit: None, spring: None, spring_force: None, motor: None }
    }
}

impl DistanceJoint {
    setters! {
        length: f32,
        limit: some Limit,
        spring: some Spring,
        spring_force: some Limit,
        motor: some ForceMotor,
    }
}

/// Lets the second body turn about the frames' common origin. In 3D the axis is the frames' z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RevoluteJoint {
    /// The range of angles, within ±0.99π.
    pub limit: Option<Limit>,
    /// Pulls toward the target angle.
    pub spring: Option<Spring>,
    /// Where the spring rests, within ±π.
    pub target_angle: f32,
    /// Turns the joint.
    pub motor: Option<TorqueMotor>,
}

impl RevoluteJoint {
    setters! { limit: some Limit, spring: some Spring, target_angle: f32, motor: some TorqueMotor, }
}

/// Lets the second body slide along the first frame's x axis, without turning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PrismaticJoint {
    /// The range of travel, in metres.
    pub limit: Option<Limit>,
    /// Pulls toward the target translation.
    pub spring: Option<Spring>,
    /// Where the spring rests, in metres.
    pub target_translation: f32,
    /// Slides the joint.
    pub motor: Option<ForceMotor>,
}

impl PrismaticJoint {
    setters! {
        limit: some Limit,
        spring: some Spring,
        target_translation: f32,
        motor: some ForceMotor,
    }
}

/// Holds the two frames together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WeldJoint {
    /// Softens the hold on position.
    pub linear_spring: Option<Spring>,
    /// Softens the hold on rotation.
    pub angular_spring: Option<Spring>,
}

impl WeldJoint {
    setters! { linear_spring: some Spring, angular_spring: some Spring, }
}

/// Lets a wheel, the second body, travel along the first frame's x axis and spin. In 3D it spins
/// about its own frame's z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WheelJoint {
    /// The range of the suspension's travel, in metres.
    pub limit: Option<Limit>,
    /// The suspension. The default is 1 Hz with a damping ratio of 0.7.
    pub spring: Option<Spring>,
    /// Spins the wheel.
    pub motor: Option<TorqueMotor>,
    /// Turns the wheel about the suspension's axis. 3D only.
    pub steering: Option<Steering>,
}

impl Default for WheelJoint {
    fn default() -> Self {
        Self { limit: None, spring: Some(Spring::new(1.0, 0.7)), motor: None, steering: None }
    }
}

impl WheelJoint {
    setters! {
        limit: some Limit,
        spring: some Spring,
        motor: some TorqueMotor,
        steering: some Steering,
    }
}

/// Drives the second frame toward a velocity relative to the first, toward the first itself, or
/// both. Each part acts only with a maximum above zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MotorJoint<D: Dimension> {
    /// The relative velocity to reach, in m/s.
    pub linear_velocity: D::Vector,
    /// The most force used to reach it.
    pub max_force: f32,
    /// The relative spin to reach, in rad/s.
    pub angular_velocity: D::Angular,
    /// The most torque used to reach it.
    pub max_torque: f32,
    /// Pulls the frames' origins together.
    pub linear_spring: Option<Spring>,
    /// The most force that spring gives.
    pub max_spring_force: f32,
    /// Pulls the frames' axes together.
    pub angular_spring: Option<Spring>,
    /// The most torque that spring gives.
    pub max_spring_torque: f32,
}

impl<D: Dimension> MotorJoint<D> {
    setters! {
        linear_velocity: into D::Vector,
        max_force: f32,
        angular_velocity: D::Angular,
        max_torque: f32,
        linear_spring: some Spring,
        max_spring_force: f32,
        angular_spring: some Spring,
        max_spring_torque: f32,
    }
}

/// Stops two bodies from colliding with each other, and does nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FilterJoint {}

/// Lets the second body turn every way about the frames' common origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SphericalJoint {
    /// The largest angle between the frames' z axes, up to π/2.
    pub cone_limit: Option<f32>,
    /// The range of twist about z, within ±0.99π.
    pub twist_limit: Option<Limit>,
    /// Pulls toward the target rotation.
    pub spring: Option<Spring>,
    /// Where the spring rests: the second frame as seen from the first.
    pub target_rotation: Rot3,
    /// Turns the joint.
    pub motor: Option<SpinMotor>,
}

impl SphericalJoint {
    setters! {
        cone_limit: some f32,
        twist_limit: some Limit,
        spring: some Spring,
        target_rotation: into Rot3,
        motor: some SpinMotor,
    }
}

/// Pulls the frames' z axes parallel, which keeps a body upright.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ParallelJoint {
    /// The default is 1 Hz, critically damped.
    pub spring: Spring,
    /// The most torque that the spring gives. The default is no limit.
    pub max_torque: f32,
}

impl Default for ParallelJoint {
    fn default() -> Self {
        Self { spring: Spring::new(1.0, 1.0), max_torque: f32::MAX }
    }
}

impl ParallelJoint {
    setters! { spring: Spring, max_torque: f32, }
}
