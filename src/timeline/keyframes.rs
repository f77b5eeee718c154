//! Which ticks have a saved image, within a budget of bytes.
//!
//! A *spine* of keyframes spans the window and bounds the cost of any seek. *Near* keyframes
//! crowd around the playhead, but only while the caller has the habit of going back. One of them,
//! the *anchor*, stays as far behind as the caller goes, however small the budget.

use std::collections::VecDeque;

use super::Game;
use super::stage::{SavedStage, Stage};
use crate::math::Dimension;
use crate::session::Ledger;

const DEFAULT_BUDGET: usize = 256_000_000;
/// Ticks between spine keyframes, while the budget allows.
pub(super) const SPACING: u64 = 120;
/// Within each distance of the playhead, the multiples of its stride are kept.
const NEAR: [(u64, u64); 3] = [(16, 1), (48, 4), (SPACING, 12)];
/// How many steps near keyframes are taken for, after a move that wanted one.
const DENSE_STEPS: u32 = 600;
/// How far back the next move is expected to go, at least.
const LEAST_DEPTH: u64 = 8;
/// Near keyframes that outrank the spine: without them every rollback would be a long seek.
const NEAR_FLOOR: usize = 3;
/// The oldest keyframe, and the one that will take its place as the window slides.
const SPINE_FLOOR: usize = 2;

pub(super) struct Keyframes<D: Dimension, G: Game<D>> {
    /// Sorted by tick, as is `near`.
    spine: VecDeque<SavedStage<D, G>>,
    near: Vec<SavedStage<D, G>>,
    /// Dropped images, whose memory the next saves reuse.
    spare: Vec<SavedStage<D, G>>,
    /// The snapshots of all three, and the bytes of what those images have beside them.
    ledger: Ledger,
    carried_bytes: usize,
    pub(super) budget: usize,
    /// What the last image saved shares with no other, as a guess at the next.
    typical: usize,
    dense_steps: u32,
    /// The tick from which moves go back, and the deepest of the recent ones.
    front: u64,
    depth: u64,
    /// Steps until that move no longer counts as recent.
    depth_steps: u32,
    pub(super) always_dense: bool,
    pub(super) saves: u64,
}

fn is_near(tick: u64, playhead: u64) -> bool {
    let distance = tick.abs_diff(playhead);
    NEAR.iter().any(|&(reach, stride)| distance <= reach && tick.is_multiple_of(stride))
}

