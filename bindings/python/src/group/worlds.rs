//! Locks several worlds together, and spreads a job for each over threads.

use boxlock::{Dimension, Timeline, parallel};
use pyo3::prelude::*;

use crate::failure::{Failure, Outcome};
use crate::handle::Handle;

pub struct Worlds {
    /// Each with its index, by address. Every group locks in that order, so that none deadlocks.
    handles: Vec<(usize, Py<Handle>)>,
    /// Whether a batch uses threads. A lone world has `None`, and its errors do not name it.
    parallel: Option<bool>,
}

/// The worlds in the order of their indices, while no other call can touch them.
pub struct Locked<'a, D: Dimension> {
    owner: &'a Worlds,
    pub timelines: Vec<&'a mut Timeline<D>>,
}

impl Worlds {
    pub fn new(handles: Vec<Py<Handle>>, parallel: Option<bool>) -> Outcome<Self> {
        let mut handles: Vec<_> = handles.into_iter().enumerate().collect();
        handles.sort_by_key(|(_, handle)| handle.as_ptr());
        if handles.is_empty() {
            return Err(Failure::new("invalid", "worlds: is empty"));
        }
        if let Some([(a, _), (b, _)]) = handles.array_windows().find(|[a, b]| a.1.is(&b.1)) {
            return Err(Failure::new("invalid", format!("worlds[{b}]: is worlds[{a}] again")));
        }
        Ok(Self { handles, parallel })
    }

    pub fn len(&self) -> usize {
        self.handles.len()
    }

    /// Does a job without the interpreter lock.
    pub fn with<D: Dimension, T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Locked<'_, D>) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        py.detach(|| {
            let mut slots: Vec<_> =
                self.handles.iter().map(|(i, it)| (i, it.get().lock())).collect();
            slots.sort_by_key(|(index, _)| *index);
            let mut slots = self.gather(slots.into_iter().map(|(_, slot)| slot))?;
            let timelines = self.gather(slots.iter_mut().map(|slot| slot.timeline()))?;
            job(Locked { owner: self, timelines })
        })
    }

    /// Takes an outcome for each world, and gives all the values or the first error.
    pub fn gather<T, E: Into<Failure>>(
        &self,
        outcomes: impl IntoIterator<Item = Result<T, E>>,
    ) -> Outcome<Vec<T>> {
        let name = |index, failure: Failure| match self.parallel.is_some() {
            true => failure.within(format_args!("worlds[{index}]")),
            false => failure,
        };
        let outcomes = outcomes.into_iter().enumerate();
        outcomes.map(|(index, it)| it.map_err(|error| name(index, error.into()))).collect()
    }
}

impl<D: Dimension> Locked<'_, D> {
    pub fn map<T: Send>(&mut self, job: impl Fn(usize, &mut Timeline<D>) -> T + Sync) -> Vec<T> {
        let job = |(index, world): (usize, &mut &mut Timeline<D>)| job(index, world);
        let worlds = self.timelines.iter_mut().enumerate();
        if self.owner.parallel == Some(true) {
            parallel::map(worlds, job)
        } else {
            worlds.map(job).collect()
        }
    }

    pub fn try_map<T: Send, E: Into<Failure> + Send>(
        &mut self,
        job: impl Fn(usize, &mut Timeline<D>) -> Result<T, E> + Sync,
    ) -> Outcome<Vec<T>> {
        self.owner.gather(self.map(job))
    }
}
