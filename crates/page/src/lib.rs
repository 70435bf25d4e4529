//! What a browser runs: the files of the app, and the one file of a review.
//!
//! `parts/` holds what both are drawn with, `app/` the rest of the app, and `protocol.d.ts` the
//! types of all that the workbench says. Nothing here knows a rule of the game.
//!
//! This Rust interface serves nimstring's own front ends, and is not promised.

mod files;
mod review;
mod template;

pub use files::{Backend, File, app_files};
pub use review::review_page;
