//! What a step does to a character that is carried or has a mass.
//!
//! To the solver a character is immovable. So before the step it exchanges momentum with the bodies
//! that it pushes, stands on or is about to be hit by, and is lent the velocity that results. After
//! the step it is put back, and walks that way itself.

use std::ops::Bound;

use serde::{Deserialize, Serialize};

use super::form::{Form, foot};
use super::ground::Ground;
use super::planes::{Plane, Planes, clip};
use super::walk::{MARGIN, Pass, TOUCHING, Walk};
use super::{Character, HEAVY, Pushers};
use crate::engine::{BodyKey, Push, Touch, Walker};
use crate::math::{Dimension, Pose, Rotation, Vector, Widen};
use crate::model::limits::{MAX_SPAN, MAX_SPEED};
use crate::model::{BodyKind, CharacterMove, Result, ShortList};
use crate::session::Session;

/// How hard its feet hold and push, in newtons for each kilogram, and so how fast a shove fades.
const GRIP: f32 = 10.0;
/// The most speed that its weight gives to what it stands on in one step, in m/s. More would drive
/// a very light body through the floor.
const MAX_IMPACT: f32 = 8.0;
/// A body that comes on more slowly than this, in m/s, has stopped pushing.
const CREEP: f32 = 0.02;

/// What a character that is carried or has a mass keeps from one tick to the next.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(super) struct Rider<D: Dimension> {
    /// Its last move.
    pub(super) motion: CharacterMove<D>,
    /// Whether that move's push is still to be given.
    is_pushing: bool,
    pub(super) foothold: Option<Foothold<D>>,
    /// The velocity that it has from being hit.
    pub(super) shove: D::Vector,
    /// The upward velocity of its weight, which its ground takes up a little in each step.
    pub(super) rise: f32,
    /// How far the last step took it.
    pub(super) carried: D::Vector,
    /// The bodies that push harder than it can hold.
    pub(super) pushers: Pushers,
    /// Only within a step.
    #[serde(skip)]
    step: Option<Stepping<D>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(super) struct Foothold<D: Dimension> {
    pub(super) entity: u64,
    /// Of that body, when the character last stood on it.
    pub(super) pose: Pose<D>,
    pub(super) point: D::Vector,
    pub(super) belt: D::Vector,
}

#[derive(Clone, Copy)]
struct Stepping<D: Dimension> {
    /// Where it was, if it has been lent a velocity.
    start: Option<D::Vector>,
    /// Whether a dynamic body may have come into it.
    is_crowded: bool,
}

/// A velocity that a session can hold.
fn bounded<V: Vector>(velocity: V) -> V {
    if velocity.length().is_finite() {
        velocity.clamp_length_max(0.5 * MAX_SPEED)
    } else {
        V::default()
    }
}

impl<D: Dimension> Rider<D> {
    /// After a move.
    pub(super) fn new(motion: &CharacterMove<D>, before: Option<&Character<D>>, rate: f32) -> Self {
        let old = before.and_then(|before| before.rider).filter(|_| motion.mass.is_some());
        let falling = bounded(motion.translation * rate).dot(motion.up.normalize());
        let was_grounded = before.is_some_and(|before| before.state.grounded);
        Self {
            motion: CharacterMove { drop_through: false, ..*motion },
            is_pushing: true,
            foothold: None,
            shove: old.map(|old| old.shove).unwrap_or_default(),
            rise: if was_grounded { old.map_or(0.0, |old| old.rise) } else { falling },
            carried: Default::default(),
            pushers: old.map(|old| old.pushers).unwrap_or_default(),
            step: None,
        }
    }
}

impl<D: Dimension> Session<D> {
    pub(super) fn foothold(
        &self,
        motion: &CharacterMove<D>,
        ground: Option<Ground<D>>,
    ) -> Option<Foothold<D>> {
        let ground = ground.filter(|_| motion.carry || motion.mass.is_some());
        let Touch { shape, point, belt, .. } = ground?.touch;
        let pose = self.body(shape.entity).ok()?.pose();
        Some(Foothold { entity: shape.entity, pose, point, belt })
    }

