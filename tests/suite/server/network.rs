//! A server and its clients in one thread, over a seeded network that counts rounds instead of time.

use std::collections::{BTreeMap, VecDeque};

use boxlock::server::{Client, Confirmed, Server, Settings};
use boxlock::{Digest, Dimension, Error, Event};
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

use super::game::{self, Controls, Gallery, Shot};
use crate::common::seeded;

/// The rounds that a message takes, and the share of messages that are lost, in percent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weather {
    pub(super) delay: u64,
    pub(super) jitter: u64,
    pub(super) loss: u64,
}

pub(super) const CALM: Weather = Weather { delay: 4, jitter: 0, loss: 0 };
pub(super) const POOR: Weather = Weather { delay: 3, jitter: 3, loss: 15 };

/// One player's client, its connection, and what it has seen.
pub(super) struct Side<D: Dimension> {
    pub(super) id: u64,
    pub(super) client: Client<D, Gallery>,
    /// How often it advances in 100 rounds.
    pub(super) rate: u64,
    /// Each with the round in which it is due.
    pub(super) down: VecDeque<(u64, Vec<u8>)>,
    pub(super) up: Vec<(u64, Vec<u8>)>,
    pub(super) confirmed: Vec<Confirmed<D>>,
    pub(super) chosen: BTreeMap<u64, Controls>,
    /// The last digest that was predicted for each tick.
    pub(super) predicted: BTreeMap<u64, Digest>,
    pub(super) rollbacks: Vec<u64>,
    pub(super) errors: Vec<Error>,
}

pub(super) struct Match<D: Dimension> {
    pub(super) server: Server<D, Gallery>,
    pub(super) sides: Vec<Side<D>>,
    pub(super) weather: Weather,
    /// What the server has played, from tick 0.
    pub(super) turns: Vec<(BTreeMap<u64, Controls>, Vec<Shot>)>,
    round: u64,
    random: TestRng,
}

pub(super) fn client<D: Dimension>() -> Client<D, Gallery> {
    let (world, settings) = game::level().unwrap();
    Client::new(world, settings).unwrap()
}

pub(super) fn server<D: Dimension>(change: fn(Settings<D>) -> Settings<D>) -> Server<D, Gallery> {
    let (world, settings) = game::level().unwrap();
    Server::new(world, change(settings)).unwrap()
}

impl<D: Dimension> Match<D> {
    pub(super) fn new(players: u64, weather: Weather) -> Self {
        let (server, random) = (server(|settings| settings), seeded(14));
        let mut new =
            Self { server, sides: Vec::new(), weather, turns: Vec::new(), round: 0, random };
        (1..=players).for_each(|id| new.join(id));
        new
    }

    pub(super) fn join(&mut self, id: u64) {
        self.server.connect(id).unwrap();
        self.sides.push(Side {
            id,
            client: client(),
            rate: 100,
            down: VecDeque::new(),
            up: Vec::new(),
            confirmed: Vec::new(),
            chosen: BTreeMap::new(),
            predicted: BTreeMap::new(),
            rollbacks: Vec::new(),
            errors: Vec::new(),
        });
    }

    pub(super) fn play(&mut self, rounds: u64) {
        for _ in 0..rounds {
            self.round += 1;
            self.serve();
            (0..self.sides.len()).for_each(|index| self.follow(index));
        }
    }

    /// When a message that is sent now arrives, if it does.
    fn arrival(&mut self) -> Option<u64> {
        let Weather { delay, jitter, loss } = self.weather;
        let due = self.round + delay + self.random.next_u64() % (jitter + 1);
        (self.random.next_u64() % 100 >= loss).then_some(due)
    }

    fn serve(&mut self) {
        for side in &mut self.sides {
            for (_, message) in side.up.extract_if(.., |(due, _)| *due <= self.round) {
                side.errors.extend(self.server.receive(side.id, &message).err());
            }
        }
        self.turns.push((self.server.controls(), game::judge(&mut self.server).unwrap()));
        self.server.advance().unwrap();
        for (id, message) in self.server.messages() {
            // A reliable channel sends it again every third round, until it gets through.
            let due = (0..100).find_map(|tries| Some(self.arrival()? + 3 * tries)).unwrap();
            if let Some(side) = self.sides.iter_mut().find(|side| side.id == id) {
                side.down.push_back((due, message));
            }
        }
    }

    fn follow(&mut self, index: usize) {
        let (round, rate) = (self.round, self.sides[index].rate);
        for _ in (round - 1) * rate / 100..round * rate / 100 {
            // One message in ten comes twice.
            let again = self.arrival().filter(|_| round.is_multiple_of(10)).map(|due| due + 5);
            let arrivals = self.arrival().into_iter().chain(again);
            let side = &mut self.sides[index];
            while let Some((_, message)) = side.down.pop_front_if(|(due, _)| *due <= round) {
                side.errors.extend(side.client.receive(&message).err());
            }
            let person = game::person(&side.client).unwrap();
            let outcome = side.client.advance(|tick| {
                side.chosen.insert(tick, person(tick));
                person(tick)
            });
            side.errors.extend(outcome.err());
            side.confirmed.extend_from_slice(side.client.confirmed());
            side.rollbacks.extend(side.client.rolled_back_to());
            side.predicted.insert(side.client.world().tick(), side.client.world().digest());
            if let Some(message) = side.client.message() {
                side.up.extend(arrivals.map(|due| (due, message.clone())));
            }
        }
    }

    /// The digest and events of each tick from the first, in a plain timeline given the same turns.
    pub(super) fn offline(&self) -> Vec<(Digest, Vec<Event<D>>)> {
        let mut world = game::level::<D>().unwrap().0;
        let play = |(controls, shots): &(_, Vec<_>)| {
            game::replay(&mut world, controls, shots).unwrap();
            (world.digest(), world.events().to_vec())
        };
        self.turns.iter().map(play).collect()
    }

    /// No side has had an error, is far behind, or has confirmed a tick twice or wrongly.
    #[track_caller]
    pub(super) fn assert_agreed(&self) {
        let truth = self.offline();
        assert_eq!(self.server.world().digest(), truth.last().unwrap().0);
        for Side { id, confirmed, errors, .. } in &self.sides {
            assert_eq!(errors, &[], "player {id}");
            assert!(confirmed.is_sorted_by(|a, b| a.tick < b.tick), "player {id}");
            assert!(confirmed.last().unwrap().tick + 30 > truth.len() as u64, "player {id}");
            for Confirmed { tick, digest, events, .. } in confirmed {
                assert_eq!((*digest, events.to_vec()), truth[*tick as usize - 1], "player {id}");
            }
        }
    }

    /// How many of the turns from this tick on had other controls than the player chose for them.
    pub(super) fn missed(&self, index: usize, from: usize) -> usize {
        let Side { id, chosen, .. } = &self.sides[index];
        let turns = (0..).zip(&self.turns).skip(from);
        turns
            .filter(|(tick, turn)| turn.0.get(id).is_none_or(|c| Some(c) != chosen.get(tick)))
            .count()
    }

    pub(super) fn shots(&self, from: usize) -> Vec<Shot> {
        self.turns[from..].iter().flat_map(|turn| turn.1.clone()).collect()
    }
}
