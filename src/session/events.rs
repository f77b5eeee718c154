//! Turns what the engine reports into sorted events.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use super::Session;
use super::overlaps::Overlaps;
use super::snapshot::refill;
use crate::engine::Report;
use crate::math::Dimension;
use crate::model::{Event, EventKind, Pair, ShapeRef};

/// The events of one step, in order. It derefs to a slice.
///
/// It does not borrow the session, so commands can be given while going through it. Taking one
/// allocates nothing, and neither does the next step once it has been dropped.
#[derive(Clone, Default, PartialEq)]
pub struct Events<D: Dimension>(Arc<Vec<Event<D>>>);

impl<D: Dimension> Events<D> {
    /// The buffer, emptied. If a caller still holds the old events, they keep them.
    fn reuse(&mut self) -> &mut Vec<Event<D>> {
        if Arc::get_mut(&mut self.0).is_none() {
            self.0 = Arc::default();
        }
        let events = Arc::make_mut(&mut self.0);
        events.clear();
        events
    }
}

impl<D: Dimension> Deref for Events<D> {
    type Target = [Event<D>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<D: Dimension> fmt::Debug for Events<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<D: Dimension> IntoIterator for Events<D> {
    type Item = Event<D>;
    type IntoIter = EventsIter<D>;

    fn into_iter(self) -> EventsIter<D> {
        EventsIter { places: 0..self.len(), events: self }
    }
}

impl<'a, D: Dimension> IntoIterator for &'a Events<D> {
    type Item = &'a Event<D>;
    type IntoIter = std::slice::Iter<'a, Event<D>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Goes through [`Events`] by value.
#[derive(Clone, Debug)]
pub struct EventsIter<D: Dimension> {
    events: Events<D>,
    places: Range<usize>,
}

impl<D: Dimension> Iterator for EventsIter<D> {
    type Item = Event<D>;

    fn next(&mut self) -> Option<Event<D>> {
        self.places.next().map(|place| self.events[place])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl<D: Dimension> ExactSizeIterator for EventsIter<D> {}

#[derive(Default)]
pub(super) struct EventLog<D: Dimension> {
    /// Those of the last step.
    pub(super) published: Events<D>,
    /// Those of the next: so far, the ends that commands have caused.
    pub(super) pending: Vec<Event<D>>,
    pub(super) sensors: Overlaps,
}

impl<D: Dimension> EventLog<D> {
    pub(super) fn copy_from(&mut self, other: &Self, moving: usize) {
        refill(self.published.reuse(), &other.published, moving);
        refill(&mut self.pending, &other.pending, moving);
        self.sensors.copy_from(&other.sensors);
    }

    pub(super) fn size(&self) -> usize {
        (self.published.0.capacity() + self.pending.capacity()) * size_of::<Event<D>>()
            + self.sensors.size()
    }

    /// Makes the pending events those of the step just completed.
    pub(super) fn publish(&mut self) {
        self.pending.sort_unstable_by_key(Event::order);
        self.published.reuse().append(&mut self.pending);
    }

    /// `open`, and the pairs whose `end` has not been published yet.
    fn unended(&self, mut open: Vec<Pair>, end: EventKind<D>) -> Vec<Pair> {
        let ending = self.pending.iter().filter(|event| event.kind == end);
        open.extend(ending.map(|event| Pair { a: event.a, b: event.b }));
        open.sort_unstable();
        open
    }
}

impl<D: Dimension> Session<D> {
    /// The events of the last step.
    pub fn events(&self) -> Events<D> {
        self.state.events.published.clone()
    }

    /// The contacts that have had their begin event and not yet their end, sorted.
    pub fn contacts(&self) -> Vec<Pair> {
        self.state.events.unended(self.world.pairs(), EventKind::End)
    }

    /// The sensor overlaps that have had their begin event and not yet their end, sorted.
    pub fn sensor_overlaps(&self) -> Vec<Pair> {
        let log = &self.state.events;
        log.unended(log.sensors.iter().map(|(_, pair)| *pair).collect(), EventKind::SensorEnd)
    }

    /// Takes what the engine has to report into the pending events: that of the step being made
    /// if `stepped`, or else the ends that an edit has just caused.
    pub(super) fn collect_events(&mut self, stepped: bool) {
        let (log, joints) = (&mut self.state.events, &self.state.joints);
        let tick = self.state.tick + 1;
        let events = self.world.reports(stepped, &mut self.reports).filter_map(|report| {
            let (Pair { a, b }, kind) = match report {
                Report::Contact(pair, kind) => (pair, kind),
                Report::SensorBegin(key, pair) => {
                    log.sensors.insert(key, pair);
                    (pair, EventKind::SensorBegin)
                }
                Report::SensorEnd(key) => (log.sensors.remove(key)?, EventKind::SensorEnd),
                Report::JointThreshold(key) => {
                    let id = joints.id_of(key)?;
                    let (_, joint) = joints.get(id).ok()?;
                    let [a, b] = [joint.entity_a, joint.entity_b].map(|e| ShapeRef::new(e, 0));
                    (Pair { a: a.min(b), b: a.max(b) }, EventKind::JointThreshold { joint: id })
                }
            };
            Some(Event { tick, kind, a, b })
        });
        log.pending.extend(events);
    }
}
