//! Runs a scene to one digest of all that a game could see of it.

#[path = "determinism_characters.rs"]
mod characters;
#[path = "determinism_files.rs"]
mod files;
#[path = "determinism_vehicles.rs"]
mod vehicles;

use boxlock::math::Vector;
use boxlock::{
    Body, CharacterMove, Command, D2, D3, Digest, Event, EventKind, Explosion, Field,
    RaycastRequest, SIMULATION_VERSION, Session, Shape, Simd, Snapshot, SweepRequest,
};
use xxhash_rust::xxh3::Xxh3;

use crate::scenes::{self, Scene, Space, cuboid, dynamic, v};

/// For each simulation version, one line for each scene, as [`digests`] writes them. The file of a
/// released version never changes, and so neither does a scene that it names.
const COMMITTED: [&str; SIMULATION_VERSION as usize] = [
    include_str!("../data/determinism/version-1.txt"),
    include_str!("../data/determinism/version-2.txt"),
];

/// How to run the scenes. None of it may change a digest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub(crate) simd: Simd,
    pub(crate) workers: u32,
    pub(crate) rollbacks: bool,
}

fn all_scenes<D: Space>(version: u32) -> Vec<Scene<D>> {
    let mut scenes = scenes::plain::<D>();
    scenes.push(beyond_upstream());
    scenes.extend((D::N == 3).then(vehicles::scene));
    // Version 1 refuses its moves.
    scenes.extend((version > 1).then(characters::scene));
    scenes.iter_mut().for_each(|scene| scene.config.simulation_version = version);
    scenes
}

pub(crate) fn digests(version: u32, way: Way) -> String {
    fn lines<D: Space>(version: u32, way: Way) -> String {
        let scenes = all_scenes::<D>(version);
        let line = |scene: &Scene<D>| format!("{} {}D {}\n", run(scene, way), D::N, scene.name);
        if cfg!(target_family = "wasm") {
            return scenes.iter().map(line).collect();
        }
        // On two threads, since emulation is slow and sessions must not disturb each other.
        let (first, second) = scenes.split_at(scenes.len() * 2 / 5);
        std::thread::scope(|scope| {
            let second = scope.spawn(|| second.iter().map(line).collect::<String>());
            first.iter().map(line).collect::<String>() + &second.join().unwrap()
        })
    }
    lines::<D2>(version, way) + &lines::<D3>(version, way)
}

/// The scenes, such as `3D mesh, version 1`, whose digests or files are not the committed ones.
pub(crate) fn differences(way: Way) -> Vec<String> {
    let mut different = files::differences(way);
    for (version, committed) in (1..).zip(COMMITTED) {
        let found = digests(version, way);
        // A scene that is newer than a version has no line in its file.
        if version == SIMULATION_VERSION {
            assert_eq!(found.lines().count(), committed.lines().count(), "the scenes have changed");
        }
        let missed = committed.lines().filter(|line| found.lines().all(|ours| ours != *line));
        different.extend(missed.map(|line| format!("{}, version {version}", &line[17..])));
    }
    different
}

/// What boxlock computes itself, or changes on purpose: a field, a character under fire, a one-way
/// platform, and edits among sleeping bodies.
fn beyond_upstream<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("beyond_upstream", 150);
    scene.rain(24, 0.7, |_, body| body);
    let ledge = cuboid(1.0, 0.1, 1.0).one_way(v::<D>(0.0, 1.0, 0.0));
    scene.add(Body::fixed().at(v::<D>(-14.0, 2.0, 0.0)).shape(ledge));
    scene.add(dynamic(-14.0, 0.5, Shape::ball(0.4)).linear_velocity(v::<D>(0.0, 7.5, 0.0)));
    let sleeper = scene.add(dynamic(-20.0, 0.5, cuboid(0.5, 0.5, 0.5)));
    let above = Some(v::<D>(-20.0, 2.0, 0.0));
    scene.at(90, Command::Teleport { entity: sleeper, position: above, rotation: None });
    let definition = Field::new(v::<D>(-2.0, 3.0, 0.5), 30.0, 6.0);
    scene.at(60, Command::SetField { field: 1, definition });
    scene.at(120, Command::RemoveField { field: 1 });

    let ramp = Body::fixed().at(v::<D>(15.0, 0.0, 0.0)).rotation(D::turn(0.3));
    scene.add(ramp.shape(cuboid(2.0, 0.2, 3.0)));
    let figure = Shape::capsule(v::<D>(0.0, -0.5, 0.0), v::<D>(0.0, 0.5, 0.0), 0.3);
    let entity = scene.add(Body::kinematic().at(v::<D>(11.0, 1.0, 0.0)).shape(figure));
    for tick in 0..scene.ticks {
        let motion = CharacterMove::new(v::<D>(0.06, -0.04, 0.005)).snap(0.2);
        scene.at(tick, Command::MoveCharacter { entity, motion });
    }
    // Stopped by the character in the step before a rollback.
    let bullet = dynamic(9.5, 0.9, Shape::ball(0.05)).bullet(true);
    scene.add_at(18, bullet.linear_velocity(v::<D>(170.0, 0.0, 0.0)));
    scene
}

