//! A game that does all that the plugin must undo, at random, and depends on its inputs.

use std::collections::HashMap;

use bevy_ggrs::RollbackDespawnCommandExtension;

use super::*;

/// The same for an entity in every app, and across a despawn and a rollback.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Tag(u32);

/// The tag of every entity that has ever had one.
#[derive(Resource, Default)]
struct Tags(HashMap<Entity, Tag>);

/// The components as the game last saw them in each tick.
#[derive(Resource, Default)]
struct Views(HashMap<u64, Vec<String>>);

#[derive(Resource, Clone)]
struct Dice {
    state: u64,
    tags: u32,
}

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.state >> 33) as usize % bound
    }

    fn within(&mut self, reach: f32) -> f32 {
        reach * (self.below(201) as f32 / 100.0 - 1.0)
    }

    fn tag(&mut self) -> impl Bundle {
        self.tags += 1;
        (Tag(self.tags), Rollback)
    }

    fn pick(&mut self, among: &[Entity]) -> Option<Entity> {
        among.get(self.below(among.len().max(1))).copied()
    }
}

/// Spawns the level. `shuffle` changes Bevy's entity numbers and archetypes, and nothing else.
pub(super) fn add(app: &mut App, seed: u64, shuffle: bool) {
    let remember = |added: On<Insert, Tag>, all: Query<&Tag>, mut tags: ResMut<Tags>| {
        tags.0.insert(added.entity, *all.get(added.entity).unwrap());
    };
    app.init_resource::<Tags>()
        .init_resource::<Views>()
        .insert_resource(Dice { state: seed, tags: 100 })
        .rollback_resource_with_clone::<Dice>()
        .rollback_component_with_copy::<Tag>()
        .add_observer(remember)
        .add_systems(GgrsSchedule, (look, play).chain());

    let mut pieces: Vec<u32> = (0..12).collect();
    if shuffle {
        pieces.reverse();
    }
    for piece in pieces {
        let x = piece as f32 * 0.7 - 4.0;
        let entity = match piece {
            0 => app.spawn(floor()),
            1 => app.spawn((block(3.0, 2.0), Sensor, at(0.0, 1.0))),
            2 => {
                let walk = Character::default().with_velocity(v(1.0, -1.0)).with_mass(5.0);
                app.spawn((walk, Collider::capsule(0.3, 1.0), at(-5.0, 0.8)))
            }
            _ => app.spawn((dynamic(block(0.8, 0.8), x, 0.5 + (piece % 2) as f32), Rollback)),
        };
        app.entity(entity).insert(Tag(piece));
        if shuffle && piece % 3 == 0 {
            app.entity(entity).insert(Decoration);
            app.spawn(());
        }
    }
}

#[derive(Component)]
struct Decoration;

fn look(world: &mut World) {
    let mut all = world.query::<(&Tag, EntityRef)>();
    let describe = |(tag, it): (&Tag, EntityRef)| {
        let motion =
            (it.get::<Transform>(), it.get::<LinearVelocity>(), it.get::<AngularVelocity>());
        let settings =
            (it.get::<RigidBody>(), it.get::<Mass>(), it.contains::<RigidBodyDisabled>());
        let parent = it.get::<ChildOf>().map(|parent| world.get::<Tag>(parent.0));
        let ends = it
            .get::<Joint>()
            .map(|it| [it.body1, it.body2].map(|end| world.resource::<Tags>().0[&end]));
        format!("{tag:?} {motion:?} {settings:?} {parent:?} {ends:?}")
    };
    let view: Vec<_> = all.iter(world).sort::<&Tag>().map(describe).collect();
    let tick = world.resource::<Physics>().tick();
    let earlier = world.resource_mut::<Views>().0.insert(tick, view.clone());
    if let (Some(earlier), Session::SyncTest(_)) = (earlier, world.resource::<Session<Ggrs>>()) {
        view.iter().zip(&earlier).for_each(|(now, then)| assert_eq!(now, then, "tick {tick}"));
    }
}

