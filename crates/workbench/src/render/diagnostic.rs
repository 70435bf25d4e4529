//! A fault as a message over the text that it points at.
//!
//! ```text
//!   × `chian` is not defined
//!    ╭─[lesson.nim:3:7]
//!  3 │ value chian(3)
//!    ·       ─────
//!    ╰────
//!   help: did you mean `chain`?
//! ```
//!
//! Users' snapshots hold warnings in this form, so it stays the same to the character.

use nimstring_game::words::inert;
use nimstring_grammar::ast::Span;
use serde::Serialize;
use unicode_width::UnicodeWidthChar;

use crate::fault::{Fault, FaultKind};
use crate::source::Source;

/// The characters shown before a span, and from its start on.
const BEFORE: usize = 50;
const AFTER: usize = 70;
const LONGEST_MESSAGE: usize = 600;

// Terminal styles, as the parameters of their escape sequences.
const ERROR: &str = "31";
const WARNING: &str = "33";
const HELP: &str = "36";
const LOCATION: &str = "36;1;4";
const LINE_NUMBER: &str = "2";
const UNDERLINE: &str = "35;1";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    On,
    Off,
}

impl Colour {
    fn paint(self, style: &str, text: &str) -> String {
        match self {
            Self::On => format!("\x1b[{style}m{text}\x1b[0m"),
            Self::Off => text.into(),
        }
    }
}

pub fn diagnostic(fault: &Fault, colour: Colour) -> String {
    let (style, sign) = match fault.kind {
        FaultKind::Warning => (WARNING, "⚠"),
        _ => (ERROR, "×"),
    };
    let margin = |sign| format!("  {} ", colour.paint(style, sign));
    let mut out = paragraph(&fault.message, &margin(sign), &margin("│"));

    if let (Some(source), Some(span)) = (&fault.source, fault.span) {
        out += &Excerpt::new(source, span).framed(colour);
    }
    if let Some(help) = &fault.help {
        out += &paragraph(help, &colour.paint(HELP, "  help: "), "        ");
    }
    out
}

/// A text with one margin on its first line, and another on the rest.
fn paragraph(text: &str, first_margin: &str, later_margin: &str) -> String {
    let text = inert(&at_most(LONGEST_MESSAGE, text));
    let mut out = String::new();
    for (index, line) in text.split_terminator('\n').enumerate() {
        let margin = if index == 0 {
            first_margin
        } else {
            later_margin
        };
        out += if line.trim().is_empty() {
            margin.trim_end()
        } else {
            margin
        };
        out += line;
        out.push('\n');
    }
    out
}

/// The first so many characters, and `…` if there are more.
fn at_most(characters: usize, text: &str) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

#[derive(Serialize)]
pub(super) struct Place {
    file: String,
    /// These two count from 1.
    line: usize,
    column: usize,
}

impl Place {
    pub fn of(fault: &Fault) -> Option<Self> {
        Some(Excerpt::new(fault.source.as_ref()?, fault.span?).place)
    }
}

/// The part of a line around the start of a span.
struct Excerpt {
    place: Place,
    before: String,
    marked: String,
    after: String,
}

impl Excerpt {
    fn new(source: &Source, span: Span) -> Self {
        let text = source.text.trim_end();
        // A span at the very end moves onto the last character.
        let start = text.floor_char_boundary(span.start.min(text.len().saturating_sub(1)));
        let before = text[..start].rsplit('\n').next().unwrap_or_default();
        let rest = text[start..].split('\n').next().unwrap_or_default();

        let characters_before = before.chars().count();
        let hidden = characters_before.saturating_sub(BEFORE);
        let ellipsis = (hidden > 0).then_some('…');
        let before: String = ellipsis
            .into_iter()
            .chain(before.chars().skip(hidden))
            .collect();

        let shown_bytes = rest
            .char_indices()
            .nth(AFTER)
            .map_or(rest.len(), |(end, _)| end);
        let marked_bytes = span.end.saturating_sub(start).max(1).min(shown_bytes);
        let (marked, after) = rest[..shown_bytes].split_at(rest.ceil_char_boundary(marked_bytes));
        Self {
            place: Place {
                file: inert(&source.name),
                line: source.lines_before + text[..start].matches('\n').count() + 1,
                column: characters_before + 1,
            },
            before: inert(&before),
            marked: inert(if marked.is_empty() { " " } else { marked }),
            after: inert(after) + if shown_bytes < rest.len() { "…" } else { "" },
        }
    }

    fn framed(&self, colour: Colour) -> String {
        let Self {
            place: Place { file, line, column },
            before,
            marked,
            after,
        } = self;
        let width = |text: &str| text.chars().filter_map(char::width).sum::<usize>();

        let location = colour.paint(LOCATION, &format!("{file}:{line}:{column}"));
        let gutter = " ".repeat(line.to_string().len() + 2);
        let number = colour.paint(LINE_NUMBER, &line.to_string());
        let underline = " ".repeat(width(before)) + &"─".repeat(width(marked).max(1));
        [
            format!("{gutter}╭─[{location}]\n"),
            format!(" {number} │ {before}{marked}{after}\n"),
            format!("{gutter}· {}\n", colour.paint(UNDERLINE, &underline)),
            format!("{gutter}╰────\n"),
        ]
        .concat()
    }
}
