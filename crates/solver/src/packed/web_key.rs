//! The key of a web: label the joints so that isomorphic webs mostly agree, then hash the labelled
//! chains.
//!
//! Any labelling gives a sound key. A poor one only makes the search meet a position twice.

use super::chain::{Chain, GROUND};
use super::key::{Domain, Key, scramble};

const ROUNDS: usize = 3;
/// This many joints are ranked by comparing all pairs, which compiles to vector code.
const FEW: usize = 16;
const UNLABELLED: u32 = u32::MAX;

/// A chain between two joints as they are numbered here.
#[derive(Clone, Copy)]
struct Edge {
    a: usize,
    b: usize,
    /// A hash of its length. It is odd, so that multiplying by it loses nothing.
    weight: u64,
}

impl Edge {
    /// XOR cancels the given end, whichever it is.
    fn far_end(self, end: usize) -> usize {
        self.a ^ self.b ^ end
    }
}

/// The upper half of a colour, which is enough to order a few.
fn shortened(colour: u64) -> i32 {
    (colour >> 32) as i32
}

/// The place of a joint that has the lowest of the ranks that are shared.
fn first_tied(ranks: &[u32]) -> Option<usize> {
    let mut seen = 0_u32;
    let mut shared = 0_u32;
    for rank in ranks {
        shared |= seen & 1 << rank;
        seen |= 1 << rank;
    }
    ranks
        .iter()
        .position(|&rank| rank == shared.trailing_zeros())
}

/// Buffers for the labelling. Joints are numbered from 1 here, and 0 is the ground.
#[derive(Clone, Default)]
pub(super) struct Labels {
    edges: Vec<Edge>,
    colour: Vec<u64>,
    next: Vec<u64>,
    order: Vec<(u64, usize)>,
    label: Vec<u32>,
    /// Linked lists of the chain ends at each joint: end `2i` and `2i + 1` belong to chain `i`.
    first_end: Vec<usize>,
    next_end: Vec<usize>,
    frontier: Vec<usize>,
}

impl Labels {
    /// `dense` must be 0 at each of the chains' joints.
    pub fn key(
        &mut self,
        chains: &[Chain],
        dense: &mut [u32],
        domain: Domain,
        relabel: bool,
    ) -> Key {
        self.number_as_met(chains, dense);
        if relabel {
            self.refine();
            if !self.rank_few() {
                self.rank();
            }
        }

        let mut key = Key::new(domain);
        for (chain, edge) in chains.iter().zip(&self.edges) {
            // One word spells out the chain. A search takes too few chains for a label to pass 15
            // bits.
            let a = u64::from(self.label[edge.a]);
            let b = u64::from(self.label[edge.b]);
            let ends = a.min(b) << 15 | a.max(b);
            key.add(u64::from(chain.is_loop()) << 62 | ends << 32 | u64::from(chain.coins));
        }
        key
    }

    /// Those of the last web that was keyed.
    pub fn joints(&self) -> usize {
        self.label.len() - 1
    }

    /// Numbers the joints in the order that the chains name them, and labels each with its number.
    #[inline(always)]
    fn number_as_met(&mut self, chains: &[Chain], dense: &mut [u32]) {
        let mut joints = 0;
        let mut number = |joint: u32| {
            if joint != GROUND && dense[joint as usize] == 0 {
                joints += 1;
                dense[joint as usize] = joints;
            }
            dense[joint as usize] as usize
        };
        self.edges.clear();
        self.edges.extend(chains.iter().map(|chain| Edge {
            a: number(chain.a),
            b: number(chain.b),
            weight: scramble(u64::from(chain.coins) + 1) | 1,
        }));
        self.label.clear();
        self.label.extend(0..=joints);
    }

