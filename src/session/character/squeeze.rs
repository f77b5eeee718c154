//! Gets a character out of what it overlaps, or finds that it is crushed.
//!
//! Every way out is cast, so nothing pushes it through anything else.

use std::f32::consts::FRAC_1_SQRT_2;

use serde::{Deserialize, Serialize};

use super::form::{MIN_RADIUS, foot};
use super::planes::{Plane, Planes, clip};
use super::walk::{EXACT, MAX_ROUNDS, SLOP, Walk};
use super::{Crushers, HEAVY};
use crate::engine::{Touch, Walker};
use crate::math::{Dimension, Vector};
use crate::model::ShortList;

/// An overlap of more than this, with no way out, crushes.
const CRUSH_DEPTH: f32 = 2.0 * SLOP;
/// Surfaces that are nearly parallel crush it, where they would shoot it out this much faster.
const MAX_LEVERAGE: f32 = 8.0;
/// How far a free place is looked for, in metres.
const MAX_ESCAPE: f32 = 100.0;

/// A body that a character could not get away from.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(super) struct Crusher<D: Dimension> {
    entity: u64,
    /// The way that it pushed, or zero.
    pub(super) normal: D::Vector,
}

/// What a character's middle may cross on its way to a free place.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    /// Only what it starts in.
    Open,
    /// That, and the body that is pushing it.
    Through(u64),
    Any,
}

