//! Poses for a screen whose frames are not the simulation's ticks.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::trail::{Frame, Trail};
use crate::math::{Dimension, Pose};
use crate::model::check::{Locate, require};
use crate::model::{Result, Subject, setters};
use crate::session::Session;

/// Says where to draw each body in a frame: between its last two ticks, and with a rollback's
/// correction spread over the frames that follow.
///
/// It only reads the session, and needs no word of a teleport, a restore or a rollback. After the
/// first [`update`](Self::update), its cost follows the bodies that move.
///
/// ```
/// use boxlock::draw::Smoother;
/// use boxlock::{Body, Config, Session2};
///
/// let mut world = Session2::new(Config::default().gravity([0.0, 0.0]))?;
/// world.spawn(1, Body::kinematic().linear_velocity([60.0, 0.0]))?;
/// let mut smoother = Smoother::default();
/// smoother.update(&world, 0.0, 0.0)?;
///
/// world.step()?;
/// smoother.update(&world, 0.25, 1.0 / 144.0)?;
/// let [(entity, pose)] = smoother.changed() else { panic!("one body has moved") };
/// assert!(*entity == 1 && (pose.position.x - 0.25).abs() < 1e-6);
/// # Ok::<(), boxlock::Error>(())
/// ```
pub struct Smoother<D: Dimension> {
    /// The seconds in which what is left of a correction halves. The default is 0.05, and 0 shows
    /// every correction at once.
    pub half_life: f32,
    /// A correction of more than this many metres is shown at once. The default is 2.
    pub max_correction: f32,
    /// The session writes to it too.
    trail: Arc<Mutex<Trail<D>>>,
    /// That of the last frame.
    alpha: f32,
    changed: Vec<(u64, Pose<D>)>,
    removed: Vec<u64>,
}

impl<D: Dimension> Default for Smoother<D> {
    fn default() -> Self {
        let (trail, alpha, changed, removed) = Default::default();
        Self { half_life: 0.05, max_correction: 2.0, trail, alpha, changed, removed }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<D: Dimension> Smoother<D> {
    setters! {
        half_life: f32,
        max_correction: f32,
    }

    /// Works out a frame. Call it once for each, after the frame's steps and rollbacks.
    ///
    /// `alpha` is the share of a tick that has passed since the last one: 0 gives the poses before
    /// that step, and 1 or more those after it. If it falls though no tick has come, as when a game
    /// waits for the network, it counts as 1. `seconds` is the time since the last frame.
    ///
    /// The first call with a session, or with another than before, looks at all of its bodies.
    ///
    /// # Errors
    /// If a setting or `seconds` is negative, any number is NaN, or a body is
    /// [not finite](Session::stable). Nothing has changed then.
    pub fn update(&mut self, world: &Session<D>, alpha: f32, seconds: f32) -> Result<()> {
        let Self { half_life, max_correction, .. } = *self;
        [("seconds", seconds), ("half_life", half_life), ("max_correction", max_correction)]
            .into_iter()
            .try_for_each(|(name, value)| require(value >= 0.0, name, "must be 0 or more"))
            .and(require(!alpha.is_nan(), "alpha", "is NaN, must be a number"))
            .of(Subject::Named("smooth"))?;
        world.stable()?;
        if !world.is_watched_by(&self.trail) {
            let drawn = std::mem::take(&mut lock(&self.trail).drawn);
            self.trail = Arc::new(Mutex::new(Trail::new(drawn, world.tick(), world.bodies())));
            world.add_watcher(Arc::<Mutex<Trail<D>>>::downgrade(&self.trail));
            self.alpha = 0.0;
        }

        let mut trail = lock(&self.trail);
        let alpha = alpha.clamp(0.0, 1.0);
        self.alpha = if trail.is_at_seen_tick() && alpha < self.alpha { 1.0 } else { alpha };
        let halvings = seconds / half_life;
        let frame = Frame {
            alpha: self.alpha,
            kept: if halvings.is_nan() { 0.0 } else { libm::exp2f(-halvings) },
            max_offset: (half_life > 0.0).then_some(max_correction),
        };
        self.changed.clear();
        self.removed.clear();
        trail.draw(frame, |entity, pose| match pose {
            Some(pose) => self.changed.push((entity, pose)),
            None => self.removed.push(entity),
        });
        Ok(())
    }

    /// The bodies that are new in this frame, or are drawn elsewhere than in the last for any
    /// reason, with their poses. They are sorted by entity.
    pub fn changed(&self) -> &[(u64, Pose<D>)] {
        &self.changed
    }

    /// The bodies that the last frame had and this one has not, sorted.
    pub fn removed(&self) -> &[u64] {
        &self.removed
    }

    /// Where to draw a body in this frame, or `None` if the frame does not have it.
    pub fn pose(&self, entity: u64) -> Option<Pose<D>> {
        lock(&self.trail).drawn.get(&entity).copied()
    }
}

impl<D: Dimension> fmt::Debug for Smoother<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Smoother")
            .field("half_life", &self.half_life)
            .field("max_correction", &self.max_correction)
            .finish_non_exhaustive()
    }
}
