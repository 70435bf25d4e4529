//! The positions of a file of many, one at a time and as they arrive.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use nimstring_game::formats::read::several::{format_of_line, portions, size_of_row};
use nimstring_game::formats::read::{Format, Hints, rows};
use nimstring_game::limits::FILE_BYTES;
use nimstring_grammar::ast::{ExprKind, Span};

use crate::fault::{Fault, Result, fault};
use crate::reading::{decode, is_notation, unreadable, warned};
use crate::source::Source;

/// The most rows that can be a title above the data.
const TITLE_ROWS: usize = 3;

/// One position, yet to be read.
#[derive(Debug)]
pub enum Item {
    Notation(Arc<Source>),
    Data(Arc<Source>),
    /// The file cannot be read any further.
    Unreadable(Fault),
    /// No position, but something to say of the file.
    Warning(Fault),
}

/// What each line is, in a file that has a position to a line. `None` is the notation.
type LineFormat = Option<&'static Format>;

/// Lines with any ending, decoded.
struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    name: &'a str,
    /// How many have been read.
    count: usize,
    /// The last one ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
    warnings: Vec<Fault>,
}

impl<'a> Lines<'a> {
    /// UTF-16 is read whole, and anything else as it is needed.
    fn new(name: &'a str, input: impl Read + 'a) -> Result<Self> {
        let mut input: Box<dyn BufRead> = Box::new(BufReader::with_capacity(1 << 16, input));
        let (mut warnings, cannot_read) = (Vec::new(), |error| unreadable(name, &error));
        if input.fill_buf().map_err(cannot_read)?.contains(&0) {
            let mut bytes = Vec::new();
            input
                .take(FILE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
                .map_err(cannot_read)?;
            input = Box::new(Cursor::new(decode(name, &bytes, &mut warnings)?));
        }
        Ok(Self {
            input,
            name,
            count: 0,
            after_return: false,
            warnings,
        })
    }

    fn next(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        loop {
            let ready = self
                .input
                .fill_buf()
                .map_err(|error| unreadable(self.name, &error))?;
            if std::mem::take(&mut self.after_return) && ready.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            } else if ready.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            let end = ready.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let is_whole = end.is_some() || ready.is_empty();
            self.after_return = end.is_some_and(|end| ready[end] == b'\r');
            bytes.extend(&ready[..end.unwrap_or(ready.len())]);
            let used = end.map_or(ready.len(), |end| end + 1);
            self.input.consume(used);
            if is_whole || bytes.len() > FILE_BYTES {
                self.count += 1;
                let line = decode(self.name, &bytes, &mut self.warnings);
                // One warning of another encoding is enough.
                self.warnings.truncate(1);
                return line.map(Some);
            }
        }
    }
}

fn is_field_expression(row: &str) -> bool {
    let is_field = |kind: &ExprKind| matches!(kind, ExprKind::Field(_) | ExprKind::Call(..));
    row.contains(['{', '('])
        && nimstring_grammar::parse_expression(row).is_ok_and(|expr| match &expr.kind {
            ExprKind::Infix(first, _) => is_field(&first.kind),
            // `r(a2,h)` and `P1(h,0,1)` are moves.
            ExprKind::Call(name, _) => name.text.len() > 2,
            kind => is_field(kind),
        })
}

/// Whether a row above the first position is plainly no position that went wrong.
fn is_title(row: &str) -> bool {
    let has_word = row
        .split_whitespace()
        .any(|word| word.len() > 1 && word.chars().all(char::is_alphabetic));
    row.contains(' ') && has_word && !row.contains(['{', '[', '"'])
}

/// Gives each position and each warning to `take`, until that returns false. `file` has the name,
/// the folder and the hints.
pub fn read_each(file: &Source, input: impl Read, mut take: impl FnMut(Item) -> bool) {
    if let Err(fault) = divide(file, input, &mut take) {
        take(Item::Unreadable(fault));
    }
}

