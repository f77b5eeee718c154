//! Random play on a timeline, against sessions that never go back.

use std::fs;

use boxlock::math::Vector;
use boxlock::script::{self, Options, Recording};
use boxlock::*;

use crate::common::{in_both_dimensions, xy};
use crate::timeline::ground;

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (z ^ (z >> 31)) % bound
    }

    fn within(&mut self, reach: f32) -> f32 {
        (self.below(2001) as f32 / 1000.0 - 1.0) * reach
    }

    fn vector<D: Dimension>(&mut self, reach: f32, lift: f32) -> D::Vector {
        Vector::from_xyz([self.within(reach), lift + self.within(lift), self.within(reach / 4.0)])
    }

    fn shape<D: Dimension>(&mut self) -> Shape<D> {
        let shape = match self.below(3) {
            0 => Shape::ball(0.5),
            1 => Shape::cuboid(D::Vector::from_xyz([0.5, 0.4, 0.5])),
            _ => Shape::capsule(xy::<D>(-0.4, 0.0), xy::<D>(0.4, 0.0), 0.3),
        };
        shape.sensor(self.below(7) == 0).restitution(self.below(2) as f32 * 0.4)
    }

    fn spawn<D: Dimension>(&mut self, entity: u64) -> Command<D> {
        let body = Body::dynamic().at(self.vector::<D>(3.0, 1.2)).shape(self.shape());
        Command::Spawn { entity, body }
    }

    /// Ids are few, so they are reused and many commands are refused.
    fn command<D: Dimension>(&mut self) -> Command<D> {
        let (entity, joint) = (1 + self.below(BODIES), self.below(4));
        match self.below(16) {
            0..=3 => self.spawn(entity),
            4 | 5 => Command::Remove { entity },
            6 | 7 => {
                let kind: JointKind<D> = match self.below(3) {
                    0 => RevoluteJoint::default().into(),
                    1 => WeldJoint::default().into(),
                    _ => DistanceJoint::default().into(),
                };
                let definition = Joint::new(entity, 1 + self.below(BODIES), kind);
                Command::CreateJoint { joint, definition: definition.force_threshold(30.0) }
            }
            8 => Command::RemoveJoint { joint },
            9 => Command::ApplyForce { entity, force: self.vector::<D>(50.0, 20.0), point: None },
            10 => {
                Command::ApplyImpulse { entity, impulse: self.vector::<D>(2.0, 1.0), point: None }
            }
            11 => {
                let position = Some(self.vector::<D>(3.0, 1.0));
                Command::Teleport { entity, position, rotation: None }
            }
            12 => Command::AddShape { entity, shape: self.shape() },
            13 => Command::RemoveShape { entity, shape_index: self.below(2) as u32 },
            14 => {
                let kind = [BodyKind::Static, BodyKind::Dynamic][self.below(2) as usize];
                Command::Configure { entity, change: BodyChange::default().kind(kind) }
            }
            _ if joint == 0 => {
                let definition = Field::new(self.vector::<D>(3.0, 1.0), 5.0, 2.0);
                Command::SetField { field: 0, definition }
            }
            _ => Command::RemoveField { field: 0 },
        }
    }

    fn commands<D: Dimension>(&mut self, most: u64) -> Vec<Command<D>> {
        (0..self.below(most + 1)).map(|_| self.command()).collect()
    }

    fn setup<D: Dimension>(&mut self) -> Vec<Command<D>> {
        let mut setup = vec![Command::Spawn { entity: 0, body: ground() }];
        setup.extend((1..BODIES - 2).map(|entity| self.spawn(entity)));
        setup
    }
}

const BODIES: u64 = 12;

/// All that can be seen of a session. `Debug` tells −0 from 0, which `==` does not.
fn observe<D: Dimension>(world: &Session<D>) -> String {
    let (mut ray, mut overlap, mut points) = (Vec::new(), Vec::new(), Vec::new());
    let (left, right) = (xy::<D>(-9.0, 0.3), xy::<D>(9.0, 0.6));
    world.raycast_all(&RaycastRequest::new(left, right), &mut ray).unwrap();
    world.overlap_aabb(&OverlapAabbRequest::new(left, xy::<D>(0.0, 2.0)), &mut overlap).unwrap();
    world.contact_points(0, &mut points).unwrap();
    let bodies: Vec<_> = world.bodies().collect();
    let joints: Vec<_> = world.joints().map(|(id, _)| (id, world.joint_state(id))).collect();
    let touching = (world.contacts(), world.sensor_overlaps(), points);
    format!("{:?}", (world.digest(), bodies, joints, &world.events()[..], touching, ray, overlap))
}

/// One thing done to a session.
#[derive(Clone)]
enum Move<D: Dimension> {
    Command(Command<D>),
    Step,
}

fn rebuild<D: Dimension>(moves: &[Move<D>]) -> Session<D> {
    let mut world = Session::new(Config::default()).unwrap();
    for played in moves {
        match played {
            Move::Command(command) => world.apply(command.clone()).unwrap(),
            Move::Step => world.step().unwrap(),
        }
    }
    world
}

