//! Rapier as a contender. It keeps its default solver settings, which are close to the engines':
//! 4 substeps, 30 Hz contacts, 5 mm of slop and continuous collision against fixed bodies.

use std::any::Any;

use boxlock::{Body, D2, D3, Dimension};

use crate::level::Player;
use crate::scene::Scene;
use crate::walkers::Crowd;

pub fn enter<D: Dimension>(scene: &Scene<D>) -> Box<dyn Player> {
    let scene: &dyn Any = scene;
    match scene.downcast_ref::<Scene<D2>>() {
        Some(scene) => Box::new(planar::World::new(scene)),
        None => Box::new(spatial::World::new(scene.downcast_ref::<Scene<D3>>().expect("2 or 3"))),
    }
}

pub fn crowd<D: Dimension>(ground: &Body<D>) -> Box<dyn Crowd<D>> {
    let ground: &dyn Any = ground;
    let crowd: Box<dyn Any> = match ground.downcast_ref() {
        Some(ground) => Box::new(planar::Walkers::boxed(ground)),
        None => Box::new(spatial::Walkers::boxed(ground.downcast_ref().expect("2 or 3"))),
    };
    *crowd.downcast().expect("the ground's dimension")
}

/// Rapier's character controller. Its characters have no bodies, which spares it moving them.
macro_rules! walkers {
    () => {
        use crate::walkers::{self, Crowd};

        type Ours = <D as boxlock::Dimension>::Vector;

        pub struct Walkers {
            world: PhysicsWorld,
            controller: KinematicCharacterController,
            capsule: Capsule,
            positions: Vec<Vector>,
        }

        impl Walkers {
            pub fn boxed(ground: &boxlock::Body<D>) -> Box<dyn Crowd<D>> {
                let mut world = PhysicsWorld::new();
                let body = RigidBodyBuilder::fixed().translation(vector(ground.position));
                world.insert(body, form(&ground.shapes[0].geometry));
                // Its queries see only what a step has seen.
                world.step();
                let max_height = CharacterLength::Absolute(walkers::STEP_HEIGHT);
                let controller = KinematicCharacterController {
                    snap_to_ground: Some(CharacterLength::Absolute(walkers::SNAP)),
                    autostep: Some(CharacterAutostep { max_height, ..Default::default() }),
                    ..Default::default()
                };
                let capsule = Capsule::new_y(walkers::HALF_AXIS, walkers::RADIUS);
                let positions = (0..walkers::COUNT).map(walkers::start::<D>).map(vector).collect();
                Box::new(Self { world, controller, capsule, positions })
            }
        }

        impl Crowd<D> for Walkers {
            fn walk(&mut self, walker: usize, translation: Ours) -> bool {
                let (queries, at) = (self.world.query_pipeline(), &mut self.positions[walker]);
                let (pose, way) = (Pose::from_translation(*at), vector(translation));
                let moved = self.controller.move_shape(
                    1.0 / 60.0,
                    &queries,
                    &self.capsule,
                    &pose,
                    way,
                    |_| {},
                );
                *at += moved.translation;
                moved.grounded
            }

            fn position(&self, walker: usize) -> Ours {
                self.positions[walker].to_array().into()
            }
        }
    };
}