    /// Where its ground has taken a character since it last stood on it, and that ground. Without
    /// `carry` it follows only a dynamic body, and only up and down.
    pub(super) fn ride(
        &self,
        rider: &Rider<D>,
        form: &Form<D>,
        key: BodyKey,
        pose: Pose<D>,
    ) -> Option<(D::Vector, D::Rotation, BodyKey)> {
        let Foothold { entity, pose: then, .. } = rider.foothold?;
        let ground = self.state.bodies.get(entity).ok()?;
        let now = self.world.body(ground.key).get::<D>().pose();
        if now == then || !(rider.motion.carry || ground.settings.kind == BodyKind::Dynamic) {
            return None;
        }
        let up = rider.motion.up.normalize();
        let foot = foot(&form.walker(key, pose, None, &[]), up);
        let (mut shift, mut rotation) = (now.position - then.position, pose.rotation);
        if now.rotation != then.rotation {
            let turn = (now.rotation * then.rotation.inverse()).normalize();
            let arm = pose.position - then.position + foot;
            shift += turn.rotate(arm) - arm;
            if let Some(yaw) = yaw_of::<D>(turn, up).filter(|_| rider.motion.carry) {
                shift += foot - yaw.rotate(foot);
                rotation = (yaw * rotation).normalize();
            }
        }
        let shift = if rider.motion.carry { shift } else { up * shift.dot(up) };
        (shift.length() <= MAX_SPAN).then_some((shift, rotation, ground.key))
    }

    /// Has `act` change each rider in turn, by entity. It fails for one that can no longer walk.
    fn for_each_rider(&mut self, act: fn(&mut Self, u64, &mut Character<D>) -> Result<()>) {
        let mut after = Bound::Unbounded;
        loop {
            let mut rest = self.state.characters.range((after, Bound::Unbounded));
            let Some((&entity, &(mut character))) = rest.find(|(_, it)| it.rider.is_some()) else {
                return;
            };
            if act(self, entity, &mut character).is_err() {
                character.rider = None;
            }
            self.state.characters.insert(entity, character);
            after = Bound::Excluded(entity);
        }
    }

    /// The step must follow at once.
    pub(in crate::session) fn start_riders(&mut self) {
        self.for_each_rider(Self::start_rider);
    }

    fn start_rider(&mut self, entity: u64, character: &mut Character<D>) -> Result<()> {
        let (Some(mut rider), body) = (character.rider, self.state.bodies.get(entity)?) else {
            return Ok(());
        };
        let (key, form) = (body.key, self.form(entity)?);
        if body.settings.kind != BodyKind::Kinematic || !body.settings.enabled {
            character.rider = None;
            return Ok(());
        }
        self.world.keep_awake(key);
        let (state, motion) = (self.body(entity)?, rider.motion);
        let walker = form.walker(key, state.pose(), motion.filter, &motion.exclude);
        for &other in &motion.exclude {
            self.dynamic(other).into_iter().for_each(|other| self.world.keep_apart(key, other));
        }
        let (mut velocity, mut is_crowded) = self.stand(key, &mut rider);
        if let Some(mass) = motion.mass {
            if rider.is_pushing {
                self.push_ahead(character, &walker, mass, velocity);
            }
            is_crowded |= self.brace(character, &mut rider, &walker, mass, velocity);
        }
        velocity = bounded(velocity + rider.shove);
        // A velocity that the game has given the body is left alone.
        let lends = velocity != Default::default() && state.linear_velocity == Default::default();
        if lends {
            self.world.set_velocity(key, Some(velocity), None);
        }
        (rider.is_pushing, rider.carried) = (false, Default::default());
        rider.step = Some(Stepping { start: lends.then_some(state.position), is_crowded });
        character.rider = Some(rider);
        Ok(())
    }

    fn dynamic(&self, entity: u64) -> Option<BodyKey> {
        let body = self.state.bodies.get(entity).ok()?;
        (body.settings.kind == BodyKind::Dynamic).then_some(body.key)
    }

