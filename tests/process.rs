//! What can only be tested with the process to itself: its allocator and its count of sessions.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Mutex;

use boxlock::limits::MAX_SESSIONS;
use boxlock::math::Vector;
use boxlock::*;

static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

fn steady_play_allocates_nothing<D: Dimension>() {
    let v = |x: f32, y: f32| D::Vector::from_xyz([x, y, 0.0]);
    let mut world = Session::<D>::new(Config::default()).unwrap();
    let floor = Shape::cuboid(D::Vector::from_xyz([900.0, 0.5, 9.0]));
    world.spawn(1000, Body::fixed().shape(floor.clone())).unwrap();
    world.spawn(1001, Body::fixed().at(v(0.0, 2.5)).shape(floor.sensor(true))).unwrap();
    world.set_field(1, Field::new(v(0.0, 9.0), 0.01, 20.0)).unwrap();
    for entity in 0..400 {
        let bouncing = Shape::ball(0.5).restitution(1.0);
        world
            .spawn(entity, Body::dynamic().at(v(2.0 * entity as f32, 2.0)).shape(bouncing))
            .unwrap();
    }

    let (ray, all) = (
        RaycastRequest::new(v(-9.0, 1.4), v(900.0, 1.4)),
        OverlapAabbRequest::new(v(-9.0, 0.0), v(900.0, 9.0)),
    );
    let cast = CastShapeRequest::new(
        Placed::new(Geometry::hull([v(0.0, 0.0), v(1.0, 1.0)]), v(0.0, 9.0)),
        v(0.0, -9.0),
    );
    let (mut along, mut inside, mut points, mut events) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let (mut drawing, mut smoother) = (draw::Drawing::default(), draw::Smoother::default());
    let options = draw::Options::default().surfaces(true).bounds(true).entities([0, 1000]);
    let mut play = |ticks| {
        events = 0;
        for _ in 0..ticks {
            world.step().unwrap();
            for event in world.events() {
                events += 1;
                world.apply_force(event.a.entity.min(event.b.entity), v(0.0, 0.0)).unwrap();
            }
            assert_eq!(world.moved().len(), 400);
            std::hint::black_box((world.raycast(&ray).unwrap(), world.cast_shape(&cast).unwrap()));
            world.raycast_all(&ray, &mut along).unwrap();
            world.overlap_aabb(&all, &mut inside).unwrap();
            world.contact_points(1000, &mut points).unwrap();
            world.draw(&options, &mut drawing).unwrap();
            smoother.update(&world, 0.5, 0.01).unwrap();
        }
    };
    assert_ne!(allocations_in(|| play(120)), 0, "the buffers grow at first");
    assert_eq!(allocations_in(|| play(120)), 0);
    assert!(events > 1600 && inside.len() == 401, "{events} events");

    drop(smoother);
    let mut saved = world.snapshot();
    world.remove_field(1).unwrap();
    let mut frame = || {
        world.snapshot_into(&mut saved);
        world.step().and_then(|()| world.restore(&saved)).unwrap();
        std::hint::black_box(world.step().map(|()| world.digest())).unwrap();
    };
    (0..120).for_each(|_| frame());
    // Now and then a save moves what has stopped changing to where later ones can share it.
    let allocating = (0..60).filter(|_| allocations_in(&mut frame) > 0).count();
    assert!(allocating <= 6, "{allocating} of 60 frames");
}

#[test]
fn steps_queries_and_most_rollbacks_allocate_nothing_once_steady() {
    let _alone = ONE_AT_A_TIME.lock();
    steady_play_allocates_nothing::<D2>();
    steady_play_allocates_nothing::<D3>();
}

fn one_session_too_many_is_an_error<D: Dimension>() {
    let falling = |entity| {
        let mut world = Session::<D>::new(Config::default())?;
        world.spawn(entity, Body::dynamic().shape(Shape::ball(0.5)))?;
        world.step().map(|()| world)
    };
    // Twice, to show that dropping them gives every slot back.
    for _ in 0..2 {
        let worlds: Vec<Session<D>> = std::thread::scope(|scope| {
            let batch = || (0..MAX_SESSIONS / 8).map(|_| falling(1).unwrap()).collect::<Vec<_>>();
            [(); 8]
                .map(|()| scope.spawn(batch))
                .into_iter()
                .flat_map(|thread| thread.join().unwrap())
                .collect()
        });
        assert!(worlds.iter().all(|world| world.digest() == worlds[0].digest()));
        assert_eq!(falling(1).unwrap_err().to_string(), "too many sessions: the limit is 4096");
        assert_eq!(worlds[0].fork().unwrap_err().code(), "limit");
    }
}

#[test]
fn thousands_of_sessions_live_at_once_and_one_more_is_an_error() {
    let _alone = ONE_AT_A_TIME.lock();
    one_session_too_many_is_an_error::<D2>();
    one_session_too_many_is_an_error::<D3>();
}
