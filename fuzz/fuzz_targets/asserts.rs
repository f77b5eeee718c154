//! Prints each of upstream's asserts the first time that it fails, and carries on as a release
//! build would.
//!
//! Many only say that a value is extreme, which is allowed. The rest point to a misuse of the engine.

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char, c_int};
use std::sync::Mutex;

type Handler = unsafe extern "C" fn(*const c_char, *const c_char, c_int) -> c_int;

unsafe extern "C" fn report(condition: *const c_char, file: *const c_char, line: c_int) -> c_int {
    static SEEN: Mutex<BTreeSet<(&CStr, c_int)>> = Mutex::new(BTreeSet::new());
    // SAFETY: the engines pass string literals.
    let (condition, file) = unsafe { (CStr::from_ptr(condition), CStr::from_ptr(file)) };
    if SEEN.lock().unwrap().insert((file, line)) {
        eprintln!("assert {}:{line}: {}", file.to_string_lossy(), condition.to_string_lossy());
    }
    0
}

pub(crate) fn report_once() {
    macro_rules! install {
        ($($setter:ident),*) => {$(
            unsafe extern "C" {
                fn $setter(handler: Handler);
            }
            // SAFETY: no engine is running yet.
            unsafe { $setter(report) };
        )*};
    }
    install!(boxlock_d2_baseline_b2SetAssertFcn, boxlock_d3_baseline_b3SetAssertFcn);
    #[cfg(target_arch = "x86_64")]
    install!(boxlock_d2_avx2_b2SetAssertFcn, boxlock_d3_avx2_b3SetAssertFcn);
}
