//! The integration tests, as one binary: each extra one would cost a link.

mod build;
mod common;
mod determinism;
mod determinism_run;
mod events;
mod ground;
mod lanes;
mod parity;
mod parity_cli;
mod rig;
mod rig_cli;
mod rig_format;
mod scenes;