impl<D: Dimension> Walk<'_, D> {
    pub(super) fn is_crushed_by(&self, touch: &Touch<D>) -> bool {
        self.crushers.iter().any(|crusher| crusher.entity == touch.shape.entity)
    }

    /// A body that is more than halfway through a character still pushes the way that it came.
    pub(super) fn as_it_came(&self, touch: Touch<D>) -> Touch<D> {
        if touch.gap >= -CRUSH_DEPTH {
            return touch;
        }
        let known = self.crushers.iter().filter(|crusher| crusher.entity == touch.shape.entity);
        let agreement = |crusher: &&Crusher<D>| crusher.normal.dot(touch.normal);
        // A thin, fast one may have got that far in a single step.
        let has_overtaken = touch.velocity.dot(touch.normal) * self.seconds < -self.walker.radius
            && !(touch.mass.is_some() || touch.is_one_way || touch.is_one_sided);
        let normal = match known.max_by(|a, b| agreement(a).total_cmp(&agreement(b))) {
            Some(crusher) if touch.is_inside || agreement(&crusher) < -0.1 => crusher.normal,
            None if !self.is_new && (touch.is_inside || has_overtaken) => {
                touch.velocity.normalize()
            }
            _ => return touch,
        };
        Touch { normal, gap: -f32::MAX, is_inside: true, ..touch }
    }

    /// How far a surface pushes the character out. A dynamic body that it outweighs is the one to
    /// give way, and any other may lean on it.
    fn depth_in(&self, touch: &Touch<D>) -> f32 {
        let is_firm = self.is_new
            || self.is_walkable(touch.normal)
            || self.pushers.contains(&touch.shape.entity);
        match touch.mass {
            Some(mass) if !is_firm && mass < self.min_firm_mass() => 0.0,
            Some(_) if !is_firm => -touch.gap - CRUSH_DEPTH,
            _ => -touch.gap,
        }
    }

    fn min_firm_mass(&self) -> f32 {
        self.motion.mass.map_or(f32::INFINITY, |mass| HEAVY * mass)
    }

    fn squeezes(&self) -> impl Iterator<Item = &Touch<D>> {
        self.touches.iter().filter(|touch| self.depth_in(touch) > CRUSH_DEPTH)
    }

    /// Looks around, and makes way for whatever has come since it last moved.
    pub(super) fn settle(&mut self, was_crossing: bool) {
        self.may_cross = was_crossing;
        self.look();
        if self.is_new && self.touches.is_empty() {
            self.surface();
        }
        self.walker.min_mass = self.min_firm_mass();
        if !self.ease_out() {
            self.break_out();
        }
        let crusher = |it: &Touch<D>| Crusher { entity: it.shape.entity, normal: it.normal };
        self.crushers = Crushers::first_of(self.squeezes().map(crusher));
        for index in 0..self.touches.len() {
            let touch = self.touches[index];
            if self.depth_in(&touch) > CRUSH_DEPTH {
                self.note_hit(touch);
            }
        }
        (self.is_new, self.walker.min_mass) = (false, 0.0);
    }

    /// Lifts a character that was put more than halfway under one-sided ground.
    fn surface(&mut self) {
        let head = Walker { eye: foot(&self.walker, -self.up), ..self.walker };
        let mut lift = 0.0_f32;
        self.world.touches(&head, 0.0, |touch| {
            if touch.is_one_sided && self.is_walkable(touch.normal) {
                lift = lift.max(-touch.gap / touch.normal.dot(self.up));
            }
        });
        if lift > 0.0 {
            self.walker.origin += self.up * lift;
            self.look();
        }
    }

    /// Follows the normals out, and tells whether that has freed it.
    fn ease_out(&mut self) -> bool {
        for _ in 0..MAX_ROUNDS {
            let Some(step) = self.way_out() else { break };
            self.advance(step);
        }
        self.squeezes().next().is_none()
    }

    /// Gets out of as many surfaces as it can: of those that stand still first, and of the ground
    /// before any other.
    fn way_out(&mut self) -> Option<D::Vector> {
        let is_pushing = |touch: &Touch<D>| !touch.is_inside && self.depth_in(touch) > EXACT;
        if !self.touches.iter().any(is_pushing) {
            return None;
        }
        let rank = |it: &Touch<D>| (is_pushing(it), !it.is_static, !self.is_walkable(it.normal));
        let mut order: ShortList<usize, 12> = (0..self.touches.len()).collect();
        order.sort_unstable_by_key(|&index| (rank(&self.touches[index]), usize::MAX - index));

        // Whatever else happens, it goes no deeper into what stands still.
        let held = |it: &Touch<D>| {
            let gap = if it.is_static && !it.is_inside { it.gap.max(0.0) } else { f32::INFINITY };
            Plane { normal: it.normal, gap }
        };
        let mut planes: Planes<_> = self.touches.iter().map(held).collect();
        let (mut step, mut deepest) = (D::Vector::default(), 0.0_f32);
        for &index in &order {
            let touch = &self.touches[index];
            let depth = self.depth_in(touch);
            let is_light = depth == 0.0 && touch.mass.is_some() && !self.is_walkable(touch.normal);
            if touch.is_inside || is_light {
                continue;
            }
            let gap = if depth.abs() <= EXACT { 0.0 } else { -depth };
            let plane = self.as_floor_if_ground(Plane { normal: touch.normal, gap });
            deepest = deepest.max(depth);
            for plane in [plane, plane.relaxed()] {
                let before = std::mem::replace(&mut planes[index], plane);
                let way = clip(Default::default(), &planes);
                if let Some(way) = way.filter(|way| way.length() <= MAX_LEVERAGE * deepest) {
                    step = way;
                    break;
                }
                planes[index] = before;
            }
            if depth > EXACT {
                self.note_hit(*touch);
            }
        }
        (step.length() > EXACT).then_some(step)
    }

    /// Searches for a free place where no normal leads to one.
    fn break_out(&mut self) {
        let up = self.up;
        let Some(around) = self.squeezes().find(|touch| touch.is_inside).copied() else {
            let height =
                2.0 * (self.walker.radius + (self.walker.core[0] - self.walker.eye).length());
            _ = self.is_new && self.escape(&[up], height, Route::Open);
            return;
        };
        if around.normal != Default::default() {
            self.escape(&[around.normal], MAX_ESCAPE, Route::Through(around.shape.entity));
        } else if !self.is_crushed_by(&around) {
            // Never down. If it is buried in many shapes, it rises through them all.
            _ = self.escape(&self.compass(), MAX_ESCAPE, Route::Open)
                || (self.is_new && self.escape(&[up], MAX_ESCAPE, Route::Any));
        }
    }

    /// Up, and the level directions.
    fn compass(&self) -> ShortList<D::Vector, 9> {
        const H: f32 = FRAC_1_SQRT_2;
        let mut directions = ShortList::from_iter([self.up]);
        let [x, y, z] = self.up.to_xyz();
        if D::N == 2 {
            let side = D::Vector::from_xyz([y, -x, 0.0]);
            [side, -side].into_iter().for_each(|way| directions.push(way));
            return directions;
        }
        let up = crate::Vec3::new(x, y, z);
        let first = up.cross([if z.abs() < H { 0.0 } else { 1.0 }, 0.0, 1.0 - z.abs()].into());
        let first = first.normalize();
        for [a, b] in [[1.0, 0.0], [0.0, 1.0], [H, H], [H, -H]] {
            let way = D::Vector::from_xyz((first * a + up.cross(first) * b).into());
            [way, -way].into_iter().for_each(|way| directions.push(way));
        }
        directions
    }

    /// Goes to the nearest free place in any of these directions.
    fn escape(&mut self, directions: &[D::Vector], reach: f32, route: Route) -> bool {
        let stuck = *self;
        let core = ShortList::from_iter([self.walker.eye]);
        let mut middle = Walker { core, radius: MIN_RADIUS, ..self.walker };
        let exclude;
        if let Route::Through(entity) = route {
            exclude = self.excluding(entity);
            middle.scope.exclude = &exclude;
        }
        let mut open: ShortList<bool, 9> = directions.iter().map(|_| true).collect();
        let mut distance = 0.25 * self.walker.radius;
        while distance <= 1.3 * reach && open.contains(&true) {
            for (&direction, is_open) in directions.iter().zip(open.iter_mut()) {
                let way = direction * distance;
                *is_open = *is_open
                    && (route == Route::Any || self.world.sweep_walker(&middle, way) == 1.0);
                if !*is_open {
                    continue;
                }
                self.walker.origin = stuck.walker.origin + way;
                self.look();
                if !self.squeezes().any(|touch| touch.is_inside) && self.ease_out() {
                    // It may have gone further than it had to.
                    self.advance(way * -0.3);
                    self.ease_out();
                    return true;
                }
                *self = stuck;
            }
            distance *= 1.3;
        }
        false
    }

    /// The move that takes it one metre along a push, unless something behind it is in the way.
    pub(super) fn way_to_yield(&self, push: D::Vector) -> Option<D::Vector> {
        let behind = self.touches.iter().filter(|touch| {
            let is_firm = touch.mass.is_none() || self.is_walkable(touch.normal);
            is_firm && touch.gap <= CRUSH_DEPTH
        });
        let mut planes: Planes<_> =
            behind.map(|it| Plane { normal: it.normal, gap: 0.0 }).collect();
        if self.footing.is_some() {
            [self.up, -self.up]
                .into_iter()
                .for_each(|normal| planes.push(Plane { normal, gap: 0.0 }));
        }
        planes.push(Plane { normal: push, gap: -1.0 });
        clip(Default::default(), &planes).filter(|way| way.length() <= 2.0)
    }
}
