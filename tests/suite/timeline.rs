//! Rewinding, seeking, scheduling and saving, and what each costs in steps and bytes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use boxlock::*;

use crate::common::{ball, in_both_dimensions, slab, xy};

pub(crate) fn ground<D: Dimension>() -> Body<D> {
    Body::fixed().at(xy::<D>(0.0, -0.5)).shape(slab(50.0, 0.5))
}

/// Three balls that bounce for ever, so that no two ticks are alike.
pub(crate) fn furnish<D: Dimension, G: Game<D>>(world: &mut Timeline<D, G>) {
    world.spawn(0, ground()).unwrap();
    for id in 1..=3 {
        let bouncy = Shape::ball(0.5).restitution(1.0);
        let body = Body::dynamic().at(xy::<D>(id as f32 * 2.0, id as f32)).shape(bouncy);
        world.spawn(id, body).unwrap();
    }
}

fn scene<D: Dimension>(history_ticks: u64) -> Timeline<D> {
    let mut world = Timeline::new(Config::default().history_ticks(history_ticks)).unwrap();
    furnish(&mut world);
    world
}

pub(crate) fn advance<D: Dimension, G: Game<D>>(world: &mut Timeline<D, G>, ticks: u64) -> Digest {
    (0..ticks).for_each(|_| world.step().unwrap());
    world.digest()
}

/// The steps that a move replays.
fn cost<D: Dimension>(world: &mut Timeline<D>, travel: impl FnOnce(&mut Timeline<D>)) -> u64 {
    let before = world.stats().replayed_steps;
    travel(world);
    world.stats().replayed_steps - before
}

/// The most that a keyframe of the scene takes. A small image doubles when it is outgrown.
fn image_size<D: Dimension>() -> usize {
    let mut world = scene::<D>(10);
    advance(&mut world, 1);
    world.stats().keyframe_bytes * 9 / 4
}

/// Gives the steps replayed, once the first rollback has been made.
fn roll_back_every_frame<D: Dimension>(world: &mut Timeline<D>, frames: u64) -> u64 {
    advance(world, 100);
    world.rewind(92).unwrap();
    advance(world, 8);
    cost(world, |world| {
        for frame in 0..frames {
            let depth = frame * 5 % 9;
            world.rewind(world.tick() - depth).unwrap();
            advance(world, depth + 1);
        }
    })
}

/// Drops balls at drawn places, and counts the contacts that begin.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rain {
    generator: u64,
    dropped: u64,
    begun: u64,
}

impl<D: Dimension> Game<D> for Rain {
    /// The height to drop from.
    type Input = f32;

    fn check(&self, _: &Session<D>, height: &f32) -> Result<()> {
        let low = || Error::invalid(Subject::Named("rain"), "height", "is too low");
        (*height >= 1.0).then_some(()).ok_or_else(low)
    }

    fn apply(&mut self, world: &mut Editor<'_, D>, height: &f32) -> Result<()> {
        self.generator = self.generator.wrapping_mul(6364136223846793005).wrapping_add(1 << 62);
        self.dropped += 1;
        world.spawn(100 + self.dropped, ball(-((self.generator >> 60) as f32), *height))
    }

    fn before_step(&mut self, world: &mut Editor<'_, D>) -> Result<()> {
        world.apply_force(1, xy::<D>(self.begun as f32 * 0.01, 0.0))
    }

    fn after_step(&mut self, world: &Session<D>) {
        let begins =
            world.events().into_iter().filter(|e| matches!(e.kind, EventKind::Begin { .. }));
        self.begun += begins.count() as u64;
    }

    fn checksum(&self) -> u64 {
        self.generator ^ self.begun
    }
}

/// Reads a counter that no keyframe saves.
#[derive(Clone, Default)]
struct Leaky(Arc<AtomicU64>, u64);

impl<D: Dimension> Game<D> for Leaky {
    type Input = ();

