//! The six contraptions. Each starts to work by itself, above a floor whose top is y = 0.

use std::fmt;
use std::str::FromStr;

use super::SUBJECT;
use super::limits::MAX_SLOTS;
use crate::{
    Body, Command, D2, Error, Geometry, Joint, Limit, Pose, RevoluteJoint, Rot2, Shape, Vec2,
};

/// A contraption. It prints and parses as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// 36 boxes in 8 rows, which stand until they are disturbed. Slots run row by row from the
    /// bottom left.
    PyramidStack,
    /// Five hanging balls, from left to right. The first is lifted, and sends off the last.
    NewtonsCradle,
    /// 16 planks hinged between two piers, from left to right, and a crate that drops on them.
    ChainBridge,
    /// Four rows of dominoes that wind inward, and three levers that pass the fall from row to row.
    /// Slots are in the order of falling.
    DominoSpiral,
    /// A plank on a pivot, a light box on its low end, and a heavy ball that drops on the other.
    Seesaw,
    /// Ten links and a bob, let go level with their pivot.
    PendulumChain,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[
        Self::PyramidStack,
        Self::NewtonsCradle,
        Self::ChainBridge,
        Self::DominoSpiral,
        Self::Seesaw,
        Self::PendulumChain,
    ];

    /// Its name on the command line, such as `newtons_cradle`.
    pub fn name(self) -> &'static str {
        match self {
            Self::PyramidStack => "pyramid_stack",
            Self::NewtonsCradle => "newtons_cradle",
            Self::ChainBridge => "chain_bridge",
            Self::DominoSpiral => "domino_spiral",
            Self::Seesaw => "seesaw",
            Self::PendulumChain => "pendulum_chain",
        }
    }

    pub(super) fn scene(self) -> Scene {
        let mut scene = Scene::default();
        scene.fixture([0.0, -0.5], [40.0, 0.5]);
        match self {
            Self::PyramidStack => pyramid_stack(&mut scene),
            Self::NewtonsCradle => newtons_cradle(&mut scene),
            Self::ChainBridge => chain_bridge(&mut scene),
            Self::DominoSpiral => domino_spiral(&mut scene),
            Self::Seesaw => seesaw(&mut scene),
            Self::PendulumChain => pendulum_chain(&mut scene),
        }
        scene
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|preset| preset.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|preset| preset.name()).collect();
            Error::invalid(
                SUBJECT,
                "preset",
                format!("is {name:?}, must be one of {}", names.join(", ")),
            )
        })
    }
}

/// Bodies by entity: the dynamic ones are numbered from 0, and the static ones past the last slot.
#[derive(Default)]
pub(super) struct Scene {
    slots: Vec<Body<D2>>,
    fixtures: Vec<Body<D2>>,
    joints: Vec<Joint<D2>>,
}

const FLOOR: u64 = MAX_SLOTS as u64;

impl Scene {
    pub(super) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn commands(self, restitution_scale: f32) -> impl Iterator<Item = Command<D2>> {
        let bodies = (FLOOR..).zip(self.fixtures).chain((0..).zip(self.slots));
        let spawns = bodies.map(move |(entity, mut body)| {
            body.shapes.iter_mut().for_each(|shape| shape.restitution *= restitution_scale);
            Command::Spawn { entity, body }
        });
        let joints = (0..).zip(self.joints);
        spawns.chain(joints.map(|(joint, definition)| Command::CreateJoint { joint, definition }))
    }

    fn fixture(&mut self, center: [f32; 2], half_extents: [f32; 2]) -> u64 {
        self.fixtures.push(Body::fixed().at(center).shape(Shape::cuboid(half_extents)));
        FLOOR + self.fixtures.len() as u64 - 1
    }

    fn add(&mut self, center: impl Into<Vec2>, angle: f32, shape: Shape<D2>) -> u64 {
        self.slots.push(Body::dynamic().at(center).rotation(angle).shape(shape));
        self.slots.len() as u64 - 1
    }

    /// Hinges two bodies at a point of the world. `swing` bounds the angle between them.
    fn hinge(&mut self, a: u64, b: u64, pivot: impl Into<Vec2>, swing: Option<f32>) {
        let pivot = pivot.into();
        let [on_a, on_b] = [a, b].map(|entity| {
            let body = match entity.checked_sub(FLOOR) {
                Some(fixture) => &self.fixtures[fixture as usize],
                None => &self.slots[entity as usize],
            };
            body.rotation.inverse().rotate(pivot - body.position)
        });
        let limit = swing.map(|swing| Limit::new(-swing, swing));
        let hinge = RevoluteJoint { limit, ..RevoluteJoint::default() };
        self.joints.push(Joint::new(a, b, hinge).anchors(on_a, on_b));
    }

    /// Hangs a link between each two neighbouring points, the first from `from`. Gives the last.
    fn chain(&mut self, from: u64, points: &[Vec2], half_width: f32, density: f32) -> u64 {
        points.windows(2).fold(from, |previous, ends| {
            let along = ends[1] - ends[0];
            let shape = Shape::cuboid([along.length() / 2.0, half_width]).density(density);
            let link = self.add(ends[0] + along * 0.5, libm::atan2f(along.y, along.x), shape);
            self.hinge(previous, link, ends[0], None);
            link
        })
    }
}

