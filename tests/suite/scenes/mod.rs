//! Scenes for the determinism matrix and for the comparison with upstream, which include this
//! folder by path. Each is written once, in space; the plane drops every z.

mod bodies;
mod edits;
mod joints;
mod terrain;

use boxlock::math::Vector;
use boxlock::{Body, Command, Config, D2, D3, Dimension, Geometry, JointKind, Rot2, Rot3, Shape};
use boxlock::{Pose, Vec3};

pub(crate) struct Scene<D: Dimension> {
    pub(crate) name: &'static str,
    pub(crate) config: Config<D>,
    pub(crate) ticks: u64,
    /// Each with the tick at which it is given.
    pub(crate) commands: Vec<(u64, Command<D>)>,
    entities: u64,
}

/// The scenes that raw upstream can run too, with the same result.
pub(crate) fn plain<D: Space>() -> Vec<Scene<D>> {
    let groups = [bodies::all(), D::terrains(), joints::all(), edits::all()];
    groups.into_iter().flatten().collect()
}

impl<D: Space> Scene<D> {
    pub(crate) fn new(name: &'static str, ticks: u64) -> Self {
        Self { name, config: Config::default(), ticks, commands: Vec::new(), entities: 0 }
    }

    /// A scene whose entity 1 is a floor with its top at y = 0.
    pub(crate) fn on_floor(name: &'static str, ticks: u64) -> Self {
        let mut scene = Self::new(name, ticks);
        scene.add(Body::fixed().at(v::<D>(0.0, -0.5, 0.0)).shape(cuboid(40.0, 0.5, 40.0)));
        scene
    }

    pub(crate) fn add(&mut self, body: Body<D>) -> u64 {
        self.add_at(0, body)
    }

    pub(crate) fn add_at(&mut self, tick: u64, body: Body<D>) -> u64 {
        self.entities += 1;
        self.at(tick, Command::Spawn { entity: self.entities, body });
        self.entities
    }

    pub(crate) fn at(&mut self, tick: u64, command: Command<D>) {
        self.commands.push((tick, command));
    }

    pub(crate) fn commands_at(&self, tick: u64) -> impl Iterator<Item = &Command<D>> {
        self.commands.iter().filter(move |(at, _)| *at == tick).map(|(_, command)| command)
    }

    /// Drops bodies of every convex form and of mixed materials, from `height` upward.
    pub(crate) fn rain(&mut self, count: u32, height: f32, edit: impl Fn(u32, Body<D>) -> Body<D>) {
        let forms = D::forms();
        let (columns, rows) = if D::N == 2 { (12, 1) } else { (4, 4) };
        for i in 0..count {
            let centred = |index, of| 1.2 * ((index % of) as f32 - 0.5 * (of - 1) as f32);
            let layer = (i / (columns * rows)) as f32;
            let (x, z) = (centred(i, columns) + 0.07 * layer, centred(i / columns, rows));
            let shape = Shape::new(forms[i as usize % forms.len()].clone())
                .density(1.0 + (i % 3) as f32)
                .friction(0.2 * (i % 5) as f32)
                .restitution(if i % 11 == 0 { 0.6 } else { 0.0 })
                .rolling_resistance(if i % 13 == 0 { 0.2 } else { 0.0 });
            let body = Body::dynamic().at(v::<D>(x, height + 1.2 * layer, z + 0.05 * layer));
            self.add(edit(i, body.rotation(D::turn(0.37 * i as f32)).shape(shape)));
        }
    }
}

pub(crate) fn v<D: Dimension>(x: f32, y: f32, z: f32) -> D::Vector {
    Vector::from_xyz([x, y, z])
}

pub(crate) fn cuboid<D: Dimension>(x: f32, y: f32, z: f32) -> Shape<D> {
    Shape::cuboid(v::<D>(x, y, z))
}

