//! The few messages of ggrs that a link reads or makes.
//!
//! ggrs keeps their fields private, but gives sockets serde to carry them with. These types have
//! the same names, so a message converts through JSON whatever the socket's own encoding is.

use std::collections::BTreeMap;

use ggrs::{Frame, Message, NULL_FRAME, PlayerHandle};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Packet {
    pub(super) header: Header,
    pub(super) body: Body,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    /// Tells the sender's session from an earlier one at the same address.
    magic: u16,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Body {
    SyncRequest { random_request: u32 },
    SyncReply { random_reply: u32 },
    Input(Input),
    InputAck { ack_frame: Frame },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Input {
    /// How each player stands with the sender.
    peer_connect_status: Vec<Status>,
    disconnect_requested: bool,
    start_frame: Frame,
    ack_frame: Frame,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Status {
    disconnected: bool,
    last_frame: Frame,
}

impl Header {
    /// That of a message of any kind.
    pub(super) fn of(message: &Message) -> Option<Self> {
        #[derive(Deserialize)]
        struct Any {
            header: Header,
        }
        convert(message).map(|any: Any| any.header)
    }
}

impl Packet {
    /// `None` for a message of any other kind.
    pub(super) fn read(message: &Message) -> Option<Self> {
        convert(message)
    }

    pub(super) fn to_message(&self) -> Option<Message> {
        convert(self)
    }
}

impl Input {
    /// Bytes of our own, as inputs for no frame. A plain session of ggrs discards those.
    pub(super) fn note(bytes: Vec<u8>, dropped: &BTreeMap<PlayerHandle, Frame>) -> Self {
        let status = |player| Status {
            disconnected: dropped.contains_key(&player),
            last_frame: dropped.get(&player).copied().unwrap_or(NULL_FRAME),
        };
        let players = dropped.keys().next_back().map_or(0, |last| last + 1);
        Self {
            peer_connect_status: (0..players).map(status).collect(),
            disconnect_requested: false,
            start_frame: NULL_FRAME,
            ack_frame: NULL_FRAME,
            bytes,
        }
    }

    pub(super) fn as_note(&self) -> Option<&[u8]> {
        (self.start_frame == NULL_FRAME).then_some(&self.bytes)
    }

    /// Each player that the sender has dropped, with the last frame of its inputs there.
    pub(super) fn dropped(&self) -> impl Iterator<Item = (PlayerHandle, Frame)> {
        let players = self.peer_connect_status.iter().enumerate();
        let dropped = players.filter(|(_, status)| status.disconnected);
        dropped.map(|(player, status)| (player, status.last_frame))
    }

    pub(super) fn forget_dropped(&mut self) {
        self.peer_connect_status.iter_mut().for_each(|status| status.disconnected = false);
    }
}

fn convert<T: DeserializeOwned>(value: &impl Serialize) -> Option<T> {
    serde_json::from_slice(&serde_json::to_vec(value).ok()?).ok()
}
