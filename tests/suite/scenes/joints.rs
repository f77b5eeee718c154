//! A scene for each kind of joint, in which every setting of that kind matters.

use boxlock::{
    Body, Command, D3, DistanceJoint, FilterJoint, ForceMotor, Joint, JointChange, JointKind,
    Limit, MotorJoint, ParallelJoint, Pose, PrismaticJoint, RevoluteJoint, Shape, SphericalJoint,
    SpinMotor, Spring, Steering, TorqueMotor, WeldJoint, WheelJoint,
};

use super::{Scene, Space, cuboid, dynamic, v};

const SOFT: Spring = Spring::new(1.5, 0.2);
const STIFF: Spring = Spring::new(4.0, 0.7);
const RANGE: Limit = Limit::new(-0.3, 0.4);

pub(super) fn all<D: Space>() -> Vec<Scene<D>> {
    let (slide, turn) = (ForceMotor::new(0.8, 4.0), TorqueMotor::new(2.0, 1.5));
    let rod = DistanceJoint::default().length(0.6);
    let rope = rod.length(0.9).spring(SOFT).spring_force(Limit::new(-6.0, 3.0));
    let (hinge, slider) = (RevoluteJoint::default(), PrismaticJoint::default());
    let (weld, wheel) = (WeldJoint::default(), WheelJoint::default());
    let drive = MotorJoint::default().linear_velocity(v::<D>(0.5, 0.2, 0.1)).max_force(30.0);
    let pull = MotorJoint::default().linear_spring(STIFF).max_spring_force(25.0);
    let mut kinds: Vec<(_, [JointKind<D>; 2])> = vec![
        ("distance", [rod.into(), rope.limit(Limit::new(0.5, 1.4)).motor(slide).into()]),
        (
            "revolute",
            [hinge.motor(turn).into(), hinge.limit(RANGE).spring(SOFT).target_angle(0.2).into()],
        ),
        (
            "prismatic",
            [
                slider.motor(slide).limit(RANGE).into(),
                slider.spring(SOFT).target_translation(0.2).into(),
            ],
        ),
        ("weld", [weld.into(), weld.linear_spring(STIFF).angular_spring(SOFT).into()]),
        ("wheel", [wheel.into(), wheel.spring(STIFF).limit(RANGE).motor(turn).into()]),
        (
            "motor",
            [
                drive.angular_velocity(D::spin(1.0)).max_torque(2.0).into(),
                pull.angular_spring(SOFT).max_spring_torque(3.0).into(),
            ],
        ),
        ("filter", [FilterJoint::default().into(); 2]),
    ];
    kinds.extend(D::own_joints());
    kinds.into_iter().map(|(name, settings)| chains(name, settings)).collect()
}

pub(super) fn spatial() -> Vec<(&'static str, [JointKind<D3>; 2])> {
    let (socket, upright) = (SphericalJoint::default(), ParallelJoint::default());
    let limited = socket.cone_limit(0.5).twist_limit(RANGE);
    let (wheel, steering) = (WheelJoint::default(), Steering::new(STIFF, 5.0));
    vec![
        (
            "spherical",
            [
                socket.motor(SpinMotor::new([1.0, 2.0, 0.5], 1.0)).into(),
                limited.spring(SOFT).target_rotation(D3::turn(0.3)).into(),
            ],
        ),
        ("parallel", [upright.into(), upright.spring(STIFF).max_torque(0.5).into()]),
        (
            "steered_wheel",
            [
                wheel.steering(steering.target_angle(0.3)).into(),
                wheel.steering(steering.target_angle(-0.8).limit(RANGE)).into(),
            ],
        ),
    ]
}

/// Two chains that swing over a floor, one with each of the settings. They swap settings, are
/// struck, and come apart.
fn chains<D: Space>(name: &'static str, settings: [JointKind<D>; 2]) -> Scene<D> {
    let mut scene = Scene::on_floor(name, 130);
    scene.config.sleep = false;
    let frame = |x| Pose::new(v::<D>(x, 0.0, 0.0), D::turn(0.3));
    for (side, kind) in settings.into_iter().enumerate() {
        let x = 10.0 * side as f32;
        let mut previous = scene.add(Body::fixed().at(v::<D>(x, 3.0, 0.0)));
        for link in 1..=4 {
            let body = dynamic(x + link as f32, 3.0, cuboid(0.55, 0.15, 0.2).density(2.0));
            let entity = scene.add(body.angular_velocity(D::spin(link as f32 - 2.5)));
            let plain = Joint::new(previous, entity, kind).frame_a(frame(0.5)).frame_b(frame(-0.5));
            let definition = match link {
                1 => plain.force_threshold(15.0),
                2 => plain.constraint_hertz(25.0).constraint_damping_ratio(0.8),
                3 => plain.collide_connected(true).torque_threshold(1.0),
                _ => plain,
            };
            let joint = entity;
            scene.at(0, Command::CreateJoint { joint, definition });

            let swap = JointChange::default().kind(settings[1 - side]);
            let change = match link {
                1 => swap.frame_a(frame(0.4)).frame_b(frame(-0.6)).force_threshold(40.0),
                2 => swap.constraint_hertz(40.0).constraint_damping_ratio(1.5),
                3 => swap.collide_connected(false).torque_threshold(0.2),
                _ => swap.collide_connected(true),
            };
            scene.at(50, Command::ConfigureJoint { joint, change });
            previous = entity;
        }
        scene.add_at(60, dynamic(x + 0.8, 5.0, Shape::ball(0.4).density(5.0)));
        scene.at(100, Command::RemoveJoint { joint: previous });
        scene.at(110, Command::Remove { entity: previous - 3 });
    }
    scene
}
