//! A rig as bodies of one world.

use boxlock::ragdoll::{self, BallJoint, Drive};
use boxlock::{D2, D3, Dimension, Pose, Spring, Timeline};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::failure::Outcome;
use crate::handle::Handle;
use crate::rig::Rig;

#[pyclass(frozen, module = "boxlock._native")]
pub struct Skeleton {
    world: Py<Handle>,
    bones: Bones,
}

enum Bones {
    Planar(ragdoll::Skeleton<D2>),
    Spatial(ragdoll::Skeleton<D3>),
}

/// Evaluates an expression on the skeleton of whichever dimension.
macro_rules! on_bones {
    ($skeleton:expr, $bones:ident => $expression:expr) => {
        match &$skeleton.bones {
            Bones::Planar($bones) => $expression,
            Bones::Spatial($bones) => $expression,
        }
    };
}

/// What to do, as JSON spells it. Joint values come apart, since they have 64 bits.
#[derive(Deserialize)]
#[serde(bound = "", rename_all = "snake_case", deny_unknown_fields)]
enum Order<D: Dimension> {
    SpawnRagdoll(Pose<D>),
    SpawnHitBoxes(Pose<D>),
    Follow(Pose<D>),
    Teleport(Pose<D>),
    Mount(u64, Pose<D>),
    Release {},
    Remove {},
    Limp { friction: f32 },
    Spring(Spring),
    Motor { max_torque: f32, seconds: f32 },
}

/// A bone, and its ball joint's cone, lower and upper twist, and direction.
type Ball = (usize, f64, f64, f64, Option<[f64; 3]>);

fn build<D: Dimension>(
    rig: &Rig,
    first_id: u64,
    radius: f32,
    self_collision: bool,
    balls: Vec<Ball>,
) -> Outcome<ragdoll::Skeleton<D>> {
    let mut skeleton = ragdoll::Skeleton::new(rig.rig.clone(), first_id, radius)?;
    for (bone, cone, lower, upper, toward) in balls {
        let joint = BallJoint::new(cone, 0.0).twist(lower, upper);
        skeleton = skeleton.ball_joint(bone, toward.map_or(joint, |it| joint.toward(it)))?;
    }
    Ok(skeleton.self_collision(self_collision))
}

fn obey<D: Dimension>(
    bones: &ragdoll::Skeleton<D>,
    world: &mut Timeline<D>,
    order: &str,
    values: &[f64],
) -> Outcome {
    let commands = match serde_json::from_str(order)? {
        Order::SpawnRagdoll(placement) => bones.spawn_ragdoll(placement, values)?,
        Order::SpawnHitBoxes(placement) => bones.spawn_hit_boxes(placement, values)?,
        Order::Follow(placement) => bones.follow(placement, values)?,
        Order::Teleport(placement) => bones.teleport(placement, values)?,
        Order::Mount(entity, placement) => vec![bones.mount(entity, placement)?],
        Order::Release {} => bones.release(),
        Order::Remove {} => bones.remove(),
        Order::Limp { friction } => bones.drive(world, values, Drive::Limp { friction })?,
        Order::Spring(spring) => bones.drive(world, values, Drive::Spring(spring))?,
        Order::Motor { max_torque, seconds } => {
            bones.drive(world, values, Drive::Motor { max_torque, seconds })?
        }
    };
    Ok(world.apply_all(commands)?)
}

#[pymethods]
impl Skeleton {
    #[new]
    fn new(
        dimension: usize,
        world: Py<Handle>,
        rig: &Rig,
        first_id: u64,
        radius: f32,
        self_collision: bool,
        balls: Vec<Ball>,
    ) -> Outcome<Self> {
        let bones = match dimension {
            2 => Bones::Planar(build(rig, first_id, radius, self_collision, balls)?),
            _ => Bones::Spatial(build(rig, first_id, radius, self_collision, balls)?),
        };
        Ok(Self { world, bones })
    }

    fn obey(&self, py: Python<'_>, order: &str, values: Vec<f64>) -> Outcome {
        let world = self.world.get();
        on_bones!(self, bones => world.with(py, |it| obey(bones, it.timeline()?, order, &values)))
    }

    fn values(&self, py: Python<'_>) -> Outcome<Vec<f64>> {
        let world = self.world.get();
        on_bones!(self, bones => world.with(py, |it| Ok(bones.values(it.timeline()?)?)))
    }

    fn entities(&self) -> Vec<u64> {
        on_bones!(self, bones => bones.entities().collect())
    }

    fn bone_of(&self, entity: u64) -> Option<usize> {
        on_bones!(self, bones => bones.bone_of(entity))
    }
}
