//! Reports as text for people.

mod games;
mod rules;
mod values;

pub(super) use games::verdict_lines;
pub(super) use rules::proof_lines;
pub use values::label;

use super::{Notation, columns, counted, json, signed, terminal};
use crate::analysis::table::Table;
use crate::lang::Object;
use crate::report::{Known, Report, StoreReport, TableStyle};

/// A longer definition is cut short in `list`.
const LISTED_WIDTH: usize = 90;

pub fn text(report: &Report, notation: Notation) -> String {
    let body = match report {
        Report::Value(answer) => values::answer(answer, notation),
        Report::Outcome(outcome) => values::outcome(outcome, notation),
        Report::Best(best) => {
            best.as_ref().map_or("No move wins: this is a P-position.\n".into(), |name| format!("{name}\n"))
        }
        Report::Moves(moves) => values::moves(moves),
        Report::Explanation(explanation) => values::explanation(explanation, notation),
        Report::Score(score) => format!("{score}\n"),
        Report::Scores(scores, stop) => {
            let best = scores.iter().filter_map(|entry| entry.1).max().filter(|_| stop.is_none());
            columns(scores.iter().map(|(name, score)| {
                [
                    name.clone(),
                    score.map_or("?".into(), signed),
                    if best.is_some() && *score == best { "best" } else { "" }.into(),
                ]
            }))
        }
        Report::Line(turns) => games::line(turns),
        Report::Winner(turn, result) => games::winner(turn, *result),
        Report::Winning(cuts) => {
            format!("{}\n", if cuts.is_empty() { "No cut wins.".into() } else { cuts.join(" ") })
        }
        Report::Control(control) => games::control(control),
        Report::Review(review) => games::review(review),
        Report::Checked(checked) => rules::checked(checked, notation),
        Report::Discovery(discovery) => rules::discovery(discovery, notation),
        Report::Table(found, style) => table(found, *style, notation),
        Report::Census(census) => {
            let rows = census.values.iter().map(|(value, count, smallest)| {
                [
                    value.to_string(),
                    count.to_string(),
                    smallest.strings.len().to_string(),
                    notation.figure(smallest),
                ]
            });
            let heading = ["value", "fields", "strings", "a smallest one"].map(String::from);
            format!(
                "{} up to isomorphism.\n{}",
                counted(census.fields, "field"),
                columns([heading].into_iter().chain(rows))
            )
        }
        Report::Store(report) => store(report) + "\n",
        Report::Job(solved) => format!("This job solved its share: {}.\n", counted(*solved, "position")),
        Report::Picture(picture) => terminal::picture(picture),
        Report::Objects(objects) => {
            format!("{}\n", objects.iter().map(|object| notation.bare(object)).collect::<Vec<_>>().join(" "))
        }
        Report::Names(names) => {
            columns(names.iter().map(|(name, object)| [name.to_string(), listed(object, notation)]))
                + "`list catalogue` has the standard fields.\n"
        }
        Report::Document(_, text) => text.clone(),
        Report::Choice(choice, name, after) => games::choice(choice, name, after.as_ref()),
        Report::Event(event, turn) => games::event(event, turn),
        Report::Note(note) => format!("{note}\n"),
        Report::Stopped(_, known) => return stopped(known),
    };
    match report {
        Report::Table(_, TableStyle::Csv | TableStyle::Json) | Report::Review(_) => body,
        _ => report.stop().map_or(body.clone(), |stop| format!("{body}Stopped before the end: {stop}.\n")),
    }
}

fn listed(object: &Object, notation: Notation) -> String {
    if matches!(object, Object::Field(figure) if figure.as_unknown().is_some()) {
        return "any field".into();
    }
    let whole = notation.object(object).split_whitespace().collect::<Vec<_>>().join(" ");
    whole.char_indices().nth(LISTED_WIDTH).map_or(whole.clone(), |(at, _)| format!("{}…", &whole[..at]))
}

fn store(report: &StoreReport) -> String {
    match report {
        StoreReport::Off => "The store is off.".into(),
        StoreReport::Size(path, held) => format!(
            "{path}: values {}, scores {}, unfinished searches {}, {} KB.",
            held.values,
            held.scores,
            held.unfinished,
            held.bytes >> 10
        ),
        StoreReport::Verified { solved, stored } => {
            format!("Solved {solved} of the {} again, and all agree.", counted(*stored, "answer"))
        }
        StoreReport::Pruned(dropped) => {
            format!("Dropped the work of unfinished searches, and {}.", counted(*dropped, "answer"))
        }
        StoreReport::Merged(name, new) => format!("Merged {name}: {}.", counted(*new, "new answer")),
    }
}

fn stopped(known: &Known) -> String {
    let found = match known {
        Known::Nothing(_) => String::new(),
        Known::Bounds(bounds) => {
            format!(" The score is proved to be from {} to {}.", bounds.low, bounds.high)
        }
        Known::Parts(parts) if parts.solved.is_empty() => {
            format!(" {} unsolved.", counted(parts.unsolved, "part"))
        }
        Known::Parts(parts) => {
            let values: Vec<_> = parts.solved.iter().map(ToString::to_string).collect();
            format!(
                " {} solved ({}), and {} not.",
                counted(values.len(), "part"),
                values.join(" "),
                parts.unsolved
            )
        }
    };
    format!("No answer: {}.{found}\n", known.stop())
}

/// Quotes a cell, and keeps a spreadsheet from running users' text as a formula.
fn csv_cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
    let text = format!("{}{}", if is_formula { "'" } else { "" }, super::inert(text));
    if text.contains([',', '"', '\n', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

fn table(table: &Table, style: TableStyle, notation: Notation) -> String {
    let cells = table.rows.iter().map(|row| row.iter().map(|cell| notation.bare(cell)).collect::<Vec<_>>());
    let rows = [table.headings.clone()].into_iter().chain(cells);
    match style {
        TableStyle::Json => format!("{}\n", json::table(table, notation)),
        TableStyle::Csv => rows
            .map(|row| row.iter().map(|cell| csv_cell(cell)).collect::<Vec<_>>().join(",") + "\n")
            .collect(),
        TableStyle::Text => {
            let periods = table.periods().into_iter().map(|period| {
                let (column, from) =
                    (&table.headings[period.column], notation.bare(&table.rows[period.from][0]));
                format!(
                    "{column} has an apparent period {} from {} = {from}. That is seen, not proved.\n",
                    period.length, table.headings[0]
                )
            });
            columns(rows) + &periods.collect::<String>()
        }
    }
}
