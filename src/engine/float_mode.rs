//! Guards the float mode that the engines run in.

use std::marker::PhantomData;

// Every build has the same two. Called by name, they bring no engine into a program.
unsafe extern "C" {
    #[cfg_attr(boxlock_2d, link_name = "boxlock_d2_baseline_bl_float_enter")]
    #[cfg_attr(not(boxlock_2d), link_name = "boxlock_d3_baseline_bl_float_enter")]
    fn enter() -> u64;
    #[cfg_attr(boxlock_2d, link_name = "boxlock_d2_baseline_bl_float_leave")]
    #[cfg_attr(not(boxlock_2d), link_name = "boxlock_d3_baseline_bl_float_leave")]
    fn leave(saved: u64);
}

/// Keeps this thread in the default rounding and denormal modes, and gives the host's back when
/// dropped. Game hosts often flush denormals to zero, which changes the simulation.
pub(crate) struct FloatMode {
    saved: u64,
    same_thread: PhantomData<*const ()>,
}

impl FloatMode {
    #[inline]
    pub(crate) fn enter() -> Self {
        // SAFETY: it sets the mode that Rust assumes in any case.
        Self { saved: unsafe { enter() }, same_thread: PhantomData }
    }
}

impl Drop for FloatMode {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: it returns this thread to the mode that the host had chosen.
        unsafe { leave(self.saved) }
    }
}
