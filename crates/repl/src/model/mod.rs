//! What users name and play on: figures, boards, unknowns and games. No syntax, and no search.

mod board;
mod compose;
mod figure;
mod game;
mod name;
mod unknown;

pub use board::{Board, Line, Player, Size};
pub use compose::{Brought, Composer};
pub use figure::{Coin, Figure};
pub use game::{Game, Move, Opponent, Played, Rules, Turn};
pub use name::Name;
pub use unknown::{Assumptions, Case, Instance, Signature, Unknown};
