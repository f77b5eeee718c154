//! A saved moment of either dimension.

use std::any::Any;

use boxlock::portable::{Header, Options};
use boxlock::{Checkpoint, Dimension};
use pyo3::prelude::*;

use crate::failure::{Failure, Outcome};
use crate::in_dimension;

#[pyclass(frozen, module = "boxlock._native")]
pub struct Snapshot {
    #[pyo3(get)]
    dimension: usize,
    #[pyo3(get)]
    tick: u64,
    checkpoint: Box<dyn Any + Send + Sync>,
}

impl<D: Dimension> From<Checkpoint<D>> for Snapshot {
    fn from(checkpoint: Checkpoint<D>) -> Self {
        let tick = checkpoint.snapshot().tick();
        Self { dimension: D::N, tick, checkpoint: Box::new(checkpoint) }
    }
}

impl Snapshot {
    pub fn checkpoint<D: Dimension>(&self) -> Outcome<&Checkpoint<D>> {
        self.checkpoint.downcast_ref().ok_or_else(|| {
            let message = format!("snapshot: is of a {}D world, must be {}D", self.dimension, D::N);
            Failure::new("other_dimension", message)
        })
    }
}

fn against<D: Dimension>(base: Option<&Snapshot>) -> Outcome<Options<'_, D>> {
    let Some(base) = base else { return Ok(Options::default()) };
    let base = base.checkpoint().map_err(|failure| failure.within("base"))?;
    Ok(Options::default().base(base.snapshot()))
}

#[pymethods]
impl Snapshot {
    #[staticmethod]
    fn read(
        py: Python<'_>,
        data: &[u8],
        base: Option<&Self>,
        max_bytes: Option<usize>,
        scene_only: bool,
    ) -> Outcome<Self> {
        py.detach(|| {
            in_dimension!(Header::read_from(data)?.dimension, D => {
                let options = against(base)?.scene_only(scene_only);
                let options = max_bytes.map_or(options, |bytes| options.max_bytes(bytes));
                Ok(Checkpoint::<D>::read_with(data, options)?.into())
            })
        })
    }

    fn write(&self, py: Python<'_>, base: Option<&Self>) -> Outcome<Vec<u8>> {
        py.detach(|| {
            let mut data = Vec::new();
            in_dimension!(self.dimension, D => {
                self.checkpoint::<D>()?.write_with(&mut data, against(base)?)?
            });
            Ok(data)
        })
    }
}
