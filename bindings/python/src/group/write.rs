//! Gives each world a command for each entity. All are checked in every world before any acts.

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
        let forces = forces[index * entities.len()..].iter().copied();
        Vec::from_iter(entities.iter().copied().zip(forces))
    };
    worlds.with::<D, _>(py, |mut worlds| {
        worlds.try_map(|index, world| world.check_forces(&forces(index)))?;
        worlds.try_map(|index, world| world.apply_forces(&forces(index))).map(drop)
    })
}
