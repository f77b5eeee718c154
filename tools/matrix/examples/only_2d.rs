//! A program of one dimension, in which the matrix expects to find one engine.

#[path = "shared/game.rs"]
mod game;

fn main() -> boxlock::Result<()> {
    game::play::<boxlock::D2>()
}
