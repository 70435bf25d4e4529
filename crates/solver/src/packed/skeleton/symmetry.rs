//! Putting a skeleton's lengths in one order, whichever of its symmetries they came in.

use super::IN_PLACE;
use super::numbering::Ends;
use crate::packed::bytes::Bytes;

/// Three rounds of swaps that sort up to four parallel chains.
const SORTING_NETWORK: [&[(usize, usize)]; 3] = [&[(0, 1), (2, 3)], &[(0, 2), (1, 3)], &[(1, 2)]];
/// Marks the chain of a pair that takes the greater length. Doubled, it is a byte's top bit.
const TAKES_GREATER: u8 = 0x40;

/// Sorts the lengths of each set of chains that have the same ends.
#[derive(Clone, Copy)]
pub(super) struct ParallelSort {
    /// The chain that each is compared with, in each round.
    partners: [[u8; 16]; 3],
}

impl ParallelSort {
    pub fn new(chains: &[Ends]) -> Self {
        let mut partners = [IN_PLACE; 3];
        let mut first = 0;
        for parallel in chains.chunk_by(Ends::eq) {
            for (partners, swaps) in partners.iter_mut().zip(SORTING_NETWORK) {
                for (a, b) in swaps.iter().filter(|swap| swap.1 < parallel.len()) {
                    partners[first + a] = (first + b) as u8;
                    partners[first + b] = (first + a) as u8 | TAKES_GREATER;
                }
            }
            first += parallel.len();
        }
        Self { partners }
    }

    #[inline(always)]
    pub fn sorted<B: Bytes>(&self, mut lengths: B) -> B {
        for partners in self.partners {
            let partners = B::from_array(partners);
            let others = lengths.pick(partners);
            let (lesser, greater) = (lengths.min(others), lengths.max(others));
            lengths = lesser.blend(greater, partners.add(partners));
        }
        lengths
    }
}

/// The least that these symmetries make of the lengths, as one number.
#[inline(always)]
pub(super) fn least_image<B: Bytes>(lengths: B, first: [u8; 16], others: &[[u8; 16]]) -> u128 {
    #[inline(always)]
    fn number<B: Bytes>(lengths: B) -> u128 {
        let [low, high] = lengths.to_words();
        u128::from(high) << 64 | u128::from(low)
    }
    let mut least = number(lengths).min(number(lengths.pick(B::from_array(first))));
    for &symmetry in others {
        least = least.min(number(lengths.pick(B::from_array(symmetry))));
    }
    least
}
