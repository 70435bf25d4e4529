//! What a guide's network expects of one move, in a position where some move succeeds.

use crate::network::Block;

/// The outputs for one move. Work is the natural logarithm of the positions that a try takes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    /// The logit that it succeeds, if it is tried first.
    pub success: f32,
    /// Its work if it succeeds.
    pub work_to_succeed: f32,
    /// Its work if it fails.
    pub work_to_fail: f32,
}

impl Prospect {
    /// The outputs that make a prospect. As many again say how it changes once another move has failed.
    pub const OUTPUTS: usize = 3;
    /// An output of 1 is this much work.
    pub const WORK_UNIT: f32 = 2.0;

    /// The prospect that these outputs spell out.
    pub fn new(outputs: &Block) -> Self {
        Self {
            success: outputs.0[0],
            work_to_succeed: outputs.0[1] * Self::WORK_UNIT,
            work_to_fail: outputs.0[2] * Self::WORK_UNIT,
        }
    }

    /// The logarithm of its expected work over its chance. Trying moves in this order makes the
    /// expected work least.
    pub fn log_price(&self) -> f32 {
        // The work of failing counts by the odds against success.
        let useful = self.work_to_succeed;
        let wasted = self.work_to_fail - self.success;
        useful.max(wasted) + (-(useful - wasted).abs()).exp().ln_1p()
    }
}
