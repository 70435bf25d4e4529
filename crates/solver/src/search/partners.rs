//! Searching side by side with other solvers, each of which has a table of its own.
//!
//! They work as threads do, but hear of each other's results late, and only of the costlier ones.

/// The other solvers that are asking the same questions. No method may wait for them.
///
/// A solver trusts their results as it does its own.
pub trait Partners: Send + Sync {
    /// The least positions that a result must have cost to be passed on.
    fn least_work(&self) -> u64;

    /// Passes on some results. The bytes carry their own version, and may be joined to others.
    fn tell(&self, results: &[u8]);

    /// What has come from the others since the last call, if anything has.
    fn hear(&self) -> Option<News>;

    /// Lets the others know what this solver is working on, in place of what it last showed.
    fn show(&self, in_hand: Vec<Mark>);
}

/// A short hash of a position. Two that share one only delay a cut.
pub type Mark = u16;

/// Word from the other solvers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct News {
    /// Those that they have told.
    pub results: Vec<u8>,
    /// All that they are working on now.
    pub in_hand: Vec<Mark>,
}
