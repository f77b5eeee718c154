//! One move of a character through the world.
//!
//! The engine finds the surfaces and casts each stretch of the way. What is decided here is how a
//! surface turns the move. It is made in two passes, across and then along the up direction, and
//! each pass sees slopes as it needs to.

use super::ground::Ground;
use super::planes::{Plane, Planes, clip};
use super::{Character, Crushers, Pushers};
use crate::engine::{Touch, Walker, World};
use crate::math::{Dimension, Vector};
use crate::model::limits::{MAX_CHARACTER_EXCLUSIONS, MAX_CHARACTER_HITS};
use crate::model::{CharacterHit, CharacterMove, ShapeRef, ShortList};

/// How deep the engines' casts stop in a surface, in metres.
pub(super) const SLOP: f32 = 0.005;
/// How far around a character surfaces are looked for.
pub(super) const MARGIN: f32 = 4.0 * SLOP;
/// A surface this near turns a move. One that is further off may only seem to be in the way.
pub(super) const TOUCHING: f32 = 0.002;
/// A gap or an overlap of less is rounding.
pub(super) const EXACT: f32 = 1e-4;
/// A character that is deeper than this in what it can pass is on its way through.
pub(super) const PASS_DEPTH: f32 = 4.0 * SLOP;
/// Each round can meet one new surface.
pub(super) const MAX_ROUNDS: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Pass<V> {
    /// Over the ground, which has this normal unless a surface says otherwise.
    Across(V),
    /// The same, as far as the first wall.
    UpToWall(V),
    /// Along the up direction.
    Upright,
    /// Along any surface, however it slopes.
    Free,
}

#[derive(Clone, Copy)]
pub(super) struct Walk<'a, D: Dimension> {
    pub(super) world: &'a World<D>,
    pub(super) walker: Walker<'a, D>,
    pub(super) motion: &'a CharacterMove<D>,
    /// Of one tick.
    pub(super) seconds: f32,
    pub(super) up: D::Vector,
    /// The least that the normal of ground points up.
    min_cosine: f32,
    /// It has not moved since it was spawned or teleported.
    pub(super) is_new: bool,
    /// What it stood on when it last moved.
    pub(super) footing: Option<ShapeRef>,
    /// What it ran into then.
    pub(super) last_hits: &'a [CharacterHit<D>],
    pub(super) crushers: Crushers<D>,
    pub(super) pushers: Pushers,
    /// Whether a deep overlap with a one-sided surface can have come about from behind.
    pub(super) may_cross: bool,
    /// How far it reaches down to stay on the ground. It is zero in the air.
    pub(super) reach: f32,
    /// The surfaces within the margin, and how far it has moved since they were found.
    pub(super) touches: ShortList<Touch<D>, 12>,
    drift: f32,
    pub(super) hits: ShortList<CharacterHit<D>, MAX_CHARACTER_HITS>,
}

impl<'a, D: Dimension> Walk<'a, D> {
    /// It has not looked around yet.
    pub(super) fn new(
        world: &'a World<D>,
        walker: Walker<'a, D>,
        motion: &'a CharacterMove<D>,
        seconds: f32,
        before: Option<&'a Character<D>>,
    ) -> Self {
        let rider = before.and_then(|before| before.rider.as_ref());
        Self {
            world,
            walker,
            motion,
            seconds,
            up: motion.up.normalize(),
            min_cosine: super::min_cosine(motion),
            is_new: before.is_none(),
            footing: before.and_then(|before| before.state.ground),
            last_hits: before.map_or(&[], |before| &before.state.hits),
            crushers: before.map(|before| before.crushers).unwrap_or_default(),
            pushers: rider.map(|rider| rider.pushers).unwrap_or_default(),
            may_cross: true,
            reach: 0.0,
            touches: ShortList::default(),
            drift: 0.0,
            hits: ShortList::default(),
        }
    }

    /// Where it is now. Adding zero turns -0.0, whose sign `max` leaves to the processor, into 0.0.
    pub(super) fn end(&self) -> D::Vector {
        self.walker.origin + D::Vector::default()
    }

    pub(super) fn is_walkable(&self, normal: D::Vector) -> bool {
        normal.dot(self.up) >= self.min_cosine
    }

    /// The part of a vector that is at right angles to up.
    pub(super) fn level(&self, vector: D::Vector) -> D::Vector {
        vector - self.up * vector.dot(self.up)
    }

    /// What it ignores, and one entity more.
    pub(super) fn excluding(
        &self,
        entity: u64,
    ) -> ShortList<u64, { MAX_CHARACTER_EXCLUSIONS + 1 }> {
        self.motion.exclude.iter().copied().chain([entity]).collect()
    }

