//! The nimstring notation: text to syntax tree. It knows no game theory.
//!
//! This Rust interface is promised: later releases only add to it.
//!
//! ```
//! use nimstring_grammar::{ast::StatementKind, parse};
//!
//! let script = parse("let C = { ground - o - o - ground }; value C")?;
//! let StatementKind::Command(command) = &script[1].kind else { panic!() };
//! assert_eq!(command.word.text, "value");
//!
//! let error = parse("value { a - }").unwrap_err();
//! assert_eq!(error.to_string(), "this string has no second end");
//! # Ok::<(), nimstring_grammar::SyntaxError>(())
//! ```

pub mod ast;
mod error;
mod expression;
mod field;
mod parser;
mod scan;
mod statement;
mod wording;

pub use error::SyntaxError;
pub use scan::{Token, is_unfinished, tokens};

/// Parses a script.
pub fn parse(text: &str) -> Result<Vec<ast::Statement>, SyntaxError> {
    let prepared = scan::prepare(text)?;
    statement::statements(parser::script(&prepared)?)
}

/// Parses one expression, though it may start with a command's word.
pub fn parse_expression(text: &str) -> Result<ast::Expr, SyntaxError> {
    let prepared = scan::prepare(text)?;
    expression::expression(parser::lone_expression(&prepared)?)
}
