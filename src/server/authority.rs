//! The side that decides.

use std::collections::BTreeMap;
use std::{fmt, mem};

use super::seat::{Choice, Seat};
use super::wire::{self, Move, Report, Update, refusal};
use super::{Rules, Settings, Turn, play};
use crate::{Checkpoint, Dimension, Error, Result, Session, Timeline};

/// Plays the one true game from its players' controls, and tells their clients.
///
/// On each tick, [`receive`](Self::receive) what has come, [`rule`](Self::rule) on it,
/// [`advance`](Self::advance), and send the [`messages`](Self::messages).
pub struct Server<D: Dimension, G: Rules<D>> {
    world: Timeline<D, G>,
    settings: Settings<D>,
    seats: BTreeMap<u64, Seat<G::Controls>>,
    /// For the coming turn, with their size.
    rulings: (Vec<G::Ruling>, usize),
    last_turn: Vec<u8>,
    /// The present world as a file, once a client has needed it.
    file: Option<Vec<u8>>,
}

impl<D: Dimension, G: Rules<D>> Server<D, G> {
    /// Takes a timeline at any tick: a new level, or one restored from a [save](Self::save).
    /// [`seen_by`](Self::seen_by) goes no further back than its history does.
    ///
    /// # Errors
    /// If a setting or the tick is out of range.
    pub fn new(mut world: Timeline<D, G>, settings: Settings<D>) -> Result<Self> {
        settings.check()?;
        wire::check_tick(world.tick())?;
        // Refused only if the history has begun already, which is as good.
        let _ = world.start();
        let last_turn = wire::encode("the turn", &Turn::<G::Controls, G::Ruling>::default())?;
        let (seats, rulings) = Default::default();
        Ok(Self { world, settings, seats, rulings, last_turn, file: None })
    }

    /// The game as it is now. All of it is final, its events too.
    pub fn world(&self) -> &Timeline<D, G> {
        &self.world
    }

    /// Ends the match, and gives the timeline back.
    pub fn into_world(self) -> Timeline<D, G> {
        self.world
    }

    /// The world and the game, to [write](Checkpoint::write_to) for a restart. Connections are not
    /// in it, nor rulings that are still to be played.
    pub fn save(&mut self) -> Checkpoint<D, G> {
        self.world.save()
    }

    /// Takes a player in on a new connection, in place of any that it had, and has the world sent
    /// to it. The id is the caller's to choose. The player is in every turn from its first controls.
    ///
    /// # Errors
    /// If the server is full, or the world cannot be written. Nothing has changed then.
    pub fn connect(&mut self, player: u64) -> Result<()> {
        let count = self.seats.len() + usize::from(!self.seats.contains_key(&player));
        Error::check_count("players", count, self.settings.max_players)?;
        let world = self.world_for(player)?;
        self.seats.insert(player, Seat::new(self.world.tick(), world));
        Ok(())
    }

    /// Leaves a player out from the coming turn on, if it was there.
    pub fn disconnect(&mut self, player: u64) {
        self.seats.remove(&player);
    }

    /// Takes a [message](super::Client::message) from a player's client. Any bytes are safe.
    ///
    /// # Errors
    /// If the player is not connected, or the message is too large, cannot be read, or has controls
    /// that the game does not [allow](Rules::allows). Nothing has changed then.
    pub fn receive(&mut self, player: u64, message: &[u8]) -> Result<()> {
        let seat = self.seats.get_mut(&player).ok_or_else(|| not_connected(player))?;
        Error::check_count("bytes in a client's message", message.len(), wire::MAX_REPORT_BYTES)?;
        let Report { joined_at, clock, lost, moves } = wire::read(message)?;
        Error::check_count("ticks in a client's message", moves.len(), wire::MAX_REPORT_TICKS)?;
        let read = |Move { tick, seen, controls }| {
            Error::check_count("bytes of controls", controls.len(), wire::MAX_CONTROLS_BYTES)?;
            let controls = wire::decode("the controls", controls)?;
            // They may be written longer than they came, and must not overfill everyone's turn.
            wire::encode_controls(&controls)?;
            if !G::allows(&controls) {
                return Err(refusal("the controls", format!("of player {player} are not allowed")));
            }
            Ok((tick, Choice { controls, seen }))
        };
        let choices = moves.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        if joined_at == seat.joined_at {
            let now = self.world.tick();
            seat.lost |= lost;
            seat.hear(clock, now);
            choices.into_iter().for_each(|(tick, choice)| seat.offer(tick, choice, now));
        }
        Ok(())
    }

