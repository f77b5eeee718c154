//! The side that follows and predicts.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use super::pace::Pace;
use super::wire::{self, Move, Report, Update, refusal};
use super::{Confirmed, Rules, Settings, Turn, play};
use crate::{Checkpoint, Digest, Dimension, Error, Result, Timeline};

/// One advance plays no more of the server's turns than this, so that it takes a bounded time.
const TURNS_AT_ONCE: usize = 64;
/// A client that has this many turns to play, or bytes of them, asks for the world instead.
const MAX_BACKLOG: usize = 1024;
const MAX_BACKLOG_BYTES: usize = 16_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// No world has come yet.
    Outside,
    Following,
    /// It cannot follow the turns, and has asked for the world again.
    Lost,
}

/// A turn from the server, still to be played.
struct Received<T> {
    tick: u64,
    turn: T,
    bytes: Vec<u8>,
    digest: Digest,
}

/// This player's controls for one tick.
struct Own<C> {
    controls: C,
    bytes: Vec<u8>,
    seen: u64,
}

/// Follows a [`Server`](super::Server) in one world, and plays ahead of it in a second.
///
/// On each tick, [`receive`](Self::receive) what has come, [`advance`](Self::advance), and send the
/// [`message`](Self::message). After a reconnect the same client will do, or a new one.
pub struct Client<D: Dimension, G: Rules<D>> {
    settings: Settings<D>,
    standing: Standing,
    player: u64,
    joined_at: u64,
    pace: Pace,

    backlog: VecDeque<Received<G::Input>>,
    backlog_bytes: usize,
    truth: Timeline<D, G>,
    /// Those of the last confirmed turn.
    known: BTreeMap<u64, G::Controls>,
    confirmed: Vec<Confirmed<D>>,

    /// By tick, from the confirmed one on. Once chosen they stay, since they may have been sent.
    own: BTreeMap<u64, Own<G::Controls>>,
    predicted: Timeline<D, G>,
    /// The turns that lead from `truth` to `predicted`, as the server would write them.
    guesses: VecDeque<Vec<u8>>,
    /// The controls of the last of those.
    guessed: BTreeMap<u64, G::Controls>,
    rolled_back_to: Option<u64>,
    message: Option<Vec<u8>>,
}

impl<D: Dimension, G: Rules<D>> Client<D, G> {
    /// Takes a timeline with the server's [`Config`](crate::Config), empty or not, to be the
    /// confirmed world. It needs no history. The server's world replaces all that is in it.
    ///
    /// # Errors
    /// If a setting is out of range, or no second session can be made.
    pub fn new(mut world: Timeline<D, G>, settings: Settings<D>) -> Result<Self> {
        settings.check()?;
        let config = world.config().history_ticks(0);
        let mut predicted = Timeline::with_game(config, world.game().clone())?;
        predicted.restore(&world.save())?;
        Ok(Self {
            settings,
            standing: Standing::Outside,
            player: 0,
            joined_at: 0,
            pace: Pace::default(),
            backlog: VecDeque::new(),
            backlog_bytes: 0,
            truth: world,
            known: BTreeMap::new(),
            confirmed: Vec::new(),
            own: BTreeMap::new(),
            predicted,
            guesses: VecDeque::new(),
            guessed: BTreeMap::new(),
            rolled_back_to: None,
            message: None,
        })
    }

    /// The id that the server has for this client's player, once the world has come.
    pub fn player(&self) -> Option<u64> {
        (self.standing != Standing::Outside).then_some(self.player)
    }

    /// The tick of the last world that the server sent, from which [`confirmed`](Self::confirmed)
    /// ticks go on. It is `None` while the client waits for one: at first, and after a desync.
    pub fn joined_at(&self) -> Option<u64> {
        (self.standing == Standing::Following).then_some(self.joined_at)
    }

    /// The world as it is predicted to be when this player's newest controls have acted.
    pub fn world(&self) -> &Timeline<D, G> {
        &self.predicted
    }

