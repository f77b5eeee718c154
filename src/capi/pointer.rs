//! The host's pointers. All reading and writing of its memory happens here.
//!
//! Rust can make only null ones. The rest come from the host, which promises that each is null or
//! points at what the header says for as long as the call lasts. Records are copied in and out,
//! so they may be unaligned, uninitialised when written, or overlap one another.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use super::failure::*;

/// `const T*` in the header.
#[repr(transparent)]
pub struct In<T>(*const T);

/// `T*` in the header.
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Clone for In<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for In<T> {}

impl<T> Default for In<T> {
    fn default() -> Self {
        Self(ptr::null())
    }
}

impl<T> Clone for Out<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Out<T> {}

impl<T> Default for Out<T> {
    fn default() -> Self {
        Self(ptr::null_mut())
    }
}

impl<T> From<Out<T>> for In<T> {
    fn from(pointer: Out<T>) -> Self {
        Self(pointer.0)
    }
}

pub(super) fn null(name: &str) -> Failure {
    Failure::new(BOXLOCK_NULL_POINTER, format_args!("{name} is NULL"))
}

impl<T> In<T> {
    /// # Safety
    /// It is as good as a pointer of the host's.
    pub(super) unsafe fn new(pointer: *const T) -> Self {
        Self(pointer)
    }

    pub(super) fn address(self) -> *const T {
        self.0
    }

    /// # Safety
    /// The pointer is read only as the type that the host gave.
    pub(super) unsafe fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }
}

impl<T: Copy> In<T> {
    pub(super) fn optional(self) -> Option<T> {
        // SAFETY: the host's promise. Any bits are a valid record.
        (!self.0.is_null()).then(|| unsafe { self.0.read_unaligned() })
    }

    pub(super) fn read(self, name: &str) -> Outcome<T> {
        self.optional().ok_or_else(|| null(name))
    }

    /// The items of an array. A count above `limit` is refused before any is read.
    ///
    /// # Safety
    /// `count` is the one that the host gave with this pointer.
    pub(super) unsafe fn items(
        self,
        name: &str,
        count: u32,
        limit: usize,
    ) -> Outcome<impl ExactSizeIterator<Item = T> + use<T>> {
        if count as usize > limit {
            let message = format_args!("{name} has {count} items: the limit is {limit}");
            return Err(Failure::new(BOXLOCK_LIMIT, message));
        }
        if count > 0 && self.0.is_null() {
            return Err(null(name));
        }
        // SAFETY: the array holds `count` items.
        Ok((0..count as usize).map(move |index| unsafe { self.0.add(index).read_unaligned() }))
    }

    /// A copy of those items.
    ///
    /// # Safety
    /// As for `items`.
    pub(super) unsafe fn array(self, name: &str, count: u32, limit: usize) -> Outcome<Vec<T>> {
        // SAFETY: the caller's promise.
        gather(unsafe { self.items(name, count, limit) }?.map(Ok))
    }
}

impl In<c_char> {
    /// The bytes before the NUL.
    pub(super) fn text(&self, name: &str) -> Outcome<&[u8]> {
        if self.0.is_null() {
            return Err(null(name));
        }
        // SAFETY: the header asks for a NUL at the end of every `const char*`.
        Ok(unsafe { CStr::from_ptr(self.0) }.to_bytes())
    }

    pub(super) fn utf8(&self, name: &str) -> Outcome<&str> {
        let text = str::from_utf8(self.text(name)?);
        text.map_err(|error| Failure::invalid(format_args!("{name}: {error}")))
    }
}

impl In<c_void> {
    /// # Safety
    /// `size` is the one that the host gave with this pointer.
    pub(super) unsafe fn bytes(&self, name: &str, size: u32) -> Outcome<&[u8]> {
        match size {
            0 => Ok(&[]),
            _ if self.0.is_null() => Err(null(name)),
            // Half of a 32-bit address space is more than any object can have.
            _ if isize::try_from(size).is_err() => {
                Err(Failure::new(BOXLOCK_LIMIT, format_args!("{name} has {size} bytes: too many")))
            }
            // SAFETY: the host's promise.
            _ => Ok(unsafe { std::slice::from_raw_parts(self.0.cast(), size as usize) }),
        }
    }
}

/// Like `collect`, for arrays whose size the host chooses.
pub(super) fn gather<T>(items: impl ExactSizeIterator<Item = Outcome<T>>) -> Outcome<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len()).map_err(|_| {
        Failure::new(BOXLOCK_OUT_OF_MEMORY, format_args!("no memory for {} items", items.len()))
    })?;
    for item in items {
        all.push(item?);
    }
    Ok(all)
}

impl<T> Out<T> {
    /// Refuses null. A call that changes something asks this first.
    pub(super) fn required(self, name: &str) -> Outcome<Self> {
        if self.0.is_null() { Err(null(name)) } else { Ok(self) }
    }

    /// Writes a result that the host need not ask for.
    pub(super) fn offer(self, value: T) {
        if !self.0.is_null() {
            // SAFETY: the host's promise.
            unsafe { self.0.write_unaligned(value) }
        }
    }

    pub(super) fn write(self, name: &str, value: impl Into<T>) -> Outcome {
        self.required(name).map(|out| out.offer(value.into()))
    }
}

/// The host's array for a result, and where its count goes.
pub(super) struct Buffer<T> {
    items: Out<T>,
    capacity: usize,
    count: Out<u32>,
}

impl<T> Buffer<T> {
    /// Sets the count to 0, so that a host that overlooks a failure reads no stale items.
    ///
    /// # Safety
    /// `capacity` is the one that the host gave with `items`.
    pub(super) unsafe fn new(items: Out<T>, capacity: u32, count: Out<u32>) -> Self {
        count.offer(0);
        Self { items, capacity: capacity as usize, count }
    }

    pub(super) fn fill(
        self,
        items: impl IntoIterator<Item: Into<T>, IntoIter: ExactSizeIterator>,
    ) -> Outcome {
        self.count.required("count")?;
        let items = items.into_iter();
        self.put(items.len(), items.map(Into::into))
    }

    /// For a result whose count the host need not ask for.
    pub(super) fn put(&self, needed: usize, items: impl Iterator<Item = T>) -> Outcome {
        let capacity = self.capacity;
        if capacity > 0 {
            self.items.required("the buffer")?;
        }
        for (index, item) in items.take(capacity).enumerate() {
            // SAFETY: the array holds `capacity` items.
            unsafe { self.items.0.add(index).write_unaligned(item) }
        }
        self.count.offer(needed.try_into().unwrap_or(u32::MAX));
        if needed > capacity {
            let message = format_args!("the buffer holds {capacity} items, must hold {needed}");
            return Err(Failure::new(BOXLOCK_BUFFER_TOO_SMALL, message));
        }
        Ok(())
    }
}

impl Buffer<u8> {
    /// # Safety
    /// `capacity` is the one that the host gave with `bytes`.
    pub(super) unsafe fn of_bytes(bytes: Out<c_void>, capacity: u32, count: Out<u32>) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::new(Out(bytes.0.cast()), capacity, count) }
    }
}

impl Buffer<c_char> {
    /// Writes as many whole characters as leave room for a NUL, and the NUL.
    pub(super) fn fill_text(self, text: &str) -> Outcome {
        let fits = &text[..text.floor_char_boundary(self.capacity.saturating_sub(1))];
        self.put(text.len() + 1, fits.bytes().chain([0]).map(|byte| byte as c_char))
    }
}
