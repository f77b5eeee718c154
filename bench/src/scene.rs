//! The scenes, each described once for all contenders. The plane drops every z.

use boxlock::math::Vector;
use boxlock::{Body, BodyKind, Command, Config, D2, D3, Dimension, Joint, JointKind, Mesh};
use boxlock::{Limit, RevoluteJoint, Shape, SphericalJoint};

/// The radius or half extent of a body in a pile, in metres.
const HALF: f32 = 0.45;

pub struct Scene<D: Dimension> {
    pub config: Config<D>,
    /// A body's place here is its entity. None is turned.
    pub bodies: Vec<Body<D>>,
    pub joints: Vec<Joint<D>>,
    /// Whether the bodies should stay where they are.
    pub stands: bool,
}

/// What scenes need that differs between the dimensions.
pub trait Space: Dimension {
    /// Of the pyramid, in boxes.
    const BASE: usize;
    /// Of the pile, in bodies.
    const PILE: usize;
    const LAYERS: usize;

    /// A joint that turns freely about a point.
    fn pivot() -> JointKind<Self>;
    /// One that turns by up to an angle in any direction.
    fn socket(angle: f32) -> JointKind<Self>;
    /// A spin about z.
    fn spin(rate: f32) -> Self::Angular;
    /// Ground with a vertex every half metre, out to `reach` on each side.
    fn hills(reach: f32) -> Shape<Self>;
}

impl Space for D2 {
    const BASE: usize = 60;
    const PILE: usize = 2000;
    const LAYERS: usize = 20;

    fn pivot() -> JointKind<Self> {
        RevoluteJoint::default().into()
    }

    fn socket(angle: f32) -> JointKind<Self> {
        RevoluteJoint::default().limit(Limit::new(-angle, angle)).into()
    }

    fn spin(rate: f32) -> f32 {
        rate
    }

    fn hills(reach: f32) -> Shape<Self> {
        let xs = (0..=(4.0 * reach) as u32).map(|i| reach - 0.5 * i as f32);
        Shape::chain(xs.map(|x| [x, hill(x, 0.0)]))
    }
}

impl Space for D3 {
    const BASE: usize = 44;
    const PILE: usize = 1000;
    const LAYERS: usize = 10;

    fn pivot() -> JointKind<Self> {
        SphericalJoint::default().into()
    }

    fn socket(angle: f32) -> JointKind<Self> {
        SphericalJoint::default().cone_limit(angle).twist_limit(Limit::new(-angle, angle)).into()
    }

    fn spin(rate: f32) -> Self::Angular {
        v::<D3>(0.0, 0.0, rate)
    }

    fn hills(reach: f32) -> Shape<Self> {
        let n = (4.0 * reach) as u32 + 1;
        let along = |i: u32| 0.5 * i as f32 - reach;
        let vertices = (0..n * n).map(|i| (along(i % n), along(i / n)));
        let corners = (0..n * (n - 1)).filter(|i| i % n < n - 1);
        let triangles = corners.flat_map(|i| [[i, i + n, i + 1], [i + 1, i + n, i + n + 1]]);
        Shape::new(Mesh::new(vertices.map(|(x, z)| [x, hill(x, z), z]), triangles))
    }
}

/// A height from -1 to 0.
pub fn hill(x: f32, z: f32) -> f32 {
    0.25 * (libm::sinf(0.7 * x) + libm::cosf(0.5 * z + 0.2 * x)) - 0.5
}

pub fn v<D: Dimension>(x: f32, y: f32, z: f32) -> D::Vector {
    Vector::from_xyz([x, y, z])
}

/// A number from -1 to 1 that depends only on the seed: SplitMix64's finalizer.
pub fn noise(seed: usize) -> f32 {
    let bits = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 40) as f32 / (1 << 23) as f32 - 1.0
}

/// Places a metre apart in layers, each a row in the plane and a square in space.
pub struct Grid {
    side: usize,
    per_layer: usize,
}

impl Grid {
    pub fn new<D: Dimension>(count: usize, layers: usize) -> Self {
        let per_layer = count.div_ceil(layers);
        let side = if D::N == 2 { per_layer } else { (per_layer - 1).isqrt() + 1 };
        Self { side, per_layer }
    }

    /// The x, the layer and the z of a place.
    pub fn place(&self, index: usize) -> (f32, usize, f32) {
        let (layer, cell) = (index / self.per_layer, index % self.per_layer);
        let centred = |i: usize| i as f32 - 0.5 * (self.side - 1) as f32;
        (centred(cell % self.side), layer, centred(cell / self.side))
    }

    /// Far enough out that no body rolls off.
    pub fn reach(&self) -> f32 {
        (self.side / 2 + 25) as f32
    }
}

impl<D: Space> Scene<D> {
    pub fn empty() -> Self {
        let config = Config::default().sleep(false);
        Self { config, bodies: Vec::new(), joints: Vec::new(), stands: false }
    }

    /// Unit boxes, one deep.
    pub fn pyramid(base: usize) -> Self {
        let mut scene = Self { stands: true, ..Self::empty() };
        scene.add_floor(0.0, base as f32);
        for row in 0..base {
            for column in 0..base - row {
                let x = column as f32 - 0.5 * (base - row - 1) as f32;
                let body = Body::dynamic().at(v::<D>(x, 0.5 + row as f32, 0.0));
                scene.add(body.shape(Shape::cuboid(v::<D>(0.5, 0.5, 0.5))));
            }
        }
        scene
    }

