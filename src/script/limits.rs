//! The bounds on what a script may hold, beside [those of a session](crate::limits). Later
//! releases may widen a bound.

use crate::json;

/// Bytes in a line. A mesh of a million triangles takes about 50 MB.
pub const MAX_LINE_BYTES: usize = 256 << 20;
/// Objects and arrays inside one another: 32.
pub const MAX_DEPTH: usize = json::MAX_DEPTH;
/// Items in an array: 5,000,000.
pub const MAX_ITEMS: usize = json::MAX_ITEMS;
/// Ticks in one `step`: 46 hours at 60 Hz.
pub const MAX_STEP_TICKS: u64 = 10_000_000;
/// Bytes in all named snapshots together.
pub const MAX_SAVED_BYTES: u64 = 4 << 30;
