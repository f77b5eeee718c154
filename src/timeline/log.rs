//! What was given at each tick, and the digest that each step came to.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Action, Game};
use crate::math::Dimension;
use crate::model::Digest;

/// One thing that the caller did between two steps.
pub(super) enum Entry<D: Dimension, G: Game<D>> {
    Act(Action<D, G::Input>),
    Schedule(u64, Arc<Action<D, G::Input>>),
    Unschedule(u64),
    /// A step did what was due, and was then refused.
    Prepare,
}

/// A moment of the log. Later moments compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub(super) started: bool,
    pub(super) tick: u64,
    /// How many entries came before it.
    pub(super) entry: u64,
}

/// The state at one tick.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) digest: Digest,
    /// The number of the first entry given at this tick.
    pub(super) entry: u64,
    /// How long the journal was.
    pub(super) offset: u64,
}

/// Entries are numbered from the timeline's creation. Those that no replay can need, the setup and
/// all of a timeline without history, are only counted.
pub(super) struct Log<D: Dimension, G: Game<D>> {
    window: u64,
    /// The oldest tick on offer. It never falls, so what was out of reach stays so after a rewind.
    first: u64,
    /// The tick of `frames[0]`: that of the oldest keyframe, at or before `first`.
    base: u64,
    /// Empty until the history starts.
    frames: VecDeque<Frame>,
    /// The number of `entries[0]`.
    dropped: u64,
    entries: VecDeque<Entry<D, G>>,
}

impl<D: Dimension, G: Game<D>> Log<D, G> {
    pub(super) fn new(window: u64) -> Self {
        let (frames, entries) = Default::default();
        Self { window, first: 0, base: 0, frames, dropped: 0, entries }
    }

    pub(super) fn is_on(&self) -> bool {
        self.window > 0
    }

    pub(super) fn started(&self) -> bool {
        !self.frames.is_empty()
    }

    /// The newest tick.
    pub(super) fn last(&self) -> u64 {
        self.base + (self.frames.len() as u64).saturating_sub(1)
    }

    /// The number that the next entry will have.
    pub(super) fn end(&self) -> u64 {
        self.dropped + self.entries.len() as u64
    }

    /// The ticks that can be returned to, once started.
    pub(super) fn reach(&self) -> RangeInclusive<u64> {
        let last = self.last();
        let spoilt = !self.is_on() && self.frame(last).entry < self.end();
        self.first + u64::from(spoilt)..=last
    }

    /// Whether a position that the log once passed through is still inside the window.
    pub(super) fn holds(&self, position: Position) -> bool {
        position.started
            && self.started()
            && (self.first..=self.last()).contains(&position.tick)
            && position.entry >= self.frame(position.tick).entry
    }

    pub(super) fn frame(&self, tick: u64) -> Frame {
        self.frames[(tick - self.base) as usize]
    }

    /// The entries given at a tick, from a number on.
    pub(super) fn entries(&self, tick: u64, from: u64) -> impl Iterator<Item = &Entry<D, G>> {
        let to = if tick < self.last() { self.frame(tick + 1).entry } else { self.end() };
        self.entries.range((from - self.dropped) as usize..(to - self.dropped) as usize)
    }

    pub(super) fn push(&mut self, entry: Entry<D, G>) {
        if self.is_on() && self.started() {
            self.entries.push_back(entry);
        } else {
            self.dropped += 1;
        }
    }

    pub(super) fn push_frame(&mut self, frame: Frame) {
        self.frames.push_back(frame);
        self.first = self.first.max(self.last().saturating_sub(self.window));
    }

    /// Sets how long the journal was at each of the newest ticks.
    pub(super) fn set_last_offsets(&mut self, offsets: Vec<u64>) {
        let pairs = self.frames.iter_mut().rev().zip(offsets.into_iter().rev());
        pairs.for_each(|(frame, offset)| frame.offset = offset);
    }

    /// Returns to before the start, with this many entries counted.
    pub(super) fn reset(&mut self, entries: u64) {
        self.frames.clear();
        self.entries.clear();
        (self.first, self.base, self.dropped) = (0, 0, entries);
    }

    pub(super) fn begin(&mut self, tick: u64, frame: Frame) {
        self.reset(frame.entry);
        (self.first, self.base) = (tick, tick);
        self.frames.push_back(frame);
    }

    pub(super) fn truncate(&mut self, position: Position) {
        self.frames.truncate((position.tick - self.base) as usize + 1);
        self.dropped = self.dropped.min(position.entry);
        self.entries.truncate((position.entry - self.dropped) as usize);
    }

    pub(super) fn forget_before(&mut self, tick: u64) {
        let kept = self.frame(tick).entry;
        self.entries.drain(..kept.saturating_sub(self.dropped) as usize);
        self.frames.drain(..(tick - self.base) as usize);
        (self.base, self.dropped) = (tick, self.dropped.max(kept));
    }

    pub(super) fn bytes(&self) -> usize {
        self.frames.len() * size_of::<Frame>() + self.entries.len() * size_of::<Entry<D, G>>()
    }
}