impl<D: Dimension, G: Game<D>> Keyframes<D, G> {
    pub(super) fn new() -> Self {
        Self {
            spine: VecDeque::new(),
            near: Vec::new(),
            spare: Vec::new(),
            ledger: Ledger::default(),
            carried_bytes: 0,
            budget: DEFAULT_BUDGET,
            typical: 1,
            dense_steps: 0,
            front: 0,
            depth: LEAST_DEPTH,
            depth_steps: 0,
            always_dense: false,
            saves: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.spine.len() + self.near.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.ledger.bytes() + self.carried_bytes
    }

    pub(super) fn set_budget(&mut self, bytes: usize, playhead: u64) {
        self.budget = bytes;
        self.fit(playhead);
    }

    /// Notes a short move into the past, which is seldom the last.
    pub(super) fn expect_more(&mut self, from: u64, depth: u64) {
        (self.dense_steps, self.front) = (DENSE_STEPS, from);
        if depth >= self.depth || self.depth_steps == 0 {
            (self.depth, self.depth_steps) = (depth.max(LEAST_DEPTH), DENSE_STEPS);
        }
    }

    /// The newest keyframe at or before a tick of the window.
    pub(super) fn before(&self, tick: u64) -> &SavedStage<D, G> {
        let spine = &self.spine[self.spine.partition_point(|saved| saved.tick() <= tick) - 1];
        let near = self.near.iter().rev().find(|saved| saved.tick() <= tick);
        near.filter(|near| near.tick() > spine.tick()).unwrap_or(spine)
    }

    pub(super) fn forget_from(&mut self, tick: u64) {
        self.spare.extend(self.near.extract_if(.., |saved| saved.tick() >= tick));
        let kept = self.spine.partition_point(|saved| saved.tick() < tick);
        self.spare.extend(self.spine.drain(kept..));
    }

    /// Looks after the keyframes when a step has brought the playhead to the stage's tick, in a
    /// window that begins at `first`. Gives the tick of the oldest keyframe.
    pub(super) fn visit(&mut self, stage: &Stage<D, G>, first: u64) -> u64 {
        let tick = stage.session.tick();
        while self.spine.get(1).is_some_and(|second| second.tick() <= first) {
            self.spare.extend(self.spine.pop_front());
        }
        // A world too large for a full spine is saved less often, not saved and thrown away.
        let room = self.budget.saturating_sub(self.ledger.shared_bytes());
        let gaps = (room / self.typical).saturating_sub(1).max(1) as u64;
        let spacing = SPACING.max((tick - first).div_ceil(gaps));
        if self.spine.back().is_none_or(|newest| tick >= newest.tick() + spacing) {
            let old = self.vacancy(tick);
            let saved = self.save(stage, old);
            self.spine.push_back(saved);
            self.fit(tick);
        }
        let oldest = self.spine[0].tick();
        self.dense_steps = self.dense_steps.saturating_sub(1);
        self.depth_steps = self.depth_steps.saturating_sub(1);
        // While a game catches up, its next move is still from where it was.
        self.front = self.front.clamp(tick, tick + SPACING);
        if self.always_dense || self.dense_steps > 0 {
            self.spare.extend(self.near.extract_if(.., |saved| saved.tick() < oldest));
            self.pass(stage, tick);
        } else {
            // One spare is enough for the spine, which drops a keyframe for each that it takes.
            self.spare.append(&mut self.near);
            for saved in self.spare.split_off(self.spare.len().min(1)) {
                self.count_out(&saved);
            }
        }
        oldest
    }

    /// Saves the stage, which is on its way to the playhead or there, if it is near enough.
    pub(super) fn pass(&mut self, stage: &Stage<D, G>, playhead: u64) {
        let tick = stage.session.tick();
        let (horizon, anchor) =
            (self.horizon(), self.near.get(self.anchor()).map(SavedStage::tick));
        let anchor = anchor.filter(|anchor| anchor.abs_diff(horizon) <= SPACING);
        let is_kept = |tick| is_near(tick, playhead) || Some(tick) == anchor;
        self.spare.extend(self.near.extract_if(.., |saved| !is_kept(saved.tick())));
        // With no room for a second, the anchor moves up when a replay passes a better place.
        let is_better_anchor =
            anchor.is_none_or(|anchor| anchor < tick && tick == horizon.min(playhead));
        if !is_near(tick, playhead) && (anchor.is_none() || !is_better_anchor)
            || self.before(tick).tick() == tick
        {
            return;
        }
        let old = self.vacancy(playhead);
        if old.is_some() || !self.is_full() || is_better_anchor {
            let saved = self.save(stage, old);
            self.near.insert(self.near.partition_point(|near| near.tick() < tick), saved);
            self.fit(playhead);
        }
    }

    /// Saves the stage into an image that is the caller's until it is [returned](Self::take_back).
    pub(super) fn lend(&mut self, stage: &Stage<D, G>) -> SavedStage<D, G> {
        let old = self.spare.pop();
        let saved = self.save(stage, old);
        self.count_out(&saved);
        saved
    }

    pub(super) fn take_back(&mut self, saved: SavedStage<D, G>, playhead: u64) {
        self.count_in(&saved);
        self.spare.push(saved);
        self.fit(playhead);
    }

    fn save(&mut self, stage: &Stage<D, G>, old: Option<SavedStage<D, G>>) -> SavedStage<D, G> {
        let saved = match old {
            Some(mut saved) => {
                self.count_out(&saved);
                stage.save_into(&mut saved);
                saved
            }
            None => stage.save(),
        };
        self.saves += 1;
        self.typical = saved.size() + saved.snapshot.own_size();
        self.count_in(&saved);
        saved
    }

    fn count_in(&mut self, saved: &SavedStage<D, G>) {
        self.ledger.add(&saved.snapshot);
        self.carried_bytes += saved.size();
    }

    fn count_out(&mut self, saved: &SavedStage<D, G>) {
        self.ledger.remove(&saved.snapshot);
        self.carried_bytes -= saved.size();
    }

    fn is_full(&self) -> bool {
        self.bytes() + self.typical > self.budget
    }

    /// The oldest tick that the next move is expected to reach.
    fn horizon(&self) -> u64 {
        self.front.saturating_sub(self.depth)
    }

    /// The newest near keyframe that is at or behind the horizon, or else the one that first will be.
    fn anchor(&self) -> usize {
        self.near.partition_point(|saved| saved.tick() <= self.horizon()).saturating_sub(1)
    }

    /// An image to save over: a spare one, or the least useful if a new one would not fit.
    fn vacancy(&mut self, playhead: u64) -> Option<SavedStage<D, G>> {
        if self.is_full() { self.evict(playhead) } else { self.spare.pop() }
    }

    fn fit(&mut self, playhead: u64) {
        while self.bytes() > self.budget
            && let Some(saved) = self.evict(playhead)
        {
            self.count_out(&saved);
        }
    }

    fn evict(&mut self, playhead: u64) -> Option<SavedStage<D, G>> {
        if !self.spare.is_empty() {
            self.spare.pop()
        } else if self.near.len() <= NEAR_FLOOR && self.spine.len() > SPINE_FLOOR {
            // The one that leaves the smallest gap, which keeps the spine even.
            let gap = |&i: &usize| self.spine[i + 1].tick() - self.spine[i - 1].tick();
            (1..self.spine.len() - 1).min_by_key(gap).and_then(|i| self.spine.remove(i))
        } else {
            let worth = |i: usize| self.worth(i, playhead);
            let others = (0..self.near.len()).filter(|&i| i != self.anchor());
            let least = others.min_by(|&a, &b| worth(a).total_cmp(&worth(b)));
            least.map(|i| self.near.remove(i))
        }
    }

    /// The steps that a near keyframe saves, times the chance that a move lands where it serves.
    /// That chance is taken to fall with the square of the distance from the playhead.
    fn worth(&self, index: usize, playhead: u64) -> f64 {
        let tick = self.near[index].tick();
        if tick > playhead {
            return -((tick - playhead) as f64);
        }
        let next = self.near.get(index + 1).map_or(playhead, |next| next.tick().min(playhead));
        let beyond = |tick: u64| 1.0 / (playhead - tick + 8) as f64;
        let previous = self.before(tick.saturating_sub(1).max(self.spine[0].tick())).tick();
        tick.saturating_sub(previous) as f64 * (beyond(next) - beyond(tick))
    }
}
