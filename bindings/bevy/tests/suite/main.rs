//! The plugin's tests, which need no window. `both` is compiled once for each dimension.

mod d2;
mod d3;
mod examples;
mod network;
