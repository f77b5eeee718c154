//! `boxlock._native`, on which the Python package is built.
//!
//! Commands and queries travel as the lines of a script, so a new key needs nothing here. Steps,
//! arrays, snapshots and files are typed calls. No Python code runs while a world is locked, and no
//! thread waits for a world while it holds the interpreter lock.

mod failure;
mod floats;
mod group;
mod handle;
mod identity;
mod line;
mod rig;
mod skeleton;
mod snapshot;

/// Evaluates an expression with `D` as the type of a dimension, which is 2 or 3.
macro_rules! in_dimension {
    ($dimension:expr, $d:ident => $expression:expr) => {
        if $dimension == 2 {
            type $d = boxlock::D2;
            $expression
        } else {
            type $d = boxlock::D3;
            $expression
        }
    };
}
use in_dimension;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        group::Group,
        handle::{Handle, verify},
        identity::{identity, parity},
        line::encode,
        rig::Rig,
        skeleton::Skeleton,
        snapshot::Snapshot,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
