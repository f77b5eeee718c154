//! What c/reference.c exports.

use std::any::Any;
use std::ffi::{c_char, c_void};

use boxlock::math::{Rotation, Vector};
use boxlock::{BodyState, Dimension, Vec3};

/// A body's motion. Vectors have three components, and a 2D rotation is `[0, 0, sin, cos]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct State {
    /// Of its origin.
    pub position: [f32; 3],
    /// As x, y, z and w.
    pub rotation: [f32; 4],
    /// Of its centre of mass.
    pub linear_velocity: [f32; 3],
    /// About z in 2D.
    pub angular_velocity: [f32; 3],
    /// False for a sleeping, static or disabled body.
    pub awake: bool,
}

impl State {
    /// Unlike `==`, this tells 0 from −0.
    pub fn same_bits(&self, other: &Self) -> bool {
        let bits = |state: &Self| {
            let Self { position, rotation, linear_velocity, angular_velocity, awake } = *state;
            let vectors = [position, linear_velocity, angular_velocity];
            (vectors.map(|vector| vector.map(f32::to_bits)), rotation.map(f32::to_bits), awake)
        };
        bits(self) == bits(other)
    }
}

impl<D: Dimension> From<BodyState<D>> for State {
    fn from(body: BodyState<D>) -> Self {
        Self {
            position: body.position.to_xyz(),
            rotation: quaternion(body.rotation),
            linear_velocity: body.linear_velocity.to_xyz(),
            angular_velocity: axial(&body.angular_velocity),
            awake: body.awake,
        }
    }
}

fn quaternion(rotation: impl Rotation) -> [f32; 4] {
    rotation.widen()
}

fn axial(spin: &dyn Any) -> [f32; 3] {
    match spin.downcast_ref::<f32>() {
        Some(&about_z) => [0.0, 0.0, about_z],
        None => spin.downcast_ref::<Vec3>().expect("a spin is a number or a vector").to_xyz(),
    }
}

/// What upstream reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
#[expect(missing_docs, reason = "they are those of `boxlock::EventKind`")]
pub enum EventKind {
    #[default]
    Begin,
    Hit,
    End,
    SensorBegin,
    SensorEnd,
    JointThreshold,
}

/// A shape. Upstream's events do not name a compound's child, so `part` is a chain's segment or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
#[expect(missing_docs, reason = "they are those of `boxlock::ShapeRef`")]
pub struct Side {
    pub entity: u64,
    pub shape_index: u32,
    pub part: u32,
}

/// An event, with its sides in upstream's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
#[repr(C)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The sensor in a sensor event. In a joint's event, `entity` is the joint's id.
    pub a: Side,
    /// The other side.
    pub b: Side,
    /// Of a hit.
    pub point: [f32; 3],
    /// Of a hit, from `a` toward `b`.
    pub normal: [f32; 3],
    /// Of a hit.
    pub speed: f32,
}

pub(crate) type Handle = *mut c_void;

#[repr(C)]
pub(crate) struct Functions {
    pub(crate) create: unsafe extern "C" fn(*const c_char, u32) -> Handle,
    pub(crate) destroy: unsafe extern "C" fn(Handle),
    pub(crate) apply: unsafe extern "C" fn(Handle, *const c_char),
    pub(crate) step: unsafe extern "C" fn(Handle),
    pub(crate) state: unsafe extern "C" fn(Handle, u64, &mut State) -> bool,
    pub(crate) events: unsafe extern "C" fn(Handle, *mut Event, usize) -> usize,
    pub(crate) save: unsafe extern "C" fn(Handle) -> usize,
    pub(crate) restore: unsafe extern "C" fn(Handle) -> bool,
    pub(crate) cast: unsafe extern "C" fn(Handle, &[f32; 3], &[f32; 3], f32) -> f32,
    pub(crate) overlap: unsafe extern "C" fn(Handle, &[f32; 3], &[f32; 3], bool) -> usize,
}

unsafe extern "C" {
    safe static REFERENCE_2D: Functions;
    safe static REFERENCE_3D: Functions;
}

pub(crate) fn functions<D: Dimension>() -> &'static Functions {
    if D::N == 2 { &REFERENCE_2D } else { &REFERENCE_3D }
}