fn advance<D: Space>(session: &mut Session<D>, scene: &Scene<D>) {
    for command in scene.commands_at(session.tick()) {
        session.apply(command.clone()).unwrap();
    }
    session.step().unwrap();
}

/// Plays up to three ticks on wrong input, and takes them back. Every other time, the scene goes
/// on in a new session, and every other of those from a file.
fn mispredict<D: Space>(session: &mut Session<D>) {
    let (mut snapshot, round) = (session.snapshot(), session.tick() / 13);
    let victim = session.bodies().last().unwrap().entity;
    session.apply(Command::Remove { entity: victim }).unwrap();
    session.apply(Command::Explode(Explosion::new(v::<D>(0.1, 0.4, 0.0), 5.0, 4.0))).unwrap();
    for _ in 0..round % 4 {
        session.step().unwrap();
    }
    if round % 2 == 0 {
        *session = Session::new(*session.config()).unwrap();
    }
    if round % 4 == 2 {
        let mut file = Vec::new();
        snapshot.write_to(&mut file).unwrap();
        snapshot = Snapshot::read_from(file.as_slice()).unwrap();
    }
    session.restore(&snapshot).unwrap();
}

fn run<D: Space>(scene: &Scene<D>, way: Way) -> Digest {
    let mut session = Session::new(scene.config.simd(way.simd).workers(way.workers)).unwrap();
    let mut hash = Xxh3::new();
    while session.tick() < scene.ticks {
        if way.rollbacks && session.tick() % 13 == 6 {
            mispredict(&mut session);
        }
        advance(&mut session, scene);

        let from = v::<D>(0.1 * session.tick() as f32 - 6.0, 12.0, 0.3);
        let to = v::<D>(0.0, -2.0, 0.0);
        let ray = session.raycast(&RaycastRequest::new(from, to)).unwrap();
        let ball = session.sweep(&SweepRequest::new(from, to, 0.4)).unwrap();
        absorb::<D>(&mut hash, &[session.digest().0], &[], &[]);
        for hit in [ray, ball].into_iter().flatten() {
            let ids = [hit.entity, hit.shape_index.into()];
            absorb::<D>(&mut hash, &ids, &[hit.point, hit.normal], &[hit.fraction]);
        }
        for wheel in session.vehicles().flat_map(|(entity, _)| session.wheels(entity).unwrap()) {
            let (load, slip) = wheel.contact.map_or((0.0, 0.0), |it| (it.load, it.side_slip));
            absorb::<D3>(&mut hash, &[], &[wheel.position], &[wheel.spin, load, slip]);
            absorb::<D3>(&mut hash, &[], &[], &<[f32; 4]>::from(wheel.rotation));
        }
        for body in session.bodies().filter(|_| scene.name == "characters") {
            let state = session.character(body.entity).unwrap();
            let vectors = [state.ground_normal, state.ground_velocity, state.velocity];
            absorb::<D>(&mut hash, &[state.grounded.into(), state.crushed.into()], &vectors, &[]);
            for hit in &state.hits {
                absorb::<D>(&mut hash, &[hit.shape.entity], &[hit.point, hit.normal], &[]);
            }
        }
        for event in session.events() {
            absorb_event(&mut hash, event);
        }
    }
    Digest(hash.digest())
}

/// Field by field, so that a new field in an event or a hit changes no digest.
fn absorb<D: Space>(hash: &mut Xxh3, ids: &[u64], vectors: &[D::Vector], numbers: &[f32]) {
    ids.iter().for_each(|id| hash.update(&id.to_le_bytes()));
    let floats = vectors.iter().flat_map(|vector| vector.to_xyz()).chain(numbers.iter().copied());
    floats.for_each(|float| hash.update(&float.to_le_bytes()));
}

fn absorb_event<D: Space>(hash: &mut Xxh3, event: Event<D>) {
    for side in [event.a, event.b] {
        absorb::<D>(hash, &[side.entity, side.shape_index.into(), side.part.into()], &[], &[]);
    }
    match event.kind {
        EventKind::Begin { point, normal, penetration, speed, .. } => {
            absorb::<D>(hash, &[0], &[point, normal], &[penetration, speed]);
        }
        EventKind::Hit { point, normal, speed, .. } => {
            absorb::<D>(hash, &[1], &[point, normal], &[speed]);
        }
        EventKind::End => absorb::<D>(hash, &[2], &[], &[]),
        EventKind::SensorBegin => absorb::<D>(hash, &[3], &[], &[]),
        EventKind::SensorEnd => absorb::<D>(hash, &[4], &[], &[]),
        EventKind::JointThreshold { joint, .. } => absorb::<D>(hash, &[5, joint], &[], &[]),
        other => panic!("the digest should cover {other:?}"),
    }
}