    /// Weighs on the ground. It gives the velocity that the ground lends, and whether it is dynamic.
    fn stand(&mut self, key: BodyKey, rider: &mut Rider<D>) -> (D::Vector, bool) {
        let ground =
            rider.foothold.and_then(|it| Some((it, self.state.bodies.get(it.entity).ok()?)));
        let Some((Foothold { point, belt, .. }, ground)) = ground else {
            return Default::default();
        };
        let (ground, is_dynamic) = (ground.key, ground.settings.kind == BodyKind::Dynamic);
        let (up, seconds) = (rider.motion.up.normalize(), self.tick_seconds());
        let (velocity, mobility) = self.world.mobility(ground, point, up);
        let lift = bounded(velocity).dot(up);
        let falling = rider.rise + self.state.gravity.dot(up) * seconds;
        rider.rise = lift;
        if is_dynamic {
            self.world.keep_apart(key, ground);
        }
        if let Some(mass) = rider.motion.mass.filter(|_| is_dynamic) {
            // As an inelastic collision in every step, its weight also has its inertia: it does not
            // speed up what falls freely, and it lands hard.
            let closing = (lift - falling).clamp(0.0, MAX_IMPACT);
            let impulse = closing / (1.0 / mass + mobility);
            if impulse > 0.0 {
                self.world.push(ground, Push::Force(up * (-impulse / seconds), Some(point)));
                rider.rise = lift - closing + impulse / mass;
            }
        }
        match (rider.motion.carry, is_dynamic) {
            (true, _) => (bounded(velocity + belt), is_dynamic),
            (false, true) => (up * lift, true),
            (false, false) => Default::default(),
        }
    }

    /// A character pushes with its feet as well as its hands. So a push goes as near to the height
    /// of the body's centre as it reaches, and does not tip or spin the body for no reason.
    fn push_point(
        &self,
        key: BodyKey,
        walker: &Walker<'_, D>,
        up: D::Vector,
        [point, normal]: [D::Vector; 2],
    ) -> D::Vector {
        if normal.dot(up) < -0.1 {
            return point;
        }
        let center = self.world.body(key).get::<D>().pose().point(self.world.mass(key).center);
        let end = |way| walker.origin + foot(walker, way) - way * walker.radius;
        let [low, high] = [up, -up].map(|way| (end(way) - point).dot(up));
        point + up * (center - point).dot(up).max(low).min(high)
    }

    /// Brings what its move ran into up to its own speed, as far as its strength goes.
    fn push_ahead(
        &mut self,
        character: &Character<D>,
        walker: &Walker<'_, D>,
        mass: f32,
        velocity: D::Vector,
    ) {
        let (Some(Rider { motion, .. }), hits) = (&character.rider, &character.state.hits) else {
            return;
        };
        let (up, seconds) = (motion.up.normalize(), self.tick_seconds());
        let velocity = velocity + bounded(motion.translation * self.config.tick_rate);
        let mut strength = motion.strength.unwrap_or(GRIP * mass);
        for (index, hit) in hits.iter().enumerate() {
            let (entity, cosine) = (hit.shape.entity, hit.normal.dot(up));
            let is_ground = cosine >= super::min_cosine(motion)
                || character.state.ground.is_some_and(|ground| ground.entity == entity);
            let is_pushed = hits[..index].iter().any(|hit| hit.shape.entity == entity);
            let Some(key) = self.dynamic(entity).filter(|_| !is_ground && !is_pushed) else {
                continue;
            };
            // A ball is kicked along the floor, and not into it.
            let direction = (up * cosine.max(0.0) - hit.normal).normalize();
            let point = self.push_point(key, walker, up, [hit.point, hit.normal]);
            let (moving, mobility) = self.world.mobility(key, point, direction);
            let needed = (velocity - moving).dot(direction) / (mobility * seconds);
            if needed > 0.0 && strength > 0.0 {
                let force = needed.min(strength);
                self.world.push(key, Push::Force(direction * force, Some(point)));
                strength -= force;
            }
        }
    }

