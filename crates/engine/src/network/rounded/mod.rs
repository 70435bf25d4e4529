//! The network in 16-bit whole numbers, which is how it judges. It learns in floating point.
//!
//! A vector instruction multiplies twice as many of them, and every processor gets the same result.

#[cfg(target_arch = "x86_64")]
mod avx;
mod kernels;
mod lanes;
mod pass;
mod scale;
mod weights;

pub(crate) use pass::RoundedPass;
pub(super) use scale::{WEIGHT_BITS, round};
