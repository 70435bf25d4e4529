//! The Strings-and-Coins search: null-window alpha-beta over whole chains.
//!
//! Each question is whether the mover's score reaches a target. The answer is a *bound*: a number
//! that the score is at least, if that is the target or more, and otherwise one that it is at most.
//!
//! No coin of a position here is capturable, and a `key` is always the position's own for scores.
//! A cut makes an [`Offer`]. The opponent takes it all and moves in what is left, or declines the
//! handout so that the opener must move there. Either way one smaller position is left to search.

use super::candidate::Candidate;
use super::facts::ScoreFacts;
use super::guide::Goal;
use super::journal::Facts;
use super::team::{Question, Searched};
use super::worker::Worker;

use crate::packed::{BATCH, Key, Look, Offer, Position, with_vectors};

// A cut's rank is the bulk of the position that it leaves, and then these.
/// For each coin that it gives away. That is less than a chain's bulk, so a small sacrifice comes early.
const RANK_PER_COIN: i32 = 140;
const RANK_OF_HANDOUT: i32 = 255;
/// For a cut that is proved to miss its target by one step at most.
const RANK_OF_NEAR_MISS: i32 = -165;
/// What a cut gains by always succeeding, over never.
const RANK_FOR_FORM: f32 = 850.0;
/// Larger offers all rank alike, which keeps a rank far from overflow.
const MOST_RANKED_COINS: i32 = 1000;

/// What a score is known to lie within, both ends included.
#[derive(Clone, Copy)]
struct Interval {
    low: i32,
    high: i32,
}

impl Interval {
    /// All that can be said of a position with these coins.
    #[inline(always)]
    fn any(coins: i32) -> Self {
        Self {
            low: -coins,
            high: coins,
        }
    }

    /// The bound that answers whether the score reaches the target, if either does.
    #[inline(always)]
    fn settles(self, target: i32) -> Option<i32> {
        if self.low >= target {
            Some(self.low)
        } else {
            (self.high < target).then_some(self.high)
        }
    }
}

impl Offer {
    /// The opener's score, given that of whoever must move in what is left.
    #[inline(always)]
    fn openers_score(self, left: Interval) -> Interval {
        let taken = Interval {
            low: self.if_taken(left.high),
            high: self.if_taken(left.low),
        };
        if self.handout == 0 {
            return taken;
        }
        // The opponent picks the lesser of two results, and this is always their mean.
        let mean = self.handout - self.coins;
        Interval {
            low: taken.low.min(self.if_declined(left.low)),
            high: taken.high.min(self.if_declined(left.high)).min(mean),
        }
    }

    /// The two questions about what is left that decide whether the opener reaches `target`. Its
    /// score must reach the first, for declining, and fall short of the second, for taking.
    #[inline(always)]
    fn targets_left(self, target: i32) -> [i32; 2] {
        let taking = self.if_taken(target) + 1;
        [
            if self.handout > 0 {
                target - self.if_declined(0)
            } else {
                taking
            },
            taking,
        ]
    }
}

/// The best that the cuts of one position are known to do against a target.
struct Best {
    target: i32,
    /// A bound on the best of the cuts that have been settled.
    bound: i32,
}

impl Best {
    /// Counts a cut in, if what is known of its score settles it. False if it stays open.
    #[inline(always)]
    fn settle(&mut self, score: Interval) -> bool {
        let bound = score.settles(self.target);
        if let Some(bound) = bound {
            self.bound = self.bound.max(bound);
        }
        bound.is_some()
    }

    #[inline(always)]
    fn is_enough(&self) -> bool {
        self.bound >= self.target
    }
}

