//! The integration tests, as one binary: each extra one would cost a link.

mod build;
mod common;
mod events;
mod ground;
mod rig;
mod rig_cli;
mod rig_format;