    /// The world after the last turn that has come from the server. Draw from this what the player
    /// aims at, since it is what [`Server::seen_by`](super::Server::seen_by) gives.
    pub fn confirmed_world(&self) -> &Timeline<D, G> {
        &self.truth
    }

    /// The ticks that the last [`advance`](Self::advance) confirmed, oldest first, each with the
    /// digest that the server had. Ticks that a newly sent world skips are never here.
    pub fn confirmed(&self) -> &[Confirmed<D>] {
        &self.confirmed
    }

    /// The tick from which the last [`advance`](Self::advance) found its prediction wrong, if it
    /// did. What was drawn of the ticks after that one may have been wrong.
    pub fn rolled_back_to(&self) -> Option<u64> {
        self.rolled_back_to
    }

    /// Takes one of the server's [messages](super::Server::messages). Any bytes are safe.
    ///
    /// # Errors
    /// If it is too large or cannot be read, or holds a world of another game, other settings or
    /// another [base](field@Settings::base). Nothing has changed then. Close the connection.
    pub fn receive(&mut self, message: &[u8]) -> Result<()> {
        let read = |turn: &[u8]| {
            Error::check_count("bytes in a turn", turn.len(), wire::MAX_TURN_BYTES)?;
            let turn: Turn<G::Controls, G::Ruling> = wire::decode("the turn", turn)?;
            Error::check_count("players", turn.controls.len(), wire::MAX_PLAYERS).map(|()| turn)
        };
        match wire::read(message)? {
            Update::World { player, last_turn, checkpoint } => {
                let known = read(last_turn)?.controls;
                self.join(&Checkpoint::read_with(checkpoint, self.settings.file_options())?)?;
                (self.player, self.guessed, self.known) = (player, known.clone(), known);
            }
            Update::Turn { tick, turn: bytes, digest, echo } => {
                let turn = read(bytes)?;
                if self.standing != Standing::Following {
                    return Ok(());
                }
                echo.into_iter().for_each(|echo| self.pace.hear(echo));
                self.backlog_bytes += bytes.len();
                let (bytes, digest) = (bytes.to_vec(), Digest(digest));
                self.backlog.push_back(Received { tick, turn, bytes, digest });
                if self.backlog.len() > MAX_BACKLOG || self.backlog_bytes > MAX_BACKLOG_BYTES {
                    self.start_over(Standing::Lost);
                }
            }
        }
        Ok(())
    }

    /// Plays the turns that have come, corrects the prediction if it was wrong, and predicts on.
    /// Call it at the tick rate.
    ///
    /// `controls` is asked once for each new tick, and is given that tick. That is once in most
    /// calls, but more often or not at all when the client has to gain or lose time on the server.
    ///
    /// # Errors
    /// [`Diverged`](Error::Diverged) if a turn gave another digest than on the server. The client
    /// then asks for the world again, and goes on by itself when that comes. Otherwise it is the
    /// first error of the game or of a step in a confirmed turn, which the server had too, or that
    /// the controls are too large. The match can go on after any of them.
    pub fn advance(&mut self, controls: impl FnMut(u64) -> G::Controls) -> Result<()> {
        self.confirmed.clear();
        self.rolled_back_to = None;
        self.pace.clock += 1;
        let seen = self.truth.tick();
        let followed = self.follow();
        let predicted = self.predict(seen, controls);
        followed.and(predicted).and(self.report())
    }

    /// Takes the message that the last [`advance`](Self::advance) made for the server. It is at most
    /// 1,100 bytes, and repeats the latest controls, so it is best sent unreliably.
    pub fn message(&mut self) -> Option<Vec<u8>> {
        self.message.take()
    }

    fn join(&mut self, checkpoint: &Checkpoint<D, G>) -> Result<()> {
        wire::check_tick(checkpoint.snapshot().tick())?;
        self.truth.restore(checkpoint)?;
        self.predicted.restore(checkpoint)?;
        self.joined_at = self.truth.tick();
        self.start_over(Standing::Following);
        Ok(())
    }

