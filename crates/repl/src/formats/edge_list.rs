//! A graph as pairs of names: one pair on each line, or words such as `0-1 1-g`.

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

pub(super) fn read(input: &mut Input) -> Option<Result<Figure>> {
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
    let (title, rows) = below_title(&source.text, is_data)?;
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
