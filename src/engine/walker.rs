//! What a character asks of a native world.

use std::mem::MaybeUninit;

use super::buffer::{Spill, gather};
use super::read::side;
use super::{BodyKey, World, query, sys};
use crate::math::{Dimension, Vector, Widen};
use crate::model::{Scope, ShapeRef, ShortList};

/// A character as the engine sees it.
#[derive(Clone, Copy)]
pub(crate) struct Walker<'a, D: Dimension> {
    pub(crate) origin: D::Vector,
    /// From the origin. The first and the last are opposite each other.
    pub(crate) core: ShortList<D::Vector, 4>,
    pub(crate) radius: f32,
    /// From the origin. A one-sided surface counts if this point is in front of it.
    pub(crate) eye: D::Vector,
    pub(crate) scope: Scope<'a>,
    pub(crate) group: i32,
    pub(crate) body: BodyKey,
    /// Another body that it does not meet.
    pub(crate) carrier: Option<BodyKey>,
    /// A sweep passes through dynamic bodies that are lighter than this.
    pub(crate) min_mass: f32,
    pub(crate) ignores_one_way: bool,
    /// Whether it is partway through a one-sided surface.
    pub(crate) is_crossing: bool,
}

/// A surface near a character.
#[derive(Clone, Copy, Default)]
pub(crate) struct Touch<D: Dimension> {
    pub(crate) shape: ShapeRef,
    pub(crate) point: D::Vector,
    /// Toward the character.
    pub(crate) normal: D::Vector,
    /// In metres, and negative for an overlap.
    pub(crate) gap: f32,
    /// Of the body, at the point.
    pub(crate) velocity: D::Vector,
    /// Of the surface over its body.
    pub(crate) belt: D::Vector,
    /// Of a dynamic body.
    pub(crate) mass: Option<f32>,
    pub(crate) is_static: bool,
    pub(crate) is_one_way: bool,
    pub(crate) is_one_sided: bool,
    /// It is one-sided, and the character reaches well behind its plane.
    pub(crate) is_straddled: bool,
    /// It is on a flat face, and not on an edge or a curve.
    pub(crate) is_face: bool,
    /// The character's middle is in the shape, so there is no normal and the gap has no end.
    pub(crate) is_inside: bool,
}

/// What one contact put on a body in the last step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Load<D: Dimension> {
    /// The other body.
    pub(crate) entity: u64,
    /// Away from the other body.
    pub(crate) normal: D::Vector,
    pub(crate) impulse: f32,
    /// How fast the two were closing.
    pub(crate) speed: f32,
}

impl<D: Dimension> Walker<'_, D> {
    /// Lends the facade's record.
    fn with_record<T>(&self, call: impl FnOnce(&sys::bl_walker) -> T) -> T {
        let points: ShortList<[f32; 3], 4> = self.core.iter().map(|point| point.widen()).collect();
        call(&sys::bl_walker {
            form: sys::bl_convex {
                points: points.as_ptr(),
                count: points.len() as i32,
                radius: self.radius,
                origin: self.origin.widen(),
            },
            scope: query::record(self.scope),
            eye: self.eye.widen(),
            min_mass: self.min_mass,
            group: self.group,
            body: self.body.0,
            carrier: self.carrier.map_or(-1, |key| key.0),
            ignores_one_way: self.ignores_one_way.into(),
            is_crossing: self.is_crossing.into(),
        })
    }
}

/// Adding zero turns -0.0 into 0.0.
fn vector<V: Vector>(raw: [f32; 3]) -> V {
    V::narrow(raw.map(|component| component + 0.0))
}

fn touch<D: Dimension>(raw: &sys::bl_touch) -> Touch<D> {
    Touch {
        shape: side(raw.side),
        point: vector(raw.point),
        normal: vector(raw.normal),
        gap: raw.gap,
        velocity: vector(raw.velocity),
        belt: vector(raw.belt),
        mass: (raw.kind == sys::BL_DYNAMIC as u8).then_some(raw.mass),
        is_static: raw.kind == sys::BL_STATIC as u8,
        is_one_way: raw.is_one_way != 0,
        is_one_sided: raw.is_one_sided != 0,
        is_straddled: raw.is_straddled != 0,
        is_face: raw.is_face != 0,
        is_inside: raw.is_inside != 0,
    }
}

