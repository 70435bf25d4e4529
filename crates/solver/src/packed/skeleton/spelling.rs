//! Reading the skeleton off a position in lanes.

use crate::packed::colours::{
    Stage, across, break_ties, each_slot, load, ranks, refine_all, rows, sort, start,
};
use crate::packed::key::{Domain, Key};
use crate::packed::lanes::{LANES, Narrow, SLOTS, bits};
use crate::packed::vector::Vector;

/// An end is the rank of its far joint, over the lower slot of its chain.
const SLOT_BITS: i32 = SLOTS.ilog2() as i32;
/// The ranks of a joint's four ends.
const FAR_RANKS: u64 = 0x07c0_07c0_07c0_07c0;
/// The far rank of an end at the ground. That of an unused slot is one more.
pub(super) const GROUND_RANK: u8 = LANES;

/// The joints of a position, in the order of their colours. Where colours tie, two positions with
/// one skeleton may be spelt differently.
pub(super) struct Spelling {
    /// Tells spellings apart, whatever their slots.
    pub key: Key,
    pub joints: usize,
    /// Each joint's four ends, sorted by where they lead.
    ends: [u64; LANES as usize],
    /// The rank of each lane.
    ranks: [u16; LANES as usize],
    colours: [u16; LANES as usize],
}

/// One end of a spelling: four times its joint's rank, and its place among the joint's ends.
#[derive(Clone, Copy, Default)]
pub(super) struct SpeltEnd(u8);

impl SpeltEnd {
    pub fn new(rank: u8, place: u8) -> Self {
        Self(4 * rank + place)
    }

    #[inline(always)]
    pub fn rank(self) -> u8 {
        self.0 / 4 % LANES
    }
}

/// Colours the joints of each position by its skeleton alone.
#[inline(always)]
pub(super) fn colour<V: Vector>(batch: &[&Narrow], stages: &mut [[Stage; 1]]) {
    for (lanes, stage) in batch.iter().zip(&mut *stages) {
        start::<V, 1>(stage, [rows(&lanes.to[0])], [[V::splat(0); 4]], true);
    }
    refine_all::<V, 1>(stages);
}

impl Spelling {
    /// The spelling of a position whose joints have been coloured.
    #[inline(always)]
    pub fn new<V: Vector>(lanes: &Narrow, stages: &mut [Stage; 1]) -> Self {
        const SLOT: [u8; 64] = {
            let (mut slots, mut slot) = ([0; 64], 0);
            while slot < SLOTS {
                slots[slot as usize] = slot;
                slot += 1;
            }
            slots
        };
        let joints = lanes.joints(0);
        break_ties::<V, 1>(stages, [joints]);
        let [stage] = &*stages;
        let rank = ranks(V::from_array(stage.colour), stages);

        let (far, kind) = (across([rank], stage.places()), load::<V>(&stage.kind));
        let (slot, twin) = (rows::<V>(&SLOT), rows::<V>(&lanes.to[0]));
        let mut ends = each_slot!(|k| {
            let far_rank = kind[k].or(far[k]);
            far_rank.shl::<SLOT_BITS>().or(slot[k].min(twin[k]))
        });
        sort(&mut ends);
        let (words, ranks) = (V::transpose(ends), rank.to_array());

        let mut spelling = Self {
            key: Key::new(Domain::Spelling),
            joints: joints.count_ones() as usize,
            ends: [0; LANES as usize],
            ranks,
            colours: stage.colour,
        };
        for lane in bits(joints.into()).map(|lane| usize::from(lane % LANES)) {
            let rank = ranks[lane] % u16::from(LANES);
            spelling.ends[usize::from(rank)] = words[lane];
            spelling.key.add(words[lane] & FAR_RANKS | u64::from(rank));
        }
        spelling
    }

    #[inline(always)]
    fn end(&self, end: SpeltEnd) -> u16 {
        (self.ends[usize::from(end.rank())] >> (16 * (end.0 % 4))) as u16
    }

    /// The lower slot of an end's chain.
    #[inline(always)]
    pub fn slot(&self, end: SpeltEnd) -> u8 {
        self.end(end) as u8 % SLOTS
    }

    pub fn far_rank(&self, end: SpeltEnd) -> u8 {
        (self.end(end) >> SLOT_BITS) as u8
    }

    #[inline(always)]
    pub fn rank_of_slot(&self, slot: u8) -> u8 {
        self.ranks[usize::from(slot % LANES)] as u8
    }

    /// The colour of each rank. Joints that a symmetry swaps have the same.
    pub fn colours(&self) -> [u16; LANES as usize] {
        let mut by_rank = [0; LANES as usize];
        for (&rank, colour) in self.ranks.iter().zip(self.colours) {
            // The low bits are the lane, which broke the ties.
            by_rank[usize::from(rank)] = colour / u16::from(LANES);
        }
        by_rank
    }
}
