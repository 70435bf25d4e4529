//! What the threads of one search have in common, and why one of them stops.
//!
//! All threads start at the root and share only the table. A thread puts off a cut that another is
//! working on, and drops its own work as soon as the table answers a question further up its path.

use std::sync::atomic::{AtomicBool, AtomicU8};

use super::facts::{ScoreFacts, ValueFacts};
use super::guide::Guide;
use super::table::SolvedTable;
use crate::packed::{Key, scramble};
use crate::{Nimber, Stop, Watch};

/// Smaller positions are solved faster than threads could agree on them.
const SHARED_SIZE: u32 = 20;
/// Far more than the positions on all paths together. Two that share a counter only delay a cut.
const COUNTERS: usize = 1 << 14;

/// Why a search is unwinding.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    Stop(Stop),
    /// Start again from the root with a larger table or more threads, or leave because another
    /// thread has finished.
    Regroup,
    /// Another thread has answered the question at this depth of the path.
    Overtaken {
        depth: usize,
    },
}

pub(crate) type Searched<T> = Result<T, Halt>;

/// A yes-or-no question about the position with this key.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Equals { key: Key, heap: Nimber },
    Reaches { key: Key, coins: i32, target: i32 },
}

impl Question {
    pub fn is_answered(self, table: &SolvedTable) -> bool {
        match self {
            Self::Equals { key, heap } => ValueFacts(table.get(key)).equals(heap).is_some(),
            Self::Reaches { key, coins, target } => {
                ScoreFacts(table.get(key)).settles(coins, target).is_some()
            }
        }
    }

    pub fn key(self) -> Key {
        let (Self::Equals { key, .. } | Self::Reaches { key, .. }) = self;
        key
    }
}

pub(super) struct Team<'a> {
    pub table: &'a SolvedTable,
    pub watch: &'a Watch,
    pub guide: Option<&'a dyn Guide>,
    /// Set by the first thread to leave the round, so that the others follow.
    pub regroup: AtomicBool,
    /// The bytes that each thread's buffers may take.
    pub buffer_limit: usize,
    /// How many threads are inside each position, by hash. Empty when there is one thread.
    visitors: Vec<AtomicU8>,
}

impl<'a> Team<'a> {
    pub fn new(
        table: &'a SolvedTable,
        watch: &'a Watch,
        guide: Option<&'a dyn Guide>,
        threads: usize,
        buffer_bytes: usize,
    ) -> Self {
        let counters = if threads > 1 { COUNTERS } else { 0 };
        Self {
            table,
            watch,
            guide,
            regroup: AtomicBool::new(false),
            buffer_limit: buffer_bytes / threads,
            visitors: (0..counters).map(|_| AtomicU8::new(0)).collect(),
        }
    }

    /// The count of threads inside a position, where positions of this size are worth sharing out.
    #[inline(always)]
    pub fn visitors(&self, key: Key, size: u32) -> Option<&AtomicU8> {
        let is_shared = size >= SHARED_SIZE && !self.visitors.is_empty();
        is_shared.then(|| &self.visitors[scramble(key.low) as usize % COUNTERS])
    }
}
