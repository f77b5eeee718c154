//! The C ABI's version, records, constants and functions, for tools that check a host against them.
//!
//! The ABI itself is `native/include/boxlock.h`, which `docs/c-abi.md` describes. Its functions are
//! compiled only with the feature `capi`, so other programs export no symbols.

// Items here have their C names. cbindgen writes the header from those that are `pub`, doc
// comments included, so those comments are written for C programmers.
#![allow(unsafe_code, non_camel_case_types, unreachable_pub)]
#![cfg_attr(not(feature = "capi"), allow(dead_code))]

#[cfg(feature = "capi")]
mod calls;
#[cfg(feature = "capi")]
mod convert;
mod failure;
#[cfg(feature = "capi")]
mod form;
#[cfg(any(feature = "capi", test))]
mod handle;
mod header;
mod host;
mod layout;
mod pointer;
mod records;

pub use header::{Constant, Function, Parameter, constants, functions, handles};
pub use host::{Host, Mismatch};
pub use layout::{ABI_VERSION, Field, Record, build_id, records};
