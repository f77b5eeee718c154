//! What can go wrong in a match.

use ggrs::{Frame, GgrsError, PlayerHandle};

use crate::Digest;

/// Why [`Driver::advance`](super::Driver::advance) failed.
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
    /// Another peer confirmed a different game. This is said once for each peer, by a call that
    /// leaves the world unchanged. The session can go on.
    #[error("desync at tick {tick}: the digest is {ours} here and {theirs} at {}", peer_of(*.player))]
    #[non_exhaustive]
    Desync {
        /// The first tick that was compared and differs.
        tick: u64,
        /// That peer's first player, or `None` if it is the host of this spectator.
        player: Option<PlayerHandle>,
        /// The digest here.
        ours: Digest,
        /// The digest there.
        theirs: Digest,
    },
    /// The session is over for this peer. The world is unchanged, and every later call says the same
    /// until the driver is [resumed](super::Driver::resume).
    #[error(transparent)]
    Ended(#[from] Ended),
}

/// Why a session cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Ended {
    /// A player left, and another peer dropped it without its last inputs, which arrived here.
    #[error(
        "player {player} has left: its inputs reached this peer up to frame {ours}, but another \
         only up to frame {theirs}, and ggrs cannot take the rest back"
    )]
    #[non_exhaustive]
    UnevenDisconnect {
        /// Who left.
        player: PlayerHandle,
        /// The last frame of its inputs here.
        ours: Frame,
        /// The last one at the other peer.
        theirs: Frame,
    },
    /// ggrs dropped a player whose inputs end just before the present frame, which it cannot do.
    #[error(
        "player {player} was dropped at frame {frame}, before any of its inputs was predicted, \
         and ggrs cannot roll back to the present frame"
    )]
    #[non_exhaustive]
    UntimelyDisconnect {
        /// Who was dropped.
        player: PlayerHandle,
        /// The session's present frame.
        frame: Frame,
    },
    /// ggrs, or the socket beneath it, panicked with this message.
    #[error("ggrs panicked, as it can when a player disconnects: {0}")]
    Panicked(String),
}

fn peer_of(player: Option<PlayerHandle>) -> String {
    player.map_or("the host".to_owned(), |player| format!("player {player}"))
}
