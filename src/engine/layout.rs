//! Compares the records as the C compiler laid them out with the same records in Rust.

use std::ffi::CStr;

use super::sys;

/// A record's alignment and size when `field` is empty, or else a field's offset and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) record: &'static str,
    pub(super) field: &'static str,
    pub(super) position: usize,
    pub(super) size: usize,
}

pub(super) const fn size_of_field<R, F>(_: fn(&R) -> &F) -> usize {
    size_of::<F>()
}

/// Defines `LAYOUT`, Rust's rows, in the generated bindings.
macro_rules! records {
    ($($record:ident { $($field:ident)* })*) => {
        pub(super) const LAYOUT: &[super::layout::Row] = &[$(
            super::layout::Row {
                record: stringify!($record),
                field: "",
                position: align_of::<$record>(),
                size: size_of::<$record>(),
            },
            $(super::layout::Row {
                record: stringify!($record),
                field: stringify!($field),
                position: std::mem::offset_of!($record, $field),
                size: super::layout::size_of_field(|record: &$record| &record.$field),
            },)*
        )*];
    };
}

pub(super) use records;

/// Names the first difference between a facade and these bindings.
pub(super) fn check(table: &'static sys::bl_table) -> Result<(), String> {
    if table.version != sys::BL_FACADE_VERSION {
        let (c, rust) = (table.version, sys::BL_FACADE_VERSION);
        return Err(format!("its version is {c} in C and {rust} in Rust"));
    }
    compare(&measured(table))
}

fn measured(table: &'static sys::bl_table) -> Vec<Row> {
    // SAFETY: the table points at a static array of `layout_count` rows.
    let rows = unsafe { std::slice::from_raw_parts(table.layout, table.layout_count as usize) };
    let row = |row: &sys::bl_layout| Row {
        // SAFETY: the names in a row are C string literals.
        record: unsafe { text(row.record) },
        // SAFETY: as above.
        field: unsafe { text(row.field) },
        position: row.position,
        size: row.size,
    };
    rows.iter().map(row).collect()
}

/// # Safety
/// `literal` is a C string that lives as long as the program.
pub(super) unsafe fn text(literal: *const std::ffi::c_char) -> &'static str {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(literal) }.to_str().unwrap_or("?")
}

fn compare(measured: &[Row]) -> Result<(), String> {
    for rust in sys::LAYOUT {
        let (name, position) = match rust.field {
            "" => (rust.record.to_owned(), "alignment"),
            field => (format!("{}.{field}", rust.record), "offset"),
        };
        let c = measured.iter().find(|c| (c.record, c.field) == (rust.record, rust.field));
        let c = c.ok_or_else(|| format!("{name} is missing in C"))?;
        for (what, c, rust) in [(position, c.position, rust.position), ("size", c.size, rust.size)]
        {
            if c != rust {
                return Err(format!("{name} has {what} {c} in C and {rust} in Rust"));
            }
        }
    }
    // A field that C has gained may hide in what was padding.
    match measured.iter().find(|c| !sys::LAYOUT.contains(c)) {
        Some(c) => Err(format!("{}.{} is missing in Rust", c.record, c.field)),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::table::baseline;
    use crate::math::{D2, D3};

    fn with(change: impl FnOnce(&mut Vec<Row>, usize)) -> Result<(), String> {
        let mut rows = measured(baseline::<D3>().unwrap());
        let at = rows.iter().position(|r| (r.record, r.field) == ("bl_side", "part")).unwrap();
        change(&mut rows, at);
        compare(&rows)
    }

    #[test]
    fn a_wrong_table_is_refused_by_record_and_field() {
        assert_eq!(with(|_, _| {}), Ok(()));
        let moved = with(|rows, at| rows[at].position += 4);
        assert_eq!(moved.unwrap_err(), "bl_side.part has offset 16 in C and 12 in Rust");
        let grown = with(|rows, at| rows[at - 3].size = 24);
        assert_eq!(grown.unwrap_err(), "bl_side has size 24 in C and 16 in Rust");
        let lost = with(|rows, at| _ = rows.remove(at));
        assert_eq!(lost.unwrap_err(), "bl_side.part is missing in C");
        let gained = with(|rows, at| rows.push(Row { field: "extra", ..rows[at] }));
        assert_eq!(gained.unwrap_err(), "bl_side.extra is missing in Rust");
    }

    #[test]
    fn another_version_is_refused() {
        let table =
            Box::leak(Box::new(sys::bl_table { version: 99, ..*baseline::<D2>().unwrap() }));
        assert_eq!(check(table).unwrap_err(), "its version is 99 in C and 1 in Rust");
    }
}
