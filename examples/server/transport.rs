//! renet's connections over the poor socket.
//!
//! A real game has `renet_netcode` or `renet_steam` here, which also prove who a player is. This
//! takes a client's word: each packet starts with its player and the number of its connection.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use renet::{ConnectionConfig, RenetClient, RenetServer, SendType};

use crate::common::TICK;
use crate::common::socket::PoorSocket;

/// A connection is given up after this many ticks of silence.
const TIMEOUT: u32 = 60;

fn config() -> ConnectionConfig {
    let mut config = ConnectionConfig::default();
    // A lost turn holds up those behind it, so it is worth sending again early.
    for channel in &mut config.server_channels_config {
        if let SendType::ReliableOrdered { resend_time } = &mut channel.send_type {
            *resend_time = Duration::from_millis(50);
        }
    }
    config
}

fn wrap(player: u8, connection: u32, payload: &[u8]) -> Vec<u8> {
    [&[player][..], &connection.to_le_bytes(), payload].concat()
}

fn unwrap(packet: &[u8]) -> Option<(u8, u32, &[u8])> {
    let (player, rest) = packet.split_first()?;
    let (connection, payload) = rest.split_first_chunk()?;
    Some((*player, u32::from_le_bytes(*connection), payload))
}

struct Caller {
    address: SocketAddr,
    connection: u32,
    silence: u32,
}

/// The server's end.
pub(crate) struct Listener {
    pub(crate) renet: RenetServer,
    socket: PoorSocket,
    callers: BTreeMap<u8, Caller>,
}

impl Listener {
    pub(crate) fn new(socket: PoorSocket) -> Self {
        Self { renet: RenetServer::new(config()), socket, callers: BTreeMap::new() }
    }

    pub(crate) fn receive(&mut self) {
        self.renet.update(TICK);
        for (address, packet) in self.socket.receive() {
            let Some((player, connection, payload)) = unwrap(&packet) else { continue };
            if self.callers.get(&player).is_none_or(|caller| caller.connection < connection) {
                self.renet.remove_connection(player.into());
                self.renet.add_connection(player.into());
                self.callers.insert(player, Caller { address, connection, silence: 0 });
            }
            if let Some(caller) = self.callers.get_mut(&player)
                && caller.connection == connection
            {
                caller.silence = 0;
                if !payload.is_empty() {
                    // Refused only for a connection that has timed out.
                    let _ = self.renet.process_packet_from(payload, player.into());
                }
            }
        }
        for (&player, caller) in &mut self.callers {
            caller.silence = caller.silence.saturating_add(1);
            if caller.silence > TIMEOUT || !self.renet.is_connected(player.into()) {
                self.renet.remove_connection(player.into());
            }
        }
    }

    pub(crate) fn send(&mut self) {
        for (&player, caller) in &self.callers {
            for payload in self.renet.get_packets_to_send(player.into()).unwrap_or_default() {
                self.socket.send(wrap(player, caller.connection, &payload), caller.address);
            }
        }
    }
}

/// A client's end, which connects again by itself when the server falls silent.
pub(crate) struct Dialer {
    pub(crate) renet: RenetClient,
    /// While this is set, nothing gets through either way.
    pub(crate) unplugged: bool,
    socket: PoorSocket,
    server: Option<SocketAddr>,
    player: u8,
    connection: u32,
    silence: u32,
}

impl Dialer {
    pub(crate) fn new(player: u8) -> io::Result<Self> {
        let (renet, socket) = (RenetClient::new(config()), PoorSocket::bind(player.into())?);
        Ok(Self {
            renet,
            unplugged: false,
            socket,
            server: None,
            player,
            connection: 0,
            silence: 0,
        })
    }

    pub(crate) fn connect(&mut self, server: SocketAddr) {
        self.renet = RenetClient::new(config());
        self.renet.set_connected();
        (self.server, self.connection, self.silence) = (Some(server), self.connection + 1, 0);
    }

    pub(crate) fn receive(&mut self) {
        self.renet.update(TICK);
        self.silence += 1;
        for (_, packet) in self.socket.receive().into_iter().filter(|_| !self.unplugged) {
            if let Some((_, connection, payload)) = unwrap(&packet)
                && connection == self.connection
            {
                self.silence = 0;
                self.renet.process_packet(payload);
            }
        }
        if let Some(server) = self.server.filter(|_| self.silence > TIMEOUT) {
            self.connect(server);
        }
    }

    pub(crate) fn send(&mut self) {
        let mut payloads = self.renet.get_packets_to_send();
        // An empty packet opens the connection.
        payloads.resize(payloads.len().max(1), Vec::new());
        if let Some(server) = self.server.filter(|_| !self.unplugged) {
            for payload in payloads {
                self.socket.send(wrap(self.player, self.connection, &payload), server);
            }
        }
    }
}
