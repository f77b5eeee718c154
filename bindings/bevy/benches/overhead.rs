//! What the plugin adds to boxlock's own step. Run it with `cargo bench`.
//!
//! An app and a bare `Timeline` hold the same pile and take turns of a few ticks. A turn is the same
//! work in every run, so a figure is the mean of each turn's fastest time. The cost of an app with
//! no plugin is taken off. The benchmark stops unless both end with the same digest.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_boxlock::{d2, d3};
use boxlock::{Config, Dimension, Timeline};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const RUNS: usize = 9;
const TURNS: usize = 30;
const TICKS_IN_A_TURN: usize = 4;

#[derive(Clone, Copy)]
struct Scene {
    awake: usize,
    /// Half are static and half asleep, far from the pile.
    still: usize,
    smooth: bool,
}

fn empty_app() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(Time::<Fixed>::from_duration(TICK))
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    app
}

/// A grid `width` wide, and as deep in 3D, with its bodies a little out of line.
fn place(index: usize, width: usize, depth: usize) -> Vec3 {
    let cell = [index % width, index / (width * depth), index / width % depth].map(|it| it as f32);
    let askew = (index * 7 % 9) as f32 * 0.01;
    Vec3::from_array(cell) + Vec3::new(askew, 0.5, askew)
}

macro_rules! contenders {
    ($name:ident, $module:ident, $D:ty, $width:literal x $depth:literal) => {
        fn $name(scene: Scene) -> Contenders<$D> {
            use boxlock::{Body, Shape};
            use $module::*;
            let core = |at: Vec3| <$D as Dimension>::Vector::from_xyz(at.to_array());
            let mut app = empty_app();
            app.add_plugins(PhysicsPlugin::default());
            app.world_mut().resource_mut::<Smoothing>().enabled = scene.smooth;
            let mut world = Timeline::new(Config::default()).unwrap();

            let mut ids = 0..;
            let mut spawn = |kind: RigidBody, at: Vec3, shape: Shape<$D>, rests: bool| {
                let id = ids.next().unwrap();
                let gravity = if rests { 0.0 } else { 1.0 };
                let body = Body::default().kind(kind.into()).at(core(at)).shape(shape.clone());
                world.spawn(id.into(), body.can_sleep(rests).gravity_scale(gravity)).unwrap();
                let parts = (Transform::from_translation(at), Collider::from(shape));
                let mut entity = app.world_mut().spawn((PhysicsId(id), kind, parts));
                entity.insert(GravityScale(gravity));
                if !rests {
                    entity.insert(SleepingDisabled);
                }
            };
            let cube = || Shape::cuboid(core(Vec3::splat(0.45)));
            let floor = Shape::cuboid(core(Vec3::new(200.0, 0.5, 200.0)));
            spawn(RigidBody::Static, -0.5 * Vec3::Y, floor, true);
            for index in 0..scene.awake {
                let shape = if index % 3 == 0 { cube() } else { Shape::ball(0.45) };
                spawn(RigidBody::Dynamic, place(index, $width, $depth), shape, false);
            }
            for index in 0..scene.still {
                let kind = [RigidBody::Static, RigidBody::Dynamic][index % 2];
                spawn(kind, 2.0 * place(index, 300, 1) + 300.0 * Vec3::X, cube(), true);
            }

            // Frames fall halfway between ticks, since a pose at a tick needs no interpolation.
            for duration in [Duration::ZERO, TICK / 2] {
                app.insert_resource(TimeUpdateStrategy::ManualDuration(duration)).update();
            }
            app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
            for _ in 0..40 {
                app.update();
                world.step().unwrap();
            }
            (app, world, |app| app.world().resource::<Physics>().digest())
        }
    };
}

contenders!(plane, d2, boxlock::D2, 70 x 1);
contenders!(space, d3, boxlock::D3, 10 x 10);

type Contenders<D> = (App, Timeline<D>, fn(&App) -> Option<boxlock::Digest>);

fn measure<D: Dimension>(scene: Scene, make: fn(Scene) -> Contenders<D>) {
    let mut fastest = [[Duration::MAX; TURNS]; 3];
    for _ in 0..RUNS {
        let ((mut app, mut world, digest), mut empty) = (make(scene), empty_app());
        for turn in 0..TURNS {
            let ticks: [&mut dyn FnMut(); 3] =
                [&mut || world.step().unwrap(), &mut || app.update(), &mut || empty.update()];
            for (tick, fastest) in ticks.into_iter().zip(&mut fastest) {
                let start = Instant::now();
                (0..TICKS_IN_A_TURN).for_each(|_| tick());
                fastest[turn] = fastest[turn].min(start.elapsed());
            }
        }
        assert_eq!(digest(&app), Some(world.digest()), "the two have simulated different things");
    }
    let ticks = (TURNS * TICKS_IN_A_TURN) as f64;
    let [bare, app, empty] =
        fastest.map(|it| it.iter().sum::<Duration>().as_secs_f64() * 1e6 / ticks);
    let (added, smoothing) = (app - empty - bare, if scene.smooth { "on" } else { "off" });
    let share = if scene.awake > 0 { format!("{:.1}%", 100.0 * added / bare) } else { "".into() };
    let Scene { awake, still, .. } = scene;
    println!("| {}D | {awake} | {still} | {smoothing} | {bare:.0} | {added:.0} | {share} |", D::N);
}

fn main() {
    println!("| | awake | still | smoothing | bare step, µs | added, µs | added |");
    println!("|---|--:|--:|---|--:|--:|--:|");
    let scenes = [(1000, 0, false), (1000, 0, true), (0, 0, true), (0, 50_000, true)];
    let scenes = scenes.map(|(awake, still, smooth)| Scene { awake, still, smooth });
    scenes.into_iter().for_each(|scene| measure(scene, plane));
    scenes.into_iter().for_each(|scene| measure(scene, space));
}
