//! Writes the simulation's results into `Transform` and the velocities.

use bevy::prelude::*;
use boxlock::draw::Smoother;
use boxlock::{BodyKind, BodyState, Dimension, Pose};

use super::events::send_refusal;
use super::placement::{Placement, flat};
use super::simulation::Simulation;
use super::watch::{Watch, Writer, quietly};
use super::*;

/// How the plugin last left or found an entity. Whatever differs from this, the game has set.
#[derive(Component, Clone)]
#[component(clone_behavior = Ignore)]
pub(super) struct Seen {
    pub(super) transform: Transform,
    pub(super) linear: LinearVelocity,
    pub(super) angular: AngularVelocity,
    /// What a body's transform is relative to.
    pub(super) above: Option<Box<Placement>>,
    /// Whether it is a body that can move. The transform of any other entity is the game's alone.
    pub(super) moves: bool,
    /// The last tick's pose, while the transform holds a smoothed one.
    exact: Option<(CoreVector, Quat)>,
}

impl Seen {
    pub(super) fn of(entity: EntityRef, above: Option<Placement>) -> Self {
        Self {
            transform: entity.get().copied().unwrap_or_default(),
            linear: entity.get().copied().unwrap_or_default(),
            angular: entity.get().copied().unwrap_or_default(),
            above: above.map(Box::new),
            moves: false,
            exact: None,
        }
    }

    #[inline]
    fn local(&self, pose: Pose<D>) -> (CoreVector, Quat) {
        let pose = self.above.as_ref().map_or(pose, |above| above.inner(pose));
        (pose.position, bevy_rotation(pose.rotation))
    }

    /// Puts a pose into a transform, but for any part that the game has set, and tells whether the
    /// game has set any.
    #[inline]
    fn put_gently(&mut self, transform: &mut Transform, pose: (CoreVector, Quat)) -> bool {
        let (was, seen) = (*transform, self.transform);
        put(&mut self.transform, pose);
        put(transform, pose);
        if flat(was.translation) != flat(seen.translation) {
            transform.translation = was.translation;
        }
        if was.rotation != seen.rotation {
            transform.rotation = was.rotation;
        }
        was != seen
    }
}

#[inline]
fn put(transform: &mut Transform, (position, rotation): (CoreVector, Quat)) {
    let [x, y, z] = position.to_xyz();
    transform.translation = Vec3::new(x, y, if D::N == 3 { z } else { transform.translation.z });
    transform.rotation = rotation;
}

pub(super) fn is_finite(state: &BodyState<D>) -> bool {
    bevy_vector(state.position).is_finite()
        && bevy_rotation(state.rotation).is_finite()
        && bevy_vector(state.linear_velocity).is_finite()
        && bevy_angular(state.angular_velocity).is_finite()
}

type Follower<'a> = (
    &'a mut Transform,
    &'a mut Seen,
    Option<&'a mut LinearVelocity>,
    Option<&'a mut AngularVelocity>,
);

pub(super) struct Poses {
    followers: QueryState<Follower<'static>>,
    drawn: QueryState<(&'static mut Transform, &'static mut Seen)>,
    smoother: Option<Smoother<D>>,
    /// The bodies whose transform holds a smoothed pose.
    smoothed: Vec<(u64, Entity)>,
    /// Those that have been given an exact pose since the last frame. The smoother does not list one
    /// that is to be drawn just where it was, as in the first frame of a correction.
    exposed: Vec<u64>,
}

impl Poses {
    pub(super) fn new(world: &mut World) -> Self {
        let (smoother, smoothed, exposed) = default();
        Self { followers: world.query(), drawn: world.query(), smoother, smoothed, exposed }
    }

    fn follow(&mut self, world: &mut World, bodies: impl Iterator<Item = (Entity, BodyState<D>)>) {
        let mut followers = self.followers.query_mut(world);
        for (entity, state) in bodies {
            let Ok((mut transform, seen, linear, angular)) = followers.get_mut(entity) else {
                continue;
            };
            let seen = seen.into_inner();
            seen.moves = state.kind != BodyKind::Static;
            if seen.moves {
                put(&mut transform, seen.local(state.pose()));
                seen.transform = *transform;
                self.exposed.extend(self.smoother.as_ref().map(|_| state.entity));
            }
            if let Some(mut linear) = linear {
                seen.linear = LinearVelocity(bevy_vector(state.linear_velocity));
                *linear = seen.linear;
            }
            if let Some(mut angular) = angular {
                seen.angular = AngularVelocity(bevy_angular(state.angular_velocity));
                *angular = seen.angular;
            }
        }
    }
}

