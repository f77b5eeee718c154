//! Reading states, events and contacts out of a native world.

use std::array;

use xxhash_rust::xxh3::xxh3_64;

use super::buffer::{Spill, fill, gather};
use super::{BodyKey, JointKey, World, sys, to_facade};
use crate::math::{Dimension, Widen};
use crate::model::{
    BodyKind, BodyState, ContactPoint, EventKind, JointState, Mass, Pair, ShapeRef,
};

/// A body's state as the facade wrote it, converted only if someone looks.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct RawState(sys::bl_body_state);

impl RawState {
    /// It has no key.
    pub(crate) fn of<D: Dimension>(state: &BodyState<D>) -> Self {
        Self(sys::bl_body_state {
            entity: state.entity,
            pose: sys::bl_pose {
                position: state.position.widen(),
                rotation: state.rotation.widen(),
            },
            linear_velocity: state.linear_velocity.widen(),
            angular_velocity: state.angular_velocity.widen(),
            kind: to_facade::kind(state.kind) as u16,
            awake: state.awake.into(),
            body: -1,
        })
    }

    #[inline]
    pub(crate) fn key(&self) -> BodyKey {
        BodyKey(self.0.body)
    }

    #[inline]
    pub(crate) fn entity(&self) -> u64 {
        self.0.entity
    }

    /// Box2D turns a rotation that overflows into zero, which counts as not finite too.
    pub(crate) fn is_finite(&self) -> bool {
        let sys::bl_body_state { pose, linear_velocity, angular_velocity, .. } = &self.0;
        let parts = [&pose.position[..], &pose.rotation, linear_velocity, angular_velocity];
        parts.iter().copied().flatten().all(|value| value.is_finite()) && pose.rotation != [0.0; 4]
    }

    /// The same of them all, a few times faster. A sum is finite only if its terms are.
    pub(crate) fn are_finite(states: &[Self]) -> bool {
        let (mut sums, mut turned) = ([0.0_f32; 4], true);
        for Self(state) in states {
            let ([x, y, z], [qx, qy, qz, qw]) = (state.pose.position, state.pose.rotation);
            let ([vx, vy, vz], [wx, wy, wz]) = (state.linear_velocity, state.angular_velocity);
            // Four at a time, as they lie in memory.
            let rows = [[x, y, z, qx], [qy, qz, qw, vx], [vx, vy, vz, wx], [vz, wx, wy, wz]];
            sums =
                array::from_fn(|i| sums[i] + (rows[0][i] + rows[1][i] + rows[2][i] + rows[3][i]));
            turned &= qw != 0.0 || qz != 0.0;
        }
        (turned && sums.iter().all(|sum| sum.is_finite())) || states.iter().all(Self::is_finite)
    }

    /// A hash of the public state.
    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        let sys::bl_body_state {
            entity, pose, linear_velocity, angular_velocity, kind, awake, ..
        } = &self.0;
        let mut halves = [u32::from(*kind) | u32::from(*awake) << 16; 14];
        halves[..3].copy_from_slice(&pose.position.map(f32::to_bits));
        halves[3..7].copy_from_slice(&pose.rotation.map(f32::to_bits));
        halves[7..10].copy_from_slice(&linear_velocity.map(f32::to_bits));
        halves[10..13].copy_from_slice(&angular_velocity.map(f32::to_bits));
        // In pairs, as the hash reads them, so that this compiles to eight loads and no shuffles.
        let pairs: [u64; 7] =
            array::from_fn(|i| u64::from(halves[2 * i]) | u64::from(halves[2 * i + 1]) << 32);
        let mut bytes = [0; 64];
        bytes[..8].copy_from_slice(&entity.to_le_bytes());
        bytes[8..].copy_from_slice(pairs.map(u64::to_le_bytes).as_flattened());
        xxh3_64(&bytes)
    }

    #[inline]
    pub(crate) fn get<D: Dimension>(&self) -> BodyState<D> {
        let raw = &self.0;
        BodyState {
            entity: raw.entity,
            kind: match raw.kind.into() {
                sys::BL_STATIC => BodyKind::Static,
                sys::BL_KINEMATIC => BodyKind::Kinematic,
                _ => BodyKind::Dynamic,
            },
            position: Widen::narrow(raw.pose.position),
            rotation: Widen::narrow(raw.pose.rotation),
            linear_velocity: Widen::narrow(raw.linear_velocity),
            angular_velocity: Widen::narrow(raw.angular_velocity),
            awake: raw.awake != 0,
        }
    }
}