in_both_dimensions! {
    fn a_rollback_on_every_tick_leaves_no_trace<D>() {
        let (mut ends, mut sleepers) = (0, 0);
        for seed in 0..4 {
            let mut dice = Dice(seed);
            let setup = dice.setup::<D>();
            // A quiet spell lets bodies fall asleep, for the wrong guesses alone to wake.
            let inputs: Vec<_> = (0..200).map(|t| dice.commands(u64::from(t % 170 < 40))).collect();

            let mut moves: Vec<_> = setup.iter().cloned().map(Move::Command).collect();
            let mut straight = rebuild(&moves);
            let mut seen = vec![observe(&straight)];
            for commands in &inputs {
                let accepted =
                    commands.iter().filter(|&command| straight.apply(command.clone()).is_ok());
                moves.extend(accepted.cloned().map(Move::Command).chain([Move::Step]));
                straight.step().unwrap();
                seen.push(observe(&straight));
                ends += straight.events().into_iter().filter(|e| e.kind == EventKind::End).count();
                sleepers +=
                    straight.bodies().filter(|b| b.kind == BodyKind::Dynamic && !b.awake).count();
            }

            let mut world = Timeline::new(Config::default()).unwrap();
            world.apply_all(setup).unwrap();
            world.start().unwrap();
            for (tick, commands) in inputs.iter().enumerate() {
                for guess in 0..=dice.below(9) {
                    if guess > 0 {
                        world.step().unwrap();
                    }
                    dice.commands(3).into_iter().for_each(|wrong| drop(world.apply(wrong)));
                }
                world.rewind(tick as u64).unwrap();
                assert_eq!(observe(&world), seen[tick], "seed {seed}, back at tick {tick}");
                commands.iter().for_each(|right| drop(world.apply(right.clone())));
                world.step().unwrap();
                assert_eq!(observe(&world), seen[tick + 1], "seed {seed}, on from tick {tick}");
            }
            assert_eq!(observe(&world), observe(&rebuild(&moves)));
        }
        assert!(ends > 20 && sleepers > 20, "{ends} ends, {sleepers} sleepers");
    }

    fn any_mix_of_moves_equals_rebuilding_from_what_survives<D>() {
        // The model is a list of moves and a place in it. The replay file must end as that list does.
        for seed in 0..6 {
            let mut dice = Dice(100 + seed);
            let file = tempfile::NamedTempFile::new().unwrap();
            let window = [3600, 20, 0][seed as usize % 3];
            let mut world = Timeline::<D>::new(Config::default().history_ticks(window)).unwrap();
            world.record(&Recording::new(file.path())).unwrap();
            if seed >= 3 {
                world.set_memory_budget(100_000);
            }
            let setup = dice.setup();
            let mut moves: Vec<_> = setup.iter().cloned().map(Move::Command).collect();
            world.apply_all(setup).unwrap();
            world.start().unwrap();
            // Where each tick's state stands among the moves.
            let mut ticks = vec![moves.len()];
            let mut place = moves.len();
            let mut saved: Option<(Checkpoint<D>, usize, bool)> = None;

            for turn in 0..100 {
                let target = dice.below(ticks.len() as u64).max(*world.history().start());
                let reachable = world.history().contains(&target);
                let mut cut = None;
                let mut appended = None;
                match dice.below(12) {
                    0..=2 => {
                        let command = dice.command();
                        if world.apply(command.clone()).is_ok() {
                            (cut, appended) = (Some(place), Some(Move::Command(command)));
                        }
                    }
                    3 if reachable => {
                        world.rewind(target).unwrap();
                        cut = Some(ticks[target as usize]);
                    }
                    4 if reachable => {
                        world.seek(target).unwrap();
                        place = ticks[target as usize];
                    }
                    5 if reachable => {
                        let expected = observe(&rebuild(&moves[..ticks[target as usize]]));
                        assert_eq!(observe(world.at(target).unwrap()), expected);
                    }
                    6 => saved = Some((world.save(), place, true)),
                    7 => {
                        if let Some((checkpoint, at, on_log)) = &saved {
                            assert_eq!(world.restore(checkpoint).is_ok(), *on_log);
                            cut = on_log.then_some(*at);
                        }
                    }
                    _ => {
                        for _ in 0..=dice.below(8) {
                            world.step().unwrap();
                            if world.tick() as usize == ticks.len() {
                                moves.push(Move::Step);
                                ticks.push(moves.len());
                            }
                            place = ticks[world.tick() as usize];
                        }
                    }
                }
                if let Some(end) = cut {
                    moves.truncate(end);
                    ticks.retain(|&at| at <= end);
                    saved.iter_mut().for_each(|(_, at, on_log)| *on_log &= *at <= end);
                    moves.extend(appended);
                    place = moves.len();
                }
                let expected = observe(&rebuild(&moves[..place]));
                assert_eq!(observe(&world), expected, "seed {seed}, turn {turn}");
            }

            world.stop_recording().unwrap();
            let replay = fs::read_to_string(file.path()).unwrap();
            let end = script::verify(replay.as_bytes(), Options::default(), |_| {}).unwrap();
            assert_eq!(end.digest, rebuild(&moves).digest());
            assert_eq!(replay.lines().count(), moves.len() + 2);
        }
    }
}
