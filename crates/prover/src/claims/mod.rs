//! Claims about two pieces beside every G, by copying moves.
//!
//! `discharge` brings a claim to its plainest form and looks it up. `search` proves a new one, with
//! `values` or `scores`. `probes` keeps the search to claims that seem true.

mod context;
mod discharge;
mod probes;
mod scores;
mod search;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashMap;

pub(crate) use discharge::{Effort, Known, Met, alike};
use nimstring_checker::claim::{Claim, Relation, State};
use nimstring_checker::position::Position;

use crate::ledger::StepId;
use crate::reasons::Blocks;

/// What has been proved of pairs of pieces, and what could not be.
#[derive(Debug, Default)]
pub(crate) struct Claims {
    /// By the state, and the shapes of the sides in order.
    pairs: HashMap<(State, [Position; 2]), Pair>,
    /// Each step's claim, exactly as it has it.
    pub stated: HashMap<StepId, Claim>,
    probes: probes::Probes,
    /// The claims that have been searched for.
    tried: usize,
    /// Those of the fields that the search is about just now.
    pub blocks: Blocks,
}

#[derive(Debug, Default)]
struct Pair {
    known: Vec<Known>,
    /// Each with whether the sides are exchanged.
    failed: Vec<(Relation, bool)>,
    /// Likewise those that are being searched for, on which nothing may rest yet.
    waiting: Vec<(Relation, bool)>,
}
