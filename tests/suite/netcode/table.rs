//! Matches of several peers in one thread, over a network that counts rounds instead of time.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use boxlock::netcode::ggrs::{
    InputStatus, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState,
};
use boxlock::netcode::{Driver, Error, GgrsSession, Peer};
use boxlock::{D2, Digest, Timeline};

use super::Ggrs;
use super::game::{self, Pit};

/// The round in which a message is due, and its sender.
type Sent = (u64, usize, Message);

/// Messages that arrive some rounds after they were sent.
#[derive(Default)]
pub(super) struct Network {
    pub(super) round: u64,
    pub(super) lag: u64,
    /// Whatever is sent from the first address of such a pair to the second is lost.
    cuts: Vec<(usize, usize)>,
    queues: [VecDeque<Sent>; 4],
}

impl Network {
    /// Holds back what is on its way between two addresses.
    pub(super) fn take(&mut self, from: usize, to: usize) -> VecDeque<Sent> {
        let (taken, left) = self.queues[to].drain(..).partition(|sent| sent.1 == from);
        self.queues[to] = left;
        taken
    }

    pub(super) fn put_back(&mut self, to: usize, taken: VecDeque<Sent>) {
        self.queues[to].extend(taken);
    }
}

pub(super) struct Port(pub(super) usize, pub(super) Arc<Mutex<Network>>);

