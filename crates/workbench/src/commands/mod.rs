//! The commands, a file each. A command's file has:
//!
//! - `COMMAND`, with its word, its clauses and its help, and `run`, which reads its arguments;
//! - its [`Request`](crate::Request), which does the work and names the type of its answer;
//! - that answer's [`Report`](crate::Report), as text and as JSON.
//!
//! The files in `frame` are what all commands use.

mod frame;

pub mod assert;
pub mod assume;
pub mod best;
pub mod census;
pub mod certify;
pub mod chapter;
pub mod check;
pub mod comment;
pub mod control;
pub mod cut;
pub mod delete;
pub mod discover;
pub mod draw;
pub mod estimate;
pub mod explain;
pub mod export;
pub mod help;
pub mod hint;
pub mod include;
pub mod label;
pub mod line;
pub mod list;
pub mod moves;
pub mod name;
pub mod outcome;
pub mod play;
pub mod print;
pub mod promote;
pub mod puzzle;
pub mod quit;
pub mod redo;
pub mod review;
pub mod save;
pub mod score;
pub mod scores;
pub mod show;
pub mod store;
pub mod table;
pub mod tag;
pub mod undo;
pub mod unknown;
pub mod use_field;
pub mod value;
pub mod winner;
pub mod winning;
pub mod worksheet;

use std::sync::Arc;

use frame::{Call, Clause};
use nimstring_analysis::scores::Want;
use nimstring_grammar::ast::{self, Expr, Span};
use nimstring_lang::{Fault, Object, Result, Source, fault};
use nimstring_solver::Stop;

use crate::report::Stopped;

pub use frame::{Command, Context, Record, Role};

/// In the order that `help` lists them.
pub const COMMANDS: &[Command] = &[
    value::COMMAND,
    outcome::COMMAND,
    best::COMMAND,
    moves::COMMAND,
    explain::COMMAND,
    label::COMMAND,
    score::COMMAND,
    scores::COMMAND,
    line::COMMAND,
    winner::COMMAND,
    winning::COMMAND,
    estimate::COMMAND,
    control::COMMAND,
    review::COMMAND,
    use_field::COMMAND,
    cut::COMMAND,
    undo::COMMAND,
    redo::COMMAND,
    comment::COMMAND,
    name::COMMAND,
    tag::COMMAND,
    promote::COMMAND,
    delete::COMMAND,
    chapter::COMMAND,
    play::COMMAND,
    hint::COMMAND,
    puzzle::COMMAND,
    worksheet::COMMAND,
    show::COMMAND,
    draw::COMMAND,
    export::COMMAND,
    unknown::COMMAND,
    assume::COMMAND,
    check::COMMAND,
    certify::COMMAND,
    discover::COMMAND,
    table::COMMAND,
    census::COMMAND,
    store::COMMAND,
    assert::COMMAND,
    print::COMMAND,
    include::COMMAND,
    save::COMMAND,
    list::COMMAND,
    help::COMMAND,
    quit::COMMAND,
];

pub(crate) fn find(written: &ast::Command) -> Result<&'static Command> {
    let word = match written.word.text.as_str() {
        "exit" => "quit",
        word => word,
    };
    let found = COMMANDS.iter().find(|command| command.word == word);
    found.ok_or_else(|| fault!("there is no command `{word}`"))
}

/// Runs the command that stands at this place in the source. A query that meets a limit says so, and
/// the script goes on.
pub(crate) fn run(
    context: &mut Context,
    written: &ast::Command,
    place: Span,
    source: &Arc<Source>,
) -> Result<()> {
    if let Some(expr) = as_use_of_a_name(context, written, place, source) {
        return run_bare(context, &expr, source);
    }
    let command = find(written)?;
    let mut call = Call::new(context, command, written, source)?;
    let result = (command.run)(&mut call);
    match result.as_ref().err().and_then(Fault::stop) {
        Some(stop) if stop != Stop::Interrupted && command.role != Role::Change => {
            let can_be_estimated = can_be_estimated(command, &call);
            call.say(&Stopped {
                query: command.word,
                stop,
                can_be_estimated,
                place: result
                    .err()
                    .and_then(|fault| fault.help.clone())
                    .unwrap_or_default(),
            })
        }
        _ => result,
    }
}

/// Whether the engine has an opinion on what a query asks. It has none on misère.
fn can_be_estimated(command: &Command, call: &Call) -> bool {
    let want = || call.choice(Clause::With, Want::NAMED).ok().flatten();
    matches!(command.word, "score" | "winner" | "winning" | "line") && want() != Some(Want::Fewest)
}

/// No command's word is reserved. After `let best = 3`, the statements `best`, `best - 1` and `best[0]`
/// use that name, while `best *2` is still the command.
fn as_use_of_a_name(
    context: &Context,
    written: &ast::Command,
    place: Span,
    source: &Source,
) -> Option<Expr> {
    let meaning = context
        .session
        .names()
        .get(source.slice(written.word.span))?;
    let rest = source.text[written.word.span.end..place.end].trim_end();
    let goes_on = [
        "[",
        " - ",
        " * ",
        " and ",
        " or ",
        " in ",
        " implies ",
        " iff ",
        " where ",
    ]
    .iter()
    .any(|start| rest.starts_with(start));
    if matches!(meaning, Object::Function(_)) || !(rest.is_empty() || goes_on) {
        return None;
    }
    // The padding keeps the spans those of the source.
    nimstring_grammar::parse_expression(&(" ".repeat(place.start) + source.slice(place))).ok()
}

/// A bare expression prints. In a game against the program, a line's name is a cut.
pub(crate) fn run_bare(context: &mut Context, expr: &Expr, source: &Arc<Source>) -> Result<()> {
    let is_cut = cut::is_bare_move(context.session, expr, source);
    let command = if is_cut { cut::COMMAND } else { print::COMMAND };
    (command.run)(&mut Call::bare(context, expr, source))
}

#[cfg(test)]
mod tests {
    use nimstring_grammar::ast::StatementKind;

    use super::frame::Clause;
    use super::*;

    #[test]
    fn the_grammar_knows_every_command() {
        for Command { word, .. } in COMMANDS {
            let parsed = nimstring_grammar::parse(word).unwrap();
            assert!(
                matches!(parsed[0].kind, StatementKind::Command(_)),
                "{word}"
            );
        }
    }

    #[test]
    fn a_usage_shows_just_the_declared_clauses() {
        for command in COMMANDS {
            let usage = command.usage.replace('[', " ").replace("up to", "up-to");
            for clause in Clause::ALL {
                let shown =
                    usage.contains(&format!(" {} ", clause.word().replace("up to", "up-to")));
                assert_eq!(
                    shown,
                    command.clauses.contains(&clause),
                    "{clause:?} in {usage}"
                );
            }
        }
    }
}