impl<D: Dimension> World<D> {
    /// Visits the surfaces within a margin of a character, nearest first.
    pub(crate) fn touches(&self, walker: &Walker<'_, D>, margin: f32, visit: impl FnMut(Touch<D>)) {
        self.threats(walker, margin, Default::default(), 0.0, visit);
    }

    /// The same for the dynamic bodies alone, with those that will meet a character of this
    /// velocity within some seconds.
    pub(crate) fn threats(
        &self,
        walker: &Walker<'_, D>,
        margin: f32,
        velocity: D::Vector,
        seconds: f32,
        visit: impl FnMut(Touch<D>),
    ) {
        const ROOM: usize = 256;
        let (mut room, velocity) =
            ([MaybeUninit::<sys::bl_touch>::uninit(); ROOM], velocity.widen());
        let (world, out) = (self.as_ptr(), room.as_mut_ptr().cast::<sys::bl_touch>());
        // SAFETY: the world is alive, the records' arrays are borrowed, and the facade has written
        // as many touches as it says, which is no more than there is room for.
        let found = walker.with_record(|walker| unsafe {
            let count = call!(
                self.table,
                walker_touches(world, walker, margin, velocity.as_ptr(), seconds, out, ROOM as i32)
            );
            std::slice::from_raw_parts_mut(out, count as usize)
        });
        // The order of ties must not be left to the sort, which may change with the compiler.
        let rest = |raw: &sys::bl_touch| {
            let vectors = [raw.point, raw.normal, raw.belt].map(|v| v.map(f32::to_bits));
            (side(raw.side), vectors, raw.is_face)
        };
        found.sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then_with(|| rest(a).cmp(&rest(b))));
        found.iter().map(touch).for_each(visit);
    }

    /// How much of a translation a character can make before it is about 5 mm deep in something.
    pub(crate) fn sweep_walker(&self, walker: &Walker<'_, D>, translation: D::Vector) -> f32 {
        let along = translation.widen();
        // SAFETY: the world is alive, and the records' arrays are borrowed.
        walker.with_record(|walker| unsafe {
            call!(self.table, walker_sweep(self.as_ptr(), walker, along.as_ptr()))
        })
    }

    /// The velocity of a point of a body, and how much a unit impulse there would change it along
    /// that impulse.
    pub(crate) fn mobility(
        &self,
        key: BodyKey,
        point: D::Vector,
        direction: D::Vector,
    ) -> (D::Vector, f32) {
        let (point, direction, mut velocity) = (point.widen(), direction.widen(), [0.0; 3]);
        let (point, direction, out) = (point.as_ptr(), direction.as_ptr(), velocity.as_mut_ptr());
        // SAFETY: the world and the body are alive, and the arrays are borrowed.
        let mobility = unsafe {
            call!(self.table, read_mobility(self.as_ptr(), key.0, point, direction, out))
        };
        (vector(velocity), mobility)
    }

    /// Only for right after a step in which the body was awake.
    pub(crate) fn loads(&self, key: BodyKey, visit: impl FnMut(Load<D>)) {
        thread_local!(static SPILL: Spill<sys::bl_contact> = const { Spill::new() });
        let load = |raw: &sys::bl_contact| Load {
            entity: raw.a.entity,
            normal: vector(raw.normal),
            impulse: raw.impulse,
            speed: raw.speed,
        };
        // SAFETY: the world and the body are alive, and `read_loads` keeps the contract of `fill`.
        unsafe {
            let read = |to, room| call!(self.table, read_loads(self.as_ptr(), key.0, to, room));
            gather(&SPILL, read, |loads| loads.iter().map(load).for_each(visit));
        }
    }

    /// Keeps an enabled body from colliding with another in the step, which must follow at once.
    pub(crate) fn keep_apart(&mut self, key: BodyKey, other: BodyKey) {
        // SAFETY: the world is alive and not shared, and both bodies are alive.
        unsafe { call!(self.table, body_keep_apart(self.as_mut_ptr(), key.0, other.0)) }
    }
}
