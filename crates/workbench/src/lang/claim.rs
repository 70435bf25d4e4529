//! An expression as a claim that can be checked.

use std::sync::Arc;

use nimstring_game::analysis::check::{Claim, Trial};
use nimstring_game::analysis::oracle::Oracle;
use nimstring_grammar::ast::{Each, Expr, ExprKind, Operator};
use nimstring_solver::Stop;

use super::endless::spine;
use super::evaluator::{Evaluator, Evidence, Surroundings};
use super::object::{Function, Object};
use super::varying::{Varying, constant};
use crate::fault::{Blame, Fault, FaultKind, Result};
use crate::source::Source;

/// An expression that is yet to be evaluated, and the text that it stands in.
#[derive(Clone, Debug)]
pub struct Quoted {
    pub expr: Expr,
    pub source: Arc<Source>,
}

/// What is claimed to be true.
#[derive(Clone, Debug)]
pub enum Assertion {
    Rule(Arc<Function>),
    Expr(Quoted),
}

impl Assertion {
    fn text(&self) -> (&Expr, &Arc<Source>) {
        match self {
            Self::Rule(rule) => (&rule.definition.body, &rule.source),
            Self::Expr(quoted) => (&quoted.expr, &quoted.source),
        }
    }

    /// What a report calls it.
    pub fn name(&self) -> &str {
        match self {
            Self::Rule(rule) => rule.name(),
            Self::Expr(_) => "the claim",
        }
    }

    /// The claim as it was written.
    pub fn written(&self) -> &str {
        let (expr, source) = self.text();
        source.slice(expr.span)
    }

    /// The variable of each range with no end, and its start as it was written.
    pub fn endless_ranges(&self) -> Vec<(&str, &str)> {
        let (expr, source) = self.text();
        let ranges = spine(expr)
            .into_iter()
            .filter_map(|each| match &each.list.kind {
                ExprKind::From(start) => Some((each.name.text.as_str(), source.slice(start.span))),
                _ => None,
            });
        ranges.collect()
    }
}

pub struct ScriptClaim<'a> {
    pub assertion: &'a Assertion,
    pub surroundings: Surroundings<'a>,
}

impl Claim for ScriptClaim<'_> {
    type Evidence = Evidence;
    type Error = Fault;

    fn evaluate<'w>(&'w self, oracle: Oracle<'w>) -> Trial<'w, Self> {
        let (expr, source) = self.assertion.text();
        let mut evaluator = Evaluator::new(oracle, self.surroundings, Arc::clone(source));
        evaluator.spine = spine(expr);
        let holds = match self.assertion {
            Assertion::Rule(rule) => {
                let result = evaluator.enter(rule, Vec::new());
                result.and_then(|result| result.truth().at(rule.definition.body.span))
            }
            Assertion::Expr(quoted) => evaluator.eval_as(&quoted.expr, Object::truth),
        };
        Trial {
            holds: holds.within(source),
            premise_met: evaluator.premise_met,
            evidence: evaluator.evidence,
            world: evaluator.oracle.world,
        }
    }

    fn stop(fault: &Fault) -> Option<Stop> {
        fault.stop()
    }

    fn endless_ranges(&self) -> usize {
        self.assertion.endless_ranges().len()
    }

    fn is_doubt(fault: &Fault) -> bool {
        fault.kind == FaultKind::Failed
    }

    fn place(fault: &Fault) -> Option<String> {
        Some(fault.source.as_ref()?.slice(fault.span?).into())
    }
}

/// That a table's column repeats for ever, from some item of its loop on. It can only be argued.
pub struct PeriodClaim<'a> {
    pub column: &'a Expr,
    pub each: &'a Each,
    pub source: &'a Arc<Source>,
    pub from: i64,
    pub period: i64,
    pub surroundings: Surroundings<'a>,
}

impl PeriodClaim<'_> {
    /// The cell in the row that is this many past the loop's item. A field stands for its value.
    fn cell(&self, evaluator: &mut Evaluator, rows: i64) -> Result<Object> {
        let item = evaluator.apply(
            &Operator::Plus,
            &evaluator.loop_items()[0],
            &Object::Integer(rows),
        )?;
        let mut cell = item.clone();
        evaluator.each_of(&self.each.name, &[item], |evaluator| {
            cell = evaluator.eval(self.column)?;
            Ok(true)
        })?;
        match (cell.varying(), cell.as_field()) {
            (Some(Varying::Field(family)), _) => Ok(Varying::Value(family.clone()).into()),
            (_, Some(named)) => evaluator.value_of(Arc::clone(named)),
            _ => Ok(cell),
        }
    }
}

impl Claim for PeriodClaim<'_> {
    type Evidence = ();
    type Error = Fault;

    fn evaluate<'w>(&'w self, oracle: Oracle<'w>) -> Trial<'w, Self> {
        let mut evaluator = Evaluator::new(oracle, self.surroundings, Arc::clone(self.source));
        let repeats = evaluator.for_all_from(
            &self.each.name,
            &constant(self.from.into()),
            &mut |evaluator| {
                let (cell, later) = (self.cell(evaluator, 0)?, self.cell(evaluator, self.period)?);
                evaluator.equal(&cell, &later)
            },
        );
        Trial {
            holds: repeats.map(|()| true),
            premise_met: None,
            evidence: (),
            world: evaluator.oracle.world,
        }
    }

    fn stop(fault: &Fault) -> Option<Stop> {
        fault.stop()
    }
}
