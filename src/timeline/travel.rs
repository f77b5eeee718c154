//! Reaching a tick of the history: one restore, then steps from the log.

use super::keyframes::SPACING;
use super::stage::Stage;
use super::{Game, Timeline};
use crate::math::Dimension;
use crate::model::{Error, Result};
use crate::session::Session;

/// A second stage, on which the past is played while the present stays as it is.
pub(super) struct Past<D: Dimension, G: Game<D>> {
    stage: Stage<D, G>,
    /// The tick of the log whose state it holds, if any.
    holds: Option<u64>,
}

impl<D: Dimension, G: Game<D>> Past<D, G> {
    pub(super) fn forget_from(&mut self, tick: u64) {
        self.holds.take_if(|held| *held >= tick);
    }
}

impl<D: Dimension, G: Game<D>> Timeline<D, G> {
    /// Returns to the state at a tick and forgets all that came later, the commands given at that
    /// tick included. After an error nothing has changed.
    pub fn rewind(&mut self, tick: u64) -> Result<()> {
        self.seek(tick)?;
        self.cut();
        Ok(())
    }

    /// Moves back or forward to the state at a tick, and keeps the recorded future for
    /// [`step`](Self::step) to replay. After an error nothing has changed.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        let short = self.aim(tick)?;
        if self.is_at(tick) {
            return Ok(());
        }
        let (origin, cursor) = (self.tick(), self.cursor);
        if self.keyframes.before(tick).tick() == tick {
            return self.load_keyframe(tick);
        }
        // Replaying fails only for a game that is not deterministic, which must lose nothing.
        let backup = self.keyframes.lend(&self.stage);
        let outcome = self.replay_to(tick, short).or_else(|error| {
            self.cursor = cursor;
            self.stage.load(&backup).and(Err(error))
        });
        self.keyframes.take_back(backup, if outcome.is_ok() { tick } else { origin });
        outcome
    }

    /// The session as it was at a tick, for queries such as those of lag compensation. The present
    /// is not disturbed.
    ///
    /// The past is played in a second world, which is kept for the next call.
    pub fn at(&mut self, tick: u64) -> Result<&Session<D>> {
        Ok(&self.stage_at(tick)?.session)
    }

    /// The game as it was at a tick. After [`at`](Self::at) for the same tick it costs nothing.
    pub fn game_at(&mut self, tick: u64) -> Result<&G> {
        Ok(&self.stage_at(tick)?.extras.game)
    }

    fn stage_at(&mut self, tick: u64) -> Result<&Stage<D, G>> {
        let short = self.aim(tick)?;
        if self.is_at(tick) {
            return Ok(&self.stage);
        }
        let playhead = self.tick();
        let past = match &mut self.past {
            Some(past) => past,
            vacant => {
                let game = self.stage.extras.game.clone();
                let stage = Stage::new(self.stage.session.scratch()?, game);
                vacant.insert(Past { stage, holds: None })
            }
        };
        let Past { stage, holds } = past;
        let keyframe = self.keyframes.before(tick);
        if !holds.take().is_some_and(|held| (keyframe.tick()..=tick).contains(&held)) {
            stage.load(keyframe)?;
            self.loads += 1;
        }
        let mut cursor = self.log.frame(stage.session.tick()).entry;
        while stage.session.tick() < tick {
            self.replayed_steps += 1;
            stage.replay(&self.log, &mut cursor)?;
            if short {
                self.keyframes.pass(stage, playhead);
            }
        }
        *holds = Some(tick);
        Ok(stage)
    }

    pub(super) fn check_reach(&self, tick: u64) -> Result<()> {
        let (first, last) = self.history().into_inner();
        if (first..=last).contains(&tick) {
            Ok(())
        } else {
            Err(Error::OutOfHistory { tick, first, last, is_off: !self.log.is_on() })
        }
    }

    /// Checks a destination, and tells whether it is a short way back, as rollbacks are.
    fn aim(&mut self, tick: u64) -> Result<bool> {
        self.check_reach(tick)?;
        let depth = self.tick().checked_sub(tick).filter(|&depth| depth <= SPACING);
        if let Some(depth) = depth {
            self.keyframes.expect_more(self.tick(), depth);
        }
        Ok(depth.is_some())
    }

    fn is_at(&self, tick: u64) -> bool {
        tick == self.tick() && (!self.log.started() || self.cursor == self.log.frame(tick).entry)
    }

    fn load_keyframe(&mut self, tick: u64) -> Result<()> {
        self.stage.load(self.keyframes.before(tick))?;
        self.loads += 1;
        self.cursor = self.log.frame(self.tick()).entry;
        Ok(())
    }

    fn replay_to(&mut self, tick: u64, short: bool) -> Result<()> {
        if !(self.keyframes.before(tick).tick()..tick).contains(&self.tick()) {
            self.load_keyframe(tick)?;
        }
        while self.tick() < tick {
            self.replayed_steps += 1;
            self.stage.replay(&self.log, &mut self.cursor)?;
            if short {
                self.keyframes.pass(&self.stage, tick);
            }
        }
        Ok(())
    }
}
