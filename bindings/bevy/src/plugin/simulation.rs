//! The life of the simulation, and the course of a tick.

use bevy::prelude::*;
use boxlock::{Command, Error, Timeline};

use super::events::{News, Report, send_refusal};
use super::poses::Poses;
use super::registry::{Record, Registry};
use super::watch::Watch;
use super::*;

pub(super) struct Simulation {
    pub(super) timeline: Timeline<D>,
    pub(super) registry: Registry,
    pub(super) poses: Poses,
    pub(super) news: News,
    pub(super) next_ids: NextIds,
    /// The bodies that commands have named, whose components must follow.
    pub(super) touched: Vec<u64>,
    /// Kept while a rollback can come.
    pub(super) journal: Option<Journal>,
}

/// The next ids for a body and a joint that have no [`PhysicsId`].
#[derive(Clone, Copy)]
pub(super) struct NextIds {
    pub(super) body: u64,
    pub(super) joint: u64,
}

/// What a rollback must undo outside the timeline.
#[derive(Default)]
pub(super) struct Journal {
    pub(super) records: Vec<Replaced>,
    /// The bodies that may have moved.
    pub(super) bodies: Vec<u64>,
}

/// An entity's record as it was before a change.
pub(super) struct Replaced {
    pub(super) entity: Entity,
    pub(super) old: Box<Record>,
    /// Whether the entity was unknown, and the record is a blank.
    #[cfg_attr(not(feature = "ggrs"), expect(dead_code))]
    pub(super) is_first: bool,
}

/// Works on the simulation, if there is one. [`Physics`] stays in the world meanwhile, so that the
/// game's observers can still ask for it.
pub(super) fn with_simulation(world: &mut World, work: impl FnOnce(&mut Simulation, &mut World)) {
    let Some(mut simulation) = world.resource_mut::<Physics>().simulation.take() else { return };
    work(&mut simulation, world);
    world.resource_mut::<Physics>().simulation = Some(simulation);
}

/// Drops the simulation. The next is made from the entities as they then are.
pub(super) fn discard(world: &mut World) {
    let Some(mut simulation) = world.resource_mut::<Physics>().simulation.take() else { return };
    simulation.unsmooth(world);
    world.resource_mut::<Watch>().changed.extend(simulation.registry.entities());
}

/// Sees to it that there is a simulation at this rate, and begins a recording that is wanted.
pub(super) fn prepare(world: &mut World, tick_rate: f32) {
    let mut physics = world.resource_mut::<Physics>();
    if physics.config.tick_rate != tick_rate {
        (physics.config.tick_rate, physics.failure) = (tick_rate, None);
        discard(world);
    }
    let physics = world.resource::<Physics>();
    if physics.simulation.is_none() && physics.failure.is_none() {
        match Timeline::new(physics.config) {
            Ok(timeline) => {
                let simulation = Box::new(Simulation::new(timeline, world));
                world.resource_mut::<Physics>().simulation = Some(simulation);
            }
            Err(error) => {
                world.resource_mut::<Physics>().failure = Some(error.clone());
                send_refusal(world, Refused { entity: None, error });
            }
        }
    }
    let Physics { simulation, wants_recording, .. } = &mut *world.resource_mut::<Physics>();
    if let Some((simulation, recording)) = simulation.as_mut().zip(wants_recording.take())
        && let Err(cause) = simulation.timeline.record(&recording)
    {
        let error = invalid("recording", "the file", format!("cannot be begun: {cause}"));
        send_refusal(world, Refused { entity: None, error });
    }
}

impl Simulation {
    fn new(timeline: Timeline<D>, world: &mut World) -> Self {
        let first = u64::from(u32::MAX) + 1;
        let next_ids = NextIds { body: first, joint: first };
        let (registry, news, touched, journal) = default();
        Self { timeline, registry, poses: Poses::new(world), news, next_ids, touched, journal }
    }

    /// Carries out a command or reports its refusal, and tells whether it was carried out.
    pub(super) fn command(&mut self, of: impl Into<Option<Entity>>, command: Command<D>) -> bool {
        self.timeline.apply(command).map_err(|error| self.news.refuse(of, error)).is_ok()
    }

    /// Makes the entities and the simulation agree exactly.
    pub(super) fn begin(&mut self, world: &mut World) {
        self.unsmooth(world);
        self.settle(world);
    }

    pub(super) fn step(&mut self, world: &mut World) -> Report {
        self.settle(world);
        self.walk();

        let before = self.timeline.tick();
        let outcome = self.timeline.step();
        let has_stepped = self.timeline.tick() > before;
        match outcome {
            Err(error) if !has_stepped => {
                self.news.events.clear();
                self.news.refuse(None, error);
            }
            _ => {
                self.news.hear(self.timeline.events(), &self.registry);
                self.follow_moved(world);
            }
        }
        let (tick, digest) = (self.timeline.tick(), self.timeline.digest());
        self.recover(world);
        self.follow_touched(world);
        Report::new(has_stepped.then_some(TickConfirmed { tick, digest }), &mut self.news)
    }

    /// Carries out all that waits.
    fn settle(&mut self, world: &mut World) {
        #[cfg(feature = "mesh")]
        mesh::construct(world);
        let gravity = core_vector(world.resource::<Gravity>().0);
        if gravity != self.timeline.gravity()
            && !self.command(None, Command::SetGravity { gravity })
        {
            self.follow_gravity(world);
        }
        self.sync(world);
        self.push(world);
        self.recover(world);
        self.follow_touched(world);
    }

    pub(super) fn follow_gravity(&self, world: &mut World) {
        world.resource_mut::<Gravity>().set_if_neq(Gravity(bevy_vector(self.timeline.gravity())));
    }

    fn walk(&mut self) {
        let tick_rate = self.timeline.config().tick_rate;
        let stalled = std::mem::take(&mut self.news.stalled);
        for (id, entity) in self.registry.characters() {
            let record = self.registry.get(entity);
            let Some(character) = record.and_then(|it| it.node.parts.character.as_ref()) else {
                continue;
            };
            match self.timeline.move_character(id, character.motion(tick_rate)) {
                Ok(_) => self.touched.push(id),
                Err(error) => {
                    self.news.stalled.push(id);
                    if stalled.binary_search(&id).is_err() {
                        self.news.refuse(entity, error);
                    }
                }
            }
        }
    }

    /// Takes out the bodies that are no longer finite, so that the rest can go on.
    fn recover(&mut self, world: &mut World) {
        let Err(Error::Unstable(_)) = self.timeline.stable() else { return };
        let unstable: Vec<_> = self.timeline.bodies().filter(|it| !poses::is_finite(it)).collect();
        for id in unstable.into_iter().map(|state| state.entity) {
            let entity = self.registry.body(id);
            self.news.refuse(entity, Error::Unstable(id));
            // Now, since every other command is refused while it is there.
            self.command(entity, Command::Remove { entity: id });
            if let Some(mut entity) = entity.and_then(|entity| world.get_entity_mut(entity).ok()) {
                entity.insert(RigidBodyDisabled);
            }
        }
        self.sync(world);
    }
}
