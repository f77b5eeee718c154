//! Characters: kinematic bodies that walk by the engines' queries, and push by forces.

mod first_version;
mod form;
mod ground;
mod planes;
mod rider;
mod squeeze;
mod walk;

use serde::{Deserialize, Serialize};

use self::form::Form;
use self::ground::Ground;
use self::rider::Rider;
use self::squeeze::Crusher;
use self::walk::{MARGIN, PASS_DEPTH, SLOP, Walk};
use super::Session;
use crate::engine::{BodyKey, FloatMode, Walker};
use crate::math::{Dimension, Pose, Vector, norm};
use crate::model::check::{Locate, require};
use crate::model::limits::MAX_SPEED;
use crate::model::{
    CharacterFitsRequest, CharacterMove, CharacterState, Command, Error, Result, ShortList, Subject,
};

/// A dynamic body with this share of a character's mass is one that the character gives way to.
const HEAVY: f32 = 0.25;

type Crushers<D> = ShortList<Crusher<D>, 4>;
type Pushers = ShortList<u64, 4>;

/// All that a session keeps of a character. Portable snapshots hold this as JSON.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(super) struct Character<D: Dimension> {
    pub(super) state: CharacterState<D>,
    crushers: Crushers<D>,
    /// It has come partway through a one-sided surface from behind.
    is_crossing: bool,
    rider: Option<Rider<D>>,
}

impl<D: Dimension> Character<D> {
    /// Takes down where a walk has ended.
    fn note(&mut self, walk: &Walk<'_, D>, ground: Option<Ground<D>>) {
        let (state, touch) = (&mut self.state, ground.map(|ground| ground.touch));
        state.grounded = ground.is_some();
        state.ground = touch.map(|touch| touch.shape);
        state.ground_normal = ground.map(|ground| ground.normal).unwrap_or_default();
        state.ground_velocity = touch.map(|touch| touch.velocity + touch.belt).unwrap_or_default();
        state.crushed = !walk.crushers.is_empty();
        (self.crushers, self.is_crossing) = (walk.crushers, walk.walker.is_crossing);
    }

    /// For a body that is gone. Another that takes its id must not carry the character off.
    pub(super) fn forget(&mut self, entity: u64) {
        if let Some(rider) = &mut self.rider {
            rider.foothold = rider.foothold.filter(|ground| ground.entity != entity);
        }
    }

    /// Whether a file's values are ones that a move could be given without harm.
    fn is_sound(&self) -> bool {
        let within = |vector: D::Vector, max: f32| vector.to_xyz().iter().all(|c| c.abs() <= max);
        let is_place = |point| within(point, 1e15);
        let is_normal = |normal: D::Vector| normal.length() <= 1.01;
        let CharacterState { translation, ground_normal, ground_velocity, velocity, hits, .. } =
            self.state;
        let rider_is_sound = |rider: Rider<D>| {
            within(rider.shove, MAX_SPEED)
                && rider.rise.abs() <= MAX_SPEED
                && is_place(rider.carried)
                && rider.foothold.is_none_or(|ground| {
                    (norm(ground.pose.rotation) - 1.0).abs() <= 1e-2
                        && is_place(ground.pose.position)
                        && is_place(ground.point)
                        && within(ground.belt, 4.0 * MAX_SPEED)
                })
        };
        [translation, ground_normal, ground_velocity, velocity]
            .iter()
            .all(|&it| within(it, f32::MAX))
            && hits.iter().all(|hit| is_place(hit.point) && is_normal(hit.normal))
            && self.crushers.iter().all(|crusher| is_normal(crusher.normal))
            && self.rider.is_none_or(rider_is_sound)
    }
}

/// The least that the normal of ground points up.
fn min_cosine<D: Dimension>(motion: &CharacterMove<D>) -> f32 {
    // A little under, so that a slope of exactly the limit is ground.
    (libm::cosf(motion.max_slope) - 1e-4).max(1e-2)
}

impl<D: Dimension> Session<D> {
    /// Whether a character could take another form where it is, as when it stands up from a crouch.
    /// It may touch the ground and the walls, and overlap one-way platforms. To take that form,
    /// [replace](Self::replace_shape) its shape.
    ///
    /// # Errors
    /// If the body or the form is not one that can walk, or a body is not finite.
    pub fn character_fits(&self, request: &CharacterFitsRequest<D>) -> Result<bool> {
        let _mode = FloatMode::enter();
        let CharacterFitsRequest { entity, ref geometry, filter, ref exclude } = *request;
        self.stable()?;
        geometry.check_convex().of(Subject::Entity(entity))?;
        let (key, now) = (self.state.bodies.get(entity)?.key, self.form(entity)?);
        let form = Form::of_capsule(geometry, now.filter).or(Form::of_box(geometry, now.filter));
        let form = form.ok_or_else(|| {
            let reason = format!("must be a {}", Form::<D>::needs(true));
            Error::invalid(Subject::Entity(entity), "geometry", reason)
        })?;
        let pose = self.body(entity)?.pose();
        // A ceiling counts if the character is under it now, however far through it the form goes.
        let eye = now.walker(key, pose, None, &[]).eye;
        let walker =
            Walker { eye, ignores_one_way: true, ..form.walker(key, pose, filter, exclude) };
        let mut fits = true;
        // The first version rests a character that deep in the ground.
        self.world.touches(&walker, 0.0, |touch| fits &= touch.gap >= -1.5 * SLOP);
        Ok(fits)
    }