    /// Each player's controls in the coming turn, as things stand. Those that have not come are
    /// [guessed](Rules::guess).
    pub fn controls(&self) -> BTreeMap<u64, G::Controls> {
        let now = self.world.tick();
        let of = |(&player, seat): (&u64, &Seat<_>)| {
            Some((player, seat.choice(now, G::guess)?.controls))
        };
        self.seats.iter().filter_map(of).collect()
    }

    /// Lag compensation: the [confirmed world](super::Client::confirmed_world) that a player had
    /// when it chose its [`controls`](Self::controls) for the coming turn.
    ///
    /// A client can name any tick, so this goes back no further than
    /// [`max_rewind`](field@Settings::max_rewind) and the history allow.
    ///
    /// # Errors
    /// If the player is not connected, or as [`Timeline::at`].
    pub fn seen_by(&mut self, player: u64) -> Result<&Session<D>> {
        let seat = self.seats.get(&player).ok_or_else(|| not_connected(player))?;
        let now = self.world.tick();
        let seen = seat.choice(now, G::guess).map_or(now, |choice| choice.seen);
        self.at(seen)
    }

    /// The same for a tick that the game works out itself, as it must if its clients draw an older
    /// world than the newest confirmed one.
    pub fn at(&mut self, tick: u64) -> Result<&Session<D>> {
        let now = self.world.tick();
        let oldest = now.saturating_sub(self.settings.max_rewind);
        match tick.max(oldest).max(*self.world.history().start()) {
            tick if tick < now => self.world.at(tick),
            _ => Ok(&self.world),
        }
    }

    /// Adds a ruling to the coming turn. It is how the server changes the game on its own account.
    ///
    /// # Errors
    /// If it cannot be written and read back, or the turn's rulings would be over 65,536 bytes.
    pub fn rule(&mut self, ruling: G::Ruling) -> Result<()> {
        let bytes = wire::encode("the ruling", &ruling)?;
        let size = self.rulings.1 + bytes.len().max(1);
        Error::check_count("bytes of rulings in a turn", size, wire::MAX_RULING_BYTES)?;
        self.rulings.0.push(wire::decode("the ruling", &bytes)?);
        self.rulings.1 = size;
        Ok(())
    }

    /// Plays the coming turn, steps, and has the turn sent to every client.
    ///
    /// # Errors
    /// The first error of the game, of the step, or of writing the world for a client that asked
    /// for it again. The turn has been played and sent regardless, so the match can go on.
    pub fn advance(&mut self) -> Result<()> {
        let tick = self.world.tick();
        let turn = Turn { controls: self.controls(), rulings: mem::take(&mut self.rulings).0 };
        let bytes = wire::encode("the turn", &turn)?;
        // Played as the clients will read it, in case serde loses something.
        let turn = wire::decode("the turn", &bytes)?;
        let mut outcome = play(&mut self.world, turn);
        (self.last_turn, self.file) = (bytes, None);

        let (now, digest, mut owed) = (self.world.tick(), self.world.digest().0, Vec::new());
        for (&player, seat) in &mut self.seats {
            seat.pass(tick, G::guess);
            let update =
                Update::Turn { tick, turn: &self.last_turn, digest, echo: seat.echo.take() };
            seat.outbox.push(wire::write(&update)?);
            owed.extend(seat.is_owed_world(now).then_some(player));
        }
        for player in owed {
            let world = self.world_for(player);
            if let Some(seat) = self.seats.get_mut(&player) {
                outcome = outcome.and(seat.rejoin(now, world));
            }
        }
        outcome
    }

    /// Takes what is to be sent, each message with its player. They must arrive, and in order.
    pub fn messages(&mut self) -> Vec<(u64, Vec<u8>)> {
        let seats = self.seats.iter_mut();
        seats.flat_map(|(&player, seat)| seat.outbox.drain(..).map(move |m| (player, m))).collect()
    }

    fn world_for(&mut self, player: u64) -> Result<Vec<u8>> {
        let checkpoint = match &mut self.file {
            Some(file) => file,
            vacant => {
                let mut file = Vec::new();
                self.world.save().write_with(&mut file, self.settings.file_options())?;
                vacant.insert(file)
            }
        };
        wire::write(&Update::World { player, last_turn: &self.last_turn, checkpoint })
    }
}

fn not_connected(player: u64) -> Error {
    refusal(&format!("player {player}"), "is not connected")
}

impl<D: Dimension, G: Rules<D>> fmt::Debug for Server<D, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("tick", &self.world.tick())
            .field("players", &self.seats.keys())
            .finish_non_exhaustive()
    }
}
