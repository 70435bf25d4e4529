//! A claim, and the work of judging it.

use std::sync::Arc;

use nimstring_analysis::argument::Argument;
use nimstring_analysis::check::{
    Argued, Brief, Checked, DEFAULT_EXTENT, Extent, Impasse, Interruption, Judge, Method, Progress,
    Verdict, VerdictKind,
};
use nimstring_analysis::unknowns::Assumptions;
use nimstring_engine::budget::Budget;
use nimstring_game::words::counted;
use nimstring_lang::notation::Notation;
use nimstring_lang::{
    Assertion, Evidence, Fault, FaultKind, Result, ScriptClaim, Surroundings, fault,
};
use nimstring_prover::Proof;
use nimstring_solver::{Solver, Stop};
use serde::Serialize;

use super::verdict::{CheckReport, Coverage, EndlessRange, Findings};
use crate::render::argument::impasse_lines;
use crate::render::json::answer_json;
use crate::render::layout::{indented, on_one_line};
use crate::report::snapshot::{Piece, is_under_a_verdict};
use crate::report::{Report, no_answer};
use crate::session::{Request, Session};

#[derive(Clone, Debug)]
pub struct CheckRequest {
    pub assertion: Assertion,
    pub extent: Extent,
    pub method: Method,
    /// The verdict that it must get.
    pub demand: Option<VerdictKind>,
    /// Rules that its proof may use.
    pub lemmas: Vec<Assertion>,
    /// Claims that it may take on trust.
    pub hypotheses: Vec<Assertion>,
    /// For testing ranges that have no end.
    pub budget: Option<Budget>,
}

impl From<Assertion> for CheckRequest {
    fn from(assertion: Assertion) -> Self {
        Self {
            assertion,
            extent: DEFAULT_EXTENT,
            method: Method::Usual,
            demand: None,
            lemmas: Vec::new(),
            hypotheses: Vec::new(),
            budget: None,
        }
    }
}

/// A rule's name, or any other claim as it was written.
pub fn hypothesis_name(hypothesis: &Assertion) -> Arc<str> {
    match hypothesis {
        Assertion::Rule(_) => hypothesis.name().into(),
        Assertion::Expr(_) => on_one_line(hypothesis.written()).into(),
    }
}

/// A stop, with the place that the prover had come to.
fn stopped_at(fault: Fault, impasse: Option<Impasse>) -> Fault {
    match impasse.filter(|_| fault.stop().is_some()) {
        Some(impasse) => fault.help(impasse_lines(&impasse).join("\n")),
        None => fault,
    }
}

impl CheckRequest {
    fn with_judge<T>(
        &self,
        session: &mut Session,
        progress: &Progress,
        work: impl FnOnce(&Judge<ScriptClaim>, &mut Solver) -> Result<T>,
    ) -> Result<T> {
        let surroundings = Surroundings {
            names: &session.workspace.names,
            files: &*session.host.files,
        };
        let claim = |assertion| ScriptClaim {
            assertion,
            surroundings,
        };
        let lemmas: Vec<_> = self
            .lemmas
            .iter()
            .map(|lemma| (lemma.name().into(), claim(lemma)))
            .collect();
        let hypotheses = self.hypotheses.iter();
        let hypotheses = Vec::from_iter(hypotheses.map(|own| (hypothesis_name(own), claim(own))));
        let judge = Judge {
            brief: Brief {
                claim: &claim(&self.assertion),
                lemmas: lemmas.iter().collect(),
                hypotheses: hypotheses.iter().collect(),
                assumptions: &session.workspace.assumptions,
            },
            budget: self.budget,
            extent: self.extent,
            method: self.method,
            progress,
        };
        work(&judge, &mut session.solver)
    }

    pub(crate) fn judge(
        &self,
        session: &mut Session,
        progress: &Progress,
    ) -> Result<Checked<Evidence>> {
        self.with_judge(session, progress, |judge, solver| judge.check(solver))
    }

