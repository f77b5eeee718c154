//! What the library is, and whether it suits the host.

use std::borrow::Cow;
use std::ffi::CString;
use std::sync::LazyLock;

use super::prelude::*;
use crate::capi::host::{Host, check_version};
use crate::capi::layout::{self, Field, Record};

/// Far more rows than the header will ever have.
const MAX_ROWS: usize = 65_536;

/// The `BOXLOCK_ABI_VERSION` of the library.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_abi_version() -> u32 {
    BOXLOCK_ABI_VERSION
}

/// The newest simulation version, which is a session's unless it asks for another. The library has
/// every version from 1 up to it. Peers should compare `boxlock_get_simulation_version`.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_simulation_version() -> u32 {
    crate::SIMULATION_VERSION
}

/// The newest simulation version and the engines' commits, in the form of `BOXLOCK_BUILD_ID`.
/// An engine whose source differs from the pin is `unpinned`. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_build_id() -> *const c_char {
    static ID: LazyLock<CString> =
        LazyLock::new(|| CString::new(layout::build_id()).unwrap_or_default());
    ID.as_ptr()
}

/// The name of a status, such as `unknown_entity`. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_status_name(status: boxlock_status) -> *const c_char {
    let known = STATUS_NAMES.iter().find(|(known, _)| *known == status);
    known.map_or(c"unknown_status", |(_, name)| name).as_ptr()
}

/// Gives `BOXLOCK_MISMATCH`, and a message that names the first difference, unless the library
/// suits the host. `boxlock_create` does this too, but a host that declares the records itself
/// should call this before any function that takes or returns one.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_check_host(host: In<boxlock_host>) -> boxlock_status {
    call(|| check_host(host).map(drop))
}

/// Gives the simulation version that the host demands, or else the newest.
pub(super) fn check_host(host: In<boxlock_host>) -> Outcome<u32> {
    let host = host.read("host")?;
    check_version(host.abi_version)?;
    let mut records: Vec<Record> = Vec::new();
    // SAFETY: the count came with the pointer.
    for row in unsafe { host.layout.items("host.layout", host.layout_count, MAX_ROWS) }? {
        let record = name(row.record).ok_or_else(|| null("a row's record"))?;
        let (offset, size) = (row.offset as usize, row.size as usize);
        match (name(row.field), records.last_mut().filter(|last| last.name == record)) {
            (None, _) => {
                let align = (offset != 0).then_some(offset);
                records.push(Record { name: record, size, align, fields: Cow::default() });
            }
            (Some(name), Some(last)) => {
                last.fields.to_mut().push(Field { name, offset, size: Some(size), c_type: None });
            }
            (Some(name), None) => {
                let message = format_args!("host.layout: {record}.{name} must follow {record}");
                return Err(Failure::invalid(message));
            }
        }
    }
    let build_id = name(host.build_id).map(Cow::into_owned);
    let demanded = build_id.as_deref().and_then(layout::version_of);
    Host::new(host.abi_version, build_id, records).check_layout()?;
    Ok(demanded.unwrap_or(crate::SIMULATION_VERSION))
}

fn name(text: In<c_char>) -> Option<Cow<'static, str>> {
    text.text("").ok().map(|bytes| String::from_utf8_lossy(bytes).into_owned().into())
}
