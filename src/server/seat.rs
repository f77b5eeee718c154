//! What a server keeps for one player.

use std::collections::BTreeMap;

use super::wire::{Echo, MAX_LEAD};
use crate::Result;

/// A client that is lost gets the world no more often than once in this many ticks, since a short
/// request must not buy much work.
const RESEND_TICKS: u64 = 60;

/// Controls, and the tick that their player saw.
#[derive(Clone)]
pub(super) struct Choice<C> {
    pub(super) controls: C,
    pub(super) seen: u64,
}

pub(super) struct Seat<C> {
    /// The tick of the last world that it was sent.
    pub(super) joined_at: u64,
    pub(super) lost: bool,
    pub(super) echo: Option<Echo>,
    pub(super) outbox: Vec<Vec<u8>>,
    resend_at: u64,
    /// The newest that it has reported.
    clock: u64,
    /// By the tick that they are for. At most one is overdue.
    waiting: BTreeMap<u64, Choice<C>>,
    /// Choices for earlier ticks than this have been played or passed over.
    next: u64,
    /// What the last turn had.
    last: Option<Choice<C>>,
}

impl<C: Clone> Seat<C> {
    pub(super) fn new(tick: u64, world: Vec<u8>) -> Self {
        Self {
            joined_at: tick,
            lost: false,
            echo: None,
            outbox: vec![world],
            resend_at: tick + RESEND_TICKS,
            clock: 0,
            waiting: BTreeMap::new(),
            next: tick,
            last: None,
        }
    }

    /// Starts the client again from a world, if one could be written. Its player stays in the game.
    pub(super) fn rejoin(&mut self, now: u64, world: Result<Vec<u8>>) -> Result<()> {
        self.resend_at = now + RESEND_TICKS;
        let seat = Self::new(now, world?);
        *self = Self { last: self.last.take(), ..seat };
        Ok(())
    }

    pub(super) fn is_owed_world(&self, now: u64) -> bool {
        self.lost && now >= self.resend_at
    }

    pub(super) fn hear(&mut self, clock: u64, now: u64) {
        if clock > self.clock {
            (self.clock, self.echo) = (clock, Some(Echo { clock, tick: now }));
        }
    }

    /// A choice that comes late is played in the coming turn, unless a newer one is there by then.
    pub(super) fn offer(&mut self, tick: u64, choice: Choice<C>, now: u64) {
        if (self.next..=now + MAX_LEAD).contains(&tick) {
            self.waiting.entry(tick).or_insert(choice);
            while self.waiting.range(..=now).nth(1).is_some() {
                self.waiting.pop_first();
            }
        }
    }

    /// What the turn of `now` will have, or `None` if the player has yet to send anything.
    pub(super) fn choice(&self, now: u64, guess: fn(&C) -> C) -> Option<Choice<C>> {
        let due = self.waiting.range(..=now).next_back().map(|(_, choice)| choice.clone());
        due.or_else(|| {
            let last = self.last.as_ref()?;
            Some(Choice { controls: guess(&last.controls), seen: last.seen.saturating_add(1) })
        })
    }

    /// Notes that the turn of `now` has been played.
    pub(super) fn pass(&mut self, now: u64, guess: fn(&C) -> C) {
        self.last = self.choice(now, guess);
        while let Some(due) = self.waiting.first_entry().filter(|first| *first.key() <= now) {
            self.next = due.remove_entry().0 + 1;
        }
    }
}
