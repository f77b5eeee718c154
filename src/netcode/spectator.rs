//! A spectator's session that finds desyncs.

use std::fmt;
use std::ops::{Deref, DerefMut};

use ggrs::{Config, NonBlockingSocket, SessionBuilder, SpectatorSession};

use super::link::Link;
use super::session::{Advance, Advanced};
use crate::Digest;

/// A [`SpectatorSession`], whose methods it has, that reports
/// [`Error::Desync`](super::Error::Desync) when its game differs from that of its host, a
/// [`Peer`](super::Peer). The host is not told.
pub struct Spectator<T: Config<Address: Send + Sync>> {
    session: SpectatorSession<T>,
    link: Link<T::Address>,
}

impl<T: Config<Address: Send + Sync>> Spectator<T> {
    /// Starts a session as [`SessionBuilder::start_spectator_session`] does.
    pub fn start(
        builder: SessionBuilder<T>,
        host: T::Address,
        socket: impl NonBlockingSocket<T::Address> + 'static,
    ) -> Self {
        let link = Link::new(socket);
        Self { session: builder.start_spectator_session(host, link.clone()), link }
    }

    /// Follows a host into a new session over the same socket, as
    /// [`Peer::restart`](super::Peer::restart) does.
    pub fn restart(&mut self, builder: SessionBuilder<T>, host: T::Address) {
        self.session = builder.start_spectator_session(host, self.link.clone());
        self.link.state().reset();
    }
}

impl<T: Config<Address: Send + Sync>> Advance<T> for Spectator<T> {
    fn advance(&mut self) -> Advanced<T> {
        self.link.state().check_digests(|_| None)?;
        self.session.advance()
    }

    fn confirm(&mut self, tick: u64, digest: Digest) {
        self.link.state().digests.insert(tick, digest);
    }
}

impl<T: Config<Address: Send + Sync>> Deref for Spectator<T> {
    type Target = SpectatorSession<T>;

    fn deref(&self) -> &SpectatorSession<T> {
        &self.session
    }
}

impl<T: Config<Address: Send + Sync>> DerefMut for Spectator<T> {
    fn deref_mut(&mut self) -> &mut SpectatorSession<T> {
        &mut self.session
    }
}

impl<T: Config<Address: Send + Sync>> fmt::Debug for Spectator<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spectator").field("frame", &self.current_frame()).finish_non_exhaustive()
    }
}
