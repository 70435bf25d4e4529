//! One job's searches, on fresh positions of every look.

use std::sync::Arc;

use fastrand::Rng;
use nimstring_engine::guide::Ranker;
use nimstring_engine::network::{Network, Path};
use nimstring_engine::tree::{Scout, Spot};
use nimstring_engine::{Judge, shipped_network};
use nimstring_solver::quiet::{QuietSolver, set_guide};
use nimstring_solver::{Settings, Solver, Watch};

use super::recorder::Recorder;
use super::sample::Saved;
use super::{GuideStage, Question};
use crate::positions::openings::{Style, play_down};
use crate::positions::starts;

/// The weights of boards with sides of about 5, 6, 7 and 9.
const SIDES: [f32; 4] = [8.0, 1.0, 0.3, 0.0];
const SMALL_BOARD_SHARE: f32 = 0.3;
/// No search starts from an empty board, since those are benchmarks.
const LEAST_CHAINS_GONE: usize = 5;
/// No one search may take more than this share of a job.
const SEARCHES_PER_JOB: u64 = 4;
/// Making a position counts as this many, so that a job of easy ones ends too.
const POSITIONS_PER_ROOT: u64 = 1000;
const SURVEY_REACH: usize = 14;
const TABLE_BYTES: usize = 256 << 20;

pub fn run(stage: &GuideStage, network: &Network, random: &mut Rng) -> Vec<Saved> {
    let recorder = Recorder::new(
        stage,
        stage.guided.then(|| Ranker::new(network)),
        random.fork(),
    );
    let mut judge = Judge::new(&shipped_network(), SURVEY_REACH, Path::Fastest);

    let mut searched = 0;
    while searched < stage.positions {
        // Each search starts with an empty table, as a user's does.
        let mut settings = Settings::default();
        settings.memory = TABLE_BYTES;
        let mut solver = Solver::new(settings);
        let scout = &mut Scout::new(&mut judge, &mut solver, Watch::default());
        let root = root(stage, scout, random);
        let guess = scout.opinion(&root).forecast.mean().round() as i32;

        set_guide(&mut solver, Arc::new(recorder.clone()));
        let solver = &mut QuietSolver::new(&mut solver);
        let watch = Watch::default().within_nodes(stage.positions / SEARCHES_PER_JOB);
        // A search that is stopped has taught all the same.
        match stage.question {
            Question::Score => _ = solver.score(&root.rest, guess, &watch),
            Question::Value => {
                for (region, _) in solver.regions(&root.rest).regions {
                    _ = solver.value(&region, &watch);
                }
            }
        }
        searched += POSITIONS_PER_ROOT + watch.nodes();
    }
    recorder
        .take_samples()
        .into_iter()
        .map(Saved::from)
        .collect()
}

fn root(stage: &GuideStage, scout: &mut Scout, random: &mut Rng) -> Spot {
    let start = if random.f32() < SMALL_BOARD_SHARE {
        starts::small_board(random)
    } else {
        starts::start(&SIDES, random)
    };
    let [least, most] = stage.chains;
    let chains = random
        .usize(least..=most)
        .min(start.rest.chains().len().saturating_sub(LEAST_CHAINS_GONE));
    play_down(start, chains, Style::any(random), scout, random)
}
