//! A hero goes round a 3D arena: through some props, up the stairs, onto a lift, across a turntable
//! and under a press. All that the game does for it is to steer and to add gravity.
//!
//! ```sh
//! cargo run --example arena -- arena.jsonl    # the file, a replay, is optional
//! cargo run -- view arena.jsonl -o arena.html
//! ```

use boxlock::script::Recording;
use boxlock::{Body, CharacterMove, Config, Pose, Rot3, Shape, Timeline3, Vec3};

const LEVEL: u64 = 1;
const HERO: u64 = 2;
const LIFT: u64 = 3;
const TURNTABLE: u64 = 4;
const PRESS: u64 = 5;
const CRATE: u64 = 6;
const BOULDER: u64 = 7;
const FIRST_BALL: u64 = 10;

const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 20.0;
const SPEED: f32 = 3.0;

/// The player's input.
#[derive(Clone, Copy)]
enum Order {
    /// Walks to an x and a z.
    Go(f32, f32),
    /// Stands for three seconds, while a machine runs.
    Run(u64),
}

const TOUR: [(&str, Order); 10] = [
    ("pushes a crate along", Order::Go(-2.0, 5.0)),
    ("kicks its way through the balls", Order::Go(-2.0, -1.0)),
    ("comes to the stairs", Order::Go(-5.0, -5.0)),
    ("climbs them, and boards the lift", Order::Go(3.0, -5.0)),
    ("rides up", Order::Run(LIFT)),
    ("crosses the gallery", Order::Go(6.5, -5.0)),
    ("drops onto the turntable", Order::Go(6.5, -1.5)),
    ("goes round with it", Order::Run(TURNTABLE)),
    ("walks under the press", Order::Go(6.5, 5.5)),
    ("waits there", Order::Run(PRESS)),
];

fn block(center: [f32; 3], half_extents: [f32; 3]) -> Shape<boxlock::D3> {
    Shape::new(Shape::cuboid(half_extents).geometry.placed(Pose::at(center)))
}

fn build(world: &mut Timeline3) -> boxlock::Result<()> {
    let floor = block([0.0, -0.25, 0.0], [10.0, 0.25, 8.0]);
    let gallery = block([6.0, 1.5, -5.0], [2.0, 1.5, 1.0]);
    let stairs = (0..8).map(|step| {
        let (half_run, half_rise) = (2.5 - 0.15 * step as f32, 0.09 * (step + 1) as f32);
        block([2.0 - half_run, half_rise, -5.0], [half_run, half_rise, 1.0])
    });
    world.spawn(LEVEL, stairs.fold(Body::fixed().shape(floor).shape(gallery), Body::shape))?;

    let machine = |at: [f32; 3], shape| Body::kinematic().at(at).shape(shape);
    world.spawn(LIFT, machine([3.0, 1.34, -5.0], Shape::cuboid([0.98, 0.1, 1.0])))?;
    world.spawn(TURNTABLE, machine([6.5, 0.1, -0.5], Shape::cylinder(0.1, 2.5)))?;
    world.spawn(PRESS, machine([6.5, 3.3, 5.5], Shape::cuboid([1.2, 0.3, 1.2])))?;

    // The hero can push 30 kg, and not 2 tonnes.
    let prop = |at: [f32; 3], shape| Body::dynamic().at(at).shape(shape);
    world.spawn(CRATE, prop([-6.0, 0.5, 5.0], Shape::cuboid([0.5; 3]).density(30.0)))?;
    world
        .spawn(BOULDER, prop([-3.05, 0.5, 3.0], Shape::cuboid([0.8, 0.5, 0.5]).density(1250.0)))?;
    for ball in 0..6 {
        let at = [-2.4 + 0.45 * (ball % 3) as f32, 0.2, 0.6 * (ball / 3) as f32];
        let shape = Shape::ball(0.2).density(30.0).rolling_resistance(0.15);
        world.spawn(FIRST_BALL + ball, prop(at, shape))?;
    }

    // The nose shows which way it faces. A sensor is in nothing's way.
    let figure = Shape::capsule([0.0, 0.35, 0.0], [0.0, 1.45, 0.0], 0.35);
    let nose = block([0.0, 1.5, 0.4], [0.08, 0.08, 0.12]).sensor(true);
    world.spawn(HERO, Body::kinematic().at([-8.5, 0.0, 5.0]).shape(figure).shape(nose))
}

/// Starts a machine, or stops it.
fn switch(world: &mut Timeline3, machine: u64, on: bool) -> boxlock::Result<()> {
    let up = if on { Vec3::Y } else { Vec3::ZERO };
    match machine {
        LIFT => world.set_linear_velocity(LIFT, up * 0.52),
        PRESS => world.set_linear_velocity(PRESS, up * -0.6),
        _ => world.set_angular_velocity(TURNTABLE, up * 1.5),
    }
}

/// One tick of the game. `fall` is the hero's downward speed, which is the game's own to keep.
fn tick(world: &mut Timeline3, heading: Vec3, fall: &mut f32) -> boxlock::Result<()> {
    if heading != Vec3::ZERO {
        let now = world.body(HERO)?.pose();
        let facing = Rot3::from_axis_angle(Vec3::Y, libm::atan2f(heading.x, heading.z));
        world.set_pose(HERO, Pose::new(now.position, now.rotation.slerp(facing, 0.2)))?;
    }
    *fall += GRAVITY * DT;
    let motion = CharacterMove::new((heading * SPEED - Vec3::Y * *fall) * DT);
    if world.move_character(HERO, motion.step_height(0.25).mass(80.0).carry(true))?.grounded {
        *fall = 0.0;
    }
    world.step()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = Timeline3::new(Config::default())?;
    if let Some(path) = std::env::args_os().nth(1) {
        world.record(&Recording::new(path))?;
    }
    build(&mut world)?;

    let mut fall = 0.0;
    for (what, order) in TOUR {
        match order {
            Order::Go(x, z) => loop {
                let way = (Vec3::new(x, 0.0, z) - world.body(HERO)?.position).reject_from(Vec3::Y);
                if way.length() < SPEED * DT && world.character(HERO)?.grounded {
                    break;
                }
                assert!(world.tick() < 3000, "the hero is stuck before it {what}");
                tick(&mut world, (way / (SPEED * DT)).clamp_length_max(1.0), &mut fall)?;
            },
            Order::Run(machine) => {
                switch(&mut world, machine, true)?;
                (0..180).try_for_each(|_| tick(&mut world, Vec3::ZERO, &mut fall))?;
                switch(&mut world, machine, false)?;
            }
        }
        let Vec3 { x, y, z } = world.body(HERO)?.position;
        println!("tick {:4}: the hero {what}, to ({x:.2}, {y:.2}, {z:.2})", world.tick());
    }

    assert!(world.body(CRATE)?.position.x > -2.0, "the crate was pushed");
    assert!(world.body(BOULDER)?.position.distance([-3.05, 0.5, 3.0].into()) < 0.01);
    assert!(world.character(HERO)?.crushed && world.body(HERO)?.position.y.abs() < 0.001);
    println!("it is crushed, and still on the floor");
    Ok(world.stop_recording()?)
}
