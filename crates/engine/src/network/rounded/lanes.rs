//! Sixteen whole numbers at once, and the portable way to work with them.

use bytemuck::cast;
use wide::{i16x8, i16x16, i32x4, i32x8};

use super::scale::WEIGHT_BITS;
use crate::network::matrix::BLOCK;

/// A block of whole numbers, as it lies in memory.
pub type RoundedBlock = i16x16;

/// The number of a block that each of two halves of [`Sums`] gives. It is the order in which AVX2 packs.
pub const COLUMNS_OF_SUMS: [[usize; BLOCK / 2]; 2] =
    [[0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]];

/// What two neighbouring numbers of a row are multiplied by, for each half of a block of sums.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct PairWeights(pub [RoundedBlock; 2]);

/// A block in registers. Every implementation gives the same numbers.
pub trait Lanes: Copy {
    fn load(block: &RoundedBlock) -> Self;
    fn store(self) -> RoundedBlock;
    /// Two numbers, eight times over.
    fn repeat(pair: [i16; 2]) -> Self;
    /// A sum that is too large stops at the limit.
    fn plus(self, other: Self) -> Self;
    /// Times a fraction above -1, rounded.
    fn share(self, fraction: Self) -> Self;
    fn rectified(self) -> Self;
}

/// A block of a product in registers, with twice the bits. Every implementation gives the same numbers.
pub trait Sums: Copy {
    type Lanes: Lanes;
    /// The rows of a product that are summed together.
    const ROWS: usize;
    /// Whether the registers hold all the blocks of so many rows, and not only one of each.
    const WHOLE_ROWS: bool;

    /// Sums that hold only what makes [`Self::finish`] round to the nearest.
    fn start() -> Self;
    /// Adds two neighbouring numbers of a row, each times its weights.
    fn add_products(self, pair: [i16; 2], weights: &PairWeights) -> Self;
    /// Drops the weights' bits, and puts the sums in the order of [`COLUMNS_OF_SUMS`].
    fn finish(self) -> Self::Lanes;
}

/// Work that is written once, and compiled for each kind of processor.
pub trait Work {
    fn run<S: Sums>(self);
}

pub type PortableSums = [i32x8; 2];

/// This is SSE2, NEON or SIMD128, whichever the target is sure to have.
impl Lanes for RoundedBlock {
    #[inline(always)]
    fn load(block: &RoundedBlock) -> Self {
        *block
    }

    #[inline(always)]
    fn store(self) -> RoundedBlock {
        self
    }

    #[inline(always)]
    fn repeat(pair: [i16; 2]) -> Self {
        cast(i32x8::splat(cast(pair)))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn share(self, fraction: Self) -> Self {
        self.mul_scale_round(fraction)
    }

    #[inline(always)]
    fn rectified(self) -> Self {
        self.max(Self::ZERO)
    }
}

impl Sums for PortableSums {
    type Lanes = RoundedBlock;
    const ROWS: usize = 2;
    const WHOLE_ROWS: bool = false;

    #[inline(always)]
    fn start() -> Self {
        [i32x8::splat(1 << (WEIGHT_BITS - 1)); 2]
    }

    #[inline(always)]
    fn add_products(self, pair: [i16; 2], PairWeights([low, high]): &PairWeights) -> Self {
        let numbers = RoundedBlock::repeat(pair);
        [self[0] + numbers.dot(*low), self[1] + numbers.dot(*high)]
    }

    #[inline(always)]
    fn finish(self) -> RoundedBlock {
        let [low, high] = self;
        let low: [i32x4; 2] = cast(low >> WEIGHT_BITS);
        let high: [i32x4; 2] = cast(high >> WEIGHT_BITS);
        cast([
            i16x8::from_i32x8_saturate(cast([low[0], high[0]])),
            i16x8::from_i32x8_saturate(cast([low[1], high[1]])),
        ])
    }
}
