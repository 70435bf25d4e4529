//! The vector kernels of [`Lanes`]: its key, and its connected parts.

use std::array::from_fn;

use super::key::{Domain, Key};
use super::lanes::{Lanes, UNUSED, bits};
use super::vector::{Kernel, Vector};
use crate::{Shortcut, Shortcuts};

const ROUNDS: usize = 3;
const LANE: [u16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Like `[0, 1, 2, 3].map(..)`, but sure to be inlined, as vector code must be.
macro_rules! each_slot {
    (|$k:ident| $body:expr) => {
        [
            each_slot!($k = 0, $body),
            each_slot!($k = 1, $body),
            each_slot!($k = 2, $body),
            each_slot!($k = 3, $body),
        ]
    };
    ($k:ident = $n:literal, $body:expr) => {{
        let $k: usize = $n;
        $body
    }};
}

#[inline(always)]
fn rows<V: Vector>(bytes: &[u8; 64]) -> [V; 4] {
    each_slot!(|k| V::widen(&bytes.as_chunks().0[k]))
}

#[inline(always)]
fn sum<V: Vector>([a, b, c, d]: [V; 4]) -> V {
    a.add(b).add(c.add(d))
}

#[inline(always)]
fn any<V: Vector>([a, b, c, d]: [V; 4]) -> V {
    a.or(b).or(c.or(d))
}

/// For each slot, the byte that the joint at its other end has, or 0 if there is no joint.
#[inline(always)]
fn across<V: Vector>(bytes: V, to: [V; 4]) -> [V; 4] {
    let table = bytes.table();
    each_slot!(|k| table.look_up(to[k].or(V::splat(0x8000))))
}

#[inline(always)]
fn in_set<V: Vector>(joints: u16) -> V {
    let lane_bits = V::from_array(from_fn(|lane| 1 << lane));
    V::splat(joints).and(lane_bits).eq(lane_bits)
}

/// The joints connected to the lowest one.
pub(super) struct FirstPart<'a>(pub &'a Lanes);

impl Kernel for FirstPart<'_> {
    type Output = u16;

    #[inline(always)]
    fn run<V: Vector>(self) -> u16 {
        let (joints, to) = (self.0.joints(), rows::<V>(&self.0.to));
        let mut found = joints & joints.wrapping_neg();
        let mut reached = in_set::<V>(found).shr::<15>();
        loop {
            for _ in 0..4 {
                reached = reached.or(any(across(reached, to)));
            }
            let before = std::mem::replace(&mut found, reached.gt(V::splat(0)).bits());
            if found == joints || found == before {
                return found;
            }
        }
    }
}

/// The key of a position, for its score or else for its value.
pub(super) struct KeyOf<'a, const SCORE: bool>(pub &'a Lanes, pub Shortcuts);

impl<const SCORE: bool> Kernel for KeyOf<'_, SCORE> {
    type Output = Key;

    #[inline(always)]
    fn run<V: Vector>(self) -> Key {
        let Self(lanes, shortcuts) = self;
        let (to, mut length) = (rows::<V>(&lanes.to), rows::<V>(&lanes.length));
        if !SCORE && shortcuts.has(Shortcut::Lengths) {
            length = forget_lengths(to, length);
        }
        // Five low bits are left for the far joint's rank. They hold 16 for the ground and 17 for no chain.
        let kind =
            each_slot!(|k| length[k].shl::<5>().or(to[k].gt(V::splat(127)).and(to[k]).and(V::splat(0x11))));
        let lane = V::from_array(LANE);
        let rank =
            if shortcuts.has(Shortcut::Isomorphism) { rank(colours(to, kind), lanes.joints()) } else { lane };
        let far = across(rank, to);
        let mut ends = each_slot!(|k| kind[k].or(far[k]));
        for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (ends[a], ends[b]) = (ends[a].min(ends[b]), ends[a].max(ends[b]));
        }
        ends[0] = ends[0].or(rank.shl::<12>());
        let words = V::transpose(ends);

        let mut key = Key::new(if SCORE { Domain::LanesScore } else { Domain::LanesValue });
        bits(lanes.joints().into()).for_each(|joint| key.add(words[usize::from(joint % 16)]));
        if SCORE {
            // A joint's word has no bits in its top four, where these three words are told apart.
            const LOW: u64 = (1 << 60) - 1;
            key.add(lanes.free as u64 & LOW | 1 << 60);
            key.add((lanes.free >> 120) as u64 | u64::from(lanes.short) << 8 | 2 << 60);
            if lanes.free >> 60 != 0 {
                key.add((lanes.free >> 60) as u64 & LOW | 3 << 60);
            }
        }
        key
    }
}

/// Gives two coins to each shorter chain that would make a long one with any neighbour.
#[inline(always)]
fn forget_lengths<V: Vector>(to: [V; 4], length: [V; 4]) -> [V; 4] {
    let [zero, one, two, three] = each_slot!(|k| V::splat(k as u16));
    let length = each_slot!(|k| length[k].or(to[k].eq(V::splat(UNUSED.into())).and(V::splat(4))));
    let untied = any(each_slot!(|k| length[k].eq(three))).eq(zero);
    let has_empty = any(each_slot!(|k| length[k].eq(zero)));
    let has_two_small = V::splat(!0).gt(sum(each_slot!(|k| two.gt(length[k]))));
    // Bit 0 stops a chain of one coin from growing, and bit 1 a chain of none.
    let stops = has_empty.and(one).or(has_two_small.and(two)).and(untied);
    let far = across(stops, to);
    each_slot!(|k| length[k].max(stops.or(far[k]).and(two.sub(length[k])).eq(zero).and(two)))
}

/// A few rounds of colour refinement. Colours only choose the labelling: a collision costs time, not truth.
#[inline(always)]
fn colours<V: Vector>(to: [V; 4], kind: [V; 4]) -> V {
    let weight = each_slot!(|k| {
        let product = kind[k].add(V::splat(0x3b5)).mul(V::splat(0x9e35));
        product.xor(product.shr::<7>()).mul(V::splat(0x6c8d))
    });
    let mut colour = sum(weight);
    for _ in 0..ROUNDS {
        let far = across(colour.shr::<8>(), to);
        colour = colour.add(sum(each_slot!(|k| far[k].mul(weight[k]))));
        colour = colour.xor(colour.shr::<7>()).mul(V::splat(0x2d4b));
    }
    colour
}

/// Numbers the joints from 0 by colour, and by lane where colours tie.
#[inline(always)]
fn rank<V: Vector>(colour: V, joints: u16) -> V {
    let dead = in_set::<V>(!joints).shr::<1>();
    let order = colour.shr::<1>().and(V::splat(0x7ff0)).or(V::from_array(LANE)).or(dead);
    let mut rank = V::splat(0);
    for other in std::hint::black_box(&order.to_array()) {
        rank = rank.sub(order.gt(V::splat(*other)));
    }
    rank
}
