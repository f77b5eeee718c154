//! A guard for what owns threads, which a forked process does not inherit.

use std::{mem, process};

/// A value that is out of reach after a fork if it has threads, since using or dropping it there
/// would wait for them for ever.
pub struct Threaded<T> {
    value: Option<T>,
    /// The process that has its threads, if there are any.
    process: Option<u32>,
}

impl<T> Threaded<T> {
    pub fn new(value: T, has_threads: bool) -> Self {
        Self { value: Some(value), process: has_threads.then(process::id) }
    }

    pub fn get(&self) -> Option<&T> {
        self.value.as_ref().filter(|_| self.process.is_none_or(|id| id == process::id()))
    }
}

impl<T> Drop for Threaded<T> {
    fn drop(&mut self) {
        if self.get().is_none() {
            mem::forget(self.value.take());
        }
    }
}
