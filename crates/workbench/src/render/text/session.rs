//! The user's names, the store, and queries that met a limit.

use nimstring_game::words::{counted, joined};

use super::control;
use super::layout::{columns, on_one_line};
use crate::report::{Binding, Bindings, Known, Printed, Stopped, StoreReport};

/// A longer definition is cut short in `list`.
const LISTED_WIDTH: usize = 90;

pub fn names(names: &Bindings) -> String {
    let row = |binding: &Binding| [binding.name.clone(), definition(&binding.object)];
    columns(names.0.iter().map(row)) + "`list catalogue` has the standard fields.\n"
}

fn definition(object: &Printed) -> String {
    if matches!(object, Printed::Unknown(_)) {
        return "any field".into();
    }
    let whole = on_one_line(&object.to_string());
    match whole.char_indices().nth(LISTED_WIDTH) {
        Some((end, _)) => format!("{}…", &whole[..end]),
        None => whole,
    }
}

pub fn store(report: &StoreReport) -> String {
    match report {
        StoreReport::Off { .. } => "The store is off.\n".into(),
        StoreReport::Size { path, holdings } => format!(
            "{path}: values {}, scores {}, unfinished searches {}, {} KB.\n",
            holdings.values,
            holdings.scores,
            holdings.unfinished,
            holdings.bytes >> 10
        ),
        StoreReport::Verified { verified, answers } => {
            let answers = counted(*answers, "answer");
            format!("Solved {verified} of the {answers} again, and all agree.\n")
        }
        StoreReport::Pruned { pruned } => {
            let answers = counted(*pruned, "answer");
            format!("Dropped the work of unfinished searches, and {answers}.\n")
        }
        StoreReport::Exported { text } => text.clone(),
        StoreReport::Merged { merged, new } => {
            format!("Merged {merged}: {}.\n", counted(*new, "new answer"))
        }
    }
}

pub fn stopped(stopped: &Stopped) -> String {
    let known = match &stopped.known {
        None | Some(Known::Regions(_)) => String::new(),
        Some(Known::Cases {
            cases_tried: 0,
            reached: Some(item),
            ..
        }) => format!(" It had come to {item}."),
        Some(Known::Cases {
            cases_tried: 0,
            cases: None,
            ..
        }) => " No proof was found, and no case was tried yet.".into(),
        Some(Known::Cases {
            cases_tried,
            cases: None,
            ..
        }) => format!(
            " No proof was found yet, and no counterexample in {}.",
            counted(*cases_tried, "small case")
        ),
        Some(Known::Cases {
            cases_tried,
            cases: Some(cases),
            ..
        }) => format!(
            " {cases_tried} of {} were tried, with no counterexample.",
            counted(*cases, "case")
        ),
        Some(Known::Bounds { low, high }) => {
            format!(" The score is proved to be from {low} to {high}.")
        }
        Some(Known::Parts {
            solved_parts,
            unsolved_parts,
        }) if solved_parts.is_empty() => {
            format!(" {} unsolved.", counted(*unsolved_parts, "part"))
        }
        Some(Known::Parts {
            solved_parts,
            unsolved_parts,
        }) => {
            let parts = counted(solved_parts.len(), "part");
            let values = joined(solved_parts, " ");
            format!(" {parts} solved ({values}), and {unsolved_parts} not.")
        }
    };
    let more = match (&stopped.known, stopped.query) {
        (Some(Known::Regions(unsettled)), _) => control::unsettled(unsettled),
        (_, "score" | "winner" | "winning" | "line") => {
            "`estimate` gives an opinion on a position of any size.\n".into()
        }
        _ => String::new(),
    };
    format!("No answer: {}.{known}\n{more}", stopped.stop)
}