    /// Gives way to the heavy bodies that would hit it in the step, and tells whether any dynamic
    /// body is near. Light ones are left to bounce off, and any is stopped if it cannot give way.
    fn brace(
        &mut self,
        character: &Character<D>,
        rider: &mut Rider<D>,
        walker: &Walker<'_, D>,
        mass: f32,
        velocity: D::Vector,
    ) -> bool {
        let (seconds, motion) = (self.tick_seconds(), rider.motion);
        rider.shove = rider.shove.move_towards(Default::default(), GRIP * seconds);
        let mut threats = ShortList::<Touch<D>, 8>::default();
        self.world.threats(walker, MARGIN, velocity + rider.shove, seconds, |touch| {
            let entity = touch.shape.entity;
            let is_heavy = touch.mass >= Some(HEAVY * mass) || rider.pushers.contains(&entity);
            if is_heavy && rider.foothold.is_none_or(|ground| ground.entity != entity) {
                threats.push(touch);
            }
        });
        if threats.is_empty() {
            return false;
        }
        let mut walk = Walk::new(&self.world, *walker, &motion, seconds, Some(character));
        walk.look();
        let way_from = |it: &Touch<D>| (walk.way_to_yield(it.normal), walk.is_walkable(it.normal));
        let (ways, up) = (ShortList::<_, 8>::first_of(threats.iter().map(way_from)), walk.up);

        for (threat, &(way, is_underfoot)) in threats.iter().zip(&ways) {
            let Some(key) = self.dynamic(threat.shape.entity) else { continue };
            let is_pusher = rider.pushers.contains(&threat.shape.entity);
            if is_underfoot || (is_pusher && way.is_some()) {
                self.world.keep_apart(walker.body, key);
            }
            let Some(way) = way.filter(|_| !is_underfoot) else { continue };
            let point = self.push_point(key, walker, up, [threat.point, threat.normal]);
            let (moving, mobility) = self.world.mobility(key, point, threat.normal);
            let closing = (moving - velocity - rider.shove).dot(threat.normal)
                - threat.gap.max(0.0) / seconds;
            let holds =
                rider.shove == Default::default() && closing <= GRIP * mass * seconds * mobility;
            let give = 1.0 / (mass * way.dot(way));
            let impulse = closing / (mobility + give);
            if impulse > 0.0 && !holds {
                self.world.push(key, Push::Impulse(threat.normal * -impulse, Some(point)));
                rider.shove = bounded(rider.shove + way * (impulse * give));
            }
        }
        true
    }

    /// For right after the step, once its bodies have been hashed.
    pub(in crate::session) fn finish_riders(&mut self) {
        if self.state.characters.values().all(|character| character.rider.is_none()) {
            return;
        }
        let asleep = self.world.sleeping_groups();
        self.for_each_rider(Self::finish_rider);
        let state = &mut self.state;
        state.checksum.awake_are_stale |= self.world.sleeping_groups() != asleep;
        for moved in &mut state.moved {
            if state.characters.contains_key(&moved.entity()) {
                *moved = self.world.body(moved.key());
            }
        }
    }

    fn finish_rider(&mut self, entity: u64, character: &mut Character<D>) -> Result<()> {
        let step = character.rider.as_mut().and_then(|rider| rider.step.take());
        let (Some(Stepping { start, is_crowded }), Some(mut rider)) = (step, character.rider)
        else {
            return Ok(());
        };
        let (key, form) = (self.state.bodies.get(entity)?.key, self.form(entity)?);
        let stepped = self.body(entity)?.pose();
        let mut pose = Pose { position: start.unwrap_or(stepped.position), ..stepped };
        if start.is_some() {
            self.world.set_velocity(key, Some(Default::default()), None);
        }
        let ride = self.ride(&rider, &form, key, pose);
        let is_moved = ride.is_some() || start.is_some() || rider.shove != Default::default();
        if (is_moved || is_crowded) && self.stable().is_ok() {
            let (motion, before, seconds) = (rider.motion, *character, self.tick_seconds());
            pose.rotation = ride.map_or(pose.rotation, |(_, rotation, _)| rotation);
            let walker = form.walker(key, pose, motion.filter, &motion.exclude);
            let mut walk = Walk::new(&self.world, walker, &motion, seconds, Some(&before));
            if let Some((shift, _, carrier)) = ride {
                walk.be_carried(shift, carrier);
            }
            let ground = walk.be_shoved(&mut rider, before.is_crossing);
            rider.carried = walk.walker.origin - pose.position;
            rider.foothold = self.foothold(&motion, ground);
            pose.position = walk.end();
            character.note(&walk, ground);
        } else {
            rider.pushers = Pushers::default();
        }
        self.bear_loads(key, &mut rider);
        character.rider = Some(rider);
        if pose != stepped || start.is_some() {
            self.put_character(entity, key, stepped, pose);
            self.settle(entity, key)?;
        }
        Ok(())
    }

