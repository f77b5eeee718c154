//! Scenes of the kind that games have. The plane drops every z.

use std::f32::consts::TAU;

use boxlock::math::Vector;
use boxlock::{Body, Geometry, Joint, Limit, RevoluteJoint, Shape};

use crate::scene::{Grid, Scene, Space, noise, v};

/// A capsule of a standing figure, joined to its parent at the first of its two ends.
struct Bone {
    ends: [[f32; 2]; 2],
    radius: f32,
    parent: Option<usize>,
    /// An elbow or a knee, which turns about z alone.
    is_hinged: bool,
}

const fn bone(ends: [[f32; 2]; 2], radius: f32, parent: usize, is_hinged: bool) -> Bone {
    Bone { ends, radius, parent: Some(parent), is_hinged }
}

const FIGURE: [Bone; 10] = [
    Bone { ends: [[0.0, 1.0], [0.0, 1.4]], radius: 0.14, parent: None, is_hinged: false },
    bone([[0.0, 1.6], [0.0, 1.7]], 0.11, 0, false),
    bone([[-0.2, 1.4], [-0.48, 1.4]], 0.06, 0, false),
    bone([[-0.5, 1.4], [-0.78, 1.4]], 0.05, 2, true),
    bone([[0.2, 1.4], [0.48, 1.4]], 0.06, 0, false),
    bone([[0.5, 1.4], [0.78, 1.4]], 0.05, 4, true),
    bone([[-0.1, 0.9], [-0.12, 0.52]], 0.08, 0, false),
    bone([[-0.12, 0.5], [-0.14, 0.1]], 0.06, 6, true),
    bone([[0.1, 0.9], [0.12, 0.52]], 0.08, 0, false),
    bone([[0.12, 0.5], [0.14, 0.1]], 0.06, 8, true),
];

impl<D: Space> Scene<D> {
    /// Figures with limits on all joints, that fall on hills and on each other in two layers.
    pub fn ragdolls(count: usize) -> Self {
        let figures = count / FIGURE.len();
        let (mut scene, grid) = (Self::empty(), Grid::new::<D>(figures, 2));
        scene.add(Body::fixed().shape(D::hills(2.0 * grid.reach() - 40.0)));
        for figure in 0..figures {
            let (x, layer, z) = grid.place(figure);
            let feet = v::<D>(2.0 * x + 0.3 * noise(3 * figure), 2.0 * layer as f32, z);
            scene.add_figure(feet, v::<D>(noise(3 * figure + 1), 0.0, noise(3 * figure + 2)));
        }
        scene
    }

    fn add_figure(&mut self, feet: D::Vector, velocity: D::Vector) {
        let first = self.bodies.len();
        for bone in &FIGURE {
            let [start, end] = bone.ends.map(|[x, y]| feet + v::<D>(x, y, 0.0));
            let middle = start.lerp(end, 0.5);
            let body = Body::dynamic().at(middle).linear_velocity(velocity);
            let capsule = Shape::capsule(start - middle, end - middle, bone.radius);
            let entity = self.add(body.shape(capsule));
            let Some(parent) = bone.parent.map(|parent| first + parent) else { continue };
            let kind = match bone.is_hinged {
                true => RevoluteJoint::default().limit(Limit::new(-1.5, 0.3)).into(),
                false => D::socket(0.8),
            };
            let joint = Joint::new(parent as u64, entity, kind);
            self.joints.push(joint.anchors(start - self.bodies[parent].position, start - middle));
        }
    }

    /// The pile, with an irregular convex shape of its own on each body.
    pub fn hulls(count: usize) -> Self {
        let mut scene = Self::pile(count);
        let corners = if D::N == 2 { 7 } else { 14 };
        for (entity, body) in scene.bodies.iter_mut().enumerate().skip(1) {
            let corner = |i: usize| {
                let seed = 2 * (corners * entity + i);
                let along = (i as f32 + 0.5) / corners as f32;
                // Around a circle, or along a spiral from pole to pole.
                let (z, turns) =
                    if D::N == 2 { (0.0, along) } else { (2.0 * along - 1.0, 0.382 * i as f32) };
                let (sin, cos) = libm::sincosf(TAU * (turns + 0.03 * noise(seed)));
                let ring = (1.0 - z * z).sqrt();
                v::<D>(ring * cos, ring * sin, z) * (0.43 + 0.05 * noise(seed + 1))
            };
            body.shapes[0] = Shape::hull((0..corners).map(corner));
        }
        scene
    }

    /// Small boxes in a closed, square drum that turns.
    pub fn tumbler(count: usize) -> Self {
        const SPACING: f32 = 0.3;
        let side = (1..).find(|side: &usize| side.pow(D::N as u32) >= count).unwrap_or(1);
        let inside = 0.6 * SPACING * side as f32;
        let center = v::<D>(0.0, 1.5 * inside, 0.0);
        let mut drum = Body::kinematic().at(center).angular_velocity(D::spin(0.6));
        for (axis, sign) in (0..D::N).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let pick = |along, across| {
                D::Vector::from_xyz(std::array::from_fn(|i| if i == axis { along } else { across }))
            };
            let mut wall = Shape::cuboid(pick(0.5, inside + 1.0));
            if let Geometry::Box { center, .. } = &mut wall.geometry {
                *center = pick(sign * (inside + 0.5), 0.0);
            }
            drum = drum.shape(wall);
        }
        let (mut scene, grid) = (Self::empty(), Grid::new::<D>(count, side));
        scene.add(drum);
        for i in 0..count {
            let (x, layer, z) = grid.place(i);
            let y = layer as f32 - 0.5 * (side - 1) as f32;
            let at =
                center + v::<D>(x + 0.05 * noise(2 * i), y, z + 0.05 * noise(2 * i + 1)) * SPACING;
            scene.add(Body::dynamic().at(at).shape(Shape::cuboid(v::<D>(0.125, 0.125, 0.125))));
        }
        scene
    }

    /// A few boxes and balls in three layers, which touch from the start.
    pub fn room(count: usize) -> Self {
        let (mut scene, grid) = (Self::empty(), Grid::new::<D>(count, 3));
        scene.add_floor(0.0, grid.reach());
        scene.add_pile(count, &grid, 0.9);
        scene
    }
}
