//! A choice in which some move succeeded, with its tries: as it is learnt from, and as it is saved.

use nimstring_solver::Nimber;
use nimstring_solver::quiet::{Chain, Choice, Goal, OpenMove, Try};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Sample {
    pub choice: Choice,
    pub tries: Vec<Try>,
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    #[serde(with = "GoalFields")]
    goal: Goal,
    /// The ends of each, unless it is a free loop, and its coins.
    chains: Vec<(Option<[u32; 2]>, u32)>,
    moves: Vec<SavedMove>,
    tries: Vec<SavedTry>,
}

// The solver's types know no file format, so their fields are listed again here.

#[derive(Serialize, Deserialize)]
struct SavedMove(#[serde(with = "MoveFields")] OpenMove);

#[derive(Serialize, Deserialize)]
struct SavedTry(#[serde(with = "TryFields")] Try);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Nimber")]
struct NimberFields(u32);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Goal")]
enum GoalFields {
    Beside(#[serde(with = "NimberFields")] Nimber),
    Reach(i32),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "OpenMove")]
struct MoveFields {
    chain: Option<u8>,
    #[serde(with = "NimberFields")]
    wanted: Nimber,
    bulk: i32,
    plain_rank: i32,
    form: f32,
    credit: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Try")]
struct TryFields {
    place: u8,
    work: u64,
    succeeded: bool,
}

impl From<Sample> for Saved {
    fn from(Sample { choice, tries }: Sample) -> Self {
        let saved = |chain: &Chain| ((!chain.is_loop()).then(|| chain.ends()), chain.coins);
        Self {
            goal: choice.goal,
            chains: choice.chains.iter().map(saved).collect(),
            moves: choice.moves.into_iter().map(SavedMove).collect(),
            tries: tries.into_iter().map(SavedTry).collect(),
        }
    }
}

impl From<Saved> for Sample {
    fn from(saved: Saved) -> Self {
        let chain = |(ends, coins): (Option<[u32; 2]>, u32)| match ends {
            Some([a, b]) => Chain::new(a, b, coins),
            None => Chain::free_loop(coins),
        };
        Self {
            choice: Choice {
                goal: saved.goal,
                chains: saved.chains.into_iter().map(chain).collect(),
                moves: saved
                    .moves
                    .into_iter()
                    .map(|SavedMove(open)| open)
                    .collect(),
            },
            tries: saved
                .tries
                .into_iter()
                .map(|SavedTry(attempt)| attempt)
                .collect(),
        }
    }
}
