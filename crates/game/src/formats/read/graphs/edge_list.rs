//! A graph as pairs of names: one pair on each line, or words such as `0-1 1-g`.

use std::collections::HashSet;

use super::edges::{Edge, is_ground, is_number, tie_all};
use crate::error::{Result, complaint};
use crate::formats::read::input::{self, Fit, Input, Reading, below_title, pattern};
use crate::play::Game;

/// What spreadsheets and graph tools write above the two columns.
const HEADINGS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["node1", "node2"],
    ["start", "end"],
    ["tail", "head"],
    ["coin1", "coin2"],
];

/// The words and tuples of a row, without a comment or networkx's dictionary of data.
fn words(row: &str) -> Vec<&str> {
    let mut row = row.split('#').next().unwrap_or_default().trim_end();
    if row.ends_with('}') {
        row = row.split('{').next().unwrap_or_default();
    }
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '|');
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth <= 0 && is_separator(c)
    };
    row.split(separates)
        .filter(|word| !word.is_empty())
        .collect()
}

fn is_vertex(word: &str) -> bool {
    let is_tuple = word.starts_with('(') && word.ends_with(')');
    is_tuple || !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// The number after an edge, such as its weight.
fn weight(row: &str) -> Option<&str> {
    let [a, b, number] = words(row)[..] else {
        return None;
    };
    (is_vertex(a) && is_vertex(b) && pattern!(r"^-?\d[\d.e+-]*$").is_match(number))
        .then_some(number)
}

fn edges_in(row: &str) -> Option<Vec<Edge<'_>>> {
    fn joined(word: &str) -> Option<Edge<'_>> {
        let (a, b) = word.split_once('-')?;
        Some([a, b.strip_prefix('-').unwrap_or(b)])
    }
    let words = words(row);
    let edges = match words[..] {
        [a, "-" | "--", b] => vec![[a, b]],
        [a, b] if is_vertex(a) => vec![[a, b]],
        [a, b, _] if weight(row).is_some() => vec![[a, b]],
        _ => words.into_iter().map(joined).collect::<Option<_>>()?,
    };
    (!edges.is_empty() && edges.iter().flatten().all(|word| is_vertex(word))).then_some(edges)
}

fn is_numeric(row: &str) -> bool {
    edges_in(row).is_some_and(|edges| {
        edges
            .iter()
            .flatten()
            .all(|name| is_number(name) || is_ground(name))
    })
}

/// The first of the two columns that a heading names as an edge's ends.
fn ends_column(row: &str) -> Option<usize> {
    let words = words(row);
    let is_ends = |pair: &[&str; 2]| {
        HEADINGS
            .iter()
            .any(|names| pair.map(str::to_lowercase) == *names)
    };
    let is_table = words.len() <= 3 || row.contains([',', ';', '\t']) && !row.contains(' ');
    words.array_windows().position(is_ends).filter(|_| is_table)
}

fn is_heading(row: &str) -> bool {
    ends_column(row).is_some()
}

/// Of each row of a table with more columns, just the two ends.
fn ends_only<'a>(input: &Input<'a>, heading: &str, rows: &[&'a str]) -> Result<Vec<&'a str>> {
    // pandas starts each row with its number, under an empty heading.
    let index = usize::from(input.above(heading).ends_with([',', ';', '\t']));
    let columns = index + words(heading).len();
    let first = index + ends_column(heading).unwrap_or(0);
    let ends = |&row: &&'a str| {
        let cells = words(row);
        if cells.len() != columns {
            return Err(input.blame(
                row,
                complaint!("expected {columns} cells, as in the heading"),
            ));
        }
        let [a, b] = [cells[first], cells[first + 1]].map(|cell| input.document.place_of(cell));
        Ok(&input.document.text[a.start..b.end])
    };
    let has_three_cells =
        |row: &&str| matches!(words(row)[..], [_, middle, _] if is_vertex(middle));
    let is_plain = words(heading).len() == 2 && !rows.iter().any(has_three_cells);
    if is_plain {
        Ok(rows.to_vec())
    } else {
        rows.iter().map(ends).collect()
    }
}

fn vertices<'a>(rows: &[&'a str]) -> impl Iterator<Item = &'a str> {
    rows.iter()
        .filter_map(|row| edges_in(row))
        .flatten()
        .flatten()
}

pub(in crate::formats::read) fn read(input: &mut Input) -> Option<Reading> {
    let (title, rows, has_heading) = match below_title(input.document.text, is_heading) {
        // Below a heading nothing is a title, so a broken first row is an error like any other.
        Some((title, rows)) if rows.len() > 1 && !title.iter().any(|row| is_numeric(row)) => {
            match ends_only(input, rows[0], &rows[1..]) {
                Ok(rows) => (title, rows, true),
                Err(complaint) => return Some(Fit::Likely.of(Err(complaint))),
            }
        }
        _ => {
            let (title, rows) = without_heading(input)?;
            (title, rows, false)
        }
    };
    // Whatever stands below a board's size is moves, in some notation.
    let is_size = |row: &&str| pattern!(r"(?i)^\d+ ?[x×] ?\d+( boxes| dots)?$").is_match(row);
    if title.iter().any(is_size) && !input.is_chosen && !has_heading {
        return None;
    }
    warn_of_title(input, &title);
    if !has_heading && !input.is_chosen {
        warn_of_other_readings(input, &rows);
    }
    let graph = graph(input, &rows);
    let fit = if graph.is_ok() {
        Fit::Possible
    } else {
        Fit::Doubtful
    };
    Some(fit.of(graph))
}

