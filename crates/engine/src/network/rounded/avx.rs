//! The lanes in AVX2, and their sums in AVX2 and AVX-512. `docs/engine.md` has the gains.
#![expect(unsafe_code, reason = "vector instructions chosen at run time")]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{Lanes, PairWeights, RoundedBlock, Sums, Work};
use super::scale::WEIGHT_BITS;

#[inline(always)]
pub fn run_in_avx2(processor: nimstring_platform::Avx2, work: impl Work) {
    processor.run(
        #[inline(always)]
        || work.run::<Avx2Sums>(),
    );
}

#[inline(always)]
pub fn run_in_avx512(processor: nimstring_platform::Avx512, work: impl Work) {
    processor.run(
        #[inline(always)]
        || work.run::<Avx512Sums>(),
    );
}

// These are private, so that only the two functions above can do any work with them.
#[derive(Clone, Copy)]
struct Avx2Lanes(__m256i);
#[derive(Clone, Copy)]
struct Avx2Sums([__m256i; 2]);
#[derive(Clone, Copy)]
struct Avx512Sums(__m512i);

macro_rules! avx2 {
    ($body:expr) => {
        // SAFETY: this file's types are used only under proof of AVX2. No intrinsic here touches
        // memory.
        unsafe { $body }
    };
}

macro_rules! avx512 {
    ($body:expr) => {
        // SAFETY: `Avx512Sums` is used only under `run_in_avx512`, which has proof of AVX-512. No
        // intrinsic here touches memory.
        unsafe { $body }
    };
}

impl Lanes for Avx2Lanes {
    #[inline(always)]
    fn load(block: &RoundedBlock) -> Self {
        Self(cast(*block))
    }

    #[inline(always)]
    fn store(self) -> RoundedBlock {
        cast(self.0)
    }

    #[inline(always)]
    fn repeat(pair: [i16; 2]) -> Self {
        Self(avx2!(_mm256_set1_epi32(cast(pair))))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(avx2!(_mm256_adds_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn share(self, fraction: Self) -> Self {
        Self(avx2!(_mm256_mulhrs_epi16(self.0, fraction.0)))
    }

    #[inline(always)]
    fn rectified(self) -> Self {
        Self(avx2!(_mm256_max_epi16(self.0, _mm256_setzero_si256())))
    }
}

impl Sums for Avx2Sums {
    type Lanes = Avx2Lanes;
    const ROWS: usize = 4;
    const WHOLE_ROWS: bool = false;

    #[inline(always)]
    fn start() -> Self {
        Self([avx2!(_mm256_set1_epi32(1 << (WEIGHT_BITS - 1))); 2])
    }

    #[inline(always)]
    fn add_products(self, pair: [i16; 2], PairWeights([low, high]): &PairWeights) -> Self {
        let numbers = Avx2Lanes::repeat(pair).0;
        Self(avx2!([
            _mm256_add_epi32(self.0[0], _mm256_madd_epi16(numbers, cast(*low))),
            _mm256_add_epi32(self.0[1], _mm256_madd_epi16(numbers, cast(*high))),
        ]))
    }

    #[inline(always)]
    fn finish(self) -> Avx2Lanes {
        let low = avx2!(_mm256_srai_epi32::<WEIGHT_BITS>(self.0[0]));
        let high = avx2!(_mm256_srai_epi32::<WEIGHT_BITS>(self.0[1]));
        Avx2Lanes(avx2!(_mm256_packs_epi32(low, high)))
    }
}

impl Sums for Avx512Sums {
    type Lanes = Avx2Lanes;
    const ROWS: usize = 4;
    const WHOLE_ROWS: bool = true;

    #[inline(always)]
    fn start() -> Self {
        Self(cast(Avx2Sums::start().0))
    }

    #[inline(always)]
    fn add_products(self, pair: [i16; 2], weights: &PairWeights) -> Self {
        let numbers = avx512!(_mm512_set1_epi32(cast(pair)));
        Self(avx512!(_mm512_dpwssd_epi32(
            self.0,
            cast(weights.0),
            numbers
        )))
    }

    #[inline(always)]
    fn finish(self) -> Avx2Lanes {
        Avx2Sums(cast(self.0)).finish()
    }
}
