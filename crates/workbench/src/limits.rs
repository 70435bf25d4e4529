//! The sizes past which a script is refused. `docs/limits.md` states them for users, together with
//! those on fields and files.

/// The strings and items that calls under way hold on to.
pub const HELD_WEIGHT: usize = 1 << 20;
pub const HEAP: u32 = 1_000_000;
/// What a list holds in all, where a field counts as its strings.
pub const LIST_WEIGHT: usize = 1 << 21;
/// What all names hold together, counted in the same way.
pub const NAMED_WEIGHT: usize = 1 << 23;
/// What the cells of a table hold together.
pub const TABLE_WEIGHT: usize = 2 * LIST_WEIGHT;
/// What a script may write while it is being tested.
pub const OVERLAY_BYTES: usize = 256 << 20;
/// What the remembered calls hold together, and the arguments of one.
pub const REMEMBERED_WEIGHT: usize = 1 << 20;
pub const REMEMBERED_ARGUMENTS: usize = 1000;
pub const TEXT_BYTES: usize = 1 << 20;
/// Lists in lists, and functions that use functions.
pub const OBJECT_DEPTH: usize = 1000;

/// A WebAssembly engine has a call stack of its own, which cannot be grown from inside.
const STACK_GROWS: bool = !cfg!(target_family = "wasm");
/// Calls and sub-expressions under way at once.
pub const EVALUATION_DEPTH: usize = if STACK_GROWS { 10_000 } else { 500 };
pub const INCLUDE_DEPTH: usize = if STACK_GROWS { 32 } else { 3 };
/// The stack that is made sure of before each statement and expression. It covers the recursions
/// that have a fixed depth: parsing, nested lists, canonical forms and the induction.
pub const STACK_HEADROOM: usize = 2 << 20;

/// One question from the app, as JSON. The largest file fits, in base 64.
pub const QUESTION_BYTES: usize = 12 << 20;
/// The time that one question may ask for.
pub const QUESTION_SECONDS: f64 = 600.0;
/// The moves of a game in the app, with all its variations.
pub const STUDY_MOVES: usize = 10_000;
/// The app offers every move in a heap.
pub const APP_HEAP: u32 = 100;
pub const APP_HEAPS: usize = 100;
/// What the app keeps of one script's output.
pub const SCRIPT_OUTPUTS: usize = 2000;
pub const SCRIPT_OUTPUT_BYTES: usize = 4 << 20;
/// One line of a certificate.
pub const CERTIFICATE_LINE_BYTES: usize = 64 << 20;
