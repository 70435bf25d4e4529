//! What a guide's network is told of a choice in the solver's search.
//!
//! It has the engine's plan, with features of its own in the same tables. Each chain has a row, and
//! after those each move in the heap has one that is tied to no joint. All are in one region.

use nimstring_solver::quiet::{Chain, Choice, GROUND, Goal, OpenMove};

use super::features::{self, Feature, Joint, Kind, Table, in_units};
use super::input::{Input, Level, Links, POOLING};

/// How many rows a choice takes.
pub fn rows_of_choice(choice: &Choice) -> usize {
    choice.chains.len()
        + choice
            .moves
            .iter()
            .filter(|open| open.chain.is_none())
            .count()
}

/// The row of each move, counted from the choice's first.
pub fn rows_of_moves(choice: &Choice) -> impl Iterator<Item = usize> {
    let mut in_heap = choice.chains.len()..;
    choice
        .moves
        .iter()
        .filter_map(move |open| open.chain.map(usize::from).or_else(|| in_heap.next()))
}

impl Input {
    /// Adds a choice after the others.
    pub fn add_choice(&mut self, choice: &Choice) {
        let chains = &choice.chains[..];
        let joint_limit = chains
            .iter()
            .map(|chain| chain.ends()[1])
            .max()
            .unwrap_or(GROUND) as usize
            + 1;
        let joints = self.add_joints(chains, joint_limit);

        let (position, region) = (self.new_row(Level::Positions), self.new_row(Level::Regions));
        self.link(Links::EachRegion, region, 0, 1.0);
        self.link(Links::RegionsOfPosition, position, region, 1.0);
        for (feature, scale) in of_position(choice, joints) {
            self.link(Links::PositionFeatures, position, feature, scale);
        }

        let first = self.count(Level::Chains);
        for _ in 0..rows_of_choice(choice) {
            let row = self.new_row(Level::Chains);
            self.link(Links::ChainsOfRegion, region, row, POOLING);
            self.link(Links::RegionOfChain, row, region, 1.0);
        }
        self.cycles.read(chains, joint_limit);
        for (place, chain) in chains.iter().enumerate() {
            for feature in of_chain(chain, &self.joints) {
                self.link(Links::ChainFeatures, first + place, feature, 1.0);
            }
            self.tie_chain(chains, place, first + place);
        }

        let least_bulk = choice.moves.iter().map(|open| open.bulk).min().unwrap_or(0);
        for (open, row) in choice.moves.iter().zip(rows_of_moves(choice)) {
            for (feature, scale) in of_move(open, least_bulk) {
                self.link(Links::ChainFeatures, first + row, feature, scale);
            }
        }
    }
}

/// The rows of the table for chains that [`of_chain`] has. Those of moves follow.
const ROWS_FOR_CHAINS: usize = 128;

fn of_chain(chain: &Chain, joints: &[Joint]) -> [usize; 4] {
    let (kind, coins) = (Kind::of(chain), chain.coins as usize);
    let ends = chain.ends().map(|end| &joints[end as usize]);
    let [a, b] = ends.map(|joint| joint.strings.saturating_sub(2));

    let mut table = Table::default();
    let merges = table.case([(0, features::MERGES)]);
    [
        merges + features::merge(kind, coins, ends[0]),
        merges + features::merge(kind, coins, ends[1]),
        table.case([(kind as usize, Kind::COUNT), (coins, 14)]),
        table.case([(a.min(b), 3), (a.max(b), 3), (coins, 4)]),
    ]
}

fn of_move(open: &OpenMove, least_bulk: i32) -> [Feature; 5] {
    let mut table = Table::from(ROWS_FOR_CHAINS);
    let beyond_bulk = open.plain_rank - open.bulk;
    [
        (
            table.case([
                (open.chain.is_none().into(), 2),
                (open.wanted.0 as usize, 5),
            ]),
            1.0,
        ),
        (
            table.case([((beyond_bulk + 1000).max(0) as usize / 70, 36)]),
            1.0,
        ),
        (
            table.case([((open.bulk - least_bulk) as usize / 100, 14)]),
            1.0,
        ),
        (table.case([]), open.form),
        (table.case([]), open.credit),
    ]
}

fn of_position(choice: &Choice, joints: usize) -> [Feature; 5] {
    let count = |test: fn(&Chain) -> bool| choice.chains.iter().filter(|chain| test(chain)).count();
    let loops = count(Chain::is_loop);
    let long = count(features::is_long_chain);
    // The long chain rule: strings and coins together, and then the long chains too.
    let parity = (choice.chains.len() - loops + joints) % 2;
    let with_long = (parity + long) % 2;

    let mut table = Table::default();
    let long_chains = (table.case([(parity, 2), (long, 6)]), 1.0);
    let size = (table.case([]), in_units(joints as i32) / 2.0);
    match choice.goal {
        Goal::Beside(heap) => {
            let heap = heap.0 as usize;
            [
                long_chains,
                size,
                (table.case([(heap, 5), (parity, 2), (long, 6)]), 1.0),
                (table.case([(heap, 5), (with_long, 2)]), 1.0),
                (table.case([(choice.moves.len(), 32)]), 1.0),
            ]
        }
        Goal::Reach(target) => {
            const MOST_TARGET: i32 = 15;
            let coins = joints as i32
                + choice
                    .chains
                    .iter()
                    .map(|chain| chain.coins as i32)
                    .sum::<i32>();
            // Only targets of the coins' parity differ.
            let target = target + (target + coins).rem_euclid(2);
            let target_case = (target.clamp(-MOST_TARGET, MOST_TARGET) + MOST_TARGET) as usize;
            let short = |coins| {
                choice
                    .chains
                    .iter()
                    .any(|chain| chain.is_free() && chain.coins == coins)
                    .into()
            };
            [
                long_chains,
                size,
                (
                    table.case([(target_case, 2 * MOST_TARGET as usize + 1), (with_long, 2)]),
                    1.0,
                ),
                (
                    table.case([(with_long, 2), (short(1), 2), (short(2), 2), (loops, 3)]),
                    1.0,
                ),
                (table.case([(coins as usize, 28)]), 1.0),
            ]
        }
    }
}
