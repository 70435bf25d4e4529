//! A guide that now and then tries a random move first, and keeps what it hears.

use std::sync::{Arc, Mutex, MutexGuard};

use fastrand::Rng;
use nimstring_engine::guide::Ranker;
use nimstring_solver::quiet::{Choice, GROUND, Guide, Sizes, Try};

use super::sample::Sample;
use super::{GuideStage, Question};
use crate::positions::chance::weighted;

/// Small choices far outnumber large ones, so each step down in size keeps this share.
const KEPT_PER_SIZE: f32 = 0.75;

#[derive(Clone)]
pub struct Recorder {
    stage: GuideStage,
    ranker: Option<Ranker>,
    log: Arc<Mutex<Log>>,
}

struct Log {
    random: Rng,
    samples: Vec<Sample>,
}

impl Recorder {
    pub fn new(stage: &GuideStage, ranker: Option<Ranker>, random: Rng) -> Self {
        Self {
            stage: stage.clone(),
            ranker,
            log: Arc::new(Mutex::new(Log {
                random,
                samples: Vec::new(),
            })),
        }
    }

    /// What it and its clones have kept.
    pub fn take_samples(&self) -> Vec<Sample> {
        std::mem::take(&mut self.log().samples)
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log
            .lock()
            .expect("nothing panics with the log in hand")
    }
}

impl Guide for Recorder {
    fn for_thread(&self) -> Box<dyn Guide> {
        Box::new(self.clone())
    }

    fn sizes(&self) -> Sizes {
        let mut sizes = Sizes::default();
        let recorded = match self.stage.question {
            Question::Value => &mut sizes.for_values,
            Question::Score => &mut sizes.for_scores,
        };
        *recorded = self.stage.sizes[0]..u32::MAX;
        sizes
    }

    fn rank(&mut self, choice: &Choice, ranks: &mut [i32]) {
        if let Some(ranker) = &mut self.ranker {
            ranker.rank(choice, ranks);
        }
        let random = &mut self.log().random;
        if random.f32() < self.stage.exploring {
            // It is among the likelier moves that the guide must choose well.
            let liking =
                |rank: &i32| 1.0 / (2 + ranks.iter().filter(|&other| other < rank).count()) as f32;
            let likings: Vec<_> = ranks.iter().map(liking).collect();
            ranks[weighted(&likings, random)] = i32::MIN;
        }
    }

    /// Where every move fails, their order matters little.
    fn hear(&mut self, choice: Choice, tries: Vec<Try>) {
        let size = choice
            .chains
            .iter()
            .flat_map(|chain| chain.ends())
            .filter(|&end| end != GROUND)
            .count();
        let kept = KEPT_PER_SIZE.powi(self.stage.sizes[1] as i32 - size as i32);
        let mut log = self.log();
        if tries.last().is_some_and(|last| last.succeeded) && log.random.f32() < kept {
            log.samples.push(Sample { choice, tries });
        }
    }
}
