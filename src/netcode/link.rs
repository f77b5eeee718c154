//! What stands between a session of ggrs and the caller's socket.
//!
//! ggrs offers no way to ask what other peers have said of a disconnect, nor to send anything of
//! one's own. A link sees every message, and so can do both.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ggrs::{Frame, Message, NULL_FRAME, NonBlockingSocket, PlayerHandle};

use super::Error;
use super::digests::{Difference, Digests};
use super::wire::{Body, Header, Input, Packet};

/// The socket that ggrs is given. A clone is the same link.
#[derive(Clone)]
pub(super) struct Link<A: Address>(Arc<Mutex<State<A>>>);

/// `Send + Sync` is what ggrs asks for once any crate in the program turns on its `sync-send`.
pub(super) trait Address: Clone + Eq + Hash + Send + Sync + 'static {}

impl<A: Clone + Eq + Hash + Send + Sync + 'static> Address for A {}

pub(super) struct State<A: Address> {
    socket: Box<dyn NonBlockingSocket<A>>,
    /// Every address that ggrs has written to. Any other can only ask for a handshake.
    pub(super) remotes: Vec<Remote<A>>,
    pub(super) digests: Digests,
    /// The last frame of each player that this session has dropped.
    pub(super) dropped_here: BTreeMap<PlayerHandle, Frame>,
    /// The earliest such frame that any other has said. ggrs is kept from hearing of these, unless
    /// this is `None`: a spectator has to.
    pub(super) dropped_elsewhere: Option<BTreeMap<PlayerHandle, Frame>>,
}

/// Another peer, a spectator or a spectator's host.
pub(super) struct Remote<A> {
    pub(super) address: A,
    /// The last frame of its inputs that ggrs has acknowledged.
    pub(super) last_frame: Frame,
    /// It is to be dropped, and nothing more of it is let in.
    pub(super) leaving: bool,
    /// ggrs has dropped it.
    pub(super) gone: bool,
    our_header: Option<Header>,
    their_header: Option<Header>,
    /// The numbers that this session's handshake has asked it to repeat.
    challenges: BTreeSet<u32>,
    /// Those still to be compared, or `None` once one has differed.
    digests: Option<Digests>,
}

impl<A: Address> Link<A> {
    pub(super) fn new(socket: impl NonBlockingSocket<A> + 'static) -> Self {
        Self(Arc::new(Mutex::new(State {
            socket: Box::new(socket),
            remotes: Vec::new(),
            digests: Digests::default(),
            dropped_here: BTreeMap::new(),
            dropped_elsewhere: None,
        })))
    }

    /// ggrs must not be made to poll or send while this is held.
    pub(super) fn state(&self) -> MutexGuard<'_, State<A>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<A: Address> NonBlockingSocket<A> for Link<A> {
    fn send_to(&mut self, message: &Message, to: &A) {
        let mut state = self.state();
        state.sending(message, to);
        state.socket.send_to(message, to);
    }

    fn receive_all_messages(&mut self) -> Vec<(A, Message)> {
        let mut state = self.state();
        let mut messages = state.socket.receive_all_messages();
        messages.retain_mut(|(from, message)| state.admit(message, from));
        messages
    }
}

impl<A: Address> State<A> {
    /// Forgets all but the socket, for a new session.
    pub(super) fn reset(&mut self) {
        let Self { socket: _, remotes, digests, dropped_here, dropped_elsewhere } = self;
        remotes.clear();
        *digests = Digests::default();
        dropped_here.clear();
        dropped_elsewhere.iter_mut().for_each(BTreeMap::clear);
    }

    /// Sends the latest digests to all who are still there, if a batch is complete.
    pub(super) fn send_digests(&mut self) {
        let Some(batch) = self.digests.batch() else { return };
        for remote in self.remotes.iter().filter(|remote| !remote.gone) {
            // With the disconnects, so that an uneven one is not taken for a desync.
            let body = Body::Input(Input::note(batch.clone(), &self.dropped_here));
            let packet = remote.our_header.map(|header| Packet { header, body });
            if let Some(message) = packet.and_then(|packet| packet.to_message()) {
                self.socket.send_to(&message, &remote.address);
            }
        }
    }

    /// Compares the digests that have come in with ours.
    pub(super) fn check_digests(
        &mut self,
        player_at: impl Fn(&A) -> Option<PlayerHandle>,
    ) -> Result<(), Error> {
        for remote in &mut self.remotes {
            let difference =
                remote.digests.as_mut().and_then(|theirs| self.digests.compare(theirs));
            if let Some(Difference { tick, ours, theirs }) = difference {
                remote.digests = None;
                let player = player_at(&remote.address);
                return Err(Error::Desync { tick, player, ours, theirs });
            }
        }
        Ok(())
    }

    fn sending(&mut self, message: &Message, to: &A) {
        let known = self.remotes.iter().position(|remote| remote.address == *to);
        let index = known.unwrap_or_else(|| {
            self.remotes.push(Remote::new(to.clone()));
            self.remotes.len() - 1
        });
        let Some(Packet { header, body }) = Packet::read(message) else { return };
        let remote = &mut self.remotes[index];
        remote.our_header = Some(header);
        match body {
            Body::InputAck { ack_frame } => remote.last_frame = ack_frame,
            Body::Input(input) => self.dropped_here.extend(input.dropped()),
            Body::SyncRequest { random_request } => drop(remote.challenges.insert(random_request)),
            Body::SyncReply { .. } => {}
        }
    }

    /// Whether ggrs is to get the message, which may have been changed.
    ///
    /// Until its handshake is over ggrs takes any message from a known address, even the inputs of
    /// an earlier session there. So only the session that answers the handshake is heard.
    fn admit(&mut self, message: &mut Message, from: &A) -> bool {
        let packet = Packet::read(message);
        let Some(remote) = self.remotes.iter_mut().find(|remote| remote.address == *from) else {
            return matches!(packet, Some(Packet { body: Body::SyncRequest { .. }, .. }));
        };
        if remote.leaving || remote.gone {
            return false;
        }
        let Some(Packet { header, body }) = packet else {
            return Header::of(message) == remote.their_header;
        };
        let mut input = match body {
            Body::SyncRequest { .. } => return true,
            Body::SyncReply { random_reply } => {
                if remote.challenges.remove(&random_reply) && remote.last_frame == NULL_FRAME {
                    remote.their_header = Some(header);
                }
                return true;
            }
            _ if remote.their_header != Some(header) => return false,
            Body::InputAck { .. } => return true,
            Body::Input(input) => input,
        };
        if let Some(dropped) = &mut self.dropped_elsewhere {
            for (player, frame) in input.dropped() {
                let earliest = dropped.entry(player).or_insert(frame);
                *earliest = frame.min(*earliest);
            }
        }
        if let Some(batch) = input.as_note() {
            if let Some(digests) = &mut remote.digests {
                digests.insert_batch(batch);
            }
            return false;
        }
        if self.dropped_elsewhere.is_none() || input.dropped().next().is_none() {
            return true;
        }
        input.forget_dropped();
        let censored = Packet { header, body: Body::Input(input) }.to_message();
        censored.map(|censored| *message = censored).is_some()
    }
}

impl<A> Remote<A> {
    fn new(address: A) -> Self {
        Self {
            address,
            last_frame: NULL_FRAME,
            leaving: false,
            gone: false,
            our_header: None,
            their_header: None,
            challenges: BTreeSet::new(),
            digests: Some(Digests::default()),
        }
    }
}
