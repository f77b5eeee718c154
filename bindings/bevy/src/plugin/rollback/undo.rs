//! Returns the simulation and the entities to a saved frame.
//!
//! By now bevy_ggrs has despawned the `Rollback` entities that came later, and has spawned an empty
//! entity, under another id, for each one that it must bring back.

use std::mem;

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_ggrs::RollbackId;
use boxlock::BodyKind;

use super::super::parts::set;
use super::super::registry::Record;
use super::super::simulation::{Journal, Replaced, Simulation};
use super::super::*;
use super::Match;

impl Simulation {
    /// Takes each entity that has changed parents since a frame from its present one, which
    /// bevy_ggrs may be about to despawn with all of its children.
    pub(super) fn detach_adopted(&self, world: &mut World, frame: i32) {
        let since = world.resource::<Match>().saved.iter().filter(|saved| saved.frame >= frame);
        let journals = since.map(|saved| &saved.journal).chain(&self.journal);
        let is_adopted = |it: &&Replaced| {
            world.get::<ChildOf>(it.entity).is_some_and(|now| Some(now.0) != it.old.node.parent)
        };
        let records = journals.flat_map(|journal| &journal.records);
        let adopted: Vec<_> = records.filter(is_adopted).map(|it| it.entity).collect();
        adopted.into_iter().for_each(|entity| _ = world.entity_mut(entity).remove::<ChildOf>());
    }

    pub(super) fn go_back(&mut self, world: &mut World, game: &mut Match) -> boxlock::Result<()> {
        let Some(index) = game.saved.iter().rposition(|saved| saved.frame == game.frame) else {
            return Err(invalid("rollback", "the frame", format!("{} was not saved", game.frame)));
        };
        let saved = &game.saved[index];
        self.timeline.restore(&saved.checkpoint)?;
        self.next_ids = saved.next_ids;
        let change_tick = saved.change_tick;

        let mut journals: Vec<_> =
            game.saved.range_mut(index..).map(|saved| mem::take(&mut saved.journal)).collect();
        journals.extend(self.journal.take());
        game.saved.truncate(index + 1);
        let mut oldest = EntityHashMap::default();
        for Journal { records, bodies } in journals {
            self.touched.extend(bodies);
            records.into_iter().for_each(|it| _ = oldest.entry(it.entity).or_insert(it));
        }
        let mut oldest: Vec<_> = oldest.into_inner().into_values().collect();
        oldest.iter().for_each(|it| _ = self.registry.remove(it.entity));
        drop_latecomers(world, &mut oldest, change_tick);

        let successors = bring_back(world, &oldest);
        if !successors.is_empty() {
            let rename = |entity: &mut Entity| *entity = *successors.get(entity).unwrap_or(entity);
            let earlier = game.saved.iter_mut().flat_map(|saved| &mut saved.journal.records);
            for Replaced { entity, old, .. } in earlier.chain(&mut oldest) {
                rename(entity);
                old.node.rename(rename);
            }
            game.saved.iter_mut().for_each(|saved| saved.news.rename(rename));
            game.unconfirmed.iter_mut().for_each(|(_, report)| report.news.rename(rename));
        }
        oldest.into_iter().for_each(|it| self.reinstate(world, it.entity, it.old));

        self.news = game.saved[index].news.clone();
        self.follow_gravity(world);
        self.follow_touched(world);
        self.journal = Some(Journal::default());
        Ok(())
    }

    fn reinstate(&mut self, world: &mut World, entity: Entity, record: Box<Record>) {
        let node = &record.node;
        let parent = node.parent.filter(|&parent| world.get_entity(parent).is_ok()).map(ChildOf);
        let Ok(mut found) = world.get_entity_mut(entity) else { return };
        let state = record.links.body.and_then(|id| self.timeline.body(id).ok());
        let transform = match (node.transform, found.get::<Transform>()) {
            // Its pose follows from the simulation, and in 2D its z is the game's.
            (Some(Transform { scale, .. }), Some(now))
                if state.is_some_and(|state| state.kind != BodyKind::Static) =>
            {
                Some(now.with_scale(scale))
            }
            (then, _) => then,
        };
        transform.iter().for_each(|transform| set(&mut found, Some(transform)));
        node.parts.write(&mut found);
        set(&mut found, parent.as_ref());
        match (node.has_disabled, found.contains::<Disabled>()) {
            (true, false) => _ = found.insert(Disabled),
            (false, true) => _ = found.remove::<Disabled>(),
            _ => {}
        }
        self.registry.insert(entity, record);
        self.mark_seen(&mut found);
    }
}

/// Leaves out the entities that did not exist at the frame, and despawns those that still do.
fn drop_latecomers(world: &mut World, records: &mut Vec<Replaced>, saved_at: Tick) {
    let now = world.change_tick();
    let mut late = Vec::new();
    records.retain(|Replaced { entity, old, is_first }| match world.get_entity(*entity) {
        Ok(found) => {
            let is_late = *is_first
                && !found.contains::<RollbackId>()
                && found.spawn_tick().is_newer_than(saved_at, now);
            late.extend(is_late.then_some(*entity));
            !is_late
        }
        Err(_) => !is_first && old.node.is_present,
    });
    late.into_iter().for_each(|entity| _ = world.try_despawn(entity));
}

/// Finds or spawns a successor for each of these entities that has been despawned.
fn bring_back(world: &mut World, records: &[Replaced]) -> EntityHashMap<Entity> {
    let gone: Vec<_> = records.iter().filter(|it| world.get_entity(it.entity).is_err()).collect();
    if gone.is_empty() {
        return default();
    }
    let mut all = world.query::<(&RollbackId, Entity)>();
    let by_id: HashMap<_, _> = all.iter(world).map(|(&id, entity)| (id, entity)).collect();
    let successor = |it: &Replaced| {
        let respawned = it.old.rollback_id.and_then(|id| by_id.get(&id).copied());
        (it.entity, respawned.unwrap_or_else(|| world.spawn_empty().id()))
    };
    gone.into_iter().map(successor).collect()
}