impl Simulation {
    /// Brings the bodies of the last step up to date.
    pub(super) fn follow_moved(&mut self, world: &mut World) {
        let Self { timeline, registry, poses, journal, .. } = self;
        let is_stable = timeline.stable().is_ok();
        let states = timeline.moved().filter(|state| is_stable || is_finite(state));
        let bodies = states.filter_map(|state| Some((registry.body(state.entity)?, state)));
        quietly(world, Writer::Simulation, |world| poses.follow(world, bodies));
        if let Some(journal) = journal {
            journal.bodies.extend(timeline.moved().map(|state| state.entity));
        }
    }

    pub(super) fn follow_touched(&mut self, world: &mut World) {
        let Self { timeline, registry, poses, journal, touched, .. } = self;
        if touched.is_empty() {
            return;
        }
        touched.sort_unstable();
        touched.dedup();
        if let Some(journal) = journal {
            journal.bodies.extend(&*touched);
        }
        let state = |id: u64| Some((registry.body(id)?, timeline.body(id).ok()?));
        poses.follow(world, touched.drain(..).filter_map(state));
    }

    /// Sets the transforms to draw, `alpha` of the way through the last tick.
    pub(super) fn smooth(&mut self, world: &mut World, alpha: f32) {
        let Smoothing { enabled, half_life, max_correction } = *world.resource::<Smoothing>();
        if !enabled {
            self.unsmooth(world);
            self.poses.smoother = None;
            return self.poses.exposed.clear();
        }
        let Poses { drawn, smoother, smoothed, exposed, .. } = &mut self.poses;
        let smoother = smoother.get_or_insert_default();
        (smoother.half_life, smoother.max_correction) = (half_life, max_correction);
        let seconds = world.resource::<Time<Virtual>>().delta_secs();
        if let Err(error) = smoother.update(&self.timeline, alpha, seconds) {
            world.resource_mut::<Smoothing>().enabled = false;
            return send_refusal(world, Refused { entity: None, error });
        }

        let mut set_by_game = Vec::new();
        quietly(world, Writer::Smoothing, |world| {
            let mut drawn = drawn.query_mut(world);
            let changed = smoother.changed();
            // They come in long runs that are in order, so the next is tried before a search.
            let mut next = 0;
            exposed.retain(|&id| {
                let is_at = |place: usize| changed.get(place).is_some_and(|it| it.0 == id);
                let place =
                    if is_at(next) { next } else { changed.partition_point(|it| it.0 < id) };
                next = place + usize::from(is_at(place));
                !is_at(place)
            });
            let unchanged = exposed.drain(..).filter_map(|id| Some((id, smoother.pose(id)?)));
            for (id, pose) in changed.iter().copied().chain(unchanged) {
                let Some(entity) = self.registry.body(id) else { continue };
                let Ok((mut transform, seen)) = drawn.get_mut(entity) else { continue };
                let seen = seen.into_inner();
                if !seen.moves {
                    continue;
                }
                let pose = seen.local(pose);
                if seen.exact.is_none() {
                    let exact = (flat(seen.transform.translation), seen.transform.rotation);
                    // This is how a body that has come to rest leaves the lists.
                    if pose == exact {
                        continue;
                    }
                    seen.exact = Some(exact);
                    smoothed.push((id, entity));
                }
                if seen.put_gently(&mut transform, pose) {
                    set_by_game.push(entity);
                }
            }
        });
        world.resource_mut::<Watch>().moved.append(&mut set_by_game);
    }

    /// Puts the exact poses back.
    pub(super) fn unsmooth(&mut self, world: &mut World) {
        let Poses { drawn, smoothed, exposed, .. } = &mut self.poses;
        if smoothed.is_empty() {
            return;
        }
        let mut set_by_game = Vec::new();
        quietly(world, Writer::Smoothing, |world| {
            let mut drawn = drawn.query_mut(world);
            for (id, entity) in smoothed.drain(..) {
                exposed.push(id);
                let Ok((mut transform, mut seen)) = drawn.get_mut(entity) else { continue };
                if let Some(exact) = seen.exact.take()
                    && seen.put_gently(&mut transform, exact)
                {
                    set_by_game.push(entity);
                }
            }
        });
        world.resource_mut::<Watch>().moved.append(&mut set_by_game);
    }
}
