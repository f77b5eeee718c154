//! What a character stands on, and how it keeps to it up and down stairs.

use super::form::foot;
use super::planes::{Plane, Planes, clip};
use super::walk::{EXACT, Pass, SLOP, TOUCHING, Walk};
use crate::engine::{Convex, Touch};
use crate::math::{Dimension, Vector};
use crate::model::{CastHit, Scope};

/// Ground this close still counts as stood on.
const GROUND_GAP: f32 = 2.0 * SLOP;
/// With a shorter stride, a cast down would miss the edge of the step.
const MIN_STRIDE: f32 = 2.0 * SLOP;
/// How many strides one move may climb.
const MAX_STRIDES: usize = 64;
/// A body that gives way more slowly than this, in m/s, cannot be pushed.
const STUCK: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Ground<D: Dimension> {
    pub(super) touch: Touch<D>,
    pub(super) normal: D::Vector,
    /// The place that the next step's height is measured from.
    top: D::Vector,
    /// Which touch it is, if that is a steep one on the edge of something flat enough.
    pub(super) ledge: Option<usize>,
    /// It is wedged between slopes that are each too steep.
    pub(super) is_groove: bool,
}

impl<D: Dimension> Ground<D> {
    fn on(touch: &Touch<D>) -> Self {
        Self {
            touch: *touch,
            normal: touch.normal,
            top: touch.point,
            ledge: None,
            is_groove: false,
        }
    }
}

