//! Finds where two runs part.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::answer::json;
use super::player::Playback;
use super::{Error, Player};
use crate::math::{D2, D3, Dimension};
use crate::model::{BodyState, Command};
use crate::timeline::{Difference, Reading};

/// What [`diff`] found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The first tick that was compared: the later of those at which the runs begin.
    pub first: u64,
    /// The last tick that was compared.
    pub tick: u64,
    /// The first difference in state. With `None` the runs are the same.
    pub difference: Option<Difference>,
    /// The first command that differs, up to that tick.
    pub command: Option<CommandDifference>,
    /// The first key of the headers' `config` that differs and can change a result.
    pub setting: Option<&'static str>,
}

/// The first command in which two runs differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CommandDifference {
    /// The tick at which it was given.
    pub tick: u64,
    /// The first run's command as a line of JSON, or `None` if it has no more at this tick.
    pub a: Option<String>,
    /// The same for the second run.
    pub b: Option<String>,
}

/// Plays two files side by side, up to the first tick whose states differ, and leaves both there.
///
/// A file's body states, where it has them, stand for its run in place of those simulated here.
/// If the states agree and the recorded digests do not, the difference is in the field `digest`.
/// If one run ends before the other, it is in `length`. An error comes with the side that it is
/// from: 0 or 1.
///
/// Runs that begin at different ticks are compared from the later one. If they share no tick, the
/// difference is in `start`. A snapshot may already hold commands of its tick, so a difference at
/// that tick counts only if the next differs too, and the players are then left at the next.
pub fn diff(a: &mut Player<'_>, b: &mut Player<'_>) -> Result<Comparison, (usize, Error)> {
    match [a.dimension(), b.dimension()] {
        [2, 2] => compare::<D2>(a, b),
        [3, 3] => compare::<D3>(a, b),
        both => {
            let both = both.map(|dimension| Reading::Count(dimension as u64));
            let difference = Some(Difference::of_run(0, "dimension", both));
            Ok(Comparison { difference, ..Comparison::default() })
        }
    }
}

fn compare<D: Dimension>(
    a: &mut Player<'_>,
    b: &mut Player<'_>,
) -> Result<Comparison, (usize, Error)> {
    let starts = [advance(a, 0)?, advance(b, 1)?];
    let mut ticks = starts;
    while let [Some(left), Some(right)] = ticks {
        match left.cmp(&right) {
            Ordering::Less => ticks[0] = advance(a, 0)?,
            Ordering::Greater => ticks[1] = advance(b, 1)?,
            Ordering::Equal => break,
        }
    }
    let starts = starts.map(Option::unwrap_or_default);
    let first = starts[0].max(starts[1]);
    let mut found = Comparison { first, tick: first, ..Comparison::default() };
    let (Some(left), Some(right)) = (a.playback::<D>(), b.playback::<D>()) else {
        return Ok(found);
    };
    let (ours, theirs) = (left.session().config(), right.session().config());
    let gravity = (ours.gravity != theirs.gravity).then_some("gravity");
    found.setting = gravity.or(ours.first_difference(theirs));
    if ticks[0] != ticks[1] {
        found.difference = Some(Difference::of_run(first, "start", starts.map(Reading::Count)));
        return Ok(found);
    }
    found.difference = first_state(left, right);
    let mut is_in_doubt = left.is_resumed || right.is_resumed;
    if !is_in_doubt {
        found.command = first_command(first, &left.commands, &right.commands);
    }

    while is_in_doubt || found.difference.is_none() && ticks[0].is_some() {
        ticks = [advance(a, 0)?, advance(b, 1)?];
        let (Some(left), Some(right)) = (a.playback::<D>(), b.playback::<D>()) else { break };
        if found.command.is_none() {
            found.command = first_command(found.tick, &left.commands, &right.commands);
        }
        if ticks[0] != ticks[1] {
            let tick = found.tick + 1;
            // Commands that a run did not live to give are part of its being shorter.
            found.command.take_if(|it| it.tick == found.tick && (it.a.is_none() || it.b.is_none()));
            let lengths =
                [last_tick(a, found.tick, ticks[0], 0)?, last_tick(b, found.tick, ticks[1], 1)?];
            found.difference.get_or_insert(Difference::of_run(tick, "length", lengths));
            break;
        }
        let difference = first_state(left, right);
        let was_in_doubt = std::mem::take(&mut is_in_doubt);
        if was_in_doubt && difference.is_none() {
            // Whatever seemed to differ was in a snapshot already.
            (found.difference, found.command) = (None, None);
        }
        if found.difference.is_none() {
            (found.tick, found.difference) = (left.session().tick(), difference);
        }
    }
    Ok(found)
}

fn advance(player: &mut Player<'_>, side: usize) -> Result<Option<u64>, (usize, Error)> {
    player.advance().map_err(|error| (side, error))
}

/// Plays the longer run to its end.
fn last_tick(
    player: &mut Player<'_>,
    mut last: u64,
    mut next: Option<u64>,
    side: usize,
) -> Result<Reading, (usize, Error)> {
    while let Some(tick) = next {
        (last, next) = (tick, advance(player, side)?);
    }
    Ok(Reading::Count(last))
}

/// Commands are compared as they are spelt, since `==` takes −0 for 0.
fn first_command<D: Dimension>(
    tick: u64,
    a: &[Command<D>],
    b: &[Command<D>],
) -> Option<CommandDifference> {
    let spell = |command: &Command<D>| {
        let mut line = Vec::new();
        json(&mut line, command);
        String::from_utf8(line).unwrap_or_default()
    };
    (0..a.len().max(b.len()))
        .map(|i| CommandDifference { tick, a: a.get(i).map(spell), b: b.get(i).map(spell) })
        .find(|pair| pair.a != pair.b)
}

fn first_state<D: Dimension>(a: &Playback<D>, b: &Playback<D>) -> Option<Difference> {
    let tick = a.session().tick();
    Difference::between_states(tick, states(a), states(b)).or_else(|| {
        let [a, b] = [a.recorded()?.digest?, b.recorded()?.digest?];
        (a != b).then(|| Difference::of_run(tick, "digest", [a, b].map(Reading::Digest)))
    })
}

fn states<D: Dimension>(run: &Playback<D>) -> Box<dyn Iterator<Item = BodyState<D>> + '_> {
    match run.recorded().and_then(|step| step.bodies.as_ref()) {
        Some(recorded) => Box::new(recorded.iter().copied()),
        None => Box::new(run.session().bodies()),
    }
}
