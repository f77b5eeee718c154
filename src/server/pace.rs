//! How far ahead a client plays, so that its controls reach the server just before they are due.
//!
//! A client's only clock is the count of its advances. The server tells it at which tick each
//! report came in, and the difference between the two covers the delay and any drift alike.

use std::collections::VecDeque;

use super::wire::Echo;

/// The slowest of this many reports sets the pace.
const WINDOW: usize = 60;
/// A client that is up to this many ticks too early stays so, since holding it back is a stutter.
const SLACK: i128 = 2;

#[derive(Default)]
pub(super) struct Pace {
    pub(super) clock: u64,
    /// For the latest reports, the server's tick on arrival less the clock on leaving.
    offsets: VecDeque<i128>,
}

impl Pace {
    pub(super) fn hear(&mut self, Echo { clock, tick }: Echo) {
        if self.offsets.len() == WINDOW {
            self.offsets.pop_front();
        }
        self.offsets.push_back(i128::from(tick) - i128::from(clock));
    }

    pub(super) fn forget(&mut self) {
        self.offsets.clear();
    }

    /// The tick to play up to now, for a client that has given controls up to `reached`.
    pub(super) fn goal(&self, reached: u64, margin: u64) -> u64 {
        let Some(offset) = self.offsets.iter().max() else { return reached + 1 };
        let wanted = i128::from(self.clock) + offset + i128::from(margin) + 1;
        match i128::from(reached) + 1 - wanted {
            ..0 => wanted.try_into().unwrap_or(u64::MAX),
            0..=SLACK => reached + 1,
            _ => reached,
        }
    }
}
