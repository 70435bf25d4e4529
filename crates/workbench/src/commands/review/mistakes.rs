//! The lesson of each move that changed the result, or else of those that cost most.

use nimstring_analysis::coach::Theme;
use nimstring_analysis::review::{Review, ReviewedMove};
use nimstring_analysis::scores::GameResult;
use nimstring_game::words::joined;

use super::tables::noun;
use super::verdicts::{chief_mistake, seeming_downfall};
use crate::render::coach::{compare, count, guarantee, marked_board, opening_of, sentences};
use crate::render::layout::indented;
use crate::render::phrases::{about_win_and_tie, outcome, outcome_by};

const MOST_BETTER: usize = 6;
const MOST_CUTS_IN_REFUTATION: usize = 6;

pub(super) fn mistakes(review: &Review) -> String {
    let (costliest, seeming) = (review.costliest(), seeming_downfall(review));
    // One board is enough: that of the move which mattered most.
    let chief = chief_mistake(review);
    let is_shown = |made: &&ReviewedMove| {
        made.blunder
            || costliest
                .iter()
                .chain(&seeming)
                .any(|own| own.number == made.number)
    };
    let passage = |made: &ReviewedMove| {
        let heading = format!(
            "Move {}, {} by {}, {}.\n",
            made.number,
            made.string,
            review.players[made.player],
            charge(made)?
        );
        Some(heading + &indented(&reasons(made, chief == Some(made.number))))
    };
    review
        .moves
        .iter()
        .filter(is_shown)
        .filter_map(passage)
        .collect()
}

/// What it did to the result.
pub(super) fn charge(made: &ReviewedMove) -> Option<String> {
    if made.blunder {
        return Some(format!(
            "turns a {} into a {}",
            noun(made.result?),
            noun(made.result_after?)
        ));
    }
    if let (Some(cost @ 1..), Some(margin)) = (made.cost, made.margin) {
        let [before, after] = [margin, margin - cost]
            .map(|margin| outcome_by(GameResult::of_margin(margin), Some(margin)));
        return Some(format!("{after}, where the best move {before}"));
    }
    let [before, after] = [made.estimate?, made.chances_after?].map(about_win_and_tie);
    made.is_suspect().then(|| {
        format!(
            "is not proved wrong, but by a quick estimate takes the chance to win \
             from {before} to {after}"
        )
    })
}

/// What the best move forces.
pub(super) fn why_better(made: &ReviewedMove) -> Option<String> {
    let why = made.why.as_ref().filter(|_| made.blunder)?;
    Some(format!(
        "Why {} {}: {}",
        why.line[0],
        outcome(made.result?),
        guarantee(why)
    ))
}

/// How the game goes on after the move, and after the best one.
pub(super) fn sequels(made: &ReviewedMove) -> Vec<String> {
    compare(made.punished.as_ref(), made.why.as_ref())
}

/// The move that mattered most is told at length.
fn reasons(made: &ReviewedMove, is_chief: bool) -> String {
    let mut lines = Vec::new();
    if let Some(lesson) = &made.lesson {
        lines.push(sentences(lesson, false).join(" "));
        let is_counted = is_chief || made.theme == Some(Theme::Count);
        lines.extend(count(lesson).filter(|_| is_counted));
        lines.extend(
            marked_board(lesson)
                .filter(|_| is_chief)
                .map(|board| board.trim_end().into()),
        );
    }
    if made.blunder {
        lines.push(better(made));
        lines.extend(why_better(made));
    } else if let Some(why) = &made.why {
        lines.push(format!(
            "Best play instead: {}",
            opening_of(&why.line, MOST_CUTS_IN_REFUTATION)
        ));
    }
    if !made.refutation.is_empty() {
        // After a capture, it is the blunderer who goes on.
        let label = if made.captures > 0 {
            "Best play then"
        } else {
            "Refutation"
        };
        lines.push(format!(
            "{label}: {}",
            opening_of(&made.refutation, MOST_CUTS_IN_REFUTATION)
        ));
    }
    if is_chief
        || matches!(
            made.theme,
            Some(Theme::Shape | Theme::Count | Theme::Sacrifice)
        )
    {
        lines.extend(sequels(made));
    }
    lines.join("\n")
}

fn better(made: &ReviewedMove) -> String {
    let others = match made.better.len().saturating_sub(MOST_BETTER) {
        0 if made.has_every_better => String::new(),
        0 => ", and perhaps others".into(),
        more => format!(", and {more} more"),
    };
    format!(
        "Better: {}{others}",
        joined(made.better.iter().take(MOST_BETTER), " or ")
    )
}
