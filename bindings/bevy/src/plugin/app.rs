//! Adds the plugin to an app.

use bevy::app::RunFixedMainLoopSystems;
use bevy::prelude::*;
use boxlock::Config;

use super::simulation::with_simulation;
use super::*;

/// Simulates in [`FixedPostUpdate`], one tick for each of Bevy's fixed steps.
///
/// For a game on bevy_ggrs, add `RollbackPhysicsPlugin` in its place.
#[derive(Clone, Debug, Default)]
pub struct PhysicsPlugin {
    config: Config<D>,
}

impl PhysicsPlugin {
    /// A plugin with these settings, but for the tick rate, which is that of [`Time<Fixed>`].
    pub fn new(config: Config<D>) -> Self {
        Self { config }
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        add_basics(app, self.config);
        app.add_systems(FixedFirst, begin.in_set(PhysicsSystems::Begin))
            .add_systems(FixedPostUpdate, step.in_set(PhysicsSystems::Step))
            .add_systems(RunFixedMainLoop, smooth.in_set(PhysicsSystems::Smooth));
    }
}

/// What is the same with and without rollback.
pub(super) fn add_basics(app: &mut App, config: Config<D>) {
    if !app.world().contains_resource::<Gravity>() {
        app.insert_resource(Gravity(bevy_vector(config.gravity)));
    }
    let after_ticks = PhysicsSystems::Smooth.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.insert_resource(Physics::new(config))
        .init_resource::<Smoothing>()
        .init_resource::<forces::Pushes>()
        .add_message::<PhysicsEvent>()
        .add_message::<Refused>()
        .add_message::<TickConfirmed>()
        .configure_sets(RunFixedMainLoop, after_ticks);
    watch::plugin(app);
    #[cfg(feature = "mesh")]
    mesh::plugin(app);
    add_extras(app);
}

fn begin(world: &mut World) {
    // Rounded, since a sixtieth of a second is no whole number of nanoseconds.
    let rate = (1e3 / world.resource::<Time<Fixed>>().timestep().as_secs_f64()).round() / 1e3;
    simulation::prepare(world, rate as f32);
    with_simulation(world, |simulation, world| simulation.begin(world));
}

fn step(world: &mut World) {
    with_simulation(world, |simulation, world| simulation.step(world).send(world));
}

fn smooth(world: &mut World) {
    let alpha = world.resource::<Time<Fixed>>().overstep_fraction();
    with_simulation(world, |simulation, world| simulation.smooth(world, alpha));
}
