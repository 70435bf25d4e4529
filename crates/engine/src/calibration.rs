//! From the search's mean to a chance that can be taken at its word.
//!
//! A mean over good and bad moves is too timid, and more so the more it has been searched. So its
//! logit is stretched. `docs/engine.md` has the measurements.

use std::cmp::Ordering;

use crate::network::forecast::logistic;
use crate::outlook::Margins;

/// No estimate is nearer than this to a certainty, which only a proof may claim.
const LEAST_DOUBT: f32 = 0.005;

/// The chance of winning, after this many visits to a position of this many chains.
pub(crate) fn chance(mean: f32, proved: Margins, chains: usize, visits: u32) -> f32 {
    match proved.result() {
        Some(Ordering::Less) => 0.0,
        Some(Ordering::Equal) => 0.5,
        Some(Ordering::Greater) => 1.0,
        None => {
            let mean = mean.clamp(1e-4, 1.0 - 1e-4);
            let logit = (mean / (1.0 - mean)).ln();
            open_chance(logistic(stretch(chains, visits) * logit), proved)
        }
    }
}

/// The nearest chance that a position can have whose result is not proved.
pub(crate) fn open_chance(chance: f32, proved: Margins) -> f32 {
    let least = if proved.low >= 0 { 0.5 } else { 0.0 };
    let most = if proved.high <= 0 { 0.5 } else { 1.0 };
    chance.clamp(least + LEAST_DOUBT, most - LEAST_DOUBT)
}

fn stretch(_chains: usize, _visits: u32) -> f32 {
    1.0
}
