//! One round's learning.

mod gradient;
mod optimiser;
mod teacher;

use fastrand::Rng;

#[cfg(test)]
pub use gradient::assert_slopes_are_how_the_loss_changes;
pub use optimiser::Learner;
pub use teacher::{Losses, Outputs, Teacher};

use gradient::Gradient;

const BATCH: usize = 256;
/// Of the newest samples, this many are judged before they are learnt from.
const CHECKED: usize = 4096;

/// The losses on some of these samples, which the network should not have learnt from yet.
pub fn check<T: Teacher>(teacher: &T, learner: &Learner, samples: &[&T::Sample]) -> Losses {
    let spread: Vec<_> = samples
        .iter()
        .copied()
        .step_by(samples.len() / CHECKED + 1)
        .collect();
    let mut losses = Losses::default();
    Gradient::new(&learner.average).find(teacher, &learner.average, &spread, &mut losses);
    losses
}

/// Learns from one random batch of these samples for each rate.
pub fn learn<T: Teacher>(
    teacher: &T,
    learner: &mut Learner,
    samples: &[&T::Sample],
    rates: impl Iterator<Item = f32>,
    random: &mut Rng,
) -> Losses {
    let mut losses = Losses::default();
    if samples.is_empty() {
        return losses;
    }
    let draw = teacher.drawing(samples);
    let mut gradient = Gradient::new(&learner.network);
    for rate in rates {
        let batch: Vec<_> = (0..BATCH).map(|_| draw(random)).collect();
        gradient.find(teacher, &learner.network, &batch, &mut losses);
        if !teacher.teaches_cycles() {
            gradient.ignore_cycles();
        }
        learner.step(&gradient.by_weights, rate);
    }
    losses
}