    /// Boxes and balls that drop onto a floor and topple.
    pub fn pile(count: usize) -> Self {
        Self::pile_on_floor(count, 1.0)
    }

    /// A pile whose layers touch from the start, so that a few steps show its full cost.
    pub fn landed_pile(count: usize) -> Self {
        Self::pile_on_floor(count, 2.0 * HALF)
    }

    /// A pile in which one body in twenty bounces, and another resists rolling.
    pub fn mixed(count: usize) -> Self {
        let mut scene = Self::pile(count);
        let mut shuffled: Vec<_> = (1..=count).collect();
        shuffled.sort_by_key(|&entity| noise(2 * count + entity).to_bits());
        for (i, &entity) in shuffled[..count / 10].iter().enumerate() {
            let shape = &mut scene.bodies[entity].shapes[0];
            if i % 2 == 0 {
                shape.restitution = 0.5;
            } else {
                shape.rolling_resistance = 0.1;
            }
        }
        scene
    }

    /// Chains of ten links that swing down from the horizontal, clear of each other.
    pub fn joints(count: usize) -> Self {
        let mut scene = Self::empty();
        for chain in 0..count / 10 {
            let (x, y) = (24.0 * (chain % 10) as f32, 12.0 * (1 + chain / 10) as f32);
            let post = Body::fixed().at(v::<D>(x, y, 0.0)).shape(Shape::ball(0.1));
            let mut previous = scene.add(post);
            for link in 1..=10 {
                let body = Body::dynamic().at(v::<D>(x + link as f32, y, 0.0));
                let body = body.linear_velocity(v::<D>(0.0, 0.0, noise(scene.bodies.len())));
                let entity = scene.add(body.shape(Shape::cuboid(v::<D>(HALF, 0.2, 0.2))));
                let joint = Joint::new(previous, entity, D::pivot());
                scene.joints.push(joint.anchors(v::<D>(0.5, 0.0, 0.0), v::<D>(-0.5, 0.0, 0.0)));
                previous = entity;
            }
        }
        scene
    }

    /// A low, wide pile on hills: a chain in the plane, a mesh in space.
    pub fn terrain(count: usize) -> Self {
        let (mut scene, grid) = (Self::empty(), Grid::new::<D>(count, 4));
        scene.add(Body::fixed().shape(D::hills(grid.reach())));
        scene.add_pile(count, &grid, 1.0);
        scene
    }

    /// A pile that never sleeps, under shelves of boxes that soon do. Either may be left out.
    pub fn dormitory(awake: usize, sleepers: usize) -> Self {
        let mut scene = if awake == 0 { Self::empty() } else { Self::landed_pile(awake) };
        scene.config.sleep = true;
        scene.bodies.iter_mut().for_each(|body| body.can_sleep = false);
        let grid = Grid::new::<D>(1000, 1);
        for i in 0..sleepers {
            let (x, shelf, z) = grid.place(i);
            let y = 30.0 + 3.0 * shelf as f32;
            if i % grid.per_layer == 0 {
                scene.add_floor(y, grid.reach());
            }
            let body = Body::dynamic().at(v::<D>(x, y + 0.3, z));
            scene.add(body.shape(Shape::cuboid(v::<D>(0.3, 0.3, 0.3))));
        }
        scene
    }

    fn pile_on_floor(count: usize, rise: f32) -> Self {
        let (mut scene, grid) = (Self::empty(), Grid::new::<D>(count, D::LAYERS));
        scene.add_floor(0.0, grid.reach());
        scene.add_pile(count, &grid, rise);
        scene
    }

    /// Every third body is a box. Each is up to 4 cm off its place, or the columns would balance.
    pub fn add_pile(&mut self, count: usize, grid: &Grid, rise: f32) {
        for i in 0..count {
            let (x, layer, z) = grid.place(i);
            let (x, z) = (x + 0.04 * noise(2 * i), z + 0.04 * noise(2 * i + 1));
            let shape = match i % 3 {
                0 => Shape::cuboid(v::<D>(HALF, HALF, HALF)),
                _ => Shape::ball(HALF),
            };
            self.add(Body::dynamic().at(v::<D>(x, rise * (layer as f32 + 0.5), z)).shape(shape));
        }
    }

    pub fn add_floor(&mut self, top: f32, reach: f32) {
        let slab = Shape::cuboid(v::<D>(reach, 0.5, reach));
        self.add(Body::fixed().at(v::<D>(0.0, top - 0.5, 0.0)).shape(slab));
    }

    pub fn add(&mut self, body: Body<D>) -> u64 {
        self.bodies.push(body);
        self.bodies.len() as u64 - 1
    }
}

impl<D: Dimension> Scene<D> {
    /// The dynamic bodies, with their entities.
    pub fn movers(&self) -> impl Iterator<Item = (u64, &Body<D>)> {
        (0..).zip(&self.bodies).filter(|(_, body)| body.kind == BodyKind::Dynamic)
    }

    pub fn commands(&self) -> impl Iterator<Item = Command<D>> {
        let (bodies, joints) = (self.bodies.iter().cloned(), self.joints.iter().copied());
        let spawns = (0..).zip(bodies).map(|(entity, body)| Command::Spawn { entity, body });
        let joints = (0..).zip(joints);
        spawns.chain(joints.map(|(joint, definition)| Command::CreateJoint { joint, definition }))
    }
}
