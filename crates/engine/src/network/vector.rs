//! Work that is written once, and compiled both for AVX2 and for any processor.
//!
//! The kernels are loops over whole blocks, which the compiler turns into whatever vectors the
//! target has: AVX2 in [`run_avx2`], and SSE2, NEON or SIMD128 in the portable path.

use super::matrix::{BLOCK, Block};

/// Whether the portable path has an instruction that multiplies and adds with one rounding.
const PORTABLE_IS_FUSED: bool = cfg!(any(target_arch = "aarch64", target_feature = "fma"));

pub(super) trait Kernel {
    /// `ROOMY` says that there are registers for twelve half blocks.
    fn run<const FUSED: bool, const ROOMY: bool>(self);
}

/// Which machine code does the arithmetic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Path {
    /// AVX2 where the processor has it.
    #[default]
    Fastest,
    /// The code for any processor.
    Portable,
}

impl Path {
    #[inline(always)]
    pub(super) fn run(self, kernel: impl Kernel) {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Fastest
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
        {
            // SAFETY: the processor has just been seen to have both features that this needs.
            #[expect(unsafe_code, reason = "docs/engine.md gives the gain")]
            return unsafe { run_avx2(kernel) };
        }
        kernel.run::<PORTABLE_IS_FUSED, { cfg!(target_arch = "aarch64") }>();
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
fn run_avx2(kernel: impl Kernel) {
    kernel.run::<true, true>();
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
