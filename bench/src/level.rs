//! A large still level with a few bodies moving in it, and a game that rolls back on every frame.

use boxlock::math::Vector;
use boxlock::{Body, Geometry, Shape};

use crate::contender::{Contender, SLOTS};
use crate::measure::Clock;
use crate::scene::{Grid, Scene, Space, v};

pub const MOVERS: usize = 50;

/// What there is a lot of.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    BodyPerTile,
    TilesOnOneBody,
    /// A chain in the plane, a mesh in space.
    Surface,
    Sensors,
    Sleepers,
}

impl Level {
    pub const ALL: [Self; 5] =
        [Self::BodyPerTile, Self::TilesOnOneBody, Self::Surface, Self::Sensors, Self::Sleepers];

    pub fn name<D: Space>(self) -> &'static str {
        match self {
            Self::BodyPerTile => "a body per tile",
            Self::TilesOnOneBody => "tiles on one body",
            Self::Surface => ["chain", "mesh"][D::N - 2],
            Self::Sensors => "sensors",
            Self::Sleepers => "sleepers",
        }
    }

    /// The movers come first, and never sleep. They meet the same ground whatever the `count`.
    pub fn scene<D: Space>(self, count: usize) -> Scene<D> {
        let mut scene = Scene::empty();
        scene.config.sleep = true;
        scene.add_pile(MOVERS, &Grid::new::<D>(MOVERS, 2), 1.0);
        scene.bodies.iter_mut().for_each(|body| body.can_sleep = false);

        // Floors of 484 whole-number places, each 4 m under the last.
        let side = if D::N == 2 { 484 } else { 22 };
        let floor = |i: usize| -4.0 * (i / 484) as f32;
        let centred = |i: usize| i as f32 - (side / 2) as f32;
        let place = |i: usize, y| v::<D>(centred(i % side), floor(i) + y, centred(i % 484 / side));
        let places = |y| (0..count).map(move |i| place(i, y));
        let cube = |half| Shape::<D>::cuboid(v::<D>(half, half, half));
        match self {
            Self::BodyPerTile => {
                scene.bodies.extend(places(-0.5).map(|at| Body::fixed().at(at).shape(cube(0.5))));
            }
            Self::TilesOnOneBody => {
                let tiles = places(-0.5).map(|at| moved(cube(0.5), at));
                scene.add(tiles.fold(Body::fixed(), Body::shape));
            }
            Self::Surface => {
                // A vertex every half metre: a segment each, or two triangles.
                let across = if D::N == 2 { count } else { (count / 2).isqrt() };
                scene.add(Body::fixed().shape(D::hills((across / 4).max(5) as f32)));
            }
            Self::Sensors => {
                scene.add_floor(0.0, 250.0);
                let sensor = |at| Body::fixed().at(at).shape(cube(0.3).sensor(true));
                scene.bodies.extend(places(0.3).map(sensor));
            }
            Self::Sleepers => {
                (0..count + 484).step_by(484).for_each(|i| scene.add_floor(floor(i), 250.0));
                let sleeper = |at| Body::dynamic().at(at).awake(false).shape(cube(0.3));
                scene.bodies.extend(places(-3.7).map(sleeper));
                scene.add_floor(floor(count + 484), 250.0);
            }
        }
        scene
    }
}

fn moved<D: Space>(mut tile: Shape<D>, to: D::Vector) -> Shape<D> {
    if let Geometry::Box { center, .. } = &mut tile.geometry {
        *center = to;
    }
    tile
}

/// What a game does beyond stepping.
pub trait Player: Contender {
    /// Removes the last tick's bullet and fires another.
    fn shoot(&mut self, from: [f32; 3], velocity: [f32; 3]);
    fn save_in(&mut self, slot: usize);
    fn restore_from(&mut self, slot: usize);
    /// The world as bytes that another process could read.
    fn write(&mut self) -> Vec<u8>;
    fn read(&mut self, bytes: &[u8]);
}

pub struct Game<P: ?Sized> {
    tick: usize,
    pub player: Box<P>,
}

impl<P: Player + ?Sized> Game<P> {
    /// Plays until the movers have landed and every slot has been saved over.
    pub fn new(mut player: Box<P>) -> Self {
        player.run(60);
        let mut game = Self { tick: 0, player };
        game.advance(3 * SLOTS);
        game
    }

    pub fn advance(&mut self, ticks: usize) {
        for _ in 0..ticks {
            let x = (self.tick % 9) as f32 - 4.0;
            self.player.shoot([x, 3.0, 0.0], [0.0, -100.0, 0.0]);
            self.player.step();
            self.tick += 1;
            self.player.save_in(self.tick % SLOTS);
        }
    }

    /// Goes back 7 ticks and on by 8, and gives the seconds that this took.
    pub fn frame(&mut self) -> f64 {
        Clock::Thread.time(|| {
            self.tick -= SLOTS - 1;
            self.player.restore_from(self.tick % SLOTS);
            self.advance(SLOTS);
        })
    }

    /// Stops the benchmark if a mover has fallen through its ground.
    pub fn check(&self) {
        let on_top = (0..MOVERS as u64).filter(|&entity| self.player.position(entity)[1] > -1.5);
        assert!(on_top.count() > MOVERS * 3 / 4, "the movers should be on the top floor");
    }
}

pub fn bullet<D: Space>(from: [f32; 3], velocity: [f32; 3]) -> Body<D> {
    let [from, velocity] = [from, velocity].map(D::Vector::from_xyz);
    Body::dynamic().at(from).linear_velocity(velocity).bullet(true).shape(Shape::ball(0.05))
}
