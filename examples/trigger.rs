//! A sensor scores the balls that roll into a goal, and takes them out of play.
//!
//! ```sh
//! cargo run --example trigger -- trigger.jsonl    # the file, a replay, is optional
//! cargo run -- view trigger.jsonl -o trigger.html
//! ```

use boxlock::script::Recording;
use boxlock::{Body, Config, EventKind, Filter, Shape, Timeline2};

const SLOPE: u64 = 1;
const GOAL: u64 = 2;
/// A category of its own lets the goal overlook the slope that it stands on.
const BALLS: u64 = 1 << 1;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = Timeline2::new(Config::default())?;
    if let Some(path) = std::env::args_os().nth(1) {
        world.record(&Recording::new(path))?;
    }
    world.spawn(SLOPE, Body::fixed().rotation(-0.2).shape(Shape::cuboid([12.0, 0.2])))?;
    let net = Shape::cuboid([1.0, 2.0]).sensor(true).filter(Filter::new(1, BALLS));
    world.spawn(GOAL, Body::fixed().at([8.0, -1.0]).shape(net))?;
    for (entity, x) in [(100, -2.0), (101, -5.0), (102, -8.0)] {
        let ball = Shape::ball(0.4).filter(Filter::new(BALLS, u64::MAX));
        world.spawn(entity, Body::dynamic().at([x, 3.0]).shape(ball))?;
    }

    let mut scored = Vec::new();
    while world.tick() < 600 {
        world.step()?;
        // The events do not borrow the session, so it can be changed on the way through them.
        for event in world.events() {
            if event.kind == EventKind::SensorBegin && event.a.entity == GOAL {
                println!("tick {}: ball {} scores", event.tick, event.b.entity);
                world.remove(event.b.entity)?;
                scored.push(event.b.entity);
            }
        }
    }

    assert_eq!(scored, [100, 101, 102]);
    Ok(world.stop_recording()?)
}