/// The title and the rows of edges.
fn without_heading<'a>(input: &mut Input<'a>) -> Option<(Vec<&'a str>, Vec<&'a str>)> {
    let text = input.document.text;
    let last = input::rows(text).next_back()?;
    // Above rows of numbers, a row of two words is a title. So is `Lesson number 3` above pairs.
    let ends_in_numbers = is_numeric(last);
    let is_data = |row: &str| {
        let is_like_the_last = is_numeric(row) || weight(row).is_none() || weight(last).is_some();
        edges_in(row).is_some()
            && is_like_the_last
            && !is_heading(row)
            && (!ends_in_numbers || is_numeric(row) || pattern!(r"\b\d+\b").is_match(row))
    };
    let (mut title, mut rows) = below_title(text, is_data)?;
    if starts_with_title(input, &rows) {
        title.push(rows.remove(0));
    }

    let readable = rows.iter().filter(|row| edges_in(row).is_some()).count();
    let needed = if is_numeric(rows[0]) {
        rows.len().div_ceil(2)
    } else {
        (rows.len() + title.len().saturating_sub(1)) / 2 + 1
    };
    (input.is_chosen || readable >= needed.min(rows.len())).then_some((title, rows))
}

/// Two words that no other row has may be a title. They are one if they are set off from the rest.
fn starts_with_title(input: &mut Input, rows: &[&str]) -> bool {
    let first: HashSet<_> = vertices(&rows[..1]).collect();
    let is_plainly_data = is_numeric(rows[0]) || rows[0].starts_with('(') || rows[0].ends_with('}');
    if rows.len() <= 2 || is_plainly_data || vertices(&rows[1..]).any(|name| first.contains(name)) {
        return false;
    }
    let document = input.document;
    let gap = &document.text[document.place_of(rows[0]).end..document.place_of(rows[1]).start];
    let has_separator = |row: &str| row.contains([',', ';', '\t', '-']);
    let is_set_off =
        gap.matches('\n').count() > 1 || has_separator(rows[0]) != has_separator(rows[1]);
    if !is_set_off {
        let warning = complaint!("this line was taken for a string, not a title");
        input.warn_at(rows[0], warning.help("start a title with `#`"));
    }
    is_set_off
}

fn warn_of_title(input: &mut Input, title: &[&str]) {
    let like_data = pattern!(r"^\d|[,;\t]\s*\d+$|^\S{1,3} \S{1,3}$|[{}]|\) \(");
    let is_like_data =
        |row: &str| edges_in(row).is_some() && weight(row).is_none() || like_data.is_match(row);
    for row in title
        .iter()
        .filter(|row| !is_heading(row) && is_like_data(row))
    {
        input.warn_at(
            row,
            complaint!("this line was taken for a title, not a string"),
        );
    }
}

/// nauty and contests put the numbers of vertices and of edges first.
fn starts_with_counts(rows: &[&str]) -> bool {
    let numbers = |rows| {
        vertices(rows)
            .map(|vertex| vertex.parse().ok())
            .collect::<Option<Vec<usize>>>()
    };
    let (Some(first), Some(rest)) = (numbers(&rows[..1]), numbers(&rows[1..])) else {
        return false;
    };
    let [vertex_count, edge_count] = first[..] else {
        return false;
    };
    edge_count > 0
        && rest.len() == edge_count.saturating_mul(2)
        && rest.iter().all(|&vertex| vertex <= vertex_count)
}

fn warn_of_other_readings(input: &mut Input, rows: &[&str]) {
    const SILENCE: &str = "`--format edges` says that this is right";
    let all: Vec<_> = vertices(rows).collect();
    let is_word = |vertex: &&str| vertex.chars().all(char::is_alphabetic) && !is_ground(vertex);
    let could_be_prose = all.iter().all(is_word)
        && all.iter().any(|word| word.len() > 1)
        && all.iter().collect::<HashSet<_>>().len() == all.len();

    let warning = if starts_with_counts(rows) {
        complaint!("this line was taken for a string, but it may count the vertices and edges")
            .help(format!("if it does, start it with `#`; {SILENCE}"))
    } else if rows.iter().all(|row| weight(row).is_some_and(is_number)) {
        complaint!("the third column was taken for data, and not for a vertex").help(SILENCE)
    } else if could_be_prose && input.warnings.is_empty() {
        complaint!("these words were taken for an edge list, though none comes up twice")
            .help(SILENCE)
    } else {
        return;
    };
    input.warn_at(rows[0], warning);
}

fn graph(input: &mut Input, rows: &[&str]) -> Result<Game> {
    let has_weights = weight(rows[0]).is_some();
    let mut edges = Vec::new();
    for row in rows {
        // A third number on only some rows makes them lists of neighbours, or something else again.
        let Some(found) = edges_in(row).filter(|_| weight(row).is_some() == has_weights) else {
            let complaint = complaint!("expected the two ends of a string");
            return Err(input.blame(
                row,
                complaint.help("write `0 1` or `0-1`, with `g` for the ground"),
            ));
        };
        edges.extend(found);
    }
    tie_all(input, &edges)
}
