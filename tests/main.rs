//! End-to-end tests: each runs the built program as a user would.

mod cli;
mod coaching;
mod files;
mod known;
mod layers;
mod manual;
mod notation;
mod page;
mod play;
#[cfg(unix)]
mod prompt;
mod released;
mod rules;
mod snapshots;
mod stopping;
mod store;
mod support;
mod wasm;
mod writing;