/// Some of a world's bodies.
#[derive(Clone, Copy)]
pub(crate) enum Group {
    /// Those that were awake in the last step. Good only straight after it.
    Moved,
    Awake,
    /// Those that the last load wrote, changed or not. Good only straight after it.
    Loaded,
    /// Those that fell asleep together with this one.
    AsleepWith(BodyKey),
}

/// Stands for a sensor and its visitor, from their begin to their end.
type SensorKey = u64;

/// The centres of mass of some dynamic bodies, in no order and perhaps more than once.
#[derive(Default)]
pub(crate) struct Centers {
    all: Vec<sys::bl_center>,
    latest: Vec<sys::bl_center>,
}

impl Centers {
    pub(crate) fn clear(&mut self) {
        self.all.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    /// Each once, by entity.
    pub(crate) fn sorted<D: Dimension>(&mut self) -> impl Iterator<Item = (u64, D::Vector)> {
        self.all.sort_unstable_by_key(|center| center.entity);
        self.all.dedup_by_key(|center| center.entity);
        self.all.iter().map(|center| (center.entity, Widen::narrow(center.point)))
    }
}

/// An event as the engine tells it.
pub(crate) enum Report<D: Dimension> {
    Contact(Pair, EventKind<D>),
    SensorBegin(SensorKey, Pair),
    /// Either side may be gone, so the pair must come from the begin.
    SensorEnd(SensorKey),
    JointThreshold(JointKey),
}

/// Room to read events into, kept from one step to the next.
#[derive(Default)]
pub(crate) struct Reports(Vec<sys::bl_contact>);

pub(super) fn side(side: sys::bl_side) -> ShapeRef {
    ShapeRef { entity: side.entity, shape_index: side.shape_index, part: side.part }
}

/// The pair and the normal from its `a` to its `b`, with the sides swapped if `swap` says so.
fn orient<D: Dimension>(raw: &sys::bl_contact, swap: impl Fn(Pair) -> bool) -> (Pair, D::Vector) {
    let pair = Pair { a: side(raw.a), b: side(raw.b) };
    let normal = D::Vector::narrow(raw.normal.map(|c| c + 0.0));
    if swap(pair) { (Pair { a: pair.b, b: pair.a }, -normal) } else { (pair, normal) }
}

fn report<D: Dimension>(raw: &sys::bl_contact) -> Report<D> {
    let (pair, normal) =
        orient::<D>(raw, |pair| raw.kind != sys::BL_SENSOR_BEGIN && pair.b < pair.a);
    let (point, penetration, speed) = (Widen::narrow(raw.point), raw.penetration, raw.speed);
    match raw.kind {
        sys::BL_BEGIN => {
            Report::Contact(pair, EventKind::Begin { point, normal, penetration, speed })
        }
        sys::BL_HIT => Report::Contact(pair, EventKind::Hit { point, normal, speed }),
        sys::BL_END => Report::Contact(pair, EventKind::End),
        sys::BL_SENSOR_BEGIN => Report::SensorBegin(raw.key, pair),
        sys::BL_SENSOR_END => Report::SensorEnd(raw.key),
        _ => Report::JointThreshold(JointKey(raw.key as i32)),
    }
}

impl<D: Dimension> World<D> {
    pub(crate) fn body(&self, key: BodyKey) -> RawState {
        let mut raw = sys::bl_body_state::default();
        // SAFETY: the world and the body are alive.
        unsafe { call!(self.table, read_body(self.as_ptr(), key.0, &mut raw)) };
        RawState(raw)
    }

    pub(crate) fn bodies(&self, group: Group, out: &mut Vec<RawState>) {
        let group = match group {
            Group::Moved => sys::BL_MOVED,
            Group::Awake => sys::BL_AWAKE,
            Group::Loaded => sys::BL_LOADED,
            Group::AsleepWith(key) => key.0,
        };
        // SAFETY: the world is alive, and a `RawState` is the record that the facade writes.
        unsafe {
            fill(out, |to, room| {
                call!(self.table, read_bodies(self.as_ptr(), group, to.cast(), room))
            })
        }
    }

    /// The caller's hash of each body, by slot. It is 0 for a new body, and is saved with it.
    pub(crate) fn hashes(&self) -> &[u64] {
        // SAFETY: the array lives until the world is next changed.
        unsafe { &*self.hash_array() }
    }

