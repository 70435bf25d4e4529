//! Telling a position from a script.

use std::sync::Arc;

use nimstring_grammar::ast::StatementKind;
use nimstring_grammar::parse;

use super::{FORMATS, Format, is_diagram, pattern, rows, starts_diagram};
use crate::fault::Source;

const DATA_EXTENSIONS: [&str; 7] = ["csv", "tsv", "json", "pos", "box", "g6", "s6"];

/// Whether a file is in our own notation.
pub fn is_notation(source: &Source) -> bool {
    let starts_field = |row| pattern!(r#"^(?i:board\(|\{\s*([^"\s]|"[^"]*"\s*-))"#).is_match(row);
    source.has_extension("nim") || rows(&source.text).next().is_some_and(starts_field)
}

/// Whether a file holds a position and not a script.
pub fn is_position(source: &Arc<Source>) -> bool {
    let is_surely_data = || {
        source.text.trim().is_empty()
            || DATA_EXTENSIONS.iter().any(|extension| source.has_extension(extension))
    };
    !source.has_extension("nim") && (is_surely_data() || !is_script(source) && format_of(source).is_some())
}

/// Whether typed or piped text is a board and not statements.
pub fn is_pasted_board(source: &Arc<Source>) -> bool {
    let is_statement = || source.text.trim().lines().nth(1).is_none() && parse(&source.text).is_ok();
    starts_diagram(&source.text)
        || !is_statement() && !is_script(source) && format_of(source).is_some_and(|format| format.is_board)
}

/// This is asked before the readers are, since `value A` could pass for a row of an edge list.
fn is_script(source: &Source) -> bool {
    let has_command = |text| {
        parse(text).is_ok_and(|script| {
            script.iter().any(|statement| !matches!(statement.kind, StatementKind::Expr(_)))
        })
    };
    // A script with a mistake further down still starts like one.
    let first = source.text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(has_command) && !is_diagram(&source.text) || has_command(&source.text)
}

fn format_of(source: &Arc<Source>) -> Option<&'static Format> {
    FORMATS.iter().find(|format| format.read(source, None, &mut Vec::new()).is_some())
}
