//! What learning needs to know of a kind of sample.

use fastrand::Rng;
use nimstring_engine::network::{Input, Matrix};

pub trait Teacher {
    type Sample: Send + Sync;
    /// The names of [`Losses::errors`].
    const ERRORS: [&str; 2];

    /// How a batch is drawn from these, which are not none.
    fn drawing<'a>(&self, samples: &[&'a Self::Sample]) -> impl Fn(&mut Rng) -> &'a Self::Sample;

    /// Whether the weights for cycles may change.
    fn teaches_cycles(&self) -> bool {
        true
    }

    /// Adds a sample to the network's input.
    fn show(sample: &Self::Sample, input: &mut Input);

    /// Counts in the losses of the samples that were shown, and writes their slopes.
    fn mark(&self, samples: &[&Self::Sample], outputs: Outputs, losses: &mut Losses);
}

/// What the network answered, and the slope of the loss by each number of that. Slopes start as 0.
pub struct Outputs<'a> {
    pub policy: &'a Matrix,
    pub forecast: &'a Matrix,
    pub by_policy: &'a mut Matrix,
    pub by_forecast: &'a mut Matrix,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    /// What learning lessens.
    pub total: f64,
    /// Two measures for the log.
    pub errors: [Mean; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    pub fn add(&mut self, number: f32) {
        self.sum += f64::from(number);
        self.count += 1;
    }

    pub fn get(self) -> f64 {
        self.sum / self.count.max(1) as f64
    }
}
