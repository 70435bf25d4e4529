//! The chances of the three results.

use std::cmp::Ordering;

use crate::belief::Margins;

/// A result that may happen is given at least this chance. Only a proof may claim a certainty.
const LEAST_DOUBT: f32 = 0.005;

/// One player's chances with best play. They add up to 1, and 0 means that a result cannot happen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Chances {
    pub loss: f32,
    pub tie: f32,
    pub win: f32,
}

impl Chances {
    /// Those of a player whose margin is proved to compare with 0 like this.
    pub fn sure(result: Ordering) -> Self {
        Self {
            loss: result.is_lt().into(),
            tie: result.is_eq().into(),
            win: result.is_gt().into(),
        }
    }

    /// The chance of winning, with a tie counting half.
    pub fn points(self) -> f32 {
        self.win + self.tie / 2.0
    }

    /// The chance of a tie, unless there can be none.
    pub fn possible_tie(self) -> Option<f32> {
        (self.tie > 0.0).then_some(self.tie)
    }

    /// The other player's.
    #[must_use]
    pub fn other(self) -> Self {
        Self {
            loss: self.win,
            tie: self.tie,
            win: self.loss,
        }
    }

    /// The same, with so much of a win and a tie turned into a loss that it has these fewer points.
    #[must_use]
    pub(crate) fn lowered_to(self, points: f32) -> Self {
        let kept = points / self.points();
        let [tie, win] = [self.tie * kept, self.win * kept];
        Self {
            loss: 1.0 - tie - win,
            tie,
            win,
        }
    }

    /// Those of a player who may choose between two games.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        let [loss, win] = [self.loss.min(other.loss), self.win.max(other.win)];
        // To subtract from 1 would leave a rounding error where there can be no tie.
        let can_tie = self.tie > 0.0 || other.tie > 0.0;
        let tie = f32::from(can_tie) * (1.0 - loss - win).max(0.0);
        Self { loss, tie, win }
    }

    /// The least chance that the result is worse with the later chances than with these.
    pub fn fall_to(self, later: Self) -> f32 {
        (self.win - later.win).max(later.loss - self.loss)
    }

    /// The nearest chances that rule out just what a proof does.
    #[must_use]
    pub fn within(self, proved: Margins) -> Self {
        // Every margin that the game can end with has the parity of these limits.
        let can_tie = proved.low % 2 == 0 && (proved.low..=proved.high).contains(&0);
        let [can_lose, can_win] = [proved.low < 0, proved.high > 0];

        // A tie is the nearest result to a win or a loss that is ruled out.
        let ruled_out = f32::from(!can_lose) * self.loss + f32::from(!can_win) * self.win;
        let [loss, tie, win] = [
            (self.loss, can_lose),
            (self.tie + ruled_out, can_tie),
            (self.win, can_win),
        ]
        .map(|(chance, is_possible)| f32::from(is_possible) * chance.max(LEAST_DOUBT));

        let total = loss + tie + win;
        Self {
            loss: loss / total,
            tie: tie / total,
            win: win / total,
        }
    }
}
