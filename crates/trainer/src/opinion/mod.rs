//! Training the network that gives the engine its opinions.

mod games;
mod loss;
mod sample;

use anyhow::{Result, ensure};
use fastrand::Rng;
use nimstring_engine::network::{Input, Network};
use serde::Deserialize;

use crate::learning::{Losses, Outputs, Teacher};
use crate::recipe::{Round, Schedule, Stage};
use sample::{Sample, Saved, Source};

/// Proofs give so many samples that those of this many rounds are enough.
const PROOFS_WINDOW: usize = 5;

/// A stage of the recipe for the network that gives opinions. [`Schedule`] explains the other keys.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpinionStage {
    pub rounds: usize,
    #[serde(default)]
    pub afresh: bool,
    pub jobs: usize,
    /// The games in each job that the solver labels.
    pub solved_games: usize,
    /// The games in each job that the network plays against itself.
    pub played_games: usize,
    /// The games in each job that are searched from their first move, briefly and mostly on large
    /// boards. Without them the network has no sensible opinion on such openings.
    #[serde(default)]
    pub whole_games: usize,
    /// The games in each job whose proofs give labels.
    #[serde(default)]
    pub proved_games: usize,
    /// Those are proved from a number of chains between these.
    #[serde(default)]
    pub proved_chains: [usize; 2],
    /// A position in a proof is a sample if it took this many positions to solve.
    #[serde(default)]
    pub proved_work: u64,
    /// The share of each batch that comes from proofs.
    #[serde(default)]
    pub proved_share: f32,
    /// From this many chains on, the solver labels a game or ends it.
    pub solved_chains: usize,
    /// Self-play begins to search at a number of chains between these.
    pub searched_chains: [usize; 2],
    /// The visits of a search in self-play.
    pub visits: usize,
    /// The power that the priors are raised to in its searches.
    #[serde(default = "whole")]
    pub trust: f32,
    /// Whether its games use the network in whole numbers, as the engine does. That is faster.
    #[serde(default)]
    pub rounded: bool,
    /// Whether the network learns from the cycles that chains lie on. Until it has, it ignores them.
    #[serde(default)]
    pub cycles: bool,
    /// How much self-play cares for the margin, so that a game that is decided still teaches.
    pub greed: f32,
    /// A search's mean is too timid. Its logit is multiplied by up to this for a label.
    pub conviction: f32,
    /// The share that is kept of the positions which the network takes to be decided.
    pub lopsided_share: f32,
    /// How fast the weight of a margin in the loss falls with its distance from a tie.
    pub focus: f32,
    /// The weights of boards with sides of about 5, 6, 7 and 9.
    pub sides: [f32; 4],
    pub batches: usize,
    pub rate: [f32; 2],
    /// The share of the rest in which the solver scored every cut.
    pub solved_share: f32,
    pub window: usize,
}

fn whole() -> f32 {
    1.0
}

fn is_wanted(source: Source, age: usize) -> bool {
    source != Source::Proof || age <= PROOFS_WINDOW
}

impl Stage for OpinionStage {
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
        for [least, most] in [self.searched_chains, self.proved_chains] {
            ensure!(
                least <= most,
                "a range of chains must give the lesser number first"
            );
        }
        ensure!(
            self.sides.iter().sum::<f32>() > 0.0,
            "`sides` needs a weight above 0"
        );
        Ok(())
    }

    fn play_job(round: Round<Self>, job: usize, network: Network) -> Vec<Saved> {
        games::play_job(round, job, network.into())
    }

    fn make_ready(saved: Vec<Saved>, round: usize, job: usize, age: usize) -> Vec<Sample> {
        sample::make_ready(&saved, sample::reach(round, job), |source| {
            is_wanted(source, age)
        })
    }

    fn is_wanted(sample: &Sample, age: usize) -> bool {
        is_wanted(sample.source, age)
    }
}

impl Teacher for OpinionStage {
    type Sample = Sample;
    const ERRORS: [&str; 2] = ["win", "policy"];

    fn drawing<'a>(&self, samples: &[&'a Sample]) -> impl Fn(&mut Rng) -> &'a Sample {
        let of = |source: Source| -> Vec<&Sample> {
            samples
                .iter()
                .copied()
                .filter(|sample| sample.source == source)
                .collect()
        };
        let (proved, solved, played) =
            (of(Source::Proof), of(Source::Solver), of(Source::SelfPlay));
        move |random| {
            let mut is_drawn = |source: &[&Sample], share: f32, others: usize| {
                others == 0 || (!source.is_empty() && random.f32() < share)
            };
            let source = if is_drawn(&proved, self.proved_share, solved.len() + played.len()) {
                &proved
            } else if is_drawn(&solved, self.solved_share, played.len()) {
                &solved
            } else {
                &played
            };
            source[random.usize(..source.len())]
        }
    }

    fn teaches_cycles(&self) -> bool {
        self.cycles
    }

    fn show(sample: &Sample, input: &mut Input) {
        input.add(&sample.field, &sample.survey);
    }

    fn mark(&self, samples: &[&Sample], outputs: Outputs, losses: &mut Losses) {
        let mut first_chain = 0;
        for (row, sample) in samples.iter().enumerate() {
            outputs.by_forecast.row_mut(row)[0] =
                loss::of_forecast(&outputs.forecast.row(row)[0], sample, self.focus, losses);
            loss::of_policy(
                outputs.policy,
                first_chain,
                sample,
                outputs.by_policy,
                losses,
            );
            first_chain += sample.field.chains().len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::assert_slopes_are_how_the_loss_changes;
    use crate::recipe::Recipe;

    #[test]
    fn the_shipped_recipe_is_for_the_shipped_network() {
        let recipe =
            Recipe::<OpinionStage>::parse(include_str!("../../recipes/opinion.toml")).unwrap();
        assert_eq!(
            recipe.dimensions(),
            nimstring_engine::shipped_network().dimensions()
        );
    }

    #[test]
    fn each_matrixs_slopes_are_how_the_loss_changes() {
        let recipe = Recipe::<OpinionStage>::parse(include_str!("../../tests/tiny.toml")).unwrap();
        let round = recipe.rounds()[0];
        assert_slopes_are_how_the_loss_changes(round.stage, recipe.dimensions(), &[], |network| {
            OpinionStage::make_ready(OpinionStage::play_job(round, 0, network), 0, 0, 0)
        });
    }
}
