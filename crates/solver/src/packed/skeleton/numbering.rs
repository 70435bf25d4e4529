//! One numbering of a skeleton's joints and chains, however it was spelt.

use super::spelling::{GROUND_RANK, Spelling, SpeltEnd};
use super::{IN_PLACE, MOST_JOINTS};

/// A key tries this many symmetries at most. Leaving one out only costs a position now and then.
const MOST_SYMMETRIES: usize = 23;
/// The number of the ground, which is past any joint's.
pub(super) const GROUND: u8 = GROUND_RANK;

/// The rank of the joint that has each number.
type Order = [u8; MOST_JOINTS];

/// The joints at a chain's ends, the lesser first.
pub(super) type Ends = [u8; 2];

#[derive(Clone, Copy)]
struct SpeltChain {
    ends: Ends,
    /// Its end at the joint of the lesser rank.
    near: SpeltEnd,
}

pub(super) struct Numbering {
    /// In order, so that parallel chains are side by side.
    pub chains: Vec<Ends>,
    /// An end of each chain in the spelling, and whether that is the second of its ends.
    pub spelt: Vec<(SpeltEnd, bool)>,
    /// For each symmetry that moves a joint, the chain that comes to each place.
    pub symmetries: Vec<[u8; 16]>,
}

impl Numbering {
    pub fn of(spelling: &Spelling) -> Self {
        let spelt = spelt_chains(spelling);
        let orders = best_orders(spelling, &spelt);

        let first = in_order(&spelt, &orders[0]);
        let mut place_of = IN_PLACE;
        for (place, chain) in (0..).zip(&first) {
            place_of[chain.index] = place;
        }
        let mut symmetries: Vec<_> = orders[1..]
            .iter()
            .map(|order| {
                let mut symmetry = IN_PLACE;
                for (place, chain) in in_order(&spelt, order).iter().enumerate() {
                    symmetry[place] = place_of[chain.index];
                }
                symmetry
            })
            .collect();
        symmetries.sort_unstable();
        symmetries.truncate(MOST_SYMMETRIES);

        Self {
            chains: first.iter().map(|chain| chain.ends).collect(),
            spelt: first
                .iter()
                .map(|chain| (spelt[chain.index].near, chain.is_turned))
                .collect(),
            symmetries,
        }
    }
}

/// Each chain once, between the ranks of its joints.
fn spelt_chains(spelling: &Spelling) -> Vec<SpeltChain> {
    let mut chains = Vec::with_capacity(IN_PLACE.len());
    for rank in 0..spelling.joints as u8 {
        let mut place = 0;
        while place < 4 {
            let near = SpeltEnd::new(rank, place);
            let far = spelling.far_rank(near);
            if (rank..=GROUND).contains(&far) {
                let ends = [rank, far];
                chains.push(SpeltChain { ends, near });
            }
            // Both ends of a loop are here, side by side.
            place += if far == rank { 2 } else { 1 };
        }
    }
    chains
}

/// All the orders of the joints that keep to their colours and give the greatest table of chains.
/// Any two of them differ by a symmetry.
fn best_orders(spelling: &Spelling, chains: &[SpeltChain]) -> Vec<Order> {
    let mut between = [[0_u8; GROUND as usize + 1]; MOST_JOINTS];
    for &SpeltChain { ends: [a, b], .. } in chains {
        between[usize::from(a)][usize::from(b)] += 1;
        if b != a && b != GROUND {
            between[usize::from(b)][usize::from(a)] += 1;
        }
    }
    // A joint's chains to those before it, to itself and to the ground. There are at most four.
    let row = |earlier: &[u8], joint: u8| {
        let others = earlier.iter().copied().chain([joint, GROUND]);
        others.fold(0, |row: u64, other| {
            row << 3 | u64::from(between[usize::from(joint)][usize::from(other)])
        })
    };

    let colours = &spelling.colours()[..spelling.joints];
    let (mut orders, mut longer) = (vec![Order::default()], Vec::new());
    for (number, &colour) in colours.iter().enumerate() {
        let mut greatest = 0;
        for mut order in orders.drain(..) {
            for (joint, _) in (0..).zip(colours).filter(|(_, other)| **other == colour) {
                let earlier = &order[..number];
                if earlier.contains(&joint) {
                    continue;
                }
                let row = row(earlier, joint);
                if row > greatest {
                    greatest = row;
                    longer.clear();
                }
                if row == greatest {
                    order[number] = joint;
                    longer.push(order);
                }
            }
        }
        std::mem::swap(&mut orders, &mut longer);
    }
    orders
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Renumbered {
    ends: Ends,
    /// Its place among the spelt chains.
    index: usize,
    /// Whether its ends changed places.
    is_turned: bool,
}

fn in_order(chains: &[SpeltChain], order: &Order) -> Vec<Renumbered> {
    let number = |rank: u8| {
        let number = order.iter().position(|&other| other == rank);
        number.map_or(GROUND, |number| number as u8)
    };
    let renumber = |(index, chain): (usize, &SpeltChain)| {
        let [a, b] = chain.ends.map(number);
        Renumbered {
            ends: [a.min(b), a.max(b)],
            index,
            is_turned: a > b,
        }
    };
    let mut chains: Vec<_> = chains.iter().enumerate().map(renumber).collect();
    chains.sort_unstable();
    chains
}
