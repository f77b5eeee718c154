//! What stands between every exported function and the crate: the float mode, the panic guard,
//! the lock and the last error.

use std::cell::Cell;
use std::ffi::c_char;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::failure::*;
use super::pointer::{Buffer, In, Out, null};
use crate::engine::FloatMode;

thread_local! {
    /// The message of this thread's last failure that had no handle to keep it.
    static LAST_ERROR: Cell<String> = const { Cell::new(String::new()) };
}

/// What a handle holds. The header knows the handle by this type's name.
pub(super) trait Held: Send + Sync {
    /// The name of its parameter.
    const NAME: &'static str;
    /// Tells the kinds of handle apart, for hosts in which all are `void*`.
    const TAG: [u8; 8];
}

#[repr(C)]
pub(super) struct Handle<T> {
    tag: [u8; 8],
    /// Poisoned by a panic during a change, which may have left it half done.
    value: RwLock<T>,
    last_error: Mutex<String>,
}

/// Computes in the default float mode. The compiler does not know that arithmetic depends on the
/// mode, so `black_box` keeps it from moving any across the guard.
pub(super) fn compute<R>(work: impl FnOnce() -> R) -> R {
    let _mode = FloatMode::enter();
    black_box(black_box(work)())
}

fn guarded(work: impl FnOnce() -> Outcome) -> Outcome {
    catch_unwind(AssertUnwindSafe(|| compute(work))).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure::new(BOXLOCK_INTERNAL, format_args!("a fault in boxlock: {text}")))
    })
}

/// Runs a call that has no handle.
pub(super) fn call(work: impl FnOnce() -> Outcome) -> boxlock_status {
    let Err(Failure { status, message }) = guarded(work) else { return BOXLOCK_OK };
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.set(message));
    status
}

/// Runs a call that copies text out, and so must leave the last error as it is.
pub(super) fn quietly(work: impl FnOnce() -> Outcome) -> boxlock_status {
    guarded(work).map_or_else(|failure| failure.status, |()| BOXLOCK_OK)
}

fn poisoned<T: Held>() -> Failure {
    let message = format_args!("the {} is unusable after a fault in boxlock: destroy it", T::NAME);
    Failure::new(BOXLOCK_POISONED, message)
}

impl<T: Held> Handle<T> {
    /// Runs a call, and keeps its failure.
    pub(super) fn call(&self, work: impl FnOnce(&Self) -> Outcome) -> boxlock_status {
        let Err(Failure { status, message }) = guarded(|| work(self)) else { return BOXLOCK_OK };
        *self.last_error.lock().unwrap_or_else(PoisonError::into_inner) = message;
        status
    }

    pub(super) fn read(&self) -> Outcome<RwLockReadGuard<'_, T>> {
        self.value.read().map_err(|_| poisoned::<T>())
    }

    pub(super) fn write(&self) -> Outcome<RwLockWriteGuard<'_, T>> {
        self.value.write().map_err(|_| poisoned::<T>())
    }
}

#[allow(private_bounds)]
impl<T: Held> In<T> {
    pub(super) fn handle(&self) -> Outcome<&Handle<T>> {
        let (handle, name) = (self.address().cast::<Handle<T>>(), T::NAME);
        if handle.is_null() {
            return Err(null(name));
        }
        // SAFETY: the host gives a live handle of some kind, and every kind begins with its tag.
        if unsafe { handle.cast::<[u8; 8]>().read() } != T::TAG {
            return Err(Failure::invalid(format_args!("{name} is not a boxlock_{name}")));
        }
        // SAFETY: `create` made it, and the host does not destroy it during a call.
        Ok(unsafe { &*handle })
    }

    /// Runs a call whose failure the handle keeps.
    pub(super) fn call(self, work: impl FnOnce(&Handle<T>) -> Outcome) -> boxlock_status {
        match self.handle() {
            Ok(handle) => handle.call(work),
            Err(failure) => call(|| Err(failure)),
        }
    }

