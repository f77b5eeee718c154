//! What a step reports, and what is touching.

use serde::{Deserialize, Serialize};

use super::ShapeRef;
use super::serial::two_forms;
use crate::math::Dimension;

/// Something that the engine reported in a step.
///
/// A step's events are sorted by `(a, b)`, and within a pair they stand in the order that they
/// happened. Every begin gets exactly one end, which names both sides even if one is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<D: Dimension> {
    /// The step that reported it. The first is 1.
    pub tick: u64,
    /// What happened.
    pub kind: EventKind<D>,
    /// The sensor in a sensor event, and otherwise the lower side.
    pub a: ShapeRef,
    /// The other side.
    pub b: ShapeRef,
}

two_forms! {
    "Event",
    struct Event<D> {
        tick: u64,
        #[text(flatten)]
        kind: EventKind<D>,
        a: ShapeRef,
        b: ShapeRef,
    }
}

impl<D: Dimension> Event<D> {
    /// The side that `entity` met, if it is one of the two.
    pub fn other(&self, entity: u64) -> Option<ShapeRef> {
        match (self.a.entity == entity, self.b.entity == entity) {
            (true, _) => Some(self.b),
            (_, true) => Some(self.a),
            _ => None,
        }
    }

    /// Its place among the events of one step. An end is always that of an older contact than a
    /// begin of the same pair.
    pub(crate) fn order(&self) -> (ShapeRef, ShapeRef, u8, u64) {
        let (rank, joint) = match self.kind {
            EventKind::End => (0, 0),
            EventKind::SensorEnd => (1, 0),
            EventKind::Begin { .. } => (2, 0),
            EventKind::SensorBegin => (3, 0),
            EventKind::Hit { .. } => (4, 0),
            EventKind::JointThreshold { joint } => (5, joint),
        };
        (self.a, self.b, rank, joint)
    }
}

/// What happened between the two sides of an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind<D: Dimension> {
    /// Two solid shapes began to touch.
    #[non_exhaustive]
    Begin {
        /// Their deepest point, in the world.
        point: D::Vector,
        /// From `a` toward `b`.
        normal: D::Vector,
        /// How deep they overlap, in metres. Negative for a gap.
        penetration: f32,
        /// How fast they were closing, in m/s.
        speed: f32,
    },
    /// Two solid shapes struck each other faster than the
    /// [hit speed](field@super::Config::hit_speed).
    #[non_exhaustive]
    Hit {
        /// Where, in the world.
        point: D::Vector,
        /// From `a` toward `b`.
        normal: D::Vector,
        /// How fast they were closing, in m/s.
        speed: f32,
    },
    /// Two solid shapes no longer touch. One that a command caused comes with the next step.
    End,
    /// A shape entered a sensor.
    SensorBegin,
    /// A shape left a sensor.
    SensorEnd,
    /// A joint bore its threshold force or torque. The sides are its bodies, with shape index 0.
    #[non_exhaustive]
    JointThreshold {
        /// The joint.
        joint: u64,
    },
}

two_forms! {
    "EventKind",
    #[text(tag = "kind", rename_all = "snake_case")]
    enum EventKind<D> {
        Begin { point: D::Vector, normal: D::Vector, penetration: f32, speed: f32 },
        Hit { point: D::Vector, normal: D::Vector, speed: f32 },
        End,
        SensorBegin,
        SensorEnd,
        JointThreshold { joint: u64 },
    }
}

/// Two shapes whose contact, or sensor overlap, has begun and not yet ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pair {
    /// The sensor in a sensor overlap, and otherwise the lower side.
    pub a: ShapeRef,
    /// The other side.
    pub b: ShapeRef,
}

/// One point at which two shapes touch, as the last step solved it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct ContactPoint<D: Dimension> {
    /// The shape of the body that was asked about.
    pub a: ShapeRef,
    /// The shape that it touches.
    pub b: ShapeRef,
    /// Where, in the world.
    pub point: D::Vector,
    /// From `a` toward `b`.
    pub normal: D::Vector,
    /// How deep they overlap, in metres. Negative for a gap.
    pub penetration: f32,
    /// The impulse along the normal over one step, in N·s. Times the tick rate, it is a force. In
    /// 3D it counts only half of what restitution adds.
    pub impulse: f32,
}
