//! 128-bit table keys: a sum of hashed words that together spell out one labelled position.

use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::product::whole_product;

/// Which game and which packed form a key belongs to, so that their keys never meet.
#[derive(Clone, Copy)]
pub(crate) enum Domain {
    LanesValue = 1,
    LanesScore,
    WebValue,
    WebScore,
    Numbered,
    WideValue,
    WideScore,
    Spelling,
    Skeleton,
    LongPart,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key {
    pub low: u64,
    pub high: u64,
}

/// A bijection in which every input bit reaches the low and the high bits.
#[inline(always)]
pub(crate) const fn scramble(word: u64) -> u64 {
    let product = (word ^ word >> 29).wrapping_mul(0x9fb2_1c65_1e98_df25);
    product ^ product >> 32
}

/// The two halves of the full product, one over the other, so that every input bit counts.
#[inline(always)]
const fn fold(a: u64, b: u64) -> u64 {
    let [low, high] = whole_product(a, b);
    low ^ high
}

impl Key {
    #[inline(always)]
    pub fn new(domain: Domain) -> Self {
        let mut key = Self::default();
        key.add(!(domain as u64));
        key
    }

    /// A sum has no order, so the words need no sorting. The constants are arbitrary, but saved
    /// work depends on them.
    #[inline(always)]
    pub const fn add(&mut self, word: u64) {
        let word = scramble(word);
        self.low = self
            .low
            .wrapping_add(fold(word ^ 0x243f_6a88_85a3_08d3, 0xa076_1d64_78bd_642f));
        self.high = self
            .high
            .wrapping_add(fold(word ^ 0x1319_8a2e_0370_7344, 0xe703_7ed1_a0b4_28db));
    }

    /// The key of both keys' words together.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self {
            low: self.low.wrapping_add(other.low),
            high: self.high.wrapping_add(other.high),
        }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self {
            low: self.low.wrapping_sub(other.low),
            high: self.high.wrapping_sub(other.high),
        }
    }
}

/// A hash of its own for the positions that have something in common, such as their skeleton.
#[derive(Clone, Copy)]
pub(super) struct Seeds([u64; 4]);

impl Seeds {
    pub fn new(common: Key) -> Self {
        let Key { low, high } = common;
        Self([
            low,
            high,
            scramble(low ^ !high.rotate_left(32)),
            scramble(high.wrapping_sub(low)),
        ])
    }

    /// Each half of the key is one product of the number's two words, both hidden by a seed.
    #[inline(always)]
    pub fn key(&self, number: u128) -> Key {
        let (Self([a, b, c, d]), low, high) = (self, number as u64, (number >> 64) as u64);
        Key {
            low: fold(low ^ a, high ^ b),
            high: fold(low ^ c, high ^ d),
        }
    }
}

/// For a map whose keys are [`Key`]s, which need no more hashing.
pub(super) type KeyedBy = BuildHasherDefault<LowHalf>;

#[derive(Default)]
pub(super) struct LowHalf(u64);

impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.low);
    }
}

impl Hasher for LowHalf {
    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = scramble(self.0 ^ u64::from(byte));
        }
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = word;
    }
}
