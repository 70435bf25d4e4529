//! Training a guide for the solver, on what came of the tries in its own searches.

mod loss;
mod recorder;
mod sample;
mod searches;

use anyhow::{Result, ensure};
use fastrand::Rng;
use nimstring_engine::network::{Input, Network, rows_of_choice};
use serde::Deserialize;

use crate::learning::{Losses, Outputs, Teacher};
use crate::recipe::{Round, Schedule, Stage};
use sample::{Sample, Saved};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    Value,
    Score,
}

/// A stage of the recipe for a guide. [`Schedule`] explains the other keys.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuideStage {
    pub rounds: usize,
    #[serde(default)]
    pub afresh: bool,
    pub jobs: usize,
    pub batches: usize,
    pub rate: [f32; 2],
    pub window: usize,
    /// What the solver is asked.
    pub question: Question,
    /// A job asks until it has searched this many positions.
    pub positions: u64,
    /// It asks about positions with a number of chains between these.
    pub chains: [usize; 2],
    /// Whether the round's weights guide the searches. If not, the solver keeps its own order.
    pub guided: bool,
    /// The share of choices in which a random move is tried first.
    pub exploring: f32,
    /// Choices are ranked and kept from the first size on, and all are kept from the second.
    pub sizes: [u32; 2],
}

impl Stage for GuideStage {
    type Saved = Saved;

    fn schedule(&self) -> Schedule {
        let Self {
            rounds,
            afresh,
            jobs,
            batches,
            rate,
            window,
            ..
        } = *self;
        Schedule {
            rounds,
            afresh,
            jobs,
            batches,
            rate,
            window,
        }
    }

    fn check(&self) -> Result<()> {
        ensure!(
            self.chains.is_sorted() && self.sizes.is_sorted(),
            "a range must give the lesser number first"
        );
        Ok(())
    }

    fn play_job(round: Round<Self>, job: usize, network: Network) -> Vec<Saved> {
        searches::run(round.stage, &network, &mut round.random(Some(job)))
    }

    fn make_ready(saved: Vec<Saved>, _: usize, _: usize, _: usize) -> Vec<Sample> {
        saved.into_iter().map(Sample::from).collect()
    }
}

impl Teacher for GuideStage {
    type Sample = Sample;
    const ERRORS: [&str; 2] = ["success", "work"];

    fn drawing<'a>(&self, samples: &[&'a Sample]) -> impl Fn(&mut Rng) -> &'a Sample {
        |random| samples[random.usize(..samples.len())]
    }

    fn show(sample: &Sample, input: &mut Input) {
        input.add_choice(&sample.choice);
    }

    fn mark(&self, samples: &[&Sample], outputs: Outputs, losses: &mut Losses) {
        let mut first_row = 0;
        for sample in samples {
            loss::of_tries(outputs.policy, first_row, sample, outputs.by_policy, losses);
            first_row += rows_of_choice(&sample.choice);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::assert_slopes_are_how_the_loss_changes;
    use crate::recipe::Recipe;

    #[test]
    fn the_shipped_recipes_are_for_the_shipped_guides() {
        let check = |recipe: &str, weights: &[u8]| {
            assert_eq!(
                Recipe::<GuideStage>::parse(recipe).unwrap().dimensions(),
                Network::from_bytes(weights).unwrap().dimensions()
            );
        };
        check(
            include_str!("../../recipes/value-guide.toml"),
            include_bytes!("../../../engine/src/guide/value.weights"),
        );
        check(
            include_str!("../../recipes/score-guide.toml"),
            include_bytes!("../../../engine/src/guide/score.weights"),
        );
    }

    #[test]
    fn each_matrixs_slopes_are_how_the_loss_changes() {
        let recipe =
            Recipe::<GuideStage>::parse(include_str!("../../tests/tiny-guide.toml")).unwrap();
        let round = recipe.rounds()[0];
        // A guide is told no features of regions, and makes no forecast.
        let (region_features, forecast) = (1, 24..32);
        let unused: Vec<_> = forecast.chain([region_features]).collect();
        assert_slopes_are_how_the_loss_changes(
            round.stage,
            recipe.dimensions(),
            &unused,
            |network| GuideStage::make_ready(GuideStage::play_job(round, 0, network), 0, 0, 0),
        );
    }
}
