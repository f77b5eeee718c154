//! Upstream Box2D and Box3D, built with their own settings and called from plain C.
//!
//! A [`World`] takes the same [`Command`]s as a session, so that a scene is described once. It has
//! none of boxlock's checks or workarounds: give it only commands that a session accepts, since
//! upstream answers others with undefined behaviour. It serves tests and benchmarks alone.

mod native;

use std::ffi::CString;
use std::marker::PhantomData;
use std::sync::Mutex;

use boxlock::math::Vector;
use boxlock::{Command, Config, Dimension};

pub use native::{Event, EventKind, Side, State};
use native::{Handle, functions};

/// Upstream's table of worlds has no lock of its own.
static WORLDS: Mutex<()> = Mutex::new(());

/// Entity and joint ids index arrays, so they must be below this.
const MAX_ID: u64 = 1 << 24;

/// A world of upstream's. At most 128 can be alive in each dimension.
pub struct World<D: Dimension> {
    handle: Handle,
    /// Whether there is an image, and no command has come since.
    can_restore: bool,
    dimension: PhantomData<D>,
}

/// Calls a function of the C reference on a world.
macro_rules! call {
    ($world:ident.$function:ident($($argument:expr),*)) => {
        // SAFETY: the handle lives until drop, on one thread, and pointers outlive the call.
        unsafe { (functions::<D>().$function)($world.handle, $($argument),*) }
    };
}

impl<D: Dimension> World<D> {
    /// An empty world, with `config.workers` threads of upstream's own scheduler.
    pub fn new(config: &Config<D>) -> Self {
        let json = terminated(serde_json::to_vec(config));
        let _lock = WORLDS.lock();
        // SAFETY: the text is a whole config, and the lock is held.
        let handle = unsafe { (functions::<D>().create)(json.as_ptr(), config.workers) };
        assert!(!handle.is_null(), "upstream has no free world");
        Self { handle, can_restore: false, dimension: PhantomData }
    }

    /// Makes the calls that a command stands for. It travels as JSON, so do not time this.
    ///
    /// # Panics
    ///
    /// On what upstream has no call for: fields, characters and one-way platforms.
    pub fn apply(&mut self, command: &Command<D>) {
        let supported = match command {
            Command::Spawn { entity, body } => {
                *entity < MAX_ID && body.shapes.iter().all(|shape| shape.one_way.is_none())
            }
            Command::AddShape { shape, .. } | Command::ReplaceShape { shape, .. } => {
                shape.one_way.is_none()
            }
            Command::CreateJoint { joint, .. } => *joint < MAX_ID,
            Command::MoveCharacter { .. }
            | Command::SetField { .. }
            | Command::RemoveField { .. } => false,
            _ => true,
        };
        assert!(supported, "the reference cannot run {command:?}");
        self.can_restore = false;
        let json = terminated(serde_json::to_vec(command));
        call!(self.apply(json.as_ptr()));
    }

    /// One call of upstream's step, and nothing else.
    pub fn step(&mut self) {
        call!(self.step());
    }

    /// A body's motion, if there is such a body.
    pub fn body(&self, entity: u64) -> Option<State> {
        let mut state = State::default();
        call!(self.state(entity, &mut state)).then_some(state)
    }

    /// The last step's events. Naming their shapes is slow, so do not time this.
    pub fn events(&self) -> Vec<Event> {
        let mut events = vec![Event::default(); call!(self.events(std::ptr::dangling_mut(), 0))];
        call!(self.events(events.as_mut_ptr(), events.len()));
        events
    }

    /// Serializes the world into its one image, and returns the size of that in bytes.
    pub fn save(&mut self) -> usize {
        self.can_restore = true;
        call!(self.save())
    }

    /// Returns to the image.
    ///
    /// # Panics
    ///
    /// Without an image, or after a command: the image does not hold the caller's ids.
    pub fn restore(&mut self) {
        assert!(self.can_restore, "only steps and queries may come between save and restore");
        assert!(call!(self.restore()), "upstream refused its own image");
    }

    /// The fraction at which upstream's closest-hit ray cast meets a shape.
    pub fn raycast(&self, origin: D::Vector, end: D::Vector) -> Option<f32> {
        self.sweep(origin, end, 0.0)
    }

    /// The fraction at which a moving ball first meets a shape.
    pub fn sweep(&self, start: D::Vector, end: D::Vector, radius: f32) -> Option<f32> {
        let fraction = call!(self.cast(&start.to_xyz(), &end.to_xyz(), radius));
        (fraction >= 0.0).then_some(fraction)
    }

    /// How many shapes overlap a box, which is what a session's `overlap_aabb` asks.
    pub fn overlap_aabb(&self, min: D::Vector, max: D::Vector) -> usize {
        call!(self.overlap(&min.to_xyz(), &max.to_xyz(), true))
    }

    /// How many shapes have enlarged bounds that overlap a box: upstream's `OverlapAABB`.
    pub fn overlap_bounds(&self, min: D::Vector, max: D::Vector) -> usize {
        call!(self.overlap(&min.to_xyz(), &max.to_xyz(), false))
    }
}

impl<D: Dimension> Drop for World<D> {
    fn drop(&mut self) {
        let _lock = WORLDS.lock();
        call!(self.destroy());
    }
}

fn terminated(json: serde_json::Result<Vec<u8>>) -> CString {
    CString::new(json.expect("plain data serializes")).expect("JSON has no zero byte")
}
