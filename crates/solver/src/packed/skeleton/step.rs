//! What opening one chain does to a skeleton, whatever the lengths.
//!
//! Lengths are counted in strings here, because those of chains that merge just add up. So a step
//! can be found by making the cut once in the general form, with another power of two in each
//! chain: the bits of every length that results say which chains it is made of.

use super::atlas::SkeletonId;
use super::free::LOOP;
use super::position::Skeletal;
use super::{MOST_CHAINS, NO_CHAIN, numbering};
use crate::packed::bytes::Bytes;
use crate::packed::lanes::{Narrow, bits};
use crate::packed::names::{EndName, EndNames, SlotNames};
use crate::packed::{Chain, GROUND, Offer, Scratch, Web};

/// A cut leaves at most 14 chains, so the two parts that it may set free go after those.
const FIRST_FREED: usize = MOST_CHAINS - 1;
/// The first chain has 2 to this power of strings, which makes it long.
const FIRST_BIT: u32 = 2;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Step {
    /// Each chain that is left is up to three of those before. These are their places.
    pieces: [[u8; 16]; 3],
    pub to: SkeletonId,
    /// For each part that comes free, [`LOOP`] if it is one.
    loops: [u8; 2],
    /// That of the chain, if it is a dipper's loop.
    stalk: u8,
}

/// For the first and the second end of each chain that a step leaves, the end that it was.
/// That is a chain's place, and 16 more for its second end.
#[derive(Clone, Copy)]
pub(super) struct Renaming([[u8; 16]; 2]);

impl Step {
    #[inline(always)]
    pub fn offer(&self, strings: &[u8; 16], chain: usize) -> Offer {
        let coins = u32::from(strings[chain % 16]) - 1;
        if self.stalk == NO_CHAIN {
            Offer::chain(coins)
        } else {
            Offer::dipper(coins, u32::from(strings[usize::from(self.stalk % 16)]) - 1)
        }
    }

    /// The strings of the chains that are left, and those of the two parts that come free.
    #[inline(always)]
    pub fn take<B: Bytes>(&self, strings: B) -> (B, [u8; 2]) {
        const CHAINS: [u8; 16] = (u128::MAX >> 16).to_le_bytes();
        let [a, b, c] = self.pieces;
        let merged = strings
            .pick(B::from_array(a))
            .add(strings.pick(B::from_array(b)))
            .add(strings.pick(B::from_array(c)));
        let freed = (merged.to_words()[1] >> 48) as u16 | u16::from_le_bytes(self.loops);
        (merged.and(B::from_array(CHAINS)), freed.to_le_bytes())
    }

    /// Makes the chain at a place out of those whose bits are in its strings.
    fn set_pieces(&mut self, place: usize, chain: &Chain) {
        let strings = chain.coins + u32::from(!chain.is_loop());
        for (pieces, piece) in self.pieces.iter_mut().zip(places_in(strings)) {
            pieces[place] = piece;
        }
    }
}

impl Renaming {
    /// The place of an end that has no name.
    const NONE: u8 = 0x90;

    #[inline(always)]
    pub fn apply<B: Bytes>(&self, [firsts, seconds]: [[u8; 16]; 2]) -> [[u8; 16]; 2] {
        #[inline(always)]
        fn pick<B: Bytes>(firsts: B, seconds: B, places: [u8; 16]) -> [u8; 16] {
            // Each sum has its top bit clear only for the places of its own half.
            let places = B::from_array(places);
            let of_firsts = places.min(B::splat(16)).add(B::splat(0x70));
            let of_seconds = places.add(B::splat(0xf0));
            firsts
                .pick(of_firsts)
                .or(seconds.pick(of_seconds))
                .to_array()
        }
        let (firsts, seconds) = (B::from_array(firsts), B::from_array(seconds));
        [
            pick(firsts, seconds, self.0[0]),
            pick(firsts, seconds, self.0[1]),
        ]
    }
}

fn places_in(strings: u32) -> impl Iterator<Item = u8> {
    bits((strings >> FIRST_BIT).into())
}

/// Works out the step of each of a skeleton's chains.
#[cold]
pub(super) fn explore(skeleton: SkeletonId, scratch: &mut Scratch) {
    let joint = |end: u8| match end {
        numbering::GROUND => GROUND,
        _ => u32::from(end) + 1,
    };
    // An end's name is one more than its place in a renaming, since 0 is no name.
    let traced = |(place, &[a, b]): (u8, &numbering::Ends)| Chain {
        names: EndNames([place + 1, place + 17].map(EndName)),
        ..Chain::new(joint(a), joint(b), (1 << FIRST_BIT << place) - 1)
    };
    let chains: Vec<_> = (0..)
        .zip(scratch.atlas.chains(skeleton))
        .map(traced)
        .collect();

    let mut left = Vec::new();
    let steps = (0..chains.len())
        .map(|place| {
            left.clone_from(&chains);
            trace(place, &mut left, scratch)
        })
        .collect();
    scratch.atlas.add_steps(skeleton, steps);
}

/// Opens one of the chains, and reads from their lengths and names where each has gone.
fn trace(place: usize, left: &mut Vec<Chain>, scratch: &mut Scratch) -> (Step, Renaming) {
    let offer = Web::over(left, 0).open_in_place(place, left);
    let mut offered = places_in(offer.coins as u32 + 1);
    let mut step = Step {
        pieces: [[NO_CHAIN; 16]; 3],
        to: SkeletonId::default(),
        loops: [0; 2],
        stalk: offered
            .find(|&other| usize::from(other) != place)
            .unwrap_or(NO_CHAIN),
    };
    for (number, part) in left.extract_if(.., |chain| chain.is_free()).enumerate() {
        step.set_pieces(FIRST_FREED + number, &part);
        step.loops[number] = if part.is_loop() { LOOP } else { 0 };
    }

    // The atlas puts the chains in its own order. With its index for a length, each is found again.
    let mut indexed = [Chain::new(GROUND, GROUND, 0); MOST_CHAINS];
    for ((indexed, &chain), coins) in indexed.iter_mut().zip(&*left).zip(0..) {
        *indexed = Chain { coins, ..chain };
    }
    let mut names = SlotNames::default();
    let lanes = Narrow::pack(&indexed[..left.len()], &mut names, |joint| joint as u8 - 1)
        .expect("a cut leaves no joint with more strings than it had");
    let ordered = Skeletal::of(&lanes, &names, &mut scratch.atlas);

    step.to = ordered.skeleton;
    for (place, &strings) in ordered.strings[..left.len()].iter().enumerate() {
        step.set_pieces(place, &left[usize::from(strings) - 1]);
    }
    let end = |name: u8| name.checked_sub(1).unwrap_or(Renaming::NONE);
    (step, Renaming(ordered.names.map(|names| names.map(end))))
}
