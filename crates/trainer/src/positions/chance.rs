//! Random choices.

use fastrand::Rng;

/// A place, chosen in proportion to its weight.
pub fn weighted(weights: &[f32], random: &mut Rng) -> usize {
    let mut left = random.f32() * weights.iter().sum::<f32>();
    let chosen = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    chosen.unwrap_or(0)
}

/// Noise which, added to logits, makes the greatest a sample of their softmax.
pub fn gumbel(random: &mut Rng) -> f32 {
    -(-random.f32().max(f32::MIN_POSITIVE).ln()).ln()
}

/// The place of the greatest of some numbers.
pub fn greatest(numbers: impl Iterator<Item = f32>) -> usize {
    numbers
        .enumerate()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(0, |(place, _)| place)
}
