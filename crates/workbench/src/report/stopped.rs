//! Queries that end without their answer.

use nimstring_game::words::counted;
use nimstring_solver::Stop;
use serde::Serialize;

use super::Report;
use super::snapshot::{self, Piece};
use crate::render::json::answer_json;
use crate::render::layout::indented;

pub const TRY_ESTIMATE: &str = "`estimate` gives an opinion on a position of any size.\n";

/// A query that met a limit, and has nothing to show for it.
#[derive(Debug)]
pub struct Stopped {
    pub query: &'static str,
    pub stop: Stop,
    pub can_be_estimated: bool,
    /// Some lines on where it had come to.
    pub place: String,
}

impl Report for Stopped {
    fn text(&self) -> String {
        let advice = if self.can_be_estimated {
            TRY_ESTIMATE
        } else {
            ""
        };
        no_answer(self.stop, "") + advice + &indented(&self.place)
    }

    fn expected(&self, lines: &[&str]) -> Vec<Piece> {
        let mut pieces = snapshot::exactly(&lines[..lines.len() - self.place.lines().count()]);
        pieces.push(Piece::Working(snapshot::is_under_a_verdict));
        pieces
    }

    fn json(&self) -> Option<String> {
        answer_json(self.query, (), self.stop())
    }

    fn stop(&self) -> Option<Stop> {
        Some(self.stop)
    }
}

/// `known` is a sentence on what the query had proved by then, or is empty.
pub fn no_answer(stop: Stop, known: &str) -> String {
    let line = format!("No answer: {stop}. {known}");
    format!("{}\n", line.trim_end())
}

/// The last line of an answer that has only some of its rows.
pub fn note_of_stop(stop: Option<Stop>) -> String {
    stop.map_or(String::new(), |stop| {
        format!("Stopped before the end: {stop}.\n")
    })
}

/// One job of a split computation, which leaves its results in the store.
#[derive(Debug, Serialize)]
pub struct Job {
    /// The number of positions.
    pub solved: usize,
}

impl Report for Job {
    fn text(&self) -> String {
        format!(
            "This job solved its share: {}.\n",
            counted(self.solved, "position")
        )
    }

    fn json(&self) -> Option<String> {
        answer_json("job", self, None)
    }
}