    fn apply(&mut self, _: &mut Editor<'_, D>, (): &()) -> Result<()> {
        self.1 = self.0.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    fn checksum(&self) -> u64 {
        self.1
    }
}

in_both_dimensions! {
    fn a_seek_anywhere_costs_under_120_steps<D>() {
        let mut world = scene::<D>(3600);
        let digests: Vec<_> = (0..=4000).map(|tick| advance(&mut world, u64::from(tick > 0))).collect();
        assert_eq!(world.history(), 400..=4000);
        for tick in (0..60).map(|i| 400 + i * 1237 % 3601).chain([400, 479, 3959, 4000]) {
            assert!(cost(&mut world, |world| world.seek(tick).unwrap()) < 120);
            assert_eq!((world.tick(), world.digest()), (tick, digests[tick as usize]));
            assert_eq!(world.digest_at(tick), Ok(world.digest()));
        }
    }

    fn a_run_that_never_goes_back_saves_once_in_120_ticks_and_stays_flat<D>() {
        let mut world = scene::<D>(600);
        let sizes = [(); 10].map(|()| {
            for _ in 0..600 {
                world.apply_force(1, xy::<D>(0.0, 0.01)).unwrap();
                world.step().unwrap();
            }
            let stats = world.stats();
            (stats.keyframes, stats.log_bytes, stats.keyframe_bytes)
        });
        assert_eq!(world.stats().saves, 1 + 6000 / 120);
        for size in &sizes[2..] {
            assert_eq!((size.0, size.1), (6, sizes[1].1));
            assert!(size.2 <= 6 * image_size::<D>());
        }
    }

    fn a_small_budget_is_kept_and_costs_only_steps<D>() {
        let (mut world, mut roomy) = (scene::<D>(3600), scene::<D>(3600));
        let budget = 8 * image_size::<D>();
        world.set_memory_budget(budget);
        for _ in 0..9000 {
            world.step().unwrap();
            assert!(world.stats().keyframe_bytes <= budget);
        }
        advance(&mut roomy, 9000);
        for tick in (5400..9000).step_by(450) {
            assert!(cost(&mut world, |world| world.seek(tick).unwrap()) <= 3600 / 3);
            assert_eq!(roomy.digest_at(tick), Ok(world.digest()));
            assert!(world.stats().keyframe_bytes <= budget);
        }

        let mut world = scene::<D>(300);
        world.set_memory_budget(0);
        advance(&mut world, 3000);
        assert!(world.stats().keyframes == 2 && world.stats().log_bytes < roomy.stats().log_bytes / 5);
        world.rewind(2700).unwrap();
    }

    fn rolling_back_every_frame_replays_nothing<D>() {
        let mut world = scene::<D>(3600);
        assert_eq!(roll_back_every_frame(&mut world, 300), 0);
        assert_eq!(world.digest(), advance(&mut scene::<D>(0), 400));
        assert!(world.stats().keyframes <= 4 + 31);

        // Once the habit ends, so does the cost.
        advance(&mut world, 600);
        let saves = world.stats().saves;
        advance(&mut world, 240);
        assert_eq!((world.stats().saves - saves, world.stats().keyframes), (2, 11));

        world.expect_rollback(true);
        advance(&mut world, 20);
        assert_eq!(cost(&mut world, |world| world.rewind(world.tick() - 8).unwrap()), 0);
    }

    fn rolling_back_stays_cheap_under_a_small_budget<D>() {
        let mut world = scene::<D>(3600);
        let budget = 5 * image_size::<D>();
        world.set_memory_budget(budget);
        let replayed = roll_back_every_frame(&mut world, 900);
        assert!(replayed < 900 * 5, "{replayed}");
        assert!(world.stats().keyframe_bytes <= budget);
    }

    fn the_window_does_not_slide_back_on_a_rewind<D>() {
        let mut world = scene::<D>(50);
        let digest = advance(&mut world, 200);
        for tick in [149, 201] {
            let error = world.rewind(tick).unwrap_err();
            assert!(matches!(error, Error::OutOfHistory { first: 150, last: 200, .. }));
        }
        assert_eq!(world.digest(), digest);
        world.rewind(160).unwrap();
        world.step().unwrap();
        assert_eq!(world.history(), 150..=161);
    }

    fn no_history_costs_nothing<D>() {
        let mut world = scene::<D>(0);
        let checkpoint = world.save();
        advance(&mut world, 300);
        world.rewind(300).unwrap();
        world.remove(1).unwrap();
        assert_eq!(world.rewind(300).unwrap_err().code(), "out_of_history");
        let stats = world.stats();
        assert!(stats.saves == 0 && stats.keyframe_bytes == 0 && stats.log_bytes < 64);
        world.restore(&checkpoint).unwrap();
        assert_eq!(advance(&mut world, 10), advance(&mut scene::<D>(10), 10));
    }

    fn commands_after_the_last_step_are_future_too<D>() {
        let mut world = scene::<D>(100);
        advance(&mut world, 10);
        world.remove(1).unwrap();
        world.seek(10).unwrap();
        assert!(world.contains(1));
        world.step().unwrap();
        assert!(!world.contains(1));
        world.rewind(10).unwrap();
        world.step().unwrap();
        assert!(world.contains(1));
    }

    fn the_past_is_read_without_touching_the_present<D>() {
        let (mut world, mut plain) = (scene::<D>(100), scene::<D>(0));
        let mut digests = vec![plain.digest()];
        for tick in 0..300u64 {
            for world in [&mut world, &mut plain] {
                world.apply_force(1, xy::<D>(0.1, 0.0)).unwrap();
            }
            let past = tick.saturating_sub(tick * 7 % 12);
            let steps = cost(&mut world, |world| {
                assert_eq!(world.at(past).unwrap().digest(), digests[past as usize]);
            });
            assert_eq!(steps, 0);
            digests.push(advance(&mut plain, 1));
            assert_eq!(advance(&mut world, 1), plain.digest());
        }
        // What the second world last showed must not outlive a rewind.
        assert!(world.at(299).unwrap().contains(2));
        world.rewind(298).unwrap();
        world.remove(2).unwrap();
        advance(&mut world, 2);
        assert!(!world.at(299).unwrap().contains(2));
    }

    fn a_checkpoint_keeps_the_history_only_while_it_is_on_the_log<D>() {
        let mut world = scene::<D>(100);
        let setup = world.save();
        advance(&mut world, 10);
        world.remove(1).unwrap();
        let early = world.save();
        let digest = advance(&mut world, 10);
        let late = world.save();

        world.seek(3).unwrap();
        world.restore(&early).unwrap();
        assert_eq!((world.history(), world.contains(1)), (0..=10, false));
        world.rewind(10).unwrap();
        assert!(world.contains(1));

        // The same tick again, but on another branch.
        advance(&mut world, 10);
        world.restore(&late).unwrap();
        assert_eq!((world.history(), world.digest()), (20..=20, digest));
        advance(&mut world, 5);
        world.rewind(20).unwrap();
        assert_eq!(world.digest(), digest);

        // Before the start, commands are setup again.
        world.restore(&setup).unwrap();
        world.remove(2).unwrap();
        advance(&mut world, 5);
        world.rewind(0).unwrap();
        assert!(!world.contains(2));
    }

    fn a_checkpoint_of_other_settings_is_refused<D>() {
        let mut world = scene::<D>(100);
        let digest = advance(&mut world, 10);
        let other = Session::<D>::new(Config::default().sub_steps(2)).unwrap().snapshot();
        assert!(world.restore(&other.into()).unwrap_err().to_string().contains("sub_steps"));
        assert_eq!((world.history(), world.digest()), (0..=10, digest));
    }

    fn scheduling_is_undone_by_going_back_to_before_it<D>() {
        let mut world = scene::<D>(100);
        advance(&mut world, 5);
        for (tick, entity) in [(20, 1), (20, 1), (30, 2)] {
            world.schedule(tick, Command::Remove { entity }).unwrap();
        }
        world.unschedule(21);
        for _ in 0..2 {
            world.step().unwrap();
            world.rewind(6).unwrap();
            advance(&mut world, 14);
            assert!(world.contains(1) && world.skipped().is_empty());
            world.step().unwrap();
            assert!(!world.contains(1));
            assert!(matches!(
                world.skipped(),
                [Skipped { tick: 20, error: Error::UnknownEntity(1), .. }]
            ));
            advance(&mut world, 20);
            assert!(world.contains(2));
        }
        world.rewind(5).unwrap();
        assert_eq!(world.scheduled().len(), 0);
    }

    fn a_game_goes_back_and_forth_with_the_physics<D>() {
        let mut world = Timeline::<D, _>::with_game(Config::default(), Rain::default()).unwrap();
        furnish(&mut world);
        world.schedule(150, Action::Input(2.0)).unwrap();
        let mut states = Vec::new();
        for tick in 0..200 {
            states.push((world.digest(), world.game().clone()));
            if tick % 30 == 7 {
                world.input(3.0).unwrap();
            }
            world.step().unwrap();
        }
        assert!(world.game().dropped == 8 && world.game().begun > 8);
        assert_ne!(world.digest(), Session::digest(&world));
        for tick in [130, 7, 199, 8, 151] {
            world.seek(tick).unwrap();
            assert_eq!((world.digest(), world.game().clone()), states[tick as usize]);
        }
        assert_eq!(world.input(0.0).unwrap_err().to_string(), "rain: height is too low");
        assert_eq!(world.history(), 0..=200);
    }

    fn a_game_that_is_not_deterministic_is_caught_and_loses_nothing<D>() {
        let mut world = Timeline::<D, _>::with_game(Config::default(), Leaky::default()).unwrap();
        furnish(&mut world);
        advance(&mut world, 5);
        world.input(()).unwrap();
        advance(&mut world, 15);
        world.remove(1).unwrap();
        let digest = world.digest();
        assert!(matches!(world.rewind(10), Err(Error::Diverged { tick: 6, .. })));
        assert!(matches!(world.at(10), Err(Error::Diverged { tick: 6, .. })));
        assert_eq!((world.history(), world.digest()), (0..=20, digest));

        world.seek(5).unwrap();
        assert!(matches!(world.step(), Err(Error::Diverged { tick: 6, .. })));
        assert_eq!(world.history(), 6..=6);
    }
}

/// Counts its turns, and fails in the third.
#[derive(Clone)]
struct Clumsy(u64);

impl Game<D2> for Clumsy {
    type Input = ();

    fn apply(&mut self, _: &mut Editor<'_, D2>, (): &()) -> Result<()> {
        Ok(())
    }

    fn before_step(&mut self, world: &mut Editor<'_, D2>) -> Result<()> {
        self.0 += 1;
        if self.0 == 3 { world.remove(9) } else { Ok(()) }
    }
}

#[test]
fn an_error_before_a_step_is_reported_once_and_the_game_can_be_read_in_the_past() {
    let mut world = Timeline2::with_game(Config::default(), Clumsy(0)).unwrap();
    let errors: Vec<_> = (0..5).map(|_| world.step().err()).collect();
    assert_eq!(errors, [None, None, Some(Error::UnknownEntity(9)), None, None]);
    assert_eq!([4, 1, 5].map(|tick| world.game_at(tick).unwrap().0), [4, 1, 5]);
    world.seek(2).unwrap();
    assert_eq!((world.step(), world.game().0), (Ok(()), 3));
}
