//! Bytes that the facade writes, in memory that it grows as it needs to.

use std::ffi::c_void;
use std::ops::Deref;

use super::sys;

#[derive(Default)]
pub(crate) struct Bytes(pub(super) sys::bl_bytes);

// SAFETY: it is plain memory that it alone owns.
unsafe impl Send for Bytes {}
// SAFETY: `&self` only reads it.
unsafe impl Sync for Bytes {}

impl Bytes {
    pub(super) fn capacity(&self) -> usize {
        self.0.capacity
    }

    /// A record that the facade may read for as long as the slice lives.
    pub(super) fn lend(bytes: &[u8]) -> sys::bl_bytes {
        sys::bl_bytes { data: bytes.as_ptr().cast_mut(), size: bytes.len(), capacity: 0 }
    }
}

/// Only for what the facade has written byte by byte. An image has padding, and is never read here.
impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self.0.size {
            0 => &[],
            // SAFETY: the facade has written that many.
            size => unsafe { std::slice::from_raw_parts(self.0.data, size) },
        }
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        unsafe extern "C" {
            #[cfg_attr(
                all(target_family = "wasm", target_os = "unknown"),
                link_name = "boxlock_libc_free"
            )]
            fn free(block: *mut c_void);
        }
        // SAFETY: every build of the facade takes its memory from the one C library.
        unsafe { free(self.0.data.cast()) }
    }
}
