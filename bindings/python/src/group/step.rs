//! Steps every world, in stretches between which Python can handle a signal.

use boxlock::Dimension;
use pyo3::Python;

use super::worlds::Worlds;
use crate::failure::Outcome;

const STRETCH_TICKS: u64 = 32;

/// None steps if one is unstable already. One that fails stops there, and the others go on.
pub fn step<D: Dimension>(py: Python<'_>, worlds: &Worlds, ticks: u64) -> Outcome {
    let mut outcomes = vec![Ok(()); worlds.len()];
    let mut left = ticks;
    loop {
        let stretch = left.min(STRETCH_TICKS);
        outcomes = worlds.with::<D, _>(py, |mut locked| {
            if left == ticks {
                worlds.gather(locked.timelines.iter().map(|world| world.stable()))?;
            }
            Ok(locked.map(|index, world| {
                outcomes[index].clone()?;
                (0..stretch).try_for_each(|_| world.step())
            }))
        })?;
        left -= stretch;
        if left == 0 || outcomes.iter().all(Result::is_err) {
            return worlds.gather(outcomes).map(drop);
        }
        py.check_signals()?;
    }
}
