//! Gives each world a command for each entity. All are checked in every world before any acts.

use boxlock::limits::MAX_FORCE;
use boxlock::math::Vector;
use boxlock::{Command, Dimension};
use pyo3::Python;

use super::worlds::Worlds;
use crate::failure::Outcome;

/// `command` takes an entity and its row. No command may be able to make another be refused.
pub fn commands<D: Dimension>(
    py: Python<'_>,
    worlds: &Worlds,
    entities: &[u64],
    command: impl Fn(u64, usize) -> Command<D> + Sync,
) -> Outcome {
    let commands = |index: usize| {
        entities.iter().zip(index * entities.len()..).map(|(&entity, row)| command(entity, row))
    };
    worlds.with(py, |mut worlds| {
        worlds.try_map(|index, world| commands(index).try_for_each(|it| world.check(&it)))?;
        worlds.try_map(|index, world| commands(index).try_for_each(|it| world.apply(it))).map(drop)
    })
}

/// Does as [`commands`] would, at a cost that suits every body on every tick.
pub fn forces<D: Dimension>(
    py: Python<'_>,
    worlds: &Worlds,
    entities: &[u64],
    forces: &[D::Vector],
) -> Outcome {
    let forces = |index: usize| {
        entities.iter().copied().zip(forces[index * entities.len()..].iter().copied())
    };
    let is_small = |force: D::Vector| force.to_xyz().iter().all(|it| it.abs() < MAX_FORCE);
    worlds.with::<D, _>(py, |mut worlds| {
        worlds.try_map(|index, world| {
            world.stable()?;
            forces(index)
                .filter(|&(entity, force)| !(world.contains(entity) && is_small(force)))
                .try_for_each(|(entity, force)| {
                    world.check(&Command::ApplyForce { entity, force, point: None })
                })
        })?;
        worlds.try_map(|index, world| world.apply_forces(&Vec::from_iter(forces(index)))).map(drop)
    })
}
