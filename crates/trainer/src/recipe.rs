//! The recipe: all that decides what a training run makes.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use nimstring_engine::network::{Dimensions, Matrix};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub seed: u64,
    pub width: u8,
    pub layers: u8,
    #[serde(rename = "stage")]
    pub stages: Vec<Stage>,
}

/// Rounds that are all alike. Each plays games, and learns from those of the rounds before it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub rounds: usize,
    /// Whether it takes nothing but the weights from the rounds before it. A run can then begin
    /// here, in a folder that has only those.
    #[serde(default)]
    pub afresh: bool,
    /// The independent jobs that make one round's games.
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
    /// The batches learnt in each round.
    pub batches: usize,
    /// The learning rate at the start of the stage and at its end.
    pub rate: [f32; 2],
    /// The share of the rest in which the solver scored every cut.
    pub solved_share: f32,
    /// A round learns from the games of this many rounds.
    pub window: usize,
}

fn whole() -> f32 {
    1.0
}

/// One round of a recipe.
#[derive(Clone, Copy, Debug)]
pub struct Round<'a> {
    /// Counts from 0 through the whole recipe.
    pub number: usize,
    pub stage: &'a Stage,
    /// How many rounds of its stage come before it.
    pub place: usize,
    seed: u64,
}

impl Recipe {
    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path).map_err(anyhow::Error::from);
        text.and_then(|text| Self::parse(&text))
            .with_context(|| format!("cannot read the recipe {}", path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let recipe: Self = toml::from_str(text)?;
        ensure!(
            Matrix::can_have(recipe.width.into()),
            "`width` must be 16, 32, 48 or 64"
        );
        for stage in &recipe.stages {
            for [least, most] in [stage.searched_chains, stage.proved_chains] {
                ensure!(
                    least <= most,
                    "a range of chains must give the lesser number first"
                );
            }
            ensure!(
                stage.sides.iter().sum::<f32>() > 0.0,
                "`sides` needs a weight above 0"
            );
        }
        Ok(recipe)
    }

    pub fn dimensions(&self) -> Dimensions {
        Dimensions {
            width: self.width.into(),
            layers: self.layers.into(),
        }
    }

    pub fn rounds(&self) -> Vec<Round<'_>> {
        let places = self
            .stages
            .iter()
            .flat_map(|stage| (0..stage.rounds).map(move |place| (stage, place)));
        places
            .enumerate()
            .map(|(number, (stage, place))| Round {
                number,
                stage,
                place,
                seed: self.seed,
            })
            .collect()
    }
}

impl Round<'_> {
    /// Whether it needs nothing of the rounds before it but their weights.
    pub fn begins_afresh(&self) -> bool {
        self.stage.afresh && self.place == 0
    }

    /// The random numbers of one job, or with `None` those of the round's learning.
    pub fn random(&self, job: Option<usize>) -> fastrand::Rng {
        let task = job.map_or(0, |job| job as u64 + 1);
        let mixed = [self.number as u64, task]
            .into_iter()
            .fold(self.seed, |seed, part| {
                fastrand::Rng::with_seed(seed).u64(..) ^ part
            });
        fastrand::Rng::with_seed(mixed).fork()
    }

    /// The learning rate for one of its batches.
    pub fn rate(&self, batch: usize) -> f32 {
        let Stage {
            rounds,
            batches,
            rate: [first, last],
            ..
        } = *self.stage;
        let progress = (self.place * batches + batch) as f32 / (rounds * batches) as f32;
        first + progress * (last - first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_recipe_is_for_the_shipped_network() {
        let recipe = Recipe::parse(include_str!("../recipe.toml")).unwrap();
        assert_eq!(
            recipe.dimensions(),
            nimstring_engine::shipped_network().dimensions()
        );
    }
}
