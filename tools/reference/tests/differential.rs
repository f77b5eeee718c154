//! boxlock beside raw upstream, on the same commands.

#[path = "../../../tests/suite/scenes/mod.rs"]
mod scenes;

use std::collections::BTreeSet;

use boxlock::math::Vector;
use boxlock::{Body, Command, Config, D2, D3, EventKind, Geometry, Joint};
use boxlock::{Mass, RaycastRequest, RevoluteJoint, Session, Shape, ShapeChange, ShapeRef, Simd};
use boxlock_reference::{self as upstream, Side, State, World};
use scenes::{Scene, Space, cuboid, dynamic, v};

/// A session's event as upstream would give it, with the sides in order.
fn as_upstream<D: Space>(event: boxlock::Event<D>) -> upstream::Event {
    use upstream::EventKind as Kind;
    let side = |side: ShapeRef| Side {
        entity: side.entity,
        shape_index: side.shape_index,
        part: if D::N == 2 { side.part } else { 0 },
    };
    let plain =
        |kind| upstream::Event { kind, a: side(event.a), b: side(event.b), ..<_>::default() };
    match event.kind {
        EventKind::Begin { .. } => plain(Kind::Begin),
        EventKind::End => plain(Kind::End),
        EventKind::SensorBegin => plain(Kind::SensorBegin),
        EventKind::SensorEnd => plain(Kind::SensorEnd),
        EventKind::Hit { point, normal, speed, .. } => upstream::Event {
            point: point.to_xyz(),
            normal: normal.to_xyz(),
            speed,
            ..plain(Kind::Hit)
        },
        EventKind::JointThreshold { joint, .. } => upstream::Event {
            kind: Kind::JointThreshold,
            a: Side { entity: joint, ..<_>::default() },
            ..<_>::default()
        },
        other => panic!("upstream has no {other:?}"),
    }
}

/// Puts the lower side of each contact first, and sorts.
fn canonical(mut events: Vec<upstream::Event>) -> Vec<upstream::Event> {
    use upstream::EventKind::{Begin, End, Hit};
    for event in events.iter_mut().filter(|e| matches!(e.kind, Begin | Hit | End) && e.a > e.b) {
        (event.a, event.b, event.normal) = (event.b, event.a, event.normal.map(|c| -c));
    }
    events.sort_by(|a, b| a.partial_cmp(b).expect("events are finite"));
    events
}

/// Runs a scene on both, and returns what happened in it, or the first difference.
fn compare<D: Space>(scene: &Scene<D>, simd: Simd) -> Result<BTreeSet<String>, String> {
    let mut session = Session::new(scene.config.simd(simd)).unwrap();
    let mut world = World::new(&scene.config);
    let mut seen = BTreeSet::new();
    for tick in 0..scene.ticks {
        let place = format!("{} in {}D ({simd:?}), step {}", scene.name, D::N, tick + 1);
        for command in scene.commands_at(tick) {
            session.apply(command.clone()).unwrap_or_else(|error| panic!("{place}: {error}"));
            world.apply(command);
        }
        session.step().unwrap();
        world.step();

        for body in session.bodies() {
            let (ours, theirs) = (State::from(body), world.body(body.entity).unwrap());
            if !ours.same_bits(&theirs) {
                let entity = body.entity;
                return Err(format!(
                    "{place}, entity {entity}:\n  ours   {ours:?}\n  theirs {theirs:?}"
                ));
            }
        }
        if session.moved().any(|body| !body.awake) {
            seen.insert("Sleep".to_owned());
        }
        let ours = canonical(session.events().into_iter().map(as_upstream).collect());
        let theirs = canonical(world.events());
        if ours != theirs {
            return Err(format!("{place}, events:\n  ours   {ours:?}\n  theirs {theirs:?}"));
        }
        seen.extend(theirs.iter().map(|event| format!("{:?}", event.kind)));
    }
    Ok(seen)
}

