//! An authoritative server and two predicting clients play as separate processes, over renet on
//! 127.0.0.1, with delay and loss injected at their sockets. One client joins late, the other loses
//! its connection and comes back, and then the server is killed and restarted from its save.
//!
//! The process that starts them checks at the end that they agree on every confirmed tick.
//!
//! ```sh
//! cargo run --example server
//! ```

mod client;
#[path = "../common/mod.rs"]
mod common;
mod game;
mod server;
mod transport;

use std::collections::BTreeMap;
use std::env;
use std::path::Path;
use std::process::ExitCode;

use boxlock::D2;
use common::Result;
use common::process::Process;
use server::Tick;

/// How many ticks are played between one mishap and the next.
const ACT: u64 = 60;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    common::exit_code(match &arguments[..] {
        [] => referee(),
        [role, folder] if role == "server" => server::run(Path::new(folder)),
        [role, player] if role == "client" && player == "1" => client::run(1),
        [role, player] if role == "client" && player == "2" => client::run(2),
        _ => Err("this example takes no arguments".into()),
    })
}

/// One run of the server, as the referee sees it.
struct Run {
    process: Process<server::Order, server::Report>,
    port: u16,
    start: u64,
    ticks: Vec<Tick>,
}

impl Run {
    fn start(folder: &Path) -> Result<Self> {
        let mut process = Process::start("server", folder)?;
        let server::Report::Listening { port, tick } = process.report()? else {
            return Err("no port was given".into());
        };
        Ok(Self { process, port, start: tick, ticks: Vec::new() })
    }

    /// Waits for a tick of some kind, and gives its number.
    fn until(&mut self, wanted: impl Fn(&Tick) -> bool) -> Result<u64> {
        loop {
            if let server::Report::Played(tick) = self.process.report()? {
                let found = wanted(&tick).then_some(tick.tick);
                self.ticks.push(tick);
                if let Some(found) = found {
                    return Ok(found);
                }
            }
        }
    }

    fn save(&mut self) -> Result<u64> {
        self.process.order(&server::Order::Save)?;
        while let server::Report::Played(tick) = self.process.report()? {
            self.ticks.push(tick);
        }
        Ok(self.start + self.ticks.len() as u64)
    }

    fn kill(&mut self) -> Result<()> {
        for report in self.process.kill()? {
            if let server::Report::Played(tick) = report {
                self.ticks.push(tick);
            }
        }
        Ok(())
    }
}

/// A client, as the referee sees it.
struct Player {
    process: Process<client::Order, client::Report>,
    ticks: Vec<client::Report>,
}

impl Player {
    fn start(id: u8, port: u16) -> Result<Self> {
        let mut process = Process::start("client", id.to_string())?;
        process.order(&client::Order::Connect { port, run: 0 })?;
        Ok(Self { process, ticks: Vec::new() })
    }

    /// Waits until it has joined a run at some tick from `earliest` on, and has played for a while.
    fn settle(&mut self, run: usize, earliest: u64) -> Result<u64> {
        loop {
            let report = self.process.report()?;
            self.ticks.push(report);
            if report.run == run && report.joined_at >= earliest && report.tick >= earliest + ACT {
                return Ok(report.joined_at);
            }
        }
    }
}

fn referee() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let both = |tick: &Tick| tick.controls.len() == 2;
    let mut first_run = Run::start(folder.path())?;
    let mut early = Player::start(1, first_run.port)?;
    println!("tick {}: player 1 joins", early.settle(0, 0)?);
    let mut late = Player::start(2, first_run.port)?;
    println!("tick {}: player 2 joins late", late.settle(0, ACT)?);
    first_run.until(both)?;

    early.process.order(&client::Order::Unplug(true))?;
    let gone = first_run.until(|tick| !tick.controls.contains_key(&1))?;
    println!("tick {gone}: player 1 has timed out");
    early.process.order(&client::Order::Unplug(false))?;
    println!("tick {}: player 1 reconnects", early.settle(0, gone - 1)?);
    first_run.until(both)?;

    let saved = first_run.save()?;
    first_run.until(|tick| tick.tick >= saved + ACT / 2)?;
    first_run.kill()?;
    let mut second_run = Run::start(folder.path())?;
    if second_run.start != saved {
        return Err("the server has not started from its save".into());
    }
    println!(
        "tick {}: the server is killed, and restarts from tick {saved}",
        first_run.ticks.len()
    );
    let mut players = [early, late];
    for player in &mut players {
        player.process.order(&client::Order::Connect { port: second_run.port, run: 1 })?;
    }
    for (id, player) in (1..).zip(&mut players) {
        second_run
            .until(|tick| tick.shots.iter().any(|s| s.player == id && s.hit && !s.hits_now))?;
        println!("tick {}: player {id} is back", player.settle(1, saved)?);
    }
    for player in &mut players {
        player.ticks.extend(player.process.kill()?);
    }
    second_run.kill()?;
    judge(&[first_run, second_run], &players)
}

/// Plays the server's turns again in one world that is never saved or sent, and holds every
/// confirmed digest against that.
fn judge(runs: &[Run], players: &[Player]) -> Result<()> {
    let (mut world, mut truth) = (game::level::<D2>()?.0, BTreeMap::new());
    for (index, run) in runs.iter().enumerate() {
        world.rewind(run.start)?;
        for Tick { tick, digest, controls, shots } in &run.ticks {
            game::replay(&mut world, controls, shots)?;
            if (*tick, *digest) != (world.tick(), world.digest()) {
                return Err(format!("the server differs from its own turns at tick {tick}").into());
            }
            truth.insert((index, *tick), *digest);
        }
    }
    let shots: Vec<_> = runs.iter().flat_map(|run| &run.ticks).flat_map(|t| &t.shots).collect();
    let hits = shots.iter().filter(|shot| shot.hit).count();
    let hits_now = shots.iter().filter(|shot| shot.hits_now).count();
    println!("{hits} of {} shots hit; without lag compensation {hits_now} would have", shots.len());

    for (id, Player { ticks, .. }) in (1..).zip(players) {
        if let Some(wrong) = ticks.iter().find(|t| truth.get(&(t.run, t.tick)) != Some(&t.digest)) {
            return Err(
                format!("player {id} differs from the server at tick {}", wrong.tick).into()
            );
        }
        let corrections = ticks.iter().filter(|tick| tick.corrected).count();
        println!(
            "player {id}: {} ticks confirmed, {corrections} predictions corrected",
            ticks.len()
        );
    }
    println!("every confirmed digest agrees with the match played offline");
    Ok(())
}