    /// Finds the surfaces around where it now is.
    pub(super) fn look(&mut self) {
        let (world, walker) = (self.world, self.walker);
        self.touches.truncate(0);
        (self.drift, self.walker.is_crossing) = (0.0, false);
        let mut sunk_in = None;
        world.touches(&walker, MARGIN, |touch| {
            // Around a character that is in a sheet, the edges of that sheet's pieces are no walls.
            if touch.is_straddled && !touch.is_face && sunk_in == Some(touch.shape.entity) {
                return;
            }
            if touch.is_one_sided && touch.gap < -PASS_DEPTH {
                sunk_in = sunk_in.or(Some(touch.shape.entity));
            }
            let touch = self.as_it_came(touch);
            if self.is_passing(&touch) {
                self.walker.is_crossing |= touch.is_one_sided;
            } else if !self.touches.iter().any(|nearer| self.covers(nearer, &touch)) {
                self.touches.push(touch);
            }
        });
    }

    /// Whether a touch lies on or behind the plane of a nearer one, as the edge of the next triangle
    /// or tile of a floor does. Its normal leans, and means nothing.
    fn covers(&self, nearer: &Touch<D>, touch: &Touch<D>) -> bool {
        // What is coming into the character hides neither its walls nor its floor.
        let is_firm = nearer.is_static
            || nearer.shape.entity == touch.shape.entity
            || (nearer.mass.is_none() && nearer.gap >= -2.0 * SLOP);
        let is_floor = touch.is_face && self.is_walkable(touch.normal);
        is_firm
            && (!is_floor || self.is_walkable(nearer.normal))
            && !(nearer.is_inside || touch.is_inside)
            && nearer.normal.dot(touch.normal) > -0.1
            && nearer.normal.dot(touch.point - nearer.point) <= TOUCHING
    }

    fn is_passing(&self, touch: &Touch<D>) -> bool {
        // A platform may also have risen into a character that was on it or just above.
        let speed = touch.velocity.dot(touch.normal);
        let is_deep = touch.gap < -PASS_DEPTH - speed.max(0.0) * self.seconds;
        let can_pass = if touch.is_one_way {
            self.footing != Some(touch.shape)
        } else {
            touch.is_one_sided && (self.may_cross || speed < -EXACT)
        };
        is_deep && can_pass && !self.is_crushed_by(touch)
    }

    /// Goes straight until something new is in the way, and gives how much of the way that was.
    pub(super) fn advance(&mut self, step: D::Vector) -> f32 {
        self.drift += step.length();
        // Over so short a way the surfaces are as good as flat, and no other can be met.
        if self.drift <= (0.03 * self.walker.radius).min(0.5 * MARGIN) {
            self.walker.origin += step;
            self.touches.iter_mut().for_each(|touch| touch.gap += touch.normal.dot(step));
            return 1.0;
        }
        let fraction = self.world.sweep_walker(&self.walker, step);
        self.walker.origin += step * fraction;
        self.look();
        fraction
    }

    /// Makes a move. The answer is whether it may end on the ground, which a rising one may not.
    pub(super) fn travel(&mut self, translation: D::Vector) -> bool {
        let rise = translation.dot(self.up);
        let rises = rise > 1e-5 * translation.length();
        self.may_cross = true;
        if !rises && (self.footing.is_some() || self.ground().is_some()) {
            self.reach = self.motion.snap.max(self.motion.step_height);
        }
        let across = translation - self.up * rise;
        if across != Default::default() {
            self.cross(across, if rises { None } else { self.ground() });
        }
        self.slide(self.up * rise, Pass::Upright);
        !rises
    }

    /// Slides along what is in the way. If it stops at a wall, it gives what is left of the move.
    pub(super) fn slide(
        &mut self,
        mut left: D::Vector,
        pass: Pass<D::Vector>,
    ) -> Option<D::Vector> {
        for _ in 0..MAX_ROUNDS {
            let (wanted, planes) = self.plan(left, pass);
            let step = clip(wanted, &planes).unwrap_or_else(|| {
                let relaxed: Planes<_> = planes.iter().map(|plane| plane.relaxed()).collect();
                clip(wanted, &relaxed).unwrap_or_default()
            });
            for (index, plane) in planes.iter().enumerate().take(self.touches.len()) {
                if plane.gap_after(wanted) < -1e-6 && plane.gap_after(step) <= EXACT {
                    let touch = self.touches[index];
                    let is_wall = !self.is_walkable(touch.normal) && plane.normal.dot(left) < 0.0;
                    if is_wall && matches!(pass, Pass::UpToWall(_)) {
                        return Some(left);
                    }
                    self.note_hit(touch);
                }
            }
            if step.length() < 1e-6 {
                break;
            }
            left *= 1.0 - self.advance(step);
        }
        None
    }