/// In version 1, which corrects none of the results that these scenes have.
fn every_scene_equals_upstream<D: Space>() {
    let mut scenes = scenes::plain::<D>();
    scenes.iter_mut().for_each(|scene| scene.config.simulation_version = 1);
    let runs = scenes
        .iter()
        .flat_map(|scene| [Simd::Baseline, Simd::Auto].map(|simd| compare(scene, simd)));
    let (mut seen, mut differences) = (BTreeSet::new(), Vec::new());
    for run in runs {
        match run {
            Ok(happened) => seen.extend(happened),
            Err(difference) => differences.push(difference),
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    let all = ["Begin", "End", "Hit", "JointThreshold", "SensorBegin", "SensorEnd", "Sleep"];
    assert_eq!(Vec::from_iter(seen), all);
}

#[test]
fn every_scene_equals_box2d_on_every_tick() {
    every_scene_equals_upstream::<D2>();
}

#[test]
fn every_scene_equals_box3d_on_every_tick() {
    every_scene_equals_upstream::<D3>();
}

/// The scenes with a locked axis of rotation or, in 3D, a ball that is off its body's origin.
#[test]
fn the_newest_version_leaves_upstream_only_in_scenes_that_it_corrects() {
    fn differing<D: Space>() -> String {
        let scenes = scenes::plain::<D>().into_iter();
        let differing = scenes.filter(|scene| compare(scene, Simd::Auto).is_err());
        differing.map(|scene| scene.name).collect::<Vec<_>>().join(" ")
    }
    assert_eq!(
        differing::<D2>(),
        "motion_locks open_chain closed_chain segments chain_materials body_edits lanes"
    );
    assert_eq!(
        differing::<D3>(),
        "mixed_pile motion_locks sensors filters other_settings mesh moving_mesh height_field \
         compound median_split mesh_materials height_field_materials forces wind body_edits \
         shape_edits targets lanes"
    );
}

/// The names that serde lists when it is given a variant that `T` does not have.
macro_rules! variants {
    ($type:ty) => {{
        let message = serde_json::from_str::<$type>(r#"{"?":{}}"#).unwrap_err().to_string();
        message.split('`').skip(3).step_by(2).map(str::to_owned).collect::<Vec<_>>()
    }};
}

#[test]
fn the_scenes_use_every_geometry_joint_and_command_that_upstream_has() {
    fn unused<D: Space>() -> String {
        let commands: Vec<_> =
            scenes::plain::<D>().into_iter().map(|scene| scene.commands).collect();
        let text = serde_json::to_string(&commands).unwrap();
        let names = [
            (r#""geometry":{"#, variants!(Geometry<D>)),
            (r#""kind":{"#, variants!(boxlock::JointKind<D>)),
            (",{", variants!(Command<D>)),
        ];
        let names =
            names.iter().flat_map(|(before, names)| names.iter().map(move |name| (before, name)));
        let unused = names.filter(|(before, name)| !text.contains(&format!("{before}\"{name}\"")));
        unused.map(|(_, name)| &**name).collect::<Vec<_>>().join(" ")
    }
    let (aliases, own) = (
        "circle sphere",
        "move_character set_field remove_field \
         set_vehicle remove_vehicle drive",
    );
    let spatial = "cylinder mesh height_field compound spherical parallel";
    assert_eq!(unused::<D2>(), format!("{aliases} {spatial} {own}"));
    assert_eq!(unused::<D3>(), format!("{aliases} segment chain {own}"));
}

#[test]
fn rays_meet_the_same_surfaces() {
    fn check<D: Space>() {
        for scene in scenes::plain::<D>().iter().filter(|scene| scene.name != "sensors") {
            let (mut session, mut world) =
                (Session::new(scene.config).unwrap(), World::new(&scene.config));
            for command in scene.commands_at(0) {
                session.apply(command.clone()).unwrap();
                world.apply(command);
            }
            for i in 0..40 {
                let (from, to) = (v::<D>(0.3 * i as f32 - 6.0, 31.0, 0.4), v::<D>(0.1, -3.0, 0.1));
                let ours = session.raycast(&RaycastRequest::new(from, to)).unwrap();
                assert_eq!(ours.map(|hit| hit.fraction), world.raycast(from, to), "{}", scene.name);
            }
        }
    }
    check::<D2>();
    check::<D3>();
}

/// Edits that docs/determinism.md lists as differing on purpose. Each comes at tick 60, when a
/// box (entity 2) has come to rest on the floor, beside a kinematic ball (entity 3).
fn deliberate_differences<D: Space>() -> Vec<(&'static str, Config<D>, Command<D>)> {
    let (sleepy, restless) = (Config::default(), Config::default().sleep(false));
    let (above, creep) = (Some(v::<D>(0.0, 5.0, 0.0)), Some(v::<D>(0.03, 0.0, 0.0)));
    let post = Body::fixed().at(v::<D>(0.75, 0.6, 0.0)).shape(Shape::ball(0.5));
    let heavy = Mass { mass: 9.0, center: v::<D>(0.6, 0.0, 0.0), inertia: D::inertia(1.0) };
    let belt = ShapeChange::default().surface_velocity(D::belt(1.0));
    let pin = Joint::new(1, 2, RevoluteJoint::default())
        .anchors(v::<D>(0.5, 1.0, 0.0), v::<D>(0.5, 0.0, 0.0));
    let mut all = vec![
        (
            "teleported_sleeper",
            sleepy,
            Command::Teleport { entity: 2, position: above, rotation: None },
        ),
        ("static_into_sleeper", sleepy, Command::Spawn { entity: 4, body: post }),
        ("gravity_change", sleepy, Command::SetGravity { gravity: v::<D>(0.0, 10.0, 0.0) }),
        (
            "slow_kinematic_body",
            sleepy,
            Command::SetVelocity { entity: 3, linear: creep, angular: None },
        ),
        ("target", restless, Command::SetTarget { entity: 3, position: above, rotation: None }),
        ("mass_by_hand", restless, Command::SetMass { entity: 2, mass: heavy }),
        (
            "recycled_contact",
            restless,
            Command::ConfigureShape { entity: 1, shape_index: 0, change: belt },
        ),
    ];
    if D::N == 3 {
        all.push((
            "joint_over_contact",
            restless,
            Command::CreateJoint { joint: 1, definition: pin },
        ));
    }
    all
}

/// This also shows that the comparison can fail.
#[test]
fn each_deliberate_difference_shows_only_after_its_edit() {
    fn check<D: Space>() {
        for (name, config, edit) in deliberate_differences::<D>() {
            let mut scene = Scene::on_floor(name, 60);
            scene.config = config;
            scene.add(dynamic(0.0, 0.5, cuboid(0.5, 0.5, 0.5)));
            scene.add(Body::kinematic().at(v::<D>(4.0, 5.0, 0.0)).shape(Shape::ball(0.5)));
            scene.at(60, edit);
            compare(&scene, Simd::Auto).unwrap();
            scene.ticks = 120;
            assert!(compare(&scene, Simd::Auto).is_err(), "{name} in {}D is as upstream", D::N);
        }
    }
    check::<D2>();
    check::<D3>();
}
