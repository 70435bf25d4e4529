//! Putting a node's candidates to the guide, and telling it what came of them.

use super::candidate::Candidate;
use super::guide::{Choice, Goal, Guide, OpenMove, Sizes, Try};
use super::worker::Worker;
use crate::packed::Position;

/// A guide is asked about this many positions, and then about one in so many at most. A field of a
/// kind that is large and yet easy would otherwise spend all its time there.
const FIRST_CHOICES: u64 = 16;
const NODES_PER_CHOICE: u64 = 8;
/// A guide's ranks are held within this, far from those that put a cut off.
const MOST_RANK: i32 = 1 << 24;

/// One thread's guide.
pub(super) struct Adviser<'a> {
    shared: Option<&'a dyn Guide>,
    /// Made when it is first needed, which most searches are too small for.
    own: Option<Box<dyn Guide>>,
    sizes: Sizes,
    choices: u64,
}

/// A choice that the guide has ranked, and the tries so far.
pub(super) struct Advised {
    choice: Choice,
    tries: Vec<Try>,
}

impl<'a> Adviser<'a> {
    pub fn new(guide: Option<&'a dyn Guide>) -> Self {
        Self {
            shared: guide,
            own: None,
            sizes: guide.map(Guide::sizes).unwrap_or_default(),
            choices: 0,
        }
    }

    #[inline(always)]
    pub fn is_worth_asking(&self, goal: Goal, size: u32, nodes: u64) -> bool {
        let sizes = match goal {
            Goal::Beside(_) => &self.sizes.for_values,
            Goal::Reach(_) => &self.sizes.for_scores,
        };
        sizes.contains(&size) && self.choices < FIRST_CHOICES + nodes / NODES_PER_CHOICE
    }

    fn guide(&mut self) -> Option<&mut Box<dyn Guide>> {
        let shared = self.shared?;
        Some(self.own.get_or_insert_with(|| shared.for_thread()))
    }

    #[inline(never)]
    pub fn report(&mut self, advised: Advised) {
        if let Some(guide) = self.guide() {
            guide.hear(advised.choice, advised.tries);
        }
    }
}

impl Advised {
    #[inline(never)]
    pub fn note(&mut self, candidate: Candidate, work: u64, succeeded: bool) {
        self.tries.push(Try {
            place: candidate.place,
            work,
            succeeded,
        });
    }
}

impl Worker<'_> {
    /// Has the guide rank the candidates from `first` on, which history has not yet moved.
    /// `None` if the position is in a form that no guide is told of.
    #[inline(never)]
    pub(super) fn advise(
        &mut self,
        position: &impl Position,
        goal: Goal,
        first: usize,
        rank_for_form: f32,
    ) -> Option<Box<Advised>> {
        let candidates = &mut self.candidates[first..];
        // Any order will do for one move, and a place must fit a byte.
        if !(2..=usize::from(u8::MAX)).contains(&candidates.len()) {
            return None;
        }
        let (chains, cuts) = position.chains()?;
        let mut moves: Vec<_> = candidates
            .iter()
            .map(|candidate| OpenMove {
                chain: cuts
                    .iter()
                    .position(|&cut| cut == candidate.cut)
                    .map(|place| place as u8),
                wanted: match goal {
                    Goal::Beside(heap) => heap + candidate.rest,
                    Goal::Reach(_) => candidate.rest,
                },
                bulk: candidate.left.bulk,
                plain_rank: candidate.rank,
                form: if candidate.is_cut() {
                    self.history.form(candidate.names)
                } else {
                    0.0
                },
                credit: 0.0,
            })
            .collect();
        let most_credit = self.history.refine(candidates, rank_for_form);
        for (open, candidate) in moves.iter_mut().zip(&*candidates) {
            open.credit = candidate.credit.max(0.0) / most_credit;
        }

        let choice = Choice {
            goal,
            chains,
            moves,
        };
        let mut ranks: Vec<_> = candidates.iter().map(|candidate| candidate.rank).collect();
        self.adviser.choices += 1;
        self.adviser.guide()?.rank(&choice, &mut ranks);
        for ((candidate, rank), place) in candidates.iter_mut().zip(ranks).zip(0..=u8::MAX) {
            candidate.rank = rank.clamp(-MOST_RANK, MOST_RANK);
            candidate.place = place;
        }
        Some(Box::new(Advised {
            choice,
            tries: Vec::new(),
        }))
    }
}
