//! One run, and the promises that it holds the session to.
//!
//! - A refused command changes nothing.
//! - Every begin gets one end.
//! - The digest is that of the bodies as they stand.
//! - A body that is not finite is reported, and removing it recovers.
//! - From a snapshot, the accepted commands alone give the same digests and events again: in the
//!   same session, in one with another engine build, and from the snapshot's file.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use boxlock::math::Vector;
use boxlock::{Command, Digest, Error, EventKind, Pair, Session, ShapeRef, Simd, Snapshot};
use serde::Serialize;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::dice::{Dice, Space, WORD};
use super::{Reached, commands, files, level, queries};

pub(super) fn trace(what: &str, value: &impl Serialize) {
    static ON: LazyLock<bool> = LazyLock::new(|| std::env::var_os("BOXLOCK_TRACE").is_some());
    if *ON {
        eprintln!("{what} {}", serde_json::to_string(value).unwrap());
    }
}

/// The pairs that have begun and not ended. `true` marks a sensor's.
type Open = BTreeSet<(bool, ShapeRef, ShapeRef)>;

/// What can be seen of a command or a step. Events are text, in which a NaN equals itself.
type Outcome = (Digest, Option<Error>, String);

/// A snapshot, and one way in which the run has gone on from it.
#[derive(Clone)]
struct Branch<D: Space> {
    start: (Snapshot<D>, Open),
    /// The accepted commands and the steps (`None`) since.
    log: Vec<(Option<Command<D>>, Outcome)>,
    open: Open,
}

/// Where a branch is gone through again.
#[derive(Clone, Copy, PartialEq, Serialize)]
enum Replay {
    InPlace,
    OtherBuild,
    FromFile,
}

struct Trial<'a, D: Space> {
    world: Session<D>,
    /// The first is the one that the world is on.
    branches: [Branch<D>; 3],
    reached: &'a mut Reached,
}

/// Gives the world as the last word left it, unless the settings are refused.
pub(super) fn run<D: Space>(
    first: [u8; WORD],
    words: &[[u8; WORD]],
    reached: &mut Reached,
) -> Option<Snapshot<D>> {
    let wildness = [0, 16, 64, 192][usize::from(first[2] % 4)];
    let mut dice = Dice::of_word(first, wildness);
    let config = commands::config::<D>(&mut dice);
    trace(["2D", "3D"][D::N - 2], &config);
    let world = Session::new(config).ok()?;
    let start = (world.snapshot(), Open::new());
    let branch = Branch { start, log: Vec::new(), open: Open::new() };
    let mut trial = Trial { world, branches: [(); 3].map(|()| branch.clone()), reached };
    if first[3] % 2 == 1 {
        for action in level::actions(&mut dice) {
            match action {
                Some(command) => trial.apply(command),
                None => trial.step(),
            }
        }
        (0..3).for_each(|_| trial.snapshot(2));
    }
    for &word in words {
        trial.act(&mut Dice::of_word(word, wildness), word[0], word[2]);
    }
    trial.replay(0, Replay::OtherBuild);
    trial.replay(0, Replay::FromFile);
    let end = trial.world.snapshot();
    trial.clear();
    Some(end)
}

