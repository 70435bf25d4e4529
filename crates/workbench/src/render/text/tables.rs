//! Tables and censuses.

use nimstring_game::figures::tex;
use nimstring_game::json;
use nimstring_game::words::{counted, inert, joined};
use nimstring_solver::Value;

use super::layout::{columns, headed, on_one_line};
use crate::report::{ApparentPeriod, Census, CensusRow, Printed, Table};
use crate::request::TableStyle;

pub fn census(census: &Census) -> String {
    let row = |row: &CensusRow| {
        [
            row.value.to_string(),
            row.count.to_string(),
            row.strings.to_string(),
            row.smallest.clone(),
        ]
    };
    let table = headed(
        ["value", "fields", "strings", "a smallest one"],
        census.values.iter().map(row),
    );
    format!(
        "{} up to isomorphism.\n{table}",
        counted(census.fields, "field")
    )
}

pub fn table(table: &Table) -> String {
    let cells = |row: &Vec<Printed>| row.iter().map(Printed::bare).collect();
    let rows = [table.columns.clone()]
        .into_iter()
        .chain(table.rows.iter().map(cells));
    match table.style {
        TableStyle::Json => json::line(table),
        TableStyle::Csv => rows.map(|row| csv_row(&row)).collect(),
        TableStyle::Text => columns(rows) + &periods(table).collect::<String>(),
        TableStyle::Latex => tabular(table),
    }
}

fn periods(table: &Table) -> impl Iterator<Item = String> {
    table
        .apparent_periods
        .iter()
        .map(|found| period(found, &table.columns[0]))
}

/// For `\input`. It needs no package.
fn tabular(table: &Table) -> String {
    let cell = |printed: &Printed| match printed {
        Printed::Integer(number) => format!("${number}$"),
        Printed::Value(Value::Nimber(nimber)) => format!(r"${{\ast}}{}$", nimber.0),
        Printed::Value(Value::Loony) => "loony".into(),
        other => tex(&on_one_line(&other.bare())),
    };
    // A row that starts with `[` would be read as an option of the line break before it.
    let row = |cells: Vec<String>| {
        let guard = if cells[0].starts_with('[') { "{}" } else { "" };
        format!("{guard}{} \\\\\n", cells.join(" & "))
    };
    let heading = row(table
        .columns
        .iter()
        .map(|column| tex(&on_one_line(column)))
        .collect());
    let body: String = table
        .rows
        .iter()
        .map(|cells| row(cells.iter().map(cell).collect()))
        .collect();
    let notes: String = periods(table)
        .map(|note| format!("% {}\n", inert(&on_one_line(&note))))
        .collect();
    let alignment = "r".repeat(table.columns.len());
    format!(
        "\\begin{{tabular}}{{{alignment}}}\n\\hline\n{heading}\\hline\n{body}\\hline\n\\end{{tabular}}\n{notes}"
    )
}

fn period(
    ApparentPeriod {
        column,
        period,
        from,
        proved,
        ..
    }: &ApparentPeriod,
    variable: &str,
) -> String {
    if *proved {
        return format!(
            "{column} has a proved period {period} from {variable} = {}.\n",
            from.bare()
        );
    }
    format!(
        "{column} has an apparent period {period} from {variable} = {}. \
         That is seen, not proved.\n",
        from.bare()
    )
}

fn csv_row(cells: &[String]) -> String {
    joined(cells.iter().map(|cell| csv_cell(cell)), ",") + "\n"
}

/// Quotes a cell, and keeps a spreadsheet from running users' text as a formula.
fn csv_cell(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
    let text = format!("{}{}", if is_formula { "'" } else { "" }, inert(text));
    if text.contains([',', '"', '\n', ';']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
