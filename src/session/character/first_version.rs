//! The character of simulation version 1, which walks a capsule with the engines' mover functions.
//! It keeps its bits for ever.

use super::form::Form;
use crate::engine::{Convex, Plane, World};
use crate::math::{Dimension, Pose, Rotation, Vector};
use crate::model::check::{Checked, require};
use crate::model::{CharacterMove, CharacterState, QueryFilter, Scope, ShapeRef};

/// How deep the engines let a mover rest in a surface, in metres.
const SLOP: f32 = 0.005;
/// Ground this close still counts as stood on.
const GROUND_GAP: f32 = 2.0 * SLOP;
/// Each round can meet one new surface.
const MAX_ROUNDS: usize = 8;

struct Walk<'a, D: Dimension> {
    world: &'a World<D>,
    scope: Scope<'a>,
    capsule: Convex<D>,
    /// What it stood on when it last moved.
    footing: Option<ShapeRef>,
    up: D::Vector,
    /// The least that the normal of ground points up.
    min_cosine: f32,
}

/// Refuses what this version does not have.
pub(super) fn check<D: Dimension>(motion: &CharacterMove<D>) -> Checked {
    let given = [
        ("step_height", motion.step_height != 0.0),
        ("keep_speed", motion.keep_speed),
        ("mass", motion.mass.is_some()),
        ("carry", motion.carry),
        ("drop_through", motion.drop_through),
        ("filter", motion.filter.is_some()),
        ("exclude", !motion.exclude.is_empty()),
    ];
    given.iter().try_for_each(|&(field, is)| require(!is, field, "needs simulation version 2"))
}

/// Where a move ends, and on what.
pub(super) fn walk<D: Dimension>(
    world: &World<D>,
    entity: u64,
    form: &Form<D>,
    Pose { position: start, rotation }: Pose<D>,
    motion: &CharacterMove<D>,
    footing: Option<ShapeRef>,
) -> (Pose<D>, CharacterState<D>) {
    let filter = QueryFilter::new(form.filter.category_bits, form.filter.mask_bits);
    let mut walk = Walk {
        world,
        scope: Scope { filter, exclude: &[entity] },
        capsule: Convex::new(start, form.core.iter().map(|&end| rotation.rotate(end)), form.radius),
        footing,
        up: motion.up * (1.0 / motion.up.length()),
        min_cosine: super::min_cosine(motion),
    };
    let snap = if footing.is_some() { motion.snap } else { 0.0 };
    let ground = walk.go(motion.translation, snap);
    let state = CharacterState {
        grounded: ground.is_some(),
        ground: ground.map(|plane| plane.shape),
        ground_normal: ground.map(|plane| plane.normal).unwrap_or_default(),
        ..CharacterState::default()
    };
    (Pose { position: walk.capsule.origin, rotation }, state)
}

impl<D: Dimension> Walk<'_, D> {
    /// Makes the move, and gives the ground that it ends on.
    fn go(&mut self, translation: D::Vector, snap: f32) -> Option<Plane<D>> {
        let rise = translation.dot(self.up);
        self.slide(translation - self.up * rise, Self::as_wall_if_steep);
        self.slide(self.up * rise, Self::as_floor_if_ground);
        if rise > 1e-5 * translation.length() {
            return None;
        }
        self.ground().or_else(|| self.snap_down(snap))
    }

    fn slide(&mut self, translation: D::Vector, see: fn(&Self, Plane<D>) -> Plane<D>) {
        let mut left = translation;
        for _ in 0..MAX_ROUNDS {
            let planes = self.world.mover_planes(&self.capsule, self.scope, self.footing);
            let wanted =
                self.world.mover_solve(planes.into_iter().map(|plane| see(self, plane)), left);
            if wanted.length() < 1e-6 {
                return;
            }
            let made = wanted * self.world.mover_cast(&self.capsule, wanted, self.scope);
            self.capsule.origin += made;
            left -= made;
        }
    }

    /// Walking into a steep slope must not lift the capsule.
    fn as_wall_if_steep(&self, plane: Plane<D>) -> Plane<D> {
        let cosine = plane.normal.dot(self.up);
        if cosine <= 0.0 || cosine >= self.min_cosine {
            return plane;
        }
        let across = plane.normal - self.up * cosine;
        tilted(plane, across * (1.0 / across.length()))
    }

    /// Falling onto a gentle slope must not slide the capsule down it.
    fn as_floor_if_ground(&self, plane: Plane<D>) -> Plane<D> {
        if plane.normal.dot(self.up) >= self.min_cosine { tilted(plane, self.up) } else { plane }
    }

    /// The flattest ground under the capsule.
    fn ground(&mut self) -> Option<Plane<D>> {
        let radius = self.capsule.radius;
        self.capsule.radius = radius + GROUND_GAP;
        let planes = self.world.mover_planes(&self.capsule, self.scope, self.footing);
        self.capsule.radius = radius;
        let cosine = |plane: &Plane<D>| plane.normal.dot(self.up);
        let ground = planes.into_iter().filter(|plane| cosine(plane) >= self.min_cosine);
        ground.min_by(|a, b| cosine(b).total_cmp(&cosine(a)).then(a.shape.cmp(&b.shape)))
    }

    fn snap_down(&mut self, distance: f32) -> Option<Plane<D>> {
        if distance == 0.0 {
            return None;
        }
        let (from, drop) = (self.capsule.origin, self.up * -distance);
        self.capsule.origin = from + drop * self.world.mover_cast(&self.capsule, drop, self.scope);
        let ground = self.ground();
        if ground.is_none() {
            self.capsule.origin = from;
        }
        ground
    }
}

/// The plane with another normal that stops a move along that normal at the same place.
fn tilted<D: Dimension>(plane: Plane<D>, normal: D::Vector) -> Plane<D> {
    let depth = SLOP + (plane.depth - SLOP) / plane.normal.dot(normal);
    Plane { normal, depth, ..plane }
}