/// What is the same in rapier2d and rapier3d. The module supplies `D`, `form`, `spin` and `pivot`.
macro_rules! contender {
    () => {
        use boxlock::{BodyKind, Geometry, JointKind};

        use crate::contender::{Contender, SLOTS};
        use crate::level::Player;
        use crate::scene::Scene;

        pub struct World {
            world: PhysicsWorld,
            bullet: Option<RigidBodyHandle>,
            saved: [(PhysicsWorld, Option<RigidBodyHandle>); SLOTS],
            /// By entity.
            handles: Vec<RigidBodyHandle>,
        }

        fn vector(v: <D as boxlock::Dimension>::Vector) -> Vector {
            Vector::from_array(v.into())
        }

        fn convex(geometry: &Geometry<D>) -> ColliderBuilder {
            match geometry {
                Geometry::Ball { radius, .. } => ColliderBuilder::ball(*radius),
                Geometry::Capsule { a, b, radius, .. } => {
                    ColliderBuilder::capsule_from_endpoints(vector(*a), vector(*b), *radius)
                }
                Geometry::Hull { points, .. } => {
                    let points = Vec::from_iter(points.iter().copied().map(vector));
                    ColliderBuilder::convex_hull(&points).expect("the hull has a volume")
                }
                other => panic!("no scene should have {other:?}"),
            }
        }

        /// All of the state. The pipelines hold only scratch space.
        fn copy(to: &mut PhysicsWorld, from: &PhysicsWorld) {
            to.islands.clone_from(&from.islands);
            to.broad_phase.clone_from(&from.broad_phase);
            to.narrow_phase.clone_from(&from.narrow_phase);
            to.bodies.clone_from(&from.bodies);
            to.colliders.clone_from(&from.colliders);
            to.impulse_joints.clone_from(&from.impulse_joints);
        }

        impl World {
            pub fn new(scene: &Scene<D>) -> Self {
                let (mut world, config) = (PhysicsWorld::new(), &scene.config);
                world.gravity = vector(config.gravity);
                world.integration_parameters.dt = 1.0 / config.tick_rate;
                world.integration_parameters.num_solver_iterations = config.sub_steps as usize;
                world.integration_parameters.warmstart_joints = config.warm_starting;

                let mut handles = Vec::new();
                for body in &scene.bodies {
                    let builder = match body.kind {
                        BodyKind::Dynamic => RigidBodyBuilder::dynamic(),
                        BodyKind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
                        _ => RigidBodyBuilder::fixed(),
                    };
                    let builder = builder
                        .translation(vector(body.position))
                        .linvel(vector(body.linear_velocity))
                        .angvel(spin(body.angular_velocity))
                        .can_sleep(config.sleep && body.can_sleep)
                        .sleeping(!body.awake);
                    let handle = world.insert_body(builder);
                    // Rapier has no rolling resistance.
                    for shape in &body.shapes {
                        let collider = form(&shape.geometry)
                            .sensor(shape.sensor)
                            .density(shape.density)
                            .friction(shape.friction)
                            .restitution(shape.restitution)
                            .restitution_combine_rule(CoefficientCombineRule::Max);
                        world.insert_collider(collider, Some(handle));
                    }
                    handles.push(handle);
                }
                for joint in &scene.joints {
                    let [a, b] = [joint.entity_a, joint.entity_b].map(|i| handles[i as usize]);
                    let mut made = pivot(&joint.kind);
                    made.set_local_anchor1(vector(joint.frame_a.position))
                        .set_local_anchor2(vector(joint.frame_b.position))
                        .set_contacts_enabled(joint.collide_connected);
                    world.insert_impulse_joint(a, b, made);
                }
                let saved = std::array::from_fn(|_| (PhysicsWorld::new(), None));
                Self { world, bullet: None, saved, handles }
            }
        }

        impl Player for World {
            fn shoot(&mut self, from: [f32; 3], velocity: [f32; 3]) {
                self.bullet.take().and_then(|bullet| self.world.remove_body(bullet));
                let bullet = crate::level::bullet::<D>(from, velocity);
                let builder = RigidBodyBuilder::dynamic()
                    .translation(vector(bullet.position))
                    .linvel(vector(bullet.linear_velocity))
                    .ccd_enabled(true);
                self.bullet = Some(self.world.insert(builder, form(&bullet.shapes[0].geometry)).0);
            }

            fn save_in(&mut self, slot: usize) {
                copy(&mut self.saved[slot].0, &self.world);
                self.saved[slot].1 = self.bullet;
            }

            fn restore_from(&mut self, slot: usize) {
                copy(&mut self.world, &self.saved[slot].0);
                self.bullet = self.saved[slot].1;
            }

            fn write(&mut self) -> Vec<u8> {
                bincode::serialize(&self.world).expect("a world of plain shapes")
            }

            fn read(&mut self, bytes: &[u8]) {
                self.world = bincode::deserialize(bytes).expect("its own bytes");
            }
        }

        impl Contender for World {
            fn step(&mut self) {
                self.world.step();
            }

            fn save(&mut self) {
                self.save_in(0);
            }

            fn restore(&mut self) {
                self.restore_from(0);
            }

            fn position(&self, entity: u64) -> [f32; 3] {
                let position = self.world.bodies[self.handles[entity as usize]].translation();
                <D as boxlock::Dimension>::Vector::from(position.to_array()).to_xyz()
            }
        }
    };
}