    fn report(
        &self,
        checked: Checked<Evidence>,
        assumptions: &Assumptions,
        notation: Notation,
    ) -> CheckReport {
        let tried = match checked.verdict {
            Verdict::Tested { span, .. } => Some(span),
            _ => None,
        };
        let range = |(variable, from): (&str, &str)| EndlessRange {
            variable: variable.into(),
            from: from.into(),
            tried,
        };
        let ranges: Vec<_> = self
            .assertion
            .endless_ranges()
            .into_iter()
            .map(range)
            .collect();
        // Whoever asks for a test is not looking for a proof.
        let wants_proof = tried.is_some() && self.demand != Some(VerdictKind::Tested);
        let unknowns = checked.signature.unknowns.iter();
        CheckReport {
            rule: self.assertion.name().into(),
            impasse: checked.impasse.filter(|_| wants_proof),
            ranges,
            verdict: checked.verdict.kind(),
            findings: Findings::new(checked.verdict, notation),
            coverage: unknowns
                .map(|instance| Coverage::new(instance, assumptions))
                .collect(),
            method: self.method,
            demand: self.demand,
        }
    }

    /// A proof that leaves nothing to the solver. The claim is checked first, as a guard and for a
    /// verdict to give if there is none.
    pub(crate) fn argue(&self, session: &mut Session, proof: Proof) -> Result<Argued> {
        let progress = Progress::default();
        let checked = self.judge(session, &progress);
        let relied_on = match checked
            .map_err(|fault| stopped_at(fault, progress.impasse()))?
            .verdict
        {
            Verdict::Proved(argued) => argued.hypotheses,
            Verdict::Computed(_) => Vec::new(),
            unproved => {
                let fault = match unproved.kind() {
                    VerdictKind::Refuted => fault!("this claim is refuted, so it has no proof"),
                    _ => fault!("this claim is tested, but no proof was found"),
                };
                return Err(fault.of_kind(FaultKind::Failed).help("`check` says more"));
            }
        };
        let argument = Argument::showing_all(proof, &session.workspace.assumptions);
        let argued = self.with_judge(session, &Progress::default(), |judge, solver| {
            let argued = judge
                .brief
                .supposing(|name| relied_on.contains(name))
                .argue(solver, argument, false);
            argued.map_err(|Interruption { stop, impasse }| stopped_at(stop.into(), impasse))
        })?;
        argued.map_err(|_| {
            fault!("this claim is proved, but its fields are too large for a certificate")
                .of_kind(FaultKind::Failed)
        })
    }
}

impl Request for CheckRequest {
    type Answer = Result<CheckReport, Unfinished>;

    fn answer(self, session: &mut Session) -> Result<Self::Answer> {
        let progress = Progress::default();
        let checked = match self.judge(session, &progress) {
            Err(fault) if let Some(stop) = fault.stop() => {
                return Ok(Err(Unfinished {
                    stop,
                    cases_tried: progress.tried(),
                    cases: progress.cases(),
                    reached: fault.reached.clone(),
                    stuck: progress.impasse().as_ref().map(impasse_lines),
                }));
            }
            checked => checked?,
        };
        Ok(Ok(self.report(
            checked,
            &session.workspace.assumptions,
            session.notation(),
        )))
    }
}

/// A check that met a limit, and had found no counterexample in the cases that it had tried.
#[derive(Debug, Serialize)]
pub struct Unfinished {
    #[serde(skip)]
    pub stop: Stop,
    pub cases_tried: usize,
    /// `None` if it had not yet listed them.
    pub cases: Option<usize>,
    /// The item that its loop over a range had come to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<String>,
    /// Where its proof had ended, or had come to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<Vec<String>>,
}

impl Report for Unfinished {
    fn text(&self) -> String {
        let known = match (self.cases_tried, self.cases, &self.reached) {
            (0, _, Some(item)) => format!("It had come to {item}."),
            (0, None, _) => "No proof was found, and no case was tried yet.".into(),
            (tried, None, _) => format!(
                "No proof was found yet, and no counterexample in {}.",
                counted(tried, "small case")
            ),
            (tried, Some(cases), _) => format!(
                "{tried} of {} were tried, with no counterexample.",
                counted(cases, "case")
            ),
        };
        let stuck = self.stuck.as_deref().unwrap_or_default().join("\n");
        no_answer(self.stop, &known) + &indented(&stuck)
    }

    fn expected(&self, lines: &[&str]) -> Vec<Piece> {
        vec![
            Piece::Line(lines[0].into()),
            Piece::Working(is_under_a_verdict),
        ]
    }

    fn json(&self) -> Option<String> {
        answer_json("check", self, self.stop())
    }

    fn stop(&self) -> Option<Stop> {
        Some(self.stop)
    }
}
