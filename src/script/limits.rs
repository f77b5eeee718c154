//! The bounds on what a script may hold, beside [those of a session](crate::limits). Later
//! releases may widen a bound.

/// Bytes in a line. A mesh of a million triangles takes about 50 MB.
pub const MAX_LINE_BYTES: usize = 256 << 20;
/// Objects and arrays inside one another.
pub const MAX_DEPTH: usize = 32;
/// Items in an array.
pub const MAX_ITEMS: usize = 5_000_000;
/// Ticks in one `step`: 46 hours at 60 Hz.
pub const MAX_STEP_TICKS: u64 = 10_000_000;
/// Bytes in all named snapshots together.
pub const MAX_SAVED_BYTES: u64 = 4 << 30;
