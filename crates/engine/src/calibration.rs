//! From the search's mean to a chance that can be taken at its word.
//!
//! A mean over good and bad moves is too timid, and more so the more it has been searched. So its
//! logit is stretched. `docs/engine.md` has the measurements.

use std::cmp::Ordering;

use crate::network::forecast::logistic;
use crate::outlook::Margins;

/// No estimate is nearer than this to a certainty, which only a proof may claim.
const LEAST_DOUBT: f32 = 0.005;
const STRETCH_PER_DOUBLING: f32 = 0.14;
const MOST_DOUBLINGS: f32 = 12.0;
/// The stretch was fitted up to the first number of chains, and fades out by the second.
const STRETCHED_CHAINS: [f32; 2] = [32.0, 48.0];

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

/// A first sight is about right. Each doubling of the visits adds to the timidity, but only near
/// enough to the end for a search to learn much.
fn stretch(chains: usize, visits: u32) -> f32 {
    let [full, none] = STRETCHED_CHAINS;
    let nearness = ((none - chains as f32) / (none - full)).clamp(0.0, 1.0);
    let doublings = (visits.max(1) as f32).log2().min(MOST_DOUBLINGS);
    1.0 + nearness * STRETCH_PER_DOUBLING * doublings
}
