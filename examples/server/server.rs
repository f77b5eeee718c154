//! The server's process.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::thread;

use boxlock::server::Server;
use boxlock::{Checkpoint, D2, Digest};
use renet::{DefaultChannel, ServerEvent};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::common::process::{Orders, report};
use crate::common::socket::PoorSocket;
use crate::common::{Result, TICK};
use crate::game::{self, Controls, Shot};
use crate::transport::Listener;

#[derive(Serialize, Deserialize)]
pub(crate) enum Order {
    Save,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    Listening { port: u16, tick: u64 },
    Played(Tick),
    Saved,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Tick {
    pub(crate) tick: u64,
    pub(crate) digest: Digest,
    pub(crate) controls: BTreeMap<u64, Controls>,
    pub(crate) shots: Vec<Shot>,
}

/// Serves the game that is saved in a folder, or else a new one.
pub(crate) fn run(folder: &Path) -> Result<()> {
    let (mut world, settings) = game::level::<D2>()?;
    let save = folder.join("gallery.save");
    if save.exists() {
        world.restore(&Checkpoint::read_from(File::open(&save)?)?)?;
    }
    let mut server = Server::new(world, settings)?;
    let (socket, orders) = (PoorSocket::bind(0)?, Orders::listen());
    report(&Report::Listening { port: socket.port()?, tick: server.world().tick() })?;
    let mut network = Listener::new(socket);

    loop {
        thread::sleep(TICK);
        network.receive();
        while let Some(event) = network.renet.get_event() {
            match event {
                ServerEvent::ClientConnected { client_id } => server.connect(client_id)?,
                ServerEvent::ClientDisconnected { client_id, .. } => server.disconnect(client_id),
            }
        }
        for player in network.renet.clients_id() {
            while let Some(message) =
                network.renet.receive_message(player, DefaultChannel::Unreliable)
            {
                if let Err(error) = server.receive(player, &message) {
                    eprintln!("player {player} is turned away: {error}");
                    network.renet.disconnect(player);
                }
            }
        }

        let (controls, shots) = (server.controls(), game::judge(&mut server)?);
        server.advance()?;
        let (tick, digest) = (server.world().tick(), server.world().digest());
        report(&Report::Played(Tick { tick, digest, controls, shots }))?;

        for (player, message) in server.messages() {
            network.renet.send_message(player, DefaultChannel::ReliableOrdered, message);
        }
        network.send();

        if let Some(Order::Save) = orders.take()? {
            // A crash in the middle must leave the old save whole.
            let mut file = NamedTempFile::new_in(folder)?;
            server.save().write_to(&mut file)?;
            file.as_file().sync_all()?;
            file.persist(&save)?;
            report(&Report::Saved)?;
        }
    }
}
