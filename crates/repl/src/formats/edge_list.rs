//! A graph as pairs of names: one pair on each line, or words such as `0-1 1-g`.

use std::collections::{HashMap, HashSet};

use nimstring_solver::End;

use super::{Input, below_title, pattern};
use crate::fault::{Result, fault};
use crate::model::{Composer, Figure, Name};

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

fn is_ground(name: &str) -> bool {
    name.eq_ignore_ascii_case("g") || name.eq_ignore_ascii_case("ground")
}

fn is_number(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit())
}

fn pairs(row: &str) -> Option<Vec<[&str; 2]>> {
    // NetworkX writes an empty dictionary after each pair.
    let row = row.split('#').next()?.trim_end().trim_end_matches("{}");
    let words: Vec<_> = row
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '|'))
        .filter(|word| !word.is_empty())
        .collect();
    let pairs = match words[..] {
        [a, "-" | "--", b] => vec![[a, b]],
        [a, b] if !a.contains('-') => vec![[a, b]],
        _ => words
            .iter()
            .map(|word| word.split_once('-').map(|(a, b)| [a, b.strip_prefix('-').unwrap_or(b)]))
            .collect::<Option<_>>()?,
    };
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    (!pairs.is_empty() && pairs.iter().flatten().all(is_name)).then_some(pairs)
}

pub(super) fn read<'a>(input: &mut Input<'a>) -> Option<Result<Figure>> {
    let source = input.source;
    let numeric = |row: &str| {
        pairs(row).is_some_and(|pairs| pairs.iter().flatten().all(|name| is_number(name) || is_ground(name)))
    };
    let heading = |row: &str| {
        pairs(row).is_some_and(|pairs| HEADINGS.iter().any(|names| pairs[0].map(str::to_lowercase) == *names))
    };
    // Above rows of numbers, a row of two words is a title.
    let last_is_numeric = super::rows(&source.text).last().is_some_and(numeric);
    let is_data = |row: &str| {
        pairs(row).is_some() && !heading(row) && (!last_is_numeric || pattern!(r"\b\d+\b").is_match(row))
    };
    let (mut title, mut rows) = below_title(&source.text, is_data)?;
    // Two words that no other row has may be a title. They are one if they are set off from the rest.
    let names = |rows: &[&'a str]| {
        rows.iter().filter_map(|row| pairs(row)).flatten().flatten().collect::<HashSet<_>>()
    };
    let (first, others) = (names(&rows[..1]), names(&rows[1..]));
    if rows.len() > 2 && first.is_disjoint(&others) && !numeric(rows[0]) {
        let gap = &source.text[source.span_of(rows[0]).end..source.span_of(rows[1]).start];
        if gap.matches('\n').count() > 1
            || rows[0].contains([',', ';', '\t', '-']) != rows[1].contains([',', ';', '\t', '-'])
        {
            title.push(rows.remove(0));
        } else {
            input.warn_at(
                rows[0],
                fault!("this line was taken for a string, not a title").help("start a title with `#`"),
            );
        }
    }
    let mut spellings = HashMap::new();
    let mut ends =
        rows.iter().filter_map(|row| pairs(row)).flatten().flatten().filter(|name| !is_ground(name));
    if let Some(name) = ends.find(|&name| *spellings.entry(name.to_lowercase()).or_insert(name) != name) {
        input.warn_at(
            name,
            fault!("`{name}` differs from another name only in case, and was taken for another coin"),
        );
    }
    if rows.iter().filter(|row| pairs(row).is_some()).count() * 2 <= rows.len() && !numeric(rows[0]) {
        return None;
    }
    for row in title.iter().filter(|row| {
        !heading(row) && (pairs(row).is_some() || row.starts_with(|c: char| c.is_ascii_digit()))
    }) {
        input.warn_at(row, fault!("this line was taken for a title, not a string"));
    }
    let mut composer = Composer::default();
    for row in rows {
        let Some(pairs) = pairs(row) else {
            return Some(Err(input.fault_at(
                row,
                fault!("expected the two ends of a string")
                    .help("write `0 1` or `0-1`, with `g` for the ground"),
            )));
        };
        for pair in pairs {
            if let Err(fault) = composer.make_room(1) {
                return Some(Err(input.fault_at(row, fault)));
            }
            let coin =
                |name: &str| Name::new(&if is_number(name) { format!("v{name}") } else { name.into() });
            let [a, b] =
                pair.map(
                    |name| if is_ground(name) { End::Ground } else { composer.named_coin(coin(name)).into() },
                );
            composer.tie(a, b, None);
        }
    }
    Some(Ok(composer.finish()))
}
