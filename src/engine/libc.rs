//! What the engines need of a C library, on a target that has none. native/ports/libc declares it.

use std::alloc::{self, Layout};
use std::ffi::{c_int, c_void};
use std::{ptr, slice};

/// That of `max_align_t`.
const ALIGNMENT: usize = 16;

/// C's `free` is not told a block's layout, so that is kept just before the block. The allocation
/// begins one alignment earlier to make room.
fn allocate(alignment: usize, size: usize, zeroed: bool) -> *mut u8 {
    const { assert!(size_of::<Layout>() <= ALIGNMENT) };
    let alignment = alignment.max(ALIGNMENT);
    let Ok(layout) = Layout::from_size_align(size.saturating_add(alignment), alignment) else {
        return ptr::null_mut();
    };
    // SAFETY: the layout is not empty, and has room for a `Layout` before the block.
    unsafe {
        let start = if zeroed { alloc::alloc_zeroed(layout) } else { alloc::alloc(layout) };
        if start.is_null() {
            return start;
        }
        let block = start.add(alignment);
        block.cast::<Layout>().sub(1).write(layout);
        block
    }
}

/// # Safety
/// `block` came from [`allocate`], and has not been freed.
unsafe fn layout_of(block: *mut u8) -> Layout {
    // SAFETY: the caller's promise.
    unsafe { block.cast::<Layout>().sub(1).read() }
}

#[unsafe(export_name = "boxlock_libc_malloc")]
extern "C" fn malloc(size: usize) -> *mut u8 {
    allocate(ALIGNMENT, size, false)
}

#[unsafe(export_name = "boxlock_libc_calloc")]
extern "C" fn calloc(count: usize, size: usize) -> *mut u8 {
    allocate(ALIGNMENT, count.saturating_mul(size), true)
}

/// The engines never look at what this returns, and in WebAssembly a write through a null pointer
/// succeeds. So running out of memory must stop the program here.
#[unsafe(export_name = "boxlock_libc_aligned_alloc")]
extern "C" fn aligned_alloc(alignment: usize, size: usize) -> *mut u8 {
    let block = allocate(alignment, size, false);
    if block.is_null() {
        std::process::abort();
    }
    block
}

#[unsafe(export_name = "boxlock_libc_realloc")]
unsafe extern "C" fn realloc(block: *mut u8, size: usize) -> *mut u8 {
    let moved = malloc(size);
    if !moved.is_null() && !block.is_null() {
        // SAFETY: C passes a live block, and both have room for what is copied.
        unsafe {
            let layout = layout_of(block);
            moved.copy_from_nonoverlapping(block, size.min(layout.size() - layout.align()));
            free(block);
        }
    }
    moved
}

#[unsafe(export_name = "boxlock_libc_free")]
unsafe extern "C" fn free(block: *mut u8) {
    if !block.is_null() {
        // SAFETY: C passes a live block.
        unsafe {
            let layout = layout_of(block);
            alloc::dealloc(block.sub(layout.align()), layout);
        }
    }
}

#[unsafe(export_name = "boxlock_libc_qsort")]
unsafe extern "C" fn qsort(
    items: *mut u8,
    count: usize,
    size: usize,
    compare: unsafe extern "C" fn(*const c_void, *const c_void) -> c_int,
) {
    if count < 2 {
        return;
    }
    // SAFETY: C passes `count` items of `size` bytes.
    let bytes = unsafe { slice::from_raw_parts_mut(items, count * size) };
    // SAFETY: `compare` takes any two of the items.
    let before = |a: &[u8], b: &[u8]| unsafe { compare(a.as_ptr().cast(), b.as_ptr().cast()) < 0 };
    let mut order: Vec<&[u8]> = bytes.chunks_exact(size).collect();
    // Asked both ways, since the sensors' comparison never answers that two are equal.
    order.sort_unstable_by(|a, b| before(b, a).cmp(&before(a, b)));
    let sorted = order.concat();
    bytes.copy_from_slice(&sorted);
}

#[unsafe(export_name = "boxlock_libc_remainderf")]
extern "C" fn remainderf(x: f32, y: f32) -> f32 {
    libm::remainderf(x, y)
}
