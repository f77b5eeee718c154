//! A network in memory that delays, reorders and loses packets. It counts rounds, not time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy_ggrs::ggrs::{DesyncDetection, Message, NonBlockingSocket};
use bevy_ggrs::prelude::*;

pub(crate) type Ggrs = GgrsConfig<u8, usize>;

#[derive(Default)]
pub(crate) struct Network {
    /// Nothing is lost in round 0, since ggrs would need its clock to shake hands again.
    pub(crate) round: u64,
    pub(crate) lost: u64,
    sent: [u64; 2],
    /// By receiver, with the round in which each is due.
    queues: [Vec<(u64, Message)>; 2],
}

struct Port(usize, Arc<Mutex<Network>>);

impl NonBlockingSocket<usize> for Port {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let Network { round, lost, sent, queues } = &mut *self.1.lock().unwrap();
        sent[to] += 1;
        match *round {
            0 => queues[to].push((0, message.clone())),
            _ if sent[to] % 5 == 0 => *lost += 1,
            _ => queues[to].push((*round + 2 + sent[to] * 7 % 4, message.clone())),
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Network { round, queues, .. } = &mut *self.1.lock().unwrap();
        let due = queues[self.0].extract_if(.., |(due, _)| due <= round);
        due.map(|(_, message)| (1 - self.0, message)).collect()
    }
}

pub(crate) fn peer(player: usize, sparse: bool, network: &Arc<Mutex<Network>>) -> Session<Ggrs> {
    let builder = SessionBuilder::<Ggrs>::new()
        .with_max_prediction_window(16)
        .with_sparse_saving_mode(sparse)
        .with_disconnect_timeout(Duration::from_secs(86_400))
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .add_player(PlayerType::Local, player)
        .and_then(|it| it.add_player(PlayerType::Remote(1 - player), 1 - player));
    Session::P2P(builder.unwrap().start_p2p_session(Port(player, network.clone())).unwrap())
}
