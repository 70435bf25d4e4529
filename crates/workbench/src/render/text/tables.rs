//! Tables and censuses.

use nimstring_game::json;
use nimstring_game::words::{counted, inert, joined};

use super::layout::{columns, headed};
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
        TableStyle::Text => {
            let periods = table
                .apparent_periods
                .iter()
                .map(|found| period(found, &table.columns[0]));
            columns(rows) + &periods.collect::<String>()
        }
    }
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
