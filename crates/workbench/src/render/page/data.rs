//! What the page's script reads. Players, moves and lines count from 0.

use nimstring_game::analysis::estimate::Chance;
use nimstring_game::analysis::regions::{Region, RegionKind};
use nimstring_game::analysis::review::{Assessment, Review};
use nimstring_game::analysis::scores::GameResult;
use nimstring_game::board::{Line, Size};
use nimstring_game::field::{Layout, Name};
use nimstring_game::play::{PerPlayer, Player};
use nimstring_game::words::inert;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageData<'a> {
    rows: usize,
    cols: usize,
    players: PerPlayer<String>,
    lines: Vec<PageLine>,
    columns: Vec<String>,
    positions: Vec<PagePosition<'a>>,
    lost_game: Option<usize>,
    lost_control: Option<usize>,
}

#[derive(Serialize)]
struct PageLine {
    name: String,
    horizontal: bool,
    row: usize,
    col: usize,
}

#[derive(Serialize)]
struct PagePosition<'a> {
    lines: String,
    owners: String,
    mover: u8,
    boxes: PerPlayer<usize>,
    score: Option<i32>,
    /// The first player's.
    margin: Option<i32>,
    value: Option<String>,
    controller: Option<u8>,
    best: Option<&'a Name>,
    /// The line that was drawn next, and what that cost.
    played: Option<usize>,
    cost: Option<i32>,
    /// The mover's, which is estimated where it is not proved.
    result: Option<GameResult>,
    estimate: Option<Chance>,
    /// If the line that was drawn is a blunder, those that were better.
    better: &'a [Name],
    /// Pairs of a line and its score.
    scores: Vec<(usize, i32)>,
    regions: Vec<PageRegion>,
}

#[derive(Serialize)]
struct PageRegion {
    kind: RegionKind,
    boxes: Vec<usize>,
    value: Option<String>,
}

impl<'a> PageData<'a> {
    pub fn of(review: &'a Review) -> Option<Self> {
        let size = review.positions.first()?.game.board()?.size();
        let page_line = |line: Line| PageLine {
            name: size.line_name(line),
            horizontal: line.horizontal,
            row: line.row,
            col: line.col,
        };
        let positions = (0..review.positions.len()).map(|index| PagePosition::at(review, index));
        Some(Self {
            rows: size.rows,
            cols: size.cols,
            players: PerPlayer::from_fn(|player| inert(&review.players[player])),
            lines: size.lines().map(page_line).collect(),
            columns: (0..=size.cols).map(Size::column_name).collect(),
            positions: positions.collect::<Option<_>>()?,
            lost_game: review.lost_game.map(|number| number - 1),
            lost_control: review.lost_control.map(|number| number - 1),
        })
    }
}

impl<'a> PagePosition<'a> {
    fn at(review: &'a Review, index: usize) -> Option<Self> {
        let found @ Assessment { game, .. } = &review.positions[index];
        let layout = game.field().layout.as_ref()?;
        let size = layout.board().size();

        let next_move = review
            .positions
            .get(index + 1)
            .and_then(|next| next.game.last());
        let reviewed = review.moves.get(index);
        let scored = layout.lines().iter().zip(&found.scores);
        Some(Self {
            lines: layout.board().bits(),
            owners: game.owners_text(),
            mover: game.mover() as u8,
            boxes: game.taken(),
            score: found.score,
            margin: found.margin(Player::First),
            value: found.value.map(|value| value.to_string()),
            controller: found.controller().map(|player| player as u8),
            best: found.best.map(|best| found.name(best)),
            played: next_move.and_then(|played| size.index(game.line(played.made)?)),
            cost: reviewed.and_then(|reviewed| reviewed.cost),
            result: found.result,
            estimate: found
                .guess
                .filter(|_| found.result.is_none())
                .map(|guess| guess.chance),
            better: reviewed.map_or(&[], |reviewed| &reviewed.better),
            scores: scored
                .filter_map(|(&line, &score)| size.index(line).zip(score))
                .collect(),
            regions: found
                .regions
                .iter()
                .map(|region| PageRegion::new(region, layout))
                .collect(),
        })
    }
}

impl PageRegion {
    fn new(region: &Region, layout: &Layout) -> Self {
        let mut boxes: Vec<_> = region
            .coins
            .iter()
            .map(|coin| layout.boxes()[coin.0])
            .collect();
        boxes.sort_unstable();
        Self {
            kind: region.kind,
            boxes,
            value: region.value.map(|value| value.to_string()),
        }
    }
}
