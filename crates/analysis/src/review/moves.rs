//! What the positions before and after a move say of it.

use nimstring_game::field::{Move, Name, NamedMove};
use nimstring_game::json;
use nimstring_game::play::Player;
use nimstring_solver::{StringId, Value};
use serde::Serialize;

use super::assessment::Assessment;
use crate::coach::{ControlFact, Lesson, LineSummary, Phase, Theme, Weighed};
use crate::evaluation::{Chances, estimate_keys};
use crate::scores::GameResult;
use crate::trying::is_free_capture;

/// What the engine thinks of a move that it cannot prove wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Suspicion {
    Perhaps,
    Probably,
}

/// The least fall in the player's chances for each. No move improves a result, so if the chances are
/// right, the move is at least that likely to have changed it.
const FALLS: [(f32, Suspicion); 2] = [(0.7, Suspicion::Probably), (0.25, Suspicion::Perhaps)];

/// A move, with what was found of the position before it. All is as its player sees it.
#[derive(Debug, Serialize)]
pub struct ReviewedMove {
    #[serde(rename = "move")]
    pub number: usize,
    pub player: Player,
    pub string: NamedMove,
    pub undrawn: usize,
    pub score: Option<i32>,
    /// The player's final margin with best play.
    pub margin: Option<i32>,
    #[serde(serialize_with = "json::optional_value")]
    pub value: Option<Value>,
    pub best: Option<Name>,
    /// How much of that margin the move gave up.
    pub cost: Option<i32>,
    pub result: Option<GameResult>,
    /// Whether the move is proved to have changed the result.
    pub blunder: bool,
    /// A capture that there was no reason not to make.
    pub forced: bool,
    /// For a move that has no score.
    #[serde(flatten, serialize_with = "estimate_keys")]
    pub estimate: Option<Chances>,
    /// The engine's move, where the result is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggested: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suspicion: Option<Suspicion>,
    /// For a blunder: moves that are proved to keep the result, a best one first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub better: Vec<Name>,
    /// For a blunder: best play after it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refutation: Vec<NamedMove>,
    /// For a move that falls short: what the best move would have led to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<LineSummary>,
    /// The kind of mistake, for a move that is proved to fall short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<Theme>,
    /// The final margin that such a move missed. For a blunder it is that of the narrowest win or a tie.
    #[serde(skip)]
    pub goal: Option<i32>,
    pub phase: Phase,
    /// For such a move, and for one that is only suspect.
    #[serde(skip)]
    pub lesson: Option<Lesson>,
    /// For a move that falls short: what it leads to.
    #[serde(skip)]
    pub punished: Option<LineSummary>,
    /// Whether `better` is known to be all of them.
    #[serde(skip)]
    pub has_every_better: bool,
    #[serde(skip)]
    pub result_after: Option<GameResult>,
    #[serde(skip)]
    pub chances_after: Option<Chances>,
    #[serde(skip)]
    pub captures: usize,
    /// Whether it gave control away, where keeping that would have won.
    #[serde(skip)]
    pub loses_control: bool,
}

impl ReviewedMove {
    pub(super) fn between(before: &Assessment, after: &Assessment) -> Option<Self> {
        let played = after.game.last()?;
        let player = played.player;
        let margin = before.margin(player);
        let cost = margin
            .zip(after.margin(player))
            .map(|(before, after)| before - after);
        let blunder = before.is_blundered(after);
        let field = &before.game.field().field;
        let is_free = |cut| is_free_capture(field, cut);
        let is_last_turn = || field.strings_after_captures().is_empty();
        let inquest = before.inquest.as_ref();
        let name = |string| before.name(string).clone();

        let others = before
            .sound
            .iter()
            .copied()
            .filter(|&cut| Some(cut) != before.good_cut());
        let better = before
            .good_cut()
            .into_iter()
            .chain(others)
            .filter(|_| blunder);
        let mut made = Self {
            number: after.game.moves_made(),
            player,
            string: played.name.clone(),
            undrawn: before.game.strings_left(),
            score: before.score,
            margin,
            value: before.value,
            best: before.best.map(name),
            cost,
            result: before.result,
            blunder,
            forced: !played.captured.is_empty()
                && (is_last_turn() || before.played(after).is_some_and(is_free)),
            estimate: before.chances_of(player).filter(|_| before.score.is_none()),
            suggested: before
                .guess
                .filter(|_| before.result.is_none())
                .and_then(|guess| guess.suggested.map(name)),
            suspicion: None,
            better: better.map(name).collect(),
            refutation: inquest
                .filter(|_| blunder)
                .map(|inquest| inquest.refutation.clone())
                .unwrap_or_default(),
            why: inquest.and_then(|inquest| inquest.missed.clone()),
            theme: None,
            goal: before.missed_goal(after),
            phase: Phase::of(field),
            lesson: None,
            punished: inquest.and_then(|inquest| inquest.punished.clone()),
            has_every_better: inquest.is_some_and(|inquest| inquest.has_every_sound_move),
            result_after: after.result_for(player),
            chances_after: after.chances_of(player),
            captures: played.captured.len(),
            loses_control: false,
        };
        made.suspicion = made.suspicion_of_fall();
        made.draw_lesson(before, after);
        Some(made)
    }

    fn draw_lesson(&mut self, before: &Assessment, after: &Assessment) {
        let falls_short = self.goal.is_some();
        let better = match falls_short {
            true => before.good_cut(),
            false => before
                .guess
                .and_then(|guess| guess.suggested)
                .filter(|_| self.is_suspect()),
        };
        let Some((played, better)) = before.played(after).zip(better) else {
            return;
        };
        let weighed = before.weighed.clone().unwrap_or(Weighed {
            better,
            control: None,
        });

        // The reply is the one that the refutation starts with, if there is one.
        let left = after.game.field();
        let is_first =
            |&cut: &StringId| self.refutation.first() == Some(&left.move_name(Move::Cut(cut)));
        let reply = left
            .field
            .strings()
            .find(is_first)
            .or(after.best)
            .filter(|_| falls_short);
        let mut lesson = Lesson::new(
            &before.game,
            played,
            weighed,
            reply.map(|cut| (&after.game, cut)),
        );

        lesson.is_guess = !falls_short;
        self.theme = falls_short.then(|| lesson.theme());
        self.loses_control = self.blunder
            && self.result == Some(GameResult::Win)
            && lesson.control == Some(ControlFact::GivenAway);
        self.lesson = Some(lesson);
    }

    /// Whether the engine, with no proof, takes the move for one that lost much.
    pub fn is_suspect(&self) -> bool {
        self.suspicion.is_some()
    }

    fn suspicion_of_fall(&self) -> Option<Suspicion> {
        let fall = self.estimate?.fall_to(self.chances_after?);
        let suggested = self.suggested.as_ref()?;
        let was_suggested = matches!(&self.string, Move::Cut(name) if name == suggested);
        let (_, suspicion) = FALLS.into_iter().find(|&(least, _)| fall >= least)?;
        (!was_suggested && !self.forced).then_some(suspicion)
    }
}
