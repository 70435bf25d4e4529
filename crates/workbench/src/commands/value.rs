//! `value`: the Nimstring value.

use nimstring_analysis::jobs;
use nimstring_analysis::valuation::{self, Formula, Outcome, Valuation, Witness};
use nimstring_game::json;
use nimstring_game::words::{counted, joined};
use nimstring_lang::Result;
use nimstring_lang::notation::Notation;
use nimstring_solver::{Nimber, Partial, Quantity, Stop, Value};
use serde::Serialize;

use super::frame::{Call, Command, Role};
use crate::render::json::answer_json;
use crate::render::layout::listing;
use crate::report::{Report, Substitution, Substitutions, no_answer};
use crate::session::{Request, Session, Subject};

pub const COMMAND: Command = Command {
    word: "value",
    clauses: &[],
    usage: "value [F]",
    summary: "the Nimstring value",
    example: "value { ground - o - o - ground }",
    role: Role::Query,
    run,
};

fn run(call: &mut Call) -> Result<()> {
    let subject = call.subject()?;
    let named = call.session.field_of(subject.clone())?;
    if let Some(job) = call.session.job().filter(|_| !named.is_open()) {
        let solved = jobs::run_job(&mut call.session.solver, &named.field, Quantity::Value, job)?;
        return call.end_job(solved);
    }
    call.answer_or_part(ValueRequest(subject))
}

#[derive(Debug)]
pub struct ValueRequest(pub Subject);

impl Request for ValueRequest {
    type Answer = Result<ValueReport, Partial>;

    fn answer(self, session: &mut Session) -> Result<Self::Answer> {
        let named = session.field_of(self.0)?;
        let solver = &mut session.solver;
        let known = |value: Value| Valuation::Known(value + named.nimber());
        let value = match session.host.split {
            _ if named.is_open() => {
                valuation::value(solver, &named, &session.workspace.assumptions)?
            }
            Some(split) if !split.is_job() => {
                known(jobs::finish_value(solver, &named.field, split)?)
            }
            _ => match solver.value_or_partial(&named.field) {
                Ok(value) => known(value),
                Err(partial) => return Ok(Err(partial)),
            },
        };
        Ok(Ok(ValueReport::new(value, session.notation())))
    }
}

#[derive(Debug, Serialize)]
pub struct ValueReport {
    pub value: Valuation,
    /// There if the value is undetermined, and empty if that is undecided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witnesses: Option<Vec<WitnessReport>>,
}

#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct WitnessReport {
    pub substitutions: Substitutions,
    /// The value of the whole.
    #[serde(skip)]
    pub value: Value,
}

impl ValueReport {
    pub(crate) fn new(value: Valuation, notation: Notation) -> Self {
        let report = |witness: &Witness| WitnessReport {
            substitutions: Substitutions::new(&witness.stand_ins, notation),
            value: witness.value,
        };
        let witnesses = match &value {
            Valuation::Undetermined(witnesses) => Some(witnesses.iter().map(report).collect()),
            _ => None,
        };
        Self { value, witnesses }
    }
}

impl Report for ValueReport {
    fn text(&self) -> String {
        match self.witnesses.as_deref() {
            None => format!("{}\n", self.value),
            Some([]) => "Undecided: no formula in the unknowns' values was proved, \
                     and no small fields show that there is none.\n"
                .into(),
            Some(witnesses @ [first, ..]) => {
                let unknowns = joined(
                    first.substitutions.0.iter().map(|one| &one.unknown),
                    " and ",
                );
                let rows = listing(witnesses.iter().map(witness));
                format!("Not determined by the value of {unknowns}:\n{rows}")
            }
        }
    }

    fn json(&self) -> Option<String> {
        answer_json("value", self, None)
    }
}

fn witness(witness: &WitnessReport) -> [String; 2] {
    let stated =
        |one: &Substitution| format!("{} = {} is {}", one.unknown, one.notation, one.value);
    [
        joined(witness.substitutions.0.iter().map(stated), ", "),
        format!("gives {}", witness.value),
    ]
}

/// What the unknowns must come to for the formula to have this outcome.
pub(super) fn condition(Formula { unknowns, nimber }: &Formula, outcome: Outcome) -> String {
    let sum = unknowns.join(" + ");
    match (*nimber, outcome) {
        (Nimber::ZERO, _) => format!("{sum} is {outcome}"),
        (_, Outcome::P) => format!("{sum} is {nimber}"),
        (_, Outcome::N) => format!("{sum} is not {nimber}"),
    }
}

impl Report for Partial {
    fn text(&self) -> String {
        let known = match &self.solved[..] {
            [] => format!("{} unsolved.", counted(self.unsolved, "part")),
            solved => {
                let (parts, values) = (counted(solved.len(), "part"), joined(solved, " "));
                format!("{parts} solved ({values}), and {} not.", self.unsolved)
            }
        };
        no_answer(self.stop, &known)
    }

    fn json(&self) -> Option<String> {
        #[derive(Serialize)]
        struct Known<'a> {
            #[serde(serialize_with = "json::nimbers")]
            solved_parts: &'a [Nimber],
            unsolved_parts: usize,
        }
        let known = Known {
            solved_parts: &self.solved,
            unsolved_parts: self.unsolved,
        };
        answer_json("value", known, self.stop())
    }

    fn stop(&self) -> Option<Stop> {
        Some(self.stop)
    }
}
