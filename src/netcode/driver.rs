//! Carries out what ggrs asks for, and tells which ticks are final.

use std::any::Any;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};

use ggrs::{Frame, GameStateCell, GgrsRequest, InputStatus};

use super::session::Advanced;
use super::{Ended, Error, GgrsSession};
use crate::confirmed::Confirmed;
use crate::{Checkpoint, Dimension, Game, Subject, Timeline};

/// Saves, restores and steps a timeline for one ggrs session at a time.
#[derive(Debug)]
pub struct Driver<D: Dimension, G: Game<D> = ()> {
    world: Timeline<D, G>,
    /// The frame that the world is at. It parts from the tick when a step is refused.
    frame: Frame,
    /// The last frame that has been handed out. With sparse saving ggrs plays such frames again.
    settled: Frame,
    /// The steps that a rollback may still take back, each with the frame that it led to.
    predicted: VecDeque<(Frame, Confirmed<D>, G)>,
    /// What ggrs has had saved, from the newest frame that is final.
    saved: VecDeque<(Frame, Checkpoint<D, G>)>,
    confirmed: Vec<Confirmed<D>>,
    /// The game at each of `confirmed`.
    games: Vec<G>,
    rolled_back_to: Option<u64>,
    ended: Option<Ended>,
}

impl<D: Dimension, G: Game<D>> Driver<D, G> {
    /// Takes a timeline as it stands for frame 0. Every peer must have built the same one.
    ///
    /// ggrs holds the states that it needs, so the timeline's
    /// [`history_ticks`](field@crate::Config::history_ticks) may be 0.
    pub fn new(mut world: Timeline<D, G>) -> Self {
        // Refused only if the history has begun already, which is as good.
        let _ = world.start();
        Self {
            world,
            frame: 0,
            settled: 0,
            predicted: VecDeque::new(),
            saved: VecDeque::new(),
            confirmed: Vec::new(),
            games: Vec::new(),
            rolled_back_to: None,
            ended: None,
        }
    }

    /// Makes a checkpoint frame 0 of a new session: to let a peer join or come back, or to get over
    /// a desync or the [end](Ended) of a session. Every peer must resume from the same one.
    ///
    /// Ticks go on from the checkpoint's. Any later one that was confirmed here is confirmed anew.
    ///
    /// # Errors
    /// As [`Timeline::restore`], and then nothing has changed.
    pub fn resume(&mut self, checkpoint: &Checkpoint<D, G>) -> crate::Result<()> {
        self.world.restore(checkpoint)?;
        let Self {
            world,
            frame,
            settled,
            predicted,
            saved,
            confirmed,
            games,
            rolled_back_to,
            ended,
        } = self;
        let _ = world.start();
        (*frame, *settled, *rolled_back_to, *ended) = (0, 0, None, None);
        predicted.clear();
        saved.clear();
        confirmed.clear();
        games.clear();
        Ok(())
    }

    /// The world at the newest [confirmed](Self::confirmed) tick, with no prediction in it: what to
    /// save, or to [resume](Self::resume) from. The match is not disturbed.
    ///
    /// With sparse saving it is the newest confirmed tick that ggrs has had saved, which may be
    /// older by up to the prediction window.
    pub fn confirmed_checkpoint(&mut self) -> Checkpoint<D, G> {
        match self.saved.front() {
            Some((_, checkpoint)) if self.frame > self.settled => checkpoint.clone(),
            _ => self.world.save(),
        }
    }

    /// The world as it is predicted to be now: what to draw.
    pub fn world(&self) -> &Timeline<D, G> {
        &self.world
    }

    /// Ends the match, and gives the timeline back.
    pub fn into_world(self) -> Timeline<D, G> {
        self.world
    }

