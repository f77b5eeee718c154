//! The process's one pool of threads, and the tasks that are offered to it.
//!
//! Whoever offers a task must finish it, and runs it then if no thread of the pool has begun to. So
//! nothing waits for a thread that is busy elsewhere, could not be started, or was lost in a fork.

use std::ffi::c_void;
use std::sync::{Arc, Mutex};
use std::{ptr, thread};

use super::{FloatMode, sys};

#[cfg(not(target_family = "wasm"))]
mod pool {
    use std::sync::LazyLock;
    use std::{process, thread};

    use rayon_core::{ThreadPool, ThreadPoolBuilder};

    /// With the process that has its threads.
    static POOL: LazyLock<Option<(ThreadPool, u32)>> = LazyLock::new(|| {
        let count = thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
        let builder = ThreadPoolBuilder::new().thread_name(|index| format!("boxlock-{index}"));
        let pool = (count > 0).then(|| builder.num_threads(count).build())?;
        Some((pool.ok()?, process::id()))
    });

    fn get() -> Option<&'static ThreadPool> {
        POOL.as_ref().filter(|(_, owner)| *owner == process::id()).map(|(pool, _)| pool)
    }

    pub(super) fn size() -> usize {
        get().map_or(0, ThreadPool::current_num_threads)
    }

    pub(super) fn offer(work: impl FnOnce() + Send + 'static) {
        if let Some(pool) = get() {
            pool.spawn(work);
        }
    }
}

#[cfg(target_family = "wasm")]
mod pool {
    pub(super) fn size() -> usize {
        0
    }

    pub(super) fn offer(_work: impl FnOnce()) {}
}

type Function = unsafe extern "C" fn(*mut c_void);

struct Call(Function, *mut c_void);

// SAFETY: whoever offers a task promises that any thread may run it.
unsafe impl Send for Call {}

/// Locked while it runs, and empty afterwards.
struct Task(Mutex<Option<Call>>);

impl Task {
    /// # Safety
    /// Any thread may make the call until the task is finished.
    unsafe fn offer(call: Call) -> Arc<Self> {
        let task = Arc::new(Self(Mutex::new(Some(call))));
        let offered = Arc::clone(&task);
        pool::offer(move || _ = offered.try_finish());
        task
    }

    /// Gives false if another thread is at it.
    fn try_finish(&self) -> bool {
        self.0.try_lock().map(|mut call| run(call.take())).is_ok()
    }

    fn finish(&self) {
        // A call cannot unwind, so the lock is never poisoned.
        _ = self.0.lock().map(|mut call| run(call.take()));
    }
}

fn run(call: Option<Call>) {
    if let Some(Call(function, argument)) = call {
        let _mode = FloatMode::enter();
        // SAFETY: its task was not yet finished.
        unsafe { function(argument) }
    }
}

/// Runs `work` here, and at the same time on up to `helpers` threads of the pool. A thread that has
/// not begun by the time that it returns here is not waited for. A panic in it ends the process.
pub(crate) fn share<F: Fn() + Sync>(helpers: usize, work: &F) {
    unsafe extern "C" fn call<F: Fn()>(work: *mut c_void) {
        // SAFETY: it is the reference below.
        unsafe { (*work.cast::<F>())() }
    }
    let argument = ptr::from_ref(work).cast_mut().cast();
    let helpers = if helpers == 0 { 0 } else { helpers.min(pool::size()) };
    // SAFETY: `work` is `Sync`, and every task is finished before it goes, since `call` cannot unwind.
    let tasks =
        Vec::from_iter((0..helpers).map(|_| unsafe { Task::offer(Call(call::<F>, argument)) }));
    run(Some(Call(call::<F>, argument)));
    tasks.iter().for_each(|task| task.finish());
}

/// The tasks that a world's step has started and not yet finished.
#[derive(Default)]
pub(super) struct Crew(Mutex<Vec<Arc<Task>>>);

impl Crew {
    /// It must stay where it is for as long as the world lives.
    pub(super) fn record(&self) -> sys::bl_crew {
        let context = ptr::from_ref(self).cast_mut().cast();
        sys::bl_crew { start: Some(Self::start), finish: Some(Self::finish), context }
    }

    unsafe extern "C" fn start(
        function: sys::bl_task,
        argument: *mut c_void,
        crew: *mut c_void,
    ) -> *mut c_void {
        // SAFETY: the facade gives back the context of `record`.
        let crew = unsafe { &*crew.cast::<Self>() };
        let (Some(function), Ok(mut tasks)) = (function, crew.0.lock()) else {
            return ptr::null_mut();
        };
        // SAFETY: an engine's task is for any thread, and the engine finishes it within the step.
        let task = unsafe { Task::offer(Call(function, argument)) };
        let started = Arc::as_ptr(&task).cast_mut().cast();
        tasks.push(task);
        started
    }

    /// These tasks take microseconds, so it helps with the others or spins, and does not sleep.
    unsafe extern "C" fn finish(started: *mut c_void, crew: *mut c_void) {
        // SAFETY: as in `start`.
        let Ok(mut tasks) = unsafe { &*crew.cast::<Self>() }.0.lock() else { return };
        let place = tasks.iter().position(|task| ptr::addr_eq(Arc::as_ptr(task), started));
        let Some(task) = place.map(|place| tasks.remove(place)) else { return };
        while !task.try_finish() {
            tasks.iter().for_each(|other| _ = other.try_finish());
            thread::yield_now();
        }
    }
}