impl<D: Dimension> Walk<'_, D> {
    pub(super) fn ground(&self) -> Option<Ground<D>> {
        (self.flattest_within(TOUCHING))
            .or_else(|| self.ledge())
            .or_else(|| self.flattest_within(GROUND_GAP))
            .or_else(|| self.groove())
    }

    fn flattest_within(&self, gap: f32) -> Option<Ground<D>> {
        let near = self.touches.iter().filter(|it| it.gap <= gap && self.is_walkable(it.normal));
        near.min_by(|a, b| b.normal.dot(self.up).total_cmp(&a.normal.dot(self.up))).map(Ground::on)
    }

    /// The surface that a ray straight down meets first.
    fn surface_under(&self, from: D::Vector, depth: f32) -> Option<CastHit<D>> {
        let exclude = self.excluding(self.world.body(self.walker.body).entity());
        let scope = Scope { exclude: &exclude, ..self.walker.scope };
        self.world.cast_nearest(&Convex::new(from, [], 0.0), self.up * -depth, 1.0, scope)
    }

    /// A round foot on the edge of a step has a steep normal. It stands there all the same if the
    /// step has a top, and there is more ground below: that tells a stair from a cliff.
    fn ledge(&self) -> Option<Ground<D>> {
        if self.reach == 0.0 {
            return None;
        }
        let (up, radius) = (self.up, self.walker.radius);
        let headroom = self.motion.step_height.max(radius);
        let is_under = |touch: &Touch<D>| touch.gap <= GROUND_GAP && touch.normal.dot(up) > 0.05;
        let mut edges = self.touches.iter().enumerate().filter(|(_, touch)| is_under(touch));
        let ledge = edges.find_map(|(index, touch)| {
            if self.is_walkable(touch.normal) {
                return None;
            }
            let (above, inward) = (touch.point + up * headroom, -self.level(touch.normal));
            // The further probes are for a step that is bevelled, or is a slope of a height field.
            let probes = [SLOP, 0.5 * radius, radius].map(|by| above + inward.normalize() * by);
            let mut tops =
                probes.iter().filter_map(|&at| self.surface_under(at, headroom + GROUND_GAP));
            let top = tops.find(|top| self.is_walkable(top.normal))?;
            let ledge = Some(index);
            Some(Ground { normal: top.normal, top: top.point, ledge, ..Ground::on(touch) })
        })?;
        let foot = self.walker.origin + foot(&self.walker, up);
        self.surface_under(foot, self.reach + 2.0 * radius).map(|_| ledge)
    }

    /// Steep slopes hold it up if the way down between them is no steeper than ground may be.
    fn groove(&self) -> Option<Ground<D>> {
        let sides = || self.touches.iter().filter(|touch| touch.gap <= TOUCHING);
        let lowest =
            sides().max_by(|a, b| a.normal.dot(self.up).total_cmp(&b.normal.dot(self.up)))?;
        let planes: Planes<_> = sides().map(|it| Plane { normal: it.normal, gap: 0.0 }).collect();
        let support = clip(-self.up, &planes)? + self.up;
        let normal = (support.length() > 1e-3).then(|| support.normalize())?;
        self.is_walkable(normal).then(|| Ground { normal, is_groove: true, ..Ground::on(lowest) })
    }

    /// Ends a move on the ground, if there is some within reach.
    pub(super) fn land(&mut self) -> Option<Ground<D>> {
        let ground = self.ground();
        let distance = match ground {
            _ if self.reach == 0.0 => return ground,
            Some(Ground { touch, is_groove, .. }) if is_groove || touch.gap <= EXACT => {
                return ground;
            }
            Some(Ground { touch, .. }) => (touch.gap / touch.normal.dot(self.up)).min(self.reach),
            None => self.reach,
        };
        let before = *self;
        self.drop_by(distance).or_else(|| {
            *self = before;
            ground
        })
    }

    /// A cast that only grazes the edge of a step stops there, so a second goes on from beside it.
    fn drop_by(&mut self, mut distance: f32) -> Option<Ground<D>> {
        (0..2).find_map(|_| {
            distance *= 1.0 - self.advance(self.up * -distance);
            self.slide(Default::default(), Pass::Upright);
            self.ground()
        })
    }

    /// The pass over the ground, up any steps that are in the way.
    pub(super) fn cross(&mut self, mut left: D::Vector, ground: Option<Ground<D>>) {
        let floor = ground.filter(|ground| ground.is_groove).map_or(self.up, |it| it.normal);
        if self.motion.step_height > 0.0 && ground.is_some() {
            for _ in 0..MAX_STRIDES {
                let Some(blocked) = self.slide(left, Pass::UpToWall(floor)) else { return };
                // A short stride is tried too, as a long one may reach the step after.
                let (length, longest) = (blocked.length(), 0.5 * self.walker.radius.max(0.2));
                let strides = [length.min(longest).max(MIN_STRIDE), MIN_STRIDE];
                let mut strides = strides.into_iter().take(if length > MIN_STRIDE { 2 } else { 1 });
                left = blocked;
                match strides.find(|&stride| self.climb(blocked * (stride / length), floor)) {
                    Some(stride) if stride < length => left = blocked * (1.0 - stride / length),
                    Some(_) => return,
                    None => break,
                }
            }
        }
        self.slide(left, Pass::Across(floor));
    }

    /// Goes up, forward and down again, if that gets further and ends on a step that is low enough.
    fn climb(&mut self, stride: D::Vector, floor: D::Vector) -> bool {
        let before = *self;
        let climbed = self.try_climb(stride, floor).is_some();
        if climbed {
            self.hits = before.hits;
        } else {
            *self = before;
        }
        climbed
    }

    fn try_climb(&mut self, stride: D::Vector, floor: D::Vector) -> Option<()> {
        if self.touches.iter().any(|touch| self.would_rather_push(touch, stride)) {
            return None;
        }
        let (wanted, planes) = self.plan(stride, Pass::Across(floor));
        let unclimbed = clip(wanted, &planes).unwrap_or_default().dot(stride).max(0.0);
        // It may have left the step before this one behind in this very move.
        let from = self.ground().or_else(|| self.drop_by(self.reach))?.top;
        let (up, start, limit) = (self.up, self.walker.origin, self.motion.step_height + TOUCHING);
        let sole = start + foot(&self.walker, up) - up * self.walker.radius;
        let lift = ((from - sole).dot(up) + limit).max(0.0);

        let lift = lift * self.advance(up * lift);
        self.slide(stride, Pass::Across(up));
        let gain = (self.walker.origin - start).dot(stride) - unclimbed;
        if gain <= 0.01 * stride.dot(stride) {
            return None;
        }
        let onto = self.drop_by(lift + GROUND_GAP)?;
        let is_firm = onto.ledge.is_some() || (onto.touch.gap <= TOUCHING && !onto.is_groove);
        let is_low = [onto.top, onto.touch.point].iter().all(|&at| (at - from).dot(up) <= limit);
        (is_firm && is_low).then_some(())
    }

    /// A character with a mass steps onto a dynamic body only once that has not given way.
    fn would_rather_push(&self, touch: &Touch<D>, stride: D::Vector) -> bool {
        let entity = touch.shape.entity;
        let is_in_the_way = touch.gap <= TOUCHING && touch.normal.dot(stride) < 0.0;
        let is_stuck = self.last_hits.iter().any(|hit| hit.shape.entity == entity)
            && touch.velocity.dot(touch.normal) > -STUCK;
        let is_underfoot = self.footing.is_some_and(|shape| shape.entity == entity);
        let can_push = self.motion.mass.and(touch.mass).is_some();
        can_push && is_in_the_way && !self.is_walkable(touch.normal) && !is_stuck && !is_underfoot
    }
}
