//! A UDP socket on the loopback interface that behaves like one across a poor network.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

/// A packet takes this long and up to `JITTER_MS` more, so that some overtake others.
const DELAY_MS: u64 = 40;
const JITTER_MS: u64 = 30;
const LOSS_PERCENT: u64 = 10;

pub(crate) struct PoorSocket {
    socket: UdpSocket,
    in_flight: Vec<(Instant, SocketAddr, Vec<u8>)>,
    random: u64,
}

impl PoorSocket {
    /// Binds a free port of 127.0.0.1.
    pub(crate) fn bind(seed: u64) -> io::Result<Self> {
        let socket = UdpSocket::bind(loopback(0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, in_flight: Vec::new(), random: seed })
    }

    pub(crate) fn port(&self) -> io::Result<u16> {
        Ok(self.socket.local_addr()?.port())
    }

    fn below(&mut self, bound: u64) -> u64 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) % bound
    }

    pub(crate) fn send(&mut self, packet: Vec<u8>, to: SocketAddr) {
        let due = Instant::now() + Duration::from_millis(DELAY_MS + self.below(JITTER_MS));
        if self.below(100) >= LOSS_PERCENT {
            self.in_flight.push((due, to, packet));
        }
    }

    /// Sends on what has waited long enough, and gives what has come in.
    pub(crate) fn receive(&mut self) -> Vec<(SocketAddr, Vec<u8>)> {
        let now = Instant::now();
        for (_, to, packet) in self.in_flight.extract_if(.., |(due, ..)| *due <= now) {
            // A packet that cannot be sent is one more that is lost.
            let _ = self.socket.send_to(&packet, to);
        }
        let (mut packets, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            packets.push((from, buffer[..length].to_vec()));
        }
        packets
    }
}

pub(crate) fn loopback(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}
