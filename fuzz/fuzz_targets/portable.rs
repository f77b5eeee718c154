//! Any bytes, as changes to a portable snapshot that its checksums do not give away.

#![no_main]

#[path = "../../tests/suite/arbitrary/mod.rs"]
#[allow(unused_imports, reason = "some are for the suite")]
#[allow(dead_code, reason = "some is for the suite")]
mod arbitrary;
mod asserts;

libfuzzer_sys::fuzz_target!(init: asserts::report_once(), |bytes: &[u8]| {
    arbitrary::forge(bytes, &mut arbitrary::Reached::new());
});
