//! Two processes play a game over UDP on 127.0.0.1, with delay and loss injected at their sockets.
//! The second joins late, desyncs, is brought back, crashes, and joins again.
//!
//! The process that starts them stands in for a lobby: it tells them who is playing and carries the
//! checkpoints. At the end it checks that they agree on every tick.
//!
//! ```sh
//! cargo run --example peers --features ggrs
//! ```

#[path = "../common/mod.rs"]
mod common;
mod game;
mod peer;

use std::env;
use std::process::ExitCode;

use boxlock::D2;
use common::Result;
use common::process::Process;
use peer::{Order, Report, Tick};

/// How many ticks are played between one mishap and the next.
const ACT: u64 = 60;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    common::exit_code(match &arguments[..] {
        [] => referee(),
        [role, player] if role == "peer" && player == "0" => peer::play(0),
        [role, player] if role == "peer" && player == "1" => peer::play(1),
        _ => Err("this example takes no arguments".into()),
    })
}

/// A peer as the referee sees it.
struct Side {
    process: Process<Order, Report>,
    port: u16,
    ticks: Vec<Tick>,
}

impl Side {
    fn start(player: usize) -> Result<Self> {
        let mut process = Process::start("peer", player.to_string())?;
        let Report::Port(port) = process.report()? else { return Err("no port was given".into()) };
        Ok(Self { process, port, ticks: Vec::new() })
    }

    /// Keeps the ticks that it confirms until `wanted` makes something of a report.
    fn until<T>(&mut self, wanted: impl Fn(&Report) -> Option<T>) -> Result<T> {
        loop {
            let report = self.process.report()?;
            let found = wanted(&report);
            if let Report::Confirmed(tick) = report {
                self.ticks.push(tick);
            }
            if let Some(found) = found {
                return Ok(found);
            }
        }
    }

    fn reach(&mut self, tick: u64) -> Result<()> {
        while self.ticks.last().is_none_or(|last| last.tick < tick) {
            self.until(|_| Some(()))?;
        }
        Ok(())
    }
}

/// Starts both anew from the host's confirmed checkpoint, and lets them play for a while.
fn bring_together(host: &mut Side, guest: &mut Side, what: &str) -> Result<()> {
    host.process.order(&Order::Pause)?;
    let (tick, checkpoint) = host.until(|report| match report {
        Report::Paused { tick, checkpoint } => Some((*tick, checkpoint.clone())),
        _ => None,
    })?;
    println!("tick {tick}: the guest {what}, from a checkpoint of {} bytes", checkpoint.len());
    host.process.order(&Order::Resume { checkpoint: checkpoint.clone(), other: guest.port })?;
    guest.process.order(&Order::Resume { checkpoint, other: host.port })?;
    // What the guest has confirmed by itself until then is not the match's.
    while !matches!(guest.process.report()?, Report::Resumed) {}
    guest.reach(tick + ACT)?;
    host.reach(tick + ACT)
}

fn referee() -> Result<()> {
    let mut host = Side::start(0)?;
    host.reach(ACT)?;
    let mut guest = Side::start(1)?;
    bring_together(&mut host, &mut guest, "joins")?;

    guest.process.order(&Order::Slip)?;
    let desync = loop {
        if let Report::Desync(message) = guest.process.report()? {
            break message;
        }
    };
    println!("the guest slips, and reports a {desync}");
    bring_together(&mut host, &mut guest, "is brought back")?;

    guest.process.kill()?;
    host.process.order(&Order::Drop)?;
    let alone = |report: &Report| match report {
        Report::Confirmed(tick) if !tick.together => Some(tick.tick),
        _ => None,
    };
    let tick = host.until(alone)?;
    println!("tick {tick}: the guest has crashed, and the host plays on");
    host.reach(tick + ACT)?;
    let mut returned = Side::start(1)?;
    bring_together(&mut host, &mut returned, "joins again")?;

    judge(&host.ticks, &[guest.ticks, returned.ticks].concat())
}

/// Holds what each has confirmed against the same match played with no network.
fn judge(host: &[Tick], guest: &[Tick]) -> Result<()> {
    let (mut truth, together) = (Vec::new(), |frame| host[frame as usize].together);
    game::offline::<D2>(host.len() as u64, together, |world| {
        let (tick, digest, events) = (world.tick(), world.digest(), world.events().len());
        truth.push(Tick { tick, digest, events, together: together(tick - 1) });
    })?;
    if host != truth {
        return Err("the host differs from the match played offline".into());
    }
    if let Some(wrong) = guest.iter().find(|tick| truth.get(tick.tick as usize - 1) != Some(tick)) {
        return Err(format!("the guest differs from the host at tick {}", wrong.tick).into());
    }
    let (all, shared) = (host.len(), guest.len());
    println!("the host's {all} ticks and the guest's {shared} agree with the match played offline");
    Ok(())
}
