//! One round's learning.

mod gradient;
mod loss;
mod optimiser;

pub use loss::Losses;
pub use optimiser::Learner;

use crate::recipe::Round;
use crate::sample::{Sample, Source};
use gradient::Gradient;

const BATCH: usize = 256;
/// Of the newest samples, this many are judged before they are learnt from.
const CHECKED: usize = 4096;

/// The losses on some of these samples, which the network should not have learnt from yet.
pub fn check(learner: &Learner, round: Round, samples: &[&Sample]) -> Losses {
    let spread: Vec<_> = samples
        .iter()
        .copied()
        .step_by(samples.len() / CHECKED + 1)
        .collect();
    let mut losses = Losses::default();
    Gradient::new(&learner.average, round.stage.focus).find(&learner.average, &spread, &mut losses);
    losses
}

/// Learns from random batches of these samples.
pub fn learn(learner: &mut Learner, round: Round, samples: &[&Sample]) -> Losses {
    let mut losses = Losses::default();
    if samples.is_empty() {
        return losses;
    }
    let of = |source: Source| -> Vec<&Sample> {
        samples
            .iter()
            .copied()
            .filter(|sample| sample.source == source)
            .collect()
    };
    let (proved, solved, played) = (of(Source::Proof), of(Source::Solver), of(Source::SelfPlay));
    let mut random = round.random(None);
    let mut draw = || {
        let mut is_drawn = |source: &[&Sample], share: f32, others: usize| {
            others == 0 || (!source.is_empty() && random.f32() < share)
        };
        let source = if is_drawn(
            &proved,
            round.stage.proved_share,
            solved.len() + played.len(),
        ) {
            &proved
        } else if is_drawn(&solved, round.stage.solved_share, played.len()) {
            &solved
        } else {
            &played
        };
        source[random.usize(..source.len())]
    };

    let mut gradient = Gradient::new(&learner.network, round.stage.focus);
    for number in 0..round.stage.batches {
        let batch: Vec<_> = std::iter::repeat_with(&mut draw).take(BATCH).collect();
        gradient.find(&learner.network, &batch, &mut losses);
        if !round.stage.cycles {
            gradient.ignore_cycles();
        }
        learner.step(&gradient.by_weights, round.rate(number));
    }
    losses
}
