//! Many sessions at once, across the processor's cores.
//!
//! The process has one pool, with a thread for each core but the caller's. It starts when it is first
//! needed, and also serves every session that has several [`workers`](field@crate::Config::workers).
//! If its threads cannot be started, or were lost in a fork, the caller does all the work. No result
//! depends on which thread does what.
//!
//! [`Session::step_all`] takes each session through one tick. A server whose rooms also roll back
//! gives each room's whole frame to [`map`]:
//!
//! ```
//! use boxlock::{Body, Config, Shape, Timeline2, parallel};
//!
//! let mut rooms = Vec::new();
//! for _ in 0..100 {
//!     let mut room = Timeline2::new(Config::default())?;
//!     room.spawn(1, Body::dynamic().shape(Shape::ball(0.5)))?;
//!     rooms.push(room);
//! }
//! Timeline2::step_all(&mut rooms).into_iter().collect::<boxlock::Result<()>>()?;
//!
//! let digests = parallel::map(&mut rooms, |room| -> boxlock::Result<_> {
//!     room.rewind(0)?;
//!     room.apply_impulse(1, [0.0, 2.0])?;
//!     (0..2).try_for_each(|_| room.step())?;
//!     Ok(room.digest())
//! });
//! assert!(digests.iter().all(|digest| *digest == Ok(rooms[0].digest())));
//! # Ok::<(), boxlock::Error>(())
//! ```

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};

use crate::engine::share;
use crate::{Dimension, Game, Result, Session, Timeline};

/// Does some work for each item, on the caller's thread and on the pool's, and gives the results in
/// the order of the items. The work runs in the default float mode, whatever the caller's is.
///
/// # Panics
/// If `work` does, once every other item has had its turn.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = Vec::from_iter(items);
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let helpers = items.len().saturating_sub(1);
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    share(helpers, &|| {
        while let Some((item, result)) = next() {
            *result = Some(catch_unwind(AssertUnwindSafe(|| work(item))));
        }
    });
    drop(queue);
    results
        .into_iter()
        .flatten()
        .map(|it| it.unwrap_or_else(|panic| resume_unwind(panic)))
        .collect()
}

impl<D: Dimension> Session<D> {
    /// Does as [`step`](Self::step) does for each session, [across the cores](crate::parallel), and
    /// gives the outcomes in order. One that fails does not hold the others up.
    #[must_use = "a step may have failed"]
    pub fn step_all<'a>(sessions: impl IntoIterator<Item = &'a mut Self>) -> Vec<Result<()>> {
        map(sessions, Self::step)
    }
}

impl<D: Dimension, G: Game<D>> Timeline<D, G> {
    /// Does as [`Session::step_all`] does, for timelines.
    #[must_use = "a step may have failed"]
    pub fn step_all<'a>(timelines: impl IntoIterator<Item = &'a mut Self>) -> Vec<Result<()>>
    where
        Self: Send + 'a,
    {
        map(timelines, Self::step)
    }
}