    /// Calls the session's `advance_frame` and does all that it asks.
    ///
    /// For each frame to play, new or again, `rules` turns the players' inputs into commands, and
    /// then the driver steps. It must depend on nothing but the world and the inputs, and leave
    /// stepping and going back to the driver.
    ///
    /// Rules that tell [`InputStatus::Predicted`] from [`InputStatus::Confirmed`] cause a desync:
    /// peers see different ones, and ggrs does not play a frame again if its guess was right. All
    /// peers do agree on [`InputStatus::Disconnected`].
    ///
    /// # Errors
    /// See [`Error`]. [`confirmed`](Self::confirmed) is up to date after any of them.
    pub fn advance<T: ggrs::Config<State = Checkpoint<D, G>>>(
        &mut self,
        session: &mut impl GgrsSession<T>,
        mut rules: impl FnMut(&mut Timeline<D, G>, &[(T::Input, InputStatus)]) -> crate::Result<()>,
    ) -> Result<(), Error> {
        self.confirmed.clear();
        self.games.clear();
        self.rolled_back_to = None;
        let (requests, last_final) = self.ask(session)?;
        let mut outcome = Ok(());
        for request in requests {
            outcome = outcome.and(match request {
                GgrsRequest::SaveGameState { cell, frame } => self.save(&cell, frame),
                GgrsRequest::LoadGameState { cell, frame } => self.load(&cell, frame),
                GgrsRequest::AdvanceFrame { inputs } => {
                    rules(&mut self.world, &inputs).and(self.step())
                }
            });
        }
        self.settled = self.settled.max(last_final.min(self.frame));
        let count = self.predicted.partition_point(|(frame, ..)| *frame <= self.settled);
        for (_, confirmed, game) in self.predicted.drain(..count) {
            session.confirm(confirmed.tick, confirmed.digest);
            self.confirmed.push(confirmed);
            self.games.push(game);
        }
        while self.saved.get(1).is_some_and(|(frame, _)| *frame <= self.settled) {
            self.saved.pop_front();
        }
        Ok(outcome?)
    }

    /// The ticks that the last [`advance`](Self::advance) made final, oldest first. Each tick is
    /// here exactly once, so this is the place to play a sound or end the match from.
    pub fn confirmed(&self) -> &[Confirmed<D>] {
        &self.confirmed
    }

    /// Each [confirmed](Self::confirmed) tick with the game as it stood there: the score to show,
    /// where that of [`world`](Self::world) may still be taken back.
    pub fn confirmed_games(&self) -> impl DoubleEndedIterator<Item = (&Confirmed<D>, &G)> {
        self.confirmed.iter().zip(&self.games)
    }

    /// The earliest tick that the last [`advance`](Self::advance) went back to, if it rolled back.
    /// What was drawn of the ticks after that one may have been wrong.
    pub fn rolled_back_to(&self) -> Option<u64> {
        self.rolled_back_to
    }

    fn ask<T: ggrs::Config>(&mut self, session: &mut impl GgrsSession<T>) -> Advanced<T> {
        if let Some(ended) = &self.ended {
            return Err(ended.clone().into());
        }
        // Only a `Peer` can see the panics of a disconnect coming. A session that is left half
        // changed by one is never asked again.
        let advanced = panic::catch_unwind(AssertUnwindSafe(|| session.advance()))
            .unwrap_or_else(|payload| Err(Ended::Panicked(message_of(&*payload)).into()));
        if let Err(Error::Ended(ended)) = &advanced {
            self.ended = Some(ended.clone());
        }
        advanced
    }

    fn save(&mut self, cell: &GameStateCell<Checkpoint<D, G>>, frame: Frame) -> crate::Result<()> {
        // Emptying the cell leaves one owner of its old image, whose memory is then reused.
        let old = cell.load();
        cell.save(frame, None, None);
        let checkpoint = match old {
            Some(mut old) => {
                self.world.save_into(&mut old);
                old
            }
            None => self.world.save(),
        };
        self.saved.push_back((self.frame, checkpoint.clone()));
        cell.save(frame, Some(checkpoint), Some(self.world.digest().0.into()));
        if frame == self.frame { Ok(()) } else { Err(foreign_frame(frame)) }
    }

    fn load(&mut self, cell: &GameStateCell<Checkpoint<D, G>>, frame: Frame) -> crate::Result<()> {
        self.world.restore(&*cell.data().ok_or_else(|| foreign_frame(frame))?)?;
        self.frame = frame;
        let tick = self.world.tick();
        self.rolled_back_to = Some(self.rolled_back_to.map_or(tick, |earlier| earlier.min(tick)));
        self.predicted.retain(|(led_to, ..)| *led_to <= frame);
        self.saved.retain(|(saved_at, _)| *saved_at <= frame);
        Ok(())
    }

    fn step(&mut self) -> crate::Result<()> {
        let before = self.world.tick();
        let outcome = self.world.step();
        self.frame += 1;
        let world = &self.world;
        if world.tick() > before && self.frame > self.settled {
            self.predicted.push_back((self.frame, Confirmed::of(world), world.game().clone()));
        }
        outcome
    }
}

fn foreign_frame(frame: Frame) -> crate::Error {
    let reason = "is not one that this driver led to: resume the driver for each new session";
    crate::Error::invalid(Subject::Named("ggrs"), format!("frame {frame}"), reason)
}

fn message_of(panic: &(dyn Any + Send)) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned()
}
