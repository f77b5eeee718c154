//! The module that holds Box3D.

mod exchange;
mod poses;
mod replays;
mod snapshots;
mod world;

type D = boxlock::D3;

fn components(rotation: boxlock::Rot3) -> [f32; 4] {
    rotation.into()
}

fn main() {}
