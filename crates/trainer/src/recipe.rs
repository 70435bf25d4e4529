//! The recipe: all that decides what a training run makes.

use anyhow::{Result, ensure};
use nimstring_engine::network::{Dimensions, Matrix, Network};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::learning::Teacher;

/// Which network a recipe is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    #[default]
    Opinion,
    Guide,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe<S> {
    #[serde(default)]
    pub subject: Subject,
    pub seed: u64,
    pub width: u8,
    pub layers: u8,
    #[serde(rename = "stage")]
    pub stages: Vec<S>,
}

/// Rounds that are all alike. Each plays games, and learns from those of the rounds before it.
pub trait Stage: Teacher + DeserializeOwned + Sync {
    /// A sample as a job saves it.
    type Saved: Serialize + DeserializeOwned;

    fn schedule(&self) -> Schedule;

    /// Refuses numbers that make no sense.
    fn check(&self) -> Result<()>;

    /// One job's samples, which depend on nothing but these.
    fn play_job(round: Round<Self>, job: usize, network: Network) -> Vec<Self::Saved>;

    /// Those samples of a round's job that are wanted so many rounds later.
    fn make_ready(
        saved: Vec<Self::Saved>,
        round: usize,
        job: usize,
        age: usize,
    ) -> Vec<Self::Sample>;

    /// Whether a sample is still learnt from so many rounds after its own, within the window.
    fn is_wanted(_sample: &Self::Sample, _age: usize) -> bool {
        true
    }
}

/// The keys that every kind of stage has.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub rounds: usize,
    /// Whether it takes nothing but the weights from the rounds before it. A run can then begin
    /// here, in a folder that has only those.
    pub afresh: bool,
    /// The independent jobs that make one round's games.
    pub jobs: usize,
    /// The batches learnt in each round.
    pub batches: usize,
    /// The learning rate at the start of the stage and at its end.
    pub rate: [f32; 2],
    /// A round learns from the games of this many rounds.
    pub window: usize,
}

/// One round of a recipe.
#[derive(Debug)]
pub struct Round<'a, S> {
    /// Counts from 0 through the whole recipe.
    pub number: usize,
    pub stage: &'a S,
    /// How many rounds of its stage come before it.
    pub place: usize,
    seed: u64,
}

impl<S> Copy for Round<'_, S> {}

impl<S> Clone for Round<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl Subject {
    /// The subject of a recipe's text, whatever its stages say.
    pub fn of(text: &str) -> Result<Self> {
        Ok(toml::from_str::<Recipe<serde::de::IgnoredAny>>(text)?.subject)
    }
}

impl<S: Stage> Recipe<S> {
    pub fn parse(text: &str) -> Result<Self> {
        let recipe: Self = toml::from_str(text)?;
        ensure!(
            Matrix::can_have(recipe.width.into()),
            "`width` must be 16, 32, 48 or 64"
        );
        recipe.stages.iter().try_for_each(S::check)?;
        Ok(recipe)
    }

    pub fn dimensions(&self) -> Dimensions {
        Dimensions {
            width: self.width.into(),
            layers: self.layers.into(),
        }
    }

    pub fn rounds(&self) -> Vec<Round<'_, S>> {
        let places = self
            .stages
            .iter()
            .flat_map(|stage| (0..stage.schedule().rounds).map(move |place| (stage, place)));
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

impl<S: Stage> Round<'_, S> {
    /// Whether it needs nothing of the rounds before it but their weights.
    pub fn begins_afresh(&self) -> bool {
        self.stage.schedule().afresh && self.place == 0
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
        let Schedule {
            rounds,
            batches,
            rate: [first, last],
            ..
        } = self.stage.schedule();
        let progress = (self.place * batches + batch) as f32 / (rounds * batches) as f32;
        first + progress * (last - first)
    }
}
