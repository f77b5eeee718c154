//! A character runs up a ramp and a step, jumps up through a one-way platform and lands on it.
//!
//! ```sh
//! cargo run --example platformer -- platformer.jsonl    # the file, a replay, is optional
//! cargo run -- view platformer.jsonl -o platformer.html
//! ```

use boxlock::script::Recording;
use boxlock::{Body, CharacterMove, Config, Shape, Timeline2, Vec2};

const LEVEL: u64 = 1;
const PLATFORM: u64 = 2;
const HERO: u64 = 3;

const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 25.0;
const RUN_SPEED: f32 = 6.0;
const JUMP_SPEED: f32 = 12.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = Timeline2::new(Config::default())?;
    if let Some(path) = std::env::args_os().nth(1) {
        world.record(&Recording::new(path))?;
    }
    // A chain is solid from its right, so ground runs from right to left.
    let ground = Shape::chain([
        [14.0, 9.0],
        [14.0, 2.2],
        [9.0, 2.2],
        [9.0, 2.0],
        [8.0, 2.0],
        [4.0, 0.0],
        [-4.0, 0.0],
    ]);
    world.spawn(LEVEL, Body::fixed().shape(ground))?;
    let deck = Shape::cuboid([2.0, 0.1]).one_way([0.0, 1.0]);
    world.spawn(PLATFORM, Body::fixed().at([12.0, 4.2]).shape(deck))?;
    world.spawn(HERO, Body::kinematic().shape(Shape::capsule([0.0, 0.3], [0.0, 1.3], 0.3)))?;

    // The velocity is the game's own. To roll it back too, keep it in a `Game`.
    let mut velocity = Vec2::new(RUN_SPEED, 0.0);
    for tick in 0..300 {
        let before = world.character(HERO)?;
        if before.grounded {
            velocity.y = if tick == 180 { JUMP_SPEED } else { 0.0 };
        }
        velocity.y -= GRAVITY * DT;

        let motion = CharacterMove::new(velocity * DT).step_height(0.25).keep_speed(true);
        let after = world.move_character(HERO, motion)?;
        world.step()?;
        if after.grounded != before.grounded {
            let Vec2 { x, y } = world.body(HERO)?.position;
            let what = if after.grounded { "lands" } else { "leaves the ground" };
            println!("tick {tick}: the hero {what} at ({x:.2}, {y:.2})");
        }
    }

    assert_eq!(world.character(HERO)?.ground.map(|shape| shape.entity), Some(PLATFORM));
    Ok(world.stop_recording()?)
}
