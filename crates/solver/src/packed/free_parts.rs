//! The chains and loops that have come free of every joint, as [`Lanes`](super::Lanes) keeps them
//! for scores.
//!
//! ```text
//! long    byte 15 ... byte 3   byte 2    byte 1    byte 0
//!            0          0      0x80|4      5         3        a 3-chain, a 5-chain and a 4-loop
//!
//! short   bit 3   bit 2   bit 1   bit 0
//!           0       1       1       0                         one part of 2 coins and one of 1
//! ```
//!
//! The long parts are sorted, so equal sets have equal bits and need no relabelling for a key.

use super::Offer;
use crate::endgame::Endgame;

/// Marks a loop among the long parts. It sorts after every chain.
const LOOP: u8 = 0x80;
/// The coins of a long part fill the bits below [`LOOP`].
pub(super) const MOST_COINS: u32 = LOOP as u32 - 1;
/// One in each byte.
pub(super) const MOST_LONG: u32 = 16;
/// One of each size, from none to the three coins of a short loop.
pub(super) const MOST_SHORT: u32 = 4;

/// The long parts, each of which leaves its taker a choice.
#[derive(Clone, Copy, Default)]
pub(super) struct LongParts(pub u128);

#[derive(Clone, Copy)]
pub(super) struct LongPart(u8);

impl LongPart {
    #[inline(always)]
    pub fn coins(self) -> u32 {
        (self.0 & !LOOP).into()
    }

    #[inline(always)]
    pub fn is_loop(self) -> bool {
        self.0 >= LOOP
    }

    #[inline(always)]
    pub fn offer(self) -> Offer {
        if self.is_loop() {
            Offer::free_loop(self.coins())
        } else {
            Offer::chain(self.coins())
        }
    }
}

/// All ones in the bytes below this place.
#[inline(always)]
fn bytes_below(place: usize) -> u128 {
    (1 << (8 * place)) - 1
}

impl LongParts {
    /// The chains from the shortest, then the loops from the shortest.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = LongPart> {
        self.0
            .to_le_bytes()
            .into_iter()
            .take_while(|&byte| byte != 0)
            .map(LongPart)
    }

    /// How many are chains, and how many loops.
    #[inline(always)]
    pub fn counts(self) -> [u32; 2] {
        let all = (u128::BITS - self.0.leading_zeros()).div_ceil(u8::BITS);
        let loops = (self.0 & u128::from_le_bytes([LOOP; 16])).count_ones();
        [all - loops, loops]
    }

    /// There must be a place left.
    #[inline(always)]
    pub fn insert(&mut self, part: Offer) {
        let is_loop = part.handout == Offer::LOOP_HANDOUT;
        let byte = part.coins as u8 | if is_loop { LOOP } else { 0 };
        let below = bytes_below(self.iter().take_while(|other| other.0 < byte).count());
        // The larger parts move up a byte, and `below + 1` is a 1 in the byte that they leave.
        self.0 = self.0 & below | (u128::from(byte) * (below + 1)) | (self.0 & !below) << 8;
    }

    #[inline(always)]
    pub fn remove(&mut self, place: usize) -> Offer {
        let part = self.get(place);
        let below = bytes_below(place);
        self.0 = self.0 & below | self.0 >> 8 & !below;
        part.offer()
    }

    #[inline(always)]
    pub fn get(self, place: usize) -> LongPart {
        LongPart((self.0 >> (8 * place)) as u8)
    }

    /// These parts as the closed form takes them.
    #[inline(always)]
    pub fn endgame(self) -> Endgame {
        let mut endgame = Endgame::default();
        for part in self.iter() {
            endgame.add(part.coins(), part.is_loop());
        }
        endgame
    }
}

/// The short parts, which leave no choice. Two of one size cancel, so each size needs one bit.
#[derive(Clone, Copy, Default)]
pub(super) struct ShortParts(pub u8);

impl ShortParts {
    /// Adds a part of this size, or takes away the one that is here. True if one was here.
    #[inline(always)]
    pub fn toggle(&mut self, coins: u8) -> bool {
        self.0 ^= 1 << coins;
        self.0 >> coins & 1 == 0
    }
}
