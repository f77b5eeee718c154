//! Bodies: their definitions, changes to them, and their states.

use serde::{Deserialize, Serialize};

use super::serial::sparse;
use super::{Shape, overwrite, setters};
use crate::math::{Dimension, Pose};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    /// Nothing but a teleport.
    Static,
    /// The velocity or target that it is given. Contacts and forces do not.
    Kinematic,
    /// Forces, contacts and joints.
    #[default]
    Dynamic,
}

/// The definition of a body.
///
/// A dynamic body takes its mass from its shapes, sensors included. One that has no shapes, or
/// only meshes and segments, has no mass and does not fall until it is given one.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Body<D: Dimension> {
    /// What moves it. The default is dynamic.
    pub kind: BodyKind,
    /// Where its origin is, in metres.
    pub position: D::Vector,
    /// How it is turned.
    pub rotation: D::Rotation,
    /// The velocity of its centre of mass, in m/s.
    pub linear_velocity: D::Vector,
    /// In rad/s.
    pub angular_velocity: D::Angular,
    /// Whether it is swept against moving bodies too, other bullets excepted.
    pub bullet: bool,
    /// A factor on gravity. The default is 1.
    pub gravity_scale: f32,
    /// The rate at which its velocity decays, in 1/s.
    pub linear_damping: f32,
    /// The rate at which its spin decays, in 1/s.
    pub angular_damping: f32,
    /// Whether it may fall asleep. On by default.
    pub can_sleep: bool,
    /// The speed below which it counts as resting, in m/s. The default is 0.05.
    pub sleep_speed: f32,
    /// Whether it starts awake. On by default, and a velocity wakes it anyway.
    pub awake: bool,
    /// Whether it takes part at all. A disabled body does not move, collide or show in queries,
    /// and loses its velocity. On by default.
    pub enabled: bool,
    /// Whether it may turn more than 45° in a step. Meant for wheels.
    pub fast_rotation: bool,
    /// Whether radial fields act on it. On by default.
    pub fields: bool,
    /// The motions that it cannot make.
    pub locks: Locks,
    /// A mass that stands in for that of its shapes, however they change.
    pub mass: Option<Mass<D>>,
    /// Its shapes. Each one's index is its place here.
    pub shapes: Vec<Shape<D>>,
}

sparse! {
    Body<D> {
        kind, position, rotation, linear_velocity, angular_velocity, bullet, gravity_scale,
        linear_damping, angular_damping, can_sleep, sleep_speed, awake, enabled, fast_rotation,
        fields, locks, mass if is_set, shapes,
    }
}

impl<D: Dimension> Default for Body<D> {
    fn default() -> Self {
        Self {
            kind: BodyKind::Dynamic,
            position: Default::default(),
            rotation: Default::default(),
            linear_velocity: Default::default(),
            angular_velocity: Default::default(),
            bullet: false,
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            can_sleep: true,
            sleep_speed: 0.05,
            awake: true,
            enabled: true,
            fast_rotation: false,
            fields: true,
            locks: Locks::NONE,
            mass: None,
            shapes: Vec::new(),
        }
    }
}

impl<D: Dimension> Body<D> {
    /// A static body at the origin, with no shapes yet.
    pub fn fixed() -> Self {
        Self::default().kind(BodyKind::Static)
    }

    /// A kinematic body at the origin, with no shapes yet.
    pub fn kinematic() -> Self {
        Self::default().kind(BodyKind::Kinematic)
    }

    /// A dynamic body at the origin, with no shapes yet.
    pub fn dynamic() -> Self {
        Self::default()
    }

    /// Sets [`position`](Self::position).
    #[must_use]
    pub fn at(mut self, position: impl Into<D::Vector>) -> Self {
        self.position = position.into();
        self
    }

    /// Adds a shape.
    #[must_use]
    pub fn shape(mut self, shape: Shape<D>) -> Self {
        self.shapes.push(shape);
        self
    }

    setters! {
        kind: BodyKind,
        rotation: into D::Rotation,
        linear_velocity: into D::Vector,
        angular_velocity: D::Angular,
        bullet: bool,
        gravity_scale: f32,
        linear_damping: f32,
        angular_damping: f32,
        can_sleep: bool,
        sleep_speed: f32,
        awake: bool,
        enabled: bool,
        fast_rotation: bool,
        fields: bool,
        locks: Locks,
        mass: some Mass<D>,
    }
}

