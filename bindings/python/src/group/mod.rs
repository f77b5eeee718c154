//! Calls on several worlds of one dimension at once. A lone world is a group of one.
//!
//! An array has a row for each entity or ray of each world, with a world's rows together.

mod read;
mod step;
mod worlds;
mod write;

use boxlock::Command;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use self::worlds::Worlds;
use crate::failure::Outcome;
use crate::floats::{Floats, Row, rows};
use crate::handle::Handle;
use crate::in_dimension;

type Ids<'py> = PyReadonlyArray1<'py, u64>;

#[pyclass(frozen, module = "boxlock._native")]
pub struct Group {
    dimension: usize,
    worlds: Worlds,
}

impl Group {
    fn rows<R: Row>(&self, floats: &Floats<'_>, entities: &[u64]) -> Outcome<Vec<R>> {
        rows(floats, self.worlds.len() * entities.len())
    }
}

fn copy(entities: Ids<'_>) -> Vec<u64> {
    entities.as_array().to_vec()
}

#[pymethods]
impl Group {
    /// With `parallel` either way it is a batch, whose errors name the world that they are of.
    #[new]
    fn new(dimension: usize, handles: Vec<Py<Handle>>, parallel: Option<bool>) -> Outcome<Self> {
        let worlds = Worlds::new(handles, parallel)?;
        Ok(Self { dimension, worlds })
    }

    fn step(&self, py: Python<'_>, ticks: u64) -> Outcome {
        in_dimension!(self.dimension, D => step::step::<D>(py, &self.worlds, ticks))
    }

    /// Those of the first world, sorted.
    fn entities<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyArray1<u64>>> {
        let entities = in_dimension!(self.dimension, D => read::entities::<D>(py, &self.worlds))?;
        Ok(entities.into_pyarray(py))
    }

    fn poses<'py>(&self, py: Python<'py>, entities: Ids<'_>) -> Outcome<Bound<'py, PyTuple>> {
        in_dimension!(self.dimension, D => read::poses::<D>(py, &self.worlds, &copy(entities)))
    }

    fn states<'py>(&self, py: Python<'py>, entities: Ids<'_>) -> Outcome<Bound<'py, PyTuple>> {
        in_dimension!(self.dimension, D => read::states::<D>(py, &self.worlds, &copy(entities)))
    }

    /// `scope` is the JSON of the `filter` and `exclude` that all the rays have.
    fn raycasts<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        origins: Floats<'_>,
        ends: Floats<'_>,
        scope: &str,
    ) -> Outcome<Bound<'py, PyTuple>> {
        let total = self.worlds.len().saturating_mul(count);
        let scope = serde_json::from_str(scope)?;
        in_dimension!(self.dimension, D => {
            let (origins, ends) = (rows(&origins, total)?, rows(&ends, total)?);
            read::raycasts::<D>(py, &self.worlds, &origins, &ends, &scope)
        })
    }

    fn apply_forces(&self, py: Python<'_>, entities: Ids<'_>, forces: Floats<'_>) -> Outcome {
        let entities = copy(entities);
        in_dimension!(self.dimension, D => {
            write::forces::<D>(py, &self.worlds, &entities, &self.rows(&forces, &entities)?)
        })
    }

    fn apply_torques(&self, py: Python<'_>, entities: Ids<'_>, torques: Floats<'_>) -> Outcome {
        let entities = copy(entities);
        in_dimension!(self.dimension, D => {
            let torques = self.rows(&torques, &entities)?;
            write::commands::<D>(py, &self.worlds, &entities, |entity, row| {
                Command::ApplyTorque { entity, torque: torques[row] }
            })
        })
    }

    fn apply_impulses(&self, py: Python<'_>, entities: Ids<'_>, impulses: Floats<'_>) -> Outcome {
        let entities = copy(entities);
        in_dimension!(self.dimension, D => {
            let impulses = self.rows(&impulses, &entities)?;
            write::commands::<D>(py, &self.worlds, &entities, |entity, row| {
                Command::ApplyImpulse { entity, impulse: impulses[row], point: None }
            })
        })
    }

    fn set_velocities(
        &self,
        py: Python<'_>,
        entities: Ids<'_>,
        linear: Option<Floats<'_>>,
        angular: Option<Floats<'_>>,
    ) -> Outcome {
        let entities = copy(entities);
        in_dimension!(self.dimension, D => {
            let linear = linear.map(|it| self.rows(&it, &entities)).transpose()?;
            let angular = angular.map(|it| self.rows(&it, &entities)).transpose()?;
            write::commands::<D>(py, &self.worlds, &entities, |entity, row| {
                let (linear, angular) = (at(&linear, row), at(&angular, row));
                Command::SetVelocity { entity, linear, angular }
            })
        })
    }

    fn set_poses(
        &self,
        py: Python<'_>,
        entities: Ids<'_>,
        positions: Option<Floats<'_>>,
        rotations: Option<Floats<'_>>,
    ) -> Outcome {
        let entities = copy(entities);
        in_dimension!(self.dimension, D => {
            let positions = positions.map(|it| self.rows(&it, &entities)).transpose()?;
            let rotations = rotations.map(|it| self.rows(&it, &entities)).transpose()?;
            write::commands::<D>(py, &self.worlds, &entities, |entity, row| {
                let (position, rotation) = (at(&positions, row), at(&rotations, row));
                Command::Teleport { entity, position, rotation }
            })
        })
    }
}

fn at<R: Row>(rows: &Option<Vec<R>>, row: usize) -> Option<R> {
    rows.as_ref().map(|rows| rows[row])
}
