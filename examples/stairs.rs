//! A rig file becomes a ragdoll and falls down stairs: in 2D if the rig is planar, else in 3D.
//!
//! ```sh
//! cargo run --example stairs -- examples/figure3.rig stairs.jsonl
//! cargo run -- view stairs.jsonl -o stairs.html
//! ```

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use boxlock::math::Vector;
use boxlock::ragdoll::{BallJoint, Drive, Skeleton, capsule};
use boxlock::rig::{self, Rig};
use boxlock::script::Recording;
use boxlock::{Body, Config, D2, D3, Dimension, Pose, Shape, Timeline};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const STAIRS: u64 = 1;
const STEPS: u8 = 10;
/// The height and depth of a step, and the radius of a limb, in metres.
const RISE: f32 = 0.25;
const TREAD: f32 = 0.28;
const RADIUS: f32 = 0.07;
const TOP: f32 = STEPS as f32 * RISE;

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let figure = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/figure3.rig");
    match run(&arguments.next().unwrap_or(figure), arguments.next().as_deref()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

pub(crate) fn run(rig_file: &Path, replay: Option<&Path>) -> Result<()> {
    let text =
        std::fs::read(rig_file).map_err(|error| format!("{}: {error}", rig_file.display()))?;
    let rig = rig::read_lenient(text)?.rig;
    if rig.is_planar() { fall::<D2>(rig, replay) } else { fall::<D3>(rig, replay) }
}

fn fall<D: Dimension>(rig: Rig, replay: Option<&Path>) -> Result<()> {
    let xy = |x, y| D::Vector::from_xyz([x, y, 0.0]);
    let mut world = Timeline::<D>::new(Config::default())?;
    if let Some(path) = replay {
        world.record(&Recording::new(path))?;
    }
    world.spawn(STAIRS, stairs())?;

    // About 60 kg of figure, which walks off the top step.
    let density = if D::N == 2 { 100.0 } else { 900.0 };
    let mut skeleton = Skeleton::with_bodies(rig, 100, |_, bone| {
        let limb = capsule(bone, RADIUS).density(density).friction(0.3);
        Body::dynamic().linear_velocity(xy(2.5, 0.0)).shape(limb)
    })?;
    // A limb that starts to one side of its parent is at a shoulder or a hip.
    let is_ball: Vec<bool> = skeleton.rig().bones().iter().map(|it| it.offset.z != 0.0).collect();
    for bone in (1..is_ball.len()).filter(|&bone| is_ball[bone]) {
        skeleton = skeleton.ball_joint(bone, BallJoint::new(0.2, 0.08))?;
    }
    let upright = [-0.25];
    let frames = skeleton.rig().frames(&upright)?;
    let tips =
        skeleton.rig().bones().iter().zip(&frames).map(|(bone, frame)| bone.segment(frame).tip);
    let height = -tips.map(|tip| tip.y).fold(0.0, f64::min) as f32;
    world
        .apply_all(skeleton.spawn_ragdoll(Pose::at(xy(-0.3, TOP + height + RADIUS)), &upright)?)?;
    world.apply_all(skeleton.drive(&world, &[], Drive::Limp { friction: 0.5 })?)?;

    while world.bodies().any(|body| body.awake) && world.tick() < 1800 {
        world.step()?;
    }
    let (rest, digest) = (world.tick(), world.digest());
    let root = world.body(skeleton.ids().start)?.position.to_xyz();
    println!("{}D: at tick {rest} the root lies at x = {:.2}, y = {:.2}", D::N, root[0], root[1]);
    if !(0.0..TOP / 2.0).contains(&root[1]) {
        return Err("the ragdoll has not come down the stairs".into());
    }

    for (bone, value) in skeleton.values(&world)?.into_iter().enumerate().skip(1) {
        if is_ball[bone] {
            println!("bone {bone:2}: on a ball joint");
            continue;
        }
        let joint = skeleton.rig().joint(bone)?;
        println!("bone {bone:2}: {value:6.3} turns, within {} to {}", joint.lower(), joint.upper());
        if joint.residual(value) > 0.01 {
            return Err(format!("bone {bone} is outside its limits").into());
        }
    }

    // Back into the middle of the fall, and down again.
    world.rewind(rest / 4)?;
    while world.tick() < rest {
        world.step()?;
    }
    if world.digest() != digest {
        return Err("the second fall differs from the first".into());
    }
    println!("a second fall from tick {} ends in the same digest, {digest}", rest / 4);
    Ok(world.stop_recording()?)
}

/// A landing that ends at x = 0, steps down toward +x, and a floor at y = 0.
fn stairs<D: Dimension>() -> Body<D> {
    let block = |left: f32, right: f32, bottom: f32, top: f32, half_width: f32| {
        let center = D::Vector::from_xyz([(left + right) / 2.0, (bottom + top) / 2.0, 0.0]);
        let half = D::Vector::from_xyz([(right - left) / 2.0, (top - bottom) / 2.0, half_width]);
        Shape::new(boxlock::Geometry::cuboid(half).placed(Pose::at(center)))
    };
    let floor = Body::fixed().shape(block(-3.0, 12.0, -0.5, 0.0, 4.0));
    (0..STEPS).map(f32::from).fold(floor, |body, step| {
        let top = TOP - step * RISE;
        body.shape(block(-2.0, step * TREAD, top - RISE, top, 1.5))
    })
}
