//! Checking a rule: first a proof for every G, then a search for a counterexample.

mod arguing;
mod claim;
mod counterexample;
mod judge;
mod proving;
mod ranges;
mod testing;
mod verdict;

pub use claim::{Claim, SameScore, SameValue, Trial};
pub use judge::{DEFAULT_EXTENT, Judge, Method, Progress};
pub use verdict::{Argued, Checked, Counterexample, Impasse, Proved, Tally, Verdict, VerdictKind};

pub use super::samples::Extent;