fn tagged<F: bevy::ecs::query::QueryFilter>(world: &mut World) -> Vec<Entity> {
    let mut query = world.query_filtered::<(&Tag, Entity), (With<Rollback>, F)>();
    query.iter(world).sort::<&Tag>().map(|(_, entity)| entity).collect()
}

fn play(world: &mut World) {
    let mut dice = world.resource::<Dice>().clone();
    let inputs = world.resource::<PlayerInputs<Ggrs>>().iter().map(|(input, _)| u64::from(*input));
    let events = world.resource::<Physics>().events().len() as u64;
    dice.state = inputs.fold(dice.state ^ events, |state, input| state.wrapping_mul(31) ^ input);
    for _ in 0..dice.below(4) {
        act(world, &mut dice);
        world.flush();
    }
    world.insert_resource(dice);
}

fn act(world: &mut World, dice: &mut Dice) -> Option<()> {
    let bodies = tagged::<With<RigidBody>>(world);
    let place = at(dice.within(4.0), 1.5 + dice.within(1.0));
    let choice = dice.below(19);
    if choice < 3 {
        let body = world.spawn((dice.tag(), RigidBody::Dynamic, ball(0.3), place)).id();
        if choice == 0 {
            world.spawn((dice.tag(), block(0.4, 0.4), at(0.5, 0.0), ChildOf(body)));
        }
        return None;
    }
    let (body, other) = (dice.pick(&bodies)?, dice.pick(&bodies)?);
    let child = dice.pick(&tagged::<With<ChildOf>>(world));
    let joint = dice.pick(&tagged::<With<Joint>>(world));
    let push = v(dice.within(3.0), dice.within(3.0));
    match choice {
        3 => world.entity_mut(body).despawn(),
        4 => world.commands().entity(body).despawn_rollback(),
        5 | 6 => _ = world.spawn((dice.tag(), Joint::distance(body, other, 1.5))),
        7 => world.entity_mut(joint?).despawn(),
        8 => world.get_mut::<Joint>(joint?)?.collide_connected ^= true,
        9 => world.get_mut::<Transform>(body)?.translation = place.translation,
        10 => world.get_mut::<LinearVelocity>(body)?.0 += push,
        11 => {
            let strike = move |forces: Forces| forces.apply_linear_impulse(body, 0.1 * push);
            world.run_system_once(strike).unwrap();
        }
        12 => {
            let kinds = [RigidBody::Dynamic, RigidBody::Dynamic, RigidBody::Static];
            world.entity_mut(body).insert(kinds[dice.below(3)]);
        }
        13 => _ = world.entity_mut(body).insert((Friction(push.x.abs()), Mass(1.0 + push.y.abs()))),
        14 => _ = world.entity_mut(child?).insert(ChildOf(body)),
        15 => world.get_mut::<Transform>(child?)?.translation.y += 0.1,
        16 => {
            let mut body = world.entity_mut(body);
            body.take::<RigidBodyDisabled>().is_none().then(|| body.insert(RigidBodyDisabled));
        }
        17 => world.resource_mut::<Gravity>().x = push.x / 3.0,
        _ => _ = world.entity_mut(body).insert(block(0.5, 0.3)).remove::<Mass>(),
    }
    None
}

/// The confirmed digests, events and components of the first ticks, with tags for entities.
pub(super) fn story(app: &mut App, ticks: u64) -> Vec<String> {
    let (digests, events) = (app.take::<TickConfirmed>(), app.take::<PhysicsEvent>());
    assert!(digests.iter().map(|it| it.tick).take(ticks as usize).eq(1..=ticks));
    let tags = &app.world().resource::<Tags>().0;
    let line = |confirmed: &TickConfirmed| {
        let events = events.iter().filter(|event| event.tick == confirmed.tick).map(|event| {
            let sides = [event.collider1, event.collider2, event.body1, event.body2];
            (event.kind, sides.map(|entity| tags[&entity]))
        });
        let view = &app.world().resource::<Views>().0[&(confirmed.tick - 1)];
        format!("{confirmed:?} {:?} {view:?}", events.collect::<Vec<_>>())
    };
    digests[..ticks as usize].iter().map(line).collect()
}
