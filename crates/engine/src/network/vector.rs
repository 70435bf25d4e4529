//! Work that is written once, and compiled for AVX-512, for AVX2 and for any processor.
//!
//! The kernels are loops over whole blocks, which the compiler turns into whatever vectors the
//! target has. In the portable path that is SSE2, NEON or SIMD128.

use super::matrix::{BLOCK, Block};

/// Whether the portable path has an instruction that multiplies and adds with one rounding.
const PORTABLE_IS_FUSED: bool = cfg!(any(target_arch = "aarch64", target_feature = "fma"));

/// The blocks of sums that each kind of processor can keep in its registers.
pub(super) const ROOM_IN_AVX512: usize = 16;
pub(super) const ROOM_IN_AVX2: usize = 6;
const PORTABLE_ROOM: usize = if cfg!(target_arch = "aarch64") { 6 } else { 2 };

pub(super) trait Kernel {
    fn run<const FUSED: bool, const ROOM: usize>(self);
}

/// Which machine code does the arithmetic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Path {
    /// AVX-512 or else AVX2, where the processor has it.
    #[default]
    Fastest,
    /// AVX2 where the processor has it, and never AVX-512.
    Avx2,
    /// The code for any processor.
    Portable,
}

impl Path {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn avx512(self) -> Option<nimstring_platform::Avx512> {
        nimstring_platform::Avx512::detect().filter(|_| self == Self::Fastest)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn avx2(self) -> Option<nimstring_platform::Avx2> {
        nimstring_platform::Avx2::detect().filter(|_| self != Self::Portable)
    }

    #[inline(always)]
    pub(super) fn run(self, kernel: impl Kernel) {
        #[cfg(target_arch = "x86_64")]
        if let Some(processor) = self.avx512() {
            return processor.run(
                #[inline(always)]
                || kernel.run::<true, ROOM_IN_AVX512>(),
            );
        } else if let Some(processor) = self.avx2() {
            return processor.run(
                #[inline(always)]
                || kernel.run::<true, ROOM_IN_AVX2>(),
            );
        }
        kernel.run::<PORTABLE_IS_FUSED, PORTABLE_ROOM>();
    }
}

impl Block {
    /// This block plus `factor` times another.
    #[inline(always)]
    pub(super) fn plus<const FUSED: bool>(mut self, factor: f32, other: &Self) -> Self {
        for lane in 0..BLOCK {
            self.0[lane] = if FUSED {
                factor.mul_add(other.0[lane], self.0[lane])
            } else {
                factor * other.0[lane] + self.0[lane]
            };
        }
        self
    }
}