    /// The move that a pass wants, and the planes to clip it to: first one for each touch.
    pub(super) fn plan(
        &self,
        left: D::Vector,
        pass: Pass<D::Vector>,
    ) -> (D::Vector, Planes<D::Vector>) {
        let planes = self.touches.iter().map(|touch| self.plane_of(touch, left));
        match pass {
            Pass::Free => (left, planes.collect()),
            Pass::Across(floor) | Pass::UpToWall(floor) => {
                let (wanted, floor) = self.follow_slope(left, floor);
                (wanted, planes.map(|plane| self.as_wall_if_steep(plane, floor)).collect())
            }
            Pass::Upright => {
                let mut planes: Planes<_> = planes.map(|it| self.as_floor_if_ground(it)).collect();
                // What holds it up without being flat enough must not let it slide either.
                match (left.dot(self.up) <= 0.0).then(|| self.ground()).flatten() {
                    Some(Ground { ledge: Some(index), .. }) => {
                        planes[index] = planes[index].tilted(self.up);
                    }
                    Some(Ground { is_groove: true, .. }) => {
                        planes.push(Plane { normal: self.up, gap: 0.0 });
                    }
                    _ => {}
                }
                (left, planes)
            }
        }
    }

    /// A move takes back the little that a cast overshoots. Any other overlap only must not grow.
    fn plane_of(&self, touch: &Touch<D>, left: D::Vector) -> Plane<D::Vector> {
        let Touch { normal, gap, .. } = *touch;
        let leans = touch.mass.is_some() && !self.is_walkable(normal) && normal.dot(left) >= 0.0;
        let gap = match gap {
            _ if gap > TOUCHING => f32::INFINITY,
            _ if gap.abs() <= EXACT || gap < -2.0 * SLOP || (leans && gap < 0.0) => 0.0,
            _ => gap,
        };
        Plane { normal, gap }
    }

    /// Turns a level move up the slope that it meets, or down the one that it keeps its speed on.
    /// It keeps its heading. The second answer is that slope's normal.
    fn follow_slope(&self, left: D::Vector, floor: D::Vector) -> (D::Vector, D::Vector) {
        let rise_on = |normal: D::Vector| -normal.dot(left) / normal.dot(self.up);
        let slopes = self.touches.iter().filter(|it| it.gap <= TOUCHING);
        let steepest = slopes
            .filter(|touch| self.is_walkable(touch.normal))
            .max_by(|a, b| rise_on(a.normal).total_cmp(&rise_on(b.normal)));
        let floor = steepest.map_or(floor, |touch| touch.normal);
        let (rise, run) = (rise_on(floor), left.dot(left));
        // The edge of a stair does not slow it.
        let is_stair = self.motion.step_height > 0.0 && steepest.is_some_and(|it| !it.is_face);
        let keeps_speed = self.motion.keep_speed && self.footing.is_some() && !is_stair;
        if run < 1e-12 || (rise <= 0.0 && !keeps_speed) {
            return (left, floor);
        }
        let share = if is_stair { 1.0 } else { run / (run + rise * rise) };
        let share = if self.motion.keep_speed { libm::sqrtf(share) } else { share };
        ((left + self.up * rise) * share, floor)
    }

    /// Walking into a steep slope must not lift it off the floor.
    fn as_wall_if_steep(&self, plane: Plane<D::Vector>, floor: D::Vector) -> Plane<D::Vector> {
        let lean = plane.normal.dot(floor);
        let across = plane.normal - floor * lean;
        let is_steep = plane.normal.dot(self.up) > 0.0 && !self.is_walkable(plane.normal);
        if is_steep && lean > 0.0 && across.length() > 0.01 {
            plane.tilted(across.normalize())
        } else {
            plane
        }
    }

    /// Falling onto a gentle slope must not slide it down.
    pub(super) fn as_floor_if_ground(&self, plane: Plane<D::Vector>) -> Plane<D::Vector> {
        if self.is_walkable(plane.normal) { plane.tilted(self.up) } else { plane }
    }

    pub(super) fn note_hit(&mut self, Touch { shape, point, normal, .. }: Touch<D>) {
        let is_same = |hit: &CharacterHit<D>| {
            (hit.shape.entity, hit.shape.shape_index) == (shape.entity, shape.shape_index)
                && (hit.normal == normal || hit.normal.dot(normal) > 0.95)
        };
        if !self.hits.iter().any(is_same) {
            self.hits.push(CharacterHit { shape, point, normal });
        }
    }
}
