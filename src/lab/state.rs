//! The lab's own state, which its timeline carries, and what each input does.

use xxhash_rust::xxh3::Xxh3Default;

use super::{Input, SUBJECT, Settings};
use crate::{
    Body, BodyChange, BodyKind, BodyState, Command, D2, Editor, Error, Game, Result, Session2,
    Shape, Vec2,
};

/// A dynamic body of the lab.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlotState {
    /// Where it is and how it moves.
    pub body: BodyState<D2>,
    /// What it will go on with, if it is frozen.
    pub parked: Option<Parked>,
    /// Its radius in metres, if it is a spawned ball.
    pub ball_radius: Option<f32>,
}

/// The velocity that a body had when it was frozen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parked {
    /// In m/s.
    pub linear: Vec2,
    /// In rad/s.
    pub angular: f32,
}

/// A 64-bit linear congruential generator with Knuth's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Generator(u64);

impl Generator {
    pub(super) fn new(seed: u32) -> Self {
        let spread = u64::from(seed).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self((spread ^ 0xD1B5_4A32_D192_ED03).wrapping_add(1))
    }

    /// The top 31 bits of the next state.
    fn draw(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32
    }

    fn radius(&mut self) -> f32 {
        0.25 + 0.15 * (self.draw() as f32 / (1u32 << 31) as f32)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct LabState {
    pub(super) settings: Settings,
    pub(super) epoch_tick: u64,
    generator: Generator,
    /// By slot.
    parked: Vec<Option<Parked>>,
    /// Of the spawned balls, which have the last slots.
    radii: Vec<f32>,
}

impl LabState {
    pub(super) fn new(settings: Settings, epoch_tick: u64, generator: Generator) -> Self {
        let parked = vec![None; settings.preset.scene().slot_count()];
        Self { settings, epoch_tick, generator, parked, radii: Vec::new() }
    }

    pub(super) fn slot_count(&self) -> usize {
        self.parked.len()
    }

    pub(super) fn slot_state(&self, world: &Session2, slot: usize) -> Result<SlotState> {
        let parked = self.parked(slot)?;
        let ball_radius = slot.checked_sub(self.first_ball()).map(|ball| self.radii[ball]);
        Ok(SlotState { body: world.body(slot as u64)?, parked, ball_radius })
    }

    /// Keeps the books for an input that no world will see, because a switch at its tick follows.
    pub(super) fn pass_over(&mut self, input: &Input, tick: u64) {
        match *input {
            Input::SpawnBall { .. } if self.has_room() => _ = self.add_ball(),
            Input::ClearSpawned => self.forget_balls(),
            Input::SwitchPreset(preset) => {
                *self = Self::new(self.settings.preset(preset), tick, self.generator);
            }
            _ => {}
        }
    }

    fn parked(&self, slot: usize) -> Result<Option<Parked>> {
        let reason = || format!("is not in use: the last is {}", self.slot_count() - 1);
        self.parked.get(slot).copied().ok_or_else(|| refuse(slot, reason()))
    }

    fn first_ball(&self) -> usize {
        self.slot_count() - self.radii.len()
    }

    fn has_room(&self) -> bool {
        self.slot_count() < self.settings.body_cap
    }

    fn add_ball(&mut self) -> f32 {
        let radius = self.generator.radius();
        self.parked.push(None);
        self.radii.push(radius);
        radius
    }

    fn forget_balls(&mut self) {
        self.parked.truncate(self.first_ball());
        self.radii.clear();
    }
}

fn refuse(slot: usize, reason: impl Into<String>) -> Error {
    Error::invalid(SUBJECT, format!("slot {slot}"), reason)
}

impl Game<D2> for LabState {
    type Input = Input;

    fn check(&self, _: &Session2, input: &Input) -> Result<()> {
        match *input {
            Input::Fling { slot, .. } | Input::Freeze { slot } if self.parked(slot)?.is_some() => {
                Err(refuse(slot, "is frozen"))
            }
            Input::Unfreeze { slot } if self.parked(slot)?.is_none() => {
                Err(refuse(slot, "is not frozen"))
            }
            Input::SpawnBall { .. } if !self.has_room() => {
                Err(Error::Limit { what: "bodies", limit: self.settings.body_cap as u64 })
            }
            _ => Ok(()),
        }
    }

    fn apply(&mut self, world: &mut Editor<'_, D2>, input: &Input) -> Result<()> {
        let kind = |kind| BodyChange::default().kind(kind);
        match *input {
            Input::Fling { slot, impulse } => world.apply_impulse(slot as u64, impulse)?,
            Input::Freeze { slot } => {
                let body = world.body(slot as u64)?;
                world.configure(body.entity, kind(BodyKind::Static))?;
                self.parked[slot] =
                    Some(Parked { linear: body.linear_velocity, angular: body.angular_velocity });
            }
            Input::Unfreeze { slot } => {
                let (entity, parked) = (slot as u64, self.parked[slot].take());
                let (linear, angular) = parked.map(|was| (was.linear, was.angular)).unzip();
                world.configure(entity, kind(BodyKind::Dynamic))?;
                world.apply(Command::SetVelocity { entity, linear, angular })?;
            }
            Input::SpawnBall { position } => {
                let (entity, bounce) = (self.slot_count() as u64, self.settings.restitution_scale);
                let ball = Shape::ball(self.add_ball()).friction(0.3).restitution(0.3 * bounce);
                world.spawn(entity, Body::dynamic().at(position).shape(ball))?;
            }
            Input::ClearSpawned => {
                (self.first_ball()..self.slot_count())
                    .try_for_each(|slot| world.remove(slot as u64))?;
                self.forget_balls();
            }
            // A switch replaces the timeline, and so never reaches one.
            Input::SwitchPreset(_) => {}
        }
        Ok(())
    }

    fn checksum(&self) -> u64 {
        let mut hash = Xxh3Default::new();
        for word in [self.epoch_tick, self.generator.0] {
            hash.update(&word.to_le_bytes());
        }
        // Which slots there are, and which are frozen, the session's digest knows.
        let parked =
            self.parked.iter().flatten().flat_map(|was| [was.linear.x, was.linear.y, was.angular]);
        for value in parked.chain(self.radii.iter().copied()) {
            hash.update(&value.to_le_bytes());
        }
        hash.digest()
    }
}

#[test]
fn the_default_seed_gives_its_known_draws() {
    let mut generator = Generator::new(Settings::default().seed);
    assert_eq!([(); 3].map(|()| generator.draw()), [18_080_699, 782_419_750, 1_228_725_675]);
}