    /// Colours each joint by a hash of its surroundings.
    fn refine(&mut self) {
        const JOINT_COLOUR: u64 = 0x51_7cc1_b727_220a;
        const GROUND_COLOUR: u64 = 0x2545_f491_4f6c_dd1d;

        self.colour.clear();
        self.colour.resize(self.label.len(), JOINT_COLOUR);
        for _ in 0..ROUNDS {
            self.colour[0] = GROUND_COLOUR;
            self.next.clone_from(&self.colour);
            for &Edge { a, b, weight } in &self.edges {
                self.next[a] = self.next[a].wrapping_add(self.colour[b].wrapping_mul(weight));
                self.next[b] = self.next[b].wrapping_add(self.colour[a].wrapping_mul(weight));
            }
            self.colour
                .iter_mut()
                .zip(&self.next)
                .for_each(|(colour, &next)| *colour = scramble(next));
        }
    }

    /// Labels a few joints in order of colour. A tie is broken by recolouring one joint and its
    /// neighbours. False, with nothing changed, if there are too many joints or the ties do not
    /// end.
    fn rank_few(&mut self) -> bool {
        let joints = self.label.len() - 1;
        if joints > FEW {
            return false;
        }
        let mut colours = [0; FEW];
        for (own, &colour) in colours.iter_mut().zip(&self.colour[1..]) {
            *own = shortened(colour);
        }
        for round in 1..=FEW as u64 {
            let mut ranks = [0_u32; FEW];
            for &other in &colours[..joints] {
                ranks
                    .iter_mut()
                    .zip(colours)
                    .for_each(|(rank, own)| *rank += u32::from(own > other));
            }
            let Some(place) = first_tied(&ranks[..joints]) else {
                self.label[1..]
                    .iter_mut()
                    .zip(ranks)
                    .for_each(|(label, rank)| *label = rank + 1);
                return true;
            };

            let joint = place + 1;
            let mark = scramble(round);
            colours[place] ^= shortened(mark);
            for edge in self
                .edges
                .iter()
                .filter(|edge| edge.a == joint || edge.b == joint)
            {
                if let Some(far) = edge.far_end(joint).checked_sub(1) {
                    colours[far] =
                        colours[far].wrapping_add(shortened(mark.wrapping_mul(edge.weight)));
                }
            }
        }
        false
    }

    /// Labels in order of colour if no two tie, and otherwise outwards from a joint of the rarest
    /// colour.
    fn rank(&mut self) {
        self.order.clear();
        self.order
            .extend(self.colour.iter().copied().zip(0..).skip(1));
        self.order.sort_unstable();
        let classes = self.order.chunk_by(|a, b| a.0 == b.0);
        if classes.clone().count() == self.order.len() {
            (1..)
                .zip(&self.order)
                .for_each(|(label, &(_, joint))| self.label[joint] = label);
        } else if let Some(rarest) = classes.min_by_key(|class| class.len()) {
            self.spread(rarest[0].1);
        }
    }

    /// Labels outwards from one joint. Each label recolours its neighbours, which breaks their
    /// ties.
    fn spread(&mut self, start: usize) {
        let Self {
            edges,
            colour,
            order,
            label,
            first_end,
            next_end,
            frontier,
            next: touched,
        } = self;
        first_end.clear();
        first_end.resize(label.len(), usize::MAX);
        next_end.clear();
        for (end, joint) in edges.iter().flat_map(|edge| [edge.a, edge.b]).enumerate() {
            next_end.push(std::mem::replace(&mut first_end[joint], end));
        }
        label[1..].fill(UNLABELLED);
        touched.fill(0);
        frontier.clear();
        frontier.push(start);
        let mut other_parts = order.iter().map(|&(_, joint)| joint);
        for fresh in 1.. {
            let least = (0..frontier.len()).min_by_key(|&place| colour[frontier[place]]);
            let chosen = least.map(|place| frontier.swap_remove(place));
            let Some(joint) =
                chosen.or_else(|| other_parts.find(|&joint| label[joint] == UNLABELLED))
            else {
                return;
            };
            label[joint] = fresh;
            let (mut end, mark) = (first_end[joint], scramble(fresh.into()));
            while let Some(edge) = edges.get(end / 2) {
                let far = edge.far_end(joint);
                if label[far] == UNLABELLED {
                    colour[far] = colour[far].wrapping_add(mark.wrapping_mul(edge.weight));
                    if std::mem::replace(&mut touched[far], 1) == 0 {
                        frontier.push(far);
                    }
                }
                end = next_end[end];
            }
        }
    }
}
