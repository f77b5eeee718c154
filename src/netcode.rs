//! A [`Timeline`] as the state of a [`ggrs`] session. Needs the feature `ggrs`.
//!
//! ggrs exchanges the inputs and decides when to go back. A [`Driver`] does what it asks, with a
//! [`Checkpoint`] as the state and the [digest](Timeline::digest) as the checksum, and holds back
//! each tick's events until no rollback can change them.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::net::SocketAddr;

pub use ggrs;
use ggrs::{Frame, GameStateCell, GgrsError, GgrsRequest, InputStatus};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Checkpoint, Digest, Dimension, Events, Game, Subject, Timeline};

/// A [`ggrs::Config`] for a player's input `I`, a [`Game`] `G` and an address `A`, which predicts
/// that an input repeats. Any other whose `State` is a [`Checkpoint`] does as well.
#[derive(Debug)]
pub struct GgrsConfig<D, I, G = (), A = SocketAddr>(Infallible, PhantomData<(D, I, G, A)>);

// `Send + Sync` is what ggrs asks for once any crate in the program turns on its `sync-send`.
impl<D, I, G, A> ggrs::Config for GgrsConfig<D, I, G, A>
where
    D: Dimension,
    I: Copy + PartialEq + Default + Serialize + DeserializeOwned + Send + Sync + 'static,
    G: Game<D, Input: Send + Sync> + Send + Sync + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    type Input = I;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Checkpoint<D, G>;
    type Address = A;
}

/// Why [`Driver::advance`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// ggrs did not advance, and the world is unchanged.
    #[error(transparent)]
    Ggrs(#[from] GgrsError),
    /// The first error of the rules or of a step. The frames were all played regardless, so the
    /// world is still where ggrs takes it to be.
    #[error(transparent)]
    World(#[from] crate::Error),
}

/// A tick that no rollback can change any more.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Confirmed<D: Dimension> {
    /// The timeline's tick.
    pub tick: u64,
    /// The digest there, which every peer shares.
    pub digest: Digest,
    /// What the step to it reported.
    pub events: Events<D>,
}

/// A peer-to-peer, sync-test or spectator session of ggrs. Sealed.
pub trait GgrsSession<T: ggrs::Config>: sealed::Advance<T> {}

impl<T: ggrs::Config, S: sealed::Advance<T>> GgrsSession<T> for S {}

mod sealed {
    use ggrs::{Config, Frame, GgrsError, GgrsRequest};

    /// What is to be done, and the last frame whose state is final once it has been.
    type Advanced<T> = Result<(Vec<GgrsRequest<T>>, Frame), GgrsError>;

    pub trait Advance<T: Config> {
        fn advance(&mut self) -> Advanced<T>;
    }

    impl<T: Config> Advance<T> for ggrs::P2PSession<T> {
        /// Both are read together: after another poll, `confirmed_frame` may count inputs whose
        /// rollback is still to come. The inputs of a frame decide the state of the next.
        fn advance(&mut self) -> Advanced<T> {
            Ok((self.advance_frame()?, self.confirmed_frame().saturating_add(1)))
        }
    }

    impl<T: Config> Advance<T> for ggrs::SyncTestSession<T> {
        fn advance(&mut self) -> Advanced<T> {
            Ok((self.advance_frame()?, self.current_frame() - self.check_distance() as Frame))
        }
    }

    impl<T: Config> Advance<T> for ggrs::SpectatorSession<T> {
        fn advance(&mut self) -> Advanced<T> {
            Ok((self.advance_frame()?, Frame::MAX))
        }
    }
}

/// Saves, restores and steps a timeline for one ggrs session.
#[derive(Debug)]
pub struct Driver<D: Dimension, G: Game<D> = ()> {
    world: Timeline<D, G>,
    /// The frame that the world is at. It parts from the tick when a step is refused.
    frame: Frame,
    /// The last frame that has been handed out. With sparse saving ggrs plays such frames again.
    settled: Frame,
    /// The steps that a rollback may still take back, each with the frame that it led to.
    predicted: VecDeque<(Frame, Confirmed<D>)>,
    confirmed: Vec<Confirmed<D>>,
}

impl<D: Dimension, G: Game<D>> Driver<D, G> {
    /// Takes a timeline as it stands for frame 0. Every peer must have built the same one.
    ///
    /// ggrs holds the states that it needs, so the timeline's
    /// [`history_ticks`](field@crate::Config::history_ticks) may be 0.
    pub fn new(mut world: Timeline<D, G>) -> Self {
        // Refused only if the history has begun already, which is as good.
        let _ = world.start();
        Self { world, frame: 0, settled: 0, predicted: VecDeque::new(), confirmed: Vec::new() }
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
    /// # Errors
    /// See [`Error`]. [`confirmed`](Self::confirmed) is up to date after either kind.
    pub fn advance<T: ggrs::Config<State = Checkpoint<D, G>>>(
        &mut self,
        session: &mut impl GgrsSession<T>,
        mut rules: impl FnMut(&mut Timeline<D, G>, &[(T::Input, InputStatus)]) -> crate::Result<()>,
    ) -> Result<(), Error> {
        self.confirmed.clear();
        let (requests, last_final) = session.advance()?;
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
        let count = self.predicted.partition_point(|(frame, _)| *frame <= self.settled);
        self.confirmed.extend(self.predicted.drain(..count).map(|(_, tick)| tick));
        Ok(outcome?)
    }

    /// The ticks that the last [`advance`](Self::advance) made final, oldest first. Each tick is
    /// here exactly once, so this is the place to play a sound or end the match from.
    pub fn confirmed(&self) -> &[Confirmed<D>] {
        &self.confirmed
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
        cell.save(frame, Some(checkpoint), Some(self.world.digest().0.into()));
        if frame == self.frame { Ok(()) } else { Err(stranger(frame)) }
    }

    fn load(&mut self, cell: &GameStateCell<Checkpoint<D, G>>, frame: Frame) -> crate::Result<()> {
        self.world.restore(&*cell.data().ok_or_else(|| stranger(frame))?)?;
        self.frame = frame;
        self.predicted.retain(|(led_to, _)| *led_to <= frame);
        Ok(())
    }

    fn step(&mut self) -> crate::Result<()> {
        let before = self.world.tick();
        let outcome = self.world.step();
        self.frame += 1;
        let world = &self.world;
        if world.tick() > before && self.frame > self.settled {
            let tick =
                Confirmed { tick: world.tick(), digest: world.digest(), events: world.events() };
            self.predicted.push_back((self.frame, tick));
        }
        outcome
    }
}

fn stranger(frame: Frame) -> crate::Error {
    let reason = "is not one that this driver led to: a driver serves one session, from its start";
    crate::Error::invalid(Subject::Named("ggrs"), format!("frame {frame}"), reason)
}

#[cfg(doctest)]
#[doc = include_str!("../docs/netcode.md")]
struct Manual;
