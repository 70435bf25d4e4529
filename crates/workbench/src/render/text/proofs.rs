//! The steps of a proof.

use nimstring_game::words::{counted, joined};
use nimstring_solver::{Situation, Value};

use super::argument::summary_lines;
use crate::report::{CheckReport, Findings, ProofStep, Rejoinder, Supposition};

/// A long proof is summed up after this many fields, cuts or cases.
const MOST_SHOWN: usize = 12;

pub fn situation_name(situation: Situation) -> &'static str {
    match situation {
        Situation::Single => "one coin on a string to the ground",
        Situation::Pair => "two coins on one string",
        Situation::Triple => "three coins in a row",
        Situation::Hanging => "one coin hanging from a joint",
        Situation::TwoOnGround => "two coins hanging from the ground",
        Situation::TwoOnCoin => "two coins hanging from another coin",
    }
}

pub fn step_lines(step: &ProofStep) -> Vec<String> {
    let theorem = match step {
        ProofStep::Situation(situation) => format!(
            "situation {}: {}",
            *situation as u8,
            situation_name(*situation)
        ),
        ProofStep::LongChains => {
            "long chains: each counts as a chain of three from each end to the ground".into()
        }
        ProofStep::Sum(Value::ZERO) => "sums: the values of parts add".into(),
        ProofStep::Sum(value) => {
            format!("sums: the values of parts add, and those without an unknown come to {value}")
        }
        ProofStep::Induction {
            field,
            equals,
            claims,
            rejoinders,
        } => return induction(field, equals, *claims, rejoinders),
    };
    vec![format!("built-in theorem, {theorem}")]
}

fn induction(field: &str, equals: &str, claims: usize, rejoinders: &[Rejoinder]) -> Vec<String> {
    let claims = counted(claims, "claim");
    let mut lines = vec![
        format!("by induction, copying moves: it equals {equals}"),
        format!("  a cut in an unknown is copied, in every state of the ports; that took {claims}"),
        format!("  (on {field}, with the built-in situations and sums)"),
    ];
    for Rejoinder {
        cut_to,
        answered_by,
    } in rejoinders.iter().take(MOST_SHOWN)
    {
        lines.push(match answered_by {
            Some(answer) => format!("  a cut to {cut_to} is answered by {answer}"),
            None => format!("  a cut to {cut_to} is loony"),
        });
    }
    lines
}

/// There are none unless the verdict is `proved`.
pub fn proof_lines(report: &CheckReport) -> Vec<String> {
    let Findings::Proved {
        cases,
        worked,
        argued,
        ..
    } = &report.findings
    else {
        return Vec::new();
    };
    if let Some(argued) = argued {
        return summary_lines(argued);
    }
    let mut lines = Vec::new();
    for one in worked.iter().take(MOST_SHOWN) {
        lines.push(format!("{} is {}", one.field, one.equals));
        lines.extend(
            one.steps
                .iter()
                .flat_map(step_lines)
                .map(|line| format!("  {line}")),
        );
    }
    if worked.len() > MOST_SHOWN {
        let more = counted(worked.len() - MOST_SHOWN, "more field");
        lines.push(format!("and {more} in the same ways"));
    }

    if cases.iter().any(|case| !case.is_empty()) {
        lines.extend(case_lines(cases));
    } else if lines.is_empty() && !report.coverage.is_empty() {
        lines.push(
            "directly: nothing that it compares differs by more than heaps and isomorphism".into(),
        );
    }
    lines
}

fn case_lines(cases: &[Vec<Supposition>]) -> Vec<String> {
    let mut lines = vec![match cases.len() {
        1 => "the claim holds in the only case:".into(),
        count => format!("the claim holds in each of {count} cases:"),
    }];
    for case in cases.iter().take(MOST_SHOWN) {
        lines.push(format!("  {}", joined(case.iter().map(stated), ", and ")));
    }
    if cases.len() > MOST_SHOWN {
        lines.push("  …".into());
    }
    lines
}

fn stated(Supposition { sum, value, has }: &Supposition) -> String {
    let not = if *has { "" } else { "not " };
    match value {
        Value::Loony => format!("{sum} is {not}loony"),
        Value::Nimber(nimber) => format!("{sum} is {not}{nimber}"),
    }
}