    pub(super) fn reading(self, work: impl FnOnce(&T) -> Outcome) -> boxlock_status {
        self.call(|handle| work(&*handle.read()?))
    }

    /// Copies out the handle's last error, or the thread's if there is no handle.
    pub(super) fn last_error(self, buffer: Buffer<c_char>) -> boxlock_status {
        quietly(|| match self.handle() {
            Ok(handle) => {
                buffer.fill_text(&handle.last_error.lock().unwrap_or_else(PoisonError::into_inner))
            }
            Err(_) => {
                let message = LAST_ERROR.try_with(Cell::take).unwrap_or_default();
                let outcome = buffer.fill_text(&message);
                let _ = LAST_ERROR.try_with(|last| last.set(message));
                outcome
            }
        })
    }
}

#[allow(private_bounds)]
impl<T: Held> Out<T> {
    pub(super) fn writing(self, work: impl FnOnce(&mut T) -> Outcome) -> boxlock_status {
        In::from(self).call(|handle| work(&mut *handle.write()?))
    }

    /// # Safety
    /// No other call is using the handle, and none will.
    pub(super) unsafe fn destroy(self) {
        let pointer = In::from(self);
        if pointer.handle().is_ok() {
            // SAFETY: `create` made this box, and the caller gives it up.
            let handle = unsafe { Box::from_raw(pointer.address().cast::<Handle<T>>().cast_mut()) };
            quietly(|| {
                drop(handle);
                Ok(())
            });
        }
    }
}

#[allow(private_bounds)]
impl<T: Held> Out<*mut T> {
    /// Gives the host a new handle, or null after a failure.
    pub(super) fn create(self, make: impl FnOnce() -> Outcome<T>) -> Outcome {
        self.write(T::NAME, std::ptr::null_mut())?;
        let value = make()?;
        self.offer_new(|| value);
        Ok(())
    }

    /// Gives the host a new handle if it has asked for one, and otherwise returns null.
    pub(super) fn offer_new(self, make: impl FnOnce() -> T) -> In<T> {
        if In::from(self).address().is_null() {
            return In::default();
        }
        let handle = Handle { tag: T::TAG, value: make().into(), last_error: Mutex::default() };
        let handle = Box::into_raw(Box::new(handle)).cast();
        self.offer(handle);
        // SAFETY: it is the handle that the host now has.
        unsafe { In::new(handle) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Held for u8 {
        const NAME: &'static str = "byte";
        const TAG: [u8; 8] = *b"testbyte";
    }

    /// Passes a pointer as a host does.
    fn out<T>(pointer: *mut T) -> Out<T> {
        // SAFETY: `Out` is a transparent pointer.
        unsafe { std::mem::transmute(pointer) }
    }

    #[test]
    fn a_panic_is_a_status_and_poisons_only_a_handle_that_was_changing() {
        let mut raw = std::ptr::null_mut();
        out(&raw mut raw).create(|| Ok(7_u8)).unwrap();
        let (handle, shared) = (out(raw), In::from(out(raw)));
        let message = || shared.handle().unwrap().last_error.lock().unwrap().clone();

        assert_eq!(call(|| panic!("alone")), BOXLOCK_INTERNAL);
        assert_eq!(shared.reading(|value| panic!("reading {value}")), BOXLOCK_INTERNAL);
        assert_eq!(message(), "a fault in boxlock: reading 7");
        assert_eq!(handle.writing(|_| Ok(())), BOXLOCK_OK);

        assert_eq!(handle.writing(|_| panic!("writing")), BOXLOCK_INTERNAL);
        assert_eq!(message(), "a fault in boxlock: writing");
        assert_eq!(handle.writing(|_| Ok(())), BOXLOCK_POISONED);
        assert_eq!(shared.reading(|_| Ok(())), BOXLOCK_POISONED);
        assert_eq!(message(), "the byte is unusable after a fault in boxlock: destroy it");
        // SAFETY: this is its last use.
        unsafe { handle.destroy() };
    }
}
