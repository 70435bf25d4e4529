//! What users name and play on: figures, boards, unknowns and games. No syntax, and no search.

mod board;
mod compose;
mod figure;
mod game;
mod lookup;
mod name;
mod size;
mod turn;
mod unknown;

pub use board::{Board, Player};
pub use compose::{Brought, Composer};
pub use figure::{Coin, Figure};
pub use game::{Game, Opponent, Rules};
pub use lookup::CoinFinder;
pub use name::Name;
pub use size::{Line, Size};
pub use turn::{Move, Played, Turn};
pub use unknown::{Assumptions, Case, Instance, Signature, Unknown};
