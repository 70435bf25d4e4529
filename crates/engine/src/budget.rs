//! How much searching an estimate, a move or a review may take.

use std::time::Duration;

use nimstring_solver::{Solver, Stop, Watch};

/// About how many positions the solver searches in a second. It only steers how a budget is shared.
const POSITIONS_PER_SECOND: f64 = 1e6;

/// With a budget of positions on one thread, the result is the same on every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// Time on the watch's clock.
    Time(Duration),
    /// Positions that the solver searches. The network's work counts as those of as much time.
    Nodes(u64),
}

impl Budget {
    /// A watch that also stops once this much has been spent from now on.
    pub fn on(self, watch: &Watch) -> Watch {
        match self {
            Self::Time(time) => watch.within(time),
            Self::Nodes(nodes) => watch.within_nodes(nodes),
        }
    }

    /// This budget times a fraction, rounded up so that a share of something is never nothing.
    #[must_use]
    pub fn scaled(self, times: u32, over: u32) -> Self {
        match self {
            Self::Time(time) => Self::Time(time.saturating_mul(times) / over),
            Self::Nodes(nodes) => {
                Self::Nodes(nodes.saturating_mul(times.into()).div_ceil(over.into()))
            }
        }
    }

    /// A small budget of the same kind: what one cut gets before the next has its turn.
    #[must_use]
    pub fn first_slice(self) -> Self {
        match self {
            Self::Time(_) => Self::Time(Duration::from_millis(20)),
            Self::Nodes(_) => Self::Nodes(2000),
        }
    }

    /// A budget of the same kind that is never spent.
    #[must_use]
    pub fn endless(self) -> Self {
        match self {
            Self::Time(_) => Self::Time(Duration::MAX),
            Self::Nodes(_) => Self::Nodes(u64::MAX),
        }
    }

    /// About how many positions one thread of the solver searches within it.
    pub fn positions(self) -> u64 {
        match self {
            Self::Time(time) => (time.as_secs_f64() * POSITIONS_PER_SECOND) as u64,
            Self::Nodes(nodes) => nodes,
        }
    }

    /// Shares for tasks that take turns, so that each has had its part whenever the work ends.
    ///
    /// The first is about `least` positions. They double until they add up to the whole, and then
    /// the last one repeats, for the tasks that are left when others have finished early.
    pub fn rounds(self, least: u64) -> impl Iterator<Item = Self> {
        let doublings = (self.positions() / least).max(1).ilog2();
        let halved = move |times: u32| (0..times).fold(self, |budget, _| budget.scaled(1, 2));
        let growing = (1..=doublings).rev().map(halved);
        std::iter::once(halved(doublings))
            .chain(growing)
            .chain(std::iter::repeat(halved(1)))
    }
}

/// Runs `work` under another watch, and then puts the solver's own back.
pub fn under<T>(solver: &mut Solver, watch: &Watch, work: impl FnOnce(&mut Solver) -> T) -> T {
    let own = solver.watch().clone();
    solver.set_watch(watch.clone());
    let result = work(solver);
    solver.set_watch(own);
    result
}

/// Like [`under`], for work that is given up if it stops. Only an interrupt is an error.
pub fn attempt<T>(
    solver: &mut Solver,
    watch: &Watch,
    work: impl FnOnce(&mut Solver) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    match under(solver, watch, work) {
        Err(Stop::Interrupted) => Err(Stop::Interrupted),
        found => Ok(found.ok()),
    }
}
