//! Two small networks that tell the solver which move is cheapest to prove. `docs/solver.md` has the
//! method.

mod prospect;

use std::sync::{Arc, LazyLock};

use nimstring_solver::Solver;
use nimstring_solver::quiet::{Choice, Goal, Guide, Sizes, set_guide};

use crate::network::{Input, Network, Path, RoundedPass, rows_of_moves};
pub use prospect::Prospect;

/// In a smaller position, a better move saves less than it costs to ask. A larger one is too dear to
/// train on, and there the network's guesses do harm.
const SIZES: Sizes = Sizes {
    for_values: 38..53,
    for_scores: 38..61,
};

/// A move that is e times as dear ranks this much later. A network in training is trusted less than
/// those that are built in.
const RANK_PER_LOG_PRICE: f32 = 400.0;

static FOR_VALUES: LazyLock<Ranker> =
    LazyLock::new(|| built_in(include_bytes!("value.weights"), 3.5));
static FOR_SCORES: LazyLock<Ranker> =
    LazyLock::new(|| built_in(include_bytes!("score.weights"), 8.0));

fn built_in(weights: &[u8], trust: f32) -> Ranker {
    let network = Network::from_bytes(weights).expect("a test reads the built-in weights");
    Ranker {
        rank_per_log_price: trust * RANK_PER_LOG_PRICE,
        ..Ranker::new(&network)
    }
}

/// A guide for one of the two games.
#[derive(Clone, Debug)]
pub struct Ranker {
    pass: RoundedPass,
    input: Input,
    rank_per_log_price: f32,
}

impl Ranker {
    /// A ranker with these weights.
    pub fn new(network: &Network) -> Self {
        Self {
            pass: RoundedPass::new(network, Path::Fastest),
            input: Input::default(),
            rank_per_log_price: RANK_PER_LOG_PRICE,
        }
    }

    /// Adds to the solver's ranks of the moves. Those keep the order steady from one position to the
    /// next, so that proofs share more.
    pub fn rank(&mut self, choice: &Choice, ranks: &mut [i32]) {
        self.input.clear();
        self.input.add_choice(choice);
        self.pass.run(&self.input);

        for (rank, row) in ranks.iter_mut().zip(rows_of_moves(choice)) {
            let prospect = Prospect::new(&self.pass.output(self.pass.plan().policy, row));
            *rank = rank.saturating_add((self.rank_per_log_price * prospect.log_price()) as i32);
        }
    }
}

/// The guide that is built in. It reads its weights when a search first needs them.
#[derive(Clone, Debug, Default)]
pub struct ShippedGuide {
    for_values: Option<Ranker>,
    for_scores: Option<Ranker>,
}

impl ShippedGuide {
    /// Has it guide the solver's searches from now on.
    pub fn lead(solver: &mut Solver) {
        set_guide(solver, Arc::new(Self::default()));
    }
}

impl Guide for ShippedGuide {
    fn for_thread(&self) -> Box<dyn Guide> {
        Box::new(Self::default())
    }

    fn sizes(&self) -> Sizes {
        SIZES
    }

    fn rank(&mut self, choice: &Choice, ranks: &mut [i32]) {
        let ranker = match choice.goal {
            Goal::Beside(_) => self.for_values.get_or_insert_with(|| FOR_VALUES.clone()),
            Goal::Reach(_) => self.for_scores.get_or_insert_with(|| FOR_SCORES.clone()),
        };
        ranker.rank(choice, ranks);
    }
}
