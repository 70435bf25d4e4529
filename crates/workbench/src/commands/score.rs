//! `score`: the mover's net coins under best play.

use nimstring_analysis::scores::Want;
use nimstring_analysis::{jobs, misere};
use nimstring_lang::Result;
use nimstring_solver::{Bounds, Quantity, Stop};
use serde::Serialize;

use super::frame::{Call, Clause, Command, Role};
use crate::render::json::answer_json;
use crate::report::{Report, TRY_ESTIMATE, no_answer};
use crate::session::{Request, Session, Subject};

pub const COMMAND: Command = Command {
    word: "score",
    clauses: &[Clause::With],
    usage: "score [F] [with misere]",
    summary: "the mover's net coins under best play",
    example: "score board(2, 3)",
    role: Role::Query,
    run,
};

fn run(call: &mut Call) -> Result<()> {
    let subject = call.subject()?;
    let want = call.choice(Clause::With, Want::NAMED)?.unwrap_or_default();
    let Some(job) = call.session.job().filter(|_| want == Want::Most) else {
        return call.answer_or_part(ScoreRequest { subject, want });
    };
    let named = call.session.scored_field_of(subject)?;
    let solved = jobs::run_job(&mut call.session.solver, &named.field, Quantity::Score, job)?;
    call.end_job(solved)
}

#[derive(Debug)]
pub struct ScoreRequest {
    pub subject: Subject,
    pub want: Want,
}

impl Request for ScoreRequest {
    type Answer = Result<ScoreReport, Bounds>;

    fn answer(self, session: &mut Session) -> Result<Self::Answer> {
        let named = session.scored_field_of(self.subject)?;
        let (solver, field) = (&mut session.solver, &named.field);
        let score = match session.host.split {
            _ if self.want == Want::Fewest => Ok(misere::solve(solver, &named)?.score()),
            Some(split) if !split.is_job() => Ok(jobs::finish_score(solver, field, split)?),
            _ => solver.score_or_bounds(field, 0),
        };
        let want = self.want;
        Ok(score.map(|score| ScoreReport { score, want }))
    }
}

#[derive(Debug, Serialize)]
pub struct ScoreReport {
    pub score: i32,
    #[serde(flatten)]
    pub want: Want,
}

impl Report for ScoreReport {
    fn text(&self) -> String {
        format!("{}\n", self.score)
    }

    fn json(&self) -> Option<String> {
        answer_json("score", self, None)
    }
}

impl Report for Bounds {
    fn text(&self) -> String {
        let known = format!(
            "The score is proved to be from {} to {}.",
            self.low, self.high
        );
        no_answer(self.stop, &known) + TRY_ESTIMATE
    }

    fn json(&self) -> Option<String> {
        #[derive(Serialize)]
        struct Known {
            low: i32,
            high: i32,
        }
        let Self { low, high, .. } = *self;
        answer_json("score", Known { low, high }, self.stop())
    }

    fn stop(&self) -> Option<Stop> {
        Some(self.stop)
    }
}
