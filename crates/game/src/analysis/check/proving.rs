//! Proof by cases.

use nimstring_solver::{Solver, Stop};

use super::claim::Claim;
use super::judge::Judge;
use super::verdict::{Proved, Tally};
use crate::analysis::oracle::World;
use crate::analysis::proof::Proof;

const MOST_CASES: usize = 5000;

impl<C: Claim> Judge<'_, C> {
    /// Evaluates the claim in every case that its comparisons can tell apart. Any doubt means no
    /// proof.
    pub(super) fn prove(&self, solver: &mut Solver) -> Result<Option<Proved>, Stop> {
        let mut proof = Box::<Proof>::default();
        let mut cases = Vec::new();
        let mut tally = Tally::default();
        for _ in 0..MOST_CASES {
            let trial = self.evaluate(solver, World::Proof(proof), 0);
            let (holds, premise_met) = (matches!(trial.holds, Ok(true)), trial.premise_met);
            let World::Proof(after) = trial.world else {
                break;
            };
            proof = after;
            solver.watch().check()?;

            // Asking about the assumptions supposes more, which is no part of the claim's own case.
            let supposed = proof.cases.assumed().to_vec();
            if proof.is_allowed(self.assumptions) {
                if !holds {
                    break;
                }
                tally.count_premises(premise_met.map(usize::from));
                cases.push(supposed);
            }
            if !proof.cases.advance() {
                cases.dedup();
                return Ok(Some(Proved {
                    proof,
                    cases,
                    tally,
                }));
            }
        }
        Ok(None)
    }
}