impl<D: Space> Trial<'_, D> {
    fn act(&mut self, dice: &mut Dice, choice: u8, target: u8) {
        const QUERIES_END: u8 = commands::CHOICES + queries::CHOICES;
        match choice % 64 {
            choice @ ..commands::CHOICES => {
                self.apply(commands::command(dice, &self.world, choice, target));
            }
            choice @ ..QUERIES_END => {
                match queries::ask(dice, &self.world, choice - commands::CHOICES) {
                    Ok(name) => _ = self.reached.insert(name.to_owned()),
                    Err(error) => self.note(&error),
                }
            }
            QUERIES_END | 52 | 53 => self.snapshot(dice.below(3)),
            49 | 54 if target.is_multiple_of(4) => self.restore(dice.below(3)),
            49 | 54 => {
                let how = dice.pick(&[Replay::InPlace, Replay::OtherBuild, Replay::FromFile]);
                self.replay(dice.below(3), how);
            }
            50 => self.inspect(),
            51 => (0..target % 40).for_each(|_| self.step()),
            _ => self.step(),
        }
        if self.world.stable().is_ok() {
            assert_eq!(self.world.digest(), digest_afresh(&self.world));
        }
        // Now and then an action meets the session while it is still unstable.
        if !dice.one_in(3) {
            while let Err(Error::Unstable(entity)) = self.world.stable() {
                self.apply(Command::Remove { entity });
                assert!(!self.world.contains(entity), "an unstable body cannot be removed");
            }
        }
    }

    fn note(&mut self, error: &Error) {
        self.reached.insert(format!("error {}", error.code()));
    }

    fn apply(&mut self, command: Command<D>) {
        trace("command", &command);
        let sight = |world: &Session<D>| (world.digest(), world.contacts(), world.joints().len());
        let before = sight(&self.world);
        match self.world.apply(command.clone()) {
            Ok(()) => {
                note_names(&command, self.reached);
                let outcome = (self.world.digest(), None, String::new());
                self.branches[0].log.push((Some(command), outcome));
            }
            Err(error) => {
                trace("refused", &error.to_string());
                assert_eq!(sight(&self.world), before, "after the refusal `{error}`");
                self.note(&error);
            }
        }
    }

    fn step(&mut self) {
        trace("step", &self.world.tick());
        let (tick, outcome) = (self.world.tick(), step(&mut self.world));
        outcome.1.iter().for_each(|error| self.note(error));
        let Branch { log, open, .. } = &mut self.branches[0];
        log.push((None, outcome));
        if self.world.tick() == tick {
            return;
        }
        for event in self.world.events() {
            let key = |sensor| (sensor, event.a, event.b);
            let fits = match event.kind {
                EventKind::Begin { .. } => open.insert(key(false)),
                EventKind::SensorBegin => open.insert(key(true)),
                EventKind::End => open.remove(&key(false)),
                EventKind::SensorEnd => open.remove(&key(true)),
                _ => true,
            };
            assert!(fits, "{event:?} is a second begin, or an end without one");
        }
        let listed = |sensor, pairs: Vec<Pair>| pairs.into_iter().map(move |p| (sensor, p.a, p.b));
        let (contacts, overlaps) = (self.world.contacts(), self.world.sensor_overlaps());
        let listed: Open = listed(false, contacts).chain(listed(true, overlaps)).collect();
        assert_eq!(&listed, open, "the pairs listed are not those that the events left open");
        if !listed.is_empty() {
            self.reached.insert("touch".to_owned());
        }
    }

    /// Starts a branch here, in place of another.
    fn snapshot(&mut self, branch: usize) {
        trace("snapshot", &branch);
        let now = self.branches[0].open.clone();
        self.branches.swap(0, branch);
        let Branch { start, log, open } = &mut self.branches[0];
        self.world.snapshot_into(&mut start.0);
        (start.1, *open) = (now.clone(), now);
        log.clear();
        // A new world has nothing to make up for what the snapshot lacks.
        let mut other = Session::new(*self.world.config()).unwrap();
        other.restore(&start.0).unwrap();
        assert_eq!(other.digest(), self.world.digest());
    }

    fn restore(&mut self, branch: usize) {
        trace("restore", &branch);
        self.branches.swap(0, branch);
        let Branch { start, log, open } = &mut self.branches[0];
        self.world.restore(&start.0).unwrap();
        open.clone_from(&start.1);
        log.clear();
    }

    /// Goes through a branch's log again, and carries on in the session that did so.
    fn replay(&mut self, branch: usize, how: Replay) {
        trace("replay", &(branch, how));
        let before = (how == Replay::FromFile && branch == 0).then(|| files::sight(&self.world));
        self.branches.swap(0, branch);
        if how != Replay::InPlace {
            let config = *self.world.config();
            let simd = if config.simd == Simd::Auto { Simd::Baseline } else { Simd::Auto };
            self.world = Session::new(config.simd(simd)).unwrap();
        }
        let [Branch { start: (start, _), log, .. }, other, _] = &self.branches;
        let base = log.len().is_multiple_of(2).then_some(&other.start.0);
        let read = (how == Replay::FromFile).then(|| files::round_trip(start, base)).flatten();
        self.reached.extend(read.as_ref().map(|_| "file".to_owned()));
        self.world.restore(read.as_ref().unwrap_or(start)).unwrap();
        for (index, (command, expected)) in log.iter().enumerate() {
            let found = match command.clone().map(|command| self.world.apply(command).err()) {
                Some(error) => (self.world.digest(), error, String::new()),
                None => step(&mut self.world),
            };
            assert_eq!(&found, expected, "the replay differs at entry {index}");
        }
        if let Some(before) = before {
            files::assert_same(&files::sight(&self.world), &before);
        }
    }

    fn inspect(&mut self) {
        trace("inspect", &());
        let (world, mut points) = (&self.world, Vec::new());
        for body in world.bodies() {
            let finite = !serde_json::to_string(&body).unwrap().contains("null");
            assert!(finite || world.stable().is_err(), "{body:?} is not reported as unstable");
            world.definition(body.entity).unwrap();
            world.mass(body.entity).unwrap();
            world.contact_points(body.entity, &mut points).unwrap();
        }
        for (id, _) in world.joints() {
            world.joint_state(id).unwrap();
        }
    }

    fn clear(&mut self) {
        let entities: Vec<u64> = self.world.bodies().map(|body| body.entity).collect();
        entities.into_iter().for_each(|entity| self.apply(Command::Remove { entity }));
        self.step();
        assert_eq!(self.world.stable(), Ok(()));
        assert_eq!(self.branches[0].open, Open::new(), "these never ended");
    }
}

/// From every body, where a session keeps a running sum.
pub(super) fn digest_afresh<D: Space>(world: &Session<D>) -> Digest {
    let sum = world.bodies().fold(0, |sum: u64, body| {
        let (rotation, spin) = D::widen(body.rotation, body.angular_velocity);
        let floats =
            [&body.position.to_xyz()[..], &rotation, &body.linear_velocity.to_xyz(), &spin];
        let mut bytes = body.entity.to_le_bytes().to_vec();
        bytes.extend(floats.concat().into_iter().flat_map(f32::to_le_bytes));
        bytes.extend([body.kind as u8, 0, body.awake.into(), 0]);
        sum.wrapping_add(xxh3_64(&bytes))
    });
    Digest(xxh3_64([world.tick(), sum].map(u64::to_le_bytes).as_flattened()))
}

fn step<D: Space>(world: &mut Session<D>) -> Outcome {
    let error = world.step().err();
    (world.digest(), error, format!("{:?}", world.events()))
}

/// Notes the command's name, and those of the forms and joint kinds in it.
#[allow(unexpected_cfgs, reason = "cargo-fuzz sets it")]
fn note_names<D: Space>(command: &Command<D>, reached: &mut Reached) {
    // Serialising would take most of a fuzz target's time, and it has no use for the names.
    if cfg!(fuzzing) {
        return;
    }
    let value = serde_json::to_value(command).unwrap();
    let named = ["", "/spawn/shapes/0/geometry", "/add_shape/shape/geometry", "/create_joint/kind"];
    let objects = named.iter().filter_map(|path| value.pointer(path).and_then(Value::as_object));
    reached.extend(objects.flat_map(|object| object.keys().cloned()));
}
