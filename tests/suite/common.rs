//! What lets a test be written once for both dimensions.

use boxlock::math::Vector;
use boxlock::{
    Body, Config, D2, D3, Dimension, Event, EventKind, Rot2, Rot3, Session, Shape, Vec3,
};
use proptest::test_runner::{RngAlgorithm, TestRng};

/// Runs each generic function as a test in 2D and in 3D.
macro_rules! in_both_dimensions {
    ($(fn $name:ident<D>() $body:block)*) => {$(
        mod $name {
            use super::*;

            fn run<D: $crate::common::Space>() $body

            #[test]
            fn in_2d() {
                run::<boxlock::D2>();
            }

            #[test]
            fn in_3d() {
                run::<boxlock::D3>();
            }
        }
    )*};
}
pub(crate) use in_both_dimensions;

/// A dimension, with its values for motion in the x–y plane.
pub(crate) trait Space: Dimension {
    fn turn(angle: f32) -> Self::Rotation;
    fn spin(rate: f32) -> Self::Angular;
    fn spin_of(angular: Self::Angular) -> f32;
    fn belt(speed: f32) -> Self::Tangent;
    fn inertia(moment: f32) -> Self::Inertia;
}

impl Space for D2 {
    fn turn(angle: f32) -> Rot2 {
        Rot2::from_angle(angle)
    }
    fn spin(rate: f32) -> f32 {
        rate
    }
    fn spin_of(angular: f32) -> f32 {
        angular
    }
    fn belt(speed: f32) -> f32 {
        speed
    }
    fn inertia(moment: f32) -> f32 {
        moment
    }
}

impl Space for D3 {
    fn turn(angle: f32) -> Rot3 {
        Rot3::from_axis_angle([0.0, 0.0, 1.0], angle)
    }
    fn spin(rate: f32) -> Vec3 {
        Vec3::new(0.0, 0.0, rate)
    }
    fn spin_of(angular: Vec3) -> f32 {
        angular.z
    }
    fn belt(speed: f32) -> Vec3 {
        Vec3::new(speed, 0.0, 0.0)
    }
    fn inertia(moment: f32) -> [[f32; 3]; 3] {
        [[moment, 0.0, 0.0], [0.0, moment, 0.0], [0.0, 0.0, moment]]
    }
}

/// One of several ways to change a session, for a test to try in turn.
pub(crate) type Edit<D> = fn(&mut Session<D>) -> boxlock::Result<()>;

pub(crate) const GROUND: u64 = 1;
pub(crate) const DT: f32 = 1.0 / 60.0;

pub(crate) fn xy<D: Dimension>(x: f32, y: f32) -> D::Vector {
    Vector::from_xyz([x, y, 0.0])
}

/// A box that is 1 m deep in 3D, so that its mass is the same in both dimensions.
pub(crate) fn slab<D: Dimension>(half_x: f32, half_y: f32) -> Shape<D> {
    Shape::cuboid(D::Vector::from_xyz([half_x, half_y, 0.5]))
}

/// A dynamic unit box of 1 kg.
pub(crate) fn unit_box<D: Dimension>(x: f32, y: f32) -> Body<D> {
    Body::dynamic().at(xy::<D>(x, y)).shape(slab(0.5, 0.5))
}

/// A dynamic ball of radius 0.5.
pub(crate) fn ball<D: Dimension>(x: f32, y: f32) -> Body<D> {
    Body::dynamic().at(xy::<D>(x, y)).shape(Shape::ball(0.5))
}

/// A static box.
pub(crate) fn wall<D: Dimension>(x: f32, y: f32, half_x: f32, half_y: f32) -> Body<D> {
    Body::fixed().at(xy::<D>(x, y)).shape(slab(half_x, half_y))
}

pub(crate) fn weightless<D: Dimension>() -> Session<D> {
    Session::new(Config::default().gravity(xy::<D>(0.0, 0.0))).unwrap()
}

/// A session whose [`GROUND`] has its top at y = 0.
pub(crate) fn grounded<D: Dimension>() -> Session<D> {
    let mut world = Session::new(Config::default()).unwrap();
    let floor = Shape::cuboid(D::Vector::from_xyz([50.0, 0.5, 50.0]));
    world.spawn(GROUND, Body::fixed().at(xy::<D>(0.0, -0.5)).shape(floor)).unwrap();
    world
}

/// Steps, and gives the events of all those steps.
pub(crate) fn steps<D: Dimension>(world: &mut Session<D>, ticks: u32) -> Vec<Event<D>> {
    let step = |_| world.step().map(|()| world.events()).unwrap();
    (0..ticks).flat_map(step).collect()
}

/// Each event as its kind and its two entities.
pub(crate) fn brief<D: Dimension>(events: &[Event<D>]) -> Vec<(&'static str, u64, u64)> {
    let name = |kind| match kind {
        EventKind::Begin { .. } => "begin",
        EventKind::Hit { .. } => "hit",
        EventKind::End => "end",
        EventKind::SensorBegin => "sensor_begin",
        EventKind::SensorEnd => "sensor_end",
        _ => "joint_threshold",
    };
    events.iter().map(|event| (name(event.kind), event.a.entity, event.b.entity)).collect()
}

pub(crate) fn position<D: Dimension>(world: &Session<D>, entity: u64) -> [f32; 3] {
    world.body(entity).unwrap().position.to_xyz()
}

pub(crate) fn velocity<D: Dimension>(world: &Session<D>, entity: u64) -> [f32; 3] {
    world.body(entity).unwrap().linear_velocity.to_xyz()
}

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

pub(crate) fn seeded(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

/// The message of a call that must be refused.
#[track_caller]
pub(crate) fn refusal<T: std::fmt::Debug>(outcome: boxlock::Result<T>) -> String {
    outcome.unwrap_err().to_string()
}
