//! Two processes play five seconds of a game over UDP on 127.0.0.1, with delay and loss injected at
//! their sockets. The process that started them then checks that they agree on every tick.
//!
//! ```sh
//! cargo run --example peers --features ggrs
//! ```

mod game;
mod peer;
mod socket;

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, ExitCode, Stdio};
use std::{env, thread};

use peer::{Report, Result};
use socket::PoorSocket;

const TICKS: u64 = 300;

fn main() -> ExitCode {
    let outcome = match env::args_os().nth(1) {
        None => referee(),
        Some(role) if role == "peer-0" => be_peer(0),
        Some(role) if role == "peer-1" => be_peer(1),
        Some(_) => Err("this example takes no arguments".into()),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Says its port, hears the other's, plays, reports, and leaves when its input is closed.
fn be_peer(player: usize) -> Result<()> {
    let socket = PoorSocket::bind(player as u64)?;
    println!("{}", socket.port()?);
    let other_port = read_line(&mut io::stdin().lock())?.parse()?;
    let closed = thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));
    let hand_over = |report| Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?);
    peer::play(player, socket, other_port, TICKS, hand_over, || closed.is_finished())
}

fn referee() -> Result<()> {
    let start = |role| {
        let mut command = Command::new(env::current_exe()?);
        command.arg(role).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
    };
    let mut peers = [start("peer-0")?, start("peer-1")?];
    let reports = run_match(&mut peers);
    // Waiting closes a peer's input, which dismisses it.
    let [first, second] = peers.map(|mut peer| peer.wait());
    if !(first?.success() && second?.success()) {
        return Err("a peer has failed".into());
    }
    peer::judge(&reports?, TICKS)
}

fn run_match(peers: &mut [Child; 2]) -> Result<Vec<Report>> {
    let outputs = peers.iter_mut().filter_map(|peer| peer.stdout.take());
    let mut outputs: Vec<_> = outputs.map(BufReader::new).collect();
    let ports = outputs.iter_mut().map(read_line).collect::<Result<Vec<_>>>()?;
    let inputs = peers.iter_mut().filter_map(|peer| peer.stdin.as_mut());
    for (input, port) in inputs.zip(ports.iter().rev()) {
        writeln!(input, "{port}")?;
    }
    outputs.iter_mut().map(|output| Ok(serde_json::from_str(&read_line(output)?)?)).collect()
}

fn read_line(input: &mut impl BufRead) -> Result<String> {
    Ok(input.lines().next().ok_or("the other process has left")??)
}
