//! Apps that take one tick in each update, and short ways to look into them.

mod bodies;
mod colliders;
mod drawing;
mod events;
mod game;
mod joints;
mod queries;
mod refusals;
mod rollback;

use std::time::Duration;

use bevy::ecs::component::Mutable;
use bevy::ecs::system::RunSystemOnce;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount};
use boxlock::Dimension;

use super::*;
use crate::network::Ggrs;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Every message of a type that has not been taken yet.
#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let hear = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(messages.read().cloned());
    };
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, hear);
}

fn app_with<M>(plugins: impl bevy::app::Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .add_plugins(plugins)
        .insert_resource(Time::<Fixed>::from_duration(TICK))
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
        .insert_resource(Smoothing::OFF)
        .add_plugins((listen::<Refused>, listen::<PhysicsEvent>, listen::<TickConfirmed>));
    // No time passes in an app's first update.
    app.update();
    app
}

pub(super) fn app() -> App {
    app_with(PhysicsPlugin::default())
}

pub(super) fn weightless() -> App {
    let mut app = app();
    app.insert_resource(Gravity(Vector::ZERO));
    app
}

/// A session that goes back this many frames in every frame.
pub(super) fn sync_test(depth: usize) -> Session<Ggrs> {
    let builder = SessionBuilder::<Ggrs>::new().with_check_distance(depth);
    Session::SyncTest(builder.start_synctest_session().unwrap())
}

/// Each player's input changes every few frames, so that ggrs often predicts it wrongly.
fn read_inputs(mut commands: Commands, players: Res<LocalPlayers>, frame: Res<RollbackFrameCount>) {
    let input = |&player: &usize| (player, (frame.0 as usize / (3 + player) * 37) as u8);
    commands.insert_resource(LocalInputs::<Ggrs>(players.0.iter().map(input).collect()));
}

pub(super) fn rolling_back(session: Session<Ggrs>) -> App {
    let mut app = app_with((GgrsPlugin::<Ggrs>::default(), RollbackPhysicsPlugin::default()));
    app.insert_resource(session).add_systems(ReadInputs, read_inputs);
    app.add_observer(|mismatch: On<SyncTestMismatch>| panic!("{:?}", mismatch.event()));
    app
}

pub(super) fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// Its top is at a height of 0.
fn floor() -> impl Bundle {
    (block(40.0, 1.0), at(0.0, -0.5))
}

fn dynamic(collider: Collider, x: f32, y: f32) -> impl Bundle {
    (RigidBody::Dynamic, collider, at(x, y))
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

pub(super) trait Handy {
    fn app(&mut self) -> &mut App;

    fn ticks(&mut self, count: usize) {
        (0..count).for_each(|_| self.app().update());
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app().world_mut().spawn(bundle).id()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app().world_mut().entity_mut(entity)
    }

    fn get<C: Component + Clone>(&mut self, entity: Entity) -> C {
        self.entity(entity).get::<C>().unwrap().clone()
    }

    fn get_mut<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.entity(entity).into_mut().unwrap()
    }

    fn position(&mut self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).translation
    }

    fn physics(&mut self) -> &Physics {
        self.app().world().resource()
    }

    fn mass(&mut self, body: Entity) -> f32 {
        let physics = self.physics();
        physics.timeline().unwrap().mass(physics.id(body).unwrap()).unwrap().mass
    }

    fn once<T: 'static, M>(&mut self, system: impl IntoSystem<(), T, M>) -> T {
        self.app().world_mut().run_system_once(system).unwrap()
    }

    fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.app().world_mut().resource_mut::<Heard<M>>().0)
    }
}

impl Handy for App {
    fn app(&mut self) -> &mut App {
        self
    }
}
