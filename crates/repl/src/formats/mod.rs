//! Other programs' files. Each reader knows its own format by sight, so no flag names it.

mod bits;
mod championship;
mod diagram;
mod edge_list;
mod graph6;
mod moves;
mod pos;

use std::sync::Arc;

pub use diagram::{is_diagram, starts_diagram};

use crate::fault::{Fault, Kind, Result, Source, fault};
use crate::model::{Figure, Size};

/// A file to read, and what is known of it from outside.
struct Input<'a> {
    source: &'a Source,
    /// The size that the user gave.
    size: Option<Size>,
    warnings: &'a mut Vec<Fault>,
}

/// `None` if the text is not in this format.
type Reader = fn(&mut Input) -> Option<Result<Figure>>;

/// From the most distinctive format to the least.
const READERS: &[Reader] = &[
    championship::read,
    moves::read_playthrough,
    diagram::read,
    moves::read_little_golem,
    moves::read_list,
    pos::read,
    bits::read,
    graph6::read,
    edge_list::read,
];

/// The readers of general graphs, which come last. Almost any two words could be an edge list.
const GRAPH_READERS: usize = 2;

/// A regular expression, compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("the pattern is valid"));
        &*PATTERN
    }};
}
use pattern;

/// Whether a file cannot be meant as a script: it has a data format's extension, or nothing in it.
pub fn is_surely_data(source: &Source) -> bool {
    source.text.trim().is_empty()
        || ["csv", "tsv", "json", "pos", "box", "g6", "s6"]
            .iter()
            .any(|extension| source.has_extension(extension))
}

/// Whether a file is in our own notation.
pub fn is_notation(source: &Source) -> bool {
    source.has_extension("nim")
        || rows(&source.text)
            .next()
            .is_some_and(|row| pattern!(r#"^(?i:board\(|\{\s*([^"\s]|"[^"]*"\s*-))"#).is_match(row))
}

/// Reads a position, a game or a graph.
pub fn read(source: &Arc<Source>, size: Option<Size>, warnings: &mut Vec<Fault>) -> Result<Figure> {
    try_read(source, size, warnings).unwrap_or_else(|| {
        let fault = fault!("`{}` is not in a format that nimstring reads", source.name)
            .help("`help files` lists the formats");
        Err(match rows(&source.text).next() {
            Some(row) => fault.at(source.span_of(row)).within(source),
            None => fault!("`{}` holds no position", source.name),
        })
    })
}

/// Like [`read`], but `None` if no reader knows the format.
pub fn try_read(
    source: &Arc<Source>,
    size: Option<Size>,
    warnings: &mut Vec<Fault>,
) -> Option<Result<Figure>> {
    let mut own = Vec::new();
    let mut input = Input { source, size, warnings: &mut own };
    let result = READERS.iter().find_map(|reader| reader(&mut input))?;
    warnings.extend(own.into_iter().map(|warning| warning.within(source)));
    Some(result.map_err(|fault| fault.within(source)).and_then(|figure| match (&figure.board, size) {
        (Some(board), Some(size)) if board.size != size => {
            Err(fault!("`{}` holds a board of {}, not {size}", source.name, board.size))
        }
        _ => Ok(figure),
    }))
}

/// Whether a text is in one of the formats for boards.
pub fn is_board(source: &Source) -> bool {
    let mut input = Input { source, size: None, warnings: &mut Vec::new() };
    READERS[..READERS.len() - GRAPH_READERS].iter().any(|reader| reader(&mut input).is_some())
}

/// The lines that hold something, trimmed, without comments.
fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    let trimmed =
        text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';')));
    trimmed.filter(|row| !row.is_empty() && !row.starts_with('#') && !row.starts_with("```"))
}

/// Splits off the lines above the data: at most three, and none that `is_data`.
fn below_title(text: &str, is_data: impl Fn(&str) -> bool) -> Option<(Vec<&str>, Vec<&str>)> {
    let title = rows(text).take(4).position(is_data)?;
    Some((rows(text).take(title).collect(), rows(text).skip(title).collect()))
}

impl Input<'_> {
    fn fault_at(&self, slice: &str, fault: Fault) -> Fault {
        fault.at(self.source.span_of(slice))
    }

    fn warn_at(&mut self, slice: &str, warning: Fault) {
        self.warnings.push(self.fault_at(slice, warning.of_kind(Kind::Warning)));
    }

    /// The size that the user, a line above the data or the file's name gives, such as `2x3`.
    fn stated_size(&self, above: &str) -> Option<Result<Size>> {
        let size = pattern!(r"(?i)(\d{1,4}) ?[x×] ?(\d{1,4})( dots)?");
        let name = std::path::Path::new(&self.source.name)
            .file_name()
            .and_then(|name| name.to_str())
            .unwrap_or_default();
        self.size.map(Ok).or_else(|| {
            let found = size.captures(above).or_else(|| size.captures(name))?;
            let side = |group: usize| {
                found[group].parse().unwrap_or(0_usize).saturating_sub(found.get(3).iter().len())
            };
            Some(Size::new(side(1), side(2)))
        })
    }

    fn no_size(&self, what: &str) -> Fault {
        let help = format!(
            "write `load(\"{}\", rows, cols)`, or put a line such as `3x5` at the top; sizes count boxes",
            self.source.name
        );
        fault!("{what}, and the file does not give the size of the board").help(help)
    }

    /// The text before a slice of it.
    fn above(&self, slice: &str) -> &str {
        &self.source.text[..self.source.span_of(slice).start]
    }
}
