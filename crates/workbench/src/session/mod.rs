//! A session holds the user's names, assumptions and current game, and answers requests.
//!
//! `state` has the type, `ask` hands each request on, and the other files answer them, a subject
//! each.

mod archive;
mod arguments;
mod ask;
mod documents;
mod nimstring;
mod play;
mod puzzles;
mod rules;
mod scores;
mod state;
mod store;
mod surveys;
mod variations;
mod weight;

pub use state::{FIRST_UNKNOWNS, Session};
