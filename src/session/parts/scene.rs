//! The form of a portable snapshot's scene. Files keep it for ever, so it never changes.
//!
//! A definition is stored in the JSON of scripts, which stays readable as definitions gain fields,
//! and each distinct one only once. The rest is in postcard, a column at a time, with each number
//! as its difference from the one before. So adding a body changes few of the bytes of the others.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::math::Dimension;
use crate::model::limits::{MAX_BODIES, MAX_PAIRS, MAX_SHAPES};
use crate::model::{BodyKind, BodyState, Config, Event, Field};
use crate::session::character::Character;
use crate::session::kinematic::Kinematics;
use crate::session::vehicles::SavedVehicle;

/// Every pair may end, begin again and be hit in one step.
const MAX_EVENTS: usize = 4 * MAX_PAIRS;

/// Reads a list, and refuses one that is too long before it takes any memory for it.
fn at_most<'de, const MOST: usize, T: Deserialize<'de>, De: Deserializer<'de>>(
    deserializer: De,
) -> Result<Vec<T>, De::Error> {
    struct List<T>(usize, PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "at most {} items", self.0)
        }

        // Postcard gives the length, unless there are not even that many bytes left.
        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            match items.size_hint().unwrap_or(usize::MAX) {
                length if length > self.0 => Err(Error::invalid_length(length, &self)),
                _ => std::iter::from_fn(|| items.next_element().transpose()).collect(),
            }
        }
    }
    deserializer.deserialize_seq(List(MOST, PhantomData))
}

#[derive(Default, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Scene<D: Dimension> {
    /// A [`World`].
    pub(super) world: String,
    /// Bodies without a pose, a velocity or a shape.
    pub(super) settings: Table,
    /// Shapes, each with a ball in place of its geometry.
    pub(super) surfaces: Table,
    pub(super) geometries: Table,
    /// Joints between entities 0 and 0.
    pub(super) joints: Table,

    // These go by body, in the order of their entities, as do the uses of `settings`.
    pub(super) entities: Column,
    pub(super) shape_counts: Column,
    pub(super) next_shape_indices: Column,
    #[serde(deserialize_with = "at_most::<MAX_BODIES, _, _>")]
    pub(super) motions: Vec<Motion<D>>,
    /// Each body's in turn, in the order that they were attached.
    pub(super) shape_indices: Column,
    // These go by joint, in the order of their ids.
    pub(super) joint_ids: Column,
    pub(super) joint_entities: [Column; 2],

    /// The bodies that the last step moved, and how it left each that has been changed since.
    pub(super) moved: Column,
    #[serde(deserialize_with = "at_most::<MAX_BODIES, _, _>")]
    pub(super) moved_from: Vec<Option<(BodyKind, Motion<D>)>>,
    #[serde(deserialize_with = "at_most::<MAX_EVENTS, _, _>")]
    pub(super) events: Vec<Event<D>>,
    /// The ends that the next step will report, sorted.
    #[serde(deserialize_with = "at_most::<MAX_EVENTS, _, _>")]
    pub(super) ends: Vec<Event<D>>,
}

/// All that there is little of.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(super) struct World<D: Dimension> {
    pub(super) config: Config<D>,
    pub(super) tick: u64,
    pub(super) gravity: D::Vector,
    pub(super) fields: Vec<(u64, Field<D>)>,
    pub(super) characters: Vec<(u64, Character<D>)>,
    pub(super) kinematics: Kinematics<D>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) vehicles: Vec<SavedVehicle>,
}

/// Distinct definitions in JSON, and which of them each body, shape or joint has.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Table {
    #[serde(deserialize_with = "at_most::<MAX_SHAPES, _, _>")]
    pub(super) entries: Vec<String>,
    pub(super) uses: Column,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Column {
    #[serde(deserialize_with = "at_most::<MAX_SHAPES, _, _>")]
    steps: Vec<i64>,
    #[serde(skip)]
    last: u64,
}

impl Column {
    pub(super) fn push(&mut self, number: u64) {
        self.steps.push(number.wrapping_sub(self.last) as i64);
        self.last = number;
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u64> {
        self.steps.iter().scan(0_u64, |number, step| {
            *number = number.wrapping_add_signed(*step);
            Some(*number)
        })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Motion<D: Dimension> {
    position: D::Vector,
    rotation: D::Rotation,
    /// Only a body that is awake has them.
    velocities: Option<(D::Vector, D::Angular)>,
}

impl<D: Dimension> Motion<D> {
    pub(super) fn of(state: BodyState<D>) -> Self {
        let velocities = state.awake.then_some((state.linear_velocity, state.angular_velocity));
        Self { position: state.position, rotation: state.rotation, velocities }
    }

    pub(super) fn state(self, entity: u64, kind: BodyKind) -> BodyState<D> {
        let Self { position, rotation, velocities } = self;
        let (linear_velocity, angular_velocity) = velocities.unwrap_or_default();
        let awake = velocities.is_some();
        BodyState { entity, kind, position, rotation, linear_velocity, angular_velocity, awake }
    }
}
