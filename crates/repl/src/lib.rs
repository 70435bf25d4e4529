//! The `nimstring` program: interpreter, commands, rendering and the prompt.
//!
//! Its interface is the notation and the command line. For a library, use `nimstring-solver`.

mod analysis;
mod cli;
mod commands;
mod fault;
mod files;
mod formats;
#[cfg(any(test, fuzzing))]
mod fuzzing;
mod lang;
mod limits;
mod model;
mod render;
mod report;
mod session;

pub use cli::main;
#[cfg(fuzzing)]
pub use fuzzing::exercise;
