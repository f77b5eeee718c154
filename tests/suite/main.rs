//! The integration tests, as one binary: each extra one would cost a link.

mod bodies;
mod build;
mod characters;
mod cli;
mod common;
mod determinism;
mod determinism_run;
mod events;
mod ground;
mod joints;
mod lanes;
mod parity;
mod parity_cli;
mod queries;
mod replay;
mod rig;
mod rig_cli;
mod rig_format;
mod scenes;
mod sessions;
mod shapes;
mod view;
mod script;
mod script_reader;
mod timeline;
mod timeline_oracle;