fn divide(file: &Source, input: impl Read, take: &mut dyn FnMut(Item) -> bool) -> Result<()> {
    let mut lines = Lines::new(&file.name, input)?;
    let (mut start, mut hints, mut rows_seen) = (String::new(), file.hints, 0);
    while let Some(line) = lines.next()? {
        hints.size = hints
            .size
            .or_else(|| size_of_row(&line).filter(|_| rows_seen <= TITLE_ROWS));
        if let Some(row) = rows(&line).next().filter(|_| rows_seen <= TITLE_ROWS) {
            rows_seen += 1;
            let is_notation = || hints.format.is_none() && is_field_expression(row);
            let format = format_of_line(&file.name, row, hints).map(Some);
            if let Some(format) = format.or_else(|| is_notation().then_some(None))
                && rows(&start).all(|row| may_stand_above(row, format))
            {
                let file = Source {
                    hints: Hints { format, ..hints },
                    ..file.clone()
                };
                return by_lines(&file, &(start + &line), lines, take);
            }
        }
        start += &line;
        start.push('\n');
        if start.len() > FILE_BYTES {
            let fault = fault!(
                "`{}` is larger than the limit of {} MB",
                file.name,
                FILE_BYTES >> 20
            );
            return Err(fault.help("only a file with one position to a line can be longer"));
        }
    }
    as_a_whole(&Arc::new(file.portion(&start, 0)), lines.warnings, take);
    Ok(())
}

/// Whether a row is a title, or a broken line of this format, and not the start of something else.
fn may_stand_above(row: &str, format: LineFormat) -> bool {
    let is_broken = match format.map(|format| format.word) {
        Some("graph6") => !row.contains(' ') && !row.contains(['-', ',']),
        Some("multig") => row.split_whitespace().count() > 4,
        Some("bits") => !row.contains(' '),
        _ => row.len() > 2 && row.contains(['{', '(']) && !row.ends_with(['{', '[', '(']),
    };
    is_broken || is_title(row) || size_of_row(row).is_some()
}

/// `start` holds the lines that have been read, the last of which is a position.
fn by_lines(
    file: &Source,
    start: &str,
    mut lines: Lines,
    take: &mut dyn FnMut(Item) -> bool,
) -> Result<()> {
    let item = |line: &str, lines_before| {
        let source = Arc::new(file.portion(line, lines_before));
        if file.hints.format.is_some() {
            Item::Data(source)
        } else {
            Item::Notation(source)
        }
    };
    let is_data = |line: &str| rows(line).any(|row| size_of_row(row).is_none());
    for (place, line) in start.lines().enumerate() {
        let is_last = place + 1 == lines.count;
        if is_data(line) && (is_last || !is_title(line.trim())) {
            let first = item(line, place);
            if !warning_of_title(&first)
                .into_iter()
                .chain([first])
                .all(&mut *take)
            {
                return Ok(());
            }
        }
    }
    while let Some(line) = lines.next()? {
        if is_data(&line) && !take(item(&line, lines.count - 1)) {
            return Ok(());
        }
    }
    lines.warnings.into_iter().map(Item::Warning).all(take);
    Ok(())
}

/// Some words are graph6 by chance, such as `Graphs`.
fn warning_of_title(first: &Item) -> Option<Item> {
    let Item::Data(source) = first else {
        return None;
    };
    let word = source.text.trim();
    let is_word = word.len() > 4 && word.chars().skip(1).all(|c| c.is_ascii_lowercase());
    let warning = Fault::warning("this line was taken for a graph, not a title")
        .help("start a title with `#`");
    let span = Span {
        start: 0,
        end: source.text.len(),
    };
    is_word.then(|| Item::Warning(warning.at(span).within(source)))
}

fn as_a_whole(whole: &Arc<Source>, mut warnings: Vec<Fault>, take: &mut dyn FnMut(Item) -> bool) {
    if rows(&whole.text).next().is_none() {
        take(Item::Warning(Fault::warning(format!(
            "`{}` holds no position",
            whole.name
        ))));
        return;
    } else if whole.hints.format.is_none() && is_notation(whole) {
        take(Item::Notation(Arc::clone(whole)));
        return;
    }
    let found = warned(Some(whole), &mut warnings, |complaints| {
        portions(whole.document(), whole.hints, complaints)
    });
    let (mut lines_before, mut counted) = (0, 0);
    let items = found.into_iter().map(|portion| {
        lines_before += whole.text[counted..portion.place.start]
            .matches('\n')
            .count();
        counted = portion.place.start;
        let source = whole.portion(&whole.text[portion.place], lines_before);
        Item::Data(Arc::new(Source {
            hints: portion.hints,
            ..source
        }))
    });
    warnings
        .into_iter()
        .map(Item::Warning)
        .chain(items)
        .all(take);
}
