//! What the table can know of a position, packed into the bits of an entry. Zero bits know nothing.

use super::bucket::FACT_BITS;
use crate::Nimber;

/// A part's value, or else some heaps that it is known to differ from.
///
/// With the top bit set, the others are the value. Otherwise bit `n` says that it is not `*n`.
#[derive(Clone, Copy)]
pub(super) struct ValueFacts(pub u32);

impl ValueFacts {
    pub const NONE: Self = Self(0);
    const HEAPS: u32 = FACT_BITS - 1;
    const EXACT: u32 = 1 << Self::HEAPS;

    /// A value is at most the number of chains, so it fits.
    pub fn exactly(value: Nimber) -> Self {
        Self(Self::EXACT | value.0)
    }

    /// Whether the table can remember that a value is not this heap.
    pub fn can_exclude(heap: Nimber) -> bool {
        heap.0 < Self::HEAPS
    }

    #[must_use]
    pub fn excluding(self, heap: Nimber) -> Self {
        if Self::can_exclude(heap) {
            self.and(Self(1 << heap.0))
        } else {
            self
        }
    }

    /// Both together. An exact value has the top bit, so it is the greater, and it says it all.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        let either = self.0 | other.0;
        Self(if either >= Self::EXACT {
            self.0.max(other.0)
        } else {
            either
        })
    }

    /// The mex of the heaps that are ruled out, unless all are that can be.
    pub fn least_not_excluded(self) -> Option<Nimber> {
        Some(Nimber(self.0.trailing_ones())).filter(|&mex| Self::can_exclude(mex))
    }

    /// How many of the heaps up to `*3` are ruled out, of a part whose value is not known.
    pub fn small_heaps_excluded(self) -> i32 {
        (self.0 & 0b1111).count_ones() as i32
    }

    pub fn value(self) -> Option<Nimber> {
        self.0.checked_sub(Self::EXACT).map(Nimber)
    }

    /// Whether the part has this value, if that is known.
    pub fn equals(self, heap: Nimber) -> Option<bool> {
        match self.value() {
            Some(value) => Some(value == heap),
            None => (Self::can_exclude(heap) && self.0 >> heap.0 & 1 == 1).then_some(false),
        }
    }
}

/// How many coins each player is sure of, which bounds the score from both sides.
///
/// The mover's count is in the low half of the bits, and the opponent's in the high half.
#[derive(Clone, Copy)]
pub(super) struct ScoreFacts(pub u32);

impl ScoreFacts {
    const SHIFT: u32 = FACT_BITS / 2;
    /// A larger count is stored as this one, which is weaker and still true.
    const MOST: u32 = (1 << Self::SHIFT) - 1;

    /// To net `score` of these coins, the mover takes half of their sum, rounded up.
    pub fn at_least(score: i32, coins: i32) -> Self {
        Self((((coins + score + 1) / 2) as u32).min(Self::MOST))
    }

    pub fn at_most(score: i32, coins: i32) -> Self {
        Self(Self::at_least(-score, coins).0 << Self::SHIFT)
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        let (mover, opponent) = (Self::MOST, Self::MOST << Self::SHIFT);
        Self((self.0 & mover).max(other.0 & mover) | (self.0 & opponent).max(other.0 & opponent))
    }

    pub fn low(self, coins: i32) -> i32 {
        2 * (self.0 & Self::MOST) as i32 - coins
    }

    pub fn high(self, coins: i32) -> i32 {
        coins - 2 * (self.0 >> Self::SHIFT) as i32
    }

    /// A bound that settles whether the score reaches the target, if there is one.
    pub fn settles(self, coins: i32, target: i32) -> Option<i32> {
        let (low, high) = (self.low(coins), self.high(coins));
        if low >= target {
            Some(low)
        } else {
            (high < target).then_some(high)
        }
    }
}

#[test]
fn ruling_out_a_heap_says_nothing_of_any_other() {
    for (heap, other) in
        (0..70).flat_map(|heap| (0..70).map(move |other| (Nimber(heap), Nimber(other))))
    {
        let facts = ValueFacts(0).excluding(heap);
        assert_eq!(
            facts.equals(other),
            (heap == other && heap.0 < 25).then_some(false)
        );
        if heap != other {
            assert_eq!(facts.and(ValueFacts::exactly(other)).value(), Some(other));
        }
    }
}