mod planar {
    use boxlock::D2 as D;
    use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
    use rapier2d::prelude::*;

    contender!();
    walkers!();

    fn form(geometry: &Geometry<D>) -> ColliderBuilder {
        match geometry {
            Geometry::Box { half_extents: half, center, .. } => {
                ColliderBuilder::cuboid(half.x, half.y).translation(vector(*center))
            }
            Geometry::Chain { points, .. } => {
                let points = points.iter().copied().map(vector);
                ColliderBuilder::oriented_polyline(points.collect(), None)
            }
            other => convex(other),
        }
    }

    fn spin(rate: f32) -> f32 {
        rate
    }

    fn pivot(kind: &JointKind<D>) -> GenericJoint {
        let JointKind::Revolute(hinge) = kind else { panic!("no scene should have {kind:?}") };
        let limited =
            |joint: RevoluteJointBuilder, it: boxlock::Limit| joint.limits([it.lower, it.upper]);
        hinge.limit.into_iter().fold(RevoluteJointBuilder::new(), limited).into()
    }
}

mod spatial {
    use boxlock::D3 as D;
    use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
    use rapier3d::prelude::*;

    contender!();
    walkers!();

    fn form(geometry: &Geometry<D>) -> ColliderBuilder {
        match geometry {
            Geometry::Box { half_extents: half, center, .. } => {
                ColliderBuilder::cuboid(half.x, half.y, half.z).translation(vector(*center))
            }
            Geometry::Mesh(mesh) => {
                let vertices = mesh.vertices().iter().copied().map(vector).collect();
                let flags = TriMeshFlags::FIX_INTERNAL_EDGES;
                ColliderBuilder::trimesh_with_flags(vertices, mesh.triangles().to_vec(), flags)
                    .expect("the mesh has triangles")
            }
            Geometry::HeightField(grid) => {
                let (n, scale) = (grid.columns() as usize, vector(grid.scale()));
                let heights = Array2::from_fn(n, n, |row, column| grid.heights()[row * n + column]);
                // Rapier's is scaled as a whole, and has its origin in the middle.
                let size = scale * Vector::new((n - 1) as f32, 0.0, (n - 1) as f32);
                ColliderBuilder::heightfield(heights, size.with_y(scale.y)).translation(0.5 * size)
            }
            other => convex(other),
        }
    }

    fn spin(rate: boxlock::Vec3) -> Vector {
        vector(rate)
    }

    /// Rapier has no cone, so each axis gets that limit.
    fn pivot(kind: &JointKind<D>) -> GenericJoint {
        match kind {
            JointKind::Revolute(hinge) => {
                let limit = hinge.limit.expect("every hinge of a scene has a limit");
                RevoluteJointBuilder::new(Vector::Z).limits([limit.lower, limit.upper]).into()
            }
            JointKind::Spherical(ball) => {
                let axes = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
                let limits =
                    ball.cone_limit.into_iter().flat_map(|it| axes.map(|axis| (axis, [-it, it])));
                limits
                    .fold(SphericalJointBuilder::new(), |joint, (axis, limit)| {
                        joint.limits(axis, limit)
                    })
                    .into()
            }
            other => panic!("no scene should have {other:?}"),
        }
    }
}
