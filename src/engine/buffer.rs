//! Receives arrays from the facade, whose functions say how much room they needed.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::thread::LocalKey;

/// A thread's room for the answers that do not fit on the stack.
pub(super) struct Spill<T>(Cell<Vec<T>>);

impl<T> Spill<T> {
    pub(super) const fn new() -> Self {
        Self(Cell::new(Vec::new()))
    }
}

/// Replaces a buffer's contents through a function of the facade, growing it as needed.
///
/// # Safety
/// `read(out, capacity)` returns how many items there are, and writes them all if they fit.
#[inline]
pub(super) unsafe fn fill<T>(buffer: &mut Vec<T>, mut read: impl FnMut(*mut T, i32) -> i32) {
    buffer.clear();
    loop {
        let capacity = i32::try_from(buffer.capacity()).unwrap_or(i32::MAX);
        let count = read(buffer.as_mut_ptr(), capacity);
        if count <= capacity {
            // SAFETY: the items fit, so they have been written.
            return unsafe { buffer.set_len(count as usize) };
        }
        buffer.reserve(count as usize);
    }
}

/// Lends an answer to `take` from a call that has no buffer of its own to keep, as queries on
/// `&self` have not. It allocates only for the largest answer that this thread has yet seen.
///
/// # Safety
/// As for [`fill`]. `read` may be called more than once.
#[inline]
pub(super) unsafe fn gather<T: 'static>(
    spill: &'static LocalKey<Spill<T>>,
    mut read: impl FnMut(*mut T, i32) -> i32,
    take: impl FnOnce(&mut [T]),
) {
    const ROOM: usize = 256;
    let mut stack = [const { MaybeUninit::<T>::uninit() }; ROOM];
    let count = read(stack.as_mut_ptr().cast(), ROOM as i32) as usize;
    if count <= ROOM {
        // SAFETY: the items fit, so they have been written.
        return take(unsafe { std::slice::from_raw_parts_mut(stack.as_mut_ptr().cast(), count) });
    }
    let mut heap = spill.try_with(|spill| spill.0.take()).unwrap_or_default();
    heap.clear();
    heap.reserve(count);
    // SAFETY: the caller's promise.
    unsafe { fill(&mut heap, read) };
    take(&mut heap);
    // A thread that is ending has no use for the room.
    spill.try_with(|spill| spill.0.set(heap)).ok();
}
