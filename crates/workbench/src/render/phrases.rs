//! How a game stands, in words.

use nimstring_analysis::evaluation::Chances;
use nimstring_analysis::scores::GameResult;
use nimstring_game::play::{Game, PerPlayer, Player};
use nimstring_game::words::counted;

/// How a game stands, without its field.
#[derive(Clone, Debug)]
pub struct Standing {
    pub players: PerPlayer<String>,
    pub taken: PerPlayer<usize>,
    pub mover: Option<Player>,
    pub is_over: bool,
    pub is_on_board: bool,
}

impl From<&Game> for Standing {
    fn from(game: &Game) -> Self {
        Self {
            players: game.setup().players.clone(),
            taken: game.taken(),
            mover: game.known_mover(),
            is_over: game.is_over(),
            is_on_board: game.is_on_board(),
        }
    }
}

/// `2 boxes` on a board, and `2 coins` elsewhere.
pub fn coins(count: usize, standing: &Standing) -> String {
    counted(count, if standing.is_on_board { "box" } else { "coin" })
}

/// `First 3, Second 1`.
pub fn tally(standing: &Standing) -> String {
    let of = |player| format!("{} {}", standing.players[player], standing.taken[player]);
    Player::BOTH.map(of).join(", ")
}

pub fn whose_turn(standing: &Standing) -> String {
    let mover = match standing.mover {
        Some(mover) => &standing.players[mover],
        None if standing.is_over => return "Nothing is left.\n".into(),
        None => return "Who is to move is not known.\n".into(),
    };
    let score = match standing.taken {
        PerPlayer([0, 0]) => String::new(),
        _ => format!(" ({})", tally(standing)),
    };
    if standing.is_over {
        format!("Nothing is left{score}: {mover} cannot move, and loses Nimstring.\n")
    } else {
        format!("{mover} to move{score}.\n")
    }
}

/// `First, to move and 2 ahead`.
pub fn mover_with_lead(name: &str, lead: i32) -> String {
    match lead {
        0 => format!("{name}, to move"),
        ahead @ 1.. => format!("{name}, to move and {ahead} ahead"),
        behind => format!("{name}, to move and {} behind", -behind),
    }
}

pub fn outcome(result: GameResult) -> &'static str {
    match result {
        GameResult::Loss => "loses",
        GameResult::Tie => "ties",
        GameResult::Win => "wins",
    }
}

/// `wins`, or `wins by 3`.
pub fn outcome_by(result: GameResult, margin: Option<i32>) -> String {
    match margin.filter(|_| result != GameResult::Tie) {
        Some(margin) => format!("{} by {}", outcome(result), margin.abs()),
        None => outcome(result).into(),
    }
}

/// `about 63%`. Only a proof gives `0%` or `100%`.
pub fn about(chance: f32) -> String {
    let percent = 100.0 * chance;
    if chance == 0.0 || chance == 1.0 {
        format!("{percent}%")
    } else {
        format!("about {}%", percent.round().clamp(1.0, 99.0))
    }
}

/// `about 63%` for a win, and then `(tie about 30%)` if there can be one.
pub fn about_win_and_tie(chances: Chances) -> String {
    match chances.possible_tie() {
        Some(tie) => format!("{} (tie {})", about(chances.win), about(tie)),
        None => about(chances.win),
    }
}

/// The comment on a position, set in from the lines around it.
pub fn comment(text: &str) -> String {
    text.lines().map(|line| format!("  | {line}\n")).collect()
}
