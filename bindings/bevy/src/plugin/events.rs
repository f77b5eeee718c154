//! What a step reports, under Bevy's entities.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use boxlock::{EventKind, ShapeRef};

use super::registry::Registry;
use super::*;

/// Something that happened between two colliders in a step.
///
/// As a message, each comes once, when its tick is final, which suits sound and effects. Game logic
/// that rolls back reads [`Physics::events`] instead. Every start gets exactly one end, which names
/// its entities even if they have been despawned.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsEvent {
    /// The step that reported it. The first is 1.
    pub tick: u64,
    /// What happened.
    pub kind: PhysicsEventKind,
    /// One collider. In a sensor's event, it is the sensor.
    pub collider1: Entity,
    /// The other collider.
    pub collider2: Entity,
    /// The body of the first collider, which may be the same entity.
    pub body1: Entity,
    /// The body of the second.
    pub body2: Entity,
}

impl PhysicsEvent {
    /// The body that this body or collider met, if it is one of the two sides.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        let is = |side: [Entity; 2]| side.contains(&entity);
        match (is([self.collider1, self.body1]), is([self.collider2, self.body2])) {
            (true, _) => Some(self.body2),
            (_, true) => Some(self.body1),
            _ => None,
        }
    }

    #[cfg(feature = "ggrs")]
    fn rename(&mut self, rename: impl Fn(&mut Entity)) {
        let Self { kind, collider1, collider2, body1, body2, .. } = self;
        [collider1, collider2, body1, body2].into_iter().for_each(&rename);
        if let PhysicsEventKind::JointThreshold { joint } = kind {
            rename(joint);
        }
    }
}

/// What happened between the two sides of a [`PhysicsEvent`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PhysicsEventKind {
    /// Two solid colliders began to touch.
    #[non_exhaustive]
    CollisionStart {
        /// Their deepest point, in the world.
        point: Vector,
        /// From the first toward the second.
        normal: Vector,
        /// How fast they were closing, in m/s.
        speed: f32,
    },
    /// They struck each other faster than the configured hit speed.
    #[non_exhaustive]
    Hit {
        /// Where, in the world.
        point: Vector,
        /// From the first toward the second.
        normal: Vector,
        /// How fast they were closing, in m/s.
        speed: f32,
    },
    /// They no longer touch.
    CollisionEnd,
    /// A collider entered a sensor.
    SensorStart,
    /// A collider left a sensor.
    SensorEnd,
    /// A joint bore its threshold force or torque. Each side's collider is its body.
    #[non_exhaustive]
    JointThreshold {
        /// The entity that has the [`Joint`].
        joint: Entity,
    },
}

/// What there is to tell, which goes back with a rollback.
#[derive(Clone, Default)]
pub(super) struct News {
    /// Those of the last step.
    pub(super) events: Vec<PhysicsEvent>,
    /// Those since the last step.
    pub(super) refusals: Vec<Refused>,
    /// The characters whose last move was refused, sorted. It is said once, not in every tick.
    pub(super) stalled: Vec<u64>,
    /// The collider and the body of each shape that has gone since the last step. The next step
    /// ends its contacts, when another shape may have its id.
    departed: HashMap<(u64, u32), (Entity, Entity)>,
}

impl News {
    pub(super) fn refuse(&mut self, entity: impl Into<Option<Entity>>, error: boxlock::Error) {
        self.refusals.push(Refused { entity: entity.into(), error });
    }

    pub(super) fn depart(&mut self, shape: (u64, u32), collider: Entity, body: Entity) {
        self.departed.entry(shape).or_insert((collider, body));
    }

    /// Replaces the events with those of a step.
    pub(super) fn hear(&mut self, events: boxlock::Events<D>, registry: &Registry) {
        let named = events.into_iter().filter_map(|event| self.name(&event, registry));
        self.events = named.collect();
        self.departed.clear();
    }

    fn name(&self, event: &boxlock::Event<D>, registry: &Registry) -> Option<PhysicsEvent> {
        use PhysicsEventKind::*;

        let kind = match event.kind {
            EventKind::Begin { point, normal, speed, .. } => {
                CollisionStart { point: bevy_vector(point), normal: bevy_vector(normal), speed }
            }
            EventKind::Hit { point, normal, speed, .. } => {
                Hit { point: bevy_vector(point), normal: bevy_vector(normal), speed }
            }
            EventKind::End => CollisionEnd,
            EventKind::SensorBegin => SensorStart,
            EventKind::SensorEnd => SensorEnd,
            EventKind::JointThreshold { joint, .. } => {
                JointThreshold { joint: registry.joint(joint)? }
            }
            _ => return None,
        };
        let side = |ShapeRef { entity: id, shape_index, .. }| match kind {
            JointThreshold { .. } => registry.body(id).map(|body| (body, body)),
            CollisionEnd | SensorEnd => {
                let departed = self.departed.get(&(id, shape_index)).copied();
                departed.or_else(|| registry.owners(id, shape_index))
            }
            _ => registry.owners(id, shape_index),
        };
        let ((collider1, body1), (collider2, body2)) = (side(event.a)?, side(event.b)?);
        Some(PhysicsEvent { tick: event.tick, kind, collider1, collider2, body1, body2 })
    }

    #[cfg(feature = "ggrs")]
    pub(super) fn rename(&mut self, rename: impl Fn(&mut Entity)) {
        self.events.iter_mut().for_each(|event| event.rename(&rename));
        self.refusals.iter_mut().flat_map(|it| &mut it.entity).for_each(&rename);
        self.departed.values_mut().flat_map(|(collider, body)| [collider, body]).for_each(&rename);
    }
}

/// The messages of one tick.
pub(super) struct Report {
    /// `None` if the step was refused.
    pub(super) tick: Option<TickConfirmed>,
    pub(super) news: News,
}

impl Report {
    pub(super) fn new(tick: Option<TickConfirmed>, news: &mut News) -> Self {
        let (events, refusals) = (news.events.clone(), std::mem::take(&mut news.refusals));
        Self { tick, news: News { events, refusals, ..default() } }
    }

    pub(super) fn send(self, world: &mut World) {
        self.news.refusals.into_iter().for_each(|refused| send_refusal(world, refused));
        world.write_message_batch(self.news.events);
        world.write_message_batch(self.tick);
    }
}

pub(super) fn send_refusal(world: &mut World, refused: Refused) {
    match refused.entity {
        Some(entity) => warn!("physics refused a change to {entity}: {}", refused.error),
        None => warn!("physics refused a change: {}", refused.error),
    }
    world.write_message(refused);
}
