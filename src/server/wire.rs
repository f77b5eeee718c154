//! The messages, and their limits. Each is a version byte and then postcard.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{Error, Result, Subject};

const VERSION: u8 = 1;

pub(super) const MAX_PLAYERS: usize = 1024;
/// How many ticks ahead of the server a client's controls can be.
pub(super) const MAX_LEAD: u64 = 240;
pub(super) const MAX_CONTROLS_BYTES: usize = 256;
/// A client's message fits one datagram.
pub(super) const MAX_REPORT_BYTES: usize = 1100;
/// How many ticks' controls it repeats, if they fit.
pub(super) const MAX_REPORT_TICKS: usize = 16;
/// Of all the rulings of one turn.
pub(super) const MAX_RULING_BYTES: usize = 65_536;
/// Room for the most players, each with its id, and the rulings.
pub(super) const MAX_TURN_BYTES: usize = 400_000;
/// No match lasts this long, so adding to a tick cannot overflow.
const MAX_TICK: u64 = 1 << 62;

/// From the server.
#[derive(Serialize, Deserialize)]
pub(super) enum Update<'a> {
    /// Where a client starts, or starts again.
    World { player: u64, last_turn: &'a [u8], checkpoint: &'a [u8] },
    /// What was played from `tick`, and the digest that came of it.
    Turn { tick: u64, turn: &'a [u8], digest: u64, echo: Option<Echo> },
}

/// The report that a client made at its `clock` came just in time for the turn of `tick`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Echo {
    pub(super) clock: u64,
    pub(super) tick: u64,
}

/// From a client.
#[derive(Serialize, Deserialize)]
pub(super) struct Report<'a> {
    /// The tick of the last world that it was sent. A report from before that one is out of date.
    pub(super) joined_at: u64,
    /// How often it has advanced.
    pub(super) clock: u64,
    /// It cannot follow the turns, and needs the world again.
    pub(super) lost: bool,
    #[serde(borrow)]
    pub(super) moves: Vec<Move<'a>>,
}

/// A player's controls for the turn of `tick`, chosen while it saw the world at `seen`.
#[derive(Serialize, Deserialize)]
pub(super) struct Move<'a> {
    pub(super) tick: u64,
    pub(super) seen: u64,
    pub(super) controls: &'a [u8],
}

pub(super) fn refusal(what: &str, reason: impl Display) -> Error {
    Error::invalid(Subject::Named("netcode"), what, reason.to_string())
}

pub(super) fn check_tick(tick: u64) -> Result<()> {
    if tick > MAX_TICK {
        return Err(refusal("the tick", format!("is {tick}, must be at most {MAX_TICK}")));
    }
    Ok(())
}

pub(super) fn encode(what: &str, value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_stdvec(value).map_err(|error| refusal(what, format!("cannot be written: {error}")))
}

pub(super) fn encode_controls(controls: &impl Serialize) -> Result<Vec<u8>> {
    let bytes = encode("the controls", controls)?;
    Error::check_count("bytes of controls", bytes.len(), MAX_CONTROLS_BYTES).map(|()| bytes)
}

pub(super) fn decode<'a, T: Deserialize<'a>>(what: &str, bytes: &'a [u8]) -> Result<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        Ok(_) => Err(refusal(what, "cannot be read: there are bytes left over")),
        Err(error) => Err(refusal(what, format!("cannot be read: {error}"))),
    }
}

pub(super) fn write(message: &impl Serialize) -> Result<Vec<u8>> {
    encode("the message", &(VERSION, message))
}

pub(super) fn read<'a, T: Deserialize<'a>>(message: &'a [u8]) -> Result<T> {
    match message {
        [VERSION, rest @ ..] => decode("the message", rest),
        [other, ..] => Err(refusal(
            "the message",
            format!("is of protocol version {other}, must be of version {VERSION}"),
        )),
        [] => Err(refusal("the message", "is empty")),
    }
}
