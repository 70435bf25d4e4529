//! The `nimstring` program: its arguments, prompt, progress and signals. All the work is done by
//! `nimstring-workbench`.
//!
//! Its promised interface is the notation, the command line and [`main`]. For a library, use
//! `nimstring-solver`.

mod arguments;
mod console;
mod each;
mod editor;
mod machine;
mod program;
mod progress;
mod prompt;
#[cfg(feature = "serve")]
mod serving;
mod sharing;
mod snapshots;
mod store;
mod stream;
mod style;
mod upkeep;
mod verifying;

#[cfg(fuzzing)]
pub use nimstring_workbench::exercise;
pub use program::main;
