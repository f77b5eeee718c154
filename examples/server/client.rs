//! A player's process.

use std::thread;

use boxlock::server::Client;
use boxlock::{D2, Digest};
use renet::DefaultChannel;
use serde::{Deserialize, Serialize};

use crate::common::process::{Orders, report};
use crate::common::socket::loopback;
use crate::common::{Result, TICK};
use crate::game;
use crate::transport::Dialer;

#[derive(Serialize, Deserialize)]
pub(crate) enum Order {
    /// The server is at this port, in its first run or a later one.
    Connect { port: u16, run: usize },
    /// Pull the cable, or put it back.
    Unplug(bool),
}

/// A tick that has been confirmed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) run: usize,
    pub(crate) joined_at: u64,
    pub(crate) tick: u64,
    pub(crate) digest: Digest,
    /// Whether the prediction went wrong in the step to it.
    pub(crate) corrected: bool,
}

pub(crate) fn run(player: u8) -> Result<()> {
    let (world, settings) = game::level::<D2>()?;
    let mut client = Client::new(world, settings)?;
    let (mut network, orders) = (Dialer::new(player)?, Orders::listen());
    let (mut dialled, mut run) = (0, 0);

    loop {
        thread::sleep(TICK);
        match orders.take()? {
            Some(Order::Connect { port, run }) => {
                network.connect(loopback(port));
                dialled = run;
            }
            Some(Order::Unplug(unplugged)) => network.unplugged = unplugged,
            None => {}
        }

        network.receive();
        while let Some(message) = network.renet.receive_message(DefaultChannel::ReliableOrdered) {
            client.receive(&message)?;
            run = dialled;
        }
        // A game would log a desync and go on, since the client mends it. Here it is a failure.
        client.advance(game::person(&client)?)?;
        if let Some(message) = client.message() {
            network.renet.send_message(DefaultChannel::Unreliable, message);
        }
        network.send();

        // This is where a game draws `client.world()`, and the target from `confirmed_world()`.
        let Some(joined_at) = client.joined_at() else { continue };
        for confirmed in client.confirmed() {
            let (tick, digest) = (confirmed.tick, confirmed.digest);
            let corrected = client.rolled_back_to() == Some(tick - 1);
            report(&Report { run, joined_at, tick, digest, corrected })?;
        }
    }
}