    /// A body's first solid capsule or, failing that, its first solid box.
    fn form(&self, entity: u64) -> Result<Form<D>> {
        let body = self.state.bodies.get(entity)?;
        let solids = || body.shapes().map(|(_, shape)| shape).filter(|shape| !shape.sensor);
        let takes_boxes = self.config.corrections().firm_characters;
        let boxes = || solids().filter(|_| takes_boxes);
        (solids().find_map(|shape| Form::of_capsule(&shape.geometry, shape.filter)))
            .or_else(|| boxes().find_map(|shape| Form::of_box(&shape.geometry, shape.filter)))
            .ok_or_else(|| {
                let reason = format!("must hold a solid {}", Form::<D>::needs(takes_boxes));
                Error::invalid(Subject::Entity(entity), "shapes", reason)
            })
    }

    pub(super) fn admit_walk(&self, entity: u64, motion: &CharacterMove<D>) -> Result<()> {
        self.require_kinematic(entity)?;
        self.form(entity)?;
        if self.config.corrections().firm_characters {
            return Ok(());
        }
        first_version::check(motion).of(Subject::Entity(entity))
    }

    /// Takes what a file says, if it could be so.
    pub(super) fn adopt_character(&mut self, entity: u64, character: Character<D>) -> Result<()> {
        self.state.bodies.get(entity)?;
        if let Some(Rider { motion, .. }) = character.rider {
            Command::MoveCharacter { entity, motion }.check()?;
        }
        require(character.is_sound(), "its last move", "is out of range")
            .of(Subject::Entity(entity))?;
        self.state.characters.insert(entity, character);
        Ok(())
    }

    pub(super) fn walk(&mut self, entity: u64, motion: &CharacterMove<D>) -> Result<()> {
        let (key, form) = (self.state.bodies.get(entity)?.key, self.form(entity)?);
        let (start, before) = (self.body(entity)?.pose(), self.state.characters.get(&entity));
        let (end, mut character) = if self.config.corrections().firm_characters {
            self.walk_from(start, key, &form, motion, before)
        } else {
            let footing = before.and_then(|before| before.state.ground);
            let (end, state) =
                first_version::walk(&self.world, entity, &form, start, motion, footing);
            (end, Character { state, ..Character::default() })
        };
        let carried = before.and_then(|before| before.rider.as_ref()).map(|rider| rider.carried);
        let state = &mut character.state;
        state.translation = end.position - start.position;
        state.velocity = (state.translation + carried.unwrap_or_default()) * self.config.tick_rate;
        self.state.characters.insert(entity, character);
        self.put_character(entity, key, start, end);
        Ok(())
    }

    fn walk_from(
        &self,
        start: Pose<D>,
        key: BodyKey,
        form: &Form<D>,
        motion: &CharacterMove<D>,
        before: Option<&Character<D>>,
    ) -> (Pose<D>, Character<D>) {
        // Its ground may have been teleported since the last step.
        let rider = before.and_then(|before| before.rider.as_ref()).filter(|_| motion.carry);
        let ride = rider.and_then(|rider| self.ride(rider, form, key, start));
        let rotation = ride.map_or(start.rotation, |(_, rotation, _)| rotation);
        let walker = form.walker(key, Pose { rotation, ..start }, motion.filter, &motion.exclude);
        let mut walk = Walk::new(&self.world, walker, motion, self.tick_seconds(), before);
        if let Some((shift, _, carrier)) = ride {
            walk.be_carried(shift, carrier);
        }

        let mut translation = motion.translation;
        if motion.drop_through {
            walk.look();
            let rise = translation.dot(walk.up);
            // It must get deep enough at once for the platform not to lift it back in its next move.
            if rise <= 0.0 && walk.ground().is_some_and(|ground| ground.touch.is_one_way) {
                translation -= walk.up * (rise + PASS_DEPTH + MARGIN).max(0.0);
                walk.footing = None;
            }
            walk.walker.ignores_one_way = true;
        }
        walk.settle(before.is_some_and(|before| before.is_crossing));
        let ground = if walk.travel(translation) { walk.land() } else { None };

        let mut character = Character::default();
        character.note(&walk, ground);
        character.state.hits = walk.hits;
        if motion.carry || motion.mass.is_some() || !motion.exclude.is_empty() {
            let mut rider = Rider::new(motion, before, self.config.tick_rate);
            rider.foothold = self.foothold(motion, ground);
            character.rider = Some(rider);
        }
        (Pose { position: walk.end(), rotation }, character)
    }

    fn put_character(&mut self, entity: u64, key: BodyKey, from: Pose<D>, to: Pose<D>) {
        if to != from {
            self.state.kinematics.note_walk(entity, from.position);
            self.world.teleport(key, to);
        }
    }
}
