//! The game: players roll about in a pit, and shoot at a fast target that flies over it. Each hit
//! scores, and drops a crate among them.

use std::collections::{BTreeMap, BTreeSet};

use boxlock::math::Vector;
use boxlock::server::{Client, Rules, Server, Settings, Turn};
use boxlock::{
    Body, Config, Dimension, Editor, Game, RaycastRequest, Result, Session, Shape, Timeline,
};
use serde::{Deserialize, Serialize};

const TARGET: u64 = 0;
const PIT: u64 = 1;
const FIRST_CRATE: u64 = 10;
const CRATES: u64 = 6;
const FIRST_PLAYER: u64 = 100;

/// It moves by its own width in three ticks.
const TARGET_SPEED: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Controls {
    /// -1, 0 or 1.
    pub(crate) push: i8,
    /// The x at which to shoot straight up.
    pub(crate) shot: Option<f32>,
}

/// Only the server can say that a shot has hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hit {
    pub(crate) player: u64,
}

/// All that the game knows besides the physics.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gallery {
    /// A player keeps its score while it is away.
    pub(crate) scores: BTreeMap<u64, u64>,
    pub(crate) present: BTreeSet<u64>,
    hits: u64,
}

impl<D: Dimension> Rules<D> for Gallery {
    type Controls = Controls;
    type Ruling = Hit;

    fn allows(controls: &Controls) -> bool {
        (-1..=1).contains(&controls.push) && controls.shot.is_none_or(|x| x.abs() < 100.0)
    }

    fn guess(last: &Controls) -> Controls {
        Controls { shot: None, ..*last }
    }
}

impl<D: Dimension> Game<D> for Gallery {
    type Input = Turn<Controls, Hit>;

    fn apply(&mut self, world: &mut Editor<'_, D>, turn: &Self::Input) -> Result<()> {
        for gone in self.present.extract_if(.., |player| !turn.controls.contains_key(player)) {
            world.remove(ball_of(gone))?;
        }
        for (&player, controls) in &turn.controls {
            if self.present.insert(player) {
                let place = xy::<D>((player % 8) as f32 - 4.0, 2.0);
                world.spawn(ball_of(player), Body::dynamic().at(place).shape(Shape::ball(0.5)))?;
            }
            world.apply_force(ball_of(player), xy::<D>(8.0 * f32::from(controls.push), 0.0))?;
        }
        for Hit { player } in &turn.rulings {
            let slot = self.hits % CRATES;
            if world.contains(FIRST_CRATE + slot) {
                world.remove(FIRST_CRATE + slot)?;
            }
            let body = Body::dynamic().at(xy::<D>(slot as f32 - 2.5, 3.0));
            world.spawn(FIRST_CRATE + slot, body.shape(block(0.3, 0.3, 0.3)))?;
            self.hits += 1;
            *self.scores.entry(*player).or_default() += 1;
        }
        Ok(())
    }

    /// The target turns about at each end of its track.
    fn before_step(&mut self, world: &mut Editor<'_, D>) -> Result<()> {
        match target_x(world)? {
            x if x.abs() < 20.0 => Ok(()),
            x => world.set_linear_velocity(TARGET, xy::<D>(-TARGET_SPEED * x.signum(), 0.0)),
        }
    }

    fn checksum(&self) -> u64 {
        let words = self.scores.iter().flat_map(|(player, score)| [player, score]);
        words.fold(self.hits, |sum, word| (sum ^ word).wrapping_mul(0x0100_0000_01B3))
    }
}

fn ball_of(player: u64) -> u64 {
    FIRST_PLAYER.saturating_add(player)
}

fn target_x<D: Dimension>(world: &Session<D>) -> Result<f32> {
    Ok(world.body(TARGET)?.position.to_xyz()[0])
}

fn xy<D: Dimension>(x: f32, y: f32) -> D::Vector {
    Vector::from_xyz([x, y, 0.0])
}

fn block<D: Dimension>(x: f32, y: f32, z: f32) -> Shape<D> {
    Shape::cuboid(D::Vector::from_xyz([x, y, z]))
}

/// The game at tick 0, which every process builds for itself, and the settings to play it with.
pub(crate) fn level<D: Dimension>() -> Result<(Timeline<D, Gallery>, Settings<D>)> {
    let mut world = Timeline::with_game(Config::default(), Gallery::default())?;
    let target = Body::kinematic().at(xy::<D>(0.0, 20.0)).shape(Shape::ball(0.3));
    world.spawn(TARGET, target.linear_velocity(xy::<D>(TARGET_SPEED, 0.0)))?;
    for (entity, (x, y)) in (PIT..).zip([(0.0, -6.0), (-12.0, 0.0), (12.0, 0.0)]) {
        world.spawn(entity, Body::fixed().at(xy::<D>(x, y)).shape(block(6.0, 6.0, 50.0)))?;
    }
    let settings = Settings::default().base(world.snapshot()).max_rewind(120);
    Ok((world, settings))
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) player: u64,
    pub(crate) hit: bool,
    /// Whether it would have hit without lag compensation.
    pub(crate) hits_now: bool,
}

/// Judges each shot of the coming turn in the world that its player saw.
pub(crate) fn judge<D: Dimension>(server: &mut Server<D, Gallery>) -> Result<Vec<Shot>> {
    let mut shots = Vec::new();
    for (player, controls) in server.controls() {
        let Some(x) = controls.shot else { continue };
        let ray = RaycastRequest::new(xy::<D>(x, 19.0), xy::<D>(x, 21.0));
        let hit = server.seen_by(player)?.raycast(&ray)?.is_some();
        if hit {
            server.rule(Hit { player })?;
        }
        shots.push(Shot { player, hit, hits_now: server.world().raycast(&ray)?.is_some() });
    }
    Ok(shots)
}

/// Stands in for a person, who keeps changing direction and shoots exactly where the target is drawn.
pub(crate) fn person<D: Dimension>(
    client: &Client<D, Gallery>,
) -> Result<impl Fn(u64) -> Controls + use<D>> {
    let (player, aim) = (client.player().unwrap_or(0) % 8, target_x(client.confirmed_world())?);
    Ok(move |tick: u64| Controls {
        push: (tick / (11 + 2 * player) % 3) as i8 - 1,
        shot: (tick + 7 * player).is_multiple_of(25).then_some(aim),
    })
}

/// Plays one tick of the server's with no network.
pub(crate) fn replay<D: Dimension>(
    world: &mut Timeline<D, Gallery>,
    controls: &BTreeMap<u64, Controls>,
    shots: &[Shot],
) -> Result<()> {
    let mut turn = Turn::default();
    turn.controls.clone_from(controls);
    turn.rulings
        .extend(shots.iter().filter(|shot| shot.hit).map(|shot| Hit { player: shot.player }));
    world.input(turn)?;
    world.step()
}
