//! The resource through which a game reads the simulation.

use std::io;

use bevy::prelude::*;
use boxlock::script::Recording;
use boxlock::{Config, Digest, JointState, Timeline};

use super::simulation::Simulation;
use super::*;

/// The simulation, as the last step left it. All that it tells goes back with a rollback.
///
/// Changes to components reach it just before the next step.
#[derive(Resource)]
pub struct Physics {
    pub(super) config: Config<D>,
    /// `None` before the first tick, and while the plugin works on it.
    pub(super) simulation: Option<Box<Simulation>>,
    /// Why there is no simulation, if one was tried.
    pub(super) failure: Option<boxlock::Error>,
    pub(super) wants_recording: Option<Recording>,
}

pub(super) fn no_body(subject: &'static str) -> boxlock::Error {
    invalid(subject, "the entity", "is not a body in the simulation")
}

impl Physics {
    pub(super) fn new(config: Config<D>) -> Self {
        let (simulation, failure, wants_recording) = default();
        Self { config, simulation, failure, wants_recording }
    }

    /// The number of steps completed.
    pub fn tick(&self) -> u64 {
        self.timeline().map_or(0, |timeline| timeline.tick())
    }

    /// A checksum of the tick and of every body's state, or `None` before the first tick begins.
    pub fn digest(&self) -> Option<Digest> {
        self.timeline().ok().map(Timeline::digest)
    }

    /// What the last step reported. Each is here for exactly one tick of the game's systems.
    pub fn events(&self) -> &[PhysicsEvent] {
        self.simulation.as_ref().map_or(&[], |simulation| &simulation.news.events)
    }

    /// Whether an entity is a body that is neither asleep nor static.
    pub fn is_awake(&self, body: Entity) -> bool {
        let state = || self.timeline().ok()?.body(self.id(body)?).ok();
        state().is_some_and(|state| state.awake)
    }

    /// What a [`Character`]'s last move came to. Before its first, it is not grounded.
    pub fn character(&self, character: Entity) -> CharacterOutput {
        let output = self.simulation.as_ref().and_then(|simulation| {
            let state = simulation.timeline.character(self.id(character)?).ok()?;
            Some(CharacterOutput::new(&state, &simulation.registry))
        });
        output.unwrap_or_default()
    }

    /// How a [`Joint`] stands and what it bore in the last step, if it is in force.
    pub fn joint(&self, joint: Entity) -> Option<JointState<D>> {
        let simulation = self.simulation.as_ref()?;
        simulation.timeline.joint_state(simulation.registry.get(joint)?.links.joint?).ok()
    }

    /// A body's id in the [timeline](Self::timeline) and in replay files. It is the same on every
    /// peer, so it is the thing to sort entities by.
    pub fn id(&self, body: Entity) -> Option<u64> {
        self.simulation.as_ref()?.registry.id(body)
    }

    /// The body that has this [id](Self::id).
    pub fn entity(&self, id: u64) -> Option<Entity> {
        self.simulation.as_ref()?.registry.body(id)
    }

    /// The world itself, for all that boxlock can tell of it, such as contact points and masses.
    ///
    /// # Errors
    /// Before the first tick begins, or if the plugin's settings were refused.
    pub fn timeline(&self) -> boxlock::Result<&Timeline<D>> {
        self.running().map(|simulation| &simulation.timeline)
    }

    /// Writes a replay file for `boxlock view` and `boxlock verify`, from the next tick on. A tick
    /// that is rolled back is cut from it. If it cannot be begun, that is [`Refused`].
    pub fn record(&mut self, recording: Recording) {
        self.wants_recording = Some(recording);
    }

    /// Finishes the replay file, as dropping the app also does.
    ///
    /// # Errors
    /// If any of it could not be written.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.wants_recording = None;
        self.simulation.as_mut().map_or(Ok(()), |simulation| simulation.timeline.stop_recording())
    }

    pub(super) fn running(&self) -> boxlock::Result<&Simulation> {
        let early = || invalid("physics", "the world", "exists only once a tick has begun");
        self.simulation.as_deref().ok_or_else(|| self.failure.clone().unwrap_or_else(early))
    }
}
