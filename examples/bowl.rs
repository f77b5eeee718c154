//! The game that docs/tutorial.md builds: two players, a server and a slow line.

use std::collections::{BTreeMap, VecDeque};

use boxlock::script::Recording;
use boxlock::server::{Client, Rules, Server, Settings, Turn};
use boxlock::{Body, Config, D2, Editor, EventKind, Game, Result, Shape, Timeline2};
use serde::{Deserialize, Serialize};

const BOWL: u64 = 100;
const PIT: u64 = 101;
const PUCK: u64 = 102;

fn level() -> Result<Timeline2<Match>> {
    let mut world = Timeline2::with_game(Config::default(), Match::default())?;
    // A chain is solid from the right of its direction, so a floor runs from right to left.
    let bowl = Shape::chain([[6.0, 0.4], [5.0, 0.0], [-5.0, 0.0], [-6.0, 0.4]]);
    world.spawn(BOWL, Body::fixed().shape(bowl))?;
    let pit = Shape::cuboid([500.0, 1.0]).sensor(true);
    world.spawn(PIT, Body::fixed().at([0.0, -4.0]).shape(pit))?;
    world.spawn(PUCK, Body::dynamic().at([0.0, 1.0]).shape(Shape::ball(0.3)))?;
    Ok(world)
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Match {
    /// The player who touched the puck last.
    striker: Option<u64>,
    scores: BTreeMap<u64, u64>,
}

impl Game<D2> for Match {
    type Input = Turn<i8>;

    fn apply(&mut self, world: &mut Editor<'_, D2>, turn: &Turn<i8>) -> Result<()> {
        for event in world.events() {
            match (event.kind, event.other(PUCK).map(|other| other.entity)) {
                (EventKind::Begin { .. }, Some(player @ ..BOWL)) => self.striker = Some(player),
                (EventKind::SensorBegin, Some(PIT)) => {
                    if let Some(player) = self.striker.take() {
                        *self.scores.entry(player).or_default() += 1;
                    }
                    put_back(world, PUCK)?;
                }
                (EventKind::SensorBegin, None) => put_back(world, event.b.entity)?,
                _ => {}
            }
        }
        for (&player, &push) in &turn.controls {
            if !world.contains(player) {
                let start = [4.0 * player as f32 - 6.0, 1.0];
                world.spawn(player, Body::dynamic().at(start).shape(Shape::ball(0.5)))?;
            }
            world.apply_force(player, [12.0 * f32::from(push), 0.0])?;
        }
        Ok(())
    }

    fn checksum(&self) -> u64 {
        self.scores.iter().map(|(player, score)| score << (16 * player)).sum()
    }
}

fn put_back(world: &mut Editor<'_, D2>, entity: u64) -> Result<()> {
    world.teleport(entity, [0.1, 2.0])?;
    world.set_linear_velocity(entity, [0.0, 0.0])
}

impl Rules<D2> for Match {
    type Controls = i8;
    type Ruling = ();

    fn allows(controls: &i8) -> bool {
        (-1..=1).contains(controls)
    }
}

#[derive(Default)]
struct Line(VecDeque<Vec<Vec<u8>>>);

impl Line {
    /// Takes this tick's messages, and gives those that arrive on it.
    fn carry(&mut self, sent: impl IntoIterator<Item = Vec<u8>>) -> Vec<Vec<u8>> {
        self.0.push_back(sent.into_iter().collect());
        if self.0.len() > 5 { self.0.pop_front().unwrap_or_default() } else { Vec::new() }
    }
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let mut world = level()?;
    let file = std::env::args().nth(1).unwrap_or("bowl.jsonl".into());
    world.record(&Recording::new(&file))?;
    let mut server = Server::new(world, Settings::default())?;
    let mut players = Vec::new();
    for player in [1, 2] {
        server.connect(player)?;
        let client = Client::new(level()?, Settings::default())?;
        players.push((player, client, Line::default(), Line::default()));
    }

    let mut corrections = 0;
    for _ in 0..1200 {
        server.advance()?;
        let sent = Vec::from_iter(server.messages());
        for (player, client, down, up) in &mut players {
            let own = sent.iter().filter(|(to, _)| to == player).map(|(_, bytes)| bytes.to_vec());
            for message in down.carry(own) {
                client.receive(&message)?;
            }
            client.advance(|tick| if tick / (50 + 25 * *player) % 2 == 0 { 1 } else { -1 })?;
            corrections += u32::from(client.rolled_back_to().is_some());
            for message in up.carry(client.message()) {
                server.receive(*player, &message)?;
            }
        }
    }

    for (player, client, ..) in &players {
        let confirmed = client.confirmed_world();
        assert_eq!(confirmed.digest(), server.world().digest_at(confirmed.tick())?);
        println!("player {player} agrees with the server: {:?}", confirmed.game().scores);
    }
    println!("the clients mended {corrections} wrong guesses, and {file} has the match");
    Ok(())
}
