//! A peer-to-peer session that finds desyncs and handles disconnects.
//!
//! ggrs 0.13 panics on two kinds of disconnect. If another peer has dropped a player at an earlier
//! frame than this one, it rolls back to inputs that it has discarded. And if it drops a player of
//! whom it has predicted nothing, it rolls back to the present frame. So the link keeps what others
//! say of disconnects from ggrs, and the peer drops players itself, on a frame where ggrs can.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, DerefMut};

use ggrs::{
    Config, Frame, GgrsError, NonBlockingSocket, P2PSession, PlayerHandle, SessionBuilder,
    SessionState,
};

use super::Ended;
use super::link::{Link, Remote, State};
use super::session::{Advance, Advanced};
use crate::Digest;

/// A [`P2PSession`], whose methods it has, with two things added.
///
/// It compares the digest of each confirmed tick with the other peers', in every mode of ggrs, and
/// reports [`Error::Desync`](super::Error::Desync). And a disconnect that would make ggrs panic is
/// either timed so that it does not, or reported as [`Ended`] beforehand.
pub struct Peer<T: Config<Address: Send + Sync>> {
    session: P2PSession<T>,
    link: Link<T::Address>,
}

impl<T: Config<Address: Send + Sync>> Peer<T> {
    /// Starts a session as [`SessionBuilder::start_p2p_session`] does, with the same errors.
    pub fn start(
        builder: SessionBuilder<T>,
        socket: impl NonBlockingSocket<T::Address> + 'static,
    ) -> Result<Self, GgrsError> {
        let link = Link::new(socket);
        link.state().dropped_elsewhere = Some(BTreeMap::new());
        let mut session = builder.start_p2p_session(link.clone())?;
        // This sends the first message to each address, by which the link learns of it.
        session.poll_remote_clients();
        Ok(Self { session, link })
    }

    /// Ends this session and starts another over the same socket, with any players. What is still
    /// on its way from the old one is ignored. The driver must [resume](super::Driver::resume).
    ///
    /// # Errors
    /// As [`start`](Self::start). The old session then goes on.
    pub fn restart(&mut self, builder: SessionBuilder<T>) -> Result<(), GgrsError> {
        self.session = builder.start_p2p_session(self.link.clone())?;
        self.link.state().reset();
        self.session.poll_remote_clients();
        Ok(())
    }

    /// Drops a spectator, or a remote player and all others at its address. Nothing more is taken
    /// from such a player, and it is dropped by the first `advance` in which ggrs can do so.
    ///
    /// # Errors
    /// As ggrs's own method, and for a player of a rollback session that is still synchronizing.
    pub fn disconnect_player(&mut self, player: PlayerHandle) -> Result<(), GgrsError> {
        let session = &mut self.session;
        let mut link = self.link.state();
        let remote = link.remotes.iter_mut().find(|remote| {
            players_at(session, &remote.address).contains(&player) && is_connected(session, player)
        });
        let running = session.current_state() == SessionState::Running;
        match remote {
            Some(remote) if running => remote.leaving = true,
            Some(_) if !session.in_lockstep_mode() => {
                let info = format!(
                    "player {player} cannot be dropped before the first frame: start a session \
                     without it"
                );
                return Err(GgrsError::InvalidRequest { info });
            }
            _ => session.disconnect_player(player)?,
        }
        Ok(())
    }

    /// Drops the players that are to go, and refuses to go on where ggrs would panic.
    fn settle_disconnects(&mut self) -> Result<(), Ended> {
        let session = &mut self.session;
        let State { remotes, dropped_here, dropped_elsewhere, .. } = &mut *self.link.state();
        // ggrs remembers the rollback of only one disconnect at a time.
        let mut may_drop = !remotes.iter().any(|remote| {
            let first = players_at(session, &remote.address).first().copied();
            !remote.gone && first.is_some_and(|player| !is_connected(session, player))
        });
        for remote in remotes {
            let Some(&player) = players_at(session, &remote.address).first() else { continue };
            let connected = is_connected(session, player);
            let ours = dropped_here.get(&player).copied().unwrap_or(remote.last_frame);
            let theirs = dropped_elsewhere.as_ref().and_then(|dropped| dropped.get(&player));
            if let Some(&theirs) = theirs {
                if ours > theirs {
                    return Err(Ended::UnevenDisconnect { player, ours, theirs });
                }
                // With fewer inputs than the others have, the rest may still be on the way.
                remote.leaving |= ours == theirs;
            }

            let untimely = untimely_frame(session, remote);
            // With a window of 1 ggrs predicts nothing, so no better frame will come.
            let wait = untimely.is_some() && session.max_prediction() > 1;
            let drop_now = connected && remote.leaving && may_drop && !wait;
            if drop_now {
                may_drop = false;
                // Refused only for a player who is local or already gone.
                let _ = session.disconnect_player(player);
            }
            if !remote.gone && (drop_now || !connected) {
                if let Some(frame) = untimely {
                    return Err(Ended::UntimelyDisconnect { player, frame });
                }
                remote.gone = true;
                dropped_here.insert(player, ours);
            }
        }
        Ok(())
    }
}

/// The players at an address, in order. A spectator is none.
fn players_at<T: Config>(session: &P2PSession<T>, address: &T::Address) -> Vec<PlayerHandle> {
    let mut players = session.handles_by_address(address.clone());
    players.retain(|handle| *handle < session.num_players());
    players.sort_unstable();
    players
}

/// ggrs has no plainer way to say so.
fn is_connected<T: Config>(session: &P2PSession<T>, player: PlayerHandle) -> bool {
    !matches!(session.network_stats(player), Err(GgrsError::NotSynchronized))
}

/// The present frame, if dropping the remote now would ask for a rollback to it.
fn untimely_frame<T: Config>(
    session: &P2PSession<T>,
    remote: &Remote<T::Address>,
) -> Option<Frame> {
    let frame = session.current_frame();
    (!session.in_lockstep_mode() && remote.last_frame == frame - 1).then_some(frame)
}

impl<T: Config<Address: Send + Sync>> Advance<T> for Peer<T> {
    fn advance(&mut self) -> Advanced<T> {
        // A player who times out must do so before the checks, not between them and the frame.
        self.session.poll_remote_clients();
        self.settle_disconnects()?;
        let player_at = |address: &_| players_at(&self.session, address).first().copied();
        self.link.state().check_digests(player_at)?;
        self.session.advance()
    }

    fn confirm(&mut self, tick: u64, digest: Digest) {
        let mut link = self.link.state();
        link.digests.insert(tick, digest);
        link.send_digests();
    }
}

impl<T: Config<Address: Send + Sync>> Deref for Peer<T> {
    type Target = P2PSession<T>;

    fn deref(&self) -> &P2PSession<T> {
        &self.session
    }
}

impl<T: Config<Address: Send + Sync>> DerefMut for Peer<T> {
    fn deref_mut(&mut self) -> &mut P2PSession<T> {
        &mut self.session
    }
}

impl<T: Config<Address: Send + Sync>> fmt::Debug for Peer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peer").field("frame", &self.current_frame()).finish_non_exhaustive()
    }
}
