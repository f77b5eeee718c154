//! The game: two balls in a pit roll about, throw stones, and take a crate in tow.

use boxlock::math::Vector;
use boxlock::netcode::ggrs::InputStatus;
use boxlock::{
    Body, Config, Dimension, DistanceJoint, Editor, EventKind, Game, Joint, Result, Session, Shape,
    Timeline,
};
use serde::{Deserialize, Serialize};

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const THROW: u8 = 4;
const TOW: u8 = 8;
/// Set in every input of a player who is there. One who has left has the default, 0.
pub(crate) const THERE: u8 = 16;

// The players are entities 0 and 1, and their tow bars are joints 0 and 1.
const CRATE: u64 = 2;
const PIT: u64 = 3;
const FIRST_STONE: u64 = 10;

/// All that the game knows besides the physics. The timeline rolls it back too, and a checkpoint's
/// file holds it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pit {
    pub(crate) held: [u8; 2],
    thrown: u64,
}

impl<D: Dimension> Game<D> for Pit {
    /// Each player's buttons.
    type Input = [u8; 2];

    fn apply(&mut self, world: &mut Editor<'_, D>, buttons: &[u8; 2]) -> Result<()> {
        for (player, (&now, before)) in (0..).zip(buttons.iter().zip(self.held)) {
            let push = f32::from(now & RIGHT != 0) - f32::from(now & LEFT != 0);
            world.apply_force(player, xy::<D>(8.0 * push, 0.0))?;
            if now & !before & THROW != 0 {
                let from = world.body(player)?.position + xy::<D>(0.0, 1.0);
                let stone = Body::dynamic().at(from).shape(Shape::ball(0.2));
                let stone = stone.linear_velocity(xy::<D>(4.0 * push, 3.0));
                world.spawn(FIRST_STONE + self.thrown, stone)?;
                self.thrown += 1;
            }
            match (before & TOW != 0, now & TOW != 0) {
                (false, true) => world.create_joint(player, tow_bar(world, player)?)?,
                (true, false) => world.remove_joint(player)?,
                _ => {}
            }
        }
        self.held = *buttons;
        Ok(())
    }

    /// A stone breaks on whatever it touches.
    fn before_step(&mut self, world: &mut Editor<'_, D>) -> Result<()> {
        for event in world.events() {
            let stone = event.b.entity;
            // It may have touched two things at once, and be gone already.
            if matches!(event.kind, EventKind::Begin { .. })
                && stone >= FIRST_STONE
                && world.contains(stone)
            {
                world.remove(stone)?;
            }
        }
        Ok(())
    }

    fn checksum(&self) -> u64 {
        self.thrown << 16 | u64::from(u16::from_le_bytes(self.held))
    }
}

fn tow_bar<D: Dimension>(world: &Session<D>, player: u64) -> Result<Joint<D>> {
    let length = (world.body(CRATE)?.position - world.body(player)?.position).length();
    Ok(Joint::new(player, CRATE, DistanceJoint::default().length(length.max(1.0))))
}

fn xy<D: Dimension>(x: f32, y: f32) -> D::Vector {
    Vector::from_xyz([x, y, 0.0])
}

/// Builds the scene in a new timeline.
pub(crate) fn set_up<D: Dimension>(world: &mut Timeline<D, Pit>) -> Result<()> {
    let block = |x, y, z| Shape::cuboid(D::Vector::from_xyz([x, y, z]));
    for (player, x) in [(0, -3.0), (1, 3.0)] {
        world.spawn(player, Body::dynamic().at(xy::<D>(x, 1.0)).shape(Shape::ball(0.5)))?;
    }
    world.spawn(CRATE, Body::dynamic().at(xy::<D>(0.0, 2.0)).shape(block(0.4, 0.4, 0.4)))?;
    for (entity, (x, y)) in (PIT..).zip([(0.0, -6.0), (-12.0, 0.0), (12.0, 0.0)]) {
        world.spawn(entity, Body::fixed().at(xy::<D>(x, y)).shape(block(6.0, 6.0, 50.0)))?;
    }
    Ok(())
}

/// The game at its start, without a history of its own: ggrs keeps what a rollback needs.
pub(crate) fn new<D: Dimension>() -> Result<Timeline<D, Pit>> {
    let mut world = Timeline::with_game(Config::default().history_ticks(0), Pit::default())?;
    set_up(&mut world)?;
    Ok(world)
}

/// What the driver calls for each frame. The second player may not be in the session.
pub(crate) fn rules<D: Dimension>(
    world: &mut Timeline<D, Pit>,
    inputs: &[(u8, InputStatus)],
) -> Result<()> {
    world.input([inputs[0].0, inputs.get(1).map_or(0, |input| input.0)])
}

/// Stands in for a person, who changes buttons often enough that predictions keep failing.
pub(crate) fn buttons(player: usize, frame: u64) -> u8 {
    let player = player as u64;
    let mixed = (2 * (frame / (5 + 2 * player)) + player + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 60) as u8 | THERE
}

/// The game played to a tick with every input known in time: what the peers must arrive at.
pub(crate) fn offline<D: Dimension>(
    ticks: u64,
    second_is_there: impl Fn(u64) -> bool,
    mut each_tick: impl FnMut(&Timeline<D, Pit>),
) -> Result<()> {
    let mut world = new()?;
    for frame in 0..ticks {
        world.input([
            buttons(0, frame),
            if second_is_there(frame) { buttons(1, frame) } else { 0 },
        ])?;
        world.step()?;
        each_tick(&world);
    }
    Ok(())
}
