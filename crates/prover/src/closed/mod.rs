//! The value and the score of one position, written down after the solver has found them.

mod scores;
mod values;

use std::collections::HashMap;

use crate::labelling::Labelled;
use crate::ledger::{Line, StepId};

type Key = Box<[u64]>;

/// What has been proved, by the position's key.
#[derive(Debug, Default)]
pub(crate) struct Closed {
    values: HashMap<Key, (u32, StepId)>,
    /// The best lower bound, and the best upper bound.
    scores: HashMap<Key, [Option<(i64, StepId)>; 2]>,
}

/// Cites a step about the position's shape.
fn cite(line: Line, step: StepId, position: &Labelled) -> Line {
    line.step(step).then(':').then(&position.coins[..])
}
