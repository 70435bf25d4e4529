//! Testing a claim whose ranges have no end, on their first numbers.

use nimstring_engine::budget::Budget;
use nimstring_solver::{Solver, Stop};

use super::claim::Claim;
use super::judge::Judge;
use super::verdict::Verdict;
use crate::analysis::samples::Extent;
use crate::unknowns::Signature;

/// With unknowns, each number is tried on every case, so they are few.
const SPAN_WITH_UNKNOWNS: usize = 5;
/// Without, they go on until this is spent or there are this many, by the number of ranges.
const BUDGET: Budget = Budget::Nodes(2_000_000);
const MOST_SPANS: [usize; 3] = [100, 24, 10];
/// Under a budget of the user's, they go on this many times as far.
const FURTHER: usize = 10;
/// A proved claim is still tried this far, as a guard.
const GUARD_SPAN: usize = 3;

impl<C: Claim> Judge<'_, C> {
    /// Tests the claim as far as its ranges are to go.
    pub(super) fn test_ranges(
        &self,
        solver: &mut Solver,
        signature: &mut Signature,
        extent: Extent,
        is_guard: bool,
    ) -> Result<Verdict<C::Evidence>, C::Error> {
        let ranges = self.claim.endless_ranges();
        if ranges == 0 || is_guard {
            return self.test(solver, signature, extent, GUARD_SPAN);
        } else if !signature.is_empty() && self.budget.is_none() {
            return self.test(solver, signature, extent, SPAN_WITH_UNKNOWNS);
        }

        // One thread and a count of positions reach the same number on every machine.
        let mut own = self.solver_for_a_thread(solver);
        let solver = match self.budget {
            None | Some(Budget::Nodes(_)) => &mut own,
            Some(_) => solver,
        };
        let mut verdict = self.test(solver, signature, extent, 1)?;
        let outer = solver.watch().clone();
        let limited = self.budget.unwrap_or(BUDGET).on(&outer);
        let most = MOST_SPANS[ranges.min(MOST_SPANS.len()) - 1]
            * if self.budget.is_some() { FURTHER } else { 1 };

        let mut span = 1;
        let mut evaluations = 0;
        while span < most
            && let Verdict::Tested { tally, .. } = &verdict
        {
            span = (span + 1 + span / 16).min(most);
            // A small field takes no search, so each evaluation counts as a position too.
            evaluations += (tally.exhaustive + tally.random) * span.pow(ranges.min(3) as u32);
            if matches!(self.budget, Some(Budget::Nodes(nodes)) if evaluations as u64 > nodes) {
                break;
            }
            solver.set_watch(limited.clone());
            let further = self.test(solver, signature, extent, span);
            solver.set_watch(outer.clone());
            match further {
                Ok(further) => verdict = further,
                Err(error)
                    if matches!(
                        C::stop(&error),
                        Some(Stop::Nodes | Stop::Timeout | Stop::TooLarge)
                    ) && outer.check().is_ok() =>
                {
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(verdict)
    }
}
