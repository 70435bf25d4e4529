//! 128-bit table keys: a sum of hashed words that together spell out one labelled position.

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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key {
    pub low: u64,
    pub high: u64,
}

/// A bijection in which every input bit reaches the low and the high bits.
#[inline(always)]
pub(crate) fn scramble(word: u64) -> u64 {
    let product = (word ^ word >> 29).wrapping_mul(0x9fb2_1c65_1e98_df25);
    product ^ product >> 32
}

/// The two halves of the full product, one over the other, so that every input bit counts.
#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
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
    pub fn add(&mut self, word: u64) {
        let word = scramble(word);
        self.low = self
            .low
            .wrapping_add(fold(word ^ 0x243f_6a88_85a3_08d3, 0xa076_1d64_78bd_642f));
        self.high = self
            .high
            .wrapping_add(fold(word ^ 0x1319_8a2e_0370_7344, 0xe703_7ed1_a0b4_28db));
    }
}