impl NonBlockingSocket<usize> for Port {
    fn send_to(&mut self, message: &Message, to: &usize) {
        let mut network = self.1.lock().unwrap();
        let due = network.round + network.lag;
        if !network.cuts.contains(&(self.0, *to)) {
            network.queues[*to].push_back((due, self.0, message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Network { round, queues, .. } = &mut *self.1.lock().unwrap();
        let count = queues[self.0].iter().take_while(|(due, ..)| due <= round).count();
        queues[self.0].drain(..count).map(|(_, from, message)| (from, message)).collect()
    }
}

pub(super) type Builder = SessionBuilder<Ggrs<D2>>;
pub(super) type Plain = P2PSession<Ggrs<D2>>;
pub(super) type Guarded = Peer<Ggrs<D2>>;
pub(super) type Rules = fn(&mut Timeline<D2, Pit>, &[(u8, InputStatus)]) -> boxlock::Result<()>;

/// A way to set ggrs up, and the lag to play it with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Rollback(u64),
    Sparse(u64),
    /// Without lag, since ggrs would then need its clock to send inputs again.
    Lockstep,
}

pub(super) const MODES: [Mode; 5] =
    [Mode::Rollback(0), Mode::Rollback(3), Mode::Sparse(0), Mode::Sparse(3), Mode::Lockstep];

/// Nobody times out, however slow the machine.
pub(super) fn patient<T: boxlock::netcode::ggrs::Config>() -> SessionBuilder<T> {
    SessionBuilder::new().with_disconnect_timeout(Duration::from_secs(86_400))
}

/// Either kind of peer-to-peer session.
pub(super) trait Kind: GgrsSession<Ggrs<D2>> {
    fn start(builder: Builder, port: Port) -> Self;
    fn plain(&mut self) -> &mut Plain;
}

impl Kind for Plain {
    fn start(builder: Builder, port: Port) -> Self {
        builder.start_p2p_session(port).unwrap()
    }
    fn plain(&mut self) -> &mut Plain {
        self
    }
}

impl Kind for Guarded {
    fn start(builder: Builder, port: Port) -> Self {
        Peer::start(builder, port).unwrap()
    }
    fn plain(&mut self) -> &mut Plain {
        self
    }
}

/// One player, whose handle is also its address.
pub(super) struct Seat<S> {
    pub(super) session: S,
    pub(super) driver: Driver<D2, Pit>,
    pub(super) rules: Rules,
    /// Those of the confirmed ticks, from the first.
    pub(super) digests: Vec<Digest>,
    pub(super) errors: Vec<Error>,
}

impl<S: Kind> Seat<S> {
    pub(super) fn new(builder: Builder, port: Port) -> Self {
        let (session, driver) = (S::start(builder, port), Driver::new(game::new().unwrap()));
        Self { session, driver, rules, digests: Vec::new(), errors: Vec::new() }
    }
}

/// One player's side of a session.
pub(super) fn builder(player: usize, players: usize, mode: Mode) -> Builder {
    let builder = match mode {
        Mode::Rollback(_) => patient(),
        Mode::Sparse(_) => patient().with_sparse_saving_mode(true),
        Mode::Lockstep => patient().with_max_prediction_window(0),
    };
    (0..players).fold(builder.with_num_players(players).unwrap(), |builder, other| {
        let kind = if other == player { PlayerType::Local } else { PlayerType::Remote(other) };
        builder.add_player(kind, other).unwrap()
    })
}

pub(super) struct Table<S> {
    pub(super) network: Arc<Mutex<Network>>,
    /// To leave, a player is popped.
    pub(super) seats: Vec<Seat<S>>,
}

impl<S: Kind> Table<S> {
    /// Players who have not heard from each other yet. `options` has each one's builder.
    pub(super) fn with(players: usize, mode: Mode, options: fn(usize, Builder) -> Builder) -> Self {
        let network = Arc::new(Mutex::new(Network::default()));
        network.lock().unwrap().lag = match mode {
            Mode::Rollback(lag) | Mode::Sparse(lag) => lag,
            Mode::Lockstep => 0,
        };
        let seat = |player| {
            Seat::new(
                options(player, builder(player, players, mode)),
                Port(player, network.clone()),
            )
        };
        Self { seats: (0..players).map(seat).collect(), network }
    }

    pub(super) fn new(players: usize, mode: Mode) -> Self {
        Self::with(players, mode, |_, builder| builder)
    }

    /// Each player in turn gives an input and advances.
    pub(super) fn play(&mut self, rounds: u64) {
        for _ in 0..rounds {
            self.network.lock().unwrap().round += 1;
            for (player, seat) in self.seats.iter_mut().enumerate() {
                let session = seat.session.plain();
                session.poll_remote_clients();
                if session.current_state() == SessionState::Running {
                    let buttons = game::buttons(player, seat.driver.world().tick());
                    session.add_local_input(player, buttons).unwrap();
                    seat.errors.extend(seat.driver.advance(&mut seat.session, seat.rules).err());
                    seat.digests.extend(seat.driver.confirmed().iter().map(|tick| tick.digest));
                }
            }
        }
    }

    pub(super) fn cut(&self, from: usize, to: usize) {
        self.network.lock().unwrap().cuts.push((from, to));
    }
}

/// Players from the third on press the first two's buttons too, and one who has left holds one down.
pub(super) fn rules(
    world: &mut Timeline<D2, Pit>,
    inputs: &[(u8, InputStatus)],
) -> boxlock::Result<()> {
    let mut buttons = [0; 2];
    for (player, &(pressed, status)) in inputs.iter().enumerate() {
        buttons[player % 2] ^= pressed | u8::from(status == InputStatus::Disconnected);
    }
    world.input(buttons)
}

/// The digests of a match with no network, in which each player presses buttons for so many frames.
pub(super) fn offline(frames_played: &[u64], ticks: usize) -> Vec<Digest> {
    offline_with(ticks, |frame| frames_played.iter().map(|played| frame < *played).collect())
}

/// The same, given for each frame whether each player of its session is still connected.
pub(super) fn offline_with(ticks: usize, connected: impl Fn(u64) -> Vec<bool>) -> Vec<Digest> {
    let mut world = game::new::<D2>().unwrap();
    let tick = |frame| {
        let input = |(player, connected)| match connected {
            true => (game::buttons(player, frame), InputStatus::Confirmed),
            false => (0, InputStatus::Disconnected),
        };
        let inputs = Vec::from_iter(connected(frame).into_iter().enumerate().map(input));
        rules(&mut world, &inputs).unwrap();
        world.step().unwrap();
        world.digest()
    };
    (0..ticks as u64).map(tick).collect()
}
