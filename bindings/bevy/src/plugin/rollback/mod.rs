//! Runs the simulation in bevy_ggrs's schedules.
//!
//! bevy_ggrs would copy every registered component of every entity in every frame. The plugin keeps
//! a checkpoint and a journal instead, so a frame costs what changed in it.

mod undo;

use std::collections::VecDeque;
use std::mem;

use bevy::ecs::change_detection::Tick;
use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, ChecksumPart, ConfirmedFrameCount, LoadWorld,
    RollbackFrameCount, SaveWorld,
};
use boxlock::{Checkpoint, Config};

use super::events::{News, Report, send_refusal};
use super::simulation::{Journal, NextIds, Simulation, with_simulation};
use super::*;

/// Simulates one tick after each run of bevy_ggrs's `GgrsSchedule`, and rolls back exactly.
///
/// Add it in place of [`PhysicsPlugin`], beside `GgrsPlugin`. It saves and restores every physics
/// component and the [`Transform`] of every body and collider, and adds the simulation to the
/// checksum. Each new ggrs session begins a new simulation from the entities as they are.
#[derive(Clone, Debug, Default)]
pub struct RollbackPhysicsPlugin {
    config: Config<D>,
}

impl RollbackPhysicsPlugin {
    /// A plugin with these settings, but for the tick rate, which is `RollbackFrameRate`.
    pub fn new(config: Config<D>) -> Self {
        Self { config }
    }
}

impl Plugin for RollbackPhysicsPlugin {
    fn build(&self, app: &mut App) {
        // Without any history, a recording could not begin between a save and its load.
        app::add_basics(app, self.config.history_ticks(self.config.history_ticks.max(1)));
        watch::context::<RollbackDespawned>(app);
        watch::context::<RollbackId>(app);
        let checksum = app.world_mut().spawn(ChecksumPart::default()).id();
        let restore = load.after(LoadWorldSystems::EntityFlush).before(LoadWorldSystems::Data);
        app.insert_resource(Match::new(checksum))
            .add_systems(SaveWorld, save.before(SaveWorldSystems::Checksum))
            .add_systems(
                LoadWorld,
                (before_load.before(LoadWorldSystems::EntityResurrect), restore),
            )
            .add_systems(
                AdvanceWorld,
                (
                    begin.in_set(PhysicsSystems::Begin).in_set(AdvanceWorldSystems::First),
                    step.in_set(PhysicsSystems::Step).in_set(AdvanceWorldSystems::Last),
                ),
            )
            .add_systems(
                RunFixedMainLoop,
                (confirm, smooth.in_set(PhysicsSystems::Smooth)).chain(),
            );
    }
}

#[derive(Resource)]
struct Match {
    /// The frame of ggrs at which the simulation is.
    frame: i32,
    /// The farthest that it has been.
    newest: i32,
    /// The last whose messages have been sent.
    confirmed: i32,
    saved: VecDeque<Saved>,
    unconfirmed: VecDeque<(i32, Report)>,
    /// The ticks of time that have passed since the newest frame. bevy_ggrs keeps its own private.
    overstep: f32,
    /// Whether the entities have been looked over since the app's other schedules last ran.
    is_settled: bool,
    checksum: Entity,
}

struct Saved {
    frame: i32,
    checkpoint: Checkpoint<D>,
    news: News,
    next_ids: NextIds,
    change_tick: Tick,
    /// From this frame to the next that is saved. That of the last is in the simulation.
    journal: Journal,
}

impl Match {
    fn new(checksum: Entity) -> Self {
        let (frame, newest, confirmed, saved, unconfirmed, overstep, is_settled) = default();
        Self { frame, newest, confirmed, saved, unconfirmed, overstep, is_settled, checksum }
    }
}

/// Readies the simulation for a frame. If it is at another, a new session has begun.
fn arrive(world: &mut World, frame: i32) {
    let mut game = world.resource_mut::<Match>();
    if game.frame != frame {
        *game = Match { frame, newest: frame, confirmed: frame, ..Match::new(game.checksum) };
        simulation::discard(world);
    }
    let rate = world.get_resource::<RollbackFrameRate>().copied().unwrap_or_default();
    simulation::prepare(world, rate.0 as f32);
    if !mem::replace(&mut world.resource_mut::<Match>().is_settled, true) {
        with_simulation(world, Simulation::begin);
    }
}