/// A dynamic body with one shape, in the plane z = 0.
pub(crate) fn dynamic<D: Dimension>(x: f32, y: f32, shape: Shape<D>) -> Body<D> {
    Body::dynamic().at(v::<D>(x, y, 0.0)).shape(shape)
}

/// What scenes need that differs between the dimensions.
pub(crate) trait Space: Dimension {
    /// A rotation mostly about z.
    fn turn(angle: f32) -> Self::Rotation;
    /// An angular velocity or torque mostly about z.
    fn spin(rate: f32) -> Self::Angular;
    /// A surface's velocity.
    fn belt(speed: f32) -> Self::Tangent;
    fn inertia(value: f32) -> Self::Inertia;
    /// The convex forms of this dimension alone, each within a radius of 0.6.
    fn own_forms() -> Vec<Geometry<Self>>;
    /// The joints of this dimension alone, each with two sets of settings.
    fn own_joints() -> Vec<(&'static str, [JointKind<Self>; 2])>;
    fn terrains() -> Vec<Scene<Self>>;

    fn forms() -> Vec<Geometry<Self>> {
        let aside = Pose::new(v::<Self>(0.1, -0.05, 0.05), Self::turn(0.4));
        let corners = [[-0.4, -0.3, -0.3], [0.4, -0.3, -0.2], [0.3, 0.2, 0.3], [-0.1, 0.45, -0.1]];
        let mut forms = vec![
            Geometry::ball(0.45),
            Geometry::cuboid(v::<Self>(0.35, 0.3, 0.3)),
            Geometry::capsule(v::<Self>(-0.25, 0.0, 0.0), v::<Self>(0.25, 0.1, 0.1), 0.25),
            Geometry::hull(corners.map(Self::Vector::from_xyz)),
            Geometry::ball(0.3).placed(aside),
            Geometry::cuboid(v::<Self>(0.3, 0.2, 0.25)).placed(aside),
        ];
        forms.extend(Self::own_forms());
        forms
    }
}

impl Space for D2 {
    fn turn(angle: f32) -> Rot2 {
        Rot2::from_angle(angle)
    }

    fn spin(rate: f32) -> f32 {
        rate
    }

    fn belt(speed: f32) -> f32 {
        speed
    }

    fn inertia(value: f32) -> f32 {
        value
    }

    fn own_forms() -> Vec<Geometry<Self>> {
        let triangle = [[-0.3, -0.2], [0.3, -0.2], [0.0, 0.3]];
        vec![Geometry::rounded_cuboid([0.3, 0.2], 0.1), Geometry::rounded_hull(triangle, 0.15)]
    }

    fn own_joints() -> Vec<(&'static str, [JointKind<Self>; 2])> {
        Vec::new()
    }

    fn terrains() -> Vec<Scene<Self>> {
        terrain::planar()
    }
}

impl Space for D3 {
    fn turn(angle: f32) -> Rot3 {
        Rot3::from_axis_angle([0.2, 0.3, 1.0], angle)
    }

    fn spin(rate: f32) -> Vec3 {
        Vec3::new(0.25 * rate, -0.5 * rate, rate)
    }

    fn belt(speed: f32) -> Vec3 {
        Vec3::new(speed, 0.0, 0.2 * speed)
    }

    fn inertia(value: f32) -> [[f32; 3]; 3] {
        [[value, 0.0, 0.0], [0.0, 1.5 * value, 0.0], [0.0, 0.0, 2.0 * value]]
    }

    fn own_forms() -> Vec<Geometry<Self>> {
        let aside = Pose::new([0.05, 0.0, 0.0], Self::turn(1.0));
        vec![Geometry::cylinder(0.3, 0.4), Geometry::prism(0.3, 0.3, 5).placed(aside)]
    }

    fn own_joints() -> Vec<(&'static str, [JointKind<Self>; 2])> {
        joints::spatial()
    }

    fn terrains() -> Vec<Scene<Self>> {
        terrain::spatial()
    }
}
