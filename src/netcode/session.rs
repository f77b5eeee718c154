//! The sessions that a driver can advance.

use ggrs::{Config, Frame, GgrsRequest};

use super::Error;
use crate::Digest;

/// A [`Peer`](super::Peer), a [`Spectator`](super::Spectator), or ggrs's own peer-to-peer,
/// sync-test or spectator session. Sealed.
pub trait GgrsSession<T: Config>: Advance<T> {}

impl<T: Config, S: Advance<T>> GgrsSession<T> for S {}

/// What is to be done, and the last frame whose state is final once it has been.
pub(super) type Advanced<T> = Result<(Vec<GgrsRequest<T>>, Frame), Error>;

pub trait Advance<T: Config> {
    fn advance(&mut self) -> Advanced<T>;

    /// Hears of each tick that has become final, in order.
    fn confirm(&mut self, _tick: u64, _digest: Digest) {}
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