    /// Only those of bodies that are awake, or have just been edited or stepped, may be changed.
    pub(crate) fn hashes_mut(&mut self) -> &mut [u64] {
        // SAFETY: as above, and the world is not shared.
        unsafe { &mut *self.hash_array() }
    }

    fn hash_array(&self) -> *mut [u64] {
        let mut count = 0;
        // SAFETY: the world is alive.
        let first = unsafe { call!(self.table, world_hashes(self.as_ptr(), &mut count)) };
        let first = if count == 0 { std::ptr::dangling_mut() } else { first };
        std::ptr::slice_from_raw_parts_mut(first, count as usize)
    }

    /// Adds every enabled dynamic body whose centre is this near a point, and some that are not.
    pub(crate) fn centers_near(&self, point: D::Vector, radius: f32, centers: &mut Centers) {
        let point = point.widen();
        // SAFETY: the world is alive.
        unsafe {
            fill(&mut centers.latest, |to, room| {
                call!(self.table, read_centers(self.as_ptr(), point.as_ptr(), radius, to, room))
            })
        };
        centers.all.extend_from_slice(&centers.latest);
    }

    pub(crate) fn mass(&self, key: BodyKey) -> Mass<D> {
        let mut raw = sys::bl_mass::default();
        // SAFETY: the world and the body are alive.
        unsafe { call!(self.table, read_mass(self.as_ptr(), key.0, &mut raw)) };
        let (center, inertia) = (Widen::narrow(raw.center), Widen::narrow(raw.inertia));
        Mass { mass: raw.mass, center, inertia }
    }

    pub(crate) fn joint(&self, key: JointKey) -> JointState<D> {
        let mut raw = sys::bl_joint_state::default();
        // SAFETY: the world and the joint are alive.
        unsafe { call!(self.table, read_joint(self.as_ptr(), key.0, &mut raw)) };
        let (force, torque) = (Widen::narrow(raw.force), Widen::narrow(raw.torque));
        JointState { force, torque, angle: raw.angle, translation: raw.translation }
    }

    /// Takes the events of the step just made or, if not `stepped`, the ends that edits have
    /// caused. Those must be taken before another shape is created. Ends come first.
    pub(crate) fn reports<'a>(
        &mut self,
        stepped: bool,
        room: &'a mut Reports,
    ) -> impl Iterator<Item = Report<D>> + use<'a, D> {
        let (table, world) = (self.table, self.as_mut_ptr());
        // SAFETY: the world is alive and not shared.
        unsafe {
            fill(&mut room.0, |to, room| call!(table, read_events(world, stepped.into(), to, room)))
        };
        room.0.iter().map(report)
    }

    /// The touching pairs that report events, in no order.
    pub(crate) fn pairs(&self) -> Vec<Pair> {
        let mut raw = Vec::new();
        // SAFETY: the world is alive.
        unsafe {
            fill(&mut raw, |to, room| call!(self.table, read_pairs(self.as_ptr(), to, room)))
        };
        raw.iter().map(|raw| orient::<D>(raw, |pair| pair.b < pair.a).0).collect()
    }

    /// The sensor overlaps whose visitors are still there, in no order.
    pub(crate) fn overlaps(&self) -> impl Iterator<Item = (SensorKey, Pair)> + use<D> {
        let mut raw = Vec::new();
        // SAFETY: the world is alive.
        unsafe {
            fill(&mut raw, |to, room| call!(self.table, read_overlaps(self.as_ptr(), to, room)))
        };
        raw.into_iter().map(|raw| (raw.key, Pair { a: side(raw.a), b: side(raw.b) }))
    }

    /// Appends the points at which a body, which is `entity`, touches others.
    pub(crate) fn contact_points(&self, key: BodyKey, entity: u64, out: &mut Vec<ContactPoint<D>>) {
        // SAFETY: the world and the body are alive.
        let read =
            |to, room| unsafe { call!(self.table, read_points(self.as_ptr(), key.0, to, room)) };
        let convert = |raw: &sys::bl_contact| {
            let (Pair { a, b }, normal) = orient::<D>(raw, |pair| pair.a.entity != entity);
            let (penetration, impulse) = (raw.penetration, raw.impulse);
            ContactPoint { a, b, point: Widen::narrow(raw.point), normal, penetration, impulse }
        };
        thread_local!(static SPILL: Spill<sys::bl_contact> = const { Spill::new() });
        // SAFETY: `read_points` keeps the contract of `fill`.
        unsafe { gather(&SPILL, read, |raw| out.extend(raw.iter().map(convert))) }
    }
}