/// Settings of a [`Body`] to change. What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BodyChange {
    /// A new kind ends the body's contacts and drops its pending force and torque.
    pub kind: Option<BodyKind>,
    /// See [`Body::bullet`](field@Body::bullet).
    pub bullet: Option<bool>,
    /// See [`Body::gravity_scale`](field@Body::gravity_scale).
    pub gravity_scale: Option<f32>,
    /// See [`Body::linear_damping`](field@Body::linear_damping).
    pub linear_damping: Option<f32>,
    /// See [`Body::angular_damping`](field@Body::angular_damping).
    pub angular_damping: Option<f32>,
    /// See [`Body::can_sleep`](field@Body::can_sleep).
    pub can_sleep: Option<bool>,
    /// See [`Body::sleep_speed`](field@Body::sleep_speed).
    pub sleep_speed: Option<f32>,
    /// `false` puts the body to sleep, with all that it touches or is joined to.
    pub awake: Option<bool>,
    /// See [`Body::enabled`](field@Body::enabled).
    pub enabled: Option<bool>,
    /// See [`Body::fields`](field@Body::fields).
    pub fields: Option<bool>,
    /// See [`Body::locks`](field@Body::locks).
    pub locks: Option<Locks>,
}

impl BodyChange {
    setters! {
        kind: some BodyKind,
        bullet: some bool,
        gravity_scale: some f32,
        linear_damping: some f32,
        angular_damping: some f32,
        can_sleep: some bool,
        sleep_speed: some f32,
        awake: some bool,
        enabled: some bool,
        fields: some bool,
        locks: some Locks,
    }

    pub(crate) fn apply_to<D: Dimension>(&self, body: &mut Body<D>) {
        overwrite!(body, self; kind, bullet, gravity_scale, linear_damping, angular_damping);
        overwrite!(body, self; can_sleep, sleep_speed, enabled, fields, locks);
    }
}

/// The world axes along or about which a body cannot move. In 2D only `linear_x`, `linear_y` and
/// `angular_z` matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Locks {
    /// No translation along x.
    pub linear_x: bool,
    /// No translation along y.
    pub linear_y: bool,
    /// No translation along z.
    pub linear_z: bool,
    /// No rotation about x.
    pub angular_x: bool,
    /// No rotation about y.
    pub angular_y: bool,
    /// No rotation about z.
    pub angular_z: bool,
}

impl Locks {
    /// Free to move.
    pub const NONE: Self = Self {
        linear_x: false,
        linear_y: false,
        linear_z: false,
        angular_x: false,
        angular_y: false,
        angular_z: false,
    };
    /// Free to move but not to turn.
    pub const ROTATION: Self =
        Self { angular_x: true, angular_y: true, angular_z: true, ..Self::NONE };
    /// Held in the x–z plane and turning about y alone, as in a [planar world](crate::planar).
    pub const PLANAR: Self =
        Self { linear_y: true, angular_x: true, angular_z: true, ..Self::NONE };
}

/// The mass properties of a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
pub struct Mass<D: Dimension> {
    /// In kilograms.
    pub mass: f32,
    /// The centre of mass, in the body's frame.
    #[serde(default)]
    pub center: D::Vector,
    /// About the centre of mass, in kg·m². Zero means that nothing turns the body.
    #[serde(default)]
    pub inertia: D::Inertia,
}

/// Where a body is and how it moves: the state that the [`Digest`](super::Digest) covers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", deny_unknown_fields)]
#[non_exhaustive]
pub struct BodyState<D: Dimension> {
    /// The caller's id.
    pub entity: u64,
    /// What moves it.
    pub kind: BodyKind,
    /// Where its origin is, in metres.
    pub position: D::Vector,
    /// How it is turned.
    pub rotation: D::Rotation,
    /// The velocity of its centre of mass, in m/s.
    pub linear_velocity: D::Vector,
    /// In rad/s.
    pub angular_velocity: D::Angular,
    /// False for a sleeping, static or disabled body.
    pub awake: bool,
}

impl<D: Dimension> BodyState<D> {
    /// The position and the rotation together.
    pub fn pose(&self) -> Pose<D> {
        Pose { position: self.position, rotation: self.rotation }
    }
}
