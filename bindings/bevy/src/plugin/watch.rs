//! Lists the entities whose components have changed.
//!
//! Observers tell of what is inserted and removed. What is changed in place shows only in Bevy's
//! change ticks, which are read a table at a time.

use std::mem;

use bevy::ecs::change_detection::Tick;
use bevy::ecs::component::ComponentMutability;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use super::parts::Parts;
use super::poses::Seen;

type Scan = Box<dyn FnMut(&World, Window, &mut Vec<Entity>) + Send + Sync>;

/// The change ticks that count as news.
#[derive(Clone, Copy, Default)]
struct Window {
    after: Tick,
    now: Tick,
    /// Those of the plugin's own last writes, by `Writer`.
    own: [Tick; 2],
}

impl Window {
    fn holds(self, tick: Tick) -> bool {
        let age = |tick: Tick| self.now.get().wrapping_sub(tick.get());
        (age(tick) < age(self.after)) & (tick != self.own[0]) & (tick != self.own[1])
    }
}

#[derive(Resource, Default)]
pub(super) struct Watch {
    /// Entities to read again. Any may be listed more than once, or without cause.
    pub(super) changed: Vec<Entity>,
    /// The same for those of which only the transform or a velocity may have changed.
    pub(super) moved: Vec<Entity>,
    settings: Vec<Scan>,
    motions: Vec<Scan>,
    window: Window,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Watch>().add_observer(note::<Remove, Seen>);
    Parts::watch(app);
    add_scan::<Transform>(app, |watch| &mut watch.motions);
    context::<ChildOf>(app);
    context::<Disabled>(app);
}

/// Watches a component that only the game writes.
pub(super) fn setting<C: Component>(app: &mut App) {
    app.add_observer(note::<Insert, C>).add_observer(note::<Remove, C>);
    if C::Mutability::MUTABLE {
        add_scan::<C>(app, |watch| &mut watch.settings);
    }
}

/// Watches one that the simulation writes too.
pub(super) fn motion<C: Component>(app: &mut App) {
    app.add_observer(note::<Add, C>).add_observer(note::<Remove, C>);
    add_scan::<C>(app, |watch| &mut watch.motions);
}

/// Watches a component that matters only on an entity which is already known.
pub(super) fn context<C: Component>(app: &mut App) {
    app.add_observer(note_if_known::<Insert, C>).add_observer(note_if_known::<Remove, C>);
}

fn note<E: EntityEvent, C: Component>(event: On<E, C>, mut watch: ResMut<Watch>) {
    watch.changed.push(event.event_target());
}

fn note_if_known<E: EntityEvent, C: Component>(event: On<E, C>, mut world: DeferredWorld) {
    if world.get::<Seen>(event.event_target()).is_some() {
        world.resource_mut::<Watch>().changed.push(event.event_target());
    }
}

fn add_scan<C: Component>(app: &mut App, list: fn(&mut Watch) -> &mut Vec<Scan>) {
    let mut query = None;
    let scan = move |world: &World, window: Window, found: &mut Vec<Entity>| {
        if query.is_none() {
            query = world.try_query_filtered::<(Entity, Ref<C>), With<Seen>>();
        }
        let Some(query) = &mut query else { return };
        let Ok(tables) = query.contiguous_iter(world) else {
            let news = query.iter(world).filter(|(_, it)| window.holds(it.last_changed()));
            return found.extend(news.map(|(entity, _)| entity));
        };
        for (entities, components) in tables {
            let runs = entities.chunks(256).zip(components.changed_ticks_slice().chunks(256));
            // Without a branch, so that a quiet run is passed over in a few vector instructions.
            let has_news = |ticks: &[Tick]| ticks.iter().fold(false, |a, &t| a | window.holds(t));
            for (entities, ticks) in runs.filter(|(_, ticks)| has_news(ticks)) {
                let news = entities.iter().zip(ticks).filter(|&(_, &tick)| window.holds(tick));
                found.extend(news.map(|(&entity, _)| entity));
            }
        }
    };
    list(&mut app.world_mut().resource_mut::<Watch>()).push(Box::new(scan));
}

/// Takes the lists of what has changed and of what has moved since the last call.
pub(super) fn take(world: &mut World) -> (Vec<Entity>, Vec<Entity>) {
    let now = world.increment_change_tick();
    let mut watch = mem::take(&mut *world.resource_mut::<Watch>());
    let Watch { changed, moved, settings, motions, window } = &mut watch;
    window.after = mem::replace(&mut window.now, now);
    settings.iter_mut().for_each(|scan| scan(world, *window, changed));
    motions.iter_mut().for_each(|scan| scan(world, *window, moved));
    let lists = (mem::take(changed), mem::take(moved));
    *world.resource_mut::<Watch>() = watch;
    lists
}

/// Each has a tick of its own, since smoothing rewrites the transforms and not the velocities.
pub(super) enum Writer {
    Simulation,
    Smoothing,
}

/// Runs writes of the plugin's own under a change tick that is no news.
pub(super) fn quietly<T>(
    world: &mut World,
    writer: Writer,
    write: impl FnOnce(&mut World) -> T,
) -> T {
    world.increment_change_tick();
    let result = write(world);
    world.resource_mut::<Watch>().window.own[writer as usize] = world.increment_change_tick();
    result
}
