//! The components, messages and settings that are the same in both dimensions.

use bevy::prelude::*;
use boxlock::{Digest, Error, Filter, Locks};

/// The id of a body or a joint in the simulation, and in replay files.
///
/// Commands are carried out in the order of these ids. An entity without one is given an id from
/// 2³² upward, and those that come in the same tick are numbered by where and what they are, and
/// then by their [`Name`]. So only entities that are alike in all of that need an id of their own.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(immutable, clone_behavior = Ignore)]
pub struct PhysicsId(pub u32);

/// Takes a body out of the simulation, with its colliders and joints, until it is removed.
///
/// The plugin puts this on a body whose state is no longer finite, and reports that as [`Refused`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct RigidBodyDisabled;

/// Keeps a body from falling asleep.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct SleepingDisabled;

/// Sweeps a fast body against moving bodies too. Every body is swept against static ones.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct SweptCcd;

/// Makes a collider report overlaps instead of colliding.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct Sensor;

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Component, Clone, Copy, Debug, Deref, DerefMut, PartialEq)]
        pub struct $name(pub f32);
    )*};
}

numbers! {
    /// A factor on a body's gravity. Without it, the factor is 1.
    GravityScale,
    /// The rate at which a body's velocity decays, in 1/s.
    LinearDamping,
    /// The rate at which a body's spin decays, in 1/s.
    AngularDamping,
    /// A body's mass in kilograms, spread as that of its colliders is.
    Mass,
    /// A collider's friction. On a body, it is that of each collider that has none. The default is
    /// 0.6, and a contact uses the geometric mean of its two.
    Friction,
    /// A collider's bounce. On a body, it is that of each collider that has none. A contact uses
    /// the larger of its two.
    Restitution,
    /// A collider's density, in kg/m² or kg/m³. The default is 1.
    ColliderDensity,
}

/// The world axes along or about which a body cannot move.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq, Eq)]
pub struct LockedAxes(pub Locks);

impl LockedAxes {
    /// The body can move, but cannot turn.
    pub const ROTATION_LOCKED: Self = Self(Locks::ROTATION);
}

/// Which colliders meet. Two do when the mask of each has a bit of the other's category.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq, Eq)]
pub struct CollisionLayers(pub Filter);

impl CollisionLayers {
    /// The collider is in the layers of `memberships`, and meets those of `filters`.
    pub const fn new(memberships: u64, filters: u64) -> Self {
        Self(Filter::new(memberships, filters))
    }
}

/// Says that something was not done, and why. It is also logged as a warning.
///
/// The rest of the tick goes on without it. It is tried again when its components next change.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refused {
    /// The entity that it concerns, unless it concerns the whole world.
    pub entity: Option<Entity>,
    /// The cause.
    pub error: Error,
}

/// Says that a tick is final. It comes once for each, in order, with the tick's other messages.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickConfirmed {
    /// The number of steps that led to it.
    pub tick: u64,
    /// The checksum of every body there, which is the same on every peer.
    pub digest: Digest,
}

/// How a moving body's [`Transform`] is set for drawing, outside the simulation's schedules.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Smoothing {
    /// Whether bodies are drawn between their last two ticks. On by default.
    pub enabled: bool,
    /// The seconds in which what is left of a rollback's correction halves. The default is 0.05.
    pub half_life: f32,
    /// A correction of more than this many metres is shown at once. The default is 2.
    pub max_correction: f32,
}

impl Smoothing {
    /// Every `Transform` is always that of the last tick, as a server or a test wants it.
    pub const OFF: Self = Self { enabled: false, half_life: 0.05, max_correction: 2.0 };
}

impl Default for Smoothing {
    fn default() -> Self {
        Self { enabled: true, ..Self::OFF }
    }
}

/// The plugin's systems, to order others by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Gives every `Transform` its exact pose, before the game's systems of a tick. It runs in
    /// [`FixedFirst`], or in bevy_ggrs's `AdvanceWorld`.
    Begin,
    /// Carries out the tick's changes, and steps. It runs in [`FixedPostUpdate`], or in
    /// `AdvanceWorld` after all of `GgrsSchedule`.
    Step,
    /// Sets the poses to draw. It runs once in each frame, in [`RunFixedMainLoop`].
    Smooth,
}