    fn start_over(&mut self, standing: Standing) {
        (self.standing, self.backlog_bytes, self.message) = (standing, 0, None);
        self.backlog.clear();
        self.own.clear();
        self.guesses.clear();
        self.pace.forget();
    }

    /// Plays the server's turns, and brings the prediction back to them if it was not the same.
    fn follow(&mut self) -> Result<()> {
        let (mut outcome, mut foreseen) = (Ok(()), true);
        for _ in 0..TURNS_AT_ONCE {
            let Some(Received { tick, turn, bytes, digest }) = self.backlog.pop_front() else {
                break;
            };
            self.backlog_bytes -= bytes.len();
            if tick != self.truth.tick() {
                self.start_over(Standing::Lost);
                let due = self.truth.tick();
                let reason =
                    format!("is for tick {tick}, must be for {due}: one is lost or repeated");
                return Err(refusal("the turn", reason));
            }
            self.known.clone_from(&turn.controls);
            outcome = outcome.and(play(&mut self.truth, turn));
            let (now, found) = (self.truth.tick(), self.truth.digest());
            if found != digest {
                self.start_over(Standing::Lost);
                return Err(Error::Diverged { tick: now, expected: digest, found });
            }
            if now > tick {
                self.confirmed.push(Confirmed::of(&self.truth));
            }
            let guess = self.guesses.pop_front();
            if foreseen && guess.as_ref() != Some(&bytes) {
                (foreseen, self.rolled_back_to) = (false, guess.map(|_| tick));
            }
        }
        if !foreseen {
            self.guesses.clear();
            self.guessed.clone_from(&self.known);
            self.predicted.restore(&self.truth.save())?;
        }
        outcome
    }

    fn predict(&mut self, seen: u64, mut choose: impl FnMut(u64) -> G::Controls) -> Result<()> {
        let confirmed = self.truth.tick();
        self.own.retain(|tick, _| *tick >= confirmed);
        if self.standing != Standing::Following || !self.backlog.is_empty() {
            return Ok(());
        }
        let reached = self.own.keys().next_back().map_or(confirmed, |last| last + 1);
        let goal = self.pace.goal(reached, self.settings.margin);
        let goal = goal.clamp(confirmed + 1, confirmed + self.settings.max_prediction);
        let chosen = (reached..goal).try_for_each(|tick| {
            let controls = choose(tick);
            let bytes = wire::encode_controls(&controls)?;
            self.own.insert(tick, Own { controls, bytes, seen });
            Ok(())
        });
        for own in self.own.values().skip(self.guesses.len()) {
            self.guessed.values_mut().for_each(|controls| *controls = G::guess(controls));
            self.guessed.insert(self.player, own.controls.clone());
            let turn = Turn { controls: self.guessed.clone(), rulings: Vec::new() };
            self.guesses.push_back(wire::encode("the turn", &turn)?);
            // The guess may be what is wrong. An error that is real comes again with the true turn.
            let _ = play(&mut self.predicted, turn);
        }
        chosen
    }

    fn report(&mut self) -> Result<()> {
        if self.standing == Standing::Outside {
            return Ok(());
        }
        // Each number in a report takes at most 10 bytes.
        let mut size = 30;
        let newest = self.own.iter().rev().take(wire::MAX_REPORT_TICKS).take_while(|(_, own)| {
            size += 22 + own.bytes.len();
            size <= wire::MAX_REPORT_BYTES
        });
        let moves = newest.map(|(&tick, own)| Move { tick, seen: own.seen, controls: &own.bytes });
        let report = Report {
            joined_at: self.joined_at,
            clock: self.pace.clock,
            lost: self.standing == Standing::Lost,
            moves: moves.collect(),
        };
        self.message = Some(wire::write(&report)?);
        Ok(())
    }
}

impl<D: Dimension, G: Rules<D>> fmt::Debug for Client<D, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("player", &self.player())
            .field("confirmed", &self.truth.tick())
            .field("predicted", &self.predicted.tick())
            .finish_non_exhaustive()
    }
}
