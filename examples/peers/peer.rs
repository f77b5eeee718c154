//! One player's side of the match.

use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr};
use std::thread;
use std::time::{Duration, Instant};

use boxlock::netcode::ggrs::{GgrsEvent, PlayerType, SessionBuilder, SessionState};
use boxlock::netcode::{Driver, GgrsConfig, Peer};
use boxlock::{D2, Digest};
use serde::{Deserialize, Serialize};

use super::game::{self, Pit};
use super::socket::PoorSocket;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const FRAME: Duration = Duration::from_micros(16_667);
/// However the other side fares, a peer stops after this long.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// What a peer has seen confirmed.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Report {
    /// One for each tick, from the first.
    digests: Vec<Digest>,
    events: usize,
    /// How many steps it took for them, those after a rollback included.
    steps: u64,
}

/// Plays until `ticks` are confirmed, hands over the report, and then stays on the line until
/// `dismissed`, since the other peer may still lack some inputs.
pub(crate) fn play(
    player: usize,
    socket: PoorSocket,
    other_port: u16,
    ticks: u64,
    hand_over: impl FnOnce(Report) -> Result<()>,
    dismissed: impl Fn() -> bool,
) -> Result<()> {
    let other = SocketAddr::from((Ipv4Addr::LOCALHOST, other_port));
    let builder = SessionBuilder::<GgrsConfig<D2, u8, Pit>>::new()
        .with_disconnect_timeout(TIME_LIMIT)
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(other), 1 - player)?;
    let mut session = Peer::start(builder, socket)?;
    let mut driver = Driver::new(game::new()?);
    let (mut report, deadline) = (Report::default(), Instant::now() + TIME_LIMIT);

    while (report.digests.len() as u64) < ticks {
        if dismissed() || Instant::now() > deadline {
            return Err(format!("gave up with {} ticks confirmed", report.digests.len()).into());
        }
        thread::sleep(FRAME);
        session.poll_remote_clients();
        for event in session.events() {
            if let GgrsEvent::WaitRecommendation { skip_frames } = event {
                thread::sleep(FRAME * skip_frames);
            }
        }
        if session.current_state() != SessionState::Running {
            continue;
        }
        session.add_local_input(player, game::buttons(player, driver.world().tick()))?;
        // A desync is an error here.
        driver.advance(&mut session, game::rules)?;
        for confirmed in driver.confirmed().iter().filter(|confirmed| confirmed.tick <= ticks) {
            report.digests.push(confirmed.digest);
            report.events += confirmed.events.len();
        }
    }

    hand_over(Report { steps: driver.world().stats().steps, ..report })?;
    while !dismissed() && Instant::now() < deadline {
        thread::sleep(FRAME);
        session.poll_remote_clients();
    }
    Ok(())
}

/// Holds each peer's report against the same match played with no network.
pub(crate) fn judge(reports: &[Report], ticks: u64) -> Result<()> {
    let mut truth = Report::default();
    game::offline::<D2>(ticks, |world| {
        truth.digests.push(world.digest());
        truth.events += world.events().len();
    })?;
    for (player, Report { digests, events, steps }) in reports.iter().enumerate() {
        let last = digests.last().ok_or("nothing was confirmed")?;
        println!("peer {player}: {ticks} ticks in {steps} steps, {events} events, digest {last}");
        if (digests, *events) != (&truth.digests, truth.events) {
            return Err(format!("peer {player} differs from the match played offline").into());
        }
    }
    println!("both agree with the match played offline, on every tick");
    Ok(())
}
