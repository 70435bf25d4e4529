//! The score of long chains and even loops in closed form, after Allcock (arXiv 1811.10747).

/// What the closed form needs to know of the free long parts.
#[derive(Clone, Copy, Default)]
pub struct Endgame {
    coins: i32,
    chains: i32,
    loops: i32,
    three_chains: i32,
    four_loops: i32,
    odd_loop: bool,
}

impl Endgame {
    /// Counts a chain of three or more coins, or a loop of four or more.
    pub fn add(&mut self, coins: u32, is_loop: bool) {
        self.coins += coins as i32;
        self.chains += i32::from(!is_loop);
        self.loops += i32::from(is_loop);
        self.three_chains += i32::from(!is_loop && coins == 3);
        self.four_loops += i32::from(is_loop && coins == 4);
        self.odd_loop |= is_loop && coins % 2 == 1;
    }

    /// The score of the player who must open a part. The form does not hold with an odd loop.
    pub fn score(&self) -> Option<i32> {
        (!self.odd_loop).then(|| -self.controllers_margin())
    }

    /// What a player who keeps control saves on the last part, unless there is none.
    pub fn last_part_bonus(&self) -> Option<i32> {
        match (self.chains, self.loops) {
            (0, 0) => None,
            (0, _) => Some(8),
            (chains, 1..) if chains == self.three_chains => Some(6),
            _ => Some(4),
        }
    }

    /// What a player nets who keeps control to the end.
    pub fn controlled_value(&self) -> i32 {
        self.coins - 4 * self.chains - 8 * self.loops + self.last_part_bonus().unwrap_or(0)
    }

    fn controllers_margin(&self) -> i32 {
        let Self {
            coins,
            chains,
            loops,
            three_chains,
            four_loops,
            ..
        } = *self;
        let controlled = self.controlled_value();
        if controlled >= 2 || coins == 0 {
            controlled
        } else if controlled == 0 && four_loops >= 1 && (loops, chains, three_chains) != (1, 2, 2) {
            0
        } else if three_chains == 0 || (three_chains == 1 && coins % 4 == 3) {
            match (coins % 4, four_loops % 2) {
                _ if controlled + 4 * four_loops >= 2 => {
                    controlled.rem_euclid(8).min((-controlled).rem_euclid(8))
                }
                (2, _) => 2,
                (0, 1) => 0,
                (0, _) => 4,
                (_, 1) => 1,
                _ => 3,
            }
        } else {
            2 - coins % 2
        }
    }
}