impl Worker<'_> {
    /// A bound on the mover's score.
    pub fn bound(&mut self, position: &impl Position, target: i32) -> Searched<i32> {
        if let Some(score) = position.endgame(&self.scratch) {
            return Ok(score);
        }
        let key = position.look::<true>(&mut self.scratch).key;
        self.bound_keyed(position, key, target)
    }

    /// A bound on the score of a position that has no closed form. This is one node of the search.
    fn bound_keyed<P: Position>(&mut self, position: &P, key: Key, target: i32) -> Searched<i32> {
        if let Some(lanes) = position.narrow(&mut self.scratch) {
            return self.bound_keyed(&lanes, key, target);
        }
        let coins = position.coins();
        self.node(
            Question::Reaches { key, coins, target },
            position.size(),
            |worker| {
                if let Some(bound) = ScoreFacts(worker.table.get(key)).settles(coins, target) {
                    return Ok(bound);
                }
                with_vectors(
                    #[inline(always)]
                    || worker.new_bound(position, key, target),
                )
            },
        )
    }

    /// Finds a bound that the table lacks, and enters it there.
    #[inline(always)]
    fn new_bound<P: Position>(&mut self, position: &P, key: Key, target: i32) -> Searched<i32> {
        let (coins, since) = (position.coins(), self.nodes);
        self.nodes += 1;
        let bound = self.best_cut(position, target)?;
        let facts = if bound >= target {
            ScoreFacts::at_least(bound, coins)
        } else {
            ScoreFacts::at_most(bound, coins)
        };
        self.remember(key, since, Facts::Score(facts));
        Ok(bound)
    }

    /// A bound from the position's cuts: that of the first to reach the target, or else the most
    /// that any of them can score.
    #[inline(always)]
    fn best_cut<P: Position>(&mut self, position: &P, target: i32) -> Searched<i32> {
        let first = self.candidates.len();
        let mut best = Best {
            target,
            bound: -position.coins(),
        };
        self.glance_at_offers(position, &mut best)?;
        if !best.is_enough() {
            self.any_candidate(
                position,
                Goal::Reach(target),
                first,
                RANK_FOR_FORM,
                #[inline(always)]
                |worker, candidate| {
                    worker.search_cut(position, candidate, &mut best)?;
                    Ok(best.is_enough())
                },
            )?;
        }
        Ok(best.bound)
    }

    /// Settles the cuts that need no search, and pushes the others as candidates.
    ///
    /// It stops early once a cut reaches the target, and the candidates then mean nothing.
    #[inline(always)]
    fn glance_at_offers<P: Position>(&mut self, position: &P, best: &mut Best) -> Searched<()> {
        let first = self.candidates.len();
        position.score_cuts(&mut self.scratch, |cut| {
            self.candidates.push(Candidate::new(cut))
        });
        let mut unseen = first..self.candidates.len();
        let webs = self.scratch.mark();

        // The open candidates are moved down, over those that have been settled.
        let mut open_end = first;
        let mut batch = [*position; BATCH];
        while !unseen.is_empty() {
            self.scratch.release(webs);
            self.spend(position.size() * BATCH as u32)?;

            let mut count = 0;
            while count < P::SCORE_BATCH
                && let Some(index) = unseen.next()
            {
                batch[count] = *position;
                if let Some(candidate) = self.make_offer(&mut batch[count], index, best) {
                    self.candidates[open_end + count] = candidate;
                    count += 1;
                } else if best.is_enough() {
                    return Ok(());
                }
            }
            open_end += self.look_up(&batch[..count], open_end, best);
            if best.is_enough() {
                return Ok(());
            }
        }
        self.candidates.truncate(open_end);
        Ok(())
    }

    /// Makes a candidate's cut in a copy of its position, and returns the candidate with its offer
    /// and rank. `None` if the coins or the closed form settle it, which saves making a key.
    #[inline(always)]
    fn make_offer(
        &mut self,
        copy: &mut impl Position,
        index: usize,
        best: &mut Best,
    ) -> Option<Candidate> {
        let cut = self.candidates[index].cut;
        let offer = copy.cut_for_score(cut, &mut self.scratch);
        let coins = copy.coins();
        let left = match copy.endgame(&self.scratch) {
            Some(score) => Interval {
                low: score,
                high: score,
            },
            None => Interval::any(coins),
        };
        if best.settle(offer.openers_score(left)) {
            return None;
        }
        let rank = offer.coins.min(MOST_RANKED_COINS) * RANK_PER_COIN
            + i32::from(offer.handout > 0) * RANK_OF_HANDOUT;
        Some(Candidate {
            rank,
            offer,
            coins,
            ..Candidate::new(cut)
        })
    }

    /// Looks up what the candidates from `start` on leave, which `batch` holds. Those that stay
    /// open get their keys and are moved down to `start`. Returns how many they are.
    #[inline(always)]
    fn look_up<P: Position>(&mut self, batch: &[P], start: usize, best: &mut Best) -> usize {
        let mut looks = [Look::default(); BATCH];
        P::look_at_all::<true>(batch, &mut looks, &mut self.scratch);
        self.table.prefetch(&looks[..batch.len()]);

        let mut open = 0;
        for (look, index) in looks.into_iter().zip(start..start + batch.len()) {
            let candidate = self.candidates[index];
            let known = ScoreFacts(self.table.get(look.key));
            let left = Interval {
                low: known.low(candidate.coins),
                high: known.high(candidate.coins),
            };
            let score = candidate.offer.openers_score(left);
            if !best.settle(score) {
                let is_near = score.low >= best.target - 2;
                let rank = candidate.rank + look.bulk + i32::from(is_near) * RANK_OF_NEAR_MISS;
                self.candidates[start + open] = Candidate {
                    left: look,
                    rank,
                    ..candidate
                };
                open += 1;
            } else if best.is_enough() {
                break;
            }
        }
        open
    }

    /// Searches what one cut leaves until the cut is settled, which takes at most two questions.
    #[inline(always)]
    fn search_cut<P: Position>(
        &mut self,
        position: &P,
        candidate: Candidate,
        best: &mut Best,
    ) -> Searched<()> {
        let Candidate {
            left: Look { key, .. },
            cut,
            offer,
            coins,
            ..
        } = candidate;
        let mut copy = *position;
        copy.cut_for_score(cut, &mut self.scratch);

        let mut left = Interval::any(coins);
        for target in offer.targets_left(best.target) {
            match self.bound_keyed(&copy, key, target)? {
                bound if bound >= target => left.low = left.low.max(bound),
                bound => left.high = left.high.min(bound),
            }
            if best.settle(offer.openers_score(left)) {
                break;
            }
        }
        Ok(())
    }
}