fn counting(count: u8) -> impl Iterator<Item = f32> {
    (0..count).map(f32::from)
}

fn pyramid_stack(scene: &mut Scene) {
    for (row, count) in counting(8).zip((1..=8).rev()) {
        for column in counting(count) {
            let x = 1.05 * (column - f32::from(count - 1) / 2.0);
            scene.add([x, 0.5 + row], 0.0, Shape::cuboid([0.5, 0.5]));
        }
    }
}

fn newtons_cradle(scene: &mut Scene) {
    const STRING: f32 = 5.0;
    // Balls that touched would be solved as one lump. A gap wider than a ball's travel in one
    // tick makes each blow one of its own.
    const PITCH: f32 = 1.08;
    let beam = scene.fixture([0.0, 7.0], [3.0, 0.1]);
    for place in counting(5) {
        let (pivot, angle) =
            (Vec2::new(PITCH * (place - 2.0), 7.0), if place == 0.0 { -0.6 } else { 0.0 });
        let center = pivot + Rot2::from_angle(angle).rotate(Vec2::new(0.0, -STRING));
        let ball = scene.add(center, angle, Shape::ball(0.5).friction(0.0).restitution(1.0));
        scene.hinge(beam, ball, pivot, None);
    }
}

fn chain_bridge(scene: &mut Scene) {
    let [left, right] = [-9.0, 9.0].map(|x| scene.fixture([x, 2.0], [1.0, 2.0]));
    // Built with a sag: a straight chain would need an infinite tension to carry anything.
    let sagging = counting(17).map(|i| i - 8.0).map(|x| Vec2::new(x, 3.0 + x * x / 64.0));
    let last = scene.chain(left, &sagging.collect::<Vec<_>>(), 0.1, 5.0);
    scene.hinge(last, right, [8.0, 4.0], None);
    scene.add([0.0, 6.0], 0.0, Shape::cuboid([0.6, 0.6]));
}

fn domino_spiral(scene: &mut Scene) {
    const PITCH: f32 = 0.65;
    /// How far above its shelf a lever meets a domino, and how far its heads reach out.
    const HEAD: Vec2 = Vec2::new(0.4, 0.75);
    // Each row's height and length. They run right, left, right and left.
    let rows = [(0.0, 11), (4.8, 10), (1.6, 8), (3.2, 6)];
    let (mut start, mut direction) = (-3.6, 1.0);
    for (row, (floor, count)) in rows.into_iter().enumerate() {
        let end = start + direction * PITCH * f32::from(count - 1);
        if row > 0 {
            let (back, front) = (start - direction * 0.15, end + direction * 0.5);
            scene.fixture([(back + front) / 2.0, floor - 0.1], [(front - back).abs() / 2.0, 0.1]);
        }
        for place in counting(count) {
            // The very first stands on its edge, leaning past its balance.
            let lean = if row == 0 && place == 0.0 { -0.3 } else { 0.0 };
            let edge = Vec2::new(start + direction * PITCH * place + 0.075, floor);
            let center = edge + Rot2::from_angle(lean).rotate(Vec2::new(-0.075, 0.5));
            scene.add(center, lean, Shape::cuboid([0.075, 0.5]));
        }
        let Some(&(next_floor, _)) = rows.get(row + 1) else { break };

        // A balanced lever: pushed outward at this row, it pushes inward at the next.
        let pivot =
            Vec2::new(end + direction * (HEAD.x + 0.45), HEAD.y + (floor + next_floor) / 2.0);
        let arm = (next_floor - floor).abs() / 2.0;
        let part = |y: f32, half: [f32; 2]| {
            let geometry = Geometry::cuboid(half).placed(Pose::at([0.0, y]));
            Shape::new(geometry).density(0.1).friction(0.1)
        };
        let lever = scene.add(pivot, 0.0, part(0.0, [0.05, arm]));
        scene.slots[lever as usize].shapes.extend([-arm, arm].map(|y| part(y, [HEAD.x, 0.05])));
        scene.hinge(FLOOR, lever, pivot, Some(0.25 / arm));
        (start, direction) = (pivot.x - direction * (HEAD.x + 0.1), -direction);
    }
}

fn seesaw(scene: &mut Scene) {
    const TILT: f32 = 0.2;
    let pivot = Vec2::new(0.0, 1.2);
    let post = scene.fixture([0.0, 0.6], [0.2, 0.6]);
    let plank = scene.add(pivot, TILT, Shape::cuboid([4.0, 0.1]));
    scene.hinge(post, plank, pivot, Some(TILT));
    let seat = pivot + Rot2::from_angle(TILT).rotate(Vec2::new(-3.4, 0.4));
    scene.add(seat, TILT, Shape::cuboid([0.3, 0.3]));
    scene.add([3.2, 7.0], 0.0, Shape::ball(0.6).density(4.0).restitution(0.1));
}

fn pendulum_chain(scene: &mut Scene) {
    let hook = scene.fixture([0.0, 8.0], [0.2, 0.2]);
    let level: Vec<_> = counting(11).map(|i| Vec2::new(0.6 * i, 8.0)).collect();
    let last = scene.chain(hook, &level, 0.06, 5.0);
    let bob = scene.add([6.4, 8.0], 0.0, Shape::ball(0.4).density(2.0));
    scene.hinge(last, bob, [6.0, 8.0], None);
}
