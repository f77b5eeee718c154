//! The integration tests, as one binary: each extra one would cost a link.

mod ground;
mod rig;
mod rig_cli;
mod rig_format;
