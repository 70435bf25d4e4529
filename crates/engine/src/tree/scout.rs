//! The slow part of a visit, which one thread does while the others have the tree.

use nimstring_solver::quiet::{QuietSolver, count_nodes};
use nimstring_solver::{Solver, Watch};

use super::spot::Spot;
use crate::judge::{Judge, Opinion};
use crate::outlook::Margins;

/// Judging a chain counts as this many of the solver's positions, which take about as long.
const POSITIONS_PER_CHAIN: u64 = 2;

/// What is learnt of a position when it is first met.
pub(super) enum Sight {
    Score(i32),
    Opinion(Opinion),
}

/// One thread's judge and solver.
pub struct Scout<'a> {
    judge: &'a mut Judge,
    solver: QuietSolver<'a>,
    watch: Watch,
}

impl<'a> Scout<'a> {
    /// The watch stops the solver, and counts all the work.
    pub fn new(judge: &'a mut Judge, solver: &'a mut Solver, watch: Watch) -> Self {
        Self {
            judge,
            solver: QuietSolver::new(solver),
            watch,
        }
    }

    /// The network's opinion on what is left at a spot.
    pub fn opinion(&mut self, spot: &Spot) -> Opinion {
        count_nodes(
            &self.watch,
            POSITIONS_PER_CHAIN * spot.rest.chains().len() as u64,
        );
        self.judge
            .opinion(&spot.rest, &mut self.solver, &self.watch)
    }

    /// The exact score of whoever moves in what is left at a spot, unless the watch stops that.
    pub fn score(&mut self, spot: &Spot, guess: i32) -> Option<i32> {
        self.solver.score(&spot.rest, guess, &self.watch).ok()
    }

    pub(super) fn look_at(&mut self, spot: &Spot, solved_chains: usize) -> Sight {
        let chains = spot.rest.chains();
        if chains.is_empty() {
            return Sight::Score(0);
        }
        // Free chains are played in order of length, so they add little work.
        let attached = chains.iter().filter(|chain| !chain.is_free()).count();
        let is_small = attached + (chains.len() - attached).min(4) / 2 <= solved_chains;
        match is_small.then(|| self.score(spot, 0)).flatten() {
            Some(score) => Sight::Score(score),
            None => Sight::Opinion(self.opinion(spot)),
        }
    }

    /// Whether the watch has stopped the work.
    pub(crate) fn is_stopped(&self) -> bool {
        self.watch.check().is_err()
    }

    /// Narrows the margins of a quiet spot until its result is known, or the positions are spent.
    pub(crate) fn prove(&mut self, spot: &Spot, mut margins: Margins, positions: u64) -> Margins {
        let watch = self.watch.within_nodes(positions);
        while margins.result().is_none() {
            let margin = margins.high.min(1);
            let target = margin - spot.lead();
            // Every score has the parity of the coins, which a bound may lack.
            let slack = |bound: i32| (bound + spot.rest.coins()).rem_euclid(2);
            match self.solver.bound(&spot.rest, target, &watch) {
                Ok(bound) if bound >= target => margins.low = spot.lead() + bound + slack(bound),
                Ok(bound) => margins.high = spot.lead() + bound - slack(bound),
                Err(_) => break,
            }
        }
        margins
    }
}
