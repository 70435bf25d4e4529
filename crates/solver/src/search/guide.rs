//! Advice on which move to try first, from outside the solver.
//!
//! Every move is still tried if none before it succeeds, so no guide can change an answer.

use std::ops::Range;

use crate::Nimber;
use crate::packed::Chain;

/// Ranks the moves of large positions.
pub trait Guide: Send + Sync {
    /// A guide like this one, for one thread of one search.
    fn for_thread(&self) -> Box<dyn Guide>;

    /// The positions that it is worth asking about.
    fn sizes(&self) -> Sizes;

    /// Changes the ranks, of which there is one for each move. They start as the solver's own, and
    /// the least is tried first.
    fn rank(&mut self, choice: &Choice, ranks: &mut [i32]);

    /// Hears what came of a choice. Only the last try can have succeeded.
    fn hear(&mut self, _choice: Choice, _tries: Vec<Try>) {}
}

/// A size counts the chain ends at joints. The default is no size at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Sizes {
    pub for_values: Range<u32>,
    pub for_scores: Range<u32>,
}

/// What the mover is trying to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To win Nimstring beside this heap. The position is one region, whose long chains are ties.
    Beside(Nimber),
    /// To score at least this.
    Reach(i32),
}

/// A position, and those of its moves that the table leaves open.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Choice {
    pub goal: Goal,
    pub chains: Vec<Chain>,
    pub moves: Vec<OpenMove>,
}

/// A move that would need a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpenMove {
    /// The place of the chain that it opens. `None` for a move in the heap.
    pub chain: Option<u8>,
    /// For values: it succeeds if the largest region that it leaves has this value.
    pub wanted: Nimber,
    /// How costly the position that it leaves looks. A chain's end is about 100.
    pub bulk: i32,
    /// The solver's rank for it by that position alone.
    pub plain_rank: i32,
    /// How much more often than usual its chain has succeeded of late, from -0.4 to 0.6.
    pub form: f32,
    /// Its chain's successes as a share of the best chain's, from 0 to 1.
    pub credit: f32,
}

/// One move that was searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Try {
    /// Its place among the moves of the choice.
    pub place: u8,
    /// The positions that it took.
    pub work: u64,
    /// Whether it met the goal.
    pub succeeded: bool,
}
