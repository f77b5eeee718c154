//! How much of a session's step is spent in the engine.
//!
//! Two worlds differ by a few percent from where their memory happens to lie, which is as much as
//! the wrapper costs. So the engine's step is timed inside the very call that is timed outside.

use std::cell::Cell;

thread_local!(static SECONDS: Cell<Option<f64>> = const { Cell::new(None) });

/// The wall-clock seconds of the engine's last step. Only the AVX2 build on Linux is timed.
pub fn take() -> Option<f64> {
    SECONDS.take()
}

#[cfg(engine_clock)]
mod wrapped {
    use crate::measure::Clock;

    #[repr(C)]
    struct WorldId(u16, u16);

    macro_rules! wrap {
        ($wrapper:ident, $real:ident) => {
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $wrapper(world: WorldId, seconds: f32, sub_steps: i32) {
                unsafe extern "C" {
                    fn $real(world: WorldId, seconds: f32, sub_steps: i32);
                }
                // SAFETY: this is the call that the facade meant to make.
                let step = || unsafe { $real(world, seconds, sub_steps) };
                super::SECONDS.set(Some(Clock::Wall.time(step)));
            }
        };
    }

    wrap!(__wrap_boxlock_d2_avx2_b2World_Step, __real_boxlock_d2_avx2_b2World_Step);
    wrap!(__wrap_boxlock_d3_avx2_b3World_Step, __real_boxlock_d3_avx2_b3World_Step);
}
