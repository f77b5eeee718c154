//! One player's side of the match.

use std::net::SocketAddr;
use std::thread;
use std::time::Duration;

use boxlock::netcode::ggrs::{
    GgrsEvent, Message, NonBlockingSocket, PlayerType, SessionBuilder, SessionState,
};
use boxlock::netcode::{Driver, Error, GgrsConfig, Peer};
use boxlock::portable::Options;
use boxlock::{Checkpoint, D2, Digest};
use serde::{Deserialize, Serialize};

use crate::common::process::{Orders, report};
use crate::common::socket::{PoorSocket, loopback};
use crate::common::{Result, TICK};
use crate::game::{self, Pit};

#[derive(Serialize, Deserialize)]
pub(crate) enum Order {
    /// Stop, and hand over the confirmed checkpoint.
    Pause,
    /// Start a session from this checkpoint, with the peer at that port.
    Resume { checkpoint: Vec<u8>, other: u16 },
    /// The other peer has gone.
    Drop,
    /// Do something that the other peer does not, as a bug would.
    Slip,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    Port(u16),
    Confirmed(Tick),
    Desync(String),
    Paused { tick: u64, checkpoint: Vec<u8> },
    Resumed,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tick {
    pub(crate) tick: u64,
    pub(crate) digest: Digest,
    pub(crate) events: usize,
    /// Whether the second player was there.
    pub(crate) together: bool,
}

type Builder = SessionBuilder<GgrsConfig<D2, u8, Pit>>;

fn with_other(player: usize, port: u16) -> Result<Builder> {
    // The lobby says when a peer has gone, so that none times out on a slow machine.
    Ok(Builder::new()
        .with_disconnect_timeout(Duration::from_secs(3600))
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(loopback(port)), 1 - player)?)
}

pub(crate) fn play(player: usize) -> Result<()> {
    let (socket, orders) = (PoorSocket::bind(player as u64)?, Orders::listen());
    report(&Report::Port(socket.port()?))?;
    let alone = Builder::new().with_num_players(1)?.add_player(PlayerType::Local, 0)?;
    let mut session = Peer::start(alone, socket)?;
    let mut driver = Driver::new(game::new()?);
    // Every peer has the level, so a checkpoint need hold only what has changed.
    let level = driver.world().snapshot();
    let options = Options::default().base(&level).max_bytes(1_000_000);
    let (mut playing, mut slip_at) = (player == 0, None);

    loop {
        thread::sleep(TICK);
        match orders.take()? {
            Some(Order::Pause) => {
                let (confirmed, mut checkpoint) = (driver.confirmed_checkpoint(), Vec::new());
                confirmed.write_with(&mut checkpoint, options)?;
                report(&Report::Paused { tick: confirmed.snapshot().tick(), checkpoint })?;
                playing = false;
            }
            Some(Order::Resume { checkpoint, other }) => {
                driver.resume(&Checkpoint::read_with(&checkpoint[..], options)?)?;
                session.restart(with_other(player, other)?)?;
                report(&Report::Resumed)?;
                (playing, slip_at) = (true, None);
            }
            Some(Order::Drop) => session.disconnect_player(1 - player)?,
            Some(Order::Slip) => slip_at = Some(driver.world().tick()),
            None => {}
        }

        session.poll_remote_clients();
        for event in session.events() {
            if let GgrsEvent::WaitRecommendation { skip_frames } = event {
                thread::sleep(TICK * skip_frames);
            }
        }
        if !playing || session.current_state() != SessionState::Running {
            continue;
        }
        session.add_local_input(player, game::buttons(player, driver.world().tick()))?;
        let outcome = driver.advance(&mut session, |world, inputs| {
            if slip_at == Some(world.tick()) {
                world.apply_impulse(0, [0.0, 1.0])?;
            }
            game::rules(world, inputs)
        });
        match outcome {
            Err(desync @ Error::Desync { .. }) => report(&Report::Desync(desync.to_string()))?,
            other => other?,
        }
        for (confirmed, pit) in driver.confirmed_games() {
            let (tick, digest, events) = (confirmed.tick, confirmed.digest, confirmed.events.len());
            let together = pit.held[1] & game::THERE != 0;
            report(&Report::Confirmed(Tick { tick, digest, events, together }))?;
        }
    }
}

impl NonBlockingSocket<SocketAddr> for PoorSocket {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        if let Ok(packet) = serde_json::to_vec(message) {
            self.send(packet, *to);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let read =
            |(from, packet): (_, Vec<u8>)| Some((from, serde_json::from_slice(&packet).ok()?));
        self.receive().into_iter().filter_map(read).collect()
    }
}
