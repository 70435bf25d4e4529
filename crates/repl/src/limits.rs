//! The sizes past which input is refused. `docs/limits.md` states them for users.

pub const FILE_BYTES: usize = 8 << 20;
/// Strings, heaps and copies of unknowns in one field.
pub const STRINGS: usize = 1 << 20;
pub const COINS: usize = 1 << 20;
/// Named coins and strings in one field.
pub const NAMES: usize = 1 << 19;
/// The strings and items that calls under way hold on to.
pub const HELD_WEIGHT: usize = 1 << 20;
pub const HEAP: u32 = 1_000_000;
/// What a list holds in all, where a field counts as its strings.
pub const LIST_WEIGHT: usize = 1 << 21;
pub const TEXT_BYTES: usize = 1 << 20;
/// Lists in lists, and functions that use functions.
pub const OBJECT_DEPTH: usize = 1000;
/// Calls and sub-expressions under way at once.
pub const EVALUATION_DEPTH: usize = 10_000;
/// Enough for `EVALUATION_DEPTH`, in a debug build too.
pub const STACK_BYTES: usize = 64 << 20;
pub const INCLUDE_DEPTH: usize = 32;
pub const BOARD_SIDE: usize = 100;
pub const BOARD_BOXES: usize = 1000;
/// The largest bound for going through all fields.
pub const ENUMERATED_STRINGS: usize = 9;
