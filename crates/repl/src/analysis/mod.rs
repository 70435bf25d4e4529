//! Questions that take more than one call to the solver. Each returns data, and none prints.

pub mod census;
pub mod check;
pub mod control;
pub mod discover;
pub mod explain;
pub mod jobs;
pub mod moves;
pub mod opponent;
pub mod review;
mod samples;
pub mod symbolic;
pub mod table;

use std::time::Duration;

use nimstring_solver::{Solver, Stop};

use crate::fault::{Result, fault};
use crate::limits::STACK_BYTES;

/// Runs `work` for at most this long. `None` if that was not enough, but the solver's own limits still fail.
fn within<T>(
    solver: &mut Solver,
    time: Duration,
    work: impl FnOnce(&mut Solver) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    let outer = solver.watch().clone();
    solver.set_watch(outer.within(time));
    let result = work(solver);
    solver.set_watch(outer);
    result.map(Some).or_else(|_| solver.watch().check().map(|()| None))
}

/// As many threads as the solver has, or fewer if the system refuses.
fn pool(solver: &Solver) -> Result<rayon::ThreadPool> {
    let build =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok();
    let mut counts = std::iter::successors(Some(solver.settings().threads), |&threads| {
        (threads > 1).then_some(threads / 4 + usize::from(threads < 4))
    });
    counts.find_map(build).ok_or_else(|| fault!("cannot start a thread"))
}