    /// Takes the momentum of what the solver has bounced off it. A body that gave more than its
    /// own momentum is driven by something, and is let through in the next step.
    fn bear_loads(&self, key: BodyKey, rider: &mut Rider<D>) {
        let Some(mass) = rider.motion.mass else { return };
        self.world.loads(key, |load| {
            let other = self.mass(load.entity).map_or(0.0, |other| other.mass);
            let own = load.impulse.min(2.0 * other * load.speed);
            rider.shove = bounded(rider.shove + load.normal * (own / mass).min(load.speed));
            let is_driven = load.impulse - own > GRIP * mass * self.tick_seconds();
            if is_driven && !rider.pushers.contains(&load.entity) {
                rider.pushers.push(load.entity);
            }
        });
        if rider.foothold.is_some() {
            let up = rider.motion.up.normalize();
            rider.shove = rider.shove - up * rider.shove.dot(up);
        }
    }
}

impl<D: Dimension> Walk<'_, D> {
    /// The carrier has moved already, so it is not in the way. The character must look around next.
    pub(super) fn be_carried(&mut self, shift: D::Vector, carrier: BodyKey) {
        self.walker.carrier = Some(carrier);
        self.look();
        self.slide(shift, Pass::Free);
        self.walker.carrier = None;
    }

    /// Goes where its shove and any belt take it in one step, and gives the ground that it ends on.
    fn be_shoved(&mut self, rider: &mut Rider<D>, was_crossing: bool) -> Option<Ground<D>> {
        let belt = rider.foothold.filter(|_| self.motion.carry).map(|ground| ground.belt);
        let mut velocity = rider.shove + belt.unwrap_or_default();
        if self.footing.is_some() {
            velocity = self.level(velocity);
            self.reach =
                self.motion.snap.max(self.motion.step_height).max(velocity.length() * self.seconds);
        }
        if velocity != Default::default() {
            self.look();
            self.slide(velocity * self.seconds, Pass::Across(self.up));
        }
        self.settle(was_crossing);
        self.may_cross = true;
        let ground = self.footing.and_then(|_| self.land());

        let walls = self.touches.iter().filter(|touch| {
            let is_firm = touch.mass.is_none_or(|mass| Some(mass) >= self.motion.mass);
            let is_ahead = touch.velocity.dot(touch.normal) >= 0.0;
            is_firm && is_ahead && touch.gap <= TOUCHING && !self.is_walkable(touch.normal)
        });
        let walls: Planes<_> = walls.map(|it| Plane { normal: it.normal, gap: 0.0 }).collect();
        rider.shove = clip(rider.shove, &walls).unwrap_or_default();
        let comes_on = |&entity: &u64| {
            let mut touches = self.touches.iter().filter(|touch| touch.shape.entity == entity);
            touches.any(|touch| touch.velocity.dot(touch.normal) > CREEP)
        };
        rider.pushers = self.pushers.iter().copied().filter(comes_on).collect();
        ground
    }
}

/// The part of a turn that is about the up direction. The plane has none.
fn yaw_of<D: Dimension>(turn: D::Rotation, up: D::Vector) -> Option<D::Rotation> {
    let [x, y, z, w] = turn.widen();
    let sine = D::Vector::from_xyz([x, y, z]).dot(up);
    let [x, y, z] = (up * sine).to_xyz();
    (D::N == 3 && sine != 0.0 && sine * sine + w * w > 1e-6)
        .then(|| D::Rotation::narrow([x, y, z, w]).normalize())
}