fn frame(world: &World) -> i32 {
    world.resource::<RollbackFrameCount>().0
}

fn begin(world: &mut World) {
    arrive(world, frame(world) - 1);
}

fn step(world: &mut World) {
    with_simulation(world, |simulation, world| {
        let (report, frame) = (simulation.step(world), frame(world));
        let mut game = world.resource_mut::<Match>();
        if frame > game.newest {
            (game.newest, game.overstep) = (frame, game.overstep - 1.0);
        }
        if frame > game.confirmed {
            game.unconfirmed.push_back((frame, report));
        }
    });
    world.resource_mut::<Match>().frame = frame(world);
}

fn save(world: &mut World) {
    let frame = frame(world);
    arrive(world, frame);
    with_simulation(world, |simulation, world| {
        let confirmed = world.resource::<ConfirmedFrameCount>().0;
        let change_tick = world.increment_change_tick();
        let Match { saved, checksum, .. } = &mut *world.resource_mut::<Match>();
        let journal = simulation.journal.replace(Journal::default());
        if let Some((last, journal)) = saved.back_mut().zip(journal) {
            last.journal.records.extend(journal.records);
            last.journal.bodies.extend(journal.bodies);
        }
        // With sparse saving, ggrs may go back to the last save before the confirmed frame.
        let mut spare = None;
        while saved.get(1).is_some_and(|next| next.frame < confirmed) {
            spare = saved.pop_front().map(|old| old.checkpoint);
        }
        spare.iter_mut().for_each(|spare| simulation.timeline.save_into(spare));
        let checkpoint = spare.unwrap_or_else(|| simulation.timeline.save());
        let (news, next_ids, journal) = (simulation.news.clone(), simulation.next_ids, default());
        saved.push_back(Saved { frame, checkpoint, news, next_ids, change_tick, journal });

        let (checksum, digest) = (*checksum, simulation.timeline.digest());
        if let Some(mut part) = world.get_mut::<ChecksumPart>(checksum) {
            part.0 = digest.0.into();
        }
    });
}

/// Takes in what has changed since the last frame, so that it is undone with the rest.
fn before_load(world: &mut World) {
    with_simulation(world, |simulation, world| {
        simulation.begin(world);
        simulation.detach_adopted(world, frame(world));
    });
}

fn load(world: &mut World) {
    let frame = frame(world);
    let checksum = world.resource::<Match>().checksum;
    let mut game = mem::replace(&mut *world.resource_mut(), Match::new(checksum));
    (game.frame, game.is_settled) = (frame, true);
    game.unconfirmed.retain(|&(of, _)| of <= frame);
    with_simulation(world, |simulation, world| {
        if let Err(error) = simulation.go_back(world, &mut game) {
            send_refusal(world, Refused { entity: None, error });
        }
    });
    world.insert_resource(game);
}

/// Sends the messages of the frames that no input can change any more.
fn confirm(world: &mut World) {
    // The inputs of one frame lead to the next.
    let Some(last) = world.get_resource::<ConfirmedFrameCount>().map(|it| it.0 + 1) else { return };
    loop {
        let mut game = world.resource_mut::<Match>();
        let Some((frame, report)) = game.unconfirmed.pop_front_if(|(of, _)| *of <= last) else {
            break;
        };
        game.confirmed = frame;
        report.send(world);
    }
}

fn smooth(world: &mut World) {
    let seconds = world.resource::<Time<Virtual>>().delta_secs();
    let passed = seconds * world.resource::<Physics>().config.tick_rate;
    let mut game = world.resource_mut::<Match>();
    game.overstep = (game.overstep + passed).clamp(0.0, 1.0);
    game.is_settled = false;
    let alpha = game.overstep;
    with_simulation(world, |simulation, world| simulation.smooth(world, alpha));
}
