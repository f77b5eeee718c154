//! The module that holds Box2D.

mod exchange;
mod poses;
mod replays;
mod snapshots;
mod world;

type D = boxlock::D2;

fn components(rotation: boxlock::Rot2) -> [f32; 2] {
    [rotation.cos, rotation.sin]
}

fn main() {}
