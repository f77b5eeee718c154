//! Many sessions on the process's one pool.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use boxlock::*;

use crate::common::*;

fn room<D: Dimension>(number: u32, workers: u32) -> Session<D> {
    let mut world = Session::new(Config::default().workers(workers)).unwrap();
    world.spawn(GROUND, wall(0.0, -0.5, 90.0, 0.5)).unwrap();
    for i in 0..80 {
        let x = (i % 40) as f32 + 0.01 * (number * (i / 40)) as f32;
        world.spawn(2 + u64::from(i), unit_box(x, 0.5 + (i / 40) as f32)).unwrap();
    }
    world
}

in_both_dimensions! {
    fn sessions_stepped_together_come_to_what_each_does_alone<D>() {
        let mut rooms = Vec::from_iter((0..12).map(|number| room::<D>(number, 1 + number % 4)));
        for _ in 0..10 {
            assert_eq!(Session::step_all(&mut rooms), vec![Ok(()); 12]);
        }
        for (number, together) in (0..).zip(&rooms) {
            let mut alone = room::<D>(number, 1);
            steps(&mut alone, 10);
            assert_eq!(together.digest(), alone.digest(), "room {number}");
        }
        assert_ne!(rooms[0].digest(), rooms[1].digest());
        assert_eq!(Session::<D>::step_all([]), []);
    }

    fn a_session_that_is_refused_does_not_hold_up_the_others<D>() {
        let mut rooms = [0, 1, 2].map(|number| room::<D>(number, 1));
        // Every two of them overlap, which is more pairs than a step takes.
        (100..5000).for_each(|entity| rooms[1].spawn(entity, ball(0.0, 9.0)).unwrap());
        let outcomes = Session::step_all(&mut rooms);
        let codes = Vec::from_iter(outcomes.iter().map(|it| it.as_ref().err().map(Error::code)));
        assert_eq!(codes, [None, Some("limit"), None]);
        assert_eq!(rooms.each_ref().map(Session::tick), [1, 0, 1]);
    }
}

#[test]
fn results_keep_their_order_when_maps_nest_and_overlap() {
    let sums = || parallel::map(0..50, |n: u64| parallel::map(1..=n, |i| i).iter().sum::<u64>());
    let expected = Vec::from_iter((0..50).map(|n| n * (n + 1) / 2));
    std::thread::scope(|scope| {
        for thread in [(); 4].map(|()| scope.spawn(sums)) {
            assert_eq!(thread.join().unwrap(), expected);
        }
    });
}

#[test]
fn a_panic_reaches_the_caller_once_every_item_has_had_its_turn() {
    let done = AtomicUsize::new(0);
    let work = |item: u32| {
        assert!(item != 3, "item 3");
        done.fetch_add(1, Ordering::Relaxed);
    };
    let panic = catch_unwind(AssertUnwindSafe(|| parallel::map(0..100, work))).unwrap_err();
    assert_eq!((panic.downcast_ref::<&str>(), done.into_inner()), (Some(&"item 3"), 99));
}

#[cfg(target_os = "linux")]
#[test]
fn sessions_with_workers_share_one_thread_for_each_other_core() {
    let mut rooms = Vec::from_iter((0..20).map(|number| room::<D2>(number, 4)));
    rooms.iter_mut().for_each(|room| room.step().unwrap());
    let name = |thread: std::io::Result<std::fs::DirEntry>| {
        std::fs::read_to_string(thread.ok()?.path().join("comm")).ok()
    };
    let names = std::fs::read_dir("/proc/self/task").unwrap().filter_map(name);
    let threads = names.filter(|name| name.starts_with("boxlock-") || name.contains("d_worker"));
    assert!(threads.count() < std::thread::available_parallelism().unwrap().get());
}
