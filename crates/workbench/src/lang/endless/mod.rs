//! Evaluating a claim for every G and every number at once, with the objects of `varying`.

mod fields;
mod lists;
mod numbers;
mod ranges;

pub(super) use lists::Turns;
use nimstring_game::analysis::argument::Need;
pub(super) use ranges::spine;

use crate::fault::{Fault, FaultKind, fault};
use crate::lang::evaluator::Evaluator;

/// The fault of something that has no rule here. It ends the attempt at a proof.
pub(super) fn unfollowed() -> Fault {
    fault!("this cannot be worked out for every case at once").of_kind(FaultKind::Depends)
}

impl Evaluator<'_> {
    /// Ends this attempt, so that the next can go about it in another way.
    pub(super) fn needs(&mut self, need: Need) -> Fault {
        if let Some((argument, _)) = self.oracle.argument() {
            argument.ask_for(need);
        }
        unfollowed()
    }
}
