//! Characters that walk over hills, in boxlock and in Rapier.

use boxlock::math::Vector;
use boxlock::{Body, CharacterMove, Config, D2, D3, Dimension, HeightField, Mesh, Session, Shape};

use crate::scene::{hill, noise, v};

pub const COUNT: usize = 32;
/// Of each capsule, in metres. Its origin is at its middle.
pub const RADIUS: f32 = 0.35;
pub const HALF_AXIS: f32 = 0.55;
pub const SNAP: f32 = 0.3;
pub const STEP_HEIGHT: f32 = 0.3;
/// How far the ground goes on each side, in metres.
const REACH: f32 = 16.0;

pub trait Crowd<D: Dimension> {
    /// Tells whether it ends on the ground.
    fn walk(&mut self, walker: usize, translation: D::Vector) -> bool;
    fn position(&self, walker: usize) -> D::Vector;
}

pub trait Terrain: Dimension {
    /// The same hills as each kind of ground, with cells of a size.
    fn grounds(cell: f32) -> Vec<(&'static str, Body<Self>)>;
}

/// The places of a row's vertices.
fn row(cell: f32) -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..=(2.0 * REACH / cell).round() as u32).map(move |i| cell * i as f32 - REACH)
}

impl Terrain for D2 {
    fn grounds(cell: f32) -> Vec<(&'static str, Body<Self>)> {
        let chain = Shape::chain(row(cell).rev().map(|x| [x, hill(x, 0.0)]));
        vec![("chain", Body::fixed().shape(chain))]
    }
}

impl Terrain for D3 {
    fn grounds(cell: f32) -> Vec<(&'static str, Body<Self>)> {
        let n = row(cell).count() as u32;
        let points = row(cell).flat_map(|z| row(cell).map(move |x| [x, hill(x, z), z]));
        let corners = (0..n * (n - 1)).filter(|i| i % n < n - 1);
        let triangles = corners.flat_map(|i| [[i, i + n, i + 1], [i + 1, i + n, i + n + 1]]);
        let mesh = Mesh::new(points.clone(), triangles);
        let grid = HeightField::new(n, points.map(|[_, y, _]| y), [cell, 1.0, cell]);
        vec![
            ("mesh", Body::fixed().shape(Shape::new(mesh))),
            ("height field", Body::fixed().at([-REACH, 0.0, -REACH]).shape(Shape::new(grid))),
        ]
    }
}

/// Above the highest hill.
pub fn start<D: Dimension>(walker: usize) -> D::Vector {
    v::<D>(7.0 * noise(2 * walker), 1.0, 7.0 * noise(2 * walker + 1))
}

/// A tick's move at 5 m/s, with gravity: round a circle in space, and to and fro in the plane.
pub fn stride<D: Dimension>(walker: usize, tick: usize) -> D::Vector {
    let (sin, cos) = libm::sincosf(walker as f32 + 0.04 * tick as f32);
    let level = v::<D>(cos, 0.0, sin).normalize();
    level * (5.0 / 60.0) + v::<D>(0.0, -0.005, 0.0)
}

/// How far a walker's lowest point is above the hill that is under it.
pub fn clearance<D: Dimension>(position: D::Vector) -> f32 {
    let [x, y, z] = position.to_xyz();
    y - HALF_AXIS - RADIUS - hill(x, z)
}

pub struct Boxlock<D: Dimension>(Session<D>);

impl<D: Dimension> Boxlock<D> {
    pub fn new(ground: &Body<D>) -> Self {
        let mut session = Session::new(Config::default()).expect("the settings are valid");
        session.spawn(u64::MAX, ground.clone()).expect("valid ground");
        let [a, b] = [-HALF_AXIS, HALF_AXIS].map(|y| v::<D>(0.0, y, 0.0));
        // They pass through each other, as Rapier's do.
        let figure = Shape::capsule(a, b, RADIUS).filter(boxlock::Filter::new(2, 1));
        for walker in 0..COUNT {
            let body = Body::kinematic().at(start::<D>(walker)).shape(figure.clone());
            session.spawn(walker as u64, body).expect("a valid body");
        }
        Self(session)
    }
}

impl<D: Dimension> Crowd<D> for Boxlock<D> {
    fn walk(&mut self, walker: usize, translation: D::Vector) -> bool {
        let motion = CharacterMove::new(translation).snap(SNAP).step_height(STEP_HEIGHT);
        self.0.move_character(walker as u64, motion).expect("a valid move").grounded
    }

    fn position(&self, walker: usize) -> D::Vector {
        self.0.body(walker as u64).expect("it is there").position
    }
}
